//! Instructions and their operands.

use smallvec::SmallVec;

use super::{
    Attachments, AttributesId, CallingConvention, ConstId, Context, Decoration, Enumerant, LoopControl, MetadataId,
    SpirvOp, Symbol, TypeId, handle,
};

handle! {
    /// An instruction of a body, and its result.
    InstId
}
handle! {
    /// A block of a body.
    BlockId
}

/// An operand.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Value {
    Inst(InstId),
    Param(u32),
    Const(ConstId),
    Block(BlockId),
    /// The argument of an intrinsic that takes metadata.
    Metadata(MetadataId),
    /// An index or a mask entry; in the SPIR-V forms, one word of a literal or an enumerant.
    Literal(u32),
    /// In the SPIR-V forms, a literal string.
    String(Symbol),
    /// In the SPIR-V forms, the id of a type.
    Type(TypeId),
}

macro_rules! value_variant {
    ($variant:ident, $handle:ty, $accessor:ident) => {
        impl From<$handle> for Value {
            #[inline]
            fn from(id: $handle) -> Self {
                Self::$variant(id)
            }
        }

        impl Value {
            #[inline]
            pub fn $accessor(self) -> Option<$handle> {
                match self {
                    Self::$variant(id) => Some(id),
                    _ => None,
                }
            }
        }
    };
}
value_variant!(Inst, InstId, as_inst);
value_variant!(Const, ConstId, as_const);
value_variant!(Block, BlockId, as_block);

impl Value {
    pub fn as_literal(self) -> Option<u32> {
        match self {
            Self::Literal(word) => Some(word),
            _ => None,
        }
    }
}

pub type Operands = SmallVec<[Value; 3]>;

/// The entry of a shuffle's mask whose lane is undefined.
pub const UNDEFINED_LANE: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub struct Inst {
    pub op: Op,
    /// The result's type; void if there is none.
    pub ty: TypeId,
    pub operands: Operands,
    pub flags: Flags,
    pub name: Option<Symbol>,
    /// A `Metadata::Location`.
    pub location: Option<MetadataId>,
    pub extras: Option<Box<Extras>>,
}

/// What few instructions have.
#[derive(Clone, Default, Debug)]
pub struct Extras {
    pub metadata: Attachments,
    pub decorations: Vec<Decoration>,
    /// On the terminator that follows an `OpLoopMerge` or an `OpLoopControlINTEL`.
    pub loop_hint: Option<LoopHint>,
    /// On a load, a store or a copy: `MemoryAccess` bits other than volatile and aligned, each with its operands.
    pub memory_access: Vec<Enumerant>,
    /// On a copy that stands for an annotation: its decorations belong to the uses of its result alone.
    pub is_annotation: bool,
}

#[derive(Clone, Debug)]
pub struct LoopHint {
    pub control: LoopControl,
    /// The merge block and the continue target; `None` for `OpLoopControlINTEL`.
    pub structure: Option<(BlockId, BlockId)>,
}

/// An operation, with the list of its operands. An alignment is in bytes, and 0 if none is given.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Op {
    /// `[]` or `[value]`
    Return,
    /// `[target]`
    Branch,
    /// `[condition, if true, if false]`
    CondBranch,
    /// `[selector, default, (constant, target)...]`
    Switch,
    Unreachable,
    /// `[(value, predecessor)...]`, with one pair for each edge
    Phi,
    /// `[left, right]`
    Binary(BinaryOp),
    /// `[value]`
    FNeg,
    /// `[value]`
    Cast(CastOp),
    /// `[left, right]`
    ICmp(IntPredicate),
    /// `[left, right]`
    FCmp(FloatPredicate),
    /// `[condition, if true, if false]`
    Select,
    /// `[value]`
    Freeze,
    /// `[list]`: the next argument of a variadic function
    VaArg,
    /// A stand-in that never outlives the reader or the pass that makes it.
    Temporary(Temporary),
    /// `[]` for one element, or `[count]`
    Alloca {
        allocated: TypeId,
        align: u32,
    },
    /// `[pointer]`
    Load {
        align: u32,
        atomic: Option<Atomic>,
    },
    /// `[value, pointer]`
    Store {
        align: u32,
        atomic: Option<Atomic>,
    },
    /// `[pointer, index...]`
    Gep {
        source: TypeId,
        in_bounds: bool,
    },
    /// `[pointer, value]`
    AtomicRmw {
        op: RmwOp,
        align: u32,
        atomic: Atomic,
    },
    /// `[pointer, expected, new]`; the result is `{ old value, i1 }`
    CmpXchg {
        align: u32,
        atomic: Atomic,
        failure: Ordering,
    },
    Fence(Atomic),
    /// `[vector, index]`
    ExtractElement,
    /// `[vector, element, index]`
    InsertElement,
    /// `[first, second, Literal(lane)...]`
    Shuffle,
    /// `[aggregate, Literal(index)...]`
    ExtractValue,
    /// `[aggregate, member, Literal(index)...]`
    InsertValue,
    /// `[callee, argument...]`
    Call {
        signature: TypeId,
        convention: CallingConvention,
        attributes: AttributesId,
    },
    /// A SPIR-V instruction, with the grammar's operands after its result (and after its set and number).
    ///
    /// `signature`, if there is one, is a function type with a parameter for each operand, void for those that are
    /// no values. Its pointees are those that the instruction requires, as if it were a call.
    Spirv {
        op: SpirvOp,
        signature: Option<TypeId>,
    },
    /// `[value...]`: what a source variable holds from here on. No operand means that it is optimised out.
    DebugValue {
        variable: MetadataId,
        expression: MetadataId,
    },
    /// `[address]`, or `[]` if the variable is optimised out
    DebugDeclare {
        variable: MetadataId,
        expression: MetadataId,
    },
    DebugLabel {
        label: MetadataId,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Temporary {
    /// `[]`: a value that is used before a reader has come to its definition.
    ForwardReference,
    /// `[value]`: the same value, seen with its new type or with its old one while its type is being replaced.
    Retyped,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    UDiv,
    SDiv,
    URem,
    SRem,
    Shl,
    LShr,
    AShr,
    And,
    Or,
    Xor,
    FAdd,
    FSub,
    FMul,
    FDiv,
    FRem,
}

/// In the order of LLVM's bitcode numbers.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum CastOp {
    Trunc,
    ZExt,
    SExt,
    FpToUi,
    FpToSi,
    UiToFp,
    SiToFp,
    FpTrunc,
    FpExt,
    PtrToInt,
    IntToPtr,
    Bitcast,
    AddrSpaceCast,
}

/// With LLVM's numbers.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum IntPredicate {
    Eq = 32,
    Ne,
    Ugt,
    Uge,
    Ult,
    Ule,
    Sgt,
    Sge,
    Slt,
    Sle,
}

/// With LLVM's numbers.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum FloatPredicate {
    False,
    Oeq,
    Ogt,
    Oge,
    Olt,
    Ole,
    One,
    Ord,
    Uno,
    Ueq,
    Ugt,
    Uge,
    Ult,
    Ule,
    Une,
    True,
}

/// In the order of LLVM's bitcode numbers.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum RmwOp {
    Xchg,
    Add,
    Sub,
    And,
    Nand,
    Or,
    Xor,
    Max,
    Min,
    UMax,
    UMin,
    FAdd,
    FSub,
    FMax,
    FMin,
    UIncWrap,
    UDecWrap,
    USubCond,
    USubSat,
    FMaximum,
    FMinimum,
    FMaximumNum,
    FMinimumNum,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Atomic {
    pub ordering: Ordering,
    /// The name in `syncscope("...")`; `None` is the whole system.
    pub scope: Option<Symbol>,
}

/// With LLVM's bitcode numbers.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Ordering {
    Unordered = 1,
    Monotonic,
    Acquire,
    Release,
    AcqRel,
    SeqCst,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct InlineAsm {
    pub signature: TypeId,
    pub text: Symbol,
    pub constraints: Symbol,
    pub side_effects: bool,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug)]
    pub struct Flags: u16 {
        const NO_UNSIGNED_WRAP = 1;
        const NO_SIGNED_WRAP = 1 << 1;
        const EXACT = 1 << 2;
        const VOLATILE = 1 << 3;
        const WEAK = 1 << 4;
        const TAIL = 1 << 5;
        const REASSOCIATE = 1 << 6;
        const NO_NANS = 1 << 7;
        const NO_INFS = 1 << 8;
        const NO_SIGNED_ZEROS = 1 << 9;
        const RECIPROCAL = 1 << 10;
        const CONTRACT = 1 << 11;
        const APPROXIMATE = 1 << 12;
        /// All the fast-math flags.
        const FAST = 0x7f << 6;
    }
}

impl Op {
    pub fn spirv(op: impl Into<SpirvOp>) -> Self {
        Self::Spirv { op: op.into(), signature: None }
    }

    pub fn is_terminator(&self) -> bool {
        matches!(self, Self::Return | Self::Branch | Self::CondBranch | Self::Switch | Self::Unreachable)
    }

    pub fn is_debug(&self) -> bool {
        matches!(self, Self::DebugValue { .. } | Self::DebugDeclare { .. } | Self::DebugLabel { .. })
    }

    /// Whether the result is all that the operation does, so that it can go when that is unused.
    pub fn is_pure(&self) -> bool {
        use Op::*;
        matches!(
            self,
            Phi | Binary(_)
                | FNeg
                | Cast(_)
                | ICmp(_)
                | FCmp(_)
                | Select
                | Freeze
                | Gep { .. }
                | ExtractElement
                | InsertElement
                | Shuffle
                | ExtractValue
                | InsertValue
        )
    }

    /// The operand that points where the result does, if this is a pointer cast or indexes by zeros alone.
    pub fn same_address_as(&self, cx: &Context, operands: &[Value]) -> Option<Value> {
        let (&source, indices) = operands.split_first()?;
        match self {
            Self::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast) => Some(source),
            Self::Gep { .. } if indices.iter().all(|&index| cx.as_int(index) == Some(0)) => Some(source),
            _ => None,
        }
    }
}

impl Inst {
    #[inline(always)]
    pub fn new(op: Op, ty: TypeId, operands: &[Value]) -> Self {
        let operands = Operands::from_slice(operands);
        Self { op, ty, operands, flags: Flags::empty(), name: None, location: None, extras: None }
    }

    /// Whether it is an `alloca`, or SPIR-V's form of one.
    #[inline]
    pub fn is_variable(&self) -> bool {
        match self.op {
            Op::Spirv { op, .. } => op == spirv::Op::Variable.into() || op == spirv::Op::UntypedVariableKHR.into(),
            other => matches!(other, Op::Alloca { .. }),
        }
    }

    pub fn extras_mut(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    pub fn decorations(&self) -> &[Decoration] {
        self.extras.as_ref().map_or(&[], |extras| &extras.decorations)
    }

    pub fn metadata(&self, cx: &Context, kind: &str) -> Option<MetadataId> {
        self.extras.as_ref()?.metadata.get(cx, kind)
    }

    /// The arguments of a call.
    pub fn arguments(&self) -> &[Value] {
        &self.operands[1..]
    }

    /// The value and the predecessor of each edge into a phi.
    pub fn incoming(&self) -> impl Iterator<Item = (Value, BlockId)> {
        self.operands.chunks_exact(2).filter_map(|pair| Some((pair[0], pair[1].as_block()?)))
    }

    /// The indices of an `ExtractValue` or an `InsertValue`, or the mask of a `Shuffle`.
    pub fn literals(&self) -> impl Iterator<Item = u32> {
        self.operands.iter().filter_map(|operand| operand.as_literal())
    }
}
