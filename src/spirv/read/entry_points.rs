//! Entry points become kernels.

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::Op as Code;

use super::ids::Entry;
use super::scan::FunctionExtent;
use super::{Id, Reader, split};
use crate::error::{Result, bail};
use crate::grammar::OperandKind;
use crate::ir::{CallingConvention, ExecutionMode, Function, FunctionId, Handle, Linkage, Symbol, TypeId};

impl Reader<'_, '_> {
    /// Khronos's translator makes each entry point a wrapper, which calls a function of the kernel's name.
    /// The id of such a wrapper comes to stand for that function.
    pub(super) fn fold_wrappers(&mut self) -> Result<()> {
        let entry_points: FxHashSet<Id> = self.outline.entry_points.iter().map(|&(id, _)| id).collect();
        for (id, name) in self.outline.entry_points.clone() {
            let wrapper = self.function(id)?;
            if let Some(callee) = self.wrapped(self.outline.functions[wrapper.index()])
                && self.linked_name(callee)? == Some(name)
                && let Ok(kernel) = self.function(callee)
                && self.outline.functions[kernel.index()].blocks > 0
                && !entry_points.contains(&callee)
            {
                self.module.functions.remove(wrapper);
                self.ids.set(id, Entry::Function(kernel))?;
            }
        }
        Ok(())
    }

    /// The callee, if all that the function does is to pass its parameters on.
    fn wrapped(&self, extent: FunctionExtent) -> Option<Id> {
        let mut code = self.instructions_at(extent.offset).skip(1).filter(|raw| {
            !matches!(
                Code::from_u32(raw.opcode),
                Some(Code::FunctionParameter | Code::Label | Code::Line | Code::NoLine)
            )
        });
        let call = code.next().filter(|raw| raw.opcode == Code::FunctionCall as u32)?;
        let ([_, _, callee], arguments) = split(call.words).ok()?;
        let returns = code.map(|raw| raw.opcode).take(2).eq([Code::Return as u32, Code::FunctionEnd as u32]);
        (returns && self.parameter_ids(extent).eq(arguments.iter().copied())).then_some(callee)
    }

    pub(super) fn make_kernels(&mut self) -> Result<()> {
        let mut modes = FxHashMap::<FunctionId, Vec<ExecutionMode>>::default();
        for raw in std::mem::take(&mut self.outline.execution_modes) {
            let (function, mode) = self.execution_mode(raw.words).map_err(|error| raw.locate(error))?;
            modes.entry(function).or_default().push(mode);
        }
        for (&function, modes) in &modes {
            self.module.functions[function].execution_modes = modes.clone();
        }

        let entry_points = std::mem::take(&mut self.outline.entry_points);
        let mut counts = FxHashMap::<Id, usize>::default();
        entry_points.iter().for_each(|&(id, _)| *counts.entry(id).or_default() += 1);
        for (id, name) in entry_points {
            let function = self.function(id)?;
            let own = &self.module.functions[function];
            if own.is_declaration() || own.signature(self.cx).result != TypeId::VOID {
                bail!(InvalidModule, "the entry point {:?} has no body, or has a result", &self.cx[name]);
            }
            // LLVM lets nothing call a kernel, and gives it one name.
            let exported_otherwise = own.linkage != Linkage::Internal && own.name != Some(name);
            let shared = self.called[function].is_some() || counts[&id] > 1 || exported_otherwise;
            let kernel = if shared { self.add_caller(function, name) } else { function };
            let kernel = &mut self.module.functions[kernel];
            (kernel.name, kernel.linkage, kernel.convention) =
                (Some(name), Linkage::External, CallingConvention::SPIR_KERNEL);
            kernel.execution_modes = modes.get(&function).cloned().unwrap_or_default();
        }
        Ok(())
    }

    pub(super) fn execution_mode(&mut self, words: &[u32]) -> Result<(FunctionId, ExecutionMode)> {
        let ([target, mode], operands) = split(words)?;
        Ok((self.function(target)?, self.enumerant(OperandKind::ExecutionMode, mode, operands)?))
    }

    /// Adds a function that only calls `callee`, and leaves `name` free for it.
    fn add_caller(&mut self, callee: FunctionId, name: Symbol) -> FunctionId {
        let (cx, function) = (self.cx, &mut self.module.functions[callee]);
        function.execution_modes.clear();
        if function.name == Some(name) {
            (function.name, function.linkage) = (cx.name(&format!("{}.body", &cx[name])), Linkage::Internal);
        }
        let function = &self.module.functions[callee];
        let body = self.module.forwarding_body(callee);
        self.module.functions.push(Function {
            attributes: function.attributes,
            space: function.space,
            params: function.params.clone(),
            body: Some(body),
            ..Function::new(cx, None, function.ty)
        })
    }
}
