//! What every module adds to: `appending` arrays such as that of the constructors, named metadata, and module flags.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::failure;
use crate::error::Result;
use crate::ir::*;

const MODULE_FLAGS: &str = "llvm.module.flags";

/// How two module flags of one key are merged, with LLVM's numbers. Of any others the first stays.
mod behaviour {
    pub const ERROR: u64 = 1;
    pub const OVERRIDE: u64 = 4;
    pub const APPEND: u64 = 5;
    pub const APPEND_UNIQUE: u64 = 6;
    pub const MAX: u64 = 7;
    pub const MIN: u64 = 8;
}

/// Each part comes with the index of its unit.
#[derive(Default)]
pub struct Lists {
    arrays: Vec<(usize, Global, Vec<ConstId>)>,
    named_metadata: Vec<(usize, NamedMetadata)>,
}

impl Lists {
    pub fn add_array(&mut self, unit: usize, variable: Global, entries: Vec<ConstId>) {
        self.arrays.push((unit, variable, entries));
    }

    pub fn add_named_metadata(&mut self, unit: usize, named: NamedMetadata) {
        self.named_metadata.push((unit, named));
    }

    pub fn join(self, linked: &mut Module, files: &[String]) -> Result<()> {
        for parts in by_name(self.arrays, |(_, variable, _)| variable.name) {
            join_arrays(linked, parts, files)?;
        }
        for parts in by_name(self.named_metadata, |(_, named)| Some(named.name)) {
            let name = parts[0].1.name;
            let nodes = parts.iter().flat_map(|(unit, named)| named.nodes.iter().map(|&node| (*unit, node)));
            let nodes = if &linked.cx[name] == MODULE_FLAGS {
                merge_flags(linked, nodes, files)?
            } else {
                let mut seen = FxHashSet::default();
                nodes.map(|(_, node)| node).filter(|&node| seen.insert(contents(linked, node))).collect()
            };
            linked.named_metadata.push(NamedMetadata { name, nodes });
        }
        Ok(())
    }
}

/// Groups in the order of their first members.
fn by_name<T>(items: Vec<T>, name: impl Fn(&T) -> Option<Symbol>) -> Vec<Vec<T>> {
    let (mut groups, mut positions) = (Vec::<Vec<T>>::new(), FxHashMap::default());
    for item in items {
        let position = *positions.entry(name(&item)).or_insert(groups.len());
        groups.resize_with(groups.len().max(position + 1), Vec::new);
        groups[position].push(item);
    }
    groups
}

fn join_arrays(linked: &mut Module, mut parts: Vec<(usize, Global, Vec<ConstId>)>, files: &[String]) -> Result<()> {
    let (cx, (first_unit, first, _)) = (linked.cx, &parts[0]);
    let (element, mut joined) = (cx.member(first.ty, 0).unwrap_or(first.ty), Vec::new());
    for (unit, _, entries) in &parts {
        let converted = entries.iter().map(|&entry| convert(cx, entry, element)).collect::<Option<Vec<_>>>();
        joined.extend(converted.ok_or_else(|| {
            let (name, one, other) = (cx.name_text(first.name), &files[*first_unit], &files[*unit]);
            failure(format!("the types of @{name} do not match: its elements differ in {one} and in {other}"))
        })?);
    }
    let list = linked.globals.push(parts.swap_remove(0).1);
    linked.set_list_entries(list, joined);
    Ok(())
}

/// Releases of LLVM put the pointers of its own lists in different address spaces.
fn convert(cx: &Context, entry: ConstId, to: TypeId) -> Option<ConstId> {
    let from = cx.const_type(entry);
    match cx.fields(to) {
        _ if cx.same_shape(from, to) => Some(entry),
        Some(fields) if cx.member_count(from) == cx.member_count(to) => {
            let members = (0..).zip(fields).map(|(index, &field)| convert(cx, cx.const_member(entry, index)?, field));
            Some(cx.constant(to, Constant::Aggregate(members.collect::<Option<_>>()?)))
        }
        _ => (cx.is_pointer(from) && cx.is_pointer(to)).then(|| cx.cast_pointer(cx.strip_pointer_casts(entry), to)),
    }
}

/// What tells a node apart: the strings and constants in it, and the identity of all else.
fn contents(module: &Module, node: MetadataId) -> Vec<Option<Value>> {
    let leaf = |id| match module.metadata[id] {
        Metadata::String(text) => Value::String(text),
        Metadata::Constant(constant) => Value::Const(constant),
        _ => Value::Metadata(id),
    };
    match &module.metadata[node] {
        Metadata::Tuple { operands, distinct: false } => operands.iter().map(|operand| operand.map(leaf)).collect(),
        _ => vec![Some(leaf(node))],
    }
}

/// A flag is a behaviour, a key and a value.
fn merge_flags(
    linked: &mut Module,
    flags: impl Iterator<Item = (usize, MetadataId)>,
    files: &[String],
) -> Result<Vec<MetadataId>> {
    let (mut merged, mut known) = (Vec::new(), FxHashMap::default());
    for (unit, new) in flags {
        let key = linked.md_string_at(new, 1).unwrap_or_default();
        let (position, first_unit) = match known.entry(key) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                entry.insert((merged.len(), unit));
                merged.push(new);
                continue;
            }
        };
        let old = merged[position];
        let (Some(old_value), Some(new_value)) = (linked.md_operand(old, 2), linked.md_operand(new, 2)) else {
            continue;
        };
        let [old_number, new_number] = [old_value, new_value].map(|value| linked.md_as_int(value));
        match [old, new].map(|flag| linked.md_int_at(flag, 0).unwrap_or_default()) {
            [behaviour::OVERRIDE, _] => {}
            [_, behaviour::OVERRIDE] => merged[position] = new,
            [behaviour::ERROR, behaviour::ERROR] if contents(linked, old_value) != contents(linked, new_value) => {
                let (one, other) = (&files[first_unit], &files[unit]);
                return Err(failure(format!("the module flag {key:?} has different values in {one} and in {other}")));
            }
            [_, behaviour::MAX] if new_number > old_number => merged[position] = new,
            [_, behaviour::MIN] if new_number < old_number => merged[position] = new,
            [kind @ (behaviour::APPEND | behaviour::APPEND_UNIQUE), _] => {
                let mut entries = [old_value, new_value].map(|list| linked.md_operands(list)).concat();
                if kind == behaviour::APPEND_UNIQUE {
                    let mut seen = FxHashSet::default();
                    entries.retain(|entry| seen.insert(entry.map(|entry| contents(linked, entry))));
                }
                linked.metadata[old_value] = Metadata::Tuple { operands: entries.into(), distinct: false };
            }
            _ => {}
        }
    }
    Ok(merged)
}
