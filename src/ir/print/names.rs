//! The names of values and blocks: made unique, numbered where there is none, and quoted where they need it.

use std::fmt::{self, Write};

use rustc_hash::FxHashSet;

use crate::ir::*;

pub fn write_quoted(out: &mut String, bytes: &[u8]) -> fmt::Result {
    out.push('"');
    for &byte in bytes {
        match byte {
            b'\\' => out.push_str("\\\\"),
            b' '..=b'~' if byte != b'"' => out.push(byte.into()),
            _ => write!(out, "\\{byte:02X}")?,
        }
    }
    out.write_char('"')
}

pub fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"-._".contains(&byte)
}

/// The names that one scope has handed out. Equal ones are told apart with numbers, as in LLVM.
#[derive(Default)]
pub struct UniqueNames {
    taken: FxHashSet<Symbol>,
    /// One count serves all names, so that many equal ones take linear time.
    last_number: u64,
}

impl UniqueNames {
    /// Takes a name as it is, if it is free.
    pub fn reserve(&mut self, name: Symbol) -> bool {
        self.taken.insert(name)
    }

    /// Takes `wanted`, or else that with `separator` and a number after it.
    pub fn take(&mut self, cx: &Context, wanted: Symbol, separator: &str) -> Symbol {
        let mut name = wanted;
        while !self.reserve(name) {
            self.last_number += 1;
            name = cx.symbol(&format!("{}{separator}{}", &cx[wanted], self.last_number));
        }
        name
    }
}

/// Hands out the names of one scope, as they follow a sigil.
#[derive(Default)]
pub struct Namer {
    names: UniqueNames,
    next_number: u32,
}

impl Namer {
    pub fn name(&mut self, cx: &Context, wanted: Option<Symbol>) -> String {
        let Some(wanted) = wanted.filter(|&name| !cx[name].is_empty()) else {
            self.next_number += 1;
            return (self.next_number - 1).to_string();
        };
        let text = &cx[self.names.take(cx, wanted, "")];
        if text.bytes().all(is_name_byte) && !text.starts_with(|first: char| first.is_ascii_digit()) {
            return text.to_owned();
        }
        let mut quoted = String::new();
        _ = write_quoted(&mut quoted, text.as_bytes());
        quoted
    }
}

#[derive(Default)]
pub struct Globals {
    pub variables: SideTable<GlobalId, Option<String>>,
    pub aliases: SideTable<AliasId, Option<String>>,
    pub functions: SideTable<FunctionId, Option<String>>,
}

impl Globals {
    pub fn new(module: &Module) -> Self {
        let (mut names, mut namer) = (Self::default(), Namer::default());
        let mut name = |name| Some(namer.name(module.cx, name));
        module.globals.iter().for_each(|(id, global)| names.variables[id] = name(global.name));
        module.aliases.iter().for_each(|(id, alias)| names.aliases[id] = name(alias.name));
        module.functions.iter().for_each(|(id, function)| names.functions[id] = name(function.name));
        names
    }
}

#[derive(Default)]
pub struct Locals {
    pub params: Vec<String>,
    pub blocks: SideTable<BlockId, String>,
    pub insts: SideTable<InstId, String>,
}

impl Locals {
    pub fn new(cx: &Context, params: &[Param], body: &Body) -> Self {
        let (mut names, mut namer) = (Self::default(), Namer::default());
        let param_name = |index: usize| params.get(index).and_then(|param| param.name);
        names.params = (0..body.params.len()).map(|index| namer.name(cx, param_name(index))).collect();
        for &block in &body.layout {
            names.blocks[block] = namer.name(cx, body[block].name);
            for &id in body[block].insts.iter().filter(|&&id| body[id].ty != TypeId::VOID) {
                names.insts[id] = namer.name(cx, body[id].name);
            }
        }
        names
    }
}
