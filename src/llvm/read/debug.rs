//! Imports debug nodes, whose fields `debug.cpp` lists in the order of their schema.

use inkwell::llvm_sys::prelude::LLVMMetadataRef;

use crate::ir::debug::Kind;
use crate::ir::{DebugNode, MetadataId};

/// `RawNode` of `debug.cpp`.
#[repr(C)]
struct RawNode {
    fields: [u64; 20],
    values: *const u64,
    count: usize,
    code: u32,
    distinct: bool,
}

unsafe extern "C" {
    fn llvm_spirv_rs_debug_node(node: LLVMMetadataRef, out: *mut RawNode);
}

/// `None` if `node` is of no kind that has a schema. `reference` gives the handle of other metadata.
///
/// # Safety
///
/// `node` must be live.
pub unsafe fn import_node(
    node: LLVMMetadataRef,
    mut reference: impl FnMut(LLVMMetadataRef) -> MetadataId,
) -> Option<DebugNode> {
    let mut raw = RawNode { fields: [0; 20], values: std::ptr::null(), count: 0, code: 0, distinct: false };
    // SAFETY: the shim points `values` at `count` words of `raw`, or of the live node.
    let values = unsafe {
        llvm_spirv_rs_debug_node(node, &mut raw);
        if raw.count == 0 { &[] } else { std::slice::from_raw_parts(raw.values, raw.count) }
    };
    let kind = *Kind::ALL.iter().find(|kind| kind.schema().code == raw.code)?;
    if kind == Kind::Expression {
        return Some(DebugNode::expression(values));
    }
    debug_assert_eq!(values.len(), kind.schema().fields.len(), "the shim's fields of {kind:?}");
    let mut imported = DebugNode::new(kind);
    imported.distinct = raw.distinct;
    for (&field, &value) in kind.schema().fields.iter().zip(values).filter(|&(_, &value)| value != 0) {
        if field.format().is_reference() {
            imported.set_reference(field, reference(value as LLVMMetadataRef));
        } else {
            imported.set_number(field, value);
        }
    }
    Some(imported)
}
