//! Debug information. Its instructions may come in any order; what LLVM's verifier would reject is refused or mended.

mod code;
mod entities;
mod identity;
mod link;
mod macros;
mod notes;
mod operands;
mod sources;
#[cfg(all(test, feature = "llvm"))]
mod tests;
mod types;
mod units;

use rustc_hash::FxHashMap;
use spirv::Op as Code;

use super::ids::Entry as Definition;
use super::{Id, Reader, split};
use crate::error::{Error, Result, bail};
use crate::grammar::ExtInstSet;
use crate::ir::{ConstId, DebugNode, FunctionId, Metadata, MetadataId, SideTable, TypeId, Value};
use crate::mapping::debug::{Instruction, PRODUCER_PREFIX, SetFeatures};
use crate::options::DebugInfoSet;
use crate::spirv::words::RawInstruction;

/// The place of the operand with which a `DebugTypeMember` may name its composite.
const MEMBER_PARENT: usize = 5;

#[derive(Default)]
pub struct State {
    /// The debug instructions at module scope.
    entries: FxHashMap<Id, Entry>,
    facts: SideTable<MetadataId, Facts>,
    /// The true base of each typedef whose own is a marker.
    noted_bases: FxHashMap<MetadataId, Option<MetadataId>>,
    units: Vec<MetadataId>,
    dwarf_version: u32,
    producer: Option<MetadataId>,
    subprograms: SideTable<FunctionId, Option<MetadataId>>,
    /// The subprograms that the locations of each function lie in: the first, and whether there are others.
    located_in: SideTable<FunctionId, Option<(MetadataId, bool)>>,
    position: code::Position,
    /// The files that `OpLine` names in a module without a debug set, by the ids of their paths.
    line_files: FxHashMap<Id, MetadataId>,
}

#[derive(Clone, Copy)]
struct Entry {
    instruction: Instruction,
    /// The node that the instruction fills in.
    node: Option<MetadataId>,
    /// The node that a reference to the instruction gives.
    meaning: Option<MetadataId>,
}

/// What is known of a node besides its fields.
#[derive(Clone, Copy, Default)]
struct Facts {
    unit: Option<MetadataId>,
    /// The definition that it is or lies in; for the location of a call, the one that all is inlined into.
    subprogram: Option<MetadataId>,
    /// The composite that lists a member, or the node that pairs a global variable with its expression.
    container: Option<MetadataId>,
    is_vector: bool,
    /// Of an expression: whether LLVM cannot hold its computation.
    is_lost: bool,
    /// Of a subprogram: whether a function has it.
    is_attached: bool,
}

/// One instruction of a debug set.
#[derive(Clone, Copy)]
struct Record<'a> {
    id: Id,
    instruction: Instruction,
    features: SetFeatures,
    words: &'a [u32],
}

impl Record<'_> {
    #[cold]
    fn blame(&self, error: Error) -> Error {
        error.at_text(format!("%{} = Debug{:?}", self.id, self.instruction))
    }
}

/// The reader, for as long as it reads debug information.
struct Decoder<'r, 'a, 'cx> {
    reader: &'r mut Reader<'a, 'cx>,
}

impl<'a, 'cx> Reader<'a, 'cx> {
    /// `OpSource`, `OpSourceContinued`, `OpModuleProcessed`, `OpLine` and `OpNoLine` outside functions.
    pub(super) fn debug_module_instruction(&mut self, raw: RawInstruction) -> Result<()> {
        if raw.opcode == Code::ModuleProcessed as u32
            && let Some(producer) = self.cx[self.text(raw.words)?].strip_prefix(PRODUCER_PREFIX)
        {
            self.debug.producer = self.decoder().optional_text(producer);
        }
        Ok(())
    }

    /// Types, constants, variables and the declarations of functions now exist.
    pub(super) fn debug_declarations(&mut self) -> Result<()> {
        let ids = std::mem::take(&mut self.debug_ids);
        let mut decoder = self.decoder();
        let records = ids.into_iter().filter_map(|id| decoder.record(id).transpose()).collect::<Result<Vec<_>>>()?;
        decoder.assign_nodes(&records)?;
        decoder.read_notes(&records);
        decoder.read_sources(&records)?;
        for read in [Decoder::read_early, Decoder::read_node, Decoder::read_addition] {
            records.iter().try_for_each(|record| read(&mut decoder, record).map_err(|error| record.blame(error)))?;
        }
        decoder.read_macros(&records)?;
        decoder.link(&records)
    }

    /// Before the first block of a body.
    pub(super) fn debug_begin_function(&mut self, function: FunctionId) {
        self.debug.position = code::Position::in_function(function);
    }

    /// `OpLine`, `OpNoLine` and the instructions of debug sets in a function, perhaps between its blocks.
    pub(super) fn debug_in_function(&mut self, raw: RawInstruction) -> Result<()> {
        let mut decoder = self.decoder();
        match Code::from_u32(raw.opcode) {
            Some(Code::Line) => decoder.read_line(super::exactly(raw.words)?),
            Some(Code::NoLine) => {
                decoder.read_no_line();
                Ok(())
            }
            _ => {
                let Some(record) = decoder.record(split::<2>(raw.words)?.0[1])? else { return Ok(()) };
                decoder.read_in_code(&record).map_err(|error| record.blame(error))
            }
        }
    }

    pub(super) fn debug_end_block(&mut self) {
        self.debug.position.end_block();
        self.frame.location = None;
    }

    pub(super) fn debug_finish(&mut self) {
        if !self.debug.units.is_empty() {
            self.decoder().finish_units();
        }
    }

    fn decoder(&mut self) -> Decoder<'_, 'a, 'cx> {
        Decoder { reader: self }
    }
}

impl<'a> Decoder<'_, 'a, '_> {
    /// `None` if `id` is no instruction of a debug set, or one that a later version of a non-semantic set has added.
    fn record(&self, id: Id) -> Result<Option<Record<'a>>> {
        let Some(extended) = self.reader.extended(id) else { return Ok(None) };
        let mut features = SetFeatures::of(match extended.set {
            Some(ExtInstSet::SpirvDebug) => DebugInfoSet::Legacy,
            Some(ExtInstSet::OpenClDebugInfo100) => DebugInfoSet::OpenCl100,
            Some(ExtInstSet::ShaderDebugInfo100) => DebugInfoSet::Shader100,
            Some(ExtInstSet::ShaderDebugInfo200) => DebugInfoSet::Shader200,
            _ => return Ok(None),
        });
        let (number, words) = (extended.number, extended.operands);
        let instruction = match Instruction::numbered(number) {
            // The Khronos translator swaps the numbers of these two. Only the first has two names.
            Some(Instruction::TypeTemplateTemplateParameter | Instruction::TypeTemplateParameterPack) => {
                match words.get(1).map(|&id| self.reader.ids.get(id).entry) {
                    Some(Definition::String(_)) => Instruction::TypeTemplateTemplateParameter,
                    _ => Instruction::TypeTemplateParameterPack,
                }
            }
            Some(instruction) => instruction,
            None if features.non_semantic => return Ok(None),
            None => bail!(InvalidModule, "%{id} is the unknown debug instruction {number}"),
        };
        // The Khronos translator has had other layouts than the specifications.
        let is_longer =
            || words.len() > instruction.operands(SetFeatures { padded_imports: false, ..features }).count();
        match instruction {
            Instruction::ImportedEntity => features.padded_imports = is_longer(),
            Instruction::TypeInheritance => features.members_name_parent |= is_longer(),
            Instruction::TypeMember if !features.members_name_parent => {
                let parent = words.get(MEMBER_PARENT).and_then(|&parent| self.reader.extended(parent));
                features.members_name_parent = parent.is_some_and(|it| it.number != Instruction::InfoNone as u32);
            }
            _ => {}
        }
        Ok(Some(Record { id, instruction, features, words }))
    }

    fn entry(&self, id: Id) -> Option<Entry> {
        self.reader.debug.entries.get(&id).copied()
    }

    fn constant(&self, id: Id) -> Option<ConstId> {
        match self.reader.ids.get(id).entry {
            Definition::Value(Value::Const(constant)) => Some(constant),
            _ => None,
        }
    }

    fn is_void(&self, id: Id) -> bool {
        self.reader.ids.get(id).entry == Definition::Type(TypeId::VOID)
    }

    fn store(&mut self, id: MetadataId, node: DebugNode) {
        self.reader.module.metadata[id] = Metadata::Debug(Box::new(node));
    }

    fn update(&mut self, id: MetadataId, change: impl FnOnce(&mut DebugNode)) {
        if let Metadata::Debug(node) = &mut self.reader.module.metadata[id] {
            change(node);
        }
    }
}
