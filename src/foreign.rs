//! Says what a file is, when it is not what a reader wanted.

use crate::error::Error;
use crate::spirv::{text, words};

const DECOMPRESS: &str = "decompress it first";
const FOR_DEVICE: &str = "compile for the device alone, to bitcode: clang --target=spir64 -emit-llvm -c";
const UNBUNDLE: &str = "take the device's code out with clang-offload-bundler --unbundle, \
                        or compile with --offload-device-only --no-gpu-bundle-output";

/// How a kind of file starts, what it is, and what to do with it.
const SIGNATURES: &[(&[u8], &str, &str)] = &[
    (b"\x7FELF", "an ELF file", FOR_DEVICE),
    (b"\xCF\xFA\xED\xFE", "a Mach-O file", FOR_DEVICE),
    (b"\x64\x86", "a COFF object", FOR_DEVICE),
    (b"\0asm", "WebAssembly", FOR_DEVICE),
    (b"\x50\xED\x55\xBA", "a CUDA fat binary", "compile with clang --cuda-device-only -emit-llvm"),
    (b"__CLANG_OFFLOAD_BUNDLE__", "an offload bundle", UNBUNDLE),
    (b"CCOB", "a compressed offload bundle", UNBUNDLE),
    (b"\x10\xFF\x10\xAD", "an offload binary", "take the device's code out with llvm-offload-binary"),
    (b"\x1F\x8B", "compressed with gzip", DECOMPRESS),
    (b"\xFD7zXZ\0", "compressed with xz", DECOMPRESS),
    (b"\x28\xB5\x2F\xFD", "compressed with zstd", DECOMPRESS),
    (b"BZh", "compressed with bzip2", DECOMPRESS),
    (b"PK\x03\x04", "a zip archive", "unpack it first"),
    (b"ML\xEFR", "MLIR bytecode", "convert it with mlir-translate --mlir-to-llvmir"),
    (b"version https://git-lfs", "a Git LFS pointer", "fetch the file itself with git lfs pull"),
    (b"\xFF\xFE", "text in UTF-16", "save it as UTF-8"),
    (b"\xFE\xFF", "text in UTF-16", "save it as UTF-8"),
];

/// A text is what the first line that starts in one of these ways makes it.
const LINE_STARTS: &[(&[&str], Kind)] = &[
    (&["; ModuleID", "source_filename", "target ", "define ", "declare ", "attributes #", "@", "!0"], Kind::Llvm),
    (&[".version "], Kind::Other("PTX", "compile the CUDA source with clang --cuda-device-only -emit-llvm")),
    (&["kernel", "__kernel", "#pragma OPENCL"], Kind::Other("OpenCL C source", COMPILE)),
    (&["#include", "#define", "#pragma", "#if", "__attribute__", "__global__", "__device__", "template"], C_SOURCE),
    (&["typedef ", "struct ", "static ", "extern ", "inline ", "void ", "int ", "return "], C_SOURCE),
    (&["<!DOCTYPE", "<!doctype", "<html"], Kind::Other("a web page", "download the file itself")),
];
const COMPILE: &str = "compile it first: clang --target=spir64 -emit-llvm -c";
const C_SOURCE: Kind = Kind::Other("source code in OpenCL C, C or C++", COMPILE);

const UNSEEN: [(char, &str); 2] = [
    ('\u{A0}', "a no-break space: replace it with a plain one"),
    ('\u{1B}', "a terminal's colour code: save the text without colours"),
];

#[derive(Clone, Copy)]
enum Kind {
    Llvm,
    Spirv,
    /// What it is, and what to do with it.
    Other(&'static str, &'static str),
}

fn kind(input: &[u8]) -> Option<Kind> {
    if words::is_binary(input) || text::is_text(input) {
        return Some(Kind::Spirv);
    }
    if input.starts_with(b"BC\xC0\xDE") || input.starts_with(b"\xDE\xC0\x17\x0B") {
        return Some(Kind::Llvm);
    }
    if let Some(&(_, what, help)) = SIGNATURES.iter().find(|(start, ..)| input.starts_with(start)) {
        return Some(Kind::Other(what, help));
    }
    if input.contains(&0) {
        return None;
    }
    let text = String::from_utf8_lossy(input);
    if text.contains("__CLANG_OFFLOAD_BUNDLE____START__") {
        return Some(Kind::Other("an offload bundle", UNBUNDLE));
    }
    text.trim_start_matches('\u{FEFF}').lines().map(str::trim_start).find_map(|line| {
        LINE_STARTS.iter().find(|(starts, _)| starts.iter().any(|start| line.starts_with(start))).map(|row| row.1)
    })
}

/// Whether the input is meant to be LLVM IR or SPIR-V.
pub fn is_module(input: &[u8]) -> bool {
    matches!(kind(input), Some(Kind::Llvm | Kind::Spirv))
}

/// Points to a character that came with pasted text, and that an editor does not show.
fn explain_unseen(input: &[u8], error: Error) -> Error {
    let text = str::from_utf8(input).ok().filter(|text| !text.contains('\0')).unwrap_or_default();
    let help = text.lines().zip(1..).find_map(|(line, number)| {
        let code = line.split(['"', ';']).next()?;
        let (_, what) = UNSEEN.iter().find(|(character, _)| code.contains(*character))?;
        Some(format!("line {number} has {what}"))
    });
    help.into_iter().fold(error, Error::with_help)
}

/// The error of a reader of LLVM IR, or a better one if the input is something else.
pub fn explain_not_llvm(input: &[u8], error: Error) -> Error {
    let (what, help) = match kind(input) {
        Some(Kind::Spirv) => ("SPIR-V", "pass -r to translate it to LLVM IR, or --emit=spirv to rewrite it"),
        Some(Kind::Other(what, help)) => (what, help),
        Some(Kind::Llvm) | None => return explain_unseen(input, error),
    };
    Error::new(error.kind(), format!("the input is {what}, not LLVM IR")).with_help(help)
}

/// The error of a reader of SPIR-V, which callers know by its words, with what the input is instead.
pub fn explain_not_spirv(input: &[u8], error: Error) -> Error {
    let (what, help) = match kind(input) {
        Some(Kind::Spirv) => return explain_unseen(input, error),
        Some(Kind::Llvm) => ("LLVM IR", "leave out -r, or any other mode, to translate it to SPIR-V"),
        Some(Kind::Other(what, help)) => (what, help),
        None => return error.with_help("the input is neither a SPIR-V binary nor .spt text in UTF-8"),
    };
    error.with_help(format!("the input is {what}: {help}"))
}
