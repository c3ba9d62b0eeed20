//! Checks the attributes of parameters and results.

use super::{is_sized, require};
use crate::error::Result;
use crate::ir::{AttributeSet, Attributes, Context, Signature, TypeId};

/// At most one of each list may be on a parameter.
const EXCLUSIVE: [&[&str]; 3] = [&["zeroext", "signext"], &["byval", "sret"], &["readnone", "readonly", "writeonly"]];
const PARAMETERS_ONLY: [&str; 6] = ["byval", "sret", "nocapture", "readnone", "readonly", "writeonly"];

/// Whether a value of this type can have the attribute.
pub fn attribute_suits(cx: &Context, name: &str, ty: TypeId) -> bool {
    match name {
        "zeroext" | "signext" => cx.int_bits(ty).is_some() && cx.lanes(ty).is_none(),
        "noalias" | "align" | "dereferenceable" | "nonnull" => cx.is_pointer(ty),
        _ => !PARAMETERS_ONLY.contains(&name) || cx.is_pointer(ty),
    }
}

pub fn check(cx: &Context, attributes: &Attributes, signature: &Signature) -> Result<()> {
    let has = |name| attributes.function.has(name);
    let optimised = has("optsize") || has("minsize") || !has("noinline");
    let contradict = has("alwaysinline") && has("noinline") || has("optnone") && optimised;
    require(!contradict, "the attributes of the function contradict each other")?;
    if !attributes.result.0.is_empty() {
        check_set(cx, &attributes.result, signature.result)?;
        require(
            !PARAMETERS_ONLY.iter().any(|name| attributes.result.has(name)),
            "the result has an attribute of parameters",
        )?;
    }
    for (index, (set, &ty)) in attributes.params.iter().zip(&signature.params).enumerate() {
        check_set(cx, set, ty)?;
        let may_return =
            || signature.result == TypeId::VOID && (index == 0 || index == 1 && !attributes.param(0).has("sret"));
        require(!set.has("sret") || may_return(), "Sret is on a parameter that cannot hold the result")?;
    }
    Ok(())
}

fn check_set(cx: &Context, set: &AttributeSet, ty: TypeId) -> Result<()> {
    let mut names = set.0.iter().filter_map(|attribute| attribute.keyword());
    require(names.all(|name| attribute_suits(cx, name, ty)), "an attribute does not suit the type of its value")?;
    let agree = |names: &&[&str]| names.iter().filter(|name| set.has(name)).count() < 2;
    require(set.0.len() < 2 || EXCLUSIVE.iter().all(agree), "the attributes of a parameter contradict each other")?;
    let held = set.ty("byval").or(set.ty("sret"));
    require(held.is_none_or(|held| is_sized(cx, held)), "ByVal or Sret is on a pointer to a type without a size")
}
