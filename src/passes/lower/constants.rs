//! Computes constant expressions with instructions.

use rustc_hash::FxHashMap;

use super::allocas;
use super::needs::Needs;
use super::target::Target;
use crate::error::Result;
use crate::ir::*;

/// Computes each constant that needs it once, at the start of the function.
pub fn expand<'cx>(module: &mut Module<'cx>, target: &Target<'cx>, function: FunctionId) -> Result<()> {
    module.with_body(function, |module, body| {
        let is_computed = |id: &ConstId| target.constant_needs(module, *id).contains(Needs::CONSTANTS);
        body.for_each_mut(|_, inst| call_directly(module.cx, inst));
        let code = body.iter().filter(|(_, inst)| !inst.op.is_debug());
        let operands = code.flat_map(|(_, inst)| &inst.operands).filter_map(|operand| operand.as_const());
        let computed: Vec<ConstId> = operands.filter(is_computed).collect();

        let entry = body.entry();
        let variable_count = body[entry].insts.iter().take_while(|&&id| body[id].is_variable()).count();
        let old_entry = body[entry].insts.split_off(variable_count);
        let builder = Builder::new(module.cx, body, entry);
        let copies = FxHashMap::from_iter(target.lent_copies[function]);
        let mut prologue = Prologue { module, target, builder, values: FxHashMap::default(), copies };
        let variables = computed.iter().rev().filter(|&&id| matches!(module.cx[id], Constant::Global(_)));
        for &id in variables.chain(&computed) {
            prologue.value(id);
        }
        let values = prologue.values;
        body[entry].insts.extend(old_entry);
        body.for_each_mut(|_, inst| {
            if !inst.op.is_debug() {
                for operand in &mut inst.operands {
                    *operand = operand.as_const().and_then(|id| values.get(&id).copied()).unwrap_or(*operand);
                }
            }
        });
    });
    Ok(())
}

/// Takes the casts off a callee that is a function of the call's own signature.
fn call_directly(cx: &Context, inst: &mut Inst) {
    if let (Op::Call { .. }, Some(Value::Const(callee))) = (inst.op, inst.operands.first_mut()) {
        let stripped = cx.strip_pointer_casts(*callee);
        if matches!(cx[stripped], Constant::Function(_)) {
            *callee = stripped;
        }
    }
}

struct Prologue<'a, 'cx> {
    module: &'a Module<'cx>,
    target: &'a Target<'cx>,
    builder: Builder<'a, 'cx>,
    values: FxHashMap<ConstId, Value>,
    /// The copy of each private constant that the function uses.
    copies: FxHashMap<GlobalId, Value>,
}

impl Prologue<'_, '_> {
    fn value(&mut self, id: ConstId) -> Value {
        if !self.target.constant_needs(self.module, id).contains(Needs::CONSTANTS) {
            return id.into();
        }
        if let Some(&value) = self.values.get(&id) {
            return value;
        }
        let value = self.compute(id);
        self.values.insert(id, value);
        value
    }

    fn compute(&mut self, id: ConstId) -> Value {
        let cx = self.module.cx;
        let ty = cx.const_type(id);
        match &cx[id] {
            Constant::Expr { op: Op::Cast(CastOp::AddrSpaceCast), operands } if is_plain_null(cx, operands[0], ty) => {
                cx.zero(ty).into()
            }
            compound @ (Constant::Expr { .. } | Constant::Aggregate(_)) => {
                let parts: Vec<Value> = compound.parts().map(|part| self.value(part)).collect();
                self.builder.compute_constant(id, &parts)
            }
            &Constant::Global(global) => self.copy_of(global),
            _ => id.into(),
        }
    }

    fn copy_of(&mut self, id: GlobalId) -> Value {
        if let Some(&copy) = self.copies.get(&id) {
            return copy;
        }
        let global = &self.module.globals[id];
        let align = self.target.align_or_natural(global.align, global.ty);
        let cx = self.module.cx;
        let contents = global.initializer.unwrap_or_else(|| cx.undef(global.ty));
        // `OpUndef` cannot be an initialiser.
        if !cx.is_undefined(contents) && self.target.constant_needs(self.module, contents).is_empty() {
            let copy = allocas::initialized(&mut self.builder, contents, align);
            self.copies.insert(id, copy);
            return copy;
        }
        let ty = cx.pointer_to(global.ty, AddressSpace::PRIVATE);
        let copy = self.builder.emit(Op::Alloca { allocated: global.ty, align }, ty, &[]);
        // Known before its contents are computed, since those may point to it.
        self.copies.insert(id, copy);
        let contents = self.value(contents);
        self.builder.store(contents, copy, align);
        copy
    }
}

/// Whether a cast takes null between two address spaces that no SPIR-V instruction connects.
fn is_plain_null(cx: &Context, value: Value, to: TypeId) -> bool {
    value.as_const().filter(|&id| cx.is_zero(id)).is_some_and(|id| {
        let spaces = [cx.const_type(id), to].map(|ty| cx.address_space(ty));
        spaces.contains(&Some(AddressSpace::CONSTANT)) || !spaces.contains(&Some(AddressSpace::GENERIC))
    })
}
