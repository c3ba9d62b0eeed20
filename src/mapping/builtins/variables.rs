//! The functions that read built-in variables.

use spirv::BuiltIn;

use crate::grammar::{self, OperandKind};

/// What the names of the variables, and of the `__spirv_*` functions that read them, start with.
const PREFIX: &str = "__spirv_BuiltIn";

/// An OpenCL C function that reads a built-in variable.
#[derive(Debug)]
pub struct Variable {
    pub function: &'static str,
    /// A `BuiltIn`.
    pub builtin: u32,
    /// If the function takes a dimension, its result for one above the third.
    pub out_of_range: Option<u64>,
}

const fn whole(function: &'static str, builtin: BuiltIn) -> Variable {
    Variable { function, builtin: builtin as u32, out_of_range: None }
}

const fn by_dimension(function: &'static str, builtin: BuiltIn, out_of_range: u64) -> Variable {
    Variable { function, builtin: builtin as u32, out_of_range: Some(out_of_range) }
}

impl Variable {
    pub const ALL: &[Self] = &[
        by_dimension("get_global_id", BuiltIn::GlobalInvocationId, 0),
        by_dimension("get_local_id", BuiltIn::LocalInvocationId, 0),
        by_dimension("get_group_id", BuiltIn::WorkgroupId, 0),
        by_dimension("get_global_offset", BuiltIn::GlobalOffset, 0),
        by_dimension("get_global_size", BuiltIn::GlobalSize, 1),
        by_dimension("get_local_size", BuiltIn::WorkgroupSize, 1),
        by_dimension("get_enqueued_local_size", BuiltIn::EnqueuedWorkgroupSize, 1),
        by_dimension("get_num_groups", BuiltIn::NumWorkgroups, 1),
        whole("get_work_dim", BuiltIn::WorkDim),
        whole("get_global_linear_id", BuiltIn::GlobalLinearId),
        whole("get_local_linear_id", BuiltIn::LocalInvocationIndex),
        whole("get_sub_group_size", BuiltIn::SubgroupSize),
        whole("get_max_sub_group_size", BuiltIn::SubgroupMaxSize),
        whole("get_num_sub_groups", BuiltIn::NumSubgroups),
        whole("get_enqueued_num_sub_groups", BuiltIn::NumEnqueuedSubgroups),
        whole("get_sub_group_id", BuiltIn::SubgroupId),
        whole("get_sub_group_local_id", BuiltIn::SubgroupLocalInvocationId),
        whole("get_sub_group_eq_mask", BuiltIn::SubgroupEqMask),
        whole("get_sub_group_ge_mask", BuiltIn::SubgroupGeMask),
        whole("get_sub_group_gt_mask", BuiltIn::SubgroupGtMask),
        whole("get_sub_group_le_mask", BuiltIn::SubgroupLeMask),
        whole("get_sub_group_lt_mask", BuiltIn::SubgroupLtMask),
    ];
}

/// Whether a variable is a mask of a sub-group's lanes: a vector that is read whole.
pub fn is_lane_mask(builtin: u32) -> bool {
    (BuiltIn::SubgroupEqMask as u32..=BuiltIn::SubgroupLtMask as u32).contains(&builtin)
}

/// `__spirv_BuiltInWorkgroupId`
pub fn variable_name(builtin: u32) -> Option<String> {
    // The masks keep the suffix that they had as an extension.
    let name = grammar::enumerant(OperandKind::BuiltIn, builtin)?.standard_name;
    Some([PREFIX, name, if is_lane_mask(builtin) { "KHR" } else { "" }].concat())
}

/// The inverse of [`variable_name`].
pub fn variable_named(name: &str) -> Option<u32> {
    Some(grammar::enumerant_named(OperandKind::BuiltIn, name.strip_prefix(PREFIX)?)?.value)
}
