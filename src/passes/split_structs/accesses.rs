//! Checking that what is done with an address stays inside the bytes that move with it.

use rustc_hash::FxHashMap;

use super::parts::Key;
use super::plan::{Plan, Planner};
use crate::ir::*;

/// Bytes that stay together.
pub(super) struct Region {
    size: i64,
    /// The size of the scalars that they consist of.
    unit: i64,
    /// The largest alignment that their move keeps.
    kept_align: u32,
    /// Whether they are a plain member. Otherwise they are the start of a mixed struct, for which less is allowed.
    is_member: bool,
    /// Whether code that is given the address could take it for that of a mixed struct.
    starts_struct: bool,
}

impl Region {
    pub(super) fn member(layout: &Layout, ty: TypeId, (key, displacement): (Key, i64), starts_struct: bool) -> Self {
        let unit = layout.size(key) as i64;
        Self { unit, is_member: true, starts_struct, ..Self::leading(layout.size(ty), displacement) }
    }

    pub(super) fn leading(size: u64, displacement: i64) -> Self {
        let kept_align = 1 << displacement.trailing_zeros().min(u32::BITS - 1);
        Self { size: size.try_into().unwrap_or(i64::MAX), unit: 1, kept_align, is_member: false, starts_struct: true }
    }

    /// Whether a run-time number of such steps is an index into an array here. Steps smaller than its elements are
    /// not, and C lets a pointer to bytes walk a whole struct from its start.
    fn is_indexed_by(&self, stride: i64) -> bool {
        (self.unit..self.size).contains(&stride) && !(stride == 1 && self.starts_struct)
    }

    fn holds(&self, (low, high): Offsets, bytes: u64) -> bool {
        low >= 0 && high.checked_add_unsigned(bytes).is_some_and(|end| end <= self.size)
    }
}

/// The least and the greatest offset of an address in its region. A run-time index counts as zero: it may not leave
/// its array in any case.
type Offsets = (i64, i64);

impl Planner<'_, '_> {
    /// Follows these users of `address`, which is `offset` bytes into the region, and whatever derives from them.
    pub(super) fn check_accesses(
        &self,
        plan: &mut Plan,
        region: &Region,
        address: InstId,
        users: &[InstId],
        offset: i64,
    ) -> Option<()> {
        let mut work: Vec<_> = users.iter().map(|&user| (address, (offset, offset), user)).collect();
        let mut derived = FxHashMap::default();
        while let Some((address, offsets, user)) = work.pop() {
            let Some(next) = self.derive(plan, region, address, offsets, user) else {
                self.check_end(plan, region, address, offsets, user)?;
                continue;
            };
            region.holds(next, u64::from(!region.is_member)).then_some(())?;
            match derived.insert(user, next) {
                None => work.extend(self.users[user].iter().map(|&further| (user, next, further))),
                // An address that has two offsets, as a pointer that a loop advances does, has no known bounds.
                Some(before) => (before == next).then_some(())?,
            }
        }
        Some(())
    }

    /// The offsets of the address that `user` computes, if it is one that can be followed.
    fn derive(&self, plan: &Plan, region: &Region, address: InstId, offsets: Offsets, user: InstId) -> Option<Offsets> {
        let inst = &self.body[user];
        let shifted = |(least, most): Offsets| Some((offsets.0.checked_add(least)?, offsets.1.checked_add(most)?));
        let other = || inst.operands.iter().find(|&&operand| operand != address.into())?.as_const();
        match inst.op {
            Op::Cast(CastOp::PtrToInt) if self.cx.int_bits(inst.ty)? >= self.module.pointer_bits() => Some(offsets),
            Op::Cast(CastOp::IntToPtr) | Op::InsertElement | Op::ExtractElement | Op::Shuffle => Some(offsets),
            Op::Binary(BinaryOp::Add) => shifted(self.lane_range(other()?)?),
            Op::Binary(BinaryOp::Or) => {
                // It adds at most its operand, and the same as before if it meets only bits that have not changed.
                let Op::Alloca { align, .. } = self.body[plan.variable].op else { return None };
                let (least, most) = self.lane_range(other()?)?;
                (least >= 0 && most < align.min(region.kept_align).max(1).into()).then(|| shifted((0, most)))?
            }
            _ if !region.is_member => None,
            Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast) | Op::Phi | Op::Select | Op::Freeze => Some(offsets),
            Op::Gep { source, .. } if inst.operands[0] == address.into() => {
                let (indices, layout) = (&inst.operands[1..], &self.parts.layout);
                let stride = i64::try_from(layout.size(source)).ok()?;
                (self.cx.as_int(*indices.first()?).is_some() || region.is_indexed_by(stride)).then_some(())?;
                let offset = layout.gep_offset(source, indices).fixed as i64;
                shifted((offset, offset))
            }
            _ => None,
        }
    }

    /// Checks a use that gives no further address.
    fn check_end(
        &self,
        plan: &mut Plan,
        region: &Region,
        address: InstId,
        offsets: Offsets,
        user: InstId,
    ) -> Option<()> {
        let (inst, address) = (&self.body[user], Value::from(address));
        let may_escape = region.is_member && region.holds(offsets, 0);
        let accessed = match (inst.op, &inst.operands[..]) {
            (Op::Load { .. }, _) => inst.ty,
            (Op::Store { .. }, &[value, _]) if value != address => self.body.type_of(self.cx, value),
            (Op::Store { .. }, _) => return (may_escape && !region.starts_struct).then_some(()),
            (Op::AtomicRmw { align, .. } | Op::CmpXchg { align, .. }, &[_, ref values @ ..])
                if region.is_member && align <= region.kept_align && !values.contains(&address) =>
            {
                self.body.type_of(self.cx, values[0])
            }
            (Op::ICmp(IntPredicate::Eq | IntPredicate::Ne), _) => return may_escape.then_some(()),
            (Op::Call { attributes, .. }, _) if may_escape => {
                return self.call_is_safe(region, offsets, inst, attributes, address).then_some(());
            }
            _ => return None,
        };
        plan.alignments.push((user, region.kept_align));
        region.holds(offsets, self.parts.layout.store_size(accessed)).then_some(())
    }

    fn call_is_safe(&self, region: &Region, offsets: Offsets, call: &Inst, own: AttributesId, address: Value) -> bool {
        let Some(callee) = self.module.callee(call).map(|callee| &self.module.functions[callee]) else { return false };
        let places = (0..).zip(call.arguments()).filter(|&(_, &argument)| argument == address);
        let mut claims = places.flat_map(|(index, _)| [own, callee.attributes].map(|list| self.cx[list].param(index)));
        let claims_hold = claims.all(|claim| {
            let copied = claim.ty("byval").or(claim.ty("sret")).map(|ty| self.parts.layout.size(ty));
            claim.int("align").is_none_or(|align| align <= region.kept_align.into())
                && region.holds(offsets, copied.or(claim.int("dereferenceable")).unwrap_or(0))
        });
        if callee.intrinsic.is_some_and(Intrinsic::writes_bytes) {
            let length = call.arguments().get(2).and_then(|&length| self.cx.as_int(length));
            return claims_hold && length.is_some_and(|length| region.holds(offsets, length));
        }
        let name = self.cx.name_text(callee.name);
        let is_vector_builtin = callee.is_declaration() && (name.contains("vload") || name.contains("vstore"));
        if is_vector_builtin || callee.intrinsic.is_some_and(Intrinsic::is_masked_access) {
            return claims_hold && self.vector_access_fits(region, offsets, call) == Some(true);
        }
        // Nothing says how far the others reach.
        if matches!(callee.intrinsic, Some(Intrinsic::Unknown | Intrinsic::MemsetPattern)) {
            return false;
        }
        claims_hold && (callee.is_declaration() || !region.starts_struct)
    }

    /// For the built-ins and intrinsics that load or store a vector through a pointer to less.
    fn vector_access_fits(&self, region: &Region, (low, high): Offsets, call: &Inst) -> Option<bool> {
        let (is_store, arguments) = (call.ty == TypeId::VOID, call.arguments());
        let data = if is_store { self.body.type_of(self.cx, *arguments.first()?) } else { call.ty };
        let size = self.parts.layout.store_size(data);
        let index = *arguments.get(usize::from(is_store))?;
        let count = match self.cx.int_bits(self.body.type_of(self.cx, index)) {
            Some(_) => self.cx.as_signed_int(index).or(region.is_indexed_by(size as i64).then_some(0))?,
            None => 0,
        };
        let offset = count.checked_mul(size as i64)?;
        Some(region.holds((low.checked_add(offset)?, high.checked_add(offset)?), size))
    }

    /// The least and the greatest lane of an integer constant.
    fn lane_range(&self, constant: ConstId) -> Option<Offsets> {
        let lanes = self.cx.lanes(self.cx.const_type(constant)).unwrap_or(1);
        (0..lanes).try_fold((i64::MAX, i64::MIN), |(least, most), lane| {
            let value = self.cx.as_signed_int(self.cx.const_member(constant, lane.into()).unwrap_or(constant))?;
            Some((least.min(value), most.max(value)))
        })
    }
}
