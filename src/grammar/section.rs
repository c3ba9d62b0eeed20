//! The logical layout of a module.

use spirv::Op;

/// The parts of a module, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Capabilities,
    Extensions,
    Imports,
    MemoryModel,
    EntryPoints,
    ExecutionModes,
    Sources,
    Names,
    Processes,
    Annotations,
    /// Types, constants, variables and functions.
    Definitions,
}

impl Section {
    pub const COUNT: usize = Self::Definitions as usize + 1;

    pub fn of(opcode: u32) -> Self {
        match Op::from_u32(opcode) {
            Some(Op::Capability | Op::ConditionalCapabilityINTEL) => Self::Capabilities,
            Some(Op::Extension | Op::ConditionalExtensionINTEL) => Self::Extensions,
            Some(Op::ExtInstImport) => Self::Imports,
            Some(Op::MemoryModel) => Self::MemoryModel,
            Some(Op::EntryPoint | Op::ConditionalEntryPointINTEL) => Self::EntryPoints,
            Some(Op::ExecutionMode | Op::ExecutionModeId) => Self::ExecutionModes,
            Some(Op::String | Op::SourceExtension | Op::Source | Op::SourceContinued) => Self::Sources,
            Some(Op::Name | Op::MemberName) => Self::Names,
            Some(Op::ModuleProcessed) => Self::Processes,
            Some(
                Op::AliasDomainDeclINTEL
                | Op::AliasScopeDeclINTEL
                | Op::AliasScopeListDeclINTEL
                | Op::Decorate
                | Op::DecorateId
                | Op::DecorateString
                | Op::MemberDecorate
                | Op::MemberDecorateString
                | Op::DecorationGroup
                | Op::GroupDecorate
                | Op::GroupMemberDecorate,
            ) => Self::Annotations,
            _ => Self::Definitions,
        }
    }
}
