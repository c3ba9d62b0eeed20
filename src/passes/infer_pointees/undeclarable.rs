//! The pointees in typed input's structs for which SPIR-V cannot declare a pointer.

use rustc_hash::FxHashSet;

use crate::grammar::Extension;
use crate::ir::*;
use crate::options::Options;

/// Forgets such pointees, so that their fields point to bytes. Code that follows one gets a cast.
pub fn forget_undeclarable(module: &Module, options: &Options) {
    let cx = module.cx;
    let has_function_pointers = options.allows(Extension::SPV_INTEL_function_pointers);
    cx.map_struct_fields(|owner, field| Judge { cx, owner, has_function_pointers }.declarable_form(field));
}

struct Judge<'cx> {
    cx: &'cx Context,
    /// The struct whose fields are judged.
    owner: TypeId,
    has_function_pointers: bool,
}

impl Judge<'_> {
    fn declarable_form(&self, ty: TypeId) -> TypeId {
        let cx = self.cx;
        cx.map_type(ty, &mut |ty| {
            let pointee = cx.pointee(ty)?;
            Some(if self.can_point_to(pointee) { ty } else { cx.without_pointee(ty) })
        })
    }

    fn can_point_to(&self, pointee: TypeId) -> bool {
        let cx = self.cx;
        match &cx[pointee] {
            Type::Struct(_) => true,
            Type::Function(signature) if signature.variadic || !self.has_function_pointers => false,
            // `OpTypeForwardPointer` is for pointers to structs, so these must be complete before the pointer.
            Type::Function(_) | Type::Array { .. } => {
                cx.type_parts(pointee).all(|part| self.can_point_to(part) && !self.is_struct_in_cycle(part))
            }
            _ => cx.type_parts(pointee).all(|part| self.can_point_to(part)),
        }
    }

    fn is_struct_in_cycle(&self, ty: TypeId) -> bool {
        if self.cx.fields(ty).is_none() {
            return false;
        }
        let (mut work, mut seen) = (vec![ty], FxHashSet::default());
        while let Some(ty) = work.pop() {
            if ty == self.owner {
                return true;
            }
            work.extend(self.cx.type_parts(ty).filter(|&part| seen.insert(part)));
        }
        false
    }
}
