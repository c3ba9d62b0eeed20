//! The integer functions of C and of libdevice.

use super::{CallSite, Row, row};
use crate::error::Result;
use crate::ir::BinaryOp::Add;
use crate::ir::*;

/// A leading `u` makes a function unsigned, whatever its mangled name says.
pub const ROWS: &[Row] = &[
    row("abs labs llabs", "i", |call| call.forward("abs", false)),
    row("min umin llmin ullmin", "i=", |call| call.forward("min", call.unsigned || is_unsigned(call))),
    row("max umax llmax ullmax", "i=", |call| call.forward("max", call.unsigned || is_unsigned(call))),
    row("mulhi umulhi mul64hi umul64hi", "i=", |call| call.forward("mul_hi", is_unsigned(call))),
    row("hadd uhadd", "i=", |call| call.forward("hadd", is_unsigned(call))),
    row("rhadd urhadd", "i=", |call| call.forward("rhadd", is_unsigned(call))),
    row("popc popcll", "i", |call| call.forward("popcount", false)),
    row("clz clzll", "i", |call| call.forward("clz", false)),
    row("ffs ffsll", "i", find_first_set),
    row("brev brevll", "i", |call| Ok(Some(call.intrinsic(Intrinsic::BitReverse, call.arguments[0])))),
];

fn is_unsigned(call: &CallSite) -> bool {
    call.name.starts_with('u')
}

fn find_first_set(call: &mut CallSite) -> Result<Option<Value>> {
    let bits = call.arguments[0];
    let (zero, below) = (call.cx().zero(call.builder.type_of(bits)), call.apply("ctz", &[bits]));
    let position = call.builder.binary_imm(Add, below, 1);
    let is_zero = call.builder.icmp(IntPredicate::Eq, bits, zero);
    Ok(Some(call.builder.select(is_zero, zero, position)))
}
