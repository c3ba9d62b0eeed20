//! What goes between the instructions of a function: scopes and lines.

use smallvec::smallvec;

use super::{Describer, Id, Words};
use crate::error::Result;
use crate::ir::debug::Field;
use crate::ir::{BlockId, Body, Dominators, FunctionId, InstId, Location, MetadataId, Op, SideTable};
use crate::mapping::debug::Instruction;

/// Where the writer is in a function.
#[derive(Default)]
pub struct Position {
    block: Option<BlockId>,
    /// The last location that was written in this block, and its parts. Zero is no scope, and no file.
    location: Option<MetadataId>,
    scope: [Id; 2],
    line: (Id, u32, u32),

    /// The operands of a `DebugFunctionDefinition` that waits for the end of the variables.
    definition: Option<[Id; 2]>,
    /// The block of each instruction written so far.
    homes: SideTable<InstId, Option<BlockId>>,
    dominators: Option<Dominators>,
}

impl Position {
    pub fn begin_block(&mut self, block: BlockId) {
        (self.block, self.location, self.scope, self.line) = (Some(block), None, [0; 2], (0, 0, 0));
    }

    /// Whether an instruction's result may be used here. Unlike code, a debug record may precede its value.
    pub fn can_use(&mut self, body: &Body, inst: InstId) -> bool {
        let (Some(home), Some(block)) = (self.homes[inst], self.block) else { return false };
        home == block || home == body.entry() || {
            let dominators = self.dominators.get_or_insert_with(|| Dominators::new(body, &body.predecessors()));
            dominators.dominates(home, block)
        }
    }
}

impl Describer<'_, '_> {
    pub(super) fn begin_function(&mut self, function: FunctionId) -> Result<()> {
        self.tables.position = Position::default();
        let Some((id, subprogram)) = self.subprogram_of(&self.module.functions[function]) else { return Ok(()) };
        self.tables.unit = subprogram.reference(Field::Unit);
        let (described, function) = (self.node(id)?, self.writer.function_id(function)?);
        match self.tables.function_words[id] {
            Some(word) => self.writer.sections.debug_info.0[word] = function,
            None => self.tables.position.definition = described.map(|described| [described, function]),
        }
        Ok(())
    }

    pub(super) fn before(&mut self, body: &Body, id: InstId) -> Result<()> {
        let (inst, position) = (&body[id], &mut self.tables.position);
        position.homes[id] = position.block;
        // No non-semantic instruction may precede these.
        if self.features.non_semantic && (inst.op == Op::Phi || inst.is_variable()) {
            return Ok(());
        }
        if let Some(operands) = position.definition.take() {
            self.emit_in_code(Instruction::FunctionDefinition, &operands)?;
        }
        if inst.op.is_debug() { self.write_record(body, inst) } else { self.move_to(inst.location) }
    }

    pub(super) fn move_to(&mut self, location: Option<MetadataId>) -> Result<()> {
        if std::mem::replace(&mut self.tables.position.location, location) == location {
            return Ok(());
        }
        let location = location.and_then(|location| self.module.debug_location(location));
        let scope = match location {
            Some(location) => self.scope_operands(location)?,
            None => [0; 2],
        };
        if std::mem::replace(&mut self.tables.position.scope, scope) != scope {
            match scope {
                [0, _] => self.emit_in_code(Instruction::NoScope, &[])?,
                [scope, 0] => self.emit_in_code(Instruction::Scope, &[scope])?,
                _ => self.emit_in_code(Instruction::Scope, &scope)?,
            }
        }
        let line = location.map_or(Ok((0, 0, 0)), |location| self.line_operands(location))?;
        if std::mem::replace(&mut self.tables.position.line, line) == line { Ok(()) } else { self.write_line(line) }
    }

    fn scope_operands(&mut self, location: Location) -> Result<[Id; 2]> {
        let inlined_at = location.inlined_at.map_or(Ok(Some(0)), |call| self.inlined_at(call))?;
        Ok(self.scope(location.scope)?.zip(inlined_at).map_or([0; 2], Into::into))
    }

    /// Calls nest without limit, so they are written from the outside in.
    fn inlined_at(&mut self, call: MetadataId) -> Result<Option<Id>> {
        let module = self.module;
        let with_location = |id| Some((id, module.debug_location(id)?));
        let calls = std::iter::successors(with_location(call), |(_, call)| with_location(call.inlined_at?));
        let unwritten = calls.take_while(|&(id, _)| !self.tables.entries[id].is_written).take(module.metadata.len());
        for (id, call) in unwritten.collect::<Vec<_>>().into_iter().rev() {
            let Some(scope) = self.scope(call.scope)? else { return Ok(None) };
            let mut operands: Words = smallvec![self.number(call.line)?];
            if self.features.extended {
                operands.push(self.number(call.column)?);
            }
            operands.push(scope);
            operands.extend(call.inlined_at.map(|outer| self.tables.entries[outer].id).filter(|&outer| outer != 0));
            self.define(id, Instruction::InlinedAt, &operands)?;
        }
        Ok(Some(self.tables.entries[call].id))
    }

    fn line_operands(&mut self, location: Location) -> Result<(Id, u32, u32)> {
        let file_node = self.module.debug_node(location.scope).and_then(|scope| scope.reference(Field::File));
        let file = self.file(file_node)?;
        if !(self.features.non_semantic && self.features.validated) {
            let file = if self.features.non_semantic { file.source } else { file.path };
            return Ok((file, location.line, location.column));
        }
        // There is no valid line 0, but a scope without a line says as much.
        Ok(match self.within_text(file_node, location.line, location.column) {
            (0, _) => (0, 0, 0),
            (line, column) => (file.source, line, column),
        })
    }

    fn write_line(&mut self, (file, line, column): (Id, u32, u32)) -> Result<()> {
        match (self.features.non_semantic, file) {
            (false, 0) => self.writer.sections.code.emit(spirv::Op::NoLine, &[]),
            (false, _) => self.writer.sections.code.emit(spirv::Op::Line, &[file, line, column]),
            (true, 0) => self.emit_in_code(Instruction::NoLine, &[]),
            (true, _) => {
                let line = self.number(line)?;
                let operands = [file, line, line, self.number(column)?, self.number(column + 1)?];
                self.emit_in_code(Instruction::Line, &operands)
            }
        }
    }
}
