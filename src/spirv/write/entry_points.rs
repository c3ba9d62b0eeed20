//! Entry points, with their execution modes and their interfaces.

use rustc_hash::FxHashSet;
use smallvec::smallvec;
use spirv::{Capability, ExecutionMode as Mode, ExecutionModel, Op};

use super::decorations::takes_ids;
use super::functions::is_entry_point;
use super::requirements::Place;
use super::{Id, Words, Writer};
use crate::error::{Result, bail};
use crate::grammar::OperandKind;
use crate::ir::{AddressSpace, ConstId, Constant, ExecutionMode, FunctionId, SideTable, TypeId, Value};
use crate::options::SpirvVersion;

/// The modes that metadata of two kinds can set, and that a kernel may have only once.
const SINGLE_MODES: [Mode; 4] = [Mode::LocalSize, Mode::LocalSizeHint, Mode::VecTypeHint, Mode::SubgroupSize];

/// Modes come sorted by kind, and without exact repeats.
fn check_modes(modes: &[ExecutionMode]) -> Result<()> {
    for (index, mode) in modes.iter().enumerate() {
        let Some(kind) = Mode::from_u32(mode.kind).filter(|kind| SINGLE_MODES.contains(kind)) else { continue };
        if modes.get(index + 1).is_some_and(|next| next.kind == mode.kind) {
            bail!(InvalidLlvmModule, "the kernel has two different values for {kind:?}");
        }
        if kind == Mode::LocalSize && mode.operands.contains(&Value::Literal(0)) {
            bail!(InvalidLlvmModule, "the kernel's required work-group size is zero");
        }
    }
    Ok(())
}

impl Writer<'_> {
    /// Returns each kernel, with the id of the function that is its entry point.
    pub(super) fn write_execution_modes(&mut self) -> Result<Vec<(FunctionId, Id)>> {
        let (mut entry_points, mut names) = (Vec::new(), FxHashSet::default());
        for (kernel, function) in self.module.functions.iter().filter(|(_, function)| is_entry_point(function)) {
            self.needs.place = Place::Function(kernel);
            if function.signature(self.cx).result != TypeId::VOID {
                bail!(InvalidLlvmModule, "a kernel must return void");
            }
            if !names.insert(function.name) {
                bail!(InvalidLlvmModule, "each kernel needs a name of its own");
            }
            check_modes(&function.execution_modes)?;
            let id =
                if self.functions.is_called[kernel] { self.write_wrapper(kernel)? } else { self.function_id(kernel)? };
            for mode in &function.execution_modes {
                let mut words: Words = smallvec![id];
                self.push_enumerant(&mut words, OperandKind::ExecutionMode, mode)?;
                let op = if takes_ids(OperandKind::ExecutionMode, mode.kind) {
                    Op::ExecutionModeId
                } else {
                    Op::ExecutionMode
                };
                self.needs.opcode(op as u32);
                self.sections.execution_modes.emit(op, &words)?;
            }
            entry_points.push((kernel, id));
        }
        if entry_points.is_empty() {
            self.needs.capability(Capability::Linkage as u32);
        }
        Ok(entry_points)
    }

    /// An entry point must not be called, so a kernel that is gets one that only calls it.
    fn write_wrapper(&mut self, kernel: FunctionId) -> Result<Id> {
        let function = &self.module.functions[kernel];
        let (callee, id) = (self.function_id(kernel)?, self.declare_function(function, false)?);
        self.name(callee, function.name);
        self.write_function(kernel, id, true, |writer| {
            let label = writer.fresh_id();
            let mut call: Words = smallvec![writer.type_id(TypeId::VOID)?, writer.fresh_id(), callee];
            call.extend((id + 1..).take(function.params.len()));
            writer.sections.code.emit(Op::Label, &[label])?;
            writer.sections.code.emit(Op::FunctionCall, &call)?;
            writer.sections.code.emit(Op::Return, &[])
        })?;
        Ok(id)
    }

    pub(super) fn write_entry_points(&mut self, entry_points: &[(FunctionId, Id)], version: u32) -> Result<()> {
        let lists_all = version >= SpirvVersion::V1_4.word();
        let is_listed = |space| lists_all || matches!(space, AddressSpace::INPUT | AddressSpace::OUTPUT);
        let mut last_visitor = SideTable::default();
        for &(kernel, id) in entry_points {
            self.needs.place = Place::Function(kernel);
            let interface = self.interface(kernel, id, is_listed, &mut last_visitor);
            let (head, name) = ([ExecutionModel::Kernel as u32, id], self.module.function_name(kernel));
            self.sections.entry_points.emit_with_text(Op::EntryPoint, &head, name, &interface)?;
        }
        Ok(())
    }

    /// The variables that a kernel can reach, through calls and initialisers too.
    fn interface(
        &self,
        kernel: FunctionId,
        visitor: Id,
        is_listed: impl Fn(AddressSpace) -> bool,
        last_visitor: &mut SideTable<ConstId, Id>,
    ) -> Vec<Id> {
        let (mut interface, mut work) = (Vec::new(), self.functions.addresses[kernel].clone());
        while let Some(constant) = work.pop() {
            if std::mem::replace(&mut last_visitor[constant], visitor) == visitor {
                continue;
            }
            match self.cx[constant] {
                Constant::Function(callee) => work.extend(&self.functions.addresses[callee]),
                Constant::Global(id)
                    if self.variable_address(id) == constant && is_listed(self.module.globals[id].space) =>
                {
                    interface.push(self.constants.known[constant].id);
                }
                _ => {}
            }
            work.extend(
                self.prerequisites(constant).into_iter().filter(|&part| self.constants.known[part].has_address),
            );
        }
        interface.sort_unstable();
        interface
    }
}
