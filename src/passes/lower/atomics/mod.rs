//! Translates LLVM's atomic instructions and fences to SPIR-V's, or to compare-exchange loops.

mod narrow;
mod update;

use spirv::{MemorySemantics, Op as Opcode, Scope};

use super::emitter::{Emitter, overloaded_name};
use super::target::{Target, is_standard_width};
use crate::error::{Result, bail};
use crate::ir::*;
use crate::mapping::memory_model::{SHARED_MEMORY, joining_fences, memory_in};
use narrow::is_narrow;

/// An atomic object, and the scope within which it is accessed.
#[derive(Clone, Copy)]
struct Place {
    pointer: Value,
    scope: Scope,
}

pub fn lower<'cx>(module: &mut Module<'cx>, target: &Target<'cx>, function: FunctionId) -> Result<()> {
    let wanted = |op: &Op| atomic_of(op).is_some();
    target.rewrite(module, function, wanted, |e, id| {
        let inst = e.body[id].clone();
        atomic_of(&inst.op)
            .map_or(Ok(Rewrite::Keep), |atomic| translate_with_fences(e, &inst, atomic).map(Rewrite::Replace))
    })
}

fn atomic_of(op: &Op) -> Option<Atomic> {
    match *op {
        Op::Load { atomic, .. } | Op::Store { atomic, .. } => atomic,
        Op::AtomicRmw { atomic, .. } | Op::CmpXchg { atomic, .. } | Op::Fence(atomic) => Some(atomic),
        _ => None,
    }
}

/// LLVM's orderings apply to all memory, and those of OpenCL's atomics only to the memory of their object.
fn translate_with_fences(e: &mut Emitter, inst: &Inst, atomic: Atomic) -> Result<Value> {
    let (pointer, order) = match inst.op {
        Op::Fence(_) => {
            return Ok(fence(e, scope(e.cx.name_text(atomic.scope)), ordering(atomic.ordering) | SHARED_MEMORY));
        }
        Op::Store { .. } => (inst.operands[1], atomic.ordering),
        Op::CmpXchg { failure, .. } => (inst.operands[0], covering(atomic.ordering, failure)),
        _ => (inst.operands[0], atomic.ordering),
    };
    let scope_name = e.cx.name_text(atomic.scope);
    let orders_other_memory =
        !memory_of(e, pointer).is_empty() && !is_single_thread(scope_name) && !scope_name.ends_with(ONE_ADDRESS_SPACE);
    let (reads, writes) = (!matches!(inst.op, Op::Store { .. }), !matches!(inst.op, Op::Load { .. }));
    let [before, after] = if orders_other_memory { joining_fences(ordering(order), reads, writes) } else { [None; 2] };
    if let Some(semantics) = before {
        fence(e, Scope::Workgroup, semantics);
    }
    let value = translate(e, inst, atomic)?;
    if let Some(semantics) = after {
        fence(e, Scope::Workgroup, semantics);
    }
    Ok(value)
}

fn fence(e: &mut Emitter, scope: Scope, semantics: MemorySemantics) -> Value {
    let operands = [scope as u32, semantics.bits()].map(|word| e.cx.i32(word).into());
    e.spirv(Opcode::MemoryBarrier, TypeId::VOID, &operands)
}

fn memory_of(e: &Emitter, pointer: Value) -> MemorySemantics {
    memory_in(e.cx.address_space(e.type_of(pointer)).unwrap_or_default())
}

fn translate(e: &mut Emitter, inst: &Inst, atomic: Atomic) -> Result<Value> {
    let (scope, order) = (scope(e.cx.name_text(atomic.scope)), atomic.ordering);
    let place = |pointer| Place { pointer, scope };
    let is_constant = |pointer| e.cx.address_space(e.type_of(pointer)) == Some(AddressSpace::CONSTANT);
    Ok(match (inst.op, &inst.operands[..]) {
        // Nothing writes there, so there is nothing to synchronise with.
        (Op::Load { align, .. }, &[pointer]) if is_constant(pointer) => {
            e.insert(Inst { op: Op::Load { align, atomic: None }, ..inst.clone() })
        }
        (Op::Store { .. }, &[_, pointer]) | (Op::AtomicRmw { .. } | Op::CmpXchg { .. }, &[pointer, ..])
            if is_constant(pointer) =>
        {
            bail!(InvalidInstruction, "SPIR-V cannot store to constant memory")
        }
        (Op::Load { .. }, &[pointer]) => {
            let loaded = place(pointer).load(e, scalar_type(e, inst.ty)?, order);
            reinterpret(e, loaded, inst.ty)
        }
        (Op::Store { .. }, &[value, pointer]) => {
            let value = reinterpret(e, value, scalar_type(e, e.type_of(value))?);
            match is_narrow(e, e.type_of(value)) {
                true => place(pointer).update(e, RmwOp::Xchg, value, order)?,
                false => place(pointer).instruction(e, Opcode::AtomicStore, TypeId::VOID, &[order], &[value]),
            }
        }
        (Op::AtomicRmw { op: RmwOp::Xchg, .. }, &[pointer, value]) => {
            let value = reinterpret(e, value, scalar_type(e, inst.ty)?);
            let old = place(pointer).update(e, RmwOp::Xchg, value, order)?;
            reinterpret(e, old, inst.ty)
        }
        (Op::AtomicRmw { op, .. }, &[pointer, value]) => place(pointer).update(e, op, value, order)?,
        (Op::CmpXchg { failure, .. }, &[pointer, expected, new]) => {
            let ty = e.type_of(expected);
            let word = word_type(e, ty)?;
            let [expected, new] = [expected, new].map(|value| reinterpret(e, value, word));
            let old = place(pointer).compare_exchange(e, expected, new, [covering(order, failure), failure]);
            let swapped = e.icmp(IntPredicate::Eq, old, expected);
            let old = reinterpret(e, old, ty);
            e.compose(inst.ty, &[old, swapped])
        }
        _ => bail!(InvalidLlvmModule, "an atomic instruction has the wrong number of operands"),
    })
}

/// Ends the name of a scope whose orderings apply only to the address space of the object.
const ONE_ADDRESS_SPACE: &str = "one-as";

fn is_single_thread(scope: &str) -> bool {
    scope.starts_with("singlethread") || scope == "work_item"
}

/// A wider scope is right for any narrower one. A name that is not known gets the widest, and a single thread gets
/// the narrowest that every device has.
fn scope(name: &str) -> Scope {
    match name.trim_end_matches(ONE_ADDRESS_SPACE).trim_end_matches('-') {
        name if is_single_thread(name) => Scope::Workgroup,
        "subgroup" | "wavefront" => Scope::Subgroup,
        "workgroup" | "block" => Scope::Workgroup,
        "device" | "agent" => Scope::Device,
        _ => Scope::CrossDevice,
    }
}

fn ordering(ordering: Ordering) -> MemorySemantics {
    match ordering {
        Ordering::Unordered | Ordering::Monotonic => MemorySemantics::RELAXED,
        Ordering::Acquire => MemorySemantics::ACQUIRE,
        Ordering::Release => MemorySemantics::RELEASE,
        Ordering::AcqRel => MemorySemantics::ACQUIRE_RELEASE,
        Ordering::SeqCst => MemorySemantics::SEQUENTIALLY_CONSISTENT,
    }
}

/// The ordering of a successful exchange, which SPIR-V wants at least as strong as that of a failed one.
fn covering(success: Ordering, failure: Ordering) -> Ordering {
    match (success, failure) {
        (Ordering::Release, Ordering::Acquire) => Ordering::AcqRel,
        (_, Ordering::SeqCst) | (Ordering::Monotonic, _) => failure,
        _ => success,
    }
}

/// The integer type with the bits of an atomic object.
fn word_type(e: &Emitter, ty: TypeId) -> Result<TypeId> {
    let bits = e.target.layout.bits(ty) as u32;
    if !is_standard_width(bits) {
        bail!(InvalidInstruction, "SPIR-V has no atomic operations on {bits} bits");
    }
    Ok(e.cx.int_type(bits))
}

/// The type in which an atomic object is loaded, stored and exchanged.
fn scalar_type(e: &Emitter, ty: TypeId) -> Result<TypeId> {
    if matches!(e.cx[ty], Type::Float(_)) && !is_narrow(e, ty) { Ok(ty) } else { word_type(e, ty) }
}

fn reinterpret(e: &mut Emitter, value: Value, to: TypeId) -> Value {
    let op = match (e.cx.is_pointer(e.type_of(value)), e.cx.is_pointer(to)) {
        (true, false) => CastOp::PtrToInt,
        (false, true) => CastOp::IntToPtr,
        _ => CastOp::Bitcast,
    };
    e.cast(op, value, to)
}

impl Place {
    fn instruction(self, e: &mut Emitter, opcode: Opcode, ty: TypeId, orders: &[Ordering], values: &[Value]) -> Value {
        let object = values.first().map_or(ty, |&value| e.type_of(value));
        let mut operands = vec![self.pointer, e.cx.i32(self.scope as u32).into()];
        let memory = memory_of(e, self.pointer);
        operands.extend(orders.iter().map(|&order| Value::from(e.cx.i32((ordering(order) | memory).bits()))));
        operands.extend(values);
        e.spirv_on(opcode, ty, object, &operands)
    }

    fn load(self, e: &mut Emitter, ty: TypeId, order: Ordering) -> Value {
        match is_narrow(e, ty) {
            true => self.load_narrow(e, ty, order),
            false => self.instruction(e, Opcode::AtomicLoad, ty, &[order], &[]),
        }
    }

    /// Gives the old value. `orders` are those of success and of failure.
    fn compare_exchange(self, e: &mut Emitter, expected: Value, new: Value, orders: [Ordering; 2]) -> Value {
        match e.type_of(new) {
            ty if is_narrow(e, ty) => self.compare_exchange_narrow(e, expected, new, orders),
            ty => self.instruction(e, Opcode::AtomicCompareExchange, ty, &orders, &[new, expected]),
        }
    }

    /// A name for the helper that does `operation` here.
    fn helper_name(self, e: &Emitter, operation: &str, value: Value) -> String {
        let stem = format!("atomic.{operation}.{:?}", self.scope).to_lowercase();
        overloaded_name(e, &stem, &[self.pointer, value])
    }
}
