//! The declarations of the C++ shim in `shim/`, which documents them, and the types that cross to it.

use std::ffi::{c_char, c_uint, c_void};
use std::{ptr, slice};

pub(super) use inkwell::llvm_sys::core::*;
pub(super) use inkwell::llvm_sys::prelude::*;

/// Items that LLVM owns.
#[repr(C)]
#[derive(Clone, Copy)]
pub(super) struct Slice<T> {
    data: *const T,
    size: usize,
}

pub(super) type Bytes = Slice<u8>;

impl<T> Slice<T> {
    pub(super) fn of(items: &[T]) -> Self {
        Self { data: items.as_ptr(), size: items.len() }
    }

    /// # Safety
    /// The owner of the items must live for `'a`.
    pub(super) unsafe fn get<'a>(&self) -> &'a [T] {
        if self.size == 0 { &[] } else { unsafe { slice::from_raw_parts(self.data, self.size) } }
    }
}

/// The text from a function of the C API that returns a pointer and writes a length.
///
/// # Safety
/// The owner of the text must live for `'a`.
pub(super) unsafe fn counted<'a>(get: impl FnOnce(&mut usize) -> *const c_char) -> &'a [u8] {
    let mut size = 0;
    let data = get(&mut size).cast();
    unsafe { Slice { data, size }.get() }
}

/// The items of one of the C API's linked lists.
pub(super) fn linked<T>(first: *mut T, next: unsafe extern "C" fn(*mut T) -> *mut T) -> impl Iterator<Item = *mut T> {
    let present = |item: *mut T| (!item.is_null()).then_some(item);
    // SAFETY: `next` is only given the items of its own list.
    std::iter::successors(present(first), move |&item| present(unsafe { next(item) }))
}

/// Lets the shim append to a vector during one call.
#[repr(C)]
pub(super) struct Sink<T> {
    vector: *mut c_void,
    append: unsafe extern "C" fn(*mut c_void, *const T, usize),
}

impl<T: Copy> Sink<T> {
    pub(super) fn to(vector: &mut Vec<T>) -> Self {
        unsafe extern "C" fn append<T: Copy>(vector: *mut c_void, data: *const T, size: usize) {
            unsafe { (*vector.cast::<Vec<T>>()).extend_from_slice(Slice { data, size }.get()) }
        }
        Self { vector: ptr::from_mut(vector).cast(), append: append::<T> }
    }

    pub(super) fn collect(fill: impl FnOnce(Self)) -> Vec<T> {
        let mut items = Vec::new();
        fill(Self::to(&mut items));
        items
    }
}

#[repr(C)]
pub(super) struct TypeObserver {
    pub state: *mut c_void,
    pub on_type: unsafe extern "C" fn(*mut c_void, LLVMTypeRef, Slice<c_uint>),
    pub on_function: unsafe extern "C" fn(*mut c_void, LLVMValueRef, c_uint),
}

#[repr(C)]
#[derive(Clone, Copy)]
pub(super) struct NumberedStruct {
    pub number: c_uint,
    pub ty: LLVMTypeRef,
}

#[repr(C)]
pub(super) struct Operation {
    pub ty: LLVMTypeRef,
    pub subject: LLVMTypeRef,
    pub attributes: *const c_void,
    pub location: LLVMMetadataRef,
    pub name: Bytes,
    pub literals: Slice<c_uint>,
    pub align: u64,
    pub variant: c_uint,
    pub ordering: c_uint,
    pub scope: c_uint,
    pub flags: u16,
    pub in_bounds: bool,
    pub has_attachments: bool,
    pub has_debug_records: bool,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub(super) struct AttributeRecord {
    pub position: c_uint,
    pub is_string: bool,
    pub is_number: bool,
    pub key: Bytes,
    pub text: Bytes,
    pub number: u64,
    pub ty: LLVMTypeRef,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub(super) struct Attachment {
    pub kind: c_uint,
    pub node: LLVMMetadataRef,
}

#[repr(C)]
pub(super) struct Node {
    pub is_string: bool,
    pub is_tuple: bool,
    pub is_debug: bool,
    pub distinct: bool,
    pub text: Bytes,
    pub constant: LLVMValueRef,
}

unsafe extern "C" {
    pub(super) fn shim_create_context() -> LLVMContextRef;
    pub(super) fn shim_parse_text(
        context: LLVMContextRef,
        text: Bytes,
        structs: Sink<NumberedStruct>,
        message: Sink<u8>,
    ) -> LLVMModuleRef;
    pub(super) fn shim_open_bitcode(
        context: LLVMContextRef,
        bitcode: Bytes,
        observer: TypeObserver,
        message: Sink<u8>,
    ) -> LLVMModuleRef;
    pub(super) fn shim_load_body(function: LLVMValueRef, message: Sink<u8>) -> bool;
    pub(super) fn shim_free_body(function: LLVMValueRef);
    pub(super) fn shim_verify_function(function: LLVMValueRef, message: Sink<u8>) -> bool;
    pub(super) fn shim_verify_module(module: LLVMModuleRef, broken_debug_info: *mut bool, message: Sink<u8>) -> bool;

    pub(super) fn shim_is_used_afar(instruction: LLVMValueRef) -> bool;
    pub(super) fn shim_describe(user: LLVMValueRef, out: *mut Operation, operands: Sink<LLVMValueRef>);
    pub(super) fn shim_scope_name(context: LLVMContextRef, scope: c_uint, name: Sink<u8>);
    pub(super) fn shim_constant_bits(constant: LLVMValueRef, words: Sink<u64>);
    pub(super) fn shim_constant_elements(data: LLVMValueRef, elements: Sink<u64>);
    pub(super) fn shim_function_attributes(function: LLVMValueRef) -> *const c_void;
    pub(super) fn shim_attributes(holder: LLVMValueRef, records: Sink<AttributeRecord>);
    pub(super) fn shim_attachments(holder: LLVMValueRef, attachments: Sink<Attachment>);
    pub(super) fn shim_attachment_names(context: LLVMContextRef, names: Sink<Bytes>);
    pub(super) fn shim_describe_node(node: LLVMMetadataRef, out: *mut Node, operands: Sink<LLVMMetadataRef>);
    pub(super) fn shim_named_metadata(named: LLVMNamedMDNodeRef, nodes: Sink<LLVMMetadataRef>);
}
