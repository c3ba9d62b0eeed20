//! The nodes of debug information.

/// One of LLVM's `DI*` nodes, other than a location.
#[derive(Clone, Debug)]
pub struct DebugNode {}
