//! `SPV_INTEL_bindless_images`.

use spirv::Op;

use super::{Family, OperandCheck, Use};
use crate::mapping::builtins::{Traits, UNSIGNED, core};
use crate::mapping::opaque_types::{IMAGE, SAMPLED_IMAGE, SAMPLER};

pub const FAMILY: Family = Family {
    builtins: &[
        core("", Op::ConvertHandleToImageINTEL).operands(&[UNSIGNED]).with(Traits::NAMES_RESULT),
        core("", Op::ConvertHandleToSampledImageINTEL).operands(&[UNSIGNED]).with(Traits::NAMES_RESULT),
        core("", Op::ConvertHandleToSamplerINTEL).operands(&[UNSIGNED]),
    ],
    checks: &[
        OperandCheck { opcodes: &[Op::ConvertHandleToImageINTEL as u32], check: |each| gives(each, IMAGE) },
        OperandCheck {
            opcodes: &[Op::ConvertHandleToSampledImageINTEL as u32],
            check: |each| gives(each, SAMPLED_IMAGE),
        },
        OperandCheck { opcodes: &[Op::ConvertHandleToSamplerINTEL as u32], check: |each| gives(each, SAMPLER) },
    ],
    ..Family::EMPTY
};

fn gives(conversion: &Use, name: &str) -> Result<(), String> {
    let fits = conversion.cx.target_name(conversion.inst.ty) == Some(name);
    if fits { Ok(()) } else { Err(format!("Incorrect return type of the instruction, must be {name}")) }
}
