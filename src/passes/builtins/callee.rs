//! Decides, once for each declared function, which built-in it is.

use spirv::Op;

use crate::ir::{Context, Function, TypeId};
use crate::mapping::builtins::{self, Affixes, Builtin, FriendlyName, Shape, Variable};
use crate::mapping::mangling::{CType, Signature, demangle};
use crate::spirv::grammar::OperandQuantifier;

/// The namespace in which OpenCL C++ declares the functions of OpenCL C and the instructions.
const OPENCL_CPP_SCOPE: [&str; 2] = ["cl", "__spirv"];

/// A declared function that is a built-in.
pub struct Callee {
    pub target: Target,
    /// What its mangled name says, if it has one.
    pub params: Vec<CType>,
    pub unsigned_result: bool,
    /// The type of the struct that it returns through its first parameter.
    pub struct_result: Option<TypeId>,
}

#[derive(Clone, Copy)]
pub enum Target {
    OpenCl(&'static Builtin, Affixes),
    Friendly(FriendlyName),
    /// Reads a `BuiltIn`. With a value, OpenCL C's rule for dimensions that are out of range applies.
    Variable {
        builtin: u32,
        out_of_range: Option<u64>,
    },
    /// Makes a constant with this instruction.
    Constant(Op),
}

impl Callee {
    pub fn of(cx: &Context, function: &Function) -> Option<Self> {
        let symbol = cx.name_text(function.name);
        if !function.is_declaration() || symbol.starts_with("llvm.") {
            return None;
        }
        let struct_result = cx[function.attributes].param(0).ty("sret");
        let arity = function.signature(cx).params.len().saturating_sub(struct_result.is_some().into());
        let Some(Signature { scope, name, result, params }) = demangle(symbol) else {
            // LLVM makes a name unique with `.1` and so on.
            let name = symbol.split('.').next()?;
            let target = friendly(name).or_else(|| opencl(name, None, arity))?;
            return Some(Self { target, params: Vec::new(), unsigned_result: false, struct_result });
        };
        let target = if scope.is_empty() {
            friendly(name).or_else(|| opencl(name, Some(&params), arity))?
        } else if scope == OPENCL_CPP_SCOPE {
            friendly(&name.replacen("Op", "__spirv_", 1)).or_else(|| friendly(&format!("__spirv_ocl_{name}")))?
        } else {
            return None;
        };
        Some(Self { target, params, unsigned_result: result.is_some_and(|ty| ty.is_unsigned()), struct_result })
    }

    pub fn is_unsigned(&self, param: usize) -> bool {
        self.params.get(param).is_some_and(CType::is_unsigned)
    }
}

fn friendly(name: &str) -> Option<Target> {
    match name.strip_prefix("__spirv_")?.split('_').next()? {
        "SpecConstant" => Some(Target::Constant(Op::SpecConstant)),
        "SpecConstantComposite" => Some(Target::Constant(Op::SpecConstantComposite)),
        "ConstantComposite" => Some(Target::Constant(Op::ConstantComposite)),
        _ => match builtins::variable_named(name) {
            Some(builtin) => Some(Target::Variable { builtin, out_of_range: None }),
            None => FriendlyName::parse(name).map(Target::Friendly),
        },
    }
}

/// `params` is `None` if the name is not mangled.
fn opencl(name: &str, params: Option<&[CType]>, arity: usize) -> Option<Target> {
    if params.is_some()
        && let Some(&Variable { builtin, out_of_range, .. }) = Variable::ALL.iter().find(|row| row.function == name)
    {
        return (arity == out_of_range.is_some().into()).then_some(Target::Variable { builtin, out_of_range });
    }
    builtins::rows().find_map(|row| {
        let affixes = Affixes::parse(row.name, name).filter(|_| !name.is_empty())?;
        let fits = params.map_or(!row.is_mangled(), |params| row.class.admits(params)) && takes(row, arity);
        fits.then_some(Target::OpenCl(row, affixes))
    })
}

/// Whether so many arguments give the instruction its operands. Other shapes look at the arguments themselves.
fn takes(row: &Builtin, arity: usize) -> bool {
    if !matches!(row.shape, Shape::Direct | Shape::Elementwise | Shape::BitCount | Shape::Offset(_)) {
        return true;
    }
    let (listed, grammar) = (row.arguments().count(), builtins::inputs(row.op));
    let required = grammar.iter().filter(|operand| operand.quantifier == OperandQuantifier::One).count();
    arity >= listed && (required..=grammar.len()).contains(&(arity + row.operands.len() - listed))
}
