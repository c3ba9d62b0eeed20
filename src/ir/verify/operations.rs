//! Checks the number and the types of the operands of an instruction or a constant expression.

use rustc_hash::FxHashSet;

use super::rules::{Rule, Verdict, require};
use super::types::{Facts, Scalar, Types};
use crate::ir::*;

#[derive(Clone, Copy)]
pub struct Operation<'a> {
    pub op: &'a Op,
    pub ty: TypeId,
    pub operands: &'a [Value],
    /// One for each operand, as [`Body::type_of`] gives it.
    pub types: &'a [TypeId],
}

pub fn alignment(align: u64) -> Verdict {
    require(align == 0 || align.is_power_of_two(), Rule::Alignment)
}

impl Types<'_> {
    /// All that the operation alone can tell. What a return gives, and who is called, is for the caller to check.
    #[inline(always)]
    pub fn operation(&self, operation: Operation) -> Verdict {
        use BinaryOp::{FAdd, FDiv, FMul, FRem, FSub};
        const LABEL: TypeId = TypeId::LABEL;
        let Operation { op, ty, operands, types } = operation;
        let (result, is_void) = (self.facts(ty), ty == TypeId::VOID);
        let is_mask = |mask: Facts, shape: Facts| mask.scalar == Scalar::Int(1) && mask.lanes == shape.lanes;
        let is_data = result.is_value && ty != TypeId::TOKEN;
        require(!(self.exact && result.lacks_pointee), Rule::Pointee)?;
        let fits = match (op, types) {
            (&Op::Load { align, atomic }, &[pointer]) => {
                return self.access(pointer, ty, align, atomic, Ordering::Release);
            }
            (&Op::Store { align, atomic }, &[value, pointer]) if is_void => {
                return self.access(pointer, value, align, atomic, Ordering::Acquire);
            }
            (Op::Binary(FAdd | FSub | FMul | FDiv | FRem), &[a, b]) => a == ty && b == ty && result.is_float(),
            (Op::Binary(_), &[a, b]) => a == ty && b == ty && result.is_int(),
            (Op::FNeg, &[value]) => value == ty && result.is_float(),
            (&Op::Cast(op), &[from]) => return self.cast(op, from, ty),
            (Op::ICmp(_), &[a, b]) => {
                let compared = self.facts(a);
                (compared.is_int() || compared.is_pointer()) && self.same(a, b) && is_mask(result, compared)
            }
            (Op::FCmp(_), &[a, b]) => a == b && self.facts(a).is_float() && is_mask(result, self.facts(a)),
            (Op::Select, &[condition, a, b]) => {
                let chooses = condition == TypeId::BOOL || is_mask(self.facts(condition), result);
                chooses && is_data && self.same(a, ty) && self.same(b, ty)
            }
            (Op::VaArg, &[list]) => is_data && self.cx.is_pointer(list),
            (Op::Freeze, &[value]) => is_data && self.same(value, ty),
            (Op::Phi, _) => is_data && types.chunks(2).all(|pair| matches!(*pair, [own, LABEL] if self.same(own, ty))),
            (Op::Return, [] | [_]) | (Op::Branch, [LABEL]) | (Op::Unreachable, []) => is_void,
            (Op::CondBranch, [TypeId::BOOL, LABEL, LABEL]) => is_void,
            (Op::Switch, &[selector, LABEL, ref cases @ ..]) if is_void && self.facts(selector).is_one_int() => {
                require(cases.chunks(2).all(|case| case == [selector, LABEL]), Rule::Operands)?;
                return self.cases(&operands[2..]);
            }
            (&Op::Alloca { allocated, align }, [] | [_]) if result.is_one_pointer() => {
                require(types.iter().all(|&count| self.facts(count).is_one_int()), Rule::Operands)?;
                return self.access(ty, allocated, align, None, Ordering::Release);
            }
            (&Op::Gep { source, .. }, &[base, ..]) => return self.address(operation, source, base),
            (&Op::AtomicRmw { op, align, atomic }, &[pointer, value]) if self.same(value, ty) => {
                self.access(pointer, ty, align, None, Ordering::Release)?;
                require(atomic.ordering != Ordering::Unordered, Rule::AtomicOrdering)?;
                return require(is_atomic(result) && updates(op, result), Rule::AtomicType);
            }
            (&Op::CmpXchg { align, atomic, failure }, &[pointer, expected, new]) if self.same(expected, new) => {
                use Ordering::*;
                self.access(pointer, new, align, None, Release)?;
                let can_fail = matches!(failure, Monotonic | Acquire | SeqCst);
                require(atomic.ordering != Unordered && can_fail, Rule::AtomicOrdering)?;
                let held = self.facts(new);
                require(is_atomic(held) && (held.is_one_int() || held.is_one_pointer()), Rule::AtomicType)?;
                matches!(self.cx.fields(ty), Some(&[old, TypeId::BOOL]) if self.same(old, new))
            }
            (Op::Fence(atomic), []) if is_void => {
                return require(
                    !matches!(atomic.ordering, Ordering::Unordered | Ordering::Monotonic),
                    Rule::AtomicOrdering,
                );
            }
            (Op::ExtractElement, &[vector, index]) => self.is_lane(vector, ty) && self.facts(index).is_one_int(),
            (Op::InsertElement, &[vector, lane, index]) => {
                self.same(vector, ty) && self.is_lane(ty, lane) && self.facts(index).is_one_int()
            }
            (Op::Shuffle, &[a, b, ref mask @ ..]) if self.same(a, b) && self.is_lane(a, self.cx.scalar(ty)) => {
                let exists = |lane: u32| lane == UNDEFINED_LANE || lane / 2 < self.facts(a).lanes;
                require(operands[2..].iter().all(|lane| lane.as_literal().is_some_and(exists)), Rule::Indices)?;
                result.lanes > 0 && result.lanes as usize == mask.len()
            }
            (Op::ExtractValue, &[aggregate, _, ..]) => self.same(self.member(aggregate, &operands[1..])?, ty),
            (Op::InsertValue, &[aggregate, member, _, ..]) => {
                self.same(aggregate, ty) && self.same(self.member(ty, &operands[2..])?, member)
            }
            (Op::Call { .. }, &[callee, ..]) => self.facts(callee).is_one_pointer() && (is_void || result.is_value),
            (Op::Spirv { .. }, _) => {
                let is_defined = |(operand, &ty): (&Value, _)| operand.as_inst().is_none() || self.facts(ty).is_sized;
                (is_void || result.is_sized) && operands.iter().zip(types).all(is_defined)
            }
            _ => false,
        };
        require(fits, Rule::Operands)
    }

    /// Once pointees are exact, a pointer must have this one.
    #[inline(always)]
    pub fn points_to(&self, pointer: TypeId, pointee: TypeId) -> Verdict {
        require(!self.exact || self.cx.pointee(pointer) == Some(pointee), Rule::Pointee)
    }

    /// `other_way` is the ordering that only an access in the other direction can have.
    #[inline(always)]
    fn access(
        &self,
        pointer: TypeId,
        held: TypeId,
        align: u32,
        atomic: Option<Atomic>,
        other_way: Ordering,
    ) -> Verdict {
        require(self.facts(pointer).is_one_pointer(), Rule::Operands)?;
        require(self.facts(held).is_sized, Rule::Unsized)?;
        alignment(align.into())?;
        if let Some(Atomic { ordering, .. }) = atomic {
            require(ordering != other_way && ordering != Ordering::AcqRel, Rule::AtomicOrdering)?;
            require(is_atomic(self.facts(held)), Rule::AtomicType)?;
        }
        self.points_to(pointer, held)
    }

    fn is_lane(&self, vector: TypeId, lane: TypeId) -> bool {
        self.facts(vector).lanes > 0 && self.same(self.cx.scalar(vector), lane)
    }

    #[inline]
    fn cast(&self, op: CastOp, from_type: TypeId, to_type: TypeId) -> Verdict {
        use Scalar::{Float, Int, Pointer, Target};
        let (from, to) = (self.facts(from_type), self.facts(to_type));
        let converts = match (op, from.scalar, to.scalar) {
            (CastOp::Trunc, Int(from), Int(to)) | (CastOp::FpTrunc, Float(from), Float(to)) => from > to,
            (CastOp::ZExt | CastOp::SExt, Int(from), Int(to)) | (CastOp::FpExt, Float(from), Float(to)) => from < to,
            (CastOp::FpToUi | CastOp::FpToSi, Float(_), Int(_))
            | (CastOp::UiToFp | CastOp::SiToFp, Int(_), Float(_))
            | (CastOp::PtrToInt, Pointer(_), Int(_))
            | (CastOp::IntToPtr, Int(_), Pointer(_))
            | (CastOp::Bitcast, Target, Target) => true,
            (CastOp::AddrSpaceCast, Pointer(from), Pointer(to)) => from != to,
            (CastOp::Bitcast, Pointer(old), Pointer(new)) => {
                return require(old == new && from.lanes.max(1) == to.lanes.max(1), Rule::Cast);
            }
            (CastOp::Bitcast, ..) => return require(from.bits().is_some() && from.bits() == to.bits(), Rule::Cast),
            _ => false,
        };
        require(converts && from.lanes == to.lanes, Rule::Cast)
    }

    /// `cases` are pairs of a value and a target.
    fn cases(&self, cases: &[Value]) -> Verdict {
        let is_number = |id: &ConstId| matches!(self.cx[*id], Constant::Int(_) | Constant::WideInt(_));
        let mut seen = FxHashSet::default();
        let mut values = cases.iter().step_by(2).map(|case| case.as_const().filter(is_number));
        require(values.all(|value| value.is_some() && seen.insert(value)), Rule::Cases)
    }

    #[inline]
    fn address(&self, gep: Operation, source: TypeId, base: TypeId) -> Verdict {
        let (start, result) = (self.facts(base), self.facts(gep.ty));
        require(self.facts(source).is_sized, Rule::Unsized)?;
        let (mut lanes, mut inner) = (start.lanes, source);
        for (position, (&index, &ty)) in gep.operands.iter().zip(gep.types).enumerate().skip(1) {
            let own = self.facts(ty);
            require(own.is_int() && (own.lanes == 0 || lanes == 0 || own.lanes == lanes), Rule::Operands)?;
            lanes = lanes.max(own.lanes);
            if position > 1 {
                inner = match self.cx[inner] {
                    Type::Array { element, .. } | Type::Vector { element, .. } => element,
                    _ => self.field(inner, index).filter(|_| own.scalar == Scalar::Int(32)).ok_or(Rule::Indices)?,
                };
            }
        }
        require(start.is_pointer() && start.scalar == result.scalar && lanes == result.lanes, Rule::Operands)?;
        self.points_to(base, source)?;
        self.points_to(gep.ty, inner)
    }

    /// The field that a constant selects, or a vector with that constant in every lane.
    fn field(&self, ty: TypeId, index: Value) -> Option<TypeId> {
        let cx = self.cx;
        let number = match &cx[index.as_const()?] {
            &Constant::Int(number) => number,
            Constant::Null => 0,
            Constant::Aggregate(lanes) if lanes.iter().all(|&lane| lane == lanes[0]) => cx.as_int(*lanes.first()?)?,
            _ => return None,
        };
        cx.member(ty, number)
    }

    /// The member that the indices of an `extractvalue` or an `insertvalue` name.
    fn member(&self, aggregate: TypeId, indices: &[Value]) -> Result<TypeId, Rule> {
        let cx = self.cx;
        let step = |ty, index: &Value| {
            let index = u64::from(index.as_literal()?);
            cx.member(ty, index).filter(|_| cx.lanes(ty).is_none() && Some(index) < cx.member_count(ty))
        };
        indices.iter().try_fold(aggregate, step).ok_or(Rule::Indices)
    }
}

/// Whether memory of this type can be accessed at once: it is pointers, or a power of two of bytes.
fn is_atomic(held: Facts) -> bool {
    held.is_pointer() || held.bits().is_some_and(|bits| bits >= 8 && bits.is_power_of_two())
}

fn updates(op: RmwOp, held: Facts) -> bool {
    use RmwOp::*;
    match op {
        Xchg => held.lanes == 0,
        FAdd | FSub | FMax | FMin | FMaximum | FMinimum | FMaximumNum | FMinimumNum => held.is_float(),
        _ => held.is_one_int(),
    }
}
