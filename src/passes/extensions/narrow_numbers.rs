//! Between the `__builtin_spirv_*` conversions of 8- and 4-bit numbers and their instructions.

use spirv::Op as Code;

use crate::error::{Result, bail};
use crate::grammar::{self, Class, Extension};
use crate::ir::{
    Builder, CastOp, Context, Decoration, FunctionId, Inst, InstId, Module, Op, Operands, Rewrite, SideTable, SpirvOp,
    Type, TypeId, Value,
};
use crate::mapping::extensions::matrix_component;
use crate::mapping::extensions::narrow_numbers::{Conversion, is_narrow};
use crate::mapping::mangling::{self, CType, NameFamily, Spelling};
use crate::mapping::operations;
use crate::options::Options;
use crate::passes::{rewrite_module, rewrite_special};

const SATURATED: u32 = spirv::Decoration::SaturatedToLargestFloat8NormalConversionEXT as u32;

pub fn lower(module: &mut Module, options: &Options) -> Result<()> {
    let intel_encoding =
        options.allows(Extension::SPV_INTEL_float4) && !options.allows(Extension::SPV_EXT_ocp_microscaling_types);
    let mut conversions = SideTable::<FunctionId, Option<Conversion>>::default();
    for (id, _) in module.functions.iter().filter(|(_, function)| function.is_declaration()) {
        if let Some(found) = Conversion::named(module.cx, mangling::base_name(module.function_name(id)), intel_encoding)
        {
            conversions[id] = Some(found);
        }
    }
    if conversions.is_empty() {
        return Ok(());
    }
    let of_call = |module: &Module, inst: &Inst| conversions[module.callee(inst)?];
    rewrite_module(
        module,
        |module, inst| of_call(module, inst).is_some(),
        |module, builder, id| {
            of_call(module, &builder.body[id])
                .map_or(Ok(Rewrite::Keep), |conversion| lower_call(builder, id, conversion))
        },
    )?;
    module
        .functions
        .ids()
        .into_iter()
        .filter(|&id| conversions[id].is_some())
        .for_each(|id| module.functions.remove(id));
    Ok(())
}

fn lower_call(builder: &mut Builder, call: InstId, conversion: Conversion) -> Result<Rewrite> {
    let (cx, result) = (builder.cx, builder.body[call].ty);
    let mut operands = Operands::from_slice(builder.body[call].arguments());
    let Some(source) = operands.first_mut() else { bail!(InvalidInstruction, "the conversion has no operand") };
    let from = holding(cx, builder.type_of(*source), conversion.from);
    let Some((from, to)) =
        from.zip(holding(cx, result, conversion.to)).filter(|&(from, to)| cx.lanes(from) == cx.lanes(to))
    else {
        bail!(InvalidInstruction, "the operand and the result do not hold equally many numbers of the named formats");
    };
    *source = reinterpret(builder, *source, from);
    let mut inst = Inst::new(Op::spirv(SpirvOp::Core(conversion.row.opcode as u16)), to, &operands);
    inst.extras = builder.body[call].extras.take();
    if conversion.row.saturated {
        inst.extras_mut().decorations.push(Decoration::new(SATURATED, &[]));
    }
    let converted = builder.insert(inst);
    Ok(Rewrite::Replace(reinterpret(builder, converted, result)))
}

/// The scalar, vector or matrix of `format` that a value of type `container` holds. Integers may hold several.
fn holding(cx: &Context, container: TypeId, format: TypeId) -> Option<TypeId> {
    if let (Some(component), Type::Target { name, ints, .. }) = (matrix_component(cx, container), &cx[container]) {
        return holding(cx, component, format)
            .filter(|&held| held == format)
            .map(|_| cx.target_type(&cx[*name], &[format], ints));
    }
    if cx.scalar(container) == format {
        return Some(container);
    }
    let bits = cx.int_bits(container)?.checked_mul(cx.lanes(container).unwrap_or(1))?;
    let width = cx.scalar_bits(format).filter(|&width| is_narrow(&cx[format]) && bits % width == 0)?;
    Some(if bits == width { format } else { cx.vector_type(format, bits / width) })
}

fn reinterpret(builder: &mut Builder, value: Value, to: TypeId) -> Value {
    if builder.type_of(value) == to { value } else { builder.spirv(Code::Bitcast, to, &[value]) }
}

pub fn raise(module: &mut Module, _: &Options) -> Result<()> {
    let cx = module.cx;
    if module.spirv.capabilities.contains(&(spirv::Capability::Float8EXT as u32)) {
        rewrite_special(
            module,
            |_, inst| is_wrongly_saturated(cx, inst),
            |_, _, _| {
                bail!(
                    InvalidInstruction,
                    "SaturatedToLargestFloat8NormalConversionEXT decoration is only valid on \
                     OpFConvert/OpConvertSToF/OpConvertUToF/OpStochasticRoundFToFINTEL whose Result Type uses \
                     Float8E4M3EXT or Float8E5M2EXT encoding."
                )
            },
        )?;
    }
    if !cx.all_types().any(|(_, ty)| is_narrow(ty)) {
        return Ok(());
    }
    // Otherwise an `i4` is an integer of arbitrary precision, which LLVM converts itself.
    let has_int4 = module.spirv.capabilities.contains(&(spirv::Capability::Int4TypeINTEL as u32));
    let wanted = |_: &Module, inst: &Inst| match inst.op {
        Op::Cast(CastOp::FpToSi | CastOp::SiToFp) => has_int4,
        op => matches!(op, Op::Spirv { op: SpirvOp::Core(_), .. }),
    };
    rewrite_module(module, wanted, raise_instruction)
}

fn is_wrongly_saturated(cx: &Context, inst: &Inst) -> bool {
    let result = match inst.op {
        Op::Spirv { signature: Some(encoded), .. } => cx.signature(encoded).map_or(inst.ty, |it| it.result),
        _ => inst.ty,
    };
    inst.decorations().iter().any(|decoration| decoration.kind == SATURATED)
        && cx.float_kind(matrix_component(cx, result).unwrap_or(result)).is_none_or(|kind| kind.bits() != 8)
}

fn raise_instruction(module: &mut Module, builder: &mut Builder, id: InstId) -> Result<Rewrite> {
    let (cx, inst) = (builder.cx, builder.body[id].clone());
    let (opcode, encoded) = match inst.op {
        Op::Spirv { op: SpirvOp::Core(opcode), signature } => {
            (opcode.into(), signature.and_then(|ty| cx.signature(ty)))
        }
        op => (operations::opcode(&op).map_or(0, |code| code as u32), None),
    };
    let types: Vec<TypeId> = inst.operands.iter().map(|&operand| builder.type_of(operand)).collect();
    let (params, result) = encoded.map_or((&types[..], inst.ty), |signature| (&signature.params, signature.result));
    let format = |ty| matrix_component(cx, ty).unwrap_or(cx.scalar(ty));
    let saturated = inst.decorations().iter().any(|decoration| decoration.kind == SATURATED);
    let conversion = params
        .first()
        .and_then(|&from| Conversion::of_instruction(cx, opcode, saturated, format(from), format(result)));
    let Some(name) = conversion.and_then(|conversion| conversion.name(cx)) else {
        if encoded.is_some() && grammar::class(opcode) == Class::Conversion && opcode != Code::Bitcast as u32 {
            bail!(InvalidInstruction, "LLVM IR has no function for this conversion of 8- or 4-bit floats");
        }
        return Ok(Rewrite::Keep);
    };
    let spelt: Vec<CType> =
        types.iter().map(|&ty| CType::from_ir(cx, ty, Spelling::empty(), NameFamily::Friendly)).collect();
    let call = builder.call_named(module, &mangling::mangle(&name, &spelt), inst.ty, &inst.operands);
    if let (Value::Inst(call), Some(mut extras)) = (call, inst.extras) {
        extras.decorations.retain(|decoration| decoration.kind != SATURATED);
        builder.body[call].extras = Some(extras);
    }
    Ok(Rewrite::Replace(call))
}
