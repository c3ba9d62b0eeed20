//! The IR as LLVM text.

use super::{Body, InstId, Module};

/// One instruction, for an error message.
pub fn instruction(_module: &Module, body: &Body, id: InstId) -> String {
    format!("{:?}", body[id].op)
}
