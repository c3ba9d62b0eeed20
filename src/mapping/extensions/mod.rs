//! What each SPIR-V extension adds.
