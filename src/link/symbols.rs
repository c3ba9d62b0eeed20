//! Which definition holds for each name.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{Unit, failure};
use crate::error::Result;
use crate::ir::print::UniqueNames;
use crate::ir::*;

/// A function, a variable or an alias.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum SymbolId {
    Function(FunctionId),
    Variable(GlobalId),
    Alias(AliasId),
}

/// What linking looks at in a symbol.
#[derive(Clone, Copy)]
pub struct Facts {
    pub name: Option<Symbol>,
    pub linkage: Linkage,
    pub is_defined: bool,
    /// Of the function, or of what the variable holds.
    pub ty: TypeId,
    pub space: AddressSpace,
}

impl SymbolId {
    pub fn all(module: &Module) -> Vec<Self> {
        let variables = module.globals.iter().map(|(id, _)| Self::Variable(id));
        let functions = module.functions.iter().map(|(id, _)| Self::Function(id));
        variables.chain(functions).chain(module.aliases.iter().map(|(id, _)| Self::Alias(id))).collect()
    }

    pub fn of(constant: &Constant) -> Option<Self> {
        match *constant {
            Constant::Function(id) => Some(Self::Function(id)),
            Constant::Global(id) => Some(Self::Variable(id)),
            Constant::Alias(id) => Some(Self::Alias(id)),
            _ => None,
        }
    }

    pub fn constant(self) -> Constant {
        match self {
            Self::Function(id) => Constant::Function(id),
            Self::Variable(id) => Constant::Global(id),
            Self::Alias(id) => Constant::Alias(id),
        }
    }

    pub fn address(self, module: &Module) -> ConstId {
        module.cx.constant(module.cx.opaque_pointer(self.facts(module).space), self.constant())
    }

    pub fn facts(self, module: &Module) -> Facts {
        match self {
            Self::Function(id) => {
                let &Function { name, linkage, ty, space, ref body, .. } = &module.functions[id];
                Facts { name, linkage, is_defined: body.is_some(), ty, space }
            }
            Self::Variable(id) => {
                let Global { name, linkage, ty, space, initializer, .. } = module.globals[id];
                Facts { name, linkage, is_defined: initializer.is_some(), ty, space }
            }
            Self::Alias(id) => {
                let Alias { name, linkage, ty, aliasee } = module.aliases[id];
                let space = module.cx.address_space(module.cx.const_type(aliasee)).unwrap_or_default();
                Facts { name, linkage, is_defined: true, ty, space }
            }
        }
    }

    /// A symbol of the same kind in `linked`, to be filled in when its module is imported.
    pub fn reserve(self, linked: &mut Module) -> Self {
        let (cx, ty) = (linked.cx, TypeId::VOID);
        match self {
            Self::Function(_) => Self::Function(linked.functions.push(Function::new(cx, None, ty))),
            Self::Variable(_) => Self::Variable(linked.globals.push(Global::new(None, ty, AddressSpace::default()))),
            Self::Alias(_) => {
                let alias = Alias { name: None, ty, linkage: Linkage::External, aliasee: cx.bool(false) };
                Self::Alias(linked.aliases.push(alias))
            }
        }
    }
}

/// A symbol of the linked module.
#[derive(Clone, Copy)]
pub struct Resolved {
    pub id: SymbolId,
    /// The unit that it comes from.
    pub unit: usize,
    /// `None` unless it is a function.
    pub convention: Option<CallingConvention>,
}

impl Resolved {
    pub fn new(id: SymbolId, unit: usize, source: &Module, original: SymbolId) -> Self {
        let convention =
            if let SymbolId::Function(it) = original { Some(source.functions[it].convention) } else { None };
        Self { id, unit, convention }
    }
}

/// The symbols that link by name.
#[derive(Default)]
pub struct Symbols<'a> {
    pub defined: FxHashMap<&'a str, Resolved>,
    /// A built-in may be declared with several types.
    pub undefined: FxHashMap<&'a str, Vec<Resolved>>,
}

/// The definitions of one unit that stay: each one's handle there, and in the linked module.
#[derive(Default)]
pub struct Placement(pub Vec<(SymbolId, SymbolId)>);

impl Placement {
    pub fn definitions(&self) -> impl Iterator<Item = SymbolId> {
        self.0.iter().map(|&(_, placed)| placed)
    }
}

/// Of two definitions the stronger holds, or else the first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    AvailableExternally,
    LinkOnce,
    Weak,
    Common { size: u64 },
    Exclusive,
}

impl Strength {
    /// `None` for what is not a definition that competes by name.
    fn of(facts: Facts, layout: &Layout) -> Option<Self> {
        match facts.linkage {
            _ if !facts.is_defined || facts.name.is_none() => None,
            Linkage::Internal | Linkage::Private | Linkage::Appending | Linkage::ExternalWeak => None,
            Linkage::AvailableExternally => Some(Self::AvailableExternally),
            Linkage::LinkOnceAny | Linkage::LinkOnceOdr => Some(Self::LinkOnce),
            Linkage::WeakAny | Linkage::WeakOdr => Some(Self::Weak),
            Linkage::Common => Some(Self::Common { size: layout.size(facts.ty) }),
            Linkage::External => Some(Self::Exclusive),
        }
    }
}

pub fn resolve<'a>(linked: &mut Module, units: &[Unit<'a>]) -> Result<(Symbols<'a>, Vec<Placement>)> {
    let strongest = find_strongest(units)?;
    let (mut symbols, mut placements) = (Symbols::default(), Vec::new());
    for (index, Unit { module, .. }) in units.iter().enumerate() {
        let mut placement = Placement::default();
        for id in SymbolId::all(module) {
            let facts = id.facts(module);
            let name = module.cx.name_text(facts.name);
            let is_own = facts.linkage.is_local() || facts.name.is_none();
            if is_own || strongest.get(name).is_some_and(|best| (best.unit, best.id) == (index, id)) {
                let placed = id.reserve(linked);
                placement.0.push((id, placed));
                symbols.defined.extend((!is_own).then(|| (name, Resolved::new(placed, index, module, id))));
            }
        }
        placements.push(placement);
    }
    Ok((symbols, placements))
}

struct Candidate {
    unit: usize,
    id: SymbolId,
    strength: Strength,
}

fn find_strongest<'a>(units: &[Unit<'a>]) -> Result<FxHashMap<&'a str, Candidate>> {
    let (mut strongest, mut clashes) = (FxHashMap::<_, Candidate>::default(), Vec::new());
    for (unit, Unit { name: file, module, .. }) in units.iter().enumerate() {
        let layout = module.layout();
        for id in SymbolId::all(module) {
            let facts = id.facts(module);
            let Some(strength) = Strength::of(facts, &layout) else { continue };
            match strongest.entry(module.cx.name_text(facts.name)) {
                Entry::Occupied(best) if [strength, best.get().strength] == [Strength::Exclusive; 2] => {
                    let (name, first) = (best.key(), &units[best.get().unit].name);
                    clashes.push(format!("@{name} is defined both in {first} and in {file}"));
                }
                Entry::Occupied(best) if strength <= best.get().strength => {}
                entry => drop(entry.insert_entry(Candidate { unit, id, strength })),
            }
        }
    }
    if clashes.is_empty() { Ok(strongest) } else { Err(failure(clashes.join("\n"))) }
}

/// Passes find functions by name, and a constructor becomes an entry point under its own.
pub fn rename_local_functions(linked: &mut Module) {
    let (cx, mut unique) = (linked.cx, UniqueNames::default());
    let mut names: Vec<_> =
        linked.functions.iter_mut().filter_map(|(_, it)| Some((it.linkage.is_local(), it.name.as_mut()?))).collect();
    names.sort_by_key(|&(is_local, _)| is_local);
    names.retain(|(is_local, name)| !unique.reserve(**name) && *is_local);
    for (_, name) in names {
        *name = unique.take(cx, *name, ".");
    }
}
