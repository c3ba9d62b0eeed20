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
            let text = self.module.debug_text(node, Field::Source).replace('\0', " ");
            self.tables.sources.files[id] = File { path, source: self.write_source(path, node, &text)? };
            if self.dialect.validated && self.dialect.non_semantic && !text.is_empty() {
                let lengths = text.split_terminator('\n').map(|line| line.len() as u32).collect();
                self.tables.sources.line_lengths.insert(id, lengths);
            }
        }
        Ok(self.tables.sources.files[id])
    }

    fn path(&self, file: &DebugNode) -> String {
        let (directory, name) =
            (self.module.debug_text(file, Field::Directory), self.module.debug_text(file, Field::Filename));
        let is_absolute = name.starts_with(['/', '\\']) || name.get(1..2) == Some(":");
        match directory {
            _ if is_absolute || directory.is_empty() => name.to_owned(),
            _ if directory.ends_with(['/', '\\']) => format!("{directory}{name}"),
            _ => format!("{directory}/{name}"),
        }
    }

    /// What one `DebugSource` cannot hold goes into further ones with the same path.
    fn write_source(&mut self, path: Id, file: &DebugNode, mut text: &str) -> Result<Id> {
        let (kind, digits) = (file.number(Field::ChecksumKind), self.module.debug_text(file, Field::Checksum));
        let mut comment = CHECKSUM_KINDS
            .get(kind as usize)
            .filter(|_| kind != 0)
            .map(|kind| format!("{CHECKSUM_PREFIX}{kind}:{digits}"));
        let mut operands: Words = smallvec![path];
        if !self.dialect.non_semantic {
            operands.extend(comment.take().map(|comment| self.string(&comment)).transpose()?);
        } else if self.dialect.extended && comment.take().is_some() {
            operands.extend([self.number(kind as u32 - 1)?, self.string(digits)?]);
        } else if self.dialect.extended && !text.is_empty() {
            operands.extend([self.none()?; 2]);
        }
        if !text.is_empty() && (self.dialect.non_semantic || operands.len() == 1) {
            operands.push(self.next_piece(&mut text)?);
        }
        let source = self.emit(Instruction::Source, &operands)?;
        while !text.is_empty() {
            let piece = self.next_piece(&mut text)?;
            match self.dialect.non_semantic {
                true => self.emit(Instruction::SourceContinued, &[piece])?,
                false => self.emit(Instruction::Source, &[path, piece])?,
            };
        }
        if let Some(comment) = comment {
            let comment = self.string(&comment)?;
            self.emit(Instruction::Source, &[path, comment])?;
        }
        Ok(source)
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
