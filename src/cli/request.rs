//! Works out from the arguments what is to be done.

use std::path::{Path, PathBuf};

use clap::parser::ValueSource;
use clap::{ArgMatches, Id};
use llvm_spirv_rs::{Device, Format, Options};

use super::Failure;
use super::command::translation_options;

/// The path that stands for standard input or output.
pub const STANDARD_STREAM: &str = "-";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Forward,
    Regularize,
    Reverse,
    /// Changes only the form of SPIR-V.
    Convert,
    Report,
    SpecConstantInfo,
}

impl Mode {
    pub fn reads_llvm(self) -> bool {
        matches!(self, Self::Forward | Self::Regularize)
    }
}

const MODES: [(&str, Mode); 6] = [
    ("reverse", Mode::Reverse),
    ("regularize", Mode::Regularize),
    ("to-text", Mode::Convert),
    ("to-binary", Mode::Convert),
    ("spirv-print-report", Mode::Report),
    ("spec-const-info", Mode::SpecConstantInfo),
];

/// Pairs of options that cannot be given together, besides any two modes.
const CLASHES: [(&str, &str); 5] = [
    ("spirv-ext-inst", "spirv-replace-fmuladd-with-ocl-mad"),
    ("spirv-text", "spirv-tools-dis"),
    ("to-binary", "spirv-tools-dis"),
    ("regularize", "emit"),
    ("print-after", "validate"),
];

const FOR_ONE_INPUT: [&str; 6] =
    ["regularize", "to-text", "to-binary", "spirv-print-report", "spec-const-info", "fnvar-spec-enable"];

pub struct Request {
    pub mode: Mode,
    pub format: Format,
    /// At least one.
    pub inputs: Vec<PathBuf>,
    /// Whether the inputs may be of any kind, and SPIR-V among them is translated even to SPIR-V.
    pub links: bool,
    pub json: bool,
    pub output: PathBuf,
    pub options: Options,
    pub validate: bool,
    /// The device whose function variants are to be selected first.
    pub device: Option<Device>,
    /// Where the SPIR-V for that device goes.
    pub selected_output: Option<PathBuf>,
}

impl Request {
    /// `release` is the LLVM release in the program's name.
    pub fn new(matches: &ArgMatches, release: Option<u32>) -> Result<Self, Failure> {
        let mode = mode(matches)?;
        let format = format(matches, mode)?;
        let mut options = options(matches)?;
        options.llvm_version = options.llvm_version.or(release);
        let inputs = inputs(matches)?;
        let output = match matches.get_one::<PathBuf>("output") {
            Some(output) => output.clone(),
            None if is_given(matches, "print-after") => STANDARD_STREAM.into(),
            None => default_output(&inputs, mode, format)?,
        };
        let validate = matches.get_flag("validate");
        if validate && mode.reads_llvm() && !format.is_spirv() {
            return Err(Failure::clash("--validate needs SPIR-V as the input or the output"));
        }
        let (device, selected_output) = (device(matches, mode)?, matches.get_one("fnvar-spv-out").cloned());
        let links = match mode {
            _ if device.is_some() => false,
            Mode::Forward => {
                inputs.len() > 1 || ["emit", "kernel", "strip-debug"].iter().any(|it| is_given(matches, it))
            }
            Mode::Reverse => inputs.len() > 1 || format.is_spirv(),
            _ => false,
        };
        let json = matches.get_flag("json");
        Ok(Self { mode, format, inputs, links, json, output, options, validate, device, selected_output })
    }
}

fn inputs(matches: &ArgMatches) -> Result<Vec<PathBuf>, Failure> {
    let inputs: Vec<PathBuf> =
        matches.get_many("input").map_or(vec![STANDARD_STREAM.into()], |it| it.cloned().collect());
    match FOR_ONE_INPUT.into_iter().find(|name| inputs.len() > 1 && is_given(matches, name)) {
        Some(name) => Err(Failure::clash(format!("--{name} takes one input; link them first"))),
        None => Ok(inputs),
    }
}

fn is_given(matches: &ArgMatches, name: &str) -> bool {
    matches.value_source(name) == Some(ValueSource::CommandLine)
}

fn mode(matches: &ArgMatches) -> Result<Mode, Failure> {
    if is_given(matches, "spirv-use-llvm-backend-target") {
        return Err(Failure::new("--spirv-use-llvm-backend-target is not supported: LLVM's back end is not built in"));
    }
    let mut modes = MODES.iter().filter(|(name, _)| is_given(matches, name));
    let (first, second) = (modes.next(), modes.next());
    let clash = first.zip(second).map(|(first, second)| (first.0, second.0));
    match clash.or(CLASHES.into_iter().find(|(one, other)| is_given(matches, one) && is_given(matches, other))) {
        Some((one, other)) => Err(Failure::clash(format!("Cannot use --{one} with --{other}"))),
        None => Ok(first.map_or(Mode::Forward, |&(_, mode)| mode)),
    }
}

fn format(matches: &ArgMatches, mode: Mode) -> Result<Format, Failure> {
    let usual = if matches!(mode, Mode::Reverse | Mode::Regularize) { "llvm" } else { "spirv" };
    let kind = matches.get_one::<String>("emit").map_or(usual, String::as_str);
    let flag = |name| matches.get_flag(name);
    match kind {
        "llvm" | "opencl-c" if mode == Mode::Convert => Err(Failure::clash(format!("--emit={kind} needs -r"))),
        "llvm" | "opencl-c" if flag("spirv-tools-dis") => Err(Failure::clash("--spirv-tools-dis needs SPIR-V output")),
        "llvm" if flag("llvm-text") => Ok(Format::LlvmText),
        "llvm" => Ok(Format::LlvmBitcode),
        "opencl-c" => Ok(Format::OpenClC),
        _ if flag("llvm-text") => Err(Failure::clash("-S needs LLVM output; for SPIR-V as text, pass --spirv-text")),
        _ if flag("spirv-tools-dis") => Ok(Format::SpirvAssembly),
        _ if flag("to-text") || (flag("spirv-text") && !flag("to-binary")) => Ok(Format::SpirvText),
        _ => Ok(Format::Spirv),
    }
}

fn options(matches: &ArgMatches) -> Result<Options, Failure> {
    let mut options = Options::default();
    options.leak_memory = true;
    for option in translation_options().filter(|option| is_given(matches, option.get_id().as_str())) {
        let name = option.get_id().as_str();
        for value in matches.get_raw(name).into_iter().flatten() {
            options.set(name, &value.to_string_lossy()).map_err(|error| match name {
                // The Khronos translator has a status of their own for these two.
                "spirv-ext" | "spec-const" => Failure::from(error),
                _ => Failure::new(error.to_string()),
            })?;
        }
    }
    Ok(options)
}

fn device(matches: &ArgMatches, mode: Mode) -> Result<Option<Device>, Failure> {
    let mut given = matches.ids().map(Id::as_str).filter(|name| name.starts_with("fnvar-") && is_given(matches, name));
    let Some(name) = given.next() else { return Ok(None) };
    if mode != Mode::Reverse || !matches.get_flag("fnvar-spec-enable") {
        return Err(Failure::clash(format!("--{name} needs -r and --fnvar-spec-enable")));
    }
    let list = |name| matches.get_many(name).map(|numbers| numbers.copied().collect());
    let mut device = Device::default();
    device.category = matches.get_one("fnvar-category").copied();
    device.family = matches.get_one("fnvar-family").copied();
    device.architecture = matches.get_one("fnvar-arch").copied();
    device.target = matches.get_one("fnvar-target").copied();
    device.features = list("fnvar-features");
    device.capabilities = list("fnvar-capabilities");
    Ok(Some(device))
}

fn default_output(inputs: &[PathBuf], mode: Mode, format: Format) -> Result<PathBuf, Failure> {
    let input = &inputs[0];
    if input == Path::new(STANDARD_STREAM) || matches!(mode, Mode::Report | Mode::SpecConstantInfo) {
        return Ok(STANDARD_STREAM.into());
    }
    let extension = match format {
        Format::SpirvText => "spt",
        Format::SpirvAssembly => "spvasm",
        Format::LlvmBitcode => "bc",
        Format::LlvmText => "ll",
        Format::OpenClC => "cl",
        _ => "spv",
    };
    let infix = if mode == Mode::Regularize { "regularized." } else { "" };
    let output = input.with_extension(format!("{infix}{extension}"));
    if inputs.contains(&output) {
        let or_reverse = if mode == Mode::Forward && format.is_spirv() { ", or pass -r for LLVM IR" } else { "" };
        let path = output.display();
        return Err(Failure::clash(format!("the output would replace {path}; name it with -o{or_reverse}")));
    }
    Ok(output)
}
