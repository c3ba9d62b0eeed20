//! Pipes at program scope, as `SPV_INTEL_io_pipes` has them. LLVM IR spells `OpConstantPipeStorage` as the address of
//! a variable that holds its three literals.

use crate::error::Result;
use crate::ir::*;
use crate::options::Options;

const STRUCT: &str = "spirv.ConstantPipeStorage";
const OPCODE: u32 = spirv::Op::ConstantPipeStorage as u32;

pub fn lower(module: &mut Module, _options: &Options) -> Result<()> {
    let cx = module.cx;
    let mut storages = SideTable::<GlobalId, Option<ConstId>>::default();
    for id in module.globals.ids() {
        let Global { ty, initializer: Some(literals), .. } = module.globals[id] else { continue };
        if cx.struct_name(ty) != Some(STRUCT) {
            continue;
        }
        let literal = |index| Some(Value::Literal(cx.as_int(cx.const_member(literals, index)?)? as u32));
        if let Some(operands) = (0..3).map(literal).collect() {
            let storage = Constant::Spirv { opcode: OPCODE, operands, instance: id.index() as u32 };
            storages[id] = Some(cx.constant(cx.target_type("spirv.PipeStorage", &[], &[]), storage));
            module.globals.remove(id);
        }
    }
    if !storages.is_empty() {
        replace(module, |constant| match cx[cx.strip_pointer_casts(constant)] {
            Constant::Global(id) => storages[id],
            _ => None,
        });
    }
    Ok(())
}

pub fn raise(module: &mut Module, _options: &Options) -> Result<()> {
    let cx = module.cx;
    let mut addresses = SideTable::<ConstId, Option<ConstId>>::default();
    let (mut holder, first_new) = (None, module.globals.bound());
    for (id, constant) in cx.all_constants() {
        let Constant::Spirv { opcode: OPCODE, operands, .. } = constant else { continue };
        let ty = *holder.get_or_insert_with(|| cx.new_struct(cx.name(STRUCT)));
        if cx.fields(ty).is_none() {
            cx.set_fields(ty, &[TypeId::I32; 3], false);
        }
        let words = || operands.iter().filter_map(|operand| operand.as_literal());
        let literals = words().map(|word| cx.i32(word)).collect();
        // Linking merges variables of one name, so it tells the contents, as it does in OpenCL C++.
        let arguments: String = words().map(|word| format!("Li{word}E")).collect();
        let name = format!("_ZN2cl9__details29OpConstantPipeStorage_CreatorI{arguments}E5valueE");
        let variable = module.globals.push(Global {
            linkage: Linkage::LinkOnceOdr,
            initializer: Some(cx.constant(ty, Constant::Aggregate(literals))),
            align: 4,
            ..Global::new(cx.name(&name), ty, AddressSpace::GLOBAL)
        });
        addresses[id] = Some(module.global_address(variable));
    }
    if !addresses.is_empty() {
        module.globals.sort_by_key(|id| id.index() < first_new);
        replace(module, |constant| addresses[constant]);
    }
    Ok(())
}

/// Replaces constants by others of another type, which the structs that hold them then have for that member.
fn replace(module: &mut Module, replacement: impl Fn(ConstId) -> Option<ConstId>) {
    let cx = module.cx;
    for (id, constant) in cx.all_constants() {
        let (ty, Constant::Aggregate(members)) = (cx.const_type(id), constant) else { continue };
        let fields: Vec<TypeId> =
            members.iter().map(|&member| cx.const_type(replacement(member).unwrap_or(member))).collect();
        if members.iter().any(|&member| replacement(member).is_some()) && cx.fields(ty) != Some(&fields) {
            cx.set_fields(ty, &fields, cx.is_packed(ty));
        }
    }
    module.map_constants(replacement);
}
