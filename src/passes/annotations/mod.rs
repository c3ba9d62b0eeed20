//! LLVM's annotation intrinsics to decorations, and back.
//!
//! An annotation of a pointer belongs to the uses of the call's result alone. So [`lower`] makes each call a
//! decorated copy of its pointer, and [`attach`], once every cast is in place, moves the decorations to the pointer
//! itself wherever nothing else uses that.

mod attach;
mod lower;
mod raise;

pub use attach::attach;
pub use lower::lower;
pub use raise::raise;

const GLOBAL_ANNOTATIONS: &str = "llvm.global.annotations";
/// The section of the variables that hold annotation strings, which are no part of the program.
const METADATA_SECTION: &str = "llvm.metadata";
