//! Calls of NVVM intrinsics, of libdevice and of CUDA's own functions, rewritten with OpenCL's built-ins.
//!
//! Each family of functions has a file with a table of [`Row`]s, which say what a declaration means, by its
//! name and signature.

mod conversions;
mod emitter;
mod instructions;
mod integers;
mod math;
mod memory;
mod printf;
mod strings;
mod threads;
mod warps;

use self::emitter::{CallSite, Declared};
use crate::error::{Error, ErrorKind, Result, bail};
use crate::ir::*;
use crate::mapping::mangling::{CType, base_name, demangle};
use crate::passes::rewrite_function;

pub use memory::copy_bytes;

/// Builds what a call means, and returns its result.
type Expand = fn(&mut CallSite) -> Result<Option<Value>>;

struct Row {
    /// Names without `llvm.`, `__nv_` or `__`, between spaces. A final `*` stands for anything.
    names: &'static str,
    /// A letter for each parameter: `f` a float of the first one's type, `i` an integer, `p` a pointer, `n` a
    /// number, `=` the type of the parameter before it. A lone `*` leaves the checking to `expand`.
    params: &'static str,
    expand: Expand,
}

const fn row(names: &'static str, params: &'static str, expand: Expand) -> Row {
    Row { names, params, expand }
}

const TABLES: [&[Row]; 8] = [
    threads::ROWS,
    warps::ROWS,
    memory::ROWS,
    printf::ROWS,
    math::ROWS,
    integers::ROWS,
    conversions::ROWS,
    instructions::ROWS,
];

/// The families of functions that have no counterpart, by the starts of their names.
const REFUSED: [(&str, &str); 7] = [
    ("tensor cores are", "nvvm.mma nvvm.wmma nvvm.wgmma nvvm.tcgen05 nvvm.ldmatrix nvvm.stmatrix"),
    ("asynchronous copies are", "nvvm.cp. nvvm.mbarrier nvvm.st.bulk"),
    (
        "textures and surfaces are",
        "nvvm.tex nvvm.tld4 nvvm.txq nvvm.suld nvvm.sust nvvm.suq nvvm.istypep tex1D tex2D tex3D texCubemap \
         tex_surf itex isurf surf1D surf2D surf3D surfCubemap",
    ),
    (
        "a launch from the device is",
        "cudaLaunch cudaGetParameterBuffer cudaPushCallConfiguration cudaConfigureCall cudaCDP",
    ),
    ("a cooperative launch, which can synchronise the whole grid, is", "nvvm.read.ptx.sreg.envreg"),
    (
        "a barrier for a part of the block is",
        "nvvm.barrier.cta.arrive nvvm.barrier.cta.sync.count nvvm.barrier.cta.sync.aligned.count",
    ),
    ("dynamic allocation (malloc, free, new, delete) is", "_Znw _Zna _Zdl _Zda malloc free"),
];

/// What a declaration means.
#[derive(Clone, Copy)]
struct Meaning<'cx> {
    expand: Expand,
    name: &'cx str,
    /// Whether its mangled name says that it works on unsigned integers.
    unsigned: bool,
}

fn short_name(symbol: &str) -> &str {
    let name = if symbol.starts_with("_ZN") {
        demangle(symbol).map_or(symbol, |signature| signature.name)
    } else {
        base_name(symbol)
    };
    ["llvm.", "__nv_", "__"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name)
}

pub fn check_not_refused(module: &Module, callee: FunctionId) -> Result<()> {
    let symbol = module.function_name(callee);
    if module.functions[callee].is_declaration()
        && let name = short_name(symbol)
        && let Some((what, _)) =
            REFUSED.iter().find(|(_, starts)| starts.split(' ').any(|start| name.starts_with(start)))
    {
        bail!(Unsupported, "{what} not supported: @{symbol}");
    }
    Ok(())
}

fn meaning<'cx>(module: &Module<'cx>, id: FunctionId) -> Option<Meaning<'cx>> {
    let (symbol, params) = (module.function_name(id), &module.functions[id].signature(module.cx).params);
    let demangled = demangle(symbol);
    if demangled.as_ref().is_some_and(|signature| !matches!(signature.scope[..], [] | ["std"])) {
        return None;
    }
    let unsigned = demangled.is_some_and(|signature| signature.params.iter().any(CType::is_unsigned));
    let name = memory::without_scope(short_name(symbol));
    // C names the `float` version with a final `f`, and libdevice some `double` ones with a `d`.
    [Some(name), name.strip_suffix(['f', 'd'])].into_iter().flatten().find_map(|name| {
        let matches =
            |pattern: &str| pattern.strip_suffix('*').map_or(pattern == name, |start| name.starts_with(start));
        let mut rows = TABLES.into_iter().flatten();
        let row = rows.find(|row| row.names.split(' ').any(matches) && fits(module.cx, row.params, params))?;
        Some(Meaning { expand: row.expand, name, unsigned })
    })
}

fn fits(cx: &Context, letters: &str, params: &[TypeId]) -> bool {
    if letters == "*" {
        return true;
    }
    letters.len() == params.len()
        && letters.bytes().zip(params).enumerate().all(|(index, (letter, &ty))| match (letter, &cx[ty]) {
            (b'f', Type::Float(_)) => ty == params[0],
            (b'i', Type::Int(_)) | (b'p', Type::Pointer { .. }) | (b'n', Type::Int(_) | Type::Float(_)) => true,
            (b'=', _) => ty == params[index - 1],
            _ => false,
        })
}

fn is_ordinary_intrinsic(function: &Function) -> bool {
    !matches!(function.intrinsic, None | Some(Intrinsic::Nvvm | Intrinsic::Ptx | Intrinsic::Cuda))
}

pub fn translate(module: &mut Module, calls: &CallGraph) -> Result<()> {
    // `Some(None)` is a function that must be translated, and has no meaning.
    let mut meanings = SideTable::<FunctionId, Option<Option<Meaning>>>::default();
    for (id, function) in module.functions.iter() {
        if function.is_declaration() && !is_ordinary_intrinsic(function) {
            meanings[id] = Some(meaning(module, id));
        }
    }
    let mut declared = Declared::default();
    for &function in &calls.bottom_up {
        let wanted = |module: &Module, inst: &Inst| module.callee(inst).is_some_and(|id| meanings[id].is_some());
        rewrite_function(module, function, wanted, |module, builder, id| {
            let Some(callee) = module.callee(&builder.body[id]) else { return Ok(Rewrite::Keep) };
            let symbol = module.function_name(callee);
            let Meaning { expand, name, unsigned } = meanings[callee].flatten().ok_or_else(|| unknown(symbol))?;
            let (arguments, ty) = (builder.body[id].arguments().to_vec(), builder.body[id].ty);
            let mut call = CallSite { module, builder, declared: &mut declared, symbol, name, unsigned, arguments, ty };
            let result = expand(&mut call)?;
            call.finish(result)
        })?;
        module.with_body(function, |module, body| memory::widen_cluster_scopes(module.cx, body));
    }
    Ok(())
}

fn unknown(symbol: &str) -> Error {
    let message = match Intrinsic::of_symbol(symbol).is_some() {
        true => format!("the intrinsic @{symbol} has no counterpart in OpenCL"),
        false => format!("the function @{symbol} is not defined, and has no counterpart in OpenCL"),
    };
    Error::new(ErrorKind::Unsupported, message)
}
