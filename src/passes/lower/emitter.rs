//! The builder that the stages write with, and the helper functions that hold their loops.

use super::blocks;
use super::target::Target;
use crate::error::Result;
use crate::ir::*;
use crate::passes::rewrite_function;

/// A [`Builder`] that also knows the module and the target.
pub struct Emitter<'a, 'b, 'cx> {
    pub module: &'a mut Module<'cx>,
    pub target: &'a Target<'cx>,
    /// The function that is being rewritten. `None` in a helper that is being defined.
    function: Option<FunctionId>,
    pub builder: &'a mut Builder<'b, 'cx>,
}

deref_to_builder!(Emitter);

impl<'cx> Target<'cx> {
    /// Lets `rewrite` replace each instruction of a function whose operation is `wanted`.
    pub fn rewrite(
        &self,
        module: &mut Module<'cx>,
        function: FunctionId,
        wanted: impl Fn(&Op) -> bool,
        mut rewrite: impl FnMut(&mut Emitter<'_, '_, 'cx>, InstId) -> Result<Rewrite>,
    ) -> Result<()> {
        rewrite_function(
            module,
            function,
            |_, inst| wanted(&inst.op),
            |module, builder, id| rewrite(&mut Emitter { module, target: self, function: Some(function), builder }, id),
        )
    }

    /// [`Self::rewrite`], after which the new instructions that nothing uses are removed.
    pub fn rewrite_and_prune(
        &self,
        module: &mut Module<'cx>,
        function: FunctionId,
        wanted: impl Fn(&Op) -> bool,
        rewrite: impl FnMut(&mut Emitter<'_, '_, 'cx>, InstId) -> Result<Rewrite>,
    ) -> Result<()> {
        let first_new = instruction_count(module, function);
        self.rewrite(module, function, wanted, rewrite)?;
        prune(module, function, first_new);
        Ok(())
    }
}

/// The index that the next instruction of a function gets.
pub fn instruction_count(module: &Module, function: FunctionId) -> usize {
    module.functions[function].body.as_ref().map_or(0, |body| body.insts.len())
}

/// Removes the unused among the instructions from `first_new` on.
pub fn prune(module: &mut Module, function: FunctionId, first_new: usize) {
    module.with_body(function, |_, body| {
        let new: Vec<Value> = body.iter().filter(|(id, _)| id.index() >= first_new).map(|(id, _)| id.into()).collect();
        body.remove_unused(new);
    });
}

impl<'cx> Emitter<'_, '_, 'cx> {
    /// Calls the helper of this name. The first time, `define` makes its result from its parameters.
    pub fn call_helper(
        &mut self,
        name: String,
        result: TypeId,
        arguments: &[Value],
        define: impl FnOnce(&mut Emitter<'_, '_, 'cx>, &[Value]) -> Option<Value>,
    ) -> Value {
        let known = self.target.helpers.borrow().get(&name).copied();
        let helper = known.unwrap_or_else(|| {
            let cx = self.cx;
            let params: Vec<TypeId> = arguments.iter().map(|&value| cx.without_pointee(self.type_of(value))).collect();
            let mut body = Body::new(&params);
            let entry = body.append_block(cx.name("entry"));
            let builder = &mut Builder::new(cx, &mut body, entry);
            let values: Vec<Value> = (0..params.len() as u32).map(Value::Param).collect();
            let returned =
                define(&mut Emitter { module: self.module, target: self.target, function: None, builder }, &values);
            builder.ret(returned);
            blocks::order(&mut body);
            let declaration = Function::new(cx, cx.name(&name), cx.function_type(result, &params));
            let id =
                self.module.functions.push(Function { linkage: Linkage::Internal, body: Some(body), ..declaration });
            self.target.helpers.borrow_mut().insert(name, id);
            id
        });
        self.builder.call(self.module, helper, arguments)
    }

    /// An instruction as LLVM's text, for an error message.
    pub fn text_of(&self, id: InstId) -> String {
        let params = self.function.map_or(&[][..], |function| &self.module.functions[function].params);
        print::instruction(self.module, params, self.body, id)
    }

    pub fn call_intrinsic(&mut self, intrinsic: Intrinsic, result: TypeId, arguments: &[Value]) -> Value {
        self.builder.call_intrinsic(self.module, intrinsic, result, arguments)
    }

    /// In a helper: returns what `result` gives if the condition holds, and goes on otherwise.
    pub fn return_if(&mut self, condition: Value, result: impl FnOnce(&mut Self) -> Option<Value>) {
        let (early, rest) = (self.new_block("early"), self.new_block("rest"));
        self.cond_branch(condition, early, rest);
        self.block = early;
        let returned = result(self);
        self.ret(returned);
        self.block = rest;
    }

    /// In a helper: runs `step` for each index below `count`.
    pub fn repeat(&mut self, count: Value, step: impl FnOnce(&mut Self, Value)) {
        let zero = self.int_like(count, 0);
        let none = self.icmp(IntPredicate::Eq, zero, count);
        let (before, head, done) = (self.block, self.new_block("loop"), self.new_block("done"));
        self.cond_branch(none, done, head);
        self.block = head;
        let ty = self.type_of(count);
        let index = self.phi(ty, &[(zero, before)]);
        step(self, index);
        let next = self.binary_imm(BinaryOp::Add, index, 1);
        let (more, last) = (self.icmp(IntPredicate::Ult, next, count), self.block);
        self.add_incoming(index, next, last);
        self.cond_branch(more, head, done);
        self.block = done;
    }

    /// In a helper: runs `step` on a state until the condition that it gives is false. Gives the last state.
    pub fn iterate<const N: usize>(
        &mut self,
        initial: [Value; N],
        step: impl FnOnce(&mut Self, [Value; N]) -> ([Value; N], Value),
    ) -> [Value; N] {
        let (before, head, done) = (self.block, self.new_block("loop"), self.new_block("done"));
        self.branch(head);
        self.block = head;
        let state = initial.map(|value| {
            let ty = self.type_of(value);
            self.phi(ty, &[(value, before)])
        });
        let (next, again) = step(self, state);
        let last = self.block;
        for (phi, value) in state.into_iter().zip(next) {
            self.add_incoming(phi, value, last);
        }
        self.cond_branch(again, head, done);
        self.block = done;
        next
    }

    /// Tells the user something, once.
    pub fn warn(&mut self, warning: String) {
        if !self.module.warnings.contains(&warning) {
            self.module.warnings.push(warning);
        }
    }

    /// A private variable, which a later stage moves to the entry block.
    pub fn variable(&mut self, allocated: TypeId, align: u32) -> Value {
        let ty = self.cx.pointer_to(allocated, AddressSpace::PRIVATE);
        self.emit(Op::Alloca { allocated, align }, ty, &[])
    }

    /// The instruction that gives a value, to change it.
    pub fn made(&mut self, value: Value) -> Option<&mut Inst> {
        Some(&mut self.body[value.as_inst()?])
    }

    pub fn decorate(&mut self, value: Value, decoration: spirv::Decoration, literals: &[u32]) {
        if let Some(inst) = self.made(value) {
            inst.extras_mut().decorations.push(Decoration::with_literals(decoration as u32, literals));
        }
    }

    /// The member of a vector or an aggregate, read off if that is a constant.
    pub fn member(&mut self, composite: Value, index: u32) -> Value {
        let constant = composite.as_const().and_then(|id| self.cx.const_member(id, index.into()));
        constant.map_or_else(|| self.extract(composite, index), Value::Const)
    }

    /// Each lane of a vector; a scalar is its own one lane.
    pub fn lanes(&mut self, value: Value) -> Vec<Value> {
        match self.cx.lanes(self.type_of(value)) {
            Some(lanes) => (0..lanes).map(|lane| self.member(value, lane)).collect(),
            None => vec![value],
        }
    }

    /// The inverse of [`Self::lanes`].
    pub fn join_lanes(&mut self, ty: TypeId, lanes: &[Value]) -> Value {
        if self.cx.lanes(ty).is_some() { self.compose(ty, lanes) } else { lanes[0] }
    }

    /// A scalar, in as many lanes as `shape` has.
    pub fn broadcast(&mut self, scalar: Value, shape: TypeId) -> Value {
        match (self.cx.lanes(self.type_of(scalar)), self.cx.lanes(shape)) {
            (None, Some(lanes)) => self.splat(scalar, lanes),
            _ => scalar,
        }
    }

    /// The address this many bytes further on.
    pub fn byte_offset(&mut self, pointer: Value, bytes: u64) -> Value {
        let offset = self.cx.int(self.module.size_type(), bytes);
        if bytes == 0 { pointer } else { self.gep(TypeId::I8, pointer, &[offset.into()], false) }
    }
}

/// The alignment of an address that lies `offset` bytes after one of alignment `align`.
pub fn align_at(align: u32, offset: u64) -> u32 {
    1 << (u64::from(align.max(1)) | offset).trailing_zeros()
}

/// `stem`, then the type of each of `values`, as the name of an overloaded intrinsic has them.
pub fn overloaded_name(builder: &Builder, stem: &str, values: &[Value]) -> String {
    builder.cx.overloaded_name(stem, &values.iter().map(|&value| builder.type_of(value)).collect::<Vec<_>>())
}

/// The name of the function that implements an intrinsic. The Khronos translator's starts with `spirv.`, but drivers
/// take that only if it is exported, and two modules that export it do not link.
pub fn implementation_name(intrinsic: &str) -> String {
    format!("{IMPLEMENTATION_PREFIX}{}", intrinsic.replace('.', "_"))
}

pub const IMPLEMENTATION_PREFIX: &str = "spirv_rs.";
