//! Removes `freeze` and `llvm.arithmetic.fence`, along with the permissions that they held back.
//!
//! Core SPIR-V has no `freeze`, and drivers are built on LLVM, where `NoSignedWrap` or a shift by too much makes poison.
//! So whatever a frozen value is computed from is made defined for every input. What memory holds cannot be, so
//! a value that may come from there is stored, and loaded again as `volatile`: no optimiser looks through that.

mod sources;

use rustc_hash::FxHashMap;

use super::emitter::Emitter;
use super::target::Target;
use crate::error::Result;
use crate::ir::*;

const MAKE_POISON: Flags = Flags::NO_SIGNED_WRAP
    .union(Flags::NO_UNSIGNED_WRAP)
    .union(Flags::EXACT)
    .union(Flags::NO_NANS)
    .union(Flags::NO_INFS);

/// On a `freeze`, from [`define_sources`] to [`remove`].
const THROUGH_MEMORY: Flags = Flags::VOLATILE;

/// Makes every instruction defined that a `freeze` of these functions may depend on.
pub fn define_sources<'cx>(
    module: &mut Module<'cx>,
    target: &Target<'cx>,
    functions: impl Iterator<Item = FunctionId>,
) -> Result<()> {
    let mut freezes = Vec::new();
    for function in functions {
        let insts = module.functions[function].body.iter().flat_map(Body::iter);
        let removed = insts.filter(|(_, inst)| inst.op == Op::Freeze && !target.can_freeze(inst.ty));
        freezes.extend(removed.map(|(id, inst)| (id, (function, inst.operands[0]))));
    }
    let sources = sources::find(module, freezes.iter().map(|&(_, frozen)| frozen));
    for (id, (function, _)) in freezes.into_iter().filter(|(_, it)| sources.from_memory.contains(it)) {
        module.with_body(function, |_, body| body[id].flags |= THROUGH_MEMORY);
    }
    for group in sources.instructions.chunk_by(|a, b| a.0 == b.0) {
        let function = group[0].0;
        let Some(body) = &mut module.functions[function].body else { continue };
        let mut unbounded = FxHashMap::default();
        for &(_, id) in group {
            define(target, &mut body[id]);
            unbounded.extend(unbounded_operand(target.cx, body, &body[id]).map(|operand| (id, operand)));
        }
        if unbounded.is_empty() {
            continue;
        }
        let wanted = |op: &Op| matches!(op, Op::Binary(_) | Op::ExtractElement | Op::InsertElement);
        target.rewrite(module, function, wanted, |e, id| {
            if let Some(&(index, bound)) = unbounded.get(&id) {
                let operand = e.body[id].operands[index];
                e.body[id].operands[index] = e.binary_imm(BinaryOp::URem, operand, bound.into());
            }
            Ok(Rewrite::Keep)
        })?;
    }
    Ok(())
}

/// Takes from an instruction each way of giving poison or an undefined value that needs no further instruction.
fn define(target: &Target, inst: &mut Inst) {
    inst.flags -= MAKE_POISON;
    for operand in &mut inst.operands {
        *operand = match *operand {
            Value::Literal(UNDEFINED_LANE) if inst.op == Op::Shuffle => Value::Literal(0),
            _ if inst.op.is_pure() => without_undefined(target.cx, *operand),
            other => other,
        };
    }
    match &mut inst.op {
        Op::Gep { in_bounds, .. } => *in_bounds = false,
        Op::Cast(CastOp::FpToSi | CastOp::FpToUi) if target.is_standard_int(inst.ty) => {
            let saturation = Decoration::new(spirv::Decoration::SaturatedConversion as u32, &[]);
            crate::passes::add_decorations(&mut inst.extras_mut().decorations, vec![saturation]);
        }
        _ => {}
    }
}

/// The position of a shift's amount or of a lane's index, and the bound below which it may fail to stay.
fn unbounded_operand(cx: &Context, body: &Body, inst: &Inst) -> Option<(usize, u32)> {
    let (index, bound) = match inst.op {
        Op::Binary(BinaryOp::Shl | BinaryOp::LShr | BinaryOp::AShr) => (1, cx.int_bits(inst.ty)?),
        Op::ExtractElement => (1, cx.lanes(body.type_of(cx, inst.operands[0]))?),
        Op::InsertElement => (2, cx.lanes(inst.ty)?),
        _ => return None,
    };
    let operand = inst.operands[index];
    let width = cx.int_bits(body.type_of(cx, operand))?;
    let greatest = cx.as_int(operand).unwrap_or(u64::MAX >> 64u32.saturating_sub(width));
    (greatest >= bound.into()).then_some((index, bound))
}

fn without_undefined(cx: &Context, value: Value) -> Value {
    let mut defined = |id: ConstId| cx.is_undefined(id).then(|| cx.zero(cx.const_type(id)));
    value.as_const().map_or(value, |id| cx.map_constant(id, &mut defined).into())
}

/// Follows [`define_sources`].
pub fn remove<'cx>(module: &mut Module<'cx>, target: &Target<'cx>, function: FunctionId) -> Result<()> {
    let replace = |e: &mut Emitter, id: InstId| {
        let (ty, value) = (e.body[id].ty, without_undefined(e.cx, e.body[id].operands[0]));
        if target.can_freeze(ty) {
            return Ok(Rewrite::Keep);
        }
        if !e.body[id].flags.contains(THROUGH_MEMORY) || matches!(e.cx[ty], Type::Target { .. }) {
            return Ok(Rewrite::Replace(value));
        }
        let slot = e.variable(ty, 0);
        e.store(value, slot, 0);
        let load = Inst { flags: Flags::VOLATILE, ..Inst::new(Op::Load { align: 0, atomic: None }, ty, &[slot]) };
        Ok(Rewrite::Replace(e.insert(load)))
    };
    target.rewrite(module, function, |op| *op == Op::Freeze, replace)
}

/// Where an arithmetic fence cannot be written, no operation may be regrouped: a driver looks through several
/// instructions, calls and variables from any one that allows it.
pub fn stop_regrouping(module: &mut Module) {
    for body in module.functions.iter_mut().filter_map(|(_, function)| function.body.as_mut()) {
        body.for_each_mut(|_, inst| inst.flags -= Flags::REASSOCIATE | Flags::CONTRACT | Flags::RECIPROCAL);
    }
}
