//! Between SPIR-V's Booleans and the integers that stand for them in OpenCL C.

use super::{Lowering, Raising};
use crate::ir::{Builder, Context, IntPredicate, TypeId, Value};
use crate::mapping::builtins::{Affixes, Builtin};
use crate::mapping::mangling::Spelling;

/// Whether an integer is not zero.
pub fn from_integer(builder: &mut Builder, value: Value) -> Value {
    let (cx, ty) = (builder.cx, builder.type_of(value));
    match cx.as_int(value) {
        _ if cx.int_bits(ty).is_none_or(|bits| bits == 1) => value,
        Some(known) => cx.bool(known != 0).into(),
        None => builder.icmp(IntPredicate::Ne, value, cx.zero(ty)),
    }
}

/// The result of a relational function: 1 for true, or -1 in the lanes of a vector.
pub fn to_integer(builder: &mut Builder, truth: Value, ty: TypeId) -> Value {
    let cx = builder.cx;
    if builder.type_of(truth) == ty {
        return truth;
    }
    builder.select(truth, cx.signed_int(ty, if cx.lanes(ty).is_some() { -1 } else { 1 }), cx.zero(ty))
}

/// A Boolean as the `int` that a function takes.
pub fn to_int(builder: &mut Builder, truth: Value) -> Value {
    match builder.cx.as_int(truth) {
        Some(known) => builder.cx.int(TypeId::I32, known).into(),
        None => builder.resize_int(truth, TypeId::I32, false),
    }
}

/// A vector of Booleans as bytes that are 0 or -1.
pub fn to_bytes(builder: &mut Builder, lanes: Value) -> Value {
    builder.resize_int(lanes, builder.cx.with_scalar(builder.type_of(lanes), TypeId::I8), true)
}

/// The type that a relational function returns for these Booleans: `int`, or lanes as wide as the operand's.
pub fn integer_type(cx: &Context, booleans: TypeId, operand: TypeId) -> TypeId {
    match cx.lanes(booleans) {
        Some(lanes) => cx.vector_type(cx.int_type(cx.scalar_bits(operand).unwrap_or(32)), lanes),
        None => TypeId::I32,
    }
}

/// The inverse of [`to_integer`]. Vectors go by way of bytes, as they do in the Khronos translator's output.
pub fn truncate(builder: &mut Builder, value: Value) -> Value {
    let (cx, ty) = (builder.cx, builder.type_of(value));
    let value = if cx.lanes(ty).is_some() { to_bytes(builder, value) } else { value };
    builder.resize_int(value, cx.with_scalar(ty, TypeId::BOOL), false)
}

/// `any` and `all` look at the sign of each lane.
pub fn lower_any_or_all(site: &mut Lowering, row: &Builtin, args: &[Value]) -> Option<Value> {
    let &[value] = args else { return None };
    let (cx, ty, result) = (site.cx, site.type_of(value), site.result);
    let negative = site.icmp(IntPredicate::Slt, value, cx.zero(ty));
    let truth = if cx.lanes(ty).is_some() { site.instruction(row.op, TypeId::BOOL, &[negative]) } else { negative };
    Some(to_integer(site, truth, result))
}

pub fn raise_any_or_all(site: &mut Raising, row: &Builtin, operands: &[Value]) -> Option<Value> {
    let &[lanes] = operands else { return None };
    let name = site.name(row, Affixes::default())?;
    let bytes = to_bytes(site, lanes);
    let value = site.call_opencl(name, TypeId::I32, &[(bytes, Spelling::empty())])?;
    Some(truncate(site, value))
}
