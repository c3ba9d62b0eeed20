//! Finding the constant strings that a pointer may point to. OpenCL's `printf` takes no others.

use rustc_hash::FxHashSet;

use super::CallSite;
use crate::ir::*;

/// A string, and its address as a variable and an offset.
pub struct Text {
    pub bytes: Vec<u8>,
    pub variable: Value,
    pub offset: u64,
}

/// Each string that `pointer` may be, if all are constant. The optimiser merges calls that differ only in a string,
/// and then chooses it with a `select` or a `phi`, or from a table.
pub fn possible(call: &CallSite, pointer: Value) -> Option<Vec<Text>> {
    let (cx, body) = (call.cx(), &*call.builder.body);
    let (mut texts, mut seen, mut work) = (Vec::new(), FxHashSet::default(), vec![pointer]);
    while let Some(pointer) = work.pop() {
        let (base, offset) = split_address(call, pointer);
        match body.definition(base).map(|inst| (inst, inst.op)) {
            _ if !seen.insert((base, offset)) || cx.is_undefined(base) => {}
            Some((inst, Op::Select)) if offset == 0 => work.extend(&inst.operands[1..]),
            Some((inst, Op::Phi)) if offset == 0 => work.extend(inst.incoming().map(|(value, _)| value)),
            Some((inst, Op::Load { .. })) if offset == 0 => work.extend(table(call, inst.operands[0])?),
            _ => {
                let whole = cx.as_c_string(contents(call, base)?)?;
                texts.push(Text { bytes: whole.get(offset as usize..)?.to_vec(), variable: base, offset });
            }
        }
    }
    (!texts.is_empty()).then_some(texts)
}

/// What a variable holds, if nothing can change it.
fn contents(call: &CallSite, variable: Value) -> Option<ConstId> {
    let Constant::Global(id) = call.cx()[variable.as_const()?] else { return None };
    let global = &call.module.globals[id];
    global.initializer.filter(|_| global.constant)
}

/// The pointers in the constant array that `element` points into.
fn table(call: &CallSite, element: Value) -> Option<Vec<Value>> {
    let (cx, element) = (call.cx(), split_address(call, element).0);
    let indexing = call.builder.body.definition(element).filter(|inst| matches!(inst.op, Op::Gep { .. }));
    let array = indexing.map_or(element, |inst| split_address(call, inst.operands[0]).0);
    let Constant::Aggregate(members) = &cx[contents(call, array)?] else { return None };
    members.iter().map(|&member| cx.is_pointer(cx.const_type(member)).then_some(member.into())).collect()
}

/// What a block last stored at an offset from `buffer`.
pub fn last_stored(call: &CallSite, block: BlockId, buffer: Value, offset: u64) -> Option<Value> {
    let (body, (base, start)) = (&*call.builder.body, split_address(call, buffer));
    body[block].insts.iter().rev().find_map(|&id| match (body[id].op, &body[id].operands[..]) {
        (Op::Store { .. }, &[value, place]) if split_address(call, place) == (base, start.wrapping_add(offset)) => {
            Some(value)
        }
        _ => None,
    })
}

fn split_address(call: &CallSite, pointer: Value) -> (Value, u64) {
    call.module.layout().split_address(call.builder.body, pointer)
}
