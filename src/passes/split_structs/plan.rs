//! Deciding whether a variable can be split, from the uses of the pointers to it and to its mixed members.

use super::accesses::Region;
use super::parts::{Key, Parts};
use crate::ir::*;

/// What splitting one variable changes.
pub(super) struct Plan {
    pub variable: InstId,
    /// The `getelementptr`s on mixed structs, each after the one that it starts from.
    pub steps: Vec<(InstId, Path)>,
    /// The `ptrtoint`s of mixed structs, with the key of the first part.
    pub addresses: Vec<(InstId, Key)>,
    pub lifetime_markers: Vec<InstId>,
    /// Accesses, with the most alignment that they may still claim.
    pub alignments: Vec<(InstId, u32)>,
}

/// The indices of a `getelementptr`, as far as they select fields of structs that are split.
pub(super) struct Path {
    /// Each struct with the field that is taken from it.
    pub fields: Vec<(TypeId, u32)>,
    pub reached: TypeId,
}

/// A pointer to the variable, or to one of its members that is split in turn.
struct Place {
    pointer: InstId,
    ty: TypeId,
    /// For each key of the type, how far its part has moved.
    displacements: Vec<(Key, i64)>,
    /// Whether it also is the address of a mixed struct around it.
    starts_struct: bool,
}

pub(super) struct Planner<'a, 'cx> {
    pub cx: &'cx Context,
    pub module: &'a Module<'cx>,
    pub body: &'a Body,
    pub parts: &'a Parts<'cx>,
    pub users: SideTable<InstId, Vec<InstId>>,
}

impl<'a, 'cx> Planner<'a, 'cx> {
    pub(super) fn new(module: &'a Module<'cx>, body: &'a Body, parts: &'a Parts<'cx>) -> Self {
        let mut users = SideTable::<InstId, Vec<InstId>>::default();
        for (id, inst) in body.iter().filter(|(_, inst)| !inst.op.is_debug()) {
            for used in inst.operands.iter().filter_map(|operand| operand.as_inst()) {
                users[used].push(id);
            }
        }
        Self { cx: module.cx, module, body, parts, users }
    }

    /// `None` if the variable must stay whole.
    pub(super) fn plan(&self, variable: InstId) -> Option<Plan> {
        let Op::Alloca { allocated: ty, .. } = self.body[variable].op else { return None };
        let (steps, addresses, lifetime_markers, alignments) = Default::default();
        let mut plan = Plan { variable, steps, addresses, lifetime_markers, alignments };
        let displacements = self.parts.keys(ty).into_iter().map(|key| (key, 0)).collect();
        let mut places = vec![Place { pointer: variable, ty, displacements, starts_struct: true }];
        while let Some(place) = places.pop() {
            for &user in &self.users[place.pointer] {
                places.extend(self.plan_use(&mut plan, &place, user)?);
            }
        }
        Some(plan)
    }

    /// Gives the place that the user points to, if there is one to follow.
    fn plan_use(&self, plan: &mut Plan, place: &Place, user: InstId) -> Option<Option<Place>> {
        let (&(key, displacement), inst) = (place.displacements.first()?, &self.body[user]);
        let is_variable = place.pointer == plan.variable;
        if let Some(path) = self.path(place, inst) {
            return self.plan_step(plan, place, user, path);
        }
        if !self.parts.is_mixed(place.ty) {
            // A struct of one plain member is that member, for every other use.
            let region = Region::member(&self.parts.layout, place.ty, (key, displacement), place.starts_struct);
            return self.check_accesses(plan, &region, place.pointer, &[user], 0).map(|()| None);
        }
        match inst.op {
            Op::Cast(CastOp::PtrToInt) => {
                let region = Region::leading(self.parts.leading_bytes(place.ty, key), displacement);
                self.check_accesses(plan, &region, place.pointer, &[user], 0)?;
                plan.addresses.push((user, key));
            }
            Op::Cast(CastOp::Bitcast) if is_variable && self.users[user].iter().all(|&it| self.is_marker(it)) => {
                plan.lifetime_markers.extend(&self.users[user]);
            }
            _ if is_variable && self.is_marker(user) => plan.lifetime_markers.push(user),
            _ => return None,
        }
        Some(None)
    }

    fn plan_step(&self, plan: &mut Plan, from: &Place, gep: InstId, path: Path) -> Option<Option<Place>> {
        let moved = |key| path.fields.iter().map(|&(ty, field)| self.parts.displacement(ty, key, field)).sum::<i64>();
        let keys = self.parts.keys(path.reached);
        let kept = from.displacements.iter().filter(|(key, _)| keys.contains(key));
        let mut displacements: Vec<_> = kept.map(|&(key, before)| (key, before + moved(key))).collect();
        displacements.sort_by_key(|(key, _)| keys.iter().position(|other| other == key));
        let innermost = path.fields.iter().rfind(|&&(ty, _)| self.parts.is_mixed(ty));
        let starts_struct = innermost.map_or(from.starts_struct, |&(_, field)| field == 0);

        let (ty, inner_indices) = (path.reached, &self.body[gep].operands[2 + path.fields.len()..]);
        plan.steps.push((gep, path));
        if self.parts.split(ty).is_some() {
            return Some(Some(Place { pointer: gep, ty, displacements, starts_struct }));
        }
        let region = Region::member(&self.parts.layout, ty, *displacements.first()?, starts_struct);
        let start = self.parts.layout.gep_offset(ty, &[&[self.cx.i32(0).into()], inner_indices].concat()).fixed;
        self.check_accesses(plan, &region, gep, &self.users[gep], start as i64)?;
        Some(None)
    }

    /// `None` unless this is a `getelementptr` on the place's own type that stays inside it.
    fn path(&self, place: &Place, gep: &Inst) -> Option<Path> {
        let (Op::Gep { source, .. }, [_, first, indices @ ..]) = (gep.op, &gep.operands[..]) else { return None };
        if !self.cx.same_shape(source, place.ty) || self.cx.as_int(*first) != Some(0) || !self.cx.is_pointer(gep.ty) {
            return None;
        }
        let mut path = Path { fields: Vec::new(), reached: place.ty };
        for &index in indices {
            if self.parts.split(path.reached).is_none() {
                break;
            }
            let field = u32::try_from(self.cx.as_int(index)?).ok()?;
            path.fields.push((path.reached, field));
            path.reached = self.cx.member(path.reached, field.into())?;
        }
        Some(path)
    }

    fn is_marker(&self, id: InstId) -> bool {
        self.module.called_intrinsic(&self.body[id]).is_some_and(Intrinsic::is_lifetime_marker)
    }
}
