//! Expressions, as far as the chosen set has their operations.

use rustc_hash::FxHashMap;

use super::{Describer, Id, MAX_REPEATED, Words};
use crate::error::Result;
use crate::ir::debug::dwarf::op;
use crate::ir::debug::expression::{listed_values, operations, split_fragment};
use crate::ir::{MetadataId, SideTable};
use crate::mapping::debug::{self as mapping, Instruction};

#[derive(Default)]
pub struct Expressions {
    /// What [`Describer::expression`] has given.
    by_node: SideTable<MetadataId, Option<Option<Id>>>,
    by_elements: FxHashMap<Vec<u64>, Option<Id>>,
}

/// The same computation in standard operations, where there is an easy way to that.
fn standardised(elements: &[u64]) -> Vec<u64> {
    let elements = match elements {
        [op::ARG, 0, rest @ ..] if listed_values(rest) == 0 => rest,
        _ => elements,
    };
    let mut standard = Vec::new();
    for (operation, arguments) in operations(elements) {
        match (operation, arguments) {
            (op::LIT0..=op::LIT31, _) => standard.extend([op::CONSTU, operation - op::LIT0]),
            (op::CONSTS, &[value]) if value as i64 >= 0 => standard.extend([op::CONSTU, value]),
            _ => standard.extend([operation].iter().chain(arguments)),
        }
    }
    standard
}

impl Describer<'_, '_> {
    /// `None` if the set cannot say it.
    pub(super) fn expression(&mut self, node: MetadataId) -> Result<Option<Id>> {
        if let Some(known) = self.tables.expressions.by_node[node] {
            return Ok(known);
        }
        let id = self.elements(self.module.debug_expression(node))?;
        self.tables.expressions.by_node[node] = Some(id);
        Ok(id)
    }

    /// The expression for the value at the address that `node` gives.
    pub(super) fn dereferenced(&mut self, node: MetadataId) -> Result<Option<Id>> {
        let (computation, fragment) = split_fragment(self.module.debug_expression(node));
        if operations(computation).any(|(operation, _)| operation == op::STACK_VALUE) {
            return Ok(None);
        }
        self.elements(&[computation, &mapping::DECLARING_SUFFIX, fragment].concat())
    }

    /// The expression that only says which bits of a variable `node` is about.
    pub(super) fn fragment(&mut self, node: MetadataId) -> Result<Option<Id>> {
        self.elements(split_fragment(self.module.debug_expression(node)).1)
    }

    fn elements(&mut self, elements: &[u64]) -> Result<Option<Id>> {
        if let Some(&known) = self.tables.expressions.by_elements.get(elements) {
            return Ok(known);
        }
        let id = match self.features.extended || self.writer.options.extra_debug_expressions {
            true => self.write_expression(elements, mapping::LAST_OPERATION)?,
            false => self.write_expression(&standardised(elements), mapping::LAST_STANDARD_OPERATION)?,
        };
        self.tables.expressions.by_elements.insert(elements.to_vec(), id);
        Ok(id)
    }

    fn write_expression(&mut self, elements: &[u64], last_code: u32) -> Result<Option<Id>> {
        let encode = |(operation, arguments): (u64, &[u64])| {
            let fits = self.features.extended || arguments.iter().all(|&argument| u32::try_from(argument).is_ok());
            mapping::encode_operation(operation).filter(|&code| fits && code <= last_code)
        };
        let codes = operations(elements).map(encode).collect::<Option<Vec<u32>>>();
        let Some(codes) = codes.filter(|codes| codes.len() <= MAX_REPEATED) else { return Ok(None) };
        let mut ids = Vec::new();
        for (code, (_, arguments)) in codes.into_iter().zip(operations(elements)) {
            let mut operands = Words::from_slice(&[self.number(code)?]);
            for &argument in arguments {
                operands.push(match u32::try_from(argument) {
                    Ok(narrow) => self.number(narrow)?,
                    Err(_) => self.integer(argument)?,
                });
            }
            ids.push(self.emit(Instruction::Operation, &operands)?);
        }
        self.emit(Instruction::Expression, &ids).map(Some)
    }
}
