//! Structs, classes and unions, with their members and their template parameters.
//!
//! In the OpenCL sets a composite refers forward to its members, which name it as their parent. In the non-semantic
//! ones the members come first.

use std::borrow::Cow;

use super::{Describer, Id, MAX_DEPTH, Words};
use crate::error::Result;
use crate::ir::debug::dwarf::{flag, tag};
use crate::ir::debug::{Field, Kind};
use crate::ir::{Constant, DebugNode, MetadataId, TypeId};
use crate::mapping::debug::{Instruction, note};

/// The members of a composite that lies this deep inside other nodes are written later, from the top.
const POSTPONING_DEPTH: u32 = MAX_DEPTH / 2;

fn is_data_member(node: &DebugNode) -> bool {
    node.kind == Kind::DerivedType && matches!(node.tag(), tag::MEMBER | tag::VARIABLE | tag::INHERITANCE)
}

impl<'a> Describer<'_, 'a> {
    pub(super) fn write_composite(&mut self, id: MetadataId, node: &'a DebugNode) -> Result<Option<Id>> {
        if self.features.members_name_parent {
            self.write_head(id, node)?;
        }
        if self.tables.depth < POSTPONING_DEPTH {
            self.write_body(id, node)?;
        } else {
            self.tables.entries[id].is_begun = true;
            self.tables.postponed.push(id);
        }
        self.node(id)
    }

    pub(super) fn write_postponed(&mut self) -> Result<()> {
        while let Some(id) = self.tables.postponed.pop() {
            self.module.debug_node(id).map_or(Ok(()), |node| self.write_body(id, node))?;
        }
        Ok(())
    }

    /// Writes the instruction of the composite itself.
    fn write_head(&mut self, id: MetadataId, node: &DebugNode) -> Result<()> {
        let mut operands = self.operands(Instruction::TypeComposite, node, &[])?;
        let mut members = Vec::new();
        for (member_id, member) in self.list(node, Field::Elements) {
            // The validator lets no composite list the declaration of a method.
            let is_listed = is_data_member(member) || (member.kind == Kind::Subprogram && !self.features.validated);
            if is_listed && (self.tables.entries[member_id].is_written || self.features.members_name_parent) {
                members.push(self.reserve(member_id));
            }
        }
        Self::append(&mut operands, &members);
        self.define(id, Instruction::TypeComposite, &operands).map(drop)
    }

    fn write_body(&mut self, id: MetadataId, node: &'a DebugNode) -> Result<()> {
        self.tables.entries[id].is_begun = true;
        let methods_follow = self.features.non_semantic && self.features.validated;
        for (member_id, member) in self.list(node, Field::Elements) {
            if is_data_member(member) {
                self.write_member(member_id, member, id)?;
            } else if member.kind == Kind::Subprogram && !methods_follow {
                self.node(member_id)?;
            }
        }
        if !self.features.members_name_parent {
            self.write_head(id, node)?;
        }
        self.write_template(id, node)?;
        for (method, _) in self.list(node, Field::Elements).filter(|(_, it)| it.kind == Kind::Subprogram) {
            self.node(method)?;
        }
        Ok(())
    }

    /// What stands for a composite inside its own members where nothing may refer forward.
    pub(super) fn declaration(&mut self, id: MetadataId, node: &DebugNode) -> Result<Id> {
        if self.tables.entries[id].declaration == 0 {
            let node = node.clone().with_number(Field::Flags, flag::FORWARD_DECLARATION);
            self.tables.entries[id].declaration = self.transcribe(Instruction::TypeComposite, &node, &[])?;
        }
        Ok(self.tables.entries[id].declaration)
    }

    /// A member of a composite with the access that the composite gives by default, if it has none of its own.
    pub(super) fn with_access<'n>(&self, member: &'n DebugNode) -> Cow<'n, DebugNode> {
        let access = match self.module.debug_child(member, Field::Scope).map(DebugNode::tag) {
            _ if member.has_flag(flag::PUBLIC) => return Cow::Borrowed(member),
            Some(tag::CLASS) => flag::PRIVATE,
            Some(tag::STRUCTURE | tag::UNION) => flag::PUBLIC,
            _ => return Cow::Borrowed(member),
        };
        Cow::Owned(member.clone().with_number(Field::Flags, member.number(Field::Flags) | access))
    }

    pub(super) fn write_member(
        &mut self,
        id: MetadataId,
        node: &DebugNode,
        container: MetadataId,
    ) -> Result<Option<Id>> {
        let is_composite = |it: &DebugNode| matches!(it.tag(), tag::STRUCTURE | tag::CLASS | tag::UNION);
        if self.tables.entries[id].is_written || !self.module.debug_node(container).is_some_and(is_composite) {
            return Ok(Some(self.tables.entries[id].id).filter(|&written| written != 0));
        }
        let mut node = self.with_access(&node.clone().with_reference(Field::Scope, container)).into_owned();
        if node.tag() == tag::INHERITANCE {
            if let Some(operands) = self.inheritance(&node)? {
                return self.define(id, Instruction::TypeInheritance, &operands).map(Some);
            }
            let size = node.reference(Field::BaseType).map_or(0, |base| self.module.debug_type_size(base));
            node.set_number(Field::Size, size);
            node.set_number(Field::Flags, node.number(Field::Flags) | flag::ARTIFICIAL);
        }
        let value = node.reference(Field::ExtraData).filter(|_| node.has_flag(flag::STATIC_MEMBER));
        let value = value.map(|value| self.scalar(value)).transpose()?;
        self.write_plainly(id, Instruction::TypeMember, &node, value.flatten().as_slice())
    }

    /// The operands of a `DebugTypeInheritance`, unless the validator would reject it, as it does every non-semantic one.
    fn inheritance(&mut self, node: &DebugNode) -> Result<Option<Words>> {
        if !self.features.validated {
            return self.operands(Instruction::TypeInheritance, node, &[]).map(Some);
        }
        let base = node.reference(Field::BaseType).and_then(|base| self.module.underlying_debug_type(base));
        let base =
            base.filter(|(_, base)| !self.features.non_semantic && matches!(base.tag(), tag::STRUCTURE | tag::CLASS));
        let Some(base) = base.map(|(base, _)| self.node(base)).transpose()?.flatten() else { return Ok(None) };
        let mut operands = self.operands(Instruction::TypeInheritance, node, &[])?;
        // The composite itself, without its template or its typedef.
        operands[1] = base;
        Ok(Some(operands))
    }

    /// A constant in metadata as an `OpConstant`, which is all that the validator takes for a value.
    fn scalar(&mut self, value: MetadataId) -> Result<Option<Id>> {
        let cx = self.module.cx;
        let Some(constant) = self.module.md_as_constant(value) else { return Ok(None) };
        let constant = match cx[constant] {
            Constant::Int(bit) if cx.const_type(constant) == TypeId::BOOL => cx.i32(bit as u32),
            Constant::Int(_) | Constant::Float(_) => constant,
            _ if !self.features.validated => constant,
            _ => return Ok(None),
        };
        self.constant(constant)
    }

    pub(super) fn write_template(&mut self, id: MetadataId, node: &DebugNode) -> Result<()> {
        let parameters = self.template_parameters(node)?;
        if !parameters.is_empty() || (self.features.extended && node.reference(Field::TemplateParams).is_some()) {
            self.tables.entries[id].template = self.emit_template(self.tables.entries[id].id, &parameters)?;
        }
        Ok(())
    }

    /// Another id for a composite or a function: a template around it, even one without parameters.
    pub(super) fn wrap_in_template(&mut self, id: MetadataId, node: &DebugNode) -> Result<Option<Id>> {
        let Some(target) = self.node(id)? else { return Ok(None) };
        let parameters = match self.tables.entries[id].template {
            0 => Vec::new(),
            _ => self.template_parameters(node)?,
        };
        self.emit_template(target, &parameters).map(Some)
    }

    fn emit_template(&mut self, target: Id, parameters: &[Id]) -> Result<Id> {
        let mut operands = smallvec::smallvec![target];
        Self::append(&mut operands, parameters);
        self.emit(Instruction::TypeTemplate, &operands)
    }

    /// The validator lets no template have a pack, so the pack's parameters take its place.
    fn template_parameters(&mut self, node: &DebugNode) -> Result<Vec<Id>> {
        let mut parameters = Vec::new();
        for (id, parameter) in self.list(node, Field::TemplateParams) {
            let is_pack = parameter.tag() == tag::TEMPLATE_PACK;
            let members = if is_pack { self.list(parameter, Field::Value).collect() } else { vec![(id, parameter)] };
            for (id, parameter) in members {
                let is_parameter = matches!(parameter.kind, Kind::TemplateType | Kind::TemplateValue);
                if is_parameter && parameter.tag() != tag::TEMPLATE_PACK {
                    parameters.extend(self.node(id)?);
                }
            }
        }
        Ok(parameters)
    }

    /// A template as a parameter gets a note, since readers disagree on the number of its own instruction.
    pub(super) fn write_template_parameter(&mut self, id: MetadataId, node: &DebugNode) -> Result<Id> {
        let value = node.reference(Field::Value).map(|value| self.scalar(value)).transpose()?.flatten();
        let own = self.or_none(value)?;
        let operands = self.operands(Instruction::TypeTemplateParameter, node, &[own])?;
        let note = match value {
            Some(_) => None,
            None if node.tag() == tag::TEMPLATE_TEMPLATE => {
                let named = node.clone().with_reference(Field::Name, node.reference(Field::Value));
                Some(self.marked_typedef(&named, note::TEMPLATE)?)
            }
            None => self.address_note(node)?,
        };
        let written = self.define(id, Instruction::TypeTemplateParameter, &operands)?;
        note.map(|note| self.emit(Instruction::Typedef, &note)).transpose().map(|_| written)
    }

    /// The note that says that a template parameter is an address, and names the variable or the function.
    fn address_note(&mut self, parameter: &DebugNode) -> Result<Option<Words>> {
        let module = self.module;
        let ty = parameter.reference(Field::Type).and_then(|ty| module.underlying_debug_type(ty));
        let is_address = ty.is_some_and(|(_, ty)| matches!(ty.tag(), tag::POINTER | tag::REFERENCE));
        if parameter.kind != Kind::TemplateValue || !is_address {
            return Ok(None);
        }
        let value = parameter.reference(Field::Value).and_then(|value| module.md_as_constant(value));
        let mut note = self.marked_typedef(parameter, note::ADDRESS)?;
        note[0] = match value.map(|value| &module.cx[module.cx.strip_pointer_casts(value)]) {
            Some(&Constant::Global(global)) => self.string(module.global_name(global))?,
            Some(&Constant::Function(function)) => self.string(module.function_name(function))?,
            _ => self.string("")?,
        };
        Ok(Some(note))
    }
}
