//! Prepares LLVM text of any release for the parser of LLVM 22, which knows only its own and trusts its input.
//!
//! Every line keeps its number. Nothing here judges the text: what cannot be followed is left for the parser.

mod expressions;
mod floats;
pub mod lexer;
mod nesting;
mod respell;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use crate::error::{Error, ErrorKind, Result};

/// The release of the parser.
const PARSER: u32 = 22;
/// The last release whose spellings are known.
const NEWEST: u32 = 23;

pub struct Prepared<'a> {
    original: &'a [u8],
    /// What the parser is to read.
    pub text: Cow<'a, [u8]>,
}

/// Refuses only text that is nested too deeply.
pub fn prepare(original: &[u8]) -> Result<Prepared<'_>> {
    let respelt = respell::respell(original)?;
    let text = if respelt.has_dropped_expressions { expressions::hoist(&respelt.text).into() } else { respelt.text };
    Ok(Prepared { original, text })
}

impl Prepared<'_> {
    /// The error for a complaint of the parser, which is `[FILE:]LINE:COLUMN: [error: ]MESSAGE`.
    pub fn explain(&self, complaint: &str) -> Error {
        let complaint = complaint.lines().next().unwrap_or_default();
        let message = match split_place(complaint) {
            Some((line, column, cause)) if self.keeps_columns(line) => format!(" at {line}:{column}: {cause}"),
            Some((line, _, cause)) => format!(" at line {line}: {cause}"),
            None => format!(": {complaint}"),
        };
        let error = Error::new(ErrorKind::UnreadableIr, format!("invalid LLVM IR{message}"));
        let help = match producer(self.original) {
            Some(PARSER) => return error,
            Some(release) if release > NEWEST => {
                format!(
                    "the text is from LLVM {release}, which is newer than the {NEWEST} that can be read; pass bitcode"
                )
            }
            Some(release) => format!("if this is valid text for LLVM {release}, pass that release's bitcode"),
            None => format!("if the text is valid for another LLVM, such as one newer than {NEWEST}, pass bitcode"),
        };
        error.with_help(help)
    }

    /// A respelling is never shorter than what it replaces.
    fn keeps_columns(&self, line: usize) -> bool {
        let length = |text: &[u8]| text.split(|&byte| byte == b'\n').nth(line.saturating_sub(1)).map(<[u8]>::len);
        length(self.original) == length(&self.text)
    }
}

fn split_place(complaint: &str) -> Option<(usize, usize, &str)> {
    let (place, cause) = complaint.split_once(": ")?;
    let mut numbers = place.rsplit(':').map(str::parse);
    let (column, line) = (numbers.next()?.ok()?, numbers.next()?.ok()?);
    Some((line, column, cause.strip_prefix("error: ").unwrap_or(cause)))
}

/// The release of the clang that `!llvm.ident` names.
fn producer(text: &[u8]) -> Option<u32> {
    let text = String::from_utf8_lossy(text);
    text.rsplit_once("clang version ")?.1.split_once('.')?.0.parse().ok()
}
