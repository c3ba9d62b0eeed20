//! The operands of each debug instruction, and the fields of a debug node that they stand for.

use super::{Codes, SetFeatures, codes};
use crate::ir::debug::Field;

/// What an operand holds. A number is a literal, or in the non-semantic sets the id of a constant.
#[derive(Clone, Copy, Debug)]
pub enum Operand {
    /// An `OpString`.
    Text(Field),
    /// A number.
    Number(Field),
    /// A number that a table translates.
    Coded(Field, &'static Codes),
    /// A number of bits, which is a constant in every set.
    Bits(Field),
    /// A debug type.
    Type(Field),
    /// A constant, or the variable or the expression that gives a value at run time.
    Computed(Field),
    /// The `DebugSource` of the node's file.
    Source,
    /// The node's scope.
    Parent,
    /// A number with the node's flags.
    Flags,
    /// A number that is no field: the code for the instruction gives it and takes it.
    OwnNumber,
    /// An id that is no field.
    OwnId,
    /// A word without meaning.
    Padding,
}

/// The dialects that have an operand.
#[derive(Clone, Copy)]
enum Presence {
    Always,
    Semantic,
    Extended,
    NotExtended,
    PaddedImports,
    MembersNameParent,
}

impl Presence {
    fn holds(self, features: SetFeatures) -> bool {
        match self {
            Self::Always => true,
            Self::Semantic => !features.non_semantic,
            Self::Extended => features.extended,
            Self::NotExtended => !features.extended,
            Self::PaddedImports => features.padded_imports,
            Self::MembersNameParent => features.members_name_parent,
        }
    }
}

macro_rules! instructions {
    ($($name:ident $number:literal [$($operand:ident $(($field:ident $(, $codes:ident)?))? $(if $when:ident)?),*])*) => {
        /// An instruction of the debug sets, without its prefix `Debug`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Instruction { $($name = $number,)* }

        impl Instruction {
            pub fn numbered(number: u32) -> Option<Self> {
                match number {
                    $($number => Some(Self::$name),)*
                    _ => None,
                }
            }

            /// The operands that it always has. Optional and repeated ones follow them.
            pub fn operands(self, features: SetFeatures) -> impl Iterator<Item = Operand> {
                let all: &[(Operand, Presence)] = match self {
                    $(Self::$name => const { &[$((
                        Operand::$operand $((Field::$field $(, &codes::$codes)?))?,
                        [$(Presence::$when,)? Presence::Always][0],
                    )),*] },)*
                };
                all.iter().filter(move |(_, presence)| presence.holds(features)).map(|&(operand, _)| operand)
            }
        }
    };
}

instructions! {
    InfoNone 0 []
    // The versions of the set and of DWARF; in the extended set, then the producer.
    CompilationUnit 1 [OwnNumber, OwnNumber, Source,
        Coded(Language, LANGUAGES) if NotExtended, Coded(Language, EXTENDED_LANGUAGES) if Extended]
    // In the non-semantic sets, then flags.
    TypeBasic 2 [Text(Name), Bits(Size),
        Coded(Encoding, ENCODINGS) if NotExtended, Coded(Encoding, EXTENDED_ENCODINGS) if Extended]
    // The storage class.
    TypePointer 3 [Type(BaseType), OwnNumber, Flags]
    TypeQualifier 4 [Type(BaseType), Coded(Tag, QUALIFIERS)]
    // Then the dimensions.
    TypeArray 5 [Type(BaseType)]
    // The number of lanes.
    TypeVector 6 [Type(BaseType), OwnNumber]
    Typedef 7 [Text(Name), Type(BaseType), Source, Number(Line), Number(Column), Parent]
    // Then the types of the result and the parameters.
    TypeFunction 8 [Flags]
    // Then each enumerator's value and name.
    TypeEnum 9 [Text(Name), Type(BaseType), Source, Number(Line), Number(Column), Parent, Bits(Size), Flags]
    // Then the members.
    TypeComposite 10 [Text(Name), Coded(Tag, COMPOSITES), Source, Number(Line), Number(Column), Parent,
        Text(Identifier), Bits(Size), Flags]
    // Then the value of a static constant.
    TypeMember 11 [Text(Name), Type(BaseType), Source, Number(Line), Number(Column), Parent if MembersNameParent,
        Bits(Offset), Bits(Size), Flags]
    TypeInheritance 12 [Parent if MembersNameParent, Type(BaseType), Bits(Offset), Bits(Size), Flags]
    TypePtrToMember 13 [Type(BaseType), Type(ExtraData)]
    // The type or the function; then the parameters.
    TypeTemplate 14 [OwnId]
    // The value.
    TypeTemplateParameter 15 [Text(Name), Type(Type), OwnId, Source, Number(Line), Number(Column)]
    TypeTemplateTemplateParameter 16 [Text(Name), Text(Value), Source, Number(Line), Number(Column)]
    // Then the parameters.
    TypeTemplateParameterPack 17 [Text(Name), Source, Number(Line), Number(Column)]
    // The variable or its value; then the static member that it defines.
    GlobalVariable 18 [Text(Name), Type(Type), Source, Number(Line), Number(Column), Parent, Text(LinkageName),
        OwnId, Flags]
    FunctionDeclaration 19 [Text(Name), Type(Type), Source, Number(Line), Number(Column), Parent,
        Text(LinkageName), Flags]
    // The `OpFunction`; then the declaration; in the extended set, then the name of a trampoline's target.
    Function 20 [Text(Name), Type(Type), Source, Number(Line), Number(Column), Parent, Text(LinkageName), Flags,
        Number(ScopeLine), OwnId if Semantic]
    // A namespace then has its name and, in the extended set, whether it is inline.
    LexicalBlock 21 [Source, Number(Line), Number(Column), Parent]
    LexicalBlockDiscriminator 22 [Source, Number(Discriminator), Parent]
    // The scope; then where it is inlined.
    Scope 23 [OwnId]
    NoScope 24 []
    // The line, the column and the scope; then where that is inlined.
    InlinedAt 25 [OwnNumber, OwnNumber if Extended, OwnId]
    // Then the number of a parameter.
    LocalVariable 26 [Text(Name), Type(Type), Source, Number(Line), Number(Column), Parent, Flags]
    // The variable, and where it is inlined.
    InlinedVariable 27 [OwnId, OwnId]
    // The variable, its address and the expression.
    Declare 28 [OwnId, OwnId, OwnId]
    // The variable, its value and the expression; in the extended set, then the expression's other values.
    Value 29 [OwnId, OwnId, OwnId]
    // The operation; then its arguments.
    Operation 30 [OwnNumber]
    // The operations.
    Expression 31 []
    // The path of the file; then the value.
    MacroDef 32 [OwnId, Number(Line), Text(Name)]
    // The path of the file, and the definition.
    MacroUndef 33 [OwnId, Number(Line), OwnId]
    // What is imported.
    ImportedEntity 34 [Text(Name), Coded(Tag, IMPORTS), Padding if PaddedImports, Source, OwnId, Number(Line),
        Number(Column), Parent]
    // The path; in the extended set, then the kind and the value of a checksum; then the text.
    Source 35 [OwnId]
    ModuleIntel 36 [Text(Name), Source, Number(Line), Parent, Text(ConfigMacros), Text(IncludePath), Text(ApiNotes),
        Number(IsDeclaration)]
    // The `DebugFunction` and the `OpFunction`.
    FunctionDefinition 101 [OwnId, OwnId]
    SourceContinued 102 [OwnId]
    // The file, the first and the last line, and the first and the last column.
    Line 103 [OwnId, OwnNumber, OwnNumber, OwnNumber, OwnNumber]
    NoLine 104 []
    // The identifier and its flags.
    BuildIdentifier 105 [OwnId, OwnNumber]
    StoragePath 106 [Text(SplitDebugFilename)]
    // The `DebugFunction` and its unit.
    EntryPoint 107 [OwnId, OwnId, Text(Producer), Text(CommandLine)]
    // The number of columns, and whether they are contiguous.
    TypeMatrix 108 [Type(BaseType), OwnNumber, OwnId]
    Module 200 [Text(Name), Source, Number(Line), Parent, Text(ConfigMacros), Text(IncludePath), Text(ApiNotes),
        Number(IsDeclaration)]
    // Then the stride.
    TypeSubrange 201 [Computed(LowerBound), Computed(UpperBound), Computed(Count)]
    // Then the subranges.
    TypeArrayDynamic 202 [Type(BaseType), Computed(DataLocation), Computed(Associated), Computed(Allocated),
        Computed(Rank)]
    // The type of a character, and the length.
    TypeString 203 [Text(Name), OwnId, Computed(StringLocationExpression), Bits(Size), OwnId]
}
