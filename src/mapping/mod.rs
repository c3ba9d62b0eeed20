//! Tables that both directions read.

pub mod accuracy;
pub mod annotations;
pub mod availability;
pub mod builtins;
pub mod debug;
pub mod execution_modes;
pub mod extensions;
pub mod fast_math;
pub mod mangling;
pub mod memory_model;
pub mod opaque_types;
pub mod operations;
