//! Barriers and fences, which in CUDA order both shared and global memory.

use spirv::{MemorySemantics, Op as Opcode, Scope};

use crate::ir::*;

fn ordering(cx: &Context, scope: Scope, order: MemorySemantics) -> [Value; 2] {
    let memory = MemorySemantics::WORKGROUP_MEMORY | MemorySemantics::CROSS_WORKGROUP_MEMORY;
    [scope as u32, (memory | order).bits()].map(|word| cx.i32(word).into())
}

pub fn block_barrier(builder: &mut Builder) {
    let [scope, semantics] = ordering(builder.cx, Scope::Workgroup, MemorySemantics::SEQUENTIALLY_CONSISTENT);
    builder.spirv(Opcode::ControlBarrier, TypeId::VOID, &[scope, scope, semantics]);
}

pub fn is_barrier(inst: &Inst) -> bool {
    inst.op == Op::spirv(Opcode::ControlBarrier)
}

pub fn fence(builder: &mut Builder, scope: Scope, order: MemorySemantics) {
    builder.spirv(Opcode::MemoryBarrier, TypeId::VOID, &ordering(builder.cx, scope, order));
}
