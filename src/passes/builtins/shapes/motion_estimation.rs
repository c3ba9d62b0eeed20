//! The functions of `cl_intel_device_side_avc_motion_estimation`.

use spirv::Op;

use super::images::{join, split};
use super::{Arguments, Lowering, Raising, Values};
use crate::grammar;
use crate::ir::{Builder, SpirvOp, Value};
use crate::mapping::builtins::{Affixes, Builtin, UNSIGNED};
use crate::mapping::mangling::Spelling;
use crate::mapping::opaque_types::{IMAGE, SAMPLER, VME_IMAGE};

const COMMON_PHASE: &str = "Mce";

pub fn lower(site: &mut Lowering, row: &Builtin, args: &[Value]) -> Option<Value> {
    let (cx, result) = (site.cx, site.result);
    let type_name = |site: &Lowering, value: Value| cx.target_name(site.type_of(value));
    let mut operands = Values::from_slice(args);
    if let Some(position) = args.iter().position(|&arg| type_name(site, arg) == Some(SAMPLER)) {
        let sampler = operands.remove(position);
        for operand in &mut operands {
            if type_name(site, *operand) == Some(IMAGE) {
                *operand = join(site, Op::VmeImageINTEL, VME_IMAGE, *operand, sampler)?;
                if let Value::Inst(joined) = *operand {
                    site.body[joined].name = site.cx.name("TempSampledImage");
                }
            }
        }
    }
    // A common function may be given the payload or the result of a phase, as its last argument.
    let is_common = row.name.contains("{mce|");
    let given = operands.last().and_then(|&last| type_name(site, last)?.strip_prefix("spirv.Avc")?.split_at_checked(3));
    let Some((phase, kind)) = given.filter(|&(phase, _)| is_common && phase != COMMON_PHASE) else {
        return Some(site.instruction(row.op, result, &operands));
    };
    let common = convert(site, operands.pop()?, phase, COMMON_PHASE, kind)?;
    operands.push(common);
    if cx.target_name(result).is_none() {
        return Some(site.instruction(row.op, result, &operands));
    }
    let ty = site.type_of(common);
    let updated = site.instruction(row.op, ty, &operands);
    convert(site, updated, COMMON_PHASE, phase, kind)
}

/// `kind` is `PayloadINTEL` or `ResultINTEL`.
fn convert(builder: &mut Builder, value: Value, from: &str, to: &str, kind: &str) -> Option<Value> {
    let instruction = grammar::instruction_named(&format!("SubgroupAvc{from}ConvertTo{to}{kind}"))?;
    let ty = builder.cx.target_type(&format!("spirv.Avc{to}{kind}"), &[], &[]);
    Some(builder.spirv(SpirvOp::Core(instruction.opcode as u16), ty, &[value]))
}

pub fn raise(site: &mut Raising, row: &Builtin, operands: &[Value]) -> Option<Value> {
    let (cx, result) = (site.cx, site.result);
    let (mut arguments, mut sampler) = (Arguments::new(), None);
    for (&operand, listed) in operands.iter().zip(row.operands.iter().copied().chain(std::iter::repeat(UNSIGNED))) {
        match cx.target_name(site.type_of(operand)) {
            Some(VME_IMAGE) => {
                let (image, own) = split(site, Op::VmeImageINTEL, operand)?;
                // The function has one sampler for all its images.
                (*sampler.get_or_insert(own) == own).then_some(())?;
                arguments.push((image, Spelling::empty()));
            }
            // The sampler goes before the payload.
            Some(_) => {
                arguments.extend(sampler.take().into_iter().chain([operand]).map(|value| (value, Spelling::empty())))
            }
            None => arguments.push((operand, row.spelling(listed))),
        }
    }
    let name = site.name(row, Affixes::default())?;
    site.call_opencl(name, result, &arguments)
}
