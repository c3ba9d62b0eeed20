//! LLVM's intrinsics: which there are, their signatures, and how they have changed.
//!
//! `table` has a row for each [`Intrinsic`]. A function whose name starts with `llvm.` knows which one it is, so
//! passes match on the enum and never on a name. The IR holds only the current form of each: readers call
//! [`upgrade`], and the writer of LLVM IR goes back to the [`Form`] of an older release by the same rows.

mod names;
mod nvvm;
mod operands;
mod signature;
mod table;
#[cfg(test)]
mod tests;
mod upgrade;

pub use signature::{Pattern, Prototype};
pub use table::Intrinsic;
pub use upgrade::upgrade;

use super::*;

/// What the table says of an intrinsic.
#[derive(Clone, Copy)]
struct Row {
    /// `None` for a family, whose members differ.
    prototype: Option<Prototype>,
    first_release: u32,
    /// The oldest first.
    former: &'static [Former],
    unconstrained: Option<Unconstrained>,
}

/// What an intrinsic was before a release of LLVM. It had today's name and signature unless others are given.
#[derive(Clone, Copy)]
struct Former {
    before: u32,
    name: Option<&'static str>,
    prototype: Option<Prototype>,
    arguments: Option<OldArguments>,
}

/// How the arguments of an older form differ from today's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OldArguments {
    /// The size of the variable came first.
    SizeFirst,
    /// The alignment of the argument at this index followed it, and was no attribute.
    AlignmentAfter(usize),
    /// The last argument, a pointer, was missing.
    NoLastPointer,
    /// A negative offset stood for a splice to the right.
    SignedOffset,
}

/// An intrinsic as one release of LLVM has it.
#[derive(Clone, Copy)]
pub struct Form {
    /// Without the types at its end.
    pub name: &'static str,
    pub prototype: Prototype,
    pub arguments: Option<OldArguments>,
}

/// What one of `llvm.experimental.constrained.*` is without its rounding mode and its exceptions.
#[derive(Clone, Copy)]
pub enum Unconstrained {
    Instruction(Op),
    /// An `fcmp`, whose predicate is a metadata string.
    Comparison,
    Call(Intrinsic),
}

impl Intrinsic {
    /// The first release of LLVM that has it in some form; 0 if every one that can be written does.
    pub fn first_release(self) -> u32 {
        self.row().first_release
    }

    pub fn unconstrained(self) -> Option<Unconstrained> {
        self.row().unconstrained
    }

    /// Today's form. `None` for a family.
    pub fn form(self) -> Option<Form> {
        Some(Form { name: self.name(), prototype: self.row().prototype?, arguments: None })
    }

    /// The form that it had in `release`, if it has changed since.
    pub fn old_form(self, release: u32) -> Option<Form> {
        self.form_of(self.row().former.iter().find(|former| release < former.before)?)
    }

    fn form_of(self, former: &Former) -> Option<Form> {
        let prototype = former.prototype.or(self.row().prototype)?;
        Some(Form { name: former.name.unwrap_or(self.name()), prototype, arguments: former.arguments })
    }

    pub fn is_lifetime_marker(self) -> bool {
        matches!(self, Self::LifetimeStart | Self::LifetimeEnd)
    }

    /// Whether its arguments are a target, a source and a length in bytes.
    pub fn copies_bytes(self) -> bool {
        matches!(self, Self::Memcpy | Self::MemcpyInline | Self::Memmove)
    }

    /// Whether its arguments are a target, a source or a byte, and a length in bytes.
    pub fn writes_bytes(self) -> bool {
        self.copies_bytes() || matches!(self, Self::Memset | Self::MemsetInline)
    }

    pub fn is_masked_access(self) -> bool {
        use Intrinsic::*;
        matches!(self, MaskedLoad | MaskedStore | MaskedGather | MaskedScatter | MaskedExpandLoad | MaskedCompressStore)
    }
}

impl Module<'_> {
    /// The intrinsic that an instruction calls.
    #[inline]
    pub fn called_intrinsic(&self, inst: &Inst) -> Option<Intrinsic> {
        self.functions[self.callee(inst)?].intrinsic
    }

    /// The overload of an intrinsic that has this function type, which is declared if it is missing.
    pub fn declare_intrinsic(&mut self, intrinsic: Intrinsic, ty: TypeId) -> FunctionId {
        let cx = self.cx;
        let fits = |module: &Self, id| module.functions.contains(id) && cx.same_shape(module.functions[id].ty, ty);
        if let Some(&known) = self.overloads.get(&(intrinsic, ty)).filter(|&&known| fits(self, known)) {
            return known;
        }
        let name = cx.symbol(&intrinsic.symbol(cx, ty));
        let named = self.find_function(name).filter(|&id| fits(self, id));
        let id = named.unwrap_or_else(|| self.functions.push(Function::new(cx, Some(name), ty)));
        self.overloads.insert((intrinsic, ty), id);
        id
    }
}

impl Builder<'_, '_> {
    /// Calls the overload of an intrinsic that these arguments and this type of result select.
    pub fn call_intrinsic(
        &mut self,
        module: &mut Module,
        intrinsic: Intrinsic,
        result: TypeId,
        arguments: &[Value],
    ) -> Value {
        let cx = self.cx;
        let params: smallvec::SmallVec<[TypeId; 4]> =
            arguments.iter().map(|&argument| cx.without_pointee(self.type_of(argument))).collect();
        let callee = module.declare_intrinsic(intrinsic, cx.function_type(cx.without_pointee(result), &params));
        self.call(module, callee, arguments)
    }

    /// Gives the first arguments of a call these alignments, of which 0 is none, as its only attributes.
    pub fn align_arguments(&mut self, call: Value, alignments: &[u32]) {
        if let Some(Op::Call { attributes, .. }) = call.as_inst().map(|id| &mut self.body[id].op) {
            *attributes = self.cx.edit_attributes(AttributesId::default(), |attributes| {
                for (index, &align) in alignments.iter().enumerate().filter(|&(_, &align)| align != 0) {
                    attributes.param_mut(index).add(Attribute::Int("align", align.into()));
                }
            });
        }
    }
}
