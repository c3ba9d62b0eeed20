//! The atomic functions of OpenCL C 1.2 and of C11.

use spirv::{MemorySemantics, Op, Scope};

use super::memory_model::{self, ORDER, SCOPE, constant_scope, constant_semantics};
use super::{Arguments, Lowering, Raising, Values, barriers};
use crate::ir::{self, AddressSpace, Builder, CastOp, Constant, IntPredicate, Type, TypeId, Value};
use crate::mapping::builtins::{ARG, Affixes, Builtin, Class};
use crate::mapping::mangling::Spelling;
use crate::mapping::memory_model::{DEFAULT_ORDER, DEFAULT_SCOPE, ORDERING, SHARED_MEMORY, joining_fences, memory_in};
use crate::options::TargetEnv;

/// The shared memory that a pointer may point into.
fn memory_of(builder: &Builder, pointer: Value) -> Option<MemorySemantics> {
    builder.cx.address_space(builder.type_of(builder.body.strip_pointer_casts(builder.cx, pointer))).map(memory_in)
}

/// These order nothing, and are atomic for the whole device.
pub fn lower_legacy(site: &mut Lowering, row: &Builtin, args: &[Value]) -> Option<Value> {
    let (&pointer, values) = args.split_first()?;
    let [scope, relaxed] =
        [Scope::Device as u32, memory_of(site, pointer)?.bits()].map(|word| site.cx.i32(word).into());
    let result = site.result;
    let is = |op: Op| row.op == op.into();
    let operands: &[Value] = match *values {
        [expected, new] if is(Op::AtomicCompareExchange) => &[pointer, scope, relaxed, relaxed, new, expected],
        [] if is(Op::AtomicIIncrement) || is(Op::AtomicIDecrement) => &[pointer, scope, relaxed],
        [value] if site.type_of(value) == result => &[pointer, scope, relaxed, value],
        _ => return None,
    };
    Some(site.instruction(row.op, result, operands))
}

/// The scope, then a semantics for each order. `explicit` is the orders and the scope that the call has.
fn scope_and_semantics(site: &mut Lowering, pointer: Value, orders: usize, explicit: &[Value]) -> Option<Values> {
    let cx = site.cx;
    let memory = memory_of(site, pointer).filter(|_| explicit.len() <= orders + 1)?;
    let scope = explicit.get(orders).copied().unwrap_or(cx.i32(DEFAULT_SCOPE.opencl).into());
    let mut operands = Values::from_elem(SCOPE.to_spirv(site.module, site.builder, scope), 1);
    for index in 0..orders {
        let order = explicit.get(index).copied().unwrap_or(cx.i32(DEFAULT_ORDER.opencl).into());
        let ordering = ORDER.to_spirv(site.module, site.builder, order);
        operands.push(memory_model::or(site, ordering, cx.i32(memory.bits()).into()));
    }
    Some(operands)
}

pub fn lower(site: &mut Lowering, row: &Builtin, values: usize, args: &[Value]) -> Option<Value> {
    let (&pointer, rest) = args.split_first()?;
    let (values, explicit) = rest.split_at_checked(values)?;
    let mut operands = scope_and_semantics(site, pointer, 1, explicit)?;
    operands.insert(0, pointer);
    operands.extend_from_slice(values);
    let result = site.result;
    Some(site.instruction(row.op, result, &operands))
}

pub fn lower_float_sub(site: &mut Lowering, row: &Builtin, args: &[Value]) -> Option<Value> {
    let (cx, mut args) = (site.cx, Values::from_slice(args));
    let value = args.get_mut(1)?;
    let ty = site.type_of(*value);
    *value = match value.as_const().map(|id| &cx[id]) {
        Some(Constant::Float(bits)) => cx.constant(ty, Constant::Float(bits ^ 1 << (cx.scalar_bits(ty)? - 1))).into(),
        _ => site.emit(ir::Op::FNeg, ty, &[*value]),
    };
    lower(site, row, 1, &args)
}

pub fn lower_init(site: &mut Lowering, args: &[Value]) -> Option<Value> {
    let &[pointer, value] = args else { return None };
    Some(site.store(value, pointer, 0))
}

/// The instruction takes only integers, and gives the old value rather than storing it.
pub fn lower_compare_exchange(site: &mut Lowering, args: &[Value]) -> Option<Value> {
    let (&[object, expected_at, desired], explicit) = args.split_first_chunk()?;
    let bits = site.cx.scalar_bits(site.type_of(desired))?;
    let ty = site.cx.int_type(bits);
    let mut operands = scope_and_semantics(site, object, 2, explicit)?;
    let desired = site.cast(CastOp::Bitcast, desired, ty);
    let expected = site.load(ty, expected_at, bits / 8);
    site.named(expected, "exp");
    operands.insert(0, object);
    operands.extend([desired, expected]);
    let old = site.instruction(Op::AtomicCompareExchange, ty, &operands);
    let exchanged = site.icmp(IntPredicate::Eq, old, expected);
    // After an exchange, the expected value may belong to another work-item, as in a push on a lock-free stack.
    let [failed, done] = ["cmpxchg.failed", "cmpxchg.done"].map(|name| site.new_block(name));
    site.cond_branch(exchanged, done, failed);
    site.block = failed;
    site.store(old, expected_at, bits / 8);
    site.branch(done);
    site.block = done;
    Some(exchanged)
}

/// The type of the value in memory.
fn object_type(site: &Raising, operands: &[Value]) -> Option<TypeId> {
    match site.op {
        op if op == Op::AtomicFlagTestAndSet.into() || op == Op::AtomicFlagClear.into() => Some(TypeId::I32),
        op if op == Op::AtomicStore.into() => Some(site.type_of(*operands.last()?)),
        _ => Some(site.result),
    }
}

/// Only where the function of OpenCL C 1.2 exists, and does all that the instruction asks.
pub fn raise_legacy(site: &mut Raising, row: &Builtin, operands: &[Value]) -> Option<Value> {
    let (cx, ty) = (site.cx, site.result);
    let (&[pointer, scope], rest) = operands.split_first_chunk()?;
    let (semantics, values) = rest.split_at_checked(if site.op == Op::AtomicCompareExchange.into() { 2 } else { 1 })?;
    let has_overload = (matches!(ty, TypeId::I32 | TypeId::I64) || ty == TypeId::F32 && row.class == Class::Number)
        && matches!(cx.address_space(site.type_of(pointer))?, AddressSpace::GLOBAL | AddressSpace::LOCAL);
    let is_relaxed = |&value: &Value| constant_semantics(cx, value).is_some_and(|bits| !bits.intersects(ORDERING));
    let is_enough = constant_scope(cx, scope)? != Scope::CrossDevice && semantics.iter().all(is_relaxed);
    if !(site.options.target_env == TargetEnv::OpenCl1_2 && has_overload && is_enough) {
        return None;
    }
    // Only 64-bit integers have the prefix `atom`.
    let name = site.name(row, Affixes::of_type(cx, if ty == TypeId::I64 { ty } else { TypeId::I32 }, false))?;
    let spelling = row.spelling(ARG);
    let mut arguments = Arguments::from_elem((pointer, spelling | Spelling::VOLATILE), 1);
    // A compare-exchange takes the expected value first.
    arguments.extend(values.iter().rev().map(|&value| (value, spelling)));
    site.call_opencl(name, ty, &arguments)
}

/// A C11 function orders only the memory of its object. Where the semantics name the other too, fences go around it.
fn with_fences(
    site: &mut Raising,
    pointer: Value,
    semantics: Value,
    call: impl FnOnce(&mut Raising) -> Option<Value>,
) -> Option<Value> {
    let own = memory_in(site.cx.address_space(site.type_of(pointer))?);
    let semantics =
        constant_semantics(site.cx, semantics).filter(|&all| !own.is_empty() && !own.contains(all & SHARED_MEMORY));
    let reads = site.op != Op::AtomicStore.into() && site.op != Op::AtomicFlagClear.into();
    let [before, after] =
        semantics.map_or([None; 2], |all| joining_fences(all, reads, site.op != Op::AtomicLoad.into()));
    before.into_iter().try_for_each(|semantics| barriers::add_work_group_fence(site, semantics))?;
    let value = call(site)?;
    after.into_iter().try_for_each(|semantics| barriers::add_work_group_fence(site, semantics))?;
    Some(value)
}

/// The C11 functions take generic pointers.
fn generic(site: &mut Raising, pointer: Value) -> Value {
    let pointee = site.cx.pointee(site.type_of(pointer));
    let ty = site.cx.intern_type(Type::Pointer { space: AddressSpace::GENERIC, pointee });
    if site.type_of(pointer) == ty {
        return pointer;
    }
    let cast = site.cast(CastOp::AddrSpaceCast, pointer, ty);
    site.name_after(cast, pointer, ".as");
    cast
}

/// Adds the orders and the scope to the arguments of a C11 function.
fn push_explicit(site: &mut Raising, arguments: &mut Arguments, scope: Value, semantics: &[Value]) {
    let scope = SCOPE.to_opencl(site.module, site.builder, scope);
    for &semantics in semantics {
        arguments.push((ORDER.to_opencl(site.module, site.builder, semantics), Spelling::MEMORY_ORDER));
    }
    arguments.push((scope, Spelling::MEMORY_SCOPE));
}

const OBJECT: Spelling = Spelling::VOLATILE.union(Spelling::ATOMIC);

pub fn raise(site: &mut Raising, row: &Builtin, values: usize, operands: &[Value]) -> Option<Value> {
    let (&[pointer, scope, semantics], value) = operands.split_first_chunk()?;
    let (name, ty, result) = (site.name(row, Affixes::default())?, object_type(site, operands)?, site.result);
    // OpenCL C has no atomic vectors.
    site.cx.scalar_bits(ty).filter(|_| site.cx.lanes(ty).is_none())?;
    let spelling = row.spelling(ARG);
    let mut arguments = Arguments::from_elem((generic(site, pointer), spelling | OBJECT), 1);
    if values > 0 {
        // An increment or a decrement has no value of its own.
        arguments.push((value.first().copied().unwrap_or_else(|| site.cx.int(ty, 1).into()), spelling));
    }
    push_explicit(site, &mut arguments, scope, &[semantics]);
    with_fences(site, pointer, semantics, |site| site.call_opencl(name, result, &arguments))
}

pub fn raise_compare_exchange(site: &mut Raising, row: &Builtin, operands: &[Value]) -> Option<Value> {
    let &[pointer, scope, success, failure, desired, expected] = operands else { return None };
    let (name, ty) = (site.name(row, Affixes::default())?, site.result);
    let align = site.cx.scalar_bits(ty)?.div_ceil(8).next_power_of_two();
    let object = (generic(site, pointer), OBJECT);
    let variable = site.alloca(ty, align);
    site.name_uniquely(variable, "expected");
    site.store(expected, variable, align);
    let expected_at = generic(site, variable);
    let mut arguments =
        Arguments::from_slice(&[object, (expected_at, Spelling::empty()), (desired, Spelling::empty())]);
    push_explicit(site, &mut arguments, scope, &[success, failure]);
    with_fences(site, pointer, success, |site| site.call_opencl(name, TypeId::BOOL, &arguments))?;
    // Whether or not the exchange happened, the variable now holds the old value.
    Some(site.load(ty, expected_at, align))
}
