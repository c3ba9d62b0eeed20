//! Parameters that are passed by value through a pointer into a named address space.
//!
//! C's copy of an argument is private, and no cast leads from there to another named space. So the parameter, and
//! every pointer that is computed from it, becomes private.

use rustc_hash::{FxHashMap, FxHashSet};

use super::refusal;
use crate::error::Result;
use crate::ir::*;

pub fn make_private(module: &mut Module, function: FunctionId) -> Result<()> {
    let cx = module.cx;
    let attributes = &cx[module.functions[function].attributes];
    let outcome = module.with_body(function, |module, body| {
        let is_misplaced = |&index: &usize| {
            attributes.param(index).ty("byval").is_some()
                && !matches!(cx.address_space(body.params[index]), Some(AddressSpace::PRIVATE | AddressSpace::GENERIC))
        };
        let copies: Vec<Value> =
            (0..body.params.len()).filter(is_misplaced).map(|index| Value::Param(index as u32)).collect();
        if copies.is_empty() {
            return Ok(());
        }
        let moved = derived_pointers(cx, body, copies);
        if let Some((id, _)) = body.iter().find(|(_, inst)| !allows(module, inst, &moved)) {
            let what = "this use of the address of a parameter that is passed by value outside private memory";
            return Err(refusal(what).at(module, function, body, id));
        }
        let private = |ty| cx.intern_type(Type::Pointer { space: AddressSpace::PRIVATE, pointee: cx.pointee(ty) });
        for &pointer in &moved {
            match pointer {
                Value::Param(index) => body.params[index as usize] = private(body.params[index as usize]),
                Value::Inst(id) => body[id].ty = private(body[id].ty),
                _ => {}
            }
        }
        Ok(())
    });
    outcome.unwrap_or(Ok(()))
}

/// The roots, and the pointers in their address space that are computed from them.
fn derived_pointers(cx: &Context, body: &Body, mut work: Vec<Value>) -> FxHashSet<Value> {
    let mut derived = FxHashMap::<Value, Vec<Value>>::default();
    for (id, inst) in body.iter().filter(|(_, inst)| cx.is_pointer(inst.ty)) {
        if let Op::Gep { .. } | Op::Cast(CastOp::Bitcast) | Op::Phi | Op::Select = inst.op {
            inst.operands.iter().for_each(|&operand| derived.entry(operand).or_default().push(id.into()));
        }
    }
    let mut found = FxHashSet::default();
    while let Some(pointer) = work.pop() {
        if found.insert(pointer) {
            work.extend(derived.remove(&pointer).unwrap_or_default());
        }
    }
    found
}

/// Whether an instruction means the same once the `moved` pointers are private.
fn allows(module: &Module, inst: &Inst, moved: &FxHashSet<Value>) -> bool {
    let cx = module.cx;
    let is_moved = |operand: &Value| moved.contains(operand);
    let fits = |operand: &Value| is_moved(operand) || cx.is_undefined(*operand);
    match inst.op {
        op if op.is_debug() || !inst.operands.iter().any(is_moved) => true,
        Op::Load { .. } => true,
        Op::Store { .. } => !is_moved(&inst.operands[0]),
        Op::Gep { .. } | Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast) => cx.is_pointer(inst.ty),
        Op::Phi => inst.incoming().all(|(value, _)| fits(&value)),
        Op::Select => inst.operands[1..].iter().all(fits),
        Op::ICmp(_) => inst.operands.iter().all(fits),
        Op::Call { .. } => module.callee(inst).is_some_and(|callee| {
            let attributes = &cx[module.functions[callee].attributes];
            let is_copied = |(index, argument)| !is_moved(argument) || attributes.param(index).ty("byval").is_some();
            module.functions[callee].intrinsic.is_some() || inst.arguments().iter().enumerate().all(is_copied)
        }),
        _ => false,
    }
}
