//! Walks the tables, and takes each row to its instruction and back to its name.

use spirv::{Op as Code, OpenclStd100Op as Std, Scope};

use crate::error::Error;
use crate::grammar::OperandQuantifier;
use crate::ir::*;
use crate::mapping::builtins::{self, Affixes, Builtin, Class, Extent, Operand, Shape, Slot, Traits, Variable};
use crate::mapping::mangling::{CType, NameFamily, Spelling, base_name, mangle};
use crate::mapping::opaque_types::from_opencl_name;
use crate::options::{Options, TargetEnv};

/// A module whose last function makes one call.
struct Sample<'cx> {
    module: Module<'cx>,
    caller: FunctionId,
}

impl<'cx> Sample<'cx> {
    /// Integers of 32 bits are passed as the constant 1, and a function type stands for a block's kernel.
    fn new(cx: &'cx Context, symbol: &str, result: TypeId, params: &[TypeId]) -> Self {
        let mut module = Module::new(cx);
        let kernel = module.declare("kernel", cx.function_type(TypeId::VOID, &[]), AttributesId::default());
        let argument = |(index, &ty)| match ty {
            TypeId::I32 => cx.i32(1).into(),
            _ if cx.signature(ty).is_some() => module.function_address(kernel).into(),
            _ => Value::Param(index),
        };
        let arguments: Vec<Value> = (0..).zip(params).map(argument).collect();
        let mut body = Body::new(params);
        let entry = body.append_block(None);
        let mut builder = Builder::new(cx, &mut body, entry);
        builder.call_named(&mut module, symbol, result, &arguments);
        builder.ret(None);
        let caller = Function { body: Some(body), ..Function::new(cx, None, cx.function_type(TypeId::VOID, params)) };
        let caller = module.functions.push(caller);
        Self { module, caller }
    }

    fn body(&mut self) -> &mut Body {
        self.module.functions[self.caller].body.as_mut().unwrap()
    }

    fn called(&self) -> Vec<&'cx str> {
        let insts = self.module.functions[self.caller].body.iter().flat_map(Body::iter);
        insts
            .filter_map(|(_, inst)| self.module.callee(inst))
            .map(|id| base_name(self.module.function_name(id)))
            .collect()
    }

    /// The names that are called after raising, in either version of OpenCL C.
    fn raised(&self) -> Result<Vec<&'cx str>, Error> {
        let raise = |target_env| {
            let mut raised = Self { module: self.module.clone(), caller: self.caller };
            super::raise(&mut raised.module, &Options { target_env, ..Options::default() }).map(|()| raised.called())
        };
        Ok([raise(TargetEnv::OpenCl1_2)?, raise(TargetEnv::OpenCl2_0)?].concat())
    }
}

/// A name that fits the row, and the type that it describes.
fn sample_name(cx: &Context, row: &Builtin) -> (String, TypeId) {
    let is_float = row.class == Class::Float || matches!(row.shape, Shape::ReadImage | Shape::WriteImage);
    let scalar = if is_float { TypeId::F32 } else { TypeId::I32 };
    let prefers_vector = matches!(row.shape, Shape::Dot | Shape::ReadImage | Shape::WriteImage);
    let name = |ty| {
        let affixes = Affixes::of_type(cx, ty, false).with(Slot::Scope, Some(Scope::Workgroup as u32));
        Some((affixes.with(Slot::Scan, Some(0)).with(Slot::Rounding, Some(0)).print(row.name)?, ty))
    };
    name(scalar).filter(|_| !prefers_vector).or_else(|| name(cx.vector_type(scalar, 4))).expect(row.name)
}

/// The parameters of a function of the row, whose data has the type `ty`.
fn sample_params(cx: &Context, row: &Builtin, ty: TypeId) -> Vec<TypeId> {
    let opaque = |name| from_opencl_name(cx, name).unwrap();
    let (int, pointer) = (TypeId::I32, cx.pointer_to(ty, AddressSpace::GLOBAL));
    let (image, kernel) = (opaque("image1d_array_rw_t"), cx.function_type(TypeId::VOID, &[]));
    let grammar = builtins::inputs(row.op);
    let required = grammar.iter().filter(|operand| operand.quantifier == OperandQuantifier::One).count();
    match row.shape {
        Shape::Convert => vec![TypeId::F32],
        Shape::AnyOrAll => vec![cx.vector_type(int, 2)],
        Shape::Printf => vec![cx.pointer_to(TypeId::I8, AddressSpace::CONSTANT)],
        Shape::IntegerDot => vec![cx.vector_type(TypeId::I8, 4); row.arguments().count()],
        Shape::Barrier(_) | Shape::Fence(_) | Shape::SamplerInitializer | Shape::NdRange => vec![int],
        Shape::WorkItemFence => vec![int; 3],
        Shape::LegacyAtomic if row.name.ends_with("_inc") || row.name.ends_with("_dec") => vec![pointer],
        Shape::LegacyAtomic if row.name.ends_with("_cmpxchg") => vec![pointer, ty, ty],
        Shape::CompareExchange => vec![pointer, pointer, ty],
        Shape::Atomic(0) => vec![pointer],
        Shape::LegacyAtomic | Shape::Atomic(_) | Shape::AtomicFloatSub | Shape::AtomicInit => vec![pointer, ty],
        Shape::ReadImage if row.op == Code::ImageRead.into() => vec![image, int],
        Shape::ReadImage => vec![image, opaque("sampler_t"), int],
        Shape::WriteImage => vec![image, int, ty],
        Shape::ImageSize(Extent::AllAxes) => vec![opaque("image2d_ro_t")],
        Shape::ImageSize(_) => vec![image],
        Shape::KernelQuery => [&[pointer][..required - 4], &[kernel, pointer]].concat(),
        Shape::Enqueue { events, local_sizes } => {
            let (events, sizes) = (vec![int; 3 * usize::from(events)], [int, pointer].repeat(local_sizes.into()));
            [vec![opaque("queue_t"), int, pointer], events, vec![kernel, pointer], sizes].concat()
        }
        Shape::MotionEstimation if row.name.contains("_evaluate_") => {
            [vec![image; required - 1], vec![opaque("sampler_t"), opaque("intel_sub_group_avc_mce_payload_t")]].concat()
        }
        _ if [Std::fract, Std::modf, Std::sincos, Std::frexp, Std::remquo, Std::lgamma_r]
            .map(SpirvOp::from)
            .contains(&row.op) =>
        {
            [vec![ty; required - 1], vec![pointer]].concat()
        }
        _ if [Std::ldexp, Std::pown, Std::rootn].map(SpirvOp::from).contains(&row.op) => vec![ty, int],
        _ => {
            let first = if row.class == Class::Pointer { pointer } else { ty };
            let listed =
                row.arguments().map(|operand| if let Operand::Handle(name) = operand { opaque(name) } else { first });
            listed.chain(std::iter::repeat_n(first, required.saturating_sub(row.operands.len()))).collect()
        }
    }
}

fn sample<'cx>(cx: &'cx Context, row: &Builtin) -> Sample<'cx> {
    let (name, ty) = sample_name(cx, row);
    let params = sample_params(cx, row, ty);
    let spell = |(index, &ty)| {
        let unsigned = match row.class {
            Class::Signs(first, second) => !if index == 0 { first } else { second },
            class => class == Class::Unsigned,
        };
        CType::from_ir(cx, ty, if unsigned { Spelling::UNSIGNED } else { Spelling::empty() }, NameFamily::OpenCl)
    };
    let mangled: Vec<CType> = params.iter().enumerate().map(spell).collect();
    let symbol = if row.is_mangled() { mangle(&name, &mangled) } else { name };
    let result = match row.shape {
        Shape::ImageSize(Extent::AllAxes) => cx.vector_type(ty, 2),
        Shape::Dot => cx.scalar(ty),
        Shape::Barrier(_) | Shape::Fence(_) | Shape::WorkItemFence => TypeId::VOID,
        _ => ty,
    };
    Sample::new(cx, &symbol, result, &params)
}

/// Whether a call may give another instruction than the row's, which then serves the way back.
fn is_shadowed(row: &Builtin) -> bool {
    let earlier = builtins::rows().take_while(|&other| !std::ptr::eq(other, row));
    let mut namesakes =
        earlier.filter(|other| other.name == row.name && [row.class, Class::Number].contains(&other.class));
    row.shape == Shape::Convert || namesakes.any(|other| [row.shape, Shape::BitCount].contains(&other.shape))
}

fn round_trip(cx: &Context, row: &Builtin) -> Result<(), String> {
    let mut sample = sample(cx, row);
    // The samples have only as much of their types as picks the row. `every-builtin.test` has the true ones.
    super::lower::replace_calls(&mut sample.module, &Options::default(), |_, _| Ok(()))
        .map_err(|error| error.to_string())?;
    if !sample.called().is_empty() {
        return Err("stays a call".into());
    }
    if matches!(row.shape, Shape::SamplerInitializer | Shape::AtomicInit) {
        return Ok(());
    }
    let body = sample.body();
    let (last, _) =
        body.iter().filter(|(_, inst)| matches!(inst.op, Op::Spirv { .. })).last().ok_or("gives nothing")?;
    let lowered = std::mem::replace(&mut body[last].op, Op::spirv(row.op));
    if !matches!(lowered, Op::Spirv { op, .. } if op == row.op) && !is_shadowed(row) {
        return Err(format!("gives {lowered:?}"));
    }
    if row.op == Code::AtomicFlagTestAndSet.into() {
        body[last].ty = TypeId::BOOL;
    }
    let names = sample.raised().map_err(|error| error.to_string())?;
    let is_back =
        row.traits.contains(Traits::ALIAS) || names.iter().any(|name| Affixes::parse(row.name, name).is_some());
    if is_back { Ok(()) } else { Err(format!("comes back as {names:?}")) }
}

#[test]
fn every_row_leads_to_its_instruction_and_back() {
    let cx = &Context::default();
    let named = builtins::rows().filter(|row| !row.name.is_empty());
    let faults: Vec<_> = named.filter_map(|row| Some((row.name, row.op, round_trip(cx, row).err()?))).collect();
    assert_eq!(faults, []);
}

#[test]
fn every_variable_leads_to_its_decoration_and_back() {
    let cx = &Context::default();
    for row in Variable::ALL {
        let (params, mangled) = (row.out_of_range.map(|_| TypeId::I32), row.out_of_range.map(|_| CType::UINT));
        let mut sample = Sample::new(cx, &mangle(row.function, mangled.as_slice()), TypeId::I32, params.as_slice());
        super::lower(&mut sample.module, &Options::default()).unwrap();
        let decorations = sample.module.globals.iter().flat_map(|(_, global)| &global.decorations);
        assert_eq!(decorations.filter_map(|each| each.literal(0)).collect::<Vec<_>>(), [row.builtin]);
        let mut names = sample.raised().unwrap();
        names.dedup();
        assert_eq!(names, [row.function]);
    }
}
