//! Inline PTX, rewritten as ordinary IR. What concerns other threads becomes NVVM's intrinsics, for `calls`.
//!
//! `syntax` reads the text of an `asm`, and `program` follows its registers, guards and branches. Each instruction
//! is a row of a table in `rows`. An intrinsic or a function of libdevice that stands for one instruction uses the
//! same row, through [`expand_call`].

mod formats;
mod instruction;
mod program;
mod rounding;
mod rows;
mod shared_addresses;
mod syntax;
mod term;
mod types;

use self::instruction::{Instruction, Source};
use self::program::Registers;
use self::term::{Emitter, Site};
use crate::error::Result;
use crate::ir::*;
use crate::passes::rewrite_function;

fn asm<'cx>(cx: &'cx Context, inst: &Inst) -> Option<&'cx InlineAsm> {
    match (inst.op, &cx[inst.operands.first()?.as_const()?]) {
        (Op::Call { .. }, Constant::Asm(asm)) => Some(asm),
        _ => None,
    }
}

pub fn translate(module: &mut Module) -> Result<()> {
    let cx = module.cx;
    let wanted = |_: &Module, inst: &Inst| asm(cx, inst).is_some();
    let concerned = module.bodies().filter(|(_, body)| body.special().any(|(_, inst)| wanted(module, inst)));
    for function in concerned.map(|(id, _)| id).collect::<Vec<_>>() {
        let mut registers = Registers::default();
        let first_new = module.functions[function].body.as_ref().map_or(0, |body| body.insts.len());
        rewrite_function(module, function, wanted, |module, builder, id| {
            let call = builder.body[id].clone();
            let Some(asm) = asm(cx, &call) else { return Ok(Rewrite::Keep) };
            program::run(Emitter::new(&Site::new(module, builder)), &mut registers, asm, &call)
        })?;
        registers.check_carry().map_err(|error| error.in_function(module.function_name(function)))?;
        module.with_body(function, |module, body| {
            registers.declare_in(body);
            module.promote_variables(body);
            let new = body.iter().filter(|(id, _)| id.index() >= first_new).map(|(id, _)| id.into());
            body.remove_unused(new.collect::<Vec<Value>>());
        });
    }
    Ok(())
}

/// What one instruction makes of these sources, as a value of type `ty`. `None` if no row has that form.
pub fn expand_call<'cx>(
    module: &mut Module<'cx>,
    builder: &mut Builder<'_, 'cx>,
    mnemonic: &str,
    arguments: &[Value],
    ty: TypeId,
) -> Option<Value> {
    let site = Site::new(module, builder);
    let emit = Emitter::new(&site);
    let (row, mut instruction) = Instruction::new(emit, mnemonic)?;
    instruction.sources = arguments.iter().map(|&argument| Source::Value(emit.term(argument))).collect();
    let results = instruction.expand(row)?;
    Some(results.first()?.fit(ty, instruction.has_signed_result())?.value)
}
