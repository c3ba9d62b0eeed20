//! The `OpType*` instructions.

use spirv::{Decoration, FPEncoding, Op as Code, StorageClass};

use super::ids::Entry;
use super::{Id, Reader, exactly, split};
use crate::error::{ErrorKind, Result, bail};
use crate::grammar::{self, OperandKind, vendor};
use crate::ir::{AddressSpace, FloatKind, Type, TypeId, Value, verify};
use crate::mapping::{opaque_types, operations};
use crate::spirv::words::RawInstruction;

impl<'a> Reader<'a, '_> {
    pub(super) fn define_type(&mut self, id: Id, raw: RawInstruction<'a>) -> Result<TypeId> {
        let (cx, (_, words)) = (self.cx, split::<1>(raw.words)?);
        Ok(match Code::from_u32(raw.opcode) {
            Some(Code::TypeVoid) => TypeId::VOID,
            Some(Code::TypeBool) => TypeId::BOOL,
            Some(Code::TypeInt) => match exactly(words)? {
                [0, _] => bail!(InvalidBitWidth, "0"),
                [bits, _] => self.within_limits(Type::Int(bits))?,
            },
            Some(Code::TypeFloat) => self.float_type(id, words)?,
            Some(Code::TypeVector) => {
                let [element, lanes] = exactly(words)?;
                self.vector_type(id, element, lanes.into())?
            }
            Some(Code::TypeVectorIdEXT) => {
                let [element, lanes] = exactly(words)?;
                let lanes = self.integer(lanes)?;
                self.vector_type(id, element, lanes)?
            }
            Some(Code::TypeMatrix) => {
                let [column, columns] = exactly(words)?;
                cx.array_type(self.sized_type(column)?, columns.into())
            }
            Some(Code::TypeArray) => {
                let [element, length] = exactly(words)?;
                cx.array_type(self.sized_type(element)?, self.integer(length)?)
            }
            Some(Code::TypeRuntimeArray) => cx.array_type(self.sized_type(exactly::<1>(words)?[0])?, 0),
            Some(Code::TypeOpaque) => cx.new_struct(Some(self.text(words)?)),
            Some(Code::TypePointer) => self.pointer_type(exactly(words)?)?,
            Some(Code::TypeUntypedPointerKHR) => cx.opaque_pointer(self.address_space(exactly::<1>(words)?[0])?),
            Some(Code::TypeFunction) => self.function_type(words)?,
            None if raw.opcode == vendor::Op::TypeTokenINTEL as u32 => TypeId::TOKEN,
            _ => self.target_type(id, raw, words)?,
        })
    }

    fn float_type(&mut self, id: Id, words: &[u32]) -> Result<TypeId> {
        let kind = match *words {
            [16] => FloatKind::Half,
            [32] => FloatKind::Single,
            [64] => FloatKind::Double,
            [16, encoding] if encoding == FPEncoding::BFloat16KHR as u32 => FloatKind::BFloat,
            [bits @ (4 | 8), encoding] if grammar::enumerant(OperandKind::FPEncoding, encoding).is_some() => {
                let encoded = Type::Float(FloatKind::Encoded { bits: bits as u8, encoding });
                self.encoded.insert(id, self.cx.intern_type(encoded));
                return Ok(self.cx.int_type(bits));
            }
            [bits] => bail!(InvalidBitWidth, "{bits}"),
            _ => bail!(InvalidModule, "no float type has the width and the encoding {words:?}"),
        };
        Ok(self.cx.intern_type(Type::Float(kind)))
    }

    fn within_limits(&self, ty: Type) -> Result<TypeId> {
        crate::ir::limits::check_width(self.cx, &ty, ErrorKind::InvalidModule)?;
        Ok(self.cx.intern_type(ty))
    }

    fn vector_type(&mut self, id: Id, element: Id, lanes: u64) -> Result<TypeId> {
        let scalar = self.ty(element)?;
        if !matches!(self.cx[scalar], Type::Int(_) | Type::Float(_) | Type::Pointer { .. }) {
            return Err(self.wrong_kind(element, "a scalar type"));
        }
        if lanes == 0 {
            bail!(InvalidModule, "a vector has no components");
        }
        let lanes = u32::try_from(lanes).unwrap_or(u32::MAX);
        let vector = self.within_limits(Type::Vector { element: scalar, lanes })?;
        if let Some(&encoded) = self.encoded.get(&element) {
            self.encoded.insert(id, self.cx.vector_type(encoded, lanes));
        }
        Ok(vector)
    }

    /// A type that memory can hold.
    pub(super) fn sized_type(&mut self, id: Id) -> Result<TypeId> {
        let ty = self.ty(id)?;
        if verify::is_sized(self.cx, ty) { Ok(ty) } else { Err(self.wrong_kind(id, "a type with a size")) }
    }

    fn function_type(&mut self, words: &[u32]) -> Result<TypeId> {
        let ([result], params) = split(words)?;
        let mut value_type = |id: Id, may_be_void: bool| match self.ty(id)? {
            TypeId::VOID if may_be_void => Ok(TypeId::VOID),
            TypeId::TOKEN => Ok(TypeId::TOKEN),
            _ => self.sized_type(id),
        };
        let params = params.iter().map(|&id| value_type(id, false)).collect::<Result<Vec<_>>>()?;
        let result = value_type(result, true)?;
        Ok(self.cx.function_type(result, &params))
    }

    fn target_type(&mut self, id: Id, raw: RawInstruction, words: &[u32]) -> Result<TypeId> {
        let mut operands = self.operands(raw.grammar()?.inputs(), words)?;
        let Some(ty) = opaque_types::from_instruction(self.cx, raw.opcode, &operands) else {
            bail!(InvalidModule, "the type cannot be translated");
        };
        if let (Some(first @ Value::Type(_)), Some(element)) = (operands.first_mut(), words.first())
            && let Some(&encoded) = self.encoded.get(element)
        {
            *first = Value::Type(encoded);
            self.encoded.extend(opaque_types::from_instruction(self.cx, raw.opcode, &operands).map(|ty| (id, ty)));
        }
        Ok(ty)
    }

    pub(super) fn address_space(&self, storage_class: u32) -> Result<AddressSpace> {
        if storage_class == StorageClass::CodeSectionINTEL as u32 {
            return Ok(self.function_space());
        }
        let Some(&(space, _)) = operations::STORAGE_CLASSES.iter().find(|row| row.1 as u32 == storage_class) else {
            let name = grammar::enumerant(OperandKind::StorageClass, storage_class).map_or("unknown", |row| row.name);
            bail!(InvalidModule, "the storage class {storage_class} ({name}) is not one of OpenCL's");
        };
        Ok(space)
    }

    pub(super) fn function_space(&self) -> AddressSpace {
        if self.options.function_pointer_address_space { AddressSpace::CODE_SECTION } else { AddressSpace::PRIVATE }
    }

    fn pointer_type(&mut self, [storage_class, pointee]: [u32; 2]) -> Result<TypeId> {
        let space = self.address_space(storage_class)?;
        let pointee = match self.ids.get(pointee).entry {
            Entry::Shell(shell, _) => shell,
            Entry::Pending(offset) if self.instruction_at(offset as usize)?.opcode == Code::TypeStruct as u32 => {
                let shell = self.new_struct(pointee);
                self.ids.set(pointee, Entry::Shell(shell, offset))?;
                shell
            }
            Entry::Underway => match self.outline.open_structs.iter().find(|(id, _)| *id == pointee) {
                Some(&(_, shell)) => shell,
                // A cycle through arrays and pointers alone has no name to close it with.
                None => return Ok(self.cx.opaque_pointer(space)),
            },
            _ => self.ty(pointee)?,
        };
        Ok(match self.cx[pointee] {
            Type::Void | Type::Token => self.cx.pointer_to(TypeId::I8, space),
            Type::Function(_) if space == AddressSpace::PRIVATE => self.cx.pointer_to(pointee, self.function_space()),
            _ => self.cx.pointer_to(pointee, space),
        })
    }

    fn new_struct(&self, id: Id) -> TypeId {
        self.cx.new_struct(Some(self.ids.get(id).name.unwrap_or_else(|| self.cx.symbol("structtype"))))
    }

    pub(super) fn define_struct(&mut self, id: Id, raw: RawInstruction<'a>) -> Result<TypeId> {
        let ty = match self.ids.get(id).entry {
            Entry::Shell(shell, _) => shell,
            _ => self.new_struct(id),
        };
        self.ids.set(id, Entry::Underway)?;
        self.outline.open_structs.push((id, ty));
        let members = split::<1>(raw.words)?.1.iter().chain(super::limits::continuations(self.words, raw).flatten());
        let fields = members.map(|&member| self.sized_type(member)).collect::<Result<Vec<_>>>()?;
        self.outline.open_structs.pop();
        self.cx.set_fields(ty, &fields, self.decoration(id, Decoration::CPacked).is_some());

        let decorations = self.member_decorations(id)?;
        if let Some((member, _)) = decorations.iter().find(|(member, _)| *member as usize >= fields.len()) {
            bail!(InvalidModule, "the struct has no member {member} to decorate");
        }
        if !decorations.is_empty() {
            self.module.spirv.member_decorations.insert(ty, decorations);
        }
        Ok(ty)
    }
}
