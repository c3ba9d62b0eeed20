//! What the IR holds in SPIR-V's own terms. The numbers are those of the SPIR-V grammar.

use rustc_hash::FxHashMap;

use super::{Symbol, TypeId, Value};
use crate::grammar;

/// Which instruction an [`Op::Spirv`](super::Op::Spirv) is.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum SpirvOp {
    Core(u16),
    /// An instruction of the `OpenCL.std` set.
    OpenCl(u16),
}

impl SpirvOp {
    /// What the grammar says of a core instruction.
    pub fn grammar(self) -> Option<&'static grammar::Instruction> {
        match self {
            Self::Core(opcode) => grammar::instruction(opcode.into()),
            Self::OpenCl(_) => None,
        }
    }

    /// Whether it is a terminator in SPIR-V, as `OpAbortKHR` is. In the IR it is like a call that does not return:
    /// `Op::Unreachable` follows it, which the reader adds and the writer leaves out.
    pub fn ends_block(self) -> bool {
        self.grammar().is_some_and(grammar::Instruction::ends_block)
    }
}

impl From<spirv::Op> for SpirvOp {
    fn from(op: spirv::Op) -> Self {
        Self::Core(op as u16)
    }
}

impl From<spirv::OpenclStd100Op> for SpirvOp {
    fn from(op: spirv::OpenclStd100Op) -> Self {
        Self::OpenCl(op as u16)
    }
}

/// An enumerant and the operands that the grammar lists for it: `Value::Literal` for each word of a number or of
/// another enumerant, `Value::String` for a string, and `Value::Const` or `Value::Type` for an id.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Enumerant {
    pub kind: u32,
    pub operands: Vec<Value>,
}

pub type Decoration = Enumerant;
pub type ExecutionMode = Enumerant;
/// `kind` is the whole `LoopControl` mask, and the operands are those of its bits, the lowest first.
pub type LoopControl = Enumerant;

impl Enumerant {
    pub fn new(kind: u32, operands: &[Value]) -> Self {
        Self { kind, operands: operands.to_vec() }
    }

    pub fn with_literals(kind: u32, literals: &[u32]) -> Self {
        Self { kind, operands: literals.iter().map(|&word| Value::Literal(word)).collect() }
    }

    pub fn literal(&self, index: usize) -> Option<u32> {
        self.operands.get(index)?.as_literal()
    }

    pub fn string(&self, index: usize) -> Option<Symbol> {
        match *self.operands.get(index)? {
            Value::String(text) => Some(text),
            _ => None,
        }
    }
}

/// What a SPIR-V module says of itself as a whole.
#[derive(Clone, Default, Debug)]
pub struct SpirvInfo {
    /// From the reader, the header's version word; for the writer, the lowest that a pass asks for.
    pub version: u32,
    /// The header's generator word, if the module was read from SPIR-V.
    pub generator: Option<u32>,
    /// Whether its instructions have become calls of OpenCL C's functions, which a driver's library will define.
    pub has_opencl_names: bool,
    /// From the reader, those declared; for the writer, those needed beyond what the grammar implies.
    pub capabilities: Vec<u32>,
    /// Likewise.
    pub extensions: Vec<Symbol>,
    pub memory_model: Option<u32>,
    /// The language and the version of `OpSource`.
    pub source: Option<(u32, u32)>,
    pub source_extensions: Vec<Symbol>,
    /// `OpString`s that no instruction refers to, such as the type names of kernel arguments.
    pub strings: Vec<Symbol>,
    /// By struct type: the index of a member, and a decoration of it.
    pub member_decorations: FxHashMap<TypeId, Vec<(u32, Decoration)>>,
    /// Instructions of non-semantic sets at module scope, other than debug information.
    pub non_semantic: Vec<NonSemantic>,
    /// The name of an alias that stood for a function, which the pointer to the function takes over.
    pub function_pointer_names: FxHashMap<super::FunctionId, Symbol>,
}

#[derive(Clone, Debug)]
pub struct NonSemantic {
    pub set: Symbol,
    pub instruction: u32,
    /// All are ids: a `Value::String` stands for an `OpString`.
    pub operands: Vec<Value>,
}
