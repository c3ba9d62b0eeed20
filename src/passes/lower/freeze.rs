//! Removes `freeze` and `llvm.arithmetic.fence`, along with the permissions that they held back.
//!
//! Core SPIR-V has no `freeze`, and drivers are built on LLVM, where `NoSignedWrap` or a shift by too much makes poison.
//! So whatever a frozen value is computed from is made defined for every input. That is found by walking from each
//! `freeze` to its operands: also into callers, callees and stores, since a driver inlines and forwards those.

use rustc_hash::{FxHashMap, FxHashSet};

use super::emitter::Emitter;
use super::target::Target;
use crate::error::Result;
use crate::ir::*;

const MAKE_POISON: Flags = Flags::NO_SIGNED_WRAP
    .union(Flags::NO_UNSIGNED_WRAP)
    .union(Flags::EXACT)
    .union(Flags::NO_NANS)
    .union(Flags::NO_INFS);

/// A value of a function.
type Local = (FunctionId, Value);

/// Makes every instruction defined that a `freeze` of these functions may depend on.
pub fn define_sources<'cx>(
    module: &mut Module<'cx>,
    target: &Target<'cx>,
    functions: impl Iterator<Item = FunctionId>,
) -> Result<()> {
    let mut walk = Walk { module, work: Vec::new(), calls: None, stores: None };
    for function in functions {
        let freezes = walk.insts(function).filter(|inst| inst.op == Op::Freeze && !target.can_freeze(inst.ty));
        walk.work.extend(freezes.map(|inst| (function, inst.operands[0])));
    }
    let mut sources: Vec<_> = walk.sources().into_iter().collect();
    sources.sort_unstable();
    for group in sources.chunk_by(|a, b| a.0 == b.0) {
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

struct Walk<'m, 'cx> {
    module: &'m Module<'cx>,
    work: Vec<Local>,
    /// The calls of each function, once a parameter is reached.
    calls: Option<FxHashMap<FunctionId, Vec<(FunctionId, &'m Inst)>>>,
    /// The stored values that no load has reached yet, by address space, once a load is reached.
    stores: Option<FxHashMap<AddressSpace, Vec<Local>>>,
}

impl<'m, 'cx> Walk<'m, 'cx> {
    fn insts(&self, function: FunctionId) -> impl Iterator<Item = &'m Inst> + use<'m, 'cx> {
        self.module.functions[function].body.iter().flat_map(Body::iter).map(|(_, inst)| inst)
    }

    fn sources(mut self) -> FxHashSet<(FunctionId, InstId)> {
        let (module, cx) = (self.module, self.module.cx);
        let (mut sources, mut params, mut returns) = (FxHashSet::default(), FxHashSet::default(), FxHashSet::default());
        while let Some((function, value)) = self.work.pop() {
            let Function { body: Some(body), attributes, .. } = &module.functions[function] else { continue };
            match value {
                Value::Param(index)
                    if params.insert((function, index)) && !cx[*attributes].param(index as usize).has("noundef") =>
                {
                    self.reach_arguments(function, index as usize);
                }
                Value::Inst(id) if body[id].op != Op::Freeze && sources.insert((function, id)) => {
                    let inst = &body[id];
                    match module.callee(inst).filter(|&callee| !module.functions[callee].is_declaration()) {
                        Some(callee) if returns.insert(callee) => self.reach_results(callee),
                        Some(_) => {}
                        None if matches!(inst.op, Op::Load { .. }) => {
                            self.reach_stores(space_of(cx, body, inst.operands[0]))
                        }
                        None => self.work.extend(inst.operands.iter().map(|&operand| (function, operand))),
                    }
                }
                _ => {}
            }
        }
        sources
    }

    fn reach_arguments(&mut self, function: FunctionId, index: usize) {
        let module = self.module;
        let calls = self.calls.get_or_insert_with(|| {
            let mut calls = FxHashMap::<_, Vec<_>>::default();
            for (caller, body) in module.bodies() {
                for (callee, inst) in body.special().filter_map(|(_, inst)| Some((module.callee(inst)?, inst))) {
                    calls.entry(callee).or_default().push((caller, inst));
                }
            }
            calls
        });
        let calls = calls.get(&function).into_iter().flatten();
        self.work.extend(calls.filter_map(|&(caller, call)| Some((caller, *call.arguments().get(index)?))));
    }

    fn reach_results(&mut self, callee: FunctionId) {
        if !self.module.cx[self.module.functions[callee].attributes].result.has("noundef") {
            let results = self.insts(callee).filter(|inst| inst.op == Op::Return).flat_map(|inst| &inst.operands);
            self.work.extend(results.map(|&result| (callee, result)));
        }
    }

    fn reach_stores(&mut self, loaded: AddressSpace) {
        let module = self.module;
        let stores = self.stores.get_or_insert_with(|| {
            let mut stores = FxHashMap::<_, Vec<_>>::default();
            for (function, body) in module.bodies() {
                for (_, inst) in body.iter().filter(|(_, inst)| matches!(inst.op, Op::Store { .. })) {
                    let space = space_of(module.cx, body, inst.operands[1]);
                    stores.entry(space).or_default().push((function, inst.operands[0]));
                }
            }
            stores
        });
        for (&space, values) in stores {
            if space == loaded || [space, loaded].contains(&AddressSpace::GENERIC) {
                self.work.append(values);
            }
        }
    }
}

fn space_of(cx: &Context, body: &Body, pointer: Value) -> AddressSpace {
    cx.address_space(body.type_of(cx, pointer)).unwrap_or_default()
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

/// Follows [`define_sources`], after which only a constant operand can be undefined.
pub fn remove<'cx>(module: &mut Module<'cx>, target: &Target<'cx>, function: FunctionId) -> Result<()> {
    let replace = |e: &mut Emitter, id: InstId| match target.can_freeze(e.body[id].ty) {
        true => Ok(Rewrite::Keep),
        false => Ok(Rewrite::Replace(without_undefined(e.cx, e.body[id].operands[0]))),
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
