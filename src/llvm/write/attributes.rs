//! The tables of attribute lists, and of the groups that they are made of.

use rustc_hash::FxHashMap;

use super::numbering::Numbering;
use super::types::Types;
use crate::ir::{Attribute, AttributeSet, AttributesId, Context, Module, Op, SideTable};
use crate::llvm::bitcode::bitstream::Bitstream;
use crate::llvm::bitcode::records::attribute::{FLAG, FUNCTION_SLOT, INTEGER, KEY, KEY_AND_VALUE, TYPE};
use crate::llvm::bitcode::records::{attribute as code, block};
use crate::llvm::bitcode::tables::{KEYWORDS, KEYWORDS_OF_LLVM_14};

/// Later attributes only help the optimiser, and are left out.
fn keyword_number(keyword: &str) -> Option<u64> {
    Some(KEYWORDS[..KEYWORDS_OF_LLVM_14].iter().position(|&known| known == keyword)? as u64 + 1)
}

fn is_known(attribute: &Attribute) -> bool {
    attribute.keyword().is_none_or(|keyword| keyword_number(keyword).is_some())
}

/// Removes the attributes that bitcode leaves out, so that text says the same.
pub fn drop_unknown(module: &mut Module) {
    let cx = module.cx;
    let mut filtered = SideTable::<AttributesId, Option<AttributesId>>::default();
    let mut filter = |id: &mut AttributesId| {
        *id = *filtered[*id].get_or_insert_with(|| {
            cx.edit_attributes(*id, |list| {
                let sets = [&mut list.function, &mut list.result].into_iter().chain(&mut list.params);
                sets.for_each(|set| set.0.retain(is_known));
            })
        });
    };
    for (_, function) in module.functions.iter_mut() {
        filter(&mut function.attributes);
        let Some(body) = &mut function.body else { continue };
        body.for_each_mut(|_, inst| {
            if let Op::Call { attributes, .. } = &mut inst.op {
                filter(attributes);
            }
        });
    }
}

#[derive(Default)]
pub struct AttributeLists(Numbering<AttributesId>);

impl AttributeLists {
    /// 0 for the empty list.
    #[inline]
    pub fn number(&mut self, id: AttributesId) -> u64 {
        if id == AttributesId::default() { 0 } else { self.0.add(id) + 1 }
    }

    #[inline]
    pub fn known(&self, id: AttributesId) -> u64 {
        if id == AttributesId::default() { 0 } else { self.0.known(id) + 1 }
    }

    /// The records of the groups and of the lists. They mention types, so they are made before those are written.
    pub fn records(&self, cx: &Context, types: &mut Types) -> AttributeRecords {
        let mut records = AttributeRecords::default();
        let mut numbers = FxHashMap::default();
        for &id in &self.0.order {
            let list = &cx[id];
            let sets = [(FUNCTION_SLOT, &list.function), (0, &list.result)].into_iter().chain((1..).zip(&list.params));
            let groups = sets.filter(|(_, set)| set.0.iter().any(is_known)).map(|(slot, set)| {
                *numbers.entry((slot, set)).or_insert_with(|| {
                    let number = records.groups.len() as u64 + 1;
                    records.groups.push(group(cx, types, vec![number, slot], set));
                    number
                })
            });
            let groups = groups.collect();
            records.lists.push(groups);
        }
        records
    }
}

fn group(cx: &Context, types: &mut Types, mut record: Vec<u64>, set: &AttributeSet) -> Vec<u64> {
    let text = |symbol| cx.name_text(Some(symbol)).bytes().chain([0]).map(u64::from);
    for attribute in &set.0 {
        match (*attribute, attribute.keyword().and_then(keyword_number)) {
            (Attribute::String(key, value), _) if cx[value].is_empty() => {
                record.extend([KEY].into_iter().chain(text(key)));
            }
            (Attribute::String(key, value), _) => {
                record.extend([KEY_AND_VALUE].into_iter().chain(text(key)).chain(text(value)));
            }
            (_, None) => {}
            (Attribute::Flag(_), Some(keyword)) => record.extend([FLAG, keyword]),
            (Attribute::Int(_, value), Some(keyword)) => record.extend([INTEGER, keyword, value]),
            (Attribute::Type(_, ty), Some(keyword)) => record.extend([TYPE, keyword, types.number(ty)]),
        }
    }
    record
}

#[derive(Default)]
pub struct AttributeRecords {
    groups: Vec<Vec<u64>>,
    lists: Vec<Vec<u64>>,
}

impl AttributeRecords {
    pub fn write(&self, stream: &mut Bitstream) {
        let tables =
            [(block::ATTRIBUTE_GROUPS, code::GROUP, &self.groups), (block::ATTRIBUTE_LISTS, code::LIST, &self.lists)];
        for (block, code, records) in tables {
            stream.enter_block(block);
            records.iter().for_each(|record| stream.record(code, record));
            stream.exit_block();
        }
    }
}
