//! The scan that tells which stages a function needs.

use super::target::Target;
use super::{blocks, booleans, extension_gaps, intrinsics, private_constants, selects, vectors};
use crate::ir::*;

bitflags::bitflags! {
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub struct Needs: u32 {
        const BLOCKS = 1;
        /// A constant operand must be computed by instructions.
        const CONSTANTS = 1 << 1;
        const FREEZE = 1 << 2;
        const INTRINSICS = 1 << 3;
        const ATOMICS = 1 << 4;
        const BITCASTS = 1 << 5;
        /// A vector type that the target lacks, or an array without elements.
        const VECTORS = 1 << 6;
        const INTEGERS = 1 << 7;
        const BOOLEANS = 1 << 8;
        const SELECTS = 1 << 9;
        const ALLOCA_COUNTS = 1 << 10;
        const ALLOCA_PLACES = 1 << 11;
        /// Of a constant: no SPIR-V constant can hold it, so neither can one that it is a part of.
        const RUN_TIME = 1 << 12;
        /// Of a constant: it is `llvm.memcpy`, which the writer takes unless its length is zero.
        const COPY = 1 << 13;
        const FMA = 1 << 14;
        const POINTER_LANES = 1 << 15;
        const LONG_VECTOR_MATH = 1 << 16;
        const USM_CASTS = 1 << 17;
        const TYPES = Self::VECTORS.bits() | Self::INTEGERS.bits();
    }
}

impl Needs {
    fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::empty() }
    }
}

impl Target<'_> {
    pub(super) fn scan(&self, module: &Module, id: FunctionId) -> Needs {
        if !module.functions.contains(id) {
            return Needs::empty();
        }
        let function = &module.functions[id];
        let mut needs = self.type_needs(function.ty);
        let Some(body) = &function.body else {
            return needs.when(function.intrinsic.is_none());
        };
        let mut past_variables = false;
        for (_, inst) in body.iter() {
            needs |= self.instruction_needs(module, body, inst);
            let is_variable = inst.is_variable();
            needs |= Needs::ALLOCA_PLACES.when(is_variable && past_variables);
            past_variables |= !is_variable;
        }
        needs | Needs::BLOCKS.when(!blocks::is_ordered(body))
    }

    /// What the instructions from `first_new` on need.
    pub(super) fn scan_new(&self, module: &Module, id: FunctionId, first_new: usize) -> Needs {
        let Some(body) = &module.functions[id].body else { return Needs::empty() };
        (first_new..body.insts.len()).map(|index| &body[InstId::new(index)]).fold(Needs::empty(), |needs, inst| {
            needs | self.instruction_needs(module, body, inst) | Needs::ALLOCA_PLACES.when(inst.is_variable())
        })
    }

    fn instruction_needs(&self, module: &Module, body: &Body, inst: &Inst) -> Needs {
        let mut needs = self.type_needs(inst.ty);
        for constant in inst.operands.iter().filter_map(|operand| operand.as_const()) {
            needs |= self.constant_needs(module, constant);
        }
        let cx = self.cx;
        needs |= Needs::BOOLEANS.when(booleans::is_unwritable(cx, body, inst));
        needs |= Needs::POINTER_LANES.when(self.pointer_vectors && vectors::computes_pointers(cx, inst));
        needs
            | match inst.op {
                Op::Switch | Op::CondBranch => Needs::BLOCKS.when(blocks::may_repeat_edge(inst)),
                Op::Spirv { op, .. } => {
                    Needs::FMA.when(self.fma_instruction && intrinsics::float::is_builtin_fma(op))
                        | Needs::LONG_VECTOR_MATH.when(extension_gaps::is_long_vector_math(self, inst))
                }
                Op::Cast(CastOp::AddrSpaceCast) => {
                    Needs::USM_CASTS.when(extension_gaps::is_generic_usm_cast(self, body, inst))
                }
                Op::Freeze => Needs::FREEZE.when(!self.can_freeze(inst.ty)),
                Op::Load { atomic, .. } | Op::Store { atomic, .. } => Needs::ATOMICS.when(atomic.is_some()),
                Op::AtomicRmw { .. } | Op::CmpXchg { .. } | Op::Fence(_) => Needs::ATOMICS,
                Op::Gep { source, .. } => self.type_needs(source),
                Op::Alloca { allocated, .. } => {
                    self.type_needs(allocated) | Needs::ALLOCA_COUNTS.when(!inst.operands.is_empty())
                }
                Op::Call { .. } if needs.contains(Needs::COPY) => {
                    Needs::INTRINSICS.when(inst.arguments().get(2).and_then(|&length| cx.as_int(length)) == Some(0))
                }
                Op::Cast(CastOp::Bitcast) => Needs::BITCASTS.when(booleans::has_boolean(cx, body, inst)),
                Op::ICmp(_) | Op::Select => Needs::SELECTS.when(selects::is_unwritable(self, body, inst)),
                _ => Needs::empty(),
            }
    }

    #[inline]
    pub(super) fn type_needs(&self, ty: TypeId) -> Needs {
        // The predefined types are all writable.
        if ty <= TypeId::TOKEN {
            return Needs::empty();
        }
        let known = self.type_needs.borrow()[ty];
        known.unwrap_or_else(|| self.find_type_needs(ty))
    }

    fn find_type_needs(&self, ty: TypeId) -> Needs {
        let all = |types: &[TypeId]| types.iter().fold(Needs::empty(), |needs, &ty| needs | self.type_needs(ty));
        let needs = match &self.cx[ty] {
            &Type::Int(bits) => Needs::INTEGERS.when(!self.has_int(bits)),
            &Type::Vector { element, .. } => self.type_needs(element) | Needs::VECTORS.when(self.lacks_vector(ty)),
            &Type::Array { element, length } => self.type_needs(element) | Needs::VECTORS.when(length == 0),
            Type::Function(signature) => self.type_needs(signature.result) | all(&signature.params),
            _ => all(self.cx.fields(ty).unwrap_or_default()),
        };
        self.type_needs.borrow_mut()[ty] = Some(needs);
        needs
    }

    #[inline]
    pub(super) fn constant_needs(&self, module: &Module, id: ConstId) -> Needs {
        let known = self.constant_needs.borrow()[id];
        known.unwrap_or_else(|| self.find_constant_needs(module, id))
    }

    fn find_constant_needs(&self, module: &Module, id: ConstId) -> Needs {
        const COMPUTED: Needs = Needs::CONSTANTS.union(Needs::RUN_TIME);
        let constant = &self.cx[id];
        let own = self.type_needs(self.cx.const_type(id));
        let parts = constant.parts().fold(own, |needs, part| needs | self.constant_needs(module, part));
        let inherited = own | COMPUTED.when(parts.contains(Needs::RUN_TIME));
        let needs = match *constant {
            Constant::Function(function) => intrinsics::callee_needs(&module.functions[function]),
            Constant::Global(global) => COMPUTED.when(private_constants::is_copied(self.cx, &module.globals[global])),
            Constant::Asm(ref asm) => Needs::INTRINSICS.when(intrinsics::hints::is_barrier(self, asm)),
            Constant::Expr { op, .. } => {
                let is_boolean = |id: ConstId| self.cx.scalar(self.cx.const_type(id)) == TypeId::BOOL;
                let has_boolean = is_boolean(id) || constant.parts().any(is_boolean);
                let indexes_lacking = matches!(op, Op::Gep { source, .. } if self.lacks(source));
                let is_unwritable = has_boolean || indexes_lacking || parts.intersects(Needs::TYPES);
                inherited | Needs::CONSTANTS | COMPUTED.when(is_unwritable)
            }
            // An aggregate that is taken apart needs values for its members.
            Constant::Aggregate(_) => inherited | COMPUTED.when(!own.is_empty() && parts.contains(Needs::CONSTANTS)),
            _ => own,
        };
        self.constant_needs.borrow_mut()[id] = Some(needs);
        needs
    }
}
