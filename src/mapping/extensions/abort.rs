//! `SPV_KHR_abort`.

use super::{Family, OperandCheck, Use};
use crate::grammar::newer::Op;
use crate::ir::Value;

pub const FAMILY: Family =
    Family { checks: &[OperandCheck { opcodes: &[Op::AbortKHR as u32], check: names_its_message_type }], ..Family::EMPTY };

fn names_its_message_type(abort: &Use) -> Result<(), String> {
    match abort.operand(0) == Some(Value::Type(abort.operand_type(1))) {
        true => Ok(()),
        false => Err("The message must have the type that the instruction names".into()),
    }
}
