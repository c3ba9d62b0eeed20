//! Attributes.

use std::ffi::c_void;

use super::Importer;
use super::ffi::*;
use crate::error::Result;
use crate::ir::*;

impl Importer<'_, '_> {
    /// The attributes of a function or a call. `list` is LLVM's identity for them.
    pub(super) fn attributes(&mut self, holder: LLVMValueRef, list: *const c_void) -> Result<AttributesId> {
        if let Some(&known) = self.known.attributes.get(&list) {
            return Ok(known);
        }
        let id = self.cx.intern_attributes(self.list_attributes(holder)?);
        self.known.attributes.insert(list, id);
        Ok(id)
    }

    /// Those of a variable are given as `function`.
    pub(super) fn list_attributes(&mut self, holder: LLVMValueRef) -> Result<Attributes> {
        let mut attributes = Attributes::default();
        for record in Sink::collect(|records| unsafe { shim_attributes(holder, records) }) {
            let set = match record.position {
                0 => &mut attributes.function,
                1 => &mut attributes.result,
                position => attributes.param_mut(position as usize - 2),
            };
            set.0.push(self.attribute(&record)?);
        }
        Ok(attributes)
    }

    fn attribute(&mut self, record: &AttributeRecord) -> Result<Attribute> {
        if record.is_string {
            return Ok(unsafe { Attribute::String(self.symbol(record.key.get()), self.symbol(record.text.get())) });
        }
        // SAFETY: keywords are ASCII literals in LLVM or the shim, which live as long as the program.
        let keyword: &'static str = unsafe { str::from_utf8_unchecked(record.key.get()) };
        Ok(if record.is_number {
            Attribute::Int(keyword, record.number)
        } else if record.ty.is_null() {
            Attribute::Flag(keyword)
        } else {
            Attribute::Type(keyword, self.ty(record.ty)?)
        })
    }
}
