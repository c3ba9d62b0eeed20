//! `@FILE` stands for the arguments in that file, as it does for LLVM's tools.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use super::{Failure, files};

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

pub fn expand(mut arguments: impl Iterator<Item = OsString>) -> Result<Vec<OsString>, Failure> {
    let mut expanded = Vec::from_iter(arguments.next());
    append(&mut expanded, arguments.collect(), &mut Vec::new())?;
    Ok(expanded)
}

/// `open` has the files that the arguments come from, the outermost first.
fn append(expanded: &mut Vec<OsString>, arguments: Vec<OsString>, open: &mut Vec<PathBuf>) -> Result<(), Failure> {
    for argument in arguments {
        // Any other word that starts with @ may be the name of an input or an output.
        let Some(path) = argument.as_bytes().strip_prefix(b"@").map(as_path).filter(|path| path.exists()) else {
            expanded.push(argument);
            continue;
        };
        if open.iter().any(|outer| outer == path) {
            return Err(Failure::new(format!("the response file {} includes itself", path.display())));
        }
        open.push(path.to_owned());
        append(expanded, read(path)?, open)?;
        open.pop();
    }
    Ok(())
}

fn as_path(bytes: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(bytes))
}

fn read(path: &Path) -> Result<Vec<OsString>, Failure> {
    let mut text = files::read(path)?;
    text.dedup_by(|next, byte| [*byte, *next] == *b"\r\n");
    text.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    let fault = |what| Failure::new(format!("the response file {} {what}", path.display()));
    if text.contains(&0) {
        return Err(fault("is not text in UTF-8"));
    }
    let words = shlex::bytes::split(text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&text));
    Ok(words.ok_or_else(|| fault("ends inside a quotation"))?.into_iter().map(OsString::from_vec).collect())
}
