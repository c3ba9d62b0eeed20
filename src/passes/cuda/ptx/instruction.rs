//! One instruction, as its row sees it.
//!
//! A row takes the modifiers that it understands. If any is left over, the instruction is refused.

use super::rows::{self, Row};
use super::term::{Emitter, Term};
use super::types::PtxType;
use crate::ir::*;

#[derive(Clone)]
pub enum Source<'e> {
    Value(Term<'e>),
    /// A literal, which takes the type that the instruction gives it.
    Integer(i64),
    /// `{a, b}`
    Vector(Vec<Source<'e>>),
    /// `[base + offset]`
    Address(Term<'e>, i64),
}

/// A value for each destination. `None` if PTX has no such form, or if it has no exact translation.
pub type Results<'e> = Option<Vec<Term<'e>>>;

pub fn one(result: Term<'_>) -> Results<'_> {
    Some(vec![result])
}

pub struct Instruction<'e> {
    pub emit: Emitter<'e>,
    /// The name that its row has for it.
    pub opcode: &'static str,
    modifiers: Vec<&'e str>,
    types: Vec<PtxType>,
    pub sources: Vec<Source<'e>>,
    /// The carry flag, for the instructions that read it.
    pub carry_in: Option<Term<'e>>,
    pub carry_out: Option<Term<'e>>,
    /// Whether it is part of an `asm volatile`.
    pub is_volatile: bool,
}

impl<'e> Instruction<'e> {
    /// An instruction that has no sources yet, and its row.
    pub fn new(emit: Emitter<'e>, mnemonic: &'e str) -> Option<(&'static Row, Self)> {
        let types: Vec<PtxType> = mnemonic.split('.').filter_map(PtxType::parse).collect();
        let (row, opcode) = rows::find(mnemonic, types.first().is_some_and(|ty| ty.is_float()))?;
        let words = mnemonic[opcode.len()..].split('.').skip(1);
        let modifiers = words.filter(|word| PtxType::parse(word).is_none()).collect();
        let sources = Vec::new();
        Some((
            row,
            Self { emit, opcode, modifiers, types, sources, carry_in: None, carry_out: None, is_volatile: false },
        ))
    }

    pub fn expand(&mut self, row: &Row) -> Results<'e> {
        (row.expand)(self).filter(|_| self.modifiers.is_empty())
    }

    /// Whether a destination that is wider than the result gets its sign.
    pub fn has_signed_result(&self) -> bool {
        self.types.first().is_some_and(|ty| ty.is_signed())
    }

    /// Takes the first modifier that `meaning` knows.
    pub fn take_with<T>(&mut self, meaning: impl Fn(&'e str) -> Option<T>) -> Option<T> {
        let (index, meant) =
            self.modifiers.iter().enumerate().find_map(|(index, word)| Some((index, meaning(word)?)))?;
        self.modifiers.remove(index);
        Some(meant)
    }

    /// Takes one of the modifiers in a list with spaces.
    pub fn take_any(&mut self, words: &str) -> Option<&'e str> {
        self.take_with(|modifier| words.split(' ').any(|word| word == modifier).then_some(modifier))
    }

    pub fn has(&self, word: &str) -> bool {
        self.modifiers.contains(&word)
    }

    pub fn take(&mut self, word: &str) -> bool {
        self.take_any(word).is_some()
    }

    pub fn choose<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        self.take_with(|modifier| choices.iter().find(|(word, _)| *word == modifier).map(|&(_, meant)| meant))
    }

    pub fn types<const N: usize>(&self) -> Option<[PtxType; N]> {
        self.types[..].try_into().ok()
    }

    pub fn ty(&self) -> Option<PtxType> {
        self.types().map(|[ty]| ty)
    }

    /// Its only type, unless that is packed.
    pub fn scalar_type(&self) -> Option<PtxType> {
        self.ty().filter(|ty| ty.lanes == 1)
    }

    /// All the sources, in these types.
    pub fn read<const N: usize>(&self, types: [PtxType; N]) -> Option<[Term<'e>; N]> {
        self.read_all(&types)?.try_into().ok()
    }

    pub fn read_all(&self, types: &[PtxType]) -> Option<Vec<Term<'e>>> {
        (self.sources.len() == types.len()).then_some(())?;
        self.sources.iter().zip(types).map(|(source, &ty)| self.value(source, ty)).collect()
    }

    pub fn value(&self, source: &Source<'e>, ty: PtxType) -> Option<Term<'e>> {
        let (emit, storage) = (self.emit, ty.storage(self.emit.cx()));
        let is_wide_float = |ty| matches!(ty, TypeId::F32 | TypeId::F64);
        match *source {
            Source::Integer(value) if is_wide_float(storage) => Some(emit.term(emit.cx().float(storage, value as f64))),
            Source::Integer(value) if ty == PtxType::PREDICATE => Some(emit.term(emit.cx().bool(value != 0))),
            Source::Integer(value) => Some(emit.int(storage, value)),
            // A floating-point literal is converted, where a register is reinterpreted.
            Source::Value(term) if term.value.as_const().is_some() && is_wide_float(term.ty) && ty.is_float() => {
                let op = if storage == TypeId::F64 { CastOp::FpExt } else { CastOp::FpTrunc };
                is_wide_float(storage).then(|| term.cast(op, storage))
            }
            Source::Value(term) => term.fit(storage, false),
            Source::Vector(ref parts) => {
                let bits = ty.width() / parts.len() as u32;
                (matches!(parts.len(), 2 | 4) && bits >= 8).then_some(())?;
                let parts = parts.iter().map(|part| self.value(part, PtxType { bits, ..PtxType::U32 }));
                emit.pack(&parts.collect::<Option<Vec<_>>>()?).fit(storage, false)
            }
            Source::Address(..) => None,
        }
    }
}
