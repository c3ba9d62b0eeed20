//! Rewrites of the IR. `pipeline` says in which order they run.

pub mod address_spaces;

pub mod annotations;

pub mod bfloat;

pub mod builtins;

pub mod choose;

pub mod c_library;

pub mod cuda;

pub mod data_layout;

pub mod dead_code;

pub mod extensions;

pub mod fit;

pub mod indirect_calls;

pub mod infer_pointees;

pub mod kernel_parameters;

pub mod lower;

pub mod mem2reg;

pub mod metadata;

pub mod rust_panics;

pub mod spaces;

pub mod split_structs;

pub mod traps;

pub mod variadics;

pub mod volatile;

use crate::error::Result;
use crate::ir::{Builder, Decoration, FunctionId, Inst, InstId, Module, Rewrite, Rewriter};
use crate::mapping::annotations::memory_attribute;

/// The attribute by which a front end's pass tells `traps` that some work-items of a kernel may miss a barrier.
pub const UNMATCHED_BARRIERS: &str = "unmatched-barriers";

/// Lets `rewrite` replace each `wanted` instruction of the module. Its error gets the function and the instruction.
pub fn rewrite_module<'cx>(
    module: &mut Module<'cx>,
    wanted: impl Fn(&Module<'cx>, &Inst) -> bool,
    mut rewrite: impl FnMut(&mut Module<'cx>, &mut Builder<'_, 'cx>, InstId) -> Result<Rewrite>,
) -> Result<()> {
    module.functions.ids().into_iter().try_for_each(|id| rewrite_function(module, id, &wanted, &mut rewrite))
}

/// [`rewrite_module`], but quicker, where only special instructions are `wanted`: see `Body::special`.
pub fn rewrite_special<'cx>(
    module: &mut Module<'cx>,
    wanted: impl Fn(&Module<'cx>, &Inst) -> bool,
    mut rewrite: impl FnMut(&mut Module<'cx>, &mut Builder<'_, 'cx>, InstId) -> Result<Rewrite>,
) -> Result<()> {
    let concerned = module.bodies().filter(|(_, body)| body.special().any(|(_, inst)| wanted(module, inst)));
    let functions: Vec<FunctionId> = concerned.map(|(id, _)| id).collect();
    functions.into_iter().try_for_each(|id| rewrite_function(module, id, &wanted, &mut rewrite))
}

/// [`rewrite_module`] for one function.
pub fn rewrite_function<'cx>(
    module: &mut Module<'cx>,
    function: FunctionId,
    wanted: impl Fn(&Module<'cx>, &Inst) -> bool,
    mut rewrite: impl FnMut(&mut Module<'cx>, &mut Builder<'_, 'cx>, InstId) -> Result<Rewrite>,
) -> Result<()> {
    let walked = module.with_body(function, |module, body| {
        if !body.iter().any(|(_, inst)| wanted(module, inst)) {
            return Ok(());
        }
        let mut rewriter = Rewriter::new(module.cx, body);
        while let Some(id) = rewriter.next(|inst| wanted(module, inst)) {
            match rewrite(module, &mut rewriter.builder, id) {
                Ok(outcome) => rewriter.apply(id, outcome),
                Err(error) => {
                    rewriter.apply(id, Rewrite::Keep);
                    rewriter.finish();
                    return Err(error.at(module, function, body, id));
                }
            }
        }
        rewriter.finish();
        Ok(())
    });
    walked.unwrap_or(Ok(()))
}

/// Adds those of the decorations that are not there yet. Of two alignments, the greater stays, and of two values of
/// one attribute of an FPGA's memory, the later.
pub fn add_decorations(known: &mut Vec<Decoration>, more: Vec<Decoration>) {
    for decoration in more {
        let is_alignment = |each: &Decoration| each.kind == spirv::Decoration::Alignment as u32;
        if let Some(other) = known.iter_mut().find(|other| is_alignment(&decoration) && is_alignment(other)) {
            if decoration.literal(0) > other.literal(0) {
                *other = decoration;
            }
        } else if !known.contains(&decoration) {
            if let Some(attribute) = memory_attribute(&decoration) {
                known.retain(|other| memory_attribute(other) != Some(attribute));
            }
            known.push(decoration);
        }
    }
}
