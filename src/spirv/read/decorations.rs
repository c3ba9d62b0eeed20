//! The decorations of each id, with those of its groups.

use smallvec::SmallVec;
use spirv::{Decoration as Kind, LinkageType, Op as Code};

use super::ids::Entry;
use super::{Id, Reader, exactly, split};
use crate::error::{Result, bail};
use crate::grammar::{OperandKind, vendor};
use crate::ir::{Decoration, Linkage, Symbol};
use crate::spirv::words::split_string;

/// The decorations of all ids, each linked to the one before it on the same id.
#[derive(Default)]
pub struct Decorations<'a>(Vec<Link<'a>>);

#[derive(Clone, Copy)]
struct Link<'a> {
    /// The kind, then the operands.
    words: &'a [u32],
    member: Option<u32>,
    /// Counted from 1.
    previous: u32,
}

impl<'a> Reader<'a, '_> {
    pub(super) fn note_decoration(&mut self, code: Code, words: &'a [u32]) -> Result<()> {
        let ([id], rest) = split(words)?;
        match code {
            Code::DecorationGroup => self.ids.define(id, Entry::Unusable),
            Code::GroupDecorate => rest.iter().try_for_each(|&target| self.apply_group(id, target, None)),
            Code::GroupMemberDecorate => rest.chunks(2).try_for_each(|pair| {
                let [target, member] = exactly(pair)?;
                self.apply_group(id, target, Some(member))
            }),
            Code::MemberDecorate | Code::MemberDecorateString => {
                let ([member], rest) = split(rest)?;
                self.link(id, Some(member), rest)
            }
            _ => self.link(id, None, rest),
        }
    }

    fn link(&mut self, id: Id, member: Option<u32>, words: &'a [u32]) -> Result<()> {
        split::<1>(words)?;
        let place = self.decorations.0.len() as u32 + 1;
        let previous = std::mem::replace(&mut self.ids.slot(id)?.last_decoration, place);
        self.decorations.0.push(Link { words, member, previous });
        Ok(())
    }

    fn apply_group(&mut self, group: Id, target: Id, member: Option<u32>) -> Result<()> {
        let limit = super::limits::ID_BOUND.max(self.words.len());
        if self.decorations.0.len() > limit {
            bail!(InvalidModule, "decoration groups give more decorations than the limit of {limit}");
        }
        self.links_in_order(group).into_iter().try_for_each(|link| self.link(target, member, link.words))
    }

    /// From the last to the first.
    fn links(&self, id: Id) -> impl Iterator<Item = Link<'a>> {
        let at = |place: u32| self.decorations.0.get(place.checked_sub(1)? as usize).copied();
        std::iter::successors(at(self.ids.get(id).last_decoration), move |link| at(link.previous))
    }

    fn links_in_order(&self, id: Id) -> SmallVec<[Link<'a>; 4]> {
        let mut links: SmallVec<_> = self.links(id).collect();
        links.reverse();
        links
    }

    /// The kind and the operands of each decoration of an id, in order.
    pub(super) fn raw_decorations(&self, id: Id) -> impl Iterator<Item = (u32, &'a [u32])> + use<'a> {
        let own = self.links_in_order(id).into_iter().filter(|link| link.member.is_none());
        own.filter_map(|link| link.words.split_first().map(|(&kind, operands)| (kind, operands)))
    }

    /// The operands of a decoration, if the id has it.
    pub(super) fn decoration(&self, id: Id, kind: Kind) -> Option<&'a [u32]> {
        self.links(id).filter(|link| link.member.is_none()).find_map(|link| link.words.strip_prefix(&[kind as u32]))
    }

    /// The number that a decoration gives as a literal, or its twin as the id of a constant.
    pub(super) fn decoration_number(&mut self, id: Id, literal: Kind, by_id: Kind) -> Result<Option<u64>> {
        match (self.decoration(id, literal), self.decoration(id, by_id)) {
            (Some(words), _) => Ok(Some(exactly::<1>(words)?[0].into())),
            (_, Some(words)) => self.integer(exactly::<1>(words)?[0]).map(Some),
            _ => Ok(None),
        }
    }

    /// 0 if none is given.
    pub(super) fn alignment(&mut self, id: Id) -> Result<u32> {
        checked_alignment(self.decoration_number(id, Kind::Alignment, Kind::AlignmentId)?.unwrap_or(0))
    }

    /// The name, and the linkage that a definition has with it.
    pub(super) fn linkage(&self, id: Id) -> Result<Option<(Symbol, Linkage)>> {
        let Some(words) = self.decoration(id, Kind::LinkageAttributes) else { return Ok(None) };
        let [number] = exactly(split_string(words)?.1)?;
        let linkage = match LinkageType::from_u32(number) {
            Some(LinkageType::Export) => Linkage::External,
            Some(LinkageType::Import) => Linkage::AvailableExternally,
            Some(LinkageType::LinkOnceODR) => Linkage::LinkOnceOdr,
            _ if number == vendor::LinkageType::WeakAMD as u32 => Linkage::WeakAny,
            _ => bail!(InvalidModule, "unknown LinkageType {number}"),
        };
        Ok(Some((self.text(words)?, linkage)))
    }

    /// The name that other modules know an id by, or else the one that it has for debugging.
    pub(super) fn linked_name(&self, id: Id) -> Result<Option<Symbol>> {
        let linked = self.linkage(id)?.map(|(name, _)| name).filter(|&name| !self.cx[name].is_empty());
        Ok(linked.or(self.ids.get(id).name))
    }

    pub(super) fn decorations(&mut self, id: Id) -> Result<Vec<Decoration>> {
        self.raw_decorations(id).map(|(kind, words)| self.enumerant(OperandKind::Decoration, kind, words)).collect()
    }

    pub(super) fn member_decorations(&mut self, id: Id) -> Result<Vec<(u32, Decoration)>> {
        let mut decorations = Vec::new();
        for link in self.links_in_order(id) {
            if let (Some(member), Some((&kind, words))) = (link.member, link.words.split_first()) {
                decorations.push((member, self.enumerant(OperandKind::Decoration, kind, words)?));
            }
        }
        Ok(decorations)
    }
}

pub fn checked_alignment(bytes: u64) -> Result<u32> {
    match u32::try_from(bytes) {
        Ok(bytes) if bytes == 0 || bytes.is_power_of_two() => Ok(bytes),
        _ => bail!(InvalidModule, "the alignment {bytes} is not a power of two below 2^32"),
    }
}
