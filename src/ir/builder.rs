//! Appending instructions to a block.

use super::*;

/// Appends to one block of a body at a time. It folds nothing but casts that change no type.
pub struct Builder<'b, 'cx> {
    pub cx: &'cx Context,
    pub body: &'b mut Body,
    /// The block that is appended to.
    pub block: BlockId,
    /// Given to each new instruction.
    pub location: Option<MetadataId>,
}

/// Lets a pass's own context, which has a field `builder` beside the module, be used as that builder.
macro_rules! deref_to_builder {
    ($context:ident) => {
        impl<'b, 'cx> std::ops::Deref for $context<'_, 'b, 'cx> {
            type Target = $crate::ir::Builder<'b, 'cx>;
            fn deref(&self) -> &Self::Target {
                self.builder
            }
        }

        impl std::ops::DerefMut for $context<'_, '_, '_> {
            fn deref_mut(&mut self) -> &mut Self::Target {
                self.builder
            }
        }
    };
}
pub(crate) use deref_to_builder;

impl<'b, 'cx> Builder<'b, 'cx> {
    pub fn new(cx: &'cx Context, body: &'b mut Body, block: BlockId) -> Self {
        Self { cx, body, block, location: None }
    }

    #[inline]
    pub fn type_of(&self, value: impl Into<Value>) -> TypeId {
        self.body.type_of(self.cx, value.into())
    }

    /// Adds an empty block. In a rewrite, it is laid out after the block that is being rewritten.
    pub fn new_block(&mut self, name: &str) -> BlockId {
        self.body.append_block(self.cx.name(name))
    }

    #[inline]
    pub fn insert(&mut self, mut inst: Inst) -> Value {
        inst.location = inst.location.or(self.location);
        self.body.append(self.block, inst).into()
    }

    #[inline]
    pub fn emit(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> Value {
        self.insert(Inst::new(op, ty, operands))
    }

    /// Names an instruction's result, and returns it.
    pub fn named(&mut self, value: Value, name: &str) -> Value {
        if let Value::Inst(id) = value {
            self.body[id].name = self.cx.name(name);
        }
        value
    }

    /// A SPIR-V instruction that asks nothing of its operands' pointees.
    pub fn spirv(&mut self, op: impl Into<SpirvOp>, ty: TypeId, operands: &[Value]) -> Value {
        self.emit(Op::spirv(op), ty, operands)
    }

    /// A SPIR-V instruction whose pointer operands must all point to `pointee`.
    pub fn spirv_on(&mut self, op: impl Into<SpirvOp>, ty: TypeId, pointee: TypeId, operands: &[Value]) -> Value {
        let required = |&operand: &Value| match self.cx[self.type_of(operand)] {
            Type::Pointer { space, .. } => self.cx.pointer_to(pointee, space),
            _ => self.type_of(operand),
        };
        let signature = self.cx.function_type(ty, &operands.iter().map(required).collect::<Vec<_>>());
        self.emit(Op::Spirv { op: op.into(), signature: Some(signature) }, ty, operands)
    }

    pub fn binary(&mut self, op: BinaryOp, left: impl Into<Value>, right: impl Into<Value>) -> Value {
        let left = left.into();
        self.emit(Op::Binary(op), self.type_of(left), &[left, right.into()])
    }

    /// A binary operation whose right operand is an integer constant, sign-extended and in every lane.
    pub fn binary_imm(&mut self, op: BinaryOp, left: Value, right: i64) -> Value {
        self.binary(op, left, self.cx.signed_int(self.type_of(left), right))
    }

    pub fn not(&mut self, value: Value) -> Value {
        self.binary_imm(BinaryOp::Xor, value, -1)
    }

    pub fn cast(&mut self, op: CastOp, value: impl Into<Value>, to: TypeId) -> Value {
        let value = value.into();
        if self.type_of(value) == to { value } else { self.emit(Op::Cast(op), to, &[value]) }
    }

    /// A pointer with another pointee, in another address space, or both. A constant stays one.
    pub fn cast_pointer(&mut self, pointer: Value, to: TypeId) -> Value {
        match pointer {
            Value::Const(id) => self.cx.cast_pointer(id, to).into(),
            _ => self.cast(self.cx.pointer_cast_op(self.type_of(pointer), to), pointer, to),
        }
    }

    /// Truncates or extends an integer, as the widths demand.
    pub fn resize_int(&mut self, value: Value, to: TypeId, signed: bool) -> Value {
        let extend = if signed { CastOp::SExt } else { CastOp::ZExt };
        let narrower = self.cx.int_bits(to) < self.cx.int_bits(self.type_of(value));
        self.cast(if narrower { CastOp::Trunc } else { extend }, value, to)
    }

    pub fn icmp(&mut self, predicate: IntPredicate, left: impl Into<Value>, right: impl Into<Value>) -> Value {
        self.compare(Op::ICmp(predicate), left.into(), right.into())
    }

    pub fn fcmp(&mut self, predicate: FloatPredicate, left: impl Into<Value>, right: impl Into<Value>) -> Value {
        self.compare(Op::FCmp(predicate), left.into(), right.into())
    }

    fn compare(&mut self, op: Op, left: Value, right: Value) -> Value {
        self.emit(op, self.cx.with_scalar(self.type_of(left), TypeId::BOOL), &[left, right])
    }

    pub fn select(&mut self, condition: Value, if_true: impl Into<Value>, if_false: impl Into<Value>) -> Value {
        let if_true = if_true.into();
        self.emit(Op::Select, self.type_of(if_true), &[condition, if_true, if_false.into()])
    }

    /// A private variable, placed at the start of the entry block.
    pub fn alloca(&mut self, allocated: TypeId, align: u32) -> Value {
        let ty = self.cx.pointer_to(allocated, AddressSpace::PRIVATE);
        let id = self.body.insts.push(Inst::new(Op::Alloca { allocated, align }, ty, &[]));
        let entry = self.body.entry();
        self.body[entry].insts.insert(0, id);
        id.into()
    }

    pub fn load(&mut self, ty: TypeId, pointer: impl Into<Value>, align: u32) -> Value {
        self.emit(Op::Load { align, atomic: None }, ty, &[pointer.into()])
    }

    pub fn store(&mut self, value: impl Into<Value>, pointer: impl Into<Value>, align: u32) -> Value {
        self.emit(Op::Store { align, atomic: None }, TypeId::VOID, &[value.into(), pointer.into()])
    }

    /// Indexes a scalar pointer. The result points to what is indexed.
    pub fn gep(&mut self, source: TypeId, pointer: Value, indices: &[Value], in_bounds: bool) -> Value {
        let cx = self.cx;
        let pointee = cx.indexed_type(source, indices.get(1..).unwrap_or_default());
        let space = cx.address_space(self.type_of(pointer)).unwrap_or_default();
        let operands: Operands = std::iter::once(pointer).chain(indices.iter().copied()).collect();
        self.emit(Op::Gep { source, in_bounds }, cx.intern_type(Type::Pointer { space, pointee }), &operands)
    }

    /// One lane of a vector, or one member of an array or a struct.
    pub fn extract(&mut self, composite: Value, index: u32) -> Value {
        let ty = self.type_of(composite);
        let member = self.cx.member(ty, index.into()).unwrap_or(ty);
        match self.cx[ty] {
            Type::Vector { .. } => self.emit(Op::ExtractElement, member, &[composite, self.cx.i32(index).into()]),
            _ => self.emit(Op::ExtractValue, member, &[composite, Value::Literal(index)]),
        }
    }

    /// A vector, an array or a struct, with one member replaced.
    pub fn insert_member(&mut self, composite: Value, member: Value, index: u32) -> Value {
        let ty = self.type_of(composite);
        match self.cx[ty] {
            Type::Vector { .. } => self.emit(Op::InsertElement, ty, &[composite, member, self.cx.i32(index).into()]),
            _ => self.emit(Op::InsertValue, ty, &[composite, member, Value::Literal(index)]),
        }
    }

    /// A vector, an array or a struct, from all its members.
    pub fn compose(&mut self, ty: TypeId, members: &[Value]) -> Value {
        let empty = self.cx.undef(ty).into();
        (0..).zip(members).fold(empty, |composite, (index, &member)| self.insert_member(composite, member, index))
    }

    /// Computes a constant expression or an aggregate with instructions, from a value for each of its parts.
    pub fn compute_constant(&mut self, id: ConstId, parts: &[Value]) -> Value {
        let (cx, mut parts_left) = (self.cx, parts.iter().copied());
        match &cx[id] {
            Constant::Expr { op, operands } => {
                let computed = |&operand: &Value| operand.as_const().and_then(|_| parts_left.next()).unwrap_or(operand);
                self.emit(*op, cx.const_type(id), &operands.iter().map(computed).collect::<Operands>())
            }
            Constant::Aggregate(_) => self.compose(cx.const_type(id), parts),
            _ => id.into(),
        }
    }

    pub fn shuffle(&mut self, first: Value, second: Value, mask: impl IntoIterator<Item = u32>) -> Value {
        let operands: Operands = [first, second].into_iter().chain(mask.into_iter().map(Value::Literal)).collect();
        let ty = self.cx.vector_type(self.cx.scalar(self.type_of(first)), operands.len() as u32 - 2);
        self.emit(Op::Shuffle, ty, &operands)
    }

    /// A scalar in every lane of a vector.
    pub fn splat(&mut self, scalar: Value, lanes: u32) -> Value {
        let ty = self.cx.vector_type(self.type_of(scalar), lanes);
        if let Value::Const(constant) = scalar {
            return self.cx.splat(ty, constant).into();
        }
        let empty = self.cx.undef(ty).into();
        let first = self.insert_member(empty, scalar, 0);
        self.shuffle(first, empty, std::iter::repeat_n(0, lanes as usize))
    }

    /// Calls a function with its own convention and attributes.
    pub fn call(&mut self, module: &Module, callee: FunctionId, arguments: &[Value]) -> Value {
        let function = &module.functions[callee];
        let op = Op::Call { signature: function.ty, convention: function.convention, attributes: function.attributes };
        let address = module.function_address(callee).into();
        let operands: Operands = std::iter::once(address).chain(arguments.iter().copied()).collect();
        self.emit(op, function.signature(self.cx).result, &operands)
    }

    /// Calls the function of this name, which is declared from the arguments' types if it is missing.
    pub fn call_named(&mut self, module: &mut Module, name: &str, result: TypeId, arguments: &[Value]) -> Value {
        let params: Vec<TypeId> = arguments.iter().map(|&argument| self.type_of(argument)).collect();
        let callee = module.declare(name, self.cx.function_type(result, &params), AttributesId::default());
        self.call(module, callee, arguments)
    }

    pub fn phi(&mut self, ty: TypeId, incoming: &[(Value, BlockId)]) -> Value {
        let operands: Operands = incoming.iter().flat_map(|&(value, block)| [value, block.into()]).collect();
        self.emit(Op::Phi, ty, &operands)
    }

    pub fn add_incoming(&mut self, phi: Value, value: Value, block: BlockId) {
        if let Value::Inst(phi) = phi {
            self.body[phi].operands.extend([value, block.into()]);
        }
    }

    pub fn branch(&mut self, target: BlockId) {
        self.emit(Op::Branch, TypeId::VOID, &[target.into()]);
    }

    pub fn cond_branch(&mut self, condition: Value, if_true: BlockId, if_false: BlockId) {
        self.emit(Op::CondBranch, TypeId::VOID, &[condition, if_true.into(), if_false.into()]);
    }

    pub fn ret(&mut self, value: Option<Value>) {
        self.emit(Op::Return, TypeId::VOID, value.as_slice());
    }
}
