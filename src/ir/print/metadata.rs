//! Metadata, numbered as LLVM numbers it: each node before those that it refers to.

use super::names::is_name_byte;
use super::{Printer, debug, put};
use crate::ir::debug::Kind;
use crate::ir::*;

#[derive(Default)]
pub struct Slots {
    numbers: SideTable<MetadataId, Option<usize>>,
    order: Vec<MetadataId>,
}

impl Printer<'_, '_> {
    /// Numbers a node and all that it reaches.
    pub(super) fn number_metadata(&mut self, root: MetadataId) {
        let (mut work, mut parts) = (vec![root], Vec::new());
        while let Some(id) = work.pop() {
            match &self.module.metadata[id] {
                _ if self.slots.numbers[id].is_some() => continue,
                Metadata::String(_) | Metadata::Constant(_) => continue,
                Metadata::Debug(node) if node.kind == Kind::Expression => continue,
                node => node.list_references(&mut parts),
            }
            self.slots.numbers[id] = Some(self.slots.order.len());
            self.slots.order.push(id);
            work.extend(parts.drain(..).rev());
        }
    }

    pub(super) fn metadata_operand(&mut self, id: MetadataId) {
        match &self.module.metadata[id] {
            Metadata::String(text) => {
                self.text("!");
                self.quoted(&self.cx[*text]);
            }
            Metadata::Constant(constant) => self.typed_constant(*constant),
            Metadata::Debug(node) if node.kind == Kind::Expression => self.debug_node(node),
            _ => {
                self.number_metadata(id);
                put!(self, "!{}", self.slots.numbers[id].unwrap_or(0));
            }
        }
    }

    fn debug_node(&mut self, node: &DebugNode) {
        let module = self.module;
        self.delegate(|out, reference| debug::write_node(out, module, node, reference));
    }

    /// Lends the output to `write`, and prints the metadata that it refers to.
    fn delegate(&mut self, write: impl FnOnce(&mut String, debug::WriteReference) -> std::fmt::Result) {
        let mut out = std::mem::take(&mut self.out);
        _ = write(&mut out, &mut |out, id| {
            out.push_str(&self.capture(|printer| printer.metadata_operand(id)));
            Ok(())
        });
        self.out = out;
    }

    pub(super) fn attachments(&mut self, attachments: &Attachments, separator: &str) {
        for &(kind, node) in &attachments.0 {
            self.text(separator);
            self.metadata_name(kind);
            self.text(" ");
            self.metadata_operand(node);
        }
    }

    fn metadata_name(&mut self, name: Symbol) {
        self.text("!");
        for (index, byte) in self.cx[name].bytes().enumerate() {
            if (is_name_byte(byte) || byte == b'$') && !(index == 0 && byte.is_ascii_digit()) {
                self.out.push(byte.into());
            } else {
                put!(self, "\\{byte:02X}");
            }
        }
    }

    pub(super) fn metadata_definitions(&mut self) {
        self.text_if(!self.module.named_metadata.is_empty(), "\n");
        for named in &self.module.named_metadata {
            self.metadata_name(named.name);
            self.text(" = !{");
            self.list(&named.nodes, |printer, &node| printer.metadata_operand(node));
            self.text("}\n");
        }
        self.text_if(!self.slots.order.is_empty(), "\n");
        for (number, id) in self.slots.order.clone().into_iter().enumerate() {
            put!(self, "!{number} = ");
            match &self.module.metadata[id] {
                Metadata::Tuple { operands, distinct } => {
                    self.text(if *distinct { "distinct !{" } else { "!{" });
                    self.list(operands, |printer, operand| match *operand {
                        Some(node) => printer.metadata_operand(node),
                        None => printer.text("null"),
                    });
                    self.text("}");
                }
                Metadata::Location(at) => self.delegate(|out, reference| debug::write_location(out, at, reference)),
                Metadata::Debug(node) => self.debug_node(node),
                Metadata::String(_) | Metadata::Constant(_) => {}
            }
            self.text("\n");
        }
    }
}
