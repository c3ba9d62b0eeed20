//! Types other than structs, classes and unions.

use spirv::{Capability, StorageClass};

use super::{Describer, Id, MAX_DEPTH};
use crate::error::Result;
use crate::ir::debug::dwarf::{encoding, flag, tag};
use crate::ir::debug::{Field, Kind};
use crate::ir::{DebugNode, MetadataId};
use crate::mapping::debug::{Instruction, POINTER_CLASSES, VOID_TYPE, note};

/// The most lanes that the validator lets a `DebugTypeVector` have.
const MAX_VALID_LANES: i64 = 4;
/// The size that an enumeration gets if it has none, which the validator forbids.
const DEFAULT_ENUM_BITS: u64 = 32;

impl<'a> Describer<'_, 'a> {
    pub(super) fn write_type(&mut self, id: MetadataId, node: &'a DebugNode) -> Result<Option<Id>> {
        match (node.kind, node.tag()) {
            (Kind::CompositeType, tag::STRUCTURE | tag::CLASS | tag::UNION) => self.write_composite(id, node),
            (Kind::DerivedType, tag::MEMBER | tag::VARIABLE | tag::INHERITANCE) => match node.reference(Field::Scope) {
                Some(container) => self.write_member(id, node, container),
                None => Ok(None),
            },
            _ => {
                let written = self.write_copy(id, node)?;
                if let Some(written) = written {
                    let entry = &mut self.tables.entries[id];
                    (entry.id, entry.is_written) = (written, true);
                }
                Ok(written)
            }
        }
    }

    /// Writes a type under an id that nothing else has. Its instruction is the last one, but for notes.
    fn write_copy(&mut self, id: MetadataId, node: &'a DebugNode) -> Result<Option<Id>> {
        let written = match (node.kind, node.tag()) {
            (Kind::StringType, _) if self.features.extended => self.write_string_type(node),
            (Kind::BasicType | Kind::StringType, _) => self.write_basic(node),
            (Kind::SubroutineType, _) => self.write_signature(node),
            (_, tag::POINTER | tag::REFERENCE | tag::RVALUE_REFERENCE) => self.write_pointer(node),
            (_, tag::POINTER_TO_MEMBER) => self.transcribe(Instruction::TypePtrToMember, node, &[]),
            (_, tag::TYPEDEF) if self.features.validated => return self.write_valid_typedef(node),
            (_, tag::TYPEDEF) => self.transcribe(Instruction::Typedef, node, &[]),
            (_, qualifier) if tag::is_transparent(qualifier) => self.transcribe(Instruction::TypeQualifier, node, &[]),
            (_, tag::ARRAY) if node.has_flag(flag::VECTOR) => self.write_vector(node),
            (_, tag::ARRAY) => self.write_array(node),
            (_, tag::ENUMERATION) => self.write_enum(node),
            (_, tag::STRUCTURE | tag::CLASS | tag::UNION) => return self.wrap_in_template(id, node),
            _ => return self.copy_of(node.reference(Field::BaseType)),
        };
        written.map(Some)
    }

    pub(super) fn copy_of(&mut self, ty: Option<MetadataId>) -> Result<Option<Id>> {
        let ty = ty.filter(|_| self.tables.depth < MAX_DEPTH);
        let Some((id, node)) = ty.and_then(|id| Some((id, self.module.debug_node(id)?))) else { return Ok(None) };
        self.tables.depth += 1;
        let copy = self.write_copy(id, node);
        self.tables.depth -= 1;
        copy
    }

    fn write_basic(&mut self, node: &DebugNode) -> Result<Id> {
        let operands = self.operands(Instruction::TypeBasic, node, &[])?;
        self.emit_basic(&operands)
    }

    fn emit_basic(&mut self, fixed: &[u32]) -> Result<Id> {
        let flags = self.features.non_semantic.then(|| self.number(0)).transpose()?;
        self.emit(Instruction::TypeBasic, &[fixed, flags.as_slice()].concat())
    }

    /// The basic type without size or encoding that has this name.
    fn marker(&mut self, name: &'static str) -> Result<Id> {
        if let Some(&id) = self.tables.markers.get(name) {
            return Ok(id);
        }
        let operands = [self.string(name)?, self.integer(0)?, self.number(0)?];
        let id = self.emit_basic(&operands)?;
        self.tables.markers.insert(name, id);
        Ok(id)
    }

    /// The operands of a `DebugTypedef` with the name and the place of `node`, whose base is a marker.
    pub(super) fn marked_typedef(&mut self, node: &DebugNode, marker: &'static str) -> Result<super::Words> {
        let mut operands =
            self.operands(Instruction::Typedef, &node.clone().with_reference(Field::BaseType, None), &[])?;
        operands[1] = self.marker(marker)?;
        Ok(operands)
    }

    /// The validator wants the base of a typedef to be basic. Any other base stands for the typedef, with a note.
    fn write_valid_typedef(&mut self, node: &DebugNode) -> Result<Option<Id>> {
        let module = self.module;
        let bases = std::iter::successors(node.reference(Field::BaseType), |&id| {
            module.debug_node(id).filter(|base| base.tag() == tag::TYPEDEF)?.reference(Field::BaseType)
        });
        let base = bases.take(MAX_DEPTH as usize).last().and_then(|id| Some((id, module.debug_node(id)?)));
        let operands = match base {
            Some((id, base)) if base.kind == Kind::BasicType => {
                self.operands(Instruction::Typedef, &node.clone().with_reference(Field::BaseType, id), &[])?
            }
            Some((_, base)) if base.tag() != tag::TYPEDEF => {
                let note = self.marked_typedef(node, note::TYPEDEF)?;
                let Some(copy) = self.copy_of(node.reference(Field::BaseType))? else { return Ok(None) };
                self.emit(Instruction::Typedef, &note)?;
                return Ok(Some(copy));
            }
            _ => self.marked_typedef(node, VOID_TYPE)?,
        };
        if self.tables.none == operands[1] {
            return Ok(None);
        }
        self.emit(Instruction::Typedef, &operands).map(Some)
    }

    fn write_pointer(&mut self, node: &DebugNode) -> Result<Id> {
        let reference = match node.tag() {
            tag::REFERENCE => flag::LVALUE_REFERENCE,
            tag::RVALUE_REFERENCE => flag::RVALUE_REFERENCE,
            _ => 0,
        };
        let class = POINTER_CLASSES.encode(node.number(Field::AddressSpace));
        if class == StorageClass::Generic as u32 && self.features.validated && !self.features.non_semantic {
            self.writer.needs.capability(Capability::GenericPointer as u32);
        }
        let node = node.clone().with_number(Field::Flags, node.number(Field::Flags) | reference);
        self.transcribe(Instruction::TypePointer, &node, &[class])
    }

    pub(super) fn write_signature(&mut self, node: &DebugNode) -> Result<Id> {
        let mut operands = self.operands(Instruction::TypeFunction, node, &[])?;
        let types = node.reference(Field::Types).map_or(&[][..], |types| self.module.md_operands(types));
        operands.push(match types.first() {
            Some(&result @ Some(_)) => self.ty(result)?,
            _ => self.tables.void,
        });
        let parameters = types.iter().skip(1).map(|&ty| self.ty(ty)).collect::<Result<Vec<_>>>()?;
        Self::append(&mut operands, &parameters);
        self.emit(Instruction::TypeFunction, &operands)
    }

    fn write_enum(&mut self, node: &DebugNode) -> Result<Id> {
        let size = Some(node.number(Field::Size)).filter(|&size| size != 0).unwrap_or(DEFAULT_ENUM_BITS);
        let mut operands = self.operands(Instruction::TypeEnum, &node.clone().with_number(Field::Size, size), &[])?;
        let mut enumerators = Vec::new();
        for (_, enumerator) in self.list(node, Field::Elements) {
            enumerators.push(self.integer(enumerator.number(Field::Enumerated))?);
            enumerators.push(self.string(self.module.debug_text(enumerator, Field::Name))?);
        }
        Self::append(&mut operands, &enumerators);
        self.emit(Instruction::TypeEnum, &operands)
    }

    fn write_string_type(&mut self, node: &DebugNode) -> Result<Id> {
        let [location, length] = [Field::StringLocationExpression, Field::StringLengthExpression];
        let length = if node.reference(length).is_some() { length } else { Field::StringLength };
        let character = self.none()?;
        self.computed(node, location)?;
        let own = [character, self.computed(node, length)?];
        self.transcribe(Instruction::TypeString, node, &own)
    }

    /// Where the validator forbids a vector, it is an array with a note.
    fn write_vector(&mut self, node: &DebugNode) -> Result<Id> {
        let lanes = self.list(node, Field::Elements).next().and_then(|(_, subrange)| self.constant_count(subrange));
        let element = node.reference(Field::BaseType).and_then(|base| self.module.underlying_debug_type(base));
        match (lanes, element) {
            (Some(lanes), _) if !self.features.validated => {
                self.transcribe(Instruction::TypeVector, node, &[lanes as u32])
            }
            (Some(lanes @ 1..=MAX_VALID_LANES), Some((id, element)))
                if element.kind == Kind::BasicType && self.node(id)?.is_some() =>
            {
                let node = node.clone().with_reference(Field::BaseType, id);
                self.transcribe(Instruction::TypeVector, &node, &[lanes as u32])
            }
            _ => {
                let note = self.marked_typedef(node, note::VECTOR)?;
                let array = self.write_array(node)?;
                self.emit(Instruction::Typedef, &note).map(|_| array)
            }
        }
    }

    fn constant_count(&self, subrange: &DebugNode) -> Option<i64> {
        self.constant_bound(subrange, Field::Count).or_else(|| {
            let lower = subrange.reference(Field::LowerBound).map(|_| self.constant_bound(subrange, Field::LowerBound));
            self.constant_bound(subrange, Field::UpperBound)?.checked_sub(lower.unwrap_or(Some(1))?)?.checked_add(1)
        })
    }

    fn write_array(&mut self, node: &DebugNode) -> Result<Id> {
        let is_subrange = |(_, it): &(_, &DebugNode)| matches!(it.kind, Kind::Subrange | Kind::GenericSubrange);
        let subranges: Vec<_> = self.list(node, Field::Elements).filter(is_subrange).collect();
        if self.features.validated {
            return self.write_nested_arrays(node, &subranges);
        }
        let descriptors = [Field::DataLocation, Field::Associated, Field::Allocated, Field::Rank];
        let is_dynamic = self.features.extended && descriptors.iter().any(|&field| node.reference(field).is_some());
        let instruction = if is_dynamic { Instruction::TypeArrayDynamic } else { Instruction::TypeArray };
        let mut operands = self.operands(instruction, node, &[])?;
        let (mut dimensions, mut lower_bounds) = (Vec::new(), Vec::new());
        for (id, subrange) in subranges {
            if self.features.extended {
                dimensions.extend(self.node(id)?);
                continue;
            }
            let extent = if subrange.reference(Field::Count).is_some() { Field::Count } else { Field::UpperBound };
            dimensions.push(match self.constant_count(subrange) {
                Some(count) => self.integer(count as u64)?,
                None => self.computed(subrange, extent)?,
            });
            lower_bounds.push(self.computed(subrange, Field::LowerBound)?);
        }
        Self::append(&mut operands, &[dimensions, lower_bounds].concat());
        self.emit(instruction, &operands)
    }

    /// An array for each dimension, since readers disagree on what a second operand means.
    fn write_nested_arrays(&mut self, node: &DebugNode, subranges: &[(MetadataId, &DebugNode)]) -> Result<Id> {
        let mut array = self.ty(node.reference(Field::BaseType))?;
        let mut counts =
            subranges.iter().map(|(_, subrange)| self.valid_count(subrange)).collect::<Result<Vec<_>>>()?;
        counts.resize(counts.len().max(1), None);
        for count in counts.into_iter().rev() {
            array = self.emit(Instruction::TypeArray, &[&[array], count.as_slice()].concat())?;
        }
        Ok(array)
    }

    /// A positive constant, or a variable of a wide unsigned basic type.
    fn valid_count(&mut self, subrange: &DebugNode) -> Result<Option<Id>> {
        if let Some(count) = self.constant_count(subrange) {
            return (count > 0).then(|| self.integer(count as u64)).transpose();
        }
        let ty =
            self.module.debug_child(subrange, Field::Count).and_then(|it| self.module.debug_child(it, Field::Type));
        let is_valid = ty.is_some_and(|ty| {
            ty.number(Field::Encoding) == encoding::UNSIGNED && matches!(ty.number(Field::Size), 32 | 64)
        });
        subrange.reference(Field::Count).filter(|_| is_valid).map_or(Ok(None), |variable| self.node(variable))
    }
}
