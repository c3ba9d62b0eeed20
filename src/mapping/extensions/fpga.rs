//! The FPGA family's metadata: kernel attributes, function controls, arguments, pipes and loop hints.
//!
//! Annotation strings are in `mapping::annotations`, and the loop hints with several parts in
//! `passes::metadata::fpga_loops`.

use spirv::{Decoration, ExecutionMode, LoopControl};

use super::Family;
use super::metadata::{Form, Holder, MetadataRow, hint, kernel};
use crate::ir::{MetadataId, Module, TypeId, Value};
use crate::grammar::vendor;

pub const FAMILY: Family = Family {
    metadata: &[
        function("stall_enable", Decoration::StallEnableALTERA, Form::SWITCH),
        function("stall_free", Decoration::StallFreeALTERA, Form::SWITCH),
        function("loop_fuse", Decoration::FuseLoopsInFunctionALTERA, Form::NUMBERS),
        function("initiation_interval", Decoration::InitiationIntervalALTERA, Form::NUMBERS),
        function("max_concurrency", Decoration::MaxConcurrencyALTERA, Form::NUMBERS),
        function("pipeline_kernel", Decoration::PipelineEnableALTERA, Form::NUMBERS),
        function("disable_loop_pipelining", Decoration::PipelineEnableALTERA, OPPOSITE),
        kernel("max_work_group_size", ExecutionMode::MaxWorkgroupSizeINTEL, Form::SIZES),
        kernel("no_global_work_offset", ExecutionMode::NoGlobalOffsetINTEL, Form::BARE),
        kernel("max_global_work_dim", ExecutionMode::MaxWorkDimINTEL, Form::NUMBERS),
        kernel("num_simd_work_items", ExecutionMode::NumSIMDWorkitemsINTEL, Form::NUMBERS),
        kernel("scheduler_target_fmax_mhz", ExecutionMode::SchedulerTargetFmaxMhzINTEL, Form::NUMBERS),
        kernel("ip_interface", ExecutionMode::StreamingInterfaceINTEL, interface::<STREAMING>()),
        kernel("ip_interface", ExecutionMode::RegisterMapInterfaceINTEL, interface::<REGISTER_MAP>()),
        MetadataRow::new(
            Holder::Parameters { absent: |cx| cx.signed_int(TypeId::I32, -1) },
            "kernel_arg_buffer_location",
            Decoration::BufferLocationALTERA as u32,
            Form::NUMBERS,
        ),
        MetadataRow::new(
            Holder::Parameters { absent: |cx| cx.bool(false) },
            "kernel_arg_runtime_aligned",
            vendor::Decoration::RuntimeAlignedINTEL as u32,
            BOOLEAN,
        ),
        MetadataRow::new(Holder::Global, "io_pipe_id", Decoration::IOPipeStorageALTERA as u32, Form::NUMBERS).binding(),
        hint("llvm.loop.ii.count", LoopControl::INITIATION_INTERVAL_ALTERA, Form::NUMBERS),
        hint("llvm.loop.max_concurrency.count", LoopControl::MAX_CONCURRENCY_ALTERA, Form::NUMBERS),
        hint("llvm.loop.intel.pipelining.enable", LoopControl::PIPELINE_ENABLE_ALTERA, Form::NUMBERS),
        hint("llvm.loop.coalesce.count", LoopControl::LOOP_COALESCE_ALTERA, Form::NUMBERS),
        hint("llvm.loop.max_interleaving.count", LoopControl::MAX_INTERLEAVING_ALTERA, Form::NUMBERS),
        hint("llvm.loop.intel.speculated.iterations.count", LoopControl::SPECULATED_ITERATIONS_ALTERA, Form::NUMBERS),
        hint("llvm.loop.fusion.disable", LoopControl::NO_FUSION_ALTERA, Form::BARE),
        hint("llvm.loop.intel.max_reinvocation_delay.count", LoopControl::MAX_REINVOCATION_DELAY_ALTERA, Form::NUMBERS),
    ],
    ..Family::EMPTY
};

const fn function(key: &'static str, decoration: Decoration, form: Form) -> MetadataRow {
    MetadataRow::new(Holder::Function, key, decoration as u32, form)
}

/// An `i1` for a literal.
const BOOLEAN: Form = Form {
    lower: Form::NUMBERS.lower,
    raise: |module, operands| Some(vec![module.md_constant(module.cx.bool(operands.first()?.as_literal()? != 0))]),
};

/// An older spelling, which says the opposite of the literal and is never written.
const OPPOSITE: Form = Form {
    lower: |module, operands| Some(vec![Value::Literal((module.md_as_int(*operands.first()?)? == 0).into())]),
    raise: |_, _| None,
};

/// The name of each interface, and of the one option that it has.
const INTERFACES: [(&str, &str); 2] = [("streaming", "stall_free_return"), ("csr", "wait_for_done_write")];
const STREAMING: usize = 0;
const REGISTER_MAP: usize = 1;

const fn interface<const WHICH: usize>() -> Form {
    Form { lower: lower_interface::<WHICH>, raise: raise_interface::<WHICH> }
}

fn lower_interface<const WHICH: usize>(module: &Module, operands: &[MetadataId]) -> Option<Vec<Value>> {
    let has = |text| operands.iter().any(|&operand| module.md_as_string(operand) == Some(text));
    let (name, option) = INTERFACES[WHICH];
    has(name).then(|| vec![Value::Literal(has(option).into())])
}

fn raise_interface<const WHICH: usize>(module: &mut Module, operands: &[Value]) -> Option<Vec<MetadataId>> {
    let (name, option) = INTERFACES[WHICH];
    let option = (operands.first()?.as_literal()? != 0).then_some(option);
    Some(std::iter::once(name).chain(option).map(|text| module.md_string(text)).collect())
}
