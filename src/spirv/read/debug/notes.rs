//! Applies the notes that record what a validated set cannot say.

use rustc_hash::FxHashMap;

use super::operands::TYPES;
use super::{Decoder, Id, Record};
use crate::ir::debug::dwarf::tag;
use crate::ir::debug::{Field, Kind};
use crate::ir::{AddressSpace, ConstId, DebugNode, MetadataId, TypeId};
use crate::mapping::debug::{Instruction, Operand, VOID_TYPE, note};

impl<'a, 'cx> Decoder<'_, 'a, 'cx> {
    /// Runs before any node is filled in, since a note changes what references mean.
    pub fn read_notes(&mut self, records: &[Record<'a>]) {
        let markers: FxHashMap<Id, &str> = records
            .iter()
            .filter(|record| record.instruction == Instruction::TypeBasic)
            .filter_map(|record| Some((record.id, self.string(*record.words.first()?).ok()?)))
            .filter(|(_, name)| *name == VOID_TYPE || note::ALL.contains(name))
            .collect();
        let (mut subject, mut addresses) = (0, None);
        for record in records {
            let base = record.word(|operand| matches!(operand, Operand::Type(_)));
            let marker = base.filter(|_| record.instruction == Instruction::Typedef).and_then(|id| markers.get(&id));
            match (marker.copied(), self.meaning(record.id)) {
                (Some(VOID_TYPE), Some(typedef)) => {
                    self.reader.debug.noted_bases.insert(typedef, None);
                    subject = record.id;
                }
                (Some(note::ADDRESS), _) => {
                    let addresses = addresses.get_or_insert_with(|| self.addresses_by_name());
                    let name =
                        record.words.first().and_then(|&name| self.string(name).ok()).filter(|name| !name.is_empty());
                    self.note_address(subject, name.and_then(|name| addresses.get(name).copied()));
                }
                (Some(note::TEMPLATE), _) => {
                    let name = record.words.first().and_then(|&name| self.text(name).ok()).flatten();
                    self.note_value(subject, tag::TEMPLATE_TEMPLATE, name);
                }
                (Some(marker), Some(own)) => self.apply_note(marker, own, subject),
                _ => subject = record.id,
            }
        }
    }

    /// `own` is the node of the note itself.
    fn apply_note(&mut self, marker: &str, own: MetadataId, subject: Id) {
        match (marker, self.node_if(subject, TYPES)) {
            (note::TYPEDEF, Some(base)) => {
                self.reader.debug.noted_bases.insert(own, Some(base));
                self.redirect(subject, Some(own));
            }
            (note::VECTOR, Some(array)) => self.reader.debug.facts[array].is_vector = true,
            (note::IMPORT | note::IMPORT_ALL, _) => {
                let tag = if marker == note::IMPORT { tag::IMPORTED_DECLARATION } else { tag::IMPORTED_MODULE };
                let import = DebugNode::new(Kind::ImportedEntity).with_number(Field::Tag, tag);
                self.store(own, import.with_reference(Field::Entity, self.entity(subject).ok().flatten()));
            }
            _ => {}
        }
    }

    fn note_address(&mut self, subject: Id, address: Option<ConstId>) {
        let null = self.reader.cx.zero(self.reader.cx.pointer_to(TypeId::I8, AddressSpace::PRIVATE));
        let address = self.reader.module.md_constant(address.unwrap_or(null));
        self.note_value(subject, tag::TEMPLATE_VALUE, Some(address));
    }

    /// Gives a value to a template parameter that has none.
    fn note_value(&mut self, subject: Id, tag: u64, value: Option<MetadataId>) {
        if let Some(parameter) = self.node_if(subject, &[Kind::TemplateType]) {
            let node = DebugNode::new(Kind::TemplateValue).with_number(Field::Tag, tag);
            self.store(parameter, node.with_reference(Field::Value, value));
        }
    }

    fn addresses_by_name(&self) -> FxHashMap<&'cx str, ConstId> {
        let module = &self.reader.module;
        let variables = module.globals.iter().map(|(id, _)| (module.global_name(id), module.global_address(id)));
        let functions = module.functions.iter().map(|(id, _)| (module.function_name(id), module.function_address(id)));
        variables.chain(functions).collect()
    }
}
