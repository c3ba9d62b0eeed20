//! The table of types.

use super::fields::{Fields, item, narrow, text, undefined, unknown};
use crate::error::{Error, ErrorKind, Result};
use crate::ir::*;
use crate::llvm::bitcode::cursor::{Block, BlockInfo, Record, damaged};
use crate::llvm::bitcode::records::ty as code;

/// A type that cannot be translated is an error only where it is used.
#[derive(Clone, Copy)]
enum Entry {
    Known(TypeId),
    WideFloat(&'static str),
    Foreign(&'static str),
}

#[derive(Default)]
pub struct Types {
    entries: Vec<Entry>,
    /// The named structs, in order.
    pub structs: Vec<TypeId>,
    /// Whether there are byte types, which are read as integers.
    pub has_bytes: bool,
}

impl Types {
    pub fn read(cx: &Context, block: Block, info: &BlockInfo) -> Result<Self> {
        let (mut types, mut record, mut name) = (Self::default(), Record::default(), String::new());
        // Named structs are made first, since only they may be mentioned before their records.
        block.open(info).for_each(&mut record, |record| {
            match record.code {
                code::COUNT => {}
                code::NAME => name = text(&record.fields),
                code::NAMED_STRUCT | code::OPAQUE_STRUCT => {
                    let ty = cx.new_struct(cx.name(&std::mem::take(&mut name)));
                    types.structs.push(ty);
                    types.entries.push(Entry::Known(ty));
                }
                _ => {
                    name.clear();
                    types.entries.push(Entry::Foreign("that is used before its definition"));
                }
            }
            Ok(())
        })?;
        let mut number = 0;
        block.open(info).for_each(&mut record, |record| {
            match record.code {
                code::COUNT => {}
                code::NAME => name = text(&record.fields),
                _ => {
                    types.has_bytes |= record.code == code::BYTE;
                    types.entries[number] = types.entry(cx, record, number, &name)?;
                    number += 1;
                }
            }
            Ok(())
        })?;
        Ok(types)
    }

    #[inline]
    pub fn get(&self, number: u64) -> Result<TypeId> {
        match item(&self.entries, number) {
            Some(&Entry::Known(ty)) => Ok(ty),
            other => Err(refusal(other)),
        }
    }

    fn entry(&self, cx: &Context, record: &Record, number: usize, name: &str) -> Result<Entry> {
        let mut fields = Fields::of(record);
        let (first, parts) = match record.code {
            code::ARRAY | code::VECTOR => (fields.next()?, fields.take(1)?),
            code::LITERAL_STRUCT | code::NAMED_STRUCT | code::FUNCTION => (fields.next()?, fields.rest()),
            code::TARGET => (0, fields.next().and_then(|count| fields.take(count))?),
            code::INTEGER | code::BYTE | code::OPAQUE_POINTER | code::TYPED_POINTER => (fields.next()?, &[][..]),
            _ => (0, &[][..]),
        };
        let mut known = Vec::with_capacity(parts.len());
        for &part in parts {
            match *item(&self.entries, part).ok_or_else(|| undefined("a type"))? {
                Entry::Known(ty) => known.push(ty),
                refused => return Ok(refused),
            }
        }
        let ty = match (record.code, &known[..]) {
            (code::VOID, _) => Type::Void,
            (code::LABEL, _) => Type::Label,
            (code::METADATA, _) => Type::Metadata,
            (code::TOKEN, _) => Type::Token,
            (code::HALF, _) => Type::Float(FloatKind::Half),
            (code::BFLOAT, _) => Type::Float(FloatKind::BFloat),
            (code::FLOAT, _) => Type::Float(FloatKind::Single),
            (code::DOUBLE, _) => Type::Float(FloatKind::Double),
            (code::X86_FP80, _) => return Ok(Entry::WideFloat("x86_fp80")),
            (code::FP128, _) => return Ok(Entry::WideFloat("fp128")),
            (code::PPC_FP128, _) => return Ok(Entry::WideFloat("ppc_fp128")),
            (code::X86_MMX, _) => return Ok(Entry::Foreign("x86_mmx")),
            (code::X86_AMX, _) => return Ok(Entry::Foreign("x86_amx")),
            (code::VECTOR, _) if fields.at(0) != 0 => return Ok(Entry::Foreign("of a scalable vector")),
            (code::INTEGER | code::BYTE | code::VECTOR, _) if first == 0 => return Err(damaged("a type has no bits")),
            (code::INTEGER | code::BYTE, _) => Type::Int(narrow(first)?),
            (code::OPAQUE_POINTER, _) => Type::Pointer { space: address_space(first)?, pointee: None },
            (code::TYPED_POINTER, _) => {
                Type::Pointer { space: address_space(fields.at(0))?, pointee: self.get(first).ok() }
            }
            (code::VECTOR, &[element]) if is_lane(cx, element) => Type::Vector { element, lanes: narrow(first)? },
            (code::ARRAY, &[element]) => Type::Array { element, length: first },
            (code::LITERAL_STRUCT, _) => Type::LiteralStruct { fields: known.into(), packed: first != 0 },
            (code::FUNCTION, &[result, ref params @ ..]) => {
                Type::Function(Signature { result, params: params.into(), variadic: first != 0 })
            }
            (code::TARGET, _) => {
                let ints = fields.rest().iter().map(|&int| narrow(int)).collect::<Result<_>>()?;
                Type::Target { name: cx.symbol(name), types: known.into(), ints }
            }
            (code::OPAQUE_STRUCT, _) => return Ok(self.entries[number]),
            (code::NAMED_STRUCT, _) => {
                cx.set_fields(self.get(number as u64)?, &known, first != 0);
                return Ok(self.entries[number]);
            }
            (code::VECTOR | code::FUNCTION, _) => return Err(damaged("a type is malformed")),
            (other, _) => return Err(unknown("type", other)),
        };
        Ok(Entry::Known(cx.intern_type(ty)))
    }
}

fn is_lane(cx: &Context, ty: TypeId) -> bool {
    matches!(cx[ty], Type::Int(_) | Type::Float(_) | Type::Pointer { .. } | Type::Target { .. })
}

/// LLVM's have 24 bits.
pub fn address_space(field: u64) -> Result<AddressSpace> {
    if field < 1 << 24 { Ok(AddressSpace(field as u32)) } else { Err(damaged("an address space is out of range")) }
}

#[cold]
fn refusal(entry: Option<&Entry>) -> Error {
    match entry {
        Some(&Entry::WideFloat(name)) => Error::new(ErrorKind::InvalidBitWidth, name),
        Some(Entry::Foreign(name)) => {
            Error::new(ErrorKind::InvalidLlvmModule, format!("the type {name} cannot be translated"))
        }
        _ => undefined("a type"),
    }
}
