//! The module as a whole, and its functions, variables and aliases.

use inkwell::llvm_sys::LLVMLinkage::*;
use inkwell::llvm_sys::LLVMUnnamedAddr;

use super::ffi::*;
use super::{Importer, c_bytes, name_of, typed};
use crate::error::{Result, bail};
use crate::ir::*;

impl Importer<'_, '_> {
    pub(super) fn import_module(&mut self) -> Result<()> {
        self.import_header();
        let source = self.source;
        let variables: Vec<_> = linked(unsafe { LLVMGetFirstGlobal(source.module) }, LLVMGetNextGlobal).collect();
        let aliases: Vec<_> =
            linked(unsafe { LLVMGetFirstGlobalAlias(source.module) }, LLVMGetNextGlobalAlias).collect();
        let functions: Vec<_> = source.functions().collect();

        // Everything is declared first, since anything may refer to anything.
        variables.iter().try_for_each(|&variable| self.declare_variable(variable))?;
        aliases.iter().try_for_each(|&alias| self.declare_alias(alias))?;
        functions.iter().try_for_each(|&function| self.declare_function(function).map(drop))?;

        for (id, &variable) in self.module.globals.ids().into_iter().zip(&variables) {
            let initializer = unsafe { LLVMGetInitializer(variable) };
            self.module.globals[id].initializer =
                (!initializer.is_null()).then(|| self.constant(initializer)).transpose()?;
        }
        for (id, &alias) in self.module.aliases.ids().into_iter().zip(&aliases) {
            self.module.aliases[id].aliasee = self.constant(unsafe { LLVMAliasGetAliasee(alias) })?;
        }
        self.import_named_metadata();
        self.fill_metadata()?;
        let mut definitions = functions.iter().copied().filter(|&function| unsafe { LLVMIsDeclaration(function) == 0 });
        let last = definitions.next_back();
        for function in definitions {
            let id = self.known.functions[&function];
            source
                .with_body(function, || self.define_function(function, id))
                .map_err(|error| error.in_function(self.module.function_name(id)))?;
        }
        source.finish(last)?;
        if let Some(function) = last {
            let id = self.known.functions[&function];
            self.define_function(function, id).map_err(|error| error.in_function(self.module.function_name(id)))?;
        }
        self.remove_unused_intrinsics(&functions);
        Ok(())
    }

    fn import_header(&mut self) {
        let (source, text) = (self.source.module, |bytes| String::from_utf8_lossy(bytes).into_owned());
        unsafe {
            self.module.source_name = text(counted(|size| LLVMGetSourceFileName(source, size)));
            self.module.triple = text(c_bytes(LLVMGetTarget(source)));
            self.module.data_layout = text(c_bytes(LLVMGetDataLayoutStr(source)));
            if !counted(|size| LLVMGetModuleInlineAsm(source, size)).is_empty() {
                self.module.warnings.push("ignoring module-level assembly".into());
            }
        }
    }

    fn declare_variable(&mut self, variable: LLVMValueRef) -> Result<()> {
        let name = name_of(variable);
        let global = unsafe {
            let ty = self.hinted_type(LLVMGlobalGetValueType(variable), name)?;
            Global {
                linkage: linkage_of(variable),
                exposure: exposure_of(variable),
                externally_initialized: LLVMIsExternallyInitialized(variable) != 0,
                thread_local: LLVMIsThreadLocal(variable) != 0,
                constant: LLVMIsGlobalConstant(variable) != 0,
                unnamed_addr: match LLVMGetUnnamedAddress(variable) {
                    LLVMUnnamedAddr::LLVMNoUnnamedAddr => UnnamedAddr::No,
                    LLVMUnnamedAddr::LLVMLocalUnnamedAddr => UnnamedAddr::InThisModule,
                    LLVMUnnamedAddr::LLVMGlobalUnnamedAddr => UnnamedAddr::Anywhere,
                },
                align: LLVMGetAlignment(variable),
                section: self.name(c_bytes(LLVMGetSection(variable))),
                attributes: self.list_attributes(variable)?.function,
                metadata: self.attachments(variable),
                ..Global::new(self.linkage_name(name)?, ty, space_of(variable))
            }
        };
        let id = self.module.globals.push(global);
        self.note_address(variable, Constant::Global(id));
        Ok(())
    }

    fn declare_alias(&mut self, alias: LLVMValueRef) -> Result<()> {
        let (name, ty) = (self.linkage_name(name_of(alias))?, self.ty(unsafe { LLVMGlobalGetValueType(alias) })?);
        let aliasee = self.cx.undef(self.cx.opaque_pointer(space_of(alias)));
        let id = self.module.aliases.push(Alias { name, ty, linkage: linkage_of(alias), aliasee });
        self.note_address(alias, Constant::Alias(id));
        Ok(())
    }

    fn note_address(&mut self, value: LLVMValueRef, address: Constant) {
        self.known.constants.insert(value, self.cx.constant(self.cx.opaque_pointer(space_of(value)), address));
    }

    /// Loading a body can declare further intrinsics, so this also happens on first use.
    pub(super) fn declare_function(&mut self, value: LLVMValueRef) -> Result<FunctionId> {
        if let Some(&known) = self.known.functions.get(&value) {
            return Ok(known);
        }
        let unhidden = typed::unhidden(name_of(value));
        let name = unhidden.as_deref().unwrap_or(name_of(value));
        let ty = self.hinted_type(unsafe { LLVMGlobalGetValueType(value) }, name);
        let ty = ty.map_err(|error| error.in_function(&String::from_utf8_lossy(name)))?;
        let id = self.module.functions.push(Function {
            space: space_of(value),
            linkage: linkage_of(value),
            exposure: exposure_of(value),
            convention: CallingConvention(unsafe { LLVMGetFunctionCallConv(value) } as u16),
            ..Function::new(self.cx, self.linkage_name(name)?, ty)
        });
        self.known.functions.insert(value, id);
        if unsafe { LLVMIsDeclaration(value) != 0 } {
            self.annotate_function(value, id)?;
        }
        Ok(id)
    }

    /// Imports what a definition has only once its body is loaded.
    fn annotate_function(&mut self, value: LLVMValueRef, id: FunctionId) -> Result<()> {
        self.module.functions[id].attributes = self.attributes(value, unsafe { shim_function_attributes(value) })?;
        self.module.functions[id].metadata = self.attachments(value);
        for index in 0..self.module.functions[id].params.len() {
            self.module.functions[id].params[index].name =
                self.name(name_of(unsafe { LLVMGetParam(value, index as u32) }));
        }
        Ok(())
    }

    fn define_function(&mut self, value: LLVMValueRef, id: FunctionId) -> Result<()> {
        self.annotate_function(value, id)?;
        let body = self.body(value, &self.module.functions[id].signature(self.cx).params)?;
        self.module.functions[id].body = Some(body);
        // Before the body is freed, while its values can still be asked about.
        self.fill_metadata()?;
        (self.known.locals, self.known.previous) = Default::default();
        Ok(())
    }

    /// LLVM's upgrades leave the old declarations behind.
    fn remove_unused_intrinsics(&mut self, functions: &[LLVMValueRef]) {
        for function in functions.iter().filter(|function| !self.known.constants.contains_key(function)) {
            let id = self.known.functions[function];
            if self.module.function_name(id).starts_with("llvm.") {
                self.module.functions.remove(id);
            }
        }
    }

    /// Other modules link by this name, so it must not change.
    fn linkage_name(&self, name: &[u8]) -> Result<Option<Symbol>> {
        match str::from_utf8(name) {
            Ok(name) => Ok(self.cx.name(name)),
            Err(_) => bail!(InvalidLlvmModule, "the name @\"{}\" is not UTF-8", name.escape_ascii()),
        }
    }
}

fn space_of(value: LLVMValueRef) -> AddressSpace {
    AddressSpace(unsafe { LLVMGetPointerAddressSpace(LLVMTypeOf(value)) })
}

fn exposure_of(value: LLVMValueRef) -> Exposure {
    unsafe { Exposure { visibility: LLVMGetVisibility(value) as u8, dll_storage: LLVMGetDLLStorageClass(value) as u8 } }
}

fn linkage_of(value: LLVMValueRef) -> Linkage {
    match unsafe { LLVMGetLinkage(value) } {
        LLVMAvailableExternallyLinkage => Linkage::AvailableExternally,
        LLVMLinkOnceAnyLinkage => Linkage::LinkOnceAny,
        LLVMLinkOnceODRLinkage => Linkage::LinkOnceOdr,
        LLVMWeakAnyLinkage => Linkage::WeakAny,
        LLVMWeakODRLinkage => Linkage::WeakOdr,
        LLVMAppendingLinkage => Linkage::Appending,
        LLVMInternalLinkage => Linkage::Internal,
        LLVMPrivateLinkage => Linkage::Private,
        LLVMExternalWeakLinkage => Linkage::ExternalWeak,
        LLVMCommonLinkage => Linkage::Common,
        _ => Linkage::External,
    }
}
