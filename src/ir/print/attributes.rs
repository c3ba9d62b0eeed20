//! Attributes, and their numbered groups.

use super::{Printer, put};
use crate::ir::{Attribute, AttributeSet};

impl<'m> Printer<'m, '_> {
    /// Prints each attribute between `before` and `after`, in LLVM's order.
    pub(super) fn attributes(&mut self, set: &AttributeSet, before: &str, after: &str) {
        let cx = self.cx;
        let mut sorted = set.0.clone();
        sorted.sort_by_key(|attribute| match *attribute {
            // LLVM sorts by its own identifiers, which differ from the keywords in these cases.
            Attribute::Flag("optnone") => (0, "optimizenone"),
            Attribute::Flag("optsize") => (0, "optimizeforsize"),
            Attribute::Flag("nonnull") => (0, "nozz"),
            Attribute::Flag(name) => (0, name),
            Attribute::Type(name, _) => (1, name),
            Attribute::Int(name, _) => (2, name),
            Attribute::String(key, _) => (3, &cx[key]),
        });
        for attribute in sorted {
            self.text(before);
            match attribute {
                Attribute::Flag(name) => self.text(name),
                Attribute::Int("align", bytes) => put!(self, "align {bytes}"),
                Attribute::Int(name, value) => put!(self, "{name}({value})"),
                Attribute::Type(name, ty) => {
                    put!(self, "{name}(");
                    self.ty(ty);
                    self.text(")");
                }
                Attribute::String(key, value) => {
                    self.quoted(&cx[key]);
                    if !cx[value].is_empty() {
                        self.text("=");
                        self.quoted(&cx[value]);
                    }
                }
            }
            self.text(after);
        }
    }

    /// The number of the group of these attributes, unless there are none.
    pub(super) fn group_number(&mut self, set: &'m AttributeSet) -> Option<usize> {
        if !set.0.is_empty() && !self.group_of.contains_key(set) {
            let text = self.capture(|printer| printer.attributes(set, "", " "));
            let next = self.groups.len();
            self.group_of.insert(set, *self.groups.entry(text).or_insert(next));
        }
        self.group_of.get(set).copied()
    }

    pub(super) fn attribute_group(&mut self, set: &'m AttributeSet) {
        if let Some(number) = self.group_number(set) {
            put!(self, " #{number}");
        }
    }

    pub(super) fn group_definitions(&mut self) {
        let mut groups: Vec<(usize, String)> = self.groups.drain().map(|(text, number)| (number, text)).collect();
        groups.sort();
        self.text_if(!groups.is_empty(), "\n");
        for (number, text) in groups {
            put!(self, "attributes #{number} = {{ {text}}}\n");
        }
    }
}
