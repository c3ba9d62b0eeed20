//! Which functions call which.

use super::{Body, FunctionId, Module, SideTable};

/// The direct calls among the functions that a module defines.
pub struct CallGraph {
    /// The defined functions that each calls, each once.
    pub callees: SideTable<FunctionId, Vec<FunctionId>>,
    /// The functions that call each defined one, each once.
    pub callers: SideTable<FunctionId, Vec<FunctionId>>,
    /// The defined functions, each after those that it calls, as far as recursion allows.
    pub bottom_up: Vec<FunctionId>,
    /// A function that takes part in recursion, if the module has any.
    pub recursive: Option<FunctionId>,
}

impl CallGraph {
    pub fn new(module: &Module) -> Self {
        let [mut callees, mut callers] = [(); 2].map(|()| SideTable::<FunctionId, Vec<FunctionId>>::default());
        let mut work = Vec::new();
        let defined_callees = |id, body: &Body| {
            let called = body.calls().filter_map(|(_, inst)| module.callee(inst));
            (id, called.filter(|&callee| !module.functions[callee].is_declaration()).collect())
        };
        for (id, called) in module.map_bodies(defined_callees) {
            callees[id] = called;
            callees[id].sort_unstable();
            callees[id].dedup();
            callees[id].iter().for_each(|&callee| callers[callee].push(id));
            work.push((id, false));
        }

        work.reverse();
        let [mut entered, mut left] = [(); 2].map(|()| SideTable::<FunctionId, bool>::default());
        let (mut bottom_up, mut recursive) = (Vec::new(), None);
        while let Some((id, callees_are_done)) = work.pop() {
            if callees_are_done {
                left[id] = true;
                bottom_up.push(id);
            } else if !std::mem::replace(&mut entered[id], true) {
                work.push((id, true));
                work.extend(callees[id].iter().rev().map(|&callee| (callee, false)));
            } else if !left[id] {
                recursive.get_or_insert(id);
            }
        }
        Self { callees, callers, bottom_up, recursive }
    }

    /// The defined functions for which `holds` is true, or that reach one for which it is.
    pub fn reaching(&self, mut holds: impl FnMut(FunctionId) -> bool) -> SideTable<FunctionId, bool> {
        let (mut reaches, mut work) = (SideTable::<FunctionId, bool>::default(), Vec::new());
        for &id in &self.bottom_up {
            work.extend((!reaches[id] && holds(id)).then_some(id));
            while let Some(id) = work.pop() {
                if !std::mem::replace(&mut reaches[id], true) {
                    work.extend(&self.callers[id]);
                }
            }
        }
        reaches
    }
}
