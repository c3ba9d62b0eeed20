//! Debug nodes, whose fields `shim/debug.cpp` lists in the order of their schema, and debug records.

use super::Importer;
use super::ffi::*;
use crate::ir::debug::Kind;
use crate::ir::*;

/// The code of a location's bitcode record.
const LOCATION: u32 = 7;

#[repr(C)]
struct RawNode {
    storage: [u64; 20],
    values: Slice<u64>,
    code: u32,
    distinct: bool,
}

#[repr(C)]
#[derive(Clone, Copy)]
struct RawRecord {
    subject: LLVMMetadataRef,
    expression: LLVMMetadataRef,
    location: LLVMMetadataRef,
    value_count: usize,
    is_address: bool,
}

unsafe extern "C" {
    fn shim_debug_node(node: LLVMMetadataRef, out: *mut RawNode);
    fn shim_debug_records(instruction: LLVMValueRef, records: Sink<RawRecord>, values: Sink<LLVMValueRef>);
}

impl Importer<'_, '_> {
    /// The contents of a `DI*` node, a `DILocation` included. One that has no schema becomes an empty tuple.
    pub(super) fn debug_node(&mut self, node: LLVMMetadataRef) -> Metadata {
        let mut raw = RawNode { storage: [0; 20], values: Slice::of(&[]), code: 0, distinct: false };
        // SAFETY: the shim points `values` into `raw`, or into the node, which the module keeps alive.
        let values = unsafe {
            shim_debug_node(node, &mut raw);
            raw.values.get()
        };
        if let (LOCATION, &[line, column, scope, inlined_at]) = (raw.code, values) {
            return Metadata::Location(Location {
                line: line as u32,
                column: column as u32,
                scope: self.metadata(scope as LLVMMetadataRef),
                inlined_at: self.optional_metadata(inlined_at as LLVMMetadataRef),
                distinct: raw.distinct,
            });
        }
        match Kind::ALL.iter().find(|kind| kind.schema().code == raw.code) {
            Some(Kind::Expression) => Metadata::Debug(Box::new(DebugNode::expression(values))),
            Some(&kind) => Metadata::Debug(Box::new(self.with_fields(kind, raw.distinct, values))),
            None => Metadata::Tuple { operands: Box::default(), distinct: raw.distinct },
        }
    }

    fn with_fields(&mut self, kind: Kind, distinct: bool, values: &[u64]) -> DebugNode {
        debug_assert_eq!(values.len(), kind.schema().fields.len(), "the shim's fields of {kind:?}");
        let mut node = DebugNode::new(kind);
        node.distinct = distinct;
        for (&field, &value) in kind.schema().fields.iter().zip(values) {
            if field.format().is_reference() {
                node.set_reference(field, self.optional_metadata(value as LLVMMetadataRef));
            } else {
                node.set_number(field, value);
            }
        }
        node
    }

    /// Appends the debug records that precede an instruction.
    pub(super) fn debug_records(&mut self, instruction: LLVMValueRef, insts: &mut Vec<Inst>) {
        let mut values = Vec::new();
        let records =
            Sink::collect(|records| unsafe { shim_debug_records(instruction, records, Sink::to(&mut values)) });
        let mut values = &values[..];
        for record in records {
            let subject = self.metadata(record.subject);
            let op = match self.optional_metadata(record.expression) {
                Some(expression) if record.is_address => Op::DebugDeclare { variable: subject, expression },
                Some(expression) => Op::DebugValue { variable: subject, expression },
                None => Op::DebugLabel { label: subject },
            };
            let own = values.split_off(..record.value_count).unwrap_or_default();
            // A variable whose value cannot be imported is optimised out.
            let operands = own.iter().map(|&value| self.operand(value).ok()).collect::<Option<_>>().unwrap_or_default();
            let location = self.optional_metadata(record.location);
            insts.push(Inst { operands, location, ..Inst::new(op, TypeId::VOID, &[]) });
        }
    }
}
