//! Barriers and fences.

use spirv::{MemorySemantics, Op, Scope};

use super::memory_model::{self, FENCE, ORDER, SCOPE, constant_scope, constant_semantics};
use super::{Lowering, Raising, direct};
use crate::ir::{BinaryOp, TypeId, Value};
use crate::mapping::builtins::{Affixes, Builtin, Slot, WORK_ITEM_FENCE};
use crate::mapping::mangling::Spelling;
use crate::mapping::memory_model::{is_opencl_c_1, is_within_work_group};
use crate::options::TargetEnv;

const WORKGROUP: u32 = Scope::Workgroup as u32;
/// Turns the semantics of local and global memory into their fence flags.
const FENCE_SHIFT: i64 = MemorySemantics::WORKGROUP_MEMORY.bits().trailing_zeros() as i64;

fn semantics(site: &mut Lowering, flags: Value, ordering: Value) -> Value {
    let memories = FENCE.to_spirv(site.module, site.builder, flags);
    memory_model::or(site, memories, ordering)
}

pub fn lower_barrier(
    site: &mut Lowering,
    row: &Builtin,
    affixes: Affixes,
    ordering: MemorySemantics,
    args: &[Value],
) -> Option<Value> {
    let cx = site.cx;
    let execution = cx.i32(affixes.get(Slot::Scope).unwrap_or(WORKGROUP)).into();
    let (flags, scope) = match *args {
        // For a sub-group this is wider than OpenCL C asks, and what the Khronos translator writes.
        [flags] => (flags, cx.i32(WORKGROUP).into()),
        [flags, scope] => (flags, SCOPE.to_spirv(site.module, site.builder, scope)),
        _ => return None,
    };
    // With no memory to order, the barrier only holds the work-items together. OpenCL 1.2 has no relaxed one.
    let is_relaxed = cx.as_int(flags) == Some(0) && !is_opencl_c_1(site.module);
    let ordering = if is_relaxed { MemorySemantics::RELAXED } else { ordering };
    let semantics = semantics(site, flags, cx.i32(ordering.bits()).into());
    Some(site.instruction(row.op, TypeId::VOID, &[execution, scope, semantics]))
}

/// Whether a function of OpenCL C 1.2, which has no scope and reaches only the work-group, is wanted and will do.
fn takes_legacy_form(site: &Raising, scope: Value) -> bool {
    site.options.target_env == TargetEnv::OpenCl1_2 && constant_scope(site.cx, scope).is_some_and(is_within_work_group)
}

pub fn raise_barrier(site: &mut Raising, row: &Builtin, operands: &[Value]) -> Option<Value> {
    let &[execution, scope, semantics] = operands else { return None };
    let execution = constant_scope(site.cx, execution)?;
    let is_legacy = execution == Scope::Workgroup && takes_legacy_form(site, scope);
    let fits = match execution {
        _ if row.name == "barrier" => is_legacy,
        Scope::Workgroup => true,
        Scope::Subgroup => site.op == Op::ControlBarrier.into(),
        _ => false,
    };
    let name = site.name(row, Affixes::default().with(Slot::Scope, Some(execution as u32))).filter(|_| fits)?;
    let flags = (FENCE.to_opencl(site.module, site.builder, semantics), Spelling::UNSIGNED);
    if is_legacy {
        return site.call_opencl(name, TypeId::VOID, &[flags]);
    }
    let scope = (SCOPE.to_opencl(site.module, site.builder, scope), Spelling::MEMORY_SCOPE);
    site.call_opencl(name, TypeId::VOID, &[flags, scope])
}

pub fn lower_fence(site: &mut Lowering, ordering: MemorySemantics, args: &[Value]) -> Option<Value> {
    let (&[flags], cx) = (args, site.cx) else { return None };
    // OpenCL 1.2 allows no other ordering, and later devices need not have this one.
    let ordering = if is_opencl_c_1(site.module) { MemorySemantics::SEQUENTIALLY_CONSISTENT } else { ordering };
    let semantics = semantics(site, flags, cx.i32(ordering.bits()).into());
    Some(site.instruction(Op::MemoryBarrier, TypeId::VOID, &[cx.i32(WORKGROUP).into(), semantics]))
}

pub fn raise_fence(site: &mut Raising, row: &Builtin, operands: &[Value]) -> Option<Value> {
    let &[scope, semantics] = operands else { return None };
    // Since OpenCL C 2.0, `mem_fence` only acquires and releases.
    let is_strong_enough = is_opencl_c_1(site.module)
        || !constant_semantics(site.cx, semantics)?.contains(MemorySemantics::SEQUENTIALLY_CONSISTENT);
    let name = site.name(row, Affixes::default()).filter(|_| is_strong_enough && takes_legacy_form(site, scope))?;
    let flags = FENCE.to_opencl(site.module, site.builder, semantics);
    site.call_opencl(name, TypeId::VOID, &[(flags, Spelling::UNSIGNED)])
}

/// Calls a fence beside the function that replaces the instruction.
pub fn add_work_group_fence(site: &mut Raising, semantics: MemorySemantics) -> Option<()> {
    let operands = [WORKGROUP, semantics.bits()].map(|word| site.cx.i32(word).into());
    raise_work_item_fence(site, &WORK_ITEM_FENCE, &operands).map(drop)
}

pub fn lower_work_item_fence(site: &mut Lowering, args: &[Value]) -> Option<Value> {
    let &[flags, order, scope] = args else { return None };
    let scope = SCOPE.to_spirv(site.module, site.builder, scope);
    let ordering = ORDER.to_spirv(site.module, site.builder, order);
    let semantics = semantics(site, flags, ordering);
    Some(site.instruction(Op::MemoryBarrier, TypeId::VOID, &[scope, semantics]))
}

pub fn raise_work_item_fence(site: &mut Raising, row: &Builtin, operands: &[Value]) -> Option<Value> {
    let &[scope, semantics] = operands else { return None };
    let name = site.name(row, Affixes::default())?;
    let scope = (SCOPE.to_opencl(site.module, site.builder, scope), Spelling::MEMORY_SCOPE);
    let flags = (FENCE.to_opencl(site.module, site.builder, semantics), Spelling::UNSIGNED);
    let order = (ORDER.to_opencl(site.module, site.builder, semantics), Spelling::MEMORY_ORDER);
    site.call_opencl(name, TypeId::VOID, &[flags, order, scope])
}

pub fn lower_get_fence(site: &mut Lowering, row: &Builtin, args: &[Value]) -> Option<Value> {
    let &[_] = args else { return None };
    let semantics = direct::lower(site, row, Affixes::default(), args)?;
    Some(site.binary_imm(BinaryOp::LShr, semantics, FENCE_SHIFT))
}

pub fn raise_get_fence(site: &mut Raising, row: &Builtin, operands: &[Value]) -> Option<Value> {
    site.cx.int_bits(site.result)?;
    let flags = direct::raise(site, row, operands)?;
    Some(site.binary_imm(BinaryOp::Shl, flags, FENCE_SHIFT))
}
