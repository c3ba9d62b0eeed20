//! The tables of attribute lists, and of the groups that they are made of.

use rustc_hash::FxHashMap;

use super::bitstream::Bitstream;
use super::numbering::Numbering;
use super::records::{attribute as code, block};
use super::types::Types;
use crate::ir::{Attribute, AttributeSet, AttributesId, Context, Module, Op, SideTable};

/// The attributes of LLVM 14, numbered from 1. Later ones only help the optimiser, and are left out.
#[rustfmt::skip]
const KEYWORDS: [&str; 78] = [
    "align", "alwaysinline", "byval", "inlinehint", "inreg", "minsize", "naked", "nest", "noalias", "nobuiltin",
    "nocapture", "noduplicate", "noimplicitfloat", "noinline", "nonlazybind", "noredzone", "noreturn", "nounwind",
    "optsize", "readnone", "readonly", "returned", "returns_twice", "signext", "alignstack", "ssp", "sspreq",
    "sspstrong", "sret", "sanitize_address", "sanitize_thread", "sanitize_memory", "uwtable", "zeroext", "builtin",
    "cold", "optnone", "inalloca", "nonnull", "jumptable", "dereferenceable", "dereferenceable_or_null",
    "convergent", "safestack", "argmemonly", "swiftself", "swifterror", "norecurse", "inaccessiblememonly",
    "inaccessiblemem_or_argmemonly", "allocsize", "writeonly", "speculatable", "strictfp", "sanitize_hwaddress",
    "nocf_check", "optforfuzzing", "shadowcallstack", "speculative_load_hardening", "immarg", "willreturn",
    "nofree", "nosync", "sanitize_memtag", "preallocated", "nomerge", "null_pointer_is_valid", "noundef", "byref",
    "mustprogress", "nocallback", "hot", "noprofile", "vscale_range", "swiftasync", "nosanitize_coverage",
    "elementtype", "disable_sanitizer_instrumentation",
];

/// Where in a list a group stands. Parameters follow the result.
const FUNCTION_SLOT: u64 = u32::MAX as u64;

/// How the value of an attribute is stored.
const FLAG: u64 = 0;
const INTEGER: u64 = 1;
const KEY: u64 = 3;
const KEY_AND_VALUE: u64 = 4;
const TYPE: u64 = 6;

fn keyword_number(keyword: &str) -> Option<u64> {
    Some(KEYWORDS.iter().position(|&known| known == keyword)? as u64 + 1)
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
