//! The patterns that the names of rows are, and the parts of a name that vary.
//!
//! In a pattern, `{a|b}` is either text, of which the first is written. Any other `{key}` is one of the texts that
//! `PLACEHOLDERS` lists for it, and stands for a value.

use spirv::{FPRoundingMode, GroupOperation, Scope};

use crate::ir::{Context, FloatKind, TypeId};

/// What an affix tells.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Slot {
    Scope,
    /// A `GroupOperation`.
    Scan,
    /// 1 for a scalar.
    Lanes,
    /// An `FPRoundingMode`.
    Rounding,
    Saturation,
    /// The width of a scalar.
    Bits,
    /// That width, with `UNSIGNED` or `FLOAT` added.
    Element,
}

const UNSIGNED: u32 = 1 << 30;
const FLOAT: u32 = 1 << 31;

type Choice = (&'static str, Option<u32>);

const fn choice(text: &'static str, value: u32) -> Choice {
    (text, Some(value))
}

const SCOPES: &[Choice] = &[
    choice("device", Scope::Device as u32),
    choice("work_group", Scope::Workgroup as u32),
    choice("sub_group", Scope::Subgroup as u32),
];
const SCANS: &[Choice] = &[
    choice("reduce", GroupOperation::Reduce as u32),
    choice("scan_inclusive", GroupOperation::InclusiveScan as u32),
    choice("scan_exclusive", GroupOperation::ExclusiveScan as u32),
];
const LANES: &[Choice] =
    &[choice("", 1), choice("2", 2), choice("3", 3), choice("4", 4), choice("8", 8), choice("16", 16)];
const ROUNDINGS: &[Choice] = &[
    ("", None),
    choice("_rte", FPRoundingMode::RTE as u32),
    choice("_rtz", FPRoundingMode::RTZ as u32),
    choice("_rtp", FPRoundingMode::RTP as u32),
    choice("_rtn", FPRoundingMode::RTN as u32),
];
const BLOCKS: &[Choice] = &[choice("", 32), choice("_uc", 8), choice("_us", 16), choice("_ui", 32), choice("_ul", 64)];
const TEXELS: &[Choice] =
    &[choice("f", FLOAT | 32), choice("h", FLOAT | 16), choice("i", 32), choice("ui", UNSIGNED | 32)];
#[rustfmt::skip]
const TYPES: &[Choice] = &[
    choice("char", 8), choice("uchar", UNSIGNED | 8),
    choice("short", 16), choice("ushort", UNSIGNED | 16),
    choice("int", 32), choice("uint", UNSIGNED | 32),
    choice("long", 64), choice("ulong", UNSIGNED | 64),
    choice("half", FLOAT | 16), choice("float", FLOAT | 32), choice("double", FLOAT | 64),
];

const fn without_first(choices: &[Choice]) -> &[Choice] {
    choices.split_at(1).1
}

/// A key that ends in `?` may be left out of the name.
const PLACEHOLDERS: &[(&str, Slot, &[Choice])] = &[
    ("scope", Slot::Scope, SCOPES),
    ("group", Slot::Scope, without_first(SCOPES)),
    ("scan", Slot::Scan, SCANS),
    ("n?", Slot::Lanes, LANES),
    ("n", Slot::Lanes, without_first(LANES)),
    ("axes", Slot::Lanes, &[choice("1", 1), choice("2", 2), choice("3", 3)]),
    ("hilo?", Slot::Lanes, &[choice("", 1), choice("_hilo", 2)]),
    ("round?", Slot::Rounding, ROUNDINGS),
    ("round", Slot::Rounding, without_first(ROUNDINGS)),
    ("sat?", Slot::Saturation, &[("", None), choice("_sat", 1)]),
    ("block?", Slot::Bits, BLOCKS),
    ("block", Slot::Bits, without_first(BLOCKS)),
    ("atomic", Slot::Bits, &[choice("atomic", 32), choice("atom", 64)]),
    ("type", Slot::Element, TYPES),
    ("texel", Slot::Element, TEXELS),
];

/// The values of a name's affixes.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug)]
pub struct Affixes([Option<u32>; Slot::Element as usize + 1]);

impl Affixes {
    pub fn get(self, slot: Slot) -> Option<u32> {
        self.0[slot as usize]
    }

    pub fn with(mut self, slot: Slot, value: Option<u32>) -> Self {
        self.0[slot as usize] = value;
        self
    }

    /// Whether the name has an unsigned type in it.
    pub fn is_unsigned(self) -> bool {
        self.get(Slot::Element).is_some_and(|element| element & UNSIGNED != 0)
    }

    /// The affixes that describe a scalar or a vector.
    pub fn of_type(cx: &Context, ty: TypeId, unsigned: bool) -> Self {
        let bits = cx.scalar_bits(ty);
        let element = match cx.float_kind(ty) {
            Some(FloatKind::Half | FloatKind::Single | FloatKind::Double) => bits.map(|bits| FLOAT | bits),
            Some(_) => None,
            None => bits.map(|bits| if unsigned { UNSIGNED | bits } else { bits }),
        };
        let lanes = cx.lanes(ty).map_or(Some(1), |lanes| (lanes > 1).then_some(lanes));
        Self::default().with(Slot::Lanes, lanes).with(Slot::Bits, bits).with(Slot::Element, element)
    }

    /// The affixes of `name`, if it fits the pattern.
    pub fn parse(pattern: &str, name: &str) -> Option<Self> {
        let common = pattern.bytes().zip(name.bytes()).take_while(|(a, b)| a == b && *a != b'{').count();
        let (pattern, name) = (pattern.get(common..)?, name.get(common..)?);
        let Some((key, rest)) = pattern.strip_prefix('{').and_then(|pattern| pattern.split_once('}')) else {
            return (pattern.is_empty() && name.is_empty()).then(Self::default);
        };
        let after = |text: &str| Self::parse(rest, name.strip_prefix(text)?);
        match placeholder(key) {
            Some((slot, choices)) => choices.iter().find_map(|&(text, value)| Some(after(text)?.with(slot, value))),
            None => key.split('|').find_map(after),
        }
    }

    /// The name that the pattern has with these affixes, if it has one.
    pub fn print(self, pattern: &str) -> Option<String> {
        let mut name = String::new();
        for piece in pattern.split('}') {
            let (text, key) = piece.split_once('{').unwrap_or((piece, ""));
            name += text;
            name += match placeholder(key) {
                Some((slot, choices)) => choices.iter().find(|(_, value)| *value == self.get(slot))?.0,
                None => key.split('|').next()?,
            };
        }
        Some(name)
    }
}

fn placeholder(key: &str) -> Option<(Slot, &'static [Choice])> {
    PLACEHOLDERS.iter().find(|(known, ..)| *known == key).map(|&(_, slot, choices)| (slot, choices))
}

#[cfg(test)]
mod tests {
    use super::*;

    const CONVERT: &str = "convert_{type}{n?}{sat?}{round?}";

    #[test]
    fn affixes_are_read_and_written() {
        let affixes = Affixes::parse(CONVERT, "convert_ushort16_sat_rtn").unwrap();
        assert!(affixes.is_unsigned());
        assert_eq!([Slot::Lanes, Slot::Rounding].map(|slot| affixes.get(slot)), [Some(16), Some(3)]);
        assert_eq!(affixes.print(CONVERT).unwrap(), "convert_ushort16_sat_rtn");
        assert_eq!(Affixes::parse("a{_b|}c", "ac").unwrap().print("a{_b|}c").unwrap(), "a_bc");
    }

    #[test]
    fn other_names_do_not_fit() {
        for name in ["convert_int5", "convert_int_rte_sat", "convert_", "convert_{type}", "convert_é", "conver"] {
            assert_eq!(Affixes::parse(CONVERT, name), None, "{name}");
        }
        assert_eq!(Affixes::default().with(Slot::Lanes, Some(1)).print("vload{n}"), None);
    }
}
