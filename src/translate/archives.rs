//! Archives of modules, and which of their members a program needs.
//!
//! As with `lld`, the order of the inputs does not matter, but that the first member to define a name gives it.
//! An archive's own index is not used: no `ar` lists the symbols of SPIR-V in it.

use object::archive::{MAGIC, THIN_MAGIC};
use object::read::archive::ArchiveFile;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Format, Input, is_spirv, read_llvm, read_spirv};
use crate::error::{Error, ErrorKind, Result};
use crate::ir::Context;
use crate::link::{self, Unit};
use crate::options::Options;
use crate::{foreign, llvm};

pub fn is_archive(input: &[u8]) -> bool {
    input.starts_with(&MAGIC) || input.starts_with(&THIN_MAGIC)
}

#[derive(Default)]
pub struct Libraries<'a> {
    members: Vec<Member<'a>>,
    /// For each name, the first member that defines it.
    providers: FxHashMap<String, usize>,
    /// The names that the modules taken so far define.
    defined: FxHashSet<String>,
    pub warnings: Vec<String>,
}

struct Member<'a> {
    /// `archive(member)`
    name: String,
    bytes: &'a [u8],
    definitions: Vec<String>,
}

impl<'a> Libraries<'a> {
    pub fn open(archives: &[Input<'a>], options: &Options) -> Result<Self> {
        let mut libraries = Self::default();
        for archive in archives {
            libraries.add(archive, options).map_err(|error| error.in_input(archive.name))?;
        }
        Ok(libraries)
    }

    fn add(&mut self, archive: &Input<'a>, options: &Options) -> Result<()> {
        let damaged = |why| Error::new(ErrorKind::UnreadableIr, format!("the archive is damaged: {why}"));
        let file = ArchiveFile::parse(archive.bytes).map_err(damaged)?;
        if file.is_thin() {
            return Err(Error::new(ErrorKind::UnreadableIr, "a thin archive holds only the names of its members")
                .with_help("pass the members themselves, or make the archive without --thin"));
        }
        for member in file.members() {
            let member = member.map_err(damaged)?;
            let name = format!("{}({})", archive.name, String::from_utf8_lossy(member.name()));
            let bytes = member.data(archive.bytes).map_err(damaged)?;
            if !foreign::is_module(bytes) {
                self.warnings.push(format!("{name} is left out: it is neither LLVM IR nor SPIR-V"));
                continue;
            }
            let definitions = definitions(bytes, options).map_err(|error| error.in_input(&name))?;
            for symbol in &definitions {
                self.providers.entry(symbol.clone()).or_insert(self.members.len());
            }
            self.members.push(Member { name, bytes, definitions });
        }
        Ok(())
    }

    pub fn members(&self) -> Vec<Input<'_>> {
        self.members.iter().map(Member::as_input).collect()
    }

    pub fn select(&self, members: &[usize]) -> Vec<Input<'_>> {
        members.iter().map(|&index| self.members[index].as_input()).collect()
    }

    /// The members that define these `kernels`, or what these newly taken units lack. Each is given only once.
    pub fn needed_by(&mut self, units: &[Unit], kernels: &[String]) -> Vec<usize> {
        self.defined.extend(units.iter().flat_map(|unit| link::definitions(&unit.module)).map(str::to_owned));
        let lacking = units.iter().flat_map(|unit| link::references(&unit.module));
        let mut needed = Vec::new();
        for name in lacking.chain(kernels.iter().map(String::as_str)) {
            if let Some(&index) = self.providers.get(name).filter(|_| !self.defined.contains(name)) {
                self.defined.extend(std::mem::take(&mut self.members[index].definitions));
                needed.push(index);
            }
        }
        needed
    }
}

impl Member<'_> {
    fn as_input(&self) -> Input<'_> {
        Input { name: &self.name, bytes: self.bytes }
    }
}

/// The names that a member defines for other modules. Bitcode tells them without being read.
fn definitions(input: &[u8], options: &Options) -> Result<Vec<String>> {
    if let Some(names) = llvm::read::definitions(input)? {
        return Ok(names);
    }
    let cx = Context::default();
    let module = if is_spirv(input) { read_spirv(&cx, input, options) } else { read_llvm(&cx, input, Format::Spirv) }?;
    Ok(link::definitions(&module).map(str::to_owned).collect())
}
