//! A whole module: its variables, aliases and functions.

use super::names::Locals;
use super::{Printer, put};
use crate::ir::*;

impl<'m> Printer<'m, '_> {
    pub(super) fn whole_module(&mut self) {
        let module = self.module;
        self.number_in_advance();
        // The definitions of structs come first, but only the rest shows which there are.
        let rest = self.capture(|printer| {
            printer.text_if(module.globals.iter().next().is_some(), "\n");
            module.globals.iter().for_each(|(id, global)| printer.variable(id, global));
            printer.text_if(module.aliases.iter().next().is_some(), "\n");
            module.aliases.iter().for_each(|(id, alias)| printer.alias(id, alias));
            module.functions.iter().for_each(|(id, function)| printer.function(id, function));
            printer.spirv_info();
            printer.group_definitions();
            printer.metadata_definitions();
        });
        let header = [
            ("source_filename", &module.source_name),
            ("target datalayout", &module.data_layout),
            ("target triple", &module.triple),
        ];
        for (key, value) in header.into_iter().filter(|(_, value)| !value.is_empty()) {
            put!(self, "{key} = ");
            self.quoted(value);
            self.text("\n");
        }
        self.struct_definitions();
        self.text(&rest);
    }

    /// LLVM numbers these before all that is in the functions.
    fn number_in_advance(&mut self) {
        let module = self.module;
        for (_, global) in module.globals.iter() {
            self.find_structs(global.ty);
            self.group_number(&global.attributes);
            global.metadata.0.iter().for_each(|&(_, node)| self.number_metadata(node));
        }
        module.named_metadata.iter().flat_map(|named| &named.nodes).for_each(|&node| self.number_metadata(node));
        for (_, function) in module.functions.iter() {
            self.group_number(&self.cx[function.attributes].function);
        }
    }

    fn linkage(&mut self, linkage: Linkage) {
        if linkage != Linkage::External {
            put!(self, "{} ", linkage.keyword());
        }
    }

    fn visibility(&mut self, (visibility, dll_storage): (Visibility, DllStorage)) {
        self.text(["", "hidden ", "protected "][visibility as usize]);
        self.text(["", "dllimport ", "dllexport "][dll_storage as usize]);
    }

    pub(super) fn variable(&mut self, id: GlobalId, global: &'m Global) {
        self.constant(self.module.global_address(id));
        self.text(" = ");
        self.text_if(global.initializer.is_none() && global.linkage == Linkage::External, "external ");
        self.linkage(global.linkage);
        self.visibility(global.linkage.unless_local((global.visibility, global.dll_storage)));
        self.text_if(global.thread_local, "thread_local ");
        self.text_if(global.unnamed_addr == UnnamedAddr::InThisModule, "local_");
        self.text_if(global.unnamed_addr != UnnamedAddr::No, "unnamed_addr ");
        if let AddressSpace(space @ 1..) = global.space {
            put!(self, "addrspace({space}) ");
        }
        self.text_if(global.externally_initialized, "externally_initialized ");
        self.text(if global.constant { "constant " } else { "global " });
        self.ty(global.ty);
        if let Some(initializer) = global.initializer {
            self.text(" ");
            self.constant(initializer);
        }
        if let Some(section) = global.section {
            self.text(", section ");
            self.quoted(&self.cx[section]);
        }
        if global.align != 0 {
            put!(self, ", align {}", global.align);
        }
        self.attachments(&global.metadata, ", ");
        self.attribute_group(&global.attributes);
        self.decorations(&global.decorations);
        self.text("\n");
    }

    fn alias(&mut self, id: AliasId, alias: &Alias) {
        put!(self, "@{} = ", self.globals.aliases[id].as_deref().unwrap_or_default());
        self.linkage(alias.linkage);
        self.text("alias ");
        self.ty(alias.ty);
        self.text(", ");
        match self.cx[alias.aliasee] {
            Constant::Expr { .. } => self.constant(alias.aliasee),
            _ => self.typed_constant(alias.aliasee),
        }
        self.text("\n");
    }

    fn function(&mut self, id: FunctionId, function: &Function) {
        let (attributes, signature) = (&self.cx[function.attributes], function.signature(self.cx));
        self.find_structs(function.ty);
        self.locals =
            function.body.as_ref().map_or_else(Locals::default, |body| Locals::new(self.cx, &function.params, body));
        if function.is_declaration() {
            self.text("\ndeclare");
            self.attachments(&function.metadata, " ");
        } else {
            self.text("\ndefine");
        }
        self.text(" ");
        self.linkage(function.linkage);
        self.visibility(function.linkage.unless_local((function.visibility, function.dll_storage)));
        self.convention(function.convention);
        self.attributes(&attributes.result, "", " ");
        self.ty(signature.result);
        self.text(" ");
        self.constant(self.module.function_address(id));
        self.parameters(signature, |printer, index, ty| {
            printer.ty(ty);
            printer.attributes(attributes.param(index), " ", "");
            if let Some(name) = printer.locals.params.get(index) {
                put!(printer, " %{name}");
            }
            function.params.get(index).into_iter().for_each(|param| printer.decorations(&param.decorations));
        });
        if self.dialect.names_code_space(function.space) {
            put!(self, " addrspace({})", function.space.0);
        }
        self.attribute_group(&attributes.function);
        self.decorations(&function.decorations);
        self.execution_modes(&function.execution_modes);
        if let Some(body) = &function.body {
            self.attachments(&function.metadata, " ");
            self.text(" {");
            self.body(body);
            self.text("}");
        }
        self.text("\n");
    }

    fn body(&mut self, body: &Body) {
        let predecessors = body.predecessors();
        for &block in &body.layout {
            self.label(body, block, &predecessors[block]);
            for &id in &body[block].insts {
                let inst = &body[id];
                self.find_structs(inst.ty);
                self.text("  ");
                self.instruction(body, id);
                if let Some(location) = inst.location {
                    self.text(", !dbg ");
                    self.metadata_operand(location);
                }
                if let Some(extras) = &inst.extras {
                    self.attachments(&extras.metadata, ", ");
                    self.spirv_extras(extras);
                }
                self.text("\n");
            }
        }
    }

    fn label(&mut self, body: &Body, block: BlockId, predecessors: &[BlockId]) {
        const COMMENT_COLUMN: usize = 50;
        let label = format!("{}:", self.locals.blocks[block]);
        if !predecessors.is_empty() {
            put!(self, "\n{label:width$} ; preds = ", width = COMMENT_COLUMN - 1);
            self.list(predecessors.iter().rev(), |printer, &source| printer.value(source.into()));
        } else if block != body.entry() || body[block].name.is_some() {
            put!(self, "\n{label}");
        }
        self.text("\n");
    }
}
