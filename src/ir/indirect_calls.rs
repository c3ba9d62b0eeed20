//! Making calls name their callees, so that a pass can change what passes between the two.

use rustc_hash::FxHashMap;

use super::*;

impl Module<'_> {
    /// The functions of the module that an indirect call may reach.
    pub fn indirect_callees(&self) -> Vec<FunctionId> {
        let is_pointed_to = self.address_taken_functions();
        self.bodies().map(|(id, _)| id).filter(|&id| is_pointed_to[id] && !self.functions[id].is_kernel()).collect()
    }

    /// Takes the casts off each callee. An indirect call first compares its pointer with those of `candidates` that
    /// have its signature, and calls the one that is equal by name.
    pub fn name_callees(&mut self, candidates: &[FunctionId]) {
        let (cx, mut choosers) = (self.cx, FxHashMap::default());
        for id in self.functions.ids() {
            self.with_body(id, |module, body| {
                body.for_each_special_mut(|call| {
                    let Op::Call { signature, attributes, .. } = call.op else { return };
                    if let Some(callee) = call.operands[0].as_const().map(|callee| cx.strip_pointer_casts(callee)) {
                        match cx[callee] {
                            Constant::Function(_) => return call.operands[0] = callee.into(),
                            Constant::Asm(_) => return,
                            _ => {}
                        }
                    }
                    let chooser =
                        choosers.entry(call.op).or_insert_with(|| module.chooser(call, signature, candidates));
                    if let Some(chooser) = *chooser {
                        let Function { ty: signature, convention, .. } = module.functions[chooser];
                        let pointer = std::mem::replace(&mut call.operands[0], module.function_address(chooser).into());
                        call.operands.push(pointer);
                        (call.op, call.extras) = (Op::Call { signature, convention, attributes }, None);
                    }
                });
            });
        }
    }

    /// A new name each time, since drivers take two functions of one name for the same.
    pub fn chooser_name(&self) -> Option<Symbol> {
        self.cx.name(&format!("spirv.indirect_call.{}", self.functions.bound()))
    }

    /// A function that makes this call, with the pointer as its last parameter. `None` if no candidate fits.
    fn chooser(&mut self, call: &Inst, signature: TypeId, candidates: &[FunctionId]) -> Option<FunctionId> {
        let cx = self.cx;
        let fitting: Vec<FunctionId> =
            candidates.iter().copied().filter(|&id| cx.same_shape(self.functions[id].ty, signature)).collect();
        let pointer_type = cx.pointer_to(signature, self.functions[*fitting.first()?].space);
        let Signature { result, params, variadic: false } = cx.signature(signature)? else { return None };
        let mut body = Body::new(&[&params[..], &[pointer_type]].concat());
        let arguments: Vec<Value> = (0..params.len() as u32).map(Value::Param).collect();
        let (pointer, entry) = (Value::Param(params.len() as u32), body.append_block(None));
        let mut builder = Builder::new(cx, &mut body, entry);
        let give = |builder: &mut Builder, value: Value| builder.ret((*result != TypeId::VOID).then_some(value));
        for callee in fitting {
            let [known, other] = ["known", "other"].map(|name| builder.new_block(name));
            let is_callee = builder.icmp(IntPredicate::Eq, pointer, self.function_address(callee));
            builder.cond_branch(is_callee, known, other);
            builder.block = known;
            let value = builder.call(self, callee, &arguments);
            give(&mut builder, value);
            builder.block = other;
        }
        let operands = std::iter::once(pointer).chain(arguments).collect();
        let value = builder.insert(Inst { operands, location: None, ..call.clone() });
        give(&mut builder, value);
        let declaration = Function::new(cx, self.chooser_name(), cx.function_type(*result, &body.params));
        Some(self.functions.push(Function { linkage: Linkage::Internal, body: Some(body), ..declaration }))
    }
}
