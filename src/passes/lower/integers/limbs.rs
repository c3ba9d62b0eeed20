//! Arithmetic, comparisons and changes of width on the limbs of an integer.

use crate::ir::*;
use crate::passes::lower::emitter::Emitter;
use crate::passes::lower::target::container_width;

#[derive(Clone)]
pub struct Limbs {
    /// The width of the whole integer.
    pub bits: u32,
    pub words: Vec<Value>,
}

/// How many bits of the highest limb belong to an integer of this width.
fn top_width(bits: u32) -> u32 {
    (bits - 1) % 64 + 1
}

/// Clears the bits of the highest limb that lie above the integer.
pub fn clear_excess(e: &mut Emitter, words: &mut [Value], bits: u32) {
    if let Some(top) = words.last_mut() {
        *top = e.low_bits(*top, top_width(bits));
    }
}

impl Limbs {
    /// The integer that is the lowest `bits` of these words.
    pub fn truncated(e: &mut Emitter, mut words: Vec<Value>, bits: u32) -> Self {
        clear_excess(e, &mut words, bits);
        Self { bits, words }
    }

    pub fn zip(&self, other: &Self, mut combine: impl FnMut(Value, Value) -> Value) -> Self {
        Self { bits: self.bits, words: self.words.iter().zip(&other.words).map(|(&a, &b)| combine(a, b)).collect() }
    }

    /// The limbs, with copies of the sign in the excess bits if the integer is signed.
    pub fn extended(&self, signed: bool, e: &mut Emitter) -> Vec<Value> {
        let mut words = self.words.clone();
        if let Some(top) = words.last_mut().filter(|_| signed) {
            let excess = e.width(*top) - top_width(self.bits);
            let raised = e.shift(BinaryOp::Shl, *top, excess);
            *top = e.shift(BinaryOp::AShr, raised, excess);
        }
        words
    }

    /// The limb that continues these extended ones upwards.
    pub fn fill(words: &[Value], signed: bool, e: &mut Emitter) -> Value {
        let top = words[words.len() - 1];
        if signed { e.shift(BinaryOp::AShr, top, e.width(top) - 1) } else { e.int_like(top, 0) }
    }

    pub fn resize(&self, bits: u32, signed: bool, e: &mut Emitter) -> Self {
        let (count, signed) = (bits.div_ceil(64) as usize, signed && bits > self.bits);
        let extended = self.extended(signed, e);
        let mut words: Vec<_> =
            extended.iter().take(count).map(|&word| e.resize(word, container_width(bits), signed)).collect();
        if words.len() < count {
            let fill = Self::fill(&words, signed, e);
            words.resize(count, fill);
        }
        if signed || bits < self.bits { Self::truncated(e, words, bits) } else { Self { bits, words } }
    }

    /// Divisions are of one limb here: an earlier stage has expanded the wider ones.
    pub fn binary(&self, op: BinaryOp, other: &Self, e: &mut Emitter) -> Self {
        let words = match op {
            BinaryOp::And => return self.zip(other, |a, b| e.and(a, b)),
            BinaryOp::Or => return self.zip(other, |a, b| e.or(a, b)),
            BinaryOp::Xor => return self.zip(other, |a, b| e.xor(a, b)),
            BinaryOp::Shl | BinaryOp::LShr | BinaryOp::AShr => return self.shift(op, other.words[0], e),
            BinaryOp::Add | BinaryOp::Sub => add(e, op, &self.words, &other.words),
            BinaryOp::Mul => multiply(e, &self.words, &other.words),
            _ => {
                let signed = matches!(op, BinaryOp::SDiv | BinaryOp::SRem);
                let (dividend, divisor) = (self.extended(signed, e), other.extended(signed, e));
                vec![e.binary(op, dividend[0], divisor[0])]
            }
        };
        Self::truncated(e, words, self.bits)
    }

    /// The highest limb that differs decides, and only the very highest has a sign.
    pub fn compare(&self, predicate: IntPredicate, other: &Self, e: &mut Emitter) -> Value {
        use IntPredicate::*;
        let unsigned = match predicate {
            Sgt => Ugt,
            Sge => Uge,
            Slt => Ult,
            Sle => Ule,
            same => same,
        };
        let (left, right) = (self.extended(unsigned != predicate, e), other.extended(unsigned != predicate, e));
        let compare_limb = |e: &mut Emitter, index: usize| {
            e.icmp(if index + 1 == left.len() { predicate } else { unsigned }, left[index], right[index])
        };
        (1..left.len()).fold(compare_limb(e, 0), |below, index| {
            let (same, here) = (e.icmp(Eq, left[index], right[index]), compare_limb(e, index));
            e.select(same, below, here)
        })
    }
}

/// Adds or subtracts two words, and tells whether that wrapped.
fn add_word(e: &mut Emitter, op: BinaryOp, left: Value, right: Value) -> (Value, Value) {
    let result = if op == BinaryOp::Add { e.add(left, right) } else { e.sub(left, right) };
    let wrapped = match op {
        _ if e.is_zero(right) || (op == BinaryOp::Add && e.is_zero(left)) => e.cx.bool(false).into(),
        BinaryOp::Add => e.icmp(IntPredicate::Ult, result, left),
        _ => e.icmp(IntPredicate::Ult, left, right),
    };
    (result, wrapped)
}

fn add(e: &mut Emitter, op: BinaryOp, left: &[Value], right: &[Value]) -> Vec<Value> {
    let mut carry = e.int_like(left[0], 0);
    let add_limb = |(&left, &right): (&Value, &Value)| {
        let (partial, first) = add_word(e, op, left, right);
        let (result, second) = add_word(e, op, partial, carry);
        let wrapped = e.or(first, second);
        carry = e.resize(wrapped, e.width(left), false);
        result
    };
    left.iter().zip(right).map(add_limb).collect()
}

/// Long multiplication, without the limbs that are above the result.
fn multiply(e: &mut Emitter, left: &[Value], right: &[Value]) -> Vec<Value> {
    let zero = e.int_like(left[0], 0);
    let mut product = vec![zero; left.len()];
    for (row, &factor) in right.iter().enumerate() {
        if e.is_zero(factor) {
            continue;
        }
        let mut carry = zero;
        for ((sum, &limb), place) in product[row..].iter_mut().zip(left).zip(row..) {
            let mut low = e.mul(limb, factor);
            let needs_high = !e.is_zero(low) && place + 1 < left.len();
            let mut high = if needs_high { e.opencl(spirv::OpenclStd100Op::u_mul_hi, &[limb, factor]) } else { zero };
            for addend in [*sum, carry] {
                let wrapped;
                (low, wrapped) = add_word(e, BinaryOp::Add, low, addend);
                let wrapped = e.resize(wrapped, e.width(low), false);
                high = e.add(high, wrapped);
            }
            (*sum, carry) = (low, high);
        }
    }
    product
}
