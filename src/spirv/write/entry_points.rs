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
            let needs_wrapper = self.functions.is_called[kernel] || self.exports_kernel(function);
            let id = if needs_wrapper { self.write_wrapper(kernel)? } else { self.function_id(kernel)? };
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

    /// An entry point must be neither called nor exported, so a kernel that is gets one that only calls it.
    fn write_wrapper(&mut self, kernel: FunctionId) -> Result<Id> {
        let function = &self.module.functions[kernel];
        let (callee, id) = (self.function_id(kernel)?, self.declare_function(function, false)?);
        if !self.exports_kernel(function) {
            self.name(callee, function.name);
        }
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
        let kernels: Vec<ConstId> =
            entry_points.iter().map(|&(kernel, _)| self.module.function_address(kernel)).collect();
        let mut interfaces = self.interfaces(&kernels, is_listed);
        for (&(kernel, id), &address) in entry_points.iter().zip(&kernels) {
            self.needs.place = Place::Function(kernel);
            let mut interface = std::mem::take(&mut interfaces[address]);
            interface.sort_unstable();
            let (head, name) = ([ExecutionModel::Kernel as u32, id], self.module.function_name(kernel));
            self.sections.entry_points.emit_with_text(Op::EntryPoint, &head, name, &interface)?;
        }
        Ok(())
    }

    /// The listed variables that each kernel can reach, through calls and initialisers too.
    ///
    /// Kernels often share most of what they reach. So only the paths that lead to a listed variable are searched, and
    /// from the end that has fewer starts.
    fn interfaces(&self, kernels: &[ConstId], is_listed: impl Fn(AddressSpace) -> bool) -> SideTable<ConstId, Vec<Id>> {
        let (mut search, mut users, mut uses) = (Search::default(), Edges::default(), Edges::default());
        let mut variables = search.reach(kernels, |user| {
            let used = self.addresses_in(user);
            used.iter().for_each(|&used| users[used].push(user));
            used
        });
        let is_variable = |address: ConstId| {
            matches!(self.cx[address], Constant::Global(id)
                if self.variable_address(id) == address && is_listed(self.module.globals[id].space))
        };
        variables.retain(|&address| is_variable(address));

        let (mut interfaces, id_of) = (SideTable::<ConstId, Vec<Id>>::default(), |it| self.constants.known[it].id);
        if variables.len() < kernels.len() {
            let is_kernel: FxHashSet<_> = kernels.iter().collect();
            for variable in variables {
                let reaching = search.reach(&[variable], |used| &users[used]);
                reaching
                    .iter()
                    .filter(|user| is_kernel.contains(user))
                    .for_each(|&it| interfaces[it].push(id_of(variable)));
            }
        } else {
            for used in search.reach(&variables, |used| &users[used]) {
                users[used].iter().for_each(|&user| uses[user].push(used));
            }
            for &kernel in kernels {
                let reached = search.reach(&[kernel], |user| &uses[user]);
                interfaces[kernel] = reached.into_iter().filter(|&address| is_variable(address)).map(id_of).collect();
            }
        }
        interfaces
    }

    /// What a function or a constant refers to directly, of what holds an address.
    fn addresses_in(&self, constant: ConstId) -> Vec<ConstId> {
        match self.cx[constant] {
            Constant::Function(function) => self.functions.addresses[function].clone(),
            _ => self
                .prerequisites(constant)
                .into_iter()
                .filter(|&part| self.constants.known[part].has_address)
                .collect(),
        }
    }
}

type Edges = SideTable<ConstId, Vec<ConstId>>;

/// One search of a graph after another, with no clearing in between.
#[derive(Default)]
struct Search {
    count: u32,
    last_visit: SideTable<ConstId, u32>,
}

impl Search {
    /// The starts, and all that they lead to.
    fn reach<E: AsRef<[ConstId]>>(&mut self, starts: &[ConstId], mut next: impl FnMut(ConstId) -> E) -> Vec<ConstId> {
        self.count += 1;
        let (mut reached, mut work) = (Vec::new(), starts.to_vec());
        while let Some(node) = work.pop() {
            if std::mem::replace(&mut self.last_visit[node], self.count) != self.count {
                reached.push(node);
                work.extend(next(node).as_ref());
            }
        }
        reached
    }
}
