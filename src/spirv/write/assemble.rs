//! The head of the module, and the joining of its sections.

use std::ops::Range;

use spirv::{AddressingModel, Capability, MemoryModel, Op, SourceLanguage};

use super::Writer;
use super::section::Section;
use crate::error::Result;
use crate::grammar::OperandKind;
use crate::spirv::words::Header;

/// The header's word for a tool that has no number in the SPIR-V registry.
const UNREGISTERED_GENERATOR: u32 = 0;

/// A module whose code is yet to be put in order, which the caller does as it makes its own copy.
pub struct Assembled {
    head: Vec<u32>,
    code: Vec<u32>,
    order: Vec<Range<usize>>,
}

impl Assembled {
    /// All that precedes the functions.
    pub fn head(&self) -> &[u32] {
        &self.head
    }

    /// The words of the module, in order.
    pub fn parts(&self) -> Vec<&[u32]> {
        std::iter::once(self.head()).chain(self.order.iter().map(|range| &self.code[range.clone()])).collect()
    }
}

impl Writer<'_> {
    /// What every module needs, and what the passes have asked for.
    pub(super) fn require_module_features(&mut self) {
        let (cx, info) = (self.cx, &self.module.spirv);
        self.needs.capability(Capability::Addresses as u32);
        self.needs.capability(Capability::Kernel as u32);
        self.needs.enumerant(OperandKind::MemoryModel, self.memory_model());
        self.needs.version(info.version, "the module");
        info.capabilities.iter().for_each(|&capability| self.needs.capability(capability));
        info.extensions.iter().for_each(|&extension| self.needs.extension(&cx[extension]));
    }

    fn memory_model(&self) -> u32 {
        self.module.spirv.memory_model.unwrap_or(MemoryModel::OpenCL as u32)
    }

    pub(super) fn assemble(&mut self) -> Result<Assembled> {
        let entry_points = self.write_execution_modes()?;
        let declared = self.needs.finish(self.module)?;
        self.write_entry_points(&entry_points, declared.version)?;

        let header =
            Header { version: declared.version, generator: UNREGISTERED_GENERATOR, bound: self.bound, schema: 0 };
        let mut out = Section(header.words().to_vec());
        for capability in declared.capabilities {
            out.emit(Op::Capability, &[capability])?;
        }
        for extension in declared.extensions {
            out.emit_with_text(Op::Extension, &[], extension, &[])?;
        }
        out.0.append(&mut self.sections.imports.0);
        let addressing =
            if self.module.pointer_bits() == 32 { AddressingModel::Physical32 } else { AddressingModel::Physical64 };
        out.emit(Op::MemoryModel, &[addressing as u32, self.memory_model()])?;
        let sections = &mut self.sections;
        for section in [&mut sections.entry_points, &mut sections.execution_modes, &mut sections.strings] {
            out.0.append(&mut section.0);
        }
        self.write_source_and_names(&mut out)?;
        Ok(self.append_body(out.0))
    }

    fn write_source_and_names(&mut self, out: &mut Section) -> Result<()> {
        let info = &self.module.spirv;
        for &extension in &info.source_extensions {
            out.emit_with_text(Op::SourceExtension, &[], &self.cx[extension], &[])?;
        }
        let (language, version) = info.source.unwrap_or((SourceLanguage::Unknown as u32, 0));
        out.emit(Op::Source, &[language, version])?;
        self.names.sort_by_key(|&(id, _)| id);
        self.names.iter().try_for_each(|&(id, name)| out.emit_name(id, &self.cx[name]))
    }

    fn append_body(&mut self, mut out: Vec<u32>) -> Assembled {
        let sections = std::mem::take(&mut self.sections);
        let declarations = [
            sections.processes,
            sections.aliasing,
            sections.decorations,
            sections.forward_pointers,
            sections.int_types,
            sections.int_constants,
            sections.types,
            sections.values,
            sections.debug_info,
        ];
        out.reserve_exact(declarations.iter().map(|section| section.0.len()).sum());
        for section in declarations {
            out.extend_from_slice(&section.0);
        }
        let (mut code, mut order) = (sections.code.0, self.functions.ranges_in_order().collect::<Vec<_>>());
        // Last, since they name functions and may not refer forward.
        order.push(code.len()..code.len() + sections.non_semantic.0.len());
        code.extend_from_slice(&sections.non_semantic.0);
        Assembled { head: out, code, order }
    }
}
