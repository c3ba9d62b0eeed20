//! Applies the rows of `mapping::extensions::metadata`, other than those of loops.

use crate::error::{Result, bail};
use crate::ir::{Attachments, Enumerant, Extras, FunctionId, MetadataId, Module, Special};
use crate::mapping::availability::lacks_extension;
use crate::mapping::execution_modes::is_dispensable;
use crate::mapping::extensions::metadata::{Holder, MetadataRow, SUB_GROUP_SIZE_KEYS, rows};
use crate::options::Options;

pub(super) fn operands(module: &Module, node: MetadataId) -> Vec<MetadataId> {
    module.md_operands(node).iter().flatten().copied().collect()
}

/// Lets `visit` change the module and the extras of each instruction that has any.
pub(super) fn for_each_extras(module: &mut Module, mut visit: impl FnMut(&mut Module, FunctionId, &mut Extras)) {
    for id in module.functions.ids() {
        module.with_body(id, |module, body| {
            body.edit_special(Special::EXTRAS, |inst| {
                _ = inst.extras.as_deref_mut().map(|extras| visit(module, id, extras))
            });
        });
    }
}

pub fn lower(module: &mut Module, options: &Options) -> Result<()> {
    let usable = |row: &&MetadataRow| row.is_binding || !lacks_extension(options, row.holder.token_kind(), row.token);
    let rows: Vec<&MetadataRow> = rows().filter(usable).collect();
    for id in module.functions.ids() {
        lower_function(module, id, &rows).map_err(|error| error.in_function(module.function_name(id)))?;
    }
    for id in module.globals.ids() {
        let found = tokens(module, &module.globals[id].metadata, &rows, |holder| matches!(holder, Holder::Global));
        module.globals[id].decorations.extend(found);
    }
    let of_accesses: Vec<&MetadataRow> = rows.into_iter().filter(|row| matches!(row.holder, Holder::Access)).collect();
    for_each_extras(module, |module, _, extras| {
        extras.memory_access.extend(tokens(module, &extras.metadata, &of_accesses, |_| true));
    });
    Ok(())
}

fn lower_function(module: &mut Module, id: FunctionId, rows: &[&MetadataRow]) -> Result<()> {
    let (cx, metadata) = (module.cx, &module.functions[id].metadata);
    if metadata.0.is_empty() {
        return Ok(());
    }
    let modes = tokens(module, metadata, rows, |holder| matches!(holder, Holder::Kernel));
    let decorations = tokens(module, metadata, rows, |holder| matches!(holder, Holder::Function));
    for key in metadata.0.iter().map(|&(key, _)| &cx[key]) {
        let mut known = rows.iter().filter(|row| matches!(row.holder, Holder::Kernel) && row.key == key).peekable();
        let Some(is_hint) = known.peek().map(|row| is_dispensable(row.token)) else { continue };
        if !known.any(|row| modes.iter().any(|mode| mode.kind == row.token)) {
            if !is_hint {
                bail!(InvalidLlvmModule, "the operands of !{key} are not as expected");
            }
            module
                .warnings
                .push(format!("!{key} of @{} is dropped: its operands are not as expected", module.function_name(id)));
        }
    }
    module.functions[id].execution_modes.extend(modes);
    module.functions[id].decorations.extend(decorations);
    for row in rows {
        let Holder::Parameters { absent } = row.holder else { continue };
        let Some(list) = module.functions[id].metadata.get(cx, row.key) else { continue };
        for (index, entry) in operands(module, list).into_iter().enumerate() {
            let ty = module.functions[id].signature(cx).params.get(index);
            if module.md_as_constant(entry) != Some(absent(cx))
                && ty.is_none_or(|&ty| cx.is_pointer(ty))
                && let Some(values) = (row.form.lower)(module, &[entry])
            {
                let Some(param) = module.functions[id].params.get_mut(index) else {
                    bail!(InvalidLlvmModule, "!{} has more entries than the function has parameters", row.key)
                };
                param.decorations.push(Enumerant::new(row.token, &values));
            }
        }
    }
    Ok(())
}

/// The token for each attachment that has a row.
fn tokens(
    module: &Module,
    metadata: &Attachments,
    rows: &[&MetadataRow],
    wanted: fn(Holder) -> bool,
) -> Vec<Enumerant> {
    let token = |&(key, node): &(_, MetadataId)| {
        let key: &str = &module.cx[key];
        let mut candidates = rows.iter().filter(|row| wanted(row.holder) && row.key == key);
        candidates.find_map(|row| Some(Enumerant::new(row.token, &(row.form.lower)(module, &operands(module, node))?)))
    };
    metadata.0.iter().filter_map(token).collect()
}

pub fn raise(module: &mut Module) {
    for id in module.functions.ids() {
        let function = &mut module.functions[id];
        let mut metadata = std::mem::take(&mut function.metadata);
        let mut modes = std::mem::take(&mut function.execution_modes);
        let mut decorations = std::mem::take(&mut function.decorations);
        attach(module, &mut decorations, &mut metadata, |holder| matches!(holder, Holder::Function));
        let has_sub_group_size = modes.iter().any(|mode| mode.kind == spirv::ExecutionMode::SubgroupSize as u32);
        attach(module, &mut modes, &mut metadata, |holder| matches!(holder, Holder::Kernel));
        if let Some(size) = metadata.get(module.cx, SUB_GROUP_SIZE_KEYS[0]).filter(|_| has_sub_group_size) {
            metadata.set(module.cx, SUB_GROUP_SIZE_KEYS[1], size);
        }
        raise_parameters(module, id, &mut metadata);
        let function = &mut module.functions[id];
        (function.metadata, function.execution_modes, function.decorations) = (metadata, modes, decorations);
    }
    for id in module.globals.ids() {
        let global = &mut module.globals[id];
        let (mut metadata, mut decorations) = (global.metadata.clone(), std::mem::take(&mut global.decorations));
        attach(module, &mut decorations, &mut metadata, |holder| matches!(holder, Holder::Global));
        (module.globals[id].metadata, module.globals[id].decorations) = (metadata, decorations);
    }
    for_each_extras(module, |module, _, extras| {
        attach(module, &mut extras.memory_access, &mut extras.metadata, |holder| matches!(holder, Holder::Access));
    });
}

/// Turns the tokens that have a row into attachments, in the order of the rows, and leaves the others.
fn attach(module: &mut Module, tokens: &mut Vec<Enumerant>, metadata: &mut Attachments, wanted: fn(Holder) -> bool) {
    if tokens.is_empty() {
        return;
    }
    for row in rows().filter(|row| wanted(row.holder)) {
        tokens.retain(|token| {
            let found = (token.kind == row.token).then(|| (row.form.raise)(module, &token.operands)).flatten();
            found.map(|operands| metadata.set(module.cx, row.key, module.md_tuple(&operands))).is_none()
        });
    }
}

/// The decorations stay, since `spirv.ParameterDecorations` lists them too.
fn raise_parameters(module: &mut Module, id: FunctionId, metadata: &mut Attachments) {
    if module.functions[id].params.iter().all(|param| param.decorations.is_empty()) {
        return;
    }
    for row in rows() {
        let Holder::Parameters { absent } = row.holder else { continue };
        let params = module.functions[id].params.iter();
        let found: Vec<Option<Enumerant>> =
            params.map(|param| param.decorations.iter().find(|each| each.kind == row.token).cloned()).collect();
        if found.iter().any(Option::is_some) {
            let absent = module.md_constant(absent(module.cx));
            let mut entry = |found: Option<Enumerant>| (row.form.raise)(module, &found?.operands)?.first().copied();
            let entries: Vec<MetadataId> = found.into_iter().map(|found| entry(found).unwrap_or(absent)).collect();
            metadata.set(module.cx, row.key, module.md_tuple(&entries));
        }
    }
}
