//! Atomics on 8 and 16 bits, which OpenCL lacks, by way of the 32-bit word around them.

use super::Place;
use crate::grammar::Extension;
use crate::ir::*;
use crate::passes::lower::emitter::Emitter;

/// Whether SPIR-V's instructions cannot take an object of this type. A `bfloat` needs the extension in any case.
pub(super) fn is_narrow(e: &Emitter, ty: TypeId) -> bool {
    ty == TypeId::I8
        || (matches!(ty, TypeId::I16 | TypeId::F16) && !e.target.options.allows(Extension::SPV_INTEL_16bit_atomics))
}

impl Place {
    /// The word that holds this object, and the bit at which the object starts in it.
    fn enclosing_word(self, e: &mut Emitter) -> (Self, Value) {
        e.target.narrow_atomic_spaces.borrow_mut().extend(e.cx.address_space(e.type_of(self.pointer)));
        let size_type = e.module.size_type();
        let address = e.cast(CastOp::PtrToInt, self.pointer, size_type);
        let offset = e.low_bits(address, 2);
        let back = e.negate(offset);
        let pointer = e.gep(TypeId::I8, self.pointer, &[back], false);
        let offset = e.resize(offset, 32, false);
        (Self { pointer, ..self }, e.binary_imm(BinaryOp::Mul, offset, 8))
    }

    pub(super) fn load_narrow(self, e: &mut Emitter, ty: TypeId, order: Ordering) -> Value {
        let (word, start) = self.enclosing_word(e);
        let loaded = word.load(e, TypeId::I32, order);
        field_at(e, loaded, start, ty)
    }

    pub(super) fn compare_exchange_narrow(
        self,
        e: &mut Emitter,
        expected: Value,
        new: Value,
        orders @ [success, failure]: [Ordering; 2],
    ) -> Value {
        let (name, ty) = (self.helper_name(e, &format!("cmpxchg.{success:?}.{failure:?}"), new), e.type_of(new));
        e.call_helper(name, ty, &[self.pointer, expected, new], |e, params| {
            let (word, start) = Place { pointer: params[0], ..self }.enclosing_word(e);
            let [mask, expected, new] = [e.int_like(params[1], -1), params[1], params[2]].map(|field| {
                let widened = e.resize(field, 32, false);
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
            Some(field_at(e, seen, start, ty))
        })
    }
}

fn field_at(e: &mut Emitter, word: Value, start: Value, ty: TypeId) -> Value {
    let shifted = e.binary(BinaryOp::LShr, word, start);
    e.resize_int(shifted, ty, false)
}
