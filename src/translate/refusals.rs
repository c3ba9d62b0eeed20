//! After a refusal, finds every kernel that is affected and each distinct cause.
//!
//! Passes stop at their first error. So the kernels are halved, and each half that fails with what it reaches is halved
//! again. For one kernel, a cause is then set aside (its extension is allowed, or its function emptied) to see the next.
//! Functions that the module exports are searched like kernels, for their causes alone.

use rustc_hash::FxHashMap;

use super::{Format, translate};
use crate::error::{Error, ErrorKind, Result};
use crate::ir::{Body, Context, Function, Module, Stage, debug, verify};
use crate::link::{self, Unit};
use crate::options::{Options, SpirvVersion};
use crate::pipeline::{self, Route};

/// Kernels may share most of a module. The search stays linear by copying no more than this many times its size.
const COPIES: usize = 64;
/// In instructions, so that no ordinary module meets the bound.
const LEAST_BUDGET: usize = 1 << 22;

/// Whether the error may be about a part of the module, and leave others to be translated.
pub fn is_refusal(error: &Error) -> bool {
    use ErrorKind::*;
    !matches!(
        error.kind(),
        UnreadableIr | InvalidTargetTriple | TripleMaxVersionIncompatible | InvalidArgument | Link | Internal
    )
}

/// `module` is as it was read, and `first` what translating it along the route has given.
pub fn complete(first: Error, mut module: Module, route: Route, format: Format, options: &Options) -> Error {
    if verify::code(&module, Stage::Mixed, ErrorKind::Internal).is_err() {
        return first;
    }
    debug::strip(&mut module);
    let is_chosen = |name: &str| options.kernels.is_empty() || options.kernels.iter().any(|chosen| chosen == name);
    let mut roots: Vec<Root> = (module.functions.iter())
        .filter(|(_, it)| !it.is_declaration() && (it.is_any_kernel() || it.linkage.provides()))
        .map(|(id, it)| Root { name: module.function_name(id), is_kernel: it.is_any_kernel() })
        .filter(|root| is_chosen(root.name))
        .collect();
    roots.sort_by_key(|root| !root.is_kernel);
    let mut search = Search {
        route,
        format,
        options: Options { kernels: Vec::new(), no_undefined: false, leak_memory: false, ..options.clone() },
        budget: LEAST_BUDGET + COPIES * size(&module),
        positions: [(key(&first), 0)].into_iter().collect(),
        causes: vec![(first, Vec::new())],
        unexamined: 0,
    };
    search.divide(&module, &roots);
    let mut causes = search.causes.into_iter().map(|(cause, kernels)| cause.affecting(kernels));
    let first = causes.next().expect("the search starts with a cause");
    first.followed_by(causes.collect(), search.unexamined)
}

#[derive(Clone, Copy)]
struct Root<'a> {
    name: &'a str,
    is_kernel: bool,
}

struct Search {
    route: Route,
    format: Format,
    options: Options,
    /// How many more instructions may be copied.
    budget: usize,
    /// Each where it was first met, with its kernels.
    causes: Vec<(Error, Vec<String>)>,
    positions: FxHashMap<(u8, String), usize>,
    /// The kernels that the budget did not reach.
    unexamined: usize,
}

impl Search {
    /// Looks into roots that fail together.
    fn divide(&mut self, module: &Module, roots: &[Root]) {
        for half in roots.chunks(roots.len().div_ceil(2).max(1)) {
            let cx = Context::default();
            match (self.extract(&cx, module, half), half) {
                (None, _) => self.unexamined += half.iter().filter(|root| root.is_kernel).count(),
                (Some(part), &[root]) => self.examine(part, root),
                (Some(part), _) if self.attempt(&part, half, &self.options.clone()).is_none_or(|it| it.is_err()) => {
                    self.divide(&part, half);
                }
                _ => {}
            }
        }
    }

    fn examine(&mut self, mut module: Module, root: Root) {
        let mut options = self.options.clone();
        loop {
            let cause = match self.attempt(&module, &[root], &options) {
                Some(Err(cause)) if is_refusal(&cause) => cause,
                Some(_) => return,
                None => return self.unexamined += usize::from(root.is_kernel),
            };
            let is_set_aside = set_aside(&cause, &mut module, &mut options);
            let position = self.position(&cause);
            self.causes.extend((position == self.causes.len()).then(|| (cause, Vec::new())));
            let kernels = &mut self.causes[position].1;
            if root.is_kernel && kernels.last().is_none_or(|last| last != root.name) {
                kernels.push(root.name.to_owned());
            }
            if !is_set_aside {
                return;
            }
        }
    }

    /// Where a cause is among the known ones, or is to be added. One error may ask for several extensions.
    fn position(&mut self, cause: &Error) -> usize {
        let covers = |(known, _): &(Error, _)| cause.extensions().all(|it| known.extensions().any(|other| it == other));
        let covering = cause.extensions().next().and_then(|_| self.causes.iter().position(covers));
        covering.unwrap_or_else(|| *self.positions.entry(key(cause)).or_insert(self.causes.len()))
    }

    /// Passes change the context too, so each attempt has its own. `None` once the budget is spent.
    fn attempt(&mut self, module: &Module, roots: &[Root], options: &Options) -> Option<Result<()>> {
        let cx = Context::default();
        let copy = self.extract(&cx, module, roots)?;
        Some(translate(copy, &pipeline::after_linking(self.route), self.format, options).map(drop))
    }

    /// A copy of what the roots reach.
    fn extract<'cx>(&mut self, cx: &'cx Context, module: &Module, roots: &[Root]) -> Option<Module<'cx>> {
        self.budget = self.budget.checked_sub(size(module))?;
        let mut module = module.clone();
        let named = module.functions_named(roots.iter().map(|root| root.name));
        module.keep_reached(named.into_iter().map(|id| module.function_address(id)).collect());
        link::link(cx, vec![Unit { name: String::new(), module, is_library: false }], &[]).ok()
    }
}

/// Whether there was a way to.
fn set_aside(cause: &Error, module: &mut Module, options: &mut Options) -> bool {
    if cause.extensions().any(|extension| !options.allows(extension)) {
        cause.extensions().for_each(|extension| options.allow(extension));
        return true;
    }
    if cause.kind() == ErrorKind::RequiresVersion && options.max_version != SpirvVersion::default() {
        options.max_version = SpirvVersion::default();
        return true;
    }
    let Some(&id) = module.functions_named(cause.function()).first() else { return false };
    let Function { body: Some(body), refusal, .. } = &mut module.functions[id] else { return false };
    let was_refused = refusal.take().is_some();
    std::mem::replace(body, Body::unreachable(&body.params)).insts.len() > 1 || was_refused
}

fn key(cause: &Error) -> (u8, String) {
    (cause.kind().exit_status(), cause.message().to_owned())
}

fn size(module: &Module) -> usize {
    let instructions: usize = module.bodies().map(|(_, body)| body.insts.len()).sum();
    instructions + module.functions.bound() + module.globals.bound() + module.metadata.len()
}
