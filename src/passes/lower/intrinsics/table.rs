//! The rule for each intrinsic, by its name without `llvm.` and without the types at its end.

use spirv::OpenclStd100Op as Cl;

use super::Rule::{self, *};
use super::float::Extremum::{Greatest, Least};
use super::integer::Sign::{Signed, Unsigned};
use super::{bits, classes, constrained, float, hints, integer, masked, matrix, memory, vector};
use crate::ir::BinaryOp::{Add, And, FAdd, FMul, Mul, Or, Sub, Xor};
use crate::ir::IntPredicate::{Sgt, Slt, Ugt, Ult};
use crate::ir::{CastOp, TypeId};

/// The rule for the longest run of whole words at the start of `name` that has one, and that run.
pub(super) fn find(name: &str) -> Option<(&str, Rule)> {
    let mut stems = std::iter::successors(Some(name), |stem| Some(stem.rsplit_once('.')?.0));
    stems
        .find_map(|stem| Some((stem, [math, integers, memory, vectors, hints].iter().find_map(|family| family(stem))?)))
}

pub(super) fn math(stem: &str) -> Option<Rule> {
    Some(match stem {
        "acos" => OpenCl(Cl::acos),
        "asin" => OpenCl(Cl::asin),
        "atan" => OpenCl(Cl::atan),
        "atan2" => OpenCl(Cl::atan2),
        "ceil" => OpenCl(Cl::ceil),
        "copysign" => OpenCl(Cl::copysign),
        "cos" => OpenCl(Cl::cos),
        "cosh" => OpenCl(Cl::cosh),
        "exp" => OpenCl(Cl::exp),
        "exp10" => OpenCl(Cl::exp10),
        "exp2" => OpenCl(Cl::exp2),
        "fabs" => OpenCl(Cl::fabs),
        "floor" => OpenCl(Cl::floor),
        "fma" => OpenCl(Cl::fma),
        "log" => OpenCl(Cl::log),
        "log10" => OpenCl(Cl::log10),
        "log2" => OpenCl(Cl::log2),
        "maxnum" => OpenCl(Cl::fmax),
        "minnum" => OpenCl(Cl::fmin),
        "nearbyint" | "rint" | "roundeven" => OpenCl(Cl::rint),
        "pow" => OpenCl(Cl::pow),
        "round" => OpenCl(Cl::round),
        "sin" => OpenCl(Cl::sin),
        "sinh" => OpenCl(Cl::sinh),
        "sqrt" => OpenCl(Cl::sqrt),
        "tan" => OpenCl(Cl::tan),
        "tanh" => OpenCl(Cl::tanh),
        "trunc" => OpenCl(Cl::trunc),
        "fmuladd" => Lanewise(float::multiply_add),
        "powi" => Lanewise(|e, c| float::with_exponent(e, c, Cl::pown)),
        "ldexp" => Lanewise(|e, c| float::with_exponent(e, c, Cl::ldexp)),
        "frexp" => Lanewise(|e, c| float::with_second_result(e, c, Cl::frexp, TypeId::I32)),
        "modf" => Lanewise(|e, c| float::with_second_result(e, c, Cl::modf, e.cx.scalar(e.type_of(c.args[0])))),
        "sincos" => Lanewise(|e, c| float::pair(e, c, [Cl::sin, Cl::cos])),
        "sincospi" => Lanewise(|e, c| float::pair(e, c, [Cl::sinpi, Cl::cospi])),
        "lround" | "llround" => Lanewise(|e, c| float::round_to_int(e, c, Cl::round)),
        "lrint" | "llrint" => Lanewise(|e, c| float::round_to_int(e, c, Cl::rint)),
        "minimum" => Lanewise(|e, c| Least.or_nan(e, c.args[0], c.args[1], c.flags)),
        "maximum" => Lanewise(|e, c| Greatest.or_nan(e, c.args[0], c.args[1], c.flags)),
        "minimumnum" => Lanewise(|e, c| Least.of_numbers(e, c.args[0], c.args[1], c.flags)),
        "maximumnum" => Lanewise(|e, c| Greatest.of_numbers(e, c.args[0], c.args[1], c.flags)),
        "canonicalize" => Lanewise(float::canonicalize),
        "fptosi.sat" => Lanewise(|e, c| float::to_int_saturated(e, c, CastOp::FpToSi)),
        "fptoui.sat" => Lanewise(|e, c| float::to_int_saturated(e, c, CastOp::FpToUi)),
        "convert.to.fp16" => Expand(float::to_half_bits),
        "convert.from.fp16" => Expand(float::from_half_bits),
        "is.fpclass" => Lanewise(classes::is_in_classes),
        "arithmetic.fence" => Lanewise(hints::arithmetic_fence),
        "fptrunc.round" => Try(constrained::truncate),
        "experimental.constrained" => Try(constrained::constrained),
        "fpbuiltin" => Try(constrained::with_accuracy),
        _ => return None,
    })
}

fn integers(stem: &str) -> Option<Rule> {
    Some(Lanewise(match stem {
        "abs" => integer::abs,
        "smax" => |e, c| e.pick(Sgt, c.args[0], c.args[1]),
        "smin" => |e, c| e.pick(Slt, c.args[0], c.args[1]),
        "umax" => |e, c| e.pick(Ugt, c.args[0], c.args[1]),
        "umin" => |e, c| e.pick(Ult, c.args[0], c.args[1]),
        "scmp" => |e, c| Signed.three_way_compare(e, c),
        "ucmp" => |e, c| Unsigned.three_way_compare(e, c),
        "sadd.with.overflow" => |e, c| Signed.with_overflow(e, c, Add),
        "uadd.with.overflow" => |e, c| Unsigned.with_overflow(e, c, Add),
        "ssub.with.overflow" => |e, c| Signed.with_overflow(e, c, Sub),
        "usub.with.overflow" => |e, c| Unsigned.with_overflow(e, c, Sub),
        "smul.with.overflow" => |e, c| Signed.with_overflow(e, c, Mul),
        "umul.with.overflow" => |e, c| Unsigned.with_overflow(e, c, Mul),
        "sadd.sat" => |e, c| Signed.saturated(e, c, Add, Cl::s_add_sat),
        "uadd.sat" => |e, c| Unsigned.saturated(e, c, Add, Cl::u_add_sat),
        "ssub.sat" => |e, c| Signed.saturated(e, c, Sub, Cl::s_sub_sat),
        "usub.sat" => |e, c| Unsigned.saturated(e, c, Sub, Cl::u_sub_sat),
        "sshl.sat" => |e, c| Signed.saturated_shift(e, c),
        "ushl.sat" => |e, c| Unsigned.saturated_shift(e, c),
        "smul.fix" | "smul.fix.sat" => |e, c| Signed.fixed_point_product(e, c),
        "umul.fix" | "umul.fix.sat" => |e, c| Unsigned.fixed_point_product(e, c),
        "sdiv.fix" | "sdiv.fix.sat" => |e, c| Signed.fixed_point_quotient(e, c),
        "udiv.fix" | "udiv.fix.sat" => |e, c| Unsigned.fixed_point_quotient(e, c),
        "ctpop" => |e, c| bits::count_ones(e, c.args[0]),
        "ctlz" => |e, c| bits::count_leading_zeros(e, c.args[0]),
        "cttz" => |e, c| bits::count_trailing_zeros(e, c.args[0]),
        "bswap" => bits::swap_bytes,
        "bitreverse" => bits::reverse,
        "fshl" => |e, c| bits::funnel_shift(e, c, true),
        "fshr" => |e, c| bits::funnel_shift(e, c, false),
        "clmul" => bits::carryless_product,
        _ => return None,
    }))
}

fn memory(stem: &str) -> Option<Rule> {
    Some(match stem {
        "memcpy" => Try(memory::keep_copy),
        "memcpy.inline" => Try(memory::copy),
        "memmove" => Try(memory::move_bytes),
        "memset" | "memset.inline" => Try(memory::set_bytes),
        "memcpy.element" | "memmove.element" | "memset.element" => Try(super::unknown),
        "experimental.memset.pattern" => Try(memory::set_pattern),
        "ptrmask" => Lanewise(memory::mask_pointer),
        "load.relative" => Expand(memory::load_relative),
        "stacksave" => Try(|e, c| memory::stack(e, c, spirv::Op::SaveMemoryINTEL)),
        "stackrestore" => Try(|e, c| memory::stack(e, c, spirv::Op::RestoreMemoryINTEL)),
        "masked.load" => Try(|e, c| masked::load(e, c, masked::Addresses::Consecutive)),
        "masked.expandload" => Try(|e, c| masked::load(e, c, masked::Addresses::Packed)),
        "masked.gather" => Try(|e, c| masked::load(e, c, masked::Addresses::Given)),
        "masked.store" => Try(|e, c| masked::store(e, c, masked::Addresses::Consecutive)),
        "masked.compressstore" => Try(|e, c| masked::store(e, c, masked::Addresses::Packed)),
        "masked.scatter" => Try(|e, c| masked::store(e, c, masked::Addresses::Given)),
        _ => return None,
    })
}

fn vectors(stem: &str) -> Option<Rule> {
    Some(Expand(match stem {
        "vector.reduce.add" => |e, c| vector::reduce(e, c, |e, a, b| e.binary(Add, a, b)),
        "vector.reduce.mul" => |e, c| vector::reduce(e, c, |e, a, b| e.binary(Mul, a, b)),
        "vector.reduce.and" => |e, c| vector::reduce(e, c, |e, a, b| e.binary(And, a, b)),
        "vector.reduce.or" => |e, c| vector::reduce(e, c, |e, a, b| e.binary(Or, a, b)),
        "vector.reduce.xor" => |e, c| vector::reduce(e, c, |e, a, b| e.binary(Xor, a, b)),
        "vector.reduce.smax" => |e, c| vector::reduce(e, c, |e, a, b| e.pick(Sgt, a, b)),
        "vector.reduce.smin" => |e, c| vector::reduce(e, c, |e, a, b| e.pick(Slt, a, b)),
        "vector.reduce.umax" => |e, c| vector::reduce(e, c, |e, a, b| e.pick(Ugt, a, b)),
        "vector.reduce.umin" => |e, c| vector::reduce(e, c, |e, a, b| e.pick(Ult, a, b)),
        "vector.reduce.fmax" => |e, c| vector::reduce(e, c, |e, a, b| e.opencl(Cl::fmax, &[a, b])),
        "vector.reduce.fmin" => |e, c| vector::reduce(e, c, |e, a, b| e.opencl(Cl::fmin, &[a, b])),
        "vector.reduce.fmaximum" => |e, c| vector::reduce(e, c, |e, a, b| Greatest.or_nan(e, a, b, c.flags)),
        "vector.reduce.fminimum" => |e, c| vector::reduce(e, c, |e, a, b| Least.or_nan(e, a, b, c.flags)),
        "vector.reduce.fadd" => |e, c| vector::reduce_in_order(e, c, FAdd),
        "vector.reduce.fmul" => |e, c| vector::reduce_in_order(e, c, FMul),
        "vector.partial.reduce.add" => |e, c| vector::reduce_partly(e, c, Add),
        "vector.partial.reduce.fadd" => |e, c| vector::reduce_partly(e, c, FAdd),
        "vector.reverse" => vector::reverse,
        "vector.splice.left" => |e, c| vector::splice(e, c, true),
        "vector.splice.right" => |e, c| vector::splice(e, c, false),
        "vector.insert" => vector::insert,
        "vector.extract" => vector::extract,
        "stepvector" => vector::steps,
        "get.active.lane.mask" => vector::active_lanes,
        "experimental.cttz.elts" => vector::first_set_lane,
        "experimental.vector.extract.last.active" => vector::last_active,
        "experimental.vector.compress" => vector::compress,
        "experimental.vector.match" => vector::matches,
        "matrix.transpose" => matrix::transpose,
        "matrix.multiply" => matrix::multiply,
        "matrix.column.major.load" => matrix::load,
        "matrix.column.major.store" => matrix::store,
        _ => match stem.trim_end_matches(|digit: char| digit.is_ascii_digit()) {
            "vector.interleave" => vector::interleave,
            "vector.deinterleave" => vector::deinterleave,
            _ => return None,
        },
    }))
}

fn hints(stem: &str) -> Option<Rule> {
    Some(match stem {
        "lifetime" | "dbg" | "var.annotation" | "ptr.annotation" => Keep,
        "assume" => Try(hints::assume),
        "expect" => Lanewise(hints::expect),
        "is.constant" => Expand(hints::is_constant),
        "objectsize" => Expand(hints::unknown_size),
        "allow.runtime.check" | "allow.ubsan.check" | "experimental.widenable.condition" => {
            Expand(|e, _| e.cx.bool(true).into())
        }
        "allow.sanitize" => Expand(|e, _| e.cx.bool(false).into()),
        "get.rounding" => Expand(hints::rounding_mode),
        "annotation" | "launder.invariant.group" | "strip.invariant.group" | "ssa.copy" | "preserve.static.offset" => {
            Expand(|_, c| c.args[0])
        }
        "trap" | "debugtrap" | "ubsantrap" => Try(hints::trap),
        "prefetch" | "donothing" | "sideeffect" | "fake.use" | "invariant" => Drop,
        "pseudoprobe" | "pcmarker" | "instrprof" | "codeview.annotation" | "experimental.noalias.scope.decl" => Drop,
        "experimental.convergence" => Drop,
        _ => return None,
    })
}
