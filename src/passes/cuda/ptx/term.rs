//! Values with operators, so that a row reads like the pseudo-code of PTX's specification.

use std::cell::RefCell;
use std::ops;

use spirv::OpenclStd100Op as Std;

use crate::ir::*;

/// Hides the lifetimes of the module and the builder from every term.
pub trait Lender {
    fn cx(&self) -> &Context;
    fn lend(&self, user: &mut dyn FnMut(&mut Module, &mut Builder));
}

/// The place where instructions are added.
pub struct Site<'a, 'b, 'cx> {
    cx: &'cx Context,
    parts: RefCell<(&'a mut Module<'cx>, &'a mut Builder<'b, 'cx>)>,
}

impl<'a, 'b, 'cx> Site<'a, 'b, 'cx> {
    pub fn new(module: &'a mut Module<'cx>, builder: &'a mut Builder<'b, 'cx>) -> Self {
        Self { cx: builder.cx, parts: RefCell::new((module, builder)) }
    }
}

impl Lender for Site<'_, '_, '_> {
    fn cx(&self) -> &Context {
        self.cx
    }

    fn lend(&self, user: &mut dyn FnMut(&mut Module, &mut Builder)) {
        let (module, builder) = &mut *self.parts.borrow_mut();
        user(module, builder);
    }
}

#[derive(Clone, Copy)]
pub struct Emitter<'e>(&'e dyn Lender);

#[derive(Clone, Copy)]
pub struct Term<'e> {
    pub emit: Emitter<'e>,
    pub value: Value,
    pub ty: TypeId,
}

fn values(terms: &[Term]) -> Operands {
    terms.iter().map(|term| term.value).collect()
}

impl<'e> Emitter<'e> {
    pub fn new(site: &'e dyn Lender) -> Self {
        Self(site)
    }

    pub fn cx(self) -> &'e Context {
        self.0.cx()
    }

    /// Lends out the module and the builder. No term may be computed meanwhile.
    pub fn with<T>(self, user: impl FnOnce(&mut Module, &mut Builder) -> T) -> T {
        let (mut user, mut result) = (Some(user), None);
        self.0.lend(&mut |module, builder| result = user.take().map(|user| user(module, builder)));
        result.expect("a lender calls its user once")
    }

    pub fn build(self, add: impl FnOnce(&mut Module, &mut Builder) -> Value) -> Term<'e> {
        self.term(self.with(add))
    }

    pub fn term(self, value: impl Into<Value>) -> Term<'e> {
        let value = value.into();
        Term { emit: self, value, ty: self.with(|_, builder| builder.type_of(value)) }
    }

    pub fn int(self, ty: TypeId, value: i64) -> Term<'e> {
        self.term(self.cx().signed_int(ty, value))
    }

    /// An instruction, or the constant that it gives.
    pub fn op(self, op: Op, ty: TypeId, operands: &[Term]) -> Term<'e> {
        let operands = values(operands);
        match fold::fold(self.cx(), op, ty, &operands) {
            Some(constant) => self.term(constant),
            None => self.build(|_, builder| builder.emit(op, ty, &operands)),
        }
    }

    pub fn intrinsic(self, intrinsic: Intrinsic, ty: TypeId, arguments: &[Term]) -> Term<'e> {
        self.build(|module, builder| builder.call_intrinsic(module, intrinsic, ty, &values(arguments)))
    }

    /// Calls the intrinsic `llvm.nvvm.{member}`.
    pub fn nvvm(self, member: &str, ty: TypeId, arguments: &[Term]) -> Term<'e> {
        let name = format!("{}.{member}", Intrinsic::Nvvm.name());
        self.build(|module, builder| builder.call_named(module, &name, ty, &values(arguments)))
    }

    /// Calls the function `ptx.{name}`. The first time, `define` makes its result from its parameters.
    pub fn helper<const N: usize>(
        self,
        name: &str,
        ty: TypeId,
        arguments: [Term; N],
        define: impl for<'h> FnOnce([Term<'h>; N]) -> Term<'h>,
    ) -> Term<'e> {
        self.build(|module, builder| {
            let (cx, params) = (module.cx, arguments.map(|argument| argument.ty));
            let id = module.declare(&format!("ptx.{name}"), cx.function_type(ty, &params), AttributesId::default());
            if module.functions[id].is_declaration() {
                let mut body = Body::new(&params);
                let entry = body.append_block(cx.name("entry"));
                let mut inner = Builder::new(cx, &mut body, entry);
                let result = {
                    let site = Site::new(module, &mut inner);
                    define(std::array::from_fn(|index| Emitter(&site).term(Value::Param(index as u32)))).value
                };
                inner.ret(Some(result));
                module.functions[id].body = Some(body);
                module.functions[id].linkage = Linkage::Internal;
            }
            builder.call(module, id, &values(&arguments))
        })
    }

    /// Integers side by side, the first in the lowest bits.
    pub fn pack(self, parts: &[Term<'e>]) -> Term<'e> {
        let ty = self.cx().int_type(parts.iter().map(|part| part.width()).sum());
        let placed = (0u32..).zip(parts).map(|(index, part)| part.resize(ty, false) << (index * part.width()));
        placed.fold(self.int(ty, 0), |packed, part| packed | part)
    }
}

/// A term, or a number that takes the type of the term that it meets.
pub trait Operand<'e> {
    fn like(self, other: Term<'e>) -> Term<'e>;
}

impl<'e> Operand<'e> for Term<'e> {
    fn like(self, _: Term<'e>) -> Term<'e> {
        self
    }
}

impl<'e> Operand<'e> for f64 {
    fn like(self, other: Term<'e>) -> Term<'e> {
        other.emit.term(other.emit.cx().float(other.ty, self))
    }
}

macro_rules! integer_operands {
    ($($integer:ty),*) => {$(
        impl<'e> Operand<'e> for $integer {
            fn like(self, other: Term<'e>) -> Term<'e> {
                other.emit.int(other.ty, self.into())
            }
        }
    )*};
}
integer_operands!(i32, u32, i64);

impl<'e> Term<'e> {
    pub fn constant(self, value: impl Operand<'e>) -> Self {
        value.like(self)
    }

    pub fn as_int(self) -> Option<u64> {
        self.emit.cx().as_int(self.value)
    }

    pub fn is_float(self) -> bool {
        self.emit.cx().float_kind(self.ty).is_some()
    }

    pub fn is_pointer(self) -> bool {
        self.emit.cx().is_pointer(self.ty)
    }

    pub fn width(self) -> u32 {
        width(self.emit.cx(), self.ty).unwrap_or_default()
    }

    pub fn binary(self, op: BinaryOp, right: impl Operand<'e>) -> Self {
        use BinaryOp::*;
        let right = right.like(self);
        match (op, self.as_int(), right.as_int()) {
            (Add | Sub | Or | Xor | Shl | LShr | AShr, _, Some(0)) => self,
            (Add | Or | Xor, Some(0), _) => right,
            _ => self.emit.op(Op::Binary(op), self.ty, &[self, right]),
        }
    }

    pub fn shift_right(self, amount: impl Operand<'e>, signed: bool) -> Self {
        self.binary(if signed { BinaryOp::AShr } else { BinaryOp::LShr }, amount)
    }

    pub fn icmp(self, predicate: IntPredicate, right: impl Operand<'e>) -> Self {
        self.emit.op(Op::ICmp(predicate), TypeId::BOOL, &[self, right.like(self)])
    }

    pub fn fcmp(self, predicate: FloatPredicate, right: impl Operand<'e>) -> Self {
        self.emit.op(Op::FCmp(predicate), TypeId::BOOL, &[self, right.like(self)])
    }

    pub fn is_nan(self) -> Self {
        self.fcmp(FloatPredicate::Uno, self)
    }

    pub fn select(self, if_true: Self, if_false: impl Operand<'e>) -> Self {
        let if_false = if_false.like(if_true);
        match self.as_int() {
            Some(0) => if_false,
            Some(_) => if_true,
            None => self.emit.op(Op::Select, if_true.ty, &[self, if_true, if_false]),
        }
    }

    /// This value where `condition` is false, and `other` where it is true.
    pub fn unless(self, condition: Self, other: impl Operand<'e>) -> Self {
        condition.select(other.like(self), self)
    }

    pub fn min(self, other: impl Operand<'e>, signed: bool) -> Self {
        let other = other.like(self);
        self.unless(self.icmp(if signed { IntPredicate::Sgt } else { IntPredicate::Ugt }, other), other)
    }

    pub fn max(self, other: impl Operand<'e>, signed: bool) -> Self {
        let other = other.like(self);
        self.unless(self.icmp(if signed { IntPredicate::Slt } else { IntPredicate::Ult }, other), other)
    }

    pub fn abs(self) -> Self {
        if self.is_float() { self.opencl(Std::fabs, &[]) } else { self.max(-self, true) }
    }

    pub fn fma(self, factor: Self, addend: Self) -> Self {
        self.opencl(Std::fma, &[factor, addend])
    }

    /// An OpenCL built-in whose first argument is this term, and whose result has its type.
    pub fn opencl(self, op: Std, others: &[Self]) -> Self {
        self.emit.build(|_, builder| builder.spirv(op, self.ty, &values(&[&[self], others].concat())))
    }

    /// The same for one of LLVM's intrinsics.
    pub fn intrinsic(self, intrinsic: Intrinsic, others: &[Self]) -> Self {
        self.emit.intrinsic(intrinsic, self.ty, &[&[self], others].concat())
    }

    pub fn member(self, index: u32) -> Self {
        self.emit.build(|_, builder| builder.extract(self.value, index))
    }

    pub fn cast(self, op: CastOp, ty: TypeId) -> Self {
        if self.emit.cx().same_shape(self.ty, ty) { self } else { self.emit.op(Op::Cast(op), ty, &[self]) }
    }

    /// An integer, truncated or extended.
    pub fn resize(self, ty: TypeId, signed: bool) -> Self {
        let extend = if signed { CastOp::SExt } else { CastOp::ZExt };
        self.cast(if self.emit.cx().int_bits(ty) < Some(self.width()) { CastOp::Trunc } else { extend }, ty)
    }

    /// The integer that has the same bits.
    pub fn bits(self) -> Self {
        let op = if self.is_pointer() { CastOp::PtrToInt } else { CastOp::Bitcast };
        self.cast(op, self.emit.cx().int_type(self.width()))
    }

    /// The same bits in another type, truncated or extended, as between a register and an instruction.
    pub fn fit(self, ty: TypeId, signed: bool) -> Option<Self> {
        let cx = self.emit.cx();
        if cx.same_shape(self.ty, ty) {
            return Some(self);
        }
        width(cx, self.ty)?;
        let bits = self.bits().resize(cx.int_type(width(cx, ty)?), signed);
        Some(bits.cast(if cx.is_pointer(ty) { CastOp::IntToPtr } else { CastOp::Bitcast }, ty))
    }

    /// The bits as `count` integers, the lowest first.
    pub fn unpack(self, count: u32) -> Vec<Self> {
        let (bits, each) = (self.bits(), self.width() / count);
        (0..count).map(|index| (bits >> (index * each)).resize(self.emit.cx().int_type(each), false)).collect()
    }

    /// Changes the instruction that gives this term.
    pub fn edit(self, change: impl FnOnce(&mut Inst)) -> Self {
        if let Value::Inst(id) = self.value {
            self.emit.with(|_, builder| change(&mut builder.body[id]));
        }
        self
    }
}

/// `None` for a type that no register holds.
fn width(cx: &Context, ty: TypeId) -> Option<u32> {
    match cx[cx.scalar(ty)] {
        Type::Pointer { .. } if cx.lanes(ty).is_none() => Some(64),
        Type::Int(_) | Type::Float(_) => cx.scalar_bits(ty)?.checked_mul(cx.lanes(ty).unwrap_or(1)),
        _ => None,
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $integer:ident $float:ident;)*) => {$(
        impl<'e, Right: Operand<'e>> ops::$name<Right> for Term<'e> {
            type Output = Self;

            fn $method(self, right: Right) -> Self {
                self.binary(if self.is_float() { BinaryOp::$float } else { BinaryOp::$integer }, right)
            }
        }
    )*};
}

// Integers are unsigned here.
operators! {
    Add add Add FAdd;
    Sub sub Sub FSub;
    Mul mul Mul FMul;
    Div div UDiv FDiv;
    BitAnd bitand And And;
    BitOr bitor Or Or;
    BitXor bitxor Xor Xor;
    Shl shl Shl Shl;
    Shr shr LShr LShr;
}

impl ops::Not for Term<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self.binary(BinaryOp::Xor, -1)
    }
}

impl ops::Neg for Term<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        match self.is_float() {
            true => self.emit.op(Op::FNeg, self.ty, &[self]),
            false => self.constant(0).binary(BinaryOp::Sub, self),
        }
    }
}
