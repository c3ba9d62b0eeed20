//! `SPV_INTEL_subgroup_requirements`: a required sub-group size of -1 is the device's primary one.

use super::Family;
use super::metadata::{Form, Holder, MetadataRow};
use crate::ir::Value;
use crate::grammar::vendor;

const PRIMARY: Value = Value::Literal(0);
const PRIMARY_IN_METADATA: u32 = u32::MAX;

pub const FAMILY: Family = Family {
    metadata: &[MetadataRow::new(
        Holder::Kernel,
        "intel_reqd_sub_group_size",
        vendor::ExecutionMode::NamedSubgroupSizeINTEL as u32,
        Form {
            lower: |module, size| {
                (module.md_as_int(*size.first()?)? == u64::from(PRIMARY_IN_METADATA)).then(|| vec![PRIMARY])
            },
            raise: |module, name| (name == [PRIMARY]).then(|| vec![module.md_i32(PRIMARY_IN_METADATA)]),
        },
    )],
    ..Family::EMPTY
};
