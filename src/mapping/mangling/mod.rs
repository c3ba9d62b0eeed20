//! Itanium C++ name mangling, for the signatures that builtins have.
//!
//! LLVM's types say neither whether an integer is signed nor what a pointer points to. A mangled
//! name says both, so it is read on the way in and rebuilt on the way out.

mod demangle;
mod ir_types;
mod mangle;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use crate::options::AddressSpaceMap;

pub use demangle::{base_name, demangle};
pub use ir_types::{NameFamily, Spelling, parameter_types, type_name};
pub use mangle::mangle;

/// What a mangled function name says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature<'a> {
    /// The enclosing namespaces and classes, outermost first.
    pub scope: Vec<&'a str>,
    /// The unqualified name.
    pub name: &'a str,
    /// The return type, which only the name of a template instance records.
    pub result: Option<CType>,
    /// The parameters, up to the first whose mangling no builtin uses. `(void)` is empty.
    pub params: Vec<CType>,
}

/// A type of the source language. Cloning is cheap, as substitutions need.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CType {
    Void,
    Bool,
    Int {
        bits: u32,
        signed: bool,
    },
    Half,
    BFloat,
    Float,
    Double,
    /// The `...` of a variadic function.
    Ellipsis,
    Vector(u32, Rc<CType>),
    Array(u64, Rc<CType>),
    /// A pointer or a reference, with the qualifiers of what it points to.
    Pointer(Qualifiers, Rc<CType>),
    Atomic(Rc<CType>),
    /// A struct, an enum or an opaque type such as `ocl_event`, without scope or template arguments.
    Named(Rc<str>),
    /// A block that returns nothing and takes these parameters.
    Block(Rc<[CType]>),
    /// A function type, or a value among template arguments.
    Other,
}

/// The qualifiers of a pointee.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Qualifiers {
    /// The address space, numbered as the SPIR target does.
    pub space: u32,
    pub is_const: bool,
    pub is_volatile: bool,
}

impl CType {
    pub const INT: CType = CType::Int { bits: 32, signed: true };
    pub const UINT: CType = CType::Int { bits: 32, signed: false };

    pub fn named(name: &str) -> CType {
        CType::Named(name.into())
    }

    pub fn pointer(qualifiers: Qualifiers, to: CType) -> CType {
        CType::Pointer(qualifiers, Rc::new(to))
    }

    /// The type with its pointers in other address spaces.
    pub fn moved(&self, spaces: &AddressSpaceMap) -> CType {
        match self {
            Self::Pointer(qualifiers, to) => {
                Self::pointer(Qualifiers { space: spaces.get(qualifiers.space), ..*qualifiers }, to.moved(spaces))
            }
            Self::Vector(lanes, element) => Self::Vector(*lanes, Rc::new(element.moved(spaces))),
            Self::Block(params) => Self::Block(params.iter().map(|param| param.moved(spaces)).collect()),
            _ => self.clone(),
        }
    }

    /// The type inside every pointer, vector, array and `_Atomic`.
    pub fn innermost(&self) -> &CType {
        let mut ty = self;
        while let CType::Vector(_, inner) | CType::Array(_, inner) | CType::Pointer(_, inner) | CType::Atomic(inner) =
            ty
        {
            ty = inner;
        }
        ty
    }

    /// Whether this is an unsigned integer, or a vector of or a pointer to one.
    pub fn is_unsigned(&self) -> bool {
        matches!(self.innermost(), CType::Int { signed: false, .. })
    }
}

/// The one-letter and two-letter type codes. The first code of a type is the one written.
const CODES: &[(&str, CType)] = &[
    ("v", CType::Void),
    ("b", CType::Bool),
    ("c", CType::Int { bits: 8, signed: true }),
    ("a", CType::Int { bits: 8, signed: true }),
    ("h", CType::Int { bits: 8, signed: false }),
    ("s", CType::Int { bits: 16, signed: true }),
    ("t", CType::Int { bits: 16, signed: false }),
    ("i", CType::INT),
    ("j", CType::UINT),
    ("l", CType::Int { bits: 64, signed: true }),
    ("x", CType::Int { bits: 64, signed: true }),
    ("m", CType::Int { bits: 64, signed: false }),
    ("y", CType::Int { bits: 64, signed: false }),
    ("n", CType::Int { bits: 128, signed: true }),
    ("o", CType::Int { bits: 128, signed: false }),
    ("f", CType::Float),
    ("d", CType::Double),
    ("z", CType::Ellipsis),
    ("Dh", CType::Half),
    ("DF16_", CType::Half),
    ("DF16b", CType::BFloat),
    ("u6__bf16", CType::BFloat),
    ("Dn", CType::Other),
];
