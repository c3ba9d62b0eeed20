//! Copies the type table of typed-pointer bitcode while LLVM's reader still has it.

use std::ffi::{c_uint, c_void};
use std::ptr;

use inkwell::llvm_sys::LLVMTypeKind::*;

use super::{ANNOTATION, HIDDEN_ANNOTATION, Spellings, Spelt, SpeltId};
use crate::llvm::read::ffi::*;
use crate::llvm::read::{name_of, struct_name_of};

/// Fills `spellings`, whose ids become the bitcode's own, and hides the pointer annotations from LLVM.
pub(in crate::llvm::read) fn observer(spellings: &mut Spellings) -> TypeObserver {
    TypeObserver { state: ptr::from_mut(spellings).cast(), on_type, on_function }
}

unsafe extern "C" fn on_type(state: *mut c_void, ty: LLVMTypeRef, contained: Slice<c_uint>) {
    // SAFETY: the state is the one that `observer` was given, and LLVM's arguments live through the call.
    unsafe {
        let spellings = &mut *state.cast::<Spellings>();
        let parts: Vec<SpeltId> = contained.get().iter().map(|&id| id as SpeltId).collect();
        let spelt = match (LLVMGetTypeKind(ty), &parts[..]) {
            (LLVMVoidTypeKind, _) => Spelt::Void,
            (LLVMIntegerTypeKind, _) => Spelt::Int(LLVMGetIntTypeWidth(ty)),
            (LLVMHalfTypeKind, _) => Spelt::Half,
            (LLVMBFloatTypeKind, _) => Spelt::BFloat,
            (LLVMFloatTypeKind, _) => Spelt::Float,
            (LLVMDoubleTypeKind, _) => Spelt::Double,
            (LLVMPointerTypeKind, _) => {
                Spelt::Pointer { pointee: parts.first().copied(), space: LLVMGetPointerAddressSpace(ty) }
            }
            (LLVMArrayTypeKind, &[element]) => Spelt::Array(element, LLVMGetArrayLength2(ty)),
            (LLVMVectorTypeKind, &[element]) => Spelt::Vector(element, LLVMGetVectorSize(ty)),
            (LLVMFunctionTypeKind, &[result, ref parameters @ ..]) => {
                Spelt::Function { result, parameters: parameters.to_vec(), variadic: LLVMIsFunctionVarArg(ty) != 0 }
            }
            (LLVMStructTypeKind, _) if LLVMIsLiteralStruct(ty) != 0 => {
                Spelt::Literal { members: parts, packed: LLVMIsPackedStruct(ty) != 0 }
            }
            (LLVMStructTypeKind, _) => {
                if struct_name_of(ty).is_empty() {
                    spellings.number_struct(ty, spellings.types.len() as u32);
                }
                spellings.structs.insert(spellings.struct_name(ty), parts);
                Spelt::Struct(spellings.struct_name(ty))
            }
            _ => Spelt::Other,
        };
        spellings.add(spelt);
    }
}

unsafe extern "C" fn on_function(state: *mut c_void, function: LLVMValueRef, signature: c_uint) {
    // SAFETY: as in `on_type`.
    let spellings = unsafe { &mut *state.cast::<Spellings>() };
    if !spellings.has_pointees || name_of(function).is_empty() {
        return;
    }
    let name = name_of(function).to_vec();
    if let Some(overload) = name.strip_prefix(ANNOTATION) {
        let hidden = [HIDDEN_ANNOTATION, overload].concat();
        unsafe { LLVMSetValueName2(function, hidden.as_ptr().cast(), hidden.len()) };
    }
    spellings.values.insert(name, signature as SpeltId);
}
