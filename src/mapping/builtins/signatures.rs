//! The types that the specifications allow an instruction's result and operands. The grammar does not say them.
//!
//! An extension's own instructions have their checks in its file.

use spirv::{Op, OpenclStd100Op as Std};

use crate::ir::{AddressSpace, SpirvOp};
use crate::mapping::opaque_types::{DEVICE_EVENT, EVENT, IMAGE, PIPE, QUEUE, RESERVE_ID, SAMPLED_IMAGE, SAMPLER};

/// A set of scalar types.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Scalars {
    Bool,
    /// Of any width but 1.
    Int,
    Int32,
    /// The integer as wide as a pointer.
    Size,
    Float,
    Number,
    NumberOrBool,
}

/// What one type must be.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Expected {
    Any,
    Scalar(Scalars),
    Vector(Scalars),
    ScalarOrVector(Scalars),
    /// A scalar or a vector, with as many lanes as the result.
    PerLane(Scalars),
    Lanes(u32, Scalars),
    /// The type of the result.
    Same,
    /// The type of a lane of the result.
    Component,
    /// The type of the operand at this index.
    Like(usize),
    /// A struct of two of the first operand's type.
    Pair,
    /// A vector, an array or a struct.
    Composite,
    Pointer,
    /// A pointer to memory that is not constant.
    Writable,
    PointerInto(AddressSpace),
    /// The opaque type of this name.
    Handle(&'static str),
}

use Expected::*;
use Scalars::*;

const BOOL: Expected = Scalar(Bool);
const WORD: Expected = Scalar(Int32);
const SIZE: Expected = Scalar(Size);
const BOOLS: Expected = ScalarOrVector(Bool);
const INTS: Expected = ScalarOrVector(Int);
const FLOATS: Expected = ScalarOrVector(Float);
const NUMBERS: Expected = ScalarOrVector(Number);
const VALUES: Expected = ScalarOrVector(NumberOrBool);
const BALLOT: Expected = Lanes(4, Int32);
const GENERIC: Expected = PointerInto(AddressSpace::GENERIC);
/// A literal, which the grammar checks.
const LITERAL: Expected = Any;
/// A scope, or memory semantics.
const SCOPE: Expected = WORD;

/// The result, and the leading operands.
pub type Signature = (Expected, &'static [Expected]);

pub fn signature(op: SpirvOp) -> Option<Signature> {
    match op {
        SpirvOp::Core(opcode) => {
            let op = Op::from_u32(opcode.into())?;
            arithmetic(op).or_else(|| memory(op)).or_else(|| groups(op)).or_else(|| handles(op))
        }
        SpirvOp::OpenCl(number) => Std::from_u32(number.into()).map(opencl_std),
    }
}

#[rustfmt::skip]
fn arithmetic(op: Op) -> Option<Signature> {
    use Op::*;
    Some(match op {
        SNegate | Not | BitReverse | IAdd | ISub | IMul | UDiv | SDiv | UMod | SRem | SMod | BitwiseOr | BitwiseXor
        | BitwiseAnd => (INTS, &[Same, Same]),
        FNegate | FAdd | FSub | FMul | FDiv | FRem | FMod | FmaKHR | QuantizeToF16 => (FLOATS, &[Same, Same, Same]),
        LogicalEqual | LogicalNotEqual | LogicalOr | LogicalAnd | LogicalNot => (BOOLS, &[Same, Same]),
        ShiftRightLogical | ShiftRightArithmetic | ShiftLeftLogical => (INTS, &[Same, PerLane(Int)]),
        BitFieldInsert => (INTS, &[Same, Same, Scalar(Int), Scalar(Int)]),
        BitFieldSExtract | BitFieldUExtract => (INTS, &[Same, Scalar(Int), Scalar(Int)]),
        IAddCarry | ISubBorrow | UMulExtended | SMulExtended => (Pair, &[INTS, Like(0)]),
        VectorTimesScalar => (Vector(Float), &[Same, Component]),
        Dot => (Scalar(Float), &[Vector(Float), Like(0)]),
        SDot | UDot | SUDot => (Scalar(Int), &[INTS, INTS]),
        SDotAccSat | UDotAccSat | SUDotAccSat => (Scalar(Int), &[INTS, INTS, Same]),
        ConvertFToU | ConvertFToS => (INTS, &[PerLane(Float)]),
        ConvertSToF | ConvertUToF => (FLOATS, &[PerLane(Int)]),
        UConvert | SConvert | SatConvertSToU | SatConvertUToS | BitCount => (INTS, &[PerLane(Int)]),
        FConvert => (FLOATS, &[PerLane(Float)]),
        Op::Any | All => (BOOL, &[Vector(Bool)]),
        IsNan | IsInf | IsFinite | IsNormal | SignBitSet | Ordered | Unordered | FOrdEqual | FUnordEqual | FOrdNotEqual
        | FUnordNotEqual | FOrdLessThan | FUnordLessThan | FOrdGreaterThan | FUnordGreaterThan | FOrdLessThanEqual
        | FUnordLessThanEqual | FOrdGreaterThanEqual | FUnordGreaterThanEqual => (BOOLS, &[PerLane(Float), Like(0)]),
        IEqual | INotEqual | UGreaterThan | SGreaterThan | UGreaterThanEqual | SGreaterThanEqual | ULessThan | SLessThan
        | ULessThanEqual | SLessThanEqual => (BOOLS, &[PerLane(Int), Like(0)]),
        Select => (Expected::Any, &[BOOLS, Same, Same]),
        CopyObject | ExpectKHR | ArithmeticFenceEXT => (Expected::Any, &[Same, Same]),
        AssumeTrueKHR => (Expected::Any, &[BOOL]),
        VectorExtractDynamic => (Scalar(NumberOrBool), &[Vector(NumberOrBool), Scalar(Int)]),
        VectorInsertDynamic => (Vector(NumberOrBool), &[Same, Component, Scalar(Int)]),
        VectorShuffle => (Vector(NumberOrBool), &[Vector(NumberOrBool), Vector(NumberOrBool)]),
        CompositeConstruct => (Composite, &[]),
        CompositeExtract => (Expected::Any, &[Composite]),
        CompositeInsert => (Composite, &[Expected::Any, Same]),
        ReadClockKHR => (INTS, &[SCOPE]),
        _ => return None,
    })
}

#[rustfmt::skip]
fn memory(op: Op) -> Option<Signature> {
    use Expected::Any;
    use Op::*;
    Some(match op {
        Load | LifetimeStart | LifetimeStop => (Any, &[Pointer]),
        Store => (Any, &[Writable]),
        CopyMemory => (Any, &[Writable, Pointer]),
        CopyMemorySized => (Any, &[Writable, Pointer, Scalar(Int)]),
        AccessChain | InBoundsAccessChain | PtrAccessChain | InBoundsPtrAccessChain => (Pointer, &[Any, Scalar(Int)]),
        PtrEqual | PtrNotEqual => (BOOL, &[Pointer, Like(0)]),
        PtrDiff => (Scalar(Int), &[Pointer, Like(0)]),
        SizeOf => (WORD, &[Pointer]),
        ConvertPtrToU => (Scalar(Int), &[Pointer]),
        ConvertUToPtr => (Pointer, &[Scalar(Int)]),
        PtrCastToGeneric => (GENERIC, &[Writable]),
        GenericCastToPtr | GenericCastToPtrExplicit => (Writable, &[GENERIC]),
        GenericPtrMemSemantics => (WORD, &[GENERIC]),
        ControlBarrier | ControlBarrierArriveINTEL | ControlBarrierWaitINTEL | MemoryBarrier => (Any, &[SCOPE, SCOPE, SCOPE]),
        AtomicLoad => (Scalar(Number), &[Writable, SCOPE, SCOPE]),
        AtomicStore => (Any, &[Writable, SCOPE, SCOPE, Scalar(Number)]),
        AtomicExchange => (NUMBERS, &[Writable, SCOPE, SCOPE, Same]),
        AtomicCompareExchange => (Scalar(Int), &[Writable, SCOPE, SCOPE, SCOPE, Same, Same]),
        AtomicIIncrement | AtomicIDecrement | AtomicIAdd | AtomicISub | AtomicSMin | AtomicUMin | AtomicSMax | AtomicUMax
        | AtomicAnd | AtomicOr | AtomicXor => (Scalar(Int), &[Writable, SCOPE, SCOPE, Same]),
        AtomicFAddEXT | AtomicFMinEXT | AtomicFMaxEXT => (FLOATS, &[Writable, SCOPE, SCOPE, Same]),
        AtomicFlagTestAndSet => (BOOL, &[Writable, SCOPE, SCOPE]),
        AtomicFlagClear => (Any, &[Writable, SCOPE, SCOPE]),
        _ => return None,
    })
}

#[rustfmt::skip]
fn groups(op: Op) -> Option<Signature> {
    use Expected::Any;
    use Op::*;
    Some(match op {
        GroupAsyncCopy => (Handle(EVENT), &[SCOPE, Writable, Writable, SIZE, SIZE, Same]),
        GroupWaitEvents => (Any, &[SCOPE, WORD, Pointer]),
        GroupAll | GroupAny | GroupNonUniformAll | GroupNonUniformAny | GroupNonUniformElect => (BOOL, &[SCOPE, BOOL]),
        GroupBroadcast => (VALUES, &[SCOPE, Same, INTS]),
        GroupIAdd | GroupUMin | GroupSMin | GroupUMax | GroupSMax | GroupIMulKHR | GroupBitwiseAndKHR | GroupBitwiseOrKHR
        | GroupBitwiseXorKHR | GroupNonUniformIAdd | GroupNonUniformIMul | GroupNonUniformSMin | GroupNonUniformUMin
        | GroupNonUniformSMax | GroupNonUniformUMax | GroupNonUniformBitwiseAnd | GroupNonUniformBitwiseOr
        | GroupNonUniformBitwiseXor => (INTS, &[SCOPE, LITERAL, Same, Scalar(Int)]),
        GroupFAdd | GroupFMin | GroupFMax | GroupFMulKHR | GroupNonUniformFAdd | GroupNonUniformFMul | GroupNonUniformFMin
        | GroupNonUniformFMax => (FLOATS, &[SCOPE, LITERAL, Same, Scalar(Int)]),
        GroupLogicalAndKHR | GroupLogicalOrKHR | GroupLogicalXorKHR | GroupNonUniformLogicalAnd | GroupNonUniformLogicalOr
        | GroupNonUniformLogicalXor => (BOOLS, &[SCOPE, LITERAL, Same, Scalar(Int)]),
        GroupNonUniformAllEqual => (BOOL, &[SCOPE, VALUES]),
        GroupNonUniformBroadcast | GroupNonUniformBroadcastFirst | GroupNonUniformShuffle | GroupNonUniformShuffleXor
        | GroupNonUniformShuffleUp | GroupNonUniformShuffleDown | GroupNonUniformQuadBroadcast | GroupNonUniformQuadSwap
        | GroupNonUniformRotateKHR => (VALUES, &[SCOPE, Same, Scalar(Int), Scalar(Int)]),
        GroupNonUniformBallot => (BALLOT, &[SCOPE, BOOL]),
        GroupNonUniformInverseBallot | GroupNonUniformBallotBitExtract => (BOOL, &[SCOPE, BALLOT, Scalar(Int)]),
        GroupNonUniformBallotBitCount => (Scalar(Int), &[SCOPE, LITERAL, BALLOT]),
        GroupNonUniformBallotFindLSB | GroupNonUniformBallotFindMSB => (Scalar(Int), &[SCOPE, BALLOT]),
        SubgroupShuffleINTEL | SubgroupShuffleXorINTEL => (VALUES, &[Same, WORD]),
        SubgroupShuffleDownINTEL | SubgroupShuffleUpINTEL => (VALUES, &[Same, Same, WORD]),
        SubgroupBlockReadINTEL => (NUMBERS, &[Pointer]),
        SubgroupBlockWriteINTEL => (Any, &[Writable, NUMBERS]),
        _ => return None,
    })
}

/// Images, pipes and device-side enqueue.
#[rustfmt::skip]
fn handles(op: Op) -> Option<Signature> {
    use Expected::Any;
    use Op::*;
    Some(match op {
        SampledImage => (Handle(SAMPLED_IMAGE), &[Handle(IMAGE), Handle(SAMPLER)]),
        Image => (Handle(IMAGE), &[Handle(SAMPLED_IMAGE)]),
        ImageSampleExplicitLod => (NUMBERS, &[Handle(SAMPLED_IMAGE), NUMBERS]),
        ImageRead => (NUMBERS, &[Handle(IMAGE), NUMBERS]),
        ImageWrite => (Any, &[Handle(IMAGE), NUMBERS, NUMBERS]),
        ImageQueryFormat | ImageQueryOrder | ImageQueryLevels | ImageQuerySamples => (Scalar(Int), &[Handle(IMAGE)]),
        ImageQuerySize | ImageQuerySizeLod => (INTS, &[Handle(IMAGE), Scalar(Int)]),
        ReadPipe | WritePipe => (WORD, &[Handle(PIPE), Pointer, WORD, WORD]),
        ReservedReadPipe | ReservedWritePipe => (WORD, &[Handle(PIPE), Handle(RESERVE_ID), WORD, Pointer, WORD, WORD]),
        ReserveReadPipePackets | ReserveWritePipePackets => (Handle(RESERVE_ID), &[Handle(PIPE), WORD, WORD, WORD]),
        CommitReadPipe | CommitWritePipe => (Any, &[Handle(PIPE), Handle(RESERVE_ID), WORD, WORD]),
        GroupReserveReadPipePackets | GroupReserveWritePipePackets => {
            (Handle(RESERVE_ID), &[SCOPE, Handle(PIPE), WORD, WORD, WORD])
        }
        GroupCommitReadPipe | GroupCommitWritePipe => (Any, &[SCOPE, Handle(PIPE), Handle(RESERVE_ID), WORD, WORD]),
        IsValidReserveId => (BOOL, &[Handle(RESERVE_ID)]),
        GetNumPipePackets | GetMaxPipePackets => (WORD, &[Handle(PIPE), WORD, WORD]),
        EnqueueMarker => (WORD, &[Handle(QUEUE), WORD, Pointer, Pointer]),
        EnqueueKernel => (WORD, &[Handle(QUEUE), WORD, Any, WORD, Pointer, Pointer]),
        RetainEvent | ReleaseEvent | SetUserEventStatus => (Any, &[Handle(DEVICE_EVENT), WORD]),
        CreateUserEvent => (Handle(DEVICE_EVENT), &[]),
        IsValidEvent => (BOOL, &[Handle(DEVICE_EVENT)]),
        CaptureEventProfilingInfo => (Any, &[Handle(DEVICE_EVENT), WORD, Writable]),
        GetDefaultQueue => (Handle(QUEUE), &[]),
        _ => return None,
    })
}

fn opencl_std(op: Std) -> Signature {
    use Std::*;
    match op {
        fract | modf | sincos | frexp | lgamma_r => (FLOATS, &[Same, Writable]),
        remquo => (FLOATS, &[Same, Same, Writable]),
        ldexp | pown | rootn => (FLOATS, &[Same, PerLane(Int32)]),
        ilogb => (ScalarOrVector(Int32), &[PerLane(Float)]),
        nan => (FLOATS, &[PerLane(Number)]),
        length | distance | fast_length | fast_distance => (Scalar(Float), &[FLOATS, Like(0)]),
        cross => (Vector(Float), &[Same, Same]),
        s_mad24 | u_mad24 | s_mul24 | u_mul24 => (ScalarOrVector(Int32), &[Same, Same, Same]),
        s_upsample | u_upsample => (INTS, &[PerLane(Int), Like(0)]),
        vloadn => (Vector(Number), &[SIZE, Pointer]),
        vload_half => (Scalar(Float), &[SIZE, Pointer]),
        vload_halfn | vloada_halfn => (Vector(Float), &[SIZE, Pointer]),
        vstoren => (Any, &[Vector(Number), SIZE, Writable]),
        vstore_half | vstore_half_r => (Any, &[Scalar(Float), SIZE, Writable]),
        vstore_halfn | vstore_halfn_r | vstorea_halfn | vstorea_halfn_r => (Any, &[Vector(Float), SIZE, Writable]),
        shuffle => (Vector(Number), &[Vector(Number), PerLane(Int)]),
        shuffle2 => (Vector(Number), &[Vector(Number), Like(0), PerLane(Int)]),
        printf => (WORD, &[Pointer]),
        prefetch => (Any, &[PointerInto(AddressSpace::GLOBAL), SIZE]),
        bitselect => (NUMBERS, &[Same, Same, Same]),
        select => (NUMBERS, &[Same, Same, PerLane(Int)]),
        // The functions of integers start here.
        _ if op as u32 >= s_abs as u32 => (INTS, &[Same, Same, Same]),
        _ => (FLOATS, &[Same, Same, Same]),
    }
}
