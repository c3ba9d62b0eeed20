//! The one walk that learns pointees from declarations and uses.

use super::handles::{ImageUse, declared_parameters, image_use, is_target, with_access};
use super::requirements::{Family, family};
use super::slots::{Goal, Leaves, Slot, Slots, leaf_of};
use crate::ir::*;
use crate::mapping::opaque_types::IMAGE;

/// The attributes that name their parameter's pointee.
pub(super) const POINTEE_ATTRIBUTES: [&str; 4] = ["byval", "sret", "byref", "elementtype"];

/// The slots of a module's values.
#[derive(Default)]
pub(super) struct Solution {
    /// What each address points to.
    pub functions: SideTable<FunctionId, Option<Slot>>,
    pub globals: SideTable<GlobalId, Option<Slot>>,
    pub aliases: SideTable<AliasId, Option<Slot>>,
    /// The leaves of values.
    pub constants: SideTable<ConstId, Option<Slot>>,
    pub insts: SideTable<FunctionId, SideTable<InstId, Option<Slot>>>,
    /// The intrinsics that take any pointer, and the queries that take an image of any access.
    pub generic: SideTable<FunctionId, bool>,
}

pub(super) fn solve<'cx>(module: &Module<'cx>, slots: &mut Slots<'cx>) -> Solution {
    let no_body = Body::default();
    let (solution, insts) = Default::default();
    let mut walk = Walk { cx: module.cx, module, slots, solution, body: &no_body, signature: None, insts };
    for (id, function) in module.functions.iter() {
        walk.declare(id, function);
    }
    for (id, global) in module.globals.iter() {
        walk.solution.globals[id] = Some(walk.slots.describe(global.ty));
    }
    for (id, alias) in module.aliases.iter() {
        walk.solution.aliases[id] = Some(walk.slots.describe(alias.ty));
    }
    for (id, global) in module.globals.iter() {
        let held = walk.solution.globals[id].and_then(|slot| walk.slots.inner(slot));
        let initial = global.initializer.and_then(|initializer| walk.constant(initializer));
        walk.slots.unify(held, initial);
    }
    for (id, alias) in module.aliases.iter() {
        let aliasee = walk.constant(alias.aliasee);
        walk.slots.unify(walk.solution.aliases[id], aliasee);
    }
    for (id, function) in module.functions.iter() {
        if let Some(body) = &function.body {
            walk.function(id, function, body);
        }
    }
    walk.solution
}

struct Walk<'a, 'cx> {
    cx: &'cx Context,
    module: &'a Module<'cx>,
    slots: &'a mut Slots<'cx>,
    solution: Solution,
    /// Of the current function.
    body: &'a Body,
    signature: Option<Leaves>,
    insts: SideTable<InstId, Option<Slot>>,
}

impl<'a> Walk<'a, '_> {
    fn declare(&mut self, id: FunctionId, function: &Function) {
        let (cx, slot) = (self.cx, self.slots.describe(function.ty));
        self.solution.functions[id] = Some(slot);
        let params = &function.signature(cx).params;
        let image_use = if self.slots.goal == Goal::Handles { image_use(cx, function) } else { None };
        self.solution.generic[id] = image_use == Some(ImageUse::Query)
            || function.intrinsic.is_some_and(|it| it.is_lifetime_marker() || it.writes_bytes())
                && params.iter().all(|&param| cx.pointee(param).is_none());

        let Some(leaves) = self.slots.function(slot, function.ty) else { return };
        let declared = declared_parameters(self.module, function);
        for index in (0..params.len()).filter(|&index| cx.is_pointer(params[index])) {
            let attributes = cx[function.attributes].param(index);
            let declared = declared.get(index).copied().flatten();
            let pointee = match POINTEE_ATTRIBUTES.iter().find_map(|name| attributes.ty(name)) {
                Some(pointee) => Some(self.slots.describe(pointee)),
                None if is_target(cx, declared) && self.slots.goal == Goal::Handles => {
                    declared.map(|target| self.handle(target, image_use))
                }
                None => declared.and_then(|ty| self.slots.leaf(ty)),
            };
            self.slots.unify(Some(leaves.param(index)), pointee);
        }
    }

    /// The slot of a parameter that is declared to be an image or its like.
    fn handle(&mut self, target: TypeId, image_use: Option<ImageUse>) -> Slot {
        match image_use.filter(|_| self.cx.target_name(target) == Some(IMAGE)) {
            Some(ImageUse::Only(access)) => self.slots.handle(with_access(self.cx, target, access).unwrap_or(target)),
            Some(ImageUse::Query | ImageUse::Unknown) => self.slots.image_of_any_access(target),
            None => self.slots.handle(target),
        }
    }

    fn function(&mut self, id: FunctionId, function: &Function, body: &'a Body) {
        self.body = body;
        self.signature = self.solution.functions[id].and_then(|slot| self.slots.function(slot, function.ty));
        for &block in &body.layout {
            let (phis, others) = body[block].insts.split_at(body.phis(block).count());
            // A phi takes its pointee from its first operand, which may be a later phi.
            for &inst in phis.iter().rev().chain(others) {
                if !matches!(body[inst].op, Op::Binary(_) | Op::FCmp(_) | Op::Branch | Op::CondBranch) {
                    let result = self.value(inst.into());
                    self.constrain(&body[inst].op, body[inst].ty, result, &body[inst].operands);
                }
            }
        }
        self.solution.insts[id] = std::mem::take(&mut self.insts);
    }

    /// The leaf of a value. `None` if it has none, or can be any pointer at no cost, as `null` can.
    #[inline]
    fn value(&mut self, value: Value) -> Option<Slot> {
        match value {
            Value::Inst(id) => self.insts[id].or_else(|| {
                let inst = &self.body[id];
                let leaf = self.result(&inst.op, inst.ty, &inst.operands)?;
                Some(*self.insts[id].insert(leaf))
            }),
            Value::Param(index) => {
                leaf_of(self.cx, self.body.params[index as usize])?;
                Some(self.signature?.param(index as usize))
            }
            Value::Const(id) => self.constant(id),
            _ => None,
        }
    }

    fn constant(&mut self, id: ConstId) -> Option<Slot> {
        let (cx, ty) = (self.cx, self.cx.const_type(id));
        leaf_of(cx, ty)?;
        if let Some(known) = self.solution.constants[id] {
            return Some(known);
        }
        let leaf = match &cx[id] {
            Constant::Null | Constant::Undef | Constant::Poison | Constant::Asm(_) => None,
            &Constant::Global(global) => self.solution.globals[global],
            &Constant::Function(function) => self.solution.functions[function],
            &Constant::Alias(alias) => self.solution.aliases[alias],
            Constant::Expr { op, operands } => {
                let leaf = self.result(op, ty, operands);
                self.constrain(op, ty, leaf, operands);
                leaf
            }
            other => {
                let leaf = self.slots.leaf(ty);
                if let Constant::Aggregate(members) = other {
                    members.iter().for_each(|&member| self.meet(leaf, member.into()));
                }
                leaf
            }
        };
        self.solution.constants[id] = leaf;
        leaf
    }

    /// The leaf of a result, as far as the operation alone says.
    #[inline]
    fn result(&mut self, op: &Op, ty: TypeId, operands: &[Value]) -> Option<Slot> {
        leaf_of(self.cx, ty)?;
        match *op {
            Op::Alloca { allocated, .. } => Some(self.slots.describe(allocated)),
            Op::Gep { source, .. } => {
                let source = if leaf_of(self.cx, source).is_some() { source } else { self.slots.settle(source) };
                Some(
                    self.slots.describe(
                        self.cx.indexed_type(source, operands.get(2..).unwrap_or_default()).unwrap_or(source),
                    ),
                )
            }
            _ => self.slots.leaf(ty),
        }
    }

    fn type_of(&self, value: Value) -> TypeId {
        self.body.type_of(self.cx, value)
    }

    #[inline]
    fn meet(&mut self, leaf: Option<Slot>, value: Value) {
        let other = self.value(value);
        self.slots.unify(other, leaf);
    }

    /// `pointer` is used to access a value of this type, with this leaf.
    #[inline]
    fn access(&mut self, pointer: Value, ty: TypeId, leaf: Option<Slot>) {
        let pointee = self.slots.around(ty, leaf);
        self.meet(Some(pointee), pointer);
    }

    fn constrain(&mut self, op: &Op, ty: TypeId, result: Option<Slot>, operands: &[Value]) {
        match (family(op), op, operands) {
            (Family::Forwards, ..) if result.is_some() => operands.iter().for_each(|&value| self.meet(result, value)),
            (Family::Compares, _, &[left, right]) => {
                let left = self.value(left);
                self.meet(left, right);
            }
            (_, Op::Load { .. }, &[pointer]) => self.access(pointer, ty, result),
            (_, Op::Store { .. }, &[value, pointer]) | (_, Op::AtomicRmw { .. }, &[pointer, value]) => {
                let leaf = self.value(value);
                self.slots.unify(result, leaf);
                self.access(pointer, self.type_of(value), leaf);
            }
            (_, Op::CmpXchg { .. }, &[pointer, expected, _]) => {
                let held = self.slots.settle(self.type_of(expected));
                self.access(pointer, held, None);
            }
            (_, &Op::Gep { source, .. }, &[pointer, ..]) => {
                let leaf = leaf_of(self.cx, source).and(result).and_then(|pointee| self.slots.inner(pointee));
                self.access(pointer, source, leaf);
            }
            (_, Op::ExtractValue | Op::InsertValue, _) => self.member(result, operands),
            (_, Op::Return, &[value]) => self.meet(self.signature.map(Leaves::result), value),
            (_, &Op::Call { signature, .. }, &[callee, ref arguments @ ..]) => {
                self.call(signature, result, callee, arguments);
            }
            (_, &Op::Spirv { signature: Some(signature), .. }, _) => {
                self.hinted(signature, result, operands);
            }
            _ => {}
        }
    }

    /// `extractvalue` and `insertvalue`.
    fn member(&mut self, result: Option<Slot>, operands: &[Value]) {
        let Some(&aggregate) = operands.first() else { return };
        let ty = self.type_of(aggregate);
        let inserted = operands.get(1).copied().filter(|operand| operand.as_literal().is_none());
        let leaf = if leaf_of(self.cx, ty).is_some() {
            self.meet(result, aggregate);
            result
        } else {
            let indices = &operands[1 + usize::from(inserted.is_some())..];
            self.cx.indexed_type(self.slots.settle(ty), indices).and_then(|member| self.slots.leaf(member))
        };
        match inserted {
            Some(member) => self.meet(leaf, member),
            None => self.slots.unify(result, leaf),
        }
    }

    fn call(&mut self, signature: TypeId, result: Option<Slot>, callee: Value, arguments: &[Value]) {
        if self.solution.is_generic(self.cx, callee) {
            match (self.queried_image(callee), arguments) {
                (Some(image), &[argument, ..]) => self.meet(Some(image), argument),
                // The two sides of a copy are probably alike.
                (None, &[target, source, ..]) => {
                    let target = self.value(target);
                    self.meet(target, source);
                }
                _ => {}
            }
            return;
        }
        let pointee = self.value(callee);
        let known = pointee.and_then(|pointee| self.slots.function(pointee, signature));
        let leaves = known.or_else(|| {
            let described = self.slots.describe(signature);
            self.slots.unify(pointee, Some(described));
            self.slots.function(described, signature)
        });
        let (Some(leaves), Some(signature)) = (leaves, self.cx.signature(signature)) else { return };
        self.slots.unify(result, Some(leaves.result()));
        for (index, &argument) in arguments.iter().enumerate().take(signature.params.len()) {
            self.meet(Some(leaves.param(index)), argument);
        }
    }

    /// A new slot for the image that a query takes.
    fn queried_image(&mut self, callee: Value) -> Option<Slot> {
        let function = &self.module.functions[self.cx[callee.as_const()?].as_function()?];
        let declared = function.intrinsic.is_none().then(|| declared_parameters(self.module, function))?;
        Some(self.slots.image_of_any_access((*declared.first()?)?))
    }

    /// A SPIR-V instruction, whose signature has the pointees that it needs.
    fn hinted(&mut self, signature: TypeId, result: Option<Slot>, operands: &[Value]) {
        let Some(signature) = self.cx.signature(signature) else { return };
        for (&param, &operand) in signature.params.iter().zip(operands) {
            if self.cx.pointee(param).is_some() {
                let required = self.slots.settle(param);
                let leaf = self.slots.leaf(required);
                self.meet(leaf, operand);
            }
        }
        let leaf = result.and_then(|_| self.slots.leaf(signature.result));
        self.slots.unify(result, leaf);
    }
}

impl Solution {
    #[inline]
    pub(super) fn is_generic(&self, cx: &Context, callee: Value) -> bool {
        callee.as_const().is_some_and(|id| matches!(cx[id], Constant::Function(function) if self.generic[function]))
    }
}
