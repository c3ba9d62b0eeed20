//! The functions that differ from their instructions by one step.

use super::{Lowering, Raising, direct};
use crate::ir::{AddressSpace, BinaryOp, Inst, Op, TypeId, Value};
use crate::mapping::builtins::{Affixes, Builtin, Traits};
use crate::mapping::mangling::Spelling;
use crate::options::TargetEnv;

pub fn lower_offset(site: &mut Lowering, row: &Builtin, offset: u32, args: &[Value]) -> Option<Value> {
    let value = direct::lower(site, row, Affixes::default(), args)?;
    Some(site.binary_imm(BinaryOp::Add, value, offset.into()))
}

pub fn raise_offset(site: &mut Raising, row: &Builtin, offset: u32, operands: &[Value]) -> Option<Value> {
    site.cx.int_bits(site.result)?;
    let value = direct::raise(site, row, operands)?;
    Some(site.binary_imm(BinaryOp::Sub, value, offset.into()))
}

/// `OpDot` takes only vectors.
pub fn lower_dot(site: &mut Lowering, args: &[Value]) -> Option<Value> {
    let (&[left, _], result) = (args, site.result) else { return None };
    Some(match site.cx.lanes(site.type_of(left)) {
        Some(_) => site.instruction(spirv::Op::Dot, result, args),
        None => site.inherit(Inst::new(Op::Binary(BinaryOp::FMul), result, args)),
    })
}

pub fn raise_bit_count(site: &mut Raising, row: &Builtin, operands: &[Value]) -> Option<Value> {
    let &[value] = operands else { return None };
    let (name, ty, result) = (site.name(row, Affixes::default())?, site.type_of(value), site.result);
    let count = site.call_opencl(name, ty, &[(value, Spelling::empty())])?;
    Some(site.resize_int(count, result, false))
}

/// OpenCL C's `printf` takes its format only from constant memory.
pub fn raise_printf(site: &mut Raising, row: &Builtin, operands: &[Value]) -> Option<Value> {
    site.cx.address_space(site.type_of(*operands.first()?)).filter(|&space| space == AddressSpace::CONSTANT)?;
    direct::raise(site, row, operands)
}

/// OpenCL C has integer dot products only with an `int` result, of four bytes or of two shorts.
pub fn raise_integer_dot(site: &mut Raising, row: &Builtin, operands: &[Value]) -> Option<Value> {
    let (cx, input) = (site.cx, site.type_of(*operands.first()?));
    let is_vector = input == cx.vector_type(TypeId::I8, 4) || input == cx.vector_type(TypeId::I16, 2);
    let has_overload = site.result == TypeId::I32 && (is_vector || input == TypeId::I32);
    (has_overload && operands.len() == row.operands.len()).then(|| direct::raise(site, row, operands))?
}

/// How an operand of an integer dot product is mangled in a `__spirv_*` name. Among OpenCL C's names, the Khronos
/// translator leaves them all signed.
pub fn integer_dot_spelling(site: &Raising, row: &Builtin, index: usize) -> Spelling {
    let is_mixed = site.op == spirv::Op::SUDot.into() || site.op == spirv::Op::SUDotAccSat.into();
    let unsigned = row.traits.contains(Traits::UNSIGNED_RESULT) || is_mixed && index == 1;
    if unsigned && site.options.target_env == TargetEnv::SpirvFriendly { Spelling::UNSIGNED } else { Spelling::empty() }
}
