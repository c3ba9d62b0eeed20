//! The IR as LLVM text, in LLVM's own order and numbering. What only SPIR-V has is printed in the same style.

mod attributes;
mod debug;
mod debug_calls;
mod dialect;
mod instruction;
mod keywords;
mod metadata;
mod module;
mod names;
mod spirv_forms;
mod types;
mod values;

use rustc_hash::FxHashMap;

use super::{AttributeSet, Body, ConstId, Context, FunctionId, InstId, Module, Param, TypeId};
use crate::error::Error;

pub use debug_calls::DebugIntrinsic;
pub use dialect::{Dialect, arithmetic_flags};
pub use instruction::implied_atomic_alignment;
pub use names::UniqueNames;

/// Appends formatted text to a printer's output.
macro_rules! put {
    ($printer:expr, $($format:tt)+) => {{
        _ = std::fmt::Write::write_fmt(&mut $printer.out, format_args!($($format)+));
    }};
}
use put;

pub fn module(module: &Module, dialect: &Dialect) -> String {
    let mut printer = Printer::new(module, dialect);
    printer.whole_module();
    printer.out
}

/// All that the module holds, for people to read: pointees where there are any, and the SPIR-V forms.
pub fn dump(module: &Module) -> String {
    let dialect = Dialect { typed_pointers: true, ..Dialect::default() };
    let mut printer = Printer { is_dump: true, ..Printer::new(module, &dialect) };
    printer.whole_module();
    printer.out
}

impl Error {
    /// Names the function and the instruction, unless they are named already.
    pub(crate) fn at(self, module: &Module, function: FunctionId, body: &Body, inst: InstId) -> Self {
        self.in_function(module.function_name(function)).at_text(instruction(
            module,
            &module.functions[function].params,
            body,
            inst,
        ))
    }
}

/// One instruction, for an error message.
pub fn instruction(module: &Module, params: &[Param], body: &Body, id: InstId) -> String {
    fragment(module, |printer| {
        printer.locals = names::Locals::new(module.cx, params, body);
        printer.instruction(body, id);
    })
}

/// A constant and its type, for an error message.
pub fn constant(module: &Module, id: ConstId) -> String {
    fragment(module, |printer| printer.typed_constant(id))
}

/// The definition of a variable, for an error message.
pub fn variable(module: &Module, id: super::GlobalId) -> String {
    fragment(module, |printer| printer.variable(id, &printer.module.globals[id])).trim_end().to_owned()
}

/// A type, for an error message.
pub fn ty(module: &Module, ty: TypeId) -> String {
    fragment(module, |printer| printer.ty(ty))
}

fn fragment(module: &Module, print: impl FnOnce(&mut Printer)) -> String {
    /// Constants that share their parts can be exponentially longer as text than in their file.
    const MESSAGE_BYTES: usize = 4096;
    let dialect = Dialect::default();
    let mut printer = Printer { limit: MESSAGE_BYTES, ..Printer::new(module, &dialect) };
    print(&mut printer);
    printer.out
}

struct Printer<'m, 'cx> {
    module: &'m Module<'cx>,
    cx: &'cx Context,
    dialect: &'m Dialect,
    is_dump: bool,
    out: String,
    /// The length of the output from which on lists are cut short.
    limit: usize,
    globals: names::Globals,
    locals: names::Locals,
    structs: types::StructNames,
    slots: metadata::Slots,
    /// The attribute groups, by their text.
    groups: FxHashMap<String, usize>,
    group_of: FxHashMap<&'m AttributeSet, usize>,
}

impl<'m, 'cx> Printer<'m, 'cx> {
    fn new(module: &'m Module<'cx>, dialect: &'m Dialect) -> Self {
        Self {
            module,
            cx: module.cx,
            dialect,
            is_dump: false,
            out: String::new(),
            limit: usize::MAX,
            globals: names::Globals::new(module),
            locals: names::Locals::default(),
            structs: types::StructNames::default(),
            slots: metadata::Slots::default(),
            groups: FxHashMap::default(),
            group_of: FxHashMap::default(),
        }
    }

    fn text(&mut self, text: &str) {
        self.out.push_str(text);
    }

    fn text_if(&mut self, condition: bool, text: &str) {
        if condition {
            self.text(text);
        }
    }

    /// Prints items with commas between them.
    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut print: impl FnMut(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            self.text_if(index > 0, ", ");
            if self.out.len() > self.limit {
                return self.text("...");
            }
            print(self, item);
        }
    }

    /// Prints bytes between double quotes, with LLVM's escapes.
    fn quoted(&mut self, bytes: impl AsRef<[u8]>) {
        _ = names::write_quoted(&mut self.out, bytes.as_ref());
    }

    /// What `print` prints, which does not reach the output.
    fn capture(&mut self, print: impl FnOnce(&mut Self)) -> String {
        let start = self.out.len();
        print(self);
        self.out.split_off(start)
    }
}
