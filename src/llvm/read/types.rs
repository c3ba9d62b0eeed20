//! Types, with the pointees of typed-pointer input put back.

use std::ffi::CString;

use inkwell::llvm_sys::LLVMTypeKind::*;

use super::ffi::*;
use super::typed::{Name, Spelt, SpeltId};
use super::{Importer, c_bytes, name_of, printed, struct_name_of};
use crate::error::{Result, bail};
use crate::ir::*;

/// A hint that nests deeper is not worth the stack.
const MAX_HINT_DEPTH: u32 = 64;

impl Importer<'_, '_> {
    #[inline]
    pub(super) fn ty(&mut self, ty: LLVMTypeRef) -> Result<TypeId> {
        if let Some(&known) = self.known.types.get(&ty) {
            return Ok(known);
        }
        let id = self.outline(ty)?;
        self.define_pending_structs()?;
        Ok(id)
    }

    /// The type of a function or a variable, as the input spelt it for this name.
    pub(super) fn hinted_type(&mut self, ty: LLVMTypeRef, name: &[u8]) -> Result<TypeId> {
        let plain = self.ty(ty)?;
        let hinted = self.prefer_hint(plain, self.spellings.values.get(name).copied());
        self.define_pending_structs()?;
        Ok(hinted)
    }

    /// Gives the instructions of a function the types that the input spelt.
    pub(super) fn hint_locals(&mut self, function: LLVMValueRef, body: &mut Body) -> Result<()> {
        let Some(locals) = self.spellings.locals.remove(name_of(function)) else { return Ok(()) };
        // Whatever has no name is numbered in the order of the text.
        let mut numbers = (0..body.params.len() as u32)
            .filter(|&index| name_of(unsafe { LLVMGetParam(function, index) }).is_empty())
            .count() as u32..;
        for &block in &body.layout {
            if body.blocks[block].name.is_none() {
                numbers.next();
            }
            for &id in &body.blocks[block].insts {
                let inst = &mut body.insts[id];
                let name = match inst.name {
                    _ if inst.ty == TypeId::VOID => continue,
                    Some(name) => Some(Name::Text(self.cx[name].into())),
                    None => numbers.next().map(Name::Number),
                };
                let spelt = name.and_then(|name| locals.get(&name)).copied();
                match &mut inst.op {
                    Op::Alloca { allocated: ty, .. } | Op::Gep { source: ty, .. } => *ty = self.prefer_hint(*ty, spelt),
                    _ => inst.ty = self.prefer_hint(inst.ty, spelt),
                }
            }
        }
        self.define_pending_structs()
    }

    fn prefer_hint(&mut self, plain: TypeId, spelt: Option<SpeltId>) -> TypeId {
        spelt.and_then(|spelt| self.hint(spelt, 0)).filter(|&hint| self.cx.same_shape(hint, plain)).unwrap_or(plain)
    }

    /// Named structs wait in a list, since a chain of them can be as long as the input.
    fn define_pending_structs(&mut self) -> Result<()> {
        while let Some((ty, id)) = self.known.pending_structs.pop() {
            let mut fields = self.fields(ty)?;
            if self.spellings.has_pointees {
                let spelt = self.spellings.structs.remove(&self.spellings.struct_name(ty)).unwrap_or_default();
                for (field, spelt) in fields.iter_mut().zip(spelt) {
                    *field = self.prefer_hint(*field, Some(spelt));
                }
            }
            self.cx.set_fields(id, &fields, unsafe { LLVMIsPackedStruct(ty) != 0 });
        }
        Ok(())
    }

    /// Imports a type, but for the fields of the named structs in it.
    fn outline(&mut self, ty: LLVMTypeRef) -> Result<TypeId> {
        if let Some(&known) = self.known.types.get(&ty) {
            return Ok(known);
        }
        let id = unsafe {
            if LLVMGetTypeKind(ty) == LLVMStructTypeKind && LLVMIsLiteralStruct(ty) == 0 {
                let id = self.cx.new_struct(self.name(struct_name_of(ty)));
                if LLVMIsOpaqueStruct(ty) == 0 {
                    self.known.pending_structs.push((ty, id));
                }
                id
            } else {
                self.cx.intern_type(self.structural(ty)?)
            }
        };
        self.known.types.insert(ty, id);
        Ok(id)
    }

    fn structural(&mut self, ty: LLVMTypeRef) -> Result<Type> {
        Ok(unsafe {
            match LLVMGetTypeKind(ty) {
                LLVMVoidTypeKind => Type::Void,
                LLVMLabelTypeKind => Type::Label,
                LLVMMetadataTypeKind => Type::Metadata,
                LLVMTokenTypeKind => Type::Token,
                LLVMIntegerTypeKind => Type::Int(LLVMGetIntTypeWidth(ty)),
                LLVMHalfTypeKind => Type::Float(FloatKind::Half),
                LLVMBFloatTypeKind => Type::Float(FloatKind::BFloat),
                LLVMFloatTypeKind => Type::Float(FloatKind::Single),
                LLVMDoubleTypeKind => Type::Float(FloatKind::Double),
                LLVMPointerTypeKind => {
                    Type::Pointer { space: AddressSpace(LLVMGetPointerAddressSpace(ty)), pointee: None }
                }
                LLVMVectorTypeKind => {
                    Type::Vector { element: self.outline(LLVMGetElementType(ty))?, lanes: LLVMGetVectorSize(ty) }
                }
                LLVMArrayTypeKind => {
                    Type::Array { element: self.outline(LLVMGetElementType(ty))?, length: LLVMGetArrayLength2(ty) }
                }
                LLVMStructTypeKind => Type::Tuple { fields: self.fields(ty)?, packed: LLVMIsPackedStruct(ty) != 0 },
                LLVMFunctionTypeKind => {
                    let mut params = vec![std::ptr::null_mut(); LLVMCountParamTypes(ty) as usize];
                    LLVMGetParamTypes(ty, params.as_mut_ptr());
                    let (result, params) = (self.outline(LLVMGetReturnType(ty))?, self.outlines(params)?);
                    Type::Function(Signature { result, params, variadic: LLVMIsFunctionVarArg(ty) != 0 })
                }
                LLVMTargetExtTypeKind => {
                    let types =
                        (0..LLVMGetTargetExtTypeNumTypeParams(ty)).map(|at| LLVMGetTargetExtTypeTypeParam(ty, at));
                    let ints = (0..LLVMGetTargetExtTypeNumIntParams(ty)).map(|at| LLVMGetTargetExtTypeIntParam(ty, at));
                    let name = self.symbol(c_bytes(LLVMGetTargetExtTypeName(ty)));
                    Type::Target { name, types: self.outlines(types)?, ints: ints.collect() }
                }
                LLVMX86_FP80TypeKind | LLVMFP128TypeKind | LLVMPPC_FP128TypeKind => {
                    bail!(InvalidBitWidth, "{}", printed(LLVMPrintTypeToString(ty)))
                }
                LLVMScalableVectorTypeKind | LLVMX86_AMXTypeKind => {
                    bail!(InvalidLlvmModule, "the type {} cannot be translated", printed(LLVMPrintTypeToString(ty)))
                }
            }
        })
    }

    fn fields(&mut self, ty: LLVMTypeRef) -> Result<Box<[TypeId]>> {
        unsafe { self.outlines((0..LLVMCountStructElementTypes(ty)).map(|at| LLVMStructGetTypeAtIndex(ty, at))) }
    }

    fn outlines(&mut self, types: impl IntoIterator<Item = LLVMTypeRef>) -> Result<Box<[TypeId]>> {
        types.into_iter().map(|ty| self.outline(ty)).collect()
    }

    fn hint(&mut self, spelt: SpeltId, depth: u32) -> Option<TypeId> {
        if let Some(&known) = self.known.hints.get(&spelt) {
            return known;
        }
        let hint = (depth < MAX_HINT_DEPTH).then(|| self.new_hint(spelt, depth + 1)).flatten();
        self.known.hints.insert(spelt, hint);
        hint
    }

    fn new_hint(&mut self, spelt: SpeltId, depth: u32) -> Option<TypeId> {
        let ty = match self.spellings.types.get(spelt)?.clone() {
            Spelt::Void => Type::Void,
            Spelt::Int(bits) => Type::Int(bits),
            Spelt::Half => Type::Float(FloatKind::Half),
            Spelt::BFloat => Type::Float(FloatKind::BFloat),
            Spelt::Float => Type::Float(FloatKind::Single),
            Spelt::Double => Type::Float(FloatKind::Double),
            Spelt::Pointer { pointee, space } => {
                Type::Pointer { space: AddressSpace(space), pointee: pointee.and_then(|it| self.hint(it, depth)) }
            }
            Spelt::Array(element, length) => Type::Array { element: self.hint(element, depth)?, length },
            Spelt::Vector(element, lanes) => Type::Vector { element: self.hint(element, depth)?, lanes },
            Spelt::Literal { members, packed } => Type::Tuple { fields: self.hints(&members, depth)?, packed },
            Spelt::Function { result, parameters, variadic } => {
                let (result, params) = (self.hint(result, depth)?, self.hints(&parameters, depth)?);
                Type::Function(Signature { result, params, variadic })
            }
            Spelt::Struct(Name::Number(number)) => {
                return self.outline(*self.spellings.numbered_structs.get(&number)?).ok();
            }
            Spelt::Struct(Name::Text(name)) => {
                let ty = unsafe { LLVMGetTypeByName2(self.source.context, CString::new(name).ok()?.as_ptr()) };
                return if ty.is_null() { None } else { self.outline(ty).ok() };
            }
            Spelt::Other => return None,
        };
        Some(self.cx.intern_type(ty))
    }

    fn hints(&mut self, list: &[SpeltId], depth: u32) -> Option<Box<[TypeId]>> {
        list.iter().map(|&spelt| self.hint(spelt, depth)).collect()
    }
}
