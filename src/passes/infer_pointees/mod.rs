//! Gives every pointer an exact pointee.
//!
//! [`constraints`] walks the module once and unifies the pointees of values that meet; where two disagree, the
//! first holds. [`retype`] then writes the result into the module, and casts each operand that differs from what its
//! user needs. It checks the types themselves, so the module is right whatever was inferred: inference only saves
//! casts.
//!
//! # An example
//!
//! ```text
//! define void @f(ptr %table, ptr %out) {
//!   %row = load ptr, ptr %table
//!   %x = load float, ptr %row
//!   %bits = load i32, ptr %row
//!   ret void
//! }
//! ```
//!
//! Each pointer gets a *slot*, the variable of the unifier that stands for its pointee: T for `%table`, O for `%out`
//! and R for `%row`. A slot starts as the pointer's hint, and here as unknown.
//!
//! 1. The first load says that T is a pointer to R: a term *around* the slot R, which is its *leaf*.
//! 2. The second says that R is `float`. So T is `float*` too, without being visited again.
//! 3. The third says that R is `i32`. R is known, and stays.
//! 4. Nothing speaks of O, which *settles* on the default.
//!
//! `retype` reads the slots off, and finds one operand that is not what [`requirements`] says its user needs:
//!
//! ```text
//! define void @f(float** %table, i8* %out) {
//!   %row = load float*, float** %table
//!   %x = load float, float* %row
//!   %1 = bitcast float* %row to i32*
//!   %bits = load i32, i32* %1
//!   ret void
//! }
//! ```
//!
//! A call unifies each argument's slot with its parameter's, so what is learnt crosses functions in both directions.

mod constraints;
mod handles;
mod null_handles;
mod requirements;
mod retype;
mod slots;
mod undeclarable;

pub use undeclarable::forget_undeclarable;

use self::slots::{Goal, Slots};
use crate::error::{ErrorKind, Result};
use crate::ir::{Module, Stage, verify};

/// Afterwards every pointer has a pointee, which is `i8` where nothing says otherwise, and every operand has exactly
/// the type that its user needs. The one exception is that lifetime markers and the `llvm.mem*` intrinsics take any
/// pointer, unless their declaration has pointees.
pub fn run(module: &mut Module) {
    infer(module, Goal::Pointees);
}

/// Gives images, samplers, events and pipes their target types, where the input predates those and has pointers.
pub fn recover_handles(module: &mut Module) -> Result<()> {
    if handles::has_pointer_handles(module) {
        infer(module, Goal::Handles);
        null_handles::lower(module)?;
        // A name or metadata may call a pointer an image that the code treats as an address.
        verify::code(module, Stage::Mixed, ErrorKind::InvalidLlvmModule).map_err(|error| {
            error.with_help("what is declared an image, a sampler, an event or a pipe cannot be used as a pointer")
        })?;
    }
    Ok(())
}

fn infer(module: &mut Module, goal: Goal) {
    let cx = module.cx;
    let mut slots = Slots::new(cx, goal);
    // A field has one type for all its users, so it takes its hint or the default, whatever they do with it.
    cx.map_struct_fields(|_, field| slots.settle(field));
    let solution = constraints::solve(module, &mut slots);
    retype::apply(module, slots, solution);
}
