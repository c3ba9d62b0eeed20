//! Reading the bitstream. Every block states its length, so any can be skipped, or read later on another thread.

use super::container::*;
use crate::error::{Error, ErrorKind, Result};

/// No writer comes near this. It keeps a record of a few bits from standing for any amount of work.
const MAX_ABBREVIATION_FIELDS: u64 = 256;
const CHAR6_ALPHABET: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

/// The error for bitcode that no LLVM can have written.
#[cold]
pub fn damaged(fault: &str) -> Error {
    Error::new(ErrorKind::UnreadableIr, format!("invalid bitcode: {fault}"))
}

/// A position in some bytes. Zeros follow their end, so that one check for each record is enough.
#[derive(Clone, Copy)]
pub struct Bits<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> Bits<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    /// The next 57 bits, at least.
    #[inline(always)]
    fn peek(self) -> u64 {
        let start = self.position / 8;
        let word = match self.bytes.get(start..start + 8).and_then(|word| word.try_into().ok()) {
            Some(word) => word,
            None => padded(self.bytes, start),
        };
        u64::from_le_bytes(word) >> (self.position % 8)
    }

    /// `width` is at most 32.
    #[inline(always)]
    fn fixed(&mut self, width: u32) -> u64 {
        let value = self.peek() & ((1 << width) - 1);
        self.position += width as usize;
        value
    }

    /// A number in chunks of `width` bits, whose top bit says that another follows. It ends when 64 bits are full.
    #[inline(always)]
    pub fn variable(&mut self, width: u32) -> u64 {
        let more = 1 << (width - 1);
        let mut chunk = self.fixed(width);
        let (mut value, mut shift) = (chunk & (more - 1), width - 1);
        while chunk >= more && shift < 64 {
            chunk = self.fixed(width);
            value |= (chunk & (more - 1)) << shift;
            shift += width - 1;
        }
        value
    }

    #[inline(always)]
    fn field(&mut self, field: Field) -> u64 {
        match field {
            Field::Literal(value) => value,
            Field::Fixed(width) => self.fixed(width),
            Field::Variable(width) => self.variable(width),
            Field::Char6 => CHAR6_ALPHABET[self.fixed(6) as usize].into(),
        }
    }

    /// The number of things that follow, each of a bit at least.
    #[inline(always)]
    fn length(&mut self) -> Result<usize> {
        let length = self.variable(6);
        if length > self.left() as u64 { Err(cut_short()) } else { Ok(length as usize) }
    }

    #[inline(always)]
    fn left(self) -> usize {
        (self.bytes.len() * 8).saturating_sub(self.position)
    }

    #[inline(always)]
    pub fn is_past_end(self) -> bool {
        self.position > self.bytes.len() * 8
    }

    fn align(&mut self) {
        self.position = self.position.next_multiple_of(32);
    }

    /// Bytes that start on a word, and are padded to one.
    fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.align();
        let bytes = self.bytes.get(self.position / 8..).and_then(|rest| rest.get(..count)).ok_or_else(cut_short)?;
        self.position += count.next_multiple_of(4) * 8;
        Ok(bytes)
    }
}

#[cold]
fn padded(bytes: &[u8], start: usize) -> [u8; 8] {
    std::array::from_fn(|index| bytes.get(start + index).copied().unwrap_or(0))
}

#[cold]
fn cut_short() -> Error {
    damaged("a block or a record is cut short")
}

#[derive(Clone, Copy)]
enum Field {
    Literal(u64),
    Fixed(u32),
    Variable(u32),
    Char6,
}

enum Tail {
    None,
    Array(Field),
    Blob,
}

struct Abbreviation {
    code: Field,
    fields: Box<[Field]>,
    tail: Tail,
}

impl Abbreviation {
    fn read(bits: &mut Bits) -> Result<Self> {
        let malformed = || damaged("an abbreviation is malformed");
        let count = Some(bits.variable(5)).filter(|&count| count <= MAX_ABBREVIATION_FIELDS).ok_or_else(malformed)?;
        let (mut fields, mut tail, mut is_array) = (Vec::new(), Tail::None, false);
        for left in (0..count).rev() {
            if bits.fixed(1) == 1 {
                fields.push(Field::Literal(bits.variable(8)));
                continue;
            }
            match bits.fixed(3) as u32 {
                encoding @ (FIXED | VARIABLE) => fields.push(match (encoding, bits.variable(5)) {
                    (_, 0) => Field::Literal(0),
                    (FIXED, width @ ..=32) => Field::Fixed(width as u32),
                    (_, width @ 2..=32) => Field::Variable(width as u32),
                    _ => return Err(malformed()),
                }),
                CHAR6 => fields.push(Field::Char6),
                ARRAY if left == 1 => is_array = true,
                BLOB if left == 0 && !is_array => tail = Tail::Blob,
                _ => return Err(malformed()),
            }
        }
        if is_array {
            tail = Tail::Array(fields.pop().filter(|field| !matches!(field, Field::Literal(_))).ok_or_else(malformed)?);
        }
        let (&code, fields) = fields.split_first().ok_or_else(malformed)?;
        Ok(Self { code, fields: fields.into(), tail })
    }
}

/// The abbreviations that hold in every block of a kind.
#[derive(Default)]
pub struct BlockInfo(Vec<Vec<Abbreviation>>);

impl BlockInfo {
    pub const BLOCK: u32 = BLOCK_INFO_BLOCK;
    /// LLVM has under 30 kinds of block. The abbreviations of later ones are not kept, since nothing opens those.
    const KINDS: usize = 64;

    pub fn read(block: Block) -> Result<Self> {
        let mut kinds: Vec<Vec<_>> = std::iter::repeat_with(Vec::new).take(Self::KINDS).collect();
        let (mut cursor, mut record, mut selected) = (block.open_alone(), Record::default(), None);
        loop {
            let entry = cursor.next(&mut record)?;
            let defined = std::mem::take(&mut cursor.own);
            if let Some(known) = selected.and_then(|kind: u64| kinds.get_mut(usize::try_from(kind).ok()?)) {
                known.extend(defined);
            }
            match entry {
                Entry::Record if record.code == BLOCK_INFO_SELECT_BLOCK => selected = record.fields.first().copied(),
                Entry::End => return Ok(Self(kinds)),
                _ => {}
            }
        }
    }
}

/// A block that has not been read.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub kind: u32,
    id_width: u32,
    pub bytes: &'a [u8],
}

impl<'a> Block<'a> {
    /// What follows the id that enters a block.
    fn skip(bits: &mut Bits<'a>) -> Result<Self> {
        let (kind, id_width) = (bits.variable(8), bits.variable(4));
        let (Ok(kind), 2..=32) = (kind.try_into(), id_width) else { return Err(damaged("a block is malformed")) };
        bits.align();
        let words = bits.fixed(32) as usize;
        Ok(Self { kind, id_width: id_width as u32, bytes: bits.take(words.saturating_mul(4))? })
    }

    pub fn open(self, info: &'a BlockInfo) -> Cursor<'a> {
        Cursor { shared: info.0.get(self.kind as usize).map_or(&[], Vec::as_slice), ..self.open_alone() }
    }

    /// For a block that no [`BlockInfo`] comes before.
    pub fn open_alone(self) -> Cursor<'a> {
        Cursor { kind: self.kind, bits: Bits::new(self.bytes), id_width: self.id_width, shared: &[], own: Vec::new() }
    }
}

/// The blocks that follow a file's magic number. Padding may follow them.
pub fn top_level_blocks(bytes: &[u8]) -> Result<Vec<Block<'_>>> {
    let (mut bits, mut blocks) = (Bits::new(bytes), Vec::new());
    while bits.left() > 64 && bytes[bits.position / 8..].iter().any(|&byte| byte != 0) {
        if bits.fixed(TOP_LEVEL_ID_WIDTH) as u32 != ENTER_BLOCK {
            return Err(damaged("there is something other than a block at the top level"));
        }
        blocks.push(Block::skip(&mut bits)?);
    }
    Ok(blocks)
}

/// The last record that was read. One serves a whole block, so that reading allocates nothing.
#[derive(Default)]
pub struct Record<'a> {
    pub code: u32,
    pub fields: Vec<u64>,
    pub blob: &'a [u8],
}

pub enum Entry<'a> {
    Record,
    Block(Block<'a>),
    End,
}

/// A position in a block.
pub struct Cursor<'a> {
    kind: u32,
    bits: Bits<'a>,
    id_width: u32,
    shared: &'a [Abbreviation],
    own: Vec<Abbreviation>,
}

impl<'a> Cursor<'a> {
    /// Reads a record into `record`, or steps over an inner block.
    #[inline(always)]
    pub fn next(&mut self, record: &mut Record<'a>) -> Result<Entry<'a>> {
        // A copy can stay in registers.
        let mut bits = self.bits;
        let mut id = bits.fixed(self.id_width) as u32;
        if id < UNABBREVIATED_RECORD {
            self.bits = bits;
            while id == DEFINE_ABBREVIATION {
                self.own.push(Abbreviation::read(&mut self.bits)?);
                id = self.bits.fixed(self.id_width) as u32;
            }
            match id {
                END_BLOCK => return self.end(),
                ENTER_BLOCK => return Block::skip(&mut self.bits).map(Entry::Block),
                _ => bits = self.bits,
            }
        }
        let fields = &mut record.fields;
        fields.clear();
        record.blob = &[];
        let code = if id == UNABBREVIATED_RECORD {
            let code = bits.variable(6);
            fields.extend((0..bits.length()?).map(|_| bits.variable(6)));
            code
        } else {
            let index = (id - FIRST_ABBREVIATION) as usize;
            let layout = self.shared.get(index).or_else(|| self.own.get(index - self.shared.len()));
            let layout = layout.ok_or_else(|| damaged("a record has an abbreviation that is not defined"))?;
            let code = bits.field(layout.code);
            fields.extend(layout.fields.iter().map(|&field| bits.field(field)));
            match layout.tail {
                Tail::None => {}
                Tail::Array(element) => fields.extend((0..bits.length()?).map(|_| bits.field(element))),
                Tail::Blob => {
                    let length = bits.length()?;
                    self.bits = bits;
                    record.blob = self.bits.take(length)?;
                    bits = self.bits;
                }
            }
            code
        };
        record.code = code.try_into().unwrap_or(u32::MAX);
        self.bits = bits;
        if bits.is_past_end() { Err(cut_short()) } else { Ok(Entry::Record) }
    }

    fn end(&mut self) -> Result<Entry<'a>> {
        self.bits.align();
        let is_exact = self.bits.left() == 0 && !self.bits.is_past_end();
        if is_exact { Ok(Entry::End) } else { Err(damaged("a block does not end where it says")) }
    }

    /// Visits the records of the block, and skips the blocks inside it.
    #[inline(always)]
    pub fn for_each(mut self, record: &mut Record<'a>, mut visit: impl FnMut(&Record<'a>) -> Result<()>) -> Result<()> {
        loop {
            match self.next(record)? {
                Entry::Record => visit(record).map_err(|error| self.blame(record, error))?,
                Entry::Block(_) => {}
                Entry::End => return Ok(()),
            }
        }
    }

    /// Names the record in an error that is about bitcode rather than about the program.
    #[cold]
    pub fn blame(&self, record: &Record, error: Error) -> Error {
        match error.kind() {
            ErrorKind::UnreadableIr => {
                error.at_text(format!("a record of code {} in block {}", record.code, self.kind))
            }
            _ => error,
        }
    }
}
