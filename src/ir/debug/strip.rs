//! Removing all debug information.

use super::DEBUG_ATTACHMENT;
use crate::ir::*;

/// The version of the debug metadata of every LLVM since 3.7.
const VERSION: u64 = 3;

fn is_debug_info(node: &Metadata) -> bool {
    matches!(node, Metadata::Location(_) | Metadata::Debug(_))
}

/// Whether there is debug information, and no module flag that says it is of the version that we know.
pub fn lacks_version(module: &Module) -> bool {
    let mut flags = module.named_metadata("llvm.module.flags").unwrap_or_default().iter();
    let flag = flags.find(|&&flag| module.md_string_at(flag, 1) == Some("Debug Info Version"));
    flag.and_then(|&flag| module.md_int_at(flag, 2)) != Some(VERSION)
        && module.metadata.iter().any(|(_, node)| is_debug_info(node))
}

/// Leaves no debug node and no reference to one, however broken they were.
pub fn strip(module: &mut Module) {
    let cx = module.cx;
    let is_gone: Vec<bool> = module.metadata.iter().map(|(_, node)| is_debug_info(node)).collect();
    let stays = |id: &MetadataId| !is_gone[id.index()];
    let filter = |list: &mut Attachments| list.0.retain(|(kind, id)| &cx[*kind] != DEBUG_ATTACHMENT && stays(id));
    for (_, node) in module.metadata.iter_mut() {
        match node {
            // Such as the locations in the hints of a loop. In other tuples, each operand has its place.
            Metadata::Tuple { operands, distinct: true } => {
                *operands = operands.iter().copied().filter(|operand| operand.as_ref().is_none_or(stays)).collect();
            }
            Metadata::Location(_) | Metadata::Debug(_) => {
                *node = Metadata::Tuple { operands: Box::default(), distinct: false };
            }
            Metadata::Tuple { .. } | Metadata::String(_) | Metadata::Constant(_) => {}
        }
    }
    module.named_metadata.retain(|named| !cx[named.name].starts_with("llvm.dbg."));
    module.named_metadata.iter_mut().for_each(|named| named.nodes.retain(stays));
    module.globals.iter_mut().for_each(|(_, global)| filter(&mut global.metadata));
    for (_, function) in module.functions.iter_mut() {
        filter(&mut function.metadata);
        let Some(body) = &mut function.body else { continue };
        body.retain(|_, inst| !inst.op.is_debug());
        body.for_each_mut(|_, inst| {
            inst.location = None;
            inst.extras.iter_mut().for_each(|extras| filter(&mut extras.metadata));
        });
    }
}
