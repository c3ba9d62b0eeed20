//! The pointees that typed-pointer input spells out and LLVM 22 erases, kept by name as hints for inference.

pub(super) mod bitcode;
pub(super) mod text;

use rustc_hash::FxHashMap;

use super::ffi::LLVMTypeRef;
use super::struct_name_of;

/// LLVM would merge the overloads of this intrinsic, and lose their pointees.
const ANNOTATION: &[u8] = b"llvm.ptr.annotation.";
/// What they are called while LLVM has them. It is as long, so that errors keep their columns.
const HIDDEN_ANNOTATION: &[u8] = b"llvm$ptr.annotation.";

/// An index into [`Spellings::types`].
pub(super) type SpeltId = usize;

/// What the input calls a struct or a local value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Name {
    Text(Vec<u8>),
    Number(u32),
}

/// A type as the input spells it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Spelt {
    Void,
    Int(u32),
    Half,
    BFloat,
    Float,
    Double,
    Pointer {
        pointee: Option<SpeltId>,
        space: u32,
    },
    Array(SpeltId, u64),
    Vector(SpeltId, u32),
    Literal {
        members: Vec<SpeltId>,
        packed: bool,
    },
    Struct(Name),
    Function {
        result: SpeltId,
        parameters: Vec<SpeltId>,
        variadic: bool,
    },
    /// One that no hint can be made of.
    Other,
}

#[derive(Debug, Default)]
pub(super) struct Spellings {
    /// False for input with opaque pointers, of which the rest says nothing new.
    pub(super) has_pointees: bool,
    pub(super) types: Vec<Spelt>,
    /// The members of each struct that is not literal.
    pub(super) structs: FxHashMap<Name, Vec<SpeltId>>,
    /// Those that have no name, both ways.
    pub(super) numbered_structs: FxHashMap<u32, LLVMTypeRef>,
    struct_numbers: FxHashMap<LLVMTypeRef, u32>,
    /// The signature of each function and, from text only, the value type of each variable.
    pub(super) values: FxHashMap<Vec<u8>, SpeltId>,
    /// From text only, by function and name: the type that an instruction starts with, or that a cast gives.
    pub(super) locals: FxHashMap<Vec<u8>, FxHashMap<Name, SpeltId>>,
}

impl Spellings {
    fn add(&mut self, spelt: Spelt) -> SpeltId {
        self.has_pointees |= matches!(spelt, Spelt::Pointer { pointee: Some(_), .. });
        self.types.push(spelt);
        self.types.len() - 1
    }

    pub(super) fn number_struct(&mut self, ty: LLVMTypeRef, number: u32) {
        self.numbered_structs.insert(number, ty);
        self.struct_numbers.insert(ty, number);
    }

    pub(super) fn struct_name(&self, ty: LLVMTypeRef) -> Name {
        self.struct_numbers.get(&ty).map_or_else(|| Name::Text(struct_name_of(ty).to_vec()), |&it| Name::Number(it))
    }
}

/// The name that the input gave to a function that was hidden from LLVM's upgrades.
pub(super) fn unhidden(name: &[u8]) -> Option<Vec<u8>> {
    name.strip_prefix(HIDDEN_ANNOTATION).map(|overload| [ANNOTATION, overload].concat())
}
