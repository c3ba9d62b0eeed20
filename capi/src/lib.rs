//! The C API. `include/llvm_spirv.h` is generated from this crate.

mod result;

use std::borrow::Cow;
use std::ffi::{CStr, c_char, c_int};
use std::slice;

use llvm_spirv_rs::{Error, Format, Input, Options, Output};

use result::Failure;
pub use result::{LlvmSpirvError, LlvmSpirvResult, llvm_spirv_error, llvm_spirv_free};

/// A SPIR-V binary.
pub const LLVM_SPIRV_FORMAT_SPIRV: u32 = 0;
/// SPIR-V in the Khronos translator's `.spt` form.
pub const LLVM_SPIRV_FORMAT_SPIRV_TEXT: u32 = 1;
/// SPIR-V in the assembly language of SPIRV-Tools.
pub const LLVM_SPIRV_FORMAT_SPIRV_ASSEMBLY: u32 = 2;
/// LLVM bitcode.
pub const LLVM_SPIRV_FORMAT_LLVM_BITCODE: u32 = 3;
/// LLVM IR as text.
pub const LLVM_SPIRV_FORMAT_LLVM_TEXT: u32 = 4;
/// OpenCL C source.
pub const LLVM_SPIRV_FORMAT_OPENCL_C: u32 = 5;

/// An option of the command line, such as `{"spirv-max-version", "1.2"}`. A switch takes `"true"` or `"false"`.
#[repr(C)]
pub struct LlvmSpirvOption {
    /// The name, without dashes.
    pub name: *const c_char,
    /// The value.
    pub value: *const c_char,
}

/// One of the things to link.
#[repr(C)]
pub struct LlvmSpirvInput {
    /// What messages call it, such as the name of its file.
    pub name: *const c_char,
    /// LLVM IR or SPIR-V in any form, or an archive of those.
    pub data: *const u8,
    /// The length of the data, in bytes.
    pub size: usize,
}

/// The version of the library, such as `"0.1.0"`. `LLVM_SPIRV_VERSION` is that of the header.
#[unsafe(no_mangle)]
pub extern "C" fn llvm_spirv_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// 1 if the library was built with LLVM. If 0, it refuses LLVM text, and bitcode older than LLVM 14.
#[unsafe(no_mangle)]
pub extern "C" fn llvm_spirv_has_llvm() -> c_int {
    cfg!(feature = "llvm").into()
}

/// Translates LLVM IR, given as bitcode or text, into one of the `LLVM_SPIRV_FORMAT_` forms.
///
/// # Safety
/// `input` must point to `size` bytes and `options` to `option_count` options. Either may be null if its count is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn llvm_spirv_from_llvm(
    input: *const u8,
    size: usize,
    format: u32,
    options: *const LlvmSpirvOption,
    option_count: usize,
) -> LlvmSpirvResult {
    // SAFETY: the caller's promise.
    unsafe { translate(llvm_spirv_rs::from_llvm, array(input, size), format, array(options, option_count)) }.into()
}

/// Translates SPIR-V, given as a binary, as `.spt` text or as assembly, into one of the `LLVM_SPIRV_FORMAT_` forms.
///
/// # Safety
/// As for `llvm_spirv_from_llvm`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn llvm_spirv_from_spirv(
    input: *const u8,
    size: usize,
    format: u32,
    options: *const LlvmSpirvOption,
    option_count: usize,
) -> LlvmSpirvResult {
    // SAFETY: the caller's promise.
    unsafe { translate(llvm_spirv_rs::from_spirv, array(input, size), format, array(options, option_count)) }.into()
}

/// Links modules and archives into one program, and writes that in one of the `LLVM_SPIRV_FORMAT_` forms.
/// A lone SPIR-V module is rewritten for the version and the extensions that the options allow.
///
/// # Safety
/// `inputs` must point to `input_count` inputs, each with a name that ends with a NUL and with `size` bytes of data.
/// The options are as for `llvm_spirv_from_llvm`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn llvm_spirv_link(
    inputs: *const LlvmSpirvInput,
    input_count: usize,
    format: u32,
    options: *const LlvmSpirvOption,
    option_count: usize,
) -> LlvmSpirvResult {
    let link = |inputs: Vec<(Cow<str>, &[u8])>, format, options: &Options| {
        let inputs: Vec<Input> = inputs.iter().map(|(name, bytes)| Input { name, bytes }).collect();
        llvm_spirv_rs::link(&inputs, format, options)
    };
    // SAFETY: the caller's promise.
    unsafe {
        let read = |input: &LlvmSpirvInput| Ok((text(input.name, "an input's name")?, array(input.data, input.size)?));
        let inputs = array(inputs, input_count).and_then(|inputs| inputs.iter().map(read).collect());
        translate(link, inputs, format, array(options, option_count)).into()
    }
}

/// Describes a SPIR-V module and its kernels in JSON, as `--spirv-print-report --json` does.
///
/// # Safety
/// `input` must point to `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn llvm_spirv_summarize(input: *const u8, size: usize) -> LlvmSpirvResult {
    // SAFETY: the caller's promise.
    match unsafe { array(input, size) }.and_then(|input| Ok(llvm_spirv_rs::summarize(input)?.to_json()?)) {
        Ok(json) => LlvmSpirvResult::success(json.as_bytes(), &[]),
        Err(failure) => Err(failure).into(),
    }
}

/// # Safety
/// `start` must be null or point to `count` items.
unsafe fn array<'a, T>(start: *const T, count: usize) -> Result<&'a [T], Failure> {
    match count {
        0 => Ok(&[]),
        _ if start.is_null() => Err(Failure::Misuse("an array is null, and its length is not 0".into())),
        // SAFETY: the caller's promise.
        _ => Ok(unsafe { slice::from_raw_parts(start, count) }),
    }
}

/// # Safety
/// `start` must be null, or the start of a string that ends with a NUL.
unsafe fn text<'a>(start: *const c_char, what: &str) -> Result<Cow<'a, str>, Failure> {
    if start.is_null() {
        return Err(Failure::Misuse(format!("{what} is null")));
    }
    // SAFETY: the caller's promise.
    Ok(unsafe { CStr::from_ptr(start) }.to_string_lossy())
}

/// # Safety
/// The strings of each setting must be null or end with a NUL.
unsafe fn translate<T>(
    translation: impl FnOnce(T, Format, &Options) -> Result<Output, Error>,
    input: Result<T, Failure>,
    format: u32,
    settings: Result<&[LlvmSpirvOption], Failure>,
) -> Result<Output, Failure> {
    let format = match format {
        LLVM_SPIRV_FORMAT_SPIRV => Format::Spirv,
        LLVM_SPIRV_FORMAT_SPIRV_TEXT => Format::SpirvText,
        LLVM_SPIRV_FORMAT_SPIRV_ASSEMBLY => Format::SpirvAssembly,
        LLVM_SPIRV_FORMAT_LLVM_BITCODE => Format::LlvmBitcode,
        LLVM_SPIRV_FORMAT_LLVM_TEXT => Format::LlvmText,
        LLVM_SPIRV_FORMAT_OPENCL_C => Format::OpenClC,
        _ => return Err(Failure::Misuse("the format is not one of the LLVM_SPIRV_FORMAT_ values".into())),
    };
    let mut options = Options::default();
    for setting in settings? {
        // SAFETY: the caller's promise.
        let [name, value] = [setting.name, setting.value].map(|it| unsafe { text(it, "an option's name or value") });
        options.set(&name?, &value?)?;
    }
    Ok(translation(input?, format, &options)?)
}
