//! LLVM's fast-math flags, beside the bits of `FPFastMathMode`.

use spirv::{ExecutionMode as Mode, FPFastMathMode};

use crate::grammar::Extension;
use crate::ir::{Context, ExecutionMode, Flags, TypeId, Value};
use crate::options::{Options, SpirvVersion};

const BITS: [(Flags, FPFastMathMode); 6] = [
    (Flags::NO_NANS, FPFastMathMode::NOT_NAN),
    (Flags::NO_INFS, FPFastMathMode::NOT_INF),
    (Flags::NO_SIGNED_ZEROS, FPFastMathMode::NSZ),
    (Flags::RECIPROCAL, FPFastMathMode::ALLOW_RECIP),
    (Flags::CONTRACT, FPFastMathMode::ALLOW_CONTRACT),
    (Flags::REASSOCIATE, FPFastMathMode::ALLOW_REASSOC),
];

/// Whether flags are written as `SPV_KHR_float_controls2` has them.
pub fn has_float_controls(options: &Options) -> bool {
    options.allows(Extension::SPV_KHR_float_controls2) && options.max_version >= SpirvVersion::V1_2
}

/// A bit for each flag that has one.
pub fn mode(flags: Flags) -> FPFastMathMode {
    BITS.iter().filter(|(flag, _)| flags.contains(*flag)).map(|&(_, bit)| bit).collect()
}

/// `Fast` stands for all the flags.
pub fn flags(mode: FPFastMathMode) -> Flags {
    match mode.contains(FPFastMathMode::FAST) {
        true => Flags::FAST,
        false => BITS.iter().filter(|(_, bit)| mode.contains(*bit)).map(|&(flag, _)| flag).collect(),
    }
}

/// [`mode`] under `SPV_KHR_float_controls2`. `reassoc` allows any algebraic rewriting, which is `AllowTransform` there.
pub fn controlled_mode(flags: Flags) -> FPFastMathMode {
    match flags.contains(Flags::REASSOCIATE) {
        true => mode(flags | Flags::CONTRACT) | FPFastMathMode::ALLOW_TRANSFORM,
        false => mode(flags),
    }
}

/// The inverse of [`controlled_mode`].
pub fn controlled_flags(mut mode: FPFastMathMode) -> Flags {
    mode.set(FPFastMathMode::ALLOW_REASSOC, mode.contains(FPFastMathMode::ALLOW_TRANSFORM));
    flags(mode)
}

/// The float type and the bits of an `FPFastMathDefault`.
pub fn fast_math_default(cx: &Context, mode: &ExecutionMode) -> Option<(TypeId, FPFastMathMode)> {
    match mode.operands[..] {
        [Value::Type(ty), bits] if mode.kind == Mode::FPFastMathDefault as u32 => {
            Some((ty, FPFastMathMode::from_bits_retain(cx.as_int(bits)? as u32)))
        }
        _ => None,
    }
}
