//! Operands of the wrong type, which deployed producers write and whose meaning is clear.

use std::borrow::Cow;

use spirv::{MemoryAccess, Op as Code};

use super::Reader;
use crate::error::Result;
use crate::grammar::vendor;
use crate::ir::{CastOp, ConstId, IntPredicate, TypeId, Value};

/// The places of the count and the stride among the operands of `OpGroupAsyncCopy`.
const COPY_SIZES: std::ops::Range<usize> = 3..5;

impl Reader<'_, '_> {
    /// For the constituents of a constant of type `ty`.
    pub(super) fn repair_members(&self, ty: TypeId, members: &mut [ConstId]) {
        let cx = self.cx;
        // The Khronos translator declares the member that holds a pipe's storage as a pointer.
        if let ([storage], Some(&[field])) = (&*members, cx.fields(ty))
            && cx.is_pointer(field)
            && cx.target_name(cx.const_type(*storage)) == Some("spirv.PipeStorage")
        {
            cx.set_fields(ty, &[cx.const_type(*storage)], cx.is_packed(ty));
        }
        if cx.fields(ty).is_none() && !cx.member(ty, 0).is_some_and(|element| cx.is_pointer(element)) {
            return;
        }
        // LLVM's back end writes a null pointer as an integer.
        for (index, member) in (0..).zip(members).filter(|(_, member)| cx.as_int(**member) == Some(0)) {
            if let Some(pointer) = cx.member(ty, index).filter(|&wanted| cx.is_pointer(wanted)) {
                *member = cx.zero(pointer);
            }
        }
    }

    /// LLVM's back end gives a plain asynchronous copy a stride of 32 bits, whatever the width of `size_t`.
    pub(super) fn repair_operands(&mut self, opcode: u32, operands: &mut [Value]) {
        if opcode == Code::GroupAsyncCopy as u32 {
            for size in operands.get_mut(COPY_SIZES).unwrap_or_default() {
                if self.type_of(*size) == TypeId::I32 {
                    *size = self.resize(*size, self.module.size_type(), CastOp::ZExt, true);
                }
            }
        }
    }

    /// The Khronos translator gives a predicated access the id of a constant, where the mask of its memory operands
    /// should be. A word that is a whole mask by itself is taken as one.
    pub(super) fn repair_memory_operands<'w>(&mut self, opcode: u32, inputs: &'w [u32]) -> Cow<'w, [u32]> {
        let whole = (MemoryAccess::VOLATILE | MemoryAccess::NONTEMPORAL).bits();
        if let &[first, second, third, last] = inputs
            && vendor::is_predicated_access(opcode)
            && last & !whole != 0
            && let Some(mask) = self.value(last).ok().and_then(|value| self.cx.as_int(value))
        {
            return vec![first, second, third, mask as u32 & whole].into();
        }
        inputs.into()
    }

    /// LLVM's back end hands `OpAny` and `OpAll` the integers of OpenCL C's `any` and `all`, whose signs count.
    /// `None` for any other operand.
    pub(super) fn reduce_signs(&mut self, code: Code, ty: TypeId, inputs: &[u32]) -> Result<Option<Value>> {
        let [integers] = self.values(inputs)?;
        let (cx, from) = (self.cx, self.type_of(integers));
        if ty != TypeId::BOOL || cx.int_bits(from).is_none_or(|bits| bits == 1) {
            return Ok(None);
        }
        let mut builder = self.builder();
        let signs = builder.icmp(IntPredicate::Slt, integers, cx.zero(from));
        Ok(Some(if cx.lanes(from).is_some() { builder.spirv(code, ty, &[signs]) } else { signs }))
    }
}
