//! Making the IR's names into unique identifiers.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::builtins::is_provided;
use super::reserved::{is_compilers, is_reserved, may_be_macro};
use super::types::ALIAS_PREFIX;
use crate::error::{Error, ErrorKind, Result};
use crate::ir::{FunctionId, GlobalId, Module, SideTable};
use crate::mapping::mangling::demangle;

/// Mangled C++ names run to hundreds of characters.
const MAX_LENGTH: usize = 48;

pub fn is_identifier_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn is_identifier(name: &str) -> bool {
    name.bytes().all(is_identifier_byte) && name.starts_with(|first: char| !first.is_ascii_digit())
}

/// The identifiers that one scope has handed out.
#[derive(Default)]
pub struct Scope {
    taken: FxHashSet<String>,
    /// For each stem, the last number that was put after it.
    suffixes: FxHashMap<String, u32>,
}

impl Scope {
    /// `stem`, or that with a number after it, such that neither this scope nor `outer` has it.
    pub fn unique(&mut self, outer: Option<&Scope>, stem: String) -> String {
        let is_free = |taken: &FxHashSet<String>, name: &str| {
            !taken.contains(name) && outer.is_none_or(|outer| !outer.taken.contains(name))
        };
        let mut name = stem.clone();
        while !is_free(&self.taken, &name) {
            let suffix = self.suffixes.entry(stem.clone()).or_default();
            *suffix += 1;
            name = format!("{stem}_{suffix}");
        }
        self.taken.insert(name.clone());
        name
    }
}

/// The identifiers at program scope.
#[derive(Default)]
pub struct Names {
    pub scope: Scope,
    /// Empty for the built-ins.
    pub functions: SideTable<FunctionId, String>,
    pub globals: SideTable<GlobalId, String>,
    /// The identifiers that a device's compiler may have defined, and that the source must therefore undefine.
    pub possible_macros: BTreeSet<String>,
    stems: FxHashMap<String, String>,
}

impl Names {
    /// Kernels keep their names. So does whatever else is linked by name, if OpenCL C allows.
    pub fn of(module: &Module) -> Result<Self> {
        let mut names = Self::default();
        for (id, _) in module.functions.iter().filter(|(_, function)| function.is_kernel()) {
            let name = module.function_name(id);
            if !is_identifier(name) || is_reserved(name) || !names.scope.taken.insert(name.to_owned()) {
                let message =
                    format!("{name:?} cannot be the name of a kernel in OpenCL C, which reserves or forbids it");
                return Err(Error::new(ErrorKind::Unsupported, message)
                    .in_function(name)
                    .with_help("rename the kernel"));
            }
            names.functions[id] = name.to_owned();
            names.note(name);
        }
        for local in [false, true] {
            for (id, function) in module.functions.iter().filter(|(_, function)| function.linkage.is_local() == local) {
                if !function.is_kernel() && !is_provided(module, id) {
                    names.functions[id] = names.symbol(module.function_name(id), local, "function");
                }
            }
            for (id, _) in module.globals.iter().filter(|(_, global)| global.linkage.is_local() == local) {
                names.globals[id] = names.symbol(module.global_name(id), local, "variable");
            }
        }
        Ok(names)
    }

    fn symbol(&mut self, name: &str, is_local: bool, fallback: &str) -> String {
        // Clang gives each kernel a twin of this name, and would do so again.
        let name = name.strip_prefix("__clang_ocl_kern_imp_").unwrap_or(name);
        let stem = match !is_local && is_identifier(name) && !is_compilers(name) && !is_reserved(name) {
            true => name.to_owned(),
            false => self.stem(demangle(name).map_or(name, |signature| signature.name), fallback),
        };
        self.note(&stem);
        self.scope.unique(None, stem)
    }

    fn note(&mut self, identifier: &str) {
        if may_be_macro(identifier) {
            self.possible_macros.insert(identifier.to_owned());
        }
    }

    /// An identifier that resembles `name` and means nothing to OpenCL C.
    pub fn stem(&mut self, name: &str, fallback: &str) -> String {
        if let Some(known) = self.stems.get(name) {
            return known.clone();
        }
        let words = name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut stem = words.collect::<Vec<_>>().join("_");
        stem.truncate(MAX_LENGTH);
        if stem.is_empty() {
            return fallback.to_owned();
        } else if !is_identifier(&stem) || stem.starts_with(ALIAS_PREFIX) {
            stem.insert_str(0, "v_");
        } else if is_reserved(&stem) {
            stem.push('_');
        }
        self.note(&stem);
        self.stems.insert(name.to_owned(), stem.clone());
        stem
    }
}
