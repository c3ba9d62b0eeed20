//! Debug information inside a function: locations, and the `llvm.dbg.*` calls of LLVM 14.

use super::function::{FunctionWriter, distance};
use crate::ir::*;
use crate::llvm::bitcode::records::{block, call, inst, metadata as code};

impl FunctionWriter<'_, '_, '_> {
    /// Wraps the values that debug instructions describe as metadata, which is numbered after the module's.
    /// Returns the number for each of those instructions, in order.
    pub fn write_described_values(&mut self) -> Vec<u64> {
        let (body, mut numbers) = (self.body, Vec::new());
        let mut next = self.writer.nodes.count();
        for (_, inst) in body.iter().filter(|(_, inst)| inst.op.is_debug() && !inst.operands.is_empty()) {
            if numbers.is_empty() {
                self.stream.enter_block(block::METADATA);
            }
            let first = next;
            for &value in &inst.operands {
                let record = [self.type_number(value), self.number(value)];
                self.stream.record(code::VALUE, &record);
                next += 1;
            }
            if self.writer.module.lists_described_values(inst) {
                self.stream.record(code::ARGUMENT_LIST, &(first..next).collect::<Vec<_>>());
                next += 1;
            }
            numbers.push(next - 1);
        }
        if !numbers.is_empty() {
            self.stream.exit_block();
        }
        numbers
    }

    /// Writes a debug instruction as a call. `described` is the number of its wrapped values, if it has any.
    pub fn write_debug_call(&mut self, op: &Op, described: Option<u64>) {
        let writer = self.writer;
        let Some((callee, nodes)) = op.debug_call() else { return };
        let Some(callee) = writer.debug_intrinsics[callee as usize] else { return };
        let signature = writer.types.known(writer.module.functions[callee].ty);
        let callee = writer.values.function(callee);
        let nodes = nodes.iter().map(|&node| writer.nodes.number(writer.module, node));
        let operands = callee.into_iter().chain(described).chain(nodes);
        self.record.extend([0, call::EXPLICIT_TYPE, signature]);
        self.record.extend(operands.map(|number| distance(self.next, number)));
        self.stream.record(inst::CALL, &self.record);
    }

    /// Gives the instruction that was just written its location.
    pub fn write_location(&mut self, id: MetadataId) {
        let writer = self.writer;
        let Metadata::Location(at) = writer.module.metadata[id] else { return };
        if self.location.replace(at) == Some(at) {
            return self.stream.record(inst::SAME_LOCATION, &[]);
        }
        let [scope, inlined_at] = [Some(at.scope), at.inlined_at].map(|id| writer.nodes.optional(writer.module, id));
        self.stream.record(inst::LOCATION, &[at.line.into(), at.column.into(), scope, inlined_at, 0]);
    }
}
