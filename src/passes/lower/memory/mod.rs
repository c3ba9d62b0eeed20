//! Keeps the layout in memory of the types that SPIR-V lacks, and of the aggregates that hold them.
//!
//! Such memory is declared as plain words, addressed in bytes, and accessed in pieces that SPIR-V has.

mod access;
mod initializers;
mod pointees;

use super::emitter::Emitter;
use super::target::Target;
use crate::error::{ErrorKind, Result};
use crate::ir::limits::PIECES;
use crate::ir::*;
use access::Access;

pub fn lower<'cx>(module: &mut Module<'cx>, target: &Target<'cx>, function: FunctionId) -> Result<()> {
    let wanted = |op: &Op| matches!(op, Op::Alloca { .. } | Op::Gep { .. } | Op::Load { .. } | Op::Store { .. });
    target.rewrite(module, function, wanted, rewrite)
}

fn rewrite(e: &mut Emitter, id: InstId) -> Result<Rewrite> {
    let (target, inst) = (e.target, e.body[id].clone());
    let moved = if let Op::Store { .. } = inst.op { e.type_of(inst.operands[0]) } else { inst.ty };
    PIECES.check(access::piece_count(e, moved, PIECES.most.into()), ErrorKind::InvalidInstruction)?;
    Ok(match (inst.op, &inst.operands[..]) {
        (Op::Alloca { allocated, align }, _) if target.lacks(allocated) => {
            let (align, allocated) = (target.align_or_natural(align, allocated), storage_type(target, allocated));
            e.body[id].op = Op::Alloca { allocated, align };
            Rewrite::Keep
        }
        (Op::Gep { source, .. }, _) if target.lacks(source) => {
            let size_type = e.module.size_type();
            Rewrite::Replace(e.gep_by_bytes(&target.layout, &inst, source, size_type))
        }
        (Op::Load { align, .. }, &[pointer]) if target.lacks(inst.ty) => {
            let access = Access { model: &inst, pointer, align: target.align_or_natural(align, inst.ty) };
            Rewrite::Replace(access.load(e, inst.ty, 0))
        }
        (Op::Store { align, .. }, &[value, pointer]) if target.lacks(e.type_of(value)) => {
            Access { model: &inst, pointer, align: target.align_or_natural(align, e.type_of(value)) }
                .store(e, value, 0);
            Rewrite::Remove
        }
        _ => Rewrite::Keep,
    })
}

/// Lowers the global variables, and then forgets every pointee that names a type which is gone.
pub fn lower_module<'cx>(module: &mut Module<'cx>, target: &Target<'cx>) -> Result<()> {
    if module.cx.all_types().any(|(ty, _)| target.lacks(ty)) {
        initializers::lower_globals(module, target)?;
        pointees::forget_lacking(module, target);
    }
    Ok(())
}

/// Words that have the size of `ty` and, up to 8 bytes, its alignment. An empty type gets one, as an array must.
fn storage_type(target: &Target, ty: TypeId) -> TypeId {
    let word_bytes = target.layout.align(ty).min(8);
    let word = target.cx.int_type(word_bytes as u32 * 8);
    match target.layout.size(ty) / word_bytes {
        1 => word,
        count => target.cx.array_type(word, count.max(1)),
    }
}

/// Whether the lanes of a vector start on whole bytes. They are never padded.
pub fn has_byte_lanes(target: &Target, vector: TypeId) -> bool {
    target.layout.bits(target.cx.scalar(vector)).is_multiple_of(8)
}

/// Where a member of an aggregate, or a whole-byte lane of a vector, starts.
pub fn member_offset(target: &Target, ty: TypeId, index: u64) -> u64 {
    match target.cx[ty] {
        Type::Vector { element, .. } => target.layout.store_size(element) * index,
        _ => target.layout.offset(ty, index),
    }
}
