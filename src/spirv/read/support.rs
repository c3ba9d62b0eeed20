//! Which versions, extensions and opcodes can be read.

use spirv::Op as Code;

use super::split;
use crate::error::{Result, bail};
use crate::grammar::{self, Extension};
use crate::ir::Context;
use crate::mapping::availability::is_for_kernels;
use crate::mapping::extensions::{self, Use};
use crate::options::{Options, SpirvVersion};
use crate::spirv::words::{Header, Instructions, split_string};

/// Refuses what cannot be read for its version, its extensions or its opcodes, or for the operands that it gives
/// to an extension's instruction. It serves conversions between the binary and the text form.
pub fn check(words: &[u32], options: &Options) -> Result<()> {
    header(words, options)?;
    let (mut opcodes, mut has_operand_checks) = (Opcodes::default(), false);
    for raw in Instructions::of_module(words) {
        let raw = raw?;
        opcodes.accept(raw.opcode).map_err(|error| raw.locate(error))?;
        if raw.opcode == Code::Extension as u32 {
            check_extension(&String::from_utf8_lossy(&split_string(raw.words)?.0), options)?;
        }
        has_operand_checks |= extensions::rows(|family| family.checks).any(|row| row.opcodes.contains(&raw.opcode));
    }
    let cx = &Context::default();
    // Other faults do not stand in the way of a conversion, which is how one looks into them.
    if has_operand_checks && let Ok(module) = super::read(cx, words, options) {
        Use::check_all(&module)?;
    }
    Ok(())
}

pub fn header(words: &[u32], options: &Options) -> Result<Header> {
    let ([_, version, generator, bound, schema], _) = split(words)?;
    let describe = |word: u32| format!("{}.{} ({word})", word >> 16, word >> 8 & 0xFF);
    let (oldest, newest) = (SpirvVersion::V1_0.word(), SpirvVersion::V1_6.word());
    if !(oldest..=newest).contains(&version) || version & 0xFF != 0 {
        let range = format!("Range of supported/known SPIR-V versions is {} - {}", describe(oldest), describe(newest));
        bail!(InvalidModule, "unsupported SPIR-V version number 'unknown ({version})'. {range}");
    }
    if version > options.max_version.word() {
        let (version, allowed) = (describe(version), describe(options.max_version.word()));
        bail!(
            InvalidModule,
            "incorrect SPIR-V version number {version} - it conflicts with maximum allowed version which is set to {allowed}"
        );
    }
    Ok(Header { version, generator, bound, schema })
}

pub fn check_extension(name: &str, options: &Options) -> Result<()> {
    match Extension::named(name) {
        None => bail!(InvalidModule, "input SPIR-V module uses unknown extension '{}'", name.escape_debug()),
        Some(known) if options.accepts(known) => Ok(()),
        Some(_) => bail!(
            InvalidModule,
            "input SPIR-V module uses extension '{name}' which were disabled by --spirv-ext option"
        ),
    }
}

/// Remembers the opcodes that were accepted.
#[derive(Default)]
pub struct Opcodes(Vec<bool>);

impl Opcodes {
    #[inline]
    pub fn accept(&mut self, opcode: u32) -> Result<()> {
        if self.0.get(opcode as usize) == Some(&true) { Ok(()) } else { self.accept_new(opcode) }
    }

    #[cold]
    fn accept_new(&mut self, opcode: u32) -> Result<()> {
        let reason = match grammar::instruction(opcode) {
            None => "SPIR-V has no such instruction".to_owned(),
            Some(known) if !is_for_kernels(&known.requires) => format!("Op{} is not for OpenCL kernels", known.name),
            Some(_) => {
                self.0.resize(self.0.len().max(opcode as usize + 1), false);
                self.0[opcode as usize] = true;
                return Ok(());
            }
        };
        bail!(InvalidModule, "UnimplementedOpCode: Unimplemented opcode {opcode}: {reason}")
    }
}
