//! Predicts the kind of each operand of an instruction from the operands before it.

use super::OperandKind::{self, IdRef, LiteralContextDependentNumber, LiteralInteger, PairIdRefLiteralInteger};
use super::{LogicalOperand, OperandQuantifier, bits, enumerant, instruction};

/// A cursor over an operand list of the grammar. It allocates nothing and holds no words, so it
/// serves decoding, parsing and building alike: for each operand at hand, ask [`Self::next_kind`],
/// then pass its first word to [`Self::accept`].
#[derive(Clone, Debug)]
pub struct OperandCursor {
    operands: &'static [LogicalOperand],
    /// What is left of the parameters of the last enumerant.
    parameters: &'static [LogicalOperand],
    /// The last mask, less the bits that have no parameters or whose parameters have begun.
    mask: (OperandKind, u32),
    second_of_pair: Option<OperandKind>,
    /// How many more pairs an enumerant has, whose first parameter gave their number.
    pairs_left: Option<u32>,
}

impl OperandCursor {
    pub fn new(operands: &'static [LogicalOperand]) -> Self {
        Self { operands, parameters: &[], mask: (IdRef, 0), second_of_pair: None, pairs_left: None }
    }

    /// The kind of the next operand, or `None` if no more may follow. Pairs come as two operands,
    /// and the literal of an `OpSwitch` case as a `LiteralContextDependentNumber`.
    pub fn next_kind(&mut self) -> Option<OperandKind> {
        if let Some(second) = self.second_of_pair.take() {
            return Some(second);
        }
        if self.parameters.is_empty()
            && let Some(bit) = bits(self.mask.1).next()
        {
            self.mask.1 ^= bit;
            self.parameters = enumerant(self.mask.0, bit)?.parameters;
        }
        let list = if self.parameters.is_empty() { &mut self.operands } else { &mut self.parameters };
        let (next, rest) = list.split_first()?;
        if next.quantifier != OperandQuantifier::ZeroOrMore {
            *list = rest;
        }
        let (first, second) = match next.kind {
            OperandKind::PairIdRefIdRef => (IdRef, IdRef),
            PairIdRefLiteralInteger => (IdRef, LiteralInteger),
            OperandKind::PairLiteralIntegerIdRef => (LiteralContextDependentNumber, IdRef),
            single => return Some(single),
        };
        self.second_of_pair = Some(second);
        if let Some(left) = self.pairs_left {
            self.expect_pairs(left - 1);
        }
        Some(first)
    }

    /// Takes note of an operand's value, which may call for further operands. Returns `false` if
    /// the grammar does not know the value.
    pub fn accept(&mut self, kind: OperandKind, value: u32) -> bool {
        if kind == OperandKind::LiteralSpecConstantOpInteger {
            return instruction(value).map(|inner| self.operands = inner.inputs()).is_some();
        }
        if self.pairs_left.is_none() && matches!(self.parameters, [pairs] if pairs.kind == PairIdRefLiteralInteger) {
            self.expect_pairs(value);
        }
        match super::generated::enumeration(kind) {
            None => true,
            Some(found) if found.is_mask => bits(value).all(|bit| self.accept_bit(kind, bit)),
            Some(_) => enumerant(kind, value)
                .inspect(|known| {
                    if !known.parameters.is_empty() {
                        self.parameters = known.parameters;
                    }
                })
                .is_some(),
        }
    }

    fn expect_pairs(&mut self, count: u32) {
        self.pairs_left = (count != 0).then_some(count);
        if count == 0 {
            self.parameters = &[];
        }
    }

    fn accept_bit(&mut self, kind: OperandKind, bit: u32) -> bool {
        let Some(known) = enumerant(kind, bit) else { return false };
        if !known.parameters.is_empty() {
            self.mask = (kind, self.mask.1 | bit);
        }
        true
    }

    /// Whether the instruction may end here.
    pub fn may_end(&self) -> bool {
        let is_required =
            |list: &[LogicalOperand]| list.first().is_some_and(|next| next.quantifier == OperandQuantifier::One);
        self.second_of_pair.is_none()
            && self.pairs_left.is_none()
            && self.mask.1 == 0
            && !is_required(self.parameters)
            && !is_required(self.operands)
    }
}
