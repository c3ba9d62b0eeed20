//! The numbers of DWARF, and of LLVM's additions to it, that debug nodes hold.

/// Declares a module of constants, with the names that they have in LLVM's text.
macro_rules! constants {
    ($(#[$doc:meta])* $module:ident $prefix:literal { $($name:ident $text:literal $value:expr,)* } $($more:item)*) => {
        $(#[$doc])*
        pub mod $module {
            $(pub const $name: u64 = $value;)*

            /// Each constant above, with its name.
            pub const NAMES: &[(u64, &str)] = &[$(($name, concat!($prefix, $text)),)*];

            $($more)*
        }
    };
}

constants! {
    /// What a node describes.
    tag "DW_TAG_" {
        ARRAY "array_type" 0x01,
        CLASS "class_type" 0x02,
        ENUMERATION "enumeration_type" 0x04,
        IMPORTED_DECLARATION "imported_declaration" 0x08,
        MEMBER "member" 0x0d,
        POINTER "pointer_type" 0x0f,
        REFERENCE "reference_type" 0x10,
        STRING "string_type" 0x12,
        STRUCTURE "structure_type" 0x13,
        TYPEDEF "typedef" 0x16,
        UNION "union_type" 0x17,
        INHERITANCE "inheritance" 0x1c,
        POINTER_TO_MEMBER "ptr_to_member_type" 0x1f,
        BASE "base_type" 0x24,
        CONST "const_type" 0x26,
        TEMPLATE_VALUE "template_value_parameter" 0x30,
        VARIABLE "variable" 0x34,
        VOLATILE "volatile_type" 0x35,
        RESTRICT "restrict_type" 0x37,
        IMPORTED_MODULE "imported_module" 0x3a,
        UNSPECIFIED "unspecified_type" 0x3b,
        RVALUE_REFERENCE "rvalue_reference_type" 0x42,
        ATOMIC "atomic_type" 0x47,
        TEMPLATE_TEMPLATE "GNU_template_template_param" 0x4106,
        TEMPLATE_PACK "GNU_template_parameter_pack" 0x4107,
    }

    /// Whether a type with this tag has the representation of its base type.
    pub fn is_transparent(tag: u64) -> bool {
        matches!(tag, TYPEDEF | CONST | VOLATILE | RESTRICT | ATOMIC)
    }
}

constants! {
    /// How the bits of a basic type are read.
    encoding "DW_ATE_" {
        ADDRESS "address" 1,
        BOOLEAN "boolean" 2,
        COMPLEX_FLOAT "complex_float" 3,
        FLOAT "float" 4,
        SIGNED "signed" 5,
        SIGNED_CHAR "signed_char" 6,
        UNSIGNED "unsigned" 7,
        UNSIGNED_CHAR "unsigned_char" 8,
        UTF "UTF" 0x10,
    }
}

constants! {
    /// Source languages.
    language "DW_LANG_" {
        C89 "C89" 0x01,
        C "C" 0x02,
        CPP "C_plus_plus" 0x04,
        FORTRAN77 "Fortran77" 0x07,
        FORTRAN90 "Fortran90" 0x08,
        C99 "C99" 0x0c,
        FORTRAN95 "Fortran95" 0x0e,
        D "D" 0x13,
        PYTHON "Python" 0x14,
        OPENCL "OpenCL" 0x15,
        CPP03 "C_plus_plus_03" 0x19,
        CPP11 "C_plus_plus_11" 0x1a,
        RUST "Rust" 0x1c,
        C11 "C11" 0x1d,
        JULIA "Julia" 0x1f,
        CPP14 "C_plus_plus_14" 0x21,
        FORTRAN03 "Fortran03" 0x22,
        FORTRAN08 "Fortran08" 0x23,
        CPP17 "C_plus_plus_17" 0x2a,
        CPP20 "C_plus_plus_20" 0x2b,
        C17 "C17" 0x2c,
        FORTRAN18 "Fortran18" 0x2d,
    }
}

constants! {
    /// The `flags` of types, variables and subprograms.
    flag "DIFlag" {
        PUBLIC "Public" 3,
        PRIVATE "Private" 1,
        PROTECTED "Protected" 2,
        FORWARD_DECLARATION "FwdDecl" 1 << 2,
        ARTIFICIAL "Artificial" 1 << 6,
        EXPLICIT "Explicit" 1 << 7,
        PROTOTYPED "Prototyped" 1 << 8,
        OBJECT_POINTER "ObjectPointer" 1 << 10,
        VECTOR "Vector" 1 << 11,
        STATIC_MEMBER "StaticMember" 1 << 12,
        LVALUE_REFERENCE "LValueReference" 1 << 13,
        RVALUE_REFERENCE "RValueReference" 1 << 14,
        BIT_FIELD "BitField" 1 << 19,
        PASS_BY_VALUE "TypePassByValue" 1 << 22,
        PASS_BY_REFERENCE "TypePassByReference" 1 << 23,
        ENUM_CLASS "EnumClass" 1 << 24,
        ALL_CALLS_DESCRIBED "AllCallsDescribed" 1 << 29,
    }
}

constants! {
    /// The `spFlags` of subprograms.
    subprogram_flag "DISPFlag" {
        LOCAL_TO_UNIT "LocalToUnit" 1 << 2,
        DEFINITION "Definition" 1 << 3,
        OPTIMIZED "Optimized" 1 << 4,
        MAIN "MainSubprogram" 1 << 8,
    }
}

constants! {
    /// The operations of expressions.
    op "DW_OP_" {
        DEREF "deref" 0x06,
        CONSTU "constu" 0x10,
        CONSTS "consts" 0x11,
        DUP "dup" 0x12,
        OVER "over" 0x14,
        SWAP "swap" 0x16,
        ROT "rot" 0x17,
        XDEREF "xderef" 0x18,
        ABS "abs" 0x19,
        AND "and" 0x1a,
        DIV "div" 0x1b,
        MINUS "minus" 0x1c,
        MOD "mod" 0x1d,
        MUL "mul" 0x1e,
        NEG "neg" 0x1f,
        NOT "not" 0x20,
        OR "or" 0x21,
        PLUS "plus" 0x22,
        PLUS_UCONST "plus_uconst" 0x23,
        SHL "shl" 0x24,
        SHR "shr" 0x25,
        SHRA "shra" 0x26,
        XOR "xor" 0x27,
        EQ "eq" 0x29,
        GE "ge" 0x2a,
        GT "gt" 0x2b,
        LE "le" 0x2c,
        LT "lt" 0x2d,
        NE "ne" 0x2e,
        LIT0 "lit0" 0x30,
        LIT31 "lit31" 0x4f,
        BREG0 "breg0" 0x70,
        BREG31 "breg31" 0x8f,
        REGX "regx" 0x90,
        BREGX "bregx" 0x92,
        DEREF_SIZE "deref_size" 0x94,
        PUSH_OBJECT_ADDRESS "push_object_address" 0x97,
        STACK_VALUE "stack_value" 0x9f,
        FRAGMENT "LLVM_fragment" 0x1000,
        CONVERT "LLVM_convert" 0x1001,
        TAG_OFFSET "LLVM_tag_offset" 0x1002,
        ENTRY_VALUE "LLVM_entry_value" 0x1003,
        IMPLICIT_POINTER "LLVM_implicit_pointer" 0x1004,
        ARG "LLVM_arg" 0x1005,
        EXTRACT_BITS_SEXT "LLVM_extract_bits_sext" 0x1006,
        EXTRACT_BITS_ZEXT "LLVM_extract_bits_zext" 0x1007,
    }

    /// How many arguments follow an operation.
    pub fn argument_count(op: u64) -> usize {
        match op {
            FRAGMENT | CONVERT | BREGX | EXTRACT_BITS_SEXT | EXTRACT_BITS_ZEXT => 2,
            CONSTU | CONSTS | PLUS_UCONST | BREG0..=BREG31 | REGX | DEREF_SIZE | TAG_OFFSET | ENTRY_VALUE | ARG => 1,
            _ => 0,
        }
    }
}

/// The name of `value` in one of the `NAMES` lists.
pub fn name_of(names: &[(u64, &'static str)], value: u64) -> Option<&'static str> {
    names.iter().find(|&&(known, _)| known == value).map(|&(_, name)| name)
}

/// What an entry among a unit's macros does: `DW_MACINFO_*`.
pub mod macro_kind {
    pub const DEFINE: u64 = 1;
    pub const UNDEFINE: u64 = 2;
    pub const START_FILE: u64 = 3;
}
