//! What a use of a built-in needs the module to declare, where that depends on its operands and on the options.

use spirv::{Decoration, OpenclStd100Op as Std, Scope};

use crate::error::{Error, Result};
use crate::grammar::Extension;
use crate::grammar::vendor::Capability;
use crate::ir::*;
use crate::mapping::builtins::CLK_SNORM_INT8;
use crate::mapping::extensions::integer_dot_product;
use crate::options::{Options, SpirvVersion};

const PRINTF: Extension = Extension::SPV_EXT_relaxed_printf_string_address_space;
const RAW_FORMATS: Extension = Extension::SPV_EXT_image_raw10_raw12;
const ROUNDING: u32 = Decoration::FPRoundingMode as u32;

/// What an instruction needs declared.
enum Need {
    /// With the reason.
    Extension(Extension, &'static str),
    /// The instruction is written without it if its extension is not allowed.
    Capability(Capability, Extension),
    /// The version that made it core, which is preferred to its extension.
    Version(SpirvVersion),
}

pub fn declare(module: &mut Module, options: &Options) -> Result<()> {
    let mut needs = Vec::new();
    for (function, body) in module.bodies() {
        let has_formats = body.special().any(|(_, inst)| inst.op == Op::spirv(spirv::Op::ImageQueryFormat));
        for (id, inst) in body.special_or_all(has_formats) {
            match need(module.cx, body, inst) {
                Some(Need::Extension(name, reason)) if !options.allows(name) => {
                    return Err(Error::requires_extension(name, reason).at(module, function, body, id));
                }
                need => needs.extend(need),
            }
        }
    }
    for need in needs {
        match need {
            Need::Extension(name, _) => module.spirv.extensions.push(module.cx.symbol(name.name())),
            Need::Capability(capability, name) if options.allows(name) => {
                module.spirv.capabilities.push(capability as u32)
            }
            Need::Version(version) if version <= options.max_version => {
                module.spirv.version = module.spirv.version.max(version.word())
            }
            Need::Capability(..) | Need::Version(_) => {}
        }
    }
    Ok(())
}

fn need(cx: &Context, body: &Body, inst: &Inst) -> Option<Need> {
    match inst.op {
        _ if is_rounded_divide_or_root(inst) => {
            Some(Need::Capability(Capability::RoundedDivideSqrtINTEL, Extension::SPV_INTEL_rounded_divide_sqrt))
        }
        Op::Spirv { op, .. } if op == Std::printf.into() => {
            let reason = "SPV_EXT_relaxed_printf_string_address_space extension should be allowed to translate this \
                module, because this LLVM module contains the printf function with format string, whose address space \
                is not equal to 2 (constant).";
            let space = cx.address_space(body.type_of(cx, *inst.operands.first()?))?;
            (space != AddressSpace::CONSTANT).then_some(Need::Extension(PRINTF, reason))
        }
        Op::Spirv { op, .. } if op == spirv::Op::ControlBarrier.into() => {
            let spans_device = cx.as_int(*inst.operands.first()?)? == Scope::Device as u64;
            spans_device
                .then_some(Need::Capability(Capability::DeviceBarrierINTEL, Extension::SPV_INTEL_device_barrier))
        }
        Op::Spirv { op: SpirvOp::Core(opcode), .. } if integer_dot_product::OPCODES.contains(&opcode.into()) => {
            Some(Need::Version(SpirvVersion::V1_6))
        }
        Op::Switch | Op::ICmp(_) => {
            let is_raw = |&value: &Value| is_raw_format(cx, value);
            let compares_format =
                inst.operands.iter().any(is_raw) && inst.operands.iter().any(|&value| is_format(body, value));
            compares_format.then_some(Need::Extension(
                RAW_FORMATS,
                "The data type of an image is compared with a RAW10 or RAW12 one.",
            ))
        }
        _ => None,
    }
}

fn is_raw_format(cx: &Context, value: Value) -> bool {
    use spirv::ImageChannelDataType::{UnsignedIntRaw10EXT, UnsignedIntRaw12EXT};
    let format = cx.as_int(value).and_then(|value| value.checked_sub(CLK_SNORM_INT8.into()));
    format == Some(UnsignedIntRaw10EXT as u64) || format == Some(UnsignedIntRaw12EXT as u64)
}

/// Whether a value is what `get_image_channel_data_type` has become.
fn is_format(body: &Body, value: Value) -> bool {
    let sum = body.definition(value).filter(|inst| inst.op == Op::Binary(BinaryOp::Add));
    let query = sum.and_then(|sum| body.definition(sum.operands[0]));
    query.is_some_and(|query| query.op == Op::spirv(spirv::Op::ImageQueryFormat))
}

fn is_rounded_divide_or_root(inst: &Inst) -> bool {
    inst.decorations().iter().any(|decoration| decoration.kind == ROUNDING)
        && [Op::Binary(BinaryOp::FDiv), Op::spirv(spirv::Op::FDiv), Op::spirv(Std::sqrt)].contains(&inst.op)
}
