//! What only a dump shows: decorations, execution modes, and what SPIR-V says of the module.

use super::{Printer, put};
use crate::ir::*;

/// How an enumerant's kind is shown: by its name in the registry, if it has one.
type KindName = fn(u32) -> Option<String>;

macro_rules! names_of {
    ($kind:ident) => {
        |number| spirv::$kind::from_u32(number).map(|kind| format!("{kind:?}"))
    };
}

const DECORATION: KindName = names_of!(Decoration);
const EXECUTION_MODE: KindName = names_of!(ExecutionMode);
const CAPABILITY: KindName = names_of!(Capability);
const MASK: KindName = |bits| Some(format!("{bits:#x}"));

impl Printer<'_, '_> {
    /// Prints ` label(First 1 2, Second)`, unless the list is empty.
    fn enumerants(&mut self, label: &str, name: KindName, list: &[Enumerant]) {
        if !self.is_dump || list.is_empty() {
            return;
        }
        put!(self, " {label}(");
        self.list(list, |printer, enumerant| {
            printer.text(&name(enumerant.kind).unwrap_or_else(|| enumerant.kind.to_string()));
            for &operand in &enumerant.operands {
                printer.text(" ");
                match operand {
                    Value::Const(id) => printer.typed_constant(id),
                    _ => printer.value(operand),
                }
            }
        });
        self.text(")");
    }

    pub(super) fn decorations(&mut self, decorations: &[Decoration]) {
        self.enumerants("decorated", DECORATION, decorations);
    }

    pub(super) fn execution_modes(&mut self, modes: &[ExecutionMode]) {
        self.enumerants("modes", EXECUTION_MODE, modes);
    }

    fn capabilities(&mut self, numbers: &[u32]) {
        let list: Vec<_> = numbers.iter().map(|&number| Enumerant::new(number, &[])).collect();
        self.enumerants("capabilities", CAPABILITY, &list);
    }

    pub(super) fn spirv_extras(&mut self, extras: &Extras) {
        if !self.is_dump {
            return;
        }
        self.decorations(&extras.decorations);
        self.enumerants("access", MASK, &extras.memory_access);
        if let Some(hint) = &extras.loop_hint {
            self.enumerants("loop", MASK, std::slice::from_ref(&hint.control));
            if let Some((merge, latch)) = hint.structure {
                put!(self, " merge(%{}) continue(%{})", self.locals.blocks[merge], self.locals.blocks[latch]);
            }
        }
    }

    pub(super) fn member_decorations(&mut self, ty: TypeId) {
        for (member, decoration) in self.module.spirv.member_decorations.get(&ty).into_iter().flatten() {
            self.enumerants(&format!("member{member}"), DECORATION, std::slice::from_ref(decoration));
        }
    }

    pub(super) fn spirv_info(&mut self) {
        if !self.is_dump {
            return;
        }
        let (cx, info) = (self.cx, &self.module.spirv);
        self.text("\nspirv");
        if let [_, major @ 1..=u8::MAX, minor, _] = info.version.to_be_bytes() {
            put!(self, " version({major}.{minor})");
        }
        if let Some((language, version)) = info.source {
            put!(self, " source({language} {version})");
        }
        self.capabilities(&info.capabilities);
        let lists = [
            ("extensions", &info.extensions),
            ("source_extensions", &info.source_extensions),
            ("strings", &info.strings),
        ];
        for (label, strings) in lists.into_iter().filter(|(_, strings)| !strings.is_empty()) {
            put!(self, " {label}(");
            self.list(strings, |printer, &text| printer.quoted(&cx[text]));
            self.text(")");
        }
        self.text("\n");
        for NonSemantic { set, instruction, operands } in &info.non_semantic {
            self.text("non_semantic ");
            self.quoted(&cx[*set]);
            put!(self, " {instruction} (");
            self.typed_list(&Body::default(), operands);
            self.text(")\n");
        }
    }
}
