//! Which functions an indirect call may reach.
//!
//! Signatures alone would mix up the methods of a class, and so see recursion where one calls another. But a program
//! holds a virtual table only by an *address point*, and a virtual call loads the slot at a fixed distance from there.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{first_address, is_list};
use crate::ir::*;

pub struct Addresses<'cx> {
    /// The functions whose address is taken, in the module's order.
    pub taken: Vec<FunctionId>,
    /// Those of them that are not only in virtual tables.
    is_loose: SideTable<FunctionId, bool>,
    /// How far each one's slots are from the address points of their tables.
    slots: SideTable<FunctionId, Vec<u64>>,
    /// The address points of each virtual table.
    points: SideTable<GlobalId, Vec<u64>>,
    layout: Layout<'cx>,
}

/// The functions whose addresses a constant holds.
pub fn functions_in(cx: &Context, root: ConstId) -> Vec<FunctionId> {
    let (mut work, mut seen, mut found) = (vec![root], FxHashSet::default(), Vec::new());
    while let Some(id) = work.pop() {
        found.extend(cx[id].as_function());
        work.extend(cx[id].parts().filter(|&part| seen.insert(part)));
    }
    found
}

impl<'cx> Addresses<'cx> {
    pub fn find(module: &Module<'cx>) -> Self {
        let (cx, layout) = (module.cx, module.layout());
        let mut found = Self {
            taken: Vec::new(),
            is_loose: SideTable::default(),
            slots: SideTable::default(),
            points: SideTable::default(),
            layout,
        };
        let mut loose = FxHashSet::default();
        for (_, inst) in module.bodies().flat_map(|(_, body)| body.iter()).filter(|(_, inst)| !inst.op.is_debug()) {
            loose.extend(inst.operands[first_address(cx, inst)..].iter().filter_map(|operand| operand.as_const()));
        }
        let (mut named_points, is_used) = (SideTable::<GlobalId, Vec<u64>>::default(), module.used_constants());
        for (id, _) in cx.all_constants().filter(|&(id, _)| is_used[id]) {
            if let (Value::Const(base), offset @ 1..) = found.layout.split_address(&Body::default(), id.into())
                && let Constant::Global(table) = cx[base]
            {
                named_points[table].push(offset);
            }
        }
        for (id, global) in module.globals.iter().filter(|(_, global)| !is_list(cx, global)) {
            let (name, Some(contents)) = (module.global_name(id), global.initializer) else { continue };
            let is_of_rust = name.starts_with("vtable.");
            if !(global.constant && (is_of_rust || name.starts_with("_ZTV") || name.starts_with("_ZTC"))) {
                loose.insert(contents);
                continue;
            }
            let mut entries = Vec::new();
            found.entries(cx, contents, 0, &mut entries, &mut loose);
            let mut points = std::mem::take(&mut named_points[id]);
            if is_of_rust {
                points.push(0);
            } else {
                // In C++, each run of methods starts at one.
                let word = u64::from(module.pointer_bits() / 8);
                points.extend(entries.chunk_by(|a, b| a.0 + word == b.0).map(|run| run[0].0));
            }
            for (place, function) in entries {
                found.slots[function].extend(points.iter().filter_map(|&point| place.checked_sub(point)));
            }
            found.points[id] = points;
        }
        loose.into_iter().flat_map(|id| functions_in(cx, id)).for_each(|id| found.is_loose[id] = true);
        found.taken = module.functions.ids();
        found.taken.retain(|&id| found.is_loose[id] || !found.slots[id].is_empty());
        found
    }

    /// Lists the functions of a table with their offsets. What is neither one nor an aggregate goes to `others`.
    fn entries(
        &self,
        cx: &Context,
        id: ConstId,
        start: u64,
        entries: &mut Vec<(u64, FunctionId)>,
        others: &mut FxHashSet<ConstId>,
    ) {
        match &cx[cx.strip_pointer_casts(id)] {
            &Constant::Function(function) => entries.push((start, function)),
            Constant::Aggregate(members) => {
                for (index, &member) in (0..).zip(members) {
                    self.entries(cx, member, start + self.layout.offset(cx.const_type(id), index), entries, others);
                }
            }
            _ => others.extend([id]),
        }
    }

    pub fn callees(&self, module: &Module, body: &Body, call: &Inst) -> Vec<FunctionId> {
        let Op::Call { signature, .. } = call.op else { return Vec::new() };
        let loaded = self.loaded_slots(module.cx, body, call.operands[0]);
        let may_be_loaded =
            |id| loaded.as_ref().is_none_or(|slots| slots.iter().any(|slot| self.slots[id].contains(slot)));
        let fits = |&id: &FunctionId| {
            let function = &module.functions[id];
            module.cx.same_shape(function.ty, signature)
                && (self.is_loose[id] || may_be_loaded(id))
                && !function.is_kernel()
        };
        self.taken.iter().copied().filter(fits).collect()
    }

    /// How far from an address point a callee is loaded, if it is from a virtual table. `None` if that is not known.
    fn loaded_slots(&self, cx: &Context, body: &Body, callee: Value) -> Option<Vec<u64>> {
        let load =
            body.definition(body.strip_pointer_casts(cx, callee)).filter(|inst| matches!(inst.op, Op::Load { .. }))?;
        let (mut work, mut seen, mut slots) = (vec![(load.operands[0], 0u64)], FxHashMap::default(), Vec::new());
        while let Some((pointer, further)) = work.pop() {
            // The optimiser adds the slot's distance to an address point that it knows.
            if let Value::Const(id) = pointer {
                let (base, offset) = self.layout.split_address(body, id.into());
                let Some(&Constant::Global(table)) = base.as_const().map(|base| &cx[base]) else { return None };
                let place = offset.wrapping_add(further);
                slots.extend(self.points[table].iter().filter_map(|&point| place.checked_sub(point)));
                continue;
            }
            let (base, offset) = self.layout.split_address(body, pointer);
            let offset = offset.wrapping_add(further);
            match (seen.insert(base, offset), body.definition(base)) {
                (Some(earlier), _) if earlier == offset => {}
                (Some(_), _) => return None,
                _ if base.as_const().is_some() => return None,
                (_, Some(inst)) => match inst.op {
                    Op::Select => work.extend(inst.operands[1..].iter().map(|&choice| (choice, offset))),
                    Op::Phi => work.extend(inst.incoming().map(|(choice, _)| (choice, offset))),
                    Op::Load { .. } | Op::Call { .. } | Op::ExtractValue => slots.push(offset),
                    _ => return None,
                },
                (_, None) => slots.push(offset),
            }
        }
        Some(slots)
    }
}
