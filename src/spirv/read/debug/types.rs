//! What the instructions for types say beyond their fields.

use super::operands::TYPES;
use super::{Decoder, Record};
use crate::error::{Result, bail};
use crate::ir::debug::dwarf::{flag, tag};
use crate::ir::debug::{Field, Kind};
use crate::ir::{DebugNode, Metadata, MetadataId};
use crate::mapping::debug::{Instruction, POINTER_CLASSES, UNKNOWN_TYPE};

const PARAMETERS: &[Kind] = &[Kind::TemplateType, Kind::TemplateValue];
/// The count of an array whose length is unknown.
const UNKNOWN_COUNT: u64 = -1i64 as u64;
/// The tool's number in the header's word for the generator.
const KHRONOS_TRANSLATOR: u32 = 6;

impl<'a> Decoder<'_, 'a, '_> {
    /// Completes `node`, which is to be stored as `this`.
    pub fn read_type(&mut self, record: &Record<'a>, this: MetadataId, node: &mut DebugNode) -> Result<()> {
        use Instruction::*;
        let ([own, second, ..], rest) = self.own_operands(record)?;
        if node.tag() == 0 {
            node.set_number(Field::Tag, implied_tag(record.instruction));
        }
        match record.instruction {
            TypeBasic if node.number(Field::Encoding) == 0 => {
                node.set_number(Field::Tag, tag::UNSPECIFIED);
                node.set_number(Field::Size, 0);
            }
            TypePointer => self.read_pointer(own, node),
            Typedef => {
                if let Some(&base) = self.reader.debug.noted_bases.get(&this) {
                    node.set_reference(Field::BaseType, base);
                }
            }
            TypeArray | TypeArrayDynamic => {
                let subranges = self.subranges(record, rest)?;
                self.set_list(node, Field::Elements, &subranges);
            }
            TypeVector | TypeMatrix => {
                self.reader.debug.facts[this].is_vector = record.instruction == TypeVector;
                let count = self.bound(own.into());
                let subrange = DebugNode::new(Kind::Subrange).with_reference(Field::Count, count);
                let subrange = self.reader.module.md_debug(subrange);
                self.set_list(node, Field::Elements, &[subrange]);
            }
            TypeSubrange => {
                if let Some(&stride) = rest.first() {
                    node.set_reference(Field::Stride, self.computed(stride, Field::Stride)?);
                }
                self.settle_extent(node);
            }
            TypeFunction => {
                let operands = rest.iter().map(|&ty| self.debug_type(ty)).collect::<Result<_>>()?;
                let types = self.reader.module.metadata.push(Metadata::Tuple { operands, distinct: false });
                node.set_reference(Field::Types, types);
            }
            TypeEnum => self.read_enumerators(rest, node)?,
            TypeComposite => self.read_members(rest, this, node)?,
            TypeMember => self.read_member(rest, node)?,
            TypeString => {
                let field = match self.node_if(second, &[Kind::Expression]) {
                    Some(_) => Field::StringLengthExpression,
                    None => Field::StringLength,
                };
                node.set_reference(field, self.computed(second, field)?);
            }
            TypeTemplateParameter if !self.is_none(own) => self.read_template_value(own, node)?,
            TypeTemplateParameterPack => {
                let parameters = self.template_parameters(rest)?;
                self.set_list(node, Field::Value, &parameters);
            }
            _ => {}
        }
        if matches!(node.tag(), tag::ARRAY | tag::POINTER_TO_MEMBER | tag::MEMBER | tag::INHERITANCE) {
            self.require_type(node, Field::BaseType);
        }
        Ok(())
    }

    pub fn set_list(&mut self, node: &mut DebugNode, field: Field, members: &[MetadataId]) {
        node.set_reference(field, self.reader.module.md_tuple(members));
    }

    pub fn require_type(&mut self, node: &mut DebugNode, field: Field) {
        if node.reference(field).is_none() {
            let name = self.optional_text(UNKNOWN_TYPE);
            let unknown = DebugNode::new(Kind::BasicType).with_number(Field::Tag, tag::UNSPECIFIED);
            node.set_reference(field, self.reader.module.md_debug(unknown.with_reference(Field::Name, name)));
        }
    }

    fn read_pointer(&self, storage_class: u32, node: &mut DebugNode) {
        for (flag, tag) in [(flag::LVALUE_REFERENCE, tag::REFERENCE), (flag::RVALUE_REFERENCE, tag::RVALUE_REFERENCE)] {
            if node.has_flag(flag) {
                node.set_number(Field::Tag, tag);
                node.set_number(Field::Flags, node.number(Field::Flags) & !flag);
            }
        }
        node.set_number(Field::Size, self.reader.module.pointer_bits().into());
        node.set_number(Field::AddressSpace, POINTER_CLASSES.decode(storage_class).unwrap_or(0));
    }

    fn subranges(&mut self, record: &Record, dimensions: &[u32]) -> Result<Vec<MetadataId>> {
        if dimensions.first().is_some_and(|&first| self.node_if(first, &[Kind::Subrange]).is_some()) {
            return dimensions.iter().map(|&id| self.node(id, &[Kind::Subrange], "a subrange")).collect();
        }
        // The Khronos translator follows the counts with as many lower bounds.
        let (counts, lower_bounds) = match dimensions.split_at(dimensions.len() / 2) {
            (counts, bounds) if counts.len() == bounds.len() && self.are_lower_bounds(record, bounds) => {
                (counts, bounds)
            }
            _ => (dimensions, &[][..]),
        };
        let mut subranges = Vec::new();
        for index in 0..counts.len().max(1) {
            let mut subrange = DebugNode::new(Kind::Subrange);
            let lower = match lower_bounds.get(index) {
                Some(&id) => self.computed(id, Field::LowerBound)?,
                None => record.features.validated.then(|| self.bound(0)),
            };
            subrange.set_reference(Field::LowerBound, lower);
            if let Some(&id) = counts.get(index) {
                let is_upper = !lower_bounds.is_empty() && lower.is_some() && self.constant(id).is_none();
                let field = if is_upper { Field::UpperBound } else { Field::Count };
                subrange.set_reference(field, self.computed(id, field)?);
            }
            self.settle_extent(&mut subrange);
            subranges.push(self.reader.module.md_debug(subrange));
        }
        Ok(subranges)
    }

    fn are_lower_bounds(&self, record: &Record, ids: &[u32]) -> bool {
        let is_from_translator =
            self.reader.module.spirv.generator.is_some_and(|word| word >> 16 == KHRONOS_TRANSLATOR);
        is_from_translator
            || !record.features.validated
            || ids.iter().any(|&id| self.integer(id).is_ok_and(|value| value == 0))
    }

    /// LLVM wants a count or an upper bound but not both, and no count below -1.
    fn settle_extent(&mut self, subrange: &mut DebugNode) {
        let count = subrange.reference(Field::Count);
        let is_negative =
            count.and_then(|count| self.reader.module.md_as_int(count)).is_some_and(|count| (count as i64) < 0);
        if subrange.reference(Field::UpperBound).is_some() {
            subrange.set_reference(Field::Count, None);
        } else if count.is_none() || is_negative {
            subrange.set_reference(Field::Count, self.bound(UNKNOWN_COUNT));
        }
    }

    fn read_enumerators(&mut self, pairs: &[u32], node: &mut DebugNode) -> Result<()> {
        if !pairs.len().is_multiple_of(2) {
            bail!(InvalidModule, "the last enumerator has no name");
        }
        let mut enumerators = Vec::new();
        for pair in pairs.chunks_exact(2) {
            let enumerator = DebugNode::new(Kind::Enumerator)
                .with_number(Field::Enumerated, self.integer(pair[0])?)
                .with_reference(Field::Name, self.text(pair[1])?);
            enumerators.push(self.reader.module.md_debug(enumerator));
        }
        if !node.has_flag(flag::FORWARD_DECLARATION) {
            self.set_list(node, Field::Elements, &enumerators);
        }
        Ok(())
    }

    fn read_members(&mut self, ids: &[u32], this: MetadataId, node: &mut DebugNode) -> Result<()> {
        let mut members = Vec::new();
        for &id in ids.iter().filter(|&&id| !self.is_none(id)) {
            let member = self.node_if(id, &[Kind::Subprogram]).map_or_else(|| self.node(id, TYPES, "a member"), Ok)?;
            members.push(member);
        }
        members.iter().for_each(|&member| self.reader.debug.facts[member].container = Some(this));
        self.set_list(node, Field::Elements, &members);
        node.distinct = node.reference(Field::Identifier).is_some() && !node.has_flag(flag::FORWARD_DECLARATION);
        Ok(())
    }

    fn read_member(&mut self, rest: &[u32], node: &mut DebugNode) -> Result<()> {
        if node.has_flag(flag::STATIC_MEMBER) {
            let value = rest.first().and_then(|&id| self.constant(id));
            node.set_reference(Field::ExtraData, value.map(|value| self.reader.module.md_constant(value)));
        } else if node.has_flag(flag::ARTIFICIAL) && node.reference(Field::Name).is_none() {
            // Where the validator rejects `DebugTypeInheritance`, a base class is an artificial member without a name.
            node.set_number(Field::Tag, tag::INHERITANCE);
            node.set_number(Field::Flags, node.number(Field::Flags) & !flag::ARTIFICIAL);
        }
        Ok(())
    }

    fn read_template_value(&mut self, id: u32, node: &mut DebugNode) -> Result<()> {
        let Some(value) = self.constant(id) else { bail!(InvalidModule, "%{id} is not a constant") };
        node.set_reference(Field::Value, self.reader.module.md_constant(value));
        Ok(())
    }

    pub fn template_parameters(&self, ids: &[u32]) -> Result<Vec<MetadataId>> {
        ids.iter().filter_map(|&id| self.optional_node(id, PARAMETERS, "a template parameter").transpose()).collect()
    }
}

/// The tag that goes with an instruction, where no operand and no note gives one.
fn implied_tag(instruction: Instruction) -> u64 {
    use Instruction::*;
    match instruction {
        TypeBasic => tag::BASE,
        TypePointer => tag::POINTER,
        Typedef => tag::TYPEDEF,
        TypeArray | TypeArrayDynamic | TypeVector | TypeMatrix => tag::ARRAY,
        TypeEnum => tag::ENUMERATION,
        TypeMember => tag::MEMBER,
        TypeInheritance => tag::INHERITANCE,
        TypePtrToMember => tag::POINTER_TO_MEMBER,
        TypeString => tag::STRING,
        TypeTemplateParameter => tag::TEMPLATE_VALUE,
        TypeTemplateTemplateParameter => tag::TEMPLATE_TEMPLATE,
        TypeTemplateParameterPack => tag::TEMPLATE_PACK,
        _ => 0,
    }
}
