//! The module's block: its tables, its variables, functions and aliases, and then the bodies, side by side.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::attributes::AttributeLists;
use super::body::{BodyReader, Definition};
use super::fields::{Fields, symbol, text, undefined, unknown};
use super::file::File;
use super::metadata::{Kinds, Nodes};
use super::types::{Types, address_space};
use super::values::Values;
use crate::error::{Error, ErrorKind, Result, bail};
use crate::ir::*;
use crate::llvm::bitcode::cursor::{self, BlockInfo, Entry, Record, damaged};
use crate::llvm::bitcode::records::{MODULE_VERSION, block, metadata, module as code};

/// About the size of an instruction in bitcode, scaled by how much longer reading one takes than looking at it.
const BYTES_PER_UNIT_OF_WORK: usize = 2;

/// What the module defines for all its functions. It no longer changes once the bodies are read.
#[derive(Default)]
pub struct Tables {
    pub info: BlockInfo,
    pub types: Types,
    pub attributes: AttributeLists,
    pub kinds: Kinds,
    pub scopes: Vec<Option<Symbol>>,
    pub alloca_space: AddressSpace,
    /// For each variable, function and alias, by its number.
    pub callees: Vec<Callee>,
}

#[derive(Default)]
pub struct Callee {
    pub debug_intrinsic: Option<super::debug_records::DebugCall>,
    pub is_called: AtomicBool,
}

pub struct ModuleReader<'a, 'cx> {
    pub module: Module<'cx>,
    pub names: &'a [u8],
    /// The kinds of attachment that are left out.
    unwanted: &'a [&'a str],
    pub tables: Tables,
    pub values: Values<'cx>,
    nodes: Nodes<'static>,
    pub sections: Vec<Option<Symbol>>,
    /// The number of the constant that each variable and alias has, which comes later.
    pub initializers: Vec<(GlobalId, u64)>,
    pub aliasees: Vec<(AliasId, u64)>,
    /// The functions that have a body, in the order of those.
    pub defined: Vec<FunctionId>,
    bodies: Vec<cursor::Block<'a>>,
}

/// Gives the module, which is yet to be verified, and its named structs.
pub fn read<'cx>(cx: &'cx Context, file: &File, unwanted: &[&str]) -> Result<(Module<'cx>, Vec<TypeId>)> {
    let mut reader = ModuleReader {
        module: Module::new(cx),
        names: file.names,
        unwanted,
        tables: Tables::default(),
        values: Values::new(cx),
        nodes: Nodes::default(),
        sections: Vec::new(),
        initializers: Vec::new(),
        aliasees: Vec::new(),
        defined: Vec::new(),
        bodies: Vec::new(),
    };
    let (mut cursor, mut record) = (file.module.open_alone(), Record::default());
    loop {
        match cursor.next(&mut record)? {
            Entry::Record => reader.read_record(&record).map_err(|error| cursor.blame(&record, error))?,
            Entry::Block(block) => reader.read_block(block)?,
            Entry::End => break,
        }
    }
    reader.initialize()?;
    reader.read_bodies()?;
    reader.remove_unused_intrinsics();
    Ok((reader.module, reader.tables.types.structs))
}

/// Damage fails the module at once. What only cannot be translated is given back, since it may not be needed.
pub fn postpone(error: Error) -> Result<Error> {
    if error.kind() == ErrorKind::UnreadableIr { Err(error) } else { Ok(error) }
}

impl<'a> ModuleReader<'a, '_> {
    fn read_record(&mut self, record: &Record) -> Result<()> {
        let (module, fields) = (&mut self.module, Fields::of(record));
        match record.code {
            code::VERSION if fields.at(0) == MODULE_VERSION => {}
            code::VERSION => return Err(unknown("version of the module", fields.at(0))),
            code::TRIPLE => module.triple = text(fields.0),
            code::SOURCE_NAME => module.source_name = text(fields.0),
            code::DATA_LAYOUT => {
                module.data_layout = text(fields.0);
                let space = module.data_layout.split('-').find_map(|part| part.strip_prefix('A')?.parse().ok());
                self.tables.alloca_space = address_space(space.unwrap_or(0))?;
            }
            code::ASSEMBLY if text(fields.0).trim().is_empty() => {}
            code::ASSEMBLY => {
                bail!(
                    InvalidInstruction,
                    "SPIR-V cannot carry module-level assembly, which may define what the module uses"
                )
            }
            code::SECTION_NAME => self.sections.push(module.cx.name(&text(fields.0))),
            other if code::FOR_THE_LINKER.contains(&other) => {}
            _ => self.declare(record)?,
        }
        Ok(())
    }

    /// The blocks that are skipped hold summaries, offsets, and the orders of uses.
    fn read_block(&mut self, block: cursor::Block<'a>) -> Result<()> {
        let (cx, tables) = (self.module.cx, &mut self.tables);
        let (cursor, record) = (block.open(&tables.info), &mut Record::default());
        match block.kind {
            BlockInfo::BLOCK => tables.info = BlockInfo::read(block)?,
            block::TYPES => {
                tables.types = Types::read(cx, block, &tables.info)?;
                limits::check_types(cx)?;
            }
            block::ATTRIBUTE_GROUPS => {
                cursor.for_each(record, |it| tables.attributes.read_group(cx, &tables.types, it))?
            }
            block::ATTRIBUTE_LISTS => cursor.for_each(record, |it| tables.attributes.read_list(cx, it))?,
            block::CONSTANTS => self.values.read_constants(&tables.types, cursor, record)?,
            block::METADATA_KINDS => cursor.for_each(record, |record| {
                let mut fields = Fields::of(record);
                let (number, name) = (fields.next()?, symbol(cx, fields.0));
                // Assignments are read as plain values, so nothing needs their ids.
                let is_kept = &cx[name] != "DIAssignID" && !self.unwanted.contains(&&cx[name]);
                tables.kinds.insert(number, is_kept.then_some(name));
                Ok(())
            })?,
            block::SYNC_SCOPES => cursor.for_each(record, |record| {
                tables.scopes.push(cx.name(&text(&record.fields)));
                Ok(())
            })?,
            block::METADATA => self.read_metadata(block)?,
            block::FUNCTION => self.bodies.push(block),
            _ => {}
        }
        Ok(())
    }

    fn read_metadata(&mut self, block: cursor::Block) -> Result<()> {
        let Self { module, tables, values, nodes, .. } = self;
        let mut name = None;
        block.open(&tables.info).for_each(&mut Record::default(), |record| {
            let mut fields = Fields::of(record);
            match record.code {
                metadata::NAME => name = Some(symbol(module.cx, fields.0)),
                metadata::NAMED_NODES => module.named_metadata.push(NamedMetadata {
                    name: name.take().ok_or_else(|| damaged("named metadata has no name"))?,
                    nodes: fields.0.iter().map(|&number| nodes.mention(number)).collect(),
                }),
                metadata::GLOBAL_ATTACHMENT => {
                    let attachments = match module.cx[values.constant(fields.next()?)?] {
                        Constant::Global(id) => &mut module.globals[id].metadata,
                        Constant::Function(id) => &mut module.functions[id].metadata,
                        _ => return Err(undefined("a variable or a function")),
                    };
                    nodes.attach(&tables.kinds, fields.0, attachments)?;
                }
                _ => nodes.read(values, record)?,
            }
            Ok(())
        })
    }

    fn initialize(&mut self) -> Result<()> {
        for &(id, number) in &self.initializers {
            let (cx, global) = (self.module.cx, &mut self.module.globals[id]);
            global.initializer = Some(match global.refusal {
                Some(_) => cx.zero(global.ty),
                None => self.values.constant(number)?,
            });
        }
        for &(id, number) in &self.aliasees {
            self.module.aliases[id].aliasee = self.values.constant(number)?;
        }
        Ok(())
    }

    fn read_bodies(&mut self) -> Result<()> {
        if self.defined.len() != self.bodies.len() {
            return Err(damaged("it has not as many bodies as definitions of functions"));
        }
        let mut nodes = self.nodes.finish()?;
        let (module, tables, values) = (&self.module, &self.tables, &self.values);
        let jobs: Vec<_> = self.defined.iter().copied().zip(self.bodies.iter().copied()).collect();
        let work = self.bodies.iter().map(|block| block.bytes.len()).sum::<usize>() / BYTES_PER_UNIT_OF_WORK;
        let start = || BodyReader::new(tables, Values::after(values), Nodes::after(&nodes));
        let mut definitions = parallel::map(jobs, work, start, |reader, (id, block)| {
            let definition = module.functions[id]
                .refusal
                .clone()
                .map_or_else(|| reader.read(module.functions[id].signature(module.cx), block), Err);
            definition.map_err(|error| error.in_function(module.function_name(id)))
        });

        let (shared, mut end, mut moves) = (nodes.len(), nodes.len(), Vec::new());
        for definition in definitions.iter_mut().flatten() {
            let start = end;
            end += definition.nodes.len();
            moves.push((definition, start));
        }
        parallel::map(moves, end - shared, || (), |(), (definition, start)| definition.move_nodes(shared, start));
        nodes.reserve_exact(end - shared);
        for (&id, definition) in self.defined.iter().zip(definitions) {
            let function = &mut self.module.functions[id];
            let mut definition: Definition = match definition {
                Ok(definition) => definition,
                Err(error) => {
                    function.body = Some(Body::unreachable(&function.signature(self.module.cx).params));
                    function.refusal = Some(postpone(error)?);
                    continue;
                }
            };
            nodes.append(&mut definition.nodes);
            function.params.iter_mut().zip(definition.param_names).for_each(|(param, name)| param.name = name);
            (function.body, function.metadata) = (Some(definition.body), definition.metadata);
        }
        self.module.metadata = nodes.into();
        Ok(())
    }

    fn remove_unused_intrinsics(&mut self) {
        for (callee, (address, _)) in self.tables.callees.iter().zip(&self.values.own) {
            if let Some(id) = address.as_const().and_then(|address| self.module.cx[address].as_function())
                && !callee.is_called.load(Relaxed)
                && self.module.functions[id].is_declaration()
                && self.module.functions[id].intrinsic.is_some()
            {
                self.module.functions.remove(id);
            }
        }
    }
}
