//! `SPV_INTEL_function_pointers`: the decorations that stand for attributes. The reader and the writer do the rest.

use crate::error::Result;
use crate::grammar::{Extension, vendor};
use crate::ir::{Attribute, Decoration, Module, Op};
use crate::mapping::operations::PARAMETER_ATTRIBUTES;
use crate::options::Options;

const REFERENCED_INDIRECTLY: (&str, u32) =
    ("referenced-indirectly", spirv::Decoration::ReferencedIndirectlyINTEL as u32);

pub fn lower(module: &mut Module, options: &Options) -> Result<()> {
    if !options.allows(Extension::SPV_INTEL_function_pointers) {
        return Ok(());
    }
    let (cx, (key, kind)) = (module.cx, REFERENCED_INDIRECTLY);
    for id in module.functions.ids() {
        let function = &mut module.functions[id];
        if cx[function.attributes].function.string(cx, key).is_some() {
            function.decorations.push(Decoration::new(kind, &[]));
        }
        module.with_body(id, |module, body| {
            body.for_each_mut(|_, inst| {
                let Op::Call { attributes, .. } = inst.op else { return };
                let is_asm =
                    inst.operands[0].as_const().is_some_and(|id| matches!(cx[id], crate::ir::Constant::Asm(_)));
                if is_asm || module.callee(inst).is_some() {
                    return;
                }
                // There is no declaration whose parameters could have them.
                for (index, set) in (0..).zip(&cx[attributes].params) {
                    for &(_, number) in PARAMETER_ATTRIBUTES.iter().rev().filter(|(name, _)| set.has(name)) {
                        let kind = vendor::Decoration::ArgumentAttributeINTEL as u32;
                        inst.extras_mut().decorations.push(Decoration::with_literals(kind, &[index, number as u32]));
                    }
                }
            })
        });
    }
    Ok(())
}

pub fn raise(module: &mut Module, _: &Options) -> Result<()> {
    let (cx, (key, kind)) = (module.cx, REFERENCED_INDIRECTLY);
    for (_, function) in module.functions.iter_mut() {
        if function.decorations.extract_if(.., |decoration| decoration.kind == kind).count() > 0 {
            let attribute = Attribute::String(cx.symbol(key), cx.symbol(""));
            function.attributes = cx.edit_attributes(function.attributes, |list| list.function.add(attribute));
        }
    }
    Ok(())
}
