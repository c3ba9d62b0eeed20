//! Puts the pointees that were spelt back into the module that came through LLVM.

use rustc_hash::FxHashMap;

use super::{ANNOTATION, HIDDEN_ANNOTATION, NUMBERED_STRUCTS, Name, SourceType, SourceTypeId, SourceTypes};
use crate::ir::*;

/// A hint that nests deeper is not worth the stack.
const MAX_HINT_DEPTH: u32 = 64;

/// `structs` are the module's named ones.
pub fn apply(source_types: &SourceTypes, module: &mut Module, structs: &[TypeId]) {
    if !source_types.has_pointees {
        return;
    }
    let cx = module.cx;
    let named = structs.iter().filter_map(|&ty| Some((Name::Text(cx.struct_name(ty)?.into()), ty)));
    let pending: Vec<_> = named.chain(take_numbered_structs(source_types, module)).collect();
    let structs = pending.iter().cloned().collect();
    let mut hints = Hints { cx, source_types, known: FxHashMap::default(), structs, pending };

    for (_, global) in module.globals.iter_mut() {
        global.ty = hints.prefer(global.ty, source_types.values.get(cx.name_text(global.name).as_bytes()));
    }
    for (_, function) in module.functions.iter_mut() {
        if let Some(overload) = cx.name_text(function.name).as_bytes().strip_prefix(HIDDEN_ANNOTATION) {
            let name = String::from_utf8_lossy(&[ANNOTATION, overload].concat()).into_owned();
            (function.name, function.intrinsic) = (cx.name(&name), Intrinsic::of_symbol(&name));
        }
        let name = cx.name_text(function.name).as_bytes();
        function.ty = hints.prefer(function.ty, source_types.values.get(name));
        hints.apply_to_body(function, source_types.locals.get(name));
    }
    for id in module.functions.ids() {
        module.with_body(id, |module, body| body.for_each_special_mut(|inst| follow_callee(module, inst)));
    }
    hints.define_pending_structs();
}

fn take_numbered_structs(source_types: &SourceTypes, module: &mut Module) -> Vec<(Name, TypeId)> {
    let Some(list) = module.find_function(module.cx.symbol(NUMBERED_STRUCTS)) else { return Vec::new() };
    module.functions.remove(list);
    let types = module.functions[list].signature(module.cx).params.iter().copied();
    source_types.numbered_structs().into_iter().map(Name::Number).zip(types).collect()
}

/// A call takes its callee's own type, with its hints, unless they disagree.
fn follow_callee(module: &Module, inst: &mut Inst) {
    if let Some(declared) = module.callee(inst).map(|callee| module.functions[callee].ty)
        && let Op::Call { signature, .. } = &mut inst.op
        && module.cx.same_shape(declared, *signature)
    {
        *signature = declared;
    }
}

struct Hints<'a> {
    cx: &'a Context,
    source_types: &'a SourceTypes,
    /// What each spelling has become, once it has been tried.
    known: FxHashMap<SourceTypeId, Option<TypeId>>,
    structs: FxHashMap<Name, TypeId>,
    /// The structs whose fields are yet to get their hints. They wait here, since a chain of them can be any length.
    pending: Vec<(Name, TypeId)>,
}

impl Hints<'_> {
    fn apply_to_body(&mut self, function: &mut Function, locals: Option<&FxHashMap<Name, SourceTypeId>>) {
        let (cx, signature) = (self.cx, function.signature(self.cx));
        let Some(body) = &mut function.body else { return };
        body.params = signature.params.to_vec();
        let Some(locals) = locals else { return };
        // Whatever has no name is numbered in the order of the text.
        let mut numbers = function.params.iter().filter(|param| param.name.is_none()).count() as u32..;
        for &block in &body.layout {
            if body.blocks[block].name.is_none() {
                numbers.next();
            }
            for &id in &body.blocks[block].insts {
                let name = match body.insts[id].name {
                    _ if body.insts[id].ty == TypeId::VOID => continue,
                    Some(name) => Some(Name::Text(cx[name].into())),
                    None => numbers.next().map(Name::Number),
                };
                let source_type @ Some(_) = name.and_then(|name| locals.get(&name)) else { continue };
                let inst = &mut body.insts[id];
                match &mut inst.op {
                    Op::Alloca { allocated: ty, .. } | Op::Gep { source: ty, .. } => {
                        *ty = self.prefer(*ty, source_type)
                    }
                    _ => inst.ty = self.prefer(inst.ty, source_type),
                }
            }
        }
    }

    fn define_pending_structs(&mut self) {
        let (cx, source_types) = (self.cx, self.source_types);
        while let Some((name, ty)) = self.pending.pop() {
            let Some((members, packed)) = source_types.structs.get(&name) else { continue };
            let fields = match cx.fields(ty) {
                Some(plain) => Some((0..plain.len()).map(|at| self.prefer(plain[at], members.get(at))).collect()),
                None => self.hints(members, 0),
            };
            if let Some(fields) = fields.filter(|fields| Some(&fields[..]) != cx.fields(ty)) {
                cx.set_fields(ty, &fields, *packed);
            }
        }
    }

    fn prefer(&mut self, plain: TypeId, source_type: Option<&SourceTypeId>) -> TypeId {
        source_type
            .and_then(|&source_type| self.hint(source_type, 0))
            .filter(|&hint| self.cx.same_shape(hint, plain))
            .unwrap_or(plain)
    }

    fn hint(&mut self, source_type: SourceTypeId, depth: u32) -> Option<TypeId> {
        if let Some(&known) = self.known.get(&source_type) {
            return known;
        }
        let hint = (depth < MAX_HINT_DEPTH).then(|| self.new_hint(source_type, depth + 1)).flatten();
        self.known.insert(source_type, hint);
        hint
    }

    fn new_hint(&mut self, source_type: SourceTypeId, depth: u32) -> Option<TypeId> {
        let ty = match *self.source_types.types.get(source_type)? {
            SourceType::Void => Type::Void,
            SourceType::Int(bits) => Type::Int(bits),
            SourceType::Half => Type::Float(FloatKind::Half),
            SourceType::BFloat => Type::Float(FloatKind::BFloat),
            SourceType::Float => Type::Float(FloatKind::Single),
            SourceType::Double => Type::Float(FloatKind::Double),
            SourceType::Pointer { pointee, space } => {
                Type::Pointer { space: AddressSpace(space), pointee: pointee.and_then(|it| self.hint(it, depth)) }
            }
            SourceType::Array(element, length) => Type::Array { element: self.hint(element, depth)?, length },
            SourceType::Vector(element, lanes) => Type::Vector { element: self.hint(element, depth)?, lanes },
            SourceType::Literal { ref members, packed } => {
                Type::LiteralStruct { fields: self.hints(members, depth)?, packed }
            }
            SourceType::Function { result, ref parameters, variadic } => {
                let (result, params) = (self.hint(result, depth)?, self.hints(parameters, depth)?);
                Type::Function(Signature { result, params, variadic })
            }
            SourceType::Struct(ref name) => return Some(self.named_struct(name)),
            SourceType::Other => return None,
        };
        Some(self.cx.intern_type(ty))
    }

    fn hints(&mut self, list: &[SourceTypeId], depth: u32) -> Option<Box<[TypeId]>> {
        list.iter().map(|&source_type| self.hint(source_type, depth)).collect()
    }

    /// LLVM leaves out a struct that is only pointed to, so it is made again.
    fn named_struct(&mut self, name: &Name) -> TypeId {
        *self.structs.entry(name.clone()).or_insert_with(|| {
            let text = if let Name::Text(text) = name { &text[..] } else { &[] };
            let ty = self.cx.new_struct(self.cx.name(&String::from_utf8_lossy(text)));
            self.pending.push((name.clone(), ty));
            ty
        })
    }
}
