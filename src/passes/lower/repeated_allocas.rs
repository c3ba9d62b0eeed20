//! An `alloca` in a loop gives new memory each time, and a SPIR-V variable is one for the whole call.
//!
//! One variable will do if nothing can hold the old address when the `alloca` runs again, or if the memory is
//! released before that. Otherwise only a variable-length array says the same.

use rustc_hash::FxHashSet;

use super::allocas::VARIABLE_LENGTH_ARRAYS;
use super::target::Target;
use crate::error::{Error, ErrorKind, Result};
use crate::ir::*;

pub fn lower<'cx>(module: &mut Module<'cx>, target: &Target<'cx>, function: FunctionId) -> Result<()> {
    let Some(body) = module.functions[function].body.as_ref() else { return Ok(()) };
    if needing_new_memory(module, body).is_empty() {
        return Ok(());
    }
    // The address may only be kept in a variable for a moment.
    module.with_body(function, |module, body| module.promote_variables(body));
    let fresh =
        module.functions[function].body.as_ref().map(|body| needing_new_memory(module, body)).unwrap_or_default();
    target.rewrite(
        module,
        function,
        |op| matches!(op, Op::Alloca { .. }),
        |e, id| {
            let (&Op::Alloca { allocated, align }, true) = (&e.body[id].op, fresh.contains(&id)) else {
                return Ok(Rewrite::Keep);
            };
            if !target.options.allows(VARIABLE_LENGTH_ARRAYS) {
                let message = "an alloca in a loop needs new memory each time, since its address is kept";
                return Err(
                    Error::new(ErrorKind::InvalidInstruction, message).with_extension_help(VARIABLE_LENGTH_ARRAYS)
                );
            }
            let count = e.body[id].operands.first().copied().unwrap_or_else(|| e.cx.i32(1).into());
            Ok(Rewrite::Replace(super::allocas::variable_length_array(e, allocated, count, align)))
        },
    )
}

fn needing_new_memory(module: &Module, body: &Body) -> FxHashSet<InstId> {
    let is_cyclic = body.blocks_on_cycles();
    let in_loops = body.layout.iter().filter(|&&block| is_cyclic[block]).flat_map(|&block| &body[block].insts);
    let is_fixed = |inst: &Inst| {
        matches!(inst.op, Op::Alloca { .. }) && inst.operands.iter().all(|count| count.as_const().is_some())
    };
    let repeated: Vec<InstId> = in_loops.copied().filter(|&id| is_fixed(&body[id])).collect();
    if repeated.is_empty() {
        return FxHashSet::default();
    }
    let mut places = SideTable::default();
    for &block in &body.layout {
        body[block].insts.iter().enumerate().for_each(|(index, &id)| places[id] = Some((block, index)));
    }
    let dominators = Dominators::new(body, &body.predecessors());
    let flow = Flow { module, body, places, dominators, is_cyclic };
    let (users, mut harmless) = (users(body), FxHashSet::default());
    let is_kept = |&id: &InstId| {
        let carries_over = |phi| flow.carries_over(id, phi);
        is_kept(module, body, &users, id.into(), &carries_over, &mut harmless, 0) && !flow.is_released(id)
    };
    repeated.into_iter().filter(is_kept).collect()
}

type Users = rustc_hash::FxHashMap<Value, Vec<InstId>>;

fn users(body: &Body) -> Users {
    let mut users = Users::default();
    for (id, inst) in body.iter().filter(|(_, inst)| !inst.op.is_debug()) {
        let locals = inst.operands.iter().filter(|operand| matches!(operand, Value::Inst(_) | Value::Param(_)));
        locals.for_each(|&operand| users.entry(operand).or_default().push(id));
    }
    users
}

/// Whether an address may get into memory, or into a phi that `carries_over`. `harmless` holds the parameters of
/// callees that are known not to keep theirs, or are being looked at.
fn is_kept(
    module: &Module,
    body: &Body,
    users: &Users,
    address: Value,
    carries_over: &dyn Fn(InstId) -> bool,
    harmless: &mut FxHashSet<(FunctionId, usize)>,
    depth: u32,
) -> bool {
    let (cx, mut work, mut seen) = (module.cx, vec![address], FxHashSet::default());
    while let Some(value) = work.pop() {
        for &id in users.get(&value).into_iter().flatten() {
            let user = &body[id];
            let (escapes, flows_on) = match user.op {
                Op::Phi => (carries_over(id), true),
                Op::ICmp(_) | Op::Load { .. } => (false, false),
                Op::Store { .. } => (user.operands[0] == value, false),
                Op::AtomicRmw { .. } | Op::CmpXchg { .. } => (user.operands[1..].contains(&value), false),
                Op::Call { attributes, .. } if module.called_intrinsic(user).is_none() => {
                    let mut passed = (0..).zip(user.arguments()).filter(|&(_, &argument)| argument == value);
                    let keeps = passed.any(|(index, _)| {
                        !only_borrows(cx[attributes].param(index))
                            && module
                                .callee(user)
                                .is_none_or(|callee| callee_keeps(module, callee, index, harmless, depth))
                    });
                    // A narrower number cannot be the address again.
                    (keeps, cx.scalar_bits(user.ty).is_none() || user.ty == module.size_type())
                }
                Op::Call { .. } | Op::Spirv { .. } => (false, cx.is_pointer(user.ty)),
                _ => (false, true),
            };
            if escapes {
                return true;
            }
            work.extend((flows_on && seen.insert(id)).then_some(Value::Inst(id)));
        }
    }
    false
}

fn only_borrows(parameter: &AttributeSet) -> bool {
    ["nocapture", "byval", "sret"].iter().any(|name| parameter.has(name))
}

fn callee_keeps(
    module: &Module,
    callee: FunctionId,
    index: usize,
    harmless: &mut FxHashSet<(FunctionId, usize)>,
    depth: u32,
) -> bool {
    let function = &module.functions[callee];
    if only_borrows(module.cx[function.attributes].param(index)) || !harmless.insert((callee, index)) {
        return false;
    }
    let keeps = function.body.as_ref().filter(|_| depth < limits::NESTING.most).is_none_or(|body| {
        is_kept(module, body, &users(body), Value::Param(index as u32), &|_| false, harmless, depth + 1)
    });
    if keeps {
        harmless.clear();
    }
    keeps
}

struct Flow<'a, 'cx> {
    module: &'a Module<'cx>,
    body: &'a Body,
    /// Each instruction's block, and its index there.
    places: SideTable<InstId, Option<(BlockId, usize)>>,
    dominators: Dominators,
    is_cyclic: SideTable<BlockId, bool>,
}

impl Flow<'_, '_> {
    fn precedes(&self, first: InstId, second: InstId) -> bool {
        self.places[first].zip(self.places[second]).is_some_and(|((above, early), (below, late))| {
            if above == below { early < late } else { self.dominators.dominates(above, below) }
        })
    }

    /// Whether a phi may still be in use when the `alloca` runs again.
    fn carries_over(&self, alloca: InstId, phi: InstId) -> bool {
        self.places[phi].is_some_and(|(block, _)| self.is_cyclic[block]) && !self.precedes(alloca, phi)
    }

    /// Whether the memory's life ends on every way from the `alloca` back to it.
    fn is_released(&self, alloca: InstId) -> bool {
        let (body, Some((home, index))) = (self.body, self.places[alloca]) else { return false };
        let releases = |&id: &InstId| match (self.module.called_intrinsic(&body[id]), body[id].operands.last()) {
            (Some(Intrinsic::LifetimeEnd), Some(&object)) => {
                body.strip_pointer_casts(self.module.cx, object) == alloca.into()
            }
            (Some(Intrinsic::StackRestore), Some(&Value::Inst(save))) => self.precedes(save, alloca),
            _ => false,
        };
        let (mut seen, mut work) = (FxHashSet::default(), vec![(home, index)]);
        while let Some((block, start)) = work.pop() {
            if !body[block].insts[start..].iter().any(releases) {
                work.extend(body.successors(block).filter(|&next| seen.insert(next)).map(|next| (next, 0)));
            }
        }
        !seen.contains(&home) || body[home].insts[..index].iter().any(releases)
    }
}
