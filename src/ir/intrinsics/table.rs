//! The table of intrinsics. A row has the variant, the name after `llvm.`, the signature, and the history.

use super::OldArguments::{self, *};
use super::Unconstrained::{self, *};
use super::signature::Class::{self, Float, FloatVector, Int, IntVector, ScalarInt, ScalarPointer, Value};
use super::signature::Pattern::{self, Any, BytePointer, Immediate, Is, Lane, Lanewise, Mask, Part, Same};
use super::{Former, Prototype, Row};
use crate::ir::{BinaryOp, CastOp, Op, TypeId};

macro_rules! intrinsics {
    ($($variant:ident $name:literal $row:expr;)*) => {
        /// One of LLVM's intrinsics, whatever its overload.
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
        pub enum Intrinsic {
            $($variant,)*
            /// Any that has no row.
            Unknown,
        }

        static ROWS: &[(&str, Row)] = &[$((concat!("llvm.", $name), $row),)* ("llvm", FAMILY)];

        impl Intrinsic {
            pub(super) const ALL: &[Self] = &[$(Self::$variant),*];
        }
    };
}

impl Intrinsic {
    /// Its current name, without the types at its end.
    pub fn name(self) -> &'static str {
        ROWS[self as usize].0
    }

    pub(super) fn row(self) -> &'static Row {
        &ROWS[self as usize].1
    }
}

intrinsics! {
    // Floats
    Acos "acos" FLOAT_1.since(19);
    Asin "asin" FLOAT_1.since(19);
    Atan "atan" FLOAT_1.since(19);
    Canonicalize "canonicalize" FLOAT_1;
    Ceil "ceil" FLOAT_1;
    Cos "cos" FLOAT_1;
    Cosh "cosh" FLOAT_1.since(19);
    Exp "exp" FLOAT_1;
    Exp10 "exp10" FLOAT_1.since(18);
    Exp2 "exp2" FLOAT_1;
    Fabs "fabs" FLOAT_1;
    Floor "floor" FLOAT_1;
    Log "log" FLOAT_1;
    Log10 "log10" FLOAT_1;
    Log2 "log2" FLOAT_1;
    Nearbyint "nearbyint" FLOAT_1;
    Rint "rint" FLOAT_1;
    Round "round" FLOAT_1;
    Roundeven "roundeven" FLOAT_1;
    Sin "sin" FLOAT_1;
    Sinh "sinh" FLOAT_1.since(19);
    Sqrt "sqrt" FLOAT_1;
    Tan "tan" FLOAT_1.since(19);
    Tanh "tanh" FLOAT_1.since(19);
    Trunc "trunc" FLOAT_1;
    ArithmeticFence "arithmetic.fence" FLOAT_1;
    Atan2 "atan2" FLOAT_2.since(20);
    Copysign "copysign" FLOAT_2;
    Maximum "maximum" FLOAT_2;
    Maximumnum "maximumnum" FLOAT_2.since(20);
    Maxnum "maxnum" FLOAT_2;
    Minimum "minimum" FLOAT_2;
    Minimumnum "minimumnum" FLOAT_2.since(20);
    Minnum "minnum" FLOAT_2;
    Pow "pow" FLOAT_2;
    Fma "fma" FLOAT_3;
    Fmuladd "fmuladd" FLOAT_3;
    Powi "powi" takes(&[FLOAT], &[T0, INT]);
    Ldexp "ldexp" takes(&[FLOAT], &[T0, INT]).since(17);
    Frexp "frexp" takes(&[FLOAT, Lanewise(Int)], &[T0]).since(17);
    Modf "modf" takes(&[T0, T0], &[FLOAT]).since(21);
    Sincos "sincos" takes(&[T0, T0], &[FLOAT]).since(20);
    Sincospi "sincospi" takes(&[T0, T0], &[FLOAT]).since(21);
    Lround "lround" FLOAT_TO_INT;
    Llround "llround" FLOAT_TO_INT;
    Lrint "lrint" FLOAT_TO_INT;
    Llrint "llrint" FLOAT_TO_INT;
    FpToSiSat "fptosi.sat" FLOAT_TO_INT;
    FpToUiSat "fptoui.sat" FLOAT_TO_INT;
    FpTruncRound "fptrunc.round" takes(&[FLOAT], &[Lanewise(Float), METADATA]).since(15);
    ConvertToFp16 "convert.to.fp16" takes(&[I16], &[FLOAT]);
    ConvertFromFp16 "convert.from.fp16" takes(&[FLOAT], &[I16]);
    IsFpClass "is.fpclass" takes(&[Mask], &[FLOAT, IMMEDIATE_I32]).since(15);
    GetRounding "get.rounding" takes(&[I32], &[]).formerly(&[renamed(16, "llvm.flt.rounds")]);
    SetRounding "set.rounding" takes(&[], &[I32]);

    // Floats with a rounding mode and exceptions, or with exceptions alone
    ConstrainedFAdd "experimental.constrained.fadd" ROUNDED_2.constrains(binary(BinaryOp::FAdd));
    ConstrainedFSub "experimental.constrained.fsub" ROUNDED_2.constrains(binary(BinaryOp::FSub));
    ConstrainedFMul "experimental.constrained.fmul" ROUNDED_2.constrains(binary(BinaryOp::FMul));
    ConstrainedFDiv "experimental.constrained.fdiv" ROUNDED_2.constrains(binary(BinaryOp::FDiv));
    ConstrainedFRem "experimental.constrained.frem" ROUNDED_2.constrains(binary(BinaryOp::FRem));
    ConstrainedSiToFp "experimental.constrained.sitofp" ROUNDED_FROM_INT.constrains(cast(CastOp::SiToFp));
    ConstrainedUiToFp "experimental.constrained.uitofp" ROUNDED_FROM_INT.constrains(cast(CastOp::UiToFp));
    ConstrainedFpToSi "experimental.constrained.fptosi" STRICT_TO_INT.constrains(cast(CastOp::FpToSi));
    ConstrainedFpToUi "experimental.constrained.fptoui" STRICT_TO_INT.constrains(cast(CastOp::FpToUi));
    ConstrainedFpTrunc "experimental.constrained.fptrunc" ROUNDED_RESIZE.constrains(cast(CastOp::FpTrunc));
    ConstrainedFpExt "experimental.constrained.fpext" STRICT_RESIZE.constrains(cast(CastOp::FpExt));
    ConstrainedFCmp "experimental.constrained.fcmp" STRICT_COMPARISON.constrains(Comparison);
    ConstrainedFCmpSignaling "experimental.constrained.fcmps" STRICT_COMPARISON.constrains(Comparison);
    ConstrainedAcos "experimental.constrained.acos" ROUNDED_1.constrains(Call(Intrinsic::Acos)).since(19);
    ConstrainedAsin "experimental.constrained.asin" ROUNDED_1.constrains(Call(Intrinsic::Asin)).since(19);
    ConstrainedAtan "experimental.constrained.atan" ROUNDED_1.constrains(Call(Intrinsic::Atan)).since(19);
    ConstrainedCos "experimental.constrained.cos" ROUNDED_1.constrains(Call(Intrinsic::Cos));
    ConstrainedCosh "experimental.constrained.cosh" ROUNDED_1.constrains(Call(Intrinsic::Cosh)).since(19);
    ConstrainedExp "experimental.constrained.exp" ROUNDED_1.constrains(Call(Intrinsic::Exp));
    ConstrainedExp2 "experimental.constrained.exp2" ROUNDED_1.constrains(Call(Intrinsic::Exp2));
    ConstrainedLog "experimental.constrained.log" ROUNDED_1.constrains(Call(Intrinsic::Log));
    ConstrainedLog10 "experimental.constrained.log10" ROUNDED_1.constrains(Call(Intrinsic::Log10));
    ConstrainedLog2 "experimental.constrained.log2" ROUNDED_1.constrains(Call(Intrinsic::Log2));
    ConstrainedNearbyint "experimental.constrained.nearbyint" ROUNDED_1.constrains(Call(Intrinsic::Nearbyint));
    ConstrainedRint "experimental.constrained.rint" ROUNDED_1.constrains(Call(Intrinsic::Rint));
    ConstrainedSin "experimental.constrained.sin" ROUNDED_1.constrains(Call(Intrinsic::Sin));
    ConstrainedSinh "experimental.constrained.sinh" ROUNDED_1.constrains(Call(Intrinsic::Sinh)).since(19);
    ConstrainedSqrt "experimental.constrained.sqrt" ROUNDED_1.constrains(Call(Intrinsic::Sqrt));
    ConstrainedTan "experimental.constrained.tan" ROUNDED_1.constrains(Call(Intrinsic::Tan)).since(19);
    ConstrainedTanh "experimental.constrained.tanh" ROUNDED_1.constrains(Call(Intrinsic::Tanh)).since(19);
    ConstrainedAtan2 "experimental.constrained.atan2" ROUNDED_2.constrains(Call(Intrinsic::Atan2)).since(20);
    ConstrainedPow "experimental.constrained.pow" ROUNDED_2.constrains(Call(Intrinsic::Pow));
    ConstrainedFma "experimental.constrained.fma" ROUNDED_3.constrains(Call(Intrinsic::Fma));
    ConstrainedFmuladd "experimental.constrained.fmuladd" ROUNDED_3.constrains(Call(Intrinsic::Fmuladd));
    ConstrainedLrint "experimental.constrained.lrint" ROUNDED_TO_INT.constrains(Call(Intrinsic::Lrint));
    ConstrainedLlrint "experimental.constrained.llrint" ROUNDED_TO_INT.constrains(Call(Intrinsic::Llrint));
    ConstrainedCeil "experimental.constrained.ceil" STRICT_1.constrains(Call(Intrinsic::Ceil));
    ConstrainedFloor "experimental.constrained.floor" STRICT_1.constrains(Call(Intrinsic::Floor));
    ConstrainedRound "experimental.constrained.round" STRICT_1.constrains(Call(Intrinsic::Round));
    ConstrainedRoundeven "experimental.constrained.roundeven" STRICT_1.constrains(Call(Intrinsic::Roundeven));
    ConstrainedTrunc "experimental.constrained.trunc" STRICT_1.constrains(Call(Intrinsic::Trunc));
    ConstrainedMaximum "experimental.constrained.maximum" STRICT_2.constrains(Call(Intrinsic::Maximum));
    ConstrainedMaxnum "experimental.constrained.maxnum" STRICT_2.constrains(Call(Intrinsic::Maxnum));
    ConstrainedMinimum "experimental.constrained.minimum" STRICT_2.constrains(Call(Intrinsic::Minimum));
    ConstrainedMinnum "experimental.constrained.minnum" STRICT_2.constrains(Call(Intrinsic::Minnum));
    ConstrainedLround "experimental.constrained.lround" STRICT_TO_INT.constrains(Call(Intrinsic::Lround));
    ConstrainedLlround "experimental.constrained.llround" STRICT_TO_INT.constrains(Call(Intrinsic::Llround));
    ConstrainedPowi "experimental.constrained.powi" ROUNDED_POWER.constrains(Call(Intrinsic::Powi));
    ConstrainedLdexp "experimental.constrained.ldexp" ROUNDED_SCALING.constrains(Call(Intrinsic::Ldexp)).since(17);

    // Integers
    Abs "abs" takes(&[INT], &[T0, IMMEDIATE_BOOL]);
    Ctlz "ctlz" takes(&[INT], &[T0, IMMEDIATE_BOOL]);
    Cttz "cttz" takes(&[INT], &[T0, IMMEDIATE_BOOL]);
    BitReverse "bitreverse" INT_1;
    Bswap "bswap" INT_1;
    Ctpop "ctpop" INT_1;
    Smax "smax" INT_2;
    Smin "smin" INT_2;
    Umax "umax" INT_2;
    Umin "umin" INT_2;
    SaddSat "sadd.sat" INT_2;
    UaddSat "uadd.sat" INT_2;
    SsubSat "ssub.sat" INT_2;
    UsubSat "usub.sat" INT_2;
    SshlSat "sshl.sat" INT_2;
    UshlSat "ushl.sat" INT_2;
    Clmul "clmul" INT_2.since(22);
    Pdep "pdep" INT_2.since(23);
    Pext "pext" INT_2.since(23);
    Fshl "fshl" takes(&[INT], &[T0, T0, T0]);
    Fshr "fshr" takes(&[INT], &[T0, T0, T0]);
    Scmp "scmp" takes(&[INT], &[Lanewise(Int), T1]).since(19);
    Ucmp "ucmp" takes(&[INT], &[Lanewise(Int), T1]).since(19);
    SaddWithOverflow "sadd.with.overflow" WITH_OVERFLOW;
    UaddWithOverflow "uadd.with.overflow" WITH_OVERFLOW;
    SsubWithOverflow "ssub.with.overflow" WITH_OVERFLOW;
    UsubWithOverflow "usub.with.overflow" WITH_OVERFLOW;
    SmulWithOverflow "smul.with.overflow" WITH_OVERFLOW;
    UmulWithOverflow "umul.with.overflow" WITH_OVERFLOW;
    SmulFix "smul.fix" FIXED_POINT;
    SmulFixSat "smul.fix.sat" FIXED_POINT;
    UmulFix "umul.fix" FIXED_POINT;
    UmulFixSat "umul.fix.sat" FIXED_POINT;
    SdivFix "sdiv.fix" FIXED_POINT;
    SdivFixSat "sdiv.fix.sat" FIXED_POINT;
    UdivFix "udiv.fix" FIXED_POINT;
    UdivFixSat "udiv.fix.sat" FIXED_POINT;
    MaskedSdiv "masked.sdiv" takes(&[Any(IntVector)], &[T0, T0, Mask]).since(23);
    MaskedUdiv "masked.udiv" takes(&[Any(IntVector)], &[T0, T0, Mask]).since(23);
    MaskedSrem "masked.srem" takes(&[Any(IntVector)], &[T0, T0, Mask]).since(23);
    MaskedUrem "masked.urem" takes(&[Any(IntVector)], &[T0, T0, Mask]).since(23);

    // Memory
    Memcpy "memcpy" COPY;
    MemcpyInline "memcpy.inline" COPY;
    Memmove "memmove" COPY;
    Memset "memset" FILL;
    MemsetInline "memset.inline" FILL.since(15);
    MemsetPattern "experimental.memset.pattern" takes(&[], &[POINTER, Any(Value), Any(ScalarInt), IMMEDIATE_BOOL]).since(20);
    PtrMask "ptrmask" takes(&[Any(Class::Pointer)], &[T0, Lanewise(Int)]);
    LoadRelative "load.relative" takes(&[BytePointer], &[BytePointer, Any(ScalarInt)]);
    LifetimeStart "lifetime.start" LIFETIME;
    LifetimeEnd "lifetime.end" LIFETIME;
    StackSave "stacksave" takes(&[POINTER], &[]).formerly(&[before(18, &[BytePointer], &[])]);
    StackRestore "stackrestore" takes(&[], &[POINTER]).formerly(&[before(18, &[], &[BytePointer])]);
    MaskedLoad "masked.load" takes(&[VECTOR], &[POINTER, Mask, T0])
        .formerly(&[before(22, &[VECTOR], &[POINTER, IMMEDIATE_I32, Mask, T0]).with(AlignmentAfter(0))]);
    MaskedGather "masked.gather" takes(&[VECTOR], &[POINTERS, Mask, T0])
        .formerly(&[before(22, &[VECTOR], &[POINTERS, IMMEDIATE_I32, Mask, T0]).with(AlignmentAfter(0))]);
    MaskedStore "masked.store" takes(&[], &[VECTOR, POINTER, Mask])
        .formerly(&[before(22, &[], &[VECTOR, POINTER, IMMEDIATE_I32, Mask]).with(AlignmentAfter(1))]);
    MaskedScatter "masked.scatter" takes(&[], &[VECTOR, POINTERS, Mask])
        .formerly(&[before(22, &[], &[VECTOR, POINTERS, IMMEDIATE_I32, Mask]).with(AlignmentAfter(1))]);
    MaskedExpandLoad "masked.expandload" takes(&[VECTOR], &[POINTER, Mask, T0])
        .formerly(&[before(23, &[VECTOR], &[Pattern::Pointer, Mask, T0])]);
    MaskedCompressStore "masked.compressstore" takes(&[], &[VECTOR, POINTER, Mask])
        .formerly(&[before(23, &[], &[VECTOR, Pattern::Pointer, Mask])]);

    // Vectors and matrices
    ReduceAdd "vector.reduce.add" takes(&[Lane], &[Any(IntVector)]);
    ReduceMul "vector.reduce.mul" takes(&[Lane], &[Any(IntVector)]);
    ReduceAnd "vector.reduce.and" takes(&[Lane], &[Any(IntVector)]);
    ReduceOr "vector.reduce.or" takes(&[Lane], &[Any(IntVector)]);
    ReduceXor "vector.reduce.xor" takes(&[Lane], &[Any(IntVector)]);
    ReduceSmax "vector.reduce.smax" takes(&[Lane], &[Any(IntVector)]);
    ReduceSmin "vector.reduce.smin" takes(&[Lane], &[Any(IntVector)]);
    ReduceUmax "vector.reduce.umax" takes(&[Lane], &[Any(IntVector)]);
    ReduceUmin "vector.reduce.umin" takes(&[Lane], &[Any(IntVector)]);
    ReduceFMax "vector.reduce.fmax" takes(&[Lane], &[Any(FloatVector)]);
    ReduceFMin "vector.reduce.fmin" takes(&[Lane], &[Any(FloatVector)]);
    ReduceFMaximum "vector.reduce.fmaximum" takes(&[Lane], &[Any(FloatVector)]).since(17);
    ReduceFMinimum "vector.reduce.fminimum" takes(&[Lane], &[Any(FloatVector)]).since(17);
    ReduceFAdd "vector.reduce.fadd" takes(&[Lane], &[Lane, Any(FloatVector)]);
    ReduceFMul "vector.reduce.fmul" takes(&[Lane], &[Lane, Any(FloatVector)]);
    PartialReduceAdd "vector.partial.reduce.add" takes(&[T0], &[Any(IntVector), Any(IntVector)]).since(19)
        .formerly(&[renamed(22, "llvm.experimental.vector.partial.reduce.add")]);
    PartialReduceFAdd "vector.partial.reduce.fadd" takes(&[T0], &[Any(FloatVector), Any(FloatVector)]).since(22);
    VectorReverse "vector.reverse" takes(&[VECTOR], &[T0])
        .formerly(&[renamed(19, "llvm.experimental.vector.reverse")]);
    SpliceLeft "vector.splice.left" SPLICE.formerly(&[
        renamed(19, "llvm.experimental.vector.splice").with(SignedOffset),
        renamed(22, "llvm.vector.splice").with(SignedOffset),
    ]);
    SpliceRight "vector.splice.right" SPLICE.since(22);
    VectorInsert "vector.insert" takes(&[VECTOR], &[T0, VECTOR, IMMEDIATE_I64])
        .formerly(&[renamed(15, "llvm.experimental.vector.insert")]);
    VectorExtract "vector.extract" takes(&[VECTOR], &[VECTOR, IMMEDIATE_I64])
        .formerly(&[renamed(15, "llvm.experimental.vector.extract")]);
    Interleave2 "vector.interleave2" takes(&[VECTOR], &[Part(2); 2]).since(17)
        .formerly(&[renamed(19, "llvm.experimental.vector.interleave2")]);
    Interleave3 "vector.interleave3" takes(&[VECTOR], &[Part(3); 3]).since(21);
    Interleave4 "vector.interleave4" takes(&[VECTOR], &[Part(4); 4]).since(21);
    Interleave5 "vector.interleave5" takes(&[VECTOR], &[Part(5); 5]).since(21);
    Interleave6 "vector.interleave6" takes(&[VECTOR], &[Part(6); 6]).since(21);
    Interleave7 "vector.interleave7" takes(&[VECTOR], &[Part(7); 7]).since(21);
    Interleave8 "vector.interleave8" takes(&[VECTOR], &[Part(8); 8]).since(21);
    Deinterleave2 "vector.deinterleave2" takes(&[Part(2); 2], &[VECTOR]).since(17)
        .formerly(&[renamed(19, "llvm.experimental.vector.deinterleave2")]);
    Deinterleave3 "vector.deinterleave3" takes(&[Part(3); 3], &[VECTOR]).since(21);
    Deinterleave4 "vector.deinterleave4" takes(&[Part(4); 4], &[VECTOR]).since(21);
    Deinterleave5 "vector.deinterleave5" takes(&[Part(5); 5], &[VECTOR]).since(21);
    Deinterleave6 "vector.deinterleave6" takes(&[Part(6); 6], &[VECTOR]).since(21);
    Deinterleave7 "vector.deinterleave7" takes(&[Part(7); 7], &[VECTOR]).since(21);
    Deinterleave8 "vector.deinterleave8" takes(&[Part(8); 8], &[VECTOR]).since(21);
    StepVector "stepvector" takes(&[Any(IntVector)], &[])
        .formerly(&[renamed(20, "llvm.experimental.stepvector")]);
    ActiveLaneMask "get.active.lane.mask" takes(&[Any(IntVector)], &[Any(ScalarInt), T1]);
    CttzElements "experimental.cttz.elts" takes(&[Any(ScalarInt)], &[Any(IntVector), IMMEDIATE_BOOL]).since(18);
    ExtractLastActive "experimental.vector.extract.last.active" takes(&[Lane], &[VECTOR, Mask, Lane]).since(20);
    VectorCompress "experimental.vector.compress" takes(&[VECTOR], &[T0, Mask, T0]).since(19);
    VectorMatch "experimental.vector.match" takes(&[Mask], &[Any(IntVector), Any(IntVector), Mask]).since(20);
    MatrixTranspose "matrix.transpose" takes(&[VECTOR], &[T0, IMMEDIATE_I32, IMMEDIATE_I32]);
    MatrixMultiply "matrix.multiply" takes(&[VECTOR], &[VECTOR, VECTOR, IMMEDIATE_I32, IMMEDIATE_I32, IMMEDIATE_I32]);
    MatrixLoad "matrix.column.major.load"
        takes(&[VECTOR], &[Pattern::Pointer, Any(ScalarInt), IMMEDIATE_BOOL, IMMEDIATE_I32, IMMEDIATE_I32]);
    MatrixStore "matrix.column.major.store"
        takes(&[], &[VECTOR, Pattern::Pointer, Any(ScalarInt), IMMEDIATE_BOOL, IMMEDIATE_I32, IMMEDIATE_I32]);

    // Annotations: the subject, the text, the file, the line and the arguments
    VarAnnotation "var.annotation" takes(&[], &[POINTER, POINTER, T1, I32, T1]).formerly(&[
        before(12, &[], &[BytePointer, BytePointer, BytePointer, I32]).with(NoLastPointer),
        before(16, &[], &[BytePointer, BytePointer, BytePointer, I32, BytePointer]),
    ]);
    PtrAnnotation "ptr.annotation" takes(&[POINTER], &[T0, POINTER, T1, I32, T1]).formerly(&[
        before(12, &[POINTER], &[T0, BytePointer, BytePointer, I32]).with(NoLastPointer),
        before(16, &[POINTER], &[T0, BytePointer, BytePointer, I32, BytePointer]),
    ]);
    Annotation "annotation" takes(&[INT], &[T0, POINTER, T1, I32])
        .formerly(&[before(16, &[INT], &[T0, BytePointer, BytePointer, I32])]);
    CodeviewAnnotation "codeview.annotation" takes(&[], &[METADATA]);

    // Hints and questions to the optimiser
    Assume "assume" takes(&[], &[BOOL]);
    Expect "expect" INT_2;
    ExpectWithProbability "expect.with.probability" takes(&[INT], &[T0, T0, Immediate(TypeId::F64)]);
    IsConstant "is.constant" takes(&[BOOL], &[Any(Value)]);
    ObjectSize "objectsize" takes(&[Any(ScalarInt)], &[POINTER, IMMEDIATE_BOOL, IMMEDIATE_BOOL, IMMEDIATE_BOOL]);
    AllowRuntimeCheck "allow.runtime.check" takes(&[BOOL], &[METADATA]).since(19);
    AllowUbsanCheck "allow.ubsan.check" takes(&[BOOL], &[Immediate(TypeId::I8)]).since(19);
    WidenableCondition "experimental.widenable.condition" takes(&[BOOL], &[]);
    InvariantStart "invariant.start" takes(&[Pattern::Pointer], &[IMMEDIATE_I64, POINTER]);
    InvariantEnd "invariant.end" takes(&[], &[Pattern::Pointer, IMMEDIATE_I64, POINTER]);
    LaunderInvariantGroup "launder.invariant.group" takes(&[POINTER], &[T0]);
    StripInvariantGroup "strip.invariant.group" takes(&[POINTER], &[T0]);
    SsaCopy "ssa.copy" takes(&[Any(Value)], &[T0]);
    PreserveStaticOffset "preserve.static.offset" takes(&[Pattern::Pointer], &[Pattern::Pointer]).since(18);
    Prefetch "prefetch" takes(&[], &[POINTER, IMMEDIATE_I32, IMMEDIATE_I32, IMMEDIATE_I32]);
    DoNothing "donothing" NOTHING;
    SideEffect "sideeffect" NOTHING;
    FakeUse "fake.use" VARIADIC.since(20);
    PseudoProbe "pseudoprobe" takes(&[], &[I64, I64, I32, I64]);
    PcMarker "pcmarker" takes(&[], &[I32]);
    NoAliasScopeDecl "experimental.noalias.scope.decl" takes(&[], &[METADATA]);

    // Traps
    Trap "trap" NOTHING;
    DebugTrap "debugtrap" NOTHING;
    UbsanTrap "ubsantrap" takes(&[], &[Immediate(TypeId::I8)]);

    // Machines and their frames, which have no translation. LLVM would refuse them with another signature.
    ReadCycleCounter "readcyclecounter" takes(&[I64], &[]);
    ReadSteadyCounter "readsteadycounter" takes(&[I64], &[]).since(19);
    Vscale "vscale" takes(&[Any(ScalarInt)], &[]);
    ThreadLocalAddress "threadlocal.address" takes(&[POINTER], &[T0]).since(16);
    FrameAddress "frameaddress" takes(&[POINTER], &[IMMEDIATE_I32]);
    VaStart "va_start" takes(&[], &[POINTER]).formerly(&[before(19, &[], &[BytePointer])]);
    VaEnd "va_end" takes(&[], &[POINTER]).formerly(&[before(19, &[], &[BytePointer])]);
    VaCopy "va_copy" takes(&[], &[POINTER, T0]).formerly(&[before(19, &[], &[BytePointer, BytePointer])]);

    // Families, whose members share the start of a name and nothing else
    AllowSanitize "allow.sanitize" FAMILY;
    Convergence "experimental.convergence" FAMILY;
    Debug "dbg" FAMILY;
    InstrProf "instrprof" FAMILY;
    FpBuiltin "fpbuiltin" FAMILY;
    Spv "spv" FAMILY;
    Nvvm "nvvm" FAMILY;
    Ptx "ptx" FAMILY;
    Cuda "cuda" FAMILY;
}

const BOOL: Pattern = Is(TypeId::BOOL);
const I16: Pattern = Is(TypeId::I16);
const I32: Pattern = Is(TypeId::I32);
const I64: Pattern = Is(TypeId::I64);
const METADATA: Pattern = Is(TypeId::METADATA);
const IMMEDIATE_BOOL: Pattern = Immediate(TypeId::BOOL);
const IMMEDIATE_I32: Pattern = Immediate(TypeId::I32);
const IMMEDIATE_I64: Pattern = Immediate(TypeId::I64);
const INT: Pattern = Any(Int);
const FLOAT: Pattern = Any(Float);
const VECTOR: Pattern = Any(Class::Vector);
const POINTER: Pattern = Any(ScalarPointer);
const POINTERS: Pattern = Lanewise(Class::Pointer);
const T0: Pattern = Same(0);
const T1: Pattern = Same(1);

const FAMILY: Row = Row { prototype: None, first_release: 0, former: &[], unconstrained: None };
const NOTHING: Row = takes(&[], &[]);
const VARIADIC: Row = Row { prototype: Some(Prototype { results: &[], params: &[], variadic: true }), ..FAMILY };
const FLOAT_1: Row = takes(&[FLOAT], &[T0]);
const FLOAT_2: Row = takes(&[FLOAT], &[T0, T0]);
const FLOAT_3: Row = takes(&[FLOAT], &[T0, T0, T0]);
const FLOAT_TO_INT: Row = takes(&[INT], &[Lanewise(Float)]);
const ROUNDED_1: Row = takes(&[FLOAT], &[T0, METADATA, METADATA]);
const ROUNDED_2: Row = takes(&[FLOAT], &[T0, T0, METADATA, METADATA]);
const ROUNDED_3: Row = takes(&[FLOAT], &[T0, T0, T0, METADATA, METADATA]);
const ROUNDED_POWER: Row = takes(&[FLOAT], &[T0, I32, METADATA, METADATA]);
const ROUNDED_SCALING: Row = takes(&[FLOAT], &[T0, INT, METADATA, METADATA]);
const ROUNDED_FROM_INT: Row = takes(&[FLOAT], &[Lanewise(Int), METADATA, METADATA]);
const ROUNDED_TO_INT: Row = takes(&[INT], &[Lanewise(Float), METADATA, METADATA]);
const ROUNDED_RESIZE: Row = takes(&[FLOAT], &[Lanewise(Float), METADATA, METADATA]);
const STRICT_1: Row = takes(&[FLOAT], &[T0, METADATA]);
const STRICT_2: Row = takes(&[FLOAT], &[T0, T0, METADATA]);
const STRICT_TO_INT: Row = takes(&[INT], &[Lanewise(Float), METADATA]);
const STRICT_RESIZE: Row = takes(&[FLOAT], &[Lanewise(Float), METADATA]);
const STRICT_COMPARISON: Row = takes(&[Mask], &[FLOAT, T0, METADATA, METADATA]);
const INT_1: Row = takes(&[INT], &[T0]);
const INT_2: Row = takes(&[INT], &[T0, T0]);
const WITH_OVERFLOW: Row = takes(&[INT, Mask], &[T0, T0]);
const FIXED_POINT: Row = takes(&[INT], &[T0, T0, IMMEDIATE_I32]);
const COPY: Row = takes(&[], &[POINTER, POINTER, Any(ScalarInt), IMMEDIATE_BOOL]);
const FILL: Row = takes(&[], &[POINTER, Is(TypeId::I8), Any(ScalarInt), IMMEDIATE_BOOL]);
const LIFETIME: Row = takes(&[], &[POINTER]).formerly(&[before(22, &[], &[IMMEDIATE_I64, POINTER]).with(SizeFirst)]);
const SPLICE: Row = takes(&[VECTOR], &[T0, T0, I32]);

const fn takes(results: &'static [Pattern], params: &'static [Pattern]) -> Row {
    Row { prototype: Some(Prototype { results, params, variadic: false }), ..FAMILY }
}

impl Row {
    const fn since(self, first_release: u32) -> Self {
        Self { first_release, ..self }
    }

    const fn formerly(self, former: &'static [Former]) -> Self {
        Self { former, ..self }
    }

    const fn constrains(self, operation: Unconstrained) -> Self {
        Self { unconstrained: Some(operation), ..self }
    }
}

const fn binary(op: BinaryOp) -> Unconstrained {
    Instruction(Op::Binary(op))
}

const fn cast(op: CastOp) -> Unconstrained {
    Instruction(Op::Cast(op))
}

/// The name that it had before a release.
const fn renamed(before: u32, name: &'static str) -> Former {
    Former { before, name: Some(name), prototype: None, arguments: None }
}

/// The signature that it had before a release.
const fn before(release: u32, results: &'static [Pattern], params: &'static [Pattern]) -> Former {
    Former { before: release, name: None, prototype: takes(results, params).prototype, arguments: None }
}

impl Former {
    const fn with(self, arguments: OldArguments) -> Self {
        Self { arguments: Some(arguments), ..self }
    }
}
