//! A call of a built-in that is being replaced with instructions.

use smallvec::SmallVec;

use super::callee::Callee;
use super::{call_scopes, call_types, pointees};
use crate::grammar::{self, OperandCursor, vendor};
use crate::ir::*;
use crate::mapping::builtins;
use crate::options::Options;

pub type Values = SmallVec<[Value; 8]>;

/// A call that is being replaced. It is also the builder of the replacement.
pub struct Lowering<'a, 'b, 'cx> {
    pub module: &'a mut Module<'cx>,
    pub builder: &'a mut Builder<'b, 'cx>,
    pub options: &'a Options,
    pub callee: &'a Callee,
    /// The type that the function returns, even through a pointer.
    pub result: TypeId,
    /// The arguments, without that pointer.
    pub args: Values,
    pub call: InstId,
    /// The integer as wide as a pointer.
    pub size_type: TypeId,
}

impl Lowering<'_, '_, '_> {
    /// The attributes that the call gives an argument.
    pub fn attributes(&self, argument: usize) -> &AttributeSet {
        let Op::Call { attributes, .. } = self.body[self.call].op else { unreachable!("only calls are lowered") };
        self.cx[attributes].param(argument + usize::from(self.callee.struct_result.is_some()))
    }

    /// Emits the instruction that does the call's work, and so inherits its flags and its decorations.
    /// An integer constant stands for a literal wherever the grammar has one.
    pub fn instruction(&mut self, op: impl Into<SpirvOp>, ty: TypeId, operands: &[Value]) -> Value {
        let (op, operands) = (op.into(), &mut Values::from_slice(operands));
        call_types::convert_integers(self.builder, self.size_type, op, ty, operands);
        drop_empty_memory_operands(self.cx, op, operands);
        call_scopes::restrict(self.cx, op, operands);
        let call = pointees::Call { builder: self.builder, callee: self.callee, args: &self.args };
        let signature = pointees::signature(&call, op, ty, operands);
        let mut inst = Inst::new(Op::Spirv { op, signature }, ty, operands);
        let mut layout = OperandCursor::new(builtins::inputs(op));
        for operand in &mut inst.operands {
            if let Some(kind) = layout.next_kind().filter(|&kind| !grammar::is_id(kind))
                && let Some(word) = self.cx.as_int(*operand)
            {
                layout.accept(kind, word as u32);
                *operand = Value::Literal(word as u32);
            }
        }
        self.inherit(inst)
    }

    /// Emits `inst` with the call's flags and decorations.
    pub fn inherit(&mut self, mut inst: Inst) -> Value {
        let call = &mut self.builder.body[self.call];
        (inst.flags, inst.extras) = (call.flags & Flags::FAST | self.callee.flags, call.extras.take());
        self.insert(inst)
    }
}

/// The specification has the memory operands of a predicated access as literals, and the Khronos translator as an id.
/// All agree on an instruction without them.
fn drop_empty_memory_operands(cx: &Context, op: SpirvOp, operands: &mut Values) {
    if matches!(op, SpirvOp::Core(opcode) if vendor::is_predicated_access(opcode.into()))
        && matches!(operands[..], [_, _, _, mask] if cx.as_int(mask) == Some(0))
    {
        operands.pop();
    }
}

deref_to_builder!(Lowering);
