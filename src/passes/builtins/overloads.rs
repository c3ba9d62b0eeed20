//! Tells OpenCL C's functions from those of a program that only share a name with them, such as `length(float *)`.

use spirv::OpenclStd100Op as Std;

use crate::grammar::OperandQuantifier;
use crate::ir::{AddressSpace, Context, SpirvOp, TypeId};
use crate::mapping::builtins::{self, Builtin, Class, Shape};

/// Whether a function of these types can be the row's. The shapes that are not named here look at each call.
pub fn fits(cx: &Context, row: &Builtin, result: TypeId, params: &[TypeId]) -> bool {
    let is_number = |&ty: &TypeId| cx.scalar_bits(ty).is_some();
    let is_integer = |&ty: &TypeId| cx.int_bits(ty).is_some() && cx.lanes(ty).is_none();
    let has_types = match row.shape {
        Shape::Elementwise => is_number(&result) && fits_math(cx, row.op, result, params),
        Shape::Dot => matches!(*params, [left, right] if left == right && cx.scalar(left) == result),
        Shape::Barrier(_) | Shape::Fence(_) | Shape::WorkItemFence => {
            result == TypeId::VOID && params.iter().all(is_integer)
        }
        _ if row.op == Std::prefetch.into() => {
            params.first().is_some_and(|&first| cx.address_space(first) == Some(AddressSpace::GLOBAL))
        }
        Shape::Direct if row.class == Class::Any => true,
        Shape::Direct | Shape::BitCount | Shape::IntegerDot | Shape::Convert | Shape::AnyOrAll => {
            is_number(&result) && params.iter().all(is_number)
        }
        _ => true,
    };
    has_types && takes(row, params.len())
}

/// The arguments and the result have one scalar type, but for a few functions' last argument or result.
fn fits_math(cx: &Context, op: SpirvOp, result: TypeId, params: &[TypeId]) -> bool {
    let is_among = |ops: &[Std]| ops.iter().any(|&other| op == other.into());
    let (Some(&first), Some((&last, others))) = (params.first(), params.split_last()) else { return false };
    let is_alike = |&ty: &TypeId| cx.scalar(ty) == cx.scalar(first);
    let last_fits = if is_among(&[Std::fract, Std::modf, Std::sincos, Std::frexp, Std::remquo, Std::lgamma_r]) {
        cx.is_pointer(last)
    } else if is_among(&[Std::ldexp, Std::pown, Std::rootn]) {
        cx.int_bits(last).is_some()
    } else {
        is_alike(&last)
    };
    last_fits && others.iter().all(is_alike) && (is_alike(&result) || op == Std::ilogb.into())
}

/// Whether so many arguments give the instruction its operands.
fn takes(row: &Builtin, arity: usize) -> bool {
    let (listed, grammar) = (row.arguments().count(), builtins::inputs(row.op));
    match row.shape {
        Shape::Direct | Shape::Elementwise | Shape::BitCount | Shape::IntegerDot | Shape::Offset(_) => {
            let required = grammar.iter().filter(|operand| operand.quantifier == OperandQuantifier::One).count();
            arity >= listed && (required..=grammar.len()).contains(&(arity + row.operands.len() - listed))
        }
        // An evaluation also takes a sampler.
        Shape::MotionEstimation => arity == grammar.len() + usize::from(row.name.contains("_evaluate_")),
        _ => true,
    }
}
