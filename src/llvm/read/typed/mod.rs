//! The pointees that typed-pointer input spells out and LLVM 22 erases, kept by name as hints for inference.

mod apply;
pub(super) mod old_bitcode;
pub(super) mod text;

use rustc_hash::FxHashMap;

pub(super) use self::apply::apply;

/// LLVM would merge the overloads of this intrinsic, and lose their pointees.
const ANNOTATION: &[u8] = b"llvm.ptr.annotation.";
/// What they are called while LLVM has them. It is as long, so that errors keep their columns.
const HIDDEN_ANNOTATION: &[u8] = b"llvm$ptr.annotation.";

/// The function whose parameters are the structs that have only a number, which bitcode does not keep.
const NUMBERED_STRUCTS: &str = "llvm$numbered.structs";

/// An index into [`SourceTypes::types`].
pub(super) type SourceTypeId = usize;

/// What the input calls a struct or a local value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Name {
    Text(Vec<u8>),
    Number(u32),
}

/// A type as the input spells it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum SourceType {
    Void,
    Int(u32),
    Half,
    BFloat,
    Float,
    Double,
    Pointer {
        pointee: Option<SourceTypeId>,
        space: u32,
    },
    Array(SourceTypeId, u64),
    Vector(SourceTypeId, u32),
    Literal {
        members: Vec<SourceTypeId>,
        packed: bool,
    },
    Struct(Name),
    Function {
        result: SourceTypeId,
        parameters: Vec<SourceTypeId>,
        variadic: bool,
    },
    /// One that no hint can be made of.
    Other,
}

#[derive(Debug, Default)]
pub(super) struct SourceTypes {
    /// False for input with opaque pointers, of which the rest says nothing new.
    pub(super) has_pointees: bool,
    pub(super) types: Vec<SourceType>,
    /// The members of each struct that is not literal, and whether it is packed.
    pub(super) structs: FxHashMap<Name, (Vec<SourceTypeId>, bool)>,
    /// The signature of each function and, from text only, the value type of each variable.
    pub(super) values: FxHashMap<Vec<u8>, SourceTypeId>,
    /// From text only, by function and name: the type that an instruction starts with, or that a cast gives.
    pub(super) locals: FxHashMap<Vec<u8>, FxHashMap<Name, SourceTypeId>>,
}

impl SourceTypes {
    fn add(&mut self, source_type: SourceType) -> SourceTypeId {
        self.has_pointees |= matches!(source_type, SourceType::Pointer { pointee: Some(_), .. });
        self.types.push(source_type);
        self.types.len() - 1
    }

    fn numbered_structs(&self) -> Vec<u32> {
        let number = |name: &Name| if let Name::Number(number) = *name { Some(number) } else { None };
        let mut numbers: Vec<u32> = self.structs.keys().filter_map(number).collect();
        numbers.sort_unstable();
        numbers
    }

    /// The declaration to append to the text, by which the numbered structs are found again.
    pub(super) fn list_of_numbered_structs(&self) -> String {
        let names: Vec<String> = self.numbered_structs().iter().map(|number| format!("%{number}")).collect();
        if names.is_empty() {
            String::new()
        } else {
            format!("\ndeclare void @{NUMBERED_STRUCTS}({})", names.join(","))
        }
    }
}
