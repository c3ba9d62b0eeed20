//! Replaces each call of a built-in.

use super::callee::{Callee, CalleeKind};
use super::lowering::Lowering;
use super::variables::Variables;
use super::{call_scopes, call_types, constants, friendly, integer_samplers, shapes, spv_intrinsics};
use crate::error::{Result, bail};
use crate::ir::*;
use crate::mapping::builtins::{Affixes, friendly_name};
use crate::mapping::opaque_types::{self, Image, SAMPLED_IMAGE};
use crate::options::Options;
use crate::passes::rewrite_special;

/// Judges the instructions that replace a call, from the first new one on.
type Check = fn(&Lowering, usize) -> Result<()>;

pub fn lower(module: &mut Module, options: &Options) -> Result<()> {
    replace_calls(module, options, |site, first_new| site.check_instructions(first_new))
}

pub(super) fn replace_calls(module: &mut Module, options: &Options, check: Check) -> Result<()> {
    integer_samplers::retype(module);
    let mut variables = Variables::decorate(module)?;
    let mut callees = SideTable::<FunctionId, Option<Callee>>::default();
    for (id, function) in module.functions.iter() {
        if let Some(callee) = Callee::of(module.cx, function) {
            callees[id] = Some(callee);
        }
    }
    if callees.is_empty() {
        shapes::enqueue::forget_block_addresses(module);
        return Ok(());
    }
    let size_type = module.size_type();
    let builtin_of = |module: &Module, inst: &Inst| callees[module.callee(inst)?].as_ref();
    rewrite_special(
        module,
        |module, inst| builtin_of(module, inst).is_some(),
        |module, builder, call| match builtin_of(module, &builder.body[call]) {
            Some(callee) => {
                let (result, args) = (builder.body[call].ty, builder.body[call].arguments().into());
                Lowering { module, builder, options, callee, result, args, call, size_type }
                    .replace(&mut variables, check)
            }
            None => Ok(Rewrite::Keep),
        },
    )?;
    shapes::enqueue::forget_block_addresses(module);
    remove_unused(module, |id| callees[id].is_some());
    Ok(())
}

fn remove_unused(module: &mut Module, is_builtin: impl Fn(FunctionId) -> bool) {
    let needed = module.used_functions();
    for id in module.functions.ids().into_iter().filter(|&id| is_builtin(id) && !needed[id]) {
        module.functions.remove(id);
    }
}

impl Lowering<'_, '_, '_> {
    fn replace(mut self, variables: &mut Variables, check: Check) -> Result<Rewrite> {
        let struct_result = self.callee.struct_result.filter(|_| !self.args.is_empty());
        let destination = struct_result.map(|_| self.args.remove(0));
        self.result = struct_result.unwrap_or(self.result);
        if self.cx.is_pointer(self.result) {
            self.result = self.opaque_result().unwrap_or(self.result);
        }
        let (args, first_new) = (self.args.clone(), self.body.insts.len());
        let value = match self.callee.kind {
            CalleeKind::OpenCl(row, affixes) => shapes::lower(&mut self, row, affixes, &args),
            CalleeKind::Friendly(name) => Some(friendly::lower(&mut self, name, args)?),
            CalleeKind::Variable { builtin, out_of_range } => variables.read(&mut self, builtin, out_of_range),
            CalleeKind::Intrinsic(intrinsic) => spv_intrinsics::lower(&mut self, intrinsic, variables)?,
            CalleeKind::Constant(op) => Some(constants::lower(&self, op)?.into()),
        };
        check(&self, first_new)?;
        Ok(match (value, destination) {
            (None, _) => Rewrite::Keep,
            (Some(value), None) => Rewrite::Become(value),
            (Some(value), Some(destination)) => Rewrite::Replace(self.store(value, destination, 0)),
        })
    }

    /// The opaque type that the function returns, which old LLVM has only as a pointer.
    fn opaque_result(&self) -> Option<TypeId> {
        match self.callee.kind {
            CalleeKind::OpenCl(row, _) => opaque_types::from_opencl_name(self.cx, row.returns),
            CalleeKind::Friendly(name) if name.op == spirv::Op::SampledImage.into() => {
                Some(Image::of(self.cx, self.type_of(*self.args.first()?))?.named(self.cx, SAMPLED_IMAGE))
            }
            _ => None,
        }
    }

    /// Refuses a call whose instructions would be invalid.
    fn check_instructions(&self, first_new: usize) -> Result<()> {
        for inst in (first_new..self.body.insts.len()).map(|index| &self.body[InstId::new(index)]) {
            let Op::Spirv { op, .. } = inst.op else { continue };
            let checked = call_types::check(self.cx, self.body, self.size_type, op, inst);
            if let Err(fault) = checked.and_then(|()| call_scopes::check(self.cx, op, &inst.operands)) {
                bail!(InvalidInstruction, "{}\n{fault}", friendly_name(op, "", Affixes::default()).unwrap_or_default());
            }
        }
        Ok(())
    }
}
