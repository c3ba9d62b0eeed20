//! Which functions call which.

use super::{FunctionId, Module, SideTable};

/// The direct calls among the functions that a module defines.
pub struct CallGraph {
    /// The defined functions that each calls, each once.
    pub callees: SideTable<FunctionId, Vec<FunctionId>>,
    /// The defined functions, each after those that it calls.
    pub bottom_up: Vec<FunctionId>,
}

impl CallGraph {
    /// If the module has recursion, the error is a function that takes part in it.
    pub fn new(module: &Module) -> Result<Self, FunctionId> {
        let mut callees = SideTable::<FunctionId, Vec<FunctionId>>::default();
        let mut roots = Vec::new();
        for (id, function) in module.functions.iter() {
            let Some(body) = &function.body else { continue };
            let called = body.special().filter_map(|(_, inst)| module.callee(inst));
            callees[id] = called.filter(|&callee| !module.functions[callee].is_declaration()).collect();
            callees[id].sort_unstable();
            callees[id].dedup();
            roots.push(id);
        }

        let [mut entered, mut left] = [(); 2].map(|()| SideTable::<FunctionId, bool>::default());
        let mut work: Vec<_> = roots.into_iter().rev().map(|id| (id, false)).collect();
        let mut bottom_up = Vec::new();
        while let Some((id, callees_are_done)) = work.pop() {
            if callees_are_done {
                left[id] = true;
                bottom_up.push(id);
            } else if !std::mem::replace(&mut entered[id], true) {
                work.push((id, true));
                work.extend(callees[id].iter().rev().map(|&callee| (callee, false)));
            } else if !left[id] {
                return Err(id);
            }
        }
        Ok(Self { callees, bottom_up })
    }

    /// The functions for which `holds` is true, or that reach one for which it is.
    pub fn reaching(&self, mut holds: impl FnMut(FunctionId) -> bool) -> SideTable<FunctionId, bool> {
        let mut reaches = SideTable::default();
        for &id in &self.bottom_up {
            reaches[id] = self.callees[id].iter().any(|&callee| reaches[callee]) || holds(id);
        }
        reaches
    }
}
