//! Lowers integers of the widths that SPIR-V lacks.
//!
//! One of under 64 bits lives in the next standard width, and a wider one in 64-bit limbs, the lowest first.
//! The bits above the integer's own width are zero.

mod limbs;
mod shifts;
mod wide;

pub use wide::expand_wide;

use super::emitter::Emitter;
use super::needs::Needs;
use super::retype::{Kind, Parts, Split, retype};
use super::target::{Target, container_width};
use crate::error::Result;
use crate::grammar::Extension;
use crate::ir::*;
use limbs::Limbs;

pub fn lower<'cx>(module: &mut Module<'cx>, target: &Target<'cx>, function: FunctionId) -> Result<()> {
    retype(Integers, module, target, function)
}

struct Integers;

impl Kind for Integers {
    const NEEDS: Needs = Needs::INTEGERS;
    const EXTENSION: Extension = Extension::SPV_INTEL_arbitrary_precision_integers;

    fn split(target: &Target, ty: TypeId) -> Option<Split> {
        match target.cx[ty] {
            Type::Int(bits) if !target.has_int(bits) => {
                Some(Split { part: target.cx.int_type(container_width(bits)), count: bits.div_ceil(64) })
            }
            _ => None,
        }
    }

    fn constant_part(cx: &Context, constant: ConstId, split: Split, index: u32) -> Option<ConstId> {
        let word = match &cx[constant] {
            Constant::Int(word) => *word,
            Constant::WideInt(words) => words[index as usize],
            Constant::Undef | Constant::Poison => 0,
            _ => return None,
        };
        Some(cx.int(split.part, word))
    }

    fn clean(e: &mut Emitter, ty: TypeId, parts: &mut [Value]) {
        limbs::clear_excess(e, parts, e.cx.int_bits(ty).unwrap_or(64));
    }

    fn expand(parts: &mut Parts<Self>, e: &mut Emitter, id: InstId) -> Result<Option<Rewrite>> {
        let inst = e.body[id].clone();
        let result = match (inst.op, &inst.operands[..]) {
            (Op::Binary(op), &[left, right]) => parts.limbs(e, left)?.binary(op, &parts.limbs(e, right)?, e),
            (Op::ICmp(predicate), &[left, right]) => {
                let holds = parts.limbs(e, left)?.compare(predicate, &parts.limbs(e, right)?, e);
                return Ok(Some(Rewrite::Replace(holds)));
            }
            (Op::Select, &[condition, if_true, if_false]) => {
                parts.limbs(e, if_true)?.zip(&parts.limbs(e, if_false)?, |a, b| e.select(condition, a, b))
            }
            (Op::Cast(op), &[value]) => {
                return parts.cast(e, &inst, op, value).map(|value| Some(Rewrite::Replace(value)));
            }
            (Op::Switch, _) => return parts.switch(e, id).map(Some),
            (Op::Gep { .. } | Op::Alloca { .. } | Op::ExtractElement | Op::InsertElement, _) => {
                return parts.widen_indices(e, id).map(Some);
            }
            _ => return Ok(None),
        };
        Ok(Some(Rewrite::Replace(parts.value(e, inst.ty, result))))
    }
}

impl Parts<Integers> {
    /// An integer that SPIR-V has is its own one limb.
    fn limbs(&mut self, e: &mut Emitter, value: Value) -> Result<Limbs> {
        let words = match Integers::split(e.target, e.type_of(value)) {
            Some(split) => self.of(e, value, split)?.to_vec(),
            None => vec![value],
        };
        Ok(Limbs { bits: e.width(value), words })
    }

    fn value(&mut self, e: &mut Emitter, ty: TypeId, limbs: Limbs) -> Value {
        match Integers::split(e.target, ty) {
            Some(split) => self.join(e, ty, split, limbs.words),
            None => e.resize_int(limbs.words[0], ty, false),
        }
    }

    fn cast(&mut self, e: &mut Emitter, inst: &Inst, op: CastOp, value: Value) -> Result<Value> {
        let convert = |e: &mut Emitter, ty, from| {
            e.insert(Inst { extras: inst.extras.clone(), ..Inst::new(inst.op, ty, &[from]) })
        };
        let signed = matches!(op, CastOp::SExt | CastOp::SiToFp);
        let source = match op {
            CastOp::FpToSi | CastOp::FpToUi | CastOp::PtrToInt => {
                let bits = container_width(e.cx.int_bits(inst.ty).unwrap_or(64));
                Limbs { bits, words: vec![convert(e, e.cx.int_type(bits), value)] }
            }
            _ => self.limbs(e, value)?,
        };
        Ok(match e.cx.int_bits(inst.ty) {
            Some(bits) => {
                let resized = source.resize(bits, signed, e);
                self.value(e, inst.ty, resized)
            }
            None => {
                let number = source.resize(container_width(source.bits), signed, e);
                convert(e, inst.ty, number.words[0])
            }
        })
    }

    /// A wide selector becomes the number of the case that it equals.
    fn switch(&mut self, e: &mut Emitter, id: InstId) -> Result<Rewrite> {
        let mut operands = e.body[id].operands.clone();
        let selector = self.limbs(e, operands[0])?;
        operands[0] = if let [narrow] = selector.words[..] { narrow } else { e.cx.i32(0).into() };
        for case in (2..operands.len()).step_by(2).filter(|_| selector.words.len() > 1) {
            let is_case = selector.compare(IntPredicate::Eq, &self.limbs(e, operands[case])?, e);
            operands[case] = e.cx.i32(case as u32 / 2).into();
            operands[0] = e.select(is_case, operands[case], operands[0]);
        }
        e.body[id].operands = operands;
        Ok(Rewrite::Keep)
    }

    /// An index of `getelementptr` is signed; a lane and a count are not.
    fn widen_indices(&mut self, e: &mut Emitter, id: InstId) -> Result<Rewrite> {
        let signed = matches!(e.body[id].op, Op::Gep { .. });
        for (position, index) in e.body[id].operands.clone().into_iter().enumerate() {
            if Integers::split(e.target, e.type_of(index)).is_some() {
                let bits = e.module.pointer_bits();
                e.body[id].operands[position] = self.limbs(e, index)?.resize(bits, signed, e).words[0];
            }
        }
        Ok(Rewrite::Keep)
    }
}
