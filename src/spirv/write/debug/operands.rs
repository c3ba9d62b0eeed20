//! Turns the fields of a node into operands.

use super::{Describer, Id, MAX_DEPTH, Words};
use crate::error::Result;
use crate::ir::debug::dwarf::tag;
use crate::ir::debug::{Field, Kind};
use crate::ir::{DebugNode, MetadataId};
use crate::mapping::debug::{self as mapping, Instruction, Operand};
use crate::spirv::words::MAX_INSTRUCTION_WORDS;

/// The most bytes that an `OpString` holds.
const MAX_STRING_BYTES: usize = (MAX_INSTRUCTION_WORDS - 2) * size_of::<u32>() - 1;
/// Lines, columns and flags are looked up by their value up to here.
const SMALL_NUMBERS: usize = 1 << 16;

/// As much of a text as one `OpString` holds, and the rest.
pub fn split_string(text: &str) -> (&str, &str) {
    let end = (0..=text.len().min(MAX_STRING_BYTES)).rfind(|&end| text.is_char_boundary(end));
    text.split_at(end.unwrap_or(0))
}

impl<'a> Describer<'_, 'a> {
    /// The fixed operands of an instruction. `own` has those that are no fields, in order.
    pub(super) fn operands(&mut self, instruction: Instruction, node: &DebugNode, own: &[u32]) -> Result<Words> {
        let (line, column) = (node.number(Field::Line) as u32, node.number(Field::Column) as u32);
        let (mut words, mut own) = (Words::new(), own.iter().copied());
        for operand in instruction.operands(self.features) {
            words.push(match operand {
                Operand::Text(field) => self.string(self.module.debug_text(node, field))?,
                Operand::Number(field @ (Field::Line | Field::Column)) => {
                    let (line, column) = self.within_text(node.reference(Field::File), line, column);
                    // The Khronos translator fails on a non-semantic block without a line.
                    let needs_line =
                        self.features.non_semantic && matches!(node.kind, Kind::LexicalBlock | Kind::LexicalBlockFile);
                    self.number(if field == Field::Line { line.max(needs_line.into()) } else { column })?
                }
                Operand::Number(field) => self.number(node.number(field) as u32)?,
                Operand::Coded(field, codes) => self.number(codes.encode(node.number(field)))?,
                Operand::Bits(field) => self.integer(node.number(field))?,
                Operand::Type(field) => self.ty(node.reference(field))?,
                Operand::Computed(field) => self.computed(node, field)?,
                Operand::Source => self.source(node.reference(Field::File))?,
                Operand::Parent => self.parent(node)?,
                Operand::Flags => self.number(mapping::encode_flags(node, self.features))?,
                Operand::OwnNumber => self.number(own.next().unwrap_or_default())?,
                Operand::OwnId => own.next().unwrap_or_default(),
                Operand::Padding => 0,
            });
        }
        Ok(words)
    }

    /// Writes an instruction that has only its fixed operands.
    pub(super) fn transcribe(&mut self, instruction: Instruction, node: &DebugNode, own: &[u32]) -> Result<Id> {
        let operands = self.operands(instruction, node, own)?;
        self.emit(instruction, &operands)
    }

    pub(super) fn none(&mut self) -> Result<Id> {
        if self.tables.none == 0 {
            self.tables.none = self.emit(Instruction::InfoNone, &[])?;
        }
        Ok(self.tables.none)
    }

    pub(super) fn or_none(&mut self, id: Option<Id>) -> Result<Id> {
        id.map_or_else(|| self.none(), Ok)
    }

    pub(super) fn string(&mut self, text: &str) -> Result<Id> {
        let (text, _) = split_string(text.split('\0').next().unwrap_or_default());
        self.writer.string_id(self.module.cx.symbol(text))
    }

    /// A literal, or the id of a constant, as the set wants.
    #[inline]
    pub(super) fn number(&mut self, value: u32) -> Result<u32> {
        match self.tables.numbers.get(value as usize) {
            _ if !self.features.non_semantic => Ok(value),
            Some(&id) if id != 0 => Ok(id),
            _ => self.new_number(value),
        }
    }

    fn new_number(&mut self, value: u32) -> Result<Id> {
        let (id, index) = (self.integer(value.into())?, value as usize);
        if index < SMALL_NUMBERS {
            let numbers = &mut self.tables.numbers;
            numbers.resize(numbers.len().max(index + 1), 0);
            numbers[index] = id;
        }
        Ok(id)
    }

    /// A constant that needs the capability `Int64` only if its value does.
    pub(super) fn integer(&mut self, value: u64) -> Result<Id> {
        let cx = self.module.cx;
        self.writer.const_id(u32::try_from(value).map_or_else(|_| cx.i64(value), |value| cx.i32(value)))
    }

    pub(super) fn ty(&mut self, ty: Option<MetadataId>) -> Result<Id> {
        let Some(ty) = ty else { return self.none() };
        let id = self.node(ty)?;
        match self.tables.entries[ty].template {
            0 => self.or_none(id),
            template => Ok(template),
        }
    }

    pub(super) fn constant_bound(&self, node: &DebugNode, field: Field) -> Option<i64> {
        self.module.cx.as_signed_int(self.module.md_as_constant(node.reference(field)?)?)
    }

    pub(super) fn computed(&mut self, node: &DebugNode, field: Field) -> Result<Id> {
        if let Some(bound) = self.constant_bound(node, field) {
            return self.writer.const_id(self.module.cx.i64(bound as u64));
        }
        let id = node.reference(field).map(|value| self.node(value)).transpose()?;
        self.or_none(id.flatten())
    }

    /// The scope of a node; its unit if that cannot be named.
    pub(super) fn parent(&mut self, node: &DebugNode) -> Result<Id> {
        if let Some(scope) = self.enclosing(node)? {
            return Ok(scope);
        }
        let unit = node.reference(Field::Unit).or(self.tables.unit);
        let unit = unit.map(|unit| self.node(unit)).transpose()?;
        self.or_none(unit.flatten())
    }

    /// The nearest scope around a node that SPIR-V can name, short of the unit.
    pub(super) fn enclosing(&mut self, node: &DebugNode) -> Result<Option<Id>> {
        let module = self.module;
        let outer = |id: &MetadataId| module.debug_node(*id)?.reference(Field::Scope);
        let is_scope = |id: &MetadataId| {
            module.debug_node(*id).is_some_and(|scope| match scope.kind {
                Kind::CompositeType => matches!(scope.tag(), tag::STRUCTURE | tag::CLASS | tag::UNION),
                Kind::Subprogram => scope.is_subprogram_definition(),
                Kind::LexicalBlock | Kind::LexicalBlockFile | Kind::Namespace | Kind::Module | Kind::CompileUnit => {
                    true
                }
                _ => false,
            })
        };
        let scopes = std::iter::successors(node.reference(Field::Scope), outer);
        scopes.take(MAX_DEPTH as usize).find(is_scope).map_or(Ok(None), |scope| self.scope(scope))
    }

    /// Blocks nest without limit, so those around a scope are written from the outside in.
    pub(super) fn scope(&mut self, scope: MetadataId) -> Result<Option<Id>> {
        let module = self.module;
        let is_new_block = |id: &MetadataId| {
            let is_block = |node: &DebugNode| matches!(node.kind, Kind::LexicalBlock | Kind::LexicalBlockFile);
            !self.tables.entries[*id].is_written && module.debug_node(*id).is_some_and(is_block)
        };
        let outer = |id: &MetadataId| module.debug_node(*id)?.reference(Field::Scope);
        let blocks = std::iter::successors(Some(scope), outer).take(module.metadata.len()).take_while(is_new_block);
        for block in blocks.collect::<Vec<_>>().into_iter().rev() {
            if self.node(block)?.is_none() {
                return Ok(None);
            }
        }
        self.node(scope)
    }
}
