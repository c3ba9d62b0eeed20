//! The triple and the data layout of a linked module.

use super::{Unit, failure};
use crate::error::Result;
use crate::ir::*;

/// Takes each from the first unit that states it, and returns the unit that gave the layout.
pub fn choose(linked: &mut Module, units: &[Unit]) -> Result<usize> {
    let mut targeted = units.iter().filter(|unit| !unit.module.triple.is_empty());
    if let Some(first) = targeted.next() {
        if let Some(other) = targeted.find(|other| !is_same_target(&first.module, &other.module)) {
            let [first, other] = [first, other].map(|unit| format!("{} is for {}", unit.name, unit.module.triple));
            return Err(failure(format!("the target triples do not match: {first}, and {other}")));
        }
        linked.triple.clone_from(&first.module.triple);
    }
    let laid_out = units.iter().position(|unit| !unit.module.data_layout.is_empty()).unwrap_or(0);
    linked.data_layout.clone_from(&units[laid_out].module.data_layout);
    linked.source_name.clone_from(&units[0].module.source_name);
    linked.spirv.has_opencl_names = units.iter().any(|unit| unit.module.spirv.has_opencl_names);
    Ok(laid_out)
}

/// The vendor and the system mean nothing on a device, and `spir` and `spirv` are one target.
fn is_same_target(one: &Module, other: &Module) -> bool {
    let is_spir = |module: &Module| module.architecture().starts_with("spir");
    one.pointer_bits() == other.pointer_bits()
        && (is_spir(one) && is_spir(other) || one.architecture() == other.architecture())
}

/// Releases spell one target's layout differently. That matters only if it moves something in a type that is `imported`.
pub fn check_layout(source: &Module, linked: &Module, imported: &[(TypeId, TypeId)], files: [&str; 2]) -> Result<()> {
    fn layout<'cx>(module: &Module<'cx>) -> Layout<'cx> {
        if module.data_layout.is_empty() { module.layout() } else { module.stated_layout() }
    }
    if source.data_layout == linked.data_layout || source.triple.is_empty() && source.data_layout.is_empty() {
        return Ok(());
    }
    let ([own, other], before, after) = (files, layout(source), layout(linked));
    let is_big_endian = |module: &Module| module.data_layout.split('-').any(|part| part == "E");
    if is_big_endian(source) != is_big_endian(linked) {
        return Err(failure(format!("the data layouts of {other} and {own} differ in the order of bytes")));
    }
    let differs = |&&(old, new): &&(TypeId, TypeId)| {
        before.size(old) != after.size(new)
            || source.cx.fields(old).is_some() && before.of_struct(old).offsets != after.of_struct(new).offsets
    };
    imported.iter().find(differs).map_or(Ok(()), |&(ty, _)| {
        Err(failure(format!("the data layouts of {other} and {own} differ for {}", print::ty(source, ty))))
    })
}
