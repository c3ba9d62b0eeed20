//! Floating-point operations with a rounding mode or an accuracy. OpenCL has no floating-point exceptions.

use spirv::FPRoundingMode;

use super::{Call, Rule, float, table, unknown};
use crate::error::{Error, Result, bail};
use crate::grammar::{ExtInstSet, Extension};
use crate::ir::intrinsics::Unconstrained;
use crate::ir::*;
use crate::passes::lower::emitter::Emitter;
use crate::passes::lower::target::container_width;

const ROUNDED_DIVIDE_SQRT: Extension = Extension::SPV_INTEL_rounded_divide_sqrt;

/// The instruction that a member of `llvm.fpbuiltin` names.
fn arithmetic(operation: &str) -> Option<BinaryOp> {
    Some(match operation {
        "fadd" => BinaryOp::FAdd,
        "fsub" => BinaryOp::FSub,
        "fmul" => BinaryOp::FMul,
        "fdiv" => BinaryOp::FDiv,
        "frem" => BinaryOp::FRem,
        _ => return None,
    })
}

fn comparison(name: &str) -> Option<Op> {
    use FloatPredicate::*;
    let predicates = [Oeq, Ogt, Oge, Olt, Ole, One, Ord, Uno, Ueq, Ugt, Uge, Ult, Ule, Une];
    predicates.into_iter().find(|predicate| format!("{predicate:?}").eq_ignore_ascii_case(name)).map(Op::FCmp)
}

fn rounding_mode(name: &str) -> Option<FPRoundingMode> {
    Some(match name {
        "round.tonearest" => FPRoundingMode::RTE,
        "round.towardzero" => FPRoundingMode::RTZ,
        "round.upward" => FPRoundingMode::RTP,
        "round.downward" => FPRoundingMode::RTN,
        _ => return None,
    })
}

pub(super) fn constrained(e: &mut Emitter, call: &Call) -> Result<Rewrite> {
    use Intrinsic::*;
    let args: Operands = call.args.iter().copied().take_while(|arg| !matches!(arg, Value::Metadata(_))).collect();
    let mode_name = call.text(e, args.len()).unwrap_or_default();
    let mut plain = Call { args, ..*call };
    let is_conversion = matches!(call.intrinsic, ConstrainedSiToFp | ConstrainedUiToFp | ConstrainedFpTrunc);
    let by_extension =
        matches!(call.intrinsic, ConstrainedFDiv | ConstrainedSqrt) && e.target.options.allows(ROUNDED_DIVIDE_SQRT);
    let mode = rounding_mode(mode_name).filter(|_| is_conversion || by_extension);
    let is_directed = mode_name.starts_with("round.") && !matches!(mode_name, "round.tonearest" | "round.dynamic");
    // A remainder is exact.
    if is_directed && mode.is_none() && call.intrinsic != ConstrainedFRem {
        if matches!(call.intrinsic, ConstrainedFDiv | ConstrainedSqrt) && rounding_mode(mode_name).is_some() {
            return Err(Error::requires_extension(ROUNDED_DIVIDE_SQRT, ""));
        }
        bail!(InvalidFunctionCall, "{}: SPIR-V cannot give it {mode_name}", call.name);
    }
    // The lowering of other widths rounds to nearest.
    if let Some(bits) = e.cx.int_bits(e.type_of(plain.args[0])).filter(|_| is_directed) {
        if bits > 64 {
            bail!(InvalidFunctionCall, "{}: SPIR-V cannot give {mode_name} to an integer of {bits} bits", call.name);
        }
        let standard = e.int_shaped(plain.args[0], container_width(bits));
        plain.args[0] = e.resize_int(plain.args[0], standard, call.intrinsic == ConstrainedSiToFp);
    }
    let op = match call.intrinsic.unconstrained() {
        Some(Unconstrained::Instruction(op)) => Some(op),
        Some(Unconstrained::Comparison) => comparison(mode_name),
        Some(Unconstrained::Call(Fmuladd)) => return Rule::Expand(float::multiply_then_add).apply(e, &plain),
        Some(Unconstrained::Call(intrinsic)) => match table::rule(intrinsic) {
            Rule::OpenCl(op) => Some(Op::spirv(op)),
            rule => return rule.apply(e, &Call { intrinsic, ..plain }),
        },
        None => None,
    };
    let Some(op) = op else { return unknown(e, call) };
    Ok(Rewrite::Replace(plain.lanewise(e, |e, call| rounded(e, op, call, mode))))
}

fn rounded(e: &mut Emitter, op: Op, call: &Call, mode: Option<FPRoundingMode>) -> Value {
    let result = e.emit(op, call.ty, &call.args);
    if let Some(mode) = mode {
        e.decorate(result, spirv::Decoration::FPRoundingMode, &[mode as u32]);
    }
    result
}

/// `llvm.fptrunc.round`
pub(super) fn truncate(e: &mut Emitter, call: &Call) -> Result<Rewrite> {
    let name = call.text(e, 1).unwrap_or_default();
    let Some(mode) = rounding_mode(name) else { bail!(InvalidFunctionCall, "{}: SPIR-V has no {name}", call.name) };
    let plain = Call { args: Operands::from_slice(&call.args[..1]), ..*call };
    Ok(Rewrite::Replace(plain.lanewise(e, |e, call| rounded(e, Op::Cast(CastOp::FpTrunc), call, Some(mode)))))
}

/// `llvm.fpbuiltin.*`, which LLVM does not know, and so has not checked.
pub(super) fn with_accuracy(e: &mut Emitter, call: &Call) -> Result<Rewrite> {
    let operation = call.intrinsic.member(call.name).split('.').next().unwrap_or_default();
    let builtin = ExtInstSet::OpenClStd.instruction_named(operation);
    let result = match (arithmetic(operation), builtin, &call.args[..]) {
        (Some(op), _, [_, _]) => e.emit(Op::Binary(op), call.ty, &call.args),
        (_, _, &[angle, sine, cosine]) if operation == "sincos" => {
            let ty = e.type_of(angle);
            let result = e.spirv_on(spirv::OpenclStd100Op::sincos, ty, ty, &[angle, cosine]);
            e.store(result, sine, 0);
            result
        }
        (_, Some(builtin), args) if builtin.operands.len() == args.len() => {
            e.spirv(SpirvOp::OpenCl(builtin.number as u16), call.ty, args)
        }
        _ => return unknown(e, call),
    };
    Ok(Rewrite::Replace(result))
}
