//! Macros. SPIR-V gives them no unit and no nesting: they go to the unit before them, each run of one file together.

use super::{Decoder, Record};
use crate::error::Result;
use crate::ir::debug::dwarf::macro_kind;
use crate::ir::debug::{Field, Kind};
use crate::ir::{DebugNode, MetadataId};
use crate::mapping::debug::Instruction;

struct Macro<'cx> {
    unit: MetadataId,
    /// Empty for one from the command line.
    path: &'cx str,
    node: MetadataId,
}

impl<'a, 'cx> Decoder<'_, 'a, 'cx> {
    pub fn read_macros(&mut self, records: &[Record<'a>]) -> Result<()> {
        let Some(mut unit) = self.reader.debug.units.first().copied() else { return Ok(()) };
        let mut macros = Vec::new();
        for record in records {
            match record.instruction {
                Instruction::CompilationUnit => unit = self.meaning(record.id).unwrap_or(unit),
                Instruction::MacroDef | Instruction::MacroUndef => {
                    macros.extend(self.read_macro(record, unit).map_err(|error| record.blame(error))?);
                }
                _ => {}
            }
        }
        for of_unit in macros.chunk_by(|a, b| a.unit == b.unit) {
            let entries: Vec<_> = of_unit.chunk_by(|a, b| a.path == b.path).flat_map(|run| self.in_file(run)).collect();
            let list = self.reader.module.md_tuple(&entries);
            self.update(of_unit[0].unit, |unit| unit.set_reference(Field::Macros, list));
        }
        Ok(())
    }

    /// `None` if it has no name, as when what is undefined was never defined.
    fn read_macro(&mut self, record: &Record<'a>, unit: MetadataId) -> Result<Option<Macro<'cx>>> {
        let ([path, definition, ..], rest) = self.own_operands(record)?;
        let mut node = DebugNode::new(Kind::Macro);
        if record.instruction == Instruction::MacroDef {
            node.set_number(Field::MacroKind, macro_kind::DEFINE);
            let value = rest.first().map_or(Ok(""), |&value| self.string(value))?;
            node.set_reference(Field::MacroText, self.optional_text(value.trim_start_matches(' ')));
        } else if let Some(definition) = self.record(definition)?.filter(|it| it.instruction == Instruction::MacroDef) {
            self.transcribe(&definition, &mut node)?;
            let name = self.reader.module.debug_text(&node, Field::Name);
            node.set_reference(Field::Name, self.optional_text(name.split('(').next().unwrap_or(name)));
            node.set_number(Field::MacroKind, macro_kind::UNDEFINE);
        }
        self.transcribe(record, &mut node)?;
        if node.reference(Field::Name).is_none() {
            return Ok(None);
        }
        // Compilers of shaders name a `DebugSource` here.
        let source = self.record(path)?.filter(|it| it.instruction == Instruction::Source);
        let path = self.string(source.and_then(|source| source.words.first().copied()).unwrap_or(path))?;
        Ok(Some(Macro { unit, path, node: self.reader.module.md_debug(node) }))
    }

    /// The entries that a unit lists for some macros of one file.
    fn in_file(&mut self, macros: &[Macro]) -> Vec<MetadataId> {
        let nodes: Vec<MetadataId> = macros.iter().map(|each| each.node).collect();
        if macros[0].path.is_empty() {
            return nodes;
        }
        let file = self.file_node(macros[0].path);
        let module = &mut self.reader.module;
        let entry = DebugNode::new(Kind::MacroFile)
            .with_number(Field::MacroKind, macro_kind::START_FILE)
            .with_reference(Field::File, module.md_debug(file))
            .with_reference(Field::MacroNodes, module.md_tuple(&nodes));
        vec![module.md_debug(entry)]
    }
}
