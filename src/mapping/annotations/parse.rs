//! An annotation string to decorations.

use spirv::Decoration as D;

use super::{ACCESS_BITS, ACCESS_KEY, CACHE_SIZE_KEY, Spelling, rows};
use crate::grammar::{self, OperandCursor, OperandKind};
use crate::ir::{Context, Decoration, Value};
use crate::options::Options;

/// One `{key:value}`, or a stretch of other text, which has no key.
struct Part<'a> {
    text: &'a str,
    key: &'a str,
    value: Option<&'a str>,
}

pub fn parse(cx: &Context, text: &str, options: &Options) -> Vec<Decoration> {
    let mut parts = split(text);
    let mut decorations =
        if allows(options, D::BurstCoalesceALTERA as u32) { take_accesses(&mut parts) } else { Vec::new() };
    let mut rest = String::new();
    for part in parts {
        match decoration(cx, &part).filter(|decoration| allows(options, decoration.kind)) {
            Some(decoration) => decorations.push(decoration),
            None => rest.push_str(part.text),
        }
    }
    if !rest.is_empty() || decorations.is_empty() {
        decorations.push(Decoration::new(D::UserSemantic as u32, &[Value::String(cx.symbol(&rest))]));
    }
    decorations
}

/// Of the core decorations only the alignment can be asked for: the others would make the module invalid.
fn allows(options: &Options, decoration: u32) -> bool {
    let Some(found) = grammar::enumerant(OperandKind::Decoration, decoration) else { return false };
    let capabilities =
        found.requires.capabilities.iter().filter_map(|&each| grammar::enumerant(OperandKind::Capability, each));
    let mut extensions = capabilities.flat_map(|capability| capability.requires.known_extensions());
    decoration == D::Alignment as u32 || extensions.any(|extension| options.allows(extension))
}

fn split(mut text: &str) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    while !text.is_empty() {
        let inside = text.strip_prefix('{').and_then(|rest| Some(&rest[..find_unquoted(rest, '}')?]));
        let part = match inside {
            Some(inside) => {
                let (key, value) = inside.split_once(':').map_or((inside, None), |(key, value)| (key, Some(value)));
                Part { text: &text[..inside.len() + 2], key, value }
            }
            None => {
                Part { text: &text[..text.find('{').filter(|&at| at > 0).unwrap_or(text.len())], key: "", value: None }
            }
        };
        text = &text[part.text.len()..];
        parts.push(part);
    }
    parts
}

fn find_unquoted(text: &str, wanted: char) -> Option<usize> {
    let mut quoted = false;
    text.find(|character| {
        quoted ^= character == '"';
        character == wanted && !quoted
    })
}

/// The items of a value, without their quotes.
fn items(mut value: &str, separator: char) -> Vec<&str> {
    let mut items = Vec::new();
    while let Some(end) = find_unquoted(value, separator) {
        items.push(value[..end].trim_matches('"'));
        value = &value[end + 1..];
    }
    items.push(value.trim_matches('"'));
    items
}

/// The decorations of `{params:N}{cache-size:N}`. The parts that they say all of are removed.
fn take_accesses(parts: &mut Vec<Part>) -> Vec<Decoration> {
    let find = |key: &str| {
        let position = parts.iter().position(|part| part.key == key)?;
        Some((position, parts[position].value?.parse::<u32>().ok()?))
    };
    let Some((access, bits)) = find(ACCESS_KEY).filter(|&(_, bits)| bits != 0 && bits >> ACCESS_BITS.len() == 0) else {
        return Vec::new();
    };
    let kinds: Vec<D> = (0..).zip(ACCESS_BITS).filter(|(bit, _)| bits >> bit & 1 == 1).map(|(_, kind)| kind).collect();
    let cached = kinds.contains(&D::CacheSizeALTERA);
    // Front ends write a size of 0 where there is no cache, which says nothing.
    let cache = find(CACHE_SIZE_KEY).filter(|&(_, size)| cached || size == 0);
    if cached && cache.is_none() {
        return Vec::new();
    }
    let mut positions = 0..;
    parts.retain(|_| positions.next().is_some_and(|at| at != access && cache.is_none_or(|(cache, _)| at != cache)));
    let decoration = |kind: D| match (kind, cache) {
        (D::CacheSizeALTERA, Some((_, size))) => Decoration::with_literals(kind as u32, &[size]),
        (D::PrefetchALTERA, _) => Decoration::with_literals(kind as u32, &[0]),
        _ => Decoration::new(kind as u32, &[]),
    };
    kinds.into_iter().map(decoration).collect()
}

fn decoration(cx: &Context, part: &Part) -> Option<Decoration> {
    if let Ok(kind) = part.key.parse() {
        return with_operands(cx, kind, part.value, ',');
    }
    rows().filter(|row| row.key == part.key).find_map(|row| match row.value {
        Spelling::Fixed(value) => (part.value == value || value.is_none() && part.value == Some("1"))
            .then(|| Decoration::new(row.decoration as u32, &[])),
        Spelling::Operands(separator) => with_operands(cx, row.decoration as u32, part.value, separator),
    })
}

/// The decoration, if the value has just the operands that the grammar lists.
fn with_operands(cx: &Context, kind: u32, value: Option<&str>, separator: char) -> Option<Decoration> {
    let parameters = grammar::enumerant(OperandKind::Decoration, kind)?.parameters;
    // SYCL's properties give a flag the value 1.
    let value = value.filter(|value| !(parameters.is_empty() && value.trim_matches('"') == "1"));
    let mut layout = OperandCursor::new(parameters);
    let mut operands = Vec::new();
    for item in value.map_or_else(Vec::new, |value| items(value, separator)) {
        let mut expected = layout.next_kind()?;
        if expected == OperandKind::LiteralString {
            operands.push(Value::String(cx.symbol(item)));
            continue;
        }
        // One pair of quotes may hold several numbers.
        for (position, number) in item.split(',').enumerate() {
            if position > 0 {
                expected = layout.next_kind()?;
            }
            let word = number.parse::<u32>().or_else(|_| number.parse::<i32>().map(i32::cast_unsigned)).ok()?;
            let misaligned = kind == D::Alignment as u32 && !word.is_power_of_two();
            if misaligned
                || grammar::is_id(expected)
                || expected == OperandKind::LiteralString
                || !layout.accept(expected, word)
            {
                return None;
            }
            operands.push(Value::Literal(word));
        }
    }
    layout.may_end().then_some(Decoration { kind, operands })
}
