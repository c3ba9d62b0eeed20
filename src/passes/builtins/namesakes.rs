//! Marks the imported functions that only look like built-ins, for a writer that calls built-ins by name.

use super::callee::Callee;
use crate::ir::{Attribute, Module};
use crate::mapping::builtins::NAMESAKE;

pub fn mark_namesakes(module: &mut Module) {
    let cx = module.cx;
    for (_, function) in module.functions.iter_mut() {
        if function.is_declaration()
            && cx.name_text(function.name).starts_with("_Z")
            && Callee::of(cx, function).is_none()
        {
            let mark = Attribute::String(cx.symbol(NAMESAKE), cx.symbol(""));
            function.attributes = cx.edit_attributes(function.attributes, |all| all.function.add(mark));
        }
    }
}
