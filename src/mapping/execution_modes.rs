//! Which execution modes a kernel can do without.

use spirv::ExecutionMode::{self, *};

use crate::grammar::newer;

/// Advice to the compiler, and promises of how the kernel is launched.
const HINTS: &[ExecutionMode] = &[
    LocalSizeHint,
    LocalSizeHintId,
    VecTypeHint,
    MaxWorkgroupSizeINTEL,
    MaxWorkDimINTEL,
    NoGlobalOffsetINTEL,
    NumSIMDWorkitemsINTEL,
    SchedulerTargetFmaxMhzINTEL,
    StreamingInterfaceINTEL,
    RegisterMapInterfaceINTEL,
    MaximumRegistersINTEL,
    MaximumRegistersIdINTEL,
    NamedMaximumRegistersINTEL,
];

/// What LLVM's instructions and their flags say for themselves.
const RESTATED: [u32; 2] = [FPFastMathDefault as u32, newer::ExecutionMode::ArithmeticPoisonKHR as u32];

/// What OpenCL does anyway.
const DEFAULTS: &[ExecutionMode] = &[RoundingModeRTE, SignedZeroInfNanPreserve, FloatingPointModeIEEEINTEL];

/// Whether a kernel computes the same without this mode.
pub fn is_dispensable(mode: u32) -> bool {
    HINTS.iter().chain(DEFAULTS).any(|&known| known as u32 == mode) || RESTATED.contains(&mode)
}
