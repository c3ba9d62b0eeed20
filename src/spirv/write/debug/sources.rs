//! Files, with their checksums and their text.

use rustc_hash::FxHashMap;
use smallvec::smallvec;

use super::operands::split_string;
use super::{Describer, Id, Words};
use crate::error::Result;
use crate::ir::debug::{CHECKSUM_KINDS, Field};
use crate::ir::{DebugNode, MetadataId, SideTable};
use crate::mapping::debug::{CHECKSUM_PREFIX, Instruction};

#[derive(Default)]
pub struct Sources {
    files: SideTable<MetadataId, File>,
    /// What stands for no file.
    nameless: File,
    /// The length of each line of the files whose text the validator holds locations to.
    line_lengths: FxHashMap<MetadataId, Vec<u32>>,
}

#[derive(Clone, Copy, Default)]
pub struct File {
    /// The `OpString` of its path.
    pub path: Id,
    pub source: Id,
}

impl<'a> Describer<'_, 'a> {
    pub(super) fn source(&mut self, file: Option<MetadataId>) -> Result<Id> {
        Ok(self.file(file)?.source)
    }

    pub(super) fn file(&mut self, file: Option<MetadataId>) -> Result<File> {
        let Some((id, node)) = file.and_then(|id| Some((id, self.module.debug_node(id)?))) else {
            if self.tables.sources.nameless.source == 0 {
                let path = self.string("")?;
                self.tables.sources.nameless = File { path, source: self.emit(Instruction::Source, &[path])? };
            }
            return Ok(self.tables.sources.nameless);
        };
        if self.tables.sources.files[id].source == 0 {
            let path = self.string(&self.path(node))?;
            self.tables.sources.files[id] = File { path, source: self.write_source(id, path, node)? };
        }
        Ok(self.tables.sources.files[id])
    }

    pub(super) fn path(&self, file: &DebugNode) -> String {
        let (directory, name) =
            (self.module.debug_text(file, Field::Directory), self.module.debug_text(file, Field::Filename));
        let is_absolute = name.starts_with(['/', '\\']) || name.get(1..2) == Some(":");
        match directory {
            _ if is_absolute || directory.is_empty() => name.to_owned(),
            _ if directory.ends_with(['/', '\\']) => format!("{directory}{name}"),
            _ => format!("{directory}/{name}"),
        }
    }

    /// What the `DebugSource` that nodes refer to cannot hold goes into others with the same path.
    fn write_source(&mut self, id: MetadataId, path: Id, file: &DebugNode) -> Result<Id> {
        let text = self.module.debug_text(file, Field::Source).replace('\0', " ");
        let (mut rest, mut operands) = (&text[..], self.checksum(path, file)?);
        let has_room = self.features.non_semantic || (operands.len() == 1 && split_string(rest).1.is_empty());
        if has_room && !text.is_empty() {
            if self.features.extended && operands.len() == 1 {
                operands.extend([self.none()?; 2]);
            }
            operands.push(self.next_piece(&mut rest)?);
            if self.features.validated {
                let lengths = text.split_terminator('\n').map(|line| line.len() as u32).collect();
                self.tables.sources.line_lengths.insert(id, lengths);
            }
        }
        let source = self.emit(Instruction::Source, &operands)?;
        while !rest.is_empty() {
            let piece = self.next_piece(&mut rest)?;
            match self.features.non_semantic {
                true => self.emit(Instruction::SourceContinued, &[piece])?,
                false => self.emit(Instruction::Source, &[path, piece])?,
            };
        }
        Ok(source)
    }

    /// The operands of a file's `DebugSource` as far as its checksum.
    fn checksum(&mut self, path: Id, file: &DebugNode) -> Result<Words> {
        let (kind, digits) = (file.number(Field::ChecksumKind) as u32, self.module.debug_text(file, Field::Checksum));
        let Some(name) = CHECKSUM_KINDS.get(kind as usize).filter(|_| kind != 0) else { return Ok(smallvec![path]) };
        if self.features.extended {
            return Ok(smallvec![path, self.number(kind - 1)?, self.string(digits)?]);
        }
        let operands: Words = smallvec![path, self.string(&format!("{CHECKSUM_PREFIX}{name}:{digits}"))?];
        if !self.features.validated {
            return Ok(operands);
        }
        // The validator would take the comment for a text of one line.
        self.emit(Instruction::Source, &operands).map(|_| smallvec![path])
    }

    fn next_piece(&mut self, text: &mut &str) -> Result<Id> {
        let piece;
        (piece, *text) = split_string(text);
        self.string(piece)
    }

    /// A line and a column, of which what lies outside the embedded text of a written file becomes zero.
    #[inline]
    pub(super) fn within_text(&self, file: Option<MetadataId>, line: u32, column: u32) -> (u32, u32) {
        let Some(lengths) = file.and_then(|file| self.tables.sources.line_lengths.get(&file)) else {
            return (line, column);
        };
        match line.checked_sub(1).and_then(|index| lengths.get(index as usize)) {
            Some(&length) => (line, if column <= length { column } else { 0 }),
            None => (0, 0),
        }
    }
}
