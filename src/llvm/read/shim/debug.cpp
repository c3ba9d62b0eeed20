// Reads the fields of debug nodes, most of which LLVM's C API cannot reach.

#include "shim.h"

#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/Instruction.h"

using namespace llvm;

namespace {

// A field is a number, or the address of other metadata.
uint64_t word(const Metadata *Node) { return reinterpret_cast<uintptr_t>(Node); }
uint64_t word(uint64_t Number) { return Number; }

// Lists the fields of one node, in the order that src/ir/debug/schema.rs gives for its kind.
struct Fields {
  uint64_t *Out;
  size_t Count = 0;

  template <class... Types> unsigned record(unsigned Code, Types... Values) {
    ((Out[Count++] = word(Values)), ...);
    return Code;
  }

  unsigned ofType(const Metadata *Node);
  unsigned ofScope(const Metadata *Node);
  unsigned ofEntity(const Metadata *Node);
};

// A size or an offset; zero if it is only known at run time.
uint64_t bits(const Metadata *Node) {
  auto *Constant = mdconst::dyn_extract_or_null<ConstantInt>(Node);
  return Constant ? Constant->getLimitedValue() : 0;
}

unsigned Fields::ofType(const Metadata *Node) {
  if (auto *N = dyn_cast<DIBasicType>(Node))
    return record(bitc::METADATA_BASIC_TYPE, N->getTag(), N->getRawName(), bits(N->getRawSizeInBits()),
                  N->getAlignInBits(), N->getEncoding(), N->getFlags());
  if (auto *N = dyn_cast<DIDerivedType>(Node))
    return record(bitc::METADATA_DERIVED_TYPE, N->getTag(), N->getRawName(), N->getRawFile(), N->getLine(),
                  N->getRawScope(), N->getRawBaseType(), bits(N->getRawSizeInBits()), N->getAlignInBits(),
                  bits(N->getRawOffsetInBits()), N->getFlags(), N->getRawExtraData(),
                  N->getDWARFAddressSpace() ? *N->getDWARFAddressSpace() + 1 : 0);
  if (auto *N = dyn_cast<DICompositeType>(Node))
    return record(bitc::METADATA_COMPOSITE_TYPE, N->getTag(), N->getRawName(), N->getRawFile(), N->getLine(),
                  N->getRawScope(), N->getRawBaseType(), bits(N->getRawSizeInBits()), N->getAlignInBits(),
                  bits(N->getRawOffsetInBits()), N->getFlags(), N->getRawElements(), N->getRuntimeLang(),
                  N->getRawVTableHolder(), N->getRawTemplateParams(), N->getRawIdentifier(),
                  N->getRawDiscriminator(), N->getRawDataLocation(), N->getRawAssociated(), N->getRawAllocated(),
                  N->getRawRank());
  if (auto *N = dyn_cast<DISubroutineType>(Node))
    return record(bitc::METADATA_SUBROUTINE_TYPE, N->getFlags(), N->getRawTypeArray(), N->getCC());
  if (auto *N = dyn_cast<DIStringType>(Node))
    return record(bitc::METADATA_STRING_TYPE, N->getTag(), N->getRawName(), N->getRawStringLength(),
                  N->getRawStringLengthExp(), N->getRawStringLocationExp(), bits(N->getRawSizeInBits()),
                  N->getAlignInBits(), N->getEncoding());
  // A kind of type that LLVM 14 lacks keeps its name.
  auto *N = cast<DIType>(Node);
  return record(bitc::METADATA_BASIC_TYPE, dwarf::DW_TAG_unspecified_type, N->getRawName(),
                bits(N->getRawSizeInBits()), N->getAlignInBits(), uint64_t{}, uint64_t{});
}

unsigned Fields::ofScope(const Metadata *Node) {
  if (auto *N = dyn_cast<DIFile>(Node)) {
    auto Checksum = N->getRawChecksum();
    return record(bitc::METADATA_FILE, N->getRawFilename(), N->getRawDirectory(), Checksum ? Checksum->Kind : 0,
                  Checksum ? Checksum->Value : nullptr, N->getRawSource());
  }
  if (auto *N = dyn_cast<DICompileUnit>(Node)) {
    auto Language = N->getSourceLanguage();
    auto Name = Language.hasVersionedName()
                    ? dwarf::toDW_LANG(dwarf::SourceLanguageName(Language.getName()), Language.getVersion())
                          .value_or(dwarf::DW_LANG_OpenCL)
                    : dwarf::SourceLanguage(Language.getName());
    return record(bitc::METADATA_COMPILE_UNIT, Name, N->getRawFile(), N->getRawProducer(), N->isOptimized(),
                  N->getRawFlags(), N->getRuntimeVersion(), N->getRawSplitDebugFilename(), N->getEmissionKind(),
                  N->getRawEnumTypes(), N->getRawRetainedTypes(), nullptr, N->getRawGlobalVariables(),
                  N->getRawImportedEntities(), N->getDWOId(), N->getRawMacros(), N->getSplitDebugInlining(),
                  N->getDebugInfoForProfiling(), uint64_t(N->getNameTableKind()));
  }
  if (auto *N = dyn_cast<DISubprogram>(Node))
    return record(bitc::METADATA_SUBPROGRAM, N->getRawScope(), N->getRawName(), N->getRawLinkageName(),
                  N->getRawFile(), N->getLine(), N->getRawType(), N->getScopeLine(), N->getRawContainingType(),
                  N->getSPFlags(), N->getVirtualIndex(), N->getFlags(), N->getRawUnit(), N->getRawTemplateParams(),
                  N->getRawDeclaration(), N->getRawRetainedNodes(), N->getThisAdjustment(), N->getRawThrownTypes());
  if (auto *N = dyn_cast<DILexicalBlock>(Node))
    return record(bitc::METADATA_LEXICAL_BLOCK, N->getRawScope(), N->getRawFile(), N->getLine(), N->getColumn());
  if (auto *N = dyn_cast<DILexicalBlockFile>(Node))
    return record(bitc::METADATA_LEXICAL_BLOCK_FILE, N->getRawScope(), N->getRawFile(), N->getDiscriminator());
  if (auto *N = dyn_cast<DINamespace>(Node))
    return record(bitc::METADATA_NAMESPACE, N->getExportSymbols(), N->getRawScope(), N->getRawName());
  if (auto *N = dyn_cast<DIModule>(Node))
    return record(bitc::METADATA_MODULE, N->getRawFile(), N->getRawScope(), N->getRawName(),
                  N->getRawConfigurationMacros(), N->getRawIncludePath(), N->getRawAPINotesFile(), N->getLineNo(),
                  N->getIsDecl());
  if (auto *N = dyn_cast<DICommonBlock>(Node))
    return record(bitc::METADATA_COMMON_BLOCK, N->getRawScope(), N->getRawDecl(), N->getRawName(), N->getRawFile(),
                  N->getLineNo());
  return 0;
}

unsigned Fields::ofEntity(const Metadata *Node) {
  if (auto *N = dyn_cast<DILocation>(Node))
    return record(bitc::METADATA_LOCATION, N->getLine(), N->getColumn(), N->getRawScope(), N->getRawInlinedAt());
  if (auto *N = dyn_cast<DILocalVariable>(Node))
    return record(bitc::METADATA_LOCAL_VAR, N->getRawScope(), N->getRawName(), N->getRawFile(), N->getLine(),
                  N->getRawType(), N->getArg(), N->getFlags(), N->getAlignInBits());
  if (auto *N = dyn_cast<DIGlobalVariable>(Node))
    return record(bitc::METADATA_GLOBAL_VAR, N->getRawScope(), N->getRawName(), N->getRawLinkageName(),
                  N->getRawFile(), N->getLine(), N->getRawType(), N->isLocalToUnit(), N->isDefinition(),
                  N->getRawStaticDataMemberDeclaration(), N->getRawTemplateParams(), N->getAlignInBits());
  if (auto *N = dyn_cast<DIGlobalVariableExpression>(Node))
    return record(bitc::METADATA_GLOBAL_VAR_EXPR, N->getRawVariable(), N->getRawExpression());
  if (auto *N = dyn_cast<DISubrange>(Node))
    return record(bitc::METADATA_SUBRANGE, N->getRawCountNode(), N->getRawLowerBound(), N->getRawUpperBound(),
                  N->getRawStride());
  if (auto *N = dyn_cast<DIGenericSubrange>(Node))
    return record(bitc::METADATA_GENERIC_SUBRANGE, N->getRawCountNode(), N->getRawLowerBound(),
                  N->getRawUpperBound(), N->getRawStride());
  if (auto *N = dyn_cast<DIEnumerator>(Node)) {
    APInt Value = N->isUnsigned() ? N->getValue().zextOrTrunc(64) : N->getValue().sextOrTrunc(64);
    return record(bitc::METADATA_ENUMERATOR, N->isUnsigned(), Value.getZExtValue(), N->getRawName());
  }
  if (auto *N = dyn_cast<DITemplateTypeParameter>(Node))
    return record(bitc::METADATA_TEMPLATE_TYPE, N->getRawName(), N->getRawType(), N->isDefault());
  if (auto *N = dyn_cast<DITemplateValueParameter>(Node))
    return record(bitc::METADATA_TEMPLATE_VALUE, N->getTag(), N->getRawName(), N->getRawType(), N->isDefault(),
                  N->getValue());
  if (auto *N = dyn_cast<DIImportedEntity>(Node))
    return record(bitc::METADATA_IMPORTED_ENTITY, N->getTag(), N->getRawScope(), N->getRawEntity(), N->getLine(),
                  N->getRawName(), N->getRawFile(), N->getRawElements());
  if (auto *N = dyn_cast<DILabel>(Node))
    return record(bitc::METADATA_LABEL, N->getRawScope(), N->getRawName(), N->getRawFile(), N->getLine());
  if (auto *N = dyn_cast<DIMacro>(Node))
    return record(bitc::METADATA_MACRO, N->getMacinfoType(), N->getLine(), N->getRawName(), N->getRawValue());
  if (auto *N = dyn_cast<DIMacroFile>(Node))
    return record(bitc::METADATA_MACRO_FILE, N->getMacinfoType(), N->getLine(), N->getRawFile(),
                  N->getRawElements());
  return 0;
}

} // namespace

// This and the next have twins in ../debug.rs.
struct RawNode {
  uint64_t Storage[20];
  // The fields, or the elements of an expression.
  Slice<uint64_t> Values;
  // The code of the node's bitcode record; zero for metadata that has no schema.
  unsigned Code;
  bool Distinct;
};

struct RawRecord {
  // A variable or a label.
  const Metadata *Subject;
  // Null for a label.
  const Metadata *Expression;
  const Metadata *Location;
  size_t ValueCount;
  bool IsAddress;
};

extern "C" {

void shim_debug_node(const MDNode *Node, RawNode *Out) {
  Out->Distinct = Node->isDistinct();
  if (auto *Expression = dyn_cast<DIExpression>(Node)) {
    Out->Code = bitc::METADATA_EXPRESSION;
    Out->Values = Expression->getElements();
    return;
  }
  Fields Found{Out->Storage};
  Out->Code = isa<DIType>(Node) ? Found.ofType(Node) : isa<DIScope>(Node) ? Found.ofScope(Node) : Found.ofEntity(Node);
  Out->Values = ArrayRef(Out->Storage, Found.Count);
}

// The records that precede an instruction, and the values of one after those of another.
void shim_debug_records(const Instruction *Inst, Sink<RawRecord> Records, Sink<const Value *> Values) {
  for (const DbgRecord &Record : Inst->getDbgRecordRange()) {
    const MDNode *Location = Record.getDebugLoc().getAsMDNode();
    auto *Variable = dyn_cast<DbgVariableRecord>(&Record);
    if (!Variable) {
      Records.push({cast<DbgLabelRecord>(Record).getRawLabel(), nullptr, Location, 0, false});
      continue;
    }
    size_t Count = 0;
    for (const Value *Operand : Variable->location_ops()) {
      Values.push(Operand);
      ++Count;
    }
    Records.push({Variable->getRawVariable(), Variable->getRawExpression(), Location, Count, Variable->isDbgDeclare()});
  }
}

} // extern "C"
