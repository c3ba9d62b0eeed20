//! The registers, guards and branches of inline PTX.
//!
//! Each register is a variable until the whole function is done, and is then promoted to values. That also serves
//! what one `asm` leaves for the next: the carry flag, and registers whose block is still open.

use rustc_hash::{FxHashMap, FxHashSet};

use super::instruction::{Instruction, Source};
use super::rows::{self, Effect};
use super::syntax::{self, Operand, Statement};
use super::term::{Emitter, Term};
use super::types::PtxType;
use crate::error::{Error, ErrorKind, Result, bail};
use crate::ir::*;

/// The destination that discards its result.
const SINK: &str = "_";

#[derive(Clone, Copy)]
enum Register {
    /// An input of the `asm`.
    Input(Value),
    Variable(InstId, TypeId),
}

#[derive(Default)]
struct Scope {
    registers: FxHashMap<String, Register>,
    /// The types and counts of those declared as `name<count>`, which are made when they are first used.
    numbered: FxHashMap<String, (TypeId, i64)>,
}

/// What the PTX of one function has declared so far.
#[derive(Default)]
pub struct Registers {
    /// The outermost comes first.
    scopes: Vec<Scope>,
    variables: Vec<InstId>,
    carry: Option<Register>,
    is_carry_set: bool,
}

impl Registers {
    /// PTX does not keep the flag across calls.
    pub fn check_carry(&self) -> Result<()> {
        if self.carry.is_some() && !self.is_carry_set {
            bail!(Unsupported, "inline PTX reads a carry that nothing in its function sets");
        }
        Ok(())
    }

    pub fn declare_in(self, body: &mut Body) {
        let entry = body.entry();
        body[entry].insts.splice(0..0, self.variables);
    }

    fn variable(&mut self, emit: Emitter, ty: TypeId) -> Register {
        let pointer = emit.cx().pointer_to(ty, AddressSpace::PRIVATE);
        let variable = Inst::new(Op::Alloca { allocated: ty, align: 0 }, pointer, &[]);
        let id = emit.with(|_, builder| builder.body.insts.push(variable));
        self.variables.push(id);
        Register::Variable(id, ty)
    }

    fn carry(&mut self, emit: Emitter) -> Register {
        let carry = self.carry.unwrap_or_else(|| self.variable(emit, TypeId::BOOL));
        *self.carry.insert(carry)
    }

    fn innermost(&mut self) -> &mut Scope {
        let depth = self.scopes.len().max(1);
        self.scopes.resize_with(depth, Scope::default);
        &mut self.scopes[depth - 1]
    }

    fn find(&mut self, emit: Emitter, name: &str) -> Option<Register> {
        let (stem, number) = name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        for depth in (0..self.scopes.len()).rev() {
            if let Some(&register) = self.scopes[depth].registers.get(name) {
                return Some(register);
            }
            if let Some(&(ty, count)) = self.scopes[depth].numbered.get(stem)
                && number.parse::<i64>().is_ok_and(|number| number < count)
            {
                let register = self.variable(emit, ty);
                self.scopes[depth].registers.insert(name.to_owned(), register);
                return Some(register);
            }
        }
        None
    }
}

/// One `asm` that is being translated.
struct Program<'e, 'r> {
    emit: Emitter<'e>,
    registers: &'r mut Registers,
    /// By the number after `$`.
    operands: Vec<Register>,
    labels: FxHashMap<&'e str, BlockId>,
    is_volatile: bool,
}

pub fn run(emit: Emitter, registers: &mut Registers, asm: &InlineAsm, call: &Inst) -> Result<Rewrite> {
    let cx = emit.cx();
    let constraints: Vec<&str> =
        cx[asm.constraints].split(',').filter(|each| !each.is_empty() && !each.starts_with('~')).collect();
    let outputs = constraints.iter().take_while(|constraint| constraint.starts_with('=')).count();
    let text = syntax::substitute(&cx[asm.text], |index| match *constraints.get(index)? {
        "n" | "i" => Some(cx.as_signed_int(*call.arguments().get(index.checked_sub(outputs)?)?)?.to_string()),
        _ => Some(format!("${index}")),
    })?;
    let statements = syntax::parse(&text)?;

    let (operands, labels) = (Vec::new(), FxHashMap::default());
    let mut program = Program { emit, registers, operands, labels, is_volatile: asm.side_effects };
    if program.bind(&constraints, outputs, call).is_none() {
        bail!(Unsupported, "inline PTX with the constraints {:?} is not supported", &cx[asm.constraints]);
    }
    program.declare_labels(&statements)?;
    statements.iter().try_for_each(|statement| program.statement(statement))?;

    let results: Vec<Value> = program.operands[..outputs].iter().map(|&output| program.load(output).value).collect();
    Ok(match results[..] {
        [] => Rewrite::Remove,
        [result] => Rewrite::Replace(result),
        _ => Rewrite::Replace(emit.with(|_, builder| builder.compose(call.ty, &results))),
    })
}

fn unsupported_form(mnemonic: &str) -> Error {
    let message = format!("the PTX instruction {mnemonic:?} is not supported with these modifiers and operands");
    Error::new(ErrorKind::Unsupported, message)
}

impl<'e> Program<'e, '_> {
    /// Gives each operand of the `asm` its register. An input that is tied to an output starts it off.
    fn bind(&mut self, constraints: &[&str], outputs: usize, call: &Inst) -> Option<()> {
        let types = match outputs {
            0 => (call.ty == TypeId::VOID).then(Vec::new)?,
            1 => (call.ty != TypeId::VOID).then(|| vec![call.ty])?,
            _ => self.emit.cx().fields(call.ty).filter(|fields| fields.len() == outputs)?.to_vec(),
        };
        let is_indirect = constraints.iter().any(|constraint| constraint.contains('*'));
        (!is_indirect && constraints.len() == outputs + call.arguments().len()).then_some(())?;
        self.operands = types.into_iter().map(|ty| self.registers.variable(self.emit, ty)).collect();
        for (constraint, &argument) in constraints[outputs..].iter().zip(call.arguments()) {
            let mut register = Register::Input(argument);
            if let Ok(tied) = constraint.parse::<usize>() {
                register = *self.operands[..outputs].get(tied)?;
                self.store(register, self.emit.term(argument), false, None)?;
            }
            self.operands.push(register);
        }
        Some(())
    }

    fn declare_labels(&mut self, statements: &'e [Statement]) -> Result<()> {
        let mut seen = FxHashSet::default();
        for statement in statements {
            if let Statement::Label(label) = *statement {
                if !seen.insert(label) {
                    bail!(Unsupported, "inline PTX defines the label {label:?} twice");
                }
                self.labels.insert(label, self.block());
            }
        }
        Ok(())
    }

    /// A block that joins the layout when it is entered.
    fn block(&self) -> BlockId {
        self.emit.with(|_, builder| builder.body.blocks.push(Block { name: builder.cx.name("ptx"), insts: Vec::new() }))
    }

    /// Ends the current block, with a branch to `taken` under a condition and otherwise to `next`, and enters `next`.
    fn continue_in(&self, next: BlockId, taken: Option<(Term, BlockId)>) {
        self.emit.with(|_, builder| {
            match taken {
                Some((condition, target)) => builder.cond_branch(condition.value, target, next),
                None => builder.branch(next),
            }
            builder.body.layout.push(next);
            builder.block = next;
        });
    }

    fn statement(&mut self, statement: &'e Statement) -> Result<()> {
        match *statement {
            Statement::Open => {
                self.registers.innermost();
                self.registers.scopes.push(Scope::default());
            }
            Statement::Close => drop(self.registers.scopes.pop()),
            Statement::Register { ty, name, count } => {
                let Some(ty) = PtxType::parse(ty).map(|ty| ty.storage(self.emit.cx())) else {
                    bail!(Unsupported, "a PTX register of type {ty:?} is not supported")
                };
                if let Some(count) = count {
                    self.registers.innermost().numbered.insert(name.to_owned(), (ty, count));
                } else {
                    let register = self.registers.variable(self.emit, ty);
                    self.registers.innermost().registers.insert(name.to_owned(), register);
                }
            }
            Statement::Label(label) => self.continue_in(self.labels[label], None),
            Statement::Instruction { ref guard, ref mnemonic, ref operands } => {
                let guard = match guard.as_ref().map(|guard| self.source(guard)).transpose()? {
                    None => None,
                    Some(Source::Value(predicate)) if predicate.ty == TypeId::BOOL => Some(predicate),
                    Some(_) => bail!(Unsupported, "the guard of the PTX instruction {mnemonic:?} is no predicate"),
                };
                match (mnemonic.as_str(), &operands[..]) {
                    ("bra" | "bra.uni", &[Operand::Name(label)]) => self.branch(guard, label)?,
                    _ => self.instruction(guard, mnemonic, operands)?,
                }
            }
        }
        Ok(())
    }

    fn branch(&self, guard: Option<Term<'e>>, label: &str) -> Result<()> {
        let Some(&target) = self.labels.get(label) else {
            bail!(Unsupported, "a branch out of its asm statement is not supported in PTX: {label:?}")
        };
        self.continue_in(self.block(), Some((guard.unwrap_or_else(|| self.emit.int(TypeId::BOOL, 1)), target)));
        Ok(())
    }

    fn instruction(&mut self, mut guard: Option<Term<'e>>, mnemonic: &'e str, operands: &[Operand]) -> Result<()> {
        rows::check_family(mnemonic)?;
        let Some((row, mut instruction)) = Instruction::new(self.emit, mnemonic) else {
            bail!(Unsupported, "the PTX instruction {mnemonic:?} is not supported")
        };
        // What only computes is done anyway, and its result is dropped. The rest is skipped.
        let after = guard.take_if(|_| row.effect != Effect::None).map(|guard| {
            let after = self.block();
            self.continue_in(self.block(), Some((!guard, after)));
            after
        });
        let (destinations, sources) = operands.split_at(operands.len().min((row.effect != Effect::Only).into()));
        instruction.sources = sources.iter().map(|source| self.source(source)).collect::<Result<_>>()?;
        instruction.is_volatile = self.is_volatile;
        if rows::READING_CARRY.contains(&instruction.opcode) {
            let carry = self.registers.carry(self.emit);
            instruction.carry_in = Some(self.load(carry));
        }

        let results = instruction.expand(row).ok_or_else(|| unsupported_form(mnemonic))?;
        let assignments = pair_up(destinations.first(), results).ok_or_else(|| unsupported_form(mnemonic))?;
        for (name, result) in assignments.into_iter().filter(|(name, _)| *name != SINK) {
            let register = self.register(name)?;
            if self.store(register, result, instruction.has_signed_result(), guard).is_none() {
                bail!(Unsupported, "the PTX instruction {mnemonic:?} cannot write {name:?}: it is no output");
            }
        }
        if let Some(carry_out) = instruction.carry_out {
            let carry = self.registers.carry(self.emit);
            self.registers.is_carry_set = true;
            self.store(carry, carry_out, false, guard);
        }
        if let Some(after) = after {
            self.continue_in(after, None);
        }
        Ok(())
    }

    fn register(&mut self, name: &str) -> Result<Register> {
        let operand = name.strip_prefix('$').and_then(|number| self.operands.get(number.parse::<usize>().ok()?));
        match operand.copied().or_else(|| self.registers.find(self.emit, name)) {
            Some(register) => Ok(register),
            None => bail!(Unsupported, "the name {name:?} in inline PTX is no register that is supported"),
        }
    }

    fn load(&self, register: Register) -> Term<'e> {
        match register {
            Register::Input(value) => self.emit.term(value),
            Register::Variable(id, ty) => self.emit.build(|_, builder| builder.load(ty, id, 0)),
        }
    }

    fn store(&self, register: Register, value: Term<'e>, signed: bool, guard: Option<Term<'e>>) -> Option<()> {
        let Register::Variable(id, ty) = register else { return None };
        let value = value.fit(ty, signed)?;
        let value = guard.map_or(value, |guard| guard.select(value, self.load(register)));
        self.emit.with(|_, builder| builder.store(value.value, id, 0));
        Some(())
    }

    fn read(&mut self, name: &str) -> Result<Term<'e>> {
        let register = self.register(name).map(|register| self.load(register));
        register.or_else(|error| rows::special_register(self.emit, name).ok_or(error))
    }

    fn source(&mut self, operand: &Operand) -> Result<Source<'e>> {
        let float = |ty, bits| Source::Value(self.emit.term(self.emit.cx().constant(ty, Constant::Float(bits))));
        Ok(match *operand {
            Operand::Integer(value) => Source::Integer(value),
            Operand::Single(bits) => float(TypeId::F32, bits.into()),
            Operand::Double(value) => float(TypeId::F64, value.to_bits()),
            Operand::Name(name) => Source::Value(self.read(name)?),
            Operand::Negated(name) => match self.read(name)? {
                predicate if predicate.ty == TypeId::BOOL => Source::Value(!predicate),
                _ => bail!(Unsupported, "inline PTX negates {name:?}, which is no predicate"),
            },
            Operand::Vector(ref parts) => {
                Source::Vector(parts.iter().map(|part| self.source(part)).collect::<Result<_>>()?)
            }
            Operand::Address(base, offset) => Source::Address(self.read(base)?, offset),
            Operand::Pair(first, second) => bail!(Unsupported, "inline PTX reads the pair {first:?}|{second:?}"),
        })
    }
}

/// The register that each result goes to. A vector of registers splits a lone result.
fn pair_up<'t, 'e>(destination: Option<&Operand<'t>>, mut results: Vec<Term<'e>>) -> Option<Vec<(&'t str, Term<'e>)>> {
    let name = |operand: &Operand<'t>| if let Operand::Name(name) = *operand { Some(name) } else { None };
    let names = match destination {
        None => Vec::new(),
        Some(&Operand::Pair(first, second)) => vec![first, second],
        Some(Operand::Vector(parts)) => {
            if let ([packed], count @ (2 | 4)) = (&results[..], parts.len() as u32)
                && packed.width() >= 8 * count
            {
                results = packed.unpack(count);
            }
            parts.iter().map(name).collect::<Option<_>>()?
        }
        Some(lone) => {
            // The predicate of `d|p` is optional.
            if results.len() == 2 && results[1].ty == TypeId::BOOL {
                results.pop();
            }
            vec![name(lone)?]
        }
    };
    (names.len() == results.len()).then(|| names.into_iter().zip(results).collect())
}
