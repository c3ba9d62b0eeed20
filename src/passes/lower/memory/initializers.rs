//! Global variables of a type that SPIR-V lacks, and constant addresses within them.

use super::{has_byte_lanes, member_offset, storage_type};
use crate::error::{ErrorKind, Result, bail};
use crate::ir::limits::INITIALIZER_BYTES;
use crate::ir::*;
use crate::passes::lower::target::Target;

/// The most members that one SPIR-V instruction can give a constant.
const MAX_MEMBERS: usize = 65_532;

pub fn lower_globals<'cx>(module: &mut Module<'cx>, target: &Target<'cx>) -> Result<()> {
    let (cx, size_type) = (module.cx, module.size_type());
    module.map_constants(|id| target.layout.constant_gep_by_bytes(id, size_type, &|ty| target.lacks(ty)));
    for (_, global) in module.globals.iter_mut().filter(|(_, global)| target.lacks(global.ty)) {
        let (old_type, storage) = (global.ty, storage_type(target, global.ty));
        global.align = target.align_or_natural(global.align, old_type);
        global.initializer = match global.initializer {
            None => None,
            Some(id) if cx.is_undefined(id) => Some(cx.undef(storage)),
            Some(id) if cx.is_zero(id) => Some(cx.zero(storage)),
            Some(id) => {
                let size = target.layout.size(old_type);
                INITIALIZER_BYTES.check(size, ErrorKind::InvalidInstruction)?;
                let mut image = Image { target, bytes: vec![0; size as usize], others: Vec::new() };
                if image.write(id, 0).is_none() {
                    let name = cx.name_text(global.name);
                    bail!(
                        InvalidInstruction,
                        "the initialiser of @{name} computes a value of a type that SPIR-V lacks"
                    );
                }
                Some(image.finish(storage))
            }
        };
        global.ty = global.initializer.map_or(storage, |id| cx.const_type(id));
    }
    Ok(())
}

/// The bytes of an initialiser.
struct Image<'a, 'cx> {
    target: &'a Target<'cx>,
    bytes: Vec<u8>,
    /// The constants whose bytes only the linker knows, by rising offset.
    others: Vec<(usize, ConstId)>,
}

impl Image<'_, '_> {
    /// Writes a constant that starts at this bit.
    fn write(&mut self, id: ConstId, start: u64) -> Option<()> {
        let (target, cx) = (self.target, self.target.cx);
        let ty = cx.const_type(id);
        match &cx[id] {
            Constant::Null | Constant::Undef | Constant::Poison => {}
            Constant::Int(word) | Constant::Float(word) => self.write_bits(&[*word], target.layout.bits(ty), start),
            Constant::WideInt(words) => self.write_bits(words, target.layout.bits(ty), start),
            Constant::Aggregate(members) => {
                let is_bit_packed = cx.lanes(ty).is_some() && !has_byte_lanes(target, ty);
                for (index, &member) in (0..).zip(members) {
                    let offset = match is_bit_packed {
                        true => index * target.layout.bits(cx.scalar(ty)),
                        false => 8 * member_offset(target, ty, index),
                    };
                    self.write(member, start + offset)?;
                }
            }
            _ if target.lacks(ty) || !start.is_multiple_of(8) => return None,
            _ => self.others.push(((start / 8) as usize, id)),
        }
        Some(())
    }

    fn write_bits(&mut self, words: &[u64], count: u64, start: u64) {
        for bit in (0..count).filter(|&bit| words[(bit / 64) as usize] >> (bit % 64) & 1 != 0) {
            self.bytes[((start + bit) / 8) as usize] |= 1 << ((start + bit) % 8);
        }
    }

    /// The words of `storage`, or a packed struct of runs of bytes and the other constants.
    fn finish(self, storage: TypeId) -> ConstId {
        let cx = self.target.cx;
        if self.others.is_empty() {
            return match cx[storage] {
                _ if self.bytes.is_empty() => cx.zero(storage),
                Type::Array { element, .. } => self.words(&self.bytes, element),
                _ => cx.int(storage, number(&self.bytes)),
            };
        }
        let run = |bytes: &[u8]| (!bytes.is_empty()).then(|| self.words(bytes, TypeId::I8));
        let (mut members, mut done) = (Vec::new(), 0);
        for &(offset, id) in &self.others {
            members.extend(run(&self.bytes[done..offset]).into_iter().chain([id]));
            done = offset + self.target.layout.size(cx.const_type(id)) as usize;
        }
        members.extend(run(&self.bytes[done..]));
        struct_of(cx, members, true)
    }

    /// An array of these words, or a struct of arrays if they are too many for one.
    fn words(&self, bytes: &[u8], word: TypeId) -> ConstId {
        let (cx, size) = (self.target.cx, self.target.layout.size(word) as usize);
        let array = |bytes: &[u8]| {
            let words = bytes.chunks(size).map(|bytes| cx.int(word, number(bytes)));
            let is_zero = bytes.iter().all(|&byte| byte == 0);
            let members = if is_zero { Constant::Null } else { Constant::Aggregate(words.collect()) };
            cx.constant(cx.array_type(word, (bytes.len() / size) as u64), members)
        };
        match bytes.chunks(MAX_MEMBERS * size).map(array).collect::<Vec<_>>() {
            arrays if arrays.len() == 1 => arrays[0],
            arrays => struct_of(cx, arrays, false),
        }
    }
}

fn number(bytes: &[u8]) -> u64 {
    bytes.iter().rfold(0, |high, &byte| high << 8 | u64::from(byte))
}

fn struct_of(cx: &Context, members: Vec<ConstId>, packed: bool) -> ConstId {
    let fields = members.iter().map(|&member| cx.const_type(member)).collect();
    cx.constant(cx.intern_type(Type::LiteralStruct { fields, packed }), Constant::Aggregate(members.into()))
}
