//! The command line: the only code that touches files, prints or exits.

mod arguments;
mod command;
mod files;
mod reports;
mod request;
mod response_files;
#[allow(unsafe_code)]
mod signals;
mod validate;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use llvm_spirv_rs::{
    Error, ErrorKind, Format, Input, Options, Output, from_llvm, from_spirv, link, regularize, select_variants,
    summarize,
};

use request::{Mode, Request, STANDARD_STREAM};
use validate::validate;

/// Why the command stops.
struct Failure {
    status: u8,
    message: String,
}

impl Failure {
    fn new(message: impl Into<String>) -> Self {
        Self { status: 1, message: message.into() }
    }

    /// Options that make no sense together.
    fn clash(message: impl Into<String>) -> Self {
        Self { status: ErrorKind::InvalidArgument.exit_status(), message: message.into() }
    }

    fn in_file(mut self, path: &Path) -> Self {
        if path != Path::new(STANDARD_STREAM) {
            self.message += &format!("\n  input: {}", path.display());
        }
        self
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { status: error.kind().exit_status(), message: error.to_string() }
    }
}

/// Gives the exit status. The first argument is the program's name.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let Err(failure) = run(arguments.into_iter()) else { return 0 };
    tell(failure.message.trim_end());
    failure.status
}

/// Writes a line to standard error. If that is closed, there is nowhere to complain.
fn tell(message: &str) {
    writeln!(io::stderr(), "{message}").ok();
}

/// Prints the warnings, and returns the rest.
fn warn(output: Output) -> Vec<u8> {
    output.warnings.iter().for_each(|warning| tell(&format!("warning: {warning}")));
    output.bytes
}

fn run(arguments: impl Iterator<Item = OsString>) -> Result<(), Failure> {
    let print = |text: String| files::write(Path::new(STANDARD_STREAM), text.as_bytes());
    let mut command = command::command();
    let arguments = arguments::normalize(&command, response_files::expand(arguments)?);
    let release = arguments.first().and_then(|program| arguments::release_in_name(program));
    let matches = match command.try_get_matches_from_mut(arguments) {
        Ok(matches) => matches,
        Err(error) if error.use_stderr() => return Err(Failure::new(error.to_string())),
        Err(help) => return print(help.to_string()),
    };
    if matches.get_many::<String>("spirv-ext").into_iter().flatten().any(|list| list == "help") {
        return print(reports::extensions());
    }
    let request = Request::new(&matches, release)?;
    if matches.get_flag("version") {
        return print(reports::version(request.options.llvm_version));
    }
    if request.links { files::write(&request.output, &link_inputs(&request)?) } else { carry_out(&request) }
}

fn link_inputs(request: &Request) -> Result<Vec<u8>, Failure> {
    let Request { inputs: paths, format, options, .. } = request;
    let contents = paths.iter().map(|path| files::read(path)).collect::<Result<Vec<_>, _>>()?;
    let name = |path: &PathBuf| match path.to_string_lossy() {
        name if name != STANDARD_STREAM => name.into_owned(),
        _ if paths.len() > 1 => "standard input".to_owned(),
        _ => String::new(),
    };
    let names: Vec<String> = paths.iter().map(name).collect();
    let inputs: Vec<Input> = names.iter().zip(&contents).map(|(name, bytes)| Input { name, bytes }).collect();
    if request.validate && !format.is_spirv() {
        for (path, bytes) in paths.iter().zip(&contents) {
            validate_input(bytes).map_err(|failure| failure.in_file(path))?;
        }
    }
    translate(request, |format| link(&inputs, format, options))
}

fn carry_out(request: &Request) -> Result<(), Failure> {
    let in_input = |failure: Failure| failure.in_file(&request.inputs[0]);
    let mut input = files::read(&request.inputs[0])?;
    if let Some(device) = &request.device {
        input = select_variants(&input, device).map_err(|error| in_input(error.into()))?;
    }
    let output = produce(request, &input).map_err(in_input)?;
    if let Some(path) = &request.selected_output {
        files::write(path, &input)?;
    }
    files::write(&request.output, &output)
}

fn produce(request: &Request, input: &[u8]) -> Result<Vec<u8>, Failure> {
    let Request { mode, format, options, .. } = request;
    if request.validate && !mode.reads_llvm() {
        validate_input(input)?;
    }
    Ok(match mode {
        Mode::Forward => translate(request, |format| from_llvm(input, format, options))?,
        Mode::Regularize => translate(request, |format| regularize(input, format, options))?,
        Mode::Reverse | Mode::Convert => warn(from_spirv(input, *format, options)?),
        Mode::Report if request.json => summarize(input)?.to_json()?.into_bytes(),
        Mode::Report => reports::declarations(&summarize(input)?).into_bytes(),
        Mode::SpecConstantInfo => reports::spec_constants(&summarize(input)?).into_bytes(),
    })
}

fn validate_input(input: &[u8]) -> Result<(), Failure> {
    validate(&from_spirv(input, Format::Spirv, &Options::default())?.bytes)
}

/// Runs a translation that may call LLVM, and validates the SPIR-V that it writes if that is asked for.
fn translate(request: &Request, write: impl Fn(Format) -> Result<Output, Error>) -> Result<Vec<u8>, Failure> {
    #[cfg(feature = "llvm")]
    signals::report_crashes();
    if !(request.validate && request.format.is_spirv()) {
        return Ok(warn(write(request.format)?));
    }
    let binary = warn(write(Format::Spirv)?);
    validate(&binary)?;
    Ok(from_spirv(&binary, request.format, &Options::default())?.bytes)
}
