//! Keeps the constant scopes and memory semantics of a call to those that the OpenCL environment allows.

use spirv::{MemorySemantics as Semantics, Op, Scope};

use crate::grammar::OperandKind;
use crate::ir::{Context, SpirvOp, Value};
use crate::mapping::builtins;
use crate::mapping::memory_model::{ACQUIRING, RELEASING, SHARED_MEMORY};

/// The other kinds of memory belong to graphics.
const KERNEL_MEMORY: Semantics = SHARED_MEMORY.union(Semantics::SUBGROUP_MEMORY).union(Semantics::IMAGE_MEMORY);

/// What memory semantics order.
#[derive(Clone, Copy)]
struct Order {
    acquires: bool,
    releases: bool,
    is_sequential: bool,
}

impl Order {
    fn of(semantics: Semantics) -> Self {
        Self {
            acquires: semantics.intersects(ACQUIRING),
            releases: semantics.intersects(RELEASING),
            is_sequential: semantics.contains(Semantics::SEQUENTIALLY_CONSISTENT),
        }
    }

    /// SPIR-V allows at most one bit.
    fn bit(self) -> Semantics {
        match (self.acquires, self.releases) {
            _ if self.is_sequential => Semantics::SEQUENTIALLY_CONSISTENT,
            (true, true) => Semantics::ACQUIRE_RELEASE,
            (true, false) => Semantics::ACQUIRE,
            (false, true) => Semantics::RELEASE,
            (false, false) => Semantics::RELAXED,
        }
    }
}

fn position(op: SpirvOp, kind: OperandKind) -> Option<usize> {
    builtins::inputs(op).iter().position(|input| input.kind == kind)
}

/// Rewrites what has an allowed form that means the same or more.
pub fn restrict(cx: &Context, op: SpirvOp, operands: &mut [Value]) {
    let Some(first) = position(op, OperandKind::IdMemorySemantics).filter(|&first| first < operands.len()) else {
        return;
    };
    // The memory scope comes just before the semantics. No atomic may have this one.
    let scope = &mut operands[first.saturating_sub(1)];
    let is_atomic = builtins::inputs(op)[0].kind == OperandKind::IdRef;
    if is_atomic && cx.as_int(*scope) == Some(Scope::Invocation as u64) {
        *scope = cx.i32(Scope::Workgroup as u32).into();
    }
    let constant = |value: Value| cx.as_int(value).map(|bits| Semantics::from_bits_retain(bits as u32));
    let with_order =
        |semantics: Semantics, order: Order| cx.i32((semantics & KERNEL_MEMORY | order.bit()).bits()).into();
    let mut covered = Semantics::RELAXED;
    if op == Op::AtomicCompareExchange.into()
        && let Some(failure) = operands.get_mut(first + 1)
        && let Some(semantics) = constant(*failure)
    {
        // A failed exchange writes nothing, and must not order more than one that succeeds.
        let order = Order { releases: false, ..Order::of(semantics) };
        (*failure, covered) = (with_order(semantics, order), order.bit());
    }
    if let Some(semantics) = constant(operands[first]) {
        let mut order = Order::of(semantics | covered);
        order.releases &= op != Op::AtomicLoad.into();
        order.acquires &= op != Op::AtomicStore.into() && op != Op::AtomicFlagClear.into();
        operands[first] = with_order(semantics, order);
    }
}

/// Fails with what is wrong.
pub fn check(cx: &Context, op: SpirvOp, operands: &[Value]) -> Result<(), String> {
    let Some(first_scope) = position(op, OperandKind::IdScope) else { return Ok(()) };
    let memory_scope = position(op, OperandKind::IdMemorySemantics).map(|semantics| semantics.saturating_sub(1));
    for index in [first_scope].into_iter().chain(memory_scope) {
        let Some(number) = operands.get(index).and_then(|&scope| cx.as_int(scope)) else { continue };
        let is_allowed = match number.try_into().ok().and_then(Scope::from_u32) {
            Some(Scope::Workgroup | Scope::Subgroup) => true,
            // `SPV_INTEL_device_barrier` lets a barrier span the device.
            Some(Scope::Device) if op == Op::ControlBarrier.into() => true,
            Some(Scope::CrossDevice | Scope::Device | Scope::Invocation) if memory_scope == Some(index) => true,
            Some(Scope::Device) => op == Op::ReadClockKHR.into(),
            _ => false,
        };
        if !is_allowed {
            return Err(format!("Operand {} is {number}, which is not a scope that OpenCL allows there", index + 1));
        }
    }
    Ok(())
}
