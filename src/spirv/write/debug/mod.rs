//! Debug information. What the chosen set cannot say is left out, or said in the nearest valid way; it never fails.

mod code;
mod composites;
mod entities;
mod expressions;
mod imports;
mod macros;
mod operands;
mod records;
mod sources;
mod types;
mod units;

use rustc_hash::FxHashMap;
use spirv::Op;

use super::{Id, Words, Writer};
use crate::error::Result;
use crate::grammar::ExtInstSet;
use crate::ir::debug::{COMPILE_UNITS, Field, Kind};
use crate::ir::{BlockId, Body, DebugNode, FunctionId, GlobalId, InstId, MetadataId, Module, SideTable, TypeId};
use crate::mapping::debug::{Instruction, SetFeatures};
use crate::spirv::words::{MAX_INSTRUCTION_WORDS, first_word};

/// The words of an `OpExtInst` before its operands.
const HEAD_WORDS: usize = 5;
/// The most repeated operands that are written, which leaves room for the fixed ones.
const MAX_REPEATED: usize = MAX_INSTRUCTION_WORDS - 31;
/// Nodes that lie this deep inside others are left out, to spare the stack. Composites wait their turn long before.
const MAX_DEPTH: u32 = 200;

/// `None` for a module without debug information.
#[derive(Default)]
pub(super) struct State(Option<Box<Tables>>);

#[derive(Default)]
struct Tables {
    features: SetFeatures,
    set: Id,
    void: Id,
    none: Id,
    /// The last instruction written.
    last: Id,
    /// The ids of small numbers, by their value.
    numbers: Vec<Id>,
    entries: SideTable<MetadataId, Entry>,
    sources: sources::Sources,
    expressions: expressions::Expressions,
    /// The basic types that notes refer to, and the one for `void`.
    markers: FxHashMap<&'static str, Id>,
    /// The unit that holds what has no scope.
    unit: Option<MetadataId>,
    depth: u32,
    /// Composites whose members are still to be written.
    postponed: Vec<MetadataId>,
    /// For each `DIGlobalVariable`: the variable that it describes, and its expression.
    globals: FxHashMap<MetadataId, (Option<GlobalId>, Option<MetadataId>)>,
    /// For each subprogram that has a function: where its `DebugFunction` has the word for the function's id.
    function_words: SideTable<MetadataId, Option<usize>>,
    position: code::Position,
}

/// How far a node has come.
#[derive(Clone, Copy, Default)]
struct Entry {
    /// It may have an id before it is written, if something refers forward to it.
    id: Id,
    /// Whether its operands are being written.
    is_begun: bool,
    is_written: bool,
    /// The `DebugTypeTemplate` around it.
    template: Id,
    /// The declaration that stands for a composite until it is written.
    declaration: Id,
    /// Where its instruction starts in the section.
    start: u32,
}

/// The writer, for as long as it writes debug information.
struct Describer<'w, 'a> {
    writer: &'w mut Writer<'a>,
    module: &'a Module<'a>,
    tables: &'w mut Tables,
    features: SetFeatures,
}

impl<'a> Writer<'a> {
    /// Once, after the variables and before any body.
    pub(super) fn debug_declarations(&mut self) -> Result<()> {
        if self.module.named_metadata(COMPILE_UNITS).is_none_or(<[_]>::is_empty) {
            return Ok(());
        }
        self.debug.0 = Some(Box::new(Tables {
            features: units::features(self.module, self.options),
            set: self.import(ExtInstSet::from(self.options.debug_info).name())?,
            void: self.type_id(TypeId::VOID)?,
            ..Tables::default()
        }));
        self.describe(|describer| describer.write_units())
    }

    /// After a definition's parameters.
    pub(super) fn debug_begin_function(&mut self, function: FunctionId) -> Result<()> {
        self.describe(|describer| describer.begin_function(function))
    }

    /// After a block's label.
    pub(super) fn debug_begin_block(&mut self, block: BlockId) {
        if let Some(tables) = &mut self.debug.0 {
            tables.position.begin_block(block);
        }
    }

    /// Before each instruction, and before any loop merge that belongs to it.
    #[inline]
    pub(super) fn debug_before(&mut self, body: &Body, inst: InstId) -> Result<()> {
        self.describe(|describer| describer.before(body, inst))
    }

    /// Once, after all bodies.
    pub(super) fn debug_finish(&mut self) -> Result<()> {
        self.describe(|describer| describer.write_postponed())
    }

    #[inline]
    fn describe(&mut self, write: impl FnOnce(&mut Describer<'_, 'a>) -> Result<()>) -> Result<()> {
        let Some(mut tables) = self.debug.0.take() else { return Ok(()) };
        let result =
            write(&mut Describer { module: self.module, features: tables.features, writer: self, tables: &mut tables });
        self.debug.0 = Some(tables);
        result
    }
}

impl<'a> Describer<'_, 'a> {
    /// The id of a node, which is written first if need be. `None` if it cannot be written, or not yet.
    fn node(&mut self, id: MetadataId) -> Result<Option<Id>> {
        let entry = self.tables.entries[id];
        let Some(node) = self.module.debug_node(id) else { return Ok(None) };
        if entry.is_written {
            return Ok(Some(entry.id));
        }
        if entry.is_begun {
            return self.unfinished(id, node);
        }
        if self.tables.depth >= MAX_DEPTH {
            return Ok(None);
        }
        self.tables.depth += 1;
        // A scope writes what lies in it, and so perhaps this node.
        self.enclosing(node)?;
        let written = match self.tables.entries[id] {
            Entry { is_written: false, is_begun: false, .. } => self.write_node(id, node),
            _ => self.node(id),
        };
        self.tables.depth -= 1;
        written
    }

    /// What stands for a node inside its own operands.
    fn unfinished(&mut self, id: MetadataId, node: &'a DebugNode) -> Result<Option<Id>> {
        match node.kind {
            _ if !self.features.validated => Ok(Some(self.reserve(id))),
            Kind::CompositeType => self.declaration(id, node).map(Some),
            _ => Ok(None),
        }
    }

    fn reserve(&mut self, node: MetadataId) -> Id {
        if self.tables.entries[node].id == 0 {
            self.tables.entries[node].id = self.writer.fresh_id();
        }
        self.tables.entries[node].id
    }

    /// Writes the one instruction of a node, unless writing its operands has done so.
    fn define(&mut self, node: MetadataId, instruction: Instruction, operands: &[u32]) -> Result<Id> {
        let id = self.reserve(node);
        if !std::mem::replace(&mut self.tables.entries[node].is_written, true) {
            self.tables.entries[node].start = self.writer.sections.debug_info.0.len() as u32;
            self.emit_as(id, instruction, operands, false)?;
        }
        Ok(id)
    }

    /// Writes an instruction at module scope.
    fn emit(&mut self, instruction: Instruction, operands: &[u32]) -> Result<Id> {
        let id = self.writer.fresh_id();
        self.emit_as(id, instruction, operands, false).map(|()| id)
    }

    /// Writes an instruction in the current block.
    fn emit_in_code(&mut self, instruction: Instruction, operands: &[u32]) -> Result<()> {
        let id = self.writer.fresh_id();
        self.emit_as(id, instruction, operands, true)
    }

    fn emit_as(&mut self, id: Id, instruction: Instruction, operands: &[u32], in_code: bool) -> Result<()> {
        let sections = &mut self.writer.sections;
        let section = if in_code { &mut sections.code } else { &mut sections.debug_info };
        let first = first_word(Op::ExtInst as u32, HEAD_WORDS - 1 + operands.len())?;
        section.0.extend([first, self.tables.void, id, self.tables.set, instruction as u32]);
        section.0.extend_from_slice(operands);
        self.tables.last = id;
        Ok(())
    }

    /// The debug nodes in the list that a field holds.
    fn list(&self, node: &DebugNode, field: Field) -> impl Iterator<Item = (MetadataId, &'a DebugNode)> + use<'a> {
        let module = self.module;
        module.debug_list(node, field).filter_map(move |id| Some((id, module.debug_node(id)?)))
    }

    /// Appends as many repeated operands as fit an instruction.
    fn append(operands: &mut Words, repeated: &[Id]) {
        operands.extend_from_slice(&repeated[..repeated.len().min(MAX_REPEATED)]);
    }
}
