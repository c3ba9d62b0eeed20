//! The bitcode records of debug nodes, in the layouts of LLVM 14, which every later release upgrades.

use crate::ir::debug::{Field, Kind};
use crate::ir::{DebugNode, MetadataId};

/// Appends the operands of a node's record and returns its code. `number` gives the zero-based number of metadata.
pub fn node_record(node: &DebugNode, number: impl Fn(MetadataId) -> u64, record: &mut Vec<u64>) -> u32 {
    let schema = node.kind.schema();
    let start = record.len();
    record.push(schema.version | u64::from(node.distinct));
    for &field in schema.fields {
        let value = node.number(field);
        match field {
            Field::IsUnsigned | Field::ExportSymbols => record[start] |= value << 1,
            Field::Enumerated => record.push(sign_last(value as i64)),
            // The length of a file's record says whether it has a source.
            Field::Source if value == 0 => {}
            _ if field.format().is_reference() => record.push(node.reference(field).map_or(0, |id| number(id) + 1)),
            _ => record.push(value),
        }
    }
    if node.kind == Kind::Expression {
        record.extend(node.elements());
    }
    schema.code
}

/// An enumerator's value has its sign in the lowest bit, and is complemented if it is negative.
fn sign_last(value: i64) -> u64 {
    ((value << 1) ^ (value >> 63)) as u64
}
