//! The names that bitcode defines for other modules, found without reading its types, constants or bodies.

use super::fields::Fields;
use super::file::{File, is_bitcode};
use super::globals::name_in;
use crate::error::Result;
use crate::ir::Linkage;
use crate::llvm::bitcode::cursor::{Entry, Record};
use crate::llvm::bitcode::records::{function, module as code, variable};
use crate::llvm::bitcode::tables;

/// After an alias's type, address space and aliasee.
const ALIAS_LINKAGE: usize = 3;

/// `None` for text and for old bitcode, which only LLVM can read.
pub fn definitions(input: &[u8]) -> Result<Option<Vec<String>>> {
    let Some(file) = is_bitcode(input).then(|| File::open(input)).transpose()?.filter(|file| !file.is_old()) else {
        return Ok(None);
    };
    let (mut cursor, mut record, mut names) = (file.module.open_alone(), Record::default(), Vec::new());
    loop {
        match cursor.next(&mut record)? {
            Entry::Record if [code::VARIABLE, code::FUNCTION, code::ALIAS].contains(&record.code) => {
                let mut fields = Fields::of(&record);
                let name = name_in(file.names, &mut fields)?;
                let (is_defined, linkage) = match record.code {
                    code::VARIABLE => (fields.at(variable::INITIALIZER) != 0, variable::LINKAGE),
                    code::FUNCTION => (fields.at(function::IS_DECLARATION) == 0, function::LINKAGE),
                    _ => (true, ALIAS_LINKAGE),
                };
                if is_defined && tables::linkage(fields.at(linkage)).is_some_and(Linkage::provides) {
                    names.push(String::from_utf8_lossy(name).into_owned());
                }
            }
            Entry::Record | Entry::Block(_) => {}
            Entry::End => return Ok(Some(names)),
        }
    }
}
