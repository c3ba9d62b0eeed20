//! `SPV_INTEL_bfloat16_arithmetic`: `SPV_KHR_bfloat16` alone only stores, moves and converts the type.

use spirv::Op as Code;

use crate::error::{Error, Result};
use crate::grammar::Extension;
use crate::grammar::vendor::Capability;
use crate::ir::{Body, Context, FloatKind, Inst, Module, Op, SpirvOp, Type};
use crate::mapping::extensions::bfloat16::is_bfloat;
use crate::options::Options;

pub fn require_extensions(module: &mut Module, options: &Options) -> Result<()> {
    let cx = module.cx;
    if cx.all_types().any(|(_, ty)| *ty == Type::Float(FloatKind::BFloat)) {
        if !options.allows(Extension::SPV_KHR_bfloat16) {
            refuse_use(module)?;
        }
        for body in module.functions.iter_mut().filter_map(|(_, function)| function.body.as_mut()) {
            let found = body.iter().find(|(_, inst)| computes_with_bfloat(cx, body, inst)).map(|(id, _)| id);
            if let Some(id) = found {
                body[id].extras_mut().capabilities.push(Capability::BFloat16ArithmeticINTEL as u32);
            }
        }
    }
    Ok(())
}

/// The writer would refuse it too, and name the type less plainly.
fn refuse_use(module: &Module) -> Result<()> {
    for (function, body) in module.bodies() {
        if let Some((id, _)) = body.iter().find(|(_, inst)| is_bfloat(module.cx, inst.ty)) {
            let reason = "NOTE: LLVM module contains bfloat type, translation of which requires this extension";
            return Err(Error::requires_extension(Extension::SPV_KHR_bfloat16, reason).at(module, function, body, id));
        }
    }
    Ok(())
}

fn computes_with_bfloat(cx: &Context, body: &Body, inst: &Inst) -> bool {
    let computes = match inst.op {
        Op::Binary(_) | Op::FNeg | Op::FCmp(_) | Op::Spirv { op: SpirvOp::OpenCl(_), .. } => true,
        Op::Spirv { op: SpirvOp::Core(opcode), .. } => {
            [Code::FNegate..=Code::VectorTimesScalar, Code::IsNan..=Code::Unordered, Code::FmaKHR..=Code::FmaKHR]
                .iter()
                .any(|range| (*range.start() as u16..=*range.end() as u16).contains(&opcode))
        }
        _ => false,
    };
    computes && inst.operands.iter().any(|&operand| is_bfloat(cx, body.type_of(cx, operand)))
}
