//! `SPV_KHR_bfloat16`: the uses of the type that have capabilities of their own.

use spirv::{Capability, Op};

use super::{CapabilityRule, Family, TypeRule, matrix_component};
use crate::ir::{Context, FloatKind, TypeId};

pub const FAMILY: Family = Family {
    capabilities: &[CapabilityRule {
        opcodes: &[Op::Dot as u32],
        capability: Capability::BFloat16DotProductKHR as u32,
        applies: |dot| is_bfloat(dot.cx, dot.inst.ty),
    }],
    type_capabilities: &[TypeRule {
        capability: Capability::BFloat16CooperativeMatrixKHR as u32,
        applies: |cx, ty| matrix_component(cx, ty).is_some_and(|component| is_bfloat(cx, component)),
    }],
    ..Family::EMPTY
};

pub fn is_bfloat(cx: &Context, ty: TypeId) -> bool {
    cx.float_kind(ty) == Some(FloatKind::BFloat)
}
