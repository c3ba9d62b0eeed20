//! `SPV_INTEL_cache_controls`: the controls that an instruction asks for one of its pointer operands.
//!
//! Each becomes a decoration of a copy of that pointer, so that the pointer's other uses do not get it.

use crate::error::{Result, bail};
use crate::grammar::Extension;
use crate::ir::*;
use crate::options::Options;
use crate::passes::rewrite_module;

/// A list of `!{decoration, cache level, control, operand}`.
const METADATA: &str = "spirv.DecorationCacheControlINTEL";

pub fn lower(module: &mut Module, options: &Options) -> Result<()> {
    if !options.allows(Extension::SPV_INTEL_cache_controls) {
        return Ok(());
    }
    rewrite_module(
        module,
        |module, inst| inst.metadata(module.cx, METADATA).is_some(),
        |module, builder, id| {
            let list = builder.body[id].extras_mut().metadata.take(module.cx, METADATA);
            let mut controls = Vec::new();
            for &node in list.map_or(&[][..], |list| module.md_operands(list)) {
                let word = |index| u32::try_from(module.md_int_at(node?, index)?).ok();
                let [Some(kind), Some(level), Some(control), Some(operand)] = [0, 1, 2, 3].map(word) else {
                    bail!(InvalidLlvmModule, "each entry of !{METADATA} must have four integers");
                };
                controls.push((operand as usize, Decoration::with_literals(kind, &[level, control])));
            }
            // The outermost cache first, as drivers have always been given them.
            controls.sort_by_key(|(operand, decoration)| (*operand, std::cmp::Reverse(decoration.literal(0))));
            for of_operand in controls.chunk_by(|a, b| a.0 == b.0) {
                let copy = copy_operand(builder, id, of_operand[0].0)?;
                builder.body[copy]
                    .extras_mut()
                    .decorations
                    .extend(of_operand.iter().map(|(_, decoration)| decoration.clone()));
            }
            Ok(Rewrite::Keep)
        },
    )
}

/// Gives the instruction a pointer of its own for an operand, counted as LLVM counts them.
fn copy_operand(builder: &mut Builder, id: InstId, operand: usize) -> Result<InstId> {
    let inst = &builder.body[id];
    let position = operand + usize::from(matches!(inst.op, Op::Call { .. }));
    let Some(&pointer) = inst.operands.get(position).filter(|&&value| builder.cx.is_pointer(builder.type_of(value)))
    else {
        bail!(InvalidLlvmModule, "!{METADATA} names operand {operand}, which is not a pointer");
    };
    let accessed = match inst.op {
        Op::Load { .. } => inst.ty,
        Op::Store { .. } if position == 1 => builder.type_of(inst.operands[0]),
        _ => TypeId::I8,
    };
    let copy = builder.gep(accessed, pointer, &[builder.cx.i32(0).into()], false);
    builder.body[id].operands[position] = copy;
    Ok(copy.as_inst().expect("the builder folds no GEP"))
}
