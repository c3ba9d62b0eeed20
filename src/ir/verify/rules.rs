//! Every rule that the verifier holds a module to, with what it says when the rule is broken.

macro_rules! rules {
    ($($rule:ident $complaint:literal,)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum Rule { $($rule,)* }

        impl Rule {
            #[cfg(test)]
            pub const ALL: &[Self] = &[$(Self::$rule,)*];

            pub fn complaint(self) -> &'static str {
                match self { $(Self::$rule => $complaint,)* }
            }
        }
    };
}

rules! {
    // Types and constants.
    Handle "there is a reference to a value, a block or metadata that does not exist",
    TypeParts "a type is empty, or has a part that it cannot have",
    TypeCycle "a struct holds itself",
    ConstantType "a constant is not of its type",
    RemovedSymbol "the address of a function or a variable that is not in the module is used",
    AddressSpace "the address of a symbol is not a pointer into the symbol's address space",
    CalleeOnly "an intrinsic or inline assembly is used other than by calling it",

    // Variables, aliases and functions.
    Alignment "an alignment is not a power of two",
    Linkage "the linkage does not suit the symbol",
    VariableType "no variable can have this type",
    Initializer "the initializer is not of the variable's type",
    LinkerList "the variable lacks the form that its name demands",
    Aliasee "an alias does not stand for the address of a definition",
    AliasCycle "an alias stands for itself",
    Signature "a parameter or the result has a type that no value of this function can have",
    Parameters "the parameters are not those of the function's type",
    KernelSignature "a kernel returns a value, or is variadic",
    IntrinsicDefined "a name that starts with `llvm.` is defined",
    IntrinsicSignature "an intrinsic is declared wrongly",

    // Attributes.
    AttributePlace "an attribute is in a place where it has no meaning",
    AttributeType "an attribute does not suit the type of its value",
    AttributeConflict "attributes contradict each other",
    AttributePointee "byval, sret or byref is on a pointer to a type without a size",
    ResultPointer "sret is on a parameter that cannot hold the result",

    // Control flow.
    Layout "a function has no blocks, or lists a block or an instruction twice",
    Terminator "a block does not end with its only terminator",
    BranchToEntry "a branch goes to the first block",
    PhiPlace "a phi follows other instructions",
    PhiEdges "a phi does not have one value for each edge into its block",
    Dominance "a value is used where it may not have been defined",

    // Instructions, and constant expressions.
    Operands "the types of the operands and the result do not fit the instruction",
    Return "what is returned is not of the function's result type",
    Cases "the cases of a switch are not distinct constants",
    Cast "the cast cannot convert between these types",
    Indices "an index selects nothing in its type",
    Unsized "memory is allocated, accessed or indexed as a type without a size",
    AtomicOrdering "the atomic operation cannot have this ordering",
    AtomicType "the atomic operation cannot work on this type",
    Call "the arguments or the result of the call do not fit the callee",
    IntrinsicCall "an intrinsic is called wrongly",

    // Metadata.
    MetadataNode "a string or a constant stands where a metadata node must",
    ModuleFlag "a module flag is not a behaviour, a name and a value",

    // Debug information.
    DebugField "a field of a debug node is missing, or refers to the wrong kind of metadata",
    DebugDefinition "a definition in debug information is not distinct, or is in no compile unit",
    DebugUnits "llvm.dbg.cu is not the list of the compile units",
    DebugExpression "a debug expression is malformed",
    DebugScope "a debug location or a lexical block is in no subprogram",
    DebugAttachment "a function or a variable has the wrong kind of !dbg attachment, or shares its subprogram",
    DebugLocation "an instruction's debug location is not in its function's subprogram",
    DebugCall "a call that may be inlined has no debug location",
    DebugRecord "a debug record does not describe a variable or a label of its location's subprogram",

    // Stages.
    SpirvForm "there is an instruction or a constant that only SPIR-V has",
    NotLowered "there is an alias, a freeze or an atomic instruction of LLVM's, after lowering",
    VariablePlace "a local variable has a count, or is not at the start of the function, after lowering",
    BlockOrder "a value is used before its definition in the order of the blocks, after lowering",
    RepeatedEdge "a phi names a predecessor twice, after lowering",
    Pointee "a pointer has no pointee, or not the one that its use needs",
}

pub type Verdict = Result<(), Rule>;

#[inline(always)]
pub fn require(holds: bool, rule: Rule) -> Verdict {
    if holds { Ok(()) } else { Err(rule) }
}
