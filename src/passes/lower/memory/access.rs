//! Loads and stores in pieces, which touch exactly the bytes that the whole would.

use super::{has_byte_lanes, member_offset};
use crate::ir::*;
use crate::passes::lower::emitter::{Emitter, align_at};

pub struct Access<'a> {
    /// The original, whose flags and hints each piece has.
    pub model: &'a Inst,
    pub pointer: Value,
    pub align: u32,
}

/// How a type is accessed.
enum Pieces {
    Whole,
    /// As another type of the same bits.
    Recast(TypeId),
    /// An integer, as the standard ones that cover this many bytes.
    Bytes(u32),
    Members(u32),
}

/// `may_overrun` says that the access can safely cover 32 bytes in place of 24.
fn pieces(e: &Emitter, ty: TypeId, may_overrun: bool) -> Pieces {
    let (cx, target) = (e.cx, e.target);
    let bits = target.layout.bits(ty) as u32;
    match cx[ty] {
        _ if !target.lacks(ty) => Pieces::Whole,
        Type::Int(_) => Pieces::Bytes(bits.div_ceil(8)),
        Type::Vector { .. } if !has_byte_lanes(target, ty) => Pieces::Recast(cx.int_type(bits)),
        // A device may access three lanes as four.
        Type::Vector { lanes, .. } if !may_overrun && bits == 3 * 64 => Pieces::Members(lanes),
        // One access in place of many.
        Type::Vector { .. } if cx.scalar_bits(ty).is_some() && matches!(bits, 128 | 192 | 256 | 512 | 1024) => {
            Pieces::Recast(cx.vector_type(TypeId::I64, bits / 64))
        }
        _ => Pieces::Members(cx.member_count(ty).unwrap_or(0) as u32),
    }
}

/// About how many accesses a type takes, with one for each aggregate. It stops counting once that is over `most`.
pub fn piece_count(e: &Emitter, ty: TypeId, most: u64) -> u64 {
    match e.cx[ty] {
        _ if !e.target.lacks(ty) => 1,
        Type::Int(bits) => bits.div_ceil(64).into(),
        Type::Vector { element, lanes } => piece_count(e, element, most) * u64::from(lanes),
        Type::Array { length: 0, .. } => 1,
        Type::Array { element, length } => piece_count(e, element, most).saturating_mul(length).saturating_add(1),
        _ => e.cx.type_parts(ty).fold(1, |count, field| match most.checked_sub(count) {
            Some(left) => count.saturating_add(piece_count(e, field, left)),
            None => count,
        }),
    }
}

/// The start and the size of each of the standard integers that cover `bytes`.
fn words(bytes: u32) -> impl Iterator<Item = (u32, u32)> {
    let word_at = move |start: u32| (start < bytes).then(|| (start, 1 << (bytes - start).min(8).ilog2()));
    std::iter::successors(word_at(0), move |&(start, size)| word_at(start + size))
}

impl Access<'_> {
    pub fn load(&self, e: &mut Emitter, ty: TypeId, offset: u64) -> Value {
        let cx = e.cx;
        match pieces(e, ty, align_at(self.align, offset) >= 32) {
            Pieces::Whole => self.piece(e, offset, |align| Op::Load { align, atomic: None }, ty, None),
            Pieces::Recast(other) => {
                let loaded = self.load(e, other, offset);
                e.cast(CastOp::Bitcast, loaded, ty)
            }
            Pieces::Bytes(bytes) => {
                let load_word =
                    |(start, size): (u32, u32)| self.load(e, cx.int_type(8 * size), offset + u64::from(start));
                let words: Vec<Value> = words(bytes).map(load_word).collect();
                e.join_fields(&words, cx.int_bits(ty).unwrap_or(0))
            }
            Pieces::Members(count) => {
                let load_member = |index: u64| {
                    let member = cx.member(ty, index).unwrap_or(ty);
                    self.load(e, member, offset + member_offset(e.target, ty, index))
                };
                let members: Vec<Value> = (0..count.into()).map(load_member).collect();
                e.compose(ty, &members)
            }
        }
    }

    pub fn store(&self, e: &mut Emitter, value: Value, offset: u64) {
        let ty = e.type_of(value);
        match pieces(e, ty, false) {
            Pieces::Whole => {
                self.piece(e, offset, |align| Op::Store { align, atomic: None }, TypeId::VOID, Some(value));
            }
            Pieces::Recast(other) => {
                let recast = e.cast(CastOp::Bitcast, value, other);
                self.store(e, recast, offset);
            }
            Pieces::Bytes(bytes) => {
                let widths: Vec<u32> = words(bytes).map(|(_, size)| 8 * size).collect();
                for ((start, _), word) in words(bytes).zip(e.split_fields(value, &widths)) {
                    self.store(e, word, offset + u64::from(start));
                }
            }
            Pieces::Members(count) => {
                for index in 0..count {
                    let member = e.member(value, index);
                    self.store(e, member, offset + member_offset(e.target, ty, index.into()));
                }
            }
        }
    }

    fn piece(&self, e: &mut Emitter, offset: u64, op: fn(u32) -> Op, ty: TypeId, stored: Option<Value>) -> Value {
        let operands = stored.into_iter().chain([e.byte_offset(self.pointer, offset)]).collect();
        let op = op(align_at(self.align, offset));
        e.insert(Inst { op, ty, operands, name: None, extras: self.model.extras.clone(), ..*self.model })
    }
}
