//! LLVM's ordinary operations, address spaces, flags and attributes, beside SPIR-V's tokens for them.

use spirv::{FunctionControl, FunctionParameterAttribute, Op, StorageClass};

use crate::ir::{self, AddressSpace, BinaryOp, CastOp, Flags, FloatPredicate, IntPredicate};

/// Makes a function for each direction from one list. A row after `;` is read only towards SPIR-V.
macro_rules! two_way {
    ($(#[$to_doc:meta])* $to:ident, $(#[$from_doc:meta])* $from:ident:
     $($variant:ident $(($inner:path))? = $opcode:ident),* $(,)?
     $(; $($other:ident($other_inner:path) = $other_opcode:ident),* $(,)?)?) => {
        $(#[$to_doc])*
        pub fn $to(op: &ir::Op) -> Option<Op> {
            match op {
                $(ir::Op::$variant $(($inner))? => Some(Op::$opcode),)*
                $($(ir::Op::$other($other_inner) => Some(Op::$other_opcode),)*)?
                _ => None,
            }
        }

        $(#[$from_doc])*
        pub fn $from(opcode: Op) -> Option<ir::Op> {
            match opcode {
                $(Op::$opcode => Some(ir::Op::$variant $(($inner))?),)*
                _ => None,
            }
        }
    };
}

two_way! {
    /// The instruction that has the same operands and meaning, unless they are booleans or pointers.
    opcode,
    /// The inverse of [`opcode`]. A conversion between widths is given as the one that widens.
    operation:
    Return = Return,
    Branch = Branch,
    CondBranch = BranchConditional,
    Unreachable = Unreachable,
    Phi = Phi,
    Select = Select,
    FNeg = FNegate,
    ExtractElement = VectorExtractDynamic,
    InsertElement = VectorInsertDynamic,
    Shuffle = VectorShuffle,
    ExtractValue = CompositeExtract,
    Binary(BinaryOp::Add) = IAdd,
    Binary(BinaryOp::Sub) = ISub,
    Binary(BinaryOp::Mul) = IMul,
    Binary(BinaryOp::UDiv) = UDiv,
    Binary(BinaryOp::SDiv) = SDiv,
    Binary(BinaryOp::URem) = UMod,
    Binary(BinaryOp::SRem) = SRem,
    Binary(BinaryOp::Shl) = ShiftLeftLogical,
    Binary(BinaryOp::LShr) = ShiftRightLogical,
    Binary(BinaryOp::AShr) = ShiftRightArithmetic,
    Binary(BinaryOp::And) = BitwiseAnd,
    Binary(BinaryOp::Or) = BitwiseOr,
    Binary(BinaryOp::Xor) = BitwiseXor,
    Binary(BinaryOp::FAdd) = FAdd,
    Binary(BinaryOp::FSub) = FSub,
    Binary(BinaryOp::FMul) = FMul,
    Binary(BinaryOp::FDiv) = FDiv,
    Binary(BinaryOp::FRem) = FRem,
    Cast(CastOp::ZExt) = UConvert,
    Cast(CastOp::SExt) = SConvert,
    Cast(CastOp::FpExt) = FConvert,
    Cast(CastOp::FpToUi) = ConvertFToU,
    Cast(CastOp::FpToSi) = ConvertFToS,
    Cast(CastOp::UiToFp) = ConvertUToF,
    Cast(CastOp::SiToFp) = ConvertSToF,
    Cast(CastOp::PtrToInt) = ConvertPtrToU,
    Cast(CastOp::IntToPtr) = ConvertUToPtr,
    Cast(CastOp::Bitcast) = Bitcast,
    ICmp(IntPredicate::Eq) = IEqual,
    ICmp(IntPredicate::Ne) = INotEqual,
    ICmp(IntPredicate::Ugt) = UGreaterThan,
    ICmp(IntPredicate::Uge) = UGreaterThanEqual,
    ICmp(IntPredicate::Ult) = ULessThan,
    ICmp(IntPredicate::Ule) = ULessThanEqual,
    ICmp(IntPredicate::Sgt) = SGreaterThan,
    ICmp(IntPredicate::Sge) = SGreaterThanEqual,
    ICmp(IntPredicate::Slt) = SLessThan,
    ICmp(IntPredicate::Sle) = SLessThanEqual,
    FCmp(FloatPredicate::Oeq) = FOrdEqual,
    FCmp(FloatPredicate::Ogt) = FOrdGreaterThan,
    FCmp(FloatPredicate::Oge) = FOrdGreaterThanEqual,
    FCmp(FloatPredicate::Olt) = FOrdLessThan,
    FCmp(FloatPredicate::Ole) = FOrdLessThanEqual,
    FCmp(FloatPredicate::One) = FOrdNotEqual,
    FCmp(FloatPredicate::Ord) = Ordered,
    FCmp(FloatPredicate::Uno) = Unordered,
    FCmp(FloatPredicate::Ueq) = FUnordEqual,
    FCmp(FloatPredicate::Ugt) = FUnordGreaterThan,
    FCmp(FloatPredicate::Uge) = FUnordGreaterThanEqual,
    FCmp(FloatPredicate::Ult) = FUnordLessThan,
    FCmp(FloatPredicate::Ule) = FUnordLessThanEqual,
    FCmp(FloatPredicate::Une) = FUnordNotEqual;
    Cast(CastOp::Trunc) = UConvert,
    Cast(CastOp::FpTrunc) = FConvert,
}

two_way! {
    /// The instruction for an operation on booleans.
    logical_opcode,
    /// The inverse of [`logical_opcode`].
    logical_operation:
    Binary(BinaryOp::And) = LogicalAnd,
    Binary(BinaryOp::Or) = LogicalOr,
    ICmp(IntPredicate::Eq) = LogicalEqual,
    ICmp(IntPredicate::Ne) = LogicalNotEqual;
    Binary(BinaryOp::Xor) = LogicalNotEqual,
}

two_way! {
    /// The instruction for a comparison of pointers.
    pointer_opcode,
    /// The inverse of [`pointer_opcode`].
    pointer_operation:
    ICmp(IntPredicate::Eq) = PtrEqual,
    ICmp(IntPredicate::Ne) = PtrNotEqual,
}

/// The first row that matches counts.
pub const STORAGE_CLASSES: [(AddressSpace, StorageClass); 11] = [
    (AddressSpace::PRIVATE, StorageClass::Function),
    (AddressSpace::GLOBAL, StorageClass::CrossWorkgroup),
    (AddressSpace::CONSTANT, StorageClass::UniformConstant),
    (AddressSpace::LOCAL, StorageClass::Workgroup),
    (AddressSpace::GENERIC, StorageClass::Generic),
    (AddressSpace::GLOBAL_DEVICE, StorageClass::DeviceOnlyALTERA),
    (AddressSpace::GLOBAL_HOST, StorageClass::HostOnlyALTERA),
    (AddressSpace::INPUT, StorageClass::Input),
    (AddressSpace::OUTPUT, StorageClass::Output),
    (AddressSpace::CODE_SECTION, StorageClass::CodeSectionINTEL),
    (AddressSpace::PRIVATE, StorageClass::Private),
];

pub const PARAMETER_ATTRIBUTES: [(&str, FunctionParameterAttribute); 8] = [
    ("byval", FunctionParameterAttribute::ByVal),
    ("noalias", FunctionParameterAttribute::NoAlias),
    ("nocapture", FunctionParameterAttribute::NoCapture),
    ("sret", FunctionParameterAttribute::Sret),
    ("readonly", FunctionParameterAttribute::NoWrite),
    ("readnone", FunctionParameterAttribute::NoReadWrite),
    ("zeroext", FunctionParameterAttribute::Zext),
    ("signext", FunctionParameterAttribute::Sext),
];

/// `Pure` and `Const` are left out: deployed translators disagree with the specification on which is which.
pub const FUNCTION_CONTROLS: [(&str, FunctionControl); 3] = [
    ("alwaysinline", FunctionControl::INLINE),
    ("noinline", FunctionControl::DONT_INLINE),
    ("optnone", FunctionControl::OPT_NONE_EXT),
];

pub const WRAP_DECORATIONS: [(Flags, spirv::Decoration); 2] = [
    (Flags::NO_SIGNED_WRAP, spirv::Decoration::NoSignedWrap),
    (Flags::NO_UNSIGNED_WRAP, spirv::Decoration::NoUnsignedWrap),
];
