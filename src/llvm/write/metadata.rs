//! Numbering and writing the module's metadata.

use super::module::Writer;
use super::numbering::Numbering;
use super::{abbreviations, debug};
use crate::ir::{Attachments, Metadata, MetadataId, Module, Symbol};
use crate::llvm::bitcode::bitstream::Bitstream;
use crate::llvm::bitcode::records::{block, metadata as code};

/// The metadata that the module reaches. Strings come first, so numbers hold only once all is added.
#[derive(Default)]
pub struct Nodes {
    strings: Numbering<Symbol>,
    nodes: Numbering<MetadataId>,
    kinds: Numbering<Symbol>,
}

impl Nodes {
    #[inline]
    pub fn add(&mut self, module: &Module, root: MetadataId) {
        if self.nodes.get(root).is_none() {
            self.add_new(module, root);
        }
    }

    fn add_new(&mut self, module: &Module, root: MetadataId) {
        if let Metadata::String(text) = module.metadata[root] {
            self.strings.add(text);
            return;
        }
        self.nodes.add_after_parts(root, |id, parts| {
            module.metadata[id].list_references(parts);
            parts.retain(|&part| match module.metadata[part] {
                Metadata::String(text) => {
                    self.strings.add(text);
                    false
                }
                _ => true,
            });
            true
        });
    }

    pub fn add_attachments(&mut self, module: &Module, attachments: &Attachments) {
        for &(kind, node) in &attachments.0 {
            self.kinds.add(kind);
            self.add(module, node);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = MetadataId> {
        self.nodes.order.iter().copied()
    }

    pub fn count(&self) -> u64 {
        (self.strings.order.len() + self.nodes.order.len()) as u64
    }

    pub fn number(&self, module: &Module, id: MetadataId) -> u64 {
        match module.metadata[id] {
            Metadata::String(text) => self.strings.get(text).unwrap_or(0),
            _ => self.strings.order.len() as u64 + self.nodes.get(id).unwrap_or(0),
        }
    }

    /// One more than the number, and 0 for none.
    pub fn optional(&self, module: &Module, id: Option<MetadataId>) -> u64 {
        id.map_or(0, |id| self.number(module, id) + 1)
    }

    /// The operands of a record that attaches metadata to `owner`.
    pub fn attachment(&self, module: &Module, owner: Option<u64>, attachments: &Attachments) -> Vec<u64> {
        let pairs = attachments.0.iter().flat_map(|&(kind, node)| [self.kinds.known(kind), self.number(module, node)]);
        owner.into_iter().chain(pairs).collect()
    }

    pub fn write_kinds(&self, module: &Module, stream: &mut Bitstream) {
        stream.enter_block(block::METADATA_KINDS);
        for (number, &kind) in (0..).zip(&self.kinds.order) {
            stream.record_with_text(code::KIND, &[number], module.cx[kind].as_bytes());
        }
        stream.exit_block();
    }
}

impl Writer<'_, '_> {
    pub fn write_metadata(&mut self) {
        let module = self.module;
        self.stream.enter_block(block::METADATA);
        self.write_strings();
        let mut record = Vec::new();
        for id in self.nodes.iter() {
            let optional = |id| self.nodes.optional(module, id);
            record.clear();
            let code = match &module.metadata[id] {
                Metadata::String(_) => continue,
                &Metadata::Constant(constant) => {
                    record.extend([self.types.number(self.cx.const_type(constant)), self.values.number(constant)]);
                    code::VALUE
                }
                Metadata::Tuple { operands, distinct } => {
                    record.extend(operands.iter().copied().map(optional));
                    if *distinct { code::DISTINCT_TUPLE } else { code::TUPLE }
                }
                Metadata::Location(at) => {
                    let scope = self.nodes.number(module, at.scope);
                    record.extend([at.distinct.into(), at.line.into(), at.column.into(), scope]);
                    record.extend([optional(at.inlined_at), 0]);
                    code::LOCATION
                }
                Metadata::Debug(node) => debug::node_record(node, |id| self.nodes.number(module, id), &mut record),
            };
            self.stream.record(code, &record);
        }
        for named in &module.named_metadata {
            let nodes: Vec<u64> = named.nodes.iter().map(|&node| self.nodes.number(module, node)).collect();
            self.stream.record_with_text(code::NAME, &[], self.cx[named.name].as_bytes());
            self.stream.record(code::NAMED_NODES, &nodes);
        }
        self.write_global_attachments();
        self.stream.exit_block();
    }

    fn write_strings(&mut self) {
        let strings = &self.nodes.strings.order;
        if strings.is_empty() {
            return;
        }
        let mut lengths = Bitstream::default();
        strings.iter().for_each(|&text| lengths.variable(self.cx[text].len() as u64, 6));
        let mut blob = lengths.finish();
        let operands = [strings.len() as u64, blob.len() as u64];
        strings.iter().for_each(|&text| blob.extend_from_slice(self.cx[text].as_bytes()));
        self.stream.abbreviated(&abbreviations::METADATA_STRINGS, &operands, &blob);
    }

    /// Those of variables and declarations. A definition's are in its own block.
    fn write_global_attachments(&mut self) {
        let (module, values) = (self.module, &self.values);
        let globals = module.globals.iter().map(|(id, global)| (values.globals.get(id), &global.metadata));
        let declarations = module.functions.iter().filter(|(_, function)| function.is_declaration());
        let declarations = declarations.map(|(id, function)| (values.function(id), &function.metadata));
        for (owner, attachments) in globals.chain(declarations).filter(|(_, attachments)| !attachments.0.is_empty()) {
            self.stream.record(code::GLOBAL_ATTACHMENT, &self.nodes.attachment(module, owner, attachments));
        }
    }
}
