//! What a row of the built-in tables says.

use spirv::MemorySemantics;

use super::Slot;
use crate::ir::SpirvOp;
use crate::mapping::mangling::{CType, Spelling};

/// One built-in function, or a family whose names differ by affixes.
#[derive(Clone, Copy, Debug)]
pub struct Builtin {
    /// A pattern, as [`Affixes`](super::Affixes) explains. Empty if the row only says how `__spirv_*` is mangled.
    pub name: &'static str,
    pub op: SpirvOp,
    pub class: Class,
    pub shape: Shape,
    /// Where the instruction's first operands come from. The other arguments follow them unchanged.
    pub operands: &'static [Operand],
    /// The position in the call of each argument that the instruction takes, if they are in another order.
    pub order: &'static [usize],
    pub traits: Traits,
    /// The OpenCL name of the result's type, if that is opaque.
    pub returns: &'static str,
}

/// The overloads that a row stands for, by the type of the first parameter.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Class {
    Any,
    Number,
    Float,
    Integer,
    Signed,
    Unsigned,
    /// Two integers, and whether each is signed.
    Signs(bool, bool),
    Pointer,
}

/// Selects the code that converts between the call and the instruction.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Shape {
    /// The row's `operands` say it all.
    Direct,
    /// Likewise, and a scalar argument stands for every lane of a vector.
    Elementwise,
    /// The instruction's result may have any width; the function's has that of its argument.
    BitCount,
    /// The function's result is the instruction's plus this.
    Offset(u32),
    Convert,
    AnyOrAll,
    Dot,
    IntegerDot,
    Printf,
    /// With the ordering that the name implies.
    Barrier(MemorySemantics),
    /// With the ordering that the name implies.
    Fence(MemorySemantics),
    WorkItemFence,
    GetFence,
    /// An atomic function of OpenCL C 1.2.
    LegacyAtomic,
    /// A C11 atomic function, with this many value arguments.
    Atomic(usize),
    /// SPIR-V can only add to a float.
    AtomicFloatSub,
    AtomicInit,
    CompareExchange,
    Broadcast,
    SamplerInitializer,
    ReadImage,
    WriteImage,
    ImageSize(Extent),
    NdRange,
    Enqueue {
        events: bool,
        local_sizes: bool,
    },
    KernelQuery,
    MotionEstimation,
}

/// What is asked of an image's size.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Extent {
    Axis(u32),
    AllAxes,
    Layers,
}

/// The source of one operand of an instruction.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Operand {
    /// The next argument.
    Argument(Spelling),
    /// The next argument, whose type gives the affixes of the name in place of the result's.
    Data(Spelling),
    /// The next argument, which has the opaque type of this OpenCL name.
    Handle(&'static str),
    /// The next argument: an `int` in the call, a Boolean in the instruction.
    Predicate,
    /// The value of an affix of the name.
    Named(Slot),
    Fixed(u32),
    /// One, in the type of the operand before it.
    One,
    /// The size of the scalar or the vector that the name's affixes describe.
    Bytes,
}

pub const ARG: Operand = Operand::Argument(Spelling::empty());
pub const SIGNED: Operand = Operand::Argument(Spelling::SIGNED);
pub const UNSIGNED: Operand = Operand::Argument(Spelling::UNSIGNED);
pub const CONST_POINTER: Operand = Operand::Argument(Spelling::CONST);
pub const VOID_POINTER: Operand = Operand::Argument(Spelling::VOID);
/// An argument whose sign does not matter, and for which the Khronos translator picks the unsigned overload.
pub const BITS: Operand = Operand::Argument(Spelling::OPENCL_UNSIGNED);

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Debug)]
    pub struct Traits: u8 {
        /// The instruction gives a Boolean, and the function 1 for true, or -1 in the lanes of a vector.
        const BOOLEAN = 1;
        /// The operands do not decide the result's type, so the `__spirv_*` name has it.
        const NAMES_RESULT = 1 << 1;
        const UNSIGNED_RESULT = 1 << 2;
        /// The name is only read: another row writes the instruction.
        const ALIAS = 1 << 3;
    }
}

/// A row for a core instruction.
pub const fn core(name: &'static str, op: spirv::Op) -> Builtin {
    row(name, SpirvOp::Core(op as u16))
}

/// A row for an instruction of `OpenCL.std`.
pub const fn extended(name: &'static str, op: spirv::OpenclStd100Op) -> Builtin {
    row(name, SpirvOp::OpenCl(op as u16))
}

pub const fn row(name: &'static str, op: SpirvOp) -> Builtin {
    let (class, shape, traits) = (Class::Any, Shape::Direct, Traits::empty());
    Builtin { name, op, class, shape, operands: &[], order: &[], traits, returns: "" }
}

impl Builtin {
    pub const fn class(self, class: Class) -> Self {
        Self { class, ..self }
    }

    pub const fn shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    pub const fn operands(self, operands: &'static [Operand]) -> Self {
        Self { operands, ..self }
    }

    pub const fn order(self, order: &'static [usize]) -> Self {
        Self { order, ..self }
    }

    pub const fn with(self, traits: Traits) -> Self {
        Self { traits: self.traits.union(traits), ..self }
    }

    pub const fn returns(self, returns: &'static str) -> Self {
        Self { returns, ..self }
    }

    /// Whether the symbol is mangled. Those that clang itself calls are not.
    pub fn is_mangled(&self) -> bool {
        !self.name.starts_with("__") && self.shape != Shape::Printf
    }

    /// The row's operands that are arguments of the call.
    pub fn arguments(&self) -> impl Iterator<Item = Operand> {
        self.operands.iter().copied().filter(|operand| operand.is_argument())
    }

    /// How the argument behind an operand is mangled.
    pub fn spelling(&self, operand: Operand) -> Spelling {
        let spelling = match operand {
            Operand::Argument(spelling) | Operand::Data(spelling) => spelling,
            _ => Spelling::SIGNED,
        };
        let unsigned = self.class == Class::Unsigned && !spelling.contains(Spelling::SIGNED);
        if unsigned { spelling | Spelling::UNSIGNED } else { spelling }
    }
}

impl Operand {
    pub fn is_argument(self) -> bool {
        !matches!(self, Self::Named(_) | Self::Fixed(_) | Self::One | Self::Bytes)
    }
}

impl Class {
    pub fn admits(self, params: &[CType]) -> bool {
        let scalar = |index: usize| params.get(index).map(CType::innermost);
        let is_int = |index, sign| matches!(scalar(index), Some(CType::Int { signed, .. }) if *signed == sign);
        match self {
            Self::Any => true,
            Self::Number => Self::Float.admits(params) || Self::Integer.admits(params),
            Self::Float => matches!(scalar(0), Some(CType::Half | CType::BFloat | CType::Float | CType::Double)),
            Self::Integer => matches!(scalar(0), Some(CType::Int { .. })),
            Self::Signed => is_int(0, true),
            Self::Unsigned => is_int(0, false),
            Self::Signs(first, second) => is_int(0, first) && is_int(1, second),
            Self::Pointer => matches!(params.first(), Some(CType::Pointer(..))),
        }
    }
}
