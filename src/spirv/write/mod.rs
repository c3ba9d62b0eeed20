//! IR to SPIR-V words.
//!
//! The writer transcribes: passes have already rewritten whatever SPIR-V cannot say, and what is left of that is
//! refused. Types, constants, variables and functions get their ids when they are first used, and each instruction
//! is appended to the words of its section.

mod assemble;
mod calls;
mod constants;
mod debug;
mod decorations;
mod entry_points;
mod functions;
mod generic;
mod globals;
mod memory;
mod operations;
mod requirements;
mod section;
mod types;

use smallvec::SmallVec;

use crate::error::Result;
use crate::grammar::ExtInstSet;
use crate::ir::{Context, Module, SideTable, Symbol};
use crate::options::Options;
pub use assemble::Assembled;
use requirements::{Place, Required};
use section::Sections;

/// A SPIR-V id. Zero stands for none.
type Id = u32;

/// The operands of one instruction, of which all but the longest stay off the heap.
type Words = SmallVec<[u32; 12]>;

/// Room that is never written costs nothing, while growing copies all the code.
const AMPLE_WORDS_PER_INSTRUCTION: usize = 12;

pub fn write(module: &Module, options: &Options) -> Result<Assembled> {
    let mut writer = Writer::new(module, options);
    writer.write_module().map_err(|error| writer.needs.place.locate(module, error))
}

struct Writer<'a> {
    cx: &'a Context,
    module: &'a Module<'a>,
    options: &'a Options,
    /// The next id.
    bound: Id,
    sections: Sections,
    needs: Required<'a>,
    optional: decorations::OptionalFeatures,
    types: types::Types,
    constants: constants::Constants,
    functions: functions::Functions,
    kernels_with_twins: rustc_hash::FxHashSet<&'a str>,
    locals: functions::Locals,
    names: Vec<(Id, Symbol)>,
    strings: SideTable<Symbol, Id>,
    imports: Vec<(&'a str, Id)>,
    opencl_std: Id,
    debug: debug::State,
}

impl<'a> Writer<'a> {
    fn new(module: &'a Module<'a>, options: &'a Options) -> Self {
        Self {
            cx: module.cx,
            module,
            options,
            bound: 1,
            sections: Sections::default(),
            needs: Required::new(options),
            optional: decorations::OptionalFeatures::new(module, options),
            types: types::Types::default(),
            constants: constants::Constants::default(),
            functions: functions::Functions::default(),
            kernels_with_twins: functions::kernels_with_twins(module),
            locals: functions::Locals::default(),
            names: Vec::new(),
            strings: SideTable::default(),
            imports: Vec::new(),
            opencl_std: 0,
            debug: debug::State::default(),
        }
    }

    fn write_module(&mut self) -> Result<Assembled> {
        self.opencl_std = self.import(ExtInstSet::OpenClStd.name())?;
        self.require_module_features();
        for &text in &self.module.spirv.strings {
            self.string_id(text)?;
        }
        self.write_globals()?;
        self.declare_imported_functions()?;
        self.debug_declarations()?;
        self.sections.code.0.reserve(self.module.instruction_count() * AMPLE_WORDS_PER_INSTRUCTION);
        self.write_definitions()?;
        self.needs.place = Place::Module;
        self.debug_finish()?;
        self.write_non_semantic()?;
        // As in Khronos's translator, which takes an untyped pointer to count in bytes.
        if self.optional.untyped_pointers {
            self.type_id(crate::ir::TypeId::I8)?;
        }
        self.assemble()
    }

    fn fresh_id(&mut self) -> Id {
        self.bound += 1;
        self.bound - 1
    }

    fn name(&mut self, id: Id, name: Option<Symbol>) {
        self.names.extend(name.map(|name| (id, name)));
    }

    /// The `OpString` with this text.
    fn string_id(&mut self, text: Symbol) -> Result<Id> {
        if self.strings[text] == 0 {
            let id = self.fresh_id();
            self.sections.strings.emit_with_text(spirv::Op::String, &[id], &self.cx[text], &[])?;
            self.strings[text] = id;
        }
        Ok(self.strings[text])
    }

    /// The `OpExtInstImport` of the set with this name.
    fn import(&mut self, set: &'a str) -> Result<Id> {
        if let Some(&(_, id)) = self.imports.iter().find(|(name, _)| *name == set) {
            return Ok(id);
        }
        if set.starts_with("NonSemantic.") {
            self.needs.non_semantic_set(set);
        }
        let id = self.fresh_id();
        self.sections.imports.emit_with_text(spirv::Op::ExtInstImport, &[id], set, &[])?;
        self.imports.push((set, id));
        Ok(id)
    }
}
