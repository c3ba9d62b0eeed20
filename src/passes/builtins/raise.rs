//! Replaces each SPIR-V instruction with a call.

use super::lowering::Values;
use super::raising::{Known, Raising};
use super::{constants, convergence, friendly, operand_types, shapes, variables};
use crate::error::{Result, bail};
use crate::ir::*;
use crate::mapping::builtins::{self, Traits};
use crate::options::{Options, TargetEnv};
use crate::passes::rewrite_function;

pub fn raise(module: &mut Module, options: &Options) -> Result<()> {
    let is_imported =
        |&id: &FunctionId| module.functions[id].is_declaration() && module.functions[id].intrinsic.is_none();
    let imported: Vec<FunctionId> = module.functions.ids().into_iter().filter(is_imported).collect();
    module.spirv.has_opencl_names = options.target_env != TargetEnv::SpirvFriendly;
    let mut known = Known::default();
    known.declarations.address_spaces = options.address_spaces.clone();
    constants::raise(module, &mut known.declarations);
    variables::raise(module, options, &mut known.declarations)?;
    for function in module.functions.ids() {
        let Some(body) = &mut module.functions[function].body else { continue };
        let Some(survey) = Survey::take(module.cx, body) else { continue };
        known.local_names = None;
        let mut sweep = |module: &mut Module, wanted: fn(SpirvOp) -> bool| {
            let wanted = |_: &Module, inst: &Inst| matches!(inst.op, Op::Spirv { op, .. } if wanted(op));
            rewrite_function(module, function, wanted, |module, builder, id| {
                let Inst { op: Op::Spirv { op, .. }, ty: result, .. } = builder.body[id] else {
                    return Ok(Rewrite::Keep);
                };
                let (known, destination) = (&mut known, survey.destinations[id]);
                Raising { module, builder, options, op, result, destination, function, id, known }.replace()
            })
        };
        // OpenCL C passes an image and its sampler apart, so that what joins them usually ends up unused.
        sweep(module, |op| !joins_sampler(op))?;
        if survey.joins_samplers {
            module.with_body(function, |_, body| {
                let uses = body.use_counts();
                body.retain(|id, inst| uses[id] > 0 || !matches!(inst.op, Op::Spirv { op, .. } if joins_sampler(op)));
            });
            sweep(module, joins_sampler)?;
        }
    }
    convergence::mark(module, &imported);
    // As in the Khronos translator's output, a `__spirv_*` declaration follows the first function that calls it.
    module.functions.sort_by_key(|id| known.first_callers[id].unwrap_or(id).index());
    Ok(())
}

fn joins_sampler(op: SpirvOp) -> bool {
    op == spirv::Op::SampledImage.into() || op == spirv::Op::VmeImageINTEL.into()
}

/// What must be known of a body before its instructions are replaced one by one.
#[derive(Default)]
struct Survey {
    joins_samplers: bool,
    /// For a struct that is only stored, and at once, where to. The store is gone: the call will do it.
    destinations: SideTable<InstId, Option<Value>>,
}

impl Survey {
    /// `None` if there is nothing to replace.
    fn take(cx: &Context, body: &mut Body) -> Option<Self> {
        body.spirv_forms().next()?;
        let (mut survey, mut stores) = (Self::default(), Vec::new());
        let mut gives_struct = false;
        for (_, inst) in body.spirv_forms() {
            survey.joins_samplers |= matches!(inst.op, Op::Spirv { op, .. } if joins_sampler(op));
            gives_struct |= cx.fields(inst.ty).is_some();
        }
        if !gives_struct {
            return Some(survey);
        }
        let mut insts = body.iter().peekable();
        while let Some((id, inst)) = insts.next() {
            if matches!(inst.op, Op::Spirv { .. })
                && let Some(&(store_id, store)) = insts.peek()
                && matches!(store.op, Op::Store { atomic: None, .. })
                && store.operands[0] == id.into()
                && store.flags.is_empty()
                && cx.fields(inst.ty).is_some()
            {
                stores.push((id, store_id));
            }
        }
        drop(insts);
        if !stores.is_empty() {
            let (uses, mut folded) = (body.use_counts(), SideTable::<InstId, bool>::default());
            for (id, store) in stores.into_iter().filter(|&(id, _)| uses[id] == 1) {
                (survey.destinations[id], folded[store]) = (Some(body[store].operands[1]), true);
            }
            body.retain(|id, _| !folded[id]);
        }
        Some(survey)
    }
}

impl Raising<'_, '_, '_> {
    fn replace(mut self) -> Result<Rewrite> {
        if self.op == spirv::Op::AtomicCompareExchangeWeak.into() {
            self.op = spirv::Op::AtomicCompareExchange.into();
        }
        let (op, operands) = (self.op, self.operands()?);
        let rows = self.known.rows.entry(op).or_insert_with(|| builtins::rows().filter(|row| row.op == op).collect());
        let rows = rows.clone();
        if let Some(row) = rows.first() {
            operand_types::check(self.builder, row, self.result, &operands)?;
        }
        let speaks_opencl = self.options.target_env != TargetEnv::SpirvFriendly;
        let mut written =
            rows.iter().filter(|row| speaks_opencl && !row.name.is_empty() && !row.traits.contains(Traits::ALIAS));
        let value = match written.find_map(|row| shapes::raise(&mut self, row, &operands)) {
            Some(value) => value,
            None => friendly::raise(&mut self, rows.first().copied(), &operands)?,
        };
        Ok(if self.destination.is_some() { Rewrite::Remove } else { Rewrite::Become(value) })
    }

    /// The operands as values: a literal is an `i32`.
    fn operands(&self) -> Result<Values> {
        let (cx, mut values) = (self.cx, Values::new());
        for &operand in &self.inst().operands {
            match operand {
                Value::Inst(_) | Value::Param(_) | Value::Const(_) => values.push(operand),
                Value::Literal(word) => values.push(cx.i32(word).into()),
                Value::Type(ty) if self.op == spirv::Op::CooperativeMatrixLengthKHR.into() => {
                    values.push(cx.zero(ty).into())
                }
                // The type that an untyped pointer is used as.
                Value::Type(_) => {}
                _ => bail!(InvalidModule, "an operand of this instruction cannot be passed to a function"),
            }
        }
        Ok(values)
    }
}
