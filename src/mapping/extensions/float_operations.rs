//! `SPV_INTEL_bfloat16_conversion`, `SPV_INTEL_tensor_float32_conversion` and `SPV_INTEL_sigmoid`.

use spirv::Op;

use super::{CapabilityRule, Family, OperandCheck, Operation, matrix_component};
use crate::ir::TypeId;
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
    capabilities: OF_MATRICES,
    ..Family::EMPTY
};

/// The conversions take cooperative matrices only with these capabilities of `SPV_INTEL_joint_matrix`.
pub const OF_MATRICES: &[CapabilityRule] = &[
    CapabilityRule {
        opcodes: &[Op::ConvertFToBF16INTEL as u32, Op::ConvertBF16ToFINTEL as u32],
        capability: Capability::CooperativeMatrixBFloat16ComponentTypeINTEL as u32,
        applies: gives_matrix,
    },
    CapabilityRule {
        opcodes: &[Op::RoundFToTF32INTEL as u32],
        capability: Capability::CooperativeMatrixTF32ComponentTypeINTEL as u32,
        applies: gives_matrix,
    },
];

fn gives_matrix(operation: &Operation) -> bool {
    matrix_component(operation.cx, operation.inst.ty).is_some()
}

fn converts(conversion: &Operation, from: Scalar, to: Scalar) -> Result<(), String> {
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

fn keeps_a_narrow_float(sigmoid: &Operation) -> Result<(), String> {
    if sigmoid.cx.float_kind(sigmoid.inst.ty).is_none_or(|kind| kind.bits() > 32) {
        return Err("Result value must be a scalar or vector of floating-point 16-bit or 32-bit type".into());
    }
    if sigmoid.operand_type(0) != sigmoid.inst.ty {
        return Err("Input type must be the same as result type".into());
    }
    Ok(())
}
