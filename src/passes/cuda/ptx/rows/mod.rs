//! The table of instructions, with a file for each family.

mod bits;
mod comparisons;
mod conversions;
mod floats;
mod integers;
mod memory;
mod threads;
mod video;

use super::instruction::{Instruction, Results};
use crate::error::{Result, bail};

pub use integers::READING_CARRY;
pub use threads::special_register;

type Expand = for<'e> fn(&mut Instruction<'e>) -> Results<'e>;

pub struct Row {
    /// The starts of its mnemonics, between spaces.
    opcodes: &'static str,
    /// Whether the first type is a float, if that tells this row from another.
    on_floats: Option<bool>,
    pub effect: Effect,
    pub expand: Expand,
}

/// What an instruction does beside writing its first operand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    None,
    /// It touches memory, or meets other threads.
    Also,
    /// The same, and it has no destination.
    Only,
}

const fn pure(opcodes: &'static str, expand: Expand) -> Row {
    Row { opcodes, on_floats: None, effect: Effect::None, expand }
}

const fn integer(opcodes: &'static str, expand: Expand) -> Row {
    Row { on_floats: Some(false), ..pure(opcodes, expand) }
}

const fn float(opcodes: &'static str, expand: Expand) -> Row {
    Row { on_floats: Some(true), ..pure(opcodes, expand) }
}

const fn impure(opcodes: &'static str, expand: Expand) -> Row {
    Row { effect: Effect::Also, ..pure(opcodes, expand) }
}

const fn action(opcodes: &'static str, expand: Expand) -> Row {
    Row { effect: Effect::Only, ..pure(opcodes, expand) }
}

const TABLES: [&[Row]; 8] = [
    conversions::ROWS,
    floats::ROWS,
    integers::ROWS,
    bits::ROWS,
    comparisons::ROWS,
    memory::ROWS,
    threads::ROWS,
    video::ROWS,
];

/// The families that have no counterpart.
const REFUSED: [(&str, &str); 4] = [
    ("tensor cores are", "mma wmma wgmma tcgen05 ldmatrix stmatrix movmatrix"),
    ("textures and surfaces are", "tex tld4 txq suld sust sured suq istypep"),
    ("asynchronous copies are", "cp mbarrier tensormap st.async st.bulk red.async"),
    ("a call in inline PTX is", "call"),
];

/// The one of `opcodes` that a mnemonic starts with.
fn opcode_of(mnemonic: &str, opcodes: &'static str) -> Option<&'static str> {
    let starts =
        |opcode: &&str| mnemonic.strip_prefix(opcode).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    opcodes.split(' ').find(starts)
}

/// Refuses an instruction of those families by name. Some have operands of their own, which `syntax` cannot read.
pub fn check_family(mnemonic: &str) -> Result<()> {
    match REFUSED.iter().find(|(_, opcodes)| opcode_of(mnemonic, opcodes).is_some()) {
        Some((family, _)) => bail!(Unsupported, "{family} not supported: {mnemonic:?}"),
        None => Ok(()),
    }
}

pub fn find(mnemonic: &str, is_float: bool) -> Option<(&'static Row, &'static str)> {
    let mut rows = TABLES.into_iter().flatten().filter(|row| row.on_floats != Some(!is_float));
    rows.find_map(|row| Some((row, opcode_of(mnemonic, row.opcodes)?)))
}
