//! Attribute groups, and the lists that are made of them.
//!
//! A newer attribute takes its oldest spelling. One that has none only informs the optimiser, and is left out.

use rustc_hash::FxHashMap;

use super::fields::{Fields, item, symbol, undefined, unknown};
use super::types::Types;
use crate::error::Result;
use crate::ir::*;
use crate::llvm::bitcode::cursor::{Record, damaged};
use crate::llvm::bitcode::records::attribute as code;
use crate::llvm::bitcode::tables::KEYWORDS;

/// More parameters than any function can have.
const SLOTS: u64 = 1 << 20;

#[derive(Default)]
pub struct AttributeLists {
    /// By number: the slot, and what stands in it.
    groups: FxHashMap<u64, (u64, AttributeSet)>,
    lists: Vec<AttributesId>,
}

impl AttributeLists {
    /// 0 is the empty list.
    #[inline]
    pub fn get(&self, number: u64) -> Result<AttributesId> {
        let Some(index) = number.checked_sub(1) else { return Ok(AttributesId::default()) };
        item(&self.lists, index).copied().ok_or_else(|| undefined("an attribute list"))
    }

    pub fn read_group(&mut self, cx: &Context, types: &Types, record: &Record) -> Result<()> {
        if record.code != code::GROUP {
            return Err(unknown("record", record.code));
        }
        let (mut fields, mut set) = (Fields::of(record), Vec::new());
        let (number, slot) = (fields.next()?, fields.next()?);
        while !fields.is_empty() {
            read_attribute(cx, types, &mut fields, &mut set)?;
        }
        self.groups.insert(number, (slot, AttributeSet(set)));
        Ok(())
    }

    pub fn read_list(&mut self, cx: &Context, record: &Record) -> Result<()> {
        if record.code != code::LIST {
            return Err(unknown("record", record.code));
        }
        let mut list = Attributes::default();
        for number in &record.fields {
            let (slot, group) = self.groups.get(number).ok_or_else(|| undefined("an attribute group"))?;
            let set = match *slot {
                code::FUNCTION_SLOT => &mut list.function,
                0 => &mut list.result,
                slot @ ..SLOTS => list.param_mut(slot as usize - 1),
                _ => return Err(damaged("attributes belong to no parameter")),
            };
            set.clone_from(group);
        }
        self.lists.push(cx.intern_attributes(list));
        Ok(())
    }
}

fn read_attribute(cx: &Context, types: &Types, fields: &mut Fields, set: &mut Vec<Attribute>) -> Result<()> {
    let form = fields.next()?;
    if let code::KEY | code::KEY_AND_VALUE = form {
        let key = terminated(cx, fields)?;
        let value = if form == code::KEY { cx.symbol("") } else { terminated(cx, fields)? };
        set.push(Attribute::String(key, value));
        return Ok(());
    }
    let number = fields.next()?;
    let keyword = item(&KEYWORDS, number.wrapping_sub(1)).copied();
    match (form, keyword) {
        (code::FLAG, Some("uwtable" | "dead_on_return") | None) => {}
        (code::FLAG, Some(keyword)) => set.push(Attribute::Flag(keyword)),
        (code::INTEGER, _) => with_integer(cx, keyword.unwrap_or_default(), fields.next()?, set),
        (code::TYPE, Some(keyword)) => set.push(Attribute::Type(keyword, types.get(fields.next()?)?)),
        // Those with a type say how an argument is passed.
        (code::TYPE, None) => return Err(unknown("attribute with a type", number)),
        (code::RANGE, _) => fields.next().and_then(|bits| fields.skip_range(bits))?,
        (code::RANGES, _) => {
            let (count, bits) = (fields.next()?, fields.next()?);
            (0..count).try_for_each(|_| fields.skip_range(bits))?;
        }
        _ => return Err(unknown("form of attribute", form)),
    }
    Ok(())
}

fn terminated(cx: &Context, fields: &mut Fields) -> Result<Symbol> {
    let length = fields.0.iter().take_while(|&&character| character != 0).count();
    let characters = fields.take(length as u64)?;
    fields.next().map(|_| symbol(cx, characters))
}

fn with_integer(cx: &Context, keyword: &'static str, value: u64, set: &mut Vec<Attribute>) {
    match keyword {
        "align" if value != 0 => set.push(Attribute::Int(keyword, value.min(1 << 31))),
        "dereferenceable" | "dereferenceable_or_null" | "nofpclass" if value != 0 => {
            set.push(Attribute::Int(keyword, value));
        }
        "captures" if value == 0 => set.push(Attribute::Flag("nocapture")),
        "memory" => set.extend(memory_flags(value).map(Attribute::Flag)),
        "denormal_fpenv" => set.extend(denormal_modes(cx, value)),
        _ => {}
    }
}

/// Each place in memory has a bit for reading and one for writing, the arguments' first. The top byte is a version.
fn memory_flags(value: u64) -> impl Iterator<Item = &'static str> {
    const READS: u64 = 0x5555_5555_5555_5555;
    let effects = value << 8 >> 8;
    let (reads, writes) = (effects & READS != 0, effects & !READS != 0);
    let flags = [
        ("readnone", effects == 0),
        ("argmemonly", matches!(effects, 1..=3)),
        ("readonly", reads && !writes),
        ("writeonly", writes && !reads),
    ];
    flags.into_iter().filter_map(|(keyword, holds)| holds.then_some(keyword))
}

/// Two bits each for results and for operands: of all floats, and then of `float` alone.
fn denormal_modes(cx: &Context, value: u64) -> impl Iterator<Item = Attribute> {
    const MODES: [&str; 4] = ["ieee", "preserve-sign", "positive-zero", "dynamic"];
    let (general, single) = (value as usize & 15, value as usize >> 4 & 15);
    let rows = [("denormal-fp-math", general, 0), ("denormal-fp-math-f32", single, general)];
    rows.into_iter().filter(|(_, modes, implied)| modes != implied).map(|(key, modes, _)| {
        Attribute::String(cx.symbol(key), cx.symbol(&format!("{},{}", MODES[modes & 3], MODES[modes >> 2])))
    })
}
