//! The module's variables. Those in local memory can only be declared in kernels, which hand them to their callees.

use std::collections::BTreeSet;

use super::types::space_name;
use super::{Writer, refusal};
use crate::error::Result;
use crate::ir::*;

pub const STATIC: &str = "static ";
const WEAK: &str = "__attribute__((weak)) ";

#[derive(Default)]
pub struct Variables {
    /// The variables in local memory that each function or its callees use.
    pub reached: SideTable<FunctionId, BTreeSet<GlobalId>>,
    used: BTreeSet<GlobalId>,
}

impl Variables {
    pub fn of(module: &Module, calls: &CallGraph) -> Self {
        let mut variables = Self::default();
        if !module.globals.iter().any(|(_, global)| global.space == AddressSpace::LOCAL) {
            return variables;
        }
        let mut inside = SideTable::<ConstId, BTreeSet<GlobalId>>::default();
        for (id, constant) in module.cx.all_constants() {
            inside[id] = match *constant {
                Constant::Global(global) if module.globals[global].space == AddressSpace::LOCAL => [global].into(),
                _ => constant.parts().flat_map(|part| &inside[part]).copied().collect(),
            };
        }
        for &id in &calls.bottom_up {
            let code = module.functions[id].body.iter().flat_map(Body::iter).filter(|(_, inst)| !inst.op.is_debug());
            let own = code.flat_map(|(_, inst)| &inst.operands).filter_map(|operand| operand.as_const());
            let callees = calls.callees[id].iter();
            let reached =
                own.flat_map(|used| &inside[used]).chain(callees.flat_map(|&callee| &variables.reached[callee]));
            let mut work: Vec<GlobalId> = reached.copied().collect();
            while let Some(global) = work.pop() {
                if variables.reached[id].insert(global) {
                    work.extend(module.globals[global].initializer.into_iter().flat_map(|contents| &inside[contents]));
                }
            }
        }
        variables
    }
}

impl Writer<'_, '_> {
    /// The address of a variable, as a pointer of type `ty`.
    pub fn variable_address(&mut self, id: GlobalId, ty: TypeId) -> Result<String> {
        let (global, name) = (&self.module.globals[id], &self.names.globals[id]);
        let is_handed_in = global.space == AddressSpace::LOCAL && !self.locals.is_kernel;
        let address = if is_handed_in { name.clone() } else { format!("&{name}") };
        self.variables.used.insert(id);
        self.coerce(address, self.cx.pointer_to(global.ty, global.space), ty)
    }

    /// `local float x`, with any alignment beyond that of the type.
    pub fn variable_declaration(&mut self, id: GlobalId) -> Result<String> {
        let (global, name) = (&self.module.globals[id], self.names.globals[id].clone());
        let declaration = self.aligned_declaration(global.ty, &name, global.align)?;
        Ok(format!("{} {declaration}", space_name(global.space)?))
    }

    pub fn aligned_declaration(&mut self, ty: TypeId, name: &str, align: u32) -> Result<String> {
        let plain = format!("{} {name}", self.declared_type(ty)?);
        Ok(if u64::from(align) > self.layout.align(ty) {
            format!("{plain} __attribute__((aligned({align})))")
        } else {
            plain
        })
    }

    /// The variables at program scope that the code uses or the module exports.
    pub fn program_variables(&mut self) -> Result<String> {
        let module = self.module;
        let is_exported = |global: &Global| {
            matches!(global.linkage, Linkage::External | Linkage::WeakAny | Linkage::WeakOdr | Linkage::Common)
                && global.initializer.is_some()
                && matches!(global.space, AddressSpace::GLOBAL | AddressSpace::CONSTANT)
        };
        let is_list = |id| matches!(module.global_name(id), "llvm.global_ctors" | "llvm.global_dtors");
        if module
            .globals
            .iter()
            .any(|(id, global)| is_list(id) && global.initializer.is_some_and(|list| !self.cx.is_zero(list)))
        {
            return Err(refusal("a global constructor or destructor"));
        }
        let mut work: Vec<GlobalId> = std::mem::take(&mut self.variables.used).into_iter().collect();
        work.extend(module.globals.iter().filter(|(_, global)| is_exported(global)).map(|(id, _)| id));
        let (mut definitions, mut early) = (SideTable::<GlobalId, String>::default(), BTreeSet::new());
        while let Some(id) = work.pop() {
            if definitions[id].is_empty() && module.globals[id].space != AddressSpace::LOCAL {
                definitions[id] = self.program_variable(id)?;
                let mentioned = std::mem::take(&mut self.variables.used);
                early.extend(mentioned.iter().copied().filter(|&other| other > id));
                work.extend(mentioned);
            }
        }
        let early = early.into_iter().map(|id| self.early_declaration(id));
        let early: String = early.collect::<Result<_>>()?;
        Ok(module.globals.iter().fold(early, |text, (id, _)| text + &definitions[id]))
    }

    fn program_variable(&mut self, id: GlobalId) -> Result<String> {
        let global = &self.module.globals[id];
        if !matches!(space_name(global.space), Ok("global" | "constant")) {
            let (name, space) = (self.module.global_name(id), global.space.0);
            return Err(refusal(format!("the variable @{name} at program scope in address space {space}")));
        }
        let declaration = self.variable_declaration(id)?;
        let Some(contents) = global.initializer.filter(|_| !is_defined_elsewhere(global)) else {
            let weak = if global.linkage == Linkage::ExternalWeak { WEAK } else { "" };
            return Ok(format!("extern {weak}{declaration};\n"));
        };
        let contents = self.initializer(contents, Self::static_value);
        let contents = contents.map_err(|error| error.at_text(format!("@{}", self.module.global_name(id))))?;
        Ok(format!("{}{declaration} = {contents};\n", linkage_qualifier(global.linkage)))
    }

    /// Declares a variable whose address is in an initialiser before its own.
    fn early_declaration(&mut self, id: GlobalId) -> Result<String> {
        let (global, declaration) = (&self.module.globals[id], self.variable_declaration(id)?);
        Ok(match global.space {
            _ if linkage_qualifier(global.linkage) != STATIC || is_defined_elsewhere(global) => {
                format!("extern {declaration};\n")
            }
            // A `static` declaration is a definition, which in constant memory needs its initialiser.
            AddressSpace::CONSTANT => format!("extern __attribute__((internal_linkage)) {declaration};\n"),
            _ => format!("{STATIC}{declaration};\n"),
        })
    }
}

/// Only a constant can be copied from the program that defines it.
fn is_defined_elsewhere(global: &Global) -> bool {
    global.linkage == Linkage::AvailableExternally && !global.constant
}

/// What the definition of a function or a variable starts with.
pub fn linkage_qualifier(linkage: Linkage) -> &'static str {
    use Linkage::*;
    match linkage {
        Internal | Private | AvailableExternally => STATIC,
        LinkOnceAny | LinkOnceOdr | WeakAny | WeakOdr | Common | ExternalWeak => WEAK,
        External | Appending => "",
    }
}
