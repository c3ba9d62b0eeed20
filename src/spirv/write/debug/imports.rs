//! `using` declarations and their like.

use super::{Describer, Id, MAX_DEPTH};
use crate::error::Result;
use crate::ir::debug::dwarf::tag;
use crate::ir::debug::{Field, Kind};
use crate::ir::{DebugNode, MetadataId};
use crate::mapping::debug::{Instruction, note};

/// The place of the result among the words of an `OpExtInst`.
const RESULT_WORD: usize = 2;

impl<'a> Describer<'_, 'a> {
    pub(super) fn write_import(&mut self, id: MetadataId, node: &'a DebugNode) -> Result<Option<Id>> {
        let module = self.module;
        let imported =
            |node: &DebugNode| node.reference(Field::Entity).and_then(|id| Some((id, module.debug_node(id)?)));
        let mut chain = std::iter::successors(imported(node), |(_, node)| imported(node)).take(MAX_DEPTH as usize);
        let Some((entity_id, entity)) = chain.find(|(_, it)| it.kind != Kind::ImportedEntity) else { return Ok(None) };
        self.string(module.debug_text(node, Field::Name))?;
        if !self.features.non_semantic && !self.features.padded_imports {
            return self.note_import(id, node, entity_id, entity);
        }
        let entity = match entity.tag() {
            // The last instruction has the typedef's name, even if it is only a note.
            tag::TYPEDEF if self.features.validated => self.copy_of(Some(entity_id))?.map(|_| self.tables.last),
            _ => self.node(entity_id)?,
        };
        let Some(entity) = entity else { return Ok(None) };
        let operands = self.operands(Instruction::ImportedEntity, node, &[entity])?;
        self.define(id, Instruction::ImportedEntity, &operands).map(Some)
    }

    /// The Khronos translator, which most drivers embed, crashes on a valid `DebugImportedEntity` of the OpenCL set.
    /// So a note follows a repetition of the entity.
    fn note_import(
        &mut self,
        id: MetadataId,
        node: &DebugNode,
        entity_id: MetadataId,
        entity: &DebugNode,
    ) -> Result<Option<Id>> {
        let note = self
            .marked_typedef(node, if node.tag() == tag::IMPORTED_MODULE { note::IMPORT_ALL } else { note::IMPORT })?;
        let repetition = match entity.kind {
            _ if self.tables.entries[id].is_written => return self.node(id),
            Kind::Subprogram if entity.is_subprogram_definition() => self.wrap_in_template(entity_id, entity)?,
            Kind::Subprogram | Kind::Namespace | Kind::Module => self.node(entity_id)?.map(|_| self.repeat(entity_id)),
            Kind::BasicType | Kind::DerivedType | Kind::CompositeType => self.copy_of(Some(entity_id))?,
            // A second variable would be another one.
            _ => None,
        };
        repetition.map(|_| self.define(id, Instruction::Typedef, &note)).transpose()
    }

    /// Writes the instruction of a node again, under a new id.
    fn repeat(&mut self, node: MetadataId) -> Id {
        let (id, start) = (self.writer.fresh_id(), self.tables.entries[node].start as usize);
        let words = &mut self.writer.sections.debug_info.0;
        let (copy, length) = (words.len(), (words[start] >> u16::BITS) as usize);
        words.extend_from_within(start..start + length);
        words[copy + RESULT_WORD] = id;
        id
    }
}
