//! Sorts instructions into the order that SPIR-V's logical layout demands.

use crate::grammar::Section;
use crate::spirv::words::Header;

#[derive(Default)]
pub(super) struct Sections([Vec<u32>; Section::COUNT]);

impl Sections {
    /// The words to which an instruction is to be appended.
    pub fn for_instruction(&mut self, opcode: u32) -> &mut Vec<u32> {
        &mut self.0[Section::of(opcode) as usize]
    }

    pub fn join(self, header: Header) -> Vec<u32> {
        header.words().into_iter().chain(self.0.into_iter().flatten()).collect()
    }
}
