//! The names of SPIR-V-friendly IR: `__spirv_`, an instruction of the grammar, and postfixes.

use spirv::Op;

use super::Affixes;
use crate::grammar::{self, Class, ExtInstSet, LogicalOperand};
use crate::ir::SpirvOp;

const PREFIX: &str = "__spirv_";
const EXTENDED_PREFIX: &str = "ocl_";
/// The postfixes that stand for decorations. They come last.
const DECORATIONS: &str = "{sat?}{round?}";

/// What a name such as `__spirv_ConvertFToU_Ruint2_sat_rtn` says.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct FriendlyName {
    pub op: SpirvOp,
    /// The saturation and the rounding.
    pub affixes: Affixes,
    pub unsigned_result: bool,
}

impl FriendlyName {
    pub fn parse(name: &str) -> Option<Self> {
        let name = name.strip_prefix(PREFIX)?;
        let (op, postfixes) = match name.strip_prefix(EXTENDED_PREFIX) {
            Some(name) => {
                let (stem, postfixes) = name.split_at(name.find("_R").unwrap_or(name.len()));
                let found = ExtInstSet::OpenClStd.instruction_named(stem.trim_end_matches('_'))?;
                (SpirvOp::OpenCl(found.number as u16), postfixes)
            }
            None => {
                let (stem, postfixes) = name.split_at(name.find('_').unwrap_or(name.len()));
                (SpirvOp::Core(callable(grammar::instruction_named(stem)?)?), postfixes)
            }
        };
        let mut tails = postfixes.match_indices('_').map(|(start, _)| &postfixes[start..]);
        let affixes = tails.find_map(|tail| Affixes::parse(DECORATIONS, tail)).unwrap_or_default();
        Some(Self { op, affixes, unsigned_result: postfixes.contains("_Ru") })
    }
}

/// The opcode that a call stands for. What gives a module its structure cannot be called.
fn callable(instruction: &grammar::Instruction) -> Option<u16> {
    let opcode = instruction.opcode;
    let is = |op| instruction.is(op);
    let structural = match instruction.class {
        Class::Annotation | Class::ConstantCreation | Class::Debug | Class::Extension | Class::Function => true,
        Class::ModeSetting | Class::TypeDeclaration => true,
        // An extension's terminator is a call that does not return.
        Class::ControlFlow => instruction.requires.version.is_some() && !is(Op::LifetimeStart) && !is(Op::LifetimeStop),
        _ => is(Op::Variable) || (instruction.has_result() && !instruction.has_result_type()),
    };
    let current = match Op::from_u32(opcode) {
        // Later versions of SPIR-V have only the equivalents of these two.
        Some(Op::LessOrGreater) => Op::FOrdNotEqual as u32,
        Some(Op::AtomicCompareExchangeWeak) => Op::AtomicCompareExchange as u32,
        _ => opcode,
    };
    (!structural).then_some(current as u16)
}

/// The name of the function for an instruction. `postfix` goes before those of the decorations.
pub fn friendly_name(op: SpirvOp, postfix: &str, affixes: Affixes) -> Option<String> {
    let (set, name) = match op {
        SpirvOp::Core(opcode) => ("", grammar::instruction(opcode.into())?.name),
        SpirvOp::OpenCl(number) => (EXTENDED_PREFIX, ExtInstSet::OpenClStd.instruction(number.into())?.name),
    };
    Some([PREFIX, set, name, postfix, &affixes.print(DECORATIONS)?].concat())
}

/// The grammar of an instruction's operands, after its result.
pub fn inputs(op: SpirvOp) -> &'static [LogicalOperand] {
    match op {
        SpirvOp::Core(opcode) => grammar::instruction(opcode.into()).map_or(&[], |found| found.inputs()),
        SpirvOp::OpenCl(number) => ExtInstSet::OpenClStd.instruction(number.into()).map_or(&[], |found| found.operands),
    }
}

#[cfg(test)]
mod tests {
    use super::super::Slot;
    use super::*;

    #[test]
    fn postfixes_are_read_and_written() {
        let name = "__spirv_ConvertFToU_Ruint2_sat_rtn";
        let parsed = FriendlyName::parse(name).unwrap();
        assert_eq!((parsed.op, parsed.unsigned_result), (Op::ConvertFToU.into(), true));
        assert_eq!([Slot::Saturation, Slot::Rounding].map(|slot| parsed.affixes.get(slot)), [Some(1), Some(3)]);
        assert_eq!(friendly_name(parsed.op, "_Ruint2", parsed.affixes).unwrap(), name);
    }

    #[test]
    fn an_extended_name_may_end_like_a_postfix() {
        let parsed = FriendlyName::parse("__spirv_ocl_u_add_sat").unwrap();
        assert_eq!((parsed.op, parsed.affixes), (spirv::OpenclStd100Op::u_add_sat.into(), Affixes::default()));
    }

    #[test]
    fn other_functions_are_not_instructions() {
        for name in ["__spirv_", "__spirv_my_own", "__spirv_Label", "__spirv_Return", "__spirv_ocl_sine", "IAdd"] {
            assert_eq!(FriendlyName::parse(name), None, "{name}");
        }
    }
}
