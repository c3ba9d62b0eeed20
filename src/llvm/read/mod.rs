//! LLVM bitcode or text to IR. The only code that calls LLVM.
//!
//! Every LLVM reference in this module belongs to the one [`Source`] that outlives the [`Importer`], and each
//! function of the C API or the shim is given only the kind of object that it is for, as the code around it has
//! established. That is the whole of what its `unsafe` blocks rely on.

mod attributes;
mod body;
mod constants;
mod debug;
mod ffi;
mod globals;
mod metadata;
mod operations;
mod source;
mod typed;
mod types;

use std::ffi::{CStr, c_char, c_void};
use std::thread::{self, Scope};

use rustc_hash::FxHashMap;

use self::ffi::*;
use self::source::Source;
use self::typed::Spellings;
use crate::error::Result;
use crate::ir::*;
use crate::options::Options;

/// Reads and verifies a module of any LLVM release up to 22.
///
/// Calls have LLVM 22's forms of the intrinsics, and unused declarations of intrinsics are left out.
/// LLVM's own copy is freed by a thread of `scope`, while the caller goes on.
pub fn read<'cx, 'scope>(
    cx: &'cx Context,
    input: &'scope [u8],
    options: &Options,
    scope: &'scope Scope<'scope, '_>,
) -> Result<Module<'cx>> {
    let mut module = Module::new(cx);
    let (source, spellings) = Source::open(input, &mut module.warnings)?;
    let mut importer = Importer { cx, module, source: &source, spellings, known: Known::default() };
    importer.import_module()?;
    let mut module = importer.module;
    intrinsics::upgrade(&mut module);
    if options.leak_memory && !source.is_bulky() {
        std::mem::forget(source);
    } else {
        // If no thread can be started, the source is dropped with the closure.
        thread::Builder::new().spawn_scoped(scope, move || drop(source)).ok();
    }
    Ok(module)
}

struct Importer<'cx, 'source> {
    cx: &'cx Context,
    module: Module<'cx>,
    source: &'source Source<'source>,
    spellings: Spellings,
    known: Known,
}

/// What each of LLVM's objects has become.
#[derive(Default)]
struct Known {
    types: FxHashMap<LLVMTypeRef, TypeId>,
    /// By `SpeltId`, once it has been tried.
    hints: FxHashMap<usize, Option<TypeId>>,
    /// Named structs whose fields are yet to be imported.
    pending_structs: Vec<(LLVMTypeRef, TypeId)>,
    constants: FxHashMap<LLVMValueRef, ConstId>,
    functions: FxHashMap<LLVMValueRef, FunctionId>,
    attributes: FxHashMap<*const c_void, AttributesId>,
    metadata: FxHashMap<LLVMMetadataRef, MetadataId>,
    /// Nodes that have a handle and no contents yet.
    pending_metadata: Vec<(LLVMMetadataRef, MetadataId)>,
    /// By LLVM's number for the kind.
    attachment_names: Vec<Symbol>,
    /// The parameters, blocks and instructions of the current function, but for those that only the next one uses.
    locals: FxHashMap<LLVMValueRef, Value>,
    /// The instruction before the one that is being imported.
    previous: Option<(LLVMValueRef, InstId)>,
}

impl Importer<'_, '_> {
    /// Bytes that are not UTF-8 are replaced.
    fn symbol(&self, bytes: &[u8]) -> Symbol {
        match str::from_utf8(bytes) {
            Ok(text) => self.cx.symbol(text),
            Err(_) => self.cx.symbol(&String::from_utf8_lossy(bytes)),
        }
    }

    fn name(&self, bytes: &[u8]) -> Option<Symbol> {
        (!bytes.is_empty()).then(|| self.symbol(bytes))
    }
}

fn name_of<'a>(value: LLVMValueRef) -> &'a [u8] {
    unsafe { counted(|size| LLVMGetValueName2(value, size)) }
}

fn struct_name_of<'a>(ty: LLVMTypeRef) -> &'a [u8] {
    c_bytes(unsafe { LLVMGetStructName(ty) })
}

/// Empty for a null pointer.
fn c_bytes<'a>(text: *const c_char) -> &'a [u8] {
    if text.is_null() { &[] } else { unsafe { CStr::from_ptr(text) }.to_bytes() }
}

/// Takes over a text that LLVM has printed.
fn printed(text: *mut c_char) -> String {
    let owned = String::from_utf8_lossy(c_bytes(text)).trim().to_owned();
    unsafe { LLVMDisposeMessage(text) };
    owned
}

/// Runs the scanner of typed-pointer text alone, without LLVM's parser.
#[cfg(fuzzing)]
pub fn scan_typed_pointers(text: &mut [u8]) {
    typed::text::scan(text);
}
