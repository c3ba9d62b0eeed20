//! The block of a function: its blocks, locations, names and attachments.

use rustc_hash::FxHashMap;

use super::fields::{Fields, item, lossy, undefined, unknown};
use super::metadata::Nodes;
use super::module::Tables;
use super::values::{REFUSED, Values};
use crate::error::Result;
use crate::ir::*;
use crate::llvm::bitcode::cursor::{self, Entry, Record, damaged};
use crate::llvm::bitcode::records::{block, inst as code, metadata, name};

/// Marks the handle of an operand that is defined later. The other bits are the number of the value.
const FORWARD: usize = 1 << 31;

/// All that a function's block holds.
#[derive(Default)]
pub struct Definition {
    pub body: Body,
    pub param_names: Vec<Option<Symbol>>,
    pub metadata: Attachments,
    /// Its own metadata, locations included.
    pub nodes: Vec<Metadata>,
    /// Whether an instruction other than a special one refers to metadata.
    has_debug_info: bool,
}

impl Definition {
    /// Renumbers its own nodes, which start at `from`, to start at `to`.
    pub fn move_nodes(&mut self, from: usize, to: usize) {
        if from == to || self.nodes.is_empty() {
            return;
        }
        let moved = |id: MetadataId| if id.index() < from { id } else { MetadataId::new(id.index() - from + to) };
        self.nodes.iter_mut().for_each(|node| node.map_references(moved));
        self.metadata.map_references(moved);
        if self.has_debug_info {
            self.body.for_each_mut(|_, inst| inst.map_metadata(moved));
        } else {
            self.body.for_each_special_mut(|inst| inst.map_metadata(moved));
        }
    }
}

/// Reads one function after another, and keeps its buffers between them.
pub struct BodyReader<'a> {
    pub cx: &'a Context,
    pub tables: &'a Tables,
    pub values: Values<'a>,
    pub nodes: Nodes<'a>,
    definition: Definition,
    insts: Vec<Inst>,
    /// The instructions that have a record of their own, in order: all but the debug records.
    numbered: Vec<InstId>,
    /// The instructions in the order of the blocks, and where each finished block ends.
    listed: Vec<InstId>,
    ends: Vec<usize>,
    block_count: u64,
    /// The instructions that have an operand which was defined later.
    unresolved: Vec<usize>,
    locations: FxHashMap<Location, MetadataId>,
    last_location: Option<MetadataId>,
}

impl<'a> BodyReader<'a> {
    pub fn new(tables: &'a Tables, values: Values<'a>, nodes: Nodes<'a>) -> Self {
        Self {
            cx: values.cx,
            tables,
            values,
            nodes,
            definition: Definition::default(),
            insts: Vec::new(),
            numbered: Vec::new(),
            listed: Vec::new(),
            ends: Vec::new(),
            block_count: 0,
            unresolved: Vec::new(),
            locations: FxHashMap::default(),
            last_location: None,
        }
    }

    pub fn read(&mut self, signature: &Signature, block: cursor::Block<'a>) -> Result<Definition> {
        self.start(signature);
        let (mut cursor, mut record) = (block.open(&self.tables.info), Record::default());
        loop {
            match cursor.next(&mut record)? {
                Entry::Record => self.read_record(&record).map_err(|error| cursor.blame(&record, error))?,
                Entry::Block(inner) => self.read_block(inner, &mut record)?,
                Entry::End => return self.finish(),
            }
        }
    }

    fn start(&mut self, signature: &Signature) {
        let (body, param_names) = (Body::new(&signature.params), vec![None; signature.params.len()]);
        self.definition = Definition { body, param_names, ..Definition::default() };
        self.values.own.clear();
        self.values.own.extend((0..).map(Value::Param).zip(signature.params.iter().copied()));
        // Only an error leaves any, and then the module is given up.
        self.nodes.finish().ok();
        self.insts.clear();
        self.numbered.clear();
        self.listed.clear();
        self.ends.clear();
        self.unresolved.clear();
        (self.block_count, self.last_location, self.locations) = Default::default();
    }

    #[inline(always)]
    fn read_record(&mut self, record: &Record) -> Result<()> {
        let mut fields = Fields::of(record);
        match record.code {
            code::BLOCK_COUNT => self.block_count = fields.next()?,
            code::LOCATION => self.read_location(fields)?,
            code::SAME_LOCATION => self.locate()?,
            code::DEBUG_VALUE
            | code::DEBUG_PLAIN_VALUE
            | code::DEBUG_ASSIGN
            | code::DEBUG_DECLARE
            | code::DEBUG_DECLARE_VALUE
            | code::DEBUG_LABEL => {
                let mut inst = self.debug_record(record)?;
                inst.location = inst.location.map(|id| self.shared_location(id));
                // It stands before the instruction that it follows in the bitcode.
                let before = self.listed.len().checked_sub(1).ok_or_else(|| undefined("an instruction"))?;
                self.listed.insert(before, InstId::new(self.insts.len()));
                self.insts.push(inst);
                self.definition.has_debug_info = true;
                if let Some(end) = self.ends.last_mut().filter(|end| **end > before) {
                    *end += 1;
                }
            }
            code::OPERAND_BUNDLE | code::BLOCK_ADDRESS_USERS => {}
            _ => self.read_instruction(record.code, fields)?,
        }
        Ok(())
    }

    #[inline(always)]
    pub fn append(&mut self, op: Op, ty: TypeId, operands: Operands, flags: Flags) {
        let id = InstId::new(self.insts.len());
        self.insts.push(Inst { op, ty, operands, flags, name: None, location: None, extras: None });
        self.numbered.push(id);
        self.listed.push(id);
        if ty != TypeId::VOID {
            self.values.own.push((id.into(), ty));
        } else if op.is_terminator() {
            self.ends.push(self.listed.len());
            self.definition.body.append_block(None);
        } else {
            self.definition.has_debug_info |= op.is_debug();
        }
    }

    /// The value of this number, as an operand of the instruction that is being read.
    #[inline(always)]
    pub fn value(&mut self, number: u64) -> Value {
        self.values.get(number).map_or_else(|| self.forward(number), |(value, _)| value)
    }

    pub fn forward(&mut self, number: u64) -> Value {
        if self.unresolved.last() != Some(&self.insts.len()) {
            self.unresolved.push(self.insts.len());
        }
        InstId::new(FORWARD | number.min(FORWARD as u64 - 2) as usize).into()
    }

    #[inline]
    pub fn block(&self, number: u64) -> Result<Value> {
        if number < self.block_count { Ok(BlockId::new(number as usize).into()) } else { Err(undefined("a block")) }
    }

    #[inline]
    fn read_location(&mut self, mut fields: Fields) -> Result<()> {
        let (line, column) = (fields.next()? as u32, fields.next()? as u32);
        let scope = self.nodes.optional(fields.next()?).ok_or_else(|| damaged("a location has no scope"))?;
        let at = Location { line, column, scope, inlined_at: self.nodes.optional(fields.next()?), distinct: false };
        self.last_location = Some(*self.locations.entry(at).or_insert_with(|| self.nodes.push(Metadata::Location(at))));
        self.definition.has_debug_info = true;
        self.locate()
    }

    /// Equal locations in a function share a handle, whether they came as a node or with an instruction.
    fn shared_location(&mut self, id: MetadataId) -> MetadataId {
        match self.nodes.get(id) {
            Some(&Metadata::Location(at)) if !at.distinct => *self.locations.entry(at).or_insert(id),
            _ => id,
        }
    }

    #[inline]
    fn locate(&mut self) -> Result<()> {
        let last = self.numbered.last().ok_or_else(|| undefined("an instruction"))?;
        self.insts[last.index()].location = self.last_location;
        Ok(())
    }

    fn read_block(&mut self, inner: cursor::Block<'a>, record: &mut Record<'a>) -> Result<()> {
        let (cursor, types) = (inner.open(&self.tables.info), &self.tables.types);
        match inner.kind {
            block::CONSTANTS => self.values.read_constants(types, cursor, record),
            block::METADATA => cursor.for_each(record, |record| self.nodes.read(&self.values, record)),
            block::METADATA_ATTACHMENTS => cursor.for_each(record, |record| self.read_attachments(record)),
            block::VALUE_NAMES => self.read_names(cursor, record),
            _ => Ok(()),
        }
    }

    fn read_attachments(&mut self, record: &Record) -> Result<()> {
        if record.code != metadata::ATTACHMENT {
            return Err(unknown("record", record.code));
        }
        // Those of the function itself lack the number of an instruction.
        let (owner, pairs) = record.fields.split_at(record.fields.len() % 2);
        let attachments = match owner.first() {
            _ if pairs.iter().step_by(2).all(|kind| self.tables.kinds.get(kind) == Some(&None)) => return Ok(()),
            None => &mut self.definition.metadata,
            Some(&number) => {
                let id = item(&self.numbered, number).ok_or_else(|| undefined("an instruction"))?;
                &mut self.insts[id.index()].extras_mut().metadata
            }
        };
        self.nodes.attach(&self.tables.kinds, pairs, attachments)
    }

    /// The names are decoded first, so that the lock on the symbols is taken once, and briefly.
    fn read_names(&mut self, cursor: cursor::Cursor<'a>, record: &mut Record<'a>) -> Result<()> {
        let (mut characters, mut owners) = (Vec::new(), Vec::new());
        cursor.for_each(record, |record| {
            let mut fields = Fields::of(record);
            let owner = match (record.code, fields.next()?) {
                (name::VALUE, number) => self.values.get(number).map(|(value, _)| value),
                (name::BLOCK, number) => {
                    (number < self.ends.len() as u64).then(|| BlockId::new(number as usize).into())
                }
                _ => return Ok(()),
            };
            owners.push((owner.ok_or_else(|| undefined("a value"))?, characters.len(), fields.0.len()));
            characters.extend(fields.0.iter().map(|&character| character as u8));
            Ok(())
        })?;
        let mut symbols = self.cx.symbols();
        for (owner, start, length) in owners.into_iter().filter(|&(_, _, length)| length != 0) {
            let name = Some(symbols.intern(&lossy(&characters[start..][..length])));
            match owner {
                Value::Inst(id) => self.insts[id.index()].name = name,
                Value::Block(id) => self.definition.body[id].name = name,
                Value::Param(index) => self.definition.param_names[index as usize] = name,
                _ => {}
            }
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<Definition> {
        let is_whole = self.ends.len() as u64 == self.block_count && self.ends.last() == Some(&self.listed.len());
        if !is_whole {
            return Err(damaged("a function has not the blocks that it declares"));
        }
        self.resolve_operands()?;
        if let Some(refusal) = &self.values.refusal {
            for inst in self.insts.iter_mut().filter(|inst| inst.operands.contains(&REFUSED)) {
                if !inst.op.is_debug() {
                    return Err(refusal.clone());
                }
                inst.operands.clear();
            }
        }
        let mut definition = std::mem::take(&mut self.definition);
        definition.nodes = self.nodes.finish()?;
        let (body, mut start) = (&mut definition.body, 0);
        for ((_, block), &end) in body.blocks.iter_mut().zip(&self.ends) {
            (block.insts, start) = (self.listed[start..end].to_vec(), end);
        }
        body.insts = Insts::take_from(&mut self.insts);
        Ok(definition)
    }

    fn resolve_operands(&mut self) -> Result<()> {
        for &index in &self.unresolved {
            for operand in self.insts.get_mut(index).map_or(&mut [][..], |inst| &mut inst.operands) {
                if let Some(number) = operand.as_inst().and_then(|id| id.index().checked_sub(FORWARD)) {
                    *operand = self.values.get(number as u64).ok_or_else(|| undefined("a value"))?.0;
                }
            }
        }
        Ok(())
    }
}
