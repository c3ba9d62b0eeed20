//! Variables at module scope.

use spirv::{Decoration, Op as Code};

use super::{Id, Reader, split};
use crate::error::{Result, bail};
use crate::ir::{AddressSpace, ConstId, Constant, Global, GlobalId, Linkage, Type, TypeId, UnnamedAddr};
use crate::spirv::words::Malformed;

/// The arrays that LLVM's linker joins.
const APPENDING: [&str; 4] = ["llvm.used", "llvm.compiler.used", "llvm.global_ctors", "llvm.global_dtors"];

/// What a variable still lacks. It waits, since variables may point to each other.
pub struct Initializer {
    global: GlobalId,
    id: Id,
    value: Option<Id>,
}

impl Reader<'_, '_> {
    /// The type that a variable holds, and the id of its initialiser.
    pub(super) fn variable_contents(&mut self, code: Code, ty: TypeId, words: &[u32]) -> Result<(TypeId, Option<Id>)> {
        let (held, rest) = match split::<1>(words)?.1 {
            rest if code == Code::Variable => (self.cx.pointee(ty), rest),
            [] => (Some(TypeId::I8), &[][..]),
            [held, rest @ ..] => (Some(self.ty(*held)?), rest),
        };
        match (held.filter(|_| self.cx.is_pointer(ty)), rest) {
            (None, _) => bail!(InvalidModule, "the type of a variable is not a pointer to what it holds"),
            (Some(held), [] | [_]) => Ok((held, rest.first().copied())),
            _ => Err(Malformed::ExtraOperand.into()),
        }
    }

    pub(super) fn define_global(&mut self, code: Code, id: Id, ty: TypeId, words: &[u32]) -> Result<ConstId> {
        let (held, value) = self.variable_contents(code, ty, words)?;
        let space = self.cx.address_space(ty).unwrap_or_default();
        let global = self.module.globals.push(Global::new(self.linked_name(id)?, held, space));
        self.outline.initializers.push(Initializer { global, id, value });
        Ok(self.cx.constant(ty, Constant::Global(global)))
    }

    pub(super) fn initialize_globals(&mut self) -> Result<()> {
        std::mem::take(&mut self.outline.initializers).into_iter().try_for_each(|initializer| {
            self.initialize(&initializer).map_err(|error| error.at_text(format!("the variable %{}", initializer.id)))
        })
    }

    fn initialize(&mut self, &Initializer { global, id, value }: &Initializer) -> Result<()> {
        let cx = self.cx;
        let given = value.map(|value| self.constant(value)).transpose()?;
        let constant = self.decoration(id, Decoration::Constant).is_some();
        let linkage = match self.linkage(id)?.map(|(_, kind)| kind) {
            _ if APPENDING.contains(&self.module.global_name(global)) => Linkage::Appending,
            None if self.decoration(id, Decoration::BuiltIn).is_some() => Linkage::External,
            None => Linkage::Internal,
            Some(Linkage::AvailableExternally) if given.is_none() => Linkage::External,
            Some(Linkage::External) if given.is_none() && !constant => Linkage::Common,
            Some(linkage) => linkage,
        };
        let exported = matches!(self.linkage(id)?, Some((_, Linkage::External)));
        let (align, decorations) = (self.alignment(id)?, self.decorations(id)?);

        let global = &mut self.module.globals[global];
        global.initializer = given.or_else(|| match linkage {
            Linkage::External if !exported => None,
            Linkage::Common => Some(cx.zero(global.ty)),
            _ if global.space == AddressSpace::LOCAL => Some(cx.poison(global.ty)),
            _ => Some(cx.zero(global.ty)),
        });
        if constant && matches!(cx[global.ty], Type::Array { element: TypeId::I8, .. }) {
            global.unnamed_addr = UnnamedAddr::Anywhere;
        }
        (global.linkage, global.constant, global.align, global.decorations) = (linkage, constant, align, decorations);
        Ok(())
    }
}
