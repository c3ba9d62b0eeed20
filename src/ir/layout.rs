//! Sizes, alignments and offsets in memory.

use std::cell::RefCell;
use std::rc::Rc;

use super::data_layout::DataLayout;
use super::{Context, Module, SideTable, Type, TypeId};

/// On the SPIR and NVPTX targets, every scalar and vector is aligned to its size, rounded up to a power of two.
/// Sizes saturate, so that absurd types cannot overflow.
pub struct Layout<'cx> {
    pub(super) cx: &'cx Context,
    pointer_bytes: u64,
    /// Integers wider than any that the data layout names are aligned like the widest that it does.
    widest_int_align: u64,
    /// For any other target, of which only LLVM IR is written.
    stated: Option<Box<DataLayout>>,
    structs: RefCell<SideTable<TypeId, Option<Rc<StructLayout>>>>,
}

pub struct StructLayout {
    pub offsets: Vec<u64>,
    pub size: u64,
    pub align: u64,
}

impl<'cx> Module<'cx> {
    pub fn layout(&self) -> Layout<'cx> {
        let is_natural = ["spir", "nvptx"].iter().any(|family| self.architecture().starts_with(family));
        Layout {
            cx: self.cx,
            pointer_bytes: u64::from(self.pointer_bits() / 8),
            widest_int_align: if self.data_layout.split('-').any(|part| part == "i128:128") { 16 } else { 8 },
            stated: (!is_natural).then(|| Box::new(DataLayout::parse(&self.data_layout, u64::BITS))),
            structs: RefCell::default(),
        }
    }

    /// What the data layout says, whatever the target.
    pub fn stated_layout(&self) -> Layout<'cx> {
        Layout { stated: Some(Box::new(DataLayout::parse(&self.data_layout, self.pointer_bits()))), ..self.layout() }
    }
}

impl Layout<'_> {
    /// The bits of a scalar, a pointer or a vector, without padding.
    pub fn bits(&self, ty: TypeId) -> u64 {
        match self.cx[ty] {
            Type::Int(bits) => bits.into(),
            Type::Float(kind) => kind.bits().into(),
            Type::Pointer { space, .. } => {
                8 * self.stated.as_ref().and_then(|stated| stated.pointer_size(space)).unwrap_or(self.pointer_bytes)
            }
            Type::Target { .. } => self.pointer_bytes * 8,
            Type::Vector { element, lanes } => self.bits(element).saturating_mul(lanes.into()),
            Type::Array { .. } | Type::LiteralStruct { .. } | Type::Struct(_) => self.size(ty).saturating_mul(8),
            Type::Void | Type::Label | Type::Metadata | Type::Token | Type::Function(_) => 0,
        }
    }

    /// The bytes that a store writes.
    pub fn store_size(&self, ty: TypeId) -> u64 {
        self.bits(ty).div_ceil(8)
    }

    /// The distance between the elements of an array of this type.
    pub fn size(&self, ty: TypeId) -> u64 {
        match self.cx[ty] {
            Type::Array { element, length } => self.size(element).saturating_mul(length),
            Type::LiteralStruct { .. } | Type::Struct(_) => self.of_struct(ty).size,
            _ => align_up(self.store_size(ty), self.align(ty)),
        }
    }

    pub fn align(&self, ty: TypeId) -> u64 {
        if let Some(align) = self.stated_align(ty) {
            return align;
        }
        match self.cx[ty] {
            Type::Array { element, .. } => self.align(element),
            Type::LiteralStruct { .. } | Type::Struct(_) => self.of_struct(ty).align,
            Type::Int(_) => self.store_size(ty).next_power_of_two().min(self.widest_int_align),
            _ => self.store_size(ty).next_power_of_two(),
        }
    }

    fn stated_align(&self, ty: TypeId) -> Option<u64> {
        let stated = self.stated.as_ref()?;
        match self.cx[ty] {
            Type::Int(bits) => stated.int_align(bits.into()),
            Type::Float(kind) => stated.float_align(kind.bits().into()),
            Type::Vector { .. } => stated.vector_align(self.bits(ty)),
            Type::Pointer { space, .. } => stated.pointer_align(space),
            _ => None,
        }
    }

    /// Where a member of a struct, an array or a vector starts.
    pub fn offset(&self, ty: TypeId, index: u64) -> u64 {
        match self.cx[ty] {
            Type::Array { element, .. } | Type::Vector { element, .. } => self.size(element).wrapping_mul(index),
            _ => self.of_struct(ty).offsets.get(index as usize).copied().unwrap_or(0),
        }
    }

    pub fn of_struct(&self, ty: TypeId) -> Rc<StructLayout> {
        if let Some(known) = &self.structs.borrow()[ty] {
            return known.clone();
        }
        let mut layout = StructLayout { offsets: Vec::new(), size: 0, align: 1 };
        for &field in self.cx.fields(ty).unwrap_or_default() {
            let align = if self.cx.is_packed(ty) { 1 } else { self.align(field) };
            let offset = align_up(layout.size, align);
            layout.offsets.push(offset);
            layout.size = offset.saturating_add(self.size(field));
            layout.align = layout.align.max(align);
        }
        layout.size = align_up(layout.size, layout.align);
        self.structs.borrow_mut()[ty].insert(Rc::new(layout)).clone()
    }
}

fn align_up(size: u64, align: u64) -> u64 {
    size.checked_next_multiple_of(align).unwrap_or(u64::MAX)
}
