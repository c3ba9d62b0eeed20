//! The debug instructions inside functions: scopes, lines, and the places of variables.

use super::operands::SCOPES;
use super::{Decoder, Id, Record};
use crate::error::Result;
use crate::ir::debug::expression::{is_portable, listed_values, split_fragment};
use crate::ir::debug::{Field, Kind};
use crate::ir::{DebugNode, FunctionId, Inst, Location, Metadata, MetadataId, Op, Operands, TypeId, Value};
use crate::mapping::debug::{DECLARING_SUFFIX, Instruction};

/// Where the reader is in a function.
#[derive(Default)]
pub struct Position {
    function: Option<FunctionId>,
    /// A scope of this function, and the call that it is inlined at.
    scope: Option<(MetadataId, Option<MetadataId>)>,
    /// The line and the column.
    place: (u32, u32),
}

impl Position {
    pub fn in_function(function: FunctionId) -> Self {
        Self { function: Some(function), ..Self::default() }
    }

    pub fn end_block(&mut self) {
        (self.scope, self.place) = (None, (0, 0));
    }
}

impl<'a> Decoder<'_, 'a, '_> {
    pub fn read_in_code(&mut self, record: &Record<'a>) -> Result<()> {
        let ([first, second, _, fourth, _], rest) = self.own_operands(record)?;
        match record.instruction {
            Instruction::Scope => self.enter_scope(first, rest)?,
            Instruction::NoScope => self.set_scope(None),
            Instruction::Line => self.move_to((second, fourth)),
            Instruction::NoLine => self.move_to((0, 0)),
            Instruction::Declare | Instruction::Value => self.read_record(record)?,
            Instruction::FunctionDefinition => {
                let subprogram = self.node(first, &[Kind::Subprogram], "a DebugFunction")?;
                self.attach(self.reader.function(second)?, subprogram);
            }
            _ => {}
        }
        Ok(())
    }

    pub fn read_line(&mut self, [path, line, column]: [u32; 3]) -> Result<()> {
        if let Some(function) = self.reader.debug.position.function.filter(|_| self.reader.debug.entries.is_empty()) {
            self.reader.debug.position.scope = Some((self.invented_scope(function, path, line)?, None));
        }
        self.move_to((line, column));
        Ok(())
    }

    pub fn read_no_line(&mut self) {
        if self.reader.debug.entries.is_empty() {
            self.reader.debug.position.scope = None;
        }
        self.move_to((0, 0));
    }

    fn move_to(&mut self, place: (u32, u32)) {
        self.reader.debug.position.place = place;
        self.set_scope(self.reader.debug.position.scope);
    }

    fn set_scope(&mut self, scope: Option<(MetadataId, Option<MetadataId>)>) {
        let position = &mut self.reader.debug.position;
        position.scope = scope;
        let (line, column) = position.place;
        let location = scope.map(|(scope, inlined_at)| Location { line, column, scope, inlined_at, distinct: false });
        self.reader.frame.location = location.map(|it| self.reader.module.metadata.push(Metadata::Location(it)));
    }

    /// LLVM lets a function that has a subprogram have locations only in that, so there any other scope is none.
    fn enter_scope(&mut self, scope: Id, rest: &[u32]) -> Result<()> {
        let (scope, inlined_at) = (self.optional_node(scope, SCOPES, "a scope")?, self.inlined_at(rest)?);
        let scope = scope.filter(|&scope| self.is_local_scope(scope));
        let outermost = scope.and_then(|scope| self.reader.debug.facts[inlined_at.unwrap_or(scope)].subprogram);
        let is_own = self.reader.debug.position.function.zip(outermost).is_some_and(|(function, outermost)| {
            let state = &mut self.reader.debug;
            let (first, has_others) = state.located_in[function].get_or_insert((outermost, false));
            *has_others |= *first != outermost;
            state.subprograms[function].is_none_or(|own| own == outermost)
        });
        self.set_scope(scope.filter(|_| is_own).map(|scope| (scope, inlined_at)));
        Ok(())
    }

    fn read_record(&mut self, record: &Record<'a>) -> Result<()> {
        let ([variable, value, expression, ..], rest) = self.own_operands(record)?;
        let variable = self.node(variable, &[Kind::LocalVariable], "a DebugLocalVariable")?;
        let expression = self.node(expression, &[Kind::Expression], "a DebugExpression")?;
        let mut operands = Operands::new();
        for &id in std::iter::once(&value).chain(rest) {
            if !self.is_none(id) {
                operands.push(self.reader.value(id)?);
            }
        }
        let Some(location) = self.location_for(variable).filter(|_| self.reader.frame.block.is_some()) else {
            return Ok(());
        };
        let Some(mut expression) = self.fitted(expression, variable) else { return Ok(()) };
        let mut is_declare = record.instruction == Instruction::Declare;
        let (computation, fragment) = split_fragment(self.reader.module.debug_expression(expression));
        if let Some(address) = computation.strip_suffix(&DECLARING_SUFFIX).map(|address| [address, fragment].concat())
            && is_portable(&address)
        {
            (expression, is_declare) = (self.reader.module.md_debug(DebugNode::expression(&address)), true);
        }
        if self.reader.debug.facts[expression].is_lost || !self.suits(&operands, expression, is_declare) {
            let fragment = DebugNode::expression(split_fragment(self.reader.module.debug_expression(expression)).1);
            expression = self.reader.module.md_debug(fragment);
            operands.clear();
        }
        let op = if is_declare {
            Op::DebugDeclare { variable, expression }
        } else {
            Op::DebugValue { variable, expression }
        };
        let outer = self.reader.frame.location.replace(location);
        self.reader.push(Inst { operands, ..Inst::new(op, TypeId::VOID, &[]) });
        self.reader.frame.location = outer;
        Ok(())
    }

    /// Whether these are the values that an expression takes. Indices into a variable are none that LLVM has.
    fn suits(&self, operands: &[Value], expression: MetadataId, is_declare: bool) -> bool {
        let listed = listed_values(self.reader.module.debug_expression(expression));
        let is_pointer = |&value: &Value| self.reader.cx.is_pointer(self.reader.type_of(value));
        let is_value = |&value: &Value| !matches!(self.reader.type_of(value), TypeId::VOID | TypeId::TOKEN);
        operands.len() as u64 == listed.max(1)
            && operands.iter().all(is_value)
            && (!is_declare || (listed == 0 && operands.iter().all(is_pointer)))
    }

    /// A record's location must lie in the subprogram of its variable.
    fn location_for(&mut self, variable: MetadataId) -> Option<MetadataId> {
        let state = &self.reader.debug;
        let owner = state.facts[variable].subprogram;
        if state.position.scope.is_some_and(|(scope, _)| state.facts[scope].subprogram == owner) {
            return self.reader.frame.location;
        }
        let node = self.reader.module.debug_node(variable)?;
        let scope = node
            .reference(Field::Scope)
            .filter(|_| state.position.function.map(|it| state.subprograms[it]) == Some(owner))?;
        let line = node.number(Field::Line) as u32;
        let location = Location { line, column: 0, scope, inlined_at: None, distinct: false };
        Some(self.reader.module.metadata.push(Metadata::Location(location)))
    }

    /// LLVM wants a fragment to lie inside its variable, and to be less than all of it.
    fn fitted(&mut self, expression: MetadataId, variable: MetadataId) -> Option<MetadataId> {
        let module = &self.reader.module;
        let (computation, &[_, offset, bits]) = split_fragment(module.debug_expression(expression)) else {
            return Some(expression);
        };
        let size = module.debug_type_size(module.debug_node(variable)?.reference(Field::Type)?);
        if size == 0 || (bits < size && offset <= size - bits) {
            return Some(expression);
        }
        let whole = (offset == 0 && bits == size).then(|| DebugNode::expression(computation))?;
        let is_lost = self.reader.debug.facts[expression].is_lost || !is_portable(whole.elements());
        let whole = self.reader.module.md_debug(whole);
        self.reader.debug.facts[whole].is_lost = is_lost;
        Some(whole)
    }
}
