//! The LLVM module that is being read: parsed, verified once, and given up one function at a time.

use std::marker::PhantomData;
use std::ptr;

use inkwell::llvm_sys::debuginfo::{
    LLVMDebugMetadataVersion, LLVMGetModuleDebugMetadataVersion, LLVMStripModuleDebugInfo,
};

use super::ffi::*;
use super::name_of;
use super::typed::{self, Spellings};
use crate::error::{Error, ErrorKind, Result};

/// Plain bitcode, and bitcode in a wrapper.
const BITCODE_MAGICS: [&[u8]; 2] = [b"BC\xC0\xDE", b"\xDE\xC0\x17\x0B"];
const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// A module in an LLVM context of its own, so that any number of threads can each have one.
pub(super) struct Source<'input> {
    pub context: LLVMContextRef,
    pub module: LLVMModuleRef,
    /// Whether each body is loaded and verified just before it is imported, so that only one is in memory.
    streaming: bool,
    input: PhantomData<&'input [u8]>,
}

impl<'input> Source<'input> {
    pub(super) fn open(input: &'input [u8], warnings: &mut Vec<String>) -> Result<(Self, Spellings)> {
        // SAFETY: the context is new, and outlives every use of the module. `input` outlives the context.
        let context = unsafe { shim_create_context() };
        let mut source = Self { context, module: ptr::null_mut(), streaming: false, input: PhantomData };
        let is_bitcode = BITCODE_MAGICS.iter().any(|magic| input.starts_with(magic));
        let spellings = if is_bitcode { source.open_bitcode(input)? } else { source.parse_text(input)? };

        let has_debug_info = unsafe { LLVMGetModuleDebugMetadataVersion(source.module) == LLVMDebugMetadataVersion() };
        if !has_debug_info && source.strip_debug_info() {
            warnings.push("ignoring debug information without a valid \"Debug Info Version\" module flag".into());
        }
        // Verifying one function walks all the debug information that it can reach, so those modules go at once.
        source.streaming = is_bitcode && !has_debug_info;
        if !source.streaming {
            source.functions().try_for_each(load)?;
            if let Some(complaint) = source.verify()? {
                source.strip_debug_info();
                warnings.push(format!("ignoring invalid debug information: {complaint}"));
            }
        }
        Ok((source, spellings))
    }

    fn open_bitcode(&mut self, input: &'input [u8]) -> Result<Spellings> {
        let mut spellings = Spellings::default();
        let observer = typed::bitcode::observer(&mut spellings);
        attempt(ErrorKind::UnreadableIr, "invalid bitcode: ", |message| {
            self.module = unsafe { shim_open_bitcode(self.context, Bytes::of(input), observer, message) };
            !self.module.is_null()
        })?;
        Ok(spellings)
    }

    fn parse_text(&mut self, input: &[u8]) -> Result<Spellings> {
        let input = input.strip_prefix(BYTE_ORDER_MARK).unwrap_or(input);
        let prepared = crate::llvm::text::prepare(input)?;
        let mut terminated = [&prepared.text[..], &[0]].concat();
        let text = &mut terminated[..prepared.text.len()];
        let (mut spellings, mut structs) = (typed::text::scan(text), Vec::new());
        attempt(ErrorKind::UnreadableIr, "", |message| {
            self.module = unsafe { shim_parse_text(self.context, Bytes::of(text), Sink::to(&mut structs), message) };
            !self.module.is_null()
        })
        .map_err(|error| prepared.explain(error.message()))?;
        structs.into_iter().for_each(|NumberedStruct { number, ty }| spellings.number_struct(ty, number));
        Ok(spellings)
    }

    pub(super) fn functions(&self) -> impl Iterator<Item = LLVMValueRef> + use<> {
        linked(unsafe { LLVMGetFirstFunction(self.module) }, LLVMGetNextFunction)
    }

    /// Lends `import` a definition with its verified body, which is freed afterwards.
    pub(super) fn with_body(&self, function: LLVMValueRef, import: impl FnOnce() -> Result<()>) -> Result<()> {
        if self.streaming {
            load(function)?;
            verify_function(function)?;
        }
        import()?;
        unsafe { shim_free_body(function) };
        Ok(())
    }

    /// Verifies whatever has not been, together with the last body, which then stays as long as the module does.
    pub(super) fn finish(&self, last: Option<LLVMValueRef>) -> Result<()> {
        if !self.streaming {
            return Ok(());
        }
        let Some(function) = last else { return self.verify().map(drop) };
        let in_function = |error: Error| error.in_function(&String::from_utf8_lossy(name_of(function)));
        load(function).map_err(in_function)?;
        self.verify().map(drop).map_err(|error| verify_function(function).map_err(in_function).err().unwrap_or(error))
    }

    /// Whether it is worth freeing for the room that it makes, as it is with debug information.
    pub(super) fn is_bulky(&self) -> bool {
        !self.streaming
    }

    /// Returns what is wrong with the debug information, if that is the only fault.
    fn verify(&self) -> Result<Option<String>> {
        let mut broken_debug_info = false;
        let complaint = attempt(ErrorKind::InvalidLlvmModule, "", |message| unsafe {
            shim_verify_module(self.module, &mut broken_debug_info, message)
        })?;
        Ok(broken_debug_info.then(|| complaint.lines().next().unwrap_or_default().to_owned()))
    }

    /// Returns whether there was any.
    fn strip_debug_info(&self) -> bool {
        unsafe { LLVMStripModuleDebugInfo(self.module) != 0 }
    }
}

// SAFETY: nothing else refers to the context, and LLVM ties it to no thread.
unsafe impl Send for Source<'_> {}

impl Drop for Source<'_> {
    fn drop(&mut self) {
        unsafe { LLVMContextDispose(self.context) };
    }
}

fn load(function: LLVMValueRef) -> Result<()> {
    attempt(ErrorKind::UnreadableIr, "invalid bitcode: ", |message| unsafe { shim_load_body(function, message) })
        .map(drop)
}

fn verify_function(function: LLVMValueRef) -> Result<()> {
    attempt(ErrorKind::InvalidLlvmModule, "", |message| unsafe { shim_verify_function(function, message) }).map(drop)
}

/// Runs a step of the shim that says whether it succeeded, and gives its message either way.
fn attempt(kind: ErrorKind, heading: &str, step: impl FnOnce(Sink<u8>) -> bool) -> Result<String> {
    let mut message = Vec::new();
    let succeeded = step(Sink::to(&mut message));
    let message = String::from_utf8_lossy(message.trim_ascii_end()).into_owned();
    if succeeded { Ok(message) } else { Err(Error::new(kind, format!("{heading}{message}"))) }
}
