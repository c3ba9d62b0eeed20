//! Changing what passes between callers and callees, while every function that the outside can call keeps its signature.
//!
//! The callee's body moves to a new function, which may have one more parameter. The old function stays as a wrapper
//! that calls itself, so that redirecting all calls also makes it call its body.

use super::*;

/// For each function that is now a wrapper, the one that has its body.
pub type MovedBodies = SideTable<FunctionId, Option<FunctionId>>;

impl Module<'_> {
    /// The body of a function that only calls another of the same signature.
    pub fn forwarding_body(&self, callee: FunctionId) -> Body {
        let signature = self.functions[callee].signature(self.cx);
        let mut body = Body::new(&signature.params);
        let entry = body.append_block(None);
        let mut builder = Builder::new(self.cx, &mut body, entry);
        let arguments: Vec<Value> = (0..signature.params.len() as u32).map(Value::Param).collect();
        let result = builder.call(self, callee, &arguments);
        builder.ret((signature.result != TypeId::VOID).then_some(result));
        body
    }

    /// Moves a function's body to a new, internal one.
    pub fn move_body(&mut self, id: FunctionId) -> FunctionId {
        let (cx, forwarding) = (self.cx, self.forwarding_body(id));
        let old = &mut self.functions[id];
        let (body, mut metadata) = (old.body.replace(forwarding), Attachments::default());
        if let Some(subprogram) = old.metadata.take(cx, "dbg") {
            metadata.set(cx, "dbg", subprogram);
        }
        let mut new = Function { linkage: Linkage::Internal, body, metadata, ..old.clone() };
        if old.is_kernel() {
            (new.convention, new.decorations, new.execution_modes) = (CallingConvention::SPIR_FUNC, vec![], vec![]);
        }
        self.functions.push(new)
    }

    /// [`Self::move_body`], to a function whose last parameter is a private pointer of this name.
    pub fn move_body_and_add(&mut self, id: FunctionId, parameter: &str) -> FunctionId {
        let (cx, moved) = (self.cx, self.move_body(id));
        let function = &mut self.functions[moved];
        function.ty = with_pointer(cx, function.ty);
        function.params.push(Param { name: cx.name(parameter), decorations: Vec::new() });
        function.body.iter_mut().for_each(|body| body.params.push(cx.opaque_pointer(AddressSpace::PRIVATE)));
        moved
    }

    /// Makes a call go to the moved body of its callee, with the pointer that this may take.
    pub fn redirect_call(&self, call: &mut Inst, moved: FunctionId, pointer: Option<Value>) {
        if let Op::Call { signature, convention, .. } = &mut call.op {
            *signature = if pointer.is_some() { with_pointer(self.cx, *signature) } else { *signature };
            *convention = self.functions[moved].convention;
            call.operands[0] = self.function_address(moved).into();
            call.operands.extend(pointer);
            call.flags.remove(Flags::TAIL);
        }
    }

    /// [`Self::redirect_call`] for every call of a function that has `moved`.
    pub fn redirect_calls(&mut self, moved: &MovedBodies, pointer: Option<Value>) {
        for id in self.functions.ids() {
            self.with_body(id, |module, body| {
                body.for_each_special_mut(|call| {
                    if let Some(callee) = module.callee(call).and_then(|callee| moved[callee]) {
                        module.redirect_call(call, callee, pointer);
                    }
                });
            });
        }
    }

    /// Removes the functions that are `obsolete`, and can be called only by others that are removed.
    pub fn remove_uncalled(&mut self, obsolete: impl Fn(FunctionId, &Function) -> bool) {
        let (calls, is_pointed_to) = (CallGraph::new(self), self.address_taken_functions());
        for &id in calls.bottom_up.iter().rev() {
            let is_called = calls.callers[id].iter().any(|&caller| self.functions.contains(caller));
            if obsolete(id, &self.functions[id]) && !is_called && !is_pointed_to[id] && !self.is_exported(id) {
                self.functions.remove(id);
            }
        }
    }

    /// Whether a function can be called from outside the module by its name.
    pub fn is_exported(&self, id: FunctionId) -> bool {
        self.functions[id].is_kernel() || !self.functions[id].linkage.is_local()
    }

    /// Leaves the name to a wrapper that stays.
    pub fn rename_moved_body(&mut self, moved: FunctionId) {
        self.functions[moved].name = self.cx.name(&format!("{}.body", self.function_name(moved)));
    }
}

fn with_pointer(cx: &Context, function_type: TypeId) -> TypeId {
    let Some(signature) = cx.signature(function_type) else { return function_type };
    cx.function_type(signature.result, &[&signature.params[..], &[cx.opaque_pointer(AddressSpace::PRIVATE)]].concat())
}
