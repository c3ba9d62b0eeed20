//! Types.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};
use spirv::{Capability, FPEncoding, Op, StorageClass};

use super::{Id, Words, Writer};
use crate::error::{Error, ErrorKind, Result, bail};
use crate::grammar::{Extension, OperandKind, vendor};
use crate::ir::{AddressSpace, FloatKind, SideTable, Signature, Symbol, Type, TypeId, print};
use crate::mapping::availability::is_available;
use crate::mapping::opaque_types;
use crate::mapping::operations::STORAGE_CLASSES;
use crate::spirv::words::MAX_INSTRUCTION_WORDS;

const NEVER_NULL: [&str; 4] =
    [opaque_types::IMAGE, opaque_types::SAMPLED_IMAGE, opaque_types::SAMPLER, opaque_types::PIPE];

#[derive(Default)]
pub(super) struct Types {
    ids: SideTable<TypeId, Id>,
    /// By opcode and operands: types that differ in the IR may be one in SPIR-V, where it must be declared once.
    unique: FxHashMap<SmallVec<[u32; 4]>, Id>,
    /// The structs whose members are being written, and how many they are.
    is_open: SideTable<TypeId, bool>,
    open_count: usize,
    unnamed_count: usize,
    /// The types that `OpConstantNull` cannot have.
    lacks_null: SideTable<TypeId, bool>,
    /// Pointers that have only their `OpTypeForwardPointer` so far: the id, the storage class and the pointee.
    forward: Vec<(Id, StorageClass, TypeId)>,
}

impl Writer<'_> {
    #[inline]
    pub(super) fn type_id(&mut self, ty: TypeId) -> Result<Id> {
        match self.types.ids[ty] {
            0 => self.write_type(ty),
            id => Ok(id),
        }
    }

    pub(super) fn has_type(&self, ty: TypeId) -> bool {
        self.types.ids[ty] != 0
    }

    fn write_type(&mut self, ty: TypeId) -> Result<Id> {
        let cx = self.cx;
        let id = match cx[ty] {
            Type::Void => self.unique_type(Op::TypeVoid as u32, &[])?,
            Type::Int(1) => self.unique_type(Op::TypeBool as u32, &[])?,
            Type::Int(bits) => self.int_type(bits)?,
            Type::Float(kind) => self.float_type(kind)?,
            Type::Pointer { space, pointee } => self.pointer_type(ty, space, pointee)?,
            Type::Vector { element, lanes } => self.vector_type(element, lanes)?,
            Type::Array { element, length } => self.array_type(element, length)?,
            Type::LiteralStruct { .. } | Type::Struct(_) => self.struct_type(ty)?,
            Type::Function(ref signature) => self.function_type(signature)?,
            Type::Target { name, .. } => self.target_type(ty, &cx[name])?,
            Type::Token if self.options.allows(Extension::SPV_INTEL_token_type) => {
                self.unique_type(vendor::Op::TypeTokenINTEL as u32, &[])?
            }
            Type::Token => {
                let message = "LLVM module contains token type, which doesn't have a counterpart in SPIR-V";
                let error = Error::new(ErrorKind::InvalidModule, message);
                return Err(error.with_extension_help(Extension::SPV_INTEL_token_type));
            }
            Type::Label | Type::Metadata => bail!(InvalidInstruction, "SPIR-V has no values of label or metadata type"),
        };
        self.needs.ty(cx, ty);
        self.types.ids[ty] = id;
        self.types.lacks_null[ty] = match cx[ty] {
            Type::Target { name, .. } => NEVER_NULL.contains(&&cx[name]),
            Type::Array { element, length } => length > 0 && self.lacks_null(element),
            _ => cx.fields(ty).unwrap_or_default().iter().any(|&field| self.lacks_null(field)),
        };
        Ok(id)
    }

    /// For a type that has been written.
    pub(super) fn lacks_null(&self, ty: TypeId) -> bool {
        self.types.lacks_null[ty]
    }

    pub(super) fn unique_type(&mut self, opcode: u32, operands: &[u32]) -> Result<Id> {
        let mut key = SmallVec::from_slice(operands);
        key.push(opcode);
        if let Some(&id) = self.types.unique.get(&key) {
            return Ok(id);
        }
        let id = self.fresh_id();
        self.needs.opcode(opcode);
        let is_int = opcode == Op::TypeInt as u32;
        let section = if is_int { &mut self.sections.int_types } else { &mut self.sections.types };
        section.emit_raw(opcode, &[&[id], operands].concat())?;
        self.types.unique.insert(key, id);
        Ok(id)
    }

    fn int_type(&mut self, bits: u32) -> Result<Id> {
        let capability = match bits {
            8 => Some(Capability::Int8),
            16 => Some(Capability::Int16),
            32 => None,
            64 => Some(Capability::Int64),
            4 if self.options.allows(Extension::SPV_INTEL_int4) => Some(Capability::Int4TypeINTEL),
            _ if self.has_capability(Capability::ArbitraryPrecisionIntegersALTERA) => {
                Some(Capability::ArbitraryPrecisionIntegersALTERA)
            }
            _ => {
                let error = Error::new(ErrorKind::InvalidBitWidth, bits.to_string());
                return Err(error.with_extension_help(Extension::SPV_INTEL_arbitrary_precision_integers));
            }
        };
        capability.into_iter().for_each(|capability| self.needs.capability(capability as u32));
        self.unique_type(Op::TypeInt as u32, &[bits, 0])
    }

    /// Whether the options let the module declare a capability.
    pub(super) fn has_capability(&self, capability: Capability) -> bool {
        is_available(self.options, OperandKind::Capability, capability as u32)
    }

    fn float_type(&mut self, kind: FloatKind) -> Result<Id> {
        let mut operands: Words = smallvec![kind.bits()];
        match kind {
            FloatKind::Half => {
                self.needs.capability(Capability::Float16Buffer as u32);
                if self.module.spirv.source_extensions.iter().any(|&extension| &self.cx[extension] == "cl_khr_fp16") {
                    self.needs.capability(Capability::Float16 as u32);
                }
            }
            FloatKind::Single => {}
            FloatKind::Double => self.needs.capability(Capability::Float64 as u32),
            FloatKind::BFloat => operands.push(FPEncoding::BFloat16KHR as u32),
            FloatKind::Encoded { encoding, .. } => operands.push(encoding),
        }
        if let Some(&encoding) = operands.get(1) {
            self.needs.enumerant(OperandKind::FPEncoding, encoding);
        }
        self.unique_type(Op::TypeFloat as u32, &operands)
    }

    fn vector_type(&mut self, element: TypeId, lanes: u32) -> Result<Id> {
        const ANY_LENGTH: &[u32] = &[Capability::LongVectorEXT as u32, Capability::VectorAnyINTEL as u32];
        match lanes {
            2..=4 => {}
            8 | 16 => self.needs.capability(Capability::Vector16 as u32),
            _ => self.needs.any_capability(ANY_LENGTH, "a vector of other than 2, 3, 4, 8 or 16 lanes"),
        }
        if self.cx.is_pointer(element) {
            self.needs.any_capability(&[Capability::MaskedGatherScatterINTEL as u32], "a vector of pointers");
        }
        let element = self.type_id(element)?;
        let has_plain_length = matches!(lanes, 2..=4 | 8 | 16);
        if !has_plain_length && self.has_capability(Capability::LongVectorEXT) && !self.is_vector_compute() {
            let lanes = self.const_id(self.cx.i32(lanes))?;
            return self.unique_type(Op::TypeVectorIdEXT as u32, &[element, lanes]);
        }
        self.unique_type(Op::TypeVector as u32, &[element, lanes])
    }

    /// Such a module has vectors of any length by its own extension.
    fn is_vector_compute(&self) -> bool {
        use spirv::Decoration::{VectorComputeFunctionINTEL, VectorComputeVariableINTEL};
        let of_functions = self.module.functions.iter().flat_map(|(_, function)| &function.decorations);
        let of_globals = self.module.globals.iter().flat_map(|(_, global)| &global.decorations);
        let marks = [VectorComputeFunctionINTEL as u32, VectorComputeVariableINTEL as u32];
        of_functions.chain(of_globals).any(|decoration| marks.contains(&decoration.kind))
    }

    /// SPIR-V has no empty arrays, so such an array gets one element.
    fn array_type(&mut self, element: TypeId, length: u64) -> Result<Id> {
        let length_type = if length > u32::MAX.into() { TypeId::I64 } else { self.module.size_type() };
        let element = self.type_id(element)?;
        let length = self.const_id(self.cx.int(length_type, length.max(1)))?;
        self.unique_type(Op::TypeArray as u32, &[element, length])
    }

    fn function_type(&mut self, signature: &Signature) -> Result<Id> {
        if signature.variadic {
            bail!(InvalidInstruction, "SPIR-V has no functions with a variable number of arguments");
        }
        let types = std::iter::once(&signature.result).chain(&signature.params);
        let operands = types.map(|&ty| self.type_id(ty)).collect::<Result<Words>>()?;
        self.unique_type(Op::TypeFunction as u32, &operands)
    }

    fn target_type(&mut self, ty: TypeId, name: &str) -> Result<Id> {
        let Some((opcode, values)) = opaque_types::to_instruction(self.cx, ty) else {
            bail!(InvalidInstruction, "SPIR-V has no type for target(\"{name}\")")
        };
        let mut operands = Words::new();
        self.push_inputs(&mut operands, opcode, &values)?;
        self.unique_type(opcode, &operands)
    }

    /// Without their extension, the device's and the host's memory are just global memory. Likewise, code is
    /// in private memory unless the options give it a storage class.
    pub(super) fn plain_space(&self, space: AddressSpace) -> AddressSpace {
        if space == AddressSpace::CODE_SECTION && !self.options.function_pointer_address_space {
            return AddressSpace::PRIVATE;
        }
        let is_usm = matches!(space, AddressSpace::GLOBAL_DEVICE | AddressSpace::GLOBAL_HOST);
        if is_usm && !self.has_capability(Capability::USMStorageClassesALTERA) { AddressSpace::GLOBAL } else { space }
    }

    pub(super) fn storage_class(&mut self, space: AddressSpace) -> Result<StorageClass> {
        let space = self.plain_space(space);
        let Some(&(_, class)) = STORAGE_CLASSES.iter().find(|(known, _)| *known == space) else {
            bail!(InvalidInstruction, "SPIR-V has no storage class for address space {}", space.0)
        };
        Ok(class)
    }

    fn pointer_type(&mut self, ty: TypeId, space: AddressSpace, pointee: Option<TypeId>) -> Result<Id> {
        if self.plain_space(space) != space {
            return self.type_id(self.cx.intern_type(Type::Pointer { space: self.plain_space(space), pointee }));
        }
        let mut class = self.storage_class(space)?;
        if pointee.is_some_and(|pointee| self.cx.signature(pointee).is_some()) {
            self.require_function_pointers()?;
            if self.options.function_pointer_address_space {
                class = StorageClass::CodeSectionINTEL;
            }
        }
        match pointee {
            Some(pointee) if self.holds_open_struct(pointee) || self.is_too_deep(pointee) => {
                self.forward_pointer(class, pointee)
            }
            _ => {
                pointee.map(|pointee| self.type_id(pointee)).transpose()?;
                // Writing the pointee may have declared this pointer forward.
                if self.has_type(ty) { self.type_id(ty) } else { self.pointer_in(class, pointee) }
            }
        }
    }

    pub(super) fn pointer_in(&mut self, class: StorageClass, pointee: Option<TypeId>) -> Result<Id> {
        self.needs.enumerant(OperandKind::StorageClass, class as u32);
        match pointee {
            Some(pointee) => {
                let pointee = self.type_id(pointee)?;
                self.unique_type(Op::TypePointer as u32, &[class as u32, pointee])
            }
            None => self.unique_type(Op::TypeUntypedPointerKHR as u32, &[class as u32]),
        }
    }

    fn forward_pointer(&mut self, class: StorageClass, pointee: TypeId) -> Result<Id> {
        if self.cx.fields(pointee).is_none() {
            let pointee = print::ty(self.module, pointee);
            bail!(InvalidInstruction, "a struct reaches itself through a pointer to {pointee}, which is no struct");
        }
        let id = self.fresh_id();
        self.needs.enumerant(OperandKind::StorageClass, class as u32);
        self.sections.forward_pointers.emit(Op::TypeForwardPointer, &[id, class as u32])?;
        self.types.forward.push((id, class, pointee));
        Ok(id)
    }

    /// Whether a struct must wait for the open ones, since a chain of structs can be longer than the stack allows.
    fn is_too_deep(&self, ty: TypeId) -> bool {
        const MAX_OPEN_STRUCTS: usize = 64;
        self.types.open_count >= MAX_OPEN_STRUCTS && !self.has_type(ty) && self.cx.fields(ty).is_some()
    }

    /// Whether a type cannot be declared before one of the structs that are being written.
    fn holds_open_struct(&self, ty: TypeId) -> bool {
        if self.types.open_count == 0 {
            return false;
        }
        let (mut work, mut seen) = (vec![ty], FxHashSet::default());
        while let Some(ty) = work.pop() {
            if self.types.is_open[ty] {
                return true;
            }
            if !self.has_type(ty) && seen.insert(ty) {
                match &self.cx[ty] {
                    Type::Array { element, .. } => work.push(*element),
                    Type::Function(signature) => work.extend(signature.params.iter().chain([&signature.result])),
                    _ => work.extend(self.cx.fields(ty).unwrap_or_default()),
                }
            }
        }
        false
    }

    /// A name for a struct that has none, numbered as LLVM would.
    fn next_struct_name(&mut self) -> Symbol {
        self.types.unnamed_count += 1;
        match self.types.unnamed_count.checked_sub(2) {
            None => self.cx.symbol("structtype"),
            Some(number) => self.cx.symbol(&format!("structtype.{number}")),
        }
    }

    fn struct_type(&mut self, ty: TypeId) -> Result<Id> {
        let id = self.fresh_id();
        let name = self.cx.struct_name(ty);
        let shown = name.map(|name| self.cx.symbol(name)).unwrap_or_else(|| self.next_struct_name());
        self.name(id, Some(shown));
        let Some(fields) = self.cx.fields(ty) else {
            // A pointer to it is how typed pointers spell that handle.
            if let Some(name) = name.filter(|name| name.starts_with("spirv.JointMatrixINTEL")) {
                bail!(InvalidInstruction, "the type %{name} is not supported: use spirv.CooperativeMatrixKHR");
            }
            self.sections.types.emit_with_text(Op::TypeOpaque, &[id], name.unwrap_or_default(), &[])?;
            return Ok(id);
        };
        self.types.is_open[ty] = true;
        self.types.open_count += 1;
        let members = fields.iter().map(|&field| self.type_id(field));
        let operands = std::iter::once(Ok(id)).chain(members).collect::<Result<Words>>()?;
        self.types.is_open[ty] = false;
        self.types.open_count -= 1;
        self.types.ids[ty] = id;

        self.allow_long_composite(&operands);
        self.sections.types.emit_continued(Op::TypeStruct as u32, Op::TypeStructContinuedINTEL, &operands)?;
        self.decorate_struct(id, ty)?;
        if self.types.open_count == 0 {
            for (pointer, class, pointee) in std::mem::take(&mut self.types.forward) {
                let pointee = self.type_id(pointee)?;
                self.sections.types.emit(Op::TypePointer, &[pointer, class as u32, pointee])?;
            }
        }
        Ok(id)
    }

    /// Requires what it takes to continue these operands in further instructions, if they need that.
    pub(super) fn allow_long_composite(&mut self, operands: &[u32]) {
        if operands.len() >= MAX_INSTRUCTION_WORDS {
            self.needs.any_capability(&[Capability::LongCompositesINTEL as u32], "a composite of over 65532 members");
        }
    }
}
