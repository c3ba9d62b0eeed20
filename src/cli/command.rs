//! The options that the command takes, and their help. It depends on clap alone, since the man page and the shell
//! completions are made from it too.

use std::path::PathBuf;

use clap::{Arg, ArgAction, Command, value_parser};

const EXAMPLES: &str = "\
Examples:
  llvm-spirv-rs kernel.bc -o kernel.spv                 LLVM IR to SPIR-V
  llvm-spirv-rs kernel.ll --spirv-ext=+all --validate   with extensions, checked by spirv-val
  llvm-spirv-rs a.bc b.spv libc.a -o program.spv        link a program
  llvm-spirv-rs -r kernel.spv -o kernel.bc              SPIR-V to bitcode
  llvm-spirv-rs -r -S kernel.spv -o -                   SPIR-V to LLVM text, on standard output
  llvm-spirv-rs cuda.ll --emit=opencl-c                 CUDA device code to OpenCL C

Every option takes one dash or two, and @FILE stands for the arguments in FILE.
Run as llvm-spirv-N, the command implies --llvm-version N.";

/// Steps of the Khronos translator that have no counterpart here.
const IGNORED: [&str; 5] = [
    "spirv-lower-const-expr",
    "spirv-erase-cl-md",
    "spirv-expand-step",
    "spirv-debug",
    "spirv-verify-regularize-passes",
];

pub fn command() -> Command {
    Command::new("llvm-spirv-rs")
        .about("Translates LLVM IR to SPIR-V and back")
        .after_help(EXAMPLES)
        .args_override_self(true)
        .next_line_help(true)
        .args(general())
        .next_help_heading("What to do (the default is LLVM IR to SPIR-V)")
        .args(modes())
        .next_help_heading("Output form")
        .args(forms())
        .next_help_heading("What to keep")
        .args(choices())
        .next_help_heading("Both directions")
        .args(both_directions())
        .next_help_heading("Writing SPIR-V")
        .args(writing_spirv())
        .next_help_heading("Reading SPIR-V")
        .args(reading_spirv())
        .next_help_heading("Function variants (with -r)")
        .args(function_variants())
        .args(IGNORED.map(|name| switch(name, "").hide(true)))
        .arg(switch("spirv-use-llvm-backend-target", "").hide(true))
}

/// The options that go to `Options::set` as they are.
pub fn translation_options() -> impl Iterator<Item = Arg> {
    choices().into_iter().chain(both_directions()).chain(writing_spirv()).chain(reading_spirv())
}

fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).action(ArgAction::SetTrue)
}

fn valued(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).value_name(value).allow_hyphen_values(true)
}

/// An option whose value needs the `=`, and is `bare` without it.
fn optionally_valued(arg: Arg, bare: &'static str) -> Arg {
    arg.num_args(0..=1).require_equals(true).default_missing_value(bare)
}

fn general() -> [Arg; 3] {
    [
        Arg::new("input")
            .value_name("INPUT")
            .value_parser(value_parser!(PathBuf))
            .action(ArgAction::Append)
            .help("LLVM IR, SPIR-V, or archives of them; several are linked. Without any, or with -, standard input"),
        valued(
            "output",
            "FILE",
            "Where to write; - is standard output. Default: the first INPUT with another extension",
        )
        .short('o')
        .value_parser(value_parser!(PathBuf)),
        switch("version", "Print the version"),
    ]
}

fn modes() -> [Arg; 6] {
    [
        switch("reverse", "Translate SPIR-V to LLVM IR").short('r'),
        switch("regularize", "Only rewrite LLVM IR into what SPIR-V can say").short('s'),
        switch("to-text", "Convert a SPIR-V binary to .spt"),
        switch("to-binary", "Convert .spt to a SPIR-V binary"),
        switch("spirv-print-report", "Print a SPIR-V module's version, models, capabilities and extensions"),
        switch("spec-const-info", "Print a SPIR-V module's specialisation constants"),
    ]
}

fn forms() -> [Arg; 6] {
    [
        valued("emit", "KIND", "What to write. From SPIR-V, spirv rewrites it for the version and the extensions")
            .value_parser(["spirv", "llvm", "opencl-c"]),
        switch("llvm-text", "Write LLVM IR as text, not bitcode").short('S'),
        switch("spirv-text", "Write SPIR-V as .spt"),
        switch("spirv-tools-dis", "Write SPIR-V as SPIRV-Tools assembly"),
        switch("json", "Print the report as JSON, with all that a host needs to launch the kernels")
            .requires("spirv-print-report"),
        switch("validate", "Run spirv-val on the SPIR-V that is written or read, and write nothing if it fails"),
    ]
}

fn choices() -> [Arg; 3] {
    [
        valued("kernel", "NAME,...", "Keep only these kernels, and what they reach").action(ArgAction::Append),
        switch("strip-debug", "Drop debug information"),
        switch("no-undefined", "Fail if anything that is used stays undefined, and list it"),
    ]
}

fn both_directions() -> [Arg; 10] {
    [
        valued(
            "spirv-ext",
            "+NAME,-NAME,+all,-all|help",
            "Allow or forbid extensions, from left to right. Writing starts with none, reading with all",
        )
        .action(ArgAction::Append),
        valued("spirv-max-version", "1.0..1.6", "The highest SPIR-V version; the lowest that suffices is written"),
        switch("spirv-preserve-auxdata", "Carry the attributes and metadata of functions and variables"),
        switch("preserve-ocl-kernel-arg-type-metadata-through-string", "Carry kernel arguments' type names"),
        switch("spirv-emit-function-ptr-addr-space", "Put function pointers in the CodeSectionINTEL address space"),
        switch("spirv-mem2reg", "Promote local variables to values"),
        switch("split-structs", "Split local variables of mixed struct type into one variable for each scalar type"),
        optionally_valued(
            valued("cuda-host-sets", "NAME,...", "Let the host set __constant__ variables that have a value"),
            "",
        )
        .action(ArgAction::Append),
        switch("cuda-portable-warps", "Run warps in local memory, for any shape of block and any device"),
        valued("print-after", "STEP", "Stop after a step of the pipeline, and print the IR").hide(true),
    ]
}

fn writing_spirv() -> [Arg; 6] {
    [
        optionally_valued(
            valued("spirv-allow-unknown-intrinsics", "PREFIX,...", "Import intrinsics that have no translation"),
            "",
        )
        .action(ArgAction::Append),
        valued("spirv-ext-inst", "OpenCL.std|none", "Whether llvm.fmuladd becomes mad (the default) or two operations"),
        optionally_valued(
            valued("spirv-replace-fmuladd-with-ocl-mad", "true|false", "Deprecated form of --spirv-ext-inst"),
            "true",
        ),
        valued("spirv-fp-contract", "on|off|fast", "Fuse floating-point operations as the IR says, never, or always"),
        valued(
            "spirv-debug-info-version",
            "ocl-100|legacy|nonsemantic-shader-100|nonsemantic-shader-200",
            "The instruction set for debug information",
        ),
        switch("spirv-allow-extra-diexpressions", "Keep DWARF operations that the debug set lacks"),
    ]
}

fn reading_spirv() -> [Arg; 7] {
    [
        valued("llvm-version", "N", "Write IR that LLVM N reads, or fail. Default: the oldest that fits, from 14"),
        valued("spirv-target-env", "CL1.2|CL2.0|SPV-IR", "The names of built-in functions"),
        valued("spirv-builtin-format", "function|global", "The form of built-in variables"),
        valued("spirv-addrspace-map", "FROM:TO,...", "Give SPIR's address spaces, 0 to 9, other numbers")
            .action(ArgAction::Append),
        valued(
            "spirv-function-program-addrspace",
            "N",
            "The address space of functions. Default: that of private memory",
        ),
        switch("spirv-gen-kernel-arg-name-md", "Add kernel_arg_name metadata"),
        valued("spec-const", "ID:TYPE:VALUE ...", "Set specialisation constants. Types: i1 i8 i16 i32 i64 f16 f32 f64")
            .action(ArgAction::Append),
    ]
}

fn function_variants() -> [Arg; 8] {
    let number = |name, help| valued(name, "N", help).value_parser(value_parser!(u32));
    let list = |name, help| number(name, help).value_name("N,...").value_delimiter(',').action(ArgAction::Append);
    [
        switch("fnvar-spec-enable", "Keep the variants that suit the device below; what is not given suits all"),
        number("fnvar-category", "The device's category"),
        number("fnvar-family", "The device's family"),
        number("fnvar-arch", "The device's architecture"),
        number("fnvar-target", "The target instruction set"),
        list("fnvar-features", "The target's features"),
        list("fnvar-capabilities", "The SPIR-V capabilities that the device has"),
        valued("fnvar-spv-out", "FILE", "Also write the SPIR-V that is left").value_parser(value_parser!(PathBuf)),
    ]
}
