//! The scope of OpenCL C 1.2's atomic functions, for output that states every scope.
//!
//! Other translators give them that of the work-group, and drivers make them atomic for the whole device, as
//! programs expect. Written out as a C11 atomic, that scope would be taken at its word.

use spirv::{Op as Code, Scope};

use crate::grammar::{self, Class};
use crate::ir::{AddressSpace, Body, Context, Inst, Module, Op, SpirvOp};
use crate::mapping::memory_model::ORDERING;

/// Gives each relaxed atomic of work-group scope on global memory the scope of the device, which is always right.
pub fn widen_legacy_scopes(module: &mut Module) {
    let cx = module.cx;
    for body in module.functions.iter_mut().filter_map(|(_, function)| function.body.as_mut()) {
        let narrow: Vec<_> = body.iter().filter(|(_, inst)| may_be_legacy(cx, body, inst)).map(|(id, _)| id).collect();
        for id in narrow {
            body[id].operands[1] = cx.i32(Scope::Device as u32).into();
        }
    }
}

fn may_be_legacy(cx: &Context, body: &Body, inst: &Inst) -> bool {
    let (Op::Spirv { op: SpirvOp::Core(opcode), .. }, &[pointer, scope, semantics, ..]) = (inst.op, &inst.operands[..])
    else {
        return false;
    };
    is_in_opencl_1(opcode.into())
        && cx.as_int(scope) == Some(Scope::Workgroup as u64)
        && cx.as_int(semantics).is_some_and(|bits| bits as u32 & ORDERING.bits() == 0)
        && cx.address_space(body.type_of(cx, pointer)) != Some(AddressSpace::LOCAL)
}

/// OpenCL C 1.2 has every atomic of SPIR-V 1.0 but the loads, the stores and those of flags.
fn is_in_opencl_1(opcode: u32) -> bool {
    let later = [Code::AtomicLoad, Code::AtomicStore, Code::AtomicFlagTestAndSet, Code::AtomicFlagClear];
    grammar::instruction(opcode).is_some_and(|each| each.class == Class::Atomic && each.requires.version.is_some())
        && later.iter().all(|&op| op as u32 != opcode)
}
