//! `SPV_KHR_untyped_pointers`: which variables still have typed pointers.

use crate::ir::{Context, Type, TypeId};

/// As in Khronos's translator, whose consumers learn the shape of such a variable from its pointer.
pub fn stays_typed(cx: &Context, contents: TypeId) -> bool {
    matches!(cx[contents], Type::Array { .. } | Type::Vector { .. } | Type::Target { .. })
}
