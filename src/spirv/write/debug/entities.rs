//! Subprograms, scopes and variables.

use spirv::Capability;

use super::{Describer, Id};
use crate::error::Result;
use crate::ir::debug::dwarf::op;
use crate::ir::debug::{Field, Kind, expression};
use crate::ir::{DebugNode, MetadataId};
use crate::mapping::debug::{Instruction, MODULE_EXTENSION};

impl<'a> Describer<'_, 'a> {
    pub(super) fn write_node(&mut self, id: MetadataId, node: &'a DebugNode) -> Result<Option<Id>> {
        match node.kind {
            Kind::CompileUnit => self.write_unit(id, node).map(Some),
            Kind::Subprogram => self.write_subprogram(id, node).map(Some),
            Kind::LexicalBlock | Kind::LexicalBlockFile | Kind::LocalVariable if self.enclosing(node)?.is_none() => {
                Ok(None)
            }
            Kind::LexicalBlock => self.write_plainly(id, Instruction::LexicalBlock, node, &[]),
            Kind::LexicalBlockFile => self.write_discriminator(id, node),
            Kind::Namespace | Kind::Module => self.write_namespace(id, node),
            Kind::LocalVariable => {
                let position = node.number(Field::Arg) as u32;
                let position = (position != 0).then(|| self.number(position)).transpose()?;
                self.write_plainly(id, Instruction::LocalVariable, node, position.as_slice())
            }
            Kind::GlobalVariable => self.write_global(id, node).map(Some),
            Kind::ImportedEntity => self.write_import(id, node),
            Kind::Expression => self.expression(id),
            Kind::Subrange | Kind::GenericSubrange => {
                let mut operands = self.operands(Instruction::TypeSubrange, node, &[])?;
                if node.reference(Field::Stride).is_some() {
                    operands.push(self.computed(node, Field::Stride)?);
                }
                self.define(id, Instruction::TypeSubrange, &operands).map(Some)
            }
            Kind::TemplateType | Kind::TemplateValue => self.write_template_parameter(id, node).map(Some),
            _ => self.write_type(id, node),
        }
    }

    /// Writes a node whose fixed operands are all fields.
    pub(super) fn write_plainly(
        &mut self,
        id: MetadataId,
        instruction: Instruction,
        node: &DebugNode,
        optional: &[u32],
    ) -> Result<Option<Id>> {
        let mut operands = self.operands(instruction, node, &[])?;
        operands.extend_from_slice(optional);
        self.define(id, instruction, &operands).map(Some)
    }

    fn write_subprogram(&mut self, id: MetadataId, node: &'a DebugNode) -> Result<Id> {
        let is_definition = node.is_subprogram_definition();
        let instruction = if is_definition { Instruction::Function } else { Instruction::FunctionDeclaration };
        let outer_unit = self.tables.unit;
        self.tables.unit = node.reference(Field::Unit).or(outer_unit);
        self.tables.entries[id].is_begun = is_definition;

        // The id of the function replaces this when its body is written.
        let function = if self.features.non_semantic { 0 } else { self.none()? };
        let mut operands = self.operands(instruction, &self.with_access(node), &[function])?;
        if operands[1] == self.tables.none {
            operands[1] = self.write_signature(&DebugNode::new(Kind::SubroutineType))?;
        }
        let fixed = operands.len();
        if let Some(declaration) = node.reference(Field::Declaration).filter(|_| is_definition) {
            operands.extend(self.node(declaration)?);
        }
        // The function that a trampoline leads to comes after the declaration.
        if is_definition && self.features.extended && node.reference(Field::TargetFunction).is_some() {
            operands.resize(fixed + 1, self.none()?);
            operands.push(self.string(self.module.debug_text(node, Field::TargetFunction))?);
        }
        let written = self.define(id, instruction, &operands)?;
        if is_definition && !self.features.non_semantic {
            let end = self.writer.sections.debug_info.0.len();
            self.tables.function_words[id] = Some(end - operands.len() + fixed - 1);
        }
        for retained in self.module.debug_list(node, Field::RetainedNodes) {
            self.node(retained)?;
        }
        if is_definition {
            self.write_template(id, node)?;
        }
        self.tables.unit = outer_unit;
        Ok(written)
    }

    /// The validator takes no discriminator for a scope. There a block is the scope, and one without a file follows it.
    fn write_discriminator(&mut self, id: MetadataId, node: &DebugNode) -> Result<Option<Id>> {
        if !self.features.validated {
            return self.write_plainly(id, Instruction::LexicalBlockDiscriminator, node, &[]);
        }
        let discriminator = node.clone().with_reference(Field::Scope, id).with_reference(Field::File, None);
        self.source(None)?;
        let block = self.write_plainly(id, Instruction::LexicalBlock, node, &[])?;
        self.transcribe(Instruction::LexicalBlockDiscriminator, &discriminator, &[])?;
        Ok(block)
    }

    /// A module is a namespace where there is no instruction for it.
    fn write_namespace(&mut self, id: MetadataId, node: &DebugNode) -> Result<Option<Id>> {
        if node.kind == Kind::Module && self.features.extended {
            return self.write_plainly(id, Instruction::Module, node, &[]);
        }
        if node.kind == Kind::Module && self.writer.options.allows(MODULE_EXTENSION) {
            self.writer.needs.capability(Capability::DebugInfoModuleINTEL as u32);
            return self.write_plainly(id, Instruction::ModuleIntel, node, &[]);
        }
        let mut optional = vec![self.string(self.module.debug_text(node, Field::Name))?];
        if self.features.extended {
            optional.push(self.writer.const_id(self.module.cx.bool(node.number(Field::ExportSymbols) != 0))?);
        }
        self.write_plainly(id, Instruction::LexicalBlock, node, &optional)
    }

    fn write_global(&mut self, id: MetadataId, node: &DebugNode) -> Result<Id> {
        let member = node.reference(Field::Declaration).map(|member| self.node(member)).transpose()?;
        let place = self.place_of_global(id)?;
        let place = self.or_none(place)?;
        let mut operands = self.operands(Instruction::GlobalVariable, node, &[place])?;
        operands.extend(member.flatten());
        self.define(id, Instruction::GlobalVariable, &operands)
    }

    /// The variable, or the value of one that is optimised out.
    fn place_of_global(&mut self, id: MetadataId) -> Result<Option<Id>> {
        let (global, expression) = self.tables.globals.get(&id).copied().unwrap_or_default();
        let elements = expression.map_or(&[][..], |expression| self.module.debug_expression(expression));
        let is_address =
            expression::operations(elements).all(|(op, _)| matches!(op, op::CONSTU | op::SWAP | op::XDEREF));
        match (global, expression, elements) {
            (Some(global), ..) if is_address => {
                let address = self.writer.variable_address(global);
                let written = self.writer.constants.known[address].id;
                Ok((written != 0 && self.may_name_variable(self.module.cx.const_type(address))).then_some(written))
            }
            (None, Some(expression), [_, ..]) if self.features.extended => self.expression(expression),
            (None, _, &[op::CONSTU, value, op::STACK_VALUE]) => self.integer(value).map(Some),
            _ => Ok(None),
        }
    }
}
