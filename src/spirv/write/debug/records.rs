//! `DebugDeclare` and `DebugValue`: where a source variable lives.

use smallvec::smallvec;

use super::{Describer, Id, MAX_REPEATED, Words};
use crate::error::Result;
use crate::ir::{AddressSpace, Body, ConstId, Constant, FloatKind, Inst, MetadataId, Op, Type, TypeId, Value};
use crate::mapping::debug::Instruction;

/// The lanes of the vectors that need no extension.
const STANDARD_LANES: [u32; 5] = [2, 3, 4, 8, 16];

impl Describer<'_, '_> {
    pub(super) fn write_record(&mut self, body: &Body, inst: &Inst) -> Result<()> {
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
        let fits = inst.operands.len() == 1 || (self.features.extended && inst.operands.len() < MAX_REPEATED);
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
            Value::Inst(id) => body[id].is_variable() && self.may_name_variable(body[id].ty),
            Value::Const(id) => {
                matches!(cx[id], Constant::Global(global) if self.writer.variable_address(global) == id)
                    && self.may_name_variable(cx.const_type(id))
            }
            _ => true,
        };
        let (instruction, expression) = match is_declarable || !self.features.validated {
            true => (Instruction::Declare, self.expression(expression)?),
            false => (Instruction::Value, self.dereferenced(expression)?),
        };
        Ok((instruction, self.value(body, address)?.map(|address| smallvec![address]).zip(expression)))
    }

    /// Where the validator wants a variable, it takes no `OpUntypedVariableKHR`.
    pub(super) fn may_name_variable(&self, pointer: TypeId) -> bool {
        !self.features.validated || self.module.cx.pointee(pointer).is_some()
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
                    space.0 <= AddressSpace::GENERIC.0
                        && pointee.is_some_and(|it| cx.signature(it).is_none() && self.is_plain(it))
                }
                _ => false,
            }
    }
}
