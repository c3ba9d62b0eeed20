// Descriptions of instructions, constants, attributes and metadata: what the C API lacks, or gives only piecemeal.

#include "shim.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/ModRef.h"

using namespace llvm;

// An instruction or a constant expression. Each field is zero where it does not apply.
struct Operation {
  Type *type;
  // What is allocated, indexed or called.
  Type *subject;
  const void *attributes;
  MDNode *location;
  Bytes name;
  // A shuffle's mask, or the indices into an aggregate.
  Slice<unsigned> literals;
  uint64_t align;
  // A predicate, a calling convention, an `atomicrmw` operation, or the ordering of a failed `cmpxchg`.
  unsigned variant;
  unsigned ordering;
  unsigned scope;
  uint16_t flags;
  bool inBounds;
  bool hasAttachments;
  bool hasDebugRecords;
};

// A string, a number, a type, or else a flag.
struct AttributeRecord {
  // 0 for the function, 1 for the result, 2 onwards for the parameters.
  unsigned position;
  bool isString;
  bool isNumber;
  Bytes key;
  Bytes text;
  uint64_t number;
  Type *type;
};

struct Attachment {
  unsigned kind;
  MDNode *node;
};

// A string, a tuple, a debug node, a constant, or else a function's own value.
struct Node {
  bool isString;
  bool isTuple;
  bool isDebug;
  bool distinct;
  Bytes text;
  Value *constant;
};

namespace {

// The bits of `ir::Flags`.
enum Flag { Nuw, Nsw, Exact, Volatile, Weak, Tail };
enum FastFlag { Reassociate = Tail + 1, NoNans, NoInfs, NoSignedZeros, Reciprocal, Contract, Approximate };

uint16_t arithmeticFlags(const User *user) {
  if (auto *wrapping = dyn_cast<OverflowingBinaryOperator>(user))
    return wrapping->hasNoUnsignedWrap() << Nuw | wrapping->hasNoSignedWrap() << Nsw;
  if (auto *exact = dyn_cast<PossiblyExactOperator>(user))
    return exact->isExact() << Exact;
  if (!isa<FPMathOperator>(user))
    return 0;
  FastMathFlags fast = cast<FPMathOperator>(user)->getFastMathFlags();
  return fast.allowReassoc() << Reassociate | fast.noNaNs() << NoNans | fast.noInfs() << NoInfs |
         fast.noSignedZeros() << NoSignedZeros | fast.allowReciprocal() << Reciprocal |
         fast.allowContract() << Contract | fast.approxFunc() << Approximate;
}

template <typename Access> void describeAccess(const Access *access, AtomicOrdering ordering, Operation &out) {
  out.align = access->getAlign().value();
  out.flags |= access->isVolatile() << Volatile;
  out.ordering = unsigned(ordering);
  out.scope = access->getSyncScopeID();
}

void describeMask(ArrayRef<int> mask, Operation &out) {
  out.literals = ArrayRef(reinterpret_cast<const unsigned *>(mask.data()), mask.size());
}

void describeInstruction(const Instruction *inst, Operation &out) {
  out.name = inst->getName();
  out.location = inst->getDebugLoc().getAsMDNode();
  out.hasAttachments = inst->hasMetadataOtherThanDebugLoc();
  out.hasDebugRecords = inst->hasDbgRecords();
  if (auto *load = dyn_cast<LoadInst>(inst)) {
    describeAccess(load, load->getOrdering(), out);
  } else if (auto *store = dyn_cast<StoreInst>(inst)) {
    describeAccess(store, store->getOrdering(), out);
  } else if (auto *call = dyn_cast<CallInst>(inst)) {
    out.subject = call->getFunctionType();
    out.variant = call->getCallingConv();
    out.attributes = call->getAttributes().getRawPointer();
    out.flags |= call->isTailCall() << Tail;
  } else if (auto *alloca = dyn_cast<AllocaInst>(inst)) {
    out.subject = alloca->getAllocatedType();
    out.align = alloca->getAlign().value();
  } else if (auto *compare = dyn_cast<CmpInst>(inst)) {
    out.variant = compare->getPredicate();
  } else if (auto *shuffle = dyn_cast<ShuffleVectorInst>(inst)) {
    describeMask(shuffle->getShuffleMask(), out);
  } else if (auto *extract = dyn_cast<ExtractValueInst>(inst)) {
    out.literals = extract->getIndices();
  } else if (auto *insert = dyn_cast<InsertValueInst>(inst)) {
    out.literals = insert->getIndices();
  } else if (auto *update = dyn_cast<AtomicRMWInst>(inst)) {
    describeAccess(update, update->getOrdering(), out);
    out.variant = update->getOperation();
  } else if (auto *exchange = dyn_cast<AtomicCmpXchgInst>(inst)) {
    describeAccess(exchange, exchange->getSuccessOrdering(), out);
    out.variant = unsigned(exchange->getFailureOrdering());
    out.flags |= exchange->isWeak() << Weak;
  } else if (auto *fence = dyn_cast<FenceInst>(inst)) {
    out.ordering = unsigned(fence->getOrdering());
    out.scope = fence->getSyncScopeID();
  }
}

// In the order that `ir::Op` gives.
void listOperands(User *user, SmallVectorImpl<Value *> &list) {
  if (auto *call = dyn_cast<CallInst>(user)) {
    list.push_back(call->getCalledOperand());
    list.append(call->arg_begin(), call->arg_end());
  } else if (auto *phi = dyn_cast<PHINode>(user)) {
    for (unsigned edge = 0; edge < phi->getNumIncomingValues(); ++edge)
      list.append({phi->getIncomingValue(edge), phi->getIncomingBlock(edge)});
  } else if (auto *branch = dyn_cast<BranchInst>(user); branch && branch->isConditional()) {
    list.append({branch->getCondition(), branch->getSuccessor(0), branch->getSuccessor(1)});
  } else if (auto *choice = dyn_cast<SwitchInst>(user)) {
    list.append({choice->getCondition(), choice->getDefaultDest()});
    for (auto &option : choice->cases())
      list.append({option.getCaseValue(), option.getCaseSuccessor()});
  } else if (auto *alloca = dyn_cast<AllocaInst>(user); !alloca || alloca->isArrayAllocation()) {
    list.append(user->op_begin(), user->op_end());
  }
}

// Newer attributes take their oldest spelling. Those with none only inform the optimiser, and are left out.
void listAttributes(AttributeSet set, unsigned position, Sink<AttributeRecord> records) {
  auto flag = [&](StringRef name) { records.push({position, false, false, name, {}, 0, nullptr}); };
  for (Attribute attribute : set) {
    if (attribute.isStringAttribute()) {
      records.push({position, true, false, attribute.getKindAsString(), attribute.getValueAsString(), 0, nullptr});
      continue;
    }
    StringRef name = Attribute::getNameFromAttrKind(attribute.getKindAsEnum());
    switch (attribute.getKindAsEnum()) {
    case Attribute::Memory: {
      MemoryEffects effects = attribute.getMemoryEffects();
      if (effects.doesNotAccessMemory()) {
        flag("readnone");
        break;
      }
      if (effects.onlyAccessesArgPointees())
        flag("argmemonly");
      if (effects.onlyReadsMemory() || effects.onlyWritesMemory())
        flag(effects.onlyReadsMemory() ? "readonly" : "writeonly");
      break;
    }
    case Attribute::Captures:
      if (capturesNothing(attribute.getCaptureInfo()))
        flag("nocapture");
      break;
    case Attribute::Alignment:
    case Attribute::Dereferenceable:
    case Attribute::DereferenceableOrNull:
    case Attribute::NoFPClass:
      records.push({position, false, true, name, {}, attribute.getValueAsInt(), nullptr});
      break;
    default:
      if (attribute.isTypeAttribute())
        records.push({position, false, false, name, {}, 0, attribute.getValueAsType()});
      else if (attribute.isEnumAttribute())
        flag(name);
    }
  }
}

} // namespace

extern "C" {

// Whether anything but the next instruction refers to it.
bool shim_is_used_afar(Instruction *inst) {
  return inst->isUsedByMetadata() || any_of(inst->users(), [&](User *user) { return user != inst->getNextNode(); });
}

void shim_describe(User *user, Operation *out, Sink<Value *> operands) {
  *out = {};
  out->type = user->getType();
  out->flags = arithmeticFlags(user);
  if (auto *gep = dyn_cast<GEPOperator>(user)) {
    out->subject = gep->getSourceElementType();
    out->inBounds = gep->isInBounds();
  }
  if (auto *inst = dyn_cast<Instruction>(user))
    describeInstruction(inst, *out);
  else if (auto *expr = dyn_cast<ConstantExpr>(user); expr && expr->getOpcode() == Instruction::ShuffleVector)
    describeMask(expr->getShuffleMask(), *out);
  SmallVector<Value *, 16> list;
  listOperands(user, list);
  operands.extend(list);
}

void shim_scope_name(LLVMContext *context, unsigned scope, Sink<char> name) {
  name.extend(context->getSyncScopeName(scope).value_or(""));
}

// The bits of an integer or a float, the lowest word first.
void shim_constant_bits(Constant *constant, Sink<uint64_t> words) {
  auto *integer = dyn_cast<ConstantInt>(constant);
  APInt bits = integer ? integer->getValue() : cast<ConstantFP>(constant)->getValue().bitcastToAPInt();
  words.extend(ArrayRef(bits.getRawData(), bits.getNumWords()));
}

// The bits of each element.
void shim_constant_elements(ConstantDataSequential *data, Sink<uint64_t> elements) {
  bool integers = data->getElementType()->isIntegerTy();
  for (uint64_t index = 0; index < data->getNumElements(); ++index)
    elements.push(integers ? data->getElementAsInteger(index)
                           : data->getElementAsAPFloat(index).bitcastToAPInt().getZExtValue());
}

// Equal for functions and calls with equal attributes.
const void *shim_function_attributes(Function *function) { return function->getAttributes().getRawPointer(); }

// `holder` is a variable, a function or a call.
void shim_attributes(Value *holder, Sink<AttributeRecord> records) {
  if (auto *variable = dyn_cast<GlobalVariable>(holder))
    return listAttributes(variable->getAttributes(), 0, records);
  auto *function = dyn_cast<Function>(holder);
  AttributeList list = function ? function->getAttributes() : cast<CallBase>(holder)->getAttributes();
  unsigned position = 0;
  for (AttributeSet set : list)
    listAttributes(set, position++, records);
}

// `holder` is a variable, a function or an instruction, whose location is left out.
void shim_attachments(Value *holder, Sink<Attachment> attachments) {
  SmallVector<std::pair<unsigned, MDNode *>, 8> list;
  if (auto *inst = dyn_cast<Instruction>(holder))
    inst->getAllMetadataOtherThanDebugLoc(list);
  else
    cast<GlobalObject>(holder)->getAllMetadata(list);
  for (auto [kind, node] : list)
    attachments.push({kind, node});
}

// Indexed by kind.
void shim_attachment_names(LLVMContext *context, Sink<Bytes> names) {
  SmallVector<StringRef, 64> list;
  context->getMDKindNames(list);
  for (StringRef name : list)
    names.push(name);
}

void shim_describe_node(Metadata *metadata, Node *out, Sink<Metadata *> operands) {
  *out = {};
  if (auto *string = dyn_cast<MDString>(metadata)) {
    out->isString = true;
    out->text = string->getString();
  } else if (auto *constant = dyn_cast<ConstantAsMetadata>(metadata)) {
    out->constant = constant->getValue();
  } else if (auto *tuple = dyn_cast<MDTuple>(metadata)) {
    out->isTuple = true;
    out->distinct = tuple->isDistinct();
    for (const MDOperand &operand : tuple->operands())
      operands.push(operand);
  } else {
    out->isDebug = isa<MDNode>(metadata);
  }
}

void shim_named_metadata(NamedMDNode *named, Sink<Metadata *> nodes) {
  for (MDNode *node : named->operands())
    nodes.push(node);
}

} // extern "C"
