//! A module, with its functions, variables and aliases.

use rustc_hash::{FxHashMap, FxHashSet};

use super::*;
use crate::error::Error;

/// The `appending` arrays whose entries are a priority, a function, and a variable that it is for.
pub const CONSTRUCTOR_LISTS: [&str; 2] = ["llvm.global_ctors", "llvm.global_dtors"];

handle! {
    /// A function of a module.
    FunctionId
}
handle! {
    /// A global variable of a module.
    GlobalId
}
handle! {
    /// An alias of a module.
    AliasId
}

#[derive(Clone)]
pub struct Module<'cx> {
    pub cx: &'cx Context,
    pub source_name: String,
    pub triple: String,
    pub data_layout: String,
    /// The names of functions, variables and aliases need not be unique: writers make them so.
    pub functions: Table<FunctionId, Function>,
    pub globals: Table<GlobalId, Global>,
    pub aliases: Table<AliasId, Alias>,
    pub metadata: Arena<MetadataId, Metadata>,
    pub named_metadata: Vec<NamedMetadata>,
    pub spirv: SpirvInfo,
    /// What was changed or left out that the user should hear of.
    pub warnings: Vec<String>,
    /// The functions by name, as far as `functions_indexed`.
    function_names: FxHashMap<Symbol, FunctionId>,
    functions_indexed: usize,
    /// What [`Module::declare_intrinsic`] has given.
    pub(super) overloads: FxHashMap<(Intrinsic, TypeId), FunctionId>,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: Option<Symbol>,
    /// What its name makes it.
    pub intrinsic: Option<Intrinsic>,
    /// A function type.
    pub ty: TypeId,
    pub space: AddressSpace,
    pub linkage: Linkage,
    pub visibility: Visibility,
    pub dll_storage: DllStorage,
    pub convention: CallingConvention,
    pub attributes: AttributesId,
    /// One for each parameter of the type.
    pub params: Vec<Param>,
    /// `None` for a declaration. Empty while [`Module::with_body`] has lent it out.
    pub body: Option<Body>,
    /// Its subprogram is the attachment `dbg`.
    pub metadata: Attachments,
    pub decorations: Vec<Decoration>,
    pub execution_modes: Vec<ExecutionMode>,
    /// Why the reader has left only a stand-in. That is an error if the function outlasts the choice of kernels.
    pub refusal: Option<Error>,
}

#[derive(Clone, Default, Debug)]
pub struct Param {
    pub name: Option<Symbol>,
    pub decorations: Vec<Decoration>,
}

#[derive(Clone, Debug)]
pub struct Global {
    pub name: Option<Symbol>,
    /// The type of what it holds.
    pub ty: TypeId,
    pub space: AddressSpace,
    pub linkage: Linkage,
    pub visibility: Visibility,
    pub dll_storage: DllStorage,
    /// `None` for a declaration.
    pub initializer: Option<ConstId>,
    pub constant: bool,
    /// Whether the host may replace the initialiser before a kernel runs, even that of a constant.
    pub externally_initialized: bool,
    /// Whether each thread has its own. The model of storage that LLVM may name is only a hint.
    pub thread_local: bool,
    pub unnamed_addr: UnnamedAddr,
    /// In bytes; 0 if none is given.
    pub align: u32,
    pub section: Option<Symbol>,
    pub attributes: AttributeSet,
    pub metadata: Attachments,
    pub decorations: Vec<Decoration>,
    /// As for a [`Function`].
    pub refusal: Option<Error>,
}

#[derive(Clone, Debug)]
pub struct Alias {
    pub name: Option<Symbol>,
    /// The type of what it stands for.
    pub ty: TypeId,
    pub linkage: Linkage,
    pub aliasee: ConstId,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub enum Linkage {
    #[default]
    External,
    AvailableExternally,
    LinkOnceAny,
    LinkOnceOdr,
    WeakAny,
    WeakOdr,
    Appending,
    Internal,
    Private,
    ExternalWeak,
    Common,
}

/// How a symbol appears outside its library, with LLVM's numbers. Only LLVM output has this.
#[derive(Clone, Copy, Default, Debug)]
pub enum Visibility {
    #[default]
    Default,
    Hidden,
    Protected,
}

/// As [`Visibility`], for Windows.
#[derive(Clone, Copy, Default, Debug)]
pub enum DllStorage {
    #[default]
    Default,
    Import,
    Export,
}

/// Where a variable's address does not matter, so that it may be merged with an equal one. With LLVM's numbers.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum UnnamedAddr {
    No,
    Anywhere,
    InThisModule,
}

impl Linkage {
    /// A local symbol must have the default visibility and DLL storage.
    pub fn unless_local<T: Default>(self, property: T) -> T {
        if self.is_local() { T::default() } else { property }
    }

    pub fn is_local(self) -> bool {
        matches!(self, Self::Internal | Self::Private)
    }

    /// Whether a definition with it is one that other modules can rely on.
    pub fn provides(self) -> bool {
        !self.is_local() && !matches!(self, Self::AvailableExternally | Self::Appending)
    }
}

/// With LLVM's numbers.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub struct CallingConvention(pub u16);

impl CallingConvention {
    pub const C: Self = Self(0);
    pub const PTX_KERNEL: Self = Self(71);
    pub const SPIR_FUNC: Self = Self(75);
    pub const SPIR_KERNEL: Self = Self(76);
}

impl Function {
    /// An external declaration: `spir_func`, unless it is an LLVM intrinsic.
    pub fn new(cx: &Context, name: Option<Symbol>, ty: TypeId) -> Self {
        let intrinsic = Intrinsic::of_symbol(cx.name_text(name));
        Self {
            name,
            intrinsic,
            ty,
            space: AddressSpace::default(),
            linkage: Linkage::External,
            visibility: Visibility::Default,
            dll_storage: DllStorage::Default,
            convention: if intrinsic.is_some() { CallingConvention::C } else { CallingConvention::SPIR_FUNC },
            attributes: AttributesId::default(),
            params: vec![Param::default(); cx.signature(ty).map_or(0, |signature| signature.params.len())],
            body: None,
            metadata: Attachments::default(),
            decorations: Vec::new(),
            execution_modes: Vec::new(),
            refusal: None,
        }
    }

    pub fn signature<'cx>(&self, cx: &'cx Context) -> &'cx Signature {
        cx.signature(self.ty).expect("a function has a function type")
    }

    pub fn is_declaration(&self) -> bool {
        self.body.is_none()
    }

    pub fn is_kernel(&self) -> bool {
        self.convention == CallingConvention::SPIR_KERNEL
    }

    /// Whether it is a kernel, or one of CUDA's that is yet to be translated.
    pub fn is_any_kernel(&self) -> bool {
        self.is_kernel() || self.convention == CallingConvention::PTX_KERNEL
    }
}

impl Global {
    /// An external declaration.
    pub fn new(name: Option<Symbol>, ty: TypeId, space: AddressSpace) -> Self {
        Self {
            name,
            ty,
            space,
            linkage: Linkage::External,
            visibility: Visibility::Default,
            dll_storage: DllStorage::Default,
            initializer: None,
            constant: false,
            externally_initialized: false,
            thread_local: false,
            unnamed_addr: UnnamedAddr::No,
            align: 0,
            section: None,
            attributes: AttributeSet::default(),
            metadata: Attachments::default(),
            decorations: Vec::new(),
            refusal: None,
        }
    }
}

impl<'cx> Module<'cx> {
    pub fn new(cx: &'cx Context) -> Self {
        Self {
            cx,
            source_name: String::new(),
            triple: String::new(),
            data_layout: String::new(),
            functions: Table::default(),
            globals: Table::default(),
            aliases: Table::default(),
            metadata: Arena::default(),
            named_metadata: Vec::new(),
            spirv: SpirvInfo::default(),
            warnings: Vec::new(),
            function_names: FxHashMap::default(),
            functions_indexed: 0,
            overloads: FxHashMap::default(),
        }
    }

    /// The first part of the triple, without the device that SYCL's compilers name in it, as in `spir64_gen`.
    pub fn architecture(&self) -> &str {
        let ends: &[char] = if self.triple.starts_with("spir") { &['-', '_'] } else { &['-'] };
        self.triple.split(ends).next().unwrap_or_default()
    }

    pub fn pointer_bits(&self) -> u32 {
        let architecture = self.architecture();
        let narrow_layout = self.data_layout.split('-').any(|part| part.starts_with("p:32"));
        let narrow = match architecture {
            "spir" | "nvptx" => true,
            _ if architecture.contains("64") => false,
            _ => architecture.starts_with("spirv32") || narrow_layout,
        };
        if narrow { 32 } else { 64 }
    }

    /// The integer as wide as a pointer.
    pub fn size_type(&self) -> TypeId {
        self.cx.int_type(self.pointer_bits())
    }

    /// The functions that have a body.
    pub fn bodies(&self) -> impl Iterator<Item = (FunctionId, &Body)> {
        self.functions.iter().filter_map(|(id, function)| Some((id, function.body.as_ref()?)))
    }

    pub fn function_name(&self, id: FunctionId) -> &'cx str {
        self.cx.name_text(self.functions[id].name)
    }

    pub fn global_name(&self, id: GlobalId) -> &'cx str {
        self.cx.name_text(self.globals[id].name)
    }

    /// The address of a function, as a pointer to its type.
    pub fn function_address(&self, id: FunctionId) -> ConstId {
        let function = &self.functions[id];
        self.cx.constant(self.cx.pointer_to(function.ty, function.space), Constant::Function(id))
    }

    /// The address of a variable, as a pointer to its type.
    pub fn global_address(&self, id: GlobalId) -> ConstId {
        let global = &self.globals[id];
        self.cx.constant(self.cx.pointer_to(global.ty, global.space), Constant::Global(id))
    }

    /// The function that a call names directly.
    #[inline]
    pub fn callee(&self, inst: &Inst) -> Option<FunctionId> {
        let Op::Call { .. } = inst.op else { return None };
        self.cx[inst.operands[0].as_const()?].as_function()
    }

    /// The function of this name, among those that had it when they were added.
    pub fn find_function(&mut self, name: Symbol) -> Option<FunctionId> {
        for id in (self.functions_indexed..self.functions.bound()).map(FunctionId::new) {
            self.function_names.extend(self.functions[id].name.map(|name| (name, id)));
        }
        self.functions_indexed = self.functions.bound();
        let id = *self.function_names.get(&name)?;
        (self.functions.contains(id) && self.functions[id].name == Some(name)).then_some(id)
    }

    /// The defined functions that have one of these names.
    pub fn functions_named<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Vec<FunctionId> {
        let names: FxHashSet<&str> = names.into_iter().collect();
        self.bodies().map(|(id, _)| id).filter(|&id| names.contains(self.function_name(id))).collect()
    }

    /// The elements of an `appending` array.
    pub fn list_entries(&self, list: GlobalId) -> Vec<ConstId> {
        self.globals[list].initializer.into_iter().flat_map(|entries| self.cx[entries].parts()).collect()
    }

    /// Gives an `appending` array other elements. One that has none is removed.
    pub fn set_list_entries(&mut self, list: GlobalId, entries: Vec<ConstId>) {
        let (cx, variable) = (self.cx, &mut self.globals[list]);
        let Some(element) = cx.member(variable.ty, 0).filter(|_| !entries.is_empty()) else {
            return self.globals.remove(list);
        };
        variable.ty = cx.array_type(element, entries.len() as u64);
        variable.initializer = Some(cx.constant(variable.ty, Constant::Aggregate(entries.into())));
    }

    /// The function of this name, which is declared with this type and these attributes if it is missing.
    pub fn declare(&mut self, name: &str, ty: TypeId, attributes: AttributesId) -> FunctionId {
        let name = self.cx.symbol(name);
        self.find_function(name)
            .unwrap_or_else(|| self.functions.push(Function { attributes, ..Function::new(self.cx, Some(name), ty) }))
    }

    /// Lends out a function's body, so that both it and the module can change. `None` for a declaration.
    pub fn with_body<R>(&mut self, id: FunctionId, visit: impl FnOnce(&mut Self, &mut Body) -> R) -> Option<R> {
        let mut body = std::mem::take(self.functions[id].body.as_mut()?);
        let result = visit(self, &mut body);
        self.functions[id].body = Some(body);
        Some(result)
    }

    /// The string that a constant points to the start of.
    pub fn pointed_string(&self, pointer: ConstId) -> Option<Vec<u8>> {
        let Constant::Global(id) = self.cx[self.cx.strip_pointer_casts(pointer)] else { return None };
        self.cx.as_c_string(self.globals[id].initializer?)
    }

    /// Applies [`Context::map_constant`] to every constant of the code, the initialisers and the metadata.
    pub fn map_constants(&mut self, mut replace: impl FnMut(ConstId) -> Option<ConstId>) {
        let cx = self.cx;
        let mut known = SideTable::<ConstId, Option<ConstId>>::default();
        let mut map = |id: ConstId| *known[id].get_or_insert_with(|| cx.map_constant(id, &mut replace));
        for (_, global) in self.globals.iter_mut() {
            global.initializer = global.initializer.map(&mut map);
        }
        for (_, alias) in self.aliases.iter_mut() {
            alias.aliasee = map(alias.aliasee);
        }
        for (_, node) in self.metadata.iter_mut() {
            if let Metadata::Constant(id) = node {
                *id = map(*id);
            }
        }
        for body in self.functions.iter_mut().filter_map(|(_, function)| function.body.as_mut()) {
            body.map_operands(|value| value.as_const().map_or(value, |id| map(id).into()));
        }
    }

    /// Removes the aliases, whose users take what they stand for, and returns them.
    pub fn take_aliases(&mut self) -> Vec<Alias> {
        fn aliasee(cx: &Context, aliases: &Table<AliasId, Alias>, id: ConstId) -> Option<ConstId> {
            let Constant::Alias(alias) = cx[id] else { return None };
            Some(cx.map_constant(aliases[alias].aliasee, &mut |part| aliasee(cx, aliases, part)))
        }
        let (cx, ids) = (self.cx, self.aliases.ids());
        if !ids.is_empty() {
            let aliases = self.aliases.clone();
            self.map_constants(|id| aliasee(cx, &aliases, id));
        }
        ids.iter().for_each(|&id| self.aliases.remove(id));
        ids.into_iter().map(|id| self.aliases[id].clone()).collect()
    }

    /// The functions that are among the [`Self::used_constants`].
    pub fn used_functions(&self) -> SideTable<FunctionId, bool> {
        self.addresses_among(&self.used_constants(), Constant::as_function)
    }

    /// The functions that are used otherwise than by calling them, and so may be called through a pointer.
    pub fn address_taken_functions(&self) -> SideTable<FunctionId, bool> {
        let used =
            self.constants_used_by(|inst| if self.callee(inst).is_some() { inst.arguments() } else { &inst.operands });
        self.addresses_among(&used, Constant::as_function)
    }

    /// The variables that are among the [`Self::used_constants`].
    pub fn used_globals(&self) -> SideTable<GlobalId, bool> {
        self.addresses_among(
            &self.used_constants(),
            |constant| if let Constant::Global(id) = *constant { Some(id) } else { None },
        )
    }

    fn addresses_among<H: Handle>(
        &self,
        used: &SideTable<ConstId, bool>,
        addressed: impl Fn(&Constant) -> Option<H>,
    ) -> SideTable<H, bool> {
        let mut is_used = SideTable::default();
        for (id, constant) in self.cx.all_constants() {
            if let Some(owner) = addressed(constant) {
                is_used[owner] |= used[id];
            }
        }
        is_used
    }

    /// The constants that the code, the initialisers and the aliases use, with their parts.
    pub fn used_constants(&self) -> SideTable<ConstId, bool> {
        self.constants_used_by(|inst| &inst.operands)
    }

    fn constants_used_by(&self, operands: impl Fn(&Inst) -> &[Value] + Sync) -> SideTable<ConstId, bool> {
        let mut used = SideTable::<ConstId, bool>::default();
        let mut work = Vec::new();
        let mut mark = |root: ConstId| {
            let mut next = Some(root);
            while let Some(id) = next {
                if !std::mem::replace(&mut used[id], true) {
                    work.extend(self.cx[id].parts());
                }
                next = work.pop();
            }
        };
        self.globals.iter().filter_map(|(_, global)| global.initializer).for_each(&mut mark);
        self.aliases.iter().for_each(|(_, alias)| mark(alias.aliasee));
        let in_code = self.map_bodies_with(SideTable::<ConstId, bool>::default, |seen, _, body| {
            let mut found = Vec::new();
            body.iter().filter(|(_, inst)| !inst.op.is_debug()).for_each(|(_, inst)| {
                for id in operands(inst).iter().filter_map(|operand| operand.as_const()) {
                    if !std::mem::replace(&mut seen[id], true) {
                        found.push(id);
                    }
                }
            });
            found
        });
        in_code.into_iter().flatten().for_each(mark);
        used
    }
}
