//! The nodes of debug information.

pub mod dwarf;
pub mod expression;
mod schema;
mod strip;

pub use schema::{CHECKSUM_KINDS, Field, Format, Kind};
pub use strip::{lacks_version, strip};

use super::{Handle, Location, Metadata, MetadataId, Module};

/// The named metadata that lists the compile units.
pub const COMPILE_UNITS: &str = "llvm.dbg.cu";
/// The attachment that gives a function its subprogram, and a global variable its description.
pub const DEBUG_ATTACHMENT: &str = "dbg";

/// One of LLVM's `DI*` nodes, other than a location. A field that its kind lacks reads as zero, or as nothing.
#[derive(Clone, Debug)]
pub struct DebugNode {
    pub kind: Kind,
    pub distinct: bool,
    /// One for each field of the schema, a reference being its index plus one; or the elements of an expression.
    values: Box<[u64]>,
}

impl DebugNode {
    /// A node whose fields are all zero or null.
    pub fn new(kind: Kind) -> Self {
        Self { kind, distinct: false, values: vec![0; kind.schema().fields.len()].into() }
    }

    pub fn expression(elements: &[u64]) -> Self {
        Self { kind: Kind::Expression, distinct: false, values: elements.into() }
    }

    /// The operations of an expression, each followed by its arguments.
    pub fn elements(&self) -> &[u64] {
        if self.kind == Kind::Expression { &self.values } else { &[] }
    }

    pub fn number(&self, field: Field) -> u64 {
        self.kind.schema().position(field).map_or(0, |position| self.values[position])
    }

    pub fn reference(&self, field: Field) -> Option<MetadataId> {
        debug_assert!(field.format().is_reference());
        self.number(field).checked_sub(1).map(|index| MetadataId::new(index as usize))
    }

    /// Does nothing if the kind lacks the field.
    pub fn set_number(&mut self, field: Field, value: u64) {
        if let Some(position) = self.kind.schema().position(field) {
            self.values[position] = value;
        }
    }

    pub fn set_reference(&mut self, field: Field, target: impl Into<Option<MetadataId>>) {
        self.set_number(field, target.into().map_or(0, |id| id.index() as u64 + 1));
    }

    pub fn with_number(mut self, field: Field, value: u64) -> Self {
        self.set_number(field, value);
        self
    }

    pub fn with_reference(mut self, field: Field, target: impl Into<Option<MetadataId>>) -> Self {
        self.set_reference(field, target);
        self
    }

    /// All the metadata that the node refers to, strings and constants included.
    pub fn references(&self) -> impl DoubleEndedIterator<Item = MetadataId> {
        let fields = self.kind.schema().fields.iter().filter(|field| field.format().is_reference());
        fields.filter_map(|&field| self.reference(field))
    }

    pub fn map_references(&mut self, mut map: impl FnMut(MetadataId) -> MetadataId) {
        for (field, value) in self.kind.schema().fields.iter().zip(&mut self.values) {
            if field.format().is_reference() && *value != 0 {
                *value = map(MetadataId::new(*value as usize - 1)).index() as u64 + 1;
            }
        }
    }

    pub fn tag(&self) -> u64 {
        self.number(Field::Tag)
    }

    pub fn has_flag(&self, flag: u64) -> bool {
        self.number(Field::Flags) & flag != 0
    }

    /// Whether this is the subprogram of a function that has a body.
    pub fn is_subprogram_definition(&self) -> bool {
        self.number(Field::SubprogramFlags) & dwarf::subprogram_flag::DEFINITION != 0
    }
}

/// Making and reading debug information.
impl<'cx> Module<'cx> {
    pub fn md_debug(&mut self, node: DebugNode) -> MetadataId {
        self.metadata.push(Metadata::Debug(Box::new(node)))
    }

    pub fn debug_node(&self, id: MetadataId) -> Option<&DebugNode> {
        match &self.metadata[id] {
            Metadata::Debug(node) => Some(node),
            _ => None,
        }
    }

    pub fn debug_location(&self, id: MetadataId) -> Option<Location> {
        match self.metadata[id] {
            Metadata::Location(location) => Some(location),
            _ => None,
        }
    }

    /// The debug node that a field refers to.
    pub fn debug_child(&self, node: &DebugNode, field: Field) -> Option<&DebugNode> {
        self.debug_node(node.reference(field)?)
    }

    /// The string in a field; empty if there is none.
    pub fn debug_text(&self, node: &DebugNode, field: Field) -> &'cx str {
        node.reference(field).and_then(|id| self.md_as_string(id)).unwrap_or_default()
    }

    /// The members of the tuple in a field, without its nulls.
    pub fn debug_list<'m>(&'m self, node: &DebugNode, field: Field) -> impl Iterator<Item = MetadataId> + use<'m> {
        node.reference(field).map_or(&[][..], |list| self.md_operands(list)).iter().flatten().copied()
    }

    /// The elements of an expression; none for any other node.
    pub fn debug_expression(&self, id: MetadataId) -> &[u64] {
        self.debug_node(id).map_or(&[], DebugNode::elements)
    }

    /// The type that is left when typedefs and qualifiers are taken away.
    pub fn underlying_debug_type(&self, ty: MetadataId) -> Option<(MetadataId, &DebugNode)> {
        /// No source program needs more, and a cycle ends here.
        const MAX_LINKS: usize = 256;
        let with_node = |id| Some((id, self.debug_node(id)?));
        let chain = std::iter::successors(with_node(ty), |(_, node)| with_node(node.reference(Field::BaseType)?));
        chain.take(MAX_LINKS).find(|(_, node)| !dwarf::tag::is_transparent(node.tag()))
    }

    /// The size in bits of a type, as LLVM's verifier finds it; zero if it is unknown.
    pub fn debug_type_size(&self, ty: MetadataId) -> u64 {
        self.underlying_debug_type(ty).map_or(0, |(_, node)| node.number(Field::Size))
    }
}
