//! The rule for each intrinsic.

use spirv::OpenclStd100Op as Cl;

use super::Rule::{self, *};
use super::float::Extremum::{Greatest, Least};
use super::integer::Sign::{Signed, Unsigned};
use super::{bits, classes, constrained, float, hints, integer, masked, matrix, memory, vector};
use crate::ir::BinaryOp::{Add, And, FAdd, FMul, Mul, Or, SDiv, SRem, Sub, UDiv, URem, Xor};
use crate::ir::IntPredicate::{Sgt, Slt, Ugt, Ult};
use crate::ir::Intrinsic::{self, *};
use crate::ir::{CastOp, TypeId};

pub(super) fn rule(intrinsic: Intrinsic) -> Rule {
    [math, integers, memory, vectors, hints].iter().find_map(|family| family(intrinsic)).unwrap_or(Try(super::unknown))
}

fn math(intrinsic: Intrinsic) -> Option<Rule> {
    Some(match intrinsic {
        Acos => OpenCl(Cl::acos),
        Asin => OpenCl(Cl::asin),
        Atan => OpenCl(Cl::atan),
        Atan2 => OpenCl(Cl::atan2),
        Ceil => OpenCl(Cl::ceil),
        Copysign => OpenCl(Cl::copysign),
        Cos => OpenCl(Cl::cos),
        Cosh => OpenCl(Cl::cosh),
        Exp => OpenCl(Cl::exp),
        Exp10 => OpenCl(Cl::exp10),
        Exp2 => OpenCl(Cl::exp2),
        Fabs => OpenCl(Cl::fabs),
        Floor => OpenCl(Cl::floor),
        Fma => OpenCl(Cl::fma),
        Log => OpenCl(Cl::log),
        Log10 => OpenCl(Cl::log10),
        Log2 => OpenCl(Cl::log2),
        Maxnum => OpenCl(Cl::fmax),
        Minnum => OpenCl(Cl::fmin),
        Nearbyint | Rint | Roundeven => OpenCl(Cl::rint),
        Pow => OpenCl(Cl::pow),
        Round => OpenCl(Cl::round),
        Sin => OpenCl(Cl::sin),
        Sinh => OpenCl(Cl::sinh),
        Sqrt => OpenCl(Cl::sqrt),
        Tan => OpenCl(Cl::tan),
        Tanh => OpenCl(Cl::tanh),
        Trunc => OpenCl(Cl::trunc),
        Fmuladd => Lanewise(float::multiply_add),
        Powi => Lanewise(|e, c| float::with_exponent(e, c, Cl::pown)),
        Ldexp => Lanewise(|e, c| float::with_exponent(e, c, Cl::ldexp)),
        Frexp => Lanewise(|e, c| float::with_second_result(e, c, Cl::frexp, TypeId::I32)),
        Modf => Lanewise(|e, c| float::with_second_result(e, c, Cl::modf, e.cx.scalar(e.type_of(c.args[0])))),
        Sincos => Lanewise(|e, c| float::pair(e, c, [Cl::sin, Cl::cos])),
        Sincospi => Lanewise(|e, c| float::pair(e, c, [Cl::sinpi, Cl::cospi])),
        Lround | Llround => Lanewise(|e, c| float::round_to_int(e, c, Cl::round)),
        Lrint | Llrint => Lanewise(|e, c| float::round_to_int(e, c, Cl::rint)),
        Minimum => Lanewise(|e, c| Least.or_nan(e, c.args[0], c.args[1], c.flags)),
        Maximum => Lanewise(|e, c| Greatest.or_nan(e, c.args[0], c.args[1], c.flags)),
        Minimumnum => Lanewise(|e, c| Least.of_numbers(e, c.args[0], c.args[1], c.flags)),
        Maximumnum => Lanewise(|e, c| Greatest.of_numbers(e, c.args[0], c.args[1], c.flags)),
        Canonicalize => Lanewise(float::canonicalize),
        FpToSiSat => Lanewise(|e, c| float::to_int_saturated(e, c, CastOp::FpToSi)),
        FpToUiSat => Lanewise(|e, c| float::to_int_saturated(e, c, CastOp::FpToUi)),
        ConvertToFp16 => Expand(float::to_half_bits),
        ConvertFromFp16 => Expand(float::from_half_bits),
        IsFpClass => Lanewise(classes::is_in_classes),
        ArithmeticFence => Lanewise(hints::arithmetic_fence),
        FpTruncRound => Try(constrained::truncate),
        _ if intrinsic.unconstrained().is_some() => Try(constrained::constrained),
        FpBuiltin => Try(constrained::with_accuracy),
        _ => return None,
    })
}

fn integers(intrinsic: Intrinsic) -> Option<Rule> {
    Some(Lanewise(match intrinsic {
        Abs => integer::abs,
        Smax => |e, c| e.pick(Sgt, c.args[0], c.args[1]),
        Smin => |e, c| e.pick(Slt, c.args[0], c.args[1]),
        Umax => |e, c| e.pick(Ugt, c.args[0], c.args[1]),
        Umin => |e, c| e.pick(Ult, c.args[0], c.args[1]),
        Scmp => |e, c| Signed.three_way_compare(e, c),
        Ucmp => |e, c| Unsigned.three_way_compare(e, c),
        SaddWithOverflow => |e, c| Signed.with_overflow(e, c, Add),
        UaddWithOverflow => |e, c| Unsigned.with_overflow(e, c, Add),
        SsubWithOverflow => |e, c| Signed.with_overflow(e, c, Sub),
        UsubWithOverflow => |e, c| Unsigned.with_overflow(e, c, Sub),
        SmulWithOverflow => |e, c| Signed.with_overflow(e, c, Mul),
        UmulWithOverflow => |e, c| Unsigned.with_overflow(e, c, Mul),
        SaddSat => |e, c| Signed.saturated(e, c, Add, Cl::s_add_sat),
        UaddSat => |e, c| Unsigned.saturated(e, c, Add, Cl::u_add_sat),
        SsubSat => |e, c| Signed.saturated(e, c, Sub, Cl::s_sub_sat),
        UsubSat => |e, c| Unsigned.saturated(e, c, Sub, Cl::u_sub_sat),
        SshlSat => |e, c| Signed.saturated_shift(e, c),
        UshlSat => |e, c| Unsigned.saturated_shift(e, c),
        SmulFix | SmulFixSat => |e, c| Signed.fixed_point_product(e, c),
        UmulFix | UmulFixSat => |e, c| Unsigned.fixed_point_product(e, c),
        SdivFix | SdivFixSat => |e, c| Signed.fixed_point_quotient(e, c),
        UdivFix | UdivFixSat => |e, c| Unsigned.fixed_point_quotient(e, c),
        Ctpop => |e, c| bits::count_ones(e, c.args[0]),
        Ctlz => |e, c| bits::count_leading_zeros(e, c.args[0]),
        Cttz => |e, c| bits::count_trailing_zeros(e, c.args[0]),
        Bswap => bits::swap_bytes,
        BitReverse => bits::reverse,
        Fshl | Fshr => bits::funnel_shift,
        Clmul => bits::carryless_product,
        Pdep => bits::deposit,
        Pext => bits::extract,
        MaskedSdiv => |e, c| masked::divide(e, c, SDiv),
        MaskedUdiv => |e, c| masked::divide(e, c, UDiv),
        MaskedSrem => |e, c| masked::divide(e, c, SRem),
        MaskedUrem => |e, c| masked::divide(e, c, URem),
        _ => return None,
    }))
}

fn memory(intrinsic: Intrinsic) -> Option<Rule> {
    Some(match intrinsic {
        Memcpy => Try(memory::keep_copy),
        MemcpyInline => Try(memory::copy),
        Memmove => Try(memory::move_bytes),
        Memset | MemsetInline => Try(memory::set_bytes),
        MemsetPattern => Try(memory::set_pattern),
        PtrMask => Lanewise(memory::mask_pointer),
        LoadRelative => Expand(memory::load_relative),
        StackSave => Try(|e, c| memory::stack(e, c, spirv::Op::SaveMemoryINTEL)),
        StackRestore => Try(|e, c| memory::stack(e, c, spirv::Op::RestoreMemoryINTEL)),
        MaskedLoad => Try(|e, c| masked::load(e, c, masked::Addresses::Consecutive)),
        MaskedExpandLoad => Try(|e, c| masked::load(e, c, masked::Addresses::Packed)),
        MaskedGather => Try(|e, c| masked::load(e, c, masked::Addresses::Given)),
        MaskedStore => Try(|e, c| masked::store(e, c, masked::Addresses::Consecutive)),
        MaskedCompressStore => Try(|e, c| masked::store(e, c, masked::Addresses::Packed)),
        MaskedScatter => Try(|e, c| masked::store(e, c, masked::Addresses::Given)),
        _ => return None,
    })
}

fn vectors(intrinsic: Intrinsic) -> Option<Rule> {
    Some(Expand(match intrinsic {
        ReduceAdd => |e, c| vector::reduce(e, c, |e, a, b| e.binary(Add, a, b)),
        ReduceMul => |e, c| vector::reduce(e, c, |e, a, b| e.binary(Mul, a, b)),
        ReduceAnd => |e, c| vector::reduce(e, c, |e, a, b| e.binary(And, a, b)),
        ReduceOr => |e, c| vector::reduce(e, c, |e, a, b| e.binary(Or, a, b)),
        ReduceXor => |e, c| vector::reduce(e, c, |e, a, b| e.binary(Xor, a, b)),
        ReduceSmax => |e, c| vector::reduce(e, c, |e, a, b| e.pick(Sgt, a, b)),
        ReduceSmin => |e, c| vector::reduce(e, c, |e, a, b| e.pick(Slt, a, b)),
        ReduceUmax => |e, c| vector::reduce(e, c, |e, a, b| e.pick(Ugt, a, b)),
        ReduceUmin => |e, c| vector::reduce(e, c, |e, a, b| e.pick(Ult, a, b)),
        ReduceFMax => |e, c| vector::reduce(e, c, |e, a, b| e.opencl(Cl::fmax, &[a, b])),
        ReduceFMin => |e, c| vector::reduce(e, c, |e, a, b| e.opencl(Cl::fmin, &[a, b])),
        ReduceFMaximum => |e, c| vector::reduce(e, c, |e, a, b| Greatest.or_nan(e, a, b, c.flags)),
        ReduceFMinimum => |e, c| vector::reduce(e, c, |e, a, b| Least.or_nan(e, a, b, c.flags)),
        ReduceFAdd => |e, c| vector::reduce_in_order(e, c, FAdd),
        ReduceFMul => |e, c| vector::reduce_in_order(e, c, FMul),
        PartialReduceAdd => |e, c| vector::reduce_partly(e, c, Add),
        PartialReduceFAdd => |e, c| vector::reduce_partly(e, c, FAdd),
        VectorReverse => vector::reverse,
        SpliceLeft => |e, c| vector::splice(e, c, true),
        SpliceRight => |e, c| vector::splice(e, c, false),
        VectorInsert => vector::insert,
        VectorExtract => vector::extract,
        StepVector => vector::steps,
        ActiveLaneMask => vector::active_lanes,
        CttzElements => vector::first_set_lane,
        ExtractLastActive => vector::last_active,
        VectorCompress => vector::compress,
        VectorMatch => vector::matches,
        MatrixTranspose => matrix::transpose,
        MatrixMultiply => matrix::multiply,
        MatrixLoad => matrix::load,
        MatrixStore => matrix::store,
        Interleave2 | Interleave3 | Interleave4 | Interleave5 | Interleave6 | Interleave7 | Interleave8 => {
            vector::interleave
        }
        Deinterleave2 | Deinterleave3 | Deinterleave4 | Deinterleave5 | Deinterleave6 | Deinterleave7
        | Deinterleave8 => vector::deinterleave,
        _ => return None,
    }))
}

fn hints(intrinsic: Intrinsic) -> Option<Rule> {
    Some(match intrinsic {
        LifetimeStart | LifetimeEnd | Debug | VarAnnotation | PtrAnnotation => Keep,
        Assume => Try(hints::assume),
        Expect | ExpectWithProbability => Lanewise(hints::expect),
        IsConstant => Expand(hints::is_constant),
        ObjectSize => Expand(hints::unknown_size),
        AllowRuntimeCheck | AllowUbsanCheck | WidenableCondition => Expand(|e, _| e.cx.bool(true).into()),
        AllowSanitize => Expand(|e, _| e.cx.bool(false).into()),
        GetRounding => Expand(hints::rounding_mode),
        Annotation | LaunderInvariantGroup | StripInvariantGroup | SsaCopy | PreserveStaticOffset => {
            Expand(|_, c| c.args[0])
        }
        Prefetch | DoNothing | SideEffect | FakeUse | InvariantStart | InvariantEnd => Drop,
        PseudoProbe | PcMarker | InstrProf | CodeviewAnnotation | NoAliasScopeDecl => Drop,
        Convergence => Drop,
        _ => return None,
    })
}
