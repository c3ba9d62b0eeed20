//! The records that declare variables, functions and aliases.

use super::debug_records::DebugCall;
use super::fields::{Fields, alignment, decode, item, narrow, undefined, unknown};
use super::module::{Callee, ModuleReader, postpone};
use super::types::address_space;
use crate::error::{Error, ErrorKind, Result, bail};
use crate::ir::*;
use crate::llvm::bitcode::cursor::{Record, damaged};
use crate::llvm::bitcode::records::{call, function, module as code, variable};
use crate::llvm::bitcode::tables;

/// Takes the first two fields of a declaration, which are a place in the string table.
pub fn name_in<'a>(names: &'a [u8], fields: &mut Fields) -> Result<&'a [u8]> {
    let (start, length) = (narrow(fields.next()?)?, narrow(fields.next()?)?);
    names.get(start..).and_then(|rest| rest.get(..length)).ok_or_else(|| undefined("a name"))
}

impl ModuleReader<'_, '_> {
    pub fn declare(&mut self, record: &Record) -> Result<()> {
        let declare = match record.code {
            code::VARIABLE => Self::variable,
            code::FUNCTION => Self::function,
            code::ALIAS => Self::alias,
            code::INDIRECT_FUNCTION => bail!(InvalidLlvmModule, "an `ifunc` cannot be translated"),
            other => return Err(unknown("record", other)),
        };
        if self.values.count() != self.tables.callees.len() {
            return Err(damaged("a declaration follows the constants"));
        }
        let (cx, mut fields) = (self.module.cx, Fields::of(record));
        let name = name_in(self.names, &mut fields)?;
        // Other modules link by this name, so it must not change.
        let Ok(name) = str::from_utf8(name) else {
            bail!(InvalidLlvmModule, "the name @\"{}\" is not UTF-8", name.escape_ascii())
        };
        let (address, space) = declare(self, cx.name(name), fields)?;
        let ty = self.values.pointer(space);
        self.values.own.push((cx.constant(ty, address).into(), ty));
        self.tables.callees.push(Callee { debug_intrinsic: DebugCall::named(name), ..Callee::default() });
        Ok(())
    }

    fn variable(&mut self, name: Option<Symbol>, fields: Fields) -> Result<(Constant, AddressSpace)> {
        let (cx, marks) = (self.module.cx, fields.at(variable::MARKS));
        if marks & variable::EXPLICIT_TYPE == 0 {
            return Err(damaged("a variable has no type"));
        }
        let space = address_space(marks >> variable::SPACE_SHIFT)?;
        let section = fields.at(variable::SECTION).checked_sub(1).map_or(Some(&None), |it| item(&self.sections, it));
        let (ty, refusal) = self.type_or(fields.at(variable::TYPE), TypeId::I8)?;
        let id = self.module.globals.push(Global {
            refusal: refusal.map(|it| it.at_text(format!("@{}", cx.name_text(name)))),
            linkage: decode("linkage", fields.at(variable::LINKAGE), tables::linkage)?,
            visibility: visibility(fields.at(variable::VISIBILITY)),
            dll_storage: dll_storage(fields.at(variable::DLL_STORAGE)),
            constant: marks & variable::CONSTANT != 0,
            thread_local: fields.at(variable::THREAD_LOCAL) != 0,
            externally_initialized: fields.at(variable::EXTERNALLY_INITIALIZED) != 0,
            unnamed_addr: tables::unnamed_addr(fields.at(variable::UNNAMED_ADDR)).unwrap_or(UnnamedAddr::No),
            align: alignment(fields.at(variable::ALIGNMENT))?,
            section: *section.ok_or_else(|| undefined("a section"))?,
            attributes: cx[self.tables.attributes.get(fields.at(variable::ATTRIBUTES))?].function.clone(),
            ..Global::new(name, ty, space)
        });
        self.initializers.extend(fields.at(variable::INITIALIZER).checked_sub(1).map(|number| (id, number)));
        Ok((Constant::Global(id), space))
    }

    fn function(&mut self, name: Option<Symbol>, fields: Fields) -> Result<(Constant, AddressSpace)> {
        let cx = self.module.cx;
        let (ty, refusal) = self.type_or(fields.at(function::TYPE), cx.function_type(TypeId::VOID, &[]))?;
        if cx.signature(ty).is_none() {
            return Err(damaged("a function is not of a function's type"));
        }
        let has_raw_code = fields.at(function::PROLOGUE) != 0 || fields.at(function::PREFIX) != 0;
        let raw_code = || Error::new(ErrorKind::InvalidInstruction, "SPIR-V cannot carry `prologue` or `prefix` data");
        let refusal = refusal.or_else(|| has_raw_code.then(raw_code));
        let space = address_space(fields.at(function::SPACE))?;
        let convention = |field| (field <= call::CONVENTION_MASK).then_some(CallingConvention(field as u16));
        let id = self.module.functions.push(Function {
            space,
            linkage: decode("linkage", fields.at(function::LINKAGE), tables::linkage)?,
            visibility: visibility(fields.at(function::VISIBILITY)),
            dll_storage: dll_storage(fields.at(function::DLL_STORAGE)),
            convention: decode("calling convention", fields.at(function::CONVENTION), convention)?,
            attributes: self.tables.attributes.get(fields.at(function::ATTRIBUTES))?,
            ..Function::new(cx, name, ty)
        });
        if let Some(refusal) = refusal {
            let function = &mut self.module.functions[id];
            (function.intrinsic, function.attributes) = (None, AttributesId::default());
            function.refusal = Some(refusal.in_function(cx.name_text(name)));
        }
        self.defined.extend((fields.at(function::IS_DECLARATION) == 0).then_some(id));
        Ok((Constant::Function(id), space))
    }

    /// The type of this number, or else the stand-in and the reason.
    fn type_or(&self, number: u64, stand_in: TypeId) -> Result<(TypeId, Option<Error>)> {
        self.tables.types.get(number).map(|ty| (ty, None)).or_else(|error| Ok((stand_in, Some(postpone(error)?))))
    }

    fn alias(&mut self, name: Option<Symbol>, mut fields: Fields) -> Result<(Constant, AddressSpace)> {
        let (ty, space) = (self.tables.types.get(fields.next()?)?, address_space(fields.next()?)?);
        let (number, linkage) = (fields.next()?, decode("linkage", fields.next()?, tables::linkage)?);
        let aliasee = self.module.cx.undef(self.values.pointer(space));
        let id = self.module.aliases.push(Alias { name, ty, linkage, aliasee });
        self.aliasees.push((id, number));
        Ok((Constant::Alias(id), space))
    }
}

/// What is not known is taken as the default, since only a linker reads these.
fn visibility(number: u64) -> Visibility {
    match number {
        1 => Visibility::Hidden,
        2 => Visibility::Protected,
        _ => Visibility::Default,
    }
}

fn dll_storage(number: u64) -> DllStorage {
    match number {
        1 => DllStorage::Import,
        2 => DllStorage::Export,
        _ => DllStorage::Default,
    }
}
