//! The library's entry points: each picks a reader, a route through the passes, and a writer.

mod archives;
mod program;
mod refusals;
#[cfg(feature = "inkwell")]
pub mod with_inkwell;
pub mod with_rspirv;

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::error::{Error, ErrorKind, Result, bail};
use crate::ir::{Context, Module, Stage, verify};
use crate::options::Options;
use crate::pipeline::{self, Route, Step};
use crate::spirv::summary::Summary;
use crate::spirv::variants::{self, Device};
use crate::spirv::words::{self, Binary};
use crate::spirv::{self, text};
use crate::{foreign, llvm, opencl_c};

/// The name of an input that came without one.
const UNNAMED: &str = "";
/// In the Khronos translator's words.
const BAD_MAGIC_NUMBER: &str = "Invalid SPIR-V binary: \"InvalidMagicNumber: Invalid Magic Number.\"";

/// Optimised code attaches these to most loads and stores, and no other output has a form for them.
const HINTS_FOR_LLVM: [&str; 2] = ["tbaa", "tbaa.struct"];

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

    /// The way here from LLVM's conventions.
    fn route(self) -> Route {
        match self {
            Self::LlvmBitcode | Self::LlvmText => pipeline::LLVM_TO_LLVM,
            Self::OpenClC => pipeline::LLVM_TO_OPENCL_C,
            Self::Spirv | Self::SpirvText | Self::SpirvAssembly => pipeline::LLVM_TO_SPIRV,
        }
    }

    fn is_llvm(self) -> bool {
        matches!(self, Self::LlvmBitcode | Self::LlvmText)
    }
}

/// One of the things to [`link`].
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    /// What messages call it, such as the name of its file.
    pub name: &'a str,
    /// LLVM IR or SPIR-V in any form, or an archive of those.
    pub bytes: &'a [u8],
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

/// What a translation into one of rspirv's or inkwell's types gives.
#[derive(Debug)]
#[non_exhaustive]
pub struct Built<T> {
    /// The builder or the module.
    pub value: T,
    /// As [`Output::warnings`].
    pub warnings: Vec<String>,
}

/// Translates LLVM IR, given as bitcode or text. An archive is linked.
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
    if archives::is_archive(input) {
        return link(&[Input { name: UNNAMED, bytes: input }], format, options);
    }
    translate_llvm(input, format.route(), format, options)
}

/// Links modules and archives into one program, by LLVM's rules of linkage, and translates that.
///
/// SPIR-V inputs are translated too, even a lone one to SPIR-V. [`Options::max_version`] and [`Options::extensions`]
/// then hold for the output alone, which so comes to fit an older device.
///
/// ```
/// # #[cfg(feature = "llvm")] {
/// use llvm_spirv_rs::{Format, Input, Options, from_llvm, link, summarize};
///
/// let options = Options::default();
/// let library = from_llvm(b"define i32 @answer() { ret i32 42 }", Format::Spirv, &options)?.bytes;
/// let kernel = b"declare i32 @answer()
///     define spir_kernel void @ask(ptr addrspace(1) %out) {
///       %answer = call i32 @answer()
///       store i32 %answer, ptr addrspace(1) %out
///       ret void
///     }";
/// let inputs = [Input { name: "kernel.ll", bytes: kernel }, Input { name: "library.spv", bytes: &library }];
/// let program = summarize(&link(&inputs, Format::Spirv, &options)?.bytes)?;
/// assert_eq!((program.kernels[0].name.as_str(), program.imports.len()), ("ask", 0));
/// # }
/// # Ok::<(), llvm_spirv_rs::Error>(())
/// ```
pub fn link(inputs: &[Input], format: Format, options: &Options) -> Result<Output, Error> {
    match inputs {
        [] => bail!(InvalidArgument, "there is no input to link"),
        [only] if !(archives::is_archive(only.bytes) || is_spirv(only.bytes) && format.is_spirv()) => {
            let translate = if is_spirv(only.bytes) { from_spirv } else { from_llvm };
            translate(only.bytes, format, options).map_err(|error| error.in_input(only.name))
        }
        _ => catch_panic(|| {
            check_undefined(inputs, format, options)?;
            let options = &options.resolve()?;
            let route = if format.is_llvm() { pipeline::PROGRAM_TO_LLVM } else { format.route() };
            check_spec_constants(inputs, options)?;
            let steps = pipeline::after_linking(route);
            translate_or_explain(|cx| program::read(cx, inputs, format, options), &steps, route, format, options)
        }),
    }
}

/// Rewrites LLVM IR into what SPIR-V can say, as [`from_llvm`] does on its way, and stops there.
pub fn regularize(input: &[u8], format: Format, options: &Options) -> Result<Output, Error> {
    if format.is_llvm() {
        translate_llvm(input, pipeline::LLVM_TO_REGULAR_LLVM, format, options)
    } else {
        from_llvm(input, format, options)
    }
}

/// Translates SPIR-V, given as a binary of either byte order, as `.spt` text or as assembly.
///
/// For a SPIR-V `format` only the form changes, unless the options choose kernels, strip debug information or forbid
/// undefined symbols. [`link`] rewrites a module for another version and other extensions.
///
/// ```
/// use llvm_spirv_rs::{ErrorKind, Format, Options, from_spirv};
///
/// let error = from_spirv(b"not SPIR-V", Format::LlvmBitcode, &Options::default()).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::InvalidModule);
/// ```
pub fn from_spirv(input: &[u8], format: Format, options: &Options) -> Result<Output, Error> {
    let inputs = [Input { name: UNNAMED, bytes: input }];
    if format.is_spirv() && is_spirv(input) && options.chooses() {
        return link(&inputs, format, options);
    }
    guarded(input, || {
        check_undefined(&inputs, format, options)?;
        let options = &options.resolve()?;
        if format.is_spirv() {
            let binary = load(input)?;
            if text::is_text(input) {
                spirv::read::check(binary.words(), options)?;
            }
            return Ok(Output { bytes: encode(&binary, format)?, warnings: Vec::new() });
        }
        let context = Context::default();
        let module = read_spirv(&context, input, options)?;
        check_spec_constants(&inputs, options)?;
        let route = if format == Format::OpenClC { pipeline::SPIRV_TO_OPENCL_C } else { pipeline::SPIRV_TO_LLVM };
        let output = translate(module, route, format, options);
        release(context, options);
        output
    })
}

/// Lists what a SPIR-V module declares, and what a host needs to launch its kernels.
///
/// ```
/// let module = b"119734787 65536 0 1 0\n2 Capability Kernel\n3 MemoryModel 2 2\n";
/// let summary = llvm_spirv_rs::summarize(module)?;
/// assert_eq!((summary.version, summary.capabilities), ((1, 0), vec!["Kernel".to_owned()]));
/// # Ok::<(), llvm_spirv_rs::Error>(())
/// ```
pub fn summarize(input: &[u8]) -> Result<Summary, Error> {
    guarded(input, || {
        if !is_spirv(input) {
            let error = Error::new(ErrorKind::InvalidModule, BAD_MAGIC_NUMBER);
            return Err(foreign::explain_not_spirv(input, error));
        }
        let (binary, context) = (load(input)?, Context::default());
        let summary = Summary::of(&binary)?;
        let module = spirv::read::read(&context, binary.words(), &Options::default());
        let verified = module.and_then(|it| verify::code(&it, Stage::Mixed, ErrorKind::InvalidModule).map(|()| it));
        Ok(match verified {
            Ok(module) => Summary { kernels: spirv::kernels::describe(&module), ..summary },
            Err(error) => Summary { unread: Some(error), ..summary },
        })
    })
}

/// Cuts a module that uses `SPV_INTEL_function_variants` down to the SPIR-V binary for one device.
pub fn select_variants(input: &[u8], device: &Device) -> Result<Vec<u8>, Error> {
    guarded(input, || encode(&variants::select(&load(input)?, device)?, Format::Spirv))
}

/// Runs an entry point that has one input.
fn guarded<T>(input: &[u8], run: impl FnOnce() -> Result<T>) -> Result<T> {
    if input.is_empty() {
        bail!(InvalidArgument, "Can't translate, file is empty");
    }
    catch_panic(run)
}

/// A panic is a fault of ours, and must not take the caller down.
fn catch_panic<T>(run: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(Error::new(ErrorKind::Internal, message.unwrap_or("a panic"))
            .with_help("please report this, with the input"))
    })
}

fn translate_llvm(input: &[u8], route: Route, format: Format, options: &Options) -> Result<Output> {
    guarded(input, || {
        check_undefined(&[Input { name: UNNAMED, bytes: input }], format, options)?;
        translate_or_explain(|cx| read_llvm(cx, input, format), route, route, format, &options.resolve()?)
    })
}

/// Takes what `read` gives along `steps`, which are `route` or its form after linking. A refusal is looked into.
fn translate_or_explain(
    read: impl Fn(&Context) -> Result<Module>,
    steps: &[&[Step]],
    route: Route,
    format: Format,
    options: &Options,
) -> Result<Output> {
    let context = Context::default();
    let output = translate(read(&context)?, steps, format, options);
    release(context, options);
    output.or_else(|error| match refusals::is_refusal(&error) && options.print_after.is_none() {
        true => Err(refusals::complete(error, read(&Context::default())?, route, format, options)),
        false => Err(error),
    })
}

/// Only lowering tells a built-in from an undefined function. So for other formats, SPIR-V is written on trial.
fn check_undefined(inputs: &[Input], format: Format, options: &Options) -> Result<()> {
    if options.no_undefined && !format.is_spirv() {
        let mut trial = Options { print_after: None, ..options.clone() };
        trial.set("spirv-ext", "+all")?;
        link(inputs, Format::Spirv, &trial)?;
    }
    Ok(())
}

/// Checks that each constant that the options set is one of a SPIR-V input.
fn check_spec_constants(inputs: &[Input], options: &Options) -> Result<()> {
    if options.spec_constants.is_empty() {
        return Ok(());
    }
    let mut declared = Summary::default();
    for input in inputs.iter().filter(|input| is_spirv(input.bytes)) {
        declared.spec_constants.extend(Summary::of(&load(input.bytes)?)?.spec_constants);
    }
    declared.check_spec_constants(options)
}

fn is_spirv(input: &[u8]) -> bool {
    words::is_binary(input) || text::is_text(input)
}

fn read_llvm<'cx>(cx: &'cx Context, input: &[u8], format: Format) -> Result<Module<'cx>> {
    let unwanted = if format.is_llvm() { &[][..] } else { &HINTS_FOR_LLVM };
    llvm::read::read(cx, input, unwanted).map_err(|error| foreign::explain_not_llvm(input, error))
}

fn read_spirv<'cx>(cx: &'cx Context, input: &[u8], options: &Options) -> Result<Module<'cx>> {
    spirv::read::read(cx, load(input)?.words(), options)
}

fn release<T>(memory: T, options: &Options) {
    if options.leak_memory {
        std::mem::forget(memory);
    }
}

/// The words of a module in either form.
fn load(input: &[u8]) -> Result<Binary<'_>> {
    if text::is_text(input) {
        let words = text::parse(input).map_err(|why| Error::new(ErrorKind::InvalidModule, why.to_string()));
        return Ok(Binary::from_words(words.map_err(|error| foreign::explain_not_spirv(input, error))?)?);
    }
    Binary::parse(input).map_err(|why| foreign::explain_not_spirv(input, why.into()))
}

/// Takes a module that has been read along a route, and writes it.
fn translate(mut module: Module, route: &[&[Step]], format: Format, options: &Options) -> Result<Output> {
    let mut options = options.clone();
    let for_format = |error: Error| if format == Format::OpenClC { error.without_extension_help() } else { error };
    let bytes = match pipeline::run(route, &mut module, &mut options).map_err(for_format)? {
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
            let written = spirv::write::write(module, options)?;
            spirv::read::check_written(&Binary::from_words(written.head())?)?;
            // The copy below takes the memory of the bodies.
            module.functions.iter_mut().for_each(|(_, function)| function.body = None);
            match format {
                Format::Spirv => Ok(words::join_as_bytes(&written.parts())),
                _ => encode(&Binary::from_words(written.parts().concat())?, format),
            }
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
