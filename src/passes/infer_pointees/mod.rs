//! Gives every pointer an exact pointee.
//!
//! [`constraints`] walks the module once and unifies the pointees of values that meet; where two disagree, the
//! first holds. [`retype`] then writes the result into the module, and casts each operand that differs from what its
//! user needs. It checks the types themselves, so the module is right whatever was inferred: inference only saves
//! casts.

mod constraints;
mod handles;
mod requirements;
mod retype;
mod slots;
mod undeclarable;

pub use undeclarable::forget_undeclarable;

use self::slots::{Goal, Slots};
use crate::ir::Module;

/// Afterwards every pointer has a pointee, which is `i8` where nothing says otherwise, and every operand has exactly
/// the type that its user needs. The one exception is that lifetime markers and the `llvm.mem*` intrinsics take any
/// pointer, unless their declaration has pointees.
pub fn run(module: &mut Module) {
    infer(module, Goal::Pointees);
}

/// Gives images, samplers, events and pipes their target types, where the input predates those and has pointers.
pub fn recover_handles(module: &mut Module) {
    if handles::has_pointer_handles(module) {
        infer(module, Goal::Handles);
    }
}

fn infer(module: &mut Module, goal: Goal) {
    let cx = module.cx;
    let mut slots = Slots::new(cx, goal);
    // A field has one type for all its users, so it takes its hint or the default, whatever they do with it.
    cx.map_struct_fields(|_, field| slots.settle(field));
    let solution = constraints::solve(module, &mut slots);
    retype::apply(module, slots, solution);
}
