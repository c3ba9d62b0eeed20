//! The records of debug nodes.
//!
//! The schema has LLVM 14's layouts. Later releases only append fields, which are skipped, or mark a change in the
//! first field.

use super::fields::{Fields, unknown};
use super::metadata::{Nodes, empty_tuple};
use crate::error::Result;
use crate::ir::debug::dwarf::tag;
use crate::ir::debug::{Field, Format, Kind};
use crate::ir::*;
use crate::llvm::bitcode::cursor::Record;
use crate::llvm::bitcode::records::metadata as code;
use crate::llvm::bitcode::tables::signed_value;

/// The mark of an enumerator that has its width, and its value after its name.
const WIDE_ENUMERATOR: u64 = 4;
/// The mark of a language that is a `DW_LNAME`, with a version.
const NAMED_LANGUAGE: u64 = 1 << 63;
/// The `DW_LANG` for some of those: C, C++, Fortran, Julia, Rust and C++ for OpenCL.
const LANGUAGES: [(u64, u64); 6] = [(0x3, 0x1d), (0x4, 0x21), (0x9, 0x23), (0xd, 0x1f), (0x19, 0x1c), (0x24, 0x21)];
const OPENCL_C: u64 = 0x15;

/// The mark, since LLVM 21, of a type whose size and offset are metadata.
fn sizes_are_nodes(kind: Kind, marks: u64) -> bool {
    marks & if kind == Kind::CompositeType { 4 } else { 2 } != 0
}

impl Nodes<'_> {
    /// A node that has no schema becomes an empty tuple.
    pub fn debug_node(&mut self, cx: &Context, record: &Record) -> Result<Metadata> {
        let mut fields = Fields::of(record);
        let marks = fields.next()?;
        let kind = Kind::ALL.iter().find(|kind| kind.schema().code == record.code);
        let mut node = match (kind, record.code) {
            (Some(Kind::Expression), _) => return Ok(Metadata::Debug(Box::new(DebugNode::expression(fields.0)))),
            (Some(Kind::Enumerator), _) => self.enumerator(marks, fields)?,
            (Some(&kind), _) => self.with_fields(cx, kind, marks, fields),
            (_, code::FIXED_POINT_TYPE) => self.with_fields(cx, Kind::BasicType, marks, fields),
            // It keeps its name, its size and its alignment.
            (_, code::SUBRANGE_TYPE) => {
                let kept = [tag::UNSPECIFIED, fields.at(0), fields.at(4), fields.at(5)];
                self.with_fields(cx, Kind::BasicType, marks, Fields(&kept))
            }
            (_, code::ASSIGN_ID | code::GENERIC_DEBUG | code::OBJC_PROPERTY) => return Ok(empty_tuple(marks & 1 != 0)),
            (_, other) => return Err(unknown("metadata", other)),
        };
        node.distinct = marks & 1 != 0;
        Ok(Metadata::Debug(Box::new(node)))
    }

    fn with_fields(&mut self, cx: &Context, kind: Kind, marks: u64, mut fields: Fields) -> DebugNode {
        let mut node = DebugNode::new(kind);
        for &field in kind.schema().fields {
            let value = if field == Field::ExportSymbols { marks >> 1 & 1 } else { fields.optional().unwrap_or(0) };
            let value = match (field, field.format()) {
                (Field::Size | Field::Offset, _) if sizes_are_nodes(kind, marks) => self.size(cx, value),
                (Field::Language, _) if value & NAMED_LANGUAGE != 0 => {
                    LANGUAGES.iter().find(|row| row.0 == value ^ NAMED_LANGUAGE).map_or(OPENCL_C, |row| row.1)
                }
                (_, Format::Keyword(known)) if value >= known.len() as u64 => 0,
                (_, format) if format.is_reference() => self.optional(value).map_or(0, |_| value),
                _ => value,
            };
            node.set_number(field, value);
        }
        node
    }

    /// Zero if it is known only at run time. Constants come before the nodes that mention them.
    fn size(&mut self, cx: &Context, field: u64) -> u64 {
        match self.optional(field).and_then(|id| self.get(id)) {
            Some(&Metadata::Constant(size)) => cx.as_int(size).unwrap_or(0),
            _ => 0,
        }
    }

    fn enumerator(&mut self, marks: u64, mut fields: Fields) -> Result<DebugNode> {
        let (is_unsigned, first, name) = (marks >> 1 & 1, fields.next()?, fields.next()?);
        let value = if marks & WIDE_ENUMERATOR == 0 {
            (first >> 1) as i64 ^ -(first as i64 & 1)
        } else {
            let unused = if is_unsigned == 1 { 0 } else { 64 - first.clamp(1, 64) };
            signed_value(fields.at(0)) << unused >> unused
        };
        let node = DebugNode::new(Kind::Enumerator).with_number(Field::IsUnsigned, is_unsigned);
        Ok(node.with_number(Field::Enumerated, value as u64).with_reference(Field::Name, self.optional(name)))
    }
}
