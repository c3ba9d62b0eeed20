//! Reads the operands of a debug instruction, checking that each is what its place calls for.

use super::{Decoder, Record};
use crate::error::{Result, bail};
use crate::ir::debug::{Field, Format, Kind};
use crate::ir::{DebugNode, MetadataId};
use crate::mapping::debug::{self as mapping, Instruction, Operand};

/// The most operands that an instruction has which are no fields.
const MAX_OWN: usize = 5;

pub const TYPES: &[Kind] =
    &[Kind::BasicType, Kind::DerivedType, Kind::CompositeType, Kind::SubroutineType, Kind::StringType];
pub const LOCAL_SCOPES: &[Kind] = &[Kind::Subprogram, Kind::LexicalBlock, Kind::LexicalBlockFile];
pub const SCOPES: &[Kind] = &[
    Kind::CompileUnit,
    Kind::File,
    Kind::Namespace,
    Kind::Module,
    Kind::CompositeType,
    Kind::Subprogram,
    Kind::LexicalBlock,
    Kind::LexicalBlockFile,
];
const COMPUTED: &[Kind] = &[Kind::LocalVariable, Kind::GlobalVariable, Kind::Expression];

impl<'a, 'cx> Decoder<'_, 'a, 'cx> {
    /// The operands that are no fields, and those that follow the fixed ones.
    pub fn own_operands(&self, record: &Record<'a>) -> Result<([u32; MAX_OWN], &'a [u32])> {
        let (mut own, mut count, mut rest) = ([0; MAX_OWN], 0, record.words);
        for operand in record.instruction.operands(record.features) {
            let Some((&word, following)) = rest.split_first() else { bail!(InvalidModule, "too few operands") };
            rest = following;
            own[count] = match operand {
                Operand::OwnNumber => self.number(record, word)? as u32,
                Operand::OwnId => word,
                _ => continue,
            };
            count += 1;
        }
        Ok((own, rest))
    }

    /// Sets the fields of `node` that the instruction's operands stand for.
    pub fn transcribe(&mut self, record: &Record, node: &mut DebugNode) -> Result<()> {
        for (operand, &word) in record.instruction.operands(record.features).zip(record.words) {
            match operand {
                Operand::Text(field) => node.set_reference(field, self.text(word)?),
                Operand::Number(field) => node.set_number(field, self.number(record, word)? & u64::from(u32::MAX)),
                Operand::Coded(field, codes) => {
                    let code = self.number(record, word)? as u32;
                    // Any language is as good as OpenCL to the code that follows.
                    let fallback = || codes.decode(codes.encode(0)).filter(|_| field == Field::Language);
                    let Some(value) = codes.decode(code).or_else(fallback) else {
                        bail!(InvalidModule, "unknown {} {code}", field.label())
                    };
                    node.set_number(field, value);
                }
                Operand::Bits(field) => node.set_number(field, self.integer(word)?),
                Operand::Type(field) => node.set_reference(field, self.debug_type(word)?),
                Operand::Computed(field) => node.set_reference(field, self.computed(word, field)?),
                Operand::Source => node.set_reference(Field::File, self.file(word)?),
                Operand::Parent => node.set_reference(Field::Scope, self.optional_node(word, SCOPES, "a scope")?),
                Operand::Flags => mapping::decode_flags(self.number(record, word)? as u32, node),
                Operand::OwnNumber | Operand::OwnId | Operand::Padding => {}
            }
        }
        Ok(())
    }

    pub fn is_none(&self, id: u32) -> bool {
        self.entry(id).is_some_and(|entry| entry.instruction == Instruction::InfoNone)
    }

    pub fn number(&self, record: &Record, word: u32) -> Result<u64> {
        if record.features.non_semantic { self.integer(word) } else { Ok(word.into()) }
    }

    /// The value of an integer constant; zero for `DebugInfoNone`.
    pub fn integer(&self, id: u32) -> Result<u64> {
        match self.constant(id).and_then(|constant| self.reader.cx.as_int(constant)) {
            Some(value) => Ok(value),
            None if self.is_none(id) => Ok(0),
            None => bail!(InvalidModule, "%{id} is not an integer constant"),
        }
    }

    /// The text of an `OpString`; empty for `DebugInfoNone`.
    pub fn string(&self, id: u32) -> Result<&'cx str> {
        if self.is_none(id) { Ok("") } else { Ok(&self.reader.cx[self.reader.string(id)?]) }
    }

    /// LLVM has no node for an empty name.
    pub fn text(&mut self, id: u32) -> Result<Option<MetadataId>> {
        let text = self.string(id)?;
        Ok(self.optional_text(text))
    }

    pub fn optional_text(&mut self, text: &str) -> Option<MetadataId> {
        (!text.is_empty()).then(|| self.reader.module.md_string(text))
    }

    /// The node that `id` means, if it is of one of these kinds.
    pub fn node_if(&self, id: u32, kinds: &[Kind]) -> Option<MetadataId> {
        self.entry(id)?.meaning.filter(|&node| self.kind(node).is_some_and(|kind| kinds.contains(&kind)))
    }

    pub fn node(&self, id: u32, kinds: &[Kind], what: &str) -> Result<MetadataId> {
        match self.node_if(id, kinds) {
            Some(node) => Ok(node),
            None => bail!(InvalidModule, "%{id} is not {what}"),
        }
    }

    pub fn optional_node(&self, id: u32, kinds: &[Kind], what: &str) -> Result<Option<MetadataId>> {
        if self.is_none(id) { Ok(None) } else { self.node(id, kinds, what).map(Some) }
    }

    pub fn kind(&self, node: MetadataId) -> Option<Kind> {
        Some(self.reader.module.debug_node(node)?.kind)
    }

    /// `None` is `void`, and a type that only a template's parameter names.
    pub fn debug_type(&self, id: u32) -> Result<Option<MetadataId>> {
        if self.is_void(id) || self.node_if(id, &[Kind::TemplateType]).is_some() {
            return Ok(None);
        }
        self.optional_node(id, TYPES, "a debug type")
    }

    /// `None` for a file without a name.
    fn file(&mut self, id: u32) -> Result<Option<MetadataId>> {
        let file = self.optional_node(id, &[Kind::File], "a DebugSource")?;
        let is_named = |node: &DebugNode| !self.reader.module.debug_text(node, Field::Filename).is_empty();
        Ok(file.filter(|&file| self.reader.module.debug_node(file).is_some_and(is_named)))
    }

    pub fn computed(&mut self, id: u32, field: Field) -> Result<Option<MetadataId>> {
        if field.format() == Format::Bound && self.constant(id).is_some() {
            let bound = self.integer(id)?;
            return Ok(Some(self.bound(bound)));
        }
        let kinds = match field {
            Field::Rank | Field::StringLocationExpression => &[Kind::Expression],
            _ => COMPUTED,
        };
        let node = self.optional_node(id, kinds, "a variable or an expression")?;
        Ok(node.filter(|&node| !self.reader.debug.facts[node].is_lost))
    }

    pub fn bound(&mut self, value: u64) -> MetadataId {
        let constant = self.reader.module.cx.i64(value);
        self.reader.module.md_constant(constant)
    }
}
