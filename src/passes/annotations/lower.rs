//! Annotation calls and `llvm.global.annotations` to decorations.

use spirv::Decoration as D;

use super::{GLOBAL_ANNOTATIONS, METADATA_SECTION};
use crate::error::{Result, bail};
use crate::grammar::Extension;
use crate::ir::Intrinsic::{Annotation, PtrAnnotation, VarAnnotation};
use crate::ir::*;
use crate::mapping::annotations::{self, FPGA_REGISTER};
use crate::options::{Options, SpirvVersion};
use crate::passes::{add_decorations, rewrite_function};

pub fn lower(module: &mut Module, options: &Options) -> Result<()> {
    let mut lowering = Lowering { options, payloads: Vec::new() };
    lowering.global_annotations(module)?;

    let is_annotation = |intrinsic| matches!(intrinsic, VarAnnotation | PtrAnnotation | Annotation);
    let mut declarations = module.functions.ids();
    declarations.retain(|&id| module.functions[id].intrinsic.is_some_and(is_annotation));
    if !declarations.is_empty() {
        for function in module.functions.ids() {
            let wanted = |module: &Module, inst: &Inst| module.called_intrinsic(inst).is_some_and(is_annotation);
            rewrite_function(module, function, wanted, |module, builder, id| {
                match module.called_intrinsic(&builder.body[id]) {
                    Some(VarAnnotation) => lowering.variable(module, function, builder, id),
                    _ => lowering.value(module, builder, id),
                }
            })?;
        }
    }
    declarations.into_iter().for_each(|id| module.functions.remove(id));
    remove_payloads(module, lowering.payloads);
    Ok(())
}

struct Lowering<'o> {
    options: &'o Options,
    /// The strings and arguments of the annotations.
    payloads: Vec<ConstId>,
}

impl Lowering<'_> {
    /// The text of an annotation, from its operands after the first: the string, the file, the line, the arguments.
    fn text(&mut self, module: &Module, operands: impl Iterator<Item = Option<ConstId>>) -> Result<String> {
        let operands: Vec<Option<ConstId>> = operands.collect();
        self.payloads.extend(operands.iter().flatten());
        let Some(text) = operands.first().and_then(|&string| module.pointed_string(string?)) else {
            bail!(InvalidLlvmModule, "an annotation is not a constant string");
        };
        let arguments = operands.get(3).and_then(|&arguments| argument_texts(module, arguments?));
        Ok(String::from_utf8_lossy(&text).into_owned()
            + &arguments.map_or(String::new(), |texts| format!(": {}", texts.join(", "))))
    }

    fn call_text(&mut self, module: &Module, call: &Inst) -> Result<String> {
        self.text(module, call.arguments().iter().skip(1).map(|operand| operand.as_const()))
    }

    fn decorations(&self, module: &mut Module, text: &str) -> Vec<Decoration> {
        let mut decorations = annotations::parse(module.cx, text, self.options);
        if self.options.max_version < SpirvVersion::V1_4
            && decorations.pop_if(|last| last.kind == D::UserSemantic as u32).is_some()
        {
            module.warnings.push(format!("the annotation {text:?} is dropped: keeping text needs SPIR-V 1.4"));
        }
        decorations
    }

    fn global_annotations(&mut self, module: &mut Module) -> Result<()> {
        let cx = module.cx;
        let Some((list, _)) = module.globals.iter().find(|&(id, _)| module.global_name(id) == GLOBAL_ANNOTATIONS)
        else {
            return Ok(());
        };
        module.globals.remove(list);
        for entry in module.globals[list].initializer.into_iter().flat_map(|entries| cx[entries].parts()) {
            let text = self.text(module, cx[entry].parts().skip(1).map(Some))?;
            let decorations = self.decorations(module, &text);
            match cx[entry].parts().next().and_then(|subject| decorations_of_constant(module, subject)) {
                Some(known) => add_decorations(known, decorations),
                None => bail!(InvalidLlvmModule, "the annotation {text:?} is of neither a function nor a variable"),
            }
        }
        Ok(())
    }

    fn variable(
        &mut self,
        module: &mut Module,
        function: FunctionId,
        builder: &mut Builder,
        id: InstId,
    ) -> Result<Rewrite> {
        let text = self.call_text(module, &builder.body[id])?;
        let decorations = self.decorations(module, &text);
        let known = match builder.body.strip_pointer_casts(builder.cx, builder.body[id].operands[1]) {
            Value::Inst(variable) => Some(&mut builder.body[variable].extras_mut().decorations),
            Value::Param(index) => Some(&mut module.functions[function].params[index as usize].decorations),
            other => other.as_const().and_then(|constant| decorations_of_constant(module, constant)),
        };
        let Some(known) = known else { bail!(InvalidLlvmModule, "the annotation {text:?} is not of a variable") };
        add_decorations(known, decorations);
        Ok(Rewrite::Remove)
    }

    /// The annotation of a pointer or an integer becomes a copy of it.
    fn value(&mut self, module: &mut Module, builder: &mut Builder, id: InstId) -> Result<Rewrite> {
        let cx = builder.cx;
        let text = self.call_text(module, &builder.body[id])?;
        let (op, decorations) = if text == FPGA_REGISTER && self.options.allows(Extension::SPV_INTEL_fpga_reg) {
            (spirv::Op::FPGARegALTERA, Vec::new())
        } else {
            (spirv::Op::CopyObject, self.decorations(module, &text))
        };
        let call = &mut builder.body[id];
        // A declaration with typed pointers says what is annotated; an opaque one takes bytes, as it always did.
        let declared = match call.op {
            Op::Call { signature, .. } => cx.signature(signature).and_then(|signature| cx.pointee(signature.result)),
            _ => None,
        };
        if let Some(space) = cx.address_space(call.ty) {
            call.ty = cx.pointer_to(declared.unwrap_or(TypeId::I8), space);
        }
        call.op = Op::Spirv { op: op.into(), signature: Some(cx.function_type(call.ty, &[call.ty])) };
        call.operands = Operands::from_slice(&[call.operands[1]]);
        call.flags = Flags::empty();
        call.extras_mut().is_annotation = op == spirv::Op::CopyObject;
        add_decorations(&mut call.extras_mut().decorations, decorations);
        Ok(Rewrite::Keep)
    }
}

/// The arguments that clang's `annotate("text", 1, "two")` has after its string, if there are any.
fn argument_texts(module: &Module, pointer: ConstId) -> Option<Vec<String>> {
    let cx = module.cx;
    let Constant::Global(id) = cx[cx.strip_pointer_casts(pointer)] else { return None };
    let arguments = module.globals[id].initializer?;
    let text = |argument: ConstId| {
        let number = || match cx.const_type(argument) {
            TypeId::BOOL => cx.as_int(argument).map(|bit| bit.to_string()),
            _ => cx.as_signed_int(argument).map(|number| number.to_string()),
        };
        number().or_else(|| Some(String::from_utf8_lossy(&module.pointed_string(argument)?).into_owned()))
    };
    let count = cx.fields(cx.const_type(arguments))?.len() as u64;
    Some((0..count).filter_map(|index| text(cx.const_member(arguments, index)?)).collect())
}

fn decorations_of_constant<'m>(module: &'m mut Module, address: ConstId) -> Option<&'m mut Vec<Decoration>> {
    match module.cx[module.cx.strip_pointer_casts(address)] {
        Constant::Global(id) => Some(&mut module.globals[id].decorations),
        Constant::Function(id) => Some(&mut module.functions[id].decorations),
        _ => None,
    }
}

/// Removes the variables that served annotations alone.
fn remove_payloads(module: &mut Module, mut payloads: Vec<ConstId>) {
    let cx = module.cx;
    let mut candidates = SideTable::<GlobalId, bool>::default();
    for (id, global) in module.globals.iter() {
        if cx.name_text(global.section) == METADATA_SECTION && global.linkage.is_local() {
            candidates[id] = true;
        }
    }
    while let Some(payload) = payloads.pop() {
        if let Constant::Global(id) = cx[cx.strip_pointer_casts(payload)] {
            candidates[id] |= module.globals[id].linkage.is_local();
        }
    }
    if candidates.is_empty() {
        return;
    }
    // What only a candidate's initialiser refers to is unused too, so those do not count at first.
    let ids: Vec<GlobalId> = module.globals.ids().into_iter().filter(|&id| candidates[id]).collect();
    let mut initializers = SideTable::<GlobalId, Option<ConstId>>::default();
    ids.iter().for_each(|&id| initializers[id] = module.globals[id].initializer.take());
    let used = module.used_constants();
    let mut reached: Vec<ConstId> = cx.all_constants().map(|(id, _)| id).filter(|&id| used[id]).collect();
    while let Some(constant) = reached.pop() {
        match cx[constant] {
            Constant::Global(id) if std::mem::take(&mut candidates[id]) => {
                module.globals[id].initializer = initializers[id];
                reached.extend(initializers[id]);
            }
            ref other if !used[constant] => reached.extend(other.parts()),
            _ => {}
        }
    }
    ids.into_iter().filter(|&id| candidates[id]).for_each(|id| module.globals.remove(id));
}
