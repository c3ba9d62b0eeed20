//! Constructors that keep a row of a grammar table on one line.

use super::{Enumerant, LogicalOperand, OperandKind, OperandQuantifier, Requirements};

pub(super) const fn one(kind: OperandKind) -> LogicalOperand {
    LogicalOperand { kind, quantifier: OperandQuantifier::One }
}

pub(super) const fn optional(kind: OperandKind) -> LogicalOperand {
    LogicalOperand { kind, quantifier: OperandQuantifier::ZeroOrOne }
}

pub(super) const fn many(kind: OperandKind) -> LogicalOperand {
    LogicalOperand { kind, quantifier: OperandQuantifier::ZeroOrMore }
}

/// An enumerant that is in no core version and has no parameters.
pub(super) const fn token(value: u32, name: &'static str) -> Enumerant {
    let requires = Requirements { capabilities: &[], extensions: &[], version: None };
    Enumerant { value, name, standard_name: name, aliases: &[], parameters: &[], requires }
}

impl Enumerant {
    pub(super) const fn standard(self, standard_name: &'static str) -> Self {
        Self { standard_name, ..self }
    }

    pub(super) const fn aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub(super) const fn parameters(self, parameters: &'static [LogicalOperand]) -> Self {
        Self { parameters, ..self }
    }

    pub(super) const fn since(mut self, version: u32) -> Self {
        self.requires.version = Some(version);
        self
    }

    pub(super) const fn capabilities(mut self, capabilities: &'static [u32]) -> Self {
        self.requires.capabilities = capabilities;
        self
    }

    pub(super) const fn extensions(mut self, extensions: &'static [&'static str]) -> Self {
        self.requires.extensions = extensions;
        self
    }
}
