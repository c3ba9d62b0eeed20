//! The integer functions of C and of libdevice.

use super::{CallSite, Row, row};
use crate::error::Result;
use crate::ir::BinaryOp::{AShr, Add, And, LShr, Mul, Or, Shl};
use crate::ir::*;

/// A leading `u` makes a function unsigned, whatever its mangled name says.
pub const ROWS: &[Row] = &[
    row("abs labs llabs", "i", |call| call.forward("abs", false)),
    row("min umin llmin ullmin", "i=", |call| call.forward("min", call.unsigned || is_unsigned(call))),
    row("max umax llmax ullmax", "i=", |call| call.forward("max", call.unsigned || is_unsigned(call))),
    row("mulhi umulhi mul64hi umul64hi", "i=", |call| call.forward("mul_hi", is_unsigned(call))),
    row("hadd uhadd", "i=", |call| call.forward("hadd", is_unsigned(call))),
    row("rhadd urhadd", "i=", |call| call.forward("rhadd", is_unsigned(call))),
    row("mul24 umul24", "i=", multiply_24_bits),
    row("sad usad", "i==", add_distance),
    row("popc popcll", "i", |call| call.forward("popcount", false)),
    row("clz clzll", "i", |call| call.forward("clz", false)),
    row("ffs ffsll", "i", find_first_set),
    row("brev brevll", "i", |call| Ok(Some(call.intrinsic(Intrinsic::BitReverse, call.arguments[0])))),
    row("byte_perm", "i==", permute_bytes),
];

fn is_unsigned(call: &CallSite) -> bool {
    call.name.starts_with('u')
}

/// OpenCL's `mul24` is undefined for the high bits that CUDA's ignores.
fn multiply_24_bits(call: &mut CallSite) -> Result<Option<Value>> {
    let extend = if is_unsigned(call) { LShr } else { AShr };
    let [left, right] = [call.arguments[0], call.arguments[1]].map(|factor| {
        let high = call.builder.binary_imm(Shl, factor, 8);
        call.builder.binary_imm(extend, high, 8)
    });
    Ok(Some(call.builder.binary(Mul, left, right)))
}

fn add_distance(call: &mut CallSite) -> Result<Option<Value>> {
    let (ends, unsigned) = ([call.arguments[0], call.arguments[1]], is_unsigned(call));
    let distance = call.overload("abs_diff", call.builder.type_of(ends[0]), &ends, |_| unsigned);
    Ok(Some(call.builder.binary(Add, distance, call.arguments[2])))
}

fn find_first_set(call: &mut CallSite) -> Result<Option<Value>> {
    let bits = call.arguments[0];
    let (zero, below) = (call.cx().zero(call.builder.type_of(bits)), call.apply("ctz", &[bits]));
    let position = call.builder.binary_imm(Add, below, 1);
    let is_zero = call.builder.icmp(IntPredicate::Eq, bits, zero);
    Ok(Some(call.builder.select(is_zero, zero, position)))
}

/// Each of the selector's four lowest nibbles picks one of the eight bytes of the first two arguments.
fn permute_bytes(call: &mut CallSite) -> Result<Option<Value>> {
    let builder = &mut *call.builder;
    let [low, high, selector] = [0, 1, 2].map(|place| builder.resize_int(call.arguments[place], TypeId::I64, false));
    let high = builder.binary_imm(Shl, high, 32);
    let bytes = builder.binary(Or, low, high);
    let mut result = builder.cx.i64(0).into();
    for place in 0..4 {
        let steps = [(LShr, 4 * place), (And, 7), (Shl, 3)];
        let shift = steps.into_iter().fold(selector, |value, (op, by)| builder.binary_imm(op, value, by));
        let byte = builder.binary(LShr, bytes, shift);
        let byte = builder.binary_imm(And, byte, 0xff);
        let byte = builder.binary_imm(Shl, byte, 8 * place);
        result = builder.binary(Or, result, byte);
    }
    Ok(Some(result))
}
