//! The variables that the host sets or reads. OpenCL gives it no way to them, so each gets kernels that copy its bytes.
//!
//! Once [`select`] has run they are those that are `externally_initialized`, and it may set all that are not `constant`.

use super::calls::copy_bytes;
use super::messages::print_line;
use super::nvptx;
use crate::error::{Result, bail};
use crate::ir::*;
use crate::options::Options;

pub fn select(module: &mut Module, options: &Options) -> Result<()> {
    let (cx, named) = (module.cx, &options.cuda_host_sets);
    let is_visible = |global: &Global| {
        matches!(global.space, nvptx::GLOBAL | nvptx::CONSTANT)
            && global.initializer.is_some()
            && (global.externally_initialized || global.linkage == Linkage::External)
    };
    let exists = |name: &str| module.globals.iter().any(|(id, it)| is_visible(it) && module.global_name(id) == name);
    if let Some(name) = named.iter().find(|name| !name.is_empty() && !exists(name)) {
        bail!(InvalidArgument, "--cuda-host-sets names '{name}', but the module has no such variable for the host");
    }
    let reached = module.reach(super::reachable::kernels(module)).globals;
    for (id, global) in module.globals.iter_mut() {
        let is_named = named.iter().any(|name| name.is_empty() || name == cx.name_text(global.name));
        // One that only the host uses must not bring in functions or variables that would be refused.
        let is_kept = |value| reached[id] || !holds_address(cx, value);
        let is_selected = is_visible(global) && global.initializer.is_some_and(is_kept);
        if is_selected && global.space == nvptx::CONSTANT {
            // The compiler has built the value of any other into the code.
            let is_variable = global.externally_initialized || !global.constant;
            let is_blank = global.initializer.is_some_and(|value| cx.is_zero(value) || cx.is_undefined(value));
            global.constant = !(is_variable && (is_blank || is_named));
        } else if is_selected {
            global.constant &= !global.externally_initialized;
        }
        global.externally_initialized = is_selected;
    }
    Ok(())
}

fn holds_address(cx: &Context, value: ConstId) -> bool {
    let (mut work, mut seen) = (vec![value], rustc_hash::FxHashSet::default());
    while let Some(id) = work.pop() {
        if matches!(cx[id], Constant::Global(_) | Constant::Function(_)) {
            return true;
        }
        work.extend(cx[id].parts().filter(|&part| seen.insert(part)));
    }
    false
}

/// No kernel can write to constant memory.
pub fn move_settable_to_global_memory(module: &mut Module) {
    for (_, global) in module.globals.iter_mut().filter(|(_, it)| it.externally_initialized && !it.constant) {
        global.space = nvptx::GLOBAL;
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    To,
    From,
}

/// Address spaces must be SPIR's.
pub fn add_copy_kernels(module: &mut Module) {
    for id in module.globals.ids() {
        if std::mem::take(&mut module.globals[id].externally_initialized) {
            if !module.globals[id].constant {
                add_copy_kernel(module, id, Direction::To);
            }
            add_copy_kernel(module, id, Direction::From);
        }
    }
}

fn add_copy_kernel(module: &mut Module, variable: GlobalId, direction: Direction) {
    let (cx, bytes) = (module.cx, module.layout().size(module.globals[variable].ty));
    let identifier = module.global_name(variable).replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    let name = format!("__copy_{}_{identifier}", if direction == Direction::To { "to" } else { "from" });
    let params = [cx.pointer_to(TypeId::I8, AddressSpace::GLOBAL), TypeId::I64, TypeId::I64];
    let (mut body, [buffer, offset, size]) = (Body::new(&params), [0, 1, 2].map(Value::Param));
    let [entry, copy, refuse] = ["entry", "copy", "refuse"].map(|name| body.append_block(cx.name(name)));

    let builder = &mut Builder::new(cx, &mut body, entry);
    let (starts_inside, room) =
        (builder.icmp(IntPredicate::Ule, offset, cx.i64(bytes)), builder.binary(BinaryOp::Sub, cx.i64(bytes), offset));
    let ends_inside = builder.icmp(IntPredicate::Ule, size, room);
    let is_inside = builder.binary(BinaryOp::And, starts_inside, ends_inside);
    builder.cond_branch(is_inside, copy, refuse);
    builder.block = copy;
    let part = builder.gep(TypeId::I8, module.global_address(variable).into(), &[offset], true);
    let operands = if direction == Direction::To { [part, buffer, size] } else { [buffer, part, size] };
    copy_bytes(module, builder, operands, 1);
    builder.ret(None);
    builder.block = refuse;
    print_line(module, builder, &format!("{name} copied nothing: the variable has only {bytes} bytes."));
    builder.ret(None);

    module.functions.push(Function {
        convention: CallingConvention::SPIR_KERNEL,
        params: ["buffer", "offset", "size"].map(|name| Param { name: cx.name(name), ..Param::default() }).into(),
        body: Some(body),
        ..Function::new(cx, cx.name(&name), cx.function_type(TypeId::VOID, &params))
    });
}
