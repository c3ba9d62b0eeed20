//! Making code read a private copy in place of memory that SPIR-V lets it read only directly, or does not have.
//!
//! The pointers that come from the original get the private address space. If one may also point elsewhere, or is
//! generic already, they all become generic.

use rustc_hash::FxHashMap;

use super::*;

/// The instructions of a body that may point into some original.
pub struct Derived<'a> {
    is_original: &'a dyn Fn(Value) -> bool,
    insts: SideTable<InstId, bool>,
}

impl<'a> Derived<'a> {
    pub fn find(body: &Body, is_original: &'a dyn Fn(Value) -> bool) -> Self {
        let (mut users, mut work) = (SideTable::<InstId, Vec<InstId>>::default(), Vec::new());
        for (id, inst) in body.iter().filter(|(_, inst)| passes_pointer_on(inst.op)) {
            inst.operands.iter().filter_map(|operand| operand.as_inst()).for_each(|used| users[used].push(id));
            work.extend(inst.operands.iter().copied().any(is_original).then_some(id));
        }
        let mut insts = SideTable::<InstId, bool>::default();
        while let Some(id) = work.pop() {
            if !std::mem::replace(&mut insts[id], true) {
                work.extend(&users[id]);
            }
        }
        Self { is_original, insts }
    }

    pub fn has(&self, value: Value) -> bool {
        value.as_inst().is_some_and(|id| self.insts[id]) || (self.is_original)(value)
    }

    /// The instructions that take such a pointer.
    pub fn users<'b>(&self, body: &'b Body) -> impl Iterator<Item = (InstId, &'b Inst)> {
        body.iter().filter(|(_, inst)| !inst.op.is_debug() && inst.operands.iter().any(|&operand| self.has(operand)))
    }
}

fn passes_pointer_on(op: Op) -> bool {
    matches!(op, Op::Gep { .. } | Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast) | Op::Select | Op::Phi | Op::Freeze)
}

/// Why a body could not be changed. It is of no use afterwards.
pub enum Obstacle {
    /// The address goes where its address space must stay.
    Use(InstId),
    /// It is passed to a function that cannot be inlined.
    Callee(FunctionId),
}

impl<'cx> Module<'cx> {
    /// `copy` gives the private pointer that stands for an original, in the entry block. Calls that take such an
    /// address are inlined, and so are those of the functions that `returns_address`.
    pub fn relocate(
        &mut self,
        body: &mut Body,
        is_original: &dyn Fn(Value) -> bool,
        returns_address: &dyn Fn(FunctionId) -> bool,
        mut copy: impl FnMut(&Self, &mut Builder<'_, 'cx>, Value) -> Value,
    ) -> Result<(), Obstacle> {
        let (cx, derived) = (self.cx, self.gather_uses(body, is_original, returns_address)?);
        let space_of = |body: &Body, value| cx.address_space(body.type_of(cx, value));
        let is_mixed = derived.users(body).any(|(_, inst)| {
            let mut pointers = inst.operands.iter().filter(|&&value| space_of(body, value).is_some());
            cx.address_space(inst.ty) == Some(AddressSpace::GENERIC) && passes_pointer_on(inst.op)
                || matches!(inst.op, Op::Select | Op::Phi | Op::ICmp(_))
                    && pointers.any(|&value| {
                        !derived.has(value) && !value.as_const().is_some_and(|id| cx.is_zero(id) || cx.is_undefined(id))
                    })
                || inst
                    .operands
                    .iter()
                    .any(|&value| derived.has(value) && space_of(body, value) == Some(AddressSpace::GENERIC))
        });
        let space = if is_mixed { AddressSpace::GENERIC } else { AddressSpace::PRIVATE };
        let users: Vec<InstId> = derived.users(body).map(|(id, _)| id).collect();
        if let Some(&id) = users.iter().find(|&&id| !self.can_relocate(body, &body[id], &derived)) {
            return Err(Obstacle::Use(id));
        }

        let (pointer, entry) = (cx.opaque_pointer(space), body.entry());
        let rest = std::mem::take(&mut body[entry].insts);
        let (mut builder, mut copies) = (Builder::new(cx, body, entry), FxHashMap::default());
        let mut foreign = Vec::new();
        for &id in &users {
            let takes_alike = matches!(builder.body[id].op, Op::Select | Op::Phi | Op::ICmp(_));
            for position in 0..builder.body[id].operands.len() {
                let operand = builder.body[id].operands[position];
                if is_original(operand) {
                    builder.body[id].operands[position] = *copies.entry(operand).or_insert_with(|| {
                        let private = copy(self, &mut builder, operand);
                        builder.cast_pointer(private, pointer)
                    });
                } else if takes_alike && !derived.has(operand) && space_of(builder.body, operand).is_some() {
                    foreign.push((id, position));
                }
            }
        }
        body[entry].insts.extend(rest);
        for id in users {
            match body[id].op {
                Op::Cast(CastOp::AddrSpaceCast) => (body[id].op, body[id].ty) = (Op::Cast(CastOp::Bitcast), pointer),
                op if passes_pointer_on(op) => body[id].ty = pointer,
                Op::Call { .. } => self.redeclare_copy(body, id),
                _ => {}
            }
        }
        foreign.into_iter().try_for_each(|(id, position)| convert_operand(cx, body, id, position, pointer))
    }

    /// Brings all that is done with the originals into this body, and out of its variables.
    fn gather_uses<'a>(
        &mut self,
        body: &mut Body,
        is_original: &'a dyn Fn(Value) -> bool,
        returns_address: &dyn Fn(FunctionId) -> bool,
    ) -> Result<Derived<'a>, Obstacle> {
        // Each round goes one call deeper.
        let mut rounds = 0..limits::NESTING.most;
        loop {
            self.promote_variables(body);
            let derived = Derived::find(body, is_original);
            let wanted = |module: &Self, call: &Inst| {
                module.callee(call).is_some_and(|callee| {
                    !module.functions[callee].is_declaration()
                        && (returns_address(callee) || call.arguments().iter().any(|&argument| derived.has(argument)))
                })
            };
            let Some(callee) =
                body.special().find(|(_, call)| wanted(self, call)).and_then(|(_, call)| self.callee(call))
            else {
                return Ok(derived);
            };
            rounds.next().ok_or(Obstacle::Callee(callee))?;
            self.inline_calls(body, wanted).map_err(Obstacle::Callee)?;
        }
    }

    fn can_relocate(&self, body: &Body, user: &Inst, derived: &Derived) -> bool {
        let is_generic =
            |&value: &Value| self.cx.address_space(body.type_of(self.cx, value)) == Some(AddressSpace::GENERIC);
        match user.op {
            Op::Load { .. } | Op::ICmp(_) | Op::Cast(CastOp::PtrToInt) => true,
            op if passes_pointer_on(op) => self.cx.is_pointer(user.ty),
            Op::Store { .. } if !derived.has(user.operands[0]) => true,
            Op::Return => false,
            _ => self.is_copy(user) || user.operands.iter().filter(|&&operand| derived.has(operand)).all(is_generic),
        }
    }

    fn is_copy(&self, inst: &Inst) -> bool {
        self.called_intrinsic(inst).is_some_and(Intrinsic::copies_bytes)
    }

    /// Makes a `memcpy` call the overload for its operands.
    fn redeclare_copy(&mut self, body: &mut Body, id: InstId) {
        let Some(intrinsic) = self.called_intrinsic(&body[id]).filter(|_| self.is_copy(&body[id])) else { return };
        let types: Vec<TypeId> = body[id]
            .arguments()
            .iter()
            .map(|&argument| self.cx.without_pointee(body.type_of(self.cx, argument)))
            .collect();
        let callee = self.declare_intrinsic(intrinsic, self.cx.function_type(TypeId::VOID, &types));
        body[id].operands[0] = self.function_address(callee).into();
        if let Op::Call { signature, .. } = &mut body[id].op {
            *signature = self.functions[callee].ty;
        }
    }
}

/// Gives the type `pointer` to an operand that points elsewhere.
fn convert_operand(
    cx: &Context,
    body: &mut Body,
    user: InstId,
    position: usize,
    pointer: TypeId,
) -> Result<(), Obstacle> {
    let operand = body[user].operands[position];
    let converted = match cx.address_space(body.type_of(cx, operand)) {
        _ if cx.is_undefined(operand) => cx.undef(pointer).into(),
        _ if operand.as_const().is_some_and(|id| cx.is_zero(id)) => cx.zero(pointer).into(),
        Some(AddressSpace::GENERIC) => operand,
        Some(AddressSpace::CONSTANT | AddressSpace::INPUT) => return Err(Obstacle::Use(user)),
        _ => {
            let source = body[user].operands.get(position + 1).and_then(|next| next.as_block());
            let before = source.and_then(|source| body.terminator(source)).unwrap_or(user);
            let cast = body.insts.push(Inst::new(Op::Cast(CastOp::AddrSpaceCast), pointer, &[operand]));
            let place = |&block: &BlockId| Some((block, body[block].insts.iter().position(|&id| id == before)?));
            let (block, index) = body.layout.iter().find_map(place).ok_or(Obstacle::Use(user))?;
            body[block].insts.insert(index, cast);
            cast.into()
        }
    };
    body[user].operands[position] = converted;
    Ok(())
}
