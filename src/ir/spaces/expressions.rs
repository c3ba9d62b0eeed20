//! Turning the constant expressions in the code into instructions, whose address spaces can be inferred.

use rustc_hash::FxHashMap;

use crate::ir::*;

/// Afterwards the address of a variable appears in the code only as a whole operand.
pub fn expand(module: &mut Module) {
    let cx = module.cx;
    let mut computed = SideTable::<ConstId, bool>::default();
    for (id, constant) in cx.all_constants() {
        let is_address = |part| matches!(cx[part], Constant::Global(_));
        computed[id] = matches!(constant, Constant::Expr { .. })
            || constant.parts().any(|part| computed[part] || is_address(part));
    }
    for body in module.functions.iter_mut().filter_map(|(_, function)| function.body.as_mut()) {
        let is_computed = |value: &Value| value.as_const().is_some_and(|id| computed[id]);
        let users: Vec<InstId> =
            body.iter().filter(|(_, inst)| inst.operands.iter().any(is_computed)).map(|(id, _)| id).collect();
        let entry = body.entry();
        let rest = std::mem::take(&mut body[entry].insts);
        let mut expander =
            Expander { builder: Builder::new(cx, body, entry), computed: &computed, values: FxHashMap::default() };
        for user in users {
            let inst = &mut expander.builder.body[user];
            let operands = std::mem::take(&mut inst.operands);
            expander.builder.body[user].operands = match inst.op.is_debug() {
                true => operands
                    .iter()
                    .map(|&operand| expander.without_code(operand))
                    .collect::<Option<_>>()
                    .unwrap_or_default(),
                false => operands.iter().map(|&operand| expander.value(operand)).collect(),
            };
        }
        body[entry].insts.extend(rest);
    }
}

/// Computes each constant once, at the start of the function.
struct Expander<'a, 'cx> {
    builder: Builder<'a, 'cx>,
    computed: &'a SideTable<ConstId, bool>,
    values: FxHashMap<ConstId, Value>,
}

impl Expander<'_, '_> {
    /// An operand of a debug instruction, for which nothing may be computed.
    fn without_code(&self, value: Value) -> Option<Value> {
        let Some(id) = value.as_const() else { return Some(value) };
        let id = self.builder.cx.strip_pointer_casts(id);
        (!self.computed[id]).then_some(id.into())
    }

    fn value(&mut self, value: Value) -> Value {
        let Some(id) = value.as_const().filter(|&id| self.computed[id]) else { return value };
        if let Some(&known) = self.values.get(&id) {
            return known;
        }
        let cx = self.builder.cx;
        let parts: Vec<Value> = cx[id].parts().map(|part| self.value(part.into())).collect();
        let expanded = self.builder.compute_constant(id, &parts);
        self.values.insert(id, expanded);
        expanded
    }
}
