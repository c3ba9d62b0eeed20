//! Joins modules into one, by LLVM's rules of linkage.
//!
//! Each module is read in a [`Context`] of its own, so that inputs can be read side by side, and no reader pays for
//! those before it. Linking then takes three steps:
//!
//! 1. [`symbols`] finds the definition that holds for each name, and gives every definition that stays its handle.
//! 2. [`import`] moves one module after another into the result. Bodies are renumbered in place.
//! 3. What each module expected of a symbol is compared with the definition, in [`agreement`].

mod agreement;
mod import;
mod lists;
mod symbols;
mod target;
mod types;

use self::symbols::{Facts, SymbolId};
use crate::error::{Error, ErrorKind, Result};
use crate::ir::{Context, Linkage, Module, Stage, limits, verify};

/// A verified module that has LLVM's conventions.
pub struct Unit<'cx> {
    /// What messages call it.
    pub name: String,
    pub module: Module<'cx>,
    /// Whether its definitions stay only where other units need them, as with a member of an archive.
    pub is_library: bool,
}

/// The names that a module defines for others.
pub fn definitions<'cx>(module: &Module<'cx>) -> impl Iterator<Item = &'cx str> {
    names_where(module, |facts| facts.is_defined && facts.linkage.provides())
}

/// The names that a module needs others to define.
pub fn references<'cx>(module: &Module<'cx>) -> impl Iterator<Item = &'cx str> {
    names_where(module, |facts| !facts.is_defined && facts.linkage == Linkage::External)
}

fn names_where<'cx>(module: &Module<'cx>, holds: fn(&Facts) -> bool) -> impl Iterator<Item = &'cx str> {
    let symbols = SymbolId::all(module).into_iter().map(|id| id.facts(module));
    symbols.filter(holds).map(|facts| module.cx.name_text(facts.name))
}

/// `wanted` are names that stay even if only a library defines them.
pub fn link<'cx>(cx: &'cx Context, units: Vec<Unit>, wanted: &[String]) -> Result<Module<'cx>> {
    if units.is_empty() {
        return Ok(Module::new(cx));
    }
    let (names, mut linked) = (units.iter().map(|unit| unit.name.clone()).collect::<Vec<_>>(), Module::new(cx));
    let layout_source = target::choose(&mut linked, &units)?;
    let (mut symbols, placements) = symbols::resolve(&mut linked, &units)?;
    let has_libraries = units.iter().any(|unit| unit.is_library);
    let own = units.iter().zip(&placements).filter(|(unit, _)| !unit.is_library);
    let wanted = wanted.iter().filter_map(|name| Some(symbols.defined.get(name.as_str())?.id));
    let roots: Vec<_> = own.flat_map(|(_, placement)| placement.definitions()).chain(wanted).collect();

    let (mut structs, mut lists, mut expectations) = (types::Structs::default(), lists::Lists::default(), Vec::new());
    for (index, (unit, placement)) in units.into_iter().zip(placements).enumerate() {
        let (mut source, first_node) = (unit.module, linked.metadata.len());
        let mut importer = import::Importer::new(&mut source, index, &mut linked, &mut structs, placement);
        importer.refer(&mut symbols, &mut expectations);
        importer.move_definitions(&mut lists);
        let imported = importer.finish(&mut lists, first_node);
        target::check_layout(&source, &linked, &imported, [&names[index], &names[layout_source]])?;
        linked.warnings.extend(source.warnings.iter().map(|warning| format!("{}: {warning}", names[index])));
    }
    agreement::check(&mut linked, &expectations, &names)?;
    lists.join(&mut linked, &names)?;
    symbols::rename_local_functions(&mut linked);
    // Only through an alias can sound modules form a cycle, or too long a chain.
    if linked.aliases.bound() > 0 {
        limits::check(&linked)?;
        verify::code(&linked, Stage::Mixed, ErrorKind::Link)?;
    }
    if has_libraries {
        linked.keep_reached(roots.into_iter().map(|root| root.address(&linked)).collect());
    }
    Ok(linked)
}

fn failure(message: String) -> Error {
    Error::new(ErrorKind::Link, message)
}
