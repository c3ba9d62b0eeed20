//! The extended instruction sets that `OpExtInst` draws on.

use std::sync::LazyLock;

use rspirv::grammar::{self as tables, ExtendedInstruction};

use super::{LogicalOperand, vendor};

/// An extended instruction set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ExtInstSet {
    OpenClStd,
    /// The Khronos translator's first debug set, which has the numbers of `OpenCL.DebugInfo.100`.
    SpirvDebug,
    OpenClDebugInfo100,
    ShaderDebugInfo100,
    ShaderDebugInfo200,
    AuxData,
}

/// The grammar of one extended instruction.
#[derive(Clone, Copy, Debug)]
pub struct ExtInst {
    pub number: u32,
    pub name: &'static str,
    /// The operands that follow the set and the number.
    pub operands: &'static [LogicalOperand],
}

/// The instructions of each set, sorted by number.
static OPENCL_STD: LazyLock<Vec<ExtInst>> =
    LazyLock::new(|| sorted(tables::OPENCL_STD_100_INSTRUCTION_TABLE.iter(), &[]));
static OPENCL_DEBUG: LazyLock<Vec<ExtInst>> =
    LazyLock::new(|| sorted(tables::OPENCL_DEBUGINFO_100_INSTRUCTION_TABLE.iter(), &[]));
static SHADER_DEBUG: LazyLock<Vec<ExtInst>> = LazyLock::new(|| {
    let registered = tables::NONSEMANTIC_SHADER_DEBUGINFO_100_INSTRUCTION_TABLE.iter();
    sorted(registered, vendor::SHADER_DEBUG_INFO_200)
});

fn sorted(
    registered: impl Iterator<Item = &'static ExtendedInstruction<'static>>,
    unregistered: &[ExtInst],
) -> Vec<ExtInst> {
    let mut all: Vec<_> = registered
        .map(|row| ExtInst { number: row.opcode.into(), name: row.opname, operands: row.operands })
        .chain(unregistered.iter().copied())
        .collect();
    all.sort_by_key(|each| each.number);
    all
}

impl ExtInstSet {
    const ALL: [Self; 6] = [
        Self::OpenClStd,
        Self::SpirvDebug,
        Self::OpenClDebugInfo100,
        Self::ShaderDebugInfo100,
        Self::ShaderDebugInfo200,
        Self::AuxData,
    ];

    /// The name that `OpExtInstImport` gives.
    pub fn name(self) -> &'static str {
        match self {
            Self::OpenClStd => "OpenCL.std",
            Self::SpirvDebug => "SPIRV.debug",
            Self::OpenClDebugInfo100 => "OpenCL.DebugInfo.100",
            Self::ShaderDebugInfo100 => "NonSemantic.Shader.DebugInfo.100",
            Self::ShaderDebugInfo200 => "NonSemantic.Shader.DebugInfo.200",
            Self::AuxData => "NonSemantic.AuxData",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|set| set.name() == name)
    }

    /// The instructions of the set, sorted by number.
    pub fn instructions(self) -> &'static [ExtInst] {
        match self {
            Self::OpenClStd => &OPENCL_STD,
            Self::SpirvDebug | Self::OpenClDebugInfo100 => &OPENCL_DEBUG,
            Self::ShaderDebugInfo100 | Self::ShaderDebugInfo200 => &SHADER_DEBUG,
            Self::AuxData => vendor::AUX_DATA,
        }
    }

    pub fn instruction(self, number: u32) -> Option<&'static ExtInst> {
        let all = self.instructions();
        all.get(all.binary_search_by_key(&number, |each| each.number).ok()?)
    }

    /// Looks an instruction up by name, in linear time.
    pub fn instruction_named(self, name: &str) -> Option<&'static ExtInst> {
        self.instructions().iter().find(|each| each.name == name)
    }
}
