//! Fills a builder with the instructions of a module, under the ids that they have.
//!
//! Many of the builder's methods choose the id themselves, and those for types merge structs that must stay distinct.
//! Such instructions are inserted whole.

use rspirv::dr::Operand::{self, IdRef, LiteralBit32, LiteralString};
use rspirv::dr::{Builder, InsertPoint, Instruction, Module, ModuleHeader};
use spirv::Op;

use super::decode::Decoder;
use crate::error::{Error, ErrorKind, Result, bail};
use crate::grammar::{self, Section};
use crate::spirv::words::{Binary, Header};

/// The builder has no function selected, and its next id is the module's bound.
pub fn build(binary: &Binary, warnings: &mut Vec<String>) -> Result<Builder> {
    let Header { version, generator, bound, schema } = binary.header;
    let header = ModuleHeader { version, generator, reserved_word: schema, ..ModuleHeader::new(bound) };
    let mut builder = Builder::new_from_module(Module { header: Some(header), ..Module::new() });
    let (mut decoder, mut lines_left_out) = (Decoder::default(), false);
    for raw in binary.instructions() {
        let raw = raw?;
        let Some(instruction) = decoder.instruction(raw).map_err(|error| raw.locate(error))? else { continue };
        if matches!(instruction.class.opcode, Op::Line | Op::NoLine) && is_between_blocks(&builder) {
            lines_left_out = true;
        } else {
            add(&mut builder, instruction, bound).map_err(|error| raw.locate(error))?;
        }
    }
    if !decoder.unknown.is_empty() {
        return Err(beyond_rspirv(format!("rspirv does not know {}", decoder.unknown.join(", "))));
    }
    if builder.selected_function().is_some() {
        bail!(InvalidModule, "the last function has no end");
    }
    warnings.extend(lines_left_out.then(|| "rspirv has no place for an OpLine between blocks or functions".to_owned()));
    Ok(builder)
}

fn is_between_blocks(builder: &Builder) -> bool {
    builder.selected_block().is_none() && !builder.module_ref().functions.is_empty()
}

fn add(builder: &mut Builder, instruction: Instruction, bound: u32) -> Result<()> {
    if instruction.result_id.is_some_and(|id| id >= bound) {
        bail!(InvalidModule, "an id is not below the module's bound of {bound}");
    }
    if declare(builder, &instruction) {
        return Ok(());
    }
    let module = builder.module_mut();
    let section = match Section::of(instruction.class.opcode as u32) {
        Section::Capabilities => &mut module.capabilities,
        Section::Extensions => &mut module.extensions,
        Section::Imports => &mut module.ext_inst_imports,
        Section::MemoryModel => bail!(InvalidModule, "there is a second memory model"),
        Section::EntryPoints => &mut module.entry_points,
        Section::ExecutionModes => &mut module.execution_modes,
        Section::Sources => &mut module.debug_string_source,
        Section::Names => &mut module.debug_names,
        Section::Processes => &mut module.debug_module_processed,
        Section::Annotations => &mut module.annotations,
        Section::Definitions => return define(builder, instruction),
    };
    section.push(instruction);
    Ok(())
}

/// Whether it is an instruction of the module's head that one of the builder's methods has now added.
fn declare(builder: &mut Builder, instruction: &Instruction) -> bool {
    use Operand::{AddressingModel, Capability, Decoration, ExecutionModel, MemoryModel, StorageClass};
    let has_memory_model = builder.module_ref().memory_model.is_some();
    match (instruction.class.opcode, &instruction.operands[..]) {
        (Op::Capability, &[Capability(capability)]) => builder.capability(capability),
        (Op::Extension, [LiteralString(name)]) => builder.extension(name),
        (Op::MemoryModel, &[AddressingModel(addressing), MemoryModel(memory)]) if !has_memory_model => {
            builder.memory_model(addressing, memory);
        }
        (Op::EntryPoint, [ExecutionModel(model), IdRef(function), LiteralString(name), interface @ ..]) => {
            let interface: Vec<_> = interface.iter().filter_map(Operand::id_ref_any).collect();
            builder.entry_point(*model, *function, name, interface);
        }
        (Op::Name, [IdRef(target), LiteralString(name)]) => builder.name(*target, name),
        (Op::Decorate, [IdRef(target), Decoration(decoration), rest @ ..]) => {
            builder.decorate(*target, *decoration, rest.to_vec());
        }
        (Op::MemberDecorate, [IdRef(target), LiteralBit32(member), Decoration(decoration), rest @ ..]) => {
            builder.member_decorate(*target, *member, *decoration, rest.to_vec());
        }
        (Op::TypeForwardPointer, &[IdRef(pointer), StorageClass(class)]) => {
            builder.type_forward_pointer(pointer, class);
        }
        _ => return false,
    }
    true
}

/// Adds a type, a constant, a variable, or a part of a function.
fn define(builder: &mut Builder, instruction: Instruction) -> Result<()> {
    let Instruction { class, result_type, result_id, .. } = instruction;
    let place = (builder.selected_function(), builder.selected_block());
    let has_functions = !builder.module_ref().functions.is_empty();
    let misplaced = |why: rspirv::dr::Error| Error::new(ErrorKind::InvalidModule, why.to_string());
    match (class.opcode, place, result_type, &instruction.operands[..]) {
        (Op::Function, _, Some(result), &[Operand::FunctionControl(control), IdRef(ty)]) => {
            builder.begin_function(result, result_id, control, ty).map_err(misplaced)?;
        }
        (Op::FunctionParameter, (Some(function), None), ..) => {
            builder.module_mut().functions[function].parameters.push(instruction);
        }
        (Op::Label, ..) => _ = builder.begin_block(result_id).map_err(misplaced)?,
        (Op::FunctionEnd, (_, Some(_)), ..) => return Err(misplaced(rspirv::dr::Error::UnclosedBlock)),
        (Op::FunctionEnd, ..) => builder.end_function().map_err(misplaced)?,
        (_, (None, _), ..) if !has_functions => builder.insert_types_global_values(InsertPoint::End, instruction),
        (Op::ExtInst, (_, None), _, &[IdRef(set), ..]) => return Err(outside_blocks(builder.module_ref(), set)),
        (op, ..) => {
            builder.insert_into_block(InsertPoint::End, instruction).map_err(misplaced)?;
            if grammar::instruction(op as u32).is_some_and(grammar::Instruction::ends_block) {
                builder.select_block(None).map_err(misplaced)?;
            }
        }
    }
    Ok(())
}

/// A non-semantic instruction follows the function that it names, where an rspirv module has no section.
fn outside_blocks(module: &Module, set: u32) -> Error {
    let import = module.ext_inst_imports.iter().find(|import| import.result_id == Some(set));
    let name = import.map_or("an unknown set", |import| import.operands[0].unwrap_literal_string());
    beyond_rspirv(format!("rspirv has no place for an instruction of {} after a function", name.escape_debug()))
}

fn beyond_rspirv(message: String) -> Error {
    Error::new(ErrorKind::Unsupported, message)
        .with_help("leave out the extension or the option that this comes from, or take the module as bytes")
}
