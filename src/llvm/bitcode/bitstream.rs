//! Writing the bitstream.

use super::container::*;

/// The width of an abbreviation id, inside every block.
const ID_WIDTH: u32 = 4;

/// How an abbreviation encodes a number.
#[derive(Clone, Copy)]
pub enum Field {
    Fixed(u32),
    Variable(u32),
}

/// What follows the leading fields of an abbreviated record.
#[derive(Clone, Copy)]
pub enum Tail {
    None,
    Array(Field),
    Blob,
}

/// A compact layout for records of one code.
pub struct Abbreviation {
    /// Its position among the abbreviations of its block.
    pub index: u32,
    pub code: u32,
    pub fields: &'static [Field],
    pub tail: Tail,
}

/// A bitstream under construction.
#[derive(Default)]
pub struct Bitstream {
    bytes: Vec<u8>,
    /// The bits that do not fill a word yet.
    pending: u64,
    pending_bits: u32,
    /// For each open block, the offset of its first word.
    open_blocks: Vec<usize>,
}

impl Bitstream {
    /// A stream for the rest of a block, which [`Self::append`] later puts into that block.
    pub fn inside_block() -> Self {
        Self { open_blocks: vec![0], ..Self::default() }
    }

    /// Makes room for streams that are about to be appended.
    pub fn reserve_for(&mut self, streams: &[Self], more_bytes: usize) {
        self.bytes.reserve(streams.iter().map(|stream| stream.bytes.len()).sum::<usize>() + more_bytes);
    }

    /// Continues with the bits of `rest`. This stream must end on a word, as it does after any block.
    pub fn append(&mut self, rest: Self) {
        debug_assert_eq!(self.pending_bits, 0);
        self.bytes.extend_from_slice(&rest.bytes);
        (self.pending, self.pending_bits) = (rest.pending, rest.pending_bits);
    }

    /// Writes `value`, which must fit, in `width` bits (at most 32).
    #[inline]
    pub fn fixed(&mut self, value: u32, width: u32) {
        debug_assert!(u64::from(value) >> width == 0);
        self.pending |= u64::from(value) << self.pending_bits;
        self.pending_bits += width;
        if self.pending_bits >= 32 {
            self.bytes.extend_from_slice(&(self.pending as u32).to_le_bytes());
            self.pending >>= 32;
            self.pending_bits -= 32;
        }
    }

    /// Writes `value` in chunks of `width` bits, whose top bit says that another follows.
    #[inline(always)]
    pub fn variable(&mut self, value: u64, width: u32) {
        if value < 1 << (width - 1) { self.fixed(value as u32, width) } else { self.chunks(value, width) }
    }

    /// For a value that needs more than one.
    fn chunks(&mut self, mut value: u64, width: u32) {
        let more = 1 << (width - 1);
        // Two or three chunks are usual, and which is hard to predict.
        if 3 * width <= 32 && value >> (3 * (width - 1)) == 0 {
            let [low, middle, high] = [0, 1, 2].map(|chunk| value >> (chunk * (width - 1)) & (more - 1));
            let has_high = u64::from(high != 0);
            let bits = low | more | (middle | (has_high * more)) << width | high << (2 * width);
            return self.fixed(bits as u32, (2 + has_high as u32) * width);
        }
        while value >= more {
            self.fixed((value & (more - 1) | more) as u32, width);
            value >>= width - 1;
        }
        self.fixed(value as u32, width);
    }

    #[inline]
    fn field(&mut self, field: Field, value: u64) {
        match field {
            Field::Fixed(width) => self.fixed(value as u32, width),
            Field::Variable(width) => self.variable(value, width),
        }
    }

    fn align(&mut self) {
        if self.pending_bits > 0 {
            self.fixed(0, 32 - self.pending_bits);
        }
    }

    #[inline]
    fn id(&mut self, id: u32) {
        self.fixed(id, if self.open_blocks.is_empty() { TOP_LEVEL_ID_WIDTH } else { ID_WIDTH });
    }

    pub fn enter_block(&mut self, block: u32) {
        self.id(ENTER_BLOCK);
        self.variable(block.into(), 8);
        self.variable(ID_WIDTH.into(), 4);
        self.align();
        self.fixed(0, 32); // The length, which `exit_block` fills in.
        self.open_blocks.push(self.bytes.len());
    }

    pub fn exit_block(&mut self) {
        self.id(END_BLOCK);
        self.align();
        if let Some(start) = self.open_blocks.pop() {
            let words = ((self.bytes.len() - start) / 4) as u32;
            self.bytes[start - 4..start].copy_from_slice(&words.to_le_bytes());
        }
    }

    /// Defines abbreviations for every later block of the given kinds.
    pub fn block_info(&mut self, blocks: &[(u32, &[Abbreviation])]) {
        self.enter_block(BLOCK_INFO_BLOCK);
        for &(block, abbreviations) in blocks {
            self.record(BLOCK_INFO_SELECT_BLOCK, &[block.into()]);
            for (index, abbreviation) in (0..).zip(abbreviations) {
                debug_assert_eq!(index, abbreviation.index);
                self.define(abbreviation);
            }
        }
        self.exit_block();
    }

    /// Defines an abbreviation for the current block.
    pub fn define(&mut self, abbreviation: &Abbreviation) {
        let tail_length = match abbreviation.tail {
            Tail::None => 0,
            Tail::Blob => 1,
            Tail::Array(_) => 2,
        };
        self.id(DEFINE_ABBREVIATION);
        self.variable(1 + abbreviation.fields.len() as u64 + tail_length, 5);
        self.fixed(1, 1); // The code is a literal.
        self.variable(abbreviation.code.into(), 8);
        for &field in abbreviation.fields {
            self.define_field(field);
        }
        match abbreviation.tail {
            Tail::None => {}
            Tail::Blob => self.encoding(BLOB),
            Tail::Array(element) => {
                self.encoding(ARRAY);
                self.define_field(element);
            }
        }
    }

    fn define_field(&mut self, field: Field) {
        let (encoding, width) = match field {
            Field::Fixed(width) => (FIXED, width),
            Field::Variable(width) => (VARIABLE, width),
        };
        self.encoding(encoding);
        self.variable(width.into(), 5);
    }

    fn encoding(&mut self, encoding: u32) {
        self.fixed(0, 1); // Not a literal.
        self.fixed(encoding, 3);
    }

    /// Writes a record without an abbreviation.
    pub fn record(&mut self, code: u32, operands: &[u64]) {
        self.record_with_text(code, operands, &[]);
    }

    /// Writes a record without an abbreviation, whose last operands are the bytes of `text`.
    pub fn record_with_text(&mut self, code: u32, operands: &[u64], text: &[u8]) {
        self.id(UNABBREVIATED_RECORD);
        self.variable(code.into(), 6);
        self.variable((operands.len() + text.len()) as u64, 6);
        for &operand in operands {
            self.variable(operand, 6);
        }
        for &byte in text {
            self.variable(byte.into(), 6);
        }
    }

    /// Writes a record with the abbreviation if it has as many operands as that has fields, else without.
    #[inline]
    pub fn record_like(&mut self, abbreviation: &Abbreviation, operands: &[u64]) {
        if operands.len() == abbreviation.fields.len() {
            self.abbreviated(abbreviation, operands, &[]);
        } else {
            self.record(abbreviation.code, operands);
        }
    }

    /// Writes an abbreviated record: an operand for each field, then `tail` as its array or blob.
    #[inline]
    pub fn abbreviated(&mut self, abbreviation: &Abbreviation, operands: &[u64], tail: &[u8]) {
        self.id(FIRST_ABBREVIATION + abbreviation.index);
        for (&field, &operand) in abbreviation.fields.iter().zip(operands) {
            self.field(field, operand);
        }
        match abbreviation.tail {
            Tail::None => {}
            Tail::Array(element) => {
                self.variable(tail.len() as u64, 6);
                for &byte in tail {
                    self.field(element, byte.into());
                }
            }
            Tail::Blob => {
                self.variable(tail.len() as u64, 6);
                self.align();
                self.bytes.extend_from_slice(tail);
                self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
            }
        }
    }

    /// The stream, padded to whole words.
    pub fn finish(mut self) -> Vec<u8> {
        self.align();
        self.bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variable_width_numbers_continue_in_chunks() {
        let mut stream = Bitstream::default();
        stream.variable(0b11_011, 4);
        assert_eq!(stream.finish(), [0b0011_1011, 0, 0, 0]);
    }

    #[test]
    fn fields_cross_words() {
        let mut stream = Bitstream::default();
        stream.fixed(0xf, 4);
        stream.fixed(0x8765_4321, 32);
        assert_eq!(stream.finish(), [0x1f, 0x32, 0x54, 0x76, 0x08, 0, 0, 0]);
    }

    #[test]
    fn a_block_records_its_length_in_words() {
        let mut stream = Bitstream::default();
        stream.enter_block(8);
        stream.record(1, &[1, 2, 3]);
        stream.exit_block();
        let bytes = stream.finish();
        assert_eq!((bytes.len(), &bytes[4..8]), (16, &[2, 0, 0, 0][..]));
    }
}
