//! The compact layouts that frequent records are written in.

use crate::llvm::bitcode::bitstream::Field::{Fixed, Variable};
use crate::llvm::bitcode::bitstream::{Abbreviation, Field, Tail};
use crate::llvm::bitcode::records::{block, constant, inst, metadata, name};

/// A value, a type or another number that is mostly small.
const NUMBER: Field = Variable(6);
const BYTES: Tail = Tail::Array(Fixed(8));

const fn layout(index: u32, code: u32, fields: &'static [Field], tail: Tail) -> Abbreviation {
    Abbreviation { index, code, fields, tail }
}

/// The abbreviations that the file declares once, by block.
pub const SHARED: &[(u32, &[Abbreviation])] = &[
    (block::VALUE_NAMES, &[VALUE_NAME, BLOCK_NAME]),
    (block::CONSTANTS, &[STRING]),
    (block::FUNCTION, &[LOAD, STORE, BINARY, CAST]),
    (block::METADATA, &[METADATA_STRINGS]),
];

pub const VALUE_NAME: Abbreviation = layout(0, name::VALUE, &[Variable(8)], BYTES);
pub const BLOCK_NAME: Abbreviation = layout(1, name::BLOCK, &[Variable(8)], BYTES);
pub const STRING: Abbreviation = layout(0, constant::STRING, &[], BYTES);
/// `[pointer, type, alignment, volatile]`
pub const LOAD: Abbreviation = layout(0, inst::LOAD, &[NUMBER, NUMBER, Variable(4), Fixed(1)], Tail::None);
/// `[pointer, value, alignment, volatile]`
pub const STORE: Abbreviation = layout(1, inst::STORE, &[NUMBER, NUMBER, Variable(4), Fixed(1)], Tail::None);
/// `[left, right, operation]`
pub const BINARY: Abbreviation = layout(2, inst::BINARY, &[NUMBER, NUMBER, Fixed(4)], Tail::None);
/// `[value, type, operation]`
pub const CAST: Abbreviation = layout(3, inst::CAST, &[NUMBER, NUMBER, Fixed(4)], Tail::None);
pub const METADATA_STRINGS: Abbreviation = layout(0, metadata::STRINGS, &[NUMBER, NUMBER], Tail::Blob);
pub const STRING_TABLE: Abbreviation = layout(0, name::STRING_TABLE, &[], Tail::Blob);
