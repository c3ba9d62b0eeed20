//! Keeps the kernels that the user has named, and judges what is left.

use rustc_hash::FxHashSet;

use crate::error::{Error, ErrorKind, Result};
use crate::ir::*;

/// How alike, from 0 to 1, a name must be to be suggested.
const LIKENESS: f64 = 0.7;
const MOST_KERNELS_LISTED: usize = 20;

pub fn keep_kernels(module: &mut Module, names: &[String]) -> Result<()> {
    let mut chosen = module.functions_named(names.iter().map(String::as_str));
    chosen.retain(|&id| module.functions[id].is_any_kernel());
    let found: FxHashSet<&str> = chosen.iter().map(|&id| module.function_name(id)).collect();
    if let Some(missing) = names.iter().find(|name| !found.contains(name.as_str())) {
        return Err(no_such_kernel(module, missing));
    }
    module.keep_reached(chosen.into_iter().map(|id| module.function_address(id)).collect());
    Ok(())
}

fn no_such_kernel(module: &Module, name: &str) -> Error {
    let kernels = module.bodies().filter(|&(id, _)| module.functions[id].is_any_kernel());
    let kernels: Vec<&str> = kernels.map(|(id, _)| module.function_name(id)).collect();
    // A mangled name holds the plain one.
    let likeness = |kernel: &str| if kernel.contains(name) { 1.0 } else { strsim::jaro_winkler(kernel, name) };
    let nearest = kernels.iter().max_by(|one, other| likeness(one).total_cmp(&likeness(other)));
    let help =
        match (nearest.filter(|kernel| likeness(kernel) > LIKENESS), kernels.split_at_checked(MOST_KERNELS_LISTED)) {
            (None, _) if kernels.is_empty() => "it has no kernels".to_owned(),
            (Some(kernel), Some((_, [_, ..]))) => format!("did you mean {kernel}?"),
            (None, Some((listed, [_, ..]))) => format!("its {} kernels include {}", kernels.len(), listed.join(", ")),
            _ => format!("its kernels are {}", kernels.join(", ")),
        };
    Error::new(ErrorKind::InvalidArgument, format!("--kernel: the module has no kernel {name:?}")).with_help(help)
}

/// Fails if a reader could not translate a function or a variable that has stayed.
pub fn check_refusals(module: &Module) -> Result<()> {
    let of_variables = module.globals.iter().map(|(_, global)| &global.refusal);
    let mut refusals = of_variables.chain(module.functions.iter().map(|(_, function)| &function.refusal)).flatten();
    refusals.next().map_or(Ok(()), |refusal| Err(refusal.clone()))
}

/// Fails if a lowered module, whose built-ins have become instructions, uses what it does not define.
pub fn check_undefined(module: &Module) -> Result<()> {
    let cx = module.cx;
    let is_built_in =
        |global: &Global| global.decorations.iter().any(|it| it.kind == spirv::Decoration::BuiltIn as u32);
    // A weak reference is one that may stay undefined.
    let undefined = |constant: &Constant| match *constant {
        Constant::Function(id) => {
            Some(&module.functions[id])
                .filter(|it| it.is_declaration() && it.intrinsic.is_none() && it.linkage == Linkage::External)?
                .name
        }
        Constant::Global(id) => {
            Some(&module.globals[id])
                .filter(|it| it.initializer.is_none() && !is_built_in(it) && it.linkage == Linkage::External)?
                .name
        }
        _ => None,
    };
    let (mut lines, mut listed, mut seen) = (Vec::new(), FxHashSet::default(), SideTable::<ConstId, bool>::default());
    let mut search = |user: &str, mut work: Vec<ConstId>| {
        work.reverse();
        while let Some(id) = work.pop() {
            if !std::mem::replace(&mut seen[id], true) {
                work.extend(cx[id].parts());
                let name = undefined(&cx[id]).filter(|&name| listed.insert(name));
                lines.extend(name.map(|name| format!("undefined symbol @{}, used by @{user}", &cx[name])));
            }
        }
    };
    for (id, body) in module.bodies() {
        let operands = body.iter().filter(|(_, inst)| !inst.op.is_debug()).flat_map(|(_, inst)| &inst.operands);
        search(module.function_name(id), operands.filter_map(|operand| operand.as_const()).collect());
    }
    for (id, global) in module.globals.iter() {
        search(module.global_name(id), global.initializer.into_iter().collect());
    }
    if lines.is_empty() { Ok(()) } else { Err(Error::new(ErrorKind::Link, lines.join("\n"))) }
}
