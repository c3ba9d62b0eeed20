//! The calls of `llvm.dbg.*` that stand for debug instructions in LLVM 14.

use smallvec::{SmallVec, smallvec};

use super::{Printer, put};
use crate::ir::debug::expression::listed_values;
use crate::ir::*;

/// The function whose call stands for a debug instruction.
#[derive(Clone, Copy)]
pub enum DebugIntrinsic {
    Declare,
    Value,
    Label,
}

impl DebugIntrinsic {
    pub const ALL: [Self; 3] = [Self::Declare, Self::Value, Self::Label];

    pub fn name(self) -> &'static str {
        ["llvm.dbg.declare", "llvm.dbg.value", "llvm.dbg.label"][self as usize]
    }

    pub fn signature(self, cx: &Context) -> TypeId {
        cx.function_type(TypeId::VOID, &[TypeId::METADATA; 3][..if let Self::Label = self { 1 } else { 3 }])
    }

    /// The operand that says that a variable is optimised out.
    pub fn missing_value(self, cx: &Context) -> Option<ConstId> {
        match self {
            Self::Declare => Some(cx.undef(cx.pointer_to(TypeId::I8, AddressSpace::PRIVATE))),
            Self::Value => Some(cx.undef(TypeId::BOOL)),
            Self::Label => None,
        }
    }
}

impl Op {
    /// For a debug instruction, its intrinsic and the arguments that follow the described value.
    #[inline]
    pub fn debug_call(&self) -> Option<(DebugIntrinsic, SmallVec<[MetadataId; 2]>)> {
        match *self {
            Self::DebugDeclare { variable, expression } => {
                Some((DebugIntrinsic::Declare, [variable, expression].into()))
            }
            Self::DebugValue { variable, expression } => Some((DebugIntrinsic::Value, [variable, expression].into())),
            Self::DebugLabel { label } => Some((DebugIntrinsic::Label, smallvec![label])),
            _ => None,
        }
    }
}

impl Module<'_> {
    /// Whether LLVM wants the operands of a debug instruction in a `DIArgList`.
    pub fn lists_described_values(&self, inst: &Inst) -> bool {
        let Op::DebugValue { expression, .. } = inst.op else { return false };
        inst.operands.len() > 1 || listed_values(self.debug_expression(expression)) > 0
    }
}

impl Printer<'_, '_> {
    pub(super) fn debug_call(&mut self, body: &Body, inst: &Inst) {
        let Some((intrinsic, nodes)) = inst.op.debug_call() else { return };
        put!(self, "void @{}(", intrinsic.name());
        if !inst.operands.is_empty() {
            let listed = self.module.lists_described_values(inst);
            self.text(if listed { "metadata !DIArgList(" } else { "metadata " });
            self.typed_list(body, &inst.operands);
            self.text(if listed { "), " } else { ", " });
        }
        self.list(nodes, |printer, node| printer.typed(body, Value::Metadata(node)));
        self.text(")");
    }
}
