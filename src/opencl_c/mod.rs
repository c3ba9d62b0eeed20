//! IR to OpenCL C.
//!
//! The module has been lowered to what SPIR-V can say, and its built-ins are calls of OpenCL C 2.0's. Each
//! instruction becomes one statement. Integers are unsigned, and are cast where an operation is signed.

mod builtins;
mod by_value;
mod calls;
mod constants;
mod control;
mod expressions;
mod functions;
mod initializers;
mod kernels;
mod memory;
mod names;
mod reserved;
mod tidy;
mod types;
mod variables;

use std::collections::BTreeSet;

use crate::error::{Error, ErrorKind, Result};
use crate::ir::*;

pub fn write(module: &mut Module) -> Result<String> {
    kernels::split_called(module);
    tidy::run(module);
    module.functions.ids().into_iter().try_for_each(|id| by_value::make_private(module, id))?;
    let module = &*module;
    let calls = CallGraph::new(module);
    if let Some(recursive) = calls.recursive {
        return Err(refusal("recursion").in_function(module.function_name(recursive)));
    }
    let mut writer = Writer {
        module,
        cx: module.cx,
        layout: module.layout(),
        names: names::Names::of(module)?,
        types: types::Types::default(),
        variables: variables::Variables::of(module, &calls),
        extensions: BTreeSet::new(),
        body: &Body::default(),
        locals: functions::Locals::default(),
        code: String::new(),
    };
    let prototypes = writer.prototypes()?;
    for (id, function) in module.functions.iter() {
        if let Some(body) = &function.body {
            writer.function(id, body).map_err(|error| error.in_function(module.function_name(id)))?;
        }
    }
    let variables = writer.program_variables()?;
    let mut pragmas: String =
        writer.extensions.iter().map(|name| format!("#pragma OPENCL EXTENSION {name} : enable\n")).collect();
    if kernels::forbids_contraction(module) {
        pragmas += "#pragma OPENCL FP_CONTRACT OFF\n";
    }
    pragmas.extend(writer.names.possible_macros.iter().map(|name| format!("#undef {name}\n")));
    let (aliases, structs) = writer.types.definitions();
    let parts = [&pragmas[..], &aliases, structs, &variables, &prototypes, &writer.code];
    Ok(parts
        .iter()
        .map(|part| part.trim_matches('\n'))
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("\n\n")
        + "\n")
}

/// Writes the functions first, and gathers the types, variables and extensions that they turn out to need.
struct Writer<'m, 'cx> {
    module: &'m Module<'cx>,
    cx: &'cx Context,
    layout: Layout<'cx>,
    names: names::Names,
    types: types::Types,
    variables: variables::Variables,
    extensions: BTreeSet<&'static str>,
    /// The function that is being written.
    body: &'m Body,
    locals: functions::Locals,
    code: String,
}

impl Writer<'_, '_> {
    fn type_of(&self, value: Value) -> TypeId {
        self.body.type_of(self.cx, value)
    }

    /// Writes one line of a function's body.
    fn line(&mut self, text: &str) {
        self.code.extend(["  ", text, "\n"]);
    }
}

fn refusal(what: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Unsupported, format!("{what} cannot be written as OpenCL C"))
}

/// An expression in a form that `.`, `->` or `[` can follow.
fn primary(expression: &str) -> String {
    if expression.bytes().all(names::is_identifier_byte) { expression.to_owned() } else { format!("({expression})") }
}
