//! `SPV_KHR_bit_instructions` and `SPV_INTEL_ternary_bitwise_function`.

use spirv::Op;

use super::{Family, OperandCheck, Use};
use crate::ir::TypeId;
use crate::mapping::builtins::*;
use crate::mapping::mangling::Spelling;

const fn bits(name: &'static str, op: Op, operands: &'static [Operand]) -> Builtin {
    core(name, op).class(Class::Integer).operands(operands)
}

const UNSIGNED_BASE: Operand = Operand::Argument(Spelling::FRIENDLY_UNSIGNED);

pub const FAMILY: Family = Family {
    builtins: &[
        bits("bitfield_insert", Op::BitFieldInsert, &[ARG, ARG, UNSIGNED, UNSIGNED]),
        bits("bitfield_extract_signed", Op::BitFieldSExtract, &[ARG, UNSIGNED, UNSIGNED]),
        bits("bitfield_extract_unsigned", Op::BitFieldUExtract, &[UNSIGNED_BASE, UNSIGNED, UNSIGNED]),
        bits("bit_reverse", Op::BitReverse, &[ARG]),
    ],
    checks: &[OperandCheck { opcodes: &[Op::BitwiseFunctionINTEL as u32], check: has_three_inputs_and_a_table }],
    ..Family::EMPTY
};

fn has_three_inputs_and_a_table(function: &Use) -> Result<(), String> {
    if function.cx.int_bits(function.inst.ty).is_none() {
        return Err("Result type must be an integer scalar or vector".into());
    }
    if let Some((_, name)) =
        (0..).zip(["A", "B", "C"]).find(|&(index, _)| function.operand_type(index) != function.inst.ty)
    {
        return Err(format!("{name} must be the same as the result type"));
    }
    let is_constant = function.operand(3).is_some_and(|table| table.as_const().is_some());
    if !is_constant || function.operand_type(3) != TypeId::I32 {
        return Err("LUTIndex must be a constant 32-bit integer".into());
    }
    Ok(())
}
