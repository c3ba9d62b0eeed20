//! Rewrites arguments from the spellings of LLVM's tools into clap's.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::{Arg, ArgAction, Command};

/// LLVM's tools take one dash or two before any option, and `=true` or `=false` after any switch.
pub fn normalize(command: &Command, arguments: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments = arguments.into_iter();
    let mut normalized = Vec::from_iter(arguments.next());
    while let Some(argument) = arguments.next() {
        if argument == "--" {
            normalized.push(argument);
            break;
        }
        let Some(option) = argument.to_str().and_then(|text| text.strip_prefix("--").or(text.strip_prefix('-'))) else {
            normalized.push(argument);
            continue;
        };
        let (name, value) = option.split_once('=').map_or((option, None), |(name, value)| (name, Some(value)));
        let known = find(command, name);
        let is_switch = known.is_some_and(|arg| matches!(arg.get_action(), ArgAction::SetTrue));
        let dashes = if name.len() > 1 { "--" } else { "-" };
        match value {
            Some("false" | "0") if is_switch => {}
            Some("true" | "1") if is_switch => normalized.push(format!("{dashes}{name}").into()),
            _ => normalized.push(format!("{dashes}{option}").into()),
        }
        if value.is_none() && !is_switch && known.is_some_and(|arg| !arg.is_require_equals_set()) {
            normalized.extend(arguments.next());
        }
    }
    normalized.extend(arguments);
    normalized
}

fn find<'a>(command: &'a Command, name: &str) -> Option<&'a Arg> {
    let is_short = |arg: &Arg| arg.get_short().is_some_and(|short| name.chars().eq([short]));
    command.get_arguments().find(|arg| arg.get_long() == Some(name) || is_short(arg))
}

/// The `N` of a program named `llvm-spirv-N`.
pub fn release_in_name(program: &OsStr) -> Option<u32> {
    Path::new(program).file_name()?.to_str()?.strip_prefix("llvm-spirv-")?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn normalized(line: &str) -> String {
        let arguments = normalize(&crate::cli::command::command(), line.split(' ').map(OsString::from));
        arguments.join(OsStr::new(" ")).into_string().unwrap()
    }

    #[test]
    fn options_get_claps_dashes_and_values_keep_their_own() {
        assert_eq!(normalized("x -to-text --r --o=-a -"), "x --to-text -r -o=-a -");
        assert_eq!(normalized("x -spirv-ext -all -o -out -- -in"), "x --spirv-ext -all -o -out -- -in");
        assert_eq!(
            normalized("x -spirv-allow-unknown-intrinsics -to-text"),
            "x --spirv-allow-unknown-intrinsics --to-text"
        );
    }

    #[test]
    fn switches_take_a_truth_value() {
        assert_eq!(normalized("x -spirv-mem2reg=true -spirv-expand-step=false -r=1"), "x --spirv-mem2reg -r");
    }
}
