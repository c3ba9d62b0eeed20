//! What a kernel that the translator has written or guarded says when it does not run. Address spaces must be SPIR's.

use crate::ir::*;

pub fn print_line(module: &mut Module, builder: &mut Builder, text: &str) {
    let cx = module.cx;
    let format = cx.c_string(format!("{}\n", text.replace('%', "%%")).as_bytes());
    let (ty, zero) = (cx.const_type(format), cx.i64(0).into());
    let variable = module.globals.push(Global {
        linkage: Linkage::Internal,
        initializer: Some(format),
        constant: true,
        align: 1,
        ..Global::new(cx.name(".str"), ty, AddressSpace::CONSTANT)
    });
    let format = builder.gep(ty, module.global_address(variable).into(), &[zero, zero], true);
    let signature = Signature { result: TypeId::I32, params: [builder.type_of(format)].into(), variadic: true };
    let printf = module.declare("printf", cx.intern_type(Type::Function(signature)), AttributesId::default());
    builder.call(module, printf, &[format]);
}
