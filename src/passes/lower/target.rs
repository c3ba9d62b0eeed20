//! What the output may contain, given the allowed version and extensions.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::needs::Needs;
use crate::grammar::Extension;
use crate::ir::*;
use crate::options::{Options, SpirvVersion};

pub struct Target<'cx> {
    pub cx: &'cx Context,
    pub options: Options,
    pub layout: Layout<'cx>,
    any_width: bool,
    four_bits: bool,
    any_length: bool,
    pub pointer_vectors: bool,
    pub fma_instruction: bool,
    pub(super) type_needs: RefCell<SideTable<TypeId, Option<Needs>>>,
    pub(super) constant_needs: RefCell<SideTable<ConstId, Option<Needs>>>,
    /// The private constant that each function gets from its caller, and the parameter for it.
    pub lent_copies: SideTable<FunctionId, Option<(GlobalId, Value)>>,
    /// The address spaces in which an atomic works on the word around its object.
    pub narrow_atomic_spaces: RefCell<FxHashSet<AddressSpace>>,
    /// The helper functions made so far, by name.
    pub helpers: RefCell<FxHashMap<String, FunctionId>>,
}

impl<'cx> Target<'cx> {
    pub fn new(module: &Module<'cx>, options: &Options) -> Self {
        Self {
            cx: module.cx,
            options: options.clone(),
            layout: module.layout(),
            any_width: options.allows(Extension::SPV_INTEL_arbitrary_precision_integers),
            four_bits: options.allows(Extension::SPV_INTEL_int4),
            any_length: options.allows(Extension::SPV_EXT_long_vector)
                || options.allows(Extension::SPV_INTEL_vector_compute),
            // A vector cannot hold untyped pointers.
            pointer_vectors: options.allows(Extension::SPV_INTEL_masked_gather_scatter)
                && !options.allows(Extension::SPV_KHR_untyped_pointers),
            fma_instruction: options.allows(Extension::SPV_KHR_fma),
            type_needs: RefCell::default(),
            constant_needs: RefCell::default(),
            lent_copies: SideTable::default(),
            narrow_atomic_spaces: RefCell::default(),
            helpers: RefCell::default(),
        }
    }

    pub fn has_int(&self, bits: u32) -> bool {
        bits == 1 || is_standard_width(bits) || self.any_width || (bits == 4 && self.four_bits)
    }

    /// Whether this is a vector type that must be taken apart.
    pub fn lacks_vector(&self, ty: TypeId) -> bool {
        let Type::Vector { element, lanes } = self.cx[ty] else { return false };
        let has_element = match self.cx[element] {
            Type::Int(bits) => self.has_int(bits),
            Type::Pointer { .. } => self.pointer_vectors,
            _ => true,
        };
        !(has_element && (self.any_length || matches!(lanes, 2 | 3 | 4 | 8 | 16)))
    }

    /// Whether the type, or one that it holds by value, cannot be written.
    pub fn lacks(&self, ty: TypeId) -> bool {
        !self.type_needs(ty).is_empty()
    }

    /// Whether this is an integer, or a vector of them, that OpenCL's built-in functions take.
    pub fn is_standard_int(&self, ty: TypeId) -> bool {
        self.cx.int_bits(ty).is_some_and(is_standard_width) && !self.lacks_vector(ty)
    }

    /// Whether a `freeze` of this type can stay.
    pub fn can_freeze(&self, ty: TypeId) -> bool {
        self.options.allows(Extension::SPV_KHR_poison_freeze) && !self.lacks(ty)
    }

    /// An alignment of zero stands for the type's own.
    pub fn align_or_natural(&self, align: u32, ty: TypeId) -> u32 {
        if align == 0 { self.layout.align(ty) as u32 } else { align }
    }

    /// SPIR-V 1.4 compares pointers, and selects between composites by one condition.
    pub fn is_before_1_4(&self) -> bool {
        self.options.max_version < SpirvVersion::V1_4
    }
}

pub fn is_standard_width(bits: u32) -> bool {
    matches!(bits, 8 | 16 | 32 | 64)
}

/// The width of the standard integers that hold one of `bits`, alone or several together.
pub fn container_width(bits: u32) -> u32 {
    bits.next_power_of_two().clamp(8, 64)
}
