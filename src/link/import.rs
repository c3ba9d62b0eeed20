//! Moves one module into the linked one, and gives all that it refers to the handles of the linked one's context.

use std::mem::{replace, take};

use rustc_hash::{FxHashMap, FxHashSet};

use super::agreement::Expectation;
use super::lists::Lists;
use super::symbols::{Placement, Resolved, SymbolId, Symbols};
use super::types::{Structs, TypeImporter};
use crate::ir::*;

pub struct Importer<'m, 'from, 'cx> {
    source: &'m mut Module<'from>,
    unit: usize,
    linked: &'m mut Module<'cx>,
    placement: Placement,
    types: TypeImporter<'m, 'cx>,
    symbols: FxHashMap<SymbolId, SymbolId>,
    /// Of the callees that another unit declares or defines with another convention than this one.
    conventions: SideTable<FunctionId, Option<CallingConvention>>,
    strings: SideTable<Symbol, Option<Symbol>>,
    constants: SideTable<ConstId, Option<ConstId>>,
    attributes: SideTable<AttributesId, Option<AttributesId>>,
    nodes: SideTable<MetadataId, Option<MetadataId>>,
}

impl<'m, 'from, 'cx> Importer<'m, 'from, 'cx> {
    pub fn new(
        source: &'m mut Module<'from>,
        unit: usize,
        linked: &'m mut Module<'cx>,
        structs: &'m mut Structs,
        placement: Placement,
    ) -> Self {
        let (types, symbols) =
            (TypeImporter::new(source.cx, linked.cx, structs), placement.0.iter().copied().collect());
        let (conventions, strings, constants, attributes, nodes) = Default::default();
        Self { source, unit, linked, placement, types, symbols, conventions, strings, constants, attributes, nodes }
    }

    /// Binds the declarations, and the definitions that have lost, to the symbols of their names.
    pub fn refer(&mut self, symbols: &mut Symbols<'from>, expectations: &mut Vec<Expectation>) {
        let (from, cx) = (self.source.cx, self.linked.cx);
        for id in SymbolId::all(self.source) {
            let mut facts = id.facts(self.source);
            if self.symbols.contains_key(&id) || facts.linkage == Linkage::Appending {
                continue;
            }
            let name = from.name_text(facts.name);
            facts.ty = self.types.import(facts.ty);
            let resolved = symbols.defined.get(name).copied().unwrap_or_else(|| {
                let known = symbols.undefined.entry(name).or_default();
                let suits = |known: &&Resolved| {
                    let known = known.id.facts(self.linked);
                    !may_be_built_in(name) || known.space == facts.space && cx.same_shape(known.ty, facts.ty)
                };
                known.iter().find(suits).copied().unwrap_or_else(|| {
                    let declared = Resolved::new(id.reserve(self.linked), self.unit, self.source, id);
                    self.outline(id, declared.id);
                    self.placement.0.push((id, declared.id));
                    known.push(declared);
                    declared
                })
            });
            self.symbols.insert(id, resolved.id);
            if let SymbolId::Function(function) = id {
                self.conventions[function] =
                    resolved.convention.filter(|&it| it != self.source.functions[function].convention);
            }
            let align = if let SymbolId::Variable(variable) = id { self.source.globals[variable].align } else { 0 };
            expectations.push(Expectation { unit: self.unit, facts, align, resolved });
        }
    }

    /// Says enough of a declaration for the next one of its name to be compared with it.
    fn outline(&mut self, id: SymbolId, declared: SymbolId) {
        let facts = id.facts(self.source);
        let head = (self.types.import(facts.ty), facts.space);
        match declared {
            SymbolId::Function(it) => (self.linked.functions[it].ty, self.linked.functions[it].space) = head,
            SymbolId::Variable(it) => (self.linked.globals[it].ty, self.linked.globals[it].space) = head,
            SymbolId::Alias(_) => {}
        }
    }

    pub fn move_definitions(&mut self, lists: &mut Lists) {
        self.import_arrays(lists);
        for (id, placed) in take(&mut self.placement.0) {
            match (id, placed) {
                (SymbolId::Function(id), SymbolId::Function(to)) => self.linked.functions[to] = self.function(id),
                (SymbolId::Variable(id), SymbolId::Variable(to)) => self.linked.globals[to] = self.variable(id),
                (SymbolId::Alias(id), SymbolId::Alias(to)) => self.linked.aliases[to] = self.alias(id),
                _ => unreachable!("a symbol is reserved as what it is"),
            }
        }
    }

    /// The variables that are joined with their namesakes.
    fn import_arrays(&mut self, lists: &mut Lists) {
        let (from, mut ids) = (self.source.cx, self.source.globals.ids());
        ids.retain(|&id| self.source.globals[id].linkage == Linkage::Appending);
        for id in ids {
            let mut entries = self.source.list_entries(id);
            if CONSTRUCTOR_LISTS.contains(&self.source.global_name(id)) {
                // A constructor that names a variable runs only if that definition of it stays.
                let staying: FxHashSet<SymbolId> = self.placement.0.iter().map(|&(own, _)| own).collect();
                let key = |entry| SymbolId::of(&from[from.strip_pointer_casts(from.const_member(entry, 2)?)]);
                entries.retain(|&entry| key(entry).is_none_or(|key| staying.contains(&key)));
            }
            entries.iter_mut().for_each(|entry| *entry = self.constant(*entry));
            lists.add_array(self.unit, self.variable(id), entries);
        }
    }

    /// Imports the named metadata and the nodes that anything has referred to. Returns all the types that were imported.
    pub fn finish(mut self, lists: &mut Lists, first_node: usize) -> Vec<(TypeId, TypeId)> {
        for NamedMetadata { name, mut nodes } in take(&mut self.source.named_metadata) {
            nodes.iter_mut().for_each(|node| *node = self.node(*node));
            lists.add_named_metadata(self.unit, NamedMetadata { name: self.string(name), nodes });
        }
        let mut next = first_node;
        while next < self.linked.metadata.len() {
            let mut node = replace(&mut self.linked.metadata[MetadataId::new(next)], vacant_node());
            match &mut node {
                Metadata::String(text) => *text = self.string(*text),
                Metadata::Constant(constant) => *constant = self.constant(*constant),
                other => other.map_references(|id| self.node(id)),
            }
            self.linked.metadata[MetadataId::new(next)] = node;
            next += 1;
        }
        self.types.imported()
    }

    /// Moves a node as it is. [`Self::finish`] renumbers what it holds, since chains of nodes are too long to recurse.
    #[inline]
    fn node(&mut self, id: MetadataId) -> MetadataId {
        let (source, linked) = (&mut self.source.metadata, &mut self.linked.metadata);
        *self.nodes[id].get_or_insert_with(|| linked.push(replace(&mut source[id], vacant_node())))
    }

    fn function(&mut self, id: FunctionId) -> Function {
        let body = self.source.functions[id].body.take();
        let mut function = Function { body, ..self.source.functions[id].clone() };
        self.name(&mut function.name);
        (function.ty, function.attributes) = (self.types.import(function.ty), self.attribute_list(function.attributes));
        for param in &mut function.params {
            self.name(&mut param.name);
            self.enumerants(&mut param.decorations);
        }
        self.attachments(&mut function.metadata);
        self.enumerants(&mut function.decorations);
        self.enumerants(&mut function.execution_modes);
        if let Some(body) = &mut function.body {
            body.params.iter_mut().for_each(|ty| *ty = self.types.import(*ty));
            body.blocks.iter_mut().for_each(|(_, block)| self.name(&mut block.name));
            body.insts.renumber(|inst| self.instruction(inst));
        }
        function
    }

    fn variable(&mut self, id: GlobalId) -> Global {
        let mut variable = self.source.globals[id].clone();
        self.name(&mut variable.name);
        self.name(&mut variable.section);
        variable.ty = self.types.import(variable.ty);
        variable.initializer = variable.initializer.map(|contents| self.constant(contents));
        self.attribute_set(&mut variable.attributes);
        self.attachments(&mut variable.metadata);
        self.enumerants(&mut variable.decorations);
        variable
    }

    fn alias(&mut self, id: AliasId) -> Alias {
        let Alias { mut name, ty, linkage, aliasee } = self.source.aliases[id];
        self.name(&mut name);
        Alias { name, ty: self.types.import(ty), linkage, aliasee: self.constant(aliasee) }
    }

    #[inline]
    fn instruction(&mut self, inst: &mut Inst) {
        if !self.conventions.is_empty()
            && let Some(own) = self.source.callee(inst).and_then(|callee| self.conventions[callee])
            && let Op::Call { convention, .. } = &mut inst.op
        {
            *convention = own;
        }
        self.operation(&mut inst.op);
        inst.ty = self.types.import(inst.ty);
        self.values(&mut inst.operands);
        self.name(&mut inst.name);
        inst.location = inst.location.map(|location| self.node(location));
        if let Some(extras) = &mut inst.extras {
            self.attachments(&mut extras.metadata);
            self.enumerants(&mut extras.decorations);
            self.enumerants(&mut extras.memory_access);
            extras.loop_hint.iter_mut().for_each(|hint| self.values(&mut hint.control.operands));
        }
    }

    #[inline]
    fn operation(&mut self, op: &mut Op) {
        match op {
            Op::Alloca { allocated: ty, .. } | Op::Gep { source: ty, .. } | Op::Spirv { signature: Some(ty), .. } => {
                *ty = self.types.import(*ty);
            }
            Op::Call { signature, attributes, .. } => {
                (*signature, *attributes) = (self.types.import(*signature), self.attribute_list(*attributes));
            }
            Op::Load { atomic: Some(atomic), .. }
            | Op::Store { atomic: Some(atomic), .. }
            | Op::AtomicRmw { atomic, .. }
            | Op::CmpXchg { atomic, .. }
            | Op::Fence(atomic) => self.name(&mut atomic.scope),
            Op::DebugValue { variable, expression } | Op::DebugDeclare { variable, expression } => {
                (*variable, *expression) = (self.node(*variable), self.node(*expression));
            }
            Op::DebugLabel { label } => *label = self.node(*label),
            _ => {}
        }
    }

    #[inline]
    fn values(&mut self, values: &mut [Value]) {
        for value in values {
            match value {
                Value::Inst(_) | Value::Param(_) | Value::Block(_) | Value::Literal(_) => {}
                Value::Const(id) => *id = self.constant(*id),
                Value::Metadata(id) => *id = self.node(*id),
                Value::String(text) => *text = self.string(*text),
                Value::Type(ty) => *ty = self.types.import(*ty),
            }
        }
    }

    #[inline]
    fn constant(&mut self, id: ConstId) -> ConstId {
        self.constants[id].unwrap_or_else(|| {
            let imported = self.rebuild_constant(id);
            *self.constants[id].insert(imported)
        })
    }

    fn rebuild_constant(&mut self, id: ConstId) -> ConstId {
        let from = self.source.cx;
        let mut constant = from[id].clone();
        if let Some(symbol) = SymbolId::of(&constant) {
            // Metadata may still name a symbol that has been removed.
            constant = self.symbols.get(&symbol).map_or(Constant::Poison, |linked| linked.constant());
        }
        match &mut constant {
            Constant::Aggregate(members) => members.iter_mut().for_each(|member| *member = self.constant(*member)),
            Constant::Expr { op, operands } => {
                self.operation(op);
                self.values(operands);
            }
            Constant::Asm(asm) => {
                asm.signature = self.types.import(asm.signature);
                (asm.text, asm.constraints) = (self.string(asm.text), self.string(asm.constraints));
            }
            Constant::Spec { default, .. } => *default = self.constant(*default),
            Constant::Spirv { operands, .. } => self.values(operands),
            _ => {}
        }
        self.linked.cx.constant(self.types.import(from.const_type(id)), constant)
    }

    #[inline]
    fn attribute_list(&mut self, id: AttributesId) -> AttributesId {
        self.attributes[id].unwrap_or_else(|| {
            let mut list = self.source.cx[id].clone();
            let sets = list.params.iter_mut().chain([&mut list.function, &mut list.result]);
            sets.for_each(|set| self.attribute_set(set));
            *self.attributes[id].insert(self.linked.cx.intern_attributes(list))
        })
    }

    fn attribute_set(&mut self, set: &mut AttributeSet) {
        for attribute in &mut set.0 {
            match attribute {
                Attribute::Flag(_) | Attribute::Int(..) => {}
                Attribute::Type(_, ty) => *ty = self.types.import(*ty),
                Attribute::String(key, value) => (*key, *value) = (self.string(*key), self.string(*value)),
            }
        }
    }

    fn attachments(&mut self, attachments: &mut Attachments) {
        attachments.0.iter_mut().for_each(|(kind, node)| (*kind, *node) = (self.string(*kind), self.node(*node)));
    }

    fn enumerants(&mut self, enumerants: &mut [Enumerant]) {
        enumerants.iter_mut().for_each(|enumerant| self.values(&mut enumerant.operands));
    }

    #[inline]
    fn name(&mut self, name: &mut Option<Symbol>) {
        *name = name.map(|text| self.string(text));
    }

    fn string(&mut self, text: Symbol) -> Symbol {
        *self.strings[text].get_or_insert_with(|| self.linked.cx.symbol(&self.source.cx[text]))
    }
}

fn vacant_node() -> Metadata {
    Metadata::Tuple { operands: Box::default(), distinct: false }
}

/// Front ends declare a built-in each in their own way, and the name is gone once it is an instruction.
fn may_be_built_in(name: &str) -> bool {
    name.starts_with('_') || name.starts_with("llvm.") || name == "printf"
}
