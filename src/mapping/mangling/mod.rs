//! Itanium names of built-ins.
