//! Vector loads and stores, copies, address spaces, barriers, fences and atomics.

use spirv::{MemorySemantics, Op, OpenclStd100Op as Std, Scope, StorageClass};

use super::*;
use crate::mapping::mangling::Spelling;

const DATA: Operand = Operand::Data(Spelling::empty());
const WORKGROUP: Operand = Operand::Fixed(Scope::Workgroup as u32);
const SOURCE: Operand = Operand::Argument(Spelling::OPENCL_UNSIGNED.union(Spelling::CONST));
const EVENT: Operand = Operand::Handle("event_t");

const fn load_scalar(name: &'static str) -> Builtin {
    extended(name, Std::vload_half).operands(&[UNSIGNED, CONST_POINTER]).with(Traits::NAMES_RESULT)
}

const fn load(name: &'static str, op: Std) -> Builtin {
    extended(name, op).operands(&[UNSIGNED, CONST_POINTER, Operand::Named(Slot::Lanes)]).with(Traits::NAMES_RESULT)
}

const fn store(name: &'static str, op: Std) -> Builtin {
    extended(name, op).operands(&[DATA, UNSIGNED, ARG])
}

const fn store_rounded(name: &'static str, op: Std) -> Builtin {
    extended(name, op).operands(&[DATA, UNSIGNED, ARG, Operand::Named(Slot::Rounding)])
}

macro_rules! cast_to {
    ($name:literal, $class:ident) => {
        core($name, Op::GenericCastToPtrExplicit).operands(&[VOID_POINTER, Operand::Fixed(StorageClass::$class as u32)])
    };
}

pub const VECTOR_DATA: &[Builtin] = &[
    load("vload{n}", Std::vloadn),
    load_scalar("vload{|a}_half"),
    load("vload_half{n}", Std::vload_halfn),
    load("vloada_half{n}", Std::vloada_halfn),
    store("vstore{n}", Std::vstoren),
    store("vstore{|a}_half", Std::vstore_half),
    store("vstore_half{n}", Std::vstore_halfn),
    store("vstorea_half{n}", Std::vstorea_halfn),
    store_rounded("vstore{|a}_half{round}", Std::vstore_half_r),
    store_rounded("vstore_half{n}{round}", Std::vstore_halfn_r),
    store_rounded("vstorea_half{n}{round}", Std::vstorea_halfn_r),
    extended("prefetch", Std::prefetch).class(Class::Pointer).operands(&[CONST_POINTER, UNSIGNED]),
    core("async_work_group_strided_copy", Op::GroupAsyncCopy)
        .operands(&[WORKGROUP, BITS, SOURCE, UNSIGNED, UNSIGNED, EVENT])
        .returns("event_t"),
    core("async_work_group_copy", Op::GroupAsyncCopy)
        .operands(&[WORKGROUP, BITS, SOURCE, UNSIGNED, Operand::One, EVENT])
        .returns("event_t")
        .with(Traits::ALIAS),
    core("wait_group_events", Op::GroupWaitEvents).operands(&[WORKGROUP, ARG, ARG]),
    cast_to!("__to_global", CrossWorkgroup),
    cast_to!("__to_local", Workgroup),
    cast_to!("__to_private", Function),
    core("get_fence", Op::GenericPtrMemSemantics)
        .shape(Shape::GetFence)
        .operands(&[Operand::Argument(Spelling::VOID.union(Spelling::CONST))]),
];

const BARRIER: Shape = Shape::Barrier(MemorySemantics::SEQUENTIALLY_CONSISTENT);
pub const WORK_ITEM_FENCE: Builtin = core("atomic_work_item_fence", Op::MemoryBarrier).shape(Shape::WorkItemFence);

pub const SYNCHRONISATION: &[Builtin] = &[
    core("barrier", Op::ControlBarrier).shape(BARRIER),
    core("{group}_barrier", Op::ControlBarrier).shape(BARRIER),
    core("mem_fence", Op::MemoryBarrier).shape(Shape::Fence(MemorySemantics::ACQUIRE_RELEASE)),
    core("read_mem_fence", Op::MemoryBarrier).shape(Shape::Fence(MemorySemantics::ACQUIRE)).with(Traits::ALIAS),
    core("write_mem_fence", Op::MemoryBarrier).shape(Shape::Fence(MemorySemantics::RELEASE)).with(Traits::ALIAS),
    WORK_ITEM_FENCE,
];

const fn legacy(name: &'static str, op: Op, class: Class) -> Builtin {
    core(name, op).class(class).shape(Shape::LegacyAtomic)
}

const fn c11(name: &'static str, op: Op, class: Class) -> Builtin {
    core(name, op).class(class).shape(Shape::Atomic(1))
}

/// Where a name has two instructions, the later row is for the way back: the shape supplies what that one implies.
pub const ATOMICS: &[Builtin] = &[
    legacy("{atomic}_add", Op::AtomicIAdd, Class::Integer),
    legacy("{atomic}_sub", Op::AtomicISub, Class::Integer),
    legacy("{atomic}_xchg", Op::AtomicExchange, Class::Number),
    legacy("{atomic}_inc", Op::AtomicIIncrement, Class::Integer),
    legacy("{atomic}_dec", Op::AtomicIDecrement, Class::Integer),
    legacy("{atomic}_cmpxchg", Op::AtomicCompareExchange, Class::Integer),
    legacy("{atomic}_min", Op::AtomicSMin, Class::Signed),
    legacy("{atomic}_min", Op::AtomicUMin, Class::Unsigned),
    legacy("{atomic}_max", Op::AtomicSMax, Class::Signed),
    legacy("{atomic}_max", Op::AtomicUMax, Class::Unsigned),
    legacy("{atomic}_and", Op::AtomicAnd, Class::Integer),
    legacy("{atomic}_or", Op::AtomicOr, Class::Integer),
    legacy("{atomic}_xor", Op::AtomicXor, Class::Integer),
    // OpenCL C has no such overloads, but the Khronos translator writes them.
    legacy("{atomic}_add", Op::AtomicFAddEXT, Class::Float).with(Traits::ALIAS),
    legacy("{atomic}_min", Op::AtomicFMinEXT, Class::Float).with(Traits::ALIAS),
    legacy("{atomic}_max", Op::AtomicFMaxEXT, Class::Float).with(Traits::ALIAS),
    c11("atomic_fetch_add{_explicit|}", Op::AtomicIAdd, Class::Integer),
    c11("atomic_fetch_sub{_explicit|}", Op::AtomicISub, Class::Integer),
    c11("atomic_fetch_min{_explicit|}", Op::AtomicSMin, Class::Signed),
    c11("atomic_fetch_min{_explicit|}", Op::AtomicUMin, Class::Unsigned),
    c11("atomic_fetch_max{_explicit|}", Op::AtomicSMax, Class::Signed),
    c11("atomic_fetch_max{_explicit|}", Op::AtomicUMax, Class::Unsigned),
    c11("atomic_fetch_and{_explicit|}", Op::AtomicAnd, Class::Integer),
    c11("atomic_fetch_or{_explicit|}", Op::AtomicOr, Class::Integer),
    c11("atomic_fetch_xor{_explicit|}", Op::AtomicXor, Class::Integer),
    c11("atomic_fetch_add{_explicit|}", Op::AtomicFAddEXT, Class::Float),
    c11("atomic_fetch_sub{_explicit|}", Op::AtomicFAddEXT, Class::Float)
        .shape(Shape::AtomicFloatSub)
        .with(Traits::ALIAS),
    c11("atomic_fetch_min{_explicit|}", Op::AtomicFMinEXT, Class::Float),
    c11("atomic_fetch_max{_explicit|}", Op::AtomicFMaxEXT, Class::Float),
    c11("atomic_exchange{_explicit|}", Op::AtomicExchange, Class::Pointer),
    c11("atomic_store{_explicit|}", Op::AtomicStore, Class::Pointer),
    c11("atomic_fetch_add{_explicit|}", Op::AtomicIIncrement, Class::Integer),
    c11("atomic_fetch_sub{_explicit|}", Op::AtomicIDecrement, Class::Integer),
    core("atomic_load{_explicit|}", Op::AtomicLoad).shape(Shape::Atomic(0)),
    core("atomic_flag_test_and_set{_explicit|}", Op::AtomicFlagTestAndSet).shape(Shape::Atomic(0)),
    core("atomic_flag_clear{_explicit|}", Op::AtomicFlagClear).shape(Shape::Atomic(0)),
    core("atomic_compare_exchange_{strong|weak}{_explicit|}", Op::AtomicCompareExchange).shape(Shape::CompareExchange),
    core("atomic_init", Op::Store).shape(Shape::AtomicInit).with(Traits::ALIAS),
];
