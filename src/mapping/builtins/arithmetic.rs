//! Math, integer, common, geometric, relational and conversion functions.

use spirv::{Op, OpenclStd100Op as Std};

use super::*;

const fn elementwise(name: &'static str, op: Std, class: Class) -> Builtin {
    extended(name, op).class(class).shape(Shape::Elementwise)
}

/// The functions of floats that are named as their instructions are, then further rows.
macro_rules! of_floats {
    ([$($name:ident)*] $($row:expr,)*) => {
        &[$(elementwise(stringify!($name), Std::$name, Class::Float),)* $($row,)*]
    };
}

/// The functions that have an instruction for each sign, then further rows.
macro_rules! of_integers {
    ([$($name:literal $signed:ident $unsigned:ident,)*] $($row:expr,)*) => {
        &[
            $(elementwise($name, Std::$signed, Class::Signed), elementwise($name, Std::$unsigned, Class::Unsigned),)*
            $($row,)*
        ]
    };
}

pub const MATH: &[Builtin] = of_floats! {
    [
        acos acosh acospi asin asinh asinpi atan atan2 atanh atanpi atan2pi cbrt ceil copysign cos cosh cospi
        erfc erf exp exp2 exp10 expm1 fabs fdim floor fma fmax fmin fmod fract frexp hypot ilogb ldexp lgamma
        lgamma_r log log2 log10 log1p logb mad maxmag minmag modf nextafter pow pown powr remainder remquo rint
        rootn round rsqrt sin sincos sinh sinpi sqrt tan tanh tanpi tgamma trunc
        half_cos half_divide half_exp half_exp2 half_exp10 half_log half_log2 half_log10 half_powr half_recip
        half_rsqrt half_sin half_sqrt half_tan
        native_cos native_divide native_exp native_exp2 native_exp10 native_log native_log2 native_log10
        native_powr native_recip native_rsqrt native_sin native_sqrt native_tan
        degrees mix radians step smoothstep sign
        cross distance length normalize fast_distance fast_length fast_normalize
    ]
    elementwise("clamp", Std::fclamp, Class::Float),
    elementwise("max", Std::fmax_common, Class::Float),
    elementwise("min", Std::fmin_common, Class::Float),
    extended("nan", Std::nan).class(Class::Number).operands(&[UNSIGNED]),
    core("dot", Op::Dot).class(Class::Float).shape(Shape::Dot),
    extended("shuffle", Std::shuffle).class(Class::Number).operands(&[ARG, UNSIGNED]),
    extended("shuffle2", Std::shuffle2).class(Class::Number).operands(&[ARG, ARG, UNSIGNED]),
    extended("printf", Std::printf).shape(Shape::Printf),
};

pub const INTEGER: &[Builtin] = of_integers! {
    [
        "abs" s_abs u_abs,
        "abs_diff" s_abs_diff u_abs_diff,
        "add_sat" s_add_sat u_add_sat,
        "sub_sat" s_sub_sat u_sub_sat,
        "hadd" s_hadd u_hadd,
        "rhadd" s_rhadd u_rhadd,
        "clamp" s_clamp u_clamp,
        "max" s_max u_max,
        "min" s_min u_min,
        "mad_hi" s_mad_hi u_mad_hi,
        "mad_sat" s_mad_sat u_mad_sat,
        "mul_hi" s_mul_hi u_mul_hi,
        "mad24" s_mad24 u_mad24,
        "mul24" s_mul24 u_mul24,
    ]
    extended("upsample", Std::s_upsample).class(Class::Signed).operands(&[ARG, UNSIGNED]),
    extended("upsample", Std::u_upsample).class(Class::Unsigned),
    core("", Op::UMulExtended).class(Class::Unsigned),
    extended("clz", Std::clz).class(Class::Integer),
    extended("ctz", Std::ctz).class(Class::Integer),
    extended("rotate", Std::rotate).class(Class::Integer),
    core("popcount", Op::BitCount).class(Class::Integer).shape(Shape::BitCount),
    extended("popcount", Std::popcount).class(Class::Integer),
};

const fn test(name: &'static str, op: Op) -> Builtin {
    core(name, op).class(Class::Float).with(Traits::BOOLEAN)
}

pub const RELATIONAL: &[Builtin] = &[
    test("isequal", Op::FOrdEqual),
    test("isnotequal", Op::FUnordNotEqual),
    test("isgreater", Op::FOrdGreaterThan),
    test("isgreaterequal", Op::FOrdGreaterThanEqual),
    test("isless", Op::FOrdLessThan),
    test("islessequal", Op::FOrdLessThanEqual),
    test("islessgreater", Op::FOrdNotEqual),
    test("isordered", Op::Ordered),
    test("isunordered", Op::Unordered),
    test("isfinite", Op::IsFinite),
    test("isinf", Op::IsInf),
    test("isnan", Op::IsNan),
    test("isnormal", Op::IsNormal),
    test("signbit", Op::SignBitSet),
    core("any", Op::Any).class(Class::Integer).shape(Shape::AnyOrAll),
    core("all", Op::All).class(Class::Integer).shape(Shape::AnyOrAll),
    extended("bitselect", Std::bitselect).class(Class::Number),
    extended("select", Std::select).class(Class::Number),
];

/// Forward, the shape picks the instruction from both types, so the first row serves for all.
const fn convert(op: Op, source: &'static [Operand]) -> Builtin {
    let row = core("convert_{type}{n?}{sat?}{round?}", op).class(Class::Number);
    row.shape(Shape::Convert).operands(source).with(Traits::NAMES_RESULT)
}

pub const CONVERSIONS: &[Builtin] = &[
    convert(Op::FConvert, &[ARG]),
    convert(Op::ConvertFToS, &[ARG]),
    convert(Op::ConvertFToU, &[ARG]).with(Traits::UNSIGNED_RESULT),
    convert(Op::ConvertSToF, &[ARG]),
    convert(Op::ConvertUToF, &[UNSIGNED]),
    convert(Op::SConvert, &[ARG]),
    convert(Op::UConvert, &[UNSIGNED]).with(Traits::UNSIGNED_RESULT),
    convert(Op::SatConvertSToU, &[ARG]).with(Traits::UNSIGNED_RESULT),
    convert(Op::SatConvertUToS, &[UNSIGNED]),
    core("", Op::ConvertPtrToU).with(Traits::NAMES_RESULT),
    core("", Op::ConvertUToPtr).with(Traits::NAMES_RESULT),
    core("", Op::Bitcast).with(Traits::NAMES_RESULT),
];
