//! Whether each symbol is what the modules that use it take it for.

use rustc_hash::FxHashMap;

use super::failure;
use super::symbols::{Facts, Resolved, SymbolId};
use crate::error::Result;
use crate::ir::*;

/// How a unit declares a symbol, or defines it in vain.
pub struct Expectation {
    pub unit: usize,
    /// Its type is one of the linked module.
    pub facts: Facts,
    pub align: u32,
    pub resolved: Resolved,
}

pub fn check(linked: &mut Module, expectations: &[Expectation], files: &[String]) -> Result<()> {
    let (mut twins, mut mismatches) = (Twins { cx: linked.cx, stand_ins: FxHashMap::default() }, Vec::new());
    let layout = linked.layout();
    for &Expectation { unit, facts: expected, align, resolved } in expectations {
        let found = resolved.id.facts(linked);
        if expected.space != found.space || !twins.agree(&layout, expected, found.ty) {
            let describe = |facts: Facts, unit: usize| format!("{} in {}", describe(linked, facts), files[unit]);
            let (name, found, expected) =
                (linked.cx.name_text(found.name), describe(found, resolved.unit), describe(expected, unit));
            mismatches.push(format!("the types of @{name} do not match: it is {found}, and {expected}"));
        }
        // A symbol may stay undefined only if every module can do without it.
        let is_needed = expected.linkage == Linkage::External && found.linkage == Linkage::ExternalWeak;
        match resolved.id {
            SymbolId::Function(id) if is_needed => linked.functions[id].linkage = Linkage::External,
            SymbolId::Variable(id) => {
                let variable = &mut linked.globals[id];
                variable.linkage = if is_needed { Linkage::External } else { variable.linkage };
                if u64::from(align) > variable.align.into() && u64::from(align) > layout.align(variable.ty) {
                    variable.align = align;
                }
            }
            _ => {}
        }
    }
    if !mismatches.is_empty() {
        return Err(failure(mismatches.join("\n")));
    }
    if !twins.stand_ins.is_empty() {
        TypeMap::new(linked.cx, |ty| twins.replacement(ty)).module(linked);
    }
    Ok(())
}

fn describe(linked: &Module, facts: Facts) -> String {
    let ty = print::ty(linked, facts.ty);
    match facts.space {
        AddressSpace::PRIVATE => ty,
        AddressSpace(space) => format!("{ty} in address space {space}"),
    }
}

/// Structs that have the same fields under different names, and that must be one type, since a call passes the one for
/// the other. SPIR-V need not name its structs, and has no literal ones.
struct Twins<'cx> {
    cx: &'cx Context,
    /// A forest, whose roots are the types that stay.
    stand_ins: FxHashMap<TypeId, TypeId>,
}

impl Twins<'_> {
    fn agree(&mut self, layout: &Layout, expected: Facts, found: TypeId) -> bool {
        let (cx, types) = (self.cx, [expected.ty, found]);
        let is_aggregate = |ty| matches!(cx[ty], Type::Array { .. } | Type::LiteralStruct { .. } | Type::Struct(_));
        if types.iter().any(|&ty| cx.signature(ty).is_some()) {
            self.unify(expected.ty, found)
        } else if expected.linkage == Linkage::Common || types.into_iter().any(is_aggregate) {
            // A declaration may leave an array's length out, and clang types a definition after its initialiser.
            layout.size(expected.ty) <= layout.size(found) || !verify::is_sized(cx, found)
        } else {
            cx.same_shape(expected.ty, found)
        }
    }

    fn root(&self, ty: TypeId) -> TypeId {
        std::iter::successors(Some(ty), |ty| self.stand_ins.get(ty).copied()).last().unwrap_or(ty)
    }

    fn unify(&mut self, expected: TypeId, found: TypeId) -> bool {
        let (cx, expected, found) = (self.cx, self.root(expected), self.root(found));
        if cx.same_shape(expected, found) {
            return true;
        }
        let is_alike = match (&cx[expected], &cx[found]) {
            (Type::Function(one), Type::Function(other)) => one.variadic == other.variadic,
            (Type::Array { length: one, .. }, Type::Array { length: other, .. }) => one == other,
            _ => cx.fields(expected).and(cx.fields(found)).is_some() && cx.is_packed(expected) == cx.is_packed(found),
        };
        let [ones, others] = [expected, found].map(|ty| cx.type_parts(ty).collect::<Vec<_>>());
        if !is_alike || ones.len() != others.len() || !ones.iter().zip(others).all(|(&a, b)| self.unify(a, b)) {
            return false;
        }
        // A literal struct stays, since instructions and intrinsics give those.
        match (&cx[expected], &cx[found]) {
            (Type::Struct(_), _) => self.stand_ins.insert(expected, found),
            (_, Type::Struct(_)) => self.stand_ins.insert(found, expected),
            _ => None,
        };
        true
    }

    fn replacement(&self, ty: TypeId) -> Option<TypeId> {
        let root = Some(self.root(ty)).filter(|&root| root != ty)?;
        Some(self.cx.map_type(root, &mut |part| self.replacement(part)))
    }
}
