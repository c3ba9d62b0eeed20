//! Types that are partly unknown, and their unification.
//!
//! A pointer, or an array or a vector of them, has one *leaf* whose pointee is open. A [`Slot`] stands for such a
//! pointee. Pointers inside structs are not open.

use rustc_hash::FxHashMap;
use spirv::AccessQualifier;

use super::handles;
use crate::ir::*;
use crate::mapping::opaque_types;

/// How many pointers deep a type is followed. Walking a linked list would otherwise nest one for each load.
const MAX_DEPTH: u32 = 16;
/// How deep function types are unified. They branch, and can contain themselves.
const MAX_FUNCTION_DEPTH: u32 = 2;

handle! {
    /// A type that is being inferred.
    Slot
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// Every pointer gets a pointee.
    Pointees,
    /// Pointers that stand for images and their like get target types. Other pointees stay mere hints.
    Handles,
}

#[derive(Clone, Copy)]
enum Term {
    Unknown,
    Same(Slot),
    /// A type with nothing open.
    Known(TypeId),
    /// A type whose leaf points to `leaf`, whatever `shape` says.
    Around {
        shape: TypeId,
        leaf: Slot,
    },
    /// A function type. The slots from `first` on are the leaves of its result and of each parameter.
    Function {
        shape: TypeId,
        first: Slot,
    },
    /// What a pointer points to that is really a value of this target type.
    Handle(TypeId),
    /// The same for an image that is read-only unless it meets one with another access.
    AnyAccess(TypeId),
}

/// The leaves of a function type. Those of types without a leaf are never looked at.
#[derive(Clone, Copy)]
pub(super) struct Leaves(Slot);

impl Leaves {
    pub(super) fn result(self) -> Slot {
        self.0
    }

    pub(super) fn param(self, index: usize) -> Slot {
        Slot::new(self.0.index() + 1 + index)
    }
}

pub(super) struct Slots<'cx> {
    pub cx: &'cx Context,
    pub goal: Goal,
    terms: Arena<Slot, Term>,
    /// The slot that all uses of a type with nothing open share.
    known: SideTable<TypeId, Option<Slot>>,
    settled: SideTable<TypeId, Option<TypeId>>,
    /// The final type of a slot, and how many pointers deep it is.
    resolved: SideTable<Slot, Option<(TypeId, u32)>>,
    /// By the type with a leaf, and the pointee for it.
    pointed: FxHashMap<(TypeId, Option<TypeId>), TypeId>,
}

/// The pointer at the bottom of a type's arrays and vectors.
#[inline]
pub(super) fn leaf_of(cx: &Context, mut ty: TypeId) -> Option<TypeId> {
    loop {
        match cx[ty] {
            Type::Pointer { .. } => return Some(ty),
            Type::Array { element, .. } | Type::Vector { element, .. } => ty = element,
            _ => return None,
        }
    }
}

/// `ty`, with `leaf` at the bottom of its arrays and vectors.
pub(super) fn with_leaf(cx: &Context, ty: TypeId, leaf: TypeId) -> TypeId {
    match cx[ty] {
        Type::Array { element, length } => cx.array_type(with_leaf(cx, element, leaf), length),
        Type::Vector { element, lanes } => cx.vector_type(with_leaf(cx, element, leaf), lanes),
        _ => leaf,
    }
}

/// Describing and unifying.
impl<'cx> Slots<'cx> {
    pub(super) fn new(cx: &'cx Context, goal: Goal) -> Self {
        let (known, settled, resolved) = Default::default();
        Self { cx, goal, terms: Arena::default(), known, settled, resolved, pointed: FxHashMap::default() }
    }

    pub(super) fn unknown(&mut self) -> Slot {
        self.terms.push(Term::Unknown)
    }

    pub(super) fn handle(&mut self, target: TypeId) -> Slot {
        self.terms.push(Term::Handle(target))
    }

    pub(super) fn image_of_any_access(&mut self, read_only: TypeId) -> Slot {
        self.terms.push(Term::AnyAccess(read_only))
    }

    /// A slot that is `ty`, and open wherever that has no pointee.
    pub(super) fn describe(&mut self, ty: TypeId) -> Slot {
        self.known[ty].unwrap_or_else(|| self.describe_at(ty, 0))
    }

    /// The leaf of a value of this type, if it has one, starting from its hint.
    #[inline]
    pub(super) fn leaf(&mut self, ty: TypeId) -> Option<Slot> {
        leaf_of(self.cx, ty).map(|pointer| self.hint(pointer, 0))
    }

    /// A slot that is `ty`, whose leaf, if it has one, is `leaf`.
    #[inline]
    pub(super) fn around(&mut self, ty: TypeId, leaf: Option<Slot>) -> Slot {
        match leaf {
            Some(leaf) => self.terms.push(Term::Around { shape: ty, leaf }),
            None => self.describe(ty),
        }
    }

    fn hint(&mut self, pointer: TypeId, depth: u32) -> Slot {
        match self.cx.pointee(pointer).filter(|&pointee| pointee != TypeId::VOID && depth < MAX_DEPTH) {
            Some(pointee) => self.describe_at(pointee, depth + 1),
            None => self.unknown(),
        }
    }

    fn describe_at(&mut self, ty: TypeId, depth: u32) -> Slot {
        let cx = self.cx;
        if let Some(known) = self.known[ty] {
            return known;
        }
        if let Some(pointer) = leaf_of(cx, ty) {
            let leaf = self.hint(pointer, depth);
            return self.around(ty, Some(leaf));
        }
        if let Some(signature) = cx.signature(ty) {
            let parts = || std::iter::once(&signature.result).chain(&signature.params);
            let first = Slot::new(self.terms.len());
            parts().for_each(|_| _ = self.unknown());
            for (index, pointer) in parts().enumerate().filter_map(|(at, &part)| Some((at, leaf_of(cx, part)?))) {
                self.terms[Slot::new(first.index() + index)] = Term::Same(self.hint(pointer, depth));
            }
            return self.terms.push(Term::Function { shape: ty, first });
        }
        match self.handle_term(ty).unwrap_or_else(|| Term::Known(self.settle_at(ty, depth))) {
            open @ Term::AnyAccess(_) => self.terms.push(open),
            term => *self.known[ty].insert(self.terms.push(term)),
        }
    }

    /// What the structs `opencl.*` and the target types are, while the two are being told from pointers.
    fn handle_term(&mut self, ty: TypeId) -> Option<Term> {
        if self.goal != Goal::Handles {
            return None;
        }
        if let Some(target) = handles::target_of_struct(self.cx, ty) {
            let is_open = self.cx.struct_name(ty).is_some_and(handles::is_unqualified_image);
            return Some(if is_open { Term::AnyAccess(target) } else { Term::Handle(target) });
        }
        let shape = self.cx.opaque_pointer(opaque_types::address_space(self.cx, ty)?);
        Some(Term::Around { shape, leaf: self.handle(ty) })
    }

    #[inline]
    fn root(&mut self, mut slot: Slot) -> Slot {
        while let Term::Same(parent) = self.terms[slot] {
            if let Term::Same(grandparent) = self.terms[parent] {
                self.terms[slot] = Term::Same(grandparent);
            }
            slot = parent;
        }
        slot
    }

    /// The leaves of the function type in this slot, if it has this shape.
    pub(super) fn function(&mut self, slot: Slot, wanted: TypeId) -> Option<Leaves> {
        let slot = self.root(slot);
        match self.terms[slot] {
            Term::Function { shape, first } if self.cx.same_shape(shape, wanted) => Some(Leaves(first)),
            _ => None,
        }
    }

    /// The leaf of the type in this slot.
    pub(super) fn inner(&mut self, slot: Slot) -> Option<Slot> {
        let slot = self.root(slot);
        if let Term::Around { leaf, .. } = self.terms[slot] { Some(leaf) } else { None }
    }

    /// Makes two slots equal as far as they can be. A missing one takes whatever it meets.
    #[inline]
    pub(super) fn unify(&mut self, a: Option<Slot>, b: Option<Slot>) {
        if let (Some(a), Some(b)) = (a, b) {
            self.unify_at(a, b, 0);
        }
    }

    fn unify_at(&mut self, a: Slot, b: Slot, depth: u32) {
        let (a, b) = (self.root(a), self.root(b));
        if a == b || depth > MAX_DEPTH {
            return;
        }
        let read_only = |image| handles::with_access(self.cx, image, AccessQualifier::ReadOnly);
        match (self.terms[a], self.terms[b]) {
            (Term::AnyAccess(x), Term::Handle(y) | Term::AnyAccess(y)) if read_only(y) == Some(x) => {
                self.terms[a] = Term::Same(b);
            }
            (Term::Handle(x), Term::AnyAccess(y)) if read_only(x) == Some(y) => self.terms[b] = Term::Same(a),
            (Term::Unknown, _) if !self.occurs(a, b) => self.terms[a] = Term::Same(b),
            (_, Term::Unknown) if !self.occurs(b, a) => self.terms[b] = Term::Same(a),
            (Term::Around { shape, leaf: x }, Term::Around { shape: other, leaf: y })
                if self.cx.same_shape(shape, other) =>
            {
                self.unify_at(x, y, depth + 1);
            }
            (Term::Function { shape, first: x }, Term::Function { shape: other, first: y })
                if self.cx.same_shape(shape, other) && depth < MAX_FUNCTION_DEPTH =>
            {
                for at in 0..=self.cx.signature(shape).map_or(0, |signature| signature.params.len()) {
                    self.unify_at(Slot::new(x.index() + at), Slot::new(y.index() + at), depth + 1);
                }
            }
            _ => {}
        }
    }

    /// Whether `unknown` is among the pointees of `slot`, so that the two would make an endless type.
    fn occurs(&mut self, unknown: Slot, mut slot: Slot) -> bool {
        for _ in 0..MAX_DEPTH {
            let Some(leaf) = self.inner(slot) else { return false };
            slot = self.root(leaf);
            if slot == unknown {
                return true;
            }
        }
        false
    }
}

/// Reading the result.
impl Slots<'_> {
    /// `ty`, with its hints kept and the default for whatever is open.
    #[inline]
    pub(super) fn settle(&mut self, ty: TypeId) -> TypeId {
        self.settled[ty].unwrap_or_else(|| self.settle_at(ty, 0))
    }

    fn settle_at(&mut self, ty: TypeId, depth: u32) -> TypeId {
        let cx = self.cx;
        if let Some(settled) = self.settled[ty] {
            return settled;
        }
        let settled = if leaf_of(cx, ty).is_some() || cx.signature(ty).is_some() {
            let slot = self.describe_at(ty, depth);
            self.resolve(slot).unwrap_or(ty)
        } else {
            cx.map_type_parts(ty, |part| self.settle_at(part, depth))
        };
        *self.settled[ty].insert(settled)
    }

    /// The type in a slot, if anything is known of it.
    pub(super) fn resolve(&mut self, slot: Slot) -> Option<TypeId> {
        self.resolve_at(slot, 0).map(|(ty, _)| ty)
    }

    /// The final form of a value's type, given its leaf.
    #[inline]
    pub(super) fn value_type(&mut self, ty: TypeId, leaf: Option<Slot>) -> TypeId {
        match leaf {
            Some(leaf) => self.fill(ty, leaf, 0).0,
            None => self.settle(ty),
        }
    }

    /// `ty`, whose leaf points to `pointee` instead. A type without a leaf stays as it is.
    #[inline]
    pub(super) fn pointing(&mut self, ty: TypeId, pointee: Option<TypeId>) -> TypeId {
        let cx = self.cx;
        if matches!(cx[ty], Type::Pointer { pointee: old, .. } if old == pointee) {
            return ty;
        }
        *self.pointed.entry((ty, pointee)).or_insert_with(|| {
            let Some(space) = leaf_of(cx, ty).and_then(|pointer| cx.address_space(pointer)) else { return ty };
            with_leaf(cx, ty, cx.intern_type(Type::Pointer { space, pointee }))
        })
    }

    fn fill(&mut self, shape: TypeId, leaf: Slot, depth: u32) -> (TypeId, u32) {
        let leaf = self.root(leaf);
        if let Term::Handle(target) | Term::AnyAccess(target) = self.terms[leaf] {
            return (with_leaf(self.cx, shape, target), 0);
        }
        let pointee = if depth < MAX_DEPTH { self.resolve_at(leaf, depth + 1) } else { None };
        match pointee.filter(|&(_, height)| height < MAX_DEPTH) {
            Some((pointee, height)) => (self.pointing(shape, Some(pointee)), height + 1),
            None => (self.pointing(shape, (self.goal == Goal::Pointees).then_some(TypeId::I8)), 1),
        }
    }

    fn resolve_at(&mut self, slot: Slot, depth: u32) -> Option<(TypeId, u32)> {
        let slot = self.root(slot);
        let resolved = match self.terms[slot] {
            Term::Unknown | Term::Same(_) | Term::Handle(_) | Term::AnyAccess(_) => return None,
            Term::Known(ty) => return Some((ty, 0)),
            _ if self.resolved[slot].is_some() => return self.resolved[slot],
            Term::Around { shape, leaf } => self.fill(shape, leaf, depth),
            Term::Function { shape, first } => self.resolve_function(self.cx.signature(shape)?, Leaves(first), depth),
        };
        Some(*self.resolved[slot].insert(resolved))
    }

    fn resolve_function(&mut self, shape: &Signature, leaves: Leaves, depth: u32) -> (TypeId, u32) {
        let mut height = 0;
        let mut part = |ty: TypeId, leaf: Slot| {
            let (ty, below) =
                if leaf_of(self.cx, ty).is_some() { self.fill(ty, leaf, depth) } else { (self.settle(ty), 0) };
            height = height.max(below);
            ty
        };
        let result = part(shape.result, leaves.result());
        let params = shape.params.iter().enumerate().map(|(index, &param)| part(param, leaves.param(index))).collect();
        (self.cx.intern_type(Type::Function(Signature { result, params, variadic: shape.variadic })), height)
    }
}
