//! Makes one module of several inputs: reads each, takes what is needed from archives, and links them.

use append_only_vec::AppendOnlyVec;

use super::archives::{self, Libraries};
use super::{Format, Input, is_spirv, read_llvm, read_spirv, release};
use crate::error::{Error, Result, bail};
use crate::ir::{Context, Module, parallel};
use crate::link::{self, Unit};
use crate::options::{Options, SpirvVersion};
use crate::pipeline;

/// About the size of an instruction in any input.
const BYTES_PER_INSTRUCTION: usize = 4;

/// The result is verified, and has LLVM's conventions.
pub fn read<'cx>(cx: &'cx Context, inputs: &[Input], format: Format, options: &Options) -> Result<Module<'cx>> {
    let reader = Reader::new(format, options);
    let (archives, modules): (Vec<Input>, Vec<Input>) = inputs.iter().partition(|it| archives::is_archive(it.bytes));
    if let ([], [only]) = (&archives[..], &modules[..]) {
        return reader.module(cx, only.bytes).map_err(|error| error.in_input(only.name));
    }
    let (contexts, mut libraries) = (AppendOnlyVec::new(), Libraries::open(&archives, &reader.options)?);
    let mut units = reader.units(&contexts, &modules, false)?;
    // With nothing to say what is needed, all is.
    if modules.is_empty() && options.kernels.is_empty() {
        units = reader.units(&contexts, &libraries.members(), false)?;
    } else if !archives.is_empty() {
        let mut wanted = libraries.needed_by(&units, &options.kernels);
        while !wanted.is_empty() {
            let members = reader.units(&contexts, &libraries.select(&wanted), true)?;
            wanted = libraries.needed_by(&members, &[]);
            units.extend(members);
        }
    }
    let mut linked = link::link(cx, units, &options.kernels)?;
    linked.warnings.append(&mut libraries.warnings);
    release(contexts, options);
    Ok(linked)
}

struct Reader {
    format: Format,
    options: Options,
    /// That of the output. It does not bind what is read in order to be rewritten.
    max_version: SpirvVersion,
    spirv_route: pipeline::Route,
}

impl Reader {
    fn new(format: Format, options: &Options) -> Self {
        let mut options = Options { print_after: None, ..options.clone() };
        let max_version = options.max_version;
        if format.is_llvm() {
            return Self { format, options, max_version, spirv_route: pipeline::SPIRV_TO_UNIT };
        }
        options.read_in_order_to_rewrite();
        if format == Format::OpenClC {
            options.allow_no_extension();
        }
        Self { format, options, max_version, spirv_route: pipeline::SPIRV_TO_FITTED_UNIT }
    }

    fn units<'cx>(
        &self,
        contexts: &'cx AppendOnlyVec<Context>,
        inputs: &[Input],
        is_library: bool,
    ) -> Result<Vec<Unit<'cx>>> {
        let work = inputs.iter().map(|input| input.bytes.len()).sum::<usize>() / BYTES_PER_INSTRUCTION;
        let read = |(): &mut (), input: &Input| {
            let module = self.module(&contexts[contexts.push(Context::default())], input.bytes);
            let module = module.map_err(|error: Error| error.in_input(input.name))?;
            Ok(Unit { name: input.name.to_owned(), module, is_library })
        };
        parallel::map(inputs.iter().collect(), work, || (), read).into_iter().collect()
    }

    fn module<'cx>(&self, cx: &'cx Context, input: &[u8]) -> Result<Module<'cx>> {
        let (mut module, route) = match input {
            [] => bail!(InvalidArgument, "Can't translate, file is empty"),
            _ if is_spirv(input) => (read_spirv(cx, input, &self.options)?, self.spirv_route),
            _ => (read_llvm(cx, input, self.format)?, pipeline::LLVM_TO_UNIT),
        };
        pipeline::run(route, &mut module, &mut Options { max_version: self.max_version, ..self.options.clone() })
            .map(|_| module)
    }
}
