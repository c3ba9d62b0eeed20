//! Works out what LLVM records and SPIR-V only implies: sizes, owners, and the lists of units and subprograms.
//!
//! Nodes are visited after their scopes and base types, which is also where a cycle of those is found.

use rustc_hash::{FxHashMap, FxHashSet};

use super::operands::LOCAL_SCOPES;
use super::{Decoder, Record};
use crate::error::{Result, bail};
use crate::ir::debug::dwarf::{encoding, flag, tag};
use crate::ir::debug::{Field, Kind};
use crate::ir::{DebugNode, Metadata, MetadataId, SideTable};
use crate::mapping::debug::Instruction;

#[derive(Clone, Copy, Default, PartialEq)]
enum Visit {
    #[default]
    Unseen,
    Open,
    Done,
}

/// The members that lists gain, by the node and the field that hold the list.
#[derive(Default)]
struct Lists {
    order: Vec<(MetadataId, Field)>,
    members: FxHashMap<(MetadataId, Field), Vec<MetadataId>>,
    /// Each subprogram with each of its parameters' numbers.
    parameters: FxHashSet<(MetadataId, u64)>,
}

impl Lists {
    fn add(&mut self, owner: Option<MetadataId>, field: Field, member: MetadataId) {
        let Some(owner) = owner else { return };
        let members = self.members.entry((owner, field)).or_default();
        if members.is_empty() {
            self.order.push((owner, field));
        }
        members.push(member);
    }
}

impl<'a> Decoder<'_, 'a, '_> {
    pub fn link(&mut self, records: &[Record<'a>]) -> Result<()> {
        let (mut visits, mut lists) = (SideTable::<MetadataId, Visit>::default(), Lists::default());
        for record in records {
            let Some(entry) = self.entry(record.id) else { continue };
            let Some(node) = entry.node else { continue };
            self.visit(node, &mut visits).map_err(|error| record.blame(error))?;
            if entry.meaning == Some(node) || record.instruction == Instruction::TypeEnum {
                self.enlist(node, &mut lists).map_err(|error| record.blame(error))?;
            }
        }
        for (owner, field) in lists.order {
            let module = &mut self.reader.module;
            let listed = module.debug_node(owner).into_iter().flat_map(|node| module.debug_list(node, field));
            let members: Vec<_> = listed.chain(lists.members.remove(&(owner, field)).unwrap_or_default()).collect();
            let list = module.md_tuple(&members);
            self.update(owner, |node| node.set_reference(field, list));
        }
        Ok(())
    }

    fn visit(&mut self, root: MetadataId, visits: &mut SideTable<MetadataId, Visit>) -> Result<()> {
        let mut stack = vec![(root, false)];
        while let Some((id, is_ready)) = stack.pop() {
            match visits[id] {
                _ if is_ready => {
                    visits[id] = Visit::Done;
                    self.complete(id);
                }
                Visit::Done => {}
                Visit::Open => bail!(InvalidModule, "its scope or its base type leads back to itself"),
                Visit::Unseen => {
                    visits[id] = Visit::Open;
                    stack.push((id, true));
                    stack.extend(self.prerequisites(id).into_iter().map(|before| (before, false)));
                }
            }
        }
        Ok(())
    }

    /// The references that LLVM follows to their end. Only members and template parameters may close a cycle.
    fn prerequisites(&self, id: MetadataId) -> Vec<MetadataId> {
        let module = &self.reader.module;
        match &module.metadata[id] {
            Metadata::Location(location) => location.inlined_at.into_iter().chain([location.scope]).collect(),
            Metadata::Debug(node) => {
                let single = [Field::Scope, Field::BaseType, Field::Entity].map(|field| node.reference(field));
                let listed = [Field::Types, Field::Value].map(|field| module.debug_list(node, field));
                single.into_iter().flatten().chain(listed.into_iter().flatten()).collect()
            }
            _ => Vec::new(),
        }
    }

    fn complete(&mut self, id: MetadataId) {
        if let Some(location) = self.reader.module.debug_location(id) {
            self.reader.debug.facts[id].subprogram =
                self.reader.debug.facts[location.inlined_at.unwrap_or(location.scope)].subprogram;
        }
        let Some(mut node) = self.reader.module.debug_node(id).cloned() else { return };
        self.place(id, &mut node);
        let base = node.reference(Field::BaseType);
        let base_size = base.map_or(0, |base| self.reader.module.debug_type_size(base));
        match node.tag() {
            tag::ARRAY => self.complete_array(id, base_size, &mut node),
            tag::ENUMERATION => self.complete_enumerators(&node),
            tag::MEMBER | tag::INHERITANCE => self.complete_member(id, base_size, &mut node),
            _ => {}
        }
        self.store(id, node);
    }

    /// Finds the unit and the subprogram that a node lies in.
    fn place(&mut self, id: MetadataId, node: &mut DebugNode) {
        let scope = node.reference(Field::Scope);
        let outer = scope.map(|scope| self.reader.debug.facts[scope]).unwrap_or_default();
        let unit = if node.kind == Kind::CompileUnit { Some(id) } else { outer.unit };
        let unit = unit.or(self.reader.debug.units.first().copied());
        let facts = &mut self.reader.debug.facts[id];
        facts.unit = unit;
        facts.subprogram = if node.is_subprogram_definition() { Some(id) } else { outer.subprogram };
        if node.kind == Kind::Subprogram && !node.is_subprogram_definition() {
            facts.subprogram = None;
        }

        let scope_node = scope.and_then(|scope| self.reader.module.debug_node(scope));
        let is_outermost = scope_node.is_none_or(|scope| matches!(scope.kind, Kind::CompileUnit | Kind::File));
        // LLVM lets a definition into a type with an identifier only by way of a declaration.
        let is_intruder = node.is_subprogram_definition()
            && node.reference(Field::Declaration).is_none()
            && scope_node.is_some_and(|scope| scope.reference(Field::Identifier).is_some());
        if is_outermost || is_intruder {
            let names_unit = matches!(node.kind, Kind::GlobalVariable | Kind::ImportedEntity);
            node.set_reference(Field::Scope, unit.filter(|_| names_unit));
        }
        if node.is_subprogram_definition() {
            node.set_reference(Field::Unit, unit);
        }
        if node.reference(Field::File).is_none() && (node.number(Field::Line) != 0 || LOCAL_SCOPES.contains(&node.kind))
        {
            let unit = unit.and_then(|unit| self.reader.module.debug_node(unit));
            node.set_reference(Field::File, unit.and_then(|unit| unit.reference(Field::File)));
        }
    }

    fn complete_array(&self, id: MetadataId, element_size: u64, node: &mut DebugNode) {
        let module = &self.reader.module;
        let counts: Vec<u64> = (module.debug_list(node, Field::Elements))
            .map(|subrange| module.debug_node(subrange)?.reference(Field::Count).and_then(|id| module.md_as_int(id)))
            .map(|count| count.map_or(1, |count| (count as i64).max(0) as u64))
            .collect();
        let mut count = counts.iter().try_fold(1, |product: u64, &count| product.checked_mul(count));
        if self.reader.debug.facts[id].is_vector && counts.len() == 1 {
            node.set_number(Field::Flags, flag::VECTOR);
            count = count.and_then(u64::checked_next_power_of_two);
        }
        node.set_number(Field::Size, count.and_then(|count| count.checked_mul(element_size)).unwrap_or(0));
    }

    fn complete_enumerators(&mut self, node: &DebugNode) {
        let module = &self.reader.module;
        let base = node.reference(Field::BaseType).and_then(|base| module.underlying_debug_type(base));
        let encoding = base.map_or(0, |(_, base)| base.number(Field::Encoding));
        let is_unsigned = matches!(encoding, encoding::UNSIGNED | encoding::UNSIGNED_CHAR | encoding::BOOLEAN);
        for enumerator in module.debug_list(node, Field::Elements).collect::<Vec<_>>() {
            self.update(enumerator, |enumerator| enumerator.set_number(Field::IsUnsigned, is_unsigned.into()));
        }
    }

    fn complete_member(&mut self, id: MetadataId, base_size: u64, node: &mut DebugNode) {
        node.set_reference(Field::Scope, self.reader.debug.facts[id].container.or(node.reference(Field::Scope)));
        let (size, offset) = (node.number(Field::Size), node.number(Field::Offset));
        if node.tag() == tag::INHERITANCE {
            node.set_number(Field::Size, 0);
        } else if node.has_flag(flag::STATIC_MEMBER) {
            if self.reader.debug.dwarf_version >= 5 {
                node.set_number(Field::Tag, tag::VARIABLE);
            }
        } else if node.has_flag(flag::BIT_FIELD) || (self.is_integer_type(node) && (1..base_size).contains(&size)) {
            node.set_number(Field::Flags, node.number(Field::Flags) | flag::BIT_FIELD);
            let storage_offset = offset - offset.checked_rem(base_size).unwrap_or(0);
            node.set_reference(Field::ExtraData, self.bound(storage_offset));
        }
    }

    fn is_integer_type(&self, member: &DebugNode) -> bool {
        let base = member.reference(Field::BaseType).and_then(|base| self.reader.module.underlying_debug_type(base));
        base.is_some_and(|(_, base)| matches!(base.tag(), tag::BASE | tag::ENUMERATION))
    }

    /// Whether a scope is a subprogram's definition, or a block of one.
    pub fn is_local_scope(&self, scope: MetadataId) -> bool {
        self.reader.debug.facts[scope].subprogram.is_some()
            && self.kind(scope).is_some_and(|kind| LOCAL_SCOPES.contains(&kind))
    }

    /// Checks a node's place, and enters it in the list that keeps it alive.
    fn enlist(&mut self, id: MetadataId, lists: &mut Lists) -> Result<()> {
        if self.reader.module.debug_location(id).is_some_and(|call| !self.is_local_scope(call.scope)) {
            bail!(InvalidModule, "its scope does not lie in a DebugFunction");
        }
        let Some(node) = self.reader.module.debug_node(id) else { return Ok(()) };
        let facts = self.reader.debug.facts[id];
        let scope = node.reference(Field::Scope);
        let scope_kind = scope.and_then(|scope| self.kind(scope));
        let is_local = scope.is_some_and(|scope| self.is_local_scope(scope));
        match node.kind {
            Kind::LocalVariable | Kind::LexicalBlock | Kind::LexicalBlockFile if !is_local => {
                bail!(InvalidModule, "it does not lie in a DebugFunction")
            }
            Kind::LocalVariable => {
                lists.add(facts.subprogram, Field::RetainedNodes, id);
                let parameter = facts.subprogram.map(|subprogram| (subprogram, node.number(Field::Arg)));
                if parameter.is_some_and(|parameter| parameter.1 != 0 && !lists.parameters.insert(parameter)) {
                    self.update(id, |node| node.set_number(Field::Arg, 0));
                }
            }
            Kind::Subprogram | Kind::GlobalVariable if facts.unit.is_none() => {
                bail!(InvalidModule, "the module has no DebugCompilationUnit")
            }
            Kind::Subprogram
                if self.reader.module.debug_child(node, Field::Declaration).is_some_and(|it| it.distinct) =>
            {
                bail!(InvalidModule, "its declaration is a definition")
            }
            // The validator lets no composite list the declarations of its methods.
            Kind::Subprogram if !node.distinct && facts.container.is_none() => {
                lists.add(scope.filter(|_| scope_kind == Some(Kind::CompositeType)), Field::Elements, id);
            }
            Kind::GlobalVariable => {
                facts.container.into_iter().for_each(|pair| lists.add(facts.unit, Field::Globals, pair))
            }
            Kind::ImportedEntity if node.reference(Field::Entity).is_some() => {
                lists.add(facts.unit, Field::Imports, id)
            }
            Kind::CompositeType if node.tag() == tag::ENUMERATION && facts.subprogram.is_none() => {
                lists.add(facts.unit, Field::Enums, id);
            }
            _ => {}
        }
        Ok(())
    }
}
