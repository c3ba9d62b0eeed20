//! The types that raising relies on. The reader checks only the number and the kinds of an instruction's operands.

use spirv::{Op, OpenclStd100Op};

use crate::error::{Result, bail};
use crate::grammar::{LogicalOperand, OperandKind};
use crate::ir::{Builder, SpirvOp, TypeId, Value};
use crate::mapping::builtins::{self, Builtin, Operand, Shape, Traits};

/// `row` is the instruction's first.
pub fn check(builder: &Builder, row: &Builtin, result: TypeId, operands: &[Value]) -> Result<()> {
    let cx = builder.cx;
    let ty = |index: usize| operands.get(index).map_or(TypeId::VOID, |&operand| builder.type_of(operand));
    let is_atomic = matches!(row.shape, Shape::LegacyAtomic | Shape::Atomic(_) | Shape::CompareExchange);
    let gives_boolean = row.traits.contains(Traits::BOOLEAN)
        || row.shape == Shape::AnyOrAll
        || row.op == Op::AtomicFlagTestAndSet.into();
    let takes_scope = |(index, input): (usize, &LogicalOperand)| {
        matches!(input.kind, OperandKind::IdScope | OperandKind::IdMemorySemantics).then_some(index)
    };
    let is_integer = |ty| cx.int_bits(ty).is_some() && cx.lanes(ty).is_none();
    let predicate = row.operands.iter().position(|&operand| operand == Operand::Predicate);
    let fault = if gives_boolean && cx.scalar(result) != TypeId::BOOL {
        "its result must be Boolean"
    } else if predicate.is_some_and(|index| ty(index) != TypeId::BOOL) {
        "its predicate must be a Boolean scalar"
    } else if row.shape == Shape::AnyOrAll && (cx.scalar(ty(0)) != TypeId::BOOL || result != TypeId::BOOL) {
        "it must reduce a vector of Booleans to one"
    } else if row.op == Op::BitCount.into() && cx.int_bits(ty(0)).and(cx.int_bits(result)).is_none() {
        "its operand and its result must be integers"
    } else if (is_atomic || row.op == OpenclStd100Op::printf.into()) && !cx.is_pointer(ty(0)) {
        "its first operand must be a pointer"
    } else if matches!(row.op, SpirvOp::Core(_))
        && !builtins::inputs(row.op).iter().enumerate().filter_map(takes_scope).all(|index| is_integer(ty(index)))
    {
        "its scopes and its memory semantics must be integers"
    } else {
        return Ok(());
    };
    bail!(InvalidModule, "an instruction has the wrong types: {fault}")
}
