//! What each extension adds to the SPIR-V grammar: one file of rows for each extension or small family.
//! Where they touch an optional feature of core SPIR-V, its rows are beside theirs.
//!
//! The grammar already gives operands, capabilities and `__spirv_*` calls, so many extensions need no file. What
//! rows cannot say is a hook in `passes::extensions`.

pub mod metadata;
mod rules;
pub mod untyped_pointers;

pub use rules::{Need, OperandCheck, TypeRule, Use, UseRule, matrix_component};

/// The rows of one file. Write `Family { checks: &[...], ..Family::EMPTY }`.
pub struct Family {
    pub builtins: &'static [super::builtins::Builtin],
    pub checks: &'static [OperandCheck],
    pub uses: &'static [UseRule],
    pub types: &'static [TypeRule],
    pub metadata: &'static [metadata::MetadataRow],
}

impl Family {
    const EMPTY: Self = Self { builtins: &[], checks: &[], uses: &[], types: &[], metadata: &[] };
}

/// Declares the files, each of which has a `pub const FAMILY: Family`.
macro_rules! families {
    ($($file:ident,)*) => {
        $(pub mod $file;)*
        static FAMILIES: &[Family] = &[$($file::FAMILY),*];
    };
}

families! {
    abort,
    atomics,
    barriers,
    bfloat16,
    bindless_images,
    bit_operations,
    float_operations,
    fpga,
    group_operations,
    images,
    integer_dot_product,
    matrices,
    motion_estimation,
    narrow_numbers,
    printf,
    subgroup_requirements,
    subgroups,
    task_sequence,
}

/// One kind of row, from every file: `rows(|family| family.checks)`.
pub fn rows<T: 'static>(kind: impl Fn(&Family) -> &'static [T]) -> impl Iterator<Item = &'static T> {
    FAMILIES.iter().flat_map(kind)
}
