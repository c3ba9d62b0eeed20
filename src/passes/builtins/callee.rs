//! Decides, once for each declared function, which built-in it is.

use spirv::Op;

use super::overloads;
use crate::ir::{Context, Flags, Function, Intrinsic, TypeId};
use crate::mapping::builtins::{self, Affixes, Builtin, FriendlyName, SpvIntrinsic, Variable};
use crate::mapping::mangling::{CType, Signature, demangle};

/// The namespace in which OpenCL C++ declares the functions of OpenCL C and the instructions.
const OPENCL_CPP_SCOPE: [&str; 2] = ["cl", "__spirv"];

/// A declared function that is a built-in.
pub struct Callee {
    pub kind: CalleeKind,
    /// What its mangled name says, if it has one.
    pub params: Vec<CType>,
    pub unsigned_result: bool,
    /// The type of the struct that it returns through its first parameter.
    pub struct_result: Option<TypeId>,
    /// The fast-math flags that every call of it has.
    pub flags: Flags,
}

#[derive(Clone, Copy)]
pub enum CalleeKind {
    OpenCl(&'static Builtin, Affixes),
    Friendly(FriendlyName),
    /// Reads a `BuiltIn`. With a value, OpenCL C's rule for dimensions that are out of range applies.
    Variable {
        builtin: u32,
        out_of_range: Option<u64>,
    },
    /// Makes a constant with this instruction.
    Constant(Op),
    Intrinsic(SpvIntrinsic),
}

impl Callee {
    pub fn of(cx: &Context, function: &Function) -> Option<Self> {
        let symbol = cx.name_text(function.name);
        if !function.is_declaration() || function.intrinsic.is_some_and(|family| family != Intrinsic::Spv) {
            return None;
        }
        let struct_result = cx[function.attributes].param(0).ty("sret");
        let signature = function.signature(cx);
        let types = signature.params.get(struct_result.is_some().into()..)?;
        let fits = |row: &Builtin| overloads::fits(cx, row, signature.result, types);
        let (kind, params, result) = match demangle(symbol) {
            _ if function.intrinsic.is_some() => {
                (CalleeKind::Intrinsic(SpvIntrinsic::named(Intrinsic::Spv.member(symbol))?), Vec::new(), None)
            }
            Some(Signature { scope, name, result, params }) if scope.is_empty() => {
                (friendly(name).or_else(|| opencl(name, Some(&params), types.len(), fits))?, params, result)
            }
            Some(Signature { scope, name, result, params }) if scope == OPENCL_CPP_SCOPE => {
                let core = name.strip_prefix("Op").map(|name| format!("__spirv_{name}"));
                (friendly(&core.unwrap_or_else(|| format!("__spirv_ocl_{name}")))?, params, result)
            }
            Some(_) => return None,
            None => {
                // LLVM makes a name unique with `.1` and so on.
                let name = symbol.split('.').next()?;
                (friendly(name).or_else(|| opencl(name, None, types.len(), fits))?, Vec::new(), None)
            }
        };
        let unsigned_result = result.is_some_and(|ty| ty.is_unsigned());
        Some(Self { kind, params, unsigned_result, struct_result, flags: implied_flags(cx, function) })
    }

    pub fn is_unsigned(&self, param: usize) -> bool {
        self.params.get(param).is_some_and(CType::is_unsigned)
    }
}

/// The classes of values that `nofpclass` rules out for the result and for every float parameter.
fn implied_flags(cx: &Context, function: &Function) -> Flags {
    const NANS: u64 = 0x3;
    const INFINITIES: u64 = 0x204;
    let (signature, attributes) = (function.signature(cx), &cx[function.attributes]);
    let floats = signature.params.iter().enumerate().filter(|&(_, &ty)| cx.float_kind(ty).is_some());
    let sets = floats.map(|(index, _)| attributes.param(index)).chain([&attributes.result]);
    let excluded = sets.fold(u64::MAX, |all, set| all & set.int("nofpclass").unwrap_or(0));
    let flags = [(NANS, Flags::NO_NANS), (INFINITIES, Flags::NO_INFS)];
    flags.into_iter().filter(|&(class, _)| excluded & class == class).map(|(_, flag)| flag).collect()
}

fn friendly(name: &str) -> Option<CalleeKind> {
    match name.strip_prefix("__spirv_")?.split('_').next()? {
        "SpecConstant" => Some(CalleeKind::Constant(Op::SpecConstant)),
        "SpecConstantComposite" => Some(CalleeKind::Constant(Op::SpecConstantComposite)),
        "ConstantComposite" => Some(CalleeKind::Constant(Op::ConstantComposite)),
        _ => match builtins::variable_named(name) {
            Some(builtin) => Some(CalleeKind::Variable { builtin, out_of_range: None }),
            None => FriendlyName::parse(name).map(CalleeKind::Friendly),
        },
    }
}

/// `params` is `None` if the name is not mangled.
fn opencl(name: &str, params: Option<&[CType]>, arity: usize, fits: impl Fn(&Builtin) -> bool) -> Option<CalleeKind> {
    if params.is_some()
        && let Some(&Variable { builtin, out_of_range, .. }) = Variable::ALL.iter().find(|row| row.function == name)
    {
        return (arity == usize::from(out_of_range.is_some()))
            .then_some(CalleeKind::Variable { builtin, out_of_range });
    }
    builtins::rows().find_map(|row| {
        let affixes = Affixes::parse(row.name, name).filter(|_| !name.is_empty())?;
        let has_class = params.map_or(!row.is_mangled(), |params| row.class.admits(params));
        (has_class && fits(row)).then_some(CalleeKind::OpenCl(row, affixes))
    })
}
