//! The enumerations and the flags of the debug sets, beside DWARF's.

use spirv::StorageClass;

use super::SetFeatures;
use crate::ir::debug::Field;
use crate::ir::debug::dwarf::{encoding, flag, language, subprogram_flag, tag};
use crate::ir::{AddressSpace, DebugNode};

/// Pairs of a DWARF number and a SPIR-V one, in several lists. The first pair that matches counts.
#[derive(Debug)]
pub struct Codes(&'static [&'static [(u64, u32)]]);

impl Codes {
    fn pairs(&self) -> impl Iterator<Item = (u64, u32)> {
        self.0.iter().copied().flatten().copied()
    }

    /// What SPIR-V has no number for gets that of the first pair.
    pub fn encode(&self, dwarf: u64) -> u32 {
        self.pairs().find(|pair| pair.0 == dwarf).unwrap_or(self.0[0][0]).1
    }

    pub fn decode(&self, code: u32) -> Option<u64> {
        self.pairs().find(|pair| pair.1 == code).map(|pair| pair.0)
    }
}

pub static QUALIFIERS: Codes = Codes(&[&[(tag::CONST, 0), (tag::VOLATILE, 1), (tag::RESTRICT, 2), (tag::ATOMIC, 3)]]);
pub static COMPOSITES: Codes = Codes(&[&[(tag::STRUCTURE, 1), (tag::CLASS, 0), (tag::UNION, 2)]]);
pub static IMPORTS: Codes = Codes(&[&[(tag::IMPORTED_MODULE, 0), (tag::IMPORTED_DECLARATION, 1)]]);

const BASIC_ENCODINGS: &[(u64, u32)] = &[
    (0, 0),
    (encoding::ADDRESS, 1),
    (encoding::BOOLEAN, 2),
    (encoding::FLOAT, 3),
    (encoding::SIGNED, 4),
    (encoding::SIGNED_CHAR, 5),
    (encoding::UNSIGNED, 6),
    (encoding::UNSIGNED_CHAR, 7),
    (encoding::UTF, 6),
];
pub static ENCODINGS: Codes = Codes(&[BASIC_ENCODINGS]);
pub static EXTENDED_ENCODINGS: Codes = Codes(&[BASIC_ENCODINGS, &[(encoding::COMPLEX_FLOAT, 8)]]);

const OPENCL_C: &[(u64, u32)] = &[(language::OPENCL, spirv::SourceLanguage::OpenCL_C as u32)];
const CPP_FOR_OPENCL: u32 = spirv::SourceLanguage::CPP_for_OpenCL as u32;
const OPENCL_CPP: &[(u64, u32)] = &[
    (language::CPP17, CPP_FOR_OPENCL),
    (language::CPP, CPP_FOR_OPENCL),
    (language::CPP03, CPP_FOR_OPENCL),
    (language::CPP11, CPP_FOR_OPENCL),
    (language::CPP14, CPP_FOR_OPENCL),
    (language::CPP20, CPP_FOR_OPENCL),
    (language::CPP14, spirv::SourceLanguage::OpenCL_CPP as u32),
];
const MORE_LANGUAGES: &[(u64, u32)] = &[
    (language::PYTHON, 200),
    (language::JULIA, 201),
    (language::RUST, 202),
    (language::D, 203),
    (language::FORTRAN77, 204),
    (language::FORTRAN90, 205),
    (language::FORTRAN95, 206),
    (language::FORTRAN03, 207),
    (language::FORTRAN08, 208),
    (language::FORTRAN18, 209),
    (language::C, 210),
    (language::C89, 210),
    (language::C99, 211),
    (language::C11, 212),
    (language::C17, 213),
    (language::CPP, 214),
    (language::CPP03, 215),
    (language::CPP11, 216),
    (language::CPP14, 217),
    (language::CPP17, 218),
    (language::CPP20, 219),
];
pub static LANGUAGES: Codes = Codes(&[OPENCL_C, OPENCL_CPP]);
pub static EXTENDED_LANGUAGES: Codes = Codes(&[OPENCL_C, MORE_LANGUAGES, OPENCL_CPP]);

/// The storage class of a pointer type by its `dwarfAddressSpace`. Private memory is DWARF's default.
pub static POINTER_CLASSES: Codes = Codes(&[&[
    (0, StorageClass::Function as u32),
    (space(AddressSpace::GLOBAL), StorageClass::CrossWorkgroup as u32),
    (space(AddressSpace::CONSTANT), StorageClass::UniformConstant as u32),
    (space(AddressSpace::LOCAL), StorageClass::Workgroup as u32),
    (space(AddressSpace::GENERIC), StorageClass::Generic as u32),
    (space(AddressSpace::INPUT), StorageClass::Input as u32),
    (space(AddressSpace::GLOBAL_DEVICE), StorageClass::CrossWorkgroup as u32),
    (space(AddressSpace::GLOBAL_HOST), StorageClass::CrossWorkgroup as u32),
]]);

/// The value of [`Field::AddressSpace`] for an address space.
const fn space(space: AddressSpace) -> u64 {
    space.0 as u64 + 1
}

const IS_LOCAL: u32 = 1 << 2;
const IS_DEFINITION: u32 = 1 << 3;
/// Only the extended set has it.
const BIT_FIELD: u32 = 1 << 18;

/// A field, a bit of it, and the same bit among the debug sets' flags. "Public" is both access bits on either side.
const FLAGS: &[(Field, u64, u32)] = &[
    (Field::Flags, flag::PROTECTED, 1),
    (Field::Flags, flag::PRIVATE, 1 << 1),
    (Field::IsLocal, 1, IS_LOCAL),
    (Field::SubprogramFlags, subprogram_flag::LOCAL_TO_UNIT, IS_LOCAL),
    (Field::IsDefinition, 1, IS_DEFINITION),
    (Field::SubprogramFlags, subprogram_flag::DEFINITION, IS_DEFINITION),
    (Field::Flags, flag::FORWARD_DECLARATION, 1 << 4),
    (Field::Flags, flag::ARTIFICIAL, 1 << 5),
    (Field::Flags, flag::EXPLICIT, 1 << 6),
    (Field::Flags, flag::PROTOTYPED, 1 << 7),
    (Field::Flags, flag::OBJECT_POINTER, 1 << 8),
    (Field::Flags, flag::STATIC_MEMBER, 1 << 9),
    (Field::Flags, flag::LVALUE_REFERENCE, 1 << 11),
    (Field::Flags, flag::RVALUE_REFERENCE, 1 << 12),
    (Field::SubprogramFlags, subprogram_flag::OPTIMIZED, 1 << 13),
    (Field::Flags, flag::ENUM_CLASS, 1 << 14),
    (Field::Flags, flag::PASS_BY_VALUE, 1 << 15),
    (Field::Flags, flag::PASS_BY_REFERENCE, 1 << 16),
    (Field::Flags, flag::BIT_FIELD, BIT_FIELD),
];

pub fn encode_flags(node: &DebugNode, features: SetFeatures) -> u32 {
    let present = FLAGS.iter().filter(|&&(field, bit, _)| node.number(field) & bit != 0);
    let flags = present.fold(0, |flags, &(_, _, bit)| flags | bit);
    if features.extended { flags } else { flags & !BIT_FIELD }
}

pub fn decode_flags(flags: u32, node: &mut DebugNode) {
    for &(field, bit, _) in FLAGS.iter().filter(|&&(_, _, bit)| flags & bit != 0) {
        node.set_number(field, node.number(field) | bit);
    }
}
