//! The only part of a translation that calls LLVM. It parses text or old bitcode, and writes bitcode to memory for the importer.

use std::ffi::CStr;
use std::sync::{Once, mpsc};
use std::{ptr, thread};

use inkwell::llvm_sys::core::LLVMDisposeMessage;
use inkwell::llvm_sys::ir_reader::LLVMParseIRInContext2;
use inkwell::memory_buffer::MemoryBuffer;
use inkwell::module::Module as LlvmModule;

use super::file::File;
use super::typed::{self, SourceTypes};
use crate::error::{Error, ErrorKind, Result};
use crate::ir::{Context, Module};
use crate::llvm::bitcode::cursor::damaged;

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";
/// LLVM gives a line and a column only for a file that has a name, which then becomes the name of the source too.
const TEXT_NAME: &str = "<text>";

/// LLVM recurses along chains of metadata, which can be as long as the input.
const STACK_BYTES: usize = 8 << 20;
const STACK_BYTES_PER_INPUT_BYTE: usize = 64;
const MAX_STACK_BYTES: usize = 1 << 30;

pub fn read_text<'cx>(cx: &'cx Context, input: &[u8]) -> Result<Module<'cx>> {
    let prepared = crate::llvm::text::prepare(input.strip_prefix(BYTE_ORDER_MARK).unwrap_or(input))?;
    let mut text = prepared.text.to_vec();
    let source_types = typed::text::scan(&mut text);
    text.extend(source_types.list_of_numbered_structs().bytes());
    // The parser looks at the byte after the text.
    text.push(0);
    let mut module = convert(cx, &source_types, input.len(), |llvm, warnings| {
        let buffer = MemoryBuffer::create_from_memory_range(&text[..text.len() - 1], TEXT_NAME);
        let module = parse_text(llvm, &buffer).map_err(|complaint| prepared.explain(&complaint))?;
        verify(&module, warnings).map(|()| module)
    })?;
    if module.source_name == TEXT_NAME {
        module.source_name.clear();
    }
    Ok(module)
}

pub fn read_old_bitcode<'cx>(cx: &'cx Context, input: &[u8], file: &File) -> Result<Module<'cx>> {
    let source_types = typed::old_bitcode::scan(file)?;
    let mut bitcode = input.to_vec();
    typed::old_bitcode::hide_annotations(&mut bitcode);
    convert(cx, &source_types, input.len(), |llvm, _| {
        let buffer = MemoryBuffer::create_from_memory_range(&bitcode, "");
        LlvmModule::parse_bitcode_from_buffer(&buffer, llvm).map_err(|complaint| damaged(&complaint.to_string_lossy()))
    })
}

/// inkwell's `create_module_from_ir` gives its buffer away, but LLVM 22 only borrows it, and so it would leak.
#[allow(unsafe_code)]
fn parse_text<'llvm>(llvm: &'llvm inkwell::context::Context, text: &MemoryBuffer) -> Result<LlvmModule<'llvm>, String> {
    let (mut module, mut message) = (ptr::null_mut(), ptr::null_mut());
    // SAFETY: the context and the buffer outlive the call. It sets either the module or the message, for us to own.
    unsafe {
        if LLVMParseIRInContext2(llvm.raw(), text.as_mut_ptr(), &mut module, &mut message) == 0 {
            return Ok(LlvmModule::new(module));
        }
        let complaint = CStr::from_ptr(message).to_string_lossy().into_owned();
        LLVMDisposeMessage(message);
        Err(complaint)
    }
}

/// LLVM's writer relies on this. Debug information that is the only fault is removed.
fn verify(module: &LlvmModule, warnings: &mut Vec<String>) -> Result<()> {
    let complaint =
        |module: &LlvmModule| module.verify().err().map(|text| text.to_string_lossy().trim_end().to_owned());
    // LLVM 23 lists more among a subprogram's retained nodes than 22 accepts, and our own verifier judges those.
    let is_of_llvm_23 =
        |text: &str| text.lines().all(|line| line.starts_with('!') || line.starts_with("invalid retained nodes"));
    let Some(first) = complaint(module).filter(|text| !is_of_llvm_23(text)) else { return Ok(()) };
    let has_version = module.get_debug_metadata_version() == inkwell::debug_info::debug_metadata_version();
    module.strip_debug_info();
    warnings.push(match complaint(module) {
        Some(fault) => return Err(Error::new(ErrorKind::InvalidLlvmModule, fault)),
        None if has_version => {
            format!("ignoring invalid debug information: {}", first.lines().next().unwrap_or_default())
        }
        None => "ignoring debug information without a valid \"Debug Info Version\" module flag".to_owned(),
    });
    Ok(())
}

/// Runs LLVM in a context and on a thread of its own, which frees that while the bitcode is imported.
fn convert<'cx>(
    cx: &'cx Context,
    source_types: &SourceTypes,
    input_bytes: usize,
    parse: impl for<'llvm> FnOnce(&'llvm inkwell::context::Context, &mut Vec<String>) -> Result<LlvmModule<'llvm>> + Send,
) -> Result<Module<'cx>> {
    keep_llvm_from_aborting();
    let (sender, receiver) = mpsc::channel();
    let run = move || {
        let (llvm, mut warnings) = (inkwell::context::Context::create(), Vec::new());
        let parsed = parse(&llvm, &mut warnings);
        let bitcode = parsed.as_ref().map(|module| module.write_bitcode_to_memory().as_slice().to_vec());
        sender.send((bitcode.map_err(Error::clone), warnings)).ok();
    };
    let stack = input_bytes.saturating_mul(STACK_BYTES_PER_INPUT_BYTE).min(MAX_STACK_BYTES) + STACK_BYTES;
    thread::scope(|scope| {
        let failed = |why: &dyn std::error::Error| Error::new(ErrorKind::Internal, format!("cannot run LLVM: {why}"));
        thread::Builder::new().stack_size(stack).spawn_scoped(scope, run).map_err(|why| failed(&why))?;
        let (bitcode, mut warnings) = receiver.recv().map_err(|why| failed(&why))?;
        let (mut module, structs) = super::import(cx, &File::open(&bitcode?)?, &[])?;
        typed::apply(source_types, &mut module, &structs);
        module.warnings.append(&mut warnings);
        Ok(module)
    })
}

/// By default LLVM's readers verify a module that has debug information, print what they find, and abort if the code is
/// broken. Only this option stops that, and inkwell has no call for options.
#[allow(unsafe_code)]
fn keep_llvm_from_aborting() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let arguments = [c"llvm-spirv-rs".as_ptr(), c"-disable-auto-upgrade-debug-info".as_ptr()];
        // SAFETY: the strings are static and terminated, and there are as many as is said.
        unsafe { inkwell::llvm_sys::support::LLVMParseCommandLineOptions(2, arguments.as_ptr(), c"".as_ptr()) };
    });
}
