//! Checks attributes. Names are compared once for each list, which leaves a call only the types to look at.

use super::operations::alignment;
use super::rules::{Rule, Verdict, require};
use super::types::Types;
use crate::ir::*;

/// At most one of each list may be in a set.
const EXCLUSIVE: [&[&str]; 6] = [
    &["zeroext", "signext"],
    &["byval", "sret", "byref"],
    &["readnone", "readonly", "writeonly"],
    &["alwaysinline", "noinline"],
    &["optnone", "optsize"],
    &["optnone", "minsize"],
];
const WITH_POINTEE: [&str; 3] = ["byval", "sret", "byref"];

/// What an attribute can be on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Holder {
    Function,
    Integer,
    /// A pointer, or a vector of them.
    Pointers,
    PointerParameter,
    FunctionOrPointerParameter,
    Value,
    Anything,
}

fn holder(name: &str) -> Holder {
    match name {
        "alwaysinline" | "noinline" | "inlinehint" | "optnone" | "optsize" | "minsize" | "nounwind" | "noreturn"
        | "convergent" | "norecurse" | "willreturn" | "mustprogress" | "argmemonly" => Holder::Function,
        "zeroext" | "signext" => Holder::Integer,
        "align" | "noalias" | "nonnull" | "dereferenceable" | "dereferenceable_or_null" => Holder::Pointers,
        "byval" | "sret" | "byref" | "nocapture" => Holder::PointerParameter,
        "readnone" | "readonly" | "writeonly" => Holder::FunctionOrPointerParameter,
        "noundef" => Holder::Value,
        _ => Holder::Anything,
    }
}

impl Holder {
    fn suits(self, types: &Types, ty: TypeId) -> bool {
        match self {
            Self::Integer => types.facts(ty).is_one_int(),
            Self::Pointers => types.facts(ty).is_pointer(),
            Self::PointerParameter | Self::FunctionOrPointerParameter => types.facts(ty).is_one_pointer(),
            Self::Value => ty != TypeId::VOID,
            Self::Function | Self::Anything => true,
        }
    }
}

/// Whether a value of this type can have the attribute.
pub fn attribute_suits(cx: &Context, name: &str, ty: TypeId) -> bool {
    holder(name).suits(&Types::on_demand(cx), ty)
}

/// What a list of attributes asks of the function or the call that has it.
pub struct Facts {
    verdict: Verdict,
    /// The index of a parameter, or `None` for the result, and what that must be.
    demands: Vec<(Option<usize>, Holder)>,
    pointees: Vec<TypeId>,
    params: usize,
    has_sret: bool,
}

pub fn judge(cx: &Context) -> Vec<Facts> {
    let facts = |list: &Attributes| {
        let values = || std::iter::once((None, &list.result)).chain((0..).map(Some).zip(&list.params));
        Facts {
            verdict: check_list(list),
            demands: values().flat_map(|(index, set)| holders(set).map(move |holder| (index, holder))).collect(),
            pointees: list.params.iter().flat_map(|set| WITH_POINTEE.iter().filter_map(|name| set.ty(name))).collect(),
            params: list.params.len(),
            has_sret: list.params.iter().any(|set| set.has("sret")),
        }
    };
    cx.attributes.items.iter().map(facts).collect()
}

fn holders(set: &AttributeSet) -> impl Iterator<Item = Holder> {
    set.0.iter().filter_map(Attribute::keyword).map(holder).filter(|&holder| holder != Holder::Anything)
}

/// What is wrong whatever the types.
fn check_list(list: &Attributes) -> Verdict {
    use Holder::*;
    let well_placed = holders(&list.function).all(|holder| matches!(holder, Function | FunctionOrPointerParameter))
        && holders(&list.result).all(|holder| matches!(holder, Integer | Pointers | Value))
        && list.params.iter().flat_map(holders).all(|holder| holder != Function);
    require(well_placed, Rule::AttributePlace)?;
    require(!list.function.has("optnone") || list.function.has("noinline"), Rule::AttributeConflict)?;
    for set in [&list.function, &list.result].into_iter().chain(&list.params) {
        let agree = |names: &&[&str]| names.iter().filter(|name| set.has(name)).count() < 2;
        require(set.0.len() < 2 || EXCLUSIVE.iter().all(agree), Rule::AttributeConflict)?;
        alignment(set.int("align").unwrap_or(0))?;
    }
    let mut returning = (0..).zip(&list.params).filter(|(_, set)| set.has("sret")).map(|(index, _)| index);
    require(matches!((returning.next(), returning.next()), (None | Some(0 | 1), None)), Rule::ResultPointer)
}

impl Facts {
    /// `params` are the types of a function's parameters, or of all the arguments of a call.
    #[inline]
    pub fn check(&self, types: &Types, result: TypeId, params: &[TypeId]) -> Verdict {
        self.verdict?;
        require(self.params <= params.len(), Rule::AttributePlace)?;
        let is_met =
            |&(index, holder): &(Option<usize>, Holder)| holder.suits(types, index.map_or(result, |at| params[at]));
        require(self.demands.iter().all(is_met), Rule::AttributeType)?;
        require(self.pointees.iter().all(|&pointee| types.facts(pointee).is_sized), Rule::AttributePointee)?;
        require(!self.has_sret || result == TypeId::VOID, Rule::ResultPointer)
    }
}
