//! The instructions of a body, with a note of which are special.

use std::ops::{Index, IndexMut};

use super::{Arena, CastOp, Handle, Inst, InstId, Op, TypeId, Value};

/// Most passes look only for special instructions: calls, SPIR-V forms, casts of address spaces, and those with
/// extras. These are rare, and a walk that skips the others reads a byte for each instead of a cache line.
#[derive(Clone, Default, Debug)]
pub struct Insts {
    all: Arena<InstId, Inst>,
    /// All the ways in which each may be special. One that was lent out to be changed may be so in any.
    notes: Vec<Special>,
}

bitflags::bitflags! {
    /// The ways in which an instruction is special.
    #[derive(Clone, Copy, Debug)]
    pub struct Special: u8 {
        const CALL = 1;
        const SPIRV_FORM = 1 << 1;
        const EXTRAS = 1 << 2;
        const SPACE_CAST = 1 << 3;
    }
}

impl Inst {
    #[inline]
    fn note(&self) -> Special {
        let mut note = Special::empty();
        note.set(Special::CALL, matches!(self.op, Op::Call { .. }));
        note.set(Special::SPIRV_FORM, matches!(self.op, Op::Spirv { .. }));
        note.set(Special::SPACE_CAST, matches!(self.op, Op::Cast(CastOp::AddrSpaceCast)));
        note.set(Special::EXTRAS, self.extras.is_some());
        note
    }
}

impl Insts {
    /// Moves instructions out of a buffer, which keeps its room.
    pub fn take_from(buffer: &mut Vec<Inst>) -> Self {
        let room = room_for(buffer.len());
        let (mut all, mut notes) = (Vec::with_capacity(room), Vec::with_capacity(room));
        notes.extend(buffer.iter().map(Inst::note));
        all.append(buffer);
        Self { all: all.into(), notes }
    }

    #[inline]
    pub fn push(&mut self, inst: Inst) -> InstId {
        // Doubling would waste much of the memory of a body that gains a few instructions.
        if self.notes.len() == self.notes.capacity() {
            self.reserve(self.len() / 4 + 8);
        }
        self.notes.push(inst.note());
        self.all.push(inst)
    }

    /// Puts the newest instruction, which nothing uses, in the place of another. It takes that one's name if it has none.
    pub(super) fn move_last_to(&mut self, id: InstId) {
        let (Some(last), Some(_)) = (self.all.pop(), self.notes.pop()) else { return };
        let name = last.name.or(self.all[id].name).filter(|_| last.ty != TypeId::VOID);
        self.edit(id, |inst| *inst = Inst { name, ..last });
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn reserve(&mut self, expected: usize) {
        let more = room_for(expected);
        self.all.reserve(more);
        self.notes.reserve_exact(more);
    }

    /// Also those that no block lists.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (InstId, &Inst)> {
        self.all.iter()
    }

    #[inline]
    pub(super) fn special(&self, id: InstId, ways: Special) -> Option<&Inst> {
        self.notes[id.index()].intersects(ways).then(|| &self.all[id]).filter(|inst| inst.note().intersects(ways))
    }

    pub(super) fn may_have(&self, ways: Special) -> bool {
        self.notes.iter().copied().fold(Special::empty(), Special::union).intersects(ways)
    }

    /// Operands have no say in whether an instruction is special.
    #[inline]
    pub(super) fn operands_mut(&mut self, id: InstId) -> &mut [Value] {
        &mut self.all[id].operands
    }

    /// Changes an instruction, and keeps its note exact.
    #[inline]
    pub(super) fn edit(&mut self, id: InstId, change: impl FnOnce(&mut Inst)) {
        change(&mut self.all[id]);
        self.review(id);
    }

    /// Changes the handles in every instruction, also in those that no block lists. None may become special by it.
    #[inline]
    pub fn renumber(&mut self, mut change: impl FnMut(&mut Inst)) {
        self.all.iter_mut().for_each(|(_, inst)| change(inst));
    }

    /// Makes an instruction's note exact again. A pass that indexes nearly all of them mutably should call it.
    #[inline]
    pub fn review(&mut self, id: InstId) {
        self.notes[id.index()] = self.all[id].note();
    }
}

/// Leaves some room for the passes too, so that their first instruction does not move all the others.
fn room_for(instructions: usize) -> usize {
    instructions + instructions / 16
}

impl Index<InstId> for Insts {
    type Output = Inst;
    #[inline]
    fn index(&self, id: InstId) -> &Inst {
        &self.all[id]
    }
}

impl IndexMut<InstId> for Insts {
    #[inline]
    fn index_mut(&mut self, id: InstId) -> &mut Inst {
        self.notes[id.index()] = Special::all();
        &mut self.all[id]
    }
}

#[cfg(test)]
mod tests {
    use crate::ir::{Body, Inst, InstId, Op, TypeId};

    #[test]
    fn a_walk_of_the_special_instructions_follows_every_change() {
        let mut body = Body::default();
        let block = body.append_block(None);
        let ids = [Op::Freeze, Op::spirv(spirv::Op::Nop), Op::Freeze, Op::Freeze]
            .map(|op| body.append(block, Inst::new(op, TypeId::VOID, &[])));
        let special = |body: &Body| body.special().map(|(id, _)| id).collect::<Vec<InstId>>();
        assert_eq!(special(&body), [ids[1]]);

        body[ids[0]].extras_mut();
        body[ids[2]].ty = TypeId::I32;
        assert_eq!(special(&body), [ids[0], ids[1]]);

        body.for_each_mut(|id, inst| inst.op = if id == ids[3] { Op::spirv(spirv::Op::Nop) } else { Op::Freeze });
        assert_eq!(special(&body), [ids[0], ids[3]]);
        assert_eq!(body.spirv_forms().map(|(id, _)| id).collect::<Vec<_>>(), [ids[3]]);
        assert_eq!(body.with_extras().map(|(id, _)| id).collect::<Vec<_>>(), [ids[0]]);
        assert_eq!(body.calls().count(), 0);
    }
}
