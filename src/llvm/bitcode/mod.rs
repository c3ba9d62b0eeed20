//! What reading and writing bitcode share.
//!
//! `bitstream` and `cursor` write and read the container of bits, blocks and abbreviations, and know nothing of the IR.
//! `records` has the numbers of LLVM's records, and `tables` what the numbers in them stand for.

pub mod bitstream;
pub mod cursor;
pub mod records;
pub mod tables;

/// The numbers of the container itself.
mod container {
    pub const TOP_LEVEL_ID_WIDTH: u32 = 2;

    pub const END_BLOCK: u32 = 0;
    pub const ENTER_BLOCK: u32 = 1;
    pub const DEFINE_ABBREVIATION: u32 = 2;
    pub const UNABBREVIATED_RECORD: u32 = 3;
    pub const FIRST_ABBREVIATION: u32 = 4;

    pub const BLOCK_INFO_BLOCK: u32 = 0;
    pub const BLOCK_INFO_SELECT_BLOCK: u32 = 1;

    /// How an abbreviation encodes a field.
    pub const FIXED: u32 = 1;
    pub const VARIABLE: u32 = 2;
    pub const ARRAY: u32 = 3;
    pub const CHAR6: u32 = 4;
    pub const BLOB: u32 = 5;
}
