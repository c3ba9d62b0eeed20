//! Rewrites of the IR. `pipeline` says in which order they run.

pub mod address_spaces;

pub mod annotations;

pub mod bfloat;

pub mod builtins;

pub mod choose;

pub mod c_library;

pub mod cuda;

pub mod data_layout;

pub mod dead_code;

pub mod extensions;

pub mod fit;

pub mod indirect_calls;

pub mod infer_pointees;

pub mod kernel_parameters;

pub mod lower;

pub mod mem2reg;

pub mod metadata;

pub mod rust_panics;

pub mod split_structs;

pub mod traps;

pub mod variadics;

pub mod volatile;

use crate::ir::{Decoration, rewrite_function, rewrite_module, rewrite_special};
use crate::mapping::annotations::memory_attribute;

/// The attribute by which a front end's pass tells `traps` that some work-items of a kernel may miss a barrier.
pub const UNMATCHED_BARRIERS: &str = "unmatched-barriers";

/// Adds those of the decorations that are not there yet. Of two alignments, the greater stays, and of two values of
/// one attribute of an FPGA's memory, the later.
pub fn add_decorations(known: &mut Vec<Decoration>, more: Vec<Decoration>) {
    for decoration in more {
        let is_alignment = |each: &Decoration| each.kind == spirv::Decoration::Alignment as u32;
        if let Some(other) = known.iter_mut().find(|other| is_alignment(&decoration) && is_alignment(other)) {
            if decoration.literal(0) > other.literal(0) {
                *other = decoration;
            }
        } else if !known.contains(&decoration) {
            if let Some(attribute) = memory_attribute(&decoration) {
                known.retain(|other| memory_attribute(other) != Some(attribute));
            }
            known.push(decoration);
        }
    }
}
