//! Variables that SPIR-V cannot have as they are: generic ones, thread-local ones, and those too small for an atomic.

use super::target::Target;
use crate::error::{Result, bail};
use crate::ir::*;

const WORD_BYTES: u32 = 4;

/// A generic variable lives in global memory, and its address is a cast.
pub fn move_generic_to_global(module: &mut Module) {
    let (cx, mut is_moved) = (module.cx, SideTable::<GlobalId, bool>::default());
    for (id, global) in module.globals.iter_mut().filter(|(_, global)| global.space == AddressSpace::GENERIC) {
        (global.space, is_moved[id]) = (AddressSpace::GLOBAL, true);
    }
    if is_moved.is_empty() {
        return;
    }
    let in_global = |id: ConstId| match cx[id] {
        Constant::Global(global) if is_moved[global] => {
            let pointer = Type::Pointer { space: AddressSpace::GLOBAL, pointee: cx.pointee(cx.const_type(id)) };
            Some(cx.constant(cx.intern_type(pointer), Constant::Global(global)))
        }
        _ => None,
    };
    module.map_constants(|id| {
        let operands = [in_global(id)?.into()].into();
        Some(cx.constant(cx.const_type(id), Constant::Expr { op: Op::Cast(CastOp::AddrSpaceCast), operands }))
    });
}

/// Work-items may share a thread-local variable only if none can change it.
pub fn check_not_thread_local(module: &Module) -> Result<()> {
    let mut variables = module.globals.iter().filter(|(_, global)| global.thread_local && !global.constant).peekable();
    if variables.peek().is_some() {
        let is_used = module.used_globals();
        if let Some((id, _)) = variables.find(|&(id, global)| is_used[id] || !global.linkage.is_local()) {
            let name = module.global_name(id);
            bail!(
                Unsupported,
                "@{name} is thread_local, and OpenCL has no variable of which each work-item has its own"
            );
        }
    }
    Ok(())
}

/// A narrow atomic works on the word around it, so each variable that it might point into is made of whole words.
pub fn pad_for_narrow_atomics(module: &mut Module, target: &Target) {
    let (cx, spaces) = (module.cx, target.narrow_atomic_spaces.borrow());
    let is_reached = |space| spaces.contains(&space) || spaces.contains(&AddressSpace::GENERIC);
    for (_, global) in module.globals.iter_mut().filter(|(_, global)| is_reached(global.space) && !global.constant) {
        let Some(contents) = global.initializer else { continue };
        global.align = target.align_or_natural(global.align, global.ty).max(WORD_BYTES);
        global.ty = in_whole_words(target, global.ty);
        global.initializer = Some(padded(cx, contents, global.ty));
    }
    if !is_reached(AddressSpace::PRIVATE) {
        return;
    }
    for body in module.functions.iter_mut().filter_map(|(_, function)| function.body.as_mut()) {
        body.for_each_mut(|_, inst| {
            if let Op::Alloca { allocated, align } = &mut inst.op {
                *align = target.align_or_natural(*align, *allocated).max(WORD_BYTES);
                *allocated = in_whole_words(target, *allocated);
            }
        });
    }
}

fn in_whole_words(target: &Target, ty: TypeId) -> TypeId {
    let (cx, size) = (target.cx, target.layout.size(ty));
    let padding = size.wrapping_neg() % u64::from(WORD_BYTES);
    match cx[ty] {
        _ if padding == 0 => ty,
        Type::Int(8 | 16) => TypeId::I32,
        Type::Array { element, length } if padding % target.layout.size(element) == 0 => {
            cx.array_type(element, length + padding / target.layout.size(element))
        }
        _ => cx.literal_struct(&[ty, cx.array_type(TypeId::I8, padding)]),
    }
}

/// A constant followed by zeros, in the type that [`in_whole_words`] gave.
fn padded(cx: &Context, contents: ConstId, ty: TypeId) -> ConstId {
    let own: Vec<ConstId> = match (&cx[ty], &cx[contents]) {
        _ if cx.const_type(contents) == ty => return contents,
        _ if cx.is_undefined(contents) => return cx.undef(ty),
        _ if cx.is_zero(contents) => return cx.zero(ty),
        (Type::Int(_), &Constant::Int(value)) => return cx.int(ty, value),
        (Type::Int(_), _) => {
            return cx.constant(ty, Constant::Expr { op: Op::Cast(CastOp::ZExt), operands: [contents.into()].into() });
        }
        (Type::Array { .. }, constant) => constant.parts().collect(),
        _ => vec![contents],
    };
    let zeros =
        (own.len() as u64..cx.member_count(ty).unwrap_or(0)).filter_map(|index| Some(cx.zero(cx.member(ty, index)?)));
    cx.constant(ty, Constant::Aggregate(own.iter().copied().chain(zeros).collect()))
}
