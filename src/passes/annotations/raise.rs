//! Decorations to annotation calls and `llvm.global.annotations`.

use rustc_hash::FxHashMap;

use super::{GLOBAL_ANNOTATIONS, METADATA_SECTION};
use crate::error::Result;
use crate::ir::*;
use crate::mapping::annotations::{self, FPGA_REGISTER, describes_variable, is_annotation, memory_attribute};
use crate::options::Options;

pub fn raise(module: &mut Module, _options: &Options) -> Result<()> {
    let mut raising = Raising::default();
    for (&ty, decorations) in &mut module.spirv.member_decorations {
        for (member, decoration) in decorations.extract_if(.., |(_, decoration)| is_annotation(decoration)) {
            raising.members.entry((ty, member.into())).or_default().push(decoration);
        }
    }
    let annotated = raising.annotated_globals(module);
    for id in module.functions.ids() {
        module.with_body(id, |module, body| raising.function(module, id, body));
    }
    add_global_annotations(module, &annotated);
    Ok(())
}

#[derive(Default)]
struct Raising {
    members: FxHashMap<(TypeId, u64), Vec<Decoration>>,
    strings: FxHashMap<String, ConstId>,
    declarations: FxHashMap<(Intrinsic, TypeId), FunctionId>,
}

fn take_annotations(decorations: &mut Vec<Decoration>) -> Vec<Decoration> {
    decorations.extract_if(.., |decoration| is_annotation(decoration)).collect()
}

fn is_register(inst: &Inst) -> bool {
    matches!(inst.op, Op::Spirv { op, .. } if op == spirv::Op::FPGARegALTERA.into())
}

impl Raising {
    /// The address of each annotated variable and function, with one of its strings.
    fn annotated_globals(&mut self, module: &mut Module) -> Vec<(ConstId, ConstId)> {
        let mut subjects = Vec::new();
        for id in module.globals.ids() {
            // A built-in variable becomes calls, which have nothing to annotate.
            if module.globals[id].decorations.iter().any(|each| each.kind == spirv::Decoration::BuiltIn as u32) {
                continue;
            }
            let decorations = take_annotations(&mut module.globals[id].decorations);
            subjects.extend((!decorations.is_empty()).then(|| (module.global_address(id), decorations)));
        }
        for id in module.functions.ids() {
            let decorations = take_annotations(&mut module.functions[id].decorations);
            subjects.extend((!decorations.is_empty()).then(|| (module.function_address(id), decorations)));
        }
        let mut annotated = Vec::new();
        for (address, decorations) in subjects {
            annotated.extend(self.strings(module, &decorations).into_iter().map(|string| (address, string)));
        }
        annotated
    }

    fn function(&mut self, module: &mut Module, function: FunctionId, body: &mut Body) {
        let has_members = !self.members.is_empty();
        let wanted = |inst: &Inst| {
            inst.decorations().iter().any(is_annotation)
                || is_register(inst)
                || has_members && matches!(inst.op, Op::Gep { .. } | Op::Alloca { .. })
        };
        // A kernel has the buffer locations of its parameters in its metadata.
        let kernel = module.functions[function].is_kernel();
        let movable = |each: &Decoration| {
            is_annotation(each) && !(kernel && each.kind == spirv::Decoration::BufferLocationALTERA as u32)
        };
        let is_concerned = match has_members {
            true => body.iter().any(|(_, inst)| wanted(inst)),
            false => body.special_in(Special::EXTRAS | Special::SPIRV_FORM).any(|(_, inst)| wanted(inst)),
        };
        if !is_concerned && !module.functions[function].params.iter().flat_map(|param| &param.decorations).any(movable)
        {
            return;
        }
        let mut params = Vec::new();
        for (index, param) in (0..).zip(&mut module.functions[function].params) {
            params.push((Value::Param(index), param.decorations.extract_if(.., |each| movable(each)).collect()));
        }

        let first_new = body.insts.len();
        let mut annotated = FxHashMap::default();
        for block in body.layout.clone() {
            let mut waiting: Vec<(Value, Vec<Decoration>)> = std::mem::take(&mut params);
            let insts = std::mem::take(&mut body[block].insts);
            let mut builder = Builder::new(module.cx, body, block);
            for id in insts {
                builder.location = builder.body[id].location;
                if builder.body[id].op != Op::Phi {
                    for (value, decorations) in waiting.drain(..) {
                        annotated.insert(value, self.annotate(module, &mut builder, value, &decorations));
                    }
                }
                if is_register(&builder.body[id]) {
                    self.register(module, &mut builder.body[id]);
                } else if wanted(&builder.body[id]) {
                    waiting.push((id.into(), self.decorations_of(module.cx, &mut builder.body[id])));
                }
                builder.body[block].insts.push(id);
            }
        }
        body.for_each_mut(|id, inst| {
            for operand in inst.operands.iter_mut().filter(|_| id.index() < first_new) {
                *operand = annotated.get(operand).copied().unwrap_or(*operand);
            }
        });
    }

    /// An instruction's annotations, with those of the struct member whose address it is.
    fn decorations_of(&self, cx: &Context, inst: &mut Inst) -> Vec<Decoration> {
        let mut decorations =
            inst.extras.as_mut().map_or_else(Vec::new, |extras| take_annotations(&mut extras.decorations));
        if let Op::Gep { source, .. } = inst.op
            && let [_, _, path @ .., last] = &inst.operands[..]
            && let Some(parent) =
                path.iter().try_fold(source, |ty, &index| cx.member(ty, cx.as_int(index).unwrap_or(0)))
            && let Some(member) = cx.as_int(*last).and_then(|index| self.members.get(&(parent, index)))
        {
            decorations.extend_from_slice(member);
        }
        decorations
    }

    /// Appends the calls that annotate a value, and returns what its users take instead.
    fn annotate(
        &mut self,
        module: &mut Module,
        builder: &mut Builder,
        value: Value,
        decorations: &[Decoration],
    ) -> Value {
        let mut intrinsic = intrinsic_for(builder.cx, builder.type_of(value));
        if let Some(&Inst { op: Op::Alloca { allocated, .. }, .. }) = builder.body.definition(value) {
            self.annotate_members(module, builder, value, allocated);
            if decorations.iter().all(describes_variable) {
                intrinsic = Some(Intrinsic::VarAnnotation);
            }
        }
        let origin = builder.body.definition(builder.body.strip_pointer_casts(builder.cx, value));
        if origin.is_some_and(Inst::is_variable) && decorations.iter().all(|each| memory_attribute(each).is_some()) {
            intrinsic = Some(Intrinsic::VarAnnotation);
        }
        let Some(intrinsic) = intrinsic else {
            if !decorations.is_empty() {
                module.warnings.push("an annotation is dropped: LLVM has them only for pointers and integers".into());
            }
            return value;
        };
        self.strings(module, decorations).into_iter().fold(value, |value, string| {
            let call = self.call(module, intrinsic, value, builder.type_of(value), string);
            let result = builder.insert(call);
            if intrinsic == Intrinsic::VarAnnotation { value } else { result }
        })
    }

    /// Names each annotated member of a variable once, in case the code reaches it only through other pointers.
    fn annotate_members(&mut self, module: &mut Module, builder: &mut Builder, variable: Value, ty: TypeId) {
        let cx = builder.cx;
        for index in 0..cx.fields(ty).map_or(0, |fields| fields.len() as u32) {
            if let Some(decorations) = self.members.get(&(ty, index.into())).cloned() {
                let member = builder.gep(ty, variable, &[cx.i32(0).into(), cx.i32(index).into()], true);
                self.annotate(module, builder, member, &decorations);
            }
        }
    }

    /// Each register gets a string of its own, as front ends write them.
    fn register(&mut self, module: &mut Module, inst: &mut Inst) {
        if let (Some(intrinsic), &[value]) = (intrinsic_for(module.cx, inst.ty), &inst.operands[..]) {
            let string = new_string(module, FPGA_REGISTER);
            let call = self.call(module, intrinsic, value, inst.ty, string);
            (inst.op, inst.operands) = (call.op, call.operands);
        }
    }

    fn call(&mut self, module: &mut Module, intrinsic: Intrinsic, value: Value, ty: TypeId, string: ConstId) -> Inst {
        let cx = module.cx;
        let rest = annotation_operands(cx, string);
        let rest = if intrinsic == Intrinsic::Annotation { &rest[..3] } else { &rest[..] };
        let result = if intrinsic == Intrinsic::VarAnnotation { TypeId::VOID } else { ty };
        let callee = *self.declarations.entry((intrinsic, ty)).or_insert_with(|| {
            let params: Vec<TypeId> = std::iter::once(ty).chain(rest.iter().map(|&each| cx.const_type(each))).collect();
            // Each pointee gets a declaration of its own, which says what is annotated.
            let ty = cx.function_type(result, &params);
            module.functions.push(Function::new(cx, cx.name(&intrinsic.symbol(cx, ty)), ty))
        });
        let Function { ty: signature, convention, attributes, .. } = module.functions[callee];
        let mut call = Inst::new(
            Op::Call { signature, convention, attributes },
            result,
            &[module.function_address(callee).into(), value],
        );
        call.operands.extend(rest.iter().map(|&each| Value::Const(each)));
        call
    }

    fn strings(&mut self, module: &mut Module, decorations: &[Decoration]) -> Vec<ConstId> {
        let texts = annotations::print(module.cx, decorations);
        texts
            .into_iter()
            .map(|text| *self.strings.entry(text).or_insert_with_key(|text| new_string(module, text)))
            .collect()
    }
}

fn intrinsic_for(cx: &Context, ty: TypeId) -> Option<Intrinsic> {
    match cx[ty] {
        Type::Pointer { .. } => Some(Intrinsic::PtrAnnotation),
        Type::Int(_) => Some(Intrinsic::Annotation),
        _ => None,
    }
}

/// What follows the subject of an annotation: its string, and no file, line or arguments.
fn annotation_operands(cx: &Context, string: ConstId) -> [ConstId; 4] {
    let none = cx.poison(cx.const_type(string));
    [string, none, cx.poison(TypeId::I32), none]
}

/// The address of the first byte of a new string.
fn new_string(module: &mut Module, text: &str) -> ConstId {
    let cx = module.cx;
    let bytes = cx.c_string(text.as_bytes());
    let source = cx.const_type(bytes);
    let id = module.globals.push(Global {
        linkage: Linkage::Private,
        initializer: Some(bytes),
        constant: true,
        unnamed_addr: UnnamedAddr::Anywhere,
        section: cx.name(METADATA_SECTION),
        ..Global::new(None, source, AddressSpace::PRIVATE)
    });
    let operands = [module.global_address(id), cx.i32(0), cx.i32(0)].map(Value::Const).into();
    cx.constant(
        cx.pointer_to(TypeId::I8, AddressSpace::PRIVATE),
        Constant::Expr { op: Op::Gep { source, in_bounds: true }, operands },
    )
}

fn add_global_annotations(module: &mut Module, annotated: &[(ConstId, ConstId)]) {
    let cx = module.cx;
    let entry = |&(address, string): &(ConstId, ConstId)| {
        let subject = cx.cast_pointer(address, cx.const_type(string));
        let members: Box<[ConstId]> = std::iter::once(subject).chain(annotation_operands(cx, string)).collect();
        let fields: Vec<TypeId> = members.iter().map(|&member| cx.const_type(member)).collect();
        cx.constant(cx.literal_struct(&fields), Constant::Aggregate(members))
    };
    let entries: Box<[ConstId]> = annotated.iter().map(entry).collect();
    let Some(&first) = entries.first() else { return };
    let ty = cx.array_type(cx.const_type(first), entries.len() as u64);
    module.globals.push(Global {
        linkage: Linkage::Appending,
        initializer: Some(cx.constant(ty, Constant::Aggregate(entries))),
        section: cx.name(METADATA_SECTION),
        ..Global::new(cx.name(GLOBAL_ANNOTATIONS), ty, AddressSpace::PRIVATE)
    });
}
