//! `SPV_KHR_integer_dot_product`, and the functions of `cl_khr_integer_dot_product`.

use spirv::{Capability, Op, PackedVectorFormat};

use super::{Need, UseRule, Family, Use};
use crate::options::{SpirvVersion};
use crate::grammar::{Instruction};
use crate::ir::TypeId;
use crate::mapping::builtins::*;

const PACKED: Operand = Operand::Fixed(PackedVectorFormat::PackedVectorFormat4x8Bit as u32);

const fn dot(name: &'static str, op: Op, operands: &'static [Operand]) -> Builtin {
    let unsigned = matches!(op, Op::UDot | Op::UDotAccSat);
    let traits = if unsigned { Traits::NAMES_RESULT.union(Traits::UNSIGNED_RESULT) } else { Traits::NAMES_RESULT };
    core(name, op).shape(Shape::IntegerDot).operands(operands).with(traits)
}

/// The instructions take the signed vector first.
const fn swapped(row: Builtin, order: &'static [usize]) -> Builtin {
    row.order(order).with(Traits::ALIAS)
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
    uses: &[
        UseRule { on: is_dot_product, needs: |dot| Some(Need::Capability(input_capability(dot) as u32)) },
        UseRule { on: is_dot_product, needs: |_| Some(Need::VersionIfAllowed(SpirvVersion::V1_6)) },
    ],
    ..Family::EMPTY
};

fn is_dot_product(instruction: &Instruction) -> bool {
    instruction.is_enabled_by(Capability::DotProduct)
}

fn input_capability(dot: &Use) -> Capability {
    match dot.operand_type(0) {
        ty if dot.cx.lanes(ty).is_none() => Capability::DotProductInput4x8BitPacked,
        ty if ty == dot.cx.vector_type(TypeId::I8, 4) => Capability::DotProductInput4x8Bit,
        _ => Capability::DotProductInputAll,
    }
}
