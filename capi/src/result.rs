//! What a call gives back, and the memory behind it.
//!
//! Results are returned by value, so a new field would break the programs that are already compiled. The causes of a
//! failure therefore hang off a pointer that is stored just before the text of the message.

use std::ffi::{CString, c_char, c_int};
use std::{iter, ptr};

use llvm_spirv_rs::{Error, ErrorKind, Output};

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

/// One cause of a failure, in parts. A part that is not known is null. Later releases may add fields at the end.
#[repr(C)]
pub struct LlvmSpirvError {
    /// The kind of cause, such as `"RequiresExtension"`. Never null.
    pub kind: *const c_char,
    /// What is wrong, without the place. Never null.
    pub message: *const c_char,
    /// The name of the `LlvmSpirvInput` that is wrong.
    pub input: *const c_char,
    /// The function in which it is wrong.
    pub function: *const c_char,
    /// The instruction that is wrong, as text.
    pub instruction: *const c_char,
    /// What the user can do about it.
    pub help: *const c_char,
    /// The names of the kernels that cannot be translated for this cause.
    pub kernels: *const *const c_char,
    /// How many there are.
    pub kernel_count: usize,
    /// The module's next cause of refusal.
    pub next: *const LlvmSpirvError,
}

/// The first cause of a failure, or null after a success. It lives until the result is released.
///
/// # Safety
/// `result` must be null, or point to a result from this library whose fields are unchanged.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn llvm_spirv_error(result: *const LlvmSpirvResult) -> *const LlvmSpirvError {
    // SAFETY: the caller's promise; a message that is not null comes from `Message::into_text`.
    let message = unsafe { result.as_ref().filter(|it| !it.message.is_null()).map(|it| &*Message::owning(it.message)) };
    message.and_then(|it| it.causes.first()).map_or(ptr::null(), ptr::from_ref)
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
            drop(Box::from_raw(Message::owning(result.message)));
        }
        (result.data, result.size, result.message) = (ptr::null_mut(), 0, ptr::null_mut());
    }
}

pub(crate) enum Failure {
    Translation(Error),
    /// An argument that only C can get wrong.
    Misuse(String),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Translation(error)
    }
}

/// The unit in which output is allocated, so that C can read it as words.
type Chunk = u128;

/// Enough for the bytes and a NUL.
fn chunks_for(size: usize) -> usize {
    size / size_of::<Chunk>() + 1
}

impl LlvmSpirvResult {
    pub(crate) fn success(output: &[u8], warnings: &[String]) -> Self {
        let data = Box::into_raw(vec![Chunk::default(); chunks_for(output.len())].into_boxed_slice()).cast();
        // SAFETY: the new allocation is longer than the output.
        unsafe { ptr::copy_nonoverlapping(output.as_ptr(), data, output.len()) };
        let message =
            if warnings.is_empty() { ptr::null_mut() } else { Message::default().into_text(&warnings.join("\n")) };
        Self { status: 0, data, size: output.len(), message }
    }

    fn failure(failure: Failure) -> Self {
        let mut message = Message::default();
        let (kind, text) = match failure {
            Failure::Translation(error) => {
                iter::once(&error).chain(error.others()).for_each(|cause| message.add(cause));
                (error.kind(), error.to_string())
            }
            Failure::Misuse(text) => {
                let cause = message.cause(ErrorKind::InvalidArgument, &text);
                message.causes.push(cause);
                (ErrorKind::InvalidArgument, text)
            }
        };
        Self { status: kind.exit_status().into(), data: ptr::null_mut(), size: 0, message: message.into_text(&text) }
    }
}

impl From<Result<Output, Failure>> for LlvmSpirvResult {
    fn from(outcome: Result<Output, Failure>) -> Self {
        outcome.map_or_else(Self::failure, |output| Self::success(&output.bytes, &output.warnings))
    }
}

/// Owns all that a result's message and its causes point to.
#[derive(Default)]
struct Message {
    /// The address of this struct, and then the text.
    buffer: Vec<u8>,
    causes: Vec<LlvmSpirvError>,
    strings: Vec<Vec<u8>>,
    kernel_lists: Vec<Vec<*const c_char>>,
}

const ADDRESS_BYTES: usize = size_of::<usize>();

impl Message {
    fn keep(&mut self, text: &str) -> *const c_char {
        let string = terminated(text);
        let start = string.as_ptr().cast();
        self.strings.push(string);
        start
    }

    fn cause(&mut self, kind: ErrorKind, text: &str) -> LlvmSpirvError {
        let (kind, message) = (self.keep(&format!("{kind:?}")), self.keep(text));
        let ([input, function, instruction, help], kernels, next) = ([ptr::null(); 4], ptr::null(), ptr::null());
        LlvmSpirvError { kind, message, input, function, instruction, help, kernels, kernel_count: 0, next }
    }

    fn add(&mut self, error: &Error) {
        let mut cause = self.cause(error.kind(), error.message());
        [cause.input, cause.function, cause.instruction, cause.help] =
            [error.input(), error.function(), error.instruction(), error.help()]
                .map(|part| part.map_or(ptr::null(), |text| self.keep(text)));
        let kernels: Vec<_> = error.kernels().iter().map(|name| self.keep(name)).collect();
        if !kernels.is_empty() {
            (cause.kernels, cause.kernel_count) = (kernels.as_ptr(), kernels.len());
        }
        self.kernel_lists.push(kernels);
        self.causes.push(cause);
    }

    fn into_text(mut self, text: &str) -> *mut c_char {
        let mut next = ptr::null();
        for cause in self.causes.iter_mut().rev() {
            cause.next = next;
            next = cause;
        }
        let owner = Box::leak(Box::new(self));
        let address = ptr::from_mut(owner).expose_provenance().to_ne_bytes();
        owner.buffer = [&address[..], &terminated(text)].concat();
        owner.buffer.as_mut_ptr().wrapping_add(ADDRESS_BYTES).cast()
    }

    /// # Safety
    /// `text` must come from [`Self::into_text`].
    unsafe fn owning(text: *const c_char) -> *mut Self {
        // SAFETY: the address is before the text, in the same buffer.
        ptr::with_exposed_provenance_mut(unsafe { text.sub(ADDRESS_BYTES).cast::<usize>().read_unaligned() })
    }
}

fn terminated(text: &str) -> Vec<u8> {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default().into_bytes_with_nul()
}
