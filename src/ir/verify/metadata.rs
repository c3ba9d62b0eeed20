//! Checks the metadata at module scope, as far as it is not debug information.

use super::rules::{Rule, Verdict, require};
use super::{Fault, Place, Verifier};
use crate::ir::*;

impl Verifier<'_, '_> {
    pub(super) fn metadata(&self) -> Result<(), Fault> {
        let module = self.module;
        let mut references = Vec::new();
        for (_, node) in module.metadata.iter() {
            node.list_references(&mut references);
            references.drain(..).try_for_each(|id| self.has_metadata(id))?;
            // Metadata does not use a constant: no pass keeps a symbol, or mends a pointee, for its sake.
            if let (&Metadata::Constant(id), Stage::Llvm) = (node, self.stage) {
                self.constants[id.index()].verdict.or_else(|rule| require(rule == Rule::RemovedSymbol, rule))?;
            }
        }
        for (_, global) in module.globals.iter() {
            self.attachments(&global.metadata).map_err(|rule| Fault::from(rule).at(Place::Symbol(global.name)))?;
        }
        for (id, function) in module.functions.iter() {
            self.attachments(&function.metadata).map_err(|rule| Fault::from(rule).at(Place::Function(id)))?;
        }
        module.named_metadata.iter().flat_map(|named| &named.nodes).try_for_each(|&id| self.is_node(id))?;
        let is_flag = |&flag: &MetadataId| {
            /// From `Error` to `Min`.
            const BEHAVIOURS: std::ops::RangeInclusive<u64> = 1..=8;
            module.md_operands(flag).len() == 3
                && module.md_int_at(flag, 0).is_some_and(|behaviour| BEHAVIOURS.contains(&behaviour))
                && module.md_string_at(flag, 1).is_some()
        };
        Ok(require(
            module.named_metadata("llvm.module.flags").unwrap_or_default().iter().all(is_flag),
            Rule::ModuleFlag,
        )?)
    }

    #[inline]
    pub(super) fn has_metadata(&self, id: MetadataId) -> Verdict {
        require(id.index() < self.module.metadata.len(), Rule::Handle)
    }

    pub(super) fn attachments(&self, attachments: &Attachments) -> Verdict {
        attachments.0.iter().try_for_each(|&(_, id)| self.is_node(id))
    }

    fn is_node(&self, id: MetadataId) -> Verdict {
        let node = self.module.metadata.get(id).ok_or(Rule::Handle)?;
        require(!matches!(node, Metadata::String(_) | Metadata::Constant(_)), Rule::MetadataNode)
    }
}
