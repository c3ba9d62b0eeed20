//! The first walk over a module: what it says of itself, and where its definitions are.

use spirv::{AddressingModel, ExecutionModel, Op as Code};

use super::ids::Entry;
use super::{Id, Reader, exactly, split, support};
use crate::error::{ErrorKind, Result, bail};
use crate::grammar::ExtInstSet;
use crate::ir::{Function, FunctionId, Symbol, TypeId};
use crate::spirv::words::{Instructions, RawInstruction, split_string};

const VECTOR_LAYOUT: &str = "i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1";

/// What the scan leaves for later.
#[derive(Default)]
pub struct Outline<'a> {
    /// The types, constants and variables, in order.
    pub definitions: Vec<Id>,
    /// By the index of their handles.
    pub functions: Vec<FunctionExtent>,
    pub entry_points: Vec<(Id, Symbol)>,
    pub execution_modes: Vec<RawInstruction<'a>>,
    pub auxiliary_data: Vec<Id>,
    /// The structs whose fields are being translated.
    pub open_structs: Vec<(Id, TypeId)>,
    pub initializers: Vec<super::globals::Initializer>,
}

#[derive(Clone, Copy)]
pub struct FunctionExtent {
    pub function: FunctionId,
    /// Of its `OpFunction`.
    pub offset: usize,
    pub instructions: usize,
    pub blocks: usize,
    pub lines: usize,
}

impl<'a> Reader<'a, '_> {
    pub(super) fn scan(&mut self) -> Result<()> {
        let mut opcodes = support::Opcodes::default();
        let mut open: Option<FunctionExtent> = None;
        for raw in Instructions::of_module(self.words) {
            let raw = raw?;
            opcodes.accept(raw.opcode).map_err(|error| raw.locate(error))?;
            match &mut open {
                Some(extent) if raw.opcode != Code::FunctionEnd as u32 => {
                    extent.instructions += 1;
                    extent.blocks += usize::from(raw.opcode == Code::Label as u32);
                    extent.lines += usize::from(raw.opcode == Code::Line as u32 || raw.opcode == Code::NoLine as u32);
                }
                Some(_) => self.outline.functions.extend(open.take()),
                None if raw.opcode == Code::Function as u32 => {
                    open = Some(self.reserve_function(raw).map_err(|error| raw.locate(error))?);
                }
                None => self.scan_instruction(raw).map_err(|error| raw.locate(error))?,
            }
        }
        if open.is_some() {
            bail!(InvalidModule, "the module ends inside a function");
        }
        if self.module.spirv.memory_model.is_none() {
            bail!(InvalidModule, "the module has no OpMemoryModel");
        }
        Ok(())
    }

    /// Gives a function its handle. Its type is not known yet.
    fn reserve_function(&mut self, raw: RawInstruction) -> Result<FunctionExtent> {
        let [_, id, _, _] = exactly(raw.words)?;
        let unknown = self.cx.function_type(TypeId::VOID, &[]);
        let function = self.module.functions.push(Function::new(self.cx, None, unknown));
        self.ids.define(id, Entry::Function(function))?;
        Ok(FunctionExtent { function, offset: raw.offset, instructions: 0, blocks: 0, lines: 0 })
    }

    fn scan_instruction(&mut self, raw: RawInstruction<'a>) -> Result<()> {
        use Code::*;
        let Some(code) = Code::from_u32(raw.opcode) else { return self.note_definition(raw) };
        match code {
            Capability => self.module.spirv.capabilities.extend(exactly::<1>(raw.words)?),
            Extension => {
                let name = self.text(raw.words)?;
                support::check_extension(&self.cx[name], self.options)?;
                self.module.spirv.extensions.push(name);
            }
            ExtInstImport => self.import_set(raw.words)?,
            MemoryModel => self.set_models(exactly(raw.words)?)?,
            EntryPoint => self.note_entry_point(raw.words)?,
            ExecutionMode | ExecutionModeId => self.outline.execution_modes.push(raw),
            String => {
                let ([id], words) = split(raw.words)?;
                let text = self.text(words)?;
                self.ids.define(id, Entry::String(text))?;
                self.module.spirv.strings.push(text);
            }
            Name => {
                let ([id], words) = split(raw.words)?;
                self.ids.slot(id)?.name = Some(self.text(words)?).filter(|&name| !self.cx[name].is_empty());
            }
            Source => {
                self.module.spirv.source.get_or_insert(split::<2>(raw.words)?.0.into());
                self.debug_module_instruction(raw)?;
            }
            SourceExtension => self.module.spirv.source_extensions.push(self.text(raw.words)?),
            SourceContinued | ModuleProcessed | Line | NoLine => self.debug_module_instruction(raw)?,
            Decorate | DecorateId | DecorateString | MemberDecorate | MemberDecorateString | DecorationGroup
            | GroupDecorate | GroupMemberDecorate => self.note_decoration(code, raw.words)?,
            ExtInst | ExtInstWithForwardRefsKHR => self.note_extended(raw)?,
            // Definitions are found wherever they are, and take their continuations with them.
            TypeForwardPointer | TypeStructContinuedINTEL | ConstantCompositeContinuedINTEL => {}
            SpecConstantCompositeContinuedINTEL | MemberName | Nop => {}
            _ => self.note_definition(raw)?,
        }
        Ok(())
    }

    /// The string at the start of `words`.
    pub(super) fn text(&self, words: &[u32]) -> Result<Symbol> {
        Ok(self.cx.symbol(&String::from_utf8_lossy(&split_string(words)?.0)))
    }

    fn import_set(&mut self, words: &[u32]) -> Result<()> {
        let ([id], words) = split(words)?;
        let name = &self.cx[self.text(words)?];
        let set = ExtInstSet::named(name);
        if set.is_none() && !name.starts_with("NonSemantic.") {
            bail!(InvalidBuiltinSetName, "Actual is {}", name.escape_debug());
        }
        self.ids.define(id, Entry::Set(set))
    }

    fn set_models(&mut self, [addressing, memory]: [u32; 2]) -> Result<()> {
        let (architecture, pointers) = match AddressingModel::from_u32(addressing) {
            Some(AddressingModel::Physical32) => ("spir", "p:32:32-"),
            Some(AddressingModel::Physical64 | AddressingModel::Logical) => ("spir64", ""),
            _ => bail!(InvalidModule, "the addressing model {addressing} is not one of OpenCL's"),
        };
        self.module.triple = format!("{architecture}-unknown-unknown");
        self.module.data_layout = format!("e-{pointers}{VECTOR_LAYOUT}");
        self.module.spirv.memory_model = Some(memory);
        self.layout = self.module.layout();
        Ok(())
    }

    fn note_entry_point(&mut self, words: &[u32]) -> Result<()> {
        let ([model, id], words) = split(words)?;
        let name = self.text(words)?;
        if model != ExecutionModel::Kernel as u32 {
            bail!(
                InvalidModule,
                "the entry point {:?} is a shader, and only kernels can be translated",
                &self.cx[name]
            );
        }
        self.outline.entry_points.push((id, name));
        Ok(())
    }

    fn note_extended(&mut self, raw: RawInstruction) -> Result<()> {
        let ([_, id, set, _], _) = split(raw.words)?;
        match self.instruction_set(set)? {
            Some(ExtInstSet::OpenClStd) => bail!(InvalidModule, "the instruction is outside a function"),
            Some(ExtInstSet::AuxData) => self.outline.auxiliary_data.push(id),
            Some(_) => self.debug_ids.push(id),
            None => {}
        }
        self.ids.define(id, Entry::Extended(raw.offset as u32))
    }

    fn note_definition(&mut self, raw: RawInstruction) -> Result<()> {
        let grammar = raw.grammar()?;
        match raw.words.get(usize::from(grammar.has_result_type())) {
            Some(&id) if grammar.has_result() => {
                self.outline.definitions.push(id);
                self.ids.define(id, Entry::Pending(raw.offset as u32))
            }
            _ => bail!(InvalidModule, "the instruction cannot be translated outside a function"),
        }
    }

    pub(super) fn define_all(&mut self) -> Result<()> {
        std::mem::take(&mut self.outline.definitions).into_iter().try_for_each(|id| self.resolve(id).map(drop))
    }

    pub(super) fn define_at_module_scope(&mut self, id: Id, raw: RawInstruction<'a>) -> Result<Entry> {
        let entry = if raw.opcode == Code::TypeStruct as u32 {
            Entry::Type(self.define_struct(id, raw)?)
        } else {
            self.ids.set(id, Entry::Underway)?;
            match raw.grammar()?.name.starts_with("Type") {
                true => Entry::Type(self.define_type(id, raw)?),
                false => Entry::Value(self.define_constant(id, raw)?.into()),
            }
        };
        self.extents.measure(self.words, id, raw, ErrorKind::InvalidModule)?;
        Ok(entry)
    }
}
