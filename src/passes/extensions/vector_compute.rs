//! `SPV_INTEL_vector_compute`: the `"VC*"` attributes of functions, parameters and variables, both ways.

use spirv::{Decoration as Kind, ExecutionMode as Mode, FPDenormMode, FPOperationMode, FPRoundingMode};

use crate::error::{Error, Result, bail};
use crate::grammar::{self, Extension, OperandKind};
use crate::ir::*;
use crate::mapping::availability::is_available;
use crate::options::Options;

/// Attributes and their tokens. A token's literal, if it has one, is the attribute's value.
struct Rows(OperandKind, &'static [(&'static str, u32)]);

const FUNCTION: Rows = Rows(
    OperandKind::Decoration,
    &[
        ("VCFunction", Kind::VectorComputeFunctionINTEL as u32),
        ("VCStackCall", Kind::StackCallINTEL as u32),
        ("VCSIMTCall", Kind::SIMTCallINTEL as u32),
        ("VCCallable", Kind::VectorComputeCallableFunctionINTEL as u32),
    ],
);
const KERNEL: Rows = Rows(
    OperandKind::ExecutionMode,
    &[
        ("VCSLMSize", Mode::SharedLocalMemorySizeINTEL as u32),
        ("VCNamedBarrierCount", Mode::NamedBarrierCountINTEL as u32),
    ],
);
const PARAMETER: Rows = Rows(
    OperandKind::Decoration,
    &[("VCArgumentIOKind", Kind::FuncParamIOKindINTEL as u32), ("VCMediaBlockIO", Kind::MediaBlockIOINTEL as u32)],
);
const VARIABLE: Rows = Rows(
    OperandKind::Decoration,
    &[
        ("VCGlobalVariable", Kind::VectorComputeVariableINTEL as u32),
        ("VCByteOffset", Kind::GlobalVariableOffsetINTEL as u32),
        ("VCVolatile", Kind::Volatile as u32),
    ],
);

/// On a scalar that stands for a vector of one lane, or on a pointer to one, with the number of indirections.
const SINGLE_ELEMENT: (&str, u32) = ("VCSingleElementVector", Kind::SingleElementVectorINTEL as u32);

/// A bit field, which a kernel says with execution modes and another function with decorations.
const FLOAT_CONTROL: &str = "VCFloatControl";

/// One value of one field of [`FLOAT_CONTROL`].
struct FloatSetting {
    /// For floats of 64, 32 and 16 bits: the field, and its value.
    fields: [(u32, u32); 3],
    mode: Mode,
    decoration: (Kind, u32),
}

const WIDTHS: [u32; 3] = [64, 32, 16];
const ROUNDING: u32 = 0x30;
const ALTERNATIVE: u32 = 1;

const fn rounding(value: u32, mode: Mode, rounding: FPRoundingMode) -> FloatSetting {
    FloatSetting {
        fields: [(ROUNDING, value); 3],
        mode,
        decoration: (Kind::FunctionRoundingModeINTEL, rounding as u32),
    }
}

const fn denormals(kept: u32, mode: Mode, denormals: FPDenormMode) -> FloatSetting {
    let fields = [(1 << 6, kept << 6), (1 << 7, kept << 7), (1 << 10, kept << 10)];
    FloatSetting { fields, mode, decoration: (Kind::FunctionDenormModeINTEL, denormals as u32) }
}

const fn operations(value: u32, mode: Mode, operations: FPOperationMode) -> FloatSetting {
    FloatSetting {
        fields: [(ALTERNATIVE, value); 3],
        mode,
        decoration: (Kind::FunctionFloatingPointModeINTEL, operations as u32),
    }
}

const FLOAT_SETTINGS: [FloatSetting; 8] = [
    rounding(0x00, Mode::RoundingModeRTE, FPRoundingMode::RTE),
    rounding(0x10, Mode::RoundingModeRTPINTEL, FPRoundingMode::RTP),
    rounding(0x20, Mode::RoundingModeRTNINTEL, FPRoundingMode::RTN),
    rounding(0x30, Mode::RoundingModeRTZ, FPRoundingMode::RTZ),
    denormals(0, Mode::DenormFlushToZero, FPDenormMode::FlushToZero),
    denormals(1, Mode::DenormPreserve, FPDenormMode::Preserve),
    operations(0, Mode::FloatingPointModeIEEEINTEL, FPOperationMode::IEEE),
    operations(1, Mode::FloatingPointModeALTINTEL, FPOperationMode::ALT),
];

/// For each setting at each width: its field, its value, and the token that says it of such a function.
fn float_tokens(is_kernel: bool) -> impl Iterator<Item = (u32, u32, Enumerant)> {
    FLOAT_SETTINGS.iter().flat_map(move |setting| {
        WIDTHS.into_iter().zip(setting.fields).map(move |(width, (field, value))| match setting.decoration {
            _ if is_kernel => (field, value, Enumerant::with_literals(setting.mode as u32, &[width])),
            (kind, choice) => (field, value, Enumerant::with_literals(kind as u32, &[width, choice])),
        })
    })
}

pub fn lower(module: &mut Module, options: &Options) -> Result<()> {
    let cx = module.cx;
    if !options.allows(Extension::SPV_INTEL_vector_compute) {
        // Its other attributes are hints.
        let sets_modes = |function: &Function| {
            cx[function.attributes].function.string(cx, FLOAT_CONTROL).is_some_and(|control| control != "0")
        };
        return match module.functions.iter().find(|(_, function)| sets_modes(function)) {
            Some((id, _)) => Err(Error::requires_extension(Extension::SPV_INTEL_vector_compute, "")
                .in_function(module.function_name(id))),
            None => Ok(()),
        };
    }
    for (_, global) in module.globals.iter_mut() {
        VARIABLE.lower(cx, &global.attributes, &mut global.decorations)?;
        global.decorations.extend(lower_single_element(cx, &global.attributes, true)?);
    }
    for (_, function) in module.functions.iter_mut() {
        lower_function(cx, function, options).map_err(|error| error.in_function(cx.name_text(function.name)))?;
    }
    Ok(())
}

fn lower_function(cx: &Context, function: &mut Function, options: &Options) -> Result<()> {
    let (attributes, is_kernel) = (&cx[function.attributes], function.is_kernel());
    let signature = function.signature(cx);
    for (index, (param, &ty)) in function.params.iter_mut().zip(&signature.params).enumerate() {
        PARAMETER.lower(cx, attributes.param(index), &mut param.decorations)?;
        param.decorations.extend(lower_single_element(cx, attributes.param(index), cx.is_pointer(ty))?);
    }
    function.decorations.extend(lower_single_element(cx, &attributes.result, cx.is_pointer(signature.result))?);
    FUNCTION.lower(cx, &attributes.function, &mut function.decorations)?;
    let (kind, tokens) = if is_kernel {
        KERNEL.lower(cx, &attributes.function, &mut function.execution_modes)?;
        (OperandKind::ExecutionMode, &mut function.execution_modes)
    } else {
        (OperandKind::Decoration, &mut function.decorations)
    };
    let Some(control) = attributes.function.string(cx, FLOAT_CONTROL) else { return Ok(()) };
    let control = number(FLOAT_CONTROL, control)?;
    // A default may go unsaid where its extension is not allowed. The writer asks for those of the others.
    let is_said = |value: u32, token: &Enumerant| value != 0 || is_available(options, kind, token.kind);
    let set =
        float_tokens(is_kernel).filter(|(field, value, token)| control & field == *value && is_said(*value, token));
    tokens.extend(set.map(|(_, _, token)| token));
    Ok(())
}

fn lower_single_element(cx: &Context, attributes: &AttributeSet, is_pointer: bool) -> Result<Option<Decoration>> {
    let (key, kind) = SINGLE_ELEMENT;
    let Some(text) = attributes.string(cx, key) else { return Ok(None) };
    let indirections = (is_pointer && !text.is_empty()).then(|| number(key, text)).transpose()?;
    Ok(Some(Decoration::with_literals(kind, indirections.as_slice())))
}

fn raise_single_element(cx: &Context, decorations: &mut Vec<Decoration>, attributes: &mut AttributeSet) {
    let (key, kind) = SINGLE_ELEMENT;
    if let Some(found) = decorations.extract_if(.., |each| each.kind == kind).last() {
        attributes.add(Attribute::String(cx.symbol(key), cx.symbol(&found.literal(0).unwrap_or(0).to_string())));
    }
}

fn number(key: &str, text: &str) -> Result<u32> {
    text.parse().or_else(|_| bail!(InvalidLlvmModule, "the attribute {key:?} is {text:?}, which is not a number"))
}

pub fn raise(module: &mut Module, _options: &Options) -> Result<()> {
    let cx = module.cx;
    if !module.spirv.capabilities.contains(&(spirv::Capability::VectorComputeINTEL as u32)) {
        return Ok(());
    }
    for (_, global) in module.globals.iter_mut() {
        VARIABLE.raise(cx, &mut global.decorations, &mut global.attributes);
        raise_single_element(cx, &mut global.decorations, &mut global.attributes);
    }
    for (_, function) in module.functions.iter_mut() {
        function.attributes =
            cx.edit_attributes(function.attributes, |attributes| raise_function(cx, function, attributes));
    }
    Ok(())
}

fn raise_function(cx: &Context, function: &mut Function, attributes: &mut Attributes) {
    for (index, param) in function.params.iter_mut().enumerate() {
        PARAMETER.raise(cx, &mut param.decorations, attributes.param_mut(index));
        raise_single_element(cx, &mut param.decorations, attributes.param_mut(index));
    }
    raise_single_element(cx, &mut function.decorations, &mut attributes.result);
    FUNCTION.raise(cx, &mut function.decorations, &mut attributes.function);
    KERNEL.raise(cx, &mut function.execution_modes, &mut attributes.function);
    let is_kernel = function.is_kernel();
    let tokens = if is_kernel { &mut function.execution_modes } else { &mut function.decorations };
    let found = float_tokens(is_kernel)
        .filter_map(|(_, value, token)| tokens.extract_if(.., |each| *each == token).last().map(|_| value));
    if let Some(control) = found.reduce(|all, value| all | value) {
        attributes.function.add(Attribute::String(cx.symbol(FLOAT_CONTROL), cx.symbol(&control.to_string())));
    }
}

impl Rows {
    fn lower(&self, cx: &Context, attributes: &AttributeSet, tokens: &mut Vec<Enumerant>) -> Result<()> {
        for &(key, token) in self.1 {
            let Some(text) = attributes.string(cx, key) else { continue };
            let has_value = grammar::enumerant(self.0, token).is_some_and(|found| !found.parameters.is_empty());
            let value = has_value.then(|| number(key, text)).transpose()?;
            tokens.push(Enumerant::with_literals(token, value.as_slice()));
        }
        Ok(())
    }

    fn raise(&self, cx: &Context, tokens: &mut Vec<Enumerant>, attributes: &mut AttributeSet) {
        for &(key, token) in self.1 {
            if let Some(found) = tokens.extract_if(.., |each| each.kind == token).last() {
                let value = found.literal(0).map_or(String::new(), |value| value.to_string());
                attributes.add(Attribute::String(cx.symbol(key), cx.symbol(&value)));
            }
        }
    }
}
