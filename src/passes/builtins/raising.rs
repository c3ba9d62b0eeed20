//! A SPIR-V instruction that is being replaced with a call.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::declarations::{Declarations, Effects, Name, Params};
use super::pointees;
use crate::grammar;
use crate::ir::*;
use crate::mapping::builtins::{Affixes, Builtin, Shape};
use crate::mapping::mangling::{NameFamily, Spelling};
use crate::options::Options;

/// The arguments of a call, and how each is mangled.
pub type Arguments = SmallVec<[(Value, Spelling); 8]>;

/// What is worked out once for a module.
#[derive(Default)]
pub struct Known {
    pub declarations: Declarations,
    pub rows: FxHashMap<SpirvOp, Rc<[&'static Builtin]>>,
    /// By the address of a row's name.
    names: FxHashMap<(SpirvOp, *const u8, Affixes), Option<Name>>,
    /// Of the `__spirv_*` functions.
    pub first_callers: SideTable<FunctionId, Option<FunctionId>>,
    /// The names in the current function, once one is added, and the last number given to one.
    pub local_names: Option<(FxHashSet<Symbol>, u32)>,
}

/// An instruction that is being replaced. It is also the builder of the replacement.
pub struct Raising<'a, 'b, 'cx> {
    pub module: &'a mut Module<'cx>,
    pub builder: &'a mut Builder<'b, 'cx>,
    pub options: &'a Options,
    pub op: SpirvOp,
    pub result: TypeId,
    /// Where a struct result must be stored. It then has no other use.
    pub destination: Option<Value>,
    pub function: FunctionId,
    pub id: InstId,
    pub known: &'a mut Known,
}

impl Raising<'_, '_, '_> {
    pub fn inst(&self) -> &Inst {
        &self.body[self.id]
    }

    /// Names a new instruction after another value.
    pub fn name_after(&mut self, new: Value, original: Value, suffix: &str) {
        let name = match original {
            Value::Inst(id) => self.body[id].name,
            Value::Param(index) => self.module.functions[self.function].params[index as usize].name,
            _ => None,
        };
        if let Some(name) = name {
            self.name_uniquely(new, &[&self.cx[name], suffix].concat());
        }
    }

    /// Names a new instruction, with a number if the name is taken, as LLVM would.
    pub fn name_uniquely(&mut self, new: Value, name: &str) {
        let (cx, body) = (self.builder.cx, &mut *self.builder.body);
        let (taken, number) = self.known.local_names.get_or_insert_with(|| {
            let params = self.module.functions[self.function].params.iter().map(|param| param.name);
            (params.chain(body.insts.iter().map(|(_, inst)| inst.name)).flatten().collect(), 0)
        });
        let mut symbol = cx.symbol(name);
        while !taken.insert(symbol) {
            *number += 1;
            symbol = cx.symbol(&format!("{name}{number}"));
        }
        self.builder.named(new, &cx[symbol]);
    }

    /// A pointer as one to `pointee`.
    pub fn pointing_to(&mut self, pointer: Value, pointee: TypeId) -> Value {
        let Some(space) = self.cx.address_space(self.type_of(pointer)) else { return pointer };
        self.builder.cast(CastOp::Bitcast, pointer, self.builder.cx.pointer_to(pointee, space))
    }

    /// The type that an argument is mangled as. An untyped pointer gets the pointee that the instruction implies,
    /// or else the type of what it was made to address.
    fn argument_type(&self, argument: Value) -> TypeId {
        let (cx, ty, operands) = (self.cx, self.type_of(argument), &self.inst().operands);
        let Type::Pointer { space, pointee: None } = cx[ty] else { return ty };
        let source = self.body.definition(argument).filter(|cast| cast.op == Op::Cast(CastOp::AddrSpaceCast));
        let origins = [Some(argument), source.map(|cast| cast.operands[0])];
        let index = operands.iter().position(|&operand| origins.contains(&Some(operand)));
        let types: Vec<TypeId> = operands.iter().map(|&operand| self.type_of(operand)).collect();
        let pointee = index.and_then(|index| pointees::specified(cx, self.op, self.result, &types, index));
        let addressed = || match self.body.definition(origins[1].unwrap_or(argument))? {
            Inst { op: Op::Alloca { allocated, .. }, .. } => Some(*allocated),
            Inst { op: Op::Gep { source, .. }, operands, .. } => {
                cx.indexed_type(*source, operands.get(2..).unwrap_or_default())
            }
            _ => None,
        };
        cx.intern_type(Type::Pointer { space, pointee: pointee.or_else(addressed) })
    }

    /// The name that a row has with these affixes, if it has one.
    pub fn name(&mut self, row: &Builtin, affixes: Affixes) -> Option<Name> {
        let cx = self.cx;
        *self.known.names.entry((row.op, row.name.as_ptr(), affixes)).or_insert_with(|| {
            let effects = if row.shape == Shape::Printf { Effects::Variadic } else { effects(row.op) };
            let mangling = row.is_mangled().then_some(NameFamily::OpenCl);
            Some(Name { text: cx.symbol(&affixes.print(row.name)?), mangling, effects })
        })
    }

    /// Calls an OpenCL C function. `None` if the module has given the name to a function of its own.
    pub fn call_opencl(&mut self, name: Name, result: TypeId, arguments: &[(Value, Spelling)]) -> Option<Value> {
        let (callee, destination) = self.declare(name, result, arguments);
        self.module.functions[callee].is_declaration().then(|| self.emit_call(callee, result, destination, arguments))
    }

    /// Calls a `__spirv_*` function, which the module may implement itself.
    pub fn call_friendly(&mut self, name: &str, result: TypeId, arguments: &[(Value, Spelling)]) -> Value {
        let name = Name { text: self.cx.symbol(name), mangling: Some(NameFamily::Friendly), effects: effects(self.op) };
        let declared = self.module.functions.bound();
        let (callee, destination) = self.declare(name, result, arguments);
        if callee.index() == declared {
            self.known.first_callers[callee] = Some(self.function);
        }
        self.emit_call(callee, result, destination, arguments)
    }

    /// The function, and where it puts its result if that is a struct.
    fn declare(&mut self, name: Name, result: TypeId, arguments: &[(Value, Spelling)]) -> (FunctionId, Option<Value>) {
        let destination = self.cx.fields(result).map(|_| match self.destination {
            Some(destination) => destination,
            None => self.builder.alloca(result, 0),
        });
        let fixed = if name.effects == Effects::Variadic { 1 } else { arguments.len() };
        let values = destination
            .map(|value| (value, Spelling::empty()))
            .into_iter()
            .chain(arguments.iter().copied().take(fixed));
        let params: Params = values.map(|(value, spelling)| (self.argument_type(value), spelling)).collect();
        (self.known.declarations.get(self.module, name, result, &params), destination)
    }

    /// The first call inherits the flags and the decorations of the instruction.
    fn emit_call(
        &mut self,
        callee: FunctionId,
        result: TypeId,
        destination: Option<Value>,
        arguments: &[(Value, Spelling)],
    ) -> Value {
        let values: Operands = destination.into_iter().chain(arguments.iter().map(|&(value, _)| value)).collect();
        let call = self.builder.call(self.module, callee, &values);
        if let Value::Inst(call) = call {
            let body = &mut *self.builder.body;
            body[call].extras = body[self.id].extras.take();
            if self.builder.cx.float_kind(result).is_some() {
                body[call].flags = body[self.id].flags & Flags::FAST;
            }
        }
        match destination {
            Some(variable) if self.destination.is_none() => self.load(result, variable, 0),
            _ => call,
        }
    }
}

fn effects(op: SpirvOp) -> Effects {
    const COLLECTIVE: [&str; 7] = [
        "NamedBarrier",
        "MemoryNamedBarrier",
        "Group",
        "Subgroup",
        "ControlBarrier",
        "CooperativeMatrix",
        "JointMatrix",
    ];
    let SpirvOp::Core(opcode) = op else { return Effects::Pure };
    if op.ends_block() {
        return Effects::NoReturn;
    }
    let name = grammar::instruction(opcode.into()).map_or("", |instruction| instruction.name);
    if COLLECTIVE.iter().any(|prefix| name.starts_with(prefix)) { Effects::Convergent } else { Effects::Unknown }
}

deref_to_builder!(Raising);
