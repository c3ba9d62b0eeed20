//! The numbers of LLVM's blocks and records, as of LLVM 14, and the layouts of the frequent records.

use super::bitstream::Field::{Fixed, Variable};
use super::bitstream::{Abbreviation, Field, Tail};

pub mod block {
    pub const MODULE: u32 = 8;
    pub const ATTRIBUTE_LISTS: u32 = 9;
    pub const ATTRIBUTE_GROUPS: u32 = 10;
    pub const CONSTANTS: u32 = 11;
    pub const FUNCTION: u32 = 12;
    pub const IDENTIFICATION: u32 = 13;
    pub const VALUE_NAMES: u32 = 14;
    pub const METADATA: u32 = 15;
    pub const METADATA_ATTACHMENTS: u32 = 16;
    pub const TYPES: u32 = 17;
    pub const METADATA_KINDS: u32 = 22;
    pub const STRING_TABLE: u32 = 23;
    pub const SYNC_SCOPES: u32 = 26;
}

/// A value, a type or another number that is mostly small.
const NUMBER: Field = Variable(6);
const BYTES: Tail = Tail::Array(Fixed(8));

const fn layout(index: u32, code: u32, fields: &'static [Field], tail: Tail) -> Abbreviation {
    Abbreviation { index, code, fields, tail }
}

/// The abbreviations that the file declares once, by block.
pub const ABBREVIATIONS: &[(u32, &[Abbreviation])] = &[
    (block::VALUE_NAMES, &[name::VALUE, name::BLOCK]),
    (block::CONSTANTS, &[constant::BYTES]),
    (block::FUNCTION, &[inst::LOAD, inst::STORE, inst::BINARY, inst::CAST]),
    (block::METADATA, &[metadata::STRINGS]),
];

pub mod identification {
    pub const PRODUCER: u32 = 1;
    pub const EPOCH: u32 = 2;
}

pub mod module {
    pub const VERSION: u32 = 1;
    pub const TRIPLE: u32 = 2;
    pub const DATA_LAYOUT: u32 = 3;
    pub const SECTION_NAME: u32 = 5;
    pub const VARIABLE: u32 = 7;
    pub const FUNCTION: u32 = 8;
    pub const ALIAS: u32 = 14;
    pub const SOURCE_NAME: u32 = 16;
}

pub mod attribute {
    pub const LIST: u32 = 2;
    pub const GROUP: u32 = 3;
}

pub mod ty {
    pub const COUNT: u32 = 1;
    pub const VOID: u32 = 2;
    pub const FLOAT: u32 = 3;
    pub const DOUBLE: u32 = 4;
    pub const LABEL: u32 = 5;
    pub const OPAQUE_STRUCT: u32 = 6;
    pub const INTEGER: u32 = 7;
    pub const TYPED_POINTER: u32 = 8;
    pub const HALF: u32 = 10;
    pub const ARRAY: u32 = 11;
    pub const VECTOR: u32 = 12;
    pub const METADATA: u32 = 16;
    pub const LITERAL_STRUCT: u32 = 18;
    /// Names the struct or the target type that follows.
    pub const NAME: u32 = 19;
    pub const NAMED_STRUCT: u32 = 20;
    pub const FUNCTION: u32 = 21;
    pub const TOKEN: u32 = 22;
    pub const BFLOAT: u32 = 23;
    pub const OPAQUE_POINTER: u32 = 25;
    pub const TARGET: u32 = 26;
}

pub mod constant {
    use super::{Abbreviation, layout};

    pub const SET_TYPE: u32 = 1;
    pub const NULL: u32 = 2;
    pub const UNDEF: u32 = 3;
    pub const INTEGER: u32 = 4;
    pub const WIDE_INTEGER: u32 = 5;
    pub const FLOAT: u32 = 6;
    pub const AGGREGATE: u32 = 7;
    pub const BYTES: Abbreviation = layout(0, 8, &[], super::BYTES);
    pub const BINARY: u32 = 10;
    pub const CAST: u32 = 11;
    pub const GEP: u32 = 12;
    pub const SELECT: u32 = 13;
    pub const EXTRACT_ELEMENT: u32 = 14;
    pub const INSERT_ELEMENT: u32 = 15;
    pub const COMPARE: u32 = 17;
    pub const SHUFFLE: u32 = 19;
    pub const IN_BOUNDS_GEP: u32 = 20;
    pub const DATA: u32 = 22;
    pub const NEGATE: u32 = 25;
    pub const POISON: u32 = 26;
    pub const INLINE_ASM: u32 = 30;
}

pub mod inst {
    use super::{Abbreviation, Fixed, NUMBER, Tail, Variable, layout};

    /// `[pointer, type, alignment, volatile]`
    pub const LOAD: Abbreviation = layout(0, 20, &[NUMBER, NUMBER, Variable(4), Fixed(1)], Tail::None);
    /// `[pointer, value, alignment, volatile]`
    pub const STORE: Abbreviation = layout(1, 44, &[NUMBER, NUMBER, Variable(4), Fixed(1)], Tail::None);
    /// `[left, right, operation]`
    pub const BINARY: Abbreviation = layout(2, 2, &[NUMBER, NUMBER, Fixed(4)], Tail::None);
    /// `[value, type, operation]`
    pub const CAST: Abbreviation = layout(3, 3, &[NUMBER, NUMBER, Fixed(4)], Tail::None);

    pub const BLOCK_COUNT: u32 = 1;
    pub const EXTRACT_ELEMENT: u32 = 6;
    pub const INSERT_ELEMENT: u32 = 7;
    pub const SHUFFLE: u32 = 8;
    pub const RETURN: u32 = 10;
    pub const BRANCH: u32 = 11;
    pub const SWITCH: u32 = 12;
    pub const UNREACHABLE: u32 = 15;
    pub const PHI: u32 = 16;
    pub const ALLOCA: u32 = 19;
    pub const EXTRACT_VALUE: u32 = 26;
    pub const INSERT_VALUE: u32 = 27;
    pub const COMPARE: u32 = 28;
    pub const SELECT: u32 = 29;
    pub const SAME_LOCATION: u32 = 33;
    pub const CALL: u32 = 34;
    pub const LOCATION: u32 = 35;
    pub const FENCE: u32 = 36;
    pub const ATOMIC_LOAD: u32 = 41;
    pub const GEP: u32 = 43;
    pub const ATOMIC_STORE: u32 = 45;
    pub const COMPARE_EXCHANGE: u32 = 46;
    pub const NEGATE: u32 = 56;
    pub const FREEZE: u32 = 58;
    pub const ATOMIC_RMW: u32 = 59;
}

pub mod metadata {
    use super::{Abbreviation, NUMBER, Tail, layout};

    pub const VALUE: u32 = 2;
    pub const TUPLE: u32 = 3;
    pub const NAME: u32 = 4;
    pub const DISTINCT_TUPLE: u32 = 5;
    pub const KIND: u32 = 6;
    pub const LOCATION: u32 = 7;
    pub const NAMED_NODES: u32 = 10;
    pub const ATTACHMENT: u32 = 11;
    /// `[count, offset of the characters]`, and a blob of the lengths followed by the characters
    pub const STRINGS: Abbreviation = layout(0, 35, &[NUMBER, NUMBER], Tail::Blob);
    pub const GLOBAL_ATTACHMENT: u32 = 36;
    pub const ARGUMENT_LIST: u32 = 46;
}

pub mod name {
    use super::{Abbreviation, BYTES, Tail, Variable, layout};

    pub const VALUE: Abbreviation = layout(0, 1, &[Variable(8)], BYTES);
    pub const BLOCK: Abbreviation = layout(1, 2, &[Variable(8)], BYTES);
    pub const STRING_TABLE: Abbreviation = layout(0, 1, &[], Tail::Blob);
    pub const SYNC_SCOPE: u32 = 1;
}

/// An alignment in bytes as records have it: 0 for none, else one more than its logarithm.
pub fn alignment(bytes: u32) -> u64 {
    if bytes == 0 { 0 } else { u64::from(bytes.trailing_zeros()) + 1 }
}
