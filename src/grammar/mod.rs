//! What SPIR-V says about each opcode and enumerant: name, operands and requirements.
//!
//! It is the registry's grammar, as the pinned SPIRV-Headers have it: rspirv's tables, completed by `generated.rs`.
//! [`vendor`] adds what was never registered. Tokens are plain numbers, since the `spirv` crate's enums lack those
//! and the ones in [`newer`]. Names have no `Op` prefix. Versions are header words: `0x0001_0400` is SPIR-V 1.4.

mod catalogue;
mod ext_inst;
mod generated;
mod layout;
mod rows;
mod section;
pub mod vendor;

use std::sync::LazyLock;

use rspirv::grammar::INSTRUCTION_TABLE;
use rustc_hash::FxHashMap;

pub use catalogue::Extension;
pub use ext_inst::{ExtInst, ExtInstSet};
pub use generated::{Class, newer};
pub use layout::OperandCursor;
pub use rspirv::grammar::{LogicalOperand, OperandKind, OperandQuantifier};
pub use section::Section;

/// The header word of SPIR-V 1.0.
pub const VERSION_1_0: u32 = 0x0001_0000;

/// What a module must declare before it uses a token.
#[derive(Clone, Copy, Debug)]
pub struct Requirements {
    /// Any one of these enables the token. A capability implicitly declares all of its own.
    pub capabilities: &'static [u32],
    /// Any one of these enables the token below `version`. Often only its capability lists them.
    pub extensions: &'static [&'static str],
    /// The first version with the token in its core; `None` if it always needs an extension.
    pub version: Option<u32>,
}

impl Requirements {
    const NONE: Self = Self { capabilities: &[], extensions: &[], version: None };

    /// Those of `extensions` that can be translated.
    pub fn known_extensions(&self) -> impl Iterator<Item = Extension> + use<> {
        self.extensions.iter().filter_map(|name| Extension::named(name))
    }
}

/// The grammar of one opcode.
#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub opcode: u32,
    /// The spelling of `.spt` files and `__spirv_*` calls.
    pub name: &'static str,
    /// The spelling of the SPIR-V registry and of SPIRV-Tools.
    pub standard_name: &'static str,
    pub class: Class,
    /// All operands, the result type and result id included.
    pub operands: &'static [LogicalOperand],
    pub requires: Requirements,
}

impl Instruction {
    pub fn is(&self, op: spirv::Op) -> bool {
        self.opcode == op as u32
    }

    /// Whether it is the last of its block: a branch, or what leaves the function or the invocation.
    pub fn ends_block(&self) -> bool {
        use spirv::Op::*;
        let stays = [Phi, LoopMerge, SelectionMerge, Label, LifetimeStart, LifetimeStop, DemoteToHelperInvocation];
        self.class == Class::ControlFlow && !stays.iter().any(|&op| self.is(op))
    }

    /// Whether it tests or compares its operands, and gives a Boolean.
    pub fn is_predicate(&self) -> bool {
        self.class == Class::RelationalAndLogical && !self.is(spirv::Op::Select)
    }

    /// Whether a capability is among those that enable it.
    pub fn is_enabled_by(&self, capability: spirv::Capability) -> bool {
        self.requires.capabilities.contains(&(capability as u32))
    }

    pub fn has_result_type(&self) -> bool {
        self.operands.first().is_some_and(|first| first.kind == OperandKind::IdResultType)
    }

    pub fn has_result(&self) -> bool {
        let position = usize::from(self.has_result_type());
        self.operands.get(position).is_some_and(|operand| operand.kind == OperandKind::IdResult)
    }

    /// The operands that follow the result type and the result id.
    pub fn inputs(&self) -> &'static [LogicalOperand] {
        &self.operands[usize::from(self.has_result_type()) + usize::from(self.has_result())..]
    }
}

/// One value of an enumeration, or one bit of a mask.
#[derive(Clone, Copy, Debug)]
pub struct Enumerant {
    pub value: u32,
    /// The spelling of `.spt` files.
    pub name: &'static str,
    /// The spelling of the SPIR-V registry and of SPIRV-Tools.
    pub standard_name: &'static str,
    aliases: &'static [&'static str],
    /// The operands that follow when this value is present.
    pub parameters: &'static [LogicalOperand],
    pub requires: Requirements,
}

/// The registry's enumerants of one operand kind, sorted by value.
struct Enumeration {
    is_mask: bool,
    enumerants: &'static [Enumerant],
}

/// Every instruction, at the index of its opcode.
static BY_OPCODE: LazyLock<Vec<Option<&'static Instruction>>> = LazyLock::new(|| {
    let mut table = Vec::new();
    for instruction in INSTRUCTIONS.iter() {
        let index = instruction.opcode as usize;
        if table.len() <= index {
            table.resize(index + 1, None);
        }
        table[index] = Some(instruction);
    }
    table
});

static BY_NAME: LazyLock<FxHashMap<&'static str, &'static Instruction>> =
    LazyLock::new(|| INSTRUCTIONS.iter().flat_map(|each| [(each.standard_name, each), (each.name, each)]).collect());

static INSTRUCTIONS: LazyLock<Vec<Instruction>> = LazyLock::new(|| {
    let mut all: Vec<Instruction> = generated::OPCODES.iter().map(|row| row.0).collect();
    for row in INSTRUCTION_TABLE.iter() {
        let index = all.binary_search_by_key(&(row.opcode as u32), |each| each.opcode);
        let instruction = &mut all[index.expect("the pinned headers are no older than rspirv")];
        (instruction.standard_name, instruction.operands) = (row.opname, row.operands);
        instruction.requires.capabilities = Vec::leak(row.capabilities.iter().map(|&each| each as u32).collect());
        instruction.requires.extensions = row.extensions;
    }
    all.extend(vendor::INSTRUCTIONS);
    all
});

/// Looks an instruction up by opcode, in constant time.
pub fn instruction(opcode: u32) -> Option<&'static Instruction> {
    BY_OPCODE.get(opcode as usize).copied().flatten()
}

/// The class of an opcode. One that is not known is in none.
pub fn class(opcode: u32) -> Class {
    instruction(opcode).map_or(Class::Other, |instruction| instruction.class)
}

/// Every instruction, the registry's before the vendors'.
pub fn instructions() -> impl Iterator<Item = &'static Instruction> {
    INSTRUCTIONS.iter()
}

/// Looks an instruction up by either of its spellings.
pub fn instruction_named(name: &str) -> Option<&'static Instruction> {
    BY_NAME.get(name).copied()
}

/// Looks up a value of an enumeration, or a single bit of a mask.
pub fn enumerant(kind: OperandKind, value: u32) -> Option<&'static Enumerant> {
    vendor::enumerants(kind).iter().find(|each| each.value == value).or_else(|| {
        let enumerants = generated::enumeration(kind)?.enumerants;
        enumerants.get(enumerants.binary_search_by_key(&value, |each| each.value).ok()?)
    })
}

/// Every enumerant of a kind, the registry's before the vendors'.
pub fn enumerants(kind: OperandKind) -> impl Iterator<Item = &'static Enumerant> {
    let registered = generated::enumeration(kind).map_or(&[][..], |found| found.enumerants);
    registered.iter().chain(vendor::enumerants(kind))
}

/// Looks an enumerant up by any of its spellings, in linear time.
pub fn enumerant_named(kind: OperandKind, name: &str) -> Option<&'static Enumerant> {
    enumerants(kind).find(|each| each.name == name || each.standard_name == name || each.aliases.contains(&name))
}

/// Whether an operand of this kind is one value of an enumeration or a mask of them.
pub fn is_enumeration(kind: OperandKind) -> bool {
    generated::enumeration(kind).is_some()
}

/// Whether an operand of this kind is a set of bits.
pub fn is_mask(kind: OperandKind) -> bool {
    generated::enumeration(kind).is_some_and(|found| found.is_mask)
}

/// Whether an operand of this kind is an id.
pub fn is_id(kind: OperandKind) -> bool {
    use OperandKind::{IdMemorySemantics, IdRef, IdResult, IdResultType, IdScope};
    matches!(kind, IdRef | IdResult | IdResultType | IdScope | IdMemorySemantics)
}

/// The bits set in a mask, lowest first: the order in which their parameters follow.
pub fn bits(mut mask: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = mask & mask.wrapping_neg();
        mask ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use spirv::{Capability, Decoration, Op};

    #[test]
    fn every_instruction_is_found_by_opcode_and_by_both_names() {
        for each in INSTRUCTIONS.iter() {
            assert_eq!(instruction(each.opcode).unwrap().name, each.name);
            assert_eq!(instruction_named(each.name).unwrap().opcode, each.opcode);
            assert_eq!(instruction_named(each.standard_name).unwrap().opcode, each.opcode);
        }
    }

    #[test]
    fn versions_come_from_the_registry() {
        let version = |op: Op| instruction(op as u32).unwrap().requires.version;
        assert_eq!(version(Op::IAdd), Some(VERSION_1_0));
        assert_eq!(version(Op::PtrDiff), Some(0x0001_0400));
        assert_eq!(version(Op::SDot), Some(0x0001_0600));
        assert_eq!(version(Op::SubgroupShuffleINTEL), None);
    }

    #[test]
    fn an_instruction_that_rspirv_lacks_is_whole() {
        let abort = instruction_named("AbortKHR").unwrap();
        assert_eq!((abort.opcode, abort.inputs().len(), abort.ends_block()), (5121, 2, true));
        assert_eq!(abort.requires.capabilities, [newer::Capability::AbortKHR as u32]);
        assert!(!instruction(Op::LifetimeStop as u32).unwrap().ends_block());
    }

    #[test]
    fn fpga_tokens_are_printed_as_intel_and_read_either_way() {
        let value = Decoration::BurstCoalesceALTERA as u32;
        assert_eq!(enumerant(OperandKind::Decoration, value).unwrap().name, "BurstCoalesceINTEL");
        for name in ["BurstCoalesceINTEL", "BurstCoalesceALTERA"] {
            assert_eq!(enumerant_named(OperandKind::Decoration, name).unwrap().value, value);
        }
        let capability = Capability::FPGARegALTERA as u32;
        let requires = enumerant(OperandKind::Capability, capability).unwrap().requires;
        assert_eq!(requires.extensions, ["SPV_INTEL_fpga_reg"]);
    }

    #[test]
    fn every_vendor_instruction_leads_to_an_extension() {
        for each in vendor::INSTRUCTIONS {
            let capability = enumerant(OperandKind::Capability, each.requires.capabilities[0]);
            assert!(!capability.unwrap().requires.extensions.is_empty(), "{}", each.name);
        }
    }
}
