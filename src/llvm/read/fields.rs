//! Taking a record apart, and the errors for one that makes no sense.

use std::borrow::Cow;

use crate::error::{Error, ErrorKind, Result};
use crate::ir::{Context, Symbol};
use crate::llvm::bitcode::cursor::{Record, damaged};
use crate::llvm::bitcode::tables;

/// The fields of a record that are yet to be read.
#[derive(Clone, Copy)]
pub struct Fields<'r>(pub &'r [u64]);

impl<'r> Fields<'r> {
    #[inline(always)]
    pub fn of(record: &'r Record) -> Self {
        Self(&record.fields)
    }

    #[inline(always)]
    pub fn next(&mut self) -> Result<u64> {
        self.optional().ok_or_else(too_short)
    }

    #[inline(always)]
    pub fn optional(&mut self) -> Option<u64> {
        self.0.split_off_first().copied()
    }

    /// Zero for a field that the writer left out.
    #[inline]
    pub fn at(self, position: usize) -> u64 {
        self.0.get(position).copied().unwrap_or(0)
    }

    pub fn take(&mut self, count: u64) -> Result<&'r [u64]> {
        self.0.split_off(..narrow(count)?).ok_or_else(too_short)
    }

    #[inline]
    pub fn rest(&mut self) -> &'r [u64] {
        std::mem::take(&mut self.0)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    /// Skips a range of integers that are `bits` wide.
    pub fn skip_range(&mut self, bits: u64) -> Result<()> {
        let words = if bits > 64 { self.next().map(|counts| (counts >> 32) + (counts & 0xffff_ffff))? } else { 2 };
        self.take(words).map(drop)
    }

    /// Refuses what a later LLVM may have added, where that need not be a mere hint.
    #[inline]
    pub fn finish(self) -> Result<()> {
        self.0.iter().find(|&&field| field != 0).map_or(Ok(()), |&field| Err(unknown("trailing field", field)))
    }
}

#[cold]
fn too_short() -> Error {
    damaged("a record has too few fields")
}

/// The error for what may be damage, or an addition of a later LLVM.
#[cold]
pub fn unknown(what: &str, number: impl Into<u64>) -> Error {
    Error::new(ErrorKind::UnreadableIr, format!("invalid or too new bitcode: unknown {what} {}", number.into()))
}

#[cold]
pub fn undefined(what: &str) -> Error {
    damaged(&format!("a record refers to {what} that is not defined"))
}

/// Looks a field up in one of the [`tables`].
#[inline]
pub fn decode<T>(what: &str, field: u64, table: impl FnOnce(u64) -> Option<T>) -> Result<T> {
    table(field).ok_or_else(|| unknown(what, field))
}

#[inline]
pub fn narrow<T: TryFrom<u64>>(field: u64) -> Result<T> {
    field.try_into().map_err(|_| damaged("a number is out of range"))
}

#[inline]
pub fn item<T>(list: &[T], number: u64) -> Option<&T> {
    list.get(usize::try_from(number).ok()?)
}

/// In bytes.
/// An access only promises an alignment, so a lesser one is true too. LLVM gives one through null its greatest.
#[inline]
pub fn access_alignment(field: u64) -> Result<u32> {
    alignment(if field == GREATEST_ALIGNMENT { field - 1 } else { field })
}

/// The field for 2^32 bytes.
const GREATEST_ALIGNMENT: u64 = 33;

#[inline]
pub fn alignment(field: u64) -> Result<u32> {
    tables::alignment_bytes(field).ok_or_else(|| match field {
        GREATEST_ALIGNMENT => {
            Error::new(ErrorKind::InvalidLlvmModule, "an alignment of 4294967296 bytes cannot be translated")
        }
        _ => damaged("an alignment is out of range"),
    })
}

pub fn bytes(characters: &[u64]) -> Vec<u8> {
    characters.iter().map(|&character| character as u8).collect()
}

/// Bytes that are not UTF-8 are replaced.
#[inline]
pub fn lossy(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

pub fn text(characters: &[u64]) -> String {
    lossy(&bytes(characters)).into_owned()
}

pub fn symbol(cx: &Context, characters: &[u64]) -> Symbol {
    cx.symbol(&lossy(&bytes(characters)))
}
