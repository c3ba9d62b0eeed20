//! Lowers the selects and the pointer comparisons that the allowed SPIR-V version has no instruction for.

use super::emitter::Emitter;
use super::target::Target;
use crate::error::Result;
use crate::ir::*;

/// Beyond this many members, selecting through memory is shorter than selecting each.
const MOST_MEMBERS: u64 = 16;

#[inline]
pub fn is_unwritable(target: &Target, body: &Body, inst: &Inst) -> bool {
    let cx = target.cx;
    let first = || body.type_of(cx, inst.operands[0]);
    match inst.op {
        Op::ICmp(predicate) => {
            let has_instruction = matches!(predicate, IntPredicate::Eq | IntPredicate::Ne) && inst.ty == TypeId::BOOL;
            (!has_instruction || target.is_before_1_4()) && cx.address_space(first()).is_some()
        }
        Op::Select if cx.target_name(inst.ty).is_some() => true,
        Op::Select => target.is_before_1_4() && first() == TypeId::BOOL && cx.member_count(inst.ty).is_some(),
        _ => false,
    }
}

pub fn lower<'cx>(module: &mut Module<'cx>, target: &Target<'cx>, function: FunctionId) -> Result<()> {
    target.rewrite(
        module,
        function,
        |op| matches!(op, Op::ICmp(_) | Op::Select),
        |e, id| {
            if !is_unwritable(target, e.body, &e.body[id]) {
                return Ok(Rewrite::Keep);
            }
            Ok(Rewrite::Replace(match (e.body[id].op, &e.body[id].operands[..]) {
                (Op::ICmp(predicate), &[left, right]) => {
                    let ty = e.int_shaped(left, e.module.pointer_bits());
                    let [left, right] = [left, right].map(|pointer| e.cast(CastOp::PtrToInt, pointer, ty));
                    e.icmp(predicate, left, right)
                }
                (_, &[condition, if_true, if_false]) => select(e, condition, if_true, if_false),
                _ => return Ok(Rewrite::Keep),
            }))
        },
    )
}

/// No version can select between images, samplers, events and their like.
fn branch(e: &mut Emitter, condition: Value, if_true: Value, if_false: Value) -> Value {
    let (ty, start) = (e.type_of(if_true), e.block);
    let (taken, join) = (e.new_block("select.true"), e.new_block("select.end"));
    e.cond_branch(condition, taken, join);
    e.block = taken;
    e.branch(join);
    e.block = join;
    e.phi(ty, &[(if_true, taken), (if_false, start)])
}

fn select(e: &mut Emitter, condition: Value, if_true: Value, if_false: Value) -> Value {
    let ty = e.type_of(if_true);
    match e.cx.member_count(ty).filter(|_| e.cx.lanes(ty).is_none()) {
        None if e.cx.target_name(ty).is_some() => branch(e, condition, if_true, if_false),
        None => {
            let condition = e.broadcast(condition, ty);
            e.select(condition, if_true, if_false)
        }
        Some(count @ ..=MOST_MEMBERS) => {
            let select_member = |index| {
                let (if_true, if_false) = (e.member(if_true, index), e.member(if_false, index));
                select(e, condition, if_true, if_false)
            };
            let members: Vec<Value> = (0..count as u32).map(select_member).collect();
            e.compose(ty, &members)
        }
        Some(_) => {
            let [if_true, if_false] = [if_true, if_false].map(|value| {
                let variable = e.variable(ty, 0);
                e.store(value, variable, 0);
                variable
            });
            let chosen = e.select(condition, if_true, if_false);
            e.load(ty, chosen, 0)
        }
    }
}
