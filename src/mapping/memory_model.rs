//! The scopes, orders and fence flags of OpenCL C, and the scopes and memory semantics of SPIR-V.

use spirv::{MemorySemantics as Semantics, Scope, SourceLanguage};

use crate::ir::{AddressSpace, Module};

/// A constant of OpenCL C.
#[derive(Clone, Copy)]
pub struct Named {
    pub name: &'static str,
    /// Its value in clang's headers.
    pub opencl: u32,
    pub spirv: u32,
}

const fn scope(name: &'static str, opencl: u32, scope: Scope) -> Named {
    Named { name, opencl, spirv: scope as u32 }
}

const fn semantics(name: &'static str, opencl: u32, semantics: Semantics) -> Named {
    Named { name, opencl, spirv: semantics.bits() }
}

/// What a C11 function has unless it is `_explicit`.
pub const DEFAULT_SCOPE: Named = scope("memory_scope_device", 2, Scope::Device);
pub const DEFAULT_ORDER: Named = semantics("memory_order_seq_cst", 5, Semantics::SEQUENTIALLY_CONSISTENT);

pub const SCOPES: [Named; 5] = [
    scope("memory_scope_work_item", 0, Scope::Invocation),
    scope("memory_scope_work_group", 1, Scope::Workgroup),
    DEFAULT_SCOPE,
    scope("memory_scope_all_svm_devices", 3, Scope::CrossDevice),
    scope("memory_scope_sub_group", 4, Scope::Subgroup),
];

pub const ORDERS: [Named; 5] = [
    semantics("memory_order_relaxed", 0, Semantics::RELAXED),
    semantics("memory_order_acquire", 2, Semantics::ACQUIRE),
    semantics("memory_order_release", 3, Semantics::RELEASE),
    semantics("memory_order_acq_rel", 4, Semantics::ACQUIRE_RELEASE),
    DEFAULT_ORDER,
];

/// These are bits on both sides.
pub const FENCE_FLAGS: [Named; 3] = [
    semantics("CLK_LOCAL_MEM_FENCE", 1, Semantics::WORKGROUP_MEMORY),
    semantics("CLK_GLOBAL_MEM_FENCE", 2, Semantics::CROSS_WORKGROUP_MEMORY),
    semantics("CLK_IMAGE_MEM_FENCE", 4, Semantics::IMAGE_MEMORY),
];

const BOTH_WAYS: Semantics = Semantics::ACQUIRE_RELEASE.union(Semantics::SEQUENTIALLY_CONSISTENT);
pub const ACQUIRING: Semantics = BOTH_WAYS.union(Semantics::ACQUIRE);
pub const RELEASING: Semantics = BOTH_WAYS.union(Semantics::RELEASE);
pub const ORDERING: Semantics = ACQUIRING.union(RELEASING);
/// All the memory that work-items share through pointers.
pub const SHARED_MEMORY: Semantics = Semantics::WORKGROUP_MEMORY.union(Semantics::CROSS_WORKGROUP_MEMORY);

/// The shared memory that a pointer of this address space may point into.
pub fn memory_in(space: AddressSpace) -> Semantics {
    match space {
        AddressSpace::LOCAL => Semantics::WORKGROUP_MEMORY,
        AddressSpace::GENERIC => SHARED_MEMORY,
        AddressSpace::GLOBAL | AddressSpace::GLOBAL_DEVICE | AddressSpace::GLOBAL_HOST => {
            Semantics::CROSS_WORKGROUP_MEMORY
        }
        _ => Semantics::empty(),
    }
}

/// The fences, before and after an atomic operation, that extend its order to both local and global memory.
///
/// OpenCL orders the two apart: an atomic operation orders only the memory of its object, and only a fence with both
/// flags joins them. Local memory belongs to one work-group, so the fences need no wider scope than that.
pub fn joining_fences(order: Semantics, reads: bool, writes: bool) -> [Option<Semantics>; 2] {
    [
        (writes && order.intersects(RELEASING)).then_some(Semantics::RELEASE | SHARED_MEMORY),
        (reads && order.intersects(ACQUIRING)).then_some(Semantics::ACQUIRE | SHARED_MEMORY),
    ]
}

/// Whether a scope is the work-group or a part of it.
pub fn is_within_work_group(scope: Scope) -> bool {
    matches!(scope, Scope::Workgroup | Scope::Subgroup | Scope::Invocation)
}

/// Whether a module says that its source is OpenCL C 1.2 or older, whose fences are sequentially consistent.
pub fn is_opencl_c_1(module: &Module) -> bool {
    const VERSION_2_0: u32 = 200_000;
    module.spirv.source.is_some_and(|(language, version)| {
        language == SourceLanguage::OpenCL_C as u32 && (1..VERSION_2_0).contains(&version)
    })
}
