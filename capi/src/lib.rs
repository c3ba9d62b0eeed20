//! The C API. `include/llvm_spirv.h` is generated from this file.

use std::borrow::Cow;
use std::ffi::{CStr, CString, c_char, c_int};
use std::{ptr, slice};

use llvm_spirv_rs::{Error, ErrorKind, Format, Input, Options, Output};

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

/// The outcome of a translation. Release it with `llvm_spirv_free`.
#[repr(C)]
pub struct LlvmSpirvResult {
    /// 0 for success, and otherwise the exit status that the command gives for the cause.
    pub status: c_int,
    /// The output, or null after a failure. It is aligned for any type, and a NUL follows it.
    pub data: *mut u8,
    /// The length of the output, in bytes.
    pub size: usize,
    /// What went wrong and where. After a success, the warnings, one a line, or null if there are none.
    pub message: *mut c_char,
}

/// The unit in which output is allocated, so that C can read it as words.
type Chunk = u128;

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

/// Releases the output and the message of a result, and sets them to null.
///
/// # Safety
/// `result` must be null, or point to a result from this library whose fields are unchanged.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn llvm_spirv_free(result: *mut LlvmSpirvResult) {
    // SAFETY: the pointers are null, or those that the conversion into a result made.
    unsafe {
        let Some(result) = result.as_mut() else { return };
        if !result.data.is_null() {
            drop(Box::from_raw(ptr::slice_from_raw_parts_mut(result.data.cast::<Chunk>(), chunks_for(result.size))));
        }
        if !result.message.is_null() {
            drop(CString::from_raw(result.message));
        }
        (result.data, result.size, result.message) = (ptr::null_mut(), 0, ptr::null_mut());
    }
}

struct Failure(ErrorKind, String);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error.kind(), error.to_string())
    }
}

fn invalid(message: &str) -> Failure {
    Failure(ErrorKind::InvalidArgument, message.to_owned())
}

impl LlvmSpirvResult {
    fn success(output: &[u8], warnings: &[String]) -> Self {
        let data = Box::into_raw(vec![Chunk::default(); chunks_for(output.len())].into_boxed_slice()).cast();
        // SAFETY: the new allocation is longer than the output.
        unsafe { ptr::copy_nonoverlapping(output.as_ptr(), data, output.len()) };
        let message = if warnings.is_empty() { ptr::null_mut() } else { c_string(&warnings.join("\n")) };
        Self { status: 0, data, size: output.len(), message }
    }
}

impl From<Result<Output, Failure>> for LlvmSpirvResult {
    fn from(outcome: Result<Output, Failure>) -> Self {
        match outcome {
            Ok(output) => Self::success(&output.bytes, &output.warnings),
            Err(Failure(kind, message)) => {
                Self { status: kind.exit_status().into(), data: ptr::null_mut(), size: 0, message: c_string(&message) }
            }
        }
    }
}

fn c_string(text: &str) -> *mut c_char {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default().into_raw()
}

/// Enough for the bytes and a NUL.
fn chunks_for(size: usize) -> usize {
    size / size_of::<Chunk>() + 1
}

/// # Safety
/// `start` must be null or point to `count` items.
unsafe fn array<'a, T>(start: *const T, count: usize) -> Result<&'a [T], Failure> {
    match count {
        0 => Ok(&[]),
        _ if start.is_null() => Err(invalid("an array is null, and its length is not 0")),
        // SAFETY: the caller's promise.
        _ => Ok(unsafe { slice::from_raw_parts(start, count) }),
    }
}

/// # Safety
/// `start` must be null, or the start of a string that ends with a NUL.
unsafe fn text<'a>(start: *const c_char, what: &str) -> Result<Cow<'a, str>, Failure> {
    if start.is_null() {
        return Err(invalid(&format!("{what} is null")));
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
        _ => return Err(invalid("the format is not one of the LLVM_SPIRV_FORMAT_ values")),
    };
    let mut options = Options::default();
    for setting in settings? {
        // SAFETY: the caller's promise.
        let [name, value] = [setting.name, setting.value].map(|it| unsafe { text(it, "an option's name or value") });
        options.set(&name?, &value?)?;
    }
    Ok(translation(input?, format, &options)?)
}
