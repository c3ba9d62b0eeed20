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

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Intrinsic {
    Variable,
    Pointer,
    Integer,
}

impl Intrinsic {
    fn name(self) -> &'static str {
        match self {
            Self::Variable => "llvm.var.annotation",
            Self::Pointer => "llvm.ptr.annotation",
            Self::Integer => "llvm.annotation",
        }
    }

    fn named(name: &str) -> Option<Self> {
        [Self::Variable, Self::Pointer, Self::Integer].into_iter().find(|intrinsic| name.starts_with(intrinsic.name()))
    }
}
