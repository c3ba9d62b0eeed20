//! `SPV_KHR_bfloat16`, which only stores, moves and converts the type, and `SPV_INTEL_bfloat16_arithmetic`.

use spirv::{Capability, Op};

use super::float_operations::computes;
use super::{Family, Need, TypeRule, UseRule, matrix_component};
use crate::grammar::vendor::Capability::BFloat16ArithmeticINTEL;
use crate::ir::{Context, FloatKind, TypeId};

pub const FAMILY: Family = Family {
    uses: &[UseRule {
        on: computes,
        needs: |used| {
            let is_dot = used.opcode == Op::Dot as u32;
            let capability = if is_dot { Capability::BFloat16DotProductKHR as u32 } else { BFloat16ArithmeticINTEL as u32 };
            let mut types = (0..used.inst.operands.len()).map(|index| used.operand_type(index));
            types.any(|ty| is_bfloat(used.cx, ty)).then_some(Need::Capability(capability))
        },
    }],
    types: &[TypeRule {
        capability: Capability::BFloat16CooperativeMatrixKHR as u32,
        applies: |cx, ty| matrix_component(cx, ty).is_some_and(|component| is_bfloat(cx, component)),
    }],
    ..Family::EMPTY
};

fn is_bfloat(cx: &Context, ty: TypeId) -> bool {
    cx.float_kind(ty) == Some(FloatKind::BFloat)
}
