//! Removes the last mentions of lowered types: the pointees of pointers, and attributes such as `byval`.

use super::storage_type;
use crate::ir::*;
use crate::passes::lower::target::Target;

pub fn forget_lacking<'cx>(module: &mut Module<'cx>, target: &Target<'cx>) {
    let cx = module.cx;
    let stored = |id| cx.map_attribute_types(id, |ty| if target.lacks(ty) { storage_type(target, ty) } else { ty });
    for (_, function) in module.functions.iter_mut() {
        function.attributes = stored(function.attributes);
        let Some(body) = &mut function.body else { continue };
        body.edit_special(Special::CALL, |inst| {
            if let Op::Call { attributes, .. } = &mut inst.op {
                *attributes = stored(*attributes);
            }
        });
    }
    let points_to_lacking = |ty| cx.pointee(ty).is_some_and(|pointee| target.lacks(pointee));
    TypeMap::new(cx, |ty| points_to_lacking(ty).then(|| cx.without_pointee(ty))).module(module);
}
