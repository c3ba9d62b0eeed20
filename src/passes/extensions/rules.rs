//! Applies the operand checks and the capability rules of every extension.

use crate::error::Result;
use crate::ir::{Module, SideTable, TypeId};
use crate::mapping::extensions::{Operation, rows};
use crate::options::Options;

pub fn check_operands(module: &mut Module, _: &Options) -> Result<()> {
    Operation::check_all(module)
}

/// Notes the capabilities on the instructions, so that the writer can name the place of one that is not allowed.
pub fn require_capabilities(module: &mut Module, _: &Options) -> Result<()> {
    let cx = module.cx;
    let mut of_type = SideTable::<TypeId, Vec<u32>>::default();
    for rule in rows(|family| family.type_capabilities) {
        for (ty, _) in cx.all_types().filter(|&(ty, _)| (rule.applies)(cx, ty)) {
            of_type[ty].push(rule.capability);
        }
    }
    for body in module.functions.iter_mut().filter_map(|(_, function)| function.body.as_mut()) {
        let mut needed = Vec::new();
        for (id, inst) in body.special_or_all(!of_type.is_empty()) {
            needed.extend(of_type[inst.ty].iter().map(|&capability| (id, capability)));
            if let Some(operation) = Operation::of(cx, body, inst) {
                let rules = rows(|family| family.capabilities).filter(|rule| rule.opcodes.contains(&operation.opcode));
                needed.extend(rules.filter(|rule| (rule.applies)(&operation)).map(|rule| (id, rule.capability)));
            }
        }
        for (id, capability) in needed {
            body[id].extras_mut().capabilities.push(capability);
        }
    }
    Ok(())
}
