//! Declares each built-in function once.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::ir::*;
use crate::mapping::mangling::{CType, NameFamily, Spelling, mangle};
use crate::options::AddressSpaceMap;

/// The name of a built-in, before it is mangled.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Name {
    pub text: Symbol,
    pub mangling: Option<NameFamily>,
    pub effects: Effects,
}

/// What an optimiser may assume of a built-in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Effects {
    Unknown,
    /// Work-items must reach it together.
    Convergent,
    /// Its result depends on its arguments alone, unless one is a pointer.
    Pure,
    /// It reads a built-in variable.
    Variable,
    /// It ends its block.
    NoReturn,
    /// It takes any arguments after the first.
    Variadic,
}

pub type Params = SmallVec<[(TypeId, Spelling); 4]>;

#[derive(Default)]
pub struct Declarations {
    known: FxHashMap<(Name, TypeId, Params), FunctionId>,
    /// Names say the address spaces that pointers will have in the end.
    pub address_spaces: AddressSpaceMap,
}

impl Declarations {
    /// The function of this name and these types. For a struct result, the first parameter is where it goes.
    ///
    /// It has a body if the module itself exports a function of that name.
    pub fn get(
        &mut self,
        module: &mut Module,
        name: Name,
        result: TypeId,
        params: &[(TypeId, Spelling)],
    ) -> FunctionId {
        let declare = || declare(module, name, result, params, &self.address_spaces);
        *self.known.entry((name, result, params.into())).or_insert_with(declare)
    }
}

fn declare(
    module: &mut Module,
    name: Name,
    result: TypeId,
    params: &[(TypeId, Spelling)],
    spaces: &AddressSpaceMap,
) -> FunctionId {
    let cx = module.cx;
    let returns_struct = cx.fields(result).is_some();
    let symbol = name.mangling.map_or(name.text, |family| {
        let mangled = params.iter().skip(returns_struct.into());
        let types: Vec<CType> =
            mangled.map(|&(ty, spelling)| CType::from_ir(cx, ty, spelling, family).moved(spaces)).collect();
        cx.symbol(&mangle(&cx[name.text], &types))
    });
    let types = params.iter().map(|&(ty, spelling)| match cx[ty] {
        Type::Pointer { space, .. } if spelling.contains(Spelling::VOID) => cx.pointer_to(TypeId::I8, space),
        _ => ty,
    });
    let ty = cx.intern_type(Type::Function(Signature {
        result: if returns_struct { TypeId::VOID } else { result },
        params: types.collect(),
        variadic: name.effects == Effects::Variadic,
    }));
    if let Some(id) = module.find_function(symbol) {
        let existing = &mut module.functions[id];
        if existing.linkage.is_local() {
            // The module's own function need not do what the built-in does, and may even use it.
            existing.name = Some(cx.symbol(&format!("{}.local", &cx[symbol])));
        } else if cx.same_shape(existing.ty, ty) {
            return id;
        }
    }
    let takes_pointer = params.iter().any(|&(ty, _)| cx.is_pointer(ty));
    let flags: &[&'static str] = match name.effects {
        Effects::Convergent => &["convergent", "nounwind"],
        Effects::Pure if !takes_pointer => &["nounwind", "readnone"],
        Effects::Variable => &["nounwind", "readnone", "willreturn"],
        Effects::NoReturn => &["noreturn", "nounwind"],
        _ => &["nounwind"],
    };
    let function = AttributeSet(flags.iter().map(|&flag| Attribute::Flag(flag)).collect());
    let mut attributes = Attributes { function, ..Attributes::default() };
    if returns_struct {
        attributes.param_mut(0).add(Attribute::Type("sret", result));
    }
    let attributes = cx.intern_attributes(attributes);
    let mut declaration = Function { attributes, ..Function::new(cx, Some(symbol), ty) };
    // These have the default convention in Khronos's translator.
    if cx[symbol].starts_with("__get_kernel_") || &cx[symbol] == "__translate_sampler_initializer" {
        declaration.convention = CallingConvention::C;
    }
    module.functions.push(declaration)
}
