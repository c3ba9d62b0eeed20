//! The intermediate representation that every reader builds and every writer consumes.
//!
//! It is shaped like LLVM's, and can also say SPIR-V directly. Its rules:
//!
//! - Types, constants, strings and attribute lists are interned in a [`Context`]: equal ones share a handle.
//!   The order of those handles means nothing, and no output may depend on it.
//! - A pointer's pointee is only a hint, and any pointer may stand for another of its address space, until
//!   `infer_pointees` has run. After it, pointees are exact.
//! - An instruction exists only while a block lists it, and a block only while the body's layout lists it.
//! - Operands of the `Op::Debug*` instructions are not uses: debug information never changes the code.
//! - The SPIR-V forms ([`Op::Spirv`], [`Constant::Spirv`], [`Decoration`] and their like) exist between the
//!   `lower` passes and the SPIR-V writer, and between the SPIR-V reader and the `raise` passes.

mod arena;
mod attributes;
mod body;
mod builder;
mod call_graph;
mod cfg;
mod constants;
mod context;
mod data_layout;
pub mod debug;
mod gep_offset;
mod indirect_calls;
mod inline;
mod instruction;
mod insts;
pub mod intrinsics;
mod layout;
pub mod limits;
mod metadata;
mod module;
mod parallel;
pub mod print;
mod promote;
mod relocate;
mod reshape;
mod rewrite;
mod spirv_forms;
mod types;
pub mod verify;
mod wrappers;

pub use arena::*;
pub use attributes::*;
pub use body::*;
pub use builder::*;
pub use call_graph::*;
pub use cfg::*;
pub use constants::*;
pub use context::*;
pub use debug::DebugNode;
pub use inline::*;
pub use instruction::*;
pub use intrinsics::Intrinsic;
pub use layout::*;
pub use metadata::*;
pub use module::*;
pub use relocate::*;
pub use rewrite::*;
pub use spirv_forms::*;
pub use types::*;
pub use wrappers::*;
