//! `SPV_INTEL_subgroups`, `SPV_INTEL_media_block_io` and `SPV_INTEL_subgroup_buffer_prefetch`.

use spirv::Op;

use super::{Family, OperandCheck, Use};
use crate::ir::{AddressSpace, Type};
use crate::mapping::builtins::*;
use crate::mapping::mangling::Spelling;

const SOURCE: Operand = Operand::Argument(Spelling::UNSIGNED.union(Spelling::CONST));
const DATA: Operand = Operand::Data(Spelling::UNSIGNED);
const READ: &str = "intel_sub_group_block_read{block?}{n?}";
const WRITE: &str = "intel_sub_group_block_write{block?}{n?}";

pub const FAMILY: Family = Family {
    builtins: &[
        core("intel_sub_group_shuffle", Op::SubgroupShuffleINTEL).operands(&[ARG, UNSIGNED]),
        core("intel_sub_group_shuffle_down", Op::SubgroupShuffleDownINTEL).operands(&[ARG, ARG, UNSIGNED]),
        core("intel_sub_group_shuffle_up", Op::SubgroupShuffleUpINTEL).operands(&[ARG, ARG, UNSIGNED]),
        core("intel_sub_group_shuffle_xor", Op::SubgroupShuffleXorINTEL).operands(&[ARG, UNSIGNED]),
        core(READ, Op::SubgroupBlockReadINTEL).operands(&[SOURCE]).with(Traits::NAMES_RESULT),
        core(READ, Op::SubgroupImageBlockReadINTEL).operands(&[ARG, ARG]).with(Traits::NAMES_RESULT),
        core(WRITE, Op::SubgroupBlockWriteINTEL).operands(&[UNSIGNED, DATA]),
        core(WRITE, Op::SubgroupImageBlockWriteINTEL).operands(&[ARG, ARG, DATA]),
        core("intel_sub_group_media_block_read{block}{n?}", Op::SubgroupImageMediaBlockReadINTEL)
            .operands(&[ARG, ARG, ARG, ARG])
            .order(&[3, 0, 1, 2])
            .with(Traits::NAMES_RESULT),
        core("intel_sub_group_media_block_write{block}{n?}", Op::SubgroupImageMediaBlockWriteINTEL)
            .operands(&[ARG, ARG, ARG, ARG, Operand::Data(Spelling::OPENCL_UNSIGNED)])
            .order(&[4, 0, 1, 2, 3]),
        core("", Op::SubgroupBlockPrefetchINTEL).operands(&[SOURCE, UNSIGNED, UNSIGNED]),
        core("intel_sub_group_block_prefetch{block}{n?}", Op::SubgroupBlockPrefetchINTEL)
            .operands(&[SOURCE, Operand::Bytes])
            .with(Traits::ALIAS),
    ],
    checks: &[OperandCheck { opcodes: &[Op::SubgroupBlockPrefetchINTEL as u32], check: prefetches_global_integers }],
    ..Family::EMPTY
};

fn prefetches_global_integers(prefetch: &Use) -> Result<(), String> {
    let (cx, pointer) = (prefetch.cx, prefetch.operand_type(0));
    if cx.address_space(pointer) != Some(AddressSpace::GLOBAL) {
        return Err("Ptr must be in CrossWorkgroup storage class".into());
    }
    match cx.pointee(pointer).map(|pointee| &cx[pointee]) {
        None | Some(Type::Int(_)) => Ok(()),
        Some(_) => Err("Ptr must point to a scalar integer type".into()),
    }
}
