//! What LLVM's text and its bitcode agree on: how pointers are written, and which flags an instruction may have.

use crate::ir::{AddressSpace, BinaryOp, Context, Flags, Inst, Op, SideTable, TypeId};

/// How types are written. The default is the form of current LLVM.
#[derive(Default)]
pub struct Dialect {
    pub typed_pointers: bool,
    /// Where a function or a callee is, if the text does not say.
    pub program_space: AddressSpace,
    /// The types that are written in place of others.
    pub stand_ins: SideTable<TypeId, Option<TypeId>>,
}

impl Dialect {
    pub fn stand_in(&self, ty: TypeId) -> TypeId {
        self.stand_ins[ty].unwrap_or(ty)
    }

    /// Whether the text says that a function or a callee is in this address space.
    pub fn names_code_space(&self, space: AddressSpace) -> bool {
        space != AddressSpace::default() || space != self.program_space
    }

    /// The types that a type is written with.
    pub fn parts<'cx>(&self, cx: &'cx Context, ty: TypeId) -> impl DoubleEndedIterator<Item = TypeId> + use<'cx> {
        let ty = self.stand_in(ty);
        let shown = self.typed_pointers || !cx.is_pointer(ty);
        cx.type_parts(ty).filter(move |_| shown)
    }
}

/// The wrap, exactness and fast-math flags of an instruction, as far as LLVM 14 allows them on it.
pub fn arithmetic_flags(cx: &Context, inst: &Inst) -> Flags {
    use BinaryOp::*;
    let allowed = match inst.op {
        Op::Binary(Add | Sub | Mul | Shl) => Flags::NO_UNSIGNED_WRAP | Flags::NO_SIGNED_WRAP,
        Op::Binary(UDiv | SDiv | LShr | AShr) => Flags::EXACT,
        Op::Binary(FAdd | FSub | FMul | FDiv | FRem) | Op::FNeg | Op::FCmp(_) => Flags::FAST,
        Op::Phi | Op::Select | Op::Call { .. } if cx.float_kind(inst.ty).is_some() => Flags::FAST,
        _ => Flags::empty(),
    };
    inst.flags & allowed
}
