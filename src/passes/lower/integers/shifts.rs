//! Shifts of the limbs of an integer.

use super::limbs::Limbs;
use crate::ir::*;
use crate::passes::lower::emitter::Emitter;

const LIMB_BITS: u32 = 64;

impl Limbs {
    pub fn shift(&self, op: BinaryOp, amount: Value, e: &mut Emitter) -> Self {
        let signed = op == BinaryOp::AShr;
        let mut words = self.extended(signed, e);
        if let [word] = &mut words[..] {
            *word = e.binary(op, *word, amount);
        } else {
            // In the order in which bits move from each limb to the one before it.
            let fill = Self::fill(&words, signed, e);
            let in_order = |words: &mut [Value]| {
                if op == BinaryOp::Shl {
                    words.reverse()
                }
            };
            in_order(&mut words);
            words = move_limbs(e, words, amount, fill);
            words = move_bits(e, op, &words, amount, fill);
            in_order(&mut words);
        }
        if op == BinaryOp::LShr { Self { bits: self.bits, words } } else { Self::truncated(e, words, self.bits) }
    }
}

/// Shifts by the whole limbs in `amount`: at run time, by one power of two after another.
fn move_limbs(e: &mut Emitter, mut words: Vec<Value>, amount: Value, fill: Value) -> Vec<Value> {
    let moved = |words: &[Value], by: usize| -> Vec<Value> {
        words.iter().copied().skip(by).chain(std::iter::repeat(fill)).take(words.len()).collect()
    };
    if let Some(amount) = e.cx.as_int(amount) {
        return moved(&words, (amount / u64::from(LIMB_BITS)) as usize);
    }
    for step in (0..words.len().next_power_of_two().ilog2()).map(|power| 1 << power) {
        let bit = e.binary_imm(BinaryOp::And, amount, step * i64::from(LIMB_BITS));
        let taken = e.icmp_imm(IntPredicate::Ne, bit, 0);
        words =
            moved(&words, step as usize).into_iter().zip(words).map(|(new, old)| e.select(taken, new, old)).collect();
    }
    words
}

/// Shifts by the rest of `amount`, with the bits of the following limb moving in.
fn move_bits(e: &mut Emitter, op: BinaryOp, words: &[Value], amount: Value, fill: Value) -> Vec<Value> {
    let (out, into) =
        if op == BinaryOp::Shl { (BinaryOp::Shl, BinaryOp::LShr) } else { (BinaryOp::LShr, BinaryOp::Shl) };
    let pairs = words.iter().copied().zip(words[1..].iter().copied().chain([fill]));
    match e.cx.as_int(amount).map(|amount| (amount % u64::from(LIMB_BITS)) as u32) {
        Some(0) => words.to_vec(),
        Some(bits) => {
            let funnel = |(word, next)| {
                let (kept, entering) = (e.shift(out, word, bits), e.shift(into, next, LIMB_BITS - bits));
                e.or(kept, entering)
            };
            pairs.map(funnel).collect()
        }
        None => {
            let bits = e.low_bits(amount, LIMB_BITS.ilog2());
            let rest = e.binary_imm(BinaryOp::Xor, bits, (LIMB_BITS - 1).into());
            let funnel = |(word, next)| {
                // In two steps, since a shift by the whole width is undefined.
                let (kept, halfway) = (e.binary(out, word, bits), e.shift(into, next, 1));
                let entering = e.binary(into, halfway, rest);
                e.or(kept, entering)
            };
            pairs.map(funnel).collect()
        }
    }
}
