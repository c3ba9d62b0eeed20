//! Tests that walk the grammar, and tests of the limits.

use rspirv::grammar::INSTRUCTION_TABLE;
use spirv::Op as Code;

use super::limits::ID_BOUND;
use crate::error::{Error, ErrorKind};
use crate::grammar::{self, OperandCursor, OperandKind};
use crate::ir::limits::NESTING;
use crate::spirv::words::{first_word, to_bytes};
use crate::{Format, Options, from_spirv};

const VOID: u32 = 1;
const SIGNATURE: u32 = 2;
/// The ids of some types. A value of each has the id that is [`VALUE`] higher.
const TYPES: [u32; 6] = [3, 4, 5, 6, 7, 8];
const INT: u32 = TYPES[0];
const VALUE: u32 = 10;
const FIRST_FREE: u32 = 30;

fn encode(opcode: u32, operands: &[u32]) -> Vec<u32> {
    [&[first_word(opcode, operands.len()).unwrap()], operands].concat()
}

fn op(code: Code, operands: &[u32]) -> Vec<u32> {
    encode(code as u32, operands)
}

/// A module with these definitions, and a function of one block with this code.
fn module(definitions: &[u32], code: &[u32]) -> Vec<u32> {
    let [int, float, boolean, vector, pointer, pair] = TYPES;
    let mut parts = vec![
        vec![spirv::MAGIC_NUMBER, grammar::VERSION_1_0, 0, FIRST_FREE, 0],
        op(Code::MemoryModel, &[spirv::AddressingModel::Physical64 as u32, spirv::MemoryModel::OpenCL as u32]),
        op(Code::TypeVoid, &[VOID]),
        op(Code::TypeFunction, &[SIGNATURE, VOID]),
        op(Code::TypeInt, &[int, 32, 0]),
        op(Code::TypeFloat, &[float, 32]),
        op(Code::TypeBool, &[boolean]),
        op(Code::TypeVector, &[vector, float, 4]),
        op(Code::TypePointer, &[pointer, spirv::StorageClass::CrossWorkgroup as u32, int]),
        op(Code::TypeStruct, &[pair, int, int]),
    ];
    parts.extend(TYPES.map(|ty| op(Code::ConstantNull, &[ty, ty + VALUE])));
    parts.extend([definitions.to_vec(), op(Code::Function, &[VOID, 20, 0, SIGNATURE]), op(Code::Label, &[21])]);
    parts.extend([code.to_vec(), op(Code::Return, &[]), op(Code::FunctionEnd, &[])]);
    parts.concat()
}

fn translate(words: &[u32]) -> Result<String, Error> {
    from_spirv(&to_bytes(words), Format::LlvmText, &Options::default())
        .map(|output| String::from_utf8(output.bytes).unwrap())
}

/// An instruction with the operands that it must have: `first` for the first id, `rest` for the other ids, and the
/// least of anything else.
fn sample(opcode: u32, ty: u32, [mut first, rest]: [u32; 2]) -> Vec<u32> {
    let known = grammar::instruction(opcode).unwrap();
    let (mut layout, mut words) = (OperandCursor::new(known.operands), Vec::new());
    while !layout.may_end() {
        let kind = layout.next_kind().unwrap();
        let word = match kind {
            OperandKind::IdResultType => ty,
            OperandKind::IdResult => FIRST_FREE,
            _ if grammar::is_id(kind) => std::mem::replace(&mut first, rest),
            _ => grammar::enumerants(kind).next().map_or(0, |first| first.value),
        };
        layout.accept(kind, word);
        words.push(word);
    }
    encode(opcode, &words)
}

#[test]
fn every_opcode_is_translated_or_refused_by_name() {
    let (mut translated, mut refused) = (Vec::new(), Vec::new());
    for known in (0..u16::MAX.into()).filter_map(grammar::instruction) {
        let mut works = false;
        for (ty, operands) in TYPES.into_iter().flat_map(|ty| [(ty, [ty, ty]), (ty, [INT, INT]), (ty, [TYPES[4], INT])])
        {
            let instruction = sample(known.opcode, ty, operands.map(|operand| operand + VALUE));
            match translate(&module(&[], &instruction)) {
                Ok(_) => works = true,
                Err(error) if error.message().contains("Unimplemented opcode") => {
                    assert!(error.message().contains(known.name), "{error}");
                    refused.push(known.name);
                    break;
                }
                Err(error) => assert_ne!(error.kind(), ErrorKind::Internal, "Op{}: {error}", known.name),
            }
        }
        translated.extend(works.then_some(known.name));
    }
    for name in ["SMod", "FMod", "CopyObject", "SizeOf", "BitCount", "AtomicIAdd", "GroupNonUniformBallot"] {
        assert!(translated.contains(&name), "Op{name}");
    }
    for name in ["DPdx", "Kill", "EmitVertex", "TraceRayKHR"] {
        assert!(refused.contains(&name), "Op{name}");
    }
    let kernel = spirv::Capability::Kernel;
    for row in INSTRUCTION_TABLE.iter().filter(|row| row.capabilities.contains(&kernel)) {
        assert!(!refused.contains(&row.opname), "Op{}", row.opname);
    }
}

#[test]
fn no_change_of_one_word_is_an_internal_error() {
    let [int, _, boolean, vector, pointer, _] = TYPES;
    let code = [
        op(Code::Load, &[int, 30, pointer + VALUE, 2, 4]),
        op(Code::IEqual, &[boolean, 31, 30, int + VALUE]),
        op(Code::Switch, &[30, 33, 7, 32]),
        op(Code::Label, &[32]),
        op(Code::VectorShuffle, &[vector, 34, vector + VALUE, vector + VALUE, 0, 1, 4, 5]),
        op(Code::PtrAccessChain, &[pointer, 35, pointer + VALUE, 30]),
        op(Code::CopyMemory, &[35, pointer + VALUE]),
        op(Code::BranchConditional, &[31, 32, 33]),
        op(Code::Label, &[33]),
        op(Code::Phi, &[int, 36, 30, 21, int + VALUE, 32]),
    ];
    let whole = module(&[], &code.concat());
    assert!(translate(&whole).unwrap().contains("phi i32"));
    for (place, word) in (0..whole.len()).flat_map(|place| (0..37).chain([u32::MAX]).map(move |word| (place, word))) {
        let mut damaged = whole.clone();
        damaged[place] = word;
        assert_ne!(translate(&damaged).err().map(|error| error.kind()), Some(ErrorKind::Internal), "{place}: {word}");
    }
}

#[test]
fn limits_are_refused_by_name() {
    let refusal = |words: &[u32]| translate(words).unwrap_err().message().to_owned();
    let mut unbounded = module(&[], &[]);
    unbounded[3] = u32::MAX;
    assert_eq!(refusal(&unbounded), format!("the id bound {} is over the limit of {ID_BOUND}", u32::MAX));

    let chain = |link: fn(u32, u32) -> Vec<u32>, length: u32| -> Vec<Vec<u32>> {
        (FIRST_FREE..FIRST_FREE + length).map(|id| link(id, if id == FIRST_FREE { INT } else { id - 1 })).collect()
    };
    let mut nested = chain(|id, inner| op(Code::TypeStruct, &[id, inner]), NESTING.most + 1);
    assert!(translate(&module(&nested[..NESTING.most as usize - 1].concat(), &[])).is_ok());
    assert!(refusal(&module(&nested.concat(), &[])).contains("nested more deeply than the limit"));
    nested.reverse();
    assert!(refusal(&module(&nested.concat(), &[])).contains("nested more deeply than the limit"));

    let doubling = chain(
        |id, inner| {
            [op(Code::TypeFunction, &[id + 100, inner, inner]), op(Code::TypePointer, &[id, 7, id + 100])].concat()
        },
        40,
    );
    assert!(refusal(&module(&doubling.concat(), &[])).contains("more parts than the limit"));
}
