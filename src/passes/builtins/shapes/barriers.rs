//! Barriers and fences.

use spirv::{MemorySemantics, Op, Scope};

use super::memory_model::{self, FENCE, LOCAL, ORDER, SCOPE};
use super::{Lowering, Raising, direct};
use crate::ir::{BinaryOp, TypeId, Value};
use crate::mapping::builtins::{Affixes, Builtin, Slot};
use crate::mapping::mangling::Spelling;
use crate::options::TargetEnv;

const WORKGROUP: u32 = Scope::Workgroup as u32;
/// Turns the semantics of local and global memory into their fence flags.
const FENCE_SHIFT: i64 = LOCAL.trailing_zeros() as i64;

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
    // With no memory to order, the barrier only holds the work-items together.
    let ordering = if cx.as_int(flags) == Some(0) { MemorySemantics::RELAXED } else { ordering };
    let semantics = semantics(site, flags, cx.i32(ordering.bits()).into());
    Some(site.instruction(row.op, TypeId::VOID, &[execution, scope, semantics]))
}

pub fn raise_barrier(site: &mut Raising, row: &Builtin, operands: &[Value]) -> Option<Value> {
    let &[execution, scope, semantics] = operands else { return None };
    let execution = site.cx.as_int(execution).and_then(|scope| u32::try_from(scope).ok())?;
    let is_legacy = site.options.target_env == TargetEnv::OpenCl1_2;
    // `barrier` is all that OpenCL C 1.2 has, and the other names are for later versions.
    let is_plain = row.name == "barrier";
    let fits = match Scope::from_u32(execution)? {
        Scope::Workgroup => !is_plain || is_legacy,
        Scope::Subgroup if is_plain => is_legacy,
        Scope::Subgroup => site.op == Op::ControlBarrier.into(),
        _ => false,
    };
    let name = site.name(row, Affixes::default().with(Slot::Scope, Some(execution))).filter(|_| fits)?;
    let flags = (FENCE.to_opencl(site.module, site.builder, semantics), Spelling::UNSIGNED);
    if is_legacy {
        if execution != WORKGROUP {
            warn_of_wider_barrier(site);
        }
        return site.call_opencl(name, TypeId::VOID, &[flags]);
    }
    let scope = (SCOPE.to_opencl(site.module, site.builder, scope), Spelling::MEMORY_SCOPE);
    site.call_opencl(name, TypeId::VOID, &[flags, scope])
}

fn warn_of_wider_barrier(site: &mut Raising) {
    const WARNING: &str = "OpenCL C 1.2 has no sub-group barrier, so the whole work-group waits instead; \
        pass --spirv-target-env=CL2.0 to keep it";
    if !site.module.warnings.iter().any(|warning| warning == WARNING) {
        site.module.warnings.push(WARNING.into());
    }
}

pub fn lower_fence(site: &mut Lowering, ordering: MemorySemantics, args: &[Value]) -> Option<Value> {
    let (&[flags], cx) = (args, site.cx) else { return None };
    let semantics = semantics(site, flags, cx.i32(ordering.bits()).into());
    Some(site.instruction(Op::MemoryBarrier, TypeId::VOID, &[cx.i32(WORKGROUP).into(), semantics]))
}

pub fn raise_fence(site: &mut Raising, row: &Builtin, operands: &[Value]) -> Option<Value> {
    let (&[_, semantics], TargetEnv::OpenCl1_2) = (operands, site.options.target_env) else { return None };
    let name = site.name(row, Affixes::default())?;
    let flags = FENCE.to_opencl(site.module, site.builder, semantics);
    site.call_opencl(name, TypeId::VOID, &[(flags, Spelling::UNSIGNED)])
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
