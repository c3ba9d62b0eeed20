//! Metadata. A node gets its handle at once and its contents later, so that cycles and long chains need no recursion.

use std::mem::MaybeUninit;

use super::Importer;
use super::ffi::*;
use crate::error::{Result, bail};
use crate::ir::*;

impl Importer<'_, '_> {
    /// The handle of a node, which is an empty tuple until [`Self::fill_metadata`].
    #[inline]
    pub(super) fn metadata(&mut self, node: LLVMMetadataRef) -> MetadataId {
        *self.known.metadata.entry(node).or_insert_with(|| {
            let id = self.module.md_tuple(&[]);
            self.known.pending_metadata.push((node, id));
            id
        })
    }

    pub(super) fn optional_metadata(&mut self, node: LLVMMetadataRef) -> Option<MetadataId> {
        (!node.is_null()).then(|| self.metadata(node))
    }

    pub(super) fn fill_metadata(&mut self) -> Result<()> {
        let mut operands = Vec::new();
        while let Some((node, id)) = self.known.pending_metadata.pop() {
            operands.clear();
            self.module.metadata[id] = self.contents(node, &mut operands)?;
        }
        Ok(())
    }

    fn contents(&mut self, node: LLVMMetadataRef, operands: &mut Vec<LLVMMetadataRef>) -> Result<Metadata> {
        let mut described = MaybeUninit::uninit();
        // SAFETY: the shim writes every field.
        let described = unsafe {
            shim_describe_node(node, described.as_mut_ptr(), Sink::to(operands));
            described.assume_init()
        };
        Ok(if described.is_debug {
            self.debug_node(node)
        } else if described.is_tuple {
            let operands = operands.iter().map(|&operand| self.optional_metadata(operand)).collect();
            Metadata::Tuple { operands, distinct: described.distinct }
        } else if described.is_string {
            Metadata::String(self.symbol(unsafe { described.text.get() }))
        } else if !described.constant.is_null() {
            Metadata::Constant(self.constant(described.constant)?)
        } else {
            bail!(InvalidLlvmModule, "a local value that is passed as metadata cannot be translated")
        })
    }

    /// What is attached to a function, a variable or an instruction, but for an instruction's location.
    pub(super) fn attachments(&mut self, holder: LLVMValueRef) -> Attachments {
        let list = Sink::collect(|attachments| unsafe { shim_attachments(holder, attachments) });
        Attachments(list.iter().map(|it| (self.attachment_name(it.kind as usize), self.metadata(it.node))).collect())
    }

    fn attachment_name(&mut self, kind: usize) -> Symbol {
        // Loading a body can add kinds.
        if kind >= self.known.attachment_names.len() {
            let names = Sink::collect(|names| unsafe { shim_attachment_names(self.source.context, names) });
            self.known.attachment_names = names.iter().map(|name| self.symbol(unsafe { name.get() })).collect();
        }
        self.known.attachment_names[kind]
    }

    pub(super) fn import_named_metadata(&mut self) {
        for named in linked(unsafe { LLVMGetFirstNamedMetadata(self.source.module) }, LLVMGetNextNamedMetadata) {
            let name = self.symbol(unsafe { counted(|size| LLVMGetNamedMetadataName(named, size)) });
            let nodes = Sink::collect(|nodes| unsafe { shim_named_metadata(named, nodes) });
            let nodes = nodes.into_iter().map(|node| self.metadata(node)).collect();
            self.module.named_metadata.push(NamedMetadata { name, nodes });
        }
    }
}
