//! What each id stands for.

use super::{Id, Reader, limits, split};
use crate::error::{Error, ErrorKind, Result, bail};
use crate::grammar::ExtInstSet;
use crate::ir::limits::NESTING;
use crate::ir::{BlockId, ConstId, Constant, FunctionId, Symbol, TypeId, Value};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Entry {
    #[default]
    Unknown,
    /// Defined at module scope by the instruction at this offset, which is not translated yet.
    Pending(u32),
    /// Being translated, so that meeting it again means a cycle.
    Underway,
    Type(TypeId),
    /// A struct that a pointer has referred forward to. Its fields are still to come from the same offset.
    Shell(TypeId, u32),
    Value(Value),
    /// Stands in for a value that the function defines further on.
    Forward(Value),
    /// A pointer to one lane of a vector of booleans, by its place in the frame's list.
    Lane(u32),
    Block(BlockId),
    Function(FunctionId),
    String(Symbol),
    /// `None` for a non-semantic set that is not known.
    Set(Option<ExtInstSet>),
    /// A non-semantic or debug instruction, at this offset.
    Extended(u32),
    /// Defined, and of no use as an operand: a decoration group, or a value of another function.
    Unusable,
}

#[derive(Clone, Copy, Default)]
pub struct Slot {
    pub entry: Entry,
    pub name: Option<Symbol>,
    /// Its place in the list of decorations, counted from 1.
    pub last_decoration: u32,
}

pub struct Ids {
    slots: Vec<Slot>,
    limit: usize,
}

impl Ids {
    pub fn new(bound: u32, words: usize) -> Result<Self> {
        let limit = limits::ID_BOUND.max(words);
        if bound as usize > limit {
            bail!(InvalidModule, "the id bound {bound} is over the limit of {limit}");
        }
        Ok(Self { slots: vec![Slot::default(); words.min(bound as usize)], limit })
    }

    #[inline]
    pub fn get(&self, id: Id) -> Slot {
        self.slots.get(id as usize).copied().unwrap_or_default()
    }

    #[inline]
    pub fn slot(&mut self, id: Id) -> Result<&mut Slot> {
        if id as usize >= self.slots.len() {
            self.grow_to(id)?;
        }
        Ok(&mut self.slots[id as usize])
    }

    /// Modules whose header understates the bound are tolerated.
    #[cold]
    fn grow_to(&mut self, id: Id) -> Result<()> {
        if id as usize >= self.limit {
            bail!(InvalidModule, "the id %{id} is over the limit of {}", self.limit);
        }
        self.slots.resize(id as usize + 1, Slot::default());
        Ok(())
    }

    pub fn set(&mut self, id: Id, entry: Entry) -> Result<()> {
        self.slot(id).map(|slot| slot.entry = entry)
    }

    /// Sets the entry of an id that has none yet.
    #[inline]
    pub fn define(&mut self, id: Id, entry: Entry) -> Result<()> {
        match std::mem::replace(&mut self.slot(id)?.entry, entry) {
            Entry::Unknown => Ok(()),
            _ => bail!(InvalidModule, "%{id} is defined twice"),
        }
    }
}

/// An `OpExtInst` of a debug or non-semantic set.
#[derive(Clone, Copy)]
pub struct Extended<'a> {
    pub set: Option<ExtInstSet>,
    pub number: u32,
    pub operands: &'a [u32],
}

impl<'a> Reader<'a, '_> {
    /// The entry of an id, which is translated first if it is pending.
    pub(super) fn resolve(&mut self, id: Id) -> Result<Entry> {
        match self.ids.get(id).entry {
            Entry::Pending(offset) | Entry::Shell(_, offset) => {
                let raw = self.instruction_at(offset as usize)?;
                self.extents.waiting += 1;
                NESTING.check(self.extents.waiting, ErrorKind::InvalidModule)?;
                let entry = self.define_at_module_scope(id, raw).map_err(|error| raw.locate(error))?;
                self.extents.waiting -= 1;
                self.ids.set(id, entry)?;
                Ok(entry)
            }
            Entry::Underway => bail!(InvalidModule, "%{id} is defined in terms of itself"),
            entry => Ok(entry),
        }
    }

    #[inline]
    pub(super) fn ty(&mut self, id: Id) -> Result<TypeId> {
        if let Entry::Type(ty) = self.ids.get(id).entry {
            return Ok(ty);
        }
        match self.resolve(id)? {
            Entry::Type(ty) => Ok(ty),
            _ => Err(self.wrong_kind(id, "a type")),
        }
    }

    #[inline]
    pub(super) fn value(&mut self, id: Id) -> Result<Value> {
        match self.ids.get(id).entry {
            Entry::Value(value) => Ok(value),
            _ => self.unusual_value(id),
        }
    }

    fn unusual_value(&mut self, id: Id) -> Result<Value> {
        match self.resolve(id)? {
            Entry::Value(value) | Entry::Forward(value) => Ok(value),
            Entry::Function(function) => Ok(self.module.function_address(function).into()),
            Entry::Lane(_) => {
                bail!(InvalidModule, "%{id} points into a vector of booleans, so it can only be loaded and stored")
            }
            Entry::Unknown => self.forward_reference(id)?.ok_or_else(|| self.wrong_kind(id, "a value")),
            _ => Err(self.wrong_kind(id, "a value")),
        }
    }

    #[inline]
    pub(super) fn values<const N: usize>(&mut self, ids: &[Id]) -> Result<[Value; N]> {
        let mut values = [Value::Literal(0); N];
        for (value, id) in values.iter_mut().zip(super::exactly::<N>(ids)?) {
            *value = self.value(id)?;
        }
        Ok(values)
    }

    pub(super) fn constant(&mut self, id: Id) -> Result<ConstId> {
        self.value(id)?.as_const().ok_or_else(|| self.wrong_kind(id, "a constant"))
    }

    pub(super) fn integer(&mut self, id: Id) -> Result<u64> {
        let value = self.value(id)?;
        self.cx.as_int(value).ok_or_else(|| match value.as_const().map(|constant| &self.cx[constant]) {
            Some(Constant::Spec { .. } | Constant::Expr { .. }) if self.options.keep_spec_constants => {
                Error::new(ErrorKind::Unsupported, "a length or an alignment depends on a specialisation constant")
                    .with_help("give the constant its value with --spec-const")
            }
            _ => self.wrong_kind(id, "an integer constant"),
        })
    }

    pub(super) fn function(&self, id: Id) -> Result<FunctionId> {
        match self.ids.get(id).entry {
            Entry::Function(function) => Ok(function),
            _ => Err(self.wrong_kind(id, "a function")),
        }
    }

    pub(super) fn string(&self, id: Id) -> Result<Symbol> {
        match self.ids.get(id).entry {
            Entry::String(text) => Ok(text),
            _ => Err(self.wrong_kind(id, "a string")),
        }
    }

    pub(super) fn instruction_set(&self, id: Id) -> Result<Option<ExtInstSet>> {
        match self.ids.get(id).entry {
            Entry::Set(set) => Ok(set),
            _ => Err(self.wrong_kind(id, "an extended instruction set")),
        }
    }

    pub(super) fn extended(&self, id: Id) -> Option<Extended<'a>> {
        let Entry::Extended(offset) = self.ids.get(id).entry else { return None };
        let ([_, _, set, number], operands) = split(self.instruction_at(offset as usize).ok()?.words).ok()?;
        Some(Extended { set: self.instruction_set(set).ok()?, number, operands })
    }

    #[cold]
    pub(super) fn wrong_kind(&self, id: Id, wanted: &str) -> Error {
        let message = match self.ids.get(id).entry {
            Entry::Unknown => format!("%{id} is not defined"),
            _ => format!("%{id} is not {wanted} that can be used here"),
        };
        Error::new(ErrorKind::InvalidModule, message)
    }
}
