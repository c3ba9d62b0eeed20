//! The library's entry points: each picks a reader, a route through the passes, and a writer.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::error::{Error, ErrorKind, Result, bail};
use crate::ir::{Context, Module};
use crate::options::Options;
use crate::pipeline::{self, Route};
use crate::spirv::summary::Summary;
use crate::spirv::variants::{self, Device};
use crate::spirv::words::{self, Binary};
use crate::spirv::{self, text};
use crate::{foreign, llvm, opencl_c};

/// In the Khronos translator's words.
const BAD_MAGIC_NUMBER: &str = "Invalid SPIR-V binary: \"InvalidMagicNumber: Invalid Magic Number.\"";

/// What a translation writes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Format {
    /// A SPIR-V binary.
    Spirv,
    /// SPIR-V in the Khronos translator's `.spt` form.
    SpirvText,
    /// SPIR-V in the assembly language of SPIRV-Tools.
    SpirvAssembly,
    /// LLVM bitcode.
    LlvmBitcode,
    /// LLVM IR as text.
    LlvmText,
    /// OpenCL C source.
    OpenClC,
}

impl Format {
    /// Whether this is one of the forms of SPIR-V.
    pub fn is_spirv(self) -> bool {
        matches!(self, Self::Spirv | Self::SpirvText | Self::SpirvAssembly)
    }

    fn is_llvm(self) -> bool {
        matches!(self, Self::LlvmBitcode | Self::LlvmText)
    }
}

/// What a translation gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Output {
    /// The module, in the format that was asked for.
    pub bytes: Vec<u8>,
    /// What the input held and the output lacks, a sentence for each.
    pub warnings: Vec<String>,
}

/// Translates LLVM IR, given as bitcode or text.
///
/// For an LLVM `format` only the passes that `options` ask for are run, and any target triple will do.
///
/// ```
/// use llvm_spirv_rs::{ErrorKind, Format, Options, from_llvm};
///
/// let for_a_cpu = br#"target triple = "x86_64-pc-linux-gnu""#;
/// let error = from_llvm(for_a_cpu, Format::Spirv, &Options::default()).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::InvalidTargetTriple);
/// ```
pub fn from_llvm(input: &[u8], format: Format, options: &Options) -> Result<Output, Error> {
    let route = match format {
        Format::LlvmBitcode | Format::LlvmText => pipeline::LLVM_TO_LLVM,
        Format::OpenClC => pipeline::LLVM_TO_OPENCL_C,
        Format::Spirv | Format::SpirvText | Format::SpirvAssembly => pipeline::LLVM_TO_SPIRV,
    };
    translate_llvm(input, route, format, options)
}

/// Rewrites LLVM IR into what SPIR-V can say, as [`from_llvm`] does on its way, and stops there.
pub fn regularize(input: &[u8], format: Format, options: &Options) -> Result<Output, Error> {
    if format.is_llvm() {
        translate_llvm(input, pipeline::LLVM_TO_REGULAR_LLVM, format, options)
    } else {
        from_llvm(input, format, options)
    }
}

/// Translates SPIR-V, given as a binary of either byte order or as `.spt` text.
///
/// For a SPIR-V `format` only the form changes.
///
/// ```
/// use llvm_spirv_rs::{ErrorKind, Format, Options, from_spirv};
///
/// let error = from_spirv(b"not SPIR-V", Format::LlvmBitcode, &Options::default()).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::InvalidModule);
/// ```
pub fn from_spirv(input: &[u8], format: Format, options: &Options) -> Result<Output, Error> {
    guarded(input, || {
        let options = &options.resolve()?;
        let binary = load(input)?;
        if format.is_spirv() {
            if text::is_text(input) {
                spirv::read::check(binary.words(), options)?;
            }
            return Ok(Output { bytes: encode(&binary, format)?, warnings: Vec::new() });
        }
        if !options.spec_constants.is_empty() {
            Summary::of(&binary)?.check_spec_constants(options)?;
        }
        let context = Context::default();
        let module = spirv::read::read(&context, binary.words(), options)?;
        drop(binary);
        let route = if format == Format::OpenClC { pipeline::SPIRV_TO_OPENCL_C } else { pipeline::SPIRV_TO_LLVM };
        let output = translate(module, route, format, options);
        release(context, options);
        output
    })
}

/// Lists what a SPIR-V module declares, without translating it.
///
/// ```
/// let module = b"119734787 65536 0 1 0\n2 Capability Kernel\n3 MemoryModel 2 2\n";
/// let summary = llvm_spirv_rs::summarize(module)?;
/// assert_eq!((summary.version, summary.capabilities), ((1, 0), vec!["Kernel".to_owned()]));
/// # Ok::<(), llvm_spirv_rs::Error>(())
/// ```
pub fn summarize(input: &[u8]) -> Result<Summary, Error> {
    guarded(input, || {
        if !words::is_binary(input) && !text::is_text(input) {
            let error = Error::new(ErrorKind::InvalidModule, BAD_MAGIC_NUMBER);
            return Err(foreign::explain_not_spirv(input, error));
        }
        Summary::of(&load(input)?)
    })
}

/// Cuts a module that uses `SPV_INTEL_function_variants` down to the SPIR-V binary for one device.
pub fn select_variants(input: &[u8], device: &Device) -> Result<Vec<u8>, Error> {
    guarded(input, || encode(&variants::select(&load(input)?, device)?, Format::Spirv))
}

/// Runs one entry point. A panic is a fault of ours, and must not take the caller down.
fn guarded<T>(input: &[u8], run: impl FnOnce() -> Result<T>) -> Result<T> {
    if input.is_empty() {
        bail!(InvalidArgument, "Can't translate, file is empty");
    }
    catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(Error::new(ErrorKind::Internal, message.unwrap_or("a panic"))
            .with_help("please report this, with the input"))
    })
}

fn translate_llvm(input: &[u8], route: Route, format: Format, options: &Options) -> Result<Output> {
    guarded(input, || {
        let options = &options.resolve()?;
        let context = Context::default();
        let module = llvm::read::read(&context, input).map_err(|error| foreign::explain_not_llvm(input, error));
        let output = module.and_then(|module| translate(module, route, format, options));
        release(context, options);
        output
    })
}

fn release<T>(memory: T, options: &Options) {
    if options.leak_memory {
        std::mem::forget(memory);
    }
}

/// The words of a module in either form.
fn load(input: &[u8]) -> Result<Binary<'_>> {
    if text::is_text(input) {
        let words = text::parse(input).map_err(|why| Error::new(ErrorKind::InvalidModule, why.to_string()))?;
        return Ok(Binary::from_words(words)?);
    }
    Binary::parse(input).map_err(|why| foreign::explain_not_spirv(input, why.into()))
}

/// Takes a module that has been read along a route, and writes it.
fn translate(mut module: Module, route: Route, format: Format, options: &Options) -> Result<Output> {
    let mut options = options.clone();
    let bytes = match pipeline::run(route, &mut module, &mut options)? {
        ControlFlow::Break(dump) => dump.into_bytes(),
        ControlFlow::Continue(()) => write(&mut module, format, &options)?,
    };
    let warnings = std::mem::take(&mut module.warnings);
    release(module, &options);
    Ok(Output { bytes, warnings })
}

fn write(module: &mut Module, format: Format, options: &Options) -> Result<Vec<u8>> {
    match format {
        Format::LlvmBitcode => llvm::write::bitcode(module, options),
        Format::LlvmText => llvm::write::text(module, options).map(String::into_bytes),
        Format::OpenClC => opencl_c::write(module).map(String::into_bytes),
        Format::Spirv | Format::SpirvText | Format::SpirvAssembly => {
            let binary = Binary::from_words(spirv::write::write(module, options)?)?;
            spirv::read::check_written(&binary)?;
            encode(&binary, format)
        }
    }
}

fn encode(binary: &Binary, format: Format) -> Result<Vec<u8>> {
    Ok(match format {
        Format::SpirvText => text::print(binary)?,
        Format::SpirvAssembly => text::disassemble(binary)?,
        _ => words::to_bytes(binary.words()),
    })
}
