//! Pipes, device-side enqueue and its events, under the names that clang gives them.

use spirv::Op;

use super::*;
use crate::mapping::mangling::Spelling;

const READ: Operand = Operand::Handle("pipe_ro_t");
const WRITE: Operand = Operand::Handle("pipe_wo_t");
const RESERVATION: Operand = Operand::Handle("reserve_id_t");
const QUEUE: Operand = Operand::Handle("queue_t");
const EVENT: Operand = Operand::Handle("clk_event_t");
const WAIT_LIST: Operand = Operand::Argument(Spelling::OPENCL_CONST);

const fn reserve(name: &'static str, op: Op, operands: &'static [Operand]) -> Builtin {
    core(name, op).operands(operands).returns("reserve_id_t")
}

pub const PIPES: &[Builtin] = &[
    core("__read_pipe_2", Op::ReadPipe).operands(&[READ, VOID_POINTER]),
    core("__write_pipe_2", Op::WritePipe).operands(&[WRITE, VOID_POINTER]),
    core("__read_pipe_2_bl", Op::ReadPipeBlockingALTERA).operands(&[READ, VOID_POINTER]),
    core("__write_pipe_2_bl", Op::WritePipeBlockingALTERA).operands(&[WRITE, VOID_POINTER]),
    core("__read_pipe_4", Op::ReservedReadPipe).operands(&[READ, RESERVATION, ARG, VOID_POINTER]),
    core("__write_pipe_4", Op::ReservedWritePipe).operands(&[WRITE, RESERVATION, ARG, VOID_POINTER]),
    reserve("__reserve_read_pipe", Op::ReserveReadPipePackets, &[READ]),
    reserve("__reserve_write_pipe", Op::ReserveWritePipePackets, &[WRITE]),
    reserve("__{group}_reserve_read_pipe", Op::GroupReserveReadPipePackets, &[SCOPE, READ]),
    reserve("__{group}_reserve_write_pipe", Op::GroupReserveWritePipePackets, &[SCOPE, WRITE]),
    core("__commit_read_pipe", Op::CommitReadPipe).operands(&[READ, RESERVATION]),
    core("__commit_write_pipe", Op::CommitWritePipe).operands(&[WRITE, RESERVATION]),
    core("__{group}_commit_read_pipe", Op::GroupCommitReadPipe).operands(&[SCOPE, READ, RESERVATION]),
    core("__{group}_commit_write_pipe", Op::GroupCommitWritePipe).operands(&[SCOPE, WRITE, RESERVATION]),
    core("__get_pipe_num_packets_ro", Op::GetNumPipePackets).operands(&[READ]),
    core("__get_pipe_num_packets_wo", Op::GetNumPipePackets).operands(&[WRITE]),
    core("__get_pipe_max_packets_ro", Op::GetMaxPipePackets).operands(&[READ]),
    core("__get_pipe_max_packets_wo", Op::GetMaxPipePackets).operands(&[WRITE]),
    core("is_valid_reserve_id", Op::IsValidReserveId).operands(&[RESERVATION]),
];

const fn enqueue(name: &'static str, events: bool, local_sizes: bool) -> Builtin {
    core(name, Op::EnqueueKernel).shape(Shape::Enqueue { events, local_sizes }).operands(&[QUEUE])
}

const fn query(name: &'static str, op: Op) -> Builtin {
    core(name, op).shape(Shape::KernelQuery)
}

pub const KERNELS: &[Builtin] = &[
    enqueue("__enqueue_kernel_basic", false, false),
    enqueue("__enqueue_kernel_basic_events", true, false),
    enqueue("__enqueue_kernel_varargs", false, true),
    enqueue("__enqueue_kernel_events_varargs", true, true),
    query("__get_kernel_work_group_size_impl", Op::GetKernelWorkGroupSize),
    query("__get_kernel_preferred_work_group_size_multiple_impl", Op::GetKernelPreferredWorkGroupSizeMultiple),
    query("__get_kernel_max_sub_group_size_for_ndrange_impl", Op::GetKernelNDrangeMaxSubGroupSize),
    query("__get_kernel_sub_group_count_for_ndrange_impl", Op::GetKernelNDrangeSubGroupCount),
    core("ndrange_{axes}D", Op::BuildNDRange).shape(Shape::NdRange),
    core("get_default_queue", Op::GetDefaultQueue).returns("queue_t"),
    core("enqueue_marker", Op::EnqueueMarker).operands(&[QUEUE, UNSIGNED, WAIT_LIST, ARG]),
    core("create_user_event", Op::CreateUserEvent).returns("clk_event_t"),
    core("retain_event", Op::RetainEvent).operands(&[EVENT]),
    core("release_event", Op::ReleaseEvent).operands(&[EVENT]),
    core("is_valid_event", Op::IsValidEvent).operands(&[EVENT]),
    core("set_user_event_status", Op::SetUserEventStatus).operands(&[EVENT]),
    core("capture_event_profiling_info", Op::CaptureEventProfilingInfo).operands(&[EVENT, ARG, VOID_POINTER]),
];
