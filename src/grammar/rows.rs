//! Constructors that keep a row of a grammar table on one line.

use super::{Class, Enumerant, Instruction, LogicalOperand, OperandKind, OperandQuantifier, Requirements};

pub(super) const fn one(kind: OperandKind) -> LogicalOperand {
    LogicalOperand { kind, quantifier: OperandQuantifier::One }
}

pub(super) const fn optional(kind: OperandKind) -> LogicalOperand {
    LogicalOperand { kind, quantifier: OperandQuantifier::ZeroOrOne }
}

pub(super) const fn many(kind: OperandKind) -> LogicalOperand {
    LogicalOperand { kind, quantifier: OperandQuantifier::ZeroOrMore }
}

/// What the registry says of an opcode. Its operands, capabilities and extensions are rspirv's, if rspirv has it.
pub(super) struct OpcodeRow(pub Instruction);

/// An opcode that is in no core version.
pub(super) const fn opcode(opcode: u32, name: &'static str, class: Class) -> OpcodeRow {
    OpcodeRow(Instruction { opcode, name, standard_name: name, class, operands: &[], requires: Requirements::NONE })
}

impl OpcodeRow {
    pub(super) const fn since(mut self, version: u32) -> Self {
        self.0.requires.version = Some(version);
        self
    }

    /// The rest of a row that rspirv lacks.
    pub(super) const fn newer(
        self,
        operands: &'static [LogicalOperand],
        capabilities: &'static [u32],
        extensions: &'static [&'static str],
    ) -> Self {
        Self(Instruction { operands, requires: Requirements { capabilities, extensions, ..self.0.requires }, ..self.0 })
    }
}

/// An enumerant that is in no core version and has no parameters.
pub(super) const fn token(value: u32, name: &'static str) -> Enumerant {
    Enumerant { value, name, standard_name: name, aliases: &[], parameters: &[], requires: Requirements::NONE }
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
