//! Tests of the text forms.

use super::*;
use crate::spirv::words::{Binary, Header, first_word, push_string};

const HEADER: &str = "119734787 65536 0 9 0 \n";

fn binary(words: &[u32]) -> Binary<'static> {
    Binary::from_words(words.to_vec()).unwrap()
}

fn parsed(body: &str) -> Binary<'static> {
    binary(&parse(format!("{HEADER}{body}").as_bytes()).unwrap())
}

fn reprinted(body: &str) -> String {
    let text = String::from_utf8(print(&parsed(body)).unwrap()).unwrap();
    text.strip_prefix(HEADER).unwrap().to_owned()
}

#[test]
fn named_operands_come_back_as_written() {
    let body = "2 Capability FPGARegINTEL \n\
        5 ExtInstImport 1 \"OpenCL.std\" \n\
        7 ExtInstImport 2 \"NonSemantic.AuxData\" \n\
        5 Decorate 3 LinkageAttributes \"f\" Export \n\
        5 Decorate 3 HostAccessINTEL 1 \"old\" \n\
        5 Decorate 3 HostAccessINTEL ReadINTEL \"new\" \n\
        6 ExtInst 4 5 1 fabs 6 \n\
        6 ExtInst 4 7 2 NonSemanticAuxDataFunctionAttribute 3 \n";
    assert_eq!(reprinted(body), body);
}

#[test]
fn counts_the_bound_and_the_order_of_sections_are_repaired() {
    let body = "9 TypeVoid 20 ; a comment\n\n1 Name 20 \"void\"";
    assert_eq!(parsed(body).header.bound, 21);
    let opcodes: Vec<_> = parsed(body).instructions().map(|each| each.unwrap().opcode).collect();
    assert_eq!(opcodes, [Op::Name as u32, Op::TypeVoid as u32]);
}

#[test]
fn every_short_string_of_awkward_bytes_survives() {
    const ALPHABET: &[u8] = b"\\\"\n\r; \xff";
    for index in 0..ALPHABET.len().pow(4) {
        let letter = |place| ALPHABET[index / ALPHABET.len().pow(place) % ALPHABET.len()];
        let mut operands = vec![1];
        push_string(&mut operands, &[0, 1, 2, 3].map(letter));
        let header = Header { version: grammar::VERSION_1_0, generator: 0, bound: 2, schema: 0 };
        let first = first_word(Op::String as u32, operands.len()).unwrap();
        let words = [&header.words()[..], &[first], &operands].concat();
        assert_eq!(parse(&print(&binary(&words)).unwrap()).unwrap(), words);
    }
}

#[test]
fn a_byte_order_mark_and_other_line_ends_change_nothing() {
    let clean = format!("; a comment\n{HEADER}4 String 1 \"a\nb\"\n2 TypeVoid 2\n");
    for line_end in ["\r\n", "\r"] {
        let saved = format!("\u{feff}{}", clean.replace('\n', line_end));
        assert!(is_text(saved.as_bytes()));
        assert_eq!(parse(saved.as_bytes()).unwrap(), parse(clean.as_bytes()).unwrap());
    }
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (body, expected) in [
        ("\n2 TypeVod 1", "line 3: unknown instruction \"TypeVod\""),
        ("2 Capability Kernal", "line 2: unknown Capability \"Kernal\""),
        ("2 TypeVoid 4294967296", "line 2: expected a number below 2^32, found \"4294967296\""),
        ("3 Name 1 \"a\n\n", "line 2: a string has no closing quote"),
        ("TypeVoid 1", "line 2: expected a word count and an instruction's name"),
    ] {
        assert_eq!(parse(format!("{HEADER}{body}").as_bytes()).unwrap_err().to_string(), expected);
    }
}

#[test]
fn assembly_writes_literals_by_their_type() {
    let module = parsed(
        "4 TypeInt 1 64 0\n3 TypeFloat 2 32\n5 Constant 1 3 0 1\n4 Constant 2 4 1069547520\n\
         6 Switch 3 5 7 0 6\n5 Store 7 4 3 4",
    );
    let text = String::from_utf8(disassemble(&module).unwrap()).unwrap();
    let lines: Vec<_> = text.lines().map(str::trim).skip(7).collect();
    let expected = [
        "%3 = OpConstant %1 4294967296",
        "%4 = OpConstant %2 1.5",
        "OpSwitch %3 %5 7 %6",
        "OpStore %7 %4 Volatile|Aligned 4",
    ];
    assert_eq!(lines, expected);
}
