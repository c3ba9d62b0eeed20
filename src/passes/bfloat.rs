//! `bfloat` without `SPV_KHR_bfloat16`: a value is its 16 bits, and arithmetic is done in `float`.
//!
//! A `float` has over twice the digits, so rounding a sum, a product, a quotient or a root twice gives what rounding
//! once would. Any other result is first *rounded to odd*, which keeps in its last bit whether it is exact.

use crate::error::Result;
use crate::ir::BinaryOp::*;
use crate::ir::*;
use crate::passes::rewrite_module;

const BFLOAT: Type = Type::Float(FloatKind::BFloat);
/// How many bits a `float` has below those of a `bfloat`.
const EXTRA_BITS: i64 = 16;
const SIGN: i64 = 0x8000;
const QUIET: i64 = 0x40;

pub fn lower(module: &mut Module) -> Result<()> {
    let cx = module.cx;
    if !cx.all_types().any(|(_, ty)| *ty == BFLOAT) || needs_the_type(module) {
        return Ok(());
    }
    let mut as_bits = TypeMap::new(cx, |ty| (cx[ty] == BFLOAT).then_some(TypeId::I16));
    // An intrinsic that would take integers as well only moves its operands.
    let mut computes = SideTable::<FunctionId, bool>::default();
    for (id, function) in module.functions.iter() {
        computes[id] = function.intrinsic.is_some_and(|it| it.check_signature(cx, as_bits.ty(function.ty)).is_err());
    }
    let wanted = |module: &Module, inst: &Inst| match inst.op {
        Op::Cast(CastOp::FpExt | CastOp::FpToSi | CastOp::FpToUi) | Op::FCmp(_) => true,
        _ => is_bfloat(cx, inst.ty) || module.callee(inst).is_some_and(|callee| computes[callee]),
    };
    rewrite_module(module, wanted, |module, builder, id| {
        let is_computed = module.callee(&builder.body[id]).is_some_and(|callee| computes[callee]);
        Ok(Emitter { module, builder }.rewrite(id, is_computed).map_or(Rewrite::Keep, Rewrite::Replace))
    })?;
    module.functions.ids().into_iter().filter(|&id| computes[id]).for_each(|id| module.functions.remove(id));
    as_bits.module(module);
    module.map_constants(|id| match cx[id] {
        Constant::Float(bits) if cx.const_type(id) == TypeId::I16 => Some(cx.int(TypeId::I16, bits)),
        _ => None,
    });
    Ok(())
}

fn is_bfloat(cx: &Context, ty: TypeId) -> bool {
    cx[cx.scalar(ty)] == BFLOAT
}

/// Whether a built-in, or an intrinsic that rounds in its own way, works on the type. The writer then asks for the extension.
fn needs_the_type(module: &Module) -> bool {
    use Intrinsic::*;
    let cx = module.cx;
    let rounds_otherwise = |intrinsic: Intrinsic| {
        intrinsic.form().is_none()
            || intrinsic.unconstrained().is_some()
            || matches!(intrinsic, FpTruncRound | MatrixMultiply | PartialReduceFAdd)
    };
    module.bodies().any(|(_, body)| {
        body.special().any(|(_, inst)| {
            let mut types = inst.operands.iter().map(|&operand| body.type_of(cx, operand)).chain([inst.ty]);
            (matches!(inst.op, Op::Spirv { .. }) || module.called_intrinsic(inst).is_some_and(rounds_otherwise))
                && types.any(|ty| is_bfloat(cx, ty))
        })
    })
}

/// Its values still have the type `bfloat`, but are only ever cast to and from their bits.
struct Emitter<'a, 'b, 'cx> {
    module: &'a mut Module<'cx>,
    builder: &'a mut Builder<'b, 'cx>,
}

deref_to_builder!(Emitter);

impl Emitter<'_, '_, '_> {
    fn rewrite(&mut self, id: InstId, is_computed_call: bool) -> Option<Value> {
        let (cx, inst) = (self.cx, self.body[id].clone());
        let takes_bfloat = inst.operands.first().is_some_and(|&first| is_bfloat(cx, self.type_of(first)));
        Some(match (inst.op, &inst.operands[..]) {
            (Op::Binary(op), &[left, right]) => self.arithmetic(op, left, right),
            (Op::FNeg, &[value]) => self.on_bits(Xor, value, SIGN),
            (Op::FCmp(_) | Op::Cast(CastOp::FpExt | CastOp::FpToSi | CastOp::FpToUi), _) if !takes_bfloat => {
                return None;
            }
            (Op::FCmp(predicate), &[left, right]) => {
                let (left, right) = (self.widen(left), self.widen(right));
                self.fcmp(predicate, left, right)
            }
            (Op::Cast(op @ (CastOp::FpExt | CastOp::FpToSi | CastOp::FpToUi)), &[value]) => {
                let wide = self.widen(value);
                self.cast(op, wide, inst.ty)
            }
            (Op::Cast(CastOp::FpTrunc), &[value]) => self.truncate(value),
            (Op::Cast(op @ (CastOp::SiToFp | CastOp::UiToFp)), &[value]) => self.convert_integer(op, value),
            (Op::AtomicRmw { op, align, atomic }, &[pointer, value]) if op != RmwOp::Xchg => {
                self.update(op, align, atomic, pointer, value)
            }
            (Op::Call { .. }, [_, arguments @ ..]) if is_computed_call => {
                let intrinsic = self.module.called_intrinsic(&inst)?;
                self.intrinsic(intrinsic, inst.ty, arguments)
            }
            _ => {
                self.body[id].flags.remove(Flags::FAST);
                return None;
            }
        })
    }

    fn reinterpret(&mut self, value: Value, scalar: TypeId) -> Value {
        self.convert(CastOp::Bitcast, value, scalar)
    }

    fn convert(&mut self, op: CastOp, value: Value, scalar: TypeId) -> Value {
        let ty = self.cx.with_scalar(self.type_of(value), scalar);
        self.cast(op, value, ty)
    }

    fn with_bits(&mut self, bits: Value) -> Value {
        let bfloat = self.cx.intern_type(BFLOAT);
        self.reinterpret(bits, bfloat)
    }

    fn on_bits(&mut self, op: BinaryOp, value: Value, mask: i64) -> Value {
        let bits = self.reinterpret(value, TypeId::I16);
        let changed = self.binary_imm(op, bits, mask);
        self.with_bits(changed)
    }

    fn call(&mut self, intrinsic: Intrinsic, arguments: &[Value]) -> Value {
        let ty = self.type_of(arguments[0]);
        self.builder.call_intrinsic(self.module, intrinsic, ty, arguments)
    }

    /// The equal `float`. A value of another type stays.
    fn widen(&mut self, value: Value) -> Value {
        if !is_bfloat(self.cx, self.type_of(value)) {
            return value;
        }
        let bits = self.reinterpret(value, TypeId::I16);
        let low = self.convert(CastOp::ZExt, bits, TypeId::I32);
        let high = self.binary_imm(Shl, low, EXTRA_BITS);
        self.reinterpret(high, TypeId::F32)
    }

    /// Rounds a `float` to the nearest, and a tie to the even one.
    fn narrow(&mut self, value: Value) -> Value {
        let bits = self.reinterpret(value, TypeId::I32);
        let high = self.binary_imm(LShr, bits, EXTRA_BITS);
        let odd = self.binary_imm(And, high, 1);
        let half = self.binary_imm(Add, odd, (1 << (EXTRA_BITS - 1)) - 1);
        let sum = self.binary(Add, bits, half);
        let (rounded, quiet) = (self.binary_imm(LShr, sum, EXTRA_BITS), self.binary_imm(Or, high, QUIET));
        let is_nan = self.fcmp(FloatPredicate::Uno, value, value);
        let chosen = self.select(is_nan, quiet, rounded);
        let bits = self.convert(CastOp::Trunc, chosen, TypeId::I16);
        self.with_bits(bits)
    }

    /// Rounds `nearest + error`, where `nearest` is the `float` nearest to that.
    fn narrow_inexact(&mut self, nearest: Value, error: Value) -> Value {
        let cx = self.cx;
        let [no_error, zero] = [error, nearest].map(|value| cx.zero(self.type_of(value)));
        let is_inexact = self.fcmp(FloatPredicate::One, error, no_error);
        let (is_above, bits) =
            (self.fcmp(FloatPredicate::Olt, error, no_error), self.reinterpret(nearest, TypeId::I32));
        let is_negative = self.fcmp(FloatPredicate::Olt, nearest, zero);
        let is_too_large = self.binary(Xor, is_above, is_negative);
        let excess = self.convert(CastOp::ZExt, is_too_large, TypeId::I32);
        let toward_zero = self.binary(Sub, bits, excess);
        let odd = self.binary_imm(Or, toward_zero, 1);
        let is_nonzero = self.fcmp(FloatPredicate::One, nearest, zero);
        let moves = self.binary(And, is_inexact, is_nonzero);
        let chosen = self.select(moves, odd, bits);
        let value = self.reinterpret(chosen, TypeId::F32);
        self.narrow(value)
    }

    fn arithmetic(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        let (left, right) = (self.widen(left), self.widen(right));
        let result = self.binary(op, left, right);
        self.narrow(result)
    }

    fn truncate(&mut self, value: Value) -> Value {
        let (nearest, ty) = (self.convert(CastOp::FpTrunc, value, TypeId::F32), self.type_of(value));
        if nearest == value {
            return self.narrow(value);
        }
        let back = self.cast(CastOp::FpExt, nearest, ty);
        let error = self.binary(FSub, value, back);
        self.narrow_inexact(nearest, error)
    }

    /// The magnitude is rounded to odd at 16 significant bits, which a `float` holds exactly.
    fn convert_integer(&mut self, op: CastOp, value: Value) -> Value {
        let (cx, ty) = (self.cx, self.type_of(value));
        if cx.int_bits(ty) <= Some(f32::MANTISSA_DIGITS) {
            let exact = self.convert(op, value, TypeId::F32);
            return self.narrow(exact);
        }
        let (zero, no_poison) = (cx.zero(ty), cx.bool(false).into());
        let magnitude = if op == CastOp::SiToFp { self.call(Intrinsic::Abs, &[value, no_poison]) } else { value };
        let nonzero = self.binary_imm(Or, magnitude, 1);
        let leading = self.call(Intrinsic::Ctlz, &[nonzero, no_poison]);
        let significant = self.binary(LShr, cx.signed_int(ty, -1), leading);
        let dropped = self.binary_imm(LShr, significant, EXTRA_BITS);
        let rest = self.binary(And, magnitude, dropped);
        let carried = self.binary(Add, rest, dropped);
        let (sticky, kept) = (self.binary(Or, magnitude, carried), self.not(dropped));
        let odd = self.binary(And, sticky, kept);
        let mut exact = self.convert(CastOp::UiToFp, odd, TypeId::F32);
        if op == CastOp::SiToFp {
            let (is_negative, negated) = (self.icmp(IntPredicate::Slt, value, zero), self.negate(exact));
            exact = self.select(is_negative, negated, exact);
        }
        self.narrow(exact)
    }

    fn negate(&mut self, value: Value) -> Value {
        let ty = self.type_of(value);
        self.emit(Op::FNeg, ty, &[value])
    }

    /// Taking the sum from the larger of its terms is exact, which gives its error.
    fn fused_multiply_add(&mut self, operands: [Value; 3]) -> Value {
        let [a, b, c] = operands.map(|operand| self.widen(operand));
        let (sum, product) = (self.call(Intrinsic::Fma, &[a, b, c]), self.binary(FMul, a, b));
        let (addend_less_sum, negated) = (self.binary(FSub, c, sum), self.negate(sum));
        let if_addend = self.call(Intrinsic::Fma, &[a, b, addend_less_sum]);
        let product_less_sum = self.call(Intrinsic::Fma, &[a, b, negated]);
        let if_product = self.binary(FAdd, product_less_sum, c);
        let [addend, product] = [c, product].map(|term| self.call(Intrinsic::Fabs, &[term]));
        let addend_is_larger = self.fcmp(FloatPredicate::Oge, addend, product);
        let error = self.select(addend_is_larger, if_addend, if_product);
        self.narrow_inexact(sum, error)
    }

    fn intrinsic(&mut self, intrinsic: Intrinsic, ty: TypeId, arguments: &[Value]) -> Value {
        let cx = self.cx;
        match (intrinsic, arguments) {
            (Intrinsic::Fabs, &[value]) => self.on_bits(And, value, !SIGN),
            (Intrinsic::Fma | Intrinsic::Fmuladd, &[a, b, c]) => self.fused_multiply_add([a, b, c]),
            (Intrinsic::ReduceFAdd | Intrinsic::ReduceFMul, &[start, vector]) => {
                let op = if intrinsic == Intrinsic::ReduceFAdd { FAdd } else { FMul };
                (0..cx.lanes(self.type_of(vector)).unwrap_or(0)).fold(start, |total, lane| {
                    let lane = self.extract(vector, lane);
                    self.arithmetic(op, total, lane)
                })
            }
            _ => {
                let wide: Vec<Value> = arguments.iter().map(|&argument| self.widen(argument)).collect();
                let wide_type = cx.map_type(ty, &mut |part| (cx[part] == BFLOAT).then_some(TypeId::F32));
                let result = self.builder.call_intrinsic(self.module, intrinsic, wide_type, &wide);
                self.narrow_to(result, ty)
            }
        }
    }

    /// The result of an intrinsic, or each of several, in its original type.
    fn narrow_to(&mut self, result: Value, ty: TypeId) -> Value {
        let Some(fields) = self.cx.fields(ty) else {
            return if is_bfloat(self.cx, ty) { self.narrow(result) } else { result };
        };
        let narrow_member = |(index, &field)| {
            let member = self.extract(result, index);
            self.narrow_to(member, field)
        };
        let members: Vec<Value> = (0..).zip(fields).map(narrow_member).collect();
        self.compose(ty, &members)
    }

    /// A compare-exchange loop on the bits. Its first guess is zero.
    fn update(&mut self, op: RmwOp, align: u32, atomic: Atomic, pointer: Value, operand: Value) -> Value {
        let (cx, ty) = (self.cx, self.type_of(operand));
        let word = cx.int_type(16 * cx.lanes(ty).unwrap_or(1));
        let (before, head, done) = (self.block, self.new_block("update"), self.new_block("updated"));
        self.branch(head);
        self.block = head;
        let expected = self.phi(word, &[(cx.zero(word).into(), before)]);
        let old = self.cast(CastOp::Bitcast, expected, ty);
        let new = match op {
            RmwOp::FSub => self.arithmetic(FSub, old, operand),
            RmwOp::FMax => self.intrinsic(Intrinsic::Maxnum, ty, &[old, operand]),
            RmwOp::FMin => self.intrinsic(Intrinsic::Minnum, ty, &[old, operand]),
            RmwOp::FMaximum => self.intrinsic(Intrinsic::Maximum, ty, &[old, operand]),
            RmwOp::FMinimum => self.intrinsic(Intrinsic::Minimum, ty, &[old, operand]),
            RmwOp::FMaximumNum => self.intrinsic(Intrinsic::Maximumnum, ty, &[old, operand]),
            RmwOp::FMinimumNum => self.intrinsic(Intrinsic::Minimumnum, ty, &[old, operand]),
            _ => self.arithmetic(FAdd, old, operand),
        };
        let desired = self.cast(CastOp::Bitcast, new, word);
        let exchange = Op::CmpXchg { align, atomic, failure: Ordering::Monotonic };
        let outcome = self.emit(exchange, cx.literal_struct(&[word, TypeId::BOOL]), &[pointer, expected, desired]);
        let (found, is_done) = (self.extract(outcome, 0), self.extract(outcome, 1));
        self.add_incoming(expected, found, head);
        self.cond_branch(is_done, done, head);
        self.block = done;
        old
    }
}
