//! What a step is, and how a route is run.

use std::ops::ControlFlow;

use crate::error::{Error, ErrorKind, Result};
use crate::ir::{Module, Stage, print, verify};
use crate::options::Options;

#[derive(Clone, Copy)]
pub struct Step {
    name: &'static str,
    /// It may change the options for the steps that follow, and for the writer.
    run: fn(&mut Module, &mut Options) -> Result<()>,
    applies: fn(&Module, &Options) -> bool,
    leaves: Option<Stage>,
    /// The kind of error if the module breaks a rule afterwards.
    blame: ErrorKind,
}

impl Step {
    pub const fn new(name: &'static str, run: fn(&mut Module, &mut Options) -> Result<()>) -> Self {
        Self { name, run, applies: |_, _| true, leaves: None, blame: ErrorKind::Internal }
    }

    pub const fn when(self, applies: fn(&Module, &Options) -> bool) -> Self {
        Self { applies, ..self }
    }

    pub const fn leaving(self, stage: Stage) -> Self {
        Self { leaves: Some(stage), ..self }
    }

    /// For a step that makes ordinary instructions of SPIR-V's, whose operands no verifier has had rules for.
    pub const fn trusting_input(self) -> Self {
        Self { blame: ErrorKind::InvalidModule, ..self }
    }

    fn verify(&self, module: &Module, stage: Stage) -> Result<()> {
        verify::module(module, stage, self.blame).map_err(|error| match self.blame {
            ErrorKind::Internal => error.with_help(format!("--print-after={} shows the module", self.name)),
            _ => error,
        })
    }
}

/// What a pass returns: nothing, if it cannot fail.
pub trait Outcome {
    fn into_result(self) -> Result<()>;
}

impl Outcome for () {
    fn into_result(self) -> Result<()> {
        Ok(())
    }
}

impl Outcome for Result<()> {
    fn into_result(self) -> Result<()> {
        self
    }
}

/// A [`Step`] from its name and a closure that gives any [`Outcome`].
macro_rules! step {
    ($name:literal, |$module:pat_param, $options:pat_param| $run:expr) => {
        Step::new($name, |$module, $options| $crate::pipeline::step::Outcome::into_result($run))
    };
}
pub(super) use step;

/// Runs the steps of a route. If the options name one to print after, breaks off there with the module as text.
pub fn run(route: &[&[Step]], module: &mut Module, options: &mut Options) -> Result<ControlFlow<String>> {
    let mut steps: Vec<&Step> = route.iter().copied().flatten().collect();
    let last = options.print_after.take();
    if let Some(last) = &last {
        steps.truncate(count_through(&steps, last)?);
    }
    let mut stage = Stage::Llvm;
    for step in steps {
        if !(step.applies)(module, options) {
            continue;
        }
        (step.run)(module, options)?;
        stage = step.leaves.unwrap_or(stage);
        if cfg!(debug_assertions) && last.as_deref() != Some(step.name) {
            step.verify(module, stage)?;
        }
    }
    Ok(if last.is_some() { ControlFlow::Break(print::dump(module)) } else { ControlFlow::Continue(()) })
}

/// How many steps there are up to the named one, with it.
fn count_through(steps: &[&Step], last: &str) -> Result<usize> {
    let names: Vec<&str> = steps.iter().map(|step| step.name).collect();
    names.iter().position(|&name| name == last).map(|position| position + 1).ok_or_else(|| {
        Error::new(ErrorKind::InvalidArgument, format!("this translation has no step '{last}' to print after"))
            .with_help(format!("its steps are {}", names.join(", ")))
    })
}

#[cfg(test)]
mod tests {
    use crate::pipeline::*;

    #[test]
    fn a_route_uses_each_name_once() {
        for route in
            [LLVM_TO_SPIRV, LLVM_TO_LLVM, LLVM_TO_REGULAR_LLVM, LLVM_TO_OPENCL_C, SPIRV_TO_LLVM, SPIRV_TO_OPENCL_C]
        {
            let mut names: Vec<_> = route.iter().copied().flatten().map(|step| step.name).collect();
            names.sort_unstable();
            assert_eq!(names.windows(2).find(|pair| pair[0] == pair[1]), None);
        }
    }
}
