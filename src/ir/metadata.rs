//! Metadata.

use super::{ConstId, Context, DebugNode, Inst, Module, Op, Symbol, Value, handle};

handle! {
    /// A node of the module's metadata. Nodes are not interned: equal ones may have different handles.
    MetadataId
}

#[derive(Clone, Debug)]
pub enum Metadata {
    String(Symbol),
    Constant(ConstId),
    /// `!{...}`. `None` is `null`. A node may refer to itself, and to later ones.
    Tuple {
        operands: Box<[Option<MetadataId>]>,
        distinct: bool,
    },
    Location(Location),
    Debug(Box<DebugNode>),
}

impl Metadata {
    /// Appends the metadata that this refers to.
    #[inline]
    pub fn list_references(&self, references: &mut Vec<MetadataId>) {
        match self {
            Self::String(_) | Self::Constant(_) => {}
            Self::Tuple { operands, .. } => references.extend(operands.iter().flatten()),
            Self::Location(at) => references.extend([at.scope].into_iter().chain(at.inlined_at)),
            Self::Debug(node) => references.extend(node.references()),
        }
    }

    pub fn map_references(&mut self, mut map: impl FnMut(MetadataId) -> MetadataId) {
        match self {
            Self::String(_) | Self::Constant(_) => {}
            Self::Tuple { operands, .. } => operands.iter_mut().flatten().for_each(|id| *id = map(*id)),
            Self::Location(at) => (at.scope, at.inlined_at) = (map(at.scope), at.inlined_at.map(map)),
            Self::Debug(node) => node.map_references(map),
        }
    }
}

impl Inst {
    /// Maps every reference to metadata that the instruction has.
    #[inline]
    pub fn map_metadata(&mut self, map: impl Fn(MetadataId) -> MetadataId) {
        self.location = self.location.map(&map);
        match &mut self.op {
            Op::DebugValue { variable, expression } | Op::DebugDeclare { variable, expression } => {
                (*variable, *expression) = (map(*variable), map(*expression));
            }
            Op::DebugLabel { label } => *label = map(*label),
            Op::Call { .. } | Op::Spirv { .. } => {
                for operand in &mut self.operands {
                    if let Value::Metadata(id) = operand {
                        *id = map(*id);
                    }
                }
            }
            _ => {}
        }
        if let Some(extras) = &mut self.extras {
            extras.metadata.map_references(map);
        }
    }
}

/// LLVM's `DILocation`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Location {
    pub line: u32,
    pub column: u32,
    pub scope: MetadataId,
    pub inlined_at: Option<MetadataId>,
    pub distinct: bool,
}

/// The metadata attached to a function, a variable or an instruction, by kind: `llvm.loop`, `kernel_arg_type`.
#[derive(Clone, Default, Debug)]
pub struct Attachments(pub Vec<(Symbol, MetadataId)>);

impl Attachments {
    pub fn map_references(&mut self, map: impl Fn(MetadataId) -> MetadataId) {
        self.0.iter_mut().for_each(|(_, id)| *id = map(*id));
    }

    pub fn get(&self, cx: &Context, kind: &str) -> Option<MetadataId> {
        self.0.iter().find(|(key, _)| &cx[*key] == kind).map(|&(_, node)| node)
    }

    pub fn take(&mut self, cx: &Context, kind: &str) -> Option<MetadataId> {
        let position = self.0.iter().position(|(key, _)| &cx[*key] == kind)?;
        Some(self.0.remove(position).1)
    }

    pub fn set(&mut self, cx: &Context, kind: &str, node: MetadataId) {
        self.take(cx, kind);
        self.0.push((cx.symbol(kind), node));
    }
}

#[derive(Clone, Debug)]
pub struct NamedMetadata {
    pub name: Symbol,
    pub nodes: Vec<MetadataId>,
}

/// Making metadata.
impl Module<'_> {
    pub fn md_string(&mut self, text: &str) -> MetadataId {
        self.metadata.push(Metadata::String(self.cx.symbol(text)))
    }

    pub fn md_constant(&mut self, constant: ConstId) -> MetadataId {
        self.metadata.push(Metadata::Constant(constant))
    }

    pub fn md_i32(&mut self, value: u32) -> MetadataId {
        self.md_constant(self.cx.i32(value))
    }

    pub fn md_tuple(&mut self, operands: &[MetadataId]) -> MetadataId {
        self.metadata.push(Metadata::Tuple { operands: operands.iter().copied().map(Some).collect(), distinct: false })
    }

    /// `!{i32 a, i32 b, ...}`
    pub fn md_i32_tuple(&mut self, values: &[u32]) -> MetadataId {
        let operands: Vec<MetadataId> = values.iter().map(|&value| self.md_i32(value)).collect();
        self.md_tuple(&operands)
    }

    /// A distinct tuple whose first operand is itself, as loops and alias scopes have.
    pub fn md_self_referential(&mut self, operands: &[MetadataId]) -> MetadataId {
        let id = self.md_tuple(&[]);
        let operands = std::iter::once(id).chain(operands.iter().copied()).map(Some).collect();
        self.metadata[id] = Metadata::Tuple { operands, distinct: true };
        id
    }

    /// The nodes of the named metadata, which is made if it is missing.
    pub fn named_metadata_mut(&mut self, name: &str) -> &mut Vec<MetadataId> {
        let name = self.cx.symbol(name);
        let position = self.named_metadata.iter().position(|named| named.name == name).unwrap_or_else(|| {
            self.named_metadata.push(NamedMetadata { name, nodes: Vec::new() });
            self.named_metadata.len() - 1
        });
        &mut self.named_metadata[position].nodes
    }
}

/// Reading metadata.
impl<'cx> Module<'cx> {
    pub fn named_metadata(&self, name: &str) -> Option<&[MetadataId]> {
        self.named_metadata.iter().find(|named| &self.cx[named.name] == name).map(|named| &named.nodes[..])
    }

    /// The operands of a tuple; none for any other node.
    pub fn md_operands(&self, id: MetadataId) -> &[Option<MetadataId>] {
        match &self.metadata[id] {
            Metadata::Tuple { operands, .. } => operands,
            _ => &[],
        }
    }

    pub fn md_operand(&self, id: MetadataId, index: usize) -> Option<MetadataId> {
        *self.md_operands(id).get(index)?
    }

    pub fn md_as_string(&self, id: MetadataId) -> Option<&'cx str> {
        match self.metadata[id] {
            Metadata::String(text) => Some(&self.cx[text]),
            _ => None,
        }
    }

    pub fn md_as_constant(&self, id: MetadataId) -> Option<ConstId> {
        match self.metadata[id] {
            Metadata::Constant(constant) => Some(constant),
            _ => None,
        }
    }

    pub fn md_as_int(&self, id: MetadataId) -> Option<u64> {
        self.cx.as_int(self.md_as_constant(id)?)
    }

    pub fn md_string_at(&self, tuple: MetadataId, index: usize) -> Option<&'cx str> {
        self.md_as_string(self.md_operand(tuple, index)?)
    }

    pub fn md_int_at(&self, tuple: MetadataId, index: usize) -> Option<u64> {
        self.md_as_int(self.md_operand(tuple, index)?)
    }
}
