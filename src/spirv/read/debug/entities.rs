//! Fills in the node of each debug instruction at module scope.

use super::operands::{LOCAL_SCOPES, SCOPES, TYPES};
use super::{Decoder, Record};
use crate::error::{Result, bail};
use crate::ir::debug::dwarf::{flag, op, subprogram_flag};
use crate::ir::debug::{DEBUG_ATTACHMENT, Field, Kind, expression};
use crate::ir::{Constant, DebugNode, Location, Metadata, MetadataId};
use crate::mapping::debug::{self as mapping, Instruction};

/// Pairs of flags that exclude each other.
const CONFLICTS: [u64; 2] =
    [flag::LVALUE_REFERENCE | flag::RVALUE_REFERENCE, flag::PASS_BY_VALUE | flag::PASS_BY_REFERENCE];

impl<'a> Decoder<'_, 'a, '_> {
    /// Reads what other nodes need to know of before they are filled in: expressions, and which nodes are locations.
    pub fn read_early(&mut self, record: &Record<'a>) -> Result<()> {
        let Some(this) = self.entry(record.id).and_then(|entry| entry.node) else { return Ok(()) };
        match record.instruction {
            Instruction::Expression => self.read_expression(record, this),
            Instruction::InlinedAt => self.read_inlined_at(record, this),
            _ => Ok(()),
        }
    }

    pub fn read_node(&mut self, record: &Record<'a>) -> Result<()> {
        use Instruction::*;
        let Some(this) = self.entry(record.id).and_then(|entry| entry.node) else { return Ok(()) };
        let Some(node) =
            self.reader.module.debug_node(this).filter(|_| !matches!(record.instruction, Source | Expression))
        else {
            return Ok(());
        };
        let mut node = node.clone();
        let ([own, second, ..], rest) = self.own_operands(record)?;
        self.transcribe(record, &mut node)?;
        if CONFLICTS.iter().any(|&both| node.number(Field::Flags) & both == both) {
            bail!(InvalidModule, "its flags contradict each other");
        }
        match record.instruction {
            CompilationUnit => self.read_unit(second, rest, this, &mut node)?,
            Function | FunctionDeclaration => self.read_subprogram(record, this, &mut node)?,
            LexicalBlock | LexicalBlockDiscriminator => self.read_block(rest, &mut node)?,
            GlobalVariable => self.read_global(own, rest, this, &mut node)?,
            LocalVariable => {
                // Some releases of the Khronos translator write a literal here in every set.
                let position = rest.first().map_or(0, |&word| self.number(record, word).unwrap_or(word.into()));
                node.set_number(Field::Arg, u16::try_from(position).unwrap_or(0).into());
                self.require_type(&mut node, Field::Type);
            }
            ImportedEntity => node.set_reference(Field::Entity, self.entity(own)?),
            Typedef if node.kind == Kind::ImportedEntity => {}
            Module | ModuleIntel if node.reference(Field::Name).is_none() => bail!(InvalidModule, "it has no name"),
            _ => self.read_type(record, this, &mut node)?,
        }
        self.store(this, node);
        Ok(())
    }

    /// Reads the instructions that have no node of their own, but add to others.
    pub fn read_addition(&mut self, record: &Record<'a>) -> Result<()> {
        let ([first, second, ..], rest) = self.own_operands(record)?;
        match record.instruction {
            Instruction::TypeTemplate if !rest.is_empty() => {
                let target = self.node(first, &[Kind::CompositeType, Kind::Subprogram], "a composite or a function")?;
                let parameters = self.template_parameters(rest)?;
                let list = self.reader.module.md_tuple(&parameters);
                self.update(target, |node| node.set_reference(Field::TemplateParams, list));
            }
            Instruction::BuildIdentifier => {
                let identifier = self.string(first)?.parse().unwrap_or(0);
                self.update_units(|unit| unit.set_number(Field::DwoId, identifier));
            }
            Instruction::StoragePath => {
                let mut fields = DebugNode::new(Kind::CompileUnit);
                self.transcribe(record, &mut fields)?;
                let path = fields.reference(Field::SplitDebugFilename);
                self.update_units(|unit| unit.set_reference(Field::SplitDebugFilename, path));
            }
            Instruction::EntryPoint => {
                let subprogram = self.node(first, &[Kind::Subprogram], "a DebugFunction")?;
                self.update(subprogram, |node| {
                    let flags = node.number(Field::SubprogramFlags) | subprogram_flag::MAIN;
                    node.set_number(Field::SubprogramFlags, flags);
                });
                let unit = self.node(second, &[Kind::CompileUnit], "a DebugCompilationUnit")?;
                if let Some(mut node) = self.reader.module.debug_node(unit).cloned() {
                    self.transcribe(record, &mut node)?;
                    self.store(unit, node);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// What may be imported.
    pub fn entity(&self, id: u32) -> Result<Option<MetadataId>> {
        let kinds = [SCOPES, TYPES, &[Kind::GlobalVariable, Kind::LocalVariable, Kind::ImportedEntity]];
        self.optional_node(id, &kinds.concat(), "an entity")
    }

    fn update_units(&mut self, change: impl Fn(&mut DebugNode)) {
        for unit in self.reader.debug.units.clone() {
            self.update(unit, &change);
        }
    }

    fn read_unit(&mut self, dwarf_version: u32, rest: &[u32], this: MetadataId, node: &mut DebugNode) -> Result<()> {
        if let Some(&producer) = rest.first() {
            node.set_reference(Field::Producer, self.text(producer)?);
        }
        self.reader.debug.dwarf_version = self.reader.debug.dwarf_version.max(dwarf_version);
        self.register_unit(this, node);
        Ok(())
    }

    fn read_subprogram(&mut self, record: &Record<'a>, this: MetadataId, node: &mut DebugNode) -> Result<()> {
        node.distinct = record.instruction == Instruction::Function;
        let others = node.number(Field::SubprogramFlags) & !subprogram_flag::DEFINITION;
        node.set_number(Field::SubprogramFlags, others | if node.distinct { subprogram_flag::DEFINITION } else { 0 });
        match node.reference(Field::Type).map(|ty| self.kind(ty)) {
            Some(Some(Kind::SubroutineType)) => {}
            Some(_) => bail!(InvalidModule, "its type is not a DebugTypeFunction"),
            None => node.set_reference(Field::Type, self.untyped_signature()),
        }
        self.set_list(node, Field::TemplateParams, &[]);
        if !node.distinct {
            return Ok(());
        }
        let ([function, ..], rest) = self.own_operands(record)?;
        if let Some(&id) = rest.first().filter(|&&id| !self.is_none(id)) {
            let declaration = self.node(id, &[Kind::Subprogram], "a DebugFunctionDeclaration")?;
            node.set_reference(Field::Declaration, declaration);
        }
        if let Some(&target) = rest.get(1).filter(|_| record.features.extended) {
            node.set_reference(Field::TargetFunction, self.text(target)?);
        }
        if !record.features.non_semantic && !self.is_none(function) {
            self.store(this, node.clone());
            self.attach(self.reader.function(function)?, this);
        }
        Ok(())
    }

    pub fn untyped_signature(&mut self) -> MetadataId {
        let mut signature = DebugNode::new(Kind::SubroutineType);
        self.set_list(&mut signature, Field::Types, &[]);
        self.reader.module.md_debug(signature)
    }

    fn read_block(&mut self, rest: &[u32], node: &mut DebugNode) -> Result<()> {
        node.distinct = node.kind == Kind::LexicalBlock;
        if node.number(Field::Line) == 0 {
            node.set_number(Field::Column, 0);
        }
        if let Some(&name) = rest.first() {
            node.set_reference(Field::Name, self.text(name)?);
        }
        if let Some(&is_inline) = rest.get(1) {
            node.set_number(Field::ExportSymbols, (self.integer(is_inline)? != 0).into());
        }
        Ok(())
    }

    fn read_global(&mut self, variable: u32, rest: &[u32], this: MetadataId, node: &mut DebugNode) -> Result<()> {
        node.distinct = true;
        self.require_type(node, Field::Type);
        if let Some(&member) = rest.first() {
            node.set_reference(Field::Declaration, self.optional_node(member, &[Kind::DerivedType], "a member")?);
        }
        let constant = self.constant(variable);
        let given = self
            .node_if(variable, &[Kind::Expression])
            .filter(|&given| expression::split_fragment(self.reader.module.debug_expression(given)).1.is_empty());
        let expression = given.unwrap_or_else(|| {
            let value = constant.and_then(|constant| self.reader.cx.as_int(constant));
            let elements = value.map_or(Vec::new(), |value| vec![op::CONSTU, value, op::STACK_VALUE]);
            self.reader.module.md_debug(DebugNode::expression(&elements))
        });
        let pair = DebugNode::new(Kind::GlobalVariableExpression)
            .with_reference(Field::Variable, this)
            .with_reference(Field::Expression, expression);
        let module = &mut self.reader.module;
        let pair = module.md_debug(pair);
        if let Some(&Constant::Global(global)) = constant.map(|constant| &module.cx[constant]) {
            module.globals[global].metadata.0.push((module.cx.symbol(DEBUG_ATTACHMENT), pair));
        }
        self.reader.debug.facts[this].container = Some(pair);
        Ok(())
    }

    fn read_inlined_at(&mut self, record: &Record<'a>, this: MetadataId) -> Result<()> {
        let ([line, second, third, ..], rest) = self.own_operands(record)?;
        let (column, scope) = if record.features.extended { (second, third) } else { (0, second) };
        let scope = self.node(scope, LOCAL_SCOPES, "a function or a block")?;
        let inlined_at = self.inlined_at(rest)?;
        self.reader.module.metadata[this] =
            Metadata::Location(Location { line, column, scope, inlined_at, distinct: true });
        Ok(())
    }

    /// The location that an optional last operand names.
    pub fn inlined_at(&self, rest: &[u32]) -> Result<Option<MetadataId>> {
        let Some(&id) = rest.first().filter(|&&id| !self.is_none(id)) else { return Ok(None) };
        match self.entry(id) {
            Some(entry) if entry.instruction == Instruction::InlinedAt => Ok(entry.node),
            _ => bail!(InvalidModule, "%{id} is not a DebugInlinedAt"),
        }
    }

    /// What LLVM cannot hold is lost: only its fragment is kept, to say which bits are optimised out.
    fn read_expression(&mut self, record: &Record<'a>, this: MetadataId) -> Result<()> {
        let (mut elements, mut is_known) = (Vec::new(), true);
        for &id in record.words {
            let Some(operation) = self.record(id)?.filter(|operation| operation.instruction == Instruction::Operation)
            else {
                bail!(InvalidModule, "%{id} is not a DebugOperation")
            };
            is_known &= self.read_operation(&operation, &mut elements).map_err(|error| operation.blame(error))?;
        }
        let is_lost = !is_known || !expression::is_portable(&elements);
        self.reader.debug.facts[this].is_lost = is_lost;
        let kept = if is_lost { expression::split_fragment(&elements).1 } else { &elements };
        self.store(this, DebugNode::expression(kept));
        Ok(())
    }

    /// Whether LLVM has the operation.
    fn read_operation(&self, record: &Record<'a>, elements: &mut Vec<u64>) -> Result<bool> {
        let ([code, ..], arguments) = self.own_operands(record)?;
        if code > mapping::LAST_OPERATION {
            bail!(InvalidModule, "unknown operation {code}");
        }
        let Some(operation) = mapping::decode_operation(code) else { return Ok(false) };
        if arguments.len() != op::argument_count(operation) {
            bail!(InvalidModule, "operation {code} takes {} arguments", op::argument_count(operation));
        }
        match operation {
            op::LIT0..=op::LIT31 if operation != op::LIT0 => elements.extend([op::CONSTU, operation - op::LIT0]),
            _ => elements.push(operation),
        }
        for &argument in arguments {
            elements.push(self.number(record, argument)?);
        }
        Ok(true)
    }
}
