//! Files, with their checksums and their text.

use rustc_hash::FxHashMap;

use super::{Decoder, Record};
use crate::error::Result;
use crate::ir::debug::{CHECKSUM_KINDS, Field, Kind};
use crate::ir::{DebugNode, MetadataId};
use crate::mapping::debug::{CHECKSUM_PREFIX, Instruction};

/// The number of hexadecimal digits in each of the [`CHECKSUM_KINDS`].
const CHECKSUM_DIGITS: [usize; 4] = [0, 32, 40, 64];

/// What all the `DebugSource`s of one path say.
#[derive(Default)]
struct File<'a> {
    checksum: Option<(usize, &'a str)>,
    /// The id of each piece of the text.
    pieces: Vec<u32>,
}

impl<'a, 'cx> Decoder<'_, 'a, 'cx> {
    pub fn read_sources(&mut self, records: &[Record<'a>]) -> Result<()> {
        let (mut files, mut sources) = (FxHashMap::<&str, File>::default(), Vec::new());
        for record in records {
            self.read_source(record, &mut files, &mut sources).map_err(|error| record.blame(error))?;
        }
        // Before LLVM 17, either every file has a text or none has.
        let has_text = files.values().any(|file| !file.pieces.is_empty());
        let mut described = FxHashMap::<&str, MetadataId>::default();
        for (id, path) in sources {
            let Some(entry) = self.reader.debug.entries.get_mut(&id) else { continue };
            let (Some(own), Some(file)) = (entry.node, files.remove(path)) else {
                entry.meaning = described.get(path).copied();
                continue;
            };
            described.insert(path, own);
            let mut node = self.file_node(path);
            if let Some((kind, digits)) = file.checksum {
                node.set_number(Field::ChecksumKind, kind as u64);
                node.set_reference(Field::Checksum, self.optional_text(digits));
            }
            if has_text {
                let text: String = file.pieces.iter().map(|&piece| self.string(piece)).collect::<Result<_>>()?;
                node.set_reference(Field::Source, self.reader.module.md_string(&text));
            }
            self.store(own, node);
        }
        Ok(())
    }

    fn read_source(
        &self,
        record: &Record<'a>,
        files: &mut FxHashMap<&'cx str, File<'cx>>,
        sources: &mut Vec<(u32, &'cx str)>,
    ) -> Result<()> {
        if !matches!(record.instruction, Instruction::Source | Instruction::SourceContinued) {
            return Ok(());
        }
        let ([first, ..], mut rest) = self.own_operands(record)?;
        let text = self.string(first)?;
        if record.instruction == Instruction::SourceContinued {
            if let Some(file) = sources.last().and_then(|(_, path)| files.get_mut(path)) {
                file.pieces.push(first);
            }
            return Ok(());
        }
        sources.push((record.id, text));
        let file = files.entry(text).or_default();
        if let (true, &[kind, digits, ref following @ ..]) = (record.features.extended, rest) {
            let kind = (self.integer(kind)? as usize).saturating_add(1);
            file.checksum = file.checksum.or(checked(kind, self.string(digits)?));
            rest = following;
        }
        if let Some(&piece) = rest.first() {
            match (self.string(piece)?, parse_checksum(self.string(piece)?)) {
                (_, Some(checksum)) => file.checksum = Some(checksum),
                // Some writers repeat a file for each unit.
                (text, None) if text.is_empty() || file.pieces.first() == Some(&piece) => {}
                _ => file.pieces.push(piece),
            }
        }
        Ok(())
    }

    pub fn file_node(&mut self, path: &str) -> DebugNode {
        let (directory, name) = match path.rsplit_once(['/', '\\']) {
            Some((_, "")) | None => ("", path),
            Some(("", name)) => (&path[..1], name),
            Some(parts) => parts,
        };
        DebugNode::new(Kind::File)
            .with_reference(Field::Filename, self.optional_text(name))
            .with_reference(Field::Directory, self.optional_text(directory))
    }
}

fn parse_checksum(text: &str) -> Option<(usize, &str)> {
    let (kind, digits) = text.strip_prefix(CHECKSUM_PREFIX)?.split_once(':')?;
    checked(CHECKSUM_KINDS.iter().position(|&known| known == kind)?, digits)
}

/// The checksum, if LLVM accepts it.
fn checked(kind: usize, digits: &str) -> Option<(usize, &str)> {
    let fits = !digits.is_empty() && CHECKSUM_DIGITS.get(kind) == Some(&digits.len());
    (fits && digits.bytes().all(|digit| digit.is_ascii_hexdigit())).then_some((kind, digits))
}
