//! Gives each debug instruction its node before any is filled in, so that references may point either way.
//!
//! Some instructions only add to another, or stand in for it. This is where they become one.

use rustc_hash::FxHashMap;

use super::{Decoder, Entry, Record};
use crate::error::{Result, bail};
use crate::ir::debug::dwarf::flag;
use crate::ir::debug::{Field, Kind};
use crate::ir::{DebugNode, MetadataId};
use crate::mapping::debug::{self as mapping, Instruction, Operand};

impl Record<'_> {
    /// The word of the first operand that `wanted` accepts.
    pub fn word(&self, wanted: impl Fn(Operand) -> bool) -> Option<u32> {
        let mut operands = self.instruction.operands(self.features).zip(self.words);
        operands.find(|&(operand, _)| wanted(operand)).map(|(_, &word)| word)
    }
}

impl<'a> Decoder<'_, 'a, '_> {
    pub fn assign_nodes(&mut self, records: &[Record<'a>]) -> Result<()> {
        for record in records {
            let entry = Entry { instruction: record.instruction, node: None, meaning: None };
            self.reader.debug.entries.insert(record.id, entry);
        }
        for record in records {
            let node = self.kind_of(record).map(|kind| self.reader.module.md_debug(DebugNode::new(kind)));
            self.reader.debug.entries.insert(record.id, Entry { instruction: record.instruction, node, meaning: node });
        }
        self.complete_declarations(records);
        for pair in records.windows(2) {
            self.join_discriminator(&pair[0], &pair[1]);
        }
        for record in records {
            self.join_wrapper(record).map_err(|error| record.blame(error))?;
        }
        Ok(())
    }

    fn kind_of(&self, record: &Record) -> Option<Kind> {
        use Instruction::*;
        Some(match record.instruction {
            CompilationUnit => Kind::CompileUnit,
            Source => Kind::File,
            TypeBasic => Kind::BasicType,
            TypePointer | TypeQualifier | Typedef | TypeMember | TypeInheritance | TypePtrToMember => Kind::DerivedType,
            TypeArray | TypeVector | TypeMatrix | TypeArrayDynamic | TypeEnum | TypeComposite => Kind::CompositeType,
            TypeFunction => Kind::SubroutineType,
            TypeString => Kind::StringType,
            TypeSubrange => Kind::Subrange,
            TypeTemplateParameter => match record.word(|operand| matches!(operand, Operand::OwnId)) {
                Some(value) if !self.is_none(value) => Kind::TemplateValue,
                _ => Kind::TemplateType,
            },
            TypeTemplateTemplateParameter | TypeTemplateParameterPack => Kind::TemplateValue,
            GlobalVariable => Kind::GlobalVariable,
            LocalVariable => Kind::LocalVariable,
            Function | FunctionDeclaration => Kind::Subprogram,
            LexicalBlock if record.words.len() > LexicalBlock.operands(record.features).count() => Kind::Namespace,
            LexicalBlock => Kind::LexicalBlock,
            LexicalBlockDiscriminator => Kind::LexicalBlockFile,
            ImportedEntity => Kind::ImportedEntity,
            Module | ModuleIntel => Kind::Module,
            // A location takes the place of the empty expression.
            Expression | InlinedAt => Kind::Expression,
            _ => return None,
        })
    }

    pub fn meaning(&self, id: u32) -> Option<MetadataId> {
        self.entry(id)?.meaning
    }

    pub fn redirect(&mut self, id: u32, meaning: Option<MetadataId>) {
        self.reader.debug.entries.entry(id).and_modify(|entry| entry.meaning = meaning);
    }

    /// Where a composite cannot refer to itself, a declaration precedes it that differs only in its flags.
    fn complete_declarations(&mut self, records: &[Record<'a>]) {
        let mut definitions = FxHashMap::default();
        for record in records.iter().rev().filter(|record| record.instruction == Instruction::TypeComposite) {
            let fixed = record.words.get(..record.instruction.operands(record.features).count());
            let Some((&flags, identity)) = fixed.and_then(<[u32]>::split_last) else { continue };
            let mut flagged = DebugNode::new(Kind::CompositeType);
            mapping::decode_flags(self.number(record, flags).unwrap_or(0) as u32, &mut flagged);
            if !flagged.has_flag(flag::FORWARD_DECLARATION) {
                definitions.insert(identity, record.id);
            } else if let Some(&definition) = definitions.get(identity) {
                self.redirect(record.id, self.meaning(definition));
            }
        }
    }

    /// A discriminator is no valid scope, so a block stands for one that follows it and has no file.
    fn join_discriminator(&mut self, block: &Record, discriminator: &Record) {
        let path = || {
            let source = self.record(discriminator.word(|operand| matches!(operand, Operand::Source))?).ok()??;
            self.string(*source.words.first()?).ok()
        };
        if discriminator.instruction == Instruction::LexicalBlockDiscriminator
            && discriminator.word(|operand| matches!(operand, Operand::Parent)) == Some(block.id)
            && path() == Some("")
            && let Some(node) = self.node_if(block.id, &[Kind::LexicalBlock])
            && let Some(word) = discriminator.word(|operand| matches!(operand, Operand::Number(_)))
            && let Ok(number) = self.number(discriminator, word)
        {
            self.store(node, DebugNode::new(Kind::LexicalBlockFile).with_number(Field::Discriminator, number));
            self.redirect(discriminator.id, Some(node));
        }
    }

    /// A template means its target, and an inlined variable the variable.
    fn join_wrapper(&mut self, record: &Record<'a>) -> Result<()> {
        let (kinds, what): (&[Kind], _) = match record.instruction {
            Instruction::TypeTemplate => (&[Kind::CompositeType, Kind::Subprogram], "a composite or a function"),
            Instruction::InlinedVariable => (&[Kind::LocalVariable], "a local variable"),
            _ => return Ok(()),
        };
        let ([target, ..], _) = self.own_operands(record)?;
        if target == record.id {
            bail!(InvalidModule, "it refers to itself");
        }
        let meaning = self.node(target, kinds, what)?;
        self.redirect(record.id, Some(meaning));
        Ok(())
    }
}
