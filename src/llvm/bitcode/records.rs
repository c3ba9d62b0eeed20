//! The numbers of LLVM's blocks and records, up to LLVM 23, and the positions of their fields.

pub const MAGIC: [u8; 4] = *b"BC\xc0\xde";
/// Operands are relative, and the names of global values are in the string table.
pub const MODULE_VERSION: u64 = 2;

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

pub mod identification {
    pub const PRODUCER: u32 = 1;
    pub const EPOCH: u32 = 2;
}

pub mod module {
    pub const VERSION: u32 = 1;
    pub const TRIPLE: u32 = 2;
    pub const DATA_LAYOUT: u32 = 3;
    pub const ASSEMBLY: u32 = 4;
    pub const SECTION_NAME: u32 = 5;
    pub const VARIABLE: u32 = 7;
    pub const FUNCTION: u32 = 8;
    #[cfg(feature = "llvm")]
    pub const OLD_ALIAS: u32 = 9;
    pub const ALIAS: u32 = 14;
    pub const SOURCE_NAME: u32 = 16;
    pub const INDIRECT_FUNCTION: u32 = 18;
    /// What only a linker reads: libraries, collectors, comdats, offsets, hashes, the assembler's options and GUIDs.
    pub const FOR_THE_LINKER: [u32; 7] = [6, 11, 12, 13, 17, 19, 20];
}

/// The fields of a variable's record, after the place of its name.
pub mod variable {
    pub const TYPE: usize = 0;
    /// [`CONSTANT`], [`EXPLICIT_TYPE`], and then the address space.
    pub const MARKS: usize = 1;
    pub const INITIALIZER: usize = 2;
    pub const LINKAGE: usize = 3;
    pub const ALIGNMENT: usize = 4;
    pub const SECTION: usize = 5;
    pub const VISIBILITY: usize = 6;
    pub const THREAD_LOCAL: usize = 7;
    pub const UNNAMED_ADDR: usize = 8;
    pub const EXTERNALLY_INITIALIZED: usize = 9;
    pub const DLL_STORAGE: usize = 10;
    pub const ATTRIBUTES: usize = 12;

    pub const CONSTANT: u64 = 1;
    pub const EXPLICIT_TYPE: u64 = 2;
    pub const SPACE_SHIFT: u32 = 2;
}

/// The fields of a function's record, after the place of its name.
pub mod function {
    pub const TYPE: usize = 0;
    pub const CONVENTION: usize = 1;
    pub const IS_DECLARATION: usize = 2;
    pub const LINKAGE: usize = 3;
    pub const ATTRIBUTES: usize = 4;
    pub const VISIBILITY: usize = 7;
    pub const PROLOGUE: usize = 10;
    pub const DLL_STORAGE: usize = 11;
    pub const PREFIX: usize = 13;
    pub const SPACE: usize = 16;
}

pub mod attribute {
    pub const LIST: u32 = 2;
    pub const GROUP: u32 = 3;

    /// Where in a list a group stands. The result is at 0, and the parameters follow it.
    pub const FUNCTION_SLOT: u64 = u32::MAX as u64;

    /// How the value of an attribute is stored.
    pub const FLAG: u64 = 0;
    pub const INTEGER: u64 = 1;
    pub const KEY: u64 = 3;
    pub const KEY_AND_VALUE: u64 = 4;
    pub const TYPE: u64 = 6;
    pub const RANGE: u64 = 7;
    pub const RANGES: u64 = 8;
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
    pub const X86_FP80: u32 = 13;
    pub const FP128: u32 = 14;
    pub const PPC_FP128: u32 = 15;
    pub const METADATA: u32 = 16;
    pub const X86_MMX: u32 = 17;
    pub const LITERAL_STRUCT: u32 = 18;
    /// Names the struct or the target type that follows.
    pub const NAME: u32 = 19;
    pub const NAMED_STRUCT: u32 = 20;
    pub const FUNCTION: u32 = 21;
    pub const TOKEN: u32 = 22;
    pub const BFLOAT: u32 = 23;
    pub const X86_AMX: u32 = 24;
    pub const OPAQUE_POINTER: u32 = 25;
    pub const TARGET: u32 = 26;
    pub const BYTE: u32 = 27;
}

pub mod constant {
    pub const SET_TYPE: u32 = 1;
    pub const NULL: u32 = 2;
    pub const UNDEF: u32 = 3;
    pub const INTEGER: u32 = 4;
    pub const WIDE_INTEGER: u32 = 5;
    pub const FLOAT: u32 = 6;
    pub const AGGREGATE: u32 = 7;
    pub const STRING: u32 = 8;
    /// Without its final NUL.
    pub const C_STRING: u32 = 9;
    pub const BINARY: u32 = 10;
    pub const CAST: u32 = 11;
    pub const GEP: u32 = 12;
    pub const SELECT: u32 = 13;
    pub const EXTRACT_ELEMENT: u32 = 14;
    pub const INSERT_ELEMENT: u32 = 15;
    pub const SHUFFLE_OF_SAME_TYPE: u32 = 16;
    pub const COMPARE: u32 = 17;
    pub const SHUFFLE: u32 = 19;
    pub const IN_BOUNDS_GEP: u32 = 20;
    pub const BLOCK_ADDRESS: u32 = 21;
    pub const DATA: u32 = 22;
    /// Up to LLVM 18, `inrange` marks an index.
    pub const GEP_WITH_RANGE_INDEX: u32 = 24;
    pub const NEGATE: u32 = 25;
    pub const POISON: u32 = 26;
    pub const DSO_LOCAL_EQUIVALENT: u32 = 27;
    pub const NO_CFI: u32 = 29;
    pub const INLINE_ASM: u32 = 30;
    pub const GEP_WITH_RANGE: u32 = 31;
    pub const GEP_WITH_FLAGS: u32 = 32;
    pub const BYTE: u32 = 35;
    pub const WIDE_BYTE: u32 = 36;
}

pub mod inst {
    pub const BLOCK_COUNT: u32 = 1;
    pub const BINARY: u32 = 2;
    pub const CAST: u32 = 3;
    pub const EXTRACT_ELEMENT: u32 = 6;
    pub const INSERT_ELEMENT: u32 = 7;
    pub const SHUFFLE: u32 = 8;
    pub const RETURN: u32 = 10;
    pub const BRANCH: u32 = 11;
    pub const SWITCH: u32 = 12;
    pub const UNREACHABLE: u32 = 15;
    pub const PHI: u32 = 16;
    pub const ALLOCA: u32 = 19;
    pub const LOAD: u32 = 20;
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
    pub const STORE: u32 = 44;
    pub const ATOMIC_STORE: u32 = 45;
    pub const COMPARE_EXCHANGE: u32 = 46;
    pub const OPERAND_BUNDLE: u32 = 55;
    pub const NEGATE: u32 = 56;
    pub const VA_ARG: u32 = 23;
    pub const FREEZE: u32 = 58;
    pub const ATOMIC_RMW: u32 = 59;
    pub const BLOCK_ADDRESS_USERS: u32 = 60;
    pub const DEBUG_VALUE: u32 = 61;
    pub const DEBUG_DECLARE: u32 = 62;
    pub const DEBUG_ASSIGN: u32 = 63;
    /// Has a value where the others have metadata.
    pub const DEBUG_PLAIN_VALUE: u32 = 64;
    pub const DEBUG_LABEL: u32 = 65;
    pub const DEBUG_DECLARE_VALUE: u32 = 66;

    /// The instructions that no kernel target has.
    #[rustfmt::skip]
    pub const FOREIGN: [(u32, &str); 10] = [
        (13, "invoke"), (31, "indirectbr"), (39, "resume"), (47, "landingpad"), (48, "cleanupret"),
        (49, "catchret"), (50, "catchpad"), (51, "cleanuppad"), (52, "catchswitch"), (57, "callbr"),
    ];
}

/// The bits of a call's second field.
pub mod call {
    pub const TAIL: u64 = 1;
    pub const CONVENTION_SHIFT: u32 = 1;
    pub const CONVENTION_MASK: u64 = 0x3ff;
    pub const EXPLICIT_TYPE: u64 = 1 << 15;
    pub const HAS_FAST_MATH: u64 = 1 << 17;
}

/// An `alloca`'s alignment has five bits, and continues after three flags.
pub mod alloca {
    pub const EXPLICIT_TYPE: u64 = 1 << 6;

    pub fn pack_alignment(field: u64) -> u64 {
        field & 31 | field >> 5 << 8
    }

    pub fn unpack_alignment(packed: u64) -> u64 {
        packed & 31 | (packed >> 8 & 7) << 5
    }
}

pub mod metadata {
    pub const VALUE: u32 = 2;
    pub const TUPLE: u32 = 3;
    pub const NAME: u32 = 4;
    pub const DISTINCT_TUPLE: u32 = 5;
    pub const KIND: u32 = 6;
    pub const LOCATION: u32 = 7;
    pub const NAMED_NODES: u32 = 10;
    pub const ATTACHMENT: u32 = 11;
    pub const GENERIC_DEBUG: u32 = 12;
    pub const OBJC_PROPERTY: u32 = 30;
    /// `[count, offset of the characters]`, and a blob of the lengths followed by the characters
    pub const STRINGS: u32 = 35;
    pub const GLOBAL_ATTACHMENT: u32 = 36;
    pub const INDEX_OFFSET: u32 = 38;
    pub const INDEX: u32 = 39;
    pub const ARGUMENT_LIST: u32 = 46;
    pub const ASSIGN_ID: u32 = 47;
    pub const SUBRANGE_TYPE: u32 = 48;
    pub const FIXED_POINT_TYPE: u32 = 49;
}

pub mod name {
    pub const VALUE: u32 = 1;
    pub const BLOCK: u32 = 2;
    /// Before LLVM 5: `[value, offset, character...]`
    #[cfg(feature = "llvm")]
    pub const FUNCTION: u32 = 3;
    pub const STRING_TABLE: u32 = 1;
    pub const SYNC_SCOPE: u32 = 1;
}
