//! Takes apart the vectors that SPIR-V lacks: those of other lengths, of odd integers, and of pointers.

use std::rc::Rc;

use super::emitter::Emitter;
use super::needs::Needs;
use super::retype::{Kind, Parts, Split, retype};
use super::target::Target;
use crate::error::Result;
use crate::grammar::Extension;
use crate::ir::*;

pub fn lower<'cx>(module: &mut Module<'cx>, target: &Target<'cx>, function: FunctionId) -> Result<()> {
    let vectors = module.functions[function].body.as_ref().map(Vectors::of).unwrap_or_default();
    retype(vectors, module, target, function)
}

/// `SPV_INTEL_masked_gather_scatter` has vectors of pointers, but the validator lets no instruction compute one.
pub fn computes_pointers(cx: &Context, inst: &Inst) -> bool {
    matches!(inst.op, Op::Gep { .. } | Op::Cast(_))
        && cx.lanes(inst.ty).is_some()
        && cx.address_space(inst.ty).is_some()
}

pub fn compute_pointers_singly<'cx>(
    module: &mut Module<'cx>,
    target: &Target<'cx>,
    function: FunctionId,
) -> Result<()> {
    target.rewrite(module, function, Op::is_pure, |e, id| {
        if !computes_pointers(e.cx, &e.body[id]) {
            return Ok(Rewrite::Keep);
        }
        let inst = e.body[id].clone();
        let operands: Vec<Rc<[Value]>> = inst.operands.iter().map(|&operand| e.lanes(operand).into()).collect();
        let lanes = lane_by_lane(e, &inst, &operands);
        Ok(Rewrite::Replace(e.compose(inst.ty, &lanes)))
    })
}

/// A chain of `insertelement`s fills in one list of lanes, since a list for each link would take quadratic memory.
#[derive(Default)]
struct Vectors {
    /// The `insertelement`s that only the next one uses.
    is_link: SideTable<InstId, bool>,
    /// The lanes of each link that has been lowered, until the next takes them.
    unfinished: SideTable<InstId, Option<Vec<Value>>>,
}

impl Vectors {
    fn of(body: &Body) -> Self {
        let (uses, mut is_earlier, mut vectors) = (body.use_counts(), SideTable::default(), Self::default());
        for (id, inst) in body.iter().filter(|(_, inst)| inst.op == Op::InsertElement) {
            if let Some(source) = inst.operands[0].as_inst() {
                vectors.is_link[source] = is_earlier[source] && uses[source] == 1;
            }
            is_earlier[id] = true;
        }
        vectors
    }
}

impl Kind for Vectors {
    const NEEDS: Needs = Needs::VECTORS;
    const EXTENSION: Extension = Extension::SPV_EXT_long_vector;

    fn split(target: &Target, ty: TypeId) -> Option<Split> {
        let count = target.cx.lanes(ty).filter(|_| target.lacks_vector(ty))?;
        Some(Split { part: target.cx.scalar(ty), count })
    }

    fn constant_part(cx: &Context, constant: ConstId, _: Split, index: u32) -> Option<ConstId> {
        cx.const_member(constant, index.into())
    }

    fn expand(parts: &mut Parts<Self>, e: &mut Emitter, id: InstId) -> Result<Option<Rewrite>> {
        let inst = e.body[id].clone();
        let lanes = match (inst.op, &inst.operands[..]) {
            (Op::ExtractElement, &[vector, index]) => {
                let lanes = match e.cx.as_int(index).and_then(|lane| u32::try_from(lane).ok()) {
                    Some(lane) if Some(lane) < e.cx.lanes(e.type_of(vector)) => parts.pick(e, vector, &[lane])?.into(),
                    _ => parts.lanes(e, vector)?,
                };
                return Ok(Some(Rewrite::Replace(extract(e, &lanes, index))));
            }
            (Op::InsertElement, &[vector, element, index]) => {
                let unfinished = vector.as_inst().and_then(|link| parts.kind.unfinished[link].take());
                let mut lanes = unfinished.map_or_else(|| parts.lanes(e, vector).map(|lanes| lanes.to_vec()), Ok)?;
                match e.cx.as_int(index) {
                    Some(lane) => lanes.get_mut(lane as usize).into_iter().for_each(|old| *old = element),
                    None => (0..).zip(&mut lanes).for_each(|(lane, old)| *old = if_lane(e, index, lane, element, *old)),
                }
                if parts.kind.is_link[id] {
                    parts.kind.unfinished[id] = Some(lanes);
                    return Ok(Some(Rewrite::Remove));
                }
                lanes
            }
            (Op::Shuffle, &[first, second, ..]) => parts.shuffle(e, &inst, [first, second])?,
            (op, operands) if op.is_pure() => {
                let operands = operands.iter().map(|&operand| parts.lanes(e, operand)).collect::<Result<Vec<_>>>()?;
                lane_by_lane(e, &inst, &operands)
            }
            _ => return Ok(None),
        };
        Ok(Some(Rewrite::Replace(match Self::split(e.target, inst.ty) {
            Some(split) => parts.join(e, inst.ty, split, lanes),
            None => e.compose(inst.ty, &lanes),
        })))
    }
}

impl Parts<Vectors> {
    fn lanes(&mut self, e: &mut Emitter, value: Value) -> Result<Rc<[Value]>> {
        match Vectors::split(e.target, e.type_of(value)) {
            Some(split) => self.of(e, value, split),
            None => Ok(e.lanes(value).into()),
        }
    }

    fn pick(&mut self, e: &mut Emitter, value: Value, lanes: &[u32]) -> Result<Vec<Value>> {
        match Vectors::split(e.target, e.type_of(value)) {
            Some(split) => self.some_of(e, value, split, lanes),
            None => Ok(lanes.iter().map(|&lane| e.member(value, lane)).collect()),
        }
    }

    /// Reads each lane that the mask names once, and no other.
    fn shuffle(&mut self, e: &mut Emitter, inst: &Inst, sources: [Value; 2]) -> Result<Vec<Value>> {
        let count = e.cx.lanes(e.type_of(sources[0])).unwrap_or(1);
        let mut named: Vec<u32> = inst.literals().filter(|&lane| lane < 2 * count).collect();
        named.sort_unstable();
        named.dedup();
        let (first, second) = named.split_at(named.partition_point(|&lane| lane < count));
        let second: Vec<u32> = second.iter().map(|lane| lane - count).collect();
        let values = [self.pick(e, sources[0], first)?, self.pick(e, sources[1], &second)?].concat();
        let undefined = e.cx.undef(e.cx.scalar(inst.ty)).into();
        Ok(inst.literals().map(|lane| named.binary_search(&lane).map_or(undefined, |at| values[at])).collect())
    }
}

/// Repeats an operation on each lane of its operands. A scalar operand has one lane, which serves for all.
fn lane_by_lane(e: &mut Emitter, inst: &Inst, operands: &[Rc<[Value]>]) -> Vec<Value> {
    let (ty, count) = (e.cx.scalar(inst.ty), e.cx.lanes(inst.ty).unwrap_or(1) as usize);
    let one_lane = |lane: usize| {
        let operands = operands.iter().map(|lanes| lanes[lane % lanes.len()]).collect();
        e.insert(Inst { ty, operands, name: None, extras: inst.extras.clone(), ..*inst })
    };
    (0..count).map(one_lane).collect()
}

fn extract(e: &mut Emitter, lanes: &[Value], index: Value) -> Value {
    (1..).zip(&lanes[1..]).fold(lanes[0], |otherwise, (lane, &value)| if_lane(e, index, lane, value, otherwise))
}

/// `chosen` if `index` is this lane, and `otherwise` if not.
fn if_lane(e: &mut Emitter, index: Value, lane: u64, chosen: Value, otherwise: Value) -> Value {
    match e.cx.as_int(index) {
        Some(known) if known == lane => chosen,
        None if lane.unbounded_shr(e.width(index)) == 0 => {
            let is_lane = e.icmp_imm(IntPredicate::Eq, index, lane as i64);
            e.select(is_lane, chosen, otherwise)
        }
        _ => otherwise,
    }
}
