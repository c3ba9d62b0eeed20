//! A bitcode file: the order of its blocks, and the records of variables, functions and aliases.

use super::abbreviations;
use super::attributes::AttributeLists;
use super::constants::{Values, shuffle_mask};
use super::first_mentions;
use super::function::FunctionWriter;
use super::metadata::Nodes;
use super::numbering::Numbering;
use super::types::Types;
use crate::error::Result;
use crate::ir::print::{DebugIntrinsic, Dialect};
use crate::ir::*;
use crate::llvm::bitcode::bitstream::Bitstream;
use crate::llvm::bitcode::records::{
    MAGIC, MODULE_VERSION, block, function, identification, module as code, name, variable,
};
use crate::llvm::bitcode::tables::{alignment, linkage_number};

/// More than all that follows the functions, the string table's text aside.
const TRAILER_BYTES: usize = 64;

/// Writes what follows the tables of types and attributes, which it fills on the way.
pub struct Writer<'m, 'cx> {
    pub module: &'m Module<'cx>,
    pub cx: &'cx Context,
    pub stream: Bitstream,
    pub types: Types<'m>,
    pub values: Values<'cx>,
    pub attributes: AttributeLists,
    pub nodes: Nodes,
    pub sync_scopes: Numbering<Symbol>,
    /// By [`DebugIntrinsic`].
    pub debug_intrinsics: [Option<FunctionId>; 3],
    string_table: Vec<u8>,
}

pub fn write(module: &Module, dialect: &Dialect) -> Result<Vec<u8>> {
    let named = |name| module.functions.iter().map(|(id, _)| id).find(|&id| module.function_name(id) == name);
    let mut writer = Writer {
        module,
        cx: module.cx,
        stream: Bitstream::inside_block(),
        types: Types::new(module.cx, dialect),
        values: Values::new(module),
        attributes: AttributeLists::default(),
        nodes: Nodes::default(),
        sync_scopes: Numbering::default(),
        debug_intrinsics: DebugIntrinsic::ALL.map(|intrinsic| named(intrinsic.name())),
        string_table: Vec::new(),
    };
    // LLVM's two own scopes have fixed numbers.
    for scope in ["singlethread", ""] {
        writer.sync_scopes.add(module.cx.symbol(scope));
    }
    writer.number_everything();
    writer.write_target();
    writer.write_variables();
    writer.write_functions_and_aliases();
    writer.write_constants()?;
    writer.write_metadata();
    let functions = module.map_bodies(|id, body| FunctionWriter::new(&writer, body).write(id));
    writer.finish(functions.into_iter().collect::<Result<_>>()?)
}

impl Writer<'_, '_> {
    /// A function's own values and metadata are numbered after the module's, so all of those must be known first.
    /// Types and attributes are too, so that writing a function changes nothing shared.
    fn number_everything(&mut self) {
        let module = self.module;
        for (_, global) in module.globals.iter() {
            global.initializer.map(|initializer| self.values.number(initializer));
            self.nodes.add_attachments(module, &global.metadata);
        }
        for (_, alias) in module.aliases.iter() {
            self.values.number(alias.aliasee);
        }
        module.named_metadata.iter().flat_map(|named| &named.nodes).for_each(|&node| self.nodes.add(module, node));
        // The count of an `alloca` that has none.
        self.values.number(self.cx.i32(1));
        let mut first_mentions = first_mentions::find(module).into_iter();
        for (_, function) in module.functions.iter() {
            self.nodes.add_attachments(module, &function.metadata);
            if let Some(body) = &function.body {
                body.params.iter().for_each(|&param| _ = self.types.number(param));
                first_mentions.next().into_iter().flatten().for_each(|id| self.number_operands(&body[id]));
            }
        }
        for id in self.nodes.iter() {
            module.md_as_constant(id).map(|constant| self.values.number(constant));
        }
    }

    #[inline]
    fn number_operands(&mut self, inst: &Inst) {
        let module = self.module;
        self.number_operation(inst);
        for &operand in &inst.operands {
            match operand {
                Value::Const(constant) => {
                    self.values.number(constant);
                    self.types.number(self.cx.const_type(constant));
                }
                Value::Metadata(node) => self.nodes.add(module, node),
                _ => {}
            }
        }
        if let Op::Shuffle = inst.op {
            self.values.number(shuffle_mask(self.cx, &inst.operands));
        } else if let Some((_, nodes)) = inst.op.debug_call() {
            nodes.iter().for_each(|&node| self.nodes.add(module, node));
        }
        if let Some(Metadata::Location(at)) = inst.location.map(|id| &module.metadata[id]) {
            [at.scope].into_iter().chain(at.inlined_at).for_each(|node| self.nodes.add(module, node));
        }
        if let Some(extras) = &inst.extras {
            self.nodes.add_attachments(module, &extras.metadata);
        }
    }

    #[inline]
    fn number_operation(&mut self, inst: &Inst) {
        self.types.number(inst.ty);
        match inst.op {
            Op::Alloca { allocated: ty, .. } | Op::Gep { source: ty, .. } => _ = self.types.number(ty),
            Op::Call { signature, attributes, .. } => {
                self.types.number(signature);
                self.attributes.number(attributes);
            }
            Op::Load { atomic: Some(atomic), .. }
            | Op::Store { atomic: Some(atomic), .. }
            | Op::AtomicRmw { atomic, .. }
            | Op::CmpXchg { atomic, .. }
            | Op::Fence(atomic) => _ = atomic.scope.map(|scope| self.sync_scopes.add(scope)),
            _ => {}
        }
    }

    fn write_target(&mut self) {
        let module = self.module;
        let texts = [
            (code::TRIPLE, &module.triple),
            (code::DATA_LAYOUT, &module.data_layout),
            (code::SOURCE_NAME, &module.source_name),
        ];
        for (code, text) in texts.into_iter().filter(|(_, text)| !text.is_empty()) {
            self.stream.record_with_text(code, &[], text.as_bytes());
        }
    }

    /// Writes the record of a global value, which starts with the place of its name in the string table.
    fn write_named(&mut self, code: u32, name: Option<Symbol>, fields: &[u64]) {
        let name = self.cx.name_text(name);
        self.stream.record(code, &[&[self.string_table.len() as u64, name.len() as u64], fields].concat());
        self.string_table.extend_from_slice(name.as_bytes());
    }

    fn write_variables(&mut self) {
        let mut sections = Numbering::default();
        for (_, global) in self.module.globals.iter() {
            if let Some(section) = global.section.filter(|&section| sections.get(section).is_none()) {
                self.stream.record_with_text(code::SECTION_NAME, &[], self.cx[section].as_bytes());
            }
            let attributes = Attributes { function: global.attributes.clone(), ..Attributes::default() };
            let (visibility, dll_storage) = global.linkage.unless_local((global.visibility, global.dll_storage));
            let space = u64::from(global.space.0) << variable::SPACE_SHIFT;
            let mut fields = [0; variable::ATTRIBUTES + 1];
            fields[variable::TYPE] = self.types.number(global.ty);
            fields[variable::MARKS] = space | variable::EXPLICIT_TYPE | u64::from(global.constant);
            fields[variable::INITIALIZER] = global.initializer.map_or(0, |value| self.values.number(value) + 1);
            fields[variable::LINKAGE] = linkage_number(global.linkage);
            fields[variable::ALIGNMENT] = alignment(global.align);
            fields[variable::SECTION] = global.section.map_or(0, |section| sections.add(section) + 1);
            fields[variable::VISIBILITY] = visibility as u64;
            fields[variable::THREAD_LOCAL] = global.thread_local.into();
            fields[variable::UNNAMED_ADDR] = global.unnamed_addr as u64;
            fields[variable::EXTERNALLY_INITIALIZED] = global.externally_initialized.into();
            fields[variable::DLL_STORAGE] = dll_storage as u64;
            fields[variable::ATTRIBUTES] = self.attributes.number(self.cx.intern_attributes(attributes));
            self.write_named(code::VARIABLE, global.name, &fields);
        }
    }

    fn write_functions_and_aliases(&mut self) {
        for (_, function) in self.module.functions.iter() {
            let (visibility, dll_storage) = function.linkage.unless_local((function.visibility, function.dll_storage));
            let mut fields = [0; function::SPACE + 1];
            fields[function::TYPE] = self.types.number(function.ty);
            fields[function::CONVENTION] = function.convention.0.into();
            fields[function::IS_DECLARATION] = function.is_declaration().into();
            fields[function::LINKAGE] = linkage_number(function.linkage);
            fields[function::ATTRIBUTES] = self.attributes.number(function.attributes);
            fields[function::VISIBILITY] = visibility as u64;
            fields[function::DLL_STORAGE] = dll_storage as u64;
            fields[function::SPACE] = function.space.0.into();
            self.write_named(code::FUNCTION, function.name, &fields);
        }
        for (_, alias) in self.module.aliases.iter() {
            let space = self.cx.address_space(self.cx.const_type(alias.aliasee)).unwrap_or_default();
            let aliasee = self.values.number(alias.aliasee);
            let fields = [self.types.number(alias.ty), space.0.into(), aliasee, linkage_number(alias.linkage)];
            self.write_named(code::ALIAS, alias.name, &fields);
        }
    }

    /// Puts the tables, which are complete now, before all that was written.
    fn finish(mut self, functions: Vec<Bitstream>) -> Result<Vec<u8>> {
        let mut file = Bitstream::default();
        file.fixed(u32::from_le_bytes(MAGIC), 32);
        file.enter_block(block::IDENTIFICATION);
        file.record_with_text(identification::PRODUCER, &[], env!("CARGO_PKG_NAME").as_bytes());
        file.record(identification::EPOCH, &[0]);
        file.exit_block();

        file.enter_block(block::MODULE);
        file.record(code::VERSION, &[MODULE_VERSION]);
        file.block_info(abbreviations::SHARED);
        let attributes = self.attributes.records(self.cx, &mut self.types);
        self.types.write(&mut file)?;
        attributes.write(&mut file);
        self.nodes.write_kinds(self.module, &mut file);
        file.enter_block(block::SYNC_SCOPES);
        for &scope in &self.sync_scopes.order {
            file.record_with_text(name::SYNC_SCOPE, &[], self.cx[scope].as_bytes());
        }
        file.exit_block();
        file.append(self.stream);
        file.reserve_for(&functions, self.string_table.len() + TRAILER_BYTES);
        functions.into_iter().for_each(|function| file.append(function));
        file.exit_block();

        file.enter_block(block::STRING_TABLE);
        file.define(&abbreviations::STRING_TABLE);
        // LLVM takes an empty table for a missing one.
        self.string_table.push(0);
        file.abbreviated(&abbreviations::STRING_TABLE, &[], &self.string_table);
        file.exit_block();
        Ok(file.finish())
    }
}
