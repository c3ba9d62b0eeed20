//! The identifiers that OpenCL C keeps for itself.

use crate::mapping::builtins::{self, Affixes, Variable};

const KEYWORDS: &str = "asm auto break case complex const constant continue default do else enum extern false for \
    generic global goto if imaginary inline kernel kernel_exec local main pipe private read_only read_write register \
    restrict return signed sizeof static struct switch true typedef typeof uniform union unsigned vec_step void \
    volatile while write_only attribute__ alignof typeof__ asm__ inline__ _Alignas _Alignof _Atomic _Bool _Complex \
    _Generic _Imaginary _Noreturn _Pragma _Static_assert _Thread_local";

const TYPES: &str = "size_t ptrdiff_t intptr_t uintptr_t sampler_t event_t queue_t ndrange_t clk_event_t reserve_id_t \
    cl_mem_fence_flags clk_profiling_info kernel_enqueue_flags_t";

/// Each of these is also a type with a number of lanes after it.
const SCALARS: [&str; 13] =
    ["bool", "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float", "double", "quad"];

const MACROS: &str = "NULL NAN INFINITY MAXFLOAT HUGE_VAL HUGE_VALF CHAR_BIT MAX_WORK_DIM CHAR_MIN CHAR_MAX SCHAR_MIN \
    SCHAR_MAX UCHAR_MAX SHRT_MIN SHRT_MAX USHRT_MAX INT_MIN INT_MAX UINT_MAX LONG_MIN LONG_MAX ULONG_MAX";

const PREFIXES: &str = "CL_ CLK_ FLT_ DBL_ HALF_ M_ FP_ ATOMIC_ memory_order memory_scope cl_khr_ cl_ext_ cl_intel_ \
    cl_amd_ cl_arm_ cl_clang_ intel_sub_group_ __builtin_ __clang_ __opencl_ __OPENCL_";

/// The built-ins that clang turns into calls of other names.
const SPECIAL_FUNCTIONS: &str = "to_global to_local to_private enqueue_kernel read_pipe write_pipe reserve_read_pipe \
    reserve_write_pipe commit_read_pipe commit_write_pipe get_pipe_num_packets get_pipe_max_packets";

/// The built-ins for which SPIR-V has no instructions.
const VENDOR_FUNCTIONS: &str = "amd_bfe amd_bfm amd_bitalign amd_bytealign amd_lerp amd_max3 amd_median3 amd_min3 \
    amd_mqsad amd_msad amd_pack amd_qsad amd_sad amd_sad4 amd_sadd amd_sadhi amd_sadw amd_unpack0 amd_unpack1 \
    amd_unpack2 amd_unpack3 arm_dot arm_dot_acc arm_dot_acc_sat";

pub fn is_reserved(name: &str) -> bool {
    let is_in = |words: &str, word: &str| words.split(' ').any(|known| known == word);
    let typed = ["as_", "atomic_"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name);
    let scalar = typed.trim_end_matches(|digit: char| digit.is_ascii_digit());
    is_in(KEYWORDS, name.strip_prefix("__").unwrap_or(name))
        || SCALARS.contains(&scalar)
        || is_in(TYPES, typed)
        || name == "atomic_flag"
        || (name.starts_with("image") && name.ends_with("_t"))
        || is_in(MACROS, name)
        || PREFIXES.split(' ').any(|prefix| name.starts_with(prefix))
        || is_in(SPECIAL_FUNCTIONS, name)
        || is_in(VENDOR_FUNCTIONS, name)
        || is_builtin(name)
}

/// Whether C leaves a name to the compiler, for any keyword that it may add. Those of C++ and Rust are safe.
pub fn is_compilers(name: &str) -> bool {
    matches!(name.as_bytes(), [b'_', second @ (b'_' | b'A'..=b'Y'), ..] if *second != b'R')
}

/// Whether a name looks like the macros that compilers define for their target and their extensions.
pub fn may_be_macro(name: &str) -> bool {
    let is_capitals = name.len() > 1 && !name.bytes().any(|byte| byte.is_ascii_lowercase());
    is_capitals
        || (name.starts_with('_') && !name.starts_with("_Z"))
        || ["cl_", "cles_"].iter().any(|prefix| name.starts_with(prefix))
        || ["linux", "unix", "i386"].contains(&name)
}

pub fn is_builtin(name: &str) -> bool {
    Variable::ALL.iter().any(|variable| variable.function == name)
        || builtins::rows().any(|row| !row.name.is_empty() && Affixes::parse(row.name, name).is_some())
}

#[cfg(test)]
mod tests {
    use super::is_reserved;

    #[test]
    fn keywords_types_macros_and_builtins_are_reserved() {
        let reserved = "half __global float16 as_uint2 atomic_int M_PI image2d_t dot convert_int4_sat get_local_id";
        assert_eq!(reserved.split(' ').find(|name| !is_reserved(name)), None);
        assert_eq!("saxpy FFT cl_blur _Z3addPf halve image".split(' ').find(|name| is_reserved(name)), None);
    }
}
