//! The choices that steer a translation.

mod address_spaces;
mod by_name;
mod extensions;

use std::collections::{BTreeMap, BTreeSet};

use crate::grammar::ExtInstSet;

pub(crate) use address_spaces::AddressSpaceMap;

/// How to translate. Start from `Options::default()`, which gives what the command does without flags.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The highest SPIR-V version that may be written or read.
    pub max_version: SpirvVersion,
    /// Whether it was given by name, which says that the consumer reads that version.
    pub(crate) max_version_is_named: bool,
    /// The SPIR-V extensions that are allowed. `None` allows none when writing SPIR-V, and all when reading it.
    /// A name that [`extensions`](crate::extensions) does not list fails the translation.
    pub extensions: Option<BTreeSet<String>>,
    /// What the `spirv-ext` lists said, of which `extensions` holds only a part.
    pub(crate) extension_lists: extensions::Lists,
    /// What [`Self::resolve`] made of the two.
    pub(crate) permissions: extensions::Permissions,
    /// Intrinsics that start with one of these, and have no translation, become imported functions.
    pub unknown_intrinsic_prefixes: Vec<String>,
    /// The names that built-ins get in LLVM IR.
    pub target_env: TargetEnv,
    /// The form that built-in variables get in LLVM IR.
    pub builtin_format: BuiltinFormat,
    /// Whether `llvm.fmuladd` becomes a multiplication and an addition, rather than OpenCL's `mad`.
    pub expand_fmuladd: bool,
    /// Whether floating-point operations may be fused.
    pub fp_contract: FpContract,
    /// The instruction set that carries debug information.
    pub debug_info: DebugInfoSet,
    /// Whether to keep DWARF operations that the debug instruction set lacks.
    pub extra_debug_expressions: bool,
    /// Whether to carry the attributes and the metadata of functions and variables that SPIR-V has no form for.
    pub preserve_auxdata: bool,
    /// Whether to carry the type names of kernel arguments as `OpString`s.
    pub kernel_arg_types_as_strings: bool,
    /// Whether to give kernels `kernel_arg_name` metadata.
    pub kernel_arg_names: bool,
    /// Whether function pointers are in the `CodeSectionINTEL` address space.
    pub function_pointer_address_space: bool,
    /// The address spaces that LLVM IR gets in place of SPIR's.
    pub(crate) address_spaces: AddressSpaceMap,
    /// Whether to promote local variables to values first.
    pub mem2reg: bool,
    /// Whether to split local variables of mixed struct type first.
    pub split_structs: bool,
    /// The `__constant__` variables that the host sets although they have a value. An empty name stands for all.
    pub cuda_host_sets: Vec<String>,
    /// Whether CUDA's warps always go through local memory, which suits any block and any device, and never through sub-groups.
    pub cuda_portable_warps: bool,
    /// Values for specialisation constants: the id, and the bits. The last for an id wins.
    pub spec_constants: Vec<(u32, u64)>,
    /// The size in bytes that a specialisation constant must have, where a type came with its value.
    pub(crate) spec_constant_sizes: BTreeMap<u32, u32>,
    /// The oldest LLVM release that must be able to read the output. `None` takes the oldest that the module fits.
    pub llvm_version: Option<u32>,
    /// The kernels to keep, with what they reach. If there are none, all is kept.
    pub kernels: Vec<String>,
    /// Whether to drop debug information.
    pub strip_debug: bool,
    /// Whether it is an error to use a function or a variable that is neither defined nor a built-in.
    pub no_undefined: bool,
    /// Whether the SPIR-V reader leaves the specialisation constants that get no value as they are.
    pub(crate) keep_spec_constants: bool,
    /// Whether the working memory may be left unfreed, which saves time in a process that is about to end.
    pub leak_memory: bool,
    /// The step of the pipeline at which to stop, with a dump of the IR as the output.
    pub(crate) print_after: Option<String>,
}

impl Options {
    /// Whether anything is asked for that a change of form alone would not do.
    pub(crate) fn chooses(&self) -> bool {
        !self.kernels.is_empty() || self.strip_debug || self.no_undefined
    }

    /// For SPIR-V that is lowered again: nothing is lost in raising it, and only the output is restricted.
    pub(crate) fn read_in_order_to_rewrite(&mut self) {
        self.accept_all_extensions();
        self.max_version = SpirvVersion::default();
        (self.target_env, self.builtin_format) = (TargetEnv::SpirvFriendly, BuiltinFormat::Function);
        (self.address_spaces, self.keep_spec_constants) = (AddressSpaceMap::default(), true);
    }

    pub(crate) fn allows_unknown_intrinsic(&self, name: &str) -> bool {
        self.unknown_intrinsic_prefixes.iter().any(|prefix| name.starts_with(prefix))
    }
}

/// A version of SPIR-V.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
#[non_exhaustive]
pub enum SpirvVersion {
    V1_0,
    V1_1,
    V1_2,
    V1_3,
    V1_4,
    V1_5,
    #[default]
    V1_6,
}

impl SpirvVersion {
    /// The version as a module's header has it.
    pub(crate) fn word(self) -> u32 {
        1 << 16 | (self as u32) << 8
    }
}

/// The names that built-ins get in LLVM IR.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
#[non_exhaustive]
pub enum TargetEnv {
    /// Those of OpenCL C 1.2, where it has one.
    #[default]
    OpenCl1_2,
    /// Those of OpenCL C 2.0.
    OpenCl2_0,
    /// `__spirv_*`.
    SpirvFriendly,
}

/// The form that built-in variables get in LLVM IR.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
#[non_exhaustive]
pub enum BuiltinFormat {
    /// Calls.
    #[default]
    Function,
    /// Loads from global variables.
    Global,
}

/// Whether floating-point operations may be fused.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
#[non_exhaustive]
pub enum FpContract {
    /// As the IR says.
    #[default]
    On,
    /// Never.
    Off,
    /// Always.
    Fast,
}

/// An instruction set for debug information.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
#[non_exhaustive]
pub enum DebugInfoSet {
    /// `OpenCL.DebugInfo.100`
    #[default]
    OpenCl100,
    /// `SPIRV.debug`
    Legacy,
    /// `NonSemantic.Shader.DebugInfo.100`
    Shader100,
    /// `NonSemantic.Shader.DebugInfo.200`
    Shader200,
}

impl From<DebugInfoSet> for ExtInstSet {
    fn from(set: DebugInfoSet) -> Self {
        match set {
            DebugInfoSet::Legacy => Self::SpirvDebug,
            DebugInfoSet::OpenCl100 => Self::OpenClDebugInfo100,
            DebugInfoSet::Shader100 => Self::ShaderDebugInfo100,
            DebugInfoSet::Shader200 => Self::ShaderDebugInfo200,
        }
    }
}
