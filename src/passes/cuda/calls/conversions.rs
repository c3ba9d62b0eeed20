//! Reinterpretations of bits.

use super::{CallSite, Row, row};
use crate::error::Result;
use crate::ir::*;

pub const ROWS: &[Row] = &[
    row("float_as_int float_as_uint int_as_float uint_as_float double_as_longlong longlong_as_double", "n", same_bits),
    row("double2hiint nvvm.d2i.hi", "f", |call| word_of_double(call, 32)),
    row("double2loint nvvm.d2i.lo", "f", |call| word_of_double(call, 0)),
    row("hiloint2double", "ii", |call| double_of_words(call, [0, 1])),
    row("nvvm.lohi.i2d", "ii", |call| double_of_words(call, [1, 0])),
];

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

fn double_of_words(call: &mut CallSite, places: [usize; 2]) -> Result<Option<Value>> {
    let [high, low] = places.map(|place| call.builder.resize_int(call.arguments[place], TypeId::I64, false));
    let high = call.builder.binary_imm(BinaryOp::Shl, high, 32);
    let bits = call.builder.binary(BinaryOp::Or, high, low);
    reinterpret(call, bits, TypeId::F64).map(Some)
}
