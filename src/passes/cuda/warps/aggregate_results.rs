//! Inlines the functions that return a struct or an array, and know which thread runs them or meet the others.
//!
//! Intel's CPU compiler gives wrong results for such a function, or crashes, or never ends. Unoptimised code has one
//! wherever `threadIdx` becomes a `dim3`.

use super::{Primitive, too_large};
use crate::error::Result;
use crate::ir::*;
use crate::mapping::mangling::base_name;
use crate::passes::cuda::barriers::is_barrier;

pub fn inline(module: &mut Module) -> Result<()> {
    let calls = CallGraph::new(module);
    let concerns_thread = |inst: &Inst| {
        let is_index = |id| matches!(base_name(module.function_name(id)), "get_local_id" | "get_local_linear_id");
        is_barrier(inst) || Primitive::of(module, inst).is_some() || module.callee(inst).is_some_and(is_index)
    };
    let is_concerned = calls
        .reaching(|id| module.functions[id].body.iter().flat_map(Body::special).any(|(_, it)| concerns_thread(it)));
    let is_wanted = |module: &Module, call: &Inst| {
        matches!(module.cx[call.ty], Type::Struct { .. } | Type::LiteralStruct { .. } | Type::Array { .. })
            && module.callee(call).is_some_and(|callee| is_concerned[callee])
    };
    for &id in calls.bottom_up.iter().filter(|&&id| is_concerned[id]) {
        let inlined = module.with_body(id, |module, body| {
            let has_any = body.special().any(|(_, inst)| is_wanted(module, inst));
            if has_any { module.inline_calls(body, is_wanted) } else { Ok(()) }
        });
        inlined.transpose().map_err(|callee| too_large(module, callee).in_function(module.function_name(id)))?;
    }
    module.remove_uncalled(|id, _| is_concerned[id]);
    Ok(())
}
