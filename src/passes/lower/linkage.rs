//! Definitions that several modules may each have, such as those of C++'s inline functions and templates.

use crate::grammar::Extension;
use crate::ir::{Linkage, Module};
use crate::options::Options;

/// Without `LinkOnceODR`, two exports of one name do not link. A `linkonce_odr` definition is one that every module
/// that uses it has, so each can keep its own. Only a variable that is written must stay one for all of them.
pub fn keep_own_copies(module: &mut Module, options: &Options) {
    if options.allows(Extension::SPV_KHR_linkonce_odr) {
        return;
    }
    let functions = module.functions.iter_mut().filter(|(_, function)| !function.is_kernel());
    let constants = module.globals.iter_mut().filter(|(_, global)| global.constant && !global.externally_initialized);
    let linkages = functions.map(|(_, function)| &mut function.linkage);
    for linkage in linkages.chain(constants.map(|(_, global)| &mut global.linkage)) {
        if *linkage == Linkage::LinkOnceOdr {
            *linkage = Linkage::Internal;
        }
    }
}
