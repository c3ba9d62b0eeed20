//! Arithmetic on halves, `SPV_INTEL_bfloat16_conversion`, `SPV_INTEL_tensor_float32_conversion`,
//! `SPV_INTEL_rounded_divide_sqrt` and `SPV_INTEL_sigmoid`.

use spirv::{Decoration, Op, OpenclStd100Op};

use super::{Need, UseRule, Family, OperandCheck, Use, matrix_component};
use crate::grammar::{Class, Instruction};
use crate::ir::{self, TypeId};
use crate::mapping::builtins::{BITS, core};
use crate::grammar::vendor::{self, Capability};

pub const TO_BFLOAT16: &str = "intel_convert_bfloat16{n?}_as_ushort{n?}";
pub const FROM_BFLOAT16: &str = "intel_convert_as_bfloat16{n?}_float{n?}";

/// A scalar type, and its name in a message.
type Scalar = (TypeId, &'static str);
const FLOAT: Scalar = (TypeId::F32, "floating-point 32-bit");
const SHORT: Scalar = (TypeId::I16, "integer 16-bit");

pub const FAMILY: Family = Family {
    builtins: &[
        core(TO_BFLOAT16, Op::ConvertFToBF16INTEL),
        core(FROM_BFLOAT16, Op::ConvertBF16ToFINTEL).operands(&[BITS]),
    ],
    checks: &[
        OperandCheck { opcodes: &[Op::ConvertFToBF16INTEL as u32], check: |each| converts(each, FLOAT, SHORT) },
        OperandCheck { opcodes: &[Op::ConvertBF16ToFINTEL as u32], check: |each| converts(each, SHORT, FLOAT) },
        OperandCheck { opcodes: &[Op::RoundFToTF32INTEL as u32], check: |each| converts(each, FLOAT, FLOAT) },
        OperandCheck { opcodes: &[vendor::Op::FSigmoidINTEL as u32], check: keeps_a_narrow_float },
    ],
    uses: &[
        // `Float16Buffer` allows only pointers to halves.
        UseRule {
            on: computes,
            needs: |used| {
                let is_half = used.cx.scalar(used.operand_type(0)) == TypeId::F16;
                is_half.then_some(Need::Capability(spirv::Capability::Float16 as u32))
            },
        },
        UseRule { on: |each| each.is(Op::FDiv) || each.is(Op::ExtInst), needs: for_rounding },
        UseRule { on: |each| each.class == Class::Conversion, needs: for_matrices },
    ],
    ..Family::EMPTY
};

/// Whether an instruction works with the values of its operands, and does not just move or convert them.
pub(super) fn computes(instruction: &Instruction) -> bool {
    instruction.class == Class::Arithmetic || instruction.is_predicate() || instruction.is(Op::ExtInst)
}

fn for_rounding(used: &Use) -> Option<Need> {
    let is_rounded = used.inst.decorations().iter().any(|each| each.kind == Decoration::FPRoundingMode as u32);
    (is_rounded && (used.opcode == Op::FDiv as u32 || used.inst.op == ir::Op::spirv(OpenclStd100Op::sqrt)))
        .then_some(Need::CapabilityIfAllowed(Capability::RoundedDivideSqrtINTEL as u32))
}

/// The conversions take cooperative matrices only with a capability of `SPV_INTEL_joint_matrix`.
pub fn for_matrices(conversion: &Use) -> Option<Need> {
    let capability = match Op::from_u32(conversion.opcode)? {
        Op::ConvertFToBF16INTEL | Op::ConvertBF16ToFINTEL => Capability::CooperativeMatrixBFloat16ComponentTypeINTEL,
        Op::RoundFToTF32INTEL => Capability::CooperativeMatrixTF32ComponentTypeINTEL,
        _ => return None,
    };
    gives_matrix(conversion).then_some(Need::Capability(capability as u32))
}

fn gives_matrix(operation: &Use) -> bool {
    matrix_component(operation.cx, operation.inst.ty).is_some()
}

fn converts(conversion: &Use, from: Scalar, to: Scalar) -> Result<(), String> {
    let (cx, input, result) = (conversion.cx, conversion.operand_type(0), conversion.inst.ty);
    for (role, ty, (scalar, name)) in [("Result", result, to), ("Input", input, from)] {
        if matrix_component(cx, ty).unwrap_or(cx.scalar(ty)) != scalar {
            return Err(format!("{role} value must be a scalar or vector of {name} type"));
        }
    }
    if cx.lanes(input) != cx.lanes(result) || gives_matrix(conversion) != matrix_component(cx, input).is_some() {
        return Err("Input type must have the same number of components as result type".into());
    }
    Ok(())
}

fn keeps_a_narrow_float(sigmoid: &Use) -> Result<(), String> {
    if sigmoid.cx.float_kind(sigmoid.inst.ty).is_none_or(|kind| kind.bits() > 32) {
        return Err("Result value must be a scalar or vector of floating-point 16-bit or 32-bit type".into());
    }
    if sigmoid.operand_type(0) != sigmoid.inst.ty {
        return Err("Input type must be the same as result type".into());
    }
    Ok(())
}
