//! `--validate`: runs SPIRV-Tools' validator.

use std::io::{self, Seek, Write};
use std::process::{Command, Output};

use llvm_spirv_rs::{ErrorKind, summarize};

use super::{Failure, tell};

/// Checks a binary against the version that it declares.
pub fn validate(binary: &[u8]) -> Result<(), Failure> {
    let summary = summarize(binary)?;
    if !summary.unregistered.is_empty() {
        tell(&format!("warning: not validated: spirv-val does not know {}", summary.unregistered.join(", ")));
        return Ok(());
    }
    let output = run_validator(binary, summary.version)
        .map_err(|error| Failure::new(format!("--validate cannot run spirv-val, from SPIRV-Tools: {error}")))?;
    if output.status.success() {
        return Ok(());
    }
    Err(Failure {
        status: ErrorKind::InvalidModule.exit_status(),
        message: format!("spirv-val rejects the module:\n{}", String::from_utf8_lossy(&output.stderr).trim_end()),
    })
}

fn run_validator(binary: &[u8], (major, minor): (u8, u8)) -> io::Result<Output> {
    let mut module = tempfile::tempfile()?;
    module.write_all(binary)?;
    module.rewind()?;
    Command::new("spirv-val").args(["--target-env", &format!("spv{major}.{minor}"), "-"]).stdin(module).output()
}
