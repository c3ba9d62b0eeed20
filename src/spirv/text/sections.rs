//! Sorts instructions into the order that SPIR-V's logical layout demands.

use spirv::Op;

use crate::spirv::words::Header;

/// The opcodes of each section before the types. All else keeps its order, after these.
const LEADING_SECTIONS: [&[Op]; 10] = [
    &[Op::Capability, Op::ConditionalCapabilityINTEL],
    &[Op::Extension, Op::ConditionalExtensionINTEL],
    &[Op::ExtInstImport],
    &[Op::MemoryModel],
    &[Op::EntryPoint, Op::ConditionalEntryPointINTEL],
    &[Op::ExecutionMode, Op::ExecutionModeId],
    &[Op::String, Op::SourceExtension, Op::Source, Op::SourceContinued],
    &[Op::Name, Op::MemberName],
    &[Op::ModuleProcessed],
    &[
        Op::AliasDomainDeclINTEL,
        Op::AliasScopeDeclINTEL,
        Op::AliasScopeListDeclINTEL,
        Op::Decorate,
        Op::DecorateId,
        Op::DecorateString,
        Op::MemberDecorate,
        Op::MemberDecorateString,
        Op::DecorationGroup,
        Op::GroupDecorate,
        Op::GroupMemberDecorate,
    ],
];

#[derive(Default)]
pub(super) struct Sections([Vec<u32>; LEADING_SECTIONS.len() + 1]);

impl Sections {
    /// The words to which an instruction is to be appended.
    pub fn for_instruction(&mut self, opcode: u32) -> &mut Vec<u32> {
        let holds_it = |section: &&[Op]| section.iter().any(|&op| op as u32 == opcode);
        &mut self.0[LEADING_SECTIONS.iter().position(holds_it).unwrap_or(LEADING_SECTIONS.len())]
    }

    pub fn join(self, header: Header) -> Vec<u32> {
        header.words().into_iter().chain(self.0.into_iter().flatten()).collect()
    }
}
