//! Options as the command line spells them.

use super::{BuiltinFormat, DebugInfoSet, FpContract, Options, SpirvVersion, TargetEnv};
use crate::error::{Error, ErrorKind, Result, bail};

/// The oldest LLVM whose encoding can be written.
const OLDEST_LLVM: u32 = 14;

const VERSIONS: &[(&str, SpirvVersion)] = &[
    ("1.0", SpirvVersion::V1_0),
    ("1.1", SpirvVersion::V1_1),
    ("1.2", SpirvVersion::V1_2),
    ("1.3", SpirvVersion::V1_3),
    ("1.4", SpirvVersion::V1_4),
    ("1.5", SpirvVersion::V1_5),
    ("1.6", SpirvVersion::V1_6),
];
const TARGET_ENVS: &[(&str, TargetEnv)] =
    &[("CL1.2", TargetEnv::OpenCl1_2), ("CL2.0", TargetEnv::OpenCl2_0), ("SPV-IR", TargetEnv::SpirvFriendly)];
const BUILTIN_FORMATS: &[(&str, BuiltinFormat)] =
    &[("function", BuiltinFormat::Function), ("global", BuiltinFormat::Global)];
const CONTRACTIONS: &[(&str, FpContract)] =
    &[("on", FpContract::On), ("off", FpContract::Off), ("fast", FpContract::Fast)];
const DEBUG_SETS: &[(&str, DebugInfoSet)] = &[
    ("ocl-100", DebugInfoSet::OpenCl100),
    ("legacy", DebugInfoSet::Legacy),
    ("nonsemantic-shader-100", DebugInfoSet::Shader100),
    ("nonsemantic-shader-200", DebugInfoSet::Shader200),
];
const BOOLEANS: &[(&str, bool)] = &[("true", true), ("false", false), ("1", true), ("0", false)];

impl Options {
    /// Sets an option from its name on the command line, without dashes, and its value there.
    /// A switch takes `true` or `false`. Lists add to what was set before. As on the command line,
    /// `spirv-ext` starts from no extension for writing, and from all for reading.
    ///
    /// ```
    /// let mut options = llvm_spirv_rs::Options::default();
    /// options.set("spirv-max-version", "1.2")?;
    /// assert_eq!(options.max_version, llvm_spirv_rs::SpirvVersion::V1_2);
    ///
    /// let error = options.set("spirv-ext", "+SPV_INTEL_subgroup").unwrap_err();
    /// assert_eq!(error.help(), Some("did you mean SPV_INTEL_subgroups?"));
    /// # Ok::<(), llvm_spirv_rs::Error>(())
    /// ```
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let setting = Setting { name, value };
        match name {
            "spirv-ext" => self.change_extensions(value)?,
            "spirv-max-version" => (self.max_version, self.max_version_is_named) = (setting.choice(VERSIONS)?, true),
            "spirv-target-env" => self.target_env = setting.choice(TARGET_ENVS)?,
            "spirv-builtin-format" => self.builtin_format = setting.choice(BUILTIN_FORMATS)?,
            "spirv-fp-contract" => self.fp_contract = setting.choice(CONTRACTIONS)?,
            "spirv-debug-info-version" => self.debug_info = setting.choice(DEBUG_SETS)?,
            "spirv-ext-inst" => self.expand_fmuladd = setting.choice(&[("none", true), ("OpenCL.std", false)])?,
            "spirv-replace-fmuladd-with-ocl-mad" => self.expand_fmuladd = !setting.choice(BOOLEANS)?,
            "spirv-allow-unknown-intrinsics" => {
                self.unknown_intrinsic_prefixes.extend(value.split(',').map(str::to_owned));
            }
            "cuda-host-sets" => self.cuda_host_sets.extend(value.split(',').map(str::to_owned)),
            "spec-const" => value.split_whitespace().try_for_each(|item| self.set_spec_constant(item))?,
            "spirv-addrspace-map" => self.address_spaces.add(value)?,
            "spirv-function-program-addrspace" => self.address_spaces.set_program(value)?,
            "kernel" => self.kernels.extend(value.split(',').map(str::to_owned)),
            "print-after" => self.print_after = Some(value.to_owned()),
            "llvm-version" => match value.parse() {
                Ok(release @ OLDEST_LLVM..) => self.llvm_version = Some(release),
                _ => return Err(setting.invalid(&format!("a release number, {OLDEST_LLVM} or higher"))),
            },
            _ => *self.switch(name)? = setting.choice(BOOLEANS)?,
        }
        Ok(())
    }

    fn switch(&mut self, name: &str) -> Result<&mut bool> {
        Ok(match name {
            "spirv-allow-extra-diexpressions" => &mut self.extra_debug_expressions,
            "spirv-preserve-auxdata" => &mut self.preserve_auxdata,
            "preserve-ocl-kernel-arg-type-metadata-through-string" => &mut self.kernel_arg_types_as_strings,
            "spirv-gen-kernel-arg-name-md" => &mut self.kernel_arg_names,
            "spirv-emit-function-ptr-addr-space" => &mut self.function_pointer_address_space,
            "spirv-mem2reg" => &mut self.mem2reg,
            "strip-debug" => &mut self.strip_debug,
            "no-undefined" => &mut self.no_undefined,
            "cuda-portable-warps" => &mut self.cuda_portable_warps,
            "split-structs" => &mut self.split_structs,
            _ => bail!(InvalidArgument, "Unknown option '{name}'"),
        })
    }

    /// Applies `id:type:value`.
    fn set_spec_constant(&mut self, item: &str) -> Result<()> {
        let setting = Setting { name: "spec-const", value: item };
        let [id, ty, value] = *item.split(':').collect::<Vec<_>>() else {
            return Err(setting.invalid("id:type:value"));
        };
        let id = id.parse().map_err(|_| setting.invalid("an id that is a 32-bit unsigned integer"))?;
        let (width, bits) = scalar(ty, value).map_err(|expected| setting.invalid(&expected))?;
        self.spec_constants.push((id, bits));
        self.spec_constant_sizes.insert(id, width.div_ceil(u8::BITS));
        Ok(())
    }
}

struct Setting<'a> {
    name: &'a str,
    value: &'a str,
}

impl Setting<'_> {
    fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        choices.iter().find(|choice| choice.0 == self.value).map(|choice| choice.1).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|choice| choice.0).collect();
            self.invalid(&format!("one of {}", names.join(", ")))
        })
    }

    fn invalid(&self, expected: &str) -> Error {
        let Self { name, value } = self;
        Error::new(ErrorKind::InvalidArgument, format!("Invalid value of --{name}: '{value}', expected {expected}"))
    }
}

/// The width and the bits of a value, or what was expected instead.
fn scalar(ty: &str, value: &str) -> Result<(u32, u64), String> {
    let (width, decimal) = match ty {
        "i1" => (1, value.parse().ok()),
        "i8" => (8, value.parse().ok()),
        "i16" => (16, value.parse().ok()),
        "i32" => (32, value.parse().ok()),
        "i64" => (64, value.parse().ok()),
        "f16" => (16, value.parse().ok().map(|float| half::f16::from_f64(float).to_bits().into())),
        "f32" => (32, value.parse().ok().map(|float: f32| float.to_bits().into())),
        "f64" => (64, value.parse().ok().map(f64::to_bits)),
        _ => return Err("one of the types i1, i8, i16, i32, i64, f16, f32, f64".to_owned()),
    };
    let bits = match value.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        None => decimal,
    };
    match bits {
        Some(bits) if bits.unbounded_shr(width) == 0 => Ok((width, bits)),
        _ => Err(format!("a value that fits {ty}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(name: &str, value: &str) -> Result<Options> {
        let mut options = Options::default();
        options.set(name, value).map(|()| options)
    }

    #[test]
    fn spec_constants_become_their_bits() {
        let options = with("spec-const", "1:i1:1  2:f16:1.5 3:f32:0x7fc00000 4:f64:-2 5:i64:18446744073709551615");
        let expected = [(1, 1), (2, 0x3E00), (3, 0x7FC0_0000), (4, 0xC000 << 48), (5, u64::MAX)];
        assert_eq!(options.unwrap().spec_constants, expected);
    }

    #[test]
    fn malformed_spec_constants_are_refused() {
        for item in ["1:i32", "x:i32:1", "1:i7:1", "1:i8:256", "1:i1:2", "1:i32:-1", "1:f16:0x10000", "1:f32:one"] {
            assert_eq!(with("spec-const", item).unwrap_err().kind(), ErrorKind::InvalidArgument, "{item}");
        }
    }
}
