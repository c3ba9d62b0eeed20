//! Attributes of functions, parameters, calls and variables.

use super::{Context, Handle, Symbol, TypeId, handle};

handle! {
    /// An interned attribute list. `cx[id]` is the [`Attributes`]; the default is the empty list.
    AttributesId
}

impl Default for AttributesId {
    fn default() -> Self {
        Self::new(0)
    }
}

/// One attribute, by the name that LLVM's text gives it.
///
/// Where LLVM has changed a spelling, the oldest is used: `readnone`, `readonly`, `writeonly` and `argmemonly`
/// for `memory(...)`, and `nocapture` for `captures(none)`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Attribute {
    /// `nounwind`, `zeroext`
    Flag(&'static str),
    /// `align 4`, `dereferenceable(8)`
    Int(&'static str, u64),
    /// `byval(%struct.S)`
    Type(&'static str, TypeId),
    /// `"key"="value"`, with an empty value for a bare `"key"`
    String(Symbol, Symbol),
}

#[derive(Clone, Default, PartialEq, Eq, Hash, Debug)]
pub struct AttributeSet(pub Vec<Attribute>);

impl AttributeSet {
    /// Whether there is a flag, integer or type attribute of this name.
    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|attribute| attribute.keyword() == Some(name))
    }

    pub fn int(&self, name: &str) -> Option<u64> {
        self.0.iter().find_map(|attribute| match *attribute {
            Attribute::Int(key, value) if key == name => Some(value),
            _ => None,
        })
    }

    pub fn ty(&self, name: &str) -> Option<TypeId> {
        self.0.iter().find_map(|attribute| match *attribute {
            Attribute::Type(key, ty) if key == name => Some(ty),
            _ => None,
        })
    }

    pub fn string<'cx>(&self, cx: &'cx Context, name: &str) -> Option<&'cx str> {
        self.0.iter().find_map(|attribute| match *attribute {
            Attribute::String(key, value) if &cx[key] == name => Some(&cx[value]),
            _ => None,
        })
    }

    pub fn add(&mut self, attribute: Attribute) {
        if !self.0.contains(&attribute) {
            self.0.push(attribute);
        }
    }
}

impl Attribute {
    pub fn keyword(&self) -> Option<&'static str> {
        match *self {
            Self::Flag(name) | Self::Int(name, _) | Self::Type(name, _) => Some(name),
            Self::String(..) => None,
        }
    }
}

/// The attributes of a function or of a call.
#[derive(Clone, Default, PartialEq, Eq, Hash, Debug)]
pub struct Attributes {
    pub function: AttributeSet,
    pub result: AttributeSet,
    /// May be shorter than the list of parameters.
    pub params: Vec<AttributeSet>,
}

impl Attributes {
    pub fn param(&self, index: usize) -> &AttributeSet {
        static NONE: AttributeSet = AttributeSet(Vec::new());
        self.params.get(index).unwrap_or(&NONE)
    }

    pub fn param_mut(&mut self, index: usize) -> &mut AttributeSet {
        if self.params.len() <= index {
            self.params.resize_with(index + 1, AttributeSet::default);
        }
        &mut self.params[index]
    }
}

impl Context {
    pub fn intern_attributes(&self, mut attributes: Attributes) -> AttributesId {
        while attributes.params.last().is_some_and(|set| set.0.is_empty()) {
            attributes.params.pop();
        }
        AttributesId::new(self.attributes.intern(attributes))
    }

    /// The list that `edit` makes of a copy of this one.
    pub fn edit_attributes(&self, id: AttributesId, edit: impl FnOnce(&mut Attributes)) -> AttributesId {
        let mut attributes = self[id].clone();
        edit(&mut attributes);
        self.intern_attributes(attributes)
    }
}
