//! Gives local variables SPIR-V's form: one element each or a specialisation constant's number, and first in the entry block.

use rustc_hash::FxHashSet;

use super::emitter::Emitter;
use super::target::Target;
use crate::error::{Error, ErrorKind, Result};
use crate::grammar::Extension;
use crate::ir::*;

pub const VARIABLE_LENGTH_ARRAYS: Extension = Extension::SPV_INTEL_variable_length_array;

pub fn is_dynamic(cx: &Context, inst: &Inst) -> bool {
    matches!(inst.op, Op::Alloca { .. }) && inst.operands.first().is_some_and(|&count| cx.as_int(count).is_none())
}

/// A variable that starts with these contents each time the function does.
pub fn initialized(builder: &mut Builder, contents: ConstId, align: u32) -> Value {
    let (cx, ty) = (builder.cx, builder.type_of(contents));
    let operands = [Value::Literal(spirv::StorageClass::Function as u32), contents.into()];
    let pointer = cx.pointer_to(ty, AddressSpace::PRIVATE);
    let signature = Some(cx.function_type(pointer, &[TypeId::VOID, ty]));
    let mut variable = Inst::new(Op::Spirv { op: spirv::Op::Variable.into(), signature }, pointer, &operands);
    if align != 0 {
        variable
            .extras_mut()
            .decorations
            .push(Decoration::with_literals(spirv::Decoration::Alignment as u32, &[align]));
    }
    builder.insert(variable)
}

/// Makes private the local variables that are in another address space, with the pointers into them.
pub fn move_to_private(module: &mut Module) -> Result<()> {
    let cx = module.cx;
    for function in module.functions.ids() {
        let Some(body) = &module.functions[function].body else { continue };
        let variables = body[body.entry()].insts.iter().copied().take_while(|&id| body[id].is_variable());
        let is_elsewhere =
            |inst: &Inst| !is_dynamic(cx, inst) && cx.address_space(inst.ty) != Some(AddressSpace::PRIVATE);
        let foreign: FxHashSet<Value> = variables.filter(|&id| is_elsewhere(&body[id])).map(Value::Inst).collect();
        if foreign.is_empty() {
            continue;
        }
        let moved = module.with_body(function, |module, body| {
            let copy = |_: &Module, builder: &mut Builder, original: Value| {
                let original = builder.body.definition(original).expect("a variable is an instruction").clone();
                builder.insert(Inst { ty: cx.opaque_pointer(AddressSpace::PRIVATE), ..original })
            };
            module.relocate(body, &|value| foreign.contains(&value), &|_| false, copy)?;
            body.retain(|id, _| !foreign.contains(&id.into()));
            Ok::<(), Obstacle>(())
        });
        if let Some(Err(_)) = moved {
            let message = "a variable in a function must be private, and the address of this one cannot become so";
            return Err(Error::new(ErrorKind::InvalidInstruction, message).in_function(module.function_name(function)));
        }
    }
    Ok(())
}

pub fn remove_counts<'cx>(module: &mut Module<'cx>, target: &Target<'cx>, function: FunctionId) -> Result<()> {
    target.rewrite(module, function, |op| matches!(op, Op::Alloca { .. }), remove_count)
}

fn remove_count(e: &mut Emitter, id: InstId) -> Result<Rewrite> {
    let inst = e.body[id].clone();
    let (Op::Alloca { allocated, align }, &[count]) = (inst.op, &inst.operands[..]) else { return Ok(Rewrite::Keep) };
    let element_pointer = e.cx.pointer_to(allocated, AddressSpace::PRIVATE);
    let first_element = match e.cx.as_int(count) {
        Some(0 | 1) => {
            e.body[id].operands.clear();
            return Ok(Rewrite::Keep);
        }
        Some(length) => {
            let array = e.variable(e.cx.array_type(allocated, length), align);
            if let Some(array) = e.made(array) {
                array.extras = inst.extras;
            }
            e.emit(Op::Cast(CastOp::Bitcast), element_pointer, &[array])
        }
        None if e.target.options.allows(VARIABLE_LENGTH_ARRAYS) => {
            return Ok(Rewrite::Replace(variable_length_array(e, allocated, count, align)));
        }
        // Only the writer has an array type whose length is a specialisation constant.
        None if count.as_const().is_some() => return Ok(Rewrite::Keep),
        None => {
            let text = e.text_of(id);
            let message = format!("{text}\nTranslation of dynamic alloca requires {VARIABLE_LENGTH_ARRAYS} extension.");
            return Err(Error::new(ErrorKind::InvalidInstruction, message).with_extension_help(VARIABLE_LENGTH_ARRAYS));
        }
    };
    if align != 0 {
        e.decorate(first_element, spirv::Decoration::Alignment, &[align]);
    }
    Ok(Rewrite::Replace(first_element))
}

pub fn variable_length_array(e: &mut Emitter, element: TypeId, count: Value, align: u32) -> Value {
    let pointer = e.cx.pointer_to(element, AddressSpace::PRIVATE);
    let array = e.spirv_on(spirv::Op::VariableLengthArrayINTEL, pointer, element, &[count]);
    if align != 0 {
        e.decorate(array, spirv::Decoration::Alignment, &[align]);
    }
    array
}

/// Moves every variable to the start of the entry block, in their order.
pub fn hoist<'cx>(module: &mut Module<'cx>, _: &Target<'cx>, function: FunctionId) -> Result<()> {
    module.with_body(function, |_, body| {
        let mut variables = Vec::new();
        for &block in &body.layout {
            variables.extend(body.blocks[block].insts.extract_if(.., |&mut id| body.insts[id].is_variable()));
        }
        let entry = body.entry();
        body[entry].insts.splice(0..0, variables);
    });
    Ok(())
}
