//! Metadata. A node's number in the bitcode is its handle, so cycles and forward references need no second pass.
//!
//! Every function numbers its own nodes from the end of the module's. They are moved apart when the bodies are joined.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::fields::{Fields, lossy, narrow, undefined};
use super::values::Values;
use crate::error::Result;
use crate::ir::*;
use crate::llvm::bitcode::cursor::{Bits, Record, damaged};
use crate::llvm::bitcode::records::metadata as code;

/// The module's nodes, and then those of one function.
#[derive(Default)]
pub struct Nodes<'a> {
    outer: &'a [Metadata],
    pub own: Vec<Metadata>,
    /// One more than the highest number that was mentioned.
    mentioned: u64,
    pub wrapped: FxHashMap<MetadataId, Wrapped>,
}

/// What the IR has no node for, since only debug instructions may mention it. An empty tuple keeps its number.
pub enum Wrapped {
    /// The number of a parameter or an instruction.
    Local(u64),
    List(SmallVec<[MetadataId; 4]>),
}

/// The names of the kinds of attachment, by number. `None` is a kind that is left out.
pub type Kinds = FxHashMap<u64, Option<Symbol>>;

pub fn empty_tuple(distinct: bool) -> Metadata {
    Metadata::Tuple { operands: Box::default(), distinct }
}

impl<'a> Nodes<'a> {
    pub fn after(outer: &'a [Metadata]) -> Self {
        Self { outer, ..Self::default() }
    }

    #[inline]
    pub fn push(&mut self, node: Metadata) -> MetadataId {
        self.own.push(node);
        MetadataId::new(self.outer.len() + self.own.len() - 1)
    }

    pub fn get(&self, id: MetadataId) -> Option<&Metadata> {
        self.outer.get(id.index()).or_else(|| self.own.get(id.index() - self.outer.len()))
    }

    /// The handle of a node that may come later.
    #[inline]
    pub fn mention(&mut self, number: u64) -> MetadataId {
        self.mentioned = self.mentioned.max(number.saturating_add(1));
        MetadataId::new(number as usize)
    }

    /// Takes one more than the number, and 0 for none.
    #[inline]
    pub fn optional(&mut self, field: u64) -> Option<MetadataId> {
        field.checked_sub(1).map(|number| self.mention(number))
    }

    /// Checks that all that was mentioned has come, and gives up the nodes that are its own.
    pub fn finish(&mut self) -> Result<Vec<Metadata>> {
        let is_whole = std::mem::take(&mut self.mentioned) <= (self.outer.len() + self.own.len()) as u64;
        self.wrapped.clear();
        if is_whole { Ok(std::mem::take(&mut self.own)) } else { Err(undefined("metadata")) }
    }

    /// A record of a metadata block, other than one that names or attaches nodes.
    pub fn read(&mut self, values: &Values, record: &Record) -> Result<()> {
        let mut fields = Fields::of(record);
        let node = match record.code {
            code::INDEX | code::INDEX_OFFSET => return Ok(()),
            code::STRINGS => return self.read_strings(values.cx, fields, record.blob),
            code::VALUE => {
                let (_type, number) = (fields.next()?, fields.next()?);
                match values.get(number) {
                    Some((Value::Const(constant), _)) => Metadata::Constant(constant),
                    _ => return self.wrap(Wrapped::Local(number)),
                }
            }
            code::ARGUMENT_LIST => {
                let list = fields.0.iter().map(|&number| self.mention(number)).collect();
                return self.wrap(Wrapped::List(list));
            }
            code::TUPLE | code::DISTINCT_TUPLE => Metadata::Tuple {
                operands: fields.0.iter().map(|&field| self.optional(field)).collect(),
                distinct: record.code == code::DISTINCT_TUPLE,
            },
            code::LOCATION => Metadata::Location(Location {
                distinct: fields.next()? & 1 != 0,
                line: fields.next()? as u32,
                column: fields.next()? as u32,
                scope: self.mention(fields.next()?),
                inlined_at: self.optional(fields.next()?),
            }),
            _ => self.debug_node(values.cx, record)?,
        };
        self.own.push(node);
        Ok(())
    }

    fn wrap(&mut self, wrapped: Wrapped) -> Result<()> {
        let id = self.push(empty_tuple(false));
        self.wrapped.insert(id, wrapped);
        Ok(())
    }

    fn read_strings(&mut self, cx: &Context, mut fields: Fields, blob: &[u8]) -> Result<()> {
        let malformed = || damaged("the strings of metadata are malformed");
        let count = fields.next()?;
        let (lengths, mut characters) = blob.split_at_checked(narrow(fields.next()?)?).ok_or_else(malformed)?;
        let (mut lengths, mut symbols) = (Bits::new(lengths), cx.symbols());
        for _ in 0..count {
            let string = characters.split_off(..narrow(lengths.variable(6))?).filter(|_| !lengths.is_past_end());
            self.own.push(Metadata::String(symbols.intern(&lossy(string.ok_or_else(malformed)?))));
        }
        Ok(())
    }

    /// Takes pairs of a kind and a node.
    pub fn attach(&mut self, kinds: &Kinds, pairs: &[u64], attachments: &mut Attachments) -> Result<()> {
        attachments.0.reserve_exact(pairs.len() / 2);
        for pair in pairs.chunks_exact(2) {
            let kind = kinds.get(&pair[0]).ok_or_else(|| undefined("a kind of metadata"))?;
            attachments.0.extend(kind.map(|kind| (kind, self.mention(pair[1]))));
        }
        Ok(())
    }
}
