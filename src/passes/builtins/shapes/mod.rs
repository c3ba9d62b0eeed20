//! The code of each [`Shape`], with both directions side by side.
//!
//! Each function gives the value that replaces the call or the instruction. `None` declines: the call stays a
//! call, and the instruction goes on to the next row.

pub mod arithmetic;
mod atomics;
mod barriers;
pub mod booleans;
pub mod conversions;
pub mod direct;
pub mod enqueue;
mod groups;
mod image_sizes;
pub mod images;
mod memory_model;
mod motion_estimation;

use super::lowering::{Lowering, Values};
use super::raising::{Arguments, Raising};
use crate::ir::Value;
use crate::mapping::builtins::{Affixes, Builtin, Shape};

pub fn lower(site: &mut Lowering, row: &Builtin, affixes: Affixes, args: &[Value]) -> Option<Value> {
    match row.shape {
        Shape::Direct | Shape::Elementwise | Shape::BitCount | Shape::IntegerDot | Shape::Printf => {
            direct::lower(site, row, affixes, args)
        }
        Shape::Offset(offset) => arithmetic::lower_offset(site, row, offset, args),
        Shape::Dot => arithmetic::lower_dot(site, args),
        Shape::Convert => conversions::lower(site, affixes, args),
        Shape::AnyOrAll => booleans::lower_any_or_all(site, row, args),
        Shape::Barrier(ordering) => barriers::lower_barrier(site, row, affixes, ordering, args),
        Shape::Fence(ordering) => barriers::lower_fence(site, ordering, args),
        Shape::WorkItemFence => barriers::lower_work_item_fence(site, args),
        Shape::GetFence => barriers::lower_get_fence(site, row, args),
        Shape::LegacyAtomic => atomics::lower_legacy(site, row, args),
        Shape::Atomic(values) => atomics::lower(site, row, values, args),
        Shape::AtomicFloatSub => atomics::lower_float_sub(site, row, args),
        Shape::AtomicInit => atomics::lower_init(site, args),
        Shape::CompareExchange => atomics::lower_compare_exchange(site, args),
        Shape::Broadcast => groups::lower_broadcast(site, row, affixes, args),
        Shape::SamplerInitializer => images::lower_sampler(site, args),
        Shape::ReadImage => images::lower_read(site, affixes, args),
        Shape::WriteImage => images::lower_write(site, affixes, args),
        Shape::ImageSize(extent) => image_sizes::lower(site, extent, args),
        Shape::NdRange => enqueue::lower_range(site, affixes, args),
        Shape::Enqueue { events, local_sizes } => enqueue::lower(site, events, local_sizes, args),
        Shape::MotionEstimation => motion_estimation::lower(site, row, args),
        Shape::KernelQuery => enqueue::lower_query(site, row, args),
    }
}

pub fn raise(site: &mut Raising, row: &Builtin, operands: &[Value]) -> Option<Value> {
    match row.shape {
        Shape::Direct | Shape::Elementwise | Shape::Dot => direct::raise(site, row, operands),
        Shape::BitCount => arithmetic::raise_bit_count(site, row, operands),
        Shape::IntegerDot => arithmetic::raise_integer_dot(site, row, operands),
        Shape::Printf => arithmetic::raise_printf(site, row, operands),
        Shape::Offset(offset) => arithmetic::raise_offset(site, row, offset, operands),
        Shape::Convert => conversions::raise(site, row, operands),
        Shape::AnyOrAll => booleans::raise_any_or_all(site, row, operands),
        Shape::Barrier(_) => barriers::raise_barrier(site, row, operands),
        Shape::Fence(_) => barriers::raise_fence(site, row, operands),
        Shape::WorkItemFence => barriers::raise_work_item_fence(site, row, operands),
        Shape::GetFence => barriers::raise_get_fence(site, row, operands),
        Shape::LegacyAtomic => atomics::raise_legacy(site, row, operands),
        Shape::Atomic(values) => atomics::raise(site, row, values, operands),
        Shape::CompareExchange => atomics::raise_compare_exchange(site, row, operands),
        Shape::Broadcast => groups::raise_broadcast(site, row, operands),
        Shape::ReadImage => images::raise_read(site, row, operands),
        Shape::WriteImage => images::raise_write(site, row, operands),
        Shape::ImageSize(_) => image_sizes::raise(site, operands),
        Shape::NdRange => enqueue::raise_range(site, row, operands),
        Shape::Enqueue { events, local_sizes } => enqueue::raise(site, row, events, local_sizes, operands),
        Shape::MotionEstimation => motion_estimation::raise(site, row, operands),
        Shape::KernelQuery => enqueue::raise_query(site, row, operands),
        Shape::AtomicFloatSub | Shape::AtomicInit | Shape::SamplerInitializer => None,
    }
}
