//! Calls of built-ins to SPIR-V instructions, and back.
//!
//! `mapping::builtins` says which name is which instruction. `shapes` converts the operands of OpenCL C's
//! functions, and `friendly` those of `__spirv_*` calls.

mod callee;
mod constants;
mod declarations;
mod friendly;
mod integer_samplers;
mod legacy_scope;
mod lowering;
mod null_handles;
mod operand_types;
mod overloads;
mod pointees;
mod raising;
mod shapes;
#[cfg(test)]
mod tests;
mod variable_addresses;
mod variables;

pub use legacy_scope::widen_legacy_scopes;
pub use lowering::lower;
pub use raising::raise;
