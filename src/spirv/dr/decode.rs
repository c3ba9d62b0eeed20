//! The words of one instruction to rspirv's typed operands.

use rspirv::dr::{Instruction, Operand};
use rustc_hash::FxHashMap;
use spirv::Op;

use crate::error::{Error, ErrorKind, Result};
use crate::grammar::{self, ExtInstSet, OperandKind};
use crate::spirv::words::{self, Operands, RawInstruction, split_string};

#[derive(Default)]
pub struct Decoder {
    /// The tokens met so far that rspirv lacks, each once.
    pub unknown: Vec<String>,
    sets: FxHashMap<u32, ExtInstSet>,
    /// How many words a literal takes, for each integer type of over one word and each value of such a type.
    wide_integers: FxHashMap<u32, usize>,
}

impl Decoder {
    /// `None` once any token has been unknown. Decoding may go on, to find the others.
    pub fn instruction(&mut self, raw: RawInstruction) -> Result<Option<Instruction>> {
        let (grammar, mut input) = (raw.grammar()?, raw.operands()?);
        let op = self.opcode(raw.opcode);
        // The first operand is the type of a value, or the selector of a switch.
        let width = raw.words.first().and_then(|id| self.wide_integers.get(id)).copied();
        if op == Some(Op::Switch) {
            input = input.with_number_words(width.unwrap_or(1));
        }
        let (mut result_type, mut result, mut operands) = (None, None, Vec::new());
        while let Some(operand) = input.next().transpose()? {
            match operand.kind {
                OperandKind::IdResultType => result_type = Some(operand.value),
                OperandKind::IdResult => result = Some(operand.value),
                OperandKind::LiteralExtInstInteger => {
                    input = self.extended_operands(&operands, operand.value, input.rest()).unwrap_or(input);
                    operands.push(Operand::LiteralExtInstInteger(operand.value));
                }
                _ => self.append(operand, &mut operands)?,
            }
        }
        match (op, result, &operands[..]) {
            (Some(Op::ExtInstImport), Some(id), [Operand::LiteralString(name)]) => {
                self.sets.extend(ExtInstSet::named(name).map(|set| (id, set)));
            }
            (Some(Op::TypeInt), Some(id), &[Operand::LiteralBit32(bits @ 33..), ..]) => {
                self.wide_integers.insert(id, bits.div_ceil(u32::BITS) as usize);
            }
            _ => self.wide_integers.extend(result.zip(width).filter(|_| grammar.has_result_type())),
        }
        Ok(op.filter(|_| self.unknown.is_empty()).map(|op| Instruction::new(op, result_type, result, operands)))
    }

    /// The core grammar takes them all for ids, but a set's own has literals too.
    fn extended_operands<'a>(&self, before: &[Operand], number: u32, words: &'a [u32]) -> Option<Operands<'a>> {
        let [Operand::IdRef(set)] = before else { return None };
        let grammar = self.sets.get(set)?.instruction(number)?.operands;
        Operands::new(grammar, words).all(|operand| operand.is_ok()).then(|| Operands::new(grammar, words))
    }

    fn append(&mut self, operand: words::Operand, operands: &mut Vec<Operand>) -> Result<()> {
        let words::Operand { kind, value, words } = operand;
        match (kind, words) {
            (OperandKind::IdRef, _) => operands.push(Operand::IdRef(value)),
            (OperandKind::IdScope, _) => operands.push(Operand::IdScope(value)),
            (OperandKind::IdMemorySemantics, _) => operands.push(Operand::IdMemorySemantics(value)),
            (OperandKind::LiteralString, _) => operands.push(Operand::LiteralString(string(words)?)),
            (OperandKind::LiteralSpecConstantOpInteger, _) => {
                operands.extend(self.opcode(value).map(Operand::LiteralSpecConstantOpInteger));
            }
            _ if grammar::is_enumeration(kind) => operands.extend(self.enumerant(kind, value)),
            (_, &[low, high]) => operands.push(Operand::LiteralBit64(u64::from(high) << 32 | u64::from(low))),
            _ => operands.extend(words.iter().copied().map(Operand::LiteralBit32)),
        }
        Ok(())
    }

    fn opcode(&mut self, opcode: u32) -> Option<Op> {
        let op = Op::from_u32(opcode);
        if let (None, Some(ours)) = (op, grammar::instruction(opcode)) {
            self.note_unknown(format!("Op{}", ours.standard_name));
        }
        op
    }

    fn enumerant(&mut self, kind: OperandKind, value: u32) -> Option<Operand> {
        let operand = typed(kind, value);
        if operand.is_none() {
            let parts = if grammar::is_mask(kind) { grammar::bits(value).collect() } else { vec![value] };
            for part in parts.into_iter().filter(|&part| typed(kind, part).is_none()) {
                let name = grammar::enumerant(kind, part).map_or(part.to_string(), |it| it.standard_name.to_owned());
                self.note_unknown(format!("{kind:?} {name}"));
            }
        }
        operand
    }

    fn note_unknown(&mut self, token: String) {
        if !self.unknown.contains(&token) {
            self.unknown.push(token);
        }
    }
}

fn string(words: &[u32]) -> Result<String> {
    String::from_utf8(split_string(words)?.0).map_err(|why| {
        let text = why.as_bytes().escape_ascii();
        Error::new(ErrorKind::InvalidModule, format!("the string \"{text}\" is not UTF-8"))
    })
}

/// A kind, its variant of `Operand` and its type in the `spirv` crate all have one name.
macro_rules! typed_operands {
    (masks: $($mask:ident)*; enumerations: $($enumeration:ident)*;) => {
        fn typed(kind: OperandKind, value: u32) -> Option<Operand> {
            match kind {
                $(OperandKind::$mask => spirv::$mask::from_bits(value).map(Operand::$mask),)*
                $(OperandKind::$enumeration => spirv::$enumeration::from_u32(value).map(Operand::$enumeration),)*
                _ => None,
            }
        }
    };
}

typed_operands! {
    masks: CooperativeMatrixOperands CooperativeMatrixReduce FPFastMathMode FragmentShadingRate FunctionControl
        ImageOperands KernelProfilingInfo LoopControl MatrixMultiplyAccumulateOperands MemoryAccess MemorySemantics
        RawAccessChainOperands RayFlags SelectionControl TensorAddressingOperands TensorOperands;
    enumerations: AccessQualifier AddressingModel BuiltIn Capability ComponentType CooperativeMatrixLayout
        CooperativeMatrixUse CooperativeVectorMatrixLayout Decoration Dim ExecutionMode ExecutionModel FPDenormMode
        FPEncoding FPOperationMode FPRoundingMode FunctionParameterAttribute GroupOperation HostAccessQualifier
        ImageChannelDataType ImageChannelOrder ImageFormat InitializationModeQualifier KernelEnqueueFlags LinkageType
        LoadCacheControl MemoryModel NamedMaximumNumberOfRegisters OverflowModes PackedVectorFormat QuantizationModes
        RayQueryCandidateIntersectionType RayQueryCommittedIntersectionType RayQueryIntersection SamplerAddressingMode
        SamplerFilterMode Scope SourceLanguage StorageClass StoreCacheControl TensorClampMode;
}
