//! Intrinsics that advise the optimiser, or ask it something.

use super::Call;
use crate::error::Result;
use crate::grammar::Extension;
use crate::ir::*;
use crate::passes::lower::emitter::Emitter;
use crate::passes::lower::target::Target;

const EXPECT_ASSUME: Extension = Extension::SPV_KHR_expect_assume;
/// What `llvm.get.rounding` calls rounding to the nearest even, the only mode of OpenCL's arithmetic.
const TO_NEAREST: u32 = 1;

pub(super) fn assume(e: &mut Emitter, call: &Call) -> Result<Rewrite> {
    if e.target.options.allows(EXPECT_ASSUME) {
        e.spirv(spirv::Op::AssumeTrueKHR, TypeId::VOID, &call.args);
    }
    Ok(Rewrite::Remove)
}

/// Whether assembly is empty and gives at most its operand back, as in `black_box`, and cannot be written.
pub fn is_barrier(target: &Target, asm: &InlineAsm) -> bool {
    let cx = target.cx;
    let Some(signature) = cx.signature(asm.signature) else { return false };
    let gives_operand =
        signature.params[..] == [signature.result] && cx[asm.constraints].split(',').nth(1) == Some("0");
    cx[asm.text].trim().is_empty()
        && (signature.result == TypeId::VOID || gives_operand)
        && !target.options.allows(Extension::SPV_INTEL_inline_assembly)
}

pub(super) fn remove_barrier(e: &mut Emitter, call: InstId) -> Rewrite {
    let cx = e.cx;
    match e.body[call].operands[0].as_const().map(|callee| &cx[callee]) {
        Some(Constant::Asm(asm)) if is_barrier(e.target, asm) => {
            e.warn("empty inline assembly is left out, so it does not hold back the driver's optimiser".to_owned());
            let call = &e.body[call];
            if call.ty == TypeId::VOID { Rewrite::Remove } else { Rewrite::Replace(call.arguments()[0]) }
        }
        _ => Rewrite::Keep,
    }
}

pub(super) fn expect(e: &mut Emitter, call: &Call) -> Value {
    match e.target.options.allows(EXPECT_ASSUME) && !e.target.lacks(call.ty) {
        true => e.spirv(spirv::Op::ExpectKHR, call.ty, &call.args[..2]),
        false => call.args[0],
    }
}

fn has_arithmetic_fence(target: &Target) -> bool {
    [Extension::SPV_EXT_arithmetic_fence, Extension::SPV_INTEL_arithmetic_fence]
        .into_iter()
        .any(|each| target.options.allows(each))
}

/// Whether the module has an arithmetic fence that cannot be written.
pub fn loses_arithmetic_fence(module: &Module, target: &Target) -> bool {
    !has_arithmetic_fence(target)
        && module.functions.iter().any(|(_, function)| function.intrinsic == Some(Intrinsic::ArithmeticFence))
}

pub(super) fn arithmetic_fence(e: &mut Emitter, call: &Call) -> Value {
    match has_arithmetic_fence(e.target) {
        true => e.spirv(spirv::Op::ArithmeticFenceEXT, call.ty, &call.args),
        false => call.args[0],
    }
}

pub(super) fn is_constant(e: &mut Emitter, call: &Call) -> Value {
    fn is_literal(cx: &Context, id: ConstId) -> bool {
        use Constant::*;
        matches!(cx[id], Int(_) | WideInt(_) | Float(_) | Null | Undef | Poison | Aggregate(_))
            && cx[id].parts().all(|part| is_literal(cx, part))
    }
    e.cx.bool(call.args[0].as_const().is_some_and(|id| is_literal(e.cx, id))).into()
}

/// The answer of `llvm.objectsize` that holds for any object: no bytes at least, or all of them at most.
pub(super) fn unknown_size(e: &mut Emitter, call: &Call) -> Value {
    e.cx.signed_int(call.ty, if call.immediate(e, 1) == 0 { -1 } else { 0 }).into()
}

pub(super) fn rounding_mode(e: &mut Emitter, _: &Call) -> Value {
    e.cx.i32(TO_NEAREST).into()
}
