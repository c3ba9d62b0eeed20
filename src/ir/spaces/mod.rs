//! Gives each pointer an address space that OpenCL can use it in.
//!
//! OpenCL's casts all lead to or from the generic space, and constant memory is not a part of it. CUDA and other
//! front ends instead have one *flat* space, number 0, that reaches all memory. So each flat pointer gets the space
//! that flows into it, or the generic one if several do, and constant memory moves to global memory wherever a pointer
//! to it meets any other.

mod convert;
mod expressions;
mod flow;
mod infer;
mod stored_pointers;

pub use expressions::expand as expand_expressions;

use crate::error::Result;
use crate::ir::*;

/// What the numbers of a module's address spaces mean.
pub type Numbering = fn(AddressSpace) -> Role;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Flat,
    /// Constant memory, unless it must move.
    Constant,
    /// Always this space of SPIR's.
    Fixed(AddressSpace),
}

impl Role {
    /// The space of such a pointer if nothing is known of where it comes from.
    fn of_any_pointer(self) -> AddressSpace {
        match self {
            Self::Flat => AddressSpace::GENERIC,
            Self::Constant => AddressSpace::GLOBAL,
            Self::Fixed(space) => space,
        }
    }
}

fn spir(space: AddressSpace) -> Role {
    if space == AddressSpace::CONSTANT { Role::Constant } else { Role::Fixed(space) }
}

fn flat_spir(space: AddressSpace) -> Role {
    if space == AddressSpace::PRIVATE { Role::Flat } else { spir(space) }
}

/// Infers the spaces of a SPIR module, if it has a cast that OpenCL lacks.
pub fn legalize_casts(module: &mut Module) -> Result<()> {
    let Some(numbering) = implied_numbering(module) else { return Ok(()) };
    for id in module.functions.ids() {
        // Unoptimised code keeps every pointer in memory, where its address space cannot be followed.
        module.with_body(id, |module, body| module.promote_variables(body));
    }
    expand_expressions(module);
    assign(module, numbering)
}

/// For a module whose expressions are expanded, and whose calls are all direct.
pub fn assign(module: &mut Module, numbering: Numbering) -> Result<()> {
    stored_pointers::make_integers(module, numbering)?;
    convert::retype(module, numbering)
}

/// How a SPIR module must be read to make sense of its casts of data. `None` if OpenCL has them all.
pub fn implied_numbering(module: &Module) -> Option<Numbering> {
    use AddressSpace as Space;
    let (cx, mut is_flat, mut casts_constants) = (module.cx, false, false);
    let spaces = |from, to| [from, to].map(|ty| cx.address_space(ty).unwrap_or_default());
    let is_lacking = |pair: [Space; 2]| match pair {
        [Space::PRIVATE, other] | [other, Space::PRIVATE] => {
            [Space::GLOBAL, Space::CONSTANT, Space::LOCAL].contains(&other)
        }
        [Space::CONSTANT, other] | [other, Space::CONSTANT] => [Space::GLOBAL, Space::GENERIC].contains(&other),
        _ => false,
    };
    let mut note =
        |pair: [Space; 2]| *(if pair.contains(&Space::PRIVATE) { &mut is_flat } else { &mut casts_constants }) = true;
    let is_data = |id: ConstId| !matches!(cx[cx.strip_pointer_casts(id)], Constant::Function(_) | Constant::Null);

    let mut used = None;
    for (id, constant) in cx.all_constants() {
        if let Constant::Expr { op: Op::Cast(CastOp::AddrSpaceCast), operands } = constant
            && let [Value::Const(source)] = operands[..]
            && let pair = spaces(cx.const_type(source), cx.const_type(id))
            && is_lacking(pair)
            && is_data(source)
            && used.get_or_insert_with(|| module.used_constants())[id]
        {
            note(pair);
        }
    }
    for (_, body) in module.bodies() {
        let mut is_callee = None;
        for (id, cast) in body.special_in(Special::SPACE_CAST) {
            let pair = spaces(body.type_of(cx, cast.operands[0]), cast.ty);
            if is_lacking(pair) && !is_callee.get_or_insert_with(|| called_values(body))[id] {
                note(pair);
            }
            // By way of the generic space, such a cast would be valid and yet lose the address.
            if pair == [Space::GENERIC, Space::PRIVATE]
                && let Some(first) = body.definition(cast.operands[0]).filter(|first| first.op == cast.op)
                && let whole = spaces(body.type_of(cx, first.operands[0]), cast.ty)
                && is_lacking(whole)
            {
                note(whole);
            }
        }
    }
    if is_flat { Some(flat_spir) } else { casts_constants.then_some(spir) }
}

fn called_values(body: &Body) -> SideTable<InstId, bool> {
    let (mut is_called, calls) = (SideTable::default(), body.calls());
    calls.filter_map(|(_, call)| call.operands[0].as_inst()).for_each(|callee| is_called[callee] = true);
    is_called
}
