//! Addresses of built-in variables that are not simply loaded from.
//!
//! Neither drivers nor OpenCL C have such a variable: each load becomes a call. So a function whose pointer to one
//! goes through a select, a phi, a variable or a call copies the built-in to private memory, and points there.

use rustc_hash::FxHashMap;

use crate::error::{Error, ErrorKind, Result};
use crate::ir::*;

/// Which uses of an address may stay as they are.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    Loads,
    Nothing,
}

pub fn read_copies(module: &mut Module, is_builtin: impl Fn(GlobalId) -> bool, keep: Keep) -> Result<()> {
    let (cx, mut points_into) = (module.cx, SideTable::<ConstId, bool>::default());
    for (id, constant) in cx.all_constants() {
        points_into[id] = match *constant {
            Constant::Global(global) => is_builtin(global),
            Constant::Expr { op, ref operands } if only_moves(op) => {
                operands[0].as_const().is_some_and(|base| points_into[base])
            }
            _ => false,
        };
    }
    let is_original = |value: Value| value.as_const().is_some_and(|id| points_into[id]);
    let stays = |inst: &Inst| keep == Keep::Loads && (only_moves(inst.op) || matches!(inst.op, Op::Load { .. }));
    let has_other_use = |body: &Body| {
        body.iter().any(|(_, inst)| inst.operands.iter().copied().any(is_original))
            && Derived::find(body, &is_original).users(body).any(|(_, inst)| !stays(inst))
    };
    if !module.bodies().any(|(_, body)| has_other_use(body)) {
        return Ok(());
    }
    // A function that returns such an address is inlined, since its copy would not outlive it.
    let mut returns_address = SideTable::<FunctionId, bool>::default();
    for id in CallGraph::new(module).bottom_up {
        let may_be_inlined = !module.is_exported(id);
        let changed = module.with_body(id, |module, body| {
            let gets_address =
                body.special().any(|(_, call)| module.callee(call).is_some_and(|id| returns_address[id]));
            if !gets_address && !has_other_use(body) {
                return Ok(());
            }
            let mut copies = FxHashMap::default();
            let copy =
                |module: &Module, builder: &mut Builder, address: Value| copy_of(module, builder, &mut copies, address);
            match module.relocate(body, &is_original, &|callee| returns_address[callee], copy) {
                Ok(()) => Ok(()),
                Err(Obstacle::Use(at)) if body[at].op == Op::Return && may_be_inlined => {
                    returns_address[id] = true;
                    Ok(())
                }
                Err(Obstacle::Use(at)) => Err(refusal("leaves the function").at(module, id, body, at)),
                Err(Obstacle::Callee(callee)) => {
                    let cause =
                        format!("goes to @{}, which is recursive or too large to inline", module.function_name(callee));
                    Err(refusal(&cause).in_function(module.function_name(id)))
                }
            }
        });
        changed.transpose()?;
    }
    // Nor has any target a pointer to an input, which the functions that were inlined may take.
    let takes_input = |function: &Function| {
        function.signature(cx).params.iter().any(|&ty| cx.address_space(ty) == Some(AddressSpace::INPUT))
    };
    module.remove_uncalled(|id, function| returns_address[id] || takes_input(function));
    Ok(())
}

fn only_moves(op: Op) -> bool {
    matches!(op, Op::Gep { .. } | Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast))
}

fn refusal(cause: &str) -> Error {
    Error::new(ErrorKind::Unsupported, format!("the address of a built-in variable {cause}"))
}

/// The place in a private copy that corresponds to a constant address.
fn copy_of(module: &Module, builder: &mut Builder, copies: &mut FxHashMap<GlobalId, Value>, address: Value) -> Value {
    let cx = module.cx;
    match address.as_const().map(|id| &cx[id]) {
        Some(&Constant::Global(id)) => *copies.entry(id).or_insert_with(|| {
            let ty = module.globals[id].ty;
            let align = module.layout().align(ty) as u32;
            let (copy, contents) = (builder.alloca(ty, align), builder.load(ty, module.global_address(id), align));
            builder.store(contents, copy, align);
            copy
        }),
        Some(Constant::Expr { op, operands }) => {
            let base = copy_of(module, builder, copies, operands[0]);
            let &Op::Gep { source, in_bounds } = op else { return base };
            builder.gep(source, base, &operands[1..], in_bounds)
        }
        _ => address,
    }
}
