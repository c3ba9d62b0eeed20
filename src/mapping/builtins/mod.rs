//! The built-in functions of OpenCL C, as rows that both directions read.
//!
//! A row ties a name to an instruction. Several rows may share either: forward, the first whose name and class
//! fit is taken; in reverse, the first whose shape accepts the instruction. What no row takes is `__spirv_*`.

mod affixes;
mod arithmetic;
mod enqueue;
mod friendly;
mod groups;
mod images;
mod memory;
mod row;
pub mod signatures;
mod spv_intrinsics;
mod variables;

pub use affixes::{Affixes, Slot};
pub use friendly::{FriendlyName, friendly_name, inputs};
pub use groups::{SCAN, SCOPE, SUBGROUP};
pub use images::IMAGES;
pub use memory::WORK_ITEM_FENCE;
pub use row::*;
pub use spv_intrinsics::SpvIntrinsic;
pub use variables::{Variable, is_lane_mask, variable_name, variable_named};

use super::opaque_types;
use crate::ir::{Context, TypeId};

/// The attribute of an imported function that may have the name of a built-in, but is none of its overloads.
pub const NAMESAKE: &str = "builtin-namesake";

/// Every row: those of OpenCL C itself, then those of the extensions.
pub fn rows() -> impl Iterator<Item = &'static Builtin> {
    let core = [
        arithmetic::MATH,
        arithmetic::INTEGER,
        arithmetic::RELATIONAL,
        arithmetic::CONVERSIONS,
        memory::VECTOR_DATA,
        memory::SYNCHRONISATION,
        memory::ATOMICS,
        IMAGES,
        enqueue::PIPES,
        enqueue::KERNELS,
    ];
    core.into_iter().chain(groups::TABLES).flatten().chain(super::extensions::rows(|family| family.builtins))
}

/// The opaque types of the leading parameters of an unmangled built-in, such as `__read_pipe_2`.
pub fn opaque_parameters(cx: &Context, symbol: &str) -> Vec<Option<TypeId>> {
    let row = rows().find(|row| !row.is_mangled() && Affixes::parse(row.name, symbol).is_some());
    let opaque = |operand| match operand {
        Operand::Handle(name) => opaque_types::from_opencl_name(cx, name),
        _ => None,
    };
    row.map_or_else(Vec::new, |row| row.arguments().map(opaque).collect())
}
