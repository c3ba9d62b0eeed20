//! What a set of functions and variables can reach, through code and initialisers.

use spirv::ExecutionMode::{Finalizer, Initializer};

use super::*;

#[derive(Default)]
pub struct Reached {
    pub functions: SideTable<FunctionId, bool>,
    pub globals: SideTable<GlobalId, bool>,
    aliases: SideTable<AliasId, bool>,
}

impl Reached {
    /// Whether the constant is the address of a symbol that is not reached.
    fn lacks(&self, cx: &Context, address: ConstId) -> bool {
        match cx[cx.strip_pointer_casts(address)] {
            Constant::Function(id) => !self.functions[id],
            Constant::Global(id) => !self.globals[id],
            Constant::Alias(id) => !self.aliases[id],
            _ => false,
        }
    }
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
                Constant::Alias(alias) => {
                    reached.aliases[alias] = true;
                    work.push(self.aliases[alias].aliasee);
                }
                ref other => work.extend(other.parts()),
            }
        }
        reached
    }

    /// Removes every symbol that neither the roots nor a constructor reach, and what lists say of those.
    pub fn keep_reached(&mut self, mut roots: Vec<ConstId>) {
        let cx = self.cx;
        let runs_itself = |mode: &ExecutionMode| [Initializer as u32, Finalizer as u32].contains(&mode.kind);
        let constructors = self.functions.iter().filter(|(_, it)| it.execution_modes.iter().any(runs_itself));
        roots.extend(constructors.map(|(id, _)| self.function_address(id)));
        let lists = self.globals.ids().into_iter().filter(|&id| self.globals[id].linkage == Linkage::Appending);
        let (of_constructors, others): (Vec<_>, Vec<_>) =
            lists.partition(|&id| CONSTRUCTOR_LISTS.contains(&self.global_name(id)));
        roots.extend(of_constructors.into_iter().map(|id| self.global_address(id)));

        let mut reached = self.reach(roots.clone());
        if !others.is_empty() {
            for list in others {
                // An entry is a symbol, or starts with the one that it annotates.
                let mut entries = self.list_entries(list);
                entries.retain(|&entry| !reached.lacks(cx, cx.const_member(entry, 0).unwrap_or(entry)));
                roots.extend((!entries.is_empty()).then(|| self.global_address(list)));
                self.set_list_entries(list, entries);
            }
            reached = self.reach(roots);
        }
        self.keep_only(&reached);
        self.aliases.ids().into_iter().filter(|&id| !reached.aliases[id]).for_each(|id| self.aliases.remove(id));

        let mut named = std::mem::take(&mut self.named_metadata);
        let subject = |node| self.md_as_constant(self.md_operand(node, 0)?);
        for list in &mut named {
            list.nodes.retain(|&node| !subject(node).is_some_and(|address| reached.lacks(cx, address)));
        }
        self.named_metadata = named;
    }

    /// Removes the functions and the variables that are not among these.
    pub fn keep_only(&mut self, reached: &Reached) {
        self.functions.ids().into_iter().filter(|&id| !reached.functions[id]).for_each(|id| self.functions.remove(id));
        self.globals.ids().into_iter().filter(|&id| !reached.globals[id]).for_each(|id| self.globals.remove(id));
    }
}
