//! Numbering and writing constants. All stand at module level, after the variables, functions and aliases.

use super::abbreviations;
use super::module::Writer;
use super::numbering::Numbering;
use crate::error::{Result, bail};
use crate::ir::*;
use crate::llvm::bitcode::records::{block, constant as code};
use crate::llvm::bitcode::tables::{binary_number, signed};

/// The numbers of the module's values.
pub struct Values<'cx> {
    cx: &'cx Context,
    pub globals: Numbering<GlobalId>,
    pub functions: Numbering<FunctionId>,
    aliases: Numbering<AliasId>,
    /// The constants that need a record of their own.
    constants: Numbering<ConstId>,
    numbers: SideTable<ConstId, Option<u32>>,
}

impl<'cx> Values<'cx> {
    pub fn new(module: &Module<'cx>) -> Self {
        fn all<H: Handle, T>(table: &Table<H, T>) -> Numbering<H> {
            let mut numbering = Numbering::default();
            table.iter().for_each(|(id, _)| _ = numbering.add(id));
            numbering
        }
        Self {
            cx: module.cx,
            globals: all(&module.globals),
            functions: all(&module.functions),
            aliases: all(&module.aliases),
            constants: Numbering::default(),
            numbers: SideTable::default(),
        }
    }

    pub fn count(&self) -> u64 {
        self.first_constant() + self.constants.order.len() as u64
    }

    fn first_function(&self) -> u64 {
        self.globals.order.len() as u64
    }

    fn first_alias(&self) -> u64 {
        self.first_function() + self.functions.order.len() as u64
    }

    fn first_constant(&self) -> u64 {
        self.first_alias() + self.aliases.order.len() as u64
    }

    pub fn function(&self, id: FunctionId) -> Option<u64> {
        Some(self.first_function() + self.functions.get(id)?)
    }

    /// The number of a constant, which is added with its parts if it is new.
    #[inline]
    pub fn number(&mut self, id: ConstId) -> u64 {
        self.numbers[id].map_or_else(|| self.add(id), u64::from)
    }

    #[inline]
    pub fn known(&self, id: ConstId) -> u64 {
        self.numbers[id].expect("all that a function mentions is numbered before it is written").into()
    }

    fn add(&mut self, root: ConstId) -> u64 {
        let cx = self.cx;
        let id = specialised(cx, root);
        let number = self.address(id).unwrap_or_else(|| {
            let mut constants = std::mem::take(&mut self.constants);
            constants.add_after_parts(id, |whole, parts| {
                let own = recorded_parts(cx, whole).map(|part| specialised(cx, part));
                parts.extend(own.filter(|&part| self.address(part).is_none()));
                true
            });
            self.constants = constants;
            self.first_constant() + self.constants.add(id)
        });
        self.numbers[root] = Some(number as u32);
        number
    }

    /// The number of the variable, function or alias whose address a constant is, if the module still has it.
    fn address(&self, id: ConstId) -> Option<u64> {
        match self.cx[id] {
            Constant::Global(global) => self.globals.get(global),
            Constant::Function(function) => self.function(function),
            Constant::Alias(alias) => Some(self.first_alias() + self.aliases.get(alias)?),
            _ => None,
        }
    }
}

/// LLVM has no specialisation constants, only their values.
fn specialised(cx: &Context, mut id: ConstId) -> ConstId {
    while let Constant::Spec { default, .. } = cx[id] {
        id = default;
    }
    id
}

/// The constants that the record of a constant refers to.
fn recorded_parts(cx: &Context, id: ConstId) -> impl Iterator<Item = ConstId> {
    let mask = match &cx[id] {
        Constant::Expr { op: Op::Shuffle, operands } => Some(shuffle_mask(cx, operands)),
        _ => None,
    };
    plain_data(cx, id).is_none().then(|| cx[id].parts().chain(mask)).into_iter().flatten()
}

/// The members of an array or a vector of plain numbers, which its record holds directly.
fn plain_data(cx: &Context, id: ConstId) -> Option<Vec<u64>> {
    let Constant::Aggregate(members) = &cx[id] else { return None };
    let (Type::Array { element, .. } | Type::Vector { element, .. }) = cx[cx.const_type(id)] else { return None };
    if !matches!(cx.scalar_bits(element), Some(8 | 16 | 32 | 64)) || members.is_empty() {
        return None;
    }
    let bits = |&member: &ConstId| match cx[member] {
        Constant::Int(bits) | Constant::Float(bits) => Some(bits),
        _ => None,
    };
    members.iter().map(bits).collect()
}

impl Writer<'_, '_> {
    pub fn write_constants(&mut self) -> Result<()> {
        self.stream.enter_block(block::CONSTANTS);
        let mut current_type = None;
        for id in self.values.constants.order.clone() {
            let ty = self.cx.const_type(id);
            if current_type.replace(ty) != Some(ty) {
                self.stream.record(code::SET_TYPE, &[self.types.number(ty)]);
            }
            self.write_constant(id)?;
        }
        self.stream.exit_block();
        Ok(())
    }

    fn write_constant(&mut self, id: ConstId) -> Result<()> {
        let cx = self.cx;
        let (code, operands) = match (&cx[id], plain_data(cx, id)) {
            (_, Some(data)) if matches!(cx[cx.const_type(id)], Type::Array { element: TypeId::I8, .. }) => {
                let bytes: Vec<u8> = data.iter().map(|&byte| byte as u8).collect();
                self.stream.abbreviated(&abbreviations::STRING, &[], &bytes);
                return Ok(());
            }
            (_, Some(data)) => (code::DATA, data),
            (Constant::Int(_), _) => (code::INTEGER, vec![signed(cx.as_signed_int(id).unwrap_or(0))]),
            (Constant::WideInt(words), _) => {
                (code::WIDE_INTEGER, words.iter().map(|&word| signed(word as i64)).collect())
            }
            (Constant::Float(bits), _) => (code::FLOAT, vec![*bits]),
            (Constant::Null, _) => (code::NULL, vec![]),
            (Constant::Undef, _) => (code::UNDEF, vec![]),
            (Constant::Poison, _) => (code::POISON, vec![]),
            (Constant::Aggregate(members), _) if members.is_empty() => (code::NULL, vec![]),
            (Constant::Aggregate(members), _) => {
                (code::AGGREGATE, members.iter().map(|&member| self.values.number(member)).collect())
            }
            (Constant::Expr { op, operands }, _) => self.expression(id, op, operands)?,
            (Constant::Asm(asm), _) => {
                let mut operands = vec![self.types.number(asm.signature), asm.side_effects.into()];
                for text in [&cx[asm.text], &cx[asm.constraints]] {
                    operands.extend([text.len() as u64].into_iter().chain(text.bytes().map(u64::from)));
                }
                (code::INLINE_ASM, operands)
            }
            // Only metadata still mentions what the module no longer has.
            (Constant::Global(_) | Constant::Function(_) | Constant::Alias(_), _) => (code::UNDEF, vec![]),
            (Constant::Spec { .. } | Constant::Spirv { .. }, _) => return self.refuse_constant(id),
        };
        self.stream.record(code, &operands);
        Ok(())
    }

    fn expression(&mut self, id: ConstId, op: &Op, operands: &[Value]) -> Result<(u32, Vec<u64>)> {
        let cx = self.cx;
        let typed: Vec<[u64; 2]> = recorded_parts(cx, id)
            .map(|part| [self.types.number(cx.const_type(part)), self.values.number(part)])
            .collect();
        Ok(match (*op, &typed[..]) {
            (Op::Binary(op), &[[_, left], [_, right]]) => (code::BINARY, vec![binary_number(op), left, right]),
            (Op::FNeg, &[[_, value]]) => (code::NEGATE, vec![0, value]),
            (Op::Cast(op), &[[ty, value]]) => (code::CAST, vec![op as u64, ty, value]),
            (Op::ICmp(test), &[[ty, left], [_, right]]) => (code::COMPARE, vec![ty, left, right, test as u64]),
            (Op::FCmp(test), &[[ty, left], [_, right]]) => (code::COMPARE, vec![ty, left, right, test as u64]),
            (Op::Select, &[[_, condition], [_, yes], [_, no]]) => (code::SELECT, vec![condition, yes, no]),
            (Op::ExtractElement, [_, _]) => (code::EXTRACT_ELEMENT, typed.concat()),
            (Op::InsertElement, &[[_, vector], [_, element], [ty, index]]) => {
                (code::INSERT_ELEMENT, vec![vector, element, ty, index])
            }
            (Op::Shuffle, &[[ty, first], [_, second], [_, mask]]) => (code::SHUFFLE, vec![ty, first, second, mask]),
            (Op::Gep { source, in_bounds }, _) if typed.len() == operands.len() => {
                let code = if in_bounds { code::IN_BOUNDS_GEP } else { code::GEP };
                (code, [self.types.number(source)].into_iter().chain(typed.concat()).collect())
            }
            _ => return self.refuse_constant(id),
        })
    }

    fn refuse_constant<T>(&self, id: ConstId) -> Result<T> {
        bail!(Unsupported, "LLVM has no form for the constant {}", print::constant(self.module, id))
    }
}

/// The mask of a shuffle, as the constant that LLVM has for it.
pub fn shuffle_mask(cx: &Context, operands: &[Value]) -> ConstId {
    let lane = |lane| if lane == UNDEFINED_LANE { cx.undef(TypeId::I32) } else { cx.i32(lane) };
    let lanes: Box<[ConstId]> = operands.iter().filter_map(|operand| operand.as_literal()).map(lane).collect();
    cx.constant(cx.vector_type(TypeId::I32, lanes.len() as u32), Constant::Aggregate(lanes))
}
