//! Scans bitcode older than LLVM 14 for the types of its structs and functions.

use super::super::fields::{Fields, bytes, item, narrow};
use super::super::file::File;
use super::super::globals::name_in;
use super::{ANNOTATION, HIDDEN_ANNOTATION, Name, SourceType, SourceTypeId, SourceTypes};
use crate::error::Result;
use crate::llvm::bitcode::cursor::{Block, BlockInfo, Entry, Record};
use crate::llvm::bitcode::records::{MODULE_VERSION, block, module, name, ty};

/// It reads every record, so that LLVM is given no file whose container is damaged.
pub fn scan(file: &File) -> Result<SourceTypes> {
    let (mut scanner, mut info, mut record) = (Scanner::default(), BlockInfo::default(), Record::default());
    let (mut cursor, mut blocks) = (file.module.open_alone(), Vec::new());
    loop {
        match cursor.next(&mut record)? {
            Entry::Record => scanner.declaration(&record, file.names)?,
            Entry::Block(block) if block.kind == BlockInfo::BLOCK => info = BlockInfo::read(block)?,
            Entry::Block(block) => blocks.push(block),
            Entry::End => break,
        }
    }
    let mut found = SourceTypes::default();
    for block in &blocks {
        match block.kind {
            block::TYPES => block.open(&info).for_each(&mut Record::default(), |it| scanner.spell(it, &mut found))?,
            block::VALUE_NAMES => block.open(&info).for_each(&mut Record::default(), |it| scanner.name(it))?,
            _ => {}
        }
    }
    read_through(blocks, &info)?;
    for (name, signature) in scanner.values.into_iter().flatten() {
        // Before LLVM 3.7 a function had the type of its address.
        let pointee =
            if let Some(&SourceType::Pointer { pointee, .. }) = found.types.get(signature) { pointee } else { None };
        found.values.insert(name, pointee.unwrap_or(signature));
    }
    Ok(found)
}

fn read_through<'a>(mut blocks: Vec<Block<'a>>, info: &'a BlockInfo) -> Result<()> {
    let mut record = Record::default();
    while let Some(mut cursor) = blocks.pop().map(|block| block.open(info)) {
        loop {
            match cursor.next(&mut record)? {
                Entry::Record => {}
                Entry::Block(inner) => blocks.push(inner),
                Entry::End => break,
            }
        }
    }
    Ok(())
}

/// Hides the pointer annotations from LLVM, since LLVM 5 put their names in a string table.
pub fn hide_annotations(bitcode: &mut [u8]) {
    for start in 0..bitcode.len() {
        if bitcode[start..].starts_with(ANNOTATION) {
            bitcode[start..][..ANNOTATION.len()].copy_from_slice(HIDDEN_ANNOTATION);
        }
    }
}

#[derive(Default)]
struct Scanner {
    has_string_table: bool,
    /// By the number of the value: the name and the type of a function.
    values: Vec<Option<(Vec<u8>, SourceTypeId)>>,
    /// That of the next struct.
    struct_name: Vec<u8>,
}

impl Scanner {
    fn declaration(&mut self, record: &Record, names: &[u8]) -> Result<()> {
        let mut fields = Fields::of(record);
        match record.code {
            module::VERSION => self.has_string_table = fields.next()? >= MODULE_VERSION,
            module::FUNCTION => {
                let name = if self.has_string_table { name_in(names, &mut fields)? } else { &[] };
                self.values.push(Some((name.to_vec(), narrow(fields.next()?)?)));
            }
            module::VARIABLE | module::OLD_ALIAS | module::ALIAS | module::INDIRECT_FUNCTION => self.values.push(None),
            _ => {}
        }
        Ok(())
    }

    fn name(&mut self, record: &Record) -> Result<()> {
        let mut fields = Fields::of(record);
        let number = fields.next()?;
        fields.take((record.code == name::FUNCTION).into())?;
        if let Some(&Some((_, signature))) = item(&self.values, number).filter(|_| !self.has_string_table) {
            self.values[number as usize] = Some((bytes(fields.0), signature));
        }
        Ok(())
    }

    /// The numbers of types become their ids.
    fn spell(&mut self, record: &Record, found: &mut SourceTypes) -> Result<()> {
        let fields = Fields::of(record);
        let (first, second) = (fields.at(0), fields.at(1));
        let ids = |skipped| fields.0.iter().skip(skipped).map(|&number| number as SourceTypeId).collect();
        let source_type = match record.code {
            ty::COUNT => return Ok(()),
            ty::NAME => {
                self.struct_name = bytes(fields.0);
                return Ok(());
            }
            ty::VOID => SourceType::Void,
            ty::INTEGER => SourceType::Int(narrow(first)?),
            ty::HALF => SourceType::Half,
            ty::BFLOAT => SourceType::BFloat,
            ty::FLOAT => SourceType::Float,
            ty::DOUBLE => SourceType::Double,
            ty::TYPED_POINTER => SourceType::Pointer { pointee: Some(narrow(first)?), space: narrow(second)? },
            ty::ARRAY => SourceType::Array(narrow(second)?, first),
            ty::VECTOR => SourceType::Vector(narrow(second)?, narrow(first)?),
            ty::FUNCTION => SourceType::Function { result: narrow(second)?, parameters: ids(2), variadic: first != 0 },
            ty::LITERAL_STRUCT => SourceType::Literal { members: ids(1), packed: first != 0 },
            ty::NAMED_STRUCT | ty::OPAQUE_STRUCT if !self.struct_name.is_empty() => {
                let name = Name::Text(std::mem::take(&mut self.struct_name));
                if record.code == ty::NAMED_STRUCT {
                    found.structs.insert(name.clone(), (ids(1), first != 0));
                }
                SourceType::Struct(name)
            }
            _ => SourceType::Other,
        };
        found.add(source_type);
        Ok(())
    }
}
