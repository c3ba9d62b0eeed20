//! The accuracy that OpenCL's full profile promises, from the table of its SPIR-V environment specification.

use crate::ir::FloatKind;

/// The error of a result that is correctly rounded.
const ROUNDED: f32 = 0.5;

/// The greatest error in units in the last place for `half`, `float` and `double`, and the operations that have it.
#[rustfmt::skip]
const ROWS: &[([f32; 3], &[&str])] = &[
    ([0.0; 3], &[
        "frem", "fmod", "remainder", "copysign", "fabs", "fmax", "fmin", "maxmag", "minmag", "frexp", "logb", "modf",
        "nextafter", "ceil", "floor", "rint", "round", "trunc",
    ]),
    ([ROUNDED; 3], &["fadd", "fsub", "fmul", "fma", "fdim", "fract", "ldexp"]),
    ([ROUNDED, 2.5, ROUNDED], &["fdiv"]),
    ([ROUNDED, 3.0, ROUNDED], &["sqrt"]),
    ([1.0, 2.0, 2.0], &["rsqrt"]),
    ([2.0; 3], &["cbrt", "log1p", "degrees", "radians"]),
    ([2.0, 3.0, 3.0], &["exp", "exp2", "exp10", "expm1", "log", "log2", "log10"]),
    ([2.0, 4.0, 4.0], &[
        "sin", "cos", "sincos", "sinh", "cosh", "sinpi", "cospi", "asin", "acos", "asinh", "acosh", "hypot",
    ]),
    ([2.0, 5.0, 5.0], &["tan", "tanh", "atan", "atanh", "asinpi", "acospi", "atanpi"]),
    ([2.0, 6.0, 6.0], &["tanpi", "atan2", "atan2pi"]),
    ([4.0, 16.0, 16.0], &["pow", "pown", "powr", "rootn", "erf", "erfc", "tgamma"]),
];

/// Of the `half_*` functions, which take `float`.
const HALF_FUNCTIONS: f32 = 8192.0;

/// The greatest error of an operation, which is named as LLVM's instruction or OpenCL C's function is.
pub fn promised_error(operation: &str, kind: FloatKind) -> Option<f32> {
    let column = [FloatKind::Half, FloatKind::Single, FloatKind::Double].iter().position(|&each| each == kind)?;
    let row = ROWS.iter().find(|(_, operations)| operations.contains(&operation));
    row.map(|(errors, _)| errors[column]).or(operation.starts_with("half_").then_some(HALF_FUNCTIONS))
}
