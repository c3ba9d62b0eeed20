//! Constants in address space 0, where SPIR-V has no global variables. Each function that uses one has a copy.

use crate::error::{Error, ErrorKind, Result};
use crate::ir::*;

pub fn is_copied(global: &Global) -> bool {
    let may_be_dropped = global.linkage.is_local() || global.linkage == Linkage::LinkOnceOdr;
    global.space == AddressSpace::PRIVATE
        && global.constant
        && global.initializer.is_some()
        && global.decorations.is_empty()
        && global.section.is_none()
        && may_be_dropped
}

/// Refuses a function that returns the address of a copy, or stores it where it outlives the call.
pub fn check_copies_stay(
    module: &Module,
    function: FunctionId,
    body: &Body,
    copies: &[(GlobalId, Value)],
) -> Result<()> {
    if copies.is_empty() || module.functions[function].is_kernel() {
        return Ok(());
    }
    let mut origins = SideTable::<InstId, Option<GlobalId>>::default();
    for (global, copy) in copies.iter().filter_map(|&(global, copy)| Some((global, copy.as_inst()?))) {
        origins[copy] = Some(global);
    }
    for (id, inst) in body.iter() {
        let origin = |operand: &Value| origins[operand.as_inst()?];
        let escaped = match inst.op {
            Op::Return => inst.operands.iter().find_map(origin),
            Op::Store { .. } => origin(&inst.operands[0]).filter(|_| !is_local(body, inst.operands[1])),
            op if op.is_pure() && module.cx.scalar_bits(inst.ty).is_none() => {
                origins[id] = inst.operands.iter().find_map(origin);
                None
            }
            _ => None,
        };
        if let Some(global) = escaped {
            let message = format!(
                "The address of @{} leaves the function, and SPIR-V has no global variables in address space 0.",
                module.global_name(global)
            );
            let error = Error::new(ErrorKind::InvalidInstruction, message).with_help("put it in address space 1 or 2");
            return Err(error.at(module, function, body, id));
        }
    }
    Ok(())
}

/// Whether a pointer leads into a variable of the function.
fn is_local(body: &Body, mut pointer: Value) -> bool {
    while let Some(inst) = body.definition(pointer) {
        match inst.op {
            Op::Alloca { .. } => return true,
            Op::Gep { .. } | Op::Cast(_) => pointer = inst.operands[0],
            _ => break,
        }
    }
    false
}

/// Removes the originals, unless the initialiser of a variable that stays refers to them.
pub fn remove_unused(module: &mut Module) {
    let copied: Vec<GlobalId> =
        module.globals.iter().filter(|(_, global)| is_copied(global)).map(|(id, _)| id).collect();
    if copied.is_empty() {
        return;
    }
    let initializers: Vec<_> = copied.iter().map(|&id| module.globals[id].initializer.take()).collect();
    let used = module.used_constants();
    let mut is_used = SideTable::<GlobalId, bool>::default();
    for (id, constant) in module.cx.all_constants() {
        if let Constant::Global(global) = *constant {
            is_used[global] |= used[id];
        }
    }
    for (id, initializer) in copied.into_iter().zip(initializers) {
        module.globals[id].initializer = initializer;
        if !is_used[id] {
            module.globals.remove(id);
        }
    }
    // What still names one is debug information.
    let (cx, globals) = (module.cx, module.globals.clone());
    module.map_constants(|id| match cx[id] {
        Constant::Global(global) if !globals.contains(global) => Some(cx.undef(cx.const_type(id))),
        _ => None,
    });
}
