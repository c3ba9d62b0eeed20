//! The extensions that can be translated.

/// Rows of `name, first release, summary`, then `, formerly "name"`, `, renamed "name"` and `, implies extension`.
macro_rules! catalogue {
    ($($name:ident, $release:literal, $summary:literal
        $(, formerly $former:literal)* $(, renamed $new:literal)? $(, implies $implied:ident)*;)*) => {
        /// An extension that can be translated.
        #[allow(non_camel_case_types, reason = "the registry's spelling is what one searches for")]
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
        pub enum Extension { $($name),* }

        impl Extension {
            /// In alphabetical order.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// Looks an extension up by any of its names.
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $(stringify!($name) $(| $former)* $(| $new)? => Some(Self::$name),)*
                    _ => None,
                }
            }

            pub const fn name(self) -> &'static str {
                match self { $(Self::$name => stringify!($name)),* }
            }

            /// The name that the registry has given it since, which only recent consumers know.
            pub fn new_name(self) -> Option<&'static str> {
                match self { $($(Self::$name => Some($new),)?)* _ => None }
            }

            /// What it is for.
            pub fn summary(self) -> &'static str {
                match self { $(Self::$name => $summary),* }
            }

            /// The oldest release of the Khronos translator, from 14 on, that knows it.
            pub fn first_release(self) -> u32 {
                match self { $(Self::$name => $release),* }
            }

            /// The extensions without which it cannot be used, directly or not.
            pub fn implies(self) -> &'static [Self] {
                match self { $(Self::$name => &[$(Self::$implied),*]),* }
            }
        }
    };
}

catalogue! {
    SPV_AMD_weak_linkage, 23, "`weak` linkage";
    SPV_EXT_arithmetic_fence, 15, "`llvm.arithmetic.fence`";
    SPV_EXT_float8, 14, "8-bit floats, E4M3 and E5M2";
    SPV_EXT_image_raw10_raw12, 18, "RAW10 and RAW12 image channel types";
    SPV_EXT_long_vector, 14, "Vectors of any length";
    SPV_EXT_ocp_microscaling_types, 14, "4-bit floats, E2M1";
    SPV_EXT_optnone, 14, "The `optnone` attribute";
    SPV_EXT_relaxed_printf_string_address_space, 14, "`printf` formats outside the constant address space";
    SPV_EXT_shader_atomic_float16_add, 14, "Atomic addition of halves",
        implies SPV_EXT_shader_atomic_float_add;
    SPV_EXT_shader_atomic_float_add, 14, "Atomic addition of floats";
    SPV_EXT_shader_atomic_float_min_max, 14, "Atomic minimum and maximum of floats";
    SPV_EXT_shader_image_int64, 23, "Images of 64-bit integers";
    SPV_INTEL_16bit_atomics, 14, "Atomics on 16-bit integers and on bfloat16",
        formerly "SPV_INTEL_shader_atomic_bfloat16";
    SPV_INTEL_2d_block_io, 14, "Sub-group loads, stores and prefetches of 2D blocks";
    SPV_INTEL_arbitrary_precision_fixed_point, 14, "Fixed-point functions of any precision",
        renamed "SPV_ALTERA_arbitrary_precision_fixed_point";
    SPV_INTEL_arbitrary_precision_floating_point, 14, "Floating-point functions of any precision",
        renamed "SPV_ALTERA_arbitrary_precision_floating_point";
    SPV_INTEL_arbitrary_precision_integers, 14, "Integers of any width",
        renamed "SPV_ALTERA_arbitrary_precision_integers";
    SPV_INTEL_arithmetic_fence, 14, "`llvm.arithmetic.fence`, under its earlier name";
    SPV_INTEL_bfloat16_arithmetic, 14, "Arithmetic on bfloat16";
    SPV_INTEL_bfloat16_conversion, 14, "Conversions between floats and the bits of bfloat16";
    SPV_INTEL_bindless_images, 14, "Images and samplers from integer handles";
    SPV_INTEL_blocking_pipes, 14, "Pipe reads and writes that wait",
        renamed "SPV_ALTERA_blocking_pipes";
    SPV_INTEL_cache_controls, 14, "Cache policies of loads and stores";
    SPV_INTEL_complex_float_mul_div, 14, "Accepted, without effect";
    SPV_INTEL_debug_module, 14, "Debug information for Fortran modules";
    SPV_INTEL_device_barrier, 14, "Barriers across a whole device";
    SPV_INTEL_device_side_avc_motion_estimation, 14, "AVC motion estimation";
    SPV_INTEL_fast_composite, 14, "Accepted, without effect";
    SPV_INTEL_float4, 14, "4-bit floats, in Intel's encoding";
    SPV_INTEL_float_controls2, 14, "Rounding, denormal and operation modes of functions";
    SPV_INTEL_fp_conversions, 14, "Clamping and stochastic conversions";
    SPV_INTEL_fp_fast_math_mode, 14, "The `contract` and `reassoc` flags";
    SPV_INTEL_fp_max_error, 14, "The accuracy that an operation must have";
    SPV_INTEL_fpga_argument_interfaces, 16, "FPGA interfaces of kernel arguments",
        renamed "SPV_ALTERA_fpga_argument_interfaces";
    SPV_INTEL_fpga_buffer_location, 14, "The FPGA memory that an argument points into",
        renamed "SPV_ALTERA_fpga_buffer_location";
    SPV_INTEL_fpga_cluster_attributes, 14, "FPGA stall control",
        renamed "SPV_ALTERA_fpga_cluster_attributes";
    SPV_INTEL_fpga_dsp_control, 14, "FPGA math in DSP blocks or in logic",
        renamed "SPV_ALTERA_fpga_dsp_control";
    SPV_INTEL_fpga_invocation_pipelining_attributes, 14, "FPGA pipelining of calls",
        renamed "SPV_ALTERA_fpga_invocation_pipelining_attributes";
    SPV_INTEL_fpga_latency_control, 17, "FPGA latency constraints",
        renamed "SPV_ALTERA_fpga_latency_control";
    SPV_INTEL_fpga_loop_controls, 14, "FPGA loop hints",
        renamed "SPV_ALTERA_fpga_loop_controls";
    SPV_INTEL_fpga_memory_accesses, 14, "FPGA load-store units",
        renamed "SPV_ALTERA_fpga_memory_accesses";
    SPV_INTEL_fpga_memory_attributes, 14, "FPGA memory layout of variables and members",
        renamed "SPV_ALTERA_fpga_memory_attributes";
    SPV_INTEL_fpga_reg, 14, "FPGA pipeline registers",
        renamed "SPV_ALTERA_fpga_reg";
    SPV_INTEL_function_pointers, 14, "Function pointers and indirect calls";
    SPV_INTEL_function_variants, 15, "Functions and declarations chosen for a device";
    SPV_INTEL_global_variable_decorations, 14, "Host access and FPGA attributes of variables, in their first form";
    SPV_INTEL_global_variable_fpga_decorations, 14, "FPGA attributes of global variables",
        renamed "SPV_ALTERA_global_variable_fpga_decorations";
    SPV_INTEL_global_variable_host_access, 14, "Host access to global variables";
    SPV_INTEL_hw_thread_queries, 14, "Ids of hardware threads and sub-devices";
    SPV_INTEL_inline_assembly, 14, "Inline assembly";
    SPV_INTEL_int4, 14, "4-bit integers";
    SPV_INTEL_io_pipes, 14, "Pipes bound to FPGA I/O",
        renamed "SPV_ALTERA_io_pipes";
    SPV_INTEL_joint_matrix, 14, "Further operations on cooperative matrices";
    SPV_INTEL_kernel_attributes, 14, "FPGA attributes of kernels";
    SPV_INTEL_long_composites, 20, "Structs and constants too long for one instruction",
        formerly "SPV_INTEL_long_constant_composite";
    SPV_INTEL_loop_fuse, 14, "FPGA loop fusion",
        renamed "SPV_ALTERA_loop_fuse";
    SPV_INTEL_masked_gather_scatter, 14, "Vectors of pointers, gathers and scatters";
    SPV_INTEL_maximum_registers, 14, "Register limits of kernels";
    SPV_INTEL_media_block_io, 14, "Sub-group reads and writes of image blocks";
    SPV_INTEL_memory_access_aliasing, 14, "`alias.scope` and `noalias` metadata";
    SPV_INTEL_optimization_hints, 14, "Accepted, without effect";
    SPV_INTEL_optnone, 14, "The `optnone` attribute, under its earlier name";
    SPV_INTEL_predicated_io, 14, "Loads and stores under a condition";
    SPV_INTEL_rounded_divide_sqrt, 14, "Division and square root with a rounding mode";
    SPV_INTEL_runtime_aligned, 14, "Pointer arguments that the runtime aligns",
        renamed "SPV_ALTERA_runtime_aligned";
    SPV_INTEL_sigmoid, 14, "The sigmoid function";
    SPV_INTEL_split_barrier, 14, "Barriers that arrive and wait separately";
    SPV_INTEL_subgroup_buffer_prefetch, 14, "Sub-group block prefetches";
    SPV_INTEL_subgroup_matrix_multiply_accumulate, 14, "Sub-group matrix multiplication";
    SPV_INTEL_subgroup_matrix_multiply_accumulate_float4, 14, "Sub-group multiplication of 4-bit float matrices";
    SPV_INTEL_subgroup_matrix_multiply_accumulate_float8, 14, "Sub-group multiplication of 8-bit float matrices";
    SPV_INTEL_subgroup_requirements, 19, "Named sub-group sizes";
    SPV_INTEL_subgroup_scaled_matrix_multiply_accumulate, 14, "Sub-group matrix multiplication with scales";
    SPV_INTEL_subgroups, 14, "Sub-group shuffles and block I/O";
    SPV_INTEL_task_sequence, 19, "FPGA task sequences",
        renamed "SPV_ALTERA_task_sequence";
    SPV_INTEL_tensor_float32_conversion, 14, "Rounding to TF32", formerly "SPV_INTEL_tensor_float32_rounding";
    SPV_INTEL_ternary_bitwise_function, 14, "Any bitwise function of three operands";
    SPV_INTEL_token_type, 14, "LLVM's `token` type";
    SPV_INTEL_unstructured_loop_controls, 14, "Hints on loops of any shape";
    SPV_INTEL_usm_storage_classes, 14, "Device and host address spaces",
        renamed "SPV_ALTERA_usm_storage_classes";
    SPV_INTEL_variable_length_array, 14, "Dynamic `alloca`, `llvm.stacksave` and `llvm.stackrestore`";
    SPV_INTEL_vector_compute, 14, "Vector-compute functions, variables and surfaces";
    SPV_KHR_abort, 23, "Ending a kernel with a message";
    SPV_KHR_bfloat16, 14, "The bfloat16 type";
    SPV_KHR_bit_instructions, 14, "Bit reversal and bit fields";
    SPV_KHR_cooperative_matrix, 14, "Cooperative matrices";
    SPV_KHR_expect_assume, 14, "`llvm.expect` and `llvm.assume`";
    SPV_KHR_float_controls, 14, "Rounding and denormal modes of kernels";
    SPV_KHR_float_controls2, 23, "All fast-math flags, for each instruction";
    SPV_KHR_fma, 14, "Fused multiply-add as an instruction";
    SPV_KHR_integer_dot_product, 14, "Dot products of integers";
    SPV_KHR_linkonce_odr, 14, "`linkonce_odr` linkage";
    SPV_KHR_no_integer_wrap_decoration, 14, "`nsw` and `nuw` below SPIR-V 1.4";
    SPV_KHR_non_semantic_info, 14, "Debug information and auxiliary data below SPIR-V 1.6";
    SPV_KHR_poison_freeze, 23, "`poison` and `freeze`";
    SPV_KHR_shader_clock, 14, "Reading clocks";
    SPV_KHR_subgroup_rotate, 14, "Rotation within a sub-group";
    SPV_KHR_uniform_group_instructions, 14, "Multiplicative, bitwise and logical group operations";
    SPV_KHR_untyped_pointers, 20, "Pointers without a pointee";
    SPV_NV_shader_atomic_fp16_vector, 23, "Atomics on two or four halves";
}

impl Extension {
    /// Whether allowing it changes how every module is written, and not only those that need it.
    pub fn is_pervasive(self) -> bool {
        matches!(self, Self::SPV_KHR_float_controls2 | Self::SPV_KHR_poison_freeze | Self::SPV_KHR_untyped_pointers)
    }
}

impl std::fmt::Display for Extension {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_lists_every_extension_in_order() {
        let page = include_str!("../../docs/extensions.md");
        let listed: Vec<&str> =
            page.lines().skip_while(|&line| line != "## The list").filter(|line| line.starts_with("| `")).collect();
        let rows: Vec<String> =
            Extension::ALL.iter().map(|each| format!("| `{each}` | {} |", each.summary())).collect();
        assert_eq!(listed, rows, "run `cargo run -p generate -- extensions`");
        assert!(Extension::ALL.is_sorted_by_key(|each| each.name()));
    }
}
