//! Compile units, and what LLVM wants of a module that has any.

use super::{Decoder, Id};
use crate::error::Result;
use crate::ir::debug::dwarf::{language, subprogram_flag};
use crate::ir::debug::{COMPILE_UNITS, DEBUG_ATTACHMENT, Field, Kind};
use crate::ir::{DebugNode, FunctionId, Location, Metadata, MetadataId};

/// The value of `emissionKind` for all of it, and for lines alone.
const FULL_DEBUG: u64 = 1;
const LINE_TABLES_ONLY: u64 = 2;
/// How module flags are merged: with a warning if they differ, or by taking the greatest.
const MERGE_WARNING: u32 = 2;
const MERGE_MAX: u32 = 7;
const DEBUG_INFO_VERSION: u32 = 3;

impl Decoder<'_, '_, '_> {
    pub fn register_unit(&mut self, this: MetadataId, unit: &mut DebugNode) {
        unit.distinct = true;
        unit.set_number(Field::EmissionKind, FULL_DEBUG);
        unit.set_number(Field::SplitDebugInlining, 1);
        if unit.reference(Field::Producer).is_none() {
            unit.set_reference(Field::Producer, self.reader.debug.producer.or_else(|| self.optional_text("spirv")));
        }
        if unit.reference(Field::File).is_none() {
            unit.set_reference(Field::File, self.new_file(""));
        }
        self.reader.debug.units.push(this);
    }

    fn new_file(&mut self, path: &str) -> MetadataId {
        let file = self.file_node(if path.is_empty() { "<unknown>" } else { path });
        self.reader.module.md_debug(file)
    }

    /// The scope of an `OpLine` in a module that has no debug set: its function, with the file that it names.
    pub fn invented_scope(&mut self, function: FunctionId, path: Id, line: u32) -> Result<MetadataId> {
        let file = match self.reader.debug.line_files.get(&path) {
            Some(&file) => file,
            None => self.new_file(self.string(path)?),
        };
        self.reader.debug.line_files.insert(path, file);
        let subprogram =
            self.reader.debug.subprograms[function].unwrap_or_else(|| self.invent_subprogram(function, file, line));
        if self.reader.module.debug_node(subprogram).and_then(|it| it.reference(Field::File)) == Some(file) {
            return Ok(subprogram);
        }
        let scope = DebugNode::new(Kind::LexicalBlockFile).with_reference(Field::Scope, subprogram);
        Ok(self.reader.module.md_debug(scope.with_reference(Field::File, file)))
    }

    fn invent_subprogram(&mut self, function: FunctionId, file: MetadataId, line: u32) -> MetadataId {
        if self.reader.debug.units.is_empty() {
            let mut unit = DebugNode::new(Kind::CompileUnit).with_number(Field::Language, language::OPENCL);
            unit.set_reference(Field::File, file);
            let id = self.reader.module.md_tuple(&[]);
            self.register_unit(id, &mut unit);
            self.store(id, unit.with_number(Field::EmissionKind, LINE_TABLES_ONLY));
        }
        let mut subprogram = DebugNode::new(Kind::Subprogram)
            .with_reference(Field::Name, self.optional_text(self.reader.module.function_name(function)))
            .with_reference(Field::File, file)
            .with_number(Field::Line, line.into())
            .with_number(Field::ScopeLine, line.into())
            .with_reference(Field::Type, self.untyped_signature())
            .with_number(Field::SubprogramFlags, subprogram_flag::DEFINITION)
            .with_reference(Field::Unit, self.reader.debug.units.first().copied());
        subprogram.distinct = true;
        let subprogram = self.reader.module.md_debug(subprogram);
        self.attach(function, subprogram);
        subprogram
    }

    /// Gives a function a subprogram, unless either has a partner already, or the function has locations elsewhere.
    pub fn attach(&mut self, function: FunctionId, subprogram: MetadataId) {
        let state = &mut self.reader.debug;
        let is_definition = self.reader.module.debug_node(subprogram).is_some_and(|node| node.distinct);
        let is_home = state.located_in[function].is_none_or(|found| found == (subprogram, false));
        if is_definition && is_home && state.subprograms[function].is_none() && !state.facts[subprogram].is_attached {
            state.subprograms[function] = Some(subprogram);
            state.facts[subprogram].is_attached = true;
        }
    }

    pub fn finish_units(&mut self) {
        let functions = self.reader.module.functions.ids();
        for &function in &functions {
            if let Some((subprogram, _)) = self.reader.debug.located_in[function] {
                self.attach(function, subprogram);
            }
        }
        for function in functions {
            if let Some(subprogram) = self.reader.debug.subprograms[function] {
                self.finish_function(function, subprogram);
            }
        }
        let (module, state) = (&mut self.reader.module, &self.reader.debug);
        let flags = [
            (MERGE_MAX, "Dwarf Version", state.dwarf_version),
            (MERGE_WARNING, "Debug Info Version", DEBUG_INFO_VERSION),
        ];
        for (merge, name, value) in flags.into_iter().filter(|&(.., value)| value != 0) {
            let operands = [module.md_i32(merge), module.md_string(name), module.md_i32(value)];
            let flag = module.md_tuple(&operands);
            module.named_metadata_mut("llvm.module.flags").push(flag);
        }
        module.named_metadata_mut(COMPILE_UNITS).extend(&state.units);
    }

    /// LLVM wants a location on every call that it might inline.
    fn finish_function(&mut self, function: FunctionId, subprogram: MetadataId) {
        let subprograms = &self.reader.debug.subprograms;
        self.reader.module.with_body(function, |module, body| {
            module.functions[function].metadata.0.insert(0, (module.cx.symbol(DEBUG_ATTACHMENT), subprogram));
            let nowhere = Location { line: 0, column: 0, scope: subprogram, inlined_at: None, distinct: false };
            let nowhere = module.metadata.push(Metadata::Location(nowhere));
            body.for_each_mut(|_, inst| {
                if inst.location.is_none() && module.callee(inst).is_some_and(|callee| subprograms[callee].is_some()) {
                    inst.location = Some(nowhere);
                }
            });
        });
    }
}
