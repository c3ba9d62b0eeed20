//! Calls of built-ins to SPIR-V instructions, and back.
//!
//! `mapping::builtins` says which name is which instruction. `shapes` converts the operands of OpenCL C's
//! functions, and `friendly` those of `__spirv_*` calls. Both build with a `Lowering` or a `Raising`, which `lower`
//! and `raise` make for each call and each instruction.

mod call_scopes;
mod call_types;
mod callee;
mod constants;
mod convergence;
mod declarations;
mod friendly;
mod integer_samplers;
mod legacy_scope;
mod lower;
mod lowering;
mod namesakes;
mod operand_types;
mod overloads;
mod pointees;
mod raise;
mod raising;
mod shapes;
mod spv_intrinsics;
#[cfg(test)]
mod tests;
mod variable_addresses;
mod variables;

pub use legacy_scope::widen_legacy_scopes;
pub use lower::lower;
pub use namesakes::mark_namesakes;
pub use raise::raise;
