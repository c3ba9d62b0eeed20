//! Debug information that is damaged at random, and some that nests deeply.

use std::fmt::Write;

use spirv::Op as Code;

use crate::options::DebugInfoSet;
use crate::spirv::words::{Binary, to_bytes};
use crate::{ErrorKind, Format, Options, from_llvm, from_spirv};

const SETS: [DebugInfoSet; 4] =
    [DebugInfoSet::OpenCl100, DebugInfoSet::Legacy, DebugInfoSet::Shader100, DebugInfoSet::Shader200];
const SAMPLES: [&str; 3] = [
    include_str!("../../../../lit-tests/debug-info/debug-types.ll"),
    include_str!("../../../../lit-tests/debug-info/debug-expressions.ll"),
    include_str!("../../../../lit-tests/debug-info/debug-fortran.ll"),
];
/// How often each sample is damaged in each set.
const ROUNDS: usize = 60;
/// The place of an `OpExtInst`'s result, and of its number, which its operands follow.
const RESULT: usize = 2;
const NUMBER: usize = 4;

fn to_spirv(text: &str, debug_info: DebugInfoSet) -> Vec<u8> {
    from_llvm(text.as_bytes(), Format::Spirv, &Options { debug_info, ..Options::default() }).unwrap().bytes
}

/// Takes the way back, and has LLVM verify the result.
fn verified(spirv: &[u8]) -> Result<(), crate::Error> {
    let bitcode = from_spirv(spirv, Format::LlvmBitcode, &Options::default())?.bytes;
    let reread = from_llvm(&bitcode, Format::LlvmText, &Options::default()).expect("LLVM accepts the module");
    assert_eq!(reread.warnings, [""; 0]);
    Ok(())
}

#[test]
fn damage_is_refused_or_gives_what_llvm_accepts() {
    let mut state = 7u64;
    let mut random = |bound: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % bound
    };
    let (mut accepted, mut refused) = (0, 0);
    for (sample, set) in SAMPLES.into_iter().flat_map(|sample| SETS.map(|set| (sample, set))) {
        let bytes = to_spirv(sample, set);
        let binary = Binary::parse(&bytes).unwrap();
        let debug = binary.instructions().map(Result::unwrap).filter(|raw| raw.opcode == Code::ExtInst as u32);
        let debug: Vec<_> = debug.map(|raw| raw.offset..raw.offset + 1 + raw.words.len()).collect();
        let places: Vec<_> = debug.iter().flat_map(|words| words.clone().skip(NUMBER)).collect();
        for _ in 0..ROUNDS {
            let mut words = binary.words().to_vec();
            for _ in 0..1 + random(2) {
                words[places[random(places.len())]] = match random(4) {
                    0 => random(40) as u32,
                    1 => words[places[random(places.len())]],
                    _ => words[debug[random(debug.len())].start + RESULT],
                };
            }
            match verified(&to_bytes(&words)) {
                Ok(()) => accepted += 1,
                Err(error) => {
                    assert_eq!(error.kind(), ErrorKind::InvalidModule, "{error}");
                    assert!(error.to_string().contains('%'), "{error}");
                    refused += 1;
                }
            }
        }
    }
    assert!(accepted > 100 && refused > 100, "{accepted} accepted, {refused} refused");
}

#[test]
fn a_long_chain_of_structs_survives() {
    const LINKS: usize = 1000;
    const FIRST: usize = 10;
    let mut text = format!(
        "target triple = \"spir64\"\n!llvm.dbg.cu = !{{!0}}\n!llvm.module.flags = !{{!1}}\n\
         !0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: \"a\", directory: \"\"), \
         globals: !{{!2}})\n!1 = !{{i32 2, !\"Debug Info Version\", i32 3}}\n\
         !2 = !DIGlobalVariableExpression(var: !3, expr: !DIExpression())\n\
         !3 = distinct !DIGlobalVariable(name: \"g\", type: !{FIRST})\n"
    );
    for link in 0..LINKS {
        let (own, next) = (FIRST + link, FIRST + (link + 1) % LINKS);
        let pointer = format!("!DIDerivedType(tag: DW_TAG_pointer_type, baseType: !{next})");
        let member = format!("!DIDerivedType(tag: DW_TAG_member, name: \"to{next}\", baseType: {pointer})");
        let head = format!("!{own} = distinct !DICompositeType(tag: DW_TAG_structure_type, name: \"s{own}\"");
        writeln!(text, "{head}, elements: !{{{member}}})").unwrap();
    }
    for set in SETS {
        let back = from_spirv(&to_spirv(&text, set), Format::LlvmText, &Options::default()).unwrap().bytes;
        assert_eq!(String::from_utf8(back).unwrap().matches("DW_TAG_member").count(), LINKS, "{set:?}");
    }
}
