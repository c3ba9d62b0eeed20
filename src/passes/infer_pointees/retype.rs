//! Writes the inferred types into the module, with a cast wherever an operand differs from what its user needs.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::constraints::{POINTEE_ATTRIBUTES, Solution};
use super::requirements::{TypedOperation, is_flexible, signature_from};
use super::slots::{Goal, Slot, Slots};
use crate::ir::*;

type Types = SmallVec<[TypeId; 8]>;

pub(super) fn apply<'cx>(module: &mut Module<'cx>, mut slots: Slots<'cx>, solution: Solution) {
    let mut resolve = |slot: Option<Slot>, old: TypeId| slot.and_then(|slot| slots.resolve(slot)).unwrap_or(old);
    module.functions.iter_mut().for_each(|(id, function)| function.ty = resolve(solution.functions[id], function.ty));
    module.globals.iter_mut().for_each(|(id, global)| global.ty = resolve(solution.globals[id], global.ty));
    module.aliases.iter_mut().for_each(|(id, alias)| alias.ty = resolve(solution.aliases[id], alias.ty));

    let (exact, bases) = Default::default();
    let mut retyper = Retyper { cx: module.cx, module, slots, solution, exact, bases };
    retyper.globals();
    for id in retyper.module.functions.ids() {
        retyper.function(id);
    }
}

struct Retyper<'a, 'cx> {
    cx: &'cx Context,
    module: &'a mut Module<'cx>,
    slots: Slots<'cx>,
    solution: Solution,
    /// Each old constant with its exact type.
    exact: SideTable<ConstId, Option<ConstId>>,
    /// The casts for GEPs in the current block. Optimised code takes many byte offsets from one pointer.
    bases: FxHashMap<(Value, TypeId), Value>,
}

/// Functions.
impl Retyper<'_, '_> {
    fn function(&mut self, id: FunctionId) {
        let signature = self.module.functions[id].signature(self.cx);
        self.module.functions[id].attributes =
            self.attributes(self.module.functions[id].attributes, signature.result, &signature.params);
        let Some(mut body) = self.module.functions[id].body.take() else { return };
        let leaves = std::mem::take(&mut self.solution.insts[id]);
        body.params = signature.params.to_vec();
        body.for_each_mut(|id, inst| inst.ty = self.slots.value_type(inst.ty, leaves[id]));

        let (mut old, mut phi_casts) = (Vec::new(), Vec::new());
        for position in 0..body.layout.len() {
            let block = body.layout[position];
            old.append(&mut body[block].insts);
            // Clearing would take as long for each later block as for the largest.
            self.bases = FxHashMap::default();
            let mut builder = Builder::new(self.cx, &mut body, block);
            for inst in old.drain(..) {
                self.instruction(&mut builder, inst, leaves[inst], signature.result, &mut phi_casts);
                builder.body.insts.review(inst);
            }
        }
        self.cast_on_edges(&mut body, phi_casts);
        self.module.functions[id].body = Some(body);
    }

    /// Appends an instruction with the casts around it. Those for a phi are noted by the index of the operand.
    #[inline]
    fn instruction(
        &mut self,
        builder: &mut Builder,
        id: InstId,
        leaf: Option<Slot>,
        returned: TypeId,
        phi_casts: &mut Vec<(InstId, usize)>,
    ) {
        let (cx, inst) = (self.cx, &mut builder.body[id]);
        inst.operands.iter_mut().for_each(|operand| *operand = self.operand(*operand));
        if is_settled(builder, &builder.body[id]) {
            return builder.body[builder.block].insts.push(id);
        }
        let Inst { mut op, ty, ref operands, location, .. } = builder.body[id];
        let mut types: Types = operands.iter().map(|&operand| builder.type_of(operand)).collect();
        let natural = match (&mut op, &mut types[..]) {
            (Op::Return, [value]) => {
                *value = returned;
                ty
            }
            (Op::Call { signature, .. }, [_, arguments @ ..]) if self.solution.is_generic(cx, operands[0]) => {
                *signature = cx.signature(*signature).map_or(*signature, |old| signature_from(cx, old, ty, arguments));
                ty
            }
            (op, types) => self.slots.require(TypedOperation { op, ty, leaf, operands, types }),
        };
        if let Op::Call { attributes, .. } = &mut op {
            *attributes = self.attributes(*attributes, natural, &types[1..]);
        }
        (builder.body[id].op, builder.location) = (op, location);
        for (index, &required) in types.iter().enumerate() {
            let operand = builder.body[id].operands[index];
            if self.fits(builder.type_of(operand), required) {
                continue;
            }
            if op == Op::Phi {
                phi_casts.push((id, index));
            } else if matches!(op, Op::Gep { .. }) {
                builder.body[id].operands[index] = self.base(builder, operand, required);
            } else {
                builder.body[id].operands[index] = self.cast(builder, operand, required);
            }
        }
        if self.fits(natural, ty) {
            builder.body[builder.block].insts.push(id);
        } else {
            self.cast_result(builder, id, natural);
        }
    }

    fn base(&mut self, builder: &mut Builder, pointer: Value, to: TypeId) -> Value {
        if let Some(&cast) = self.bases.get(&(pointer, to)) {
            return cast;
        }
        let cast = self.cast(builder, pointer, to);
        self.bases.insert((pointer, to), cast);
        cast
    }

    /// Moves an instruction to a new handle with its natural type, and leaves a cast of that under the old one.
    fn cast_result(&mut self, builder: &mut Builder, id: InstId, natural: TypeId) {
        let moved = builder.insert(Inst { ty: natural, ..builder.body[id].clone() });
        self.cast(builder, moved, builder.body[id].ty);
        let (body, block) = (&mut *builder.body, builder.block);
        if let Some(last) = body[block].insts.pop() {
            body[id] = body[last].clone();
            body[block].insts.push(id);
        }
    }

    /// Casts the operands of phis at the end of their predecessors, once for all the edges from one.
    fn cast_on_edges(&mut self, body: &mut Body, phi_casts: Vec<(InstId, usize)>) {
        let mut made = FxHashMap::default();
        for (phi, index) in phi_casts {
            let (ty, &[value, Value::Block(block), ..]) = (body[phi].ty, &body[phi].operands[index..]) else {
                continue;
            };
            body[phi].operands[index] = *made.entry((value, block, ty)).or_insert_with(|| {
                let terminator = body[block].insts.pop();
                let cast = self.cast(&mut Builder::new(self.cx, body, block), value, ty);
                body[block].insts.extend(terminator);
                cast
            });
        }
    }

    #[inline]
    fn fits(&self, actual: TypeId, required: TypeId) -> bool {
        actual == required || self.slots.goal == Goal::Handles && self.cx.same_shape(actual, required)
    }

    /// An array or a struct cannot be cast, and is rebuilt member by member.
    fn cast(&mut self, builder: &mut Builder, value: Value, to: TypeId) -> Value {
        let cx = self.cx;
        let aggregate = matches!(cx[to], Type::Array { .. } | Type::LiteralStruct { .. });
        match value {
            _ if self.fits(builder.type_of(value), to) => value,
            Value::Const(id) if aggregate || is_flexible(cx, value) || matches!(cx[id], Constant::Asm(_)) => {
                self.cast_constant(id, to).into()
            }
            _ if aggregate => (0..cx.member_count(to).unwrap_or(0) as u32).fold(cx.undef(to).into(), |whole, index| {
                let member = builder.extract(value, index);
                let member = self.cast(builder, member, cx.member(to, index.into()).unwrap_or(to));
                builder.insert_member(whole, member, index)
            }),
            _ => builder.cast(CastOp::Bitcast, value, to),
        }
    }

    /// Keeps `byval(T)` and its like equal to the pointee of their parameter. What was a pointer and is now a handle
    /// loses the attributes of pointers.
    fn attributes(&mut self, id: AttributesId, result: TypeId, params: &[TypeId]) -> AttributesId {
        let (cx, finds_handles) = (self.cx, self.slots.goal == Goal::Handles);
        let restate = |attribute: Attribute, ty: TypeId| match (attribute, cx.pointee(ty)) {
            (Attribute::Type(name, old), Some(new))
                if POINTEE_ATTRIBUTES.contains(&name) && cx.same_shape(old, new) =>
            {
                Some(Attribute::Type(name, new))
            }
            _ if finds_handles && attribute.keyword().is_some_and(|name| !verify::attribute_suits(cx, name, ty)) => {
                None
            }
            _ => Some(attribute),
        };
        let is_stale = |set: &AttributeSet, ty| set.0.iter().any(|&it| restate(it, ty) != Some(it));
        if !is_stale(&cx[id].result, result) && !cx[id].params.iter().zip(params).any(|(set, &ty)| is_stale(set, ty)) {
            return id;
        }
        cx.edit_attributes(id, |attributes| {
            for (set, &ty) in attributes.params.iter_mut().zip(params).chain([(&mut attributes.result, &result)]) {
                set.0 = set.0.iter().filter_map(|&attribute| restate(attribute, ty)).collect();
            }
        })
    }
}

/// Whether an instruction plainly needs no cast, as most do not.
#[inline]
fn is_settled(builder: &Builder, inst: &Inst) -> bool {
    let pointee = |pointer: Value| builder.cx.pointee(builder.type_of(pointer));
    match (inst.op, &inst.operands[..]) {
        (Op::Binary(_) | Op::FCmp(_) | Op::Branch | Op::CondBranch, _) => true,
        (Op::Load { .. }, &[pointer]) => pointee(pointer) == Some(inst.ty),
        (Op::Store { .. }, &[value, pointer]) => pointee(pointer) == Some(builder.type_of(value)),
        (Op::Cast(cast), _) => cast != CastOp::AddrSpaceCast,
        (Op::ICmp(_), &[left, right]) => builder.type_of(left) == builder.type_of(right),
        (Op::ExtractElement | Op::InsertElement | Op::Shuffle | Op::Phi | Op::Select, _) => {
            builder.cx.scalar_bits(inst.ty).is_some()
        }
        (op, _) => op.is_debug(),
    }
}

/// Constants.
impl Retyper<'_, '_> {
    fn globals(&mut self) {
        for id in self.module.globals.ids() {
            if let Global { initializer: Some(initializer), ty, .. } = self.module.globals[id] {
                self.module.globals[id].initializer = Some(self.constant_as(initializer, ty));
            }
        }
        for id in self.module.aliases.ids() {
            let Alias { aliasee, ty, .. } = self.module.aliases[id];
            let address = self.slots.pointing(self.cx.const_type(aliasee), Some(ty));
            self.module.aliases[id].aliasee = self.constant_as(aliasee, address);
        }
        for id in self.module.metadata.ids() {
            if let Metadata::Constant(constant) = self.module.metadata[id] {
                self.module.metadata[id] = Metadata::Constant(self.constant(constant));
            }
        }
    }

    #[inline]
    fn operand(&mut self, value: Value) -> Value {
        match value {
            Value::Const(id) => self.constant(id).into(),
            Value::Type(ty) => Value::Type(self.slots.settle(ty)),
            _ => value,
        }
    }

    #[inline]
    fn constant(&mut self, id: ConstId) -> ConstId {
        self.exact[id].unwrap_or_else(|| {
            let exact = self.new_constant(id);
            *self.exact[id].insert(exact)
        })
    }

    fn constant_as(&mut self, id: ConstId, to: TypeId) -> ConstId {
        let exact = self.constant(id);
        self.cast_constant(exact, to)
    }

    fn new_constant(&mut self, id: ConstId) -> ConstId {
        let (cx, leaf) = (self.cx, self.solution.constants[id]);
        let old = cx.const_type(id);
        let mut ty = self.slots.value_type(old, leaf);
        let constant = match &cx[id] {
            Constant::Int(_) | Constant::WideInt(_) | Constant::Float(_) | Constant::Spec { .. } => return id,
            &Constant::Global(global) => return self.address(id, self.module.globals[global].ty),
            &Constant::Function(function) => return self.address(id, self.module.functions[function].ty),
            &Constant::Alias(alias) => return self.address(id, self.module.aliases[alias].ty),
            Constant::Aggregate(members) => {
                let members =
                    (0..).zip(members).map(|(at, &member)| self.constant_as(member, cx.member(ty, at).unwrap_or(ty)));
                Constant::Aggregate(members.collect())
            }
            &Constant::Expr { mut op, ref operands } => {
                let mut operands: Box<[Value]> = operands.iter().map(|&operand| self.operand(operand)).collect();
                let type_of = |operand: &Value| operand.as_const().map_or(TypeId::VOID, |id| cx.const_type(id));
                let mut types: Types = operands.iter().map(type_of).collect();
                ty = self.slots.require(TypedOperation {
                    op: &mut op,
                    ty,
                    leaf,
                    operands: &operands,
                    types: &mut types,
                });
                for (operand, required) in operands.iter_mut().zip(types) {
                    *operand = operand.as_const().map_or(*operand, |id| self.cast_constant(id, required).into());
                }
                Constant::Expr { op, operands }
            }
            &Constant::Spirv { opcode, ref operands, instance } => {
                Constant::Spirv { opcode, operands: operands.iter().map(|&it| self.operand(it)).collect(), instance }
            }
            other => other.clone(),
        };
        cx.constant(ty, constant)
    }

    fn address(&mut self, id: ConstId, pointee: TypeId) -> ConstId {
        self.cx.constant(self.slots.pointing(self.cx.const_type(id), Some(pointee)), self.cx[id].clone())
    }

    fn cast_constant(&mut self, id: ConstId, to: TypeId) -> ConstId {
        let cx = self.cx;
        let constant = match &cx[id] {
            _ if self.fits(cx.const_type(id), to) => return id,
            Constant::Aggregate(members) => {
                let members =
                    (0..).zip(members).map(|(at, &member)| self.cast_constant(member, cx.member(to, at).unwrap_or(to)));
                Constant::Aggregate(members.collect())
            }
            Constant::Asm(asm) => {
                Constant::Asm(Box::new(InlineAsm { signature: cx.pointee(to).unwrap_or(asm.signature), ..**asm }))
            }
            flexible if is_flexible(cx, id.into()) => flexible.clone(),
            _ => Constant::Expr { op: Op::Cast(CastOp::Bitcast), operands: [id.into()].into() },
        };
        cx.constant(to, constant)
    }
}
