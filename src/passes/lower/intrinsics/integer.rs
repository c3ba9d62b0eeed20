//! Integer arithmetic that overflows, saturates or has a fixed point.

use spirv::OpenclStd100Op as Cl;

use super::Call;
use crate::ir::*;
use crate::passes::lower::emitter::Emitter;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    Signed,
    Unsigned,
}

pub(super) fn abs(e: &mut Emitter, call: &Call) -> Value {
    let value = call.args[0];
    if e.target.is_standard_int(call.ty) {
        return e.opencl(Cl::s_abs, &[value]);
    }
    let negative = e.is_negative(value);
    e.negate_if(negative, value)
}

/// The pair passes through a variable, as in the Khronos translator's output: readers that make `OpIAddCarry` a
/// call return it through that pointer.
fn add_with_carry(e: &mut Emitter, left: Value, right: Value) -> [Value; 2] {
    let ty = e.cx.literal_struct(&[e.type_of(left); 2]);
    // What any data layout promises: LLVM's default one aligns `i64` to 4 bytes.
    let align = if e.type_of(left) == TypeId::I64 { 4 } else { e.target.layout.align(ty) as u32 };
    let variable = e.variable(ty, 0);
    let pair = e.spirv(spirv::Op::IAddCarry, ty, &[left, right]);
    e.store(pair, variable, 0);
    let pair = e.load(ty, variable, align);
    let [sum, carry] = [0, 1].map(|index| e.extract(pair, index));
    [sum, e.icmp_imm(IntPredicate::Ne, carry, 0)]
}

impl Sign {
    fn is_signed(self) -> bool {
        self == Self::Signed
    }

    fn choose<T>(self, signed: T, unsigned: T) -> T {
        if self.is_signed() { signed } else { unsigned }
    }

    fn shift_right(self) -> BinaryOp {
        self.choose(BinaryOp::AShr, BinaryOp::LShr)
    }

    pub fn three_way_compare(self, e: &mut Emitter, call: &Call) -> Value {
        let (cx, left, right) = (e.cx, call.args[0], call.args[1]);
        let at_most = e.icmp(self.choose(IntPredicate::Sle, IntPredicate::Ule), left, right);
        let less = e.icmp(self.choose(IntPredicate::Slt, IntPredicate::Ult), left, right);
        let not_greater = e.select(less, cx.signed_int(call.ty, -1), cx.zero(call.ty));
        e.select(at_most, not_greater, cx.int(call.ty, 1))
    }

    pub fn with_overflow(self, e: &mut Emitter, call: &Call, op: BinaryOp) -> Value {
        let (left, right) = (call.args[0], call.args[1]);
        let results = match (self, op) {
            (Self::Unsigned, BinaryOp::Add) if e.target.is_standard_int(e.type_of(left)) => {
                add_with_carry(e, left, right)
            }
            _ => self.checked(e, op, left, right),
        };
        e.compose(call.ty, &results)
    }

    /// The wrapped result, and whether it differs from the true one.
    fn checked(self, e: &mut Emitter, op: BinaryOp, left: Value, right: Value) -> [Value; 2] {
        let result = e.binary(op, left, right);
        let overflow = match (op, self) {
            (BinaryOp::Mul, _) => {
                let high = self.high_product(e, left, right);
                let extension = match self {
                    Self::Signed => e.shift(BinaryOp::AShr, result, e.width(result) - 1),
                    Self::Unsigned => e.int_like(result, 0),
                };
                e.icmp(IntPredicate::Ne, high, extension)
            }
            (BinaryOp::Add, Self::Unsigned) => e.icmp(IntPredicate::Ult, result, left),
            (_, Self::Unsigned) => e.icmp(IntPredicate::Ult, left, right),
            (_, Self::Signed) => {
                let lowers = if op == BinaryOp::Add { IntPredicate::Slt } else { IntPredicate::Sgt };
                let (should_fall, fell) = (e.icmp_imm(lowers, right, 0), e.icmp(IntPredicate::Slt, result, left));
                e.xor(should_fall, fell)
            }
        };
        [result, overflow]
    }

    /// OpenCL's `mul_hi`, since not every driver links `OpUMulExtended`.
    fn high_product(self, e: &mut Emitter, left: Value, right: Value) -> Value {
        if e.target.is_standard_int(e.type_of(left)) {
            return e.opencl(self.choose(Cl::s_mul_hi, Cl::u_mul_hi), &[left, right]);
        }
        let width = e.width(left);
        let [left, right] = self.widen(e, left, right);
        let product = e.mul(left, right);
        e.bit_field(product, width, width)
    }

    /// In a type that holds any product of the two.
    fn widen(self, e: &mut Emitter, left: Value, right: Value) -> [Value; 2] {
        [left, right].map(|value| e.resize(value, 2 * e.width(value), self.is_signed()))
    }

    pub fn saturated(self, e: &mut Emitter, call: &Call, op: BinaryOp, builtin: Cl) -> Value {
        if e.target.is_standard_int(call.ty) {
            return e.opencl(builtin, &call.args);
        }
        let [result, overflow] = self.checked(e, op, call.args[0], call.args[1]);
        let limit = match (self, op) {
            (Self::Unsigned, BinaryOp::Sub) => e.int_like(result, 0),
            _ => self.limit_towards(e, call.args[0]),
        };
        e.select(overflow, limit, result)
    }

    /// The end of the range that is on the same side of zero as `value`.
    fn limit_towards(self, e: &mut Emitter, value: Value) -> Value {
        let (least, greatest) = e.limits_like(value, self.is_signed());
        if !self.is_signed() {
            return greatest;
        }
        let negative = e.is_negative(value);
        e.select(negative, least, greatest)
    }

    pub fn saturated_shift(self, e: &mut Emitter, call: &Call) -> Value {
        let (value, amount) = (call.args[0], call.args[1]);
        let shifted = e.binary(BinaryOp::Shl, value, amount);
        let restored = e.binary(self.shift_right(), shifted, amount);
        let (lost, limit) = (e.icmp(IntPredicate::Ne, restored, value), self.limit_towards(e, value));
        e.select(lost, limit, shifted)
    }

    pub fn fixed_point_product(self, e: &mut Emitter, call: &Call) -> Value {
        let [left, right] = self.widen(e, call.args[0], call.args[1]);
        let product = e.mul(left, right);
        let scaled = e.shift(self.shift_right(), product, call.immediate(e, 2));
        self.narrow_saturated(e, scaled, call.args[0])
    }

    /// Rounds downwards, as the product does.
    pub fn fixed_point_quotient(self, e: &mut Emitter, call: &Call) -> Value {
        let [dividend, divisor] = self.widen(e, call.args[0], call.args[1]);
        let dividend = e.shift(BinaryOp::Shl, dividend, call.immediate(e, 2));
        let mut quotient = e.binary(self.choose(BinaryOp::SDiv, BinaryOp::UDiv), dividend, divisor);
        if self.is_signed() {
            let (restored, signs) = (e.mul(quotient, divisor), e.xor(dividend, divisor));
            let (inexact, negative) = (e.icmp(IntPredicate::Ne, restored, dividend), e.is_negative(signs));
            let rounded_up = e.and(inexact, negative);
            let excess = e.resize(rounded_up, e.width(quotient), false);
            quotient = e.sub(quotient, excess);
        }
        self.narrow_saturated(e, quotient, call.args[0])
    }

    /// To the type of `model`. It serves the forms without `.sat` too, whose overflow is undefined.
    fn narrow_saturated(self, e: &mut Emitter, wide: Value, model: Value) -> Value {
        let (least, greatest) = e.limits_like(model, self.is_signed());
        let [least, greatest] = self.widen(e, least, greatest);
        let capped = e.pick(self.choose(IntPredicate::Slt, IntPredicate::Ult), wide, greatest);
        let clamped = if self.is_signed() { e.pick(IntPredicate::Sgt, capped, least) } else { capped };
        e.resize(clamped, e.width(model), false)
    }
}
