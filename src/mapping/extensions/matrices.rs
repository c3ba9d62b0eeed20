//! `SPV_KHR_cooperative_matrix`, `SPV_INTEL_joint_matrix` and the sub-group's multiply-accumulate extensions.

use spirv::{Capability, Op};

use super::{Need, UseRule, Family};
use crate::ir::SpirvOp;
use crate::mapping::builtins::{Builtin, Traits, row};
use crate::grammar::vendor;

const fn load(opcode: u32) -> Builtin {
    row("", SpirvOp::Core(opcode as u16)).with(Traits::NAMES_RESULT)
}

pub const FAMILY: Family = Family {
    builtins: &[
        load(Op::CooperativeMatrixLoadKHR as u32),
        load(vendor::Op::CooperativeMatrixLoadCheckedINTEL as u32),
        load(vendor::Op::CooperativeMatrixLoadOffsetINTEL as u32),
    ],
    uses: &[UseRule {
        on: |each| each.opcode == vendor::Op::SubgroupScaledMatrixMultiplyAccumulateINTEL as u32,
        needs: |_| Some(Need::Capability(Capability::SubgroupMatrixMultiplyAccumulateINTEL as u32)),
    }],
    ..Family::EMPTY
};
