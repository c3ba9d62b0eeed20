//! `SPV_INTEL_inline_assembly`: `OpAsmCallINTEL` to a call. The writer does the other direction itself.

use crate::error::{Result, bail};
use crate::ir::*;
use crate::options::Options;
use crate::passes::rewrite_module;

pub fn raise(module: &mut Module, _options: &Options) -> Result<()> {
    let cx = module.cx;
    if !cx.all_constants().any(|(_, constant)| matches!(constant, Constant::Asm(_))) {
        return Ok(());
    }
    let is_call =
        |_: &Module, inst: &Inst| matches!(inst.op, Op::Spirv { op, .. } if op == spirv::Op::AsmCallINTEL.into());
    rewrite_module(module, is_call, |_, builder, id| {
        let call = &mut builder.body[id];
        let Some(Constant::Asm(asm)) = call.operands.first().and_then(|callee| Some(&cx[callee.as_const()?])) else {
            bail!(InvalidModule, "the first operand is not inline assembly");
        };
        let Some(attributes) =
            cx.signature(asm.signature).and_then(|signature| attributes(cx, signature, &cx[asm.constraints]))
        else {
            bail!(InvalidModule, "the constraints {:?} do not fit the type of the assembly", &cx[asm.constraints]);
        };
        call.op = Op::Call {
            signature: asm.signature,
            convention: CallingConvention::C,
            attributes: cx.intern_attributes(attributes),
        };
        Ok(Rewrite::Keep)
    })
}

/// The pointees that LLVM wants stated for operands in memory. `None` if the constraints do not fit the signature.
fn attributes(cx: &Context, signature: &Signature, constraints: &str) -> Option<Attributes> {
    let (mut attributes, mut params, mut results) = (Attributes::default(), signature.params.iter().enumerate(), 0);
    for constraint in constraints.split_terminator(',').filter(|constraint| !constraint.starts_with('~')) {
        if constraint.trim_start_matches('=').starts_with('*') {
            let (index, &pointer) = params.next().filter(|&(_, &ty)| cx.is_pointer(ty))?;
            attributes.param_mut(index).add(Attribute::Type("elementtype", cx.pointee(pointer).unwrap_or(TypeId::I8)));
        } else if constraint.starts_with('=') {
            results += 1;
        } else {
            params.next()?;
        }
    }
    let returned = cx.fields(signature.result).map_or(usize::from(signature.result != TypeId::VOID), <[_]>::len);
    (params.next().is_none() && results == returned).then_some(attributes)
}
