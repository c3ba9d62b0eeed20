//! Replaces each call of a built-in.

use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use super::callee::{Callee, Target};
use super::variables::Variables;
use super::{constants, friendly, integer_samplers, null_handles, pointees, shapes};
use crate::error::Result;
use crate::grammar::{self, Layout};
use crate::ir::*;
use crate::mapping::builtins;
use crate::mapping::opaque_types::{self, Image, SAMPLED_IMAGE};
use crate::options::Options;
use crate::passes::rewrite_special;

pub type Values = SmallVec<[Value; 8]>;

pub fn lower(module: &mut Module, options: &Options) -> Result<()> {
    integer_samplers::retype(module);
    null_handles::lower(module)?;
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
    let builtin_of = |module: &Module, inst: &Inst| callees[module.callee(inst)?].as_ref();
    rewrite_special(
        module,
        |module, inst| builtin_of(module, inst).is_some(),
        |module, builder, call| match builtin_of(module, &builder.body[call]) {
            Some(callee) => {
                let (result, args) = (builder.body[call].ty, builder.body[call].arguments().into());
                Lowering { module, builder, options, callee, result, args, call }.replace(&mut variables)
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

/// A call that is being replaced. It is also the builder of the replacement.
pub struct Lowering<'a, 'b, 'cx> {
    pub module: &'a mut Module<'cx>,
    pub builder: &'a mut Builder<'b, 'cx>,
    pub options: &'a Options,
    pub callee: &'a Callee,
    /// The type that the function returns, even through a pointer.
    pub result: TypeId,
    /// The arguments, without that pointer.
    pub args: Values,
    call: InstId,
}

impl Lowering<'_, '_, '_> {
    fn replace(mut self, variables: &mut Variables) -> Result<Rewrite> {
        let struct_result = self.callee.struct_result.filter(|_| !self.args.is_empty());
        let destination = struct_result.map(|_| self.args.remove(0));
        self.result = struct_result.unwrap_or(self.result);
        if self.cx.is_pointer(self.result) {
            self.result = self.opaque_result().unwrap_or(self.result);
        }
        let args = self.args.clone();
        let value = match self.callee.target {
            Target::OpenCl(row, affixes) => shapes::lower(&mut self, row, affixes, &args),
            Target::Friendly(name) => Some(friendly::lower(&mut self, name, args)?),
            Target::Variable { builtin, out_of_range } => variables.read(&mut self, builtin, out_of_range),
            Target::Constant(op) => Some(constants::lower(&self, op)?.into()),
        };
        Ok(match (value, destination) {
            (None, _) => Rewrite::Keep,
            (Some(value), None) => Rewrite::Replace(value),
            (Some(value), Some(destination)) => Rewrite::Replace(self.store(value, destination, 0)),
        })
    }

    /// The opaque type that the function returns, which old LLVM has only as a pointer.
    fn opaque_result(&self) -> Option<TypeId> {
        match self.callee.target {
            Target::OpenCl(row, _) => opaque_types::from_opencl_name(self.cx, row.returns),
            Target::Friendly(name) if name.op == spirv::Op::SampledImage.into() => {
                Some(Image::of(self.cx, self.type_of(*self.args.first()?))?.named(self.cx, SAMPLED_IMAGE))
            }
            _ => None,
        }
    }

    /// The attributes that the call gives an argument.
    pub fn attributes(&self, argument: usize) -> &AttributeSet {
        let Op::Call { attributes, .. } = self.body[self.call].op else { unreachable!("only calls are lowered") };
        self.cx[attributes].param(argument + usize::from(self.callee.struct_result.is_some()))
    }

    /// Emits the instruction that does the call's work, and so inherits its flags and its decorations.
    /// An integer constant stands for a literal wherever the grammar has one.
    pub fn instruction(&mut self, op: impl Into<SpirvOp>, ty: TypeId, operands: &[Value]) -> Value {
        let op = op.into();
        let signature = pointees::signature(self, op, ty, operands);
        let mut inst = Inst::new(Op::Spirv { op, signature }, ty, operands);
        let mut layout = Layout::new(builtins::inputs(op));
        for operand in &mut inst.operands {
            if let Some(kind) = layout.next_kind().filter(|&kind| !grammar::is_id(kind))
                && let Some(word) = self.cx.as_int(*operand)
            {
                layout.accept(kind, word as u32);
                *operand = Value::Literal(word as u32);
            }
        }
        self.inherit(inst)
    }

    /// Emits `inst` with the call's flags and decorations.
    pub fn inherit(&mut self, mut inst: Inst) -> Value {
        let call = &mut self.builder.body[self.call];
        (inst.flags, inst.extras) = (call.flags & Flags::FAST | self.callee.flags, call.extras.take());
        self.insert(inst)
    }
}

impl<'b, 'cx> Deref for Lowering<'_, 'b, 'cx> {
    type Target = Builder<'b, 'cx>;
    fn deref(&self) -> &Self::Target {
        self.builder
    }
}

impl DerefMut for Lowering<'_, '_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.builder
    }
}
