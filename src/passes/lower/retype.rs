//! Replaces a kind of type that the target lacks, in the values and the signature of a function.
//!
//! Each such value is a list of equal parts: the lanes of a vector, or the limbs of an integer. Operations work on
//! the parts. Where a value must be one thing (in a phi, a call or an aggregate), a *carrier* holds its parts.
//!
//! Until the walk is over every old value keeps its old type, so that its users can tell what it was.
//! [`Temporary::Retyped`] marks the places where a value is seen with the other type.

use std::rc::Rc;

use super::emitter::{Emitter, instruction_count, prune};
use super::needs::Needs;
use super::target::{Target, is_standard_width};
use crate::error::{Error, ErrorKind, Result};
use crate::grammar::Extension;
use crate::ir::*;

const RETYPED: Op = Op::Temporary(Temporary::Retyped);

/// The parts of a type.
#[derive(Clone, Copy)]
pub struct Split {
    pub part: TypeId,
    pub count: u32,
}

/// A kind of type that is replaced.
pub trait Kind: Sized {
    const NEEDS: Needs;
    /// The extension with which such types can stay.
    const EXTENSION: Extension;

    fn split(target: &Target, ty: TypeId) -> Option<Split>;

    /// Only called for a type that splits. `None` if the constant has no literal value.
    fn constant_part(cx: &Context, constant: ConstId, split: Split, index: u32) -> Option<ConstId>;

    /// Clears what a carrier may hold beyond the value.
    fn clean(_: &mut Emitter, _ty: TypeId, _parts: &mut [Value]) {}

    /// Rewrites an operation that has such a type in its result or an operand. `None` if it has no rule.
    fn expand(parts: &mut Parts<Self>, e: &mut Emitter, id: InstId) -> Result<Option<Rewrite>>;
}

/// The parts of the values of one function.
pub struct Parts<K> {
    known: SideTable<InstId, Option<Rc<[Value]>>>,
    carriers: SideTable<TypeId, Option<TypeId>>,
    pub kind: K,
}

pub fn retype<'cx, K: Kind>(
    kind: K,
    module: &mut Module<'cx>,
    target: &Target<'cx>,
    function: FunctionId,
) -> Result<()> {
    let first_new = instruction_count(module, function);
    let mut parts = Parts::<K> { known: SideTable::default(), carriers: SideTable::default(), kind };
    target.rewrite(module, function, |op| !op.is_debug(), |e, id| parts.rewrite(e, id))?;
    parts.change_types(module, target, function)?;
    target.rewrite(module, function, |op| *op == RETYPED, |e, id| Ok(Rewrite::Replace(e.body[id].operands[0])))?;
    prune(module, function, first_new);
    Ok(())
}

impl Split {
    /// A vector where it can be, since a kernel can take one, and it has the size of the original.
    fn carrier(self, cx: &Context) -> TypeId {
        match self.count {
            1 => self.part,
            2..=16 if cx.scalar_bits(self.part).is_some_and(is_standard_width) => {
                cx.vector_type(self.part, self.count.next_power_of_two())
            }
            _ => cx.array_type(self.part, self.count.into()),
        }
    }
}

impl<K: Kind> Parts<K> {
    /// The parts of a value whose type splits.
    pub fn of(&mut self, e: &mut Emitter, value: Value, split: Split) -> Result<Rc<[Value]>> {
        let cx = e.cx;
        if let Some(known) = value.as_inst().and_then(|id| self.known[id].clone()) {
            return Ok(known);
        }
        if let Value::Const(id) = value {
            return (0..split.count).map(|index| Self::constant_part(cx, id, split, index).map(Value::Const)).collect();
        }
        let carrier = e.emit(RETYPED, split.carrier(cx), &[value]);
        let mut parts: Vec<Value> = match split.count {
            1 => vec![carrier],
            count => (0..count).map(|index| e.extract(carrier, index)).collect(),
        };
        K::clean(e, e.type_of(value), &mut parts);
        Ok(parts.into())
    }

    /// Some of the parts, at a cost that does not grow with the others. For a kind that needs no cleaning.
    pub fn some_of(&mut self, e: &mut Emitter, value: Value, split: Split, indices: &[u32]) -> Result<Vec<Value>> {
        if let Some(known) = value.as_inst().and_then(|id| self.known[id].as_ref()) {
            return Ok(indices.iter().map(|&index| known[index as usize]).collect());
        }
        if let Value::Const(id) = value {
            return indices
                .iter()
                .map(|&index| Self::constant_part(e.cx, id, split, index).map(Value::Const))
                .collect();
        }
        let cx = e.cx;
        let carrier = e.emit(RETYPED, split.carrier(cx), &[value]);
        Ok(indices.iter().map(|&index| if split.count == 1 { carrier } else { e.extract(carrier, index) }).collect())
    }

    fn constant_part(cx: &Context, id: ConstId, split: Split, index: u32) -> Result<ConstId> {
        K::constant_part(cx, id, split, index)
            .ok_or_else(|| Error::requires_extension(K::EXTENSION, "NOTE: a constant of this type is not a literal"))
    }

    /// The value of type `ty` that has these parts.
    pub fn join(&mut self, e: &mut Emitter, ty: TypeId, split: Split, parts: Vec<Value>) -> Value {
        let carrier_type = split.carrier(e.cx);
        let carrier = if split.count == 1 { parts[0] } else { e.compose(carrier_type, &parts) };
        let value = e.emit(RETYPED, ty, &[carrier]);
        if let Value::Inst(id) = value {
            self.known[id] = Some(parts.into());
        }
        value
    }

    fn rewrite(&mut self, e: &mut Emitter, id: InstId) -> Result<Rewrite> {
        let inst = &e.body[id];
        let mut types = inst.operands.iter().map(|&operand| e.type_of(operand)).chain([inst.ty]);
        if !types.any(|ty| e.target.type_needs(ty).contains(K::NEEDS)) {
            return Ok(Rewrite::Keep);
        }
        let carries = match inst.op {
            Op::Phi | Op::Return | Op::ExtractValue | Op::InsertValue => true,
            Op::Select => K::split(e.target, inst.ty).is_none() && e.cx.lanes(inst.ty).is_none(),
            Op::Call { .. } => e.module.called_intrinsic(inst).is_none(),
            Op::Spirv { op, .. } => op == spirv::Op::CompositeConstruct.into(),
            _ => false,
        };
        if carries {
            return Ok(Rewrite::Keep);
        }
        let reason = "NOTE: the instruction has a type that cannot be lowered there";
        K::expand(self, e, id)?.ok_or_else(|| Error::requires_extension(K::EXTENSION, reason))
    }

    fn change_types<'cx>(&mut self, module: &mut Module<'cx>, target: &Target<'cx>, id: FunctionId) -> Result<()> {
        let name = module.function_name(id);
        let function = &mut module.functions[id];
        if function.is_kernel() {
            let moved = function.signature(target.cx).params.iter().position(|&ty| !self.keeps_layout(target, ty));
            if let Some(index) = moved {
                let reason = format!("NOTE: lowering kernel parameter {index} would change its layout");
                return Err(Error::requires_extension(K::EXTENSION, &reason).in_function(name));
            }
        }
        function.ty = self.carrier(target, function.ty);
        let Some(body) = &mut function.body else { return Ok(()) };
        body.params.iter_mut().for_each(|ty| *ty = self.carrier(target, *ty));
        let mut outcome = Ok(());
        body.for_each_mut(|_, inst| match self.change_instruction(target, inst) {
            Err(_) if inst.op.is_debug() => inst.operands.clear(),
            Err(error) => outcome = Err(error.in_function(name)),
            Ok(()) => {}
        });
        outcome
    }

    fn keeps_layout(&mut self, target: &Target, ty: TypeId) -> bool {
        let (cx, carrier) = (target.cx, self.carrier(target, ty));
        let layout = &target.layout;
        if carrier == ty || layout.size(carrier) != layout.size(ty) {
            return carrier == ty;
        }
        match (&cx[ty], cx.fields(ty)) {
            (&Type::Array { element, length }, _) => length == 0 || self.keeps_layout(target, element),
            (_, Some(fields)) => {
                layout.of_struct(ty).offsets == layout.of_struct(carrier).offsets
                    && fields.iter().all(|&field| self.keeps_layout(target, field))
            }
            (Type::Vector { .. }, _) => cx.scalar_bits(ty).is_some_and(is_standard_width),
            _ => true,
        }
    }

    fn change_instruction(&mut self, target: &Target, inst: &mut Inst) -> Result<()> {
        inst.ty = self.carrier(target, inst.ty);
        if let Op::Call { signature, .. } | Op::Spirv { signature: Some(signature), .. } = &mut inst.op {
            *signature = self.carrier(target, *signature);
        }
        for operand in &mut inst.operands {
            if let Value::Const(id) = operand {
                *id = self.carried_constant(target, *id)?;
            }
        }
        Ok(())
    }

    /// The type with a carrier in place of each type in it that splits.
    fn carrier(&mut self, target: &Target, ty: TypeId) -> TypeId {
        let cx = target.cx;
        if !target.type_needs(ty).contains(K::NEEDS) {
            return ty;
        }
        if let Some(known) = self.carriers[ty] {
            return known;
        }
        let mut carry = |types: &[TypeId]| types.iter().map(|&ty| self.carrier(target, ty)).collect::<Box<[TypeId]>>();
        let carrier = match (K::split(target, ty), &cx[ty]) {
            (Some(split), _) => split.carrier(cx),
            (_, Type::Array { length: 0, .. }) => cx.literal_struct(&[]),
            (_, &Type::Array { element, length }) => cx.array_type(carry(&[element])[0], length),
            (_, Type::Function(old)) => {
                let (result, params) = (carry(&[old.result])[0], carry(&old.params));
                cx.intern_type(Type::Function(Signature { result, params, variadic: old.variadic }))
            }
            // A literal struct, so that every function agrees on it.
            _ => cx.literal_struct(&carry(cx.fields(ty).unwrap_or_default())),
        };
        self.carriers[ty] = Some(carrier);
        carrier
    }

    fn carried_constant(&mut self, target: &Target, id: ConstId) -> Result<ConstId> {
        let (cx, ty) = (target.cx, target.cx.const_type(id));
        let carrier = self.carrier(target, ty);
        let members: Result<Vec<ConstId>> = match (&cx[id], K::split(target, ty)) {
            _ if carrier == ty => return Ok(id),
            (Constant::Undef | Constant::Poison, _) => return Ok(cx.undef(carrier)),
            _ if cx.is_zero(id) => return Ok(cx.zero(carrier)),
            (_, Some(split @ Split { count: 1, .. })) => return Self::constant_part(cx, id, split, 0),
            (_, Some(split)) => {
                let padding = std::iter::repeat_with(|| Ok(cx.zero(split.part)));
                let parts = (0..split.count).map(|index| Self::constant_part(cx, id, split, index));
                parts.chain(padding).take(cx.member_count(carrier).unwrap_or(0) as usize).collect()
            }
            (Constant::Aggregate(members), _) => members.iter().map(|&id| self.carried_constant(target, id)).collect(),
            _ => Err(Error::new(ErrorKind::InvalidInstruction, "a constant of this type must be a literal")),
        };
        Ok(cx.constant(carrier, Constant::Aggregate(members?.into())))
    }
}
