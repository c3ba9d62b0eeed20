//! Macros. They follow their unit in the order of the source, each with the path of its file.

use rustc_hash::FxHashMap;

use super::{Describer, Id};
use crate::error::Result;
use crate::ir::DebugNode;
use crate::ir::debug::dwarf::macro_kind;
use crate::ir::debug::{Field, Kind};
use crate::mapping::debug::Instruction;

/// Earlier releases of the Khronos translator abort when they read a macro.
const FIRST_RELEASE: u32 = 23;

impl<'a> Describer<'_, 'a> {
    pub(super) fn write_macros(&mut self, unit: &DebugNode) -> Result<()> {
        if unit.reference(Field::Macros).is_none()
            || self.writer.options.llvm_version.is_some_and(|release| release < FIRST_RELEASE)
        {
            return Ok(());
        }
        let (module, mut definitions) = (self.module, FxHashMap::<&str, Id>::default());
        let mut open_files = vec![(self.string("")?, self.list(unit, Field::Macros))];
        while let Some((path, entries)) = open_files.last_mut() {
            let (path, Some((id, entry))) = (*path, entries.next()) else {
                open_files.pop();
                continue;
            };
            let name = module.debug_text(entry, Field::Name);
            match (entry.kind, entry.number(Field::MacroKind)) {
                // A file that is included twice alike is one node, and is written once.
                (Kind::MacroFile, _) if !std::mem::replace(&mut self.tables.entries[id].is_begun, true) => {
                    let path = module.debug_child(entry, Field::File).map(|file| self.path(file)).unwrap_or_default();
                    open_files.push((self.string(&path)?, self.list(entry, Field::MacroNodes)));
                }
                (Kind::Macro, macro_kind::DEFINE) => {
                    let mut operands = self.operands(Instruction::MacroDef, entry, &[path])?;
                    let value = module.debug_text(entry, Field::MacroText);
                    if !value.is_empty() {
                        operands.push(self.string(value)?);
                    }
                    // The name of a function-like macro has its parameters.
                    let bare_name = name.split('(').next().unwrap_or(name);
                    definitions.insert(bare_name, self.emit(Instruction::MacroDef, &operands)?);
                }
                (Kind::Macro, macro_kind::UNDEFINE) => {
                    let definition = self.or_none(definitions.get(name).copied())?;
                    self.transcribe(Instruction::MacroUndef, entry, &[path, definition])?;
                }
                _ => {}
            }
        }
        Ok(())
    }
}
