//! What a set of functions and variables can reach, through code and initialisers.

use super::{Body, ConstId, Constant, FunctionId, GlobalId, Module, SideTable};

#[derive(Default)]
pub struct Reached {
    pub functions: SideTable<FunctionId, bool>,
    pub globals: SideTable<GlobalId, bool>,
}

impl Module<'_> {
    /// The symbols that these constants mention, and all that those use.
    pub fn reach(&self, mut work: Vec<ConstId>) -> Reached {
        let (mut reached, mut seen) = (Reached::default(), SideTable::<ConstId, bool>::default());
        while let Some(id) = work.pop() {
            match self.cx[id] {
                _ if std::mem::replace(&mut seen[id], true) => {}
                Constant::Function(function) if !std::mem::replace(&mut reached.functions[function], true) => {
                    let code = self.functions[function].body.iter().flat_map(Body::iter);
                    let operands = code.filter(|(_, inst)| !inst.op.is_debug()).flat_map(|(_, inst)| &inst.operands);
                    work.extend(operands.filter_map(|operand| operand.as_const()).filter(|&used| !seen[used]));
                }
                Constant::Global(global) => {
                    reached.globals[global] = true;
                    work.extend(self.globals[global].initializer);
                }
                Constant::Alias(alias) => work.push(self.aliases[alias].aliasee),
                ref other => work.extend(other.parts()),
            }
        }
        reached
    }

    /// Removes the functions and the variables that are not among these.
    pub fn keep_only(&mut self, reached: &Reached) {
        self.functions.ids().into_iter().filter(|&id| !reached.functions[id]).for_each(|id| self.functions.remove(id));
        self.globals.ids().into_iter().filter(|&id| !reached.globals[id]).for_each(|id| self.globals.remove(id));
    }
}
