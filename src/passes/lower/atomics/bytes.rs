//! Atomics on one byte, which no OpenCL device has, by way of the 32-bit word around it.

use super::Place;
use crate::ir::*;
use crate::passes::lower::emitter::Emitter;

impl Place {
    /// The word that holds this byte, and the bit at which the byte starts in it.
    fn enclosing_word(self, e: &mut Emitter) -> (Self, Value) {
        let size_type = e.module.size_type();
        let address = e.cast(CastOp::PtrToInt, self.pointer, size_type);
        let offset = e.low_bits(address, 2);
        let back = e.negate(offset);
        let pointer = e.gep(TypeId::I8, self.pointer, &[back], false);
        let offset = e.resize(offset, 32, false);
        (Self { pointer, ..self }, e.binary_imm(BinaryOp::Mul, offset, 8))
    }

    pub(super) fn load_byte(self, e: &mut Emitter, order: Ordering) -> Value {
        let (word, start) = self.enclosing_word(e);
        let loaded = word.load(e, TypeId::I32, order);
        byte_at(e, loaded, start)
    }

    pub(super) fn compare_exchange_byte(
        self,
        e: &mut Emitter,
        expected: Value,
        new: Value,
        orders @ [success, failure]: [Ordering; 2],
    ) -> Value {
        let name = self.helper_name(e, &format!("cmpxchg.{success:?}.{failure:?}"), new);
        e.call_helper(name, TypeId::I8, &[self.pointer, expected, new], |e, params| {
            let (word, start) = Place { pointer: params[0], ..self }.enclosing_word(e);
            let [mask, expected, new] = [e.cx.int(TypeId::I8, 0xff).into(), params[1], params[2]].map(|byte| {
                let widened = e.resize(byte, 32, false);
                e.binary(BinaryOp::Shl, widened, start)
            });
            let (others_mask, first) = (e.not(mask), word.load(e, TypeId::I32, Ordering::Monotonic));
            // An exchange that fails only because the other bytes have changed is tried again.
            let [seen] = e.iterate([first], |e, [last]| {
                let others = e.and(last, others_mask);
                let (expected, new) = (e.or(others, expected), e.or(others, new));
                let seen = word.compare_exchange(e, expected, new, orders);
                let seen_others = e.and(seen, others_mask);
                ([seen], e.icmp(IntPredicate::Ne, seen_others, others))
            });
            Some(byte_at(e, seen, start))
        })
    }
}

fn byte_at(e: &mut Emitter, word: Value, start: Value) -> Value {
    let shifted = e.binary(BinaryOp::LShr, word, start);
    e.resize(shifted, 8, false)
}
