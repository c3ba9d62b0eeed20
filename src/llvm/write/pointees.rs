//! Whether a module can be written with typed pointers as it stands, without a cast being added.

use super::intrinsics::Forms;
use crate::ir::*;

/// What the pointers of a module allow, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pointees {
    /// Some are missing, or disagree with their uses.
    Inexact,
    /// All are exact, but the module has target types, or an intrinsic whose old form needs a cast.
    ExactButNewer,
    Exact,
}

pub fn judge(module: &Module) -> Pointees {
    let intrinsics = &Forms::of(module, true);
    let start = || ExactnessCheck {
        module,
        cx: module.cx,
        intrinsics,
        seen_types: SideTable::default(),
        seen_constants: SideTable::default(),
        newer: false,
    };
    let declarations = start().verdict(ExactnessCheck::declarations_are_exact);
    if declarations == Pointees::Inexact {
        return declarations;
    }
    let bodies = module.map_bodies_with(start, |check, id, body| {
        let signature = module.functions[id].signature(module.cx);
        check.verdict(|check| intrinsics.redeclares(id) || body.iter().all(|(_, it)| check.inst(signature, body, it)))
    });
    bodies.into_iter().fold(declarations, Pointees::min)
}

/// A type or a constant is judged once, so a fault in one shows only in the first verdict that meets it.
struct ExactnessCheck<'m, 'cx> {
    module: &'m Module<'cx>,
    cx: &'cx Context,
    intrinsics: &'m Forms,
    seen_types: SideTable<TypeId, bool>,
    seen_constants: SideTable<ConstId, bool>,
    newer: bool,
}

impl ExactnessCheck<'_, '_> {
    fn verdict(&mut self, is_exact: impl FnOnce(&mut Self) -> bool) -> Pointees {
        match (is_exact(self), self.newer) {
            (false, _) => Pointees::Inexact,
            (true, true) => Pointees::ExactButNewer,
            (true, false) => Pointees::Exact,
        }
    }

    fn declarations_are_exact(&mut self) -> bool {
        let (module, cx) = (self.module, self.cx);
        module.globals.iter().all(|(_, global)| {
            self.ty(global.ty)
                && global.initializer.is_none_or(|id| cx.const_type(id) == global.ty && self.constant(id))
        }) && module.aliases.iter().all(|(_, alias)| {
            cx.pointee(cx.const_type(alias.aliasee)) == Some(alias.ty) && self.constant(alias.aliasee)
        }) && module.metadata.ids().filter_map(|id| module.md_as_constant(id)).all(|id| self.constant(id))
            && module.functions.iter().all(|(id, function)| self.intrinsics.redeclares(id) || self.function(function))
    }

    fn function(&mut self, function: &Function) -> bool {
        let signature = function.signature(self.cx);
        self.ty(function.ty) && self.attributes_agree(function.attributes, signature)
    }

    #[inline]
    fn inst(&mut self, own: &Signature, body: &Body, inst: &Inst) -> bool {
        let cx = self.cx;
        let type_of = |value| body.type_of(cx, value);
        if let Some(callee) = self.module.callee(inst).filter(|&callee| self.intrinsics.redeclares(callee)) {
            self.newer |= self.intrinsics.needs_cast(self.module, callee, body, inst);
            return self.ty(inst.ty)
                && self.constants(inst.arguments())
                && (!cx.is_pointer(inst.ty)
                    || inst.arguments().first().is_none_or(|&first| type_of(first) == inst.ty));
        }
        let agrees = match inst.op {
            Op::Return => inst.operands.iter().all(|&value| type_of(value) == own.result),
            Op::Call { signature: ty, attributes, .. } => cx.signature(ty).is_some_and(|signature| {
                let callee = self.module.callee(inst).map(|callee| self.module.functions[callee].ty);
                cx.pointee(type_of(inst.operands[0])) == Some(ty)
                    && callee.is_none_or(|callee| callee == ty)
                    && signature.result == inst.ty
                    && signature.params.iter().zip(inst.arguments()).all(|(&param, &value)| param == type_of(value))
                    && self.attributes_agree(attributes, signature)
            }),
            _ => operands_agree(cx, &inst.op, inst.ty, &inst.operands, type_of),
        };
        agrees && self.ty(inst.ty) && self.constants(&inst.operands)
    }

    /// `byval(T)` and its like must be on a pointer to `T`.
    fn attributes_agree(&self, attributes: AttributesId, signature: &Signature) -> bool {
        self.cx[attributes].params.iter().zip(&signature.params).all(|(set, &param)| {
            set.0
                .iter()
                .all(|attribute| !matches!(*attribute, Attribute::Type(_, ty) if self.cx.pointee(param) != Some(ty)))
        })
    }

    #[inline]
    fn constants(&mut self, operands: &[Value]) -> bool {
        operands.iter().filter_map(|operand| operand.as_const()).all(|id| self.seen_constants[id] || self.constant(id))
    }

    fn constant(&mut self, root: ConstId) -> bool {
        let (cx, mut work) = (self.cx, vec![root]);
        let type_of = |value: Value| value.as_const().map_or(TypeId::VOID, |id| cx.const_type(id));
        while let Some(id) = work.pop() {
            if std::mem::replace(&mut self.seen_constants[id], true) {
                continue;
            }
            let ty = cx.const_type(id);
            let agrees = match &cx[id] {
                Constant::Aggregate(members) => {
                    (0..).zip(members).all(|(index, &member)| cx.member(ty, index) == Some(cx.const_type(member)))
                }
                Constant::Expr { op, operands } => operands_agree(cx, op, ty, operands, type_of),
                Constant::Asm(asm) => cx.pointee(ty) == Some(asm.signature),
                _ => true,
            };
            if !agrees || !self.ty(ty) {
                return false;
            }
            work.extend(cx[id].parts());
        }
        true
    }

    /// Whether every pointer in a type has a pointee that LLVM allows.
    #[inline]
    fn ty(&mut self, ty: TypeId) -> bool {
        self.seen_types[ty] || self.new_type(ty)
    }

    fn new_type(&mut self, root: TypeId) -> bool {
        let mut work = vec![root];
        while let Some(ty) = work.pop() {
            if std::mem::replace(&mut self.seen_types[ty], true) {
                continue;
            }
            match self.cx[ty] {
                Type::Pointer { pointee: None | Some(TypeId::VOID), .. } => return false,
                Type::Target { .. } => self.newer = true,
                _ => work.extend(self.cx.type_parts(ty)),
            }
        }
        true
    }
}

#[inline]
fn operands_agree(cx: &Context, op: &Op, ty: TypeId, operands: &[Value], type_of: impl Fn(Value) -> TypeId) -> bool {
    let points_to = |pointer, pointee| cx.pointee(type_of(pointer)) == Some(pointee);
    match (*op, operands) {
        (Op::Alloca { allocated, .. }, _) => cx.pointee(ty) == Some(allocated),
        (Op::Load { .. }, &[pointer]) => points_to(pointer, ty),
        (Op::Store { .. }, &[value, pointer]) => points_to(pointer, type_of(value)),
        (Op::AtomicRmw { .. }, &[pointer, value]) => points_to(pointer, ty) && type_of(value) == ty,
        (Op::CmpXchg { .. }, &[pointer, old, new]) => {
            [old, new].iter().all(|&value| points_to(pointer, type_of(value))) && cx.member(ty, 0) == Some(type_of(old))
        }
        (Op::Gep { source, .. }, &[pointer, ref indices @ ..]) => {
            points_to(pointer, source)
                && cx.pointee(ty) == cx.indexed_type(source, indices.get(1..).unwrap_or_default())
        }
        (Op::Phi, _) => operands.iter().step_by(2).all(|&value| type_of(value) == ty),
        (Op::Select, &[_, yes, no]) => type_of(yes) == ty && type_of(no) == ty,
        (Op::Freeze, &[value]) => type_of(value) == ty,
        (Op::ICmp(_), &[left, right]) => type_of(left) == type_of(right),
        (Op::ExtractElement, &[vector, _]) => cx.scalar(type_of(vector)) == ty,
        (Op::InsertElement, &[vector, element, _]) => type_of(vector) == ty && type_of(element) == cx.scalar(ty),
        (Op::Shuffle, &[first, second, ..]) => {
            type_of(first) == type_of(second) && cx.scalar(type_of(first)) == cx.scalar(ty)
        }
        (Op::ExtractValue, &[whole, ref indices @ ..]) => cx.indexed_type(type_of(whole), indices) == Some(ty),
        (Op::InsertValue, &[whole, member, ref indices @ ..]) => {
            type_of(whole) == ty && cx.indexed_type(ty, indices) == Some(type_of(member))
        }
        _ => true,
    }
}
