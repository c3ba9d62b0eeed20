//! Holds what rspirv assembles to the words of our writer, for the modules of the lit tests.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use llvm_spirv_rs::rspirv::binary::Assemble;
use llvm_spirv_rs::rspirv::dr::{self, Operand};
use llvm_spirv_rs::{ErrorKind, Format, Options, from_llvm, from_rspirv, from_spirv, summarize, to_rspirv};

use crate::{options, words};

const LIT_TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/lit-tests");
const OPENCL_C: &str = "-x cl -cl-std=CL2.0 --target=spir64";
const CUDA: &str = "-x cuda --cuda-device-only --cuda-gpu-arch=sm_70 --cuda-feature=+ptx70 -nocudainc -nocudalib \
    -include cuda/Inputs/cuda.h";

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

/// The file, or the parts that `split-file` makes of it, each with its name.
fn parts<'a>(name: &'a str, text: &'a str) -> Vec<(&'a str, String)> {
    let mut parts = vec![(name, String::new())];
    for line in text.lines() {
        match [";--- ", "#--- ", "//--- "].iter().find_map(|mark| line.strip_prefix(mark)) {
            Some(name) => parts.push((name, String::new())),
            None => parts.last_mut().unwrap().1.extend([line, "\n"]),
        }
    }
    parts
}

/// The options of each of a test's commands, after a set that lets most modules translate.
fn option_sets(text: &str) -> Vec<Options> {
    let settings = |line: &str| -> Vec<(String, String)> {
        let flags = line.split_whitespace().filter(|word| word.starts_with('-')).map(|it| it.trim_start_matches('-'));
        let pairs = flags.map(|flag| flag.split_once('=').unwrap_or((flag, "true")));
        let known = pairs.filter(|&(name, value)| name != "print-after" && Options::default().set(name, value).is_ok());
        known.map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
    };
    let commands = text.lines().filter(|line| line.contains("RUN:") || line.contains("DEFINE:"));
    let forward = commands.flat_map(|line| line.split(['|', '&'])).filter(|command| !command.contains(" -r "));
    let distinct: BTreeSet<_> = forward.filter(|command| command.contains("llvm-spirv")).map(settings).collect();
    let given = distinct.iter().map(|set| options(&set.iter().map(|(a, b)| (&**a, &**b)).collect::<Vec<_>>()));
    [options(&[("spirv-ext", "+all")])].into_iter().chain(given).collect()
}

/// `None` for a source that needs flags of its own.
fn compile(language: &str, source: &str) -> Option<Vec<u8>> {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(source.as_bytes()).unwrap();
    let mut clang = Command::new("clang-22");
    clang.current_dir(LIT_TESTS).args(language.split(' ')).args(["-O1", "-emit-llvm", "-c", "-o", "-"]);
    let done = clang.args(source.contains(" -g ").then_some("-g")).arg(file.path()).output().expect("clang-22");
    done.status.success().then_some(done.stdout)
}

/// The SPIR-V that our writer makes of a part of a test. Many are meant to be refused.
fn written(name: &str, part: &str, option_sets: &[Options]) -> HashSet<Vec<u8>> {
    let llvm = match name.rsplit('.').next() {
        Some("ll") => Some(part.as_bytes().to_vec()),
        Some("cl") => compile(OPENCL_C, part),
        Some("cu") => compile(CUDA, part),
        Some("spt" | "spvasm") => {
            from_spirv(part.as_bytes(), Format::LlvmBitcode, &Options::default()).ok().map(|it| it.bytes)
        }
        _ => None,
    };
    let Some(llvm) = llvm else { return HashSet::new() };
    option_sets.iter().filter_map(|options| from_llvm(&llvm, Format::Spirv, options).ok()).map(|it| it.bytes).collect()
}

/// Words alone do not show a literal that is taken for an id.
fn assert_ids_are_defined(module: &dr::Module, name: &str) {
    let defined: HashSet<u32> = module.all_inst_iter().filter_map(|it| it.result_id).collect();
    for instruction in module.all_inst_iter() {
        let mut ids = instruction.operands.iter().filter_map(Operand::id_ref_any);
        assert!(ids.all(|id| defined.contains(&id)), "{name}: {instruction:?}");
    }
}

/// A refusal must name tokens that the module has and that rspirv's own tables lack.
fn assert_names_unknown_tokens(spirv: &[u8], message: &str, name: &str) {
    if message.contains("NonSemantic.AuxData") {
        return assert!(summarize(spirv).unwrap().instruction_sets.iter().any(|set| set == "NonSemantic.AuxData"));
    }
    let assembly = String::from_utf8(from_spirv(spirv, Format::SpirvAssembly, &Options::default()).unwrap().bytes);
    let tokens = message.strip_prefix("rspirv does not know ").unwrap_or_else(|| panic!("{name}: {message}"));
    for token in tokens.split(", ") {
        assert!(assembly.as_ref().unwrap().contains(token.rsplit(' ').next().unwrap()), "{name}: {token}");
    }
    assert!(dr::load_bytes(spirv).is_err(), "{name}: {message}");
}

/// Whether rspirv knows its tokens.
fn check(spirv: &[u8], name: &str) -> bool {
    let built = match to_rspirv(spirv, &Options::default()) {
        Ok(built) => built,
        Err(error) => {
            assert_eq!(error.kind(), ErrorKind::Unsupported, "{name}: {error}");
            assert_names_unknown_tokens(spirv, error.message(), name);
            return false;
        }
    };
    let module = built.value.module();
    assert!(module.assemble() == words(spirv), "{name}: rspirv assembles other words");
    assert!(from_rspirv(&module, Format::Spirv, &Options::default()).unwrap().bytes == spirv, "{name}");
    assert_ids_are_defined(&module, name);
    true
}

#[test]
fn rspirv_assembles_the_words_of_our_writer() {
    let (mut equal, mut refused) = (0, 0);
    for path in files(LIT_TESTS.as_ref()).iter().filter(|path| !path.iter().any(|folder| folder == "expected")) {
        let Ok(text) = fs::read_to_string(path) else { continue };
        let option_sets = option_sets(&text);
        for (name, part) in parts(path.to_str().unwrap(), &text) {
            for spirv in written(name, &part, &option_sets) {
                *if check(&spirv, &format!("{}: {name}", path.display())) { &mut equal } else { &mut refused } += 1;
            }
        }
    }
    println!("{equal} modules are equal, and {refused} have what rspirv lacks");
    assert!(equal > 400 && refused > 10 && refused < equal / 8, "{equal} equal, {refused} refused");
}
