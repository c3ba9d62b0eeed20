//! Floating-point atomics without their extensions.

use spirv::{MemorySemantics as Semantics, Op as Opcode, Scope};

use crate::error::Result;
use crate::grammar::Extension;
use crate::ir::*;
use crate::mapping::memory_model::{ACQUIRING, RELEASING};
use crate::options::Options;
use crate::passes::rewrite_special;

/// Turns the floating-point atomics whose extension is not allowed into `atomicrmw`, which can become a loop.
pub fn replace(module: &mut Module, options: &Options) -> Result<()> {
    let wanted = |_: &Module, inst: &Inst| float_update(inst).is_some_and(|(_, needed)| !options.allows(needed));
    rewrite_special(module, wanted, |_, builder, id| {
        let (cx, inst) = (builder.cx, builder.body[id].clone());
        let (Some((op, _)), &[pointer, scope, semantics, value]) = (float_update(&inst), &inst.operands[..]) else {
            return Ok(Rewrite::Keep);
        };
        let atomic = Atomic { ordering: ordering(cx.as_int(semantics)), scope: cx.name(scope_name(cx.as_int(scope))) };
        let align = cx.scalar_bits(inst.ty).unwrap_or(u8::BITS) / u8::BITS;
        Ok(Rewrite::Replace(builder.emit(Op::AtomicRmw { op, align, atomic }, inst.ty, &[pointer, value])))
    })
}

fn float_update(inst: &Inst) -> Option<(RmwOp, Extension)> {
    let Op::Spirv { op: SpirvOp::Core(opcode), .. } = inst.op else { return None };
    Some(match Opcode::from_u32(opcode.into())? {
        Opcode::AtomicFAddEXT if inst.ty == TypeId::F16 => (RmwOp::FAdd, Extension::SPV_EXT_shader_atomic_float16_add),
        Opcode::AtomicFAddEXT => (RmwOp::FAdd, Extension::SPV_EXT_shader_atomic_float_add),
        Opcode::AtomicFMinEXT => (RmwOp::FMin, Extension::SPV_EXT_shader_atomic_float_min_max),
        Opcode::AtomicFMaxEXT => (RmwOp::FMax, Extension::SPV_EXT_shader_atomic_float_min_max),
        _ => return None,
    })
}

/// The strongest is right for semantics that are not constant.
fn ordering(semantics: Option<u64>) -> Ordering {
    let Some(semantics) = semantics.map(|bits| Semantics::from_bits_retain(bits as u32)) else {
        return Ordering::SeqCst;
    };
    match (semantics.intersects(ACQUIRING), semantics.intersects(RELEASING)) {
        _ if semantics.contains(Semantics::SEQUENTIALLY_CONSISTENT) => Ordering::SeqCst,
        (true, true) => Ordering::AcqRel,
        (true, false) => Ordering::Acquire,
        (false, true) => Ordering::Release,
        (false, false) => Ordering::Monotonic,
    }
}

/// The name in `syncscope`. The widest, which has none, is right for a scope that is not constant.
fn scope_name(scope: Option<u64>) -> &'static str {
    match scope.and_then(|scope| Scope::from_u32(scope as u32)) {
        Some(Scope::Invocation) => "singlethread",
        Some(Scope::Subgroup) => "subgroup",
        Some(Scope::Workgroup) => "workgroup",
        Some(Scope::Device) => "device",
        _ => "",
    }
}
