//! How debug nodes correspond to the instructions of SPIR-V's four debug instruction sets.

mod codes;
mod instructions;
mod operations;

pub use codes::*;
pub use instructions::*;
pub use operations::*;

use crate::grammar::Extension;
use crate::ir::debug::dwarf::op;
use crate::options::DebugInfoSet;

/// What sets one instruction set apart from the others.
#[derive(Clone, Copy, Debug, Default)]
pub struct SetFeatures {
    /// Numbers are the ids of constants rather than literals, and lines and definitions have instructions.
    pub non_semantic: bool,
    /// It has the Khronos translator's additions: Fortran's types, more languages and more operations.
    pub extended: bool,
    /// `spirv-val` knows its rules, so what is written must keep to them.
    pub validated: bool,
    /// `DebugImportedEntity` has the stray third operand that the Khronos translator gives it.
    pub padded_imports: bool,
    /// Members and base classes name the composite that they belong to, and so come after it.
    pub members_name_parent: bool,
}

impl SetFeatures {
    pub fn of(set: DebugInfoSet) -> Self {
        let plain = Self::default();
        match set {
            DebugInfoSet::Legacy => Self { padded_imports: true, members_name_parent: true, ..plain },
            DebugInfoSet::OpenCl100 => Self { validated: true, members_name_parent: true, ..plain },
            DebugInfoSet::Shader100 => Self { non_semantic: true, validated: true, ..plain },
            DebugInfoSet::Shader200 => Self { non_semantic: true, extended: true, ..plain },
        }
    }
}

/// The extension that lets the sets other than the extended one describe a module.
pub const MODULE_EXTENSION: Extension = Extension::SPV_INTEL_debug_module;

/// Starts the `OpModuleProcessed` that names the compiler, in the sets that have no operand for it.
pub const PRODUCER_PREFIX: &str = "Debug info producer: ";

/// Starts the text of a `DebugSource` that holds a checksum instead: `//__CSK_MD5:0123...`.
pub const CHECKSUM_PREFIX: &str = "//__";

/// The name of the type that stands in where LLVM needs one and the module gives none.
pub const UNKNOWN_TYPE: &str = "SPIRV unknown type";

/// The name of the basic type that stands for `void` where the validator wants a basic type.
pub const VOID_TYPE: &str = "void";

/// What cannot be said validly is recorded by a note: a `DebugTypedef` right after the instruction that it is about.
/// Other readers ignore it. Its base is a marker, which is a basic type with one of these names.
pub mod note {
    /// The preceding type is known by the note's name, at the note's place.
    pub const TYPEDEF: &str = "<preceding type>";
    /// The preceding array is a vector.
    pub const VECTOR: &str = "<preceding vector>";
    /// The preceding template parameter is the address of the variable or the function that has the note's name, or else null.
    pub const ADDRESS: &str = "<preceding address>";
    /// The preceding template parameter is the template that has the note's name.
    pub const TEMPLATE: &str = "<preceding template>";
    /// The preceding entity is imported at the note's place.
    pub const IMPORT: &str = "<preceding import>";
    /// All that the preceding namespace holds is imported at the note's place.
    pub const IMPORT_ALL: &str = "<preceding import of all>";

    pub const ALL: [&str; 6] = [TYPEDEF, VECTOR, ADDRESS, TEMPLATE, IMPORT, IMPORT_ALL];
}

/// Ends the expression of a `DebugValue` that stands for a `DebugDeclare`, which may only name a variable.
pub const DECLARING_SUFFIX: [u64; 3] = [op::PLUS_UCONST, 0, op::DEREF];
