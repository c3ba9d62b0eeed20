//! What a module declares, read straight from its words.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Serialize, Serializer};
use spirv::{Decoration, LinkageType, Op};

use super::kernels::Kernel;
use super::words::{Binary, RawInstruction, split_string};
use crate::error::{Error, Result, bail};
use crate::grammar::{self, ExtInstSet, OperandKind, vendor};
use crate::options::Options;

/// What a SPIR-V module declares. Lists are in the module's order.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The major and the minor version.
    #[serde(serialize_with = "with_a_dot")]
    pub version: (u8, u8),
    /// Such as `Physical64`.
    pub addressing_model: String,
    /// Such as `OpenCL`.
    pub memory_model: String,
    /// By name, or by number where the name is not known.
    pub capabilities: Vec<String>,
    /// Such as `SPV_KHR_bit_instructions`.
    pub extensions: Vec<String>,
    /// The extended instruction sets, such as `OpenCL.std`.
    pub instruction_sets: Vec<String>,
    /// The scalar constants that [`Options::spec_constants`] can set.
    pub spec_constants: Vec<SpecConstant>,
    /// The enumerants and sets that are not in the SPIR-V registry, and that `spirv-val` so cannot check.
    pub unregistered: Vec<String>,
    /// The functions and variables that another module must define. Built-ins are not among them.
    pub imports: Vec<String>,
    /// Those that other modules can use.
    pub exports: Vec<String>,
    /// The entry points that a host can launch.
    pub kernels: Vec<Kernel>,
    /// Why `kernels` is empty, if the module is one that cannot be translated, such as a shader.
    #[serde(skip)]
    pub unread: Option<Error>,
}

fn with_a_dot<S: Serializer>((major, minor): &(u8, u8), serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{major}.{minor}"))
}

/// A scalar specialisation constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SpecConstant {
    /// Its `SpecId`.
    pub id: u32,
    /// The width of its type; 1 for a Boolean.
    pub bits: u32,
    /// Whether its type is a floating-point one.
    pub is_float: bool,
    /// The bits of the value that it has unless it is set.
    pub default: u64,
}

impl SpecConstant {
    /// The size of a value, in bytes.
    pub fn size(self) -> u32 {
        self.bits.div_ceil(u8::BITS)
    }
}

#[derive(Default)]
struct Scanner {
    summary: Summary,
    spec_ids: FxHashMap<u32, u32>,
    /// The width of each scalar type, and whether it is a float.
    scalars: FxHashMap<u32, (u32, bool)>,
    imports: Vec<(u32, String)>,
    built_ins: FxHashSet<u32>,
}

impl Summary {
    /// An object with a member for each field. It fails with [`Self::unread`], rather than leave kernels out.
    pub fn to_json(&self) -> Result<String, Error> {
        let json = serde_json::to_string_pretty(self).expect("every field has a form in JSON");
        self.unread.clone().map_or(Ok(json + "\n"), Err)
    }

    /// All but the kernels.
    pub(crate) fn of(binary: &Binary) -> Result<Self> {
        let mut scanner = Scanner::default();
        for instruction in binary.instructions() {
            scanner.scan(instruction?)?;
        }
        let [_, major, minor, _] = binary.header.version.to_be_bytes();
        let imports = scanner.imports.into_iter().filter(|(id, _)| !scanner.built_ins.contains(id));
        Ok(Self { version: (major, minor), imports: imports.map(|(_, name)| name).collect(), ..scanner.summary })
    }

    /// Checks that each constant that the options set exists, and has the size that was given.
    pub(crate) fn check_spec_constants(&self, options: &Options) -> Result<()> {
        for (id, _) in &options.spec_constants {
            let Some(constant) = self.spec_constants.iter().find(|constant| constant.id == *id) else {
                bail!(InvalidArgument, "--spec-const: the module has no specialization constant with id {id}");
            };
            if let Some(size) = options.spec_constant_sizes.get(id).filter(|&&size| size != constant.size()) {
                let wanted = constant.size();
                bail!(InvalidArgument, "--spec-const: constant {id} has a size in bytes of {wanted}, not {size}");
            }
        }
        Ok(())
    }
}

impl Scanner {
    /// Looks at enumerants only, since each unregistered opcode needs an unregistered capability.
    fn note_unregistered(&mut self, instruction: RawInstruction) {
        for operand in instruction.operands().into_iter().flatten().map_while(Result::ok) {
            for token in vendor::unregistered(operand.kind, operand.value) {
                if !self.summary.unregistered.iter().any(|name| name == token.name) {
                    self.summary.unregistered.push(token.name.to_owned());
                }
            }
        }
    }

    fn scan(&mut self, instruction: RawInstruction) -> Result<()> {
        self.note_unregistered(instruction);
        let summary = &mut self.summary;
        let Some(op) = Op::from_u32(instruction.opcode) else { return Ok(()) };
        match (op, instruction.words) {
            (Op::Capability, &[capability]) => summary.capabilities.push(name_of(OperandKind::Capability, capability)),
            (Op::Extension, name) => summary.extensions.push(string(name)?),
            (Op::ExtInstImport, [_, name @ ..]) => {
                let name = string(name)?;
                if matches!(ExtInstSet::named(&name), Some(ExtInstSet::SpirvDebug | ExtInstSet::ShaderDebugInfo200)) {
                    summary.unregistered.push(name.clone());
                }
                summary.instruction_sets.push(name);
            }
            (Op::MemoryModel, &[addressing, memory]) => {
                summary.addressing_model = name_of(OperandKind::AddressingModel, addressing);
                summary.memory_model = name_of(OperandKind::MemoryModel, memory);
            }
            (Op::Decorate, &[target, decoration, id]) if decoration == Decoration::SpecId as u32 => {
                self.spec_ids.insert(target, id);
            }
            (Op::Decorate, &[target, decoration, _]) if decoration == Decoration::BuiltIn as u32 => {
                self.built_ins.insert(target);
            }
            (Op::Decorate, &[target, decoration, ref name @ .., kind])
                if decoration == Decoration::LinkageAttributes as u32 =>
            {
                match LinkageType::from_u32(kind) {
                    Some(LinkageType::Import) => self.imports.push((target, string(name)?)),
                    _ => summary.exports.push(string(name)?),
                }
            }
            (Op::TypeBool | Op::TypeInt | Op::TypeFloat, [ty, rest @ ..]) => {
                self.scalars.insert(*ty, (rest.first().copied().unwrap_or(1), op == Op::TypeFloat));
            }
            (Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse, [ty, result, value @ ..]) => {
                if let (Some(&id), Some(&(bits, is_float))) = (self.spec_ids.get(result), self.scalars.get(ty)) {
                    let words = value.iter().take(2).rev().fold(0, |high, &low| high << u32::BITS | u64::from(low));
                    let default = words | u64::from(op == Op::SpecConstantTrue);
                    summary.spec_constants.push(SpecConstant { id, bits, is_float, default });
                }
            }
            _ => {}
        }
        Ok(())
    }
}

fn name_of(kind: OperandKind, value: u32) -> String {
    grammar::enumerant(kind, value).map_or_else(|| value.to_string(), |known| known.name.to_owned())
}

fn string(words: &[u32]) -> Result<String> {
    Ok(String::from_utf8_lossy(&split_string(words)?.0).into_owned())
}
