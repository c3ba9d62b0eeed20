//! Variables at module scope.

use smallvec::smallvec;
use spirv::{Capability, Decoration, Op, StorageClass};

use super::requirements::Place;
use super::{Id, Words, Writer};
use crate::error::{Error, ErrorKind, Result};
use crate::grammar::Extension;
use crate::ir::{self, AddressSpace, ConstId, Constant, Global, GlobalId, Linkage, Type};
use crate::mapping::extensions::untyped_pointers::stays_typed;
use crate::spirv::words::MAX_INSTRUCTION_WORDS;

/// A longer constant that is undefined gets zeros, which take one instruction.
const MOST_UNDEFINED_MEMBERS: u64 = 256;

fn is_imported(global: &Global) -> bool {
    global.initializer.is_none() || global.linkage == Linkage::AvailableExternally
}

impl Writer<'_> {
    pub(super) fn write_globals(&mut self) -> Result<()> {
        let is_for_compiler = |global: &Global| self.module.cx.name_text(global.section) == "llvm.metadata";
        let wanted = self.module.globals.iter().filter(|(_, global)| !is_for_compiler(global));
        for id in wanted.map(|(id, _)| id).collect::<Vec<_>>() {
            self.needs.place = Place::Global(id);
            self.global_id(id)?;
        }
        Ok(())
    }

    pub(super) fn global_id(&mut self, id: GlobalId) -> Result<Id> {
        self.const_id(self.variable_address(id))
    }

    /// The address of a variable, with the type that its `OpVariable` has.
    pub(super) fn variable_address(&self, id: GlobalId) -> ConstId {
        let global = &self.module.globals[id];
        let is_untyped = self.optional.untyped_pointers && !stays_typed(self.cx, global.ty);
        let pointee = (!is_untyped).then_some(global.ty);
        self.cx.constant(self.cx.intern_type(Type::Pointer { space: global.space, pointee }), Constant::Global(id))
    }

    /// Consumers take an exported variable that has no initialiser for a `common` one.
    pub(super) fn initializer(&self, id: GlobalId) -> Option<ConstId> {
        let global = &self.module.globals[id];
        let value = global.initializer.filter(|_| global.linkage != Linkage::Common && !is_imported(global))?;
        if !self.cx.is_undefined(value) {
            return Some(value);
        }
        // A constant should have an initialiser. `OpUndef` cannot be one, but a composite of them can.
        let (cx, ty) = (self.cx, global.ty);
        let undefined = |count| (0..count).filter_map(|index| Some(cx.undef(cx.member(ty, index)?))).collect();
        (global.constant && global.space != AddressSpace::LOCAL).then(|| match cx.member_count(ty) {
            Some(count @ 1..=MOST_UNDEFINED_MEMBERS) => cx.constant(ty, Constant::Aggregate(undefined(count))),
            _ => cx.zero(ty),
        })
    }

    pub(super) fn write_variable(&mut self, global_id: GlobalId, address: ConstId) -> Result<Id> {
        let (global, pointer) = (&self.module.globals[global_id], self.cx.const_type(address));
        let (class, pointer_id) = match global.space {
            AddressSpace::PRIVATE if self.has_capability(Capability::VectorComputeINTEL) => {
                self.needs.capability(Capability::VectorComputeINTEL as u32);
                (StorageClass::Private, self.pointer_in(StorageClass::Private, self.cx.pointee(pointer))?)
            }
            AddressSpace::PRIVATE => {
                let cause =
                    "Global variable cannot have Function storage class. Consider setting a proper address space.";
                return Err(self.refusal(ErrorKind::InvalidInstruction, cause, global_id));
            }
            space => (self.storage_class(space)?, self.type_id(pointer)?),
        };
        let mut words: Words = smallvec![pointer_id, 0, class as u32];
        let op = self.variable_op(&mut words, pointer, global.ty)?;
        if let Some(initializer) = self.initializer(global_id) {
            words.push(self.const_id(initializer)?);
        }
        let id = self.fresh_id();
        words[1] = id;
        self.sections.values.emit(op, &words)?;

        self.name(id, global.name);
        let mut implied = Vec::from_iter(self.linkage(global.name, global.linkage, is_imported(global)));
        if global.constant && (!global.externally_initialized || global.space == AddressSpace::CONSTANT) {
            implied.push(ir::Decoration::new(Decoration::Constant as u32, &[]));
        }
        if global.align != 0 {
            implied.push(ir::Decoration::with_literals(Decoration::Alignment as u32, &[global.align]));
        }
        self.decorate_merged(id, &implied, &global.decorations)?;
        Ok(id)
    }

    /// The instruction for a variable. One with an untyped pointer gets the type of its contents as an operand.
    pub(super) fn variable_op(&mut self, words: &mut Words, pointer: ir::TypeId, contents: ir::TypeId) -> Result<Op> {
        if self.cx.pointee(pointer).is_some() {
            return Ok(Op::Variable);
        }
        words.push(self.type_id(contents)?);
        Ok(Op::UntypedVariableKHR)
    }

    pub(super) fn refuse_long_initializer(&self, operands: &[u32]) -> Result<()> {
        match self.needs.place {
            Place::Global(id) if operands.len() >= MAX_INSTRUCTION_WORDS => {
                let cause = "Global variable has a constant array initializer with a number of elements greater than \
                             OpConstantComposite can have (65532). Should the array be split? That limit is SPIR-V's own.";
                let error = self.refusal(ErrorKind::InvalidWordCount, cause, id);
                Err(error.with_extension_help(Extension::SPV_INTEL_long_composites))
            }
            _ => Ok(()),
        }
    }

    fn refusal(&self, kind: ErrorKind, cause: &str, id: GlobalId) -> Error {
        Error::new(kind, format!("{cause}\nOriginal LLVM value:\n{}", ir::print::variable(self.module, id)))
    }
}
