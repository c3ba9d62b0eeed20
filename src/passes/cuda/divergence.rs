//! Finds the kernels in which some threads may miss a barrier, as after the usual `if (i >= n) return`.
//!
//! PTX does not wait for a thread that has exited, and OpenCL needs all of them at the same barrier. A value is
//! *divergent* if it may differ between the threads of a block: it comes from the thread's index, an atomic or its own
//! memory, or is computed between a branch on such a value and the block where the ways meet again. A barrier there
//! may be missed. A function is judged once for all its callers.

use super::barriers::is_barrier;
use super::warps::Primitive;
use crate::ir::*;
use crate::mapping::mangling::base_name;
use crate::passes::UNMATCHED_BARRIERS;

/// Asks `traps` to rebuild those kernels. Address spaces must be known.
pub fn mark_unmatched_barriers(module: &mut Module) {
    let (cx, calls) = (module.cx, CallGraph::new(module));
    let waits =
        calls.reaching(|id| module.functions[id].body.iter().flat_map(Body::special).any(|(_, inst)| is_barrier(inst)));
    if !calls.bottom_up.iter().any(|&id| waits[id]) {
        return;
    }
    let mut facts = Facts { waits, ..Facts::default() };
    // Callers first, so that most functions are looked at only once or twice.
    let mut is_stale = SideTable::<FunctionId, bool>::default();
    calls.bottom_up.iter().for_each(|&id| is_stale[id] = true);
    while calls.bottom_up.iter().any(|&id| is_stale[id]) {
        for &id in calls.bottom_up.iter().rev().chain(&calls.bottom_up) {
            if std::mem::take(&mut is_stale[id]) {
                facts.learn(module, id, &calls).into_iter().for_each(|affected| is_stale[affected] = true);
            }
        }
    }
    let is_unmatched = calls.reaching(|id| facts.misses_barrier[id]);
    let mark = Attribute::String(cx.symbol(UNMATCHED_BARRIERS), cx.symbol(""));
    for (_, kernel) in module.functions.iter_mut().filter(|(id, function)| function.is_kernel() && is_unmatched[*id]) {
        kernel.attributes = cx.edit_attributes(kernel.attributes, |list| list.function.add(mark));
    }
}

/// Its result is the same for the whole block, whatever its operand.
fn is_block_sum(inst: &Inst) -> bool {
    inst.op == Op::spirv(spirv::Op::GroupIAdd)
}

#[derive(Default)]
struct Facts {
    /// Whether it reaches a barrier.
    waits: SideTable<FunctionId, bool>,
    divergent_params: SideTable<FunctionId, Vec<u32>>,
    divergent_result: SideTable<FunctionId, bool>,
    misses_barrier: SideTable<FunctionId, bool>,
}

impl Facts {
    /// Looks at one function, and gives those for which that changes something.
    fn learn(&mut self, module: &Module, id: FunctionId, calls: &CallGraph) -> Vec<FunctionId> {
        let Some(body) = &module.functions[id].body else { return Vec::new() };
        let sources = body.iter().filter(|(_, inst)| self.is_source(module, id, body, inst)).map(|(at, _)| at);
        let follows_operands = |inst: &Inst| {
            !is_block_sum(inst) && module.callee(inst).is_none_or(|callee| module.functions[callee].is_declaration())
        };
        let Spread { values, rejoins } = Spread::from(body, sources.collect(), follows_operands);
        let is_divergent = |value: &Value| match *value {
            Value::Param(index) => self.divergent_params[id].contains(&index),
            other => other.as_inst().is_some_and(|inst| values[inst]),
        };
        let (mut passed, mut returns_divergent, mut misses_barrier) = (Vec::new(), false, false);
        for &block in &body.layout {
            let is_parted = rejoins[block].is_some();
            for inst in body[block].insts.iter().map(|&at| &body[at]) {
                let callee = module.callee(inst).filter(|&callee| !module.functions[callee].is_declaration());
                misses_barrier |= is_parted && (is_barrier(inst) || callee.is_some_and(|callee| self.waits[callee]));
                returns_divergent |=
                    inst.op == Op::Return && inst.operands.iter().any(|value| is_parted || is_divergent(value));
                if let Some(callee) = callee {
                    passed.extend(
                        (0..)
                            .zip(inst.arguments())
                            .filter(|(_, value)| is_divergent(value))
                            .map(|(index, _)| (callee, index)),
                    );
                }
            }
        }
        self.misses_barrier[id] = misses_barrier;
        let mut affected = Vec::new();
        if returns_divergent && !std::mem::replace(&mut self.divergent_result[id], true) {
            affected.extend(&calls.callers[id]);
        }
        for (callee, index) in passed {
            if !self.divergent_params[callee].contains(&index) {
                self.divergent_params[callee].push(index);
                affected.push(callee);
            }
        }
        affected
    }

    /// Whether an instruction is divergent whatever the other instructions are.
    fn is_source(&self, module: &Module, function: FunctionId, body: &Body, inst: &Inst) -> bool {
        let has_divergent_param = || {
            inst.operands
                .iter()
                .any(|value| matches!(value, Value::Param(index) if self.divergent_params[function].contains(index)))
        };
        match (inst.op, module.callee(inst)) {
            (_, Some(callee)) if !module.functions[callee].is_declaration() => self.divergent_result[callee],
            (_, Some(callee)) => {
                let name = base_name(module.function_name(callee));
                matches!(name, "get_local_id" | "get_local_linear_id")
                    || Primitive::of(module, inst).is_some()
                    || has_divergent_param()
            }
            _ if is_block_sum(inst) => false,
            (Op::Load { atomic: None, .. }, _) => {
                let space = module.cx.address_space(body.type_of(module.cx, inst.operands[0]));
                let may_be_own = matches!(space, Some(AddressSpace::PRIVATE | AddressSpace::GENERIC));
                let is_argument = module.functions[function].is_kernel() && is_in_parameter(body, inst.operands[0]);
                (may_be_own && !is_argument) || has_divergent_param()
            }
            (Op::Load { .. } | Op::AtomicRmw { .. } | Op::CmpXchg { .. } | Op::Spirv { .. }, _) => true,
            _ => has_divergent_param(),
        }
    }
}

fn is_in_parameter(body: &Body, pointer: Value) -> bool {
    let base = |&value: &Value| {
        body.definition(value)
            .filter(|inst| matches!(inst.op, Op::Gep { .. } | Op::Cast(_)))
            .map(|inst| inst.operands[0])
    };
    // Bounded, since an unreachable instruction may use itself.
    std::iter::successors(Some(pointer), base).take(body.insts.len() + 1).any(|value| matches!(value, Value::Param(_)))
}

/// How far divergence gets in one body.
struct Spread {
    values: SideTable<InstId, bool>,
    /// For each block that only some threads may run, the block where they meet the others again.
    rejoins: SideTable<BlockId, Option<BlockId>>,
}

impl Spread {
    fn from(body: &Body, mut work: Vec<InstId>, follows_operands: impl Fn(&Inst) -> bool) -> Self {
        let (mut users, mut ended) =
            (SideTable::<InstId, Vec<InstId>>::default(), SideTable::<InstId, Option<BlockId>>::default());
        for (id, inst) in body.iter().filter(|(_, inst)| follows_operands(inst)) {
            inst.operands.iter().filter_map(|operand| operand.as_inst()).for_each(|used| users[used].push(id));
        }
        for &block in &body.layout {
            body.terminator(block).into_iter().for_each(|last| ended[last] = Some(block));
        }
        let reversed = reversed(body);
        let post_dominators = Dominators::new(&reversed, &reversed.predecessors());
        let mut spread = Self { values: SideTable::default(), rejoins: SideTable::default() };
        while let Some(id) = work.pop() {
            if std::mem::replace(&mut spread.values[id], true) {
                continue;
            }
            work.extend(&users[id]);
            let Some(fork) = ended[id].filter(|&block| spread.rejoins[block].is_none()) else { continue };
            let join = post_dominators.immediate(fork).unwrap_or(reversed.entry());
            // Where the other ways only trap, the threads that go on are still together.
            let goes_on = |&way: &BlockId| post_dominators.is_reachable(way) || !post_dominators.is_reachable(fork);
            let mut ways: Vec<BlockId> = body.successors(fork).filter(goes_on).collect();
            if ways.iter().all(|&way| way == ways[0]) {
                continue;
            }
            if join != reversed.entry() {
                work.extend(body.phis(join));
            }
            while let Some(block) = ways.pop() {
                if block != join && spread.rejoins[block].replace(join) != Some(join) {
                    work.extend(&body[block].insts);
                    ways.extend(body.successors(block));
                }
            }
        }
        spread
    }
}

/// The same blocks with each edge turned round, and a new entry that leads to the returns.
fn reversed(body: &Body) -> Body {
    let (mut reversed, predecessors) = (Body::default(), body.predecessors());
    let mut add = |targets: Vec<Value>| {
        let block = reversed.append_block(None);
        reversed.append(block, Inst::new(Op::Switch, TypeId::VOID, &targets));
    };
    body.blocks.ids().for_each(|block| add(predecessors[block].iter().map(|&source| source.into()).collect()));
    let returns = |&&block: &&BlockId| body.terminator(block).is_some_and(|last| body[last].op == Op::Return);
    add(body.layout.iter().filter(returns).map(|&block| block.into()).collect());
    reversed.layout.rotate_right(1);
    reversed
}
