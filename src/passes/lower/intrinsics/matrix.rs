//! `llvm.matrix.*`, whose matrices are vectors that hold one column after another.

use super::Call;
use crate::ir::*;
use crate::passes::lower::emitter::{Emitter, align_at};

pub(super) fn transpose(e: &mut Emitter, call: &Call) -> Value {
    let (rows, columns) = (call.immediate(e, 1), call.immediate(e, 2));
    e.shuffle(call.args[0], call.args[0], (0..rows * columns).map(|lane| lane % columns * rows + lane / columns))
}

pub(super) fn multiply(e: &mut Emitter, call: &Call) -> Value {
    let [rows, inner, columns] = [2, 3, 4].map(|index| call.immediate(e, index) as usize);
    let is_float = e.cx.float_kind(call.ty).is_some();
    let (add, mul) = if is_float { (BinaryOp::FAdd, BinaryOp::FMul) } else { (BinaryOp::Add, BinaryOp::Mul) };
    let (left, right) = (e.lanes(call.args[0]), e.lanes(call.args[1]));
    let entry = |lane: usize| {
        let term = |e: &mut Emitter, k| e.binary(mul, left[k * rows + lane % rows], right[lane / rows * inner + k]);
        (1..inner).fold(term(e, 0), |sum, k| {
            let term = term(e, k);
            e.binary(add, sum, term)
        })
    };
    let entries: Vec<Value> = (0..rows * columns).map(entry).collect();
    e.compose(call.ty, &entries)
}

/// The address of each entry of a matrix of type `ty`, their alignment, and the flags of an access. The arguments
/// from `first` on are the pointer, the stride, the volatility, the rows and the columns.
fn entries(e: &mut Emitter, call: &Call, first: usize, ty: TypeId) -> (Vec<Value>, u32, Flags) {
    let (element, base, stride) = (e.cx.scalar(ty), call.args[first], call.args[first + 1]);
    let [volatile, rows, columns] = [2, 3, 4].map(|index| call.immediate(e, first + index));
    let address = |lane: u32| {
        let column = e.mul(stride, e.int_like(stride, (lane / rows).into()));
        let index = e.add(column, e.int_like(stride, (lane % rows).into()));
        e.gep(element, base, &[index], false)
    };
    let addresses = (0..rows * columns).map(address).collect();
    let align = align_at(call.align(first), e.target.layout.size(element));
    (addresses, align, if volatile == 0 { Flags::empty() } else { Flags::VOLATILE })
}

pub(super) fn load(e: &mut Emitter, call: &Call) -> Value {
    let ((addresses, align, flags), element) = (entries(e, call, 0, call.ty), e.cx.scalar(call.ty));
    let load = |address| e.insert(Inst { flags, ..Inst::new(Op::Load { align, atomic: None }, element, &[address]) });
    let values: Vec<Value> = addresses.into_iter().map(load).collect();
    e.compose(call.ty, &values)
}

pub(super) fn store(e: &mut Emitter, call: &Call) -> Value {
    let (addresses, align, flags) = entries(e, call, 1, e.type_of(call.args[0]));
    for (value, address) in e.lanes(call.args[0]).into_iter().zip(addresses) {
        super::memory::store(e, value, address, align, flags);
    }
    e.cx.undef(TypeId::VOID).into()
}
