//! What goes between the instructions of a function: scopes, lines, and the places of variables.

use smallvec::smallvec;

use super::{Describer, Id, Words};
use crate::error::Result;
use crate::ir::debug::Field;
use crate::ir::{
    BlockId, Body, ConstId, Constant, Dominators, FloatKind, FunctionId, Inst, InstId, Location, MetadataId, Op,
    SideTable, Type, TypeId, Value,
};
use crate::mapping::debug::Instruction;

/// The lanes of the vectors that need no extension.
const STANDARD_LANES: [u32; 5] = [2, 3, 4, 8, 16];

/// Where the writer is in a function.
#[derive(Default)]
pub struct Position {
    block: Option<BlockId>,
    /// The last location that was written in this block, and its parts. Zero is no scope, and no file.
    location: Option<MetadataId>,
    scope: [Id; 2],
    line: (Id, u32, u32),
    /// Only these may precede a variable, so all else waits until none is left.
    variables_left: usize,
    waiting: Vec<InstId>,
    /// The operands of a `DebugFunctionDefinition` that waits.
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
    fn can_use(&mut self, body: &Body, inst: InstId) -> bool {
        let (Some(home), Some(block)) = (self.homes[inst], self.block) else { return false };
        home == block || home == body.entry() || {
            let dominators = self.dominators.get_or_insert_with(|| Dominators::new(body, &body.predecessors()));
            dominators.dominates(home, block)
        }
    }
}

fn is_variable(inst: &Inst) -> bool {
    matches!(inst.op, Op::Alloca { .. })
}

impl Describer<'_, '_> {
    pub(super) fn begin_function(&mut self, function: FunctionId, body: &Body) -> Result<()> {
        let variables_left = body[body.entry()].insts.iter().filter(|&&id| is_variable(&body[id])).count();
        self.tables.position = Position { variables_left, ..Position::default() };
        let Some((id, subprogram)) = self.subprogram_of(&self.module.functions[function]) else { return Ok(()) };
        self.tables.unit = subprogram.reference(Field::Unit);
        let (described, function) = (self.node(id)?, self.writer.function_id(function)?);
        match self.tables.function_words[id] {
            Some(word) => self.writer.sections.non_semantic.0[word] = function,
            None => self.tables.position.definition = described.map(|described| [described, function]),
        }
        Ok(())
    }

    pub(super) fn before(&mut self, body: &Body, id: InstId) -> Result<()> {
        let (inst, position) = (&body[id], &mut self.tables.position);
        let is_in_prologue = position.variables_left > 0 || inst.op == Op::Phi;
        if inst.op.is_debug() && is_in_prologue {
            position.waiting.push(id);
            return Ok(());
        }
        position.variables_left = position.variables_left.saturating_sub(is_variable(inst).into());
        if !is_in_prologue {
            self.write_waiting(body)?;
        }
        if inst.op.is_debug() {
            return self.write_record(body, inst);
        }
        self.tables.position.homes[id] = self.tables.position.block;
        if is_in_prologue && self.dialect.non_semantic { Ok(()) } else { self.move_to(inst.location) }
    }

    #[inline]
    fn write_waiting(&mut self, body: &Body) -> Result<()> {
        if let Some(operands) = self.tables.position.definition.take() {
            self.emit_in_code(Instruction::FunctionDefinition, &operands)?;
        }
        if self.tables.position.waiting.is_empty() {
            return Ok(());
        }
        std::mem::take(&mut self.tables.position.waiting)
            .into_iter()
            .try_for_each(|id| self.write_record(body, &body[id]))
    }

    fn move_to(&mut self, location: Option<MetadataId>) -> Result<()> {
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
            if self.dialect.extended {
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
        if !(self.dialect.non_semantic && self.dialect.validated) {
            return Ok((file.path, location.line, location.column));
        }
        // There is no valid line 0, but a scope without a line says as much.
        Ok(match self.within_text(file_node, location.line, location.column) {
            (0, _) => (0, 0, 0),
            (line, column) => (file.source, line, column),
        })
    }

    fn write_line(&mut self, (file, line, column): (Id, u32, u32)) -> Result<()> {
        match (self.dialect.non_semantic, file) {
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

    fn write_record(&mut self, body: &Body, inst: &Inst) -> Result<()> {
        let (Op::DebugValue { variable, expression } | Op::DebugDeclare { variable, expression }) = inst.op else {
            return Ok(());
        };
        let Some(variable) = self.node(variable)? else { return Ok(()) };
        let (instruction, described) = match inst.op {
            Op::DebugValue { .. } => (Instruction::Value, self.held_value(body, inst, expression)?),
            _ => self.declared_address(body, inst, expression)?,
        };
        let Some((values, expression)) = described else { return Ok(()) };
        self.move_to(inst.location)?;
        let mut operands: Words = smallvec![variable, values[0], expression];
        operands.extend_from_slice(&values[1..]);
        self.emit_in_code(instruction, &operands)
    }

    /// The values and the expression of a `DebugValue`. What cannot be said is undefined.
    fn held_value(&mut self, body: &Body, inst: &Inst, expression: MetadataId) -> Result<Option<(Words, Id)>> {
        let cx = self.module.cx;
        let fits = inst.operands.len() == 1 || (self.dialect.extended && inst.operands.len() < super::MAX_REPEATED);
        if fits && !inst.operands.is_empty() && !inst.operands.iter().any(|&value| cx.is_undefined(value)) {
            let expression = self.expression(expression)?;
            if let Some(expression) = expression
                && let Some(values) = inst.operands.iter().map(|&value| self.value(body, value).transpose()).collect()
            {
                return Result::map(values, |values| Some((values, expression)));
            }
        }
        let ty = inst.operands.first().map(|&value| body.type_of(cx, value));
        let undefined = self.writer.const_id(cx.undef(ty.filter(|&ty| self.is_plain(ty)).unwrap_or(TypeId::I32)))?;
        Ok(self.fragment(expression)?.map(|fragment| (smallvec![undefined], fragment)))
    }

    /// The validator lets `DebugDeclare` name only a variable or a parameter. Any other address is dereferenced.
    fn declared_address(
        &mut self,
        body: &Body,
        inst: &Inst,
        expression: MetadataId,
    ) -> Result<(Instruction, Option<(Words, Id)>)> {
        let cx = self.module.cx;
        let address = inst.operands.first().map(|&address| body.strip_pointer_casts(cx, address));
        let address = address.filter(|&it| !cx.is_undefined(it) && !it.as_const().is_some_and(|it| cx.is_zero(it)));
        let Some(address) = address else { return Ok((Instruction::Declare, None)) };
        let is_declarable = match address {
            Value::Inst(id) => is_variable(&body[id]) && cx.pointee(body[id].ty).is_some(),
            Value::Const(id) => {
                matches!(cx[id], Constant::Global(global) if self.writer.variable_address(global) == id)
            }
            _ => true,
        };
        let (instruction, expression) = match is_declarable || !self.dialect.validated {
            true => (Instruction::Declare, self.expression(expression)?),
            false => (Instruction::Value, self.dereferenced(expression)?),
        };
        Ok((instruction, self.value(body, address)?.map(|address| smallvec![address]).zip(expression)))
    }

    fn value(&mut self, body: &Body, value: Value) -> Result<Option<Id>> {
        let is_usable = match value {
            Value::Inst(id) => self.tables.position.can_use(body, id),
            Value::Const(id) => self.constant(id)?.is_some(),
            _ => matches!(value, Value::Param(_)),
        };
        is_usable.then(|| self.writer.value_id(value)).transpose()
    }

    /// `None` for a constant that the module could not have without an extension, or without more functions or data.
    pub(super) fn constant(&mut self, constant: ConstId) -> Result<Option<Id>> {
        let (cx, mut parts) = (self.module.cx, vec![constant]);
        while let Some(part) = parts.pop() {
            let is_harmless = match &cx[part] {
                _ if self.writer.constants.known[part].id != 0 => continue,
                Constant::Global(global) => self.writer.constants.known[self.writer.variable_address(*global)].id != 0,
                Constant::Function(_) | Constant::Alias(_) | Constant::Asm(_) => false,
                Constant::Spirv { .. } => true,
                _ => self.is_plain(cx.const_type(part)),
            };
            if !is_harmless {
                return Ok(None);
            }
            parts.extend(cx[part].parts());
        }
        Ok(self.writer.const_id(constant).ok())
    }

    /// Whether any module may have a type.
    fn is_plain(&self, ty: TypeId) -> bool {
        let cx = self.module.cx;
        self.writer.has_type(ty)
            || match cx[ty] {
                Type::Int(bits) => matches!(bits, 1 | 8 | 16 | 32 | 64),
                Type::Float(kind) => matches!(kind, FloatKind::Half | FloatKind::Single | FloatKind::Double),
                Type::Vector { element, lanes } => {
                    STANDARD_LANES.contains(&lanes) && !cx.is_pointer(element) && self.is_plain(element)
                }
                Type::Pointer { space, pointee } => {
                    space.0 <= crate::ir::AddressSpace::GENERIC.0 && pointee.is_some_and(|it| self.is_plain(it))
                }
                _ => false,
            }
    }
}
