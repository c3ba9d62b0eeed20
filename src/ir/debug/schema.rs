//! The kinds of debug node and their fields: the one table behind import, text and bitcode.

/// How the value of a field is stored and printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Any metadata, or nothing.
    Node,
    /// A metadata string, or nothing.
    Text,
    /// An array bound: like `Node`, but a constant is printed as a bare number.
    Bound,
    Number,
    /// A number with a sign, unless the node's `isUnsigned` says otherwise.
    Signed,
    Bool,
    Tag,
    Encoding,
    Language,
    Flags,
    SubprogramFlags,
    /// An index into a list of keywords.
    Keyword(&'static [&'static str]),
    /// One more than the number meant, so that zero can stand for "absent".
    Optional,
}

impl Format {
    /// Whether the field refers to other metadata.
    pub fn is_reference(self) -> bool {
        matches!(self, Self::Node | Self::Text | Self::Bound)
    }
}

/// The values of [`Field::ChecksumKind`].
pub const CHECKSUM_KINDS: &[&str] = &["", "CSK_MD5", "CSK_SHA1", "CSK_SHA256"];
const EMISSION_KINDS: &[&str] = &["NoDebug", "FullDebug", "LineTablesOnly", "DebugDirectivesOnly"];
const NAME_TABLE_KINDS: &[&str] = &["Default", "GNU", "None"];

macro_rules! fields {
    ($($field:ident $label:literal $format:expr,)*) => {
        /// A field of a debug node. Text lists the fields of a node in this order.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Field { $($field,)* }

        impl Field {
            const COUNT: usize = [$($label,)*].len();

            /// Its name in LLVM's text.
            pub fn label(self) -> &'static str {
                match self { $(Self::$field => $label,)* }
            }

            pub fn format(self) -> Format {
                use Format::*;
                match self { $(Self::$field => $format,)* }
            }
        }
    };
}

fields! {
    Tag "tag" Tag,
    Language "language" Language,
    MacroKind "type" Number,
    Name "name" Text,
    LinkageName "linkageName" Text,
    Arg "arg" Number,
    Scope "scope" Node,
    Entity "entity" Node,
    File "file" Node,
    Line "line" Number,
    Column "column" Number,
    Discriminator "discriminator" Number,
    Type "type" Node,
    BaseType "baseType" Node,
    ScopeLine "scopeLine" Number,
    ContainingType "containingType" Node,
    VirtualIndex "virtualIndex" Number,
    StringLength "stringLength" Node,
    StringLengthExpression "stringLengthExpression" Node,
    StringLocationExpression "stringLocationExpression" Node,
    Size "size" Number,
    Align "align" Number,
    Offset "offset" Number,
    Encoding "encoding" Encoding,
    Flags "flags" Flags,
    SubprogramFlags "spFlags" SubprogramFlags,
    ExtraData "extraData" Node,
    AddressSpace "dwarfAddressSpace" Optional,
    Elements "elements" Node,
    RuntimeLanguage "runtimeLang" Language,
    VtableHolder "vtableHolder" Node,
    Unit "unit" Node,
    IsLocal "isLocal" Bool,
    IsDefinition "isDefinition" Bool,
    TemplateParams "templateParams" Node,
    Identifier "identifier" Text,
    VariantSelector "discriminator" Node,
    DataLocation "dataLocation" Node,
    Associated "associated" Node,
    Allocated "allocated" Node,
    Rank "rank" Bound,
    Declaration "declaration" Node,
    RetainedNodes "retainedNodes" Node,
    ThisAdjustment "thisAdjustment" Signed,
    ThrownTypes "thrownTypes" Node,
    Annotations "annotations" Node,
    TargetFunction "targetFuncName" Text,
    CallingConvention "cc" Number,
    Types "types" Node,
    Count "count" Bound,
    LowerBound "lowerBound" Bound,
    UpperBound "upperBound" Bound,
    Stride "stride" Bound,
    Enumerated "value" Signed,
    IsUnsigned "isUnsigned" Bool,
    IsDefault "defaulted" Bool,
    Value "value" Node,
    MacroText "value" Text,
    MacroNodes "nodes" Node,
    Filename "filename" Text,
    Directory "directory" Text,
    ChecksumKind "checksumkind" Keyword(CHECKSUM_KINDS),
    Checksum "checksum" Text,
    Source "source" Text,
    Producer "producer" Text,
    IsOptimized "isOptimized" Bool,
    CommandLine "flags" Text,
    RuntimeVersion "runtimeVersion" Number,
    SplitDebugFilename "splitDebugFilename" Text,
    EmissionKind "emissionKind" Keyword(EMISSION_KINDS),
    Enums "enums" Node,
    RetainedTypes "retainedTypes" Node,
    Subprograms "subprograms" Node,
    Globals "globals" Node,
    Imports "imports" Node,
    Macros "macros" Node,
    DwoId "dwoId" Number,
    SplitDebugInlining "splitDebugInlining" Bool,
    ForProfiling "debugInfoForProfiling" Bool,
    NameTableKind "nameTableKind" Keyword(NAME_TABLE_KINDS),
    ExportSymbols "exportSymbols" Bool,
    ConfigMacros "configMacros" Text,
    IncludePath "includePath" Text,
    ApiNotes "apinotes" Text,
    IsDeclaration "isDecl" Bool,
    Variable "var" Node,
    Expression "expr" Node,
}

/// The layout of one kind of node.
pub struct Schema {
    /// The name of LLVM's class.
    pub name: &'static str,
    /// The code of its bitcode record.
    pub code: u32,
    /// The bits that join `distinct` in the record's first operand to select LLVM 14's layout.
    pub version: u64,
    /// The fields, in the order of the record.
    pub fields: &'static [Field],
    /// The fields that text must spell out even when they are zero or null.
    pub required: &'static [Field],
    positions: [Option<u8>; Field::COUNT],
}

impl Schema {
    /// Where `field` is among `fields`.
    pub fn position(&self, field: Field) -> Option<usize> {
        self.positions[field as usize].map(usize::from)
    }
}

const fn positions(fields: &[Field]) -> [Option<u8>; Field::COUNT] {
    let mut positions = [None; Field::COUNT];
    let mut index = 0;
    while index < fields.len() {
        positions[fields[index] as usize] = Some(index as u8);
        index += 1;
    }
    positions
}

macro_rules! kinds {
    ($($kind:ident $name:literal $code:literal $version:literal [$($field:ident)*] [$($required:ident)*])*) => {
        /// A class of debug node.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Kind { $($kind,)* }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$kind,)*];

            pub fn schema(self) -> &'static Schema {
                static SCHEMAS: &[Schema] = &[$(Schema {
                    name: $name,
                    code: $code,
                    version: $version,
                    fields: &[$(Field::$field,)*],
                    required: &[$(Field::$required,)*],
                    positions: positions(&[$(Field::$field,)*]),
                },)*];
                &SCHEMAS[self as usize]
            }
        }
    };
}

// Kind, LLVM's class, record code, version bits, [fields], [required fields].
kinds! {
    Subrange "DISubrange" 13 4 [Count LowerBound UpperBound Stride] []
    Enumerator "DIEnumerator" 14 0 [IsUnsigned Enumerated Name] [Name Enumerated]
    BasicType "DIBasicType" 15 0 [Tag Name Size Align Encoding Flags] []
    File "DIFile" 16 0 [Filename Directory ChecksumKind Checksum Source] [Filename Directory]
    DerivedType "DIDerivedType" 17 0
        [Tag Name File Line Scope BaseType Size Align Offset Flags ExtraData AddressSpace] [BaseType]
    CompositeType "DICompositeType" 18 2
        [Tag Name File Line Scope BaseType Size Align Offset Flags Elements RuntimeLanguage VtableHolder
         TemplateParams Identifier VariantSelector DataLocation Associated Allocated Rank] []
    SubroutineType "DISubroutineType" 19 2 [Flags Types CallingConvention] [Types]
    CompileUnit "DICompileUnit" 20 0
        [Language File Producer IsOptimized CommandLine RuntimeVersion SplitDebugFilename EmissionKind Enums
         RetainedTypes Subprograms Globals Imports DwoId Macros SplitDebugInlining ForProfiling NameTableKind]
        [Language File IsOptimized EmissionKind SplitDebugInlining]
    Subprogram "DISubprogram" 21 6
        [Scope Name LinkageName File Line Type ScopeLine ContainingType SubprogramFlags VirtualIndex Flags Unit
         TemplateParams Declaration RetainedNodes ThisAdjustment ThrownTypes Annotations TargetFunction]
        [Scope SubprogramFlags]
    LexicalBlock "DILexicalBlock" 22 0 [Scope File Line Column] [Scope]
    LexicalBlockFile "DILexicalBlockFile" 23 0 [Scope File Discriminator] [Scope Discriminator]
    Namespace "DINamespace" 24 0 [ExportSymbols Scope Name] [Scope]
    TemplateType "DITemplateTypeParameter" 25 0 [Name Type IsDefault] [Type]
    TemplateValue "DITemplateValueParameter" 26 0 [Tag Name Type IsDefault Value] [Value]
    GlobalVariable "DIGlobalVariable" 27 4
        [Scope Name LinkageName File Line Type IsLocal IsDefinition Declaration TemplateParams Align]
        [IsLocal IsDefinition]
    LocalVariable "DILocalVariable" 28 2 [Scope Name File Line Type Arg Flags Align] [Scope]
    Expression "DIExpression" 29 6 [] []
    ImportedEntity "DIImportedEntity" 31 0 [Tag Scope Entity Line Name File Elements] [Scope]
    Module "DIModule" 32 0 [File Scope Name ConfigMacros IncludePath ApiNotes Line IsDeclaration] [Scope Name]
    Macro "DIMacro" 33 0 [MacroKind Line Name MacroText] [MacroKind Name]
    MacroFile "DIMacroFile" 34 0 [MacroKind Line File MacroNodes] [File]
    GlobalVariableExpression "DIGlobalVariableExpression" 37 0 [Variable Expression] [Variable Expression]
    Label "DILabel" 40 0 [Scope Name File Line] [Scope Name File Line]
    StringType "DIStringType" 41 0
        [Tag Name StringLength StringLengthExpression StringLocationExpression Size Align Encoding] []
    CommonBlock "DICommonBlock" 44 0 [Scope Declaration Name File Line] [Scope]
    GenericSubrange "DIGenericSubrange" 45 0 [Count LowerBound UpperBound Stride] []
}
