//! `SPV_KHR_integer_dot_product`, and the functions of `cl_khr_integer_dot_product`.

use spirv::{Capability, Op, PackedVectorFormat};

use super::{CapabilityRule, Family, Operation};
use crate::ir::TypeId;
use crate::mapping::builtins::*;

const PACKED: Operand = Operand::Fixed(PackedVectorFormat::PackedVectorFormat4x8Bit as u32);
pub const OPCODES: &[u32] = &[
    Op::SDot as u32,
    Op::UDot as u32,
    Op::SUDot as u32,
    Op::SDotAccSat as u32,
    Op::UDotAccSat as u32,
    Op::SUDotAccSat as u32,
];

const fn dot(name: &'static str, op: Op, operands: &'static [Operand]) -> Builtin {
    let unsigned = matches!(op, Op::UDot | Op::UDotAccSat);
    let traits = if unsigned { Traits::NAMES_RESULT.union(Traits::UNSIGNED_RESULT) } else { Traits::NAMES_RESULT };
    core(name, op).shape(Shape::IntegerDot).operands(operands).with(traits)
}

/// The instructions take the signed vector first.
const fn swapped(row: Builtin, order: &'static [usize]) -> Builtin {
    row.order(order).with(Traits::ALIAS)
}

const fn input(capability: Capability, applies: fn(&Operation) -> bool) -> CapabilityRule {
    CapabilityRule { opcodes: OPCODES, capability: capability as u32, applies }
}

pub const FAMILY: Family = Family {
    builtins: &[
        dot("dot_4x8packed_ss_int", Op::SDot, &[BITS, BITS, PACKED]),
        dot("dot_4x8packed_uu_uint", Op::UDot, &[BITS, BITS, PACKED]),
        dot("dot_4x8packed_su_int", Op::SUDot, &[BITS, BITS, PACKED]),
        swapped(dot("dot_4x8packed_us_int", Op::SUDot, &[BITS, BITS, PACKED]), &[1, 0]),
        dot("dot_acc_sat_4x8packed_ss_int", Op::SDotAccSat, &[BITS, BITS, ARG, PACKED]),
        dot("dot_acc_sat_4x8packed_uu_uint", Op::UDotAccSat, &[BITS, BITS, BITS, PACKED]),
        dot("dot_acc_sat_4x8packed_su_int", Op::SUDotAccSat, &[BITS, BITS, ARG, PACKED]),
        swapped(dot("dot_acc_sat_4x8packed_us_int", Op::SUDotAccSat, &[BITS, BITS, ARG, PACKED]), &[1, 0, 2]),
        dot("dot", Op::SDot, &[ARG, ARG]).class(Class::Signs(true, true)),
        dot("dot", Op::UDot, &[BITS, BITS]).class(Class::Signs(false, false)),
        dot("dot", Op::SUDot, &[ARG, BITS]).class(Class::Signs(true, false)),
        swapped(dot("dot", Op::SUDot, &[ARG, BITS]), &[1, 0]).class(Class::Signs(false, true)),
        dot("dot_acc_sat", Op::SDotAccSat, &[ARG, ARG, ARG]).class(Class::Signs(true, true)),
        dot("dot_acc_sat", Op::UDotAccSat, &[BITS, BITS, BITS]).class(Class::Signs(false, false)),
        dot("dot_acc_sat", Op::SUDotAccSat, &[ARG, BITS, ARG]).class(Class::Signs(true, false)),
        swapped(dot("dot_acc_sat", Op::SUDotAccSat, &[ARG, BITS, ARG]), &[1, 0, 2]).class(Class::Signs(false, true)),
    ],
    capabilities: &[
        input(Capability::DotProductInput4x8BitPacked, is_packed),
        input(Capability::DotProductInput4x8Bit, is_four_bytes),
        input(Capability::DotProductInputAll, |dot| !is_packed(dot) && !is_four_bytes(dot)),
    ],
    ..Family::EMPTY
};

fn is_packed(dot: &Operation) -> bool {
    dot.cx.lanes(dot.operand_type(0)).is_none()
}

fn is_four_bytes(dot: &Operation) -> bool {
    dot.operand_type(0) == dot.cx.vector_type(TypeId::I8, 4)
}
