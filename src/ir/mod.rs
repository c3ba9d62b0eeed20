//! The intermediate representation that every reader builds and every writer consumes.
//!
//! It is shaped like LLVM's, and can also say SPIR-V directly. [`verify`] holds a module to the rules below: after
//! every reader, and in a debug build after every step of the pipeline.
//!
//! # At every stage
//!
//! - Types, constants, strings and attribute lists are interned in a [`Context`]: equal ones share a handle.
//!   The order of those handles means nothing, and no output may depend on it.
//! - An instruction exists only while a block lists it, and a block only while the body's layout lists it. No code,
//!   initialiser or alias uses a symbol that has been removed.
//! - Each block is phis, then other instructions, then one terminator. A phi has one pair for each *edge*, and no edge
//!   leads to the entry block. A definition dominates its uses, but unreachable code may use anything, even itself.
//! - Each [`Op`] has the operands that its documentation lists, of the types that LLVM demands, and a call of an
//!   [`Intrinsic`] has the signature in its row. So a pass may index operands without looking.
//! - Debug information never changes the code: the operands of the `Op::Debug*` instructions, and constants in
//!   metadata, are not uses. An instruction's location is in its function's subprogram.
//!
//! # The stages
//!
//! ```text
//! llvm::read  ─▶ Llvm ─▶ Mixed ─▶ Lowered ─▶ ExactPointees ─▶ spirv::write
//! spirv::read ─────────▶ Mixed ─▶ llvm::write
//! ```
//!
//! Each [`Stage`] states its own rules. A writer still refuses, by name, what no pass could give it a form for: an
//! unknown intrinsic for SPIR-V, or an instruction of SPIR-V's for LLVM.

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
pub mod parallel;
pub mod print;
mod promote;
mod reach;
mod relocate;
mod reshape;
mod rewrite;
pub mod spaces;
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
pub use insts::{Insts, Special};
pub use intrinsics::Intrinsic;
pub use layout::*;
pub use metadata::*;
pub use module::*;
pub use relocate::*;
pub use rewrite::*;
pub use spirv_forms::*;
pub use types::*;
pub use wrappers::*;

/// How far a module is on its way to SPIR-V, and so which rules it keeps besides those of every stage.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Stage {
    /// As LLVM has it: no instruction or constant that only SPIR-V has.
    ///
    /// A pointee is only a hint. Any pointer may stand for another of its address space, and loads, stores, GEPs and
    /// calls carry the types that count.
    Llvm,
    /// The SPIR-V forms ([`Op::Spirv`], [`Constant::Spirv`], [`Decoration`] and their like) stand beside LLVM's
    /// conventions for the same things (mangled calls, metadata), while passes turn the one into the other.
    Mixed,
    /// The code has SPIR-V's shape:
    ///
    /// - there is no alias, `fence` or atomic instruction of LLVM's;
    /// - local variables come first in the entry block, with no count but one that is known only when specialised;
    /// - outside phis, a value is defined before it is used in the order of the blocks, reachable or not;
    /// - a phi names each predecessor once.
    Lowered,
    /// Lowered, and each pointer has a pointee, which counts as a part of its type: a load of `T` takes a pointer to
    /// `T`, and an argument has its parameter's very type. Only an intrinsic may be declared to take any pointer.
    ExactPointees,
}
