//! Whether the options let a module use a token of the grammar.

use spirv::Capability;

use crate::grammar::{self, OperandKind, Requirements};
use crate::options::Options;

/// Whether the allowed version and extensions suffice for an enumerant, or for one bit of a mask.
pub fn is_available(options: &Options, kind: OperandKind, value: u32) -> bool {
    grammar::enumerant(kind, value).is_some_and(|enumerant| can_meet(options, &enumerant.requires))
}

fn can_meet(options: &Options, requires: &Requirements) -> bool {
    let Requirements { capabilities, extensions, version } = *requires;
    let in_core = version.map_or(extensions.is_empty(), |version| version <= options.max_version.word());
    let has_capability = |&capability: &u32| is_available(options, OperandKind::Capability, capability);
    (in_core || requires.known_extensions().any(|extension| options.allows(extension)))
        && (capabilities.is_empty() || capabilities.iter().any(has_capability))
}

/// Whether an enumerant is out of reach for want of an extension, rather than only of a version.
pub fn lacks_extension(options: &Options, kind: OperandKind, value: u32) -> bool {
    let is_of_extension =
        |known: &grammar::Enumerant| known.requires.version.is_none() || !known.requires.extensions.is_empty();
    grammar::enumerant(kind, value).is_some_and(is_of_extension) && !is_available(options, kind, value)
}

/// Whether a token can be enabled without the `Shader` capability and without an extension that is not known.
pub fn is_for_kernels(requires: &Requirements) -> bool {
    let usable = |&capability: &u32| {
        // It implies `Shader`, but its image formats mean the same in a kernel.
        capability == Capability::Int64ImageEXT as u32
            || capability != Capability::Shader as u32
                && grammar::enumerant(OperandKind::Capability, capability)
                    .is_some_and(|row| is_for_kernels(&row.requires))
    };
    (requires.version.is_some() || requires.extensions.is_empty() || requires.known_extensions().next().is_some())
        && (requires.capabilities.is_empty() || requires.capabilities.iter().any(usable))
}
