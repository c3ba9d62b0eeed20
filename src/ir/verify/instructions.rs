//! Checks the types of each instruction's operands and result.

use rustc_hash::FxHashSet;

use super::{attributes, is_sized, require};
use crate::error::Result;
use crate::ir::{BinaryOp, Body, CastOp, Context, Inst, Module, Op, Type, TypeId, UNDEFINED_LANE, Value};

const MISFIT: &str = "the types of the operands and the result do not fit the instruction";

/// Any instruction but a return or a call, whose checks need the module.
#[inline]
pub fn instruction(cx: &Context, body: &Body, inst: &Inst) -> Result<()> {
    require(Typed { cx, body, inst }.fits(), MISFIT)
}

pub fn returned(cx: &Context, body: &Body, inst: &Inst, result: TypeId) -> Result<()> {
    let fits = match inst.operands[..] {
        [value] => result != TypeId::VOID && cx.same_shape(body.type_of(cx, value), result),
        _ => result == TypeId::VOID,
    };
    require(fits, "what is returned is not of the function's result type")
}

pub fn call(module: &Module, body: &Body, inst: &Inst) -> Result<()> {
    let cx = module.cx;
    let Op::Call { signature, attributes, .. } = inst.op else { return Ok(()) };
    let Some(called) = cx.signature(signature) else { return require(false, MISFIT) };
    let mut arguments = inst.arguments().iter().map(|&argument| body.type_of(cx, argument));
    let fits = cx.same_shape(inst.ty, called.result)
        && called
            .params
            .iter()
            .all(|&param| arguments.next().is_some_and(|ty| is_value(cx, ty) && cx.same_shape(ty, param)))
        && arguments.all(|ty| called.variadic && is_sized(cx, ty));
    require(fits, "the arguments or the result of the call do not fit the callee")?;
    if module.callee(inst).is_some() {
        return Ok(());
    }
    let has_result = inst.ty == TypeId::VOID || is_sized(cx, inst.ty);
    require(has_result && cx.is_pointer(body.type_of(cx, inst.operands[0])), MISFIT)?;
    attributes::check(cx, &cx[attributes], called)
}

fn is_value(cx: &Context, ty: TypeId) -> bool {
    is_sized(cx, ty) || ty == TypeId::TOKEN || ty == TypeId::METADATA
}

struct Typed<'a> {
    cx: &'a Context,
    body: &'a Body,
    inst: &'a Inst,
}

impl Typed<'_> {
    #[inline(always)]
    fn operand(&self, index: usize) -> TypeId {
        self.inst.operands.get(index).map_or(TypeId::VOID, |&operand| self.body.type_of(self.cx, operand))
    }

    #[inline]
    fn is(&self, index: usize, ty: TypeId) -> bool {
        let own = self.operand(index);
        own == ty || self.cx.same_shape(own, ty)
    }

    fn is_integer(&self, index: usize) -> bool {
        matches!(self.cx[self.operand(index)], Type::Int(_))
    }

    /// Whether `ty` has a boolean for each lane of `shape`.
    fn is_mask(&self, ty: TypeId, shape: TypeId) -> bool {
        self.cx.scalar(ty) == TypeId::BOOL && self.cx.lanes(ty) == self.cx.lanes(shape)
    }

    #[inline]
    fn fits(&self) -> bool {
        use BinaryOp::{FAdd, FDiv, FMul, FRem, FSub};
        let (cx, ty, first) = (self.cx, self.inst.ty, self.operand(0));
        match self.inst.op {
            Op::Load { .. } => cx.is_pointer(first) && is_sized(cx, ty),
            Op::Store { .. } => cx.is_pointer(self.operand(1)) && is_sized(cx, first),
            Op::Binary(FAdd | FSub | FMul | FDiv | FRem) => {
                first == ty && self.is(1, ty) && cx.float_kind(ty).is_some()
            }
            Op::Binary(_) => first == ty && self.is(1, ty) && cx.int_bits(ty).is_some(),
            Op::FNeg => first == ty && cx.float_kind(ty).is_some(),
            Op::Cast(op) => self.cast_fits(op, first, ty),
            Op::ICmp(_) => {
                let comparable = cx.int_bits(first).is_some() || cx.address_space(first).is_some();
                comparable && self.is(1, first) && self.is_mask(ty, first)
            }
            Op::FCmp(_) => cx.float_kind(first).is_some() && self.is(1, first) && self.is_mask(ty, first),
            Op::Select => {
                (first == TypeId::BOOL || self.is_mask(first, ty))
                    && self.is(1, ty)
                    && self.is(2, ty)
                    && is_sized(cx, ty)
            }
            Op::Freeze => self.is(0, ty),
            Op::Phi => is_sized(cx, ty) && (0..self.inst.operands.len()).step_by(2).all(|index| self.is(index, ty)),
            Op::CondBranch => first == TypeId::BOOL,
            Op::Switch => self.is_integer(0) && self.cases_differ(),
            Op::Alloca { allocated, .. } => {
                is_sized(cx, allocated) && (self.inst.operands.is_empty() || self.is_integer(0))
            }
            Op::Gep { source, .. } => is_sized(cx, source) && self.address_fits(source, first),
            Op::ExtractElement => {
                cx.lanes(first).is_some() && cx.same_shape(cx.scalar(first), ty) && self.is_integer(1)
            }
            Op::InsertElement => {
                cx.lanes(ty).is_some() && self.is(0, ty) && self.is(1, cx.scalar(ty)) && self.is_integer(2)
            }
            Op::Shuffle => self.is(1, first) && self.mask_fits(first),
            Op::ExtractValue => self.indexed(first).is_some_and(|member| cx.same_shape(member, ty)),
            Op::InsertValue => self.is(0, ty) && self.indexed(ty).is_some_and(|member| self.is(1, member)),
            Op::AtomicRmw { .. } | Op::CmpXchg { .. } => cx.is_pointer(first) && is_sized(cx, self.operand(1)),
            Op::Spirv { .. } => {
                let is_result = |index| matches!(self.inst.operands[index], Value::Inst(_));
                (ty == TypeId::VOID || is_sized(cx, ty))
                    && (0..self.inst.operands.len()).all(|index| !is_result(index) || is_sized(cx, self.operand(index)))
            }
            _ => true,
        }
    }

    fn cast_fits(&self, op: CastOp, from: TypeId, to: TypeId) -> bool {
        let cx = self.cx;
        let both = |from: Option<u32>, to: Option<u32>, holds: fn(u32, u32) -> bool| {
            from.zip(to).is_some_and(|(a, b)| holds(a, b))
        };
        let float_bits = |ty| cx.float_kind(ty).map(|kind| kind.bits());
        let space = |ty| cx.address_space(ty).map(|space| space.0);
        let scalars_fit = match op {
            CastOp::Trunc => both(cx.int_bits(from), cx.int_bits(to), |from, to| from > to),
            CastOp::ZExt | CastOp::SExt => both(cx.int_bits(from), cx.int_bits(to), |from, to| from < to),
            CastOp::FpTrunc => both(float_bits(from), float_bits(to), |from, to| from > to),
            CastOp::FpExt => both(float_bits(from), float_bits(to), |from, to| from < to),
            CastOp::FpToUi | CastOp::FpToSi => float_bits(from).and(cx.int_bits(to)).is_some(),
            CastOp::UiToFp | CastOp::SiToFp => cx.int_bits(from).and(float_bits(to)).is_some(),
            CastOp::PtrToInt => space(from).and(cx.int_bits(to)).is_some(),
            CastOp::IntToPtr => cx.int_bits(from).and(space(to)).is_some(),
            CastOp::AddrSpaceCast => both(space(from), space(to), |from, to| from != to),
            CastOp::Bitcast if space(from).is_some() => space(from) == space(to),
            CastOp::Bitcast => {
                let bits = |ty| Some(u64::from(cx.scalar_bits(ty)?) * u64::from(cx.lanes(ty).unwrap_or(1)));
                return bits(from).is_some() && bits(from) == bits(to);
            }
        };
        scalars_fit && cx.lanes(from) == cx.lanes(to)
    }

    fn cases_differ(&self) -> bool {
        let mut seen = FxHashSet::default();
        self.inst.operands.iter().skip(2).step_by(2).all(|&case| seen.insert(case))
    }

    fn address_fits(&self, source: TypeId, base: TypeId) -> bool {
        let cx = self.cx;
        let (mut lanes, mut inner) = (cx.lanes(base), source);
        for (position, &index) in self.inst.operands.iter().enumerate().skip(1) {
            let ty = self.operand(position);
            if cx.int_bits(ty).is_none() || cx.lanes(ty).is_some_and(|own| *lanes.get_or_insert(own) != own) {
                return false;
            }
            let member = match cx[inner] {
                _ if position == 1 => continue,
                Type::Array { element, .. } | Type::Vector { element, .. } => Some(element),
                _ => cx.as_int(index).filter(|_| ty == TypeId::I32).and_then(|field| cx.member(inner, field)),
            };
            let Some(member) = member else { return false };
            inner = member;
        }
        let space = cx.address_space(base);
        space.is_some() && space == cx.address_space(self.inst.ty) && lanes == cx.lanes(self.inst.ty)
    }

    fn mask_fits(&self, vector: TypeId) -> bool {
        let (cx, ty) = (self.cx, self.inst.ty);
        let in_range = |lanes: u32| self.inst.literals().all(|lane| lane == UNDEFINED_LANE || lane / 2 < lanes);
        cx.lanes(vector).is_some_and(in_range)
            && cx.lanes(ty) == Some(self.inst.literals().count() as u32)
            && cx.same_shape(cx.scalar(vector), cx.scalar(ty))
    }

    /// The member that the indices of an `extractvalue` or an `insertvalue` name.
    fn indexed(&self, aggregate: TypeId) -> Option<TypeId> {
        let cx = self.cx;
        let exists = |ty, index| cx.lanes(ty).is_none() && Some(index) < cx.member_count(ty);
        self.inst
            .literals()
            .map(u64::from)
            .try_fold(aggregate, |ty, index| cx.member(ty, index).filter(|_| exists(ty, index)))
    }
}
