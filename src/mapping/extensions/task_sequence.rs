//! `SPV_INTEL_task_sequence`: what the literals of a new sequence may be.

use spirv::Op;

use super::{Family, OperandCheck, Use};
use crate::ir::Constant;
use crate::mapping::builtins::{Traits, core};

pub const FAMILY: Family = Family {
    builtins: &[core("", Op::TaskSequenceCreateALTERA).with(Traits::NAMES_RESULT)],
    checks: &[OperandCheck { opcodes: &[Op::TaskSequenceCreateALTERA as u32], check: check_create }],
    ..Family::EMPTY
};

fn check_create(create: &Use) -> Result<(), String> {
    let task = create.operand(0).and_then(|task| task.as_const());
    let signed = |index| create.number(index).map(|word| word as i32);
    let fault =
        if !task.is_some_and(|task| matches!(create.cx[create.cx.strip_pointer_casts(task)], Constant::Function(_))) {
            "First argument is expected to be a function."
        } else if !matches!(signed(1), Some(-1..)) {
            "Pipeline must be a 32 bit integer with the value bigger or equal to -1."
        } else if !matches!(signed(2), Some(-1..=1)) {
            "ClusterMode valid values are -1, 0, 1."
        } else if !matches!(signed(3), Some(0..)) {
            "GetCapacity must be an unsigned 32-bit integer."
        } else if !matches!(signed(4), Some(0..)) {
            "AsyncCapacity must be an unsigned 32-bit integer."
        } else {
            return Ok(());
        };
    Err(fault.into())
}
