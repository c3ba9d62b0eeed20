//! Decorations to annotation strings.

use spirv::Decoration as D;

use super::{ACCESS_BITS, ACCESS_KEY, CACHE_SIZE_KEY, Row, Spelling, rows};
use crate::ir::{Context, Decoration, Value};

/// The annotations of one thing: a string of all the decorations that have a key, then each `UserSemantic`.
pub fn print(cx: &Context, decorations: &[Decoration]) -> Vec<String> {
    let of_kind = |kind: D| decorations.iter().filter(move |decoration| decoration.kind == kind as u32);
    let mut keyed = String::new();
    let bits: u32 =
        (0..).zip(ACCESS_BITS).filter(|&(_, kind)| of_kind(kind).next().is_some()).map(|(bit, _)| 1 << bit).sum();
    if bits != 0 {
        keyed += &format!("{{{ACCESS_KEY}:{bits}}}");
    }
    if let Some(size) = of_kind(D::CacheSizeALTERA).find_map(|decoration| decoration.literal(0)) {
        keyed += &format!("{{{CACHE_SIZE_KEY}:{size}}}");
    }
    for row in rows() {
        keyed.extend(of_kind(row.decoration).map(|decoration| part(cx, row, decoration)));
    }

    let mut texts: Vec<String> =
        of_kind(D::UserSemantic).filter_map(|each| Some(cx[each.string(0)?].to_owned())).collect();
    if !keyed.is_empty() {
        // The parts that no decoration could say go back where they came from.
        if let Some(rest) = texts.iter().position(|text| text.starts_with('{')) {
            keyed += &texts.remove(rest);
        }
        texts.insert(0, keyed);
    }
    texts
}

fn part(cx: &Context, row: &Row, decoration: &Decoration) -> String {
    let value = match row.value {
        Spelling::Fixed(None) => return format!("{{{}}}", row.key),
        Spelling::Fixed(Some(value)) => value.to_owned(),
        Spelling::Operands(separator) => {
            let item = |operand: &Value| match *operand {
                Value::String(text) if cx[text].contains([separator, '{', '}']) => Some(format!("\"{}\"", &cx[text])),
                Value::String(text) => Some(cx[text].to_owned()),
                _ => operand.as_literal().map(|word| word.to_string()),
            };
            decoration.operands.iter().filter_map(item).collect::<Vec<_>>().join(&separator.to_string())
        }
    };
    format!("{{{}:{value}}}", row.key)
}
