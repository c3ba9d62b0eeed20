//! Compile units, and the roots from which all other nodes are reached.

use spirv::Op;

use super::Describer;
use crate::error::Result;
use crate::ir::debug::dwarf::subprogram_flag;
use crate::ir::debug::{COMPILE_UNITS, DEBUG_ATTACHMENT, Field, Kind};
use crate::ir::{self, Body, DebugNode, Function, GlobalId, MetadataId, Module};
use crate::mapping::debug::{Instruction, MODULE_EXTENSION, PRODUCER_PREFIX, SetFeatures};
use crate::options::{Options, SpirvVersion};

/// The version of the debug format, as the Khronos translator states it.
const FORMAT_VERSION: u32 = 0x1_0000;
/// The flag of a `DebugBuildIdentifier` that several builds may share.
const POSSIBLE_DUPLICATES: u32 = 1;

/// Only readers that descend from the Khronos translator know `DebugModuleINTEL`, so with it imports get their layout.
pub fn features(module: &Module, options: &Options) -> SetFeatures {
    let mut features = SetFeatures::of(options.debug_info);
    if options.allows(MODULE_EXTENSION) && !features.non_semantic {
        let is_module = |id| module.debug_node(id).is_some_and(|node| node.kind == Kind::Module);
        features.padded_imports |= module.metadata.ids().any(is_module);
    }
    features
}

impl<'a> Describer<'_, 'a> {
    pub(super) fn write_units(&mut self) -> Result<()> {
        let module = self.module;
        let units = module.named_metadata(COMPILE_UNITS).unwrap_or_default();
        let units: Vec<_> = units.iter().filter_map(|&id| Some((id, module.debug_node(id)?))).collect();
        let attached = self.find_globals(&units);
        for &(id, unit) in &units {
            if self.tables.unit.is_none() {
                self.write_build(unit)?;
                self.tables.unit = Some(id);
            }
            self.node(id)?;
            self.write_macros(unit)?;
        }
        for &(id, unit) in &units {
            self.tables.unit = Some(id);
            for field in [Field::Imports, Field::Enums, Field::RetainedTypes, Field::Globals] {
                self.write_roots(module.debug_list(unit, field))?;
            }
        }
        self.write_roots(attached.into_iter())?;
        self.write_subprograms()
    }

    fn write_roots(&mut self, roots: impl Iterator<Item = MetadataId>) -> Result<()> {
        for root in roots {
            let variable = self.module.debug_node(root).and_then(|pair| pair.reference(Field::Variable));
            self.node(variable.unwrap_or(root))?;
        }
        self.write_postponed()
    }

    /// Notes what each global variable's node describes, and returns those that are attached to a variable.
    fn find_globals(&mut self, units: &[(MetadataId, &DebugNode)]) -> Vec<MetadataId> {
        let module = self.module;
        let listed = units.iter().flat_map(|(_, unit)| module.debug_list(unit, Field::Globals));
        let attached: Vec<(MetadataId, GlobalId)> = (module.globals.iter())
            .flat_map(|(id, global)| global.metadata.0.iter().map(move |&(kind, pair)| (kind, pair, id)))
            .filter_map(|(kind, pair, id)| (&module.cx[kind] == DEBUG_ATTACHMENT).then_some((pair, id)))
            .collect();
        for (pair, global) in listed.map(|pair| (pair, None)).chain(attached.iter().map(|&(pair, id)| (pair, Some(id))))
        {
            let Some(pair) = module.debug_node(pair) else { continue };
            let described = (global, pair.reference(Field::Expression));
            self.tables.globals.extend(pair.reference(Field::Variable).map(|variable| (variable, described)));
        }
        attached.into_iter().map(|(pair, _)| pair).collect()
    }

    /// What SPIR-V says once for the whole module, and LLVM for each unit.
    fn write_build(&mut self, unit: &DebugNode) -> Result<()> {
        self.source(unit.reference(Field::File))?;
        if self.features.non_semantic {
            let identifier = self.string(&unit.number(Field::DwoId).to_string())?;
            self.transcribe(Instruction::BuildIdentifier, unit, &[identifier, POSSIBLE_DUPLICATES])?;
            self.transcribe(Instruction::StoragePath, unit, &[])?;
            return Ok(());
        }
        let producer = self.module.debug_text(unit, Field::Producer);
        if !producer.is_empty() && self.writer.options.max_version >= SpirvVersion::V1_1 {
            let text = format!("{PRODUCER_PREFIX}{}", producer.replace('\0', " "));
            self.writer.needs.opcode(Op::ModuleProcessed as u32);
            let (text, _) = super::operands::split_string(&text);
            self.writer.sections.processes.emit_with_text(Op::ModuleProcessed, &[], text, &[])?;
        }
        Ok(())
    }

    pub(super) fn write_unit(&mut self, id: MetadataId, unit: &DebugNode) -> Result<u32> {
        let module = self.module;
        let flags = module.named_metadata("llvm.module.flags").unwrap_or_default();
        let flag = flags.iter().find(|&&flag| module.md_string_at(flag, 1) == Some("Dwarf Version"));
        let dwarf_version = flag.and_then(|&flag| module.md_int_at(flag, 2)).unwrap_or(0) as u32;
        let mut operands = self.operands(Instruction::CompilationUnit, unit, &[FORMAT_VERSION, dwarf_version])?;
        if self.features.extended {
            operands.push(self.string(module.debug_text(unit, Field::Producer))?);
        }
        self.define(id, Instruction::CompilationUnit, &operands)
    }

    pub(super) fn subprogram_of(&self, function: &Function) -> Option<(MetadataId, &'a DebugNode)> {
        let id = function.metadata.get(self.module.cx, DEBUG_ATTACHMENT).filter(|_| !function.is_declaration())?;
        Some((id, self.module.debug_node(id)?))
    }

    /// Types come before the subprograms whose variables have them, as they do in the Khronos translator.
    fn write_subprograms(&mut self) -> Result<()> {
        let module = self.module;
        for (_, function) in module.functions.iter() {
            let subprogram = self.subprogram_of(function);
            self.tables.unit = subprogram.and_then(|(_, it)| it.reference(Field::Unit)).or(self.tables.unit);
            let types = function.body.iter().flat_map(Body::iter).filter_map(|(_, inst)| match inst.op {
                ir::Op::DebugValue { variable, .. } | ir::Op::DebugDeclare { variable, .. } => {
                    module.debug_node(variable)?.reference(Field::Type)
                }
                _ => None,
            });
            self.write_roots(types.chain(subprogram.map(|(id, _)| id)))?;
        }
        module.functions.iter().try_for_each(|(_, function)| self.write_entry_point(function))
    }

    fn write_entry_point(&mut self, function: &Function) -> Result<()> {
        if let Some((id, subprogram)) = self.subprogram_of(function).filter(|_| self.features.non_semantic)
            && (function.is_kernel() || subprogram.number(Field::SubprogramFlags) & subprogram_flag::MAIN != 0)
            && let (Some(entry), Some(unit)) = (self.node(id)?, subprogram.reference(Field::Unit))
            && let (Some(unit_id), Some(unit)) = (self.node(unit)?, self.module.debug_node(unit))
        {
            self.transcribe(Instruction::EntryPoint, unit, &[entry, unit_id])?;
        }
        Ok(())
    }
}
