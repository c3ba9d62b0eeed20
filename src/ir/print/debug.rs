//! Debug nodes as LLVM text.

use std::fmt::{self, Write};

use crate::ir::debug::dwarf::{self, encoding, flag, language, op, subprogram_flag, tag};
use crate::ir::debug::{Field, Format, expression};
use crate::ir::{DebugNode, Location, MetadataId, Module};

/// Writes what stands for other metadata inside a node: `!7`, `i32 1`, or an expression in full.
pub type WriteReference<'a> = &'a mut dyn FnMut(&mut String, MetadataId) -> fmt::Result;

/// Writes `!DILocation(...)`, with `distinct` before it if it is.
pub fn write_location(out: &mut String, location: &Location, reference: WriteReference) -> fmt::Result {
    write!(out, "{}!DILocation(line: {}", distinct(location.distinct), location.line)?;
    if location.column != 0 {
        write!(out, ", column: {}", location.column)?;
    }
    out.push_str(", scope: ");
    reference(out, location.scope)?;
    if let Some(inlined_at) = location.inlined_at {
        out.push_str(", inlinedAt: ");
        reference(out, inlined_at)?;
    }
    out.write_char(')')
}

/// Writes `!DIFile(...)` or its like, with `distinct` before it if it is.
pub fn write_node(out: &mut String, module: &Module, node: &DebugNode, reference: WriteReference) -> fmt::Result {
    let schema = node.kind.schema();
    write!(out, "{}!{}(", distinct(node.distinct), schema.name)?;
    let mut fields: Vec<Field> = schema.fields.iter().copied().filter(|&field| is_written(node, field)).collect();
    fields.sort_unstable();
    for (index, &field) in fields.iter().enumerate() {
        write!(out, "{}{}: ", separator(index), field.label())?;
        write_field(out, module, node, field, reference)?;
    }
    write_operations(out, node.elements())?;
    out.write_char(')')
}

fn distinct(is_distinct: bool) -> &'static str {
    if is_distinct { "distinct " } else { "" }
}

fn separator(index: usize) -> &'static str {
    if index == 0 { "" } else { ", " }
}

fn is_written(node: &DebugNode, field: Field) -> bool {
    let is_default_tag = field == Field::Tag && matches!(node.tag(), tag::BASE | tag::TEMPLATE_VALUE | tag::STRING);
    node.kind.schema().required.contains(&field) || (node.number(field) != 0 && !is_default_tag)
}

fn write_field(
    out: &mut String,
    module: &Module,
    node: &DebugNode,
    field: Field,
    reference: WriteReference,
) -> fmt::Result {
    let number = node.number(field);
    match field.format() {
        Format::Text => super::names::write_quoted(out, module.debug_text(node, field).as_bytes()),
        Format::Node | Format::Bound => {
            let Some(target) = node.reference(field) else { return out.write_str("null") };
            match module.md_as_constant(target).and_then(|constant| module.cx.as_signed_int(constant)) {
                Some(bound) if field.format() == Format::Bound => write!(out, "{bound}"),
                _ => reference(out, target),
            }
        }
        Format::Signed if node.number(Field::IsUnsigned) == 0 => {
            write!(out, "{}", number as i64)
        }
        Format::Number | Format::Signed => write!(out, "{number}"),
        Format::Optional => write!(out, "{}", number - 1),
        Format::Bool => write!(out, "{}", number != 0),
        Format::Tag => write_named(out, tag::NAMES, number),
        Format::Encoding => write_named(out, encoding::NAMES, number),
        // Older releases take the languages that they have no name for as numbers.
        Format::Language if number > language::FORTRAN08 => write!(out, "{number}"),
        Format::Language => write_named(out, language::NAMES, number),
        Format::Flags => write_flags(out, flag::NAMES, number),
        Format::SubprogramFlags => write_flags(out, subprogram_flag::NAMES, number),
        Format::Keyword(keywords) => match keywords.get(number as usize) {
            Some(keyword) => out.write_str(keyword),
            None => write!(out, "{number}"),
        },
    }
}

fn write_named(out: &mut String, names: &[(u64, &'static str)], value: u64) -> fmt::Result {
    match dwarf::name_of(names, value) {
        Some(name) => out.write_str(name),
        None => write!(out, "{value}"),
    }
}

/// Writes `A | B`, with the bits that have no name last, as a number.
fn write_flags(out: &mut String, names: &[(u64, &str)], mut flags: u64) -> fmt::Result {
    for &(bits, name) in names {
        if flags & bits == bits {
            flags &= !bits;
            out.push_str(name);
            if flags == 0 {
                return Ok(());
            }
            out.push_str(" | ");
        }
    }
    write!(out, "{flags}")
}

fn write_operations(out: &mut String, elements: &[u64]) -> fmt::Result {
    for (index, (operation, arguments)) in expression::operations(elements).enumerate() {
        out.push_str(separator(index));
        write_named(out, op::NAMES, operation)?;
        arguments.iter().try_for_each(|argument| write!(out, ", {argument}"))?;
    }
    Ok(())
}
