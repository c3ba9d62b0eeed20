//! The outer parts of a bitcode file: the wrapper, who wrote it, the module and its names.

use super::fields::{Fields, text, unknown};
use crate::error::{Error, ErrorKind, Result, bail};
use crate::llvm::bitcode::cursor::{Block, Record, damaged, top_level_blocks};
use crate::llvm::bitcode::records::{MAGIC, block, identification, name};
use crate::llvm::{NEWEST_RELEASE, OLDEST_RELEASE};

/// A version follows it, and then the offset and the size of the bitcode.
const WRAPPER_MAGIC: [u8; 4] = *b"\xDE\xC0\x17\x0B";

pub fn is_bitcode(input: &[u8]) -> bool {
    input.starts_with(&MAGIC) || input.starts_with(&WRAPPER_MAGIC)
}

pub struct File<'a> {
    /// `None` before LLVM 3.8.
    pub producer: Option<String>,
    pub module: Block<'a>,
    /// The names of variables, functions and aliases.
    pub names: &'a [u8],
}

impl<'a> File<'a> {
    pub fn open(input: &'a [u8]) -> Result<Self> {
        let stream = unwrap(input).and_then(|bitcode| bitcode.strip_prefix(&MAGIC));
        let blocks = top_level_blocks(stream.ok_or_else(|| damaged("its wrapper holds no bitcode"))?)?;
        let of_kind = |kind| blocks.iter().copied().filter(move |block| block.kind == kind);
        let module = match of_kind(block::MODULE).collect::<Vec<_>>()[..] {
            [module] => module,
            [] => return Err(damaged("it holds no module")),
            _ => bail!(UnreadableIr, "the bitcode holds several modules; separate them with llvm-modextract"),
        };
        let (mut file, mut record) = (Self { producer: None, module, names: &[] }, Record::default());
        if let Some(block) = blocks.first().filter(|block| block.kind != block::MODULE) {
            // Without this, damage to the first block would pass the file off as an old one.
            file.producer = Some(String::new());
            let identified = block.open_alone().for_each(&mut record, |record| file.identify(record));
            identified.map_err(|error| file.name_producer(error))?;
        }
        if let Some(block) = of_kind(block::STRING_TABLE).next() {
            block.open_alone().for_each(&mut record, |record| {
                if record.code == name::STRING_TABLE {
                    file.names = record.blob;
                }
                Ok(())
            })?;
        }
        Ok(file)
    }

    fn identify(&mut self, record: &Record) -> Result<()> {
        match (record.code, Fields::of(record).at(0)) {
            (identification::PRODUCER, _) => self.producer = Some(text(&record.fields)),
            (identification::EPOCH, epoch @ 1..) => return Err(unknown("epoch", epoch)),
            _ => {}
        }
        Ok(())
    }

    /// Whether it may have forms that only LLVM's own reader knows.
    pub fn is_old(&self) -> bool {
        let Some(producer) = &self.producer else { return true };
        let release = producer.strip_prefix("LLVM").and_then(|version| version.split_once('.')?.0.parse().ok());
        release.is_some_and(|release: u32| (3..OLDEST_RELEASE).contains(&release))
    }

    pub fn name_producer(&self, error: Error) -> Error {
        match &self.producer {
            Some(producer) if error.kind() == ErrorKind::UnreadableIr && error.help().is_none() => error.with_help(
                format!("it was written by {producer:?}; the records of LLVM up to {NEWEST_RELEASE} are known"),
            ),
            _ => error,
        }
    }
}

fn unwrap(input: &[u8]) -> Option<&[u8]> {
    if !input.starts_with(&WRAPPER_MAGIC) {
        return Some(input);
    }
    let word = |index: usize| Some(u32::from_le_bytes(*input.get(4 * index..)?.first_chunk()?) as usize);
    input.get(word(2)?..)?.get(..word(3)?)
}
