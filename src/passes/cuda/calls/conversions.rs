//! Conversions between numbers, and reinterpretations of their bits.

use super::{CallSite, Row, row};
use crate::error::Result;
use crate::ir::*;

pub const ROWS: &[Row] = &[
    row("float_as_int float_as_uint int_as_float uint_as_float double_as_longlong longlong_as_double", "n", same_bits),
    row("double2hiint", "f", |call| word_of_double(call, 32)),
    row("double2loint", "f", |call| word_of_double(call, 0)),
    row("hiloint2double", "ii", double_of_words),
    row("float2half_rn", "f", float_to_half),
    row("half2float", "i", half_to_float),
    row("float2* double2* int2* uint2* ll2* ull2*", "n", convert),
    row("lrint llrint", "f", |call| to_long(call, "rint")),
    row("lround llround", "f", |call| to_long(call, "round")),
];

/// CUDA's names of types in those of conversions, and OpenCL's.
const TYPES: [(&str, &str, TypeId); 6] = [
    ("int", "int_sat", TypeId::I32),
    ("uint", "uint_sat", TypeId::I32),
    ("ll", "long_sat", TypeId::I64),
    ("ull", "ulong_sat", TypeId::I64),
    ("float", "float", TypeId::F32),
    ("double", "double", TypeId::F64),
];
const ROUNDINGS: [(&str, &str); 4] = [("rn", "rte"), ("rz", "rtz"), ("ru", "rtp"), ("rd", "rtn")];

/// `float2uint_rz` and its like.
fn convert(call: &mut CallSite) -> Result<Option<Value>> {
    let builtin = || {
        let (target, rounding) = call.name.split_once('2')?.1.split_once('_')?;
        let (_, target, ty) = TYPES.iter().find(|(name, ..)| *name == target)?;
        let (_, rounding) = ROUNDINGS.iter().find(|(name, _)| *name == rounding)?;
        Some((format!("convert_{target}_{rounding}"), *ty))
    };
    let (name, ty) = builtin().ok_or_else(|| call.unknown())?;
    let unsigned = call.name.starts_with('u');
    Ok(Some(call.overload(&name, ty, &[call.arguments[0]], |_| unsigned)))
}

fn to_long(call: &mut CallSite, rounding: &str) -> Result<Option<Value>> {
    let whole = call.apply(rounding, &[call.arguments[0]]);
    Ok(Some(call.builtin("convert_long_sat", TypeId::I64, &[whole])))
}

fn reinterpret(call: &mut CallSite, value: Value, ty: TypeId) -> Result<Value> {
    let bits = call.cx().scalar_bits(call.builder.type_of(value));
    if bits != call.cx().scalar_bits(ty) {
        return Err(call.unknown());
    }
    Ok(call.builder.cast(CastOp::Bitcast, value, ty))
}

fn same_bits(call: &mut CallSite) -> Result<Option<Value>> {
    reinterpret(call, call.arguments[0], call.ty).map(Some)
}

fn word_of_double(call: &mut CallSite, shift: i64) -> Result<Option<Value>> {
    let bits = reinterpret(call, call.arguments[0], TypeId::I64)?;
    Ok(Some(call.builder.binary_imm(BinaryOp::LShr, bits, shift)))
}

fn double_of_words(call: &mut CallSite) -> Result<Option<Value>> {
    let [high, low] = [0, 1].map(|place| call.builder.resize_int(call.arguments[place], TypeId::I64, false));
    let high = call.builder.binary_imm(BinaryOp::Shl, high, 32);
    let bits = call.builder.binary(BinaryOp::Or, high, low);
    reinterpret(call, bits, TypeId::F64).map(Some)
}

/// A private variable for the bits of a `half`. Converting through memory needs no `cl_khr_fp16`.
fn half_variable(call: &mut CallSite) -> (Value, Value) {
    let bits = call.builder.alloca(TypeId::I16, 2);
    let as_half = call.cx().pointer_to(TypeId::F16, AddressSpace::PRIVATE);
    (bits, call.builder.cast(CastOp::Bitcast, bits, as_half))
}

fn float_to_half(call: &mut CallSite) -> Result<Option<Value>> {
    let (bits, half) = half_variable(call);
    let arguments = [call.arguments[0], call.cx().i64(0).into(), half];
    call.overload("vstore_half_rte", TypeId::VOID, &arguments, |_| true);
    Ok(Some(call.builder.load(TypeId::I16, bits, 2)))
}

fn half_to_float(call: &mut CallSite) -> Result<Option<Value>> {
    let (bits, half) = half_variable(call);
    let value = call.builder.resize_int(call.arguments[0], TypeId::I16, false);
    call.store(value, bits);
    Ok(Some(call.overload("vload_half", TypeId::F32, &[call.cx().i64(0).into(), half], |_| true)))
}
