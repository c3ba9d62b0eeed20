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
mod variables;

pub use affixes::{Affixes, Slot};
pub use friendly::{FriendlyName, friendly_name, inputs};
pub use groups::{SCAN, SCOPE, SUBGROUP};
pub use images::{CLK_SNORM_INT8, IMAGES};
pub use row::*;
pub use variables::{Variable, is_lane_mask, variable_name, variable_named};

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
