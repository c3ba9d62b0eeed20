//! Promotes local variables that are only loaded and stored whole to values.

use crate::ir::Module;

pub fn run(module: &mut Module) {
    for function in module.functions.ids() {
        module.with_body(function, |module, body| module.promote_variables(body));
    }
}
