//! What only kernels have: attributes, execution modes, and the variables in local memory.

use spirv::ExecutionMode as Mode;

use super::{Writer, refusal};
use crate::error::Result;
use crate::grammar::{self, OperandKind};
use crate::ir::*;
use crate::mapping::execution_modes::is_dispensable;

/// The execution modes that are attributes of a kernel.
const ATTRIBUTES: [(Mode, &str); 5] = [
    (Mode::LocalSize, "reqd_work_group_size"),
    (Mode::LocalSizeId, "reqd_work_group_size"),
    (Mode::LocalSizeHint, "work_group_size_hint"),
    (Mode::LocalSizeHintId, "work_group_size_hint"),
    (Mode::SubgroupSize, "intel_reqd_sub_group_size"),
];

/// Leaves the code of each kernel that is called in an ordinary function, which the kernel and its callers call.
/// OpenCL C would give a called kernel local variables of its own.
pub fn split_called(module: &mut Module) {
    let called = called_functions(module);
    for id in module.functions.ids() {
        let function = &module.functions[id];
        if !called[id] || !function.is_kernel() || function.is_declaration() {
            continue;
        }
        let kernel = Function {
            attributes: function.attributes,
            params: function.params.clone(),
            convention: function.convention,
            body: Some(module.forwarding_body(id)),
            ..Function::new(module.cx, function.name, function.ty)
        };
        let name = module.cx.name(&format!("{}.body", module.function_name(id)));
        let function = &mut module.functions[id];
        (function.name, function.linkage) = (name, Linkage::Internal);
        function.convention = CallingConvention::SPIR_FUNC;
        let execution_modes = std::mem::take(&mut function.execution_modes);
        module.functions.push(Function { execution_modes, ..kernel });
    }
}

pub fn called_functions(module: &Module) -> SideTable<FunctionId, bool> {
    let mut called = SideTable::default();
    let code = module.bodies().flat_map(|(_, body)| body.iter());
    code.filter_map(|(_, inst)| module.callee(inst)).for_each(|callee| called[callee] = true);
    called
}

/// Whether some kernel forbids fusing a product with a sum.
pub fn forbids_contraction(module: &Module) -> bool {
    let mut modes = module.functions.iter().flat_map(|(_, function)| &function.execution_modes);
    modes.any(|mode| mode.kind == Mode::ContractionOff as u32)
}

/// What a kernel's heading starts with.
pub fn qualifiers(cx: &Context, kernel: &Function) -> Result<String> {
    let mut text = String::new();
    for mode in &kernel.execution_modes {
        if let Some((_, name)) = ATTRIBUTES.iter().find(|(kind, _)| *kind as u32 == mode.kind) {
            let number = |&operand: &Value| operand.as_literal().map(u64::from).or_else(|| cx.as_int(operand));
            let numbers: Vec<String> = mode.operands.iter().filter_map(number).map(|size| size.to_string()).collect();
            text += &format!("__attribute__(({name}({})))\n", numbers.join(", "));
            continue;
        }
        match Mode::from_u32(mode.kind) {
            // A device that can keep denormal numbers does, unless the build options say otherwise.
            Some(Mode::ContractionOff | Mode::DenormPreserve) => {}
            _ if is_dispensable(mode.kind) => {}
            Some(Mode::Initializer) => return Err(refusal("a global constructor")),
            Some(Mode::Finalizer) => return Err(refusal("a global destructor")),
            _ => {
                let name = grammar::enumerant(OperandKind::ExecutionMode, mode.kind).map_or("", |known| known.name);
                return Err(refusal(format!("the execution mode {name}")));
            }
        }
    }
    Ok(text + "kernel ")
}

impl Writer<'_, '_> {
    /// OpenCL C has no initialisers in local memory, so the work-group stores them before it does anything else.
    pub fn declare_local_variables(&mut self, kernel: FunctionId) -> Result<()> {
        let mut initialized = Vec::new();
        for id in self.variables.reached[kernel].clone() {
            let declaration = self.variable_declaration(id)?;
            self.line(&format!("{declaration};"));
            let contents = self.module.globals[id].initializer.filter(|&contents| !self.cx.is_undefined(contents));
            initialized.extend(contents.map(|contents| (id, contents)));
        }
        for &(id, contents) in &initialized {
            let name = self.names.globals[id].clone();
            let statement = if self.cx.is_zero(contents) {
                let byte = self.local_name(self.cx.name("byte"));
                format!(
                    "for (size_t {byte} = get_local_linear_id(); {byte} < sizeof {name}; \
                     {byte} += get_local_size(0) * get_local_size(1) * get_local_size(2)) \
                     ((local uchar *)&{name})[{byte}] = 0;"
                )
            } else {
                format!("if (get_local_linear_id() == 0) {name} = {};", self.stored_value(contents.into())?)
            };
            self.line(&statement);
        }
        if !initialized.is_empty() {
            self.line("barrier(CLK_LOCAL_MEM_FENCE);");
        }
        Ok(())
    }
}
