//! `SPV_INTEL_function_variants`: cuts a module for many devices down to the one for a given device.
//!
//! Such a module is not valid until this is done (it may define a name twice), so this works on words, before the reader.

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Capability, Decoration, Op};

use super::words::{Binary, RawInstruction, first_word, split_string};
use crate::error::{Result, bail};
use crate::grammar::{Extension, OperandKind};

const EXTENSION: &[u8] = Extension::SPV_INTEL_function_variants.name().as_bytes();

/// A device, in the numbers of `SPV_INTEL_function_variants`. What is `None` meets every condition.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Device {
    /// Its category, such as CPU or GPU.
    pub category: Option<u32>,
    /// Its family within the category.
    pub family: Option<u32>,
    /// Its architecture within the family.
    pub architecture: Option<u32>,
    /// Its instruction set.
    pub target: Option<u32>,
    /// The features of that instruction set that it has.
    pub features: Option<Vec<u32>>,
    /// The SPIR-V capabilities that it has.
    pub capabilities: Option<Vec<u32>>,
}

/// The module without the extension, and without all that is conditional on another device.
pub fn select(binary: &Binary, device: &Device) -> Result<Binary<'static>> {
    let instructions = binary.instructions().collect::<Result<Vec<_>, _>>()?;
    let mut selection = Selection::default();
    for &instruction in &instructions {
        selection.evaluate(instruction, device)?;
    }
    selection.find_dropped(&instructions)?;
    let mut words = binary.header.words().to_vec();
    for (&instruction, _) in instructions.iter().zip(&selection.is_dropped).filter(|(_, dropped)| !**dropped) {
        if let Some((opcode, operands)) = selection.rewrite(instruction)? {
            words.push(first_word(opcode, operands.len())?);
            words.extend(operands);
        }
    }
    Ok(Binary::from_words(words)?)
}

#[derive(Default)]
struct Selection {
    /// The value of each Boolean constant. Those that can be specialised count with their default.
    conditions: FxHashMap<u32, bool>,
    /// The constants that depend on the device, and become plain ones.
    settled: FxHashSet<u32>,
    dropped_ids: FxHashSet<u32>,
    /// For each instruction, whether it goes with a dropped id.
    is_dropped: Vec<bool>,
}

impl Selection {
    fn evaluate(&mut self, instruction: RawInstruction, device: &Device) -> Result<()> {
        let (Some(op), &[_, result, ref operands @ ..]) = (Op::from_u32(instruction.opcode), instruction.words) else {
            return Ok(());
        };
        let (value, is_settled) = match (op, operands) {
            (Op::ConstantTrue | Op::SpecConstantTrue, _) => (Some(true), false),
            (Op::ConstantFalse | Op::SpecConstantFalse, _) => (Some(false), false),
            (Op::SpecConstantOp, [inner, ids @ ..]) => {
                (self.logical(*inner, ids), ids.iter().all(|id| self.settled.contains(id)))
            }
            _ => (device.meets(op, operands)?, true),
        };
        if let Some(value) = value {
            self.conditions.insert(result, value);
            self.settled.extend(is_settled.then_some(result));
        }
        Ok(())
    }

    fn logical(&self, opcode: u32, ids: &[u32]) -> Option<bool> {
        let value = |index: usize| self.conditions.get(ids.get(index)?).copied();
        Some(match Op::from_u32(opcode)? {
            Op::LogicalNot => !value(0)?,
            Op::LogicalAnd => value(0)? & value(1)?,
            Op::LogicalOr => value(0)? | value(1)?,
            Op::LogicalEqual => value(0)? == value(1)?,
            Op::LogicalNotEqual => value(0)? != value(1)?,
            _ => return None,
        })
    }

    fn holds(&self, condition: u32) -> Result<bool> {
        match self.conditions.get(&condition) {
            Some(&value) => Ok(value),
            None => bail!(InvalidModule, "the condition %{condition} is not a Boolean constant that can be evaluated"),
        }
    }

    /// Finds each instruction whose condition is false, and all those of a function whose condition is.
    fn find_dropped(&mut self, instructions: &[RawInstruction]) -> Result<()> {
        for (target, condition) in instructions.iter().copied().filter_map(conditional_decoration) {
            if !self.holds(condition)? {
                self.dropped_ids.insert(target);
            }
        }
        let mut in_dropped_function = false;
        for instruction in instructions {
            let result = instruction.result()?;
            let is_dropped = in_dropped_function || result.is_some_and(|id| self.dropped_ids.contains(&id));
            match Op::from_u32(instruction.opcode) {
                Some(Op::Function) => in_dropped_function = is_dropped,
                Some(Op::FunctionEnd) => in_dropped_function = false,
                _ => {}
            }
            self.dropped_ids.extend(result.filter(|_| is_dropped));
            self.is_dropped.push(is_dropped);
        }
        Ok(())
    }

    /// The opcode and operands that stand for an instruction in the result, if any do.
    fn rewrite(&self, instruction: RawInstruction) -> Result<Option<(u32, Vec<u32>)>> {
        let RawInstruction { opcode, words, .. } = instruction;
        let Some(op) = Op::from_u32(opcode) else { return Ok(Some((opcode, words.to_vec()))) };
        if let Some(plain) = unconditional(op)
            && let [condition, words @ ..] = words
        {
            let plain = RawInstruction { opcode: plain as u32, words, ..instruction };
            return if self.holds(*condition)? { self.rewrite(plain) } else { Ok(None) };
        }
        let (op, operands) = match (op, words) {
            _ if belongs_to_extension(instruction) => return Ok(None),
            (_, [target, ..]) if describes_its_first_operand(op) && self.dropped_ids.contains(target) => {
                return Ok(None);
            }
            (Op::EntryPoint, _) => (op, self.without_dropped_ids(instruction)?),
            (Op::ConditionalCopyObjectINTEL, &[ty, result, ref pairs @ ..]) => {
                (Op::CopyObject, vec![ty, result, self.chosen(result, pairs)?])
            }
            (_, &[ty, result, ..]) if self.settled.contains(&result) && instruction.result()? == Some(result) => {
                (if self.holds(result)? { Op::ConstantTrue } else { Op::ConstantFalse }, vec![ty, result])
            }
            _ => (op, words.to_vec()),
        };
        Ok(Some((op as u32, operands)))
    }

    fn without_dropped_ids(&self, instruction: RawInstruction) -> Result<Vec<u32>> {
        let mut words = Vec::new();
        for operand in instruction.operands()? {
            let operand = operand?;
            if operand.kind != OperandKind::IdRef || !self.dropped_ids.contains(&operand.value) {
                words.extend(operand.words);
            }
        }
        Ok(words)
    }

    /// The value in the first pair whose condition holds.
    fn chosen(&self, result: u32, pairs: &[u32]) -> Result<u32> {
        for &[condition, value] in pairs.as_chunks().0 {
            if self.holds(condition)? {
                return Ok(value);
            }
        }
        bail!(InvalidArgument, "no variant of %{result} suits the device")
    }
}

impl Device {
    /// The value of a constant that asks about the device, or `None` for another instruction.
    fn meets(&self, op: Op, operands: &[u32]) -> Result<Option<bool>> {
        let is = |own: Option<u32>, wanted| own.is_none_or(|own| own == wanted);
        let has = |own: &Option<Vec<u32>>, wanted: &[u32]| {
            own.as_ref().is_none_or(|own| wanted.iter().all(|each| own.contains(each)))
        };
        Ok(Some(match (op, operands) {
            (Op::SpecConstantTargetINTEL, &[target, ref features @ ..]) => {
                is(self.target, target) && has(&self.features, features)
            }
            (Op::SpecConstantCapabilitiesINTEL, capabilities) => has(&self.capabilities, capabilities),
            (Op::SpecConstantArchitectureINTEL, &[category, family, comparison, architecture]) => {
                let in_range = self.architecture.map_or(Ok(true), |own| compare(comparison, own, architecture))?;
                is(self.category, category) && is(self.family, family) && in_range
            }
            _ => return Ok(None),
        }))
    }
}

fn compare(opcode: u32, left: u32, right: u32) -> Result<bool> {
    Ok(match Op::from_u32(opcode) {
        Some(Op::IEqual) => left == right,
        Some(Op::INotEqual) => left != right,
        Some(Op::ULessThan) => left < right,
        Some(Op::ULessThanEqual) => left <= right,
        Some(Op::UGreaterThan) => left > right,
        Some(Op::UGreaterThanEqual) => left >= right,
        _ => bail!(InvalidModule, "OpSpecConstantArchitectureINTEL cannot compare with opcode {opcode}"),
    })
}

/// The target and the condition of a `ConditionalINTEL` decoration.
fn conditional_decoration(instruction: RawInstruction) -> Option<(u32, u32)> {
    match (Op::from_u32(instruction.opcode)?, instruction.words) {
        (Op::Decorate | Op::DecorateId, &[target, kind, condition]) if kind == Decoration::ConditionalINTEL as u32 => {
            Some((target, condition))
        }
        _ => None,
    }
}

/// What an instruction whose first operand is its condition becomes when that holds.
fn unconditional(op: Op) -> Option<Op> {
    match op {
        Op::ConditionalCapabilityINTEL => Some(Op::Capability),
        Op::ConditionalExtensionINTEL => Some(Op::Extension),
        Op::ConditionalEntryPointINTEL => Some(Op::EntryPoint),
        _ => None,
    }
}

fn belongs_to_extension(instruction: RawInstruction) -> bool {
    match (Op::from_u32(instruction.opcode), instruction.words) {
        (Some(Op::Capability), &[capability]) => matches!(
            Capability::from_u32(capability),
            Some(Capability::FunctionVariantsINTEL | Capability::SpecConditionalINTEL)
        ),
        (Some(Op::Extension), name) => split_string(name).is_ok_and(|(name, _)| name == EXTENSION),
        _ => conditional_decoration(instruction).is_some(),
    }
}

fn describes_its_first_operand(op: Op) -> bool {
    use Op::*;
    matches!(op, Name | MemberName | ExecutionMode | ExecutionModeId) || op.is_annotation()
}
