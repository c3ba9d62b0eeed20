//! LLVM's parser makes the inputs here, so these need the feature `llvm`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::llvm::bitcode::bitstream::{Abbreviation, Bitstream, Field, Tail};
use crate::llvm::bitcode::cursor::{Block, BlockInfo, Entry, Record, top_level_blocks};
use crate::llvm::bitcode::records::{MAGIC, attribute, block, identification, inst, module, variable};
use crate::{Error, ErrorKind, Format, Options, from_llvm};

const SAMPLE: &str = include_str!("../../../lit-tests/llvm-input/Inputs/sample.ll");

fn translate(input: &[u8], format: Format) -> Result<Vec<u8>, Error> {
    from_llvm(input, format, &Options::default()).map(|output| output.bytes)
}

fn text_of(input: &[u8]) -> String {
    String::from_utf8(translate(input, Format::LlvmText).unwrap()).unwrap()
}

/// As LLVM writes it.
fn sample() -> Vec<u8> {
    let llvm = inkwell::context::Context::create();
    let text = inkwell::memory_buffer::MemoryBuffer::create_from_memory_range_copy(SAMPLE.as_bytes(), "sample");
    let bitcode = llvm.create_module_from_ir(text).unwrap().write_bitcode_to_memory();
    bitcode.as_slice().to_vec()
}

/// Copies bitcode. `edit` may change each record, given the kind of its block, and may write something before it.
fn rewrite(bitcode: &[u8], mut edit: impl FnMut(u32, &mut Record, &mut Bitstream)) -> Vec<u8> {
    fn copy(
        block: Block,
        outer: &BlockInfo,
        out: &mut Bitstream,
        edit: &mut dyn FnMut(u32, &mut Record, &mut Bitstream),
    ) {
        let (mut cursor, mut record, mut own) = (block.open(outer), Record::default(), None);
        out.enter_block(block.kind);
        loop {
            match cursor.next(&mut record).unwrap() {
                Entry::Block(inner) if inner.kind == BlockInfo::BLOCK => own = BlockInfo::read(inner).ok(),
                Entry::Block(inner) => copy(inner, own.as_ref().unwrap_or(outer), out, edit),
                Entry::Record if record.blob.is_empty() => {
                    edit(block.kind, &mut record, out);
                    out.record(record.code, &record.fields);
                }
                Entry::Record => {
                    let fields = &[Field::Variable(6); 2][..record.fields.len()];
                    let layout = Abbreviation { index: 0, code: record.code, fields, tail: Tail::Blob };
                    out.define(&layout);
                    out.abbreviated(&layout, &record.fields, record.blob);
                }
                Entry::End => return out.exit_block(),
            }
        }
    }
    let mut out = Bitstream::default();
    out.fixed(u32::from_le_bytes(MAGIC), 32);
    for block in top_level_blocks(&bitcode[MAGIC.len()..]).unwrap() {
        copy(block, &BlockInfo::default(), &mut out, &mut edit);
    }
    out.finish()
}

/// The sample as a later LLVM might write it.
fn from_the_future(mut edit: impl FnMut(u32, &mut Record, &mut Bitstream)) -> Vec<u8> {
    rewrite(&sample(), |block, record, out| match (block, record.code) {
        (block::IDENTIFICATION, identification::PRODUCER) => record.fields = b"LLVM31.1.0".map(u64::from).into(),
        _ => edit(block, record, out),
    })
}

#[test]
fn unknown_hints_are_skipped() {
    let later = from_the_future(|block, record, out| match (block, record.code) {
        (block::MODULE, module::TRIPLE) | (block::FUNCTION, inst::RETURN) => {
            out.enter_block(99);
            out.record(1, &[2, 3]);
            out.exit_block();
        }
        (block::MODULE, module::VARIABLE) if record.fields.len() > variable::ATTRIBUTES => record.fields.push(7),
        (block::MODULE, module::FUNCTION) | (block::METADATA, 15..=28) => record.fields.extend([0, 7]),
        (block::ATTRIBUTE_GROUPS, _) => record.fields.extend([attribute::FLAG, 200, attribute::INTEGER, 201, 7]),
        (block::FUNCTION, inst::CAST) => record.fields.push(1 << 20),
        _ => {}
    });
    assert_eq!(text_of(&later), text_of(&sample()));
}

#[test]
fn anything_else_unknown_is_refused_with_the_producer_and_the_record() {
    type Edit = fn(&mut Record);
    let cases: [(u32, Option<u32>, Edit, &str); 6] = [
        (block::FUNCTION, Some(inst::STORE), |it| it.code = 90, "instruction 90\n  in function @"),
        (block::FUNCTION, Some(inst::LOAD), |it| it.fields.push(1), "field 1\n  in function @"),
        (block::TYPES, Some(3), |it| it.code = 90, "type 90\n  at a record of code 90 in block 17"),
        (block::CONSTANTS, Some(4), |it| it.code = 90, "constant 90\n  at a record of code 90 in block 11"),
        (block::MODULE, Some(module::TRIPLE), |it| it.code = 90, "record 90\n  at a record of code 90 in block 8"),
        (block::ATTRIBUTE_GROUPS, None, |it| it.fields.extend([attribute::TYPE, 200, 0]), "with a type 200"),
    ];
    for (kind, code, edit, expected) in cases {
        let later = from_the_future(|block, record, _| {
            if block == kind && code.is_none_or(|code| code == record.code) {
                edit(record);
            }
        });
        let message = translate(&later, Format::Spirv).unwrap_err().to_string();
        assert!(message.contains(expected) && message.contains("\"LLVM31.1.0\""), "{message}");
    }
}

#[test]
fn a_wrapper_and_padding_change_nothing() {
    let bitcode = sample();
    let header = [0x0B17_C0DE, 0, 20, bitcode.len() as u32, 0].map(u32::to_le_bytes).concat();
    assert_eq!(text_of(&[&header, &bitcode, &b"what follows is not read"[..]].concat()), text_of(&bitcode));
    assert_eq!(text_of(&[&bitcode, &[0; 64][..]].concat()), text_of(&bitcode));
}

#[test]
fn a_damaged_record_gives_an_error_or_a_module() {
    let (bitcode, mut records) = (sample(), 0);
    let is_of_interest = |block| !matches!(block, block::IDENTIFICATION | block::METADATA_KINDS | 21);
    rewrite(&bitcode, |block, _, _| records += u64::from(is_of_interest(block)));
    let mut state = 1u64;
    let mut below = |bound: u64| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) % bound.max(1)
    };
    let (mut refusals, mut faults) = (0, Vec::new());
    for round in 0..600 {
        let mut left = below(records) + 1;
        let damaged = rewrite(&bitcode, |block, record, _| {
            left = left.wrapping_sub(is_of_interest(block).into());
            if left == 0 && is_of_interest(block) {
                let at = below(record.fields.len() as u64) as usize;
                match (below(8), record.fields.get_mut(at)) {
                    (0, _) => record.code = below(67) as u32,
                    (1, _) | (_, None) => record.fields.truncate(at),
                    (2, Some(field)) => *field = u64::MAX >> below(64),
                    (3, Some(field)) => *field = below(40),
                    (_, Some(field)) => *field ^= 1 << below(4),
                }
            }
        });
        if let Err(error) = translate(&damaged, Format::Spirv) {
            faults.extend((error.kind() == ErrorKind::Internal).then(|| format!("round {round}: {error}")));
            refusals += 1;
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(refusals > 100);
}

#[test]
fn bitcode_that_is_cut_short_is_refused() {
    let bitcode = translate(&sample(), Format::LlvmBitcode).unwrap();
    for length in (4..bitcode.len()).step_by(7) {
        assert_eq!(translate(&bitcode[..length], Format::Spirv).unwrap_err().kind(), ErrorKind::UnreadableIr);
    }
}

fn modules_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let modules = paths.flat_map(|path| if path.is_dir() { modules_under(&path) } else { vec![path] });
    modules.filter(|path| path.extension().is_some_and(|extension| extension == "ll")).collect()
}

#[test]
fn what_is_written_is_read_back_the_same() {
    let (mut compared, mut differences) = (0, Vec::new());
    for path in modules_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("lit-tests")) {
        let source = fs::read(&path).unwrap();
        // Some tests are of refusals, or hold several modules.
        let Ok(bitcode) = translate(&source, Format::LlvmBitcode) else { continue };
        let (read_back, written) = (text_of(&bitcode), text_of(&source));
        if read_back != written {
            let first = read_back.lines().zip(written.lines()).find(|(a, b)| a != b);
            differences.push(format!("{}: {first:?}", path.display()));
        }
        compared += 1;
    }
    assert!(differences.is_empty(), "{differences:#?}");
    assert!(compared > 100);
}
