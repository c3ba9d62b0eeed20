// Parsing, lazy loading and verification, without LLVM's own printing, exiting or second verification.

#include "shim.h"

#include "llvm/AsmParser/LLParser.h"
#include "llvm/AsmParser/SlotMapping.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/AutoUpgrade.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

// Receives the type table of typed-pointer bitcode, before LLVM erases its pointees.
struct TypeObserver {
  void *state;
  void (*type)(void *state, Type *type, Slice<unsigned> contained);
  void (*function)(void *state, Function *function, unsigned type);
};

// A struct that text calls `%5`.
struct NumberedStruct {
  unsigned number;
  Type *type;
};

namespace {

constexpr unsigned NoTypeId = ~0u;

// The default handler prints warnings, and exits on errors.
struct Silence : DiagnosticHandler {
  bool handleDiagnostics(const DiagnosticInfo &) override { return true; }
};

bool succeeded(Error error, Sink<char> message) {
  if (!error)
    return true;
  message.extend(toString(std::move(error)));
  return false;
}

void reportTypes(TypeObserver observer, const GetTypeByIDTy &typeOf, const GetContainedTypeIDTy &containedOf) {
  bool typedPointers = false;
  for (unsigned id = 0; Type *type = typeOf(id); ++id)
    typedPointers |= type->isPointerTy() && containedOf(id, 0) != NoTypeId;
  if (!typedPointers)
    return;
  SmallVector<unsigned> contained;
  for (unsigned id = 0; Type *type = typeOf(id); ++id) {
    contained.clear();
    for (unsigned part; (part = containedOf(id, contained.size())) != NoTypeId;)
      contained.push_back(part);
    observer.type(observer.state, type, contained);
  }
}

} // namespace

extern "C" {

LLVMContext *shim_create_context() {
  auto *context = new LLVMContext;
  context->setDiagnosticHandler(std::make_unique<Silence>());
  return context;
}

// A zero byte must follow `text`. The context owns the result.
Module *shim_parse_text(LLVMContext *context, Bytes bytes, Sink<NumberedStruct> structs, Sink<char> message) {
  StringRef text(bytes.data, bytes.size);
  SourceMgr sources;
  sources.setDiagHandler([](const SMDiagnostic &, void *) {});
  sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(text), SMLoc());
  SMDiagnostic error;
  auto *module = new Module("", *context);
  SlotMapping slots;
  if (!LLParser(text, sources, error, module, nullptr, *context, &slots).Run(/*UpgradeDebugInfo=*/false)) {
    for (auto [number, type] : slots.Types)
      structs.push({number, type});
    return module;
  }
  message.extend((Twine(error.getLineNo()) + ":" + Twine(error.getColumnNo() + 1) + ": " + error.getMessage()).str());
  return nullptr;
}

// Reads all but the function bodies. `bitcode` must outlive the context, which owns the result.
Module *shim_open_bitcode(LLVMContext *context, Bytes bitcode, TypeObserver observer, Sink<char> message) {
  ParserCallbacks callbacks;
  bool reported = false;
  callbacks.ValueType = [&](Value *value, unsigned type, GetTypeByIDTy typeOf, GetContainedTypeIDTy containedOf) {
    if (!std::exchange(reported, true))
      reportTypes(observer, typeOf, containedOf);
    if (auto *function = dyn_cast<Function>(value))
      observer.function(observer.state, function, type);
  };
  MemoryBufferRef buffer(StringRef(bitcode.data, bitcode.size), "");
  auto opened = getLazyBitcodeModule(buffer, *context, false, false, callbacks);
  if (!succeeded(opened.takeError(), message))
    return nullptr;
  Module *module = opened->release();
  if (!succeeded(module->materializeMetadata(), message))
    return nullptr;
  // `materializeAll` would do these, after loading every body at once.
  UpgradeModuleFlags(*module);
  UpgradeNVVMAnnotations(*module);
  return module;
}

bool shim_load_body(Function *function, Sink<char> message) {
  if (!succeeded(function->materialize(), message))
    return false;
  // Older clang calls a kernel with the kernel's own convention, which LLVM now forbids and does not upgrade.
  for (BasicBlock &block : *function)
    for (Instruction &inst : block)
      if (auto *call = dyn_cast<CallInst>(&inst); call && call->getCallingConv() == CallingConv::SPIR_KERNEL)
        call->setCallingConv(CallingConv::SPIR_FUNC);
  return true;
}

// Leaves a declaration, or else the least definition, which aliases and comdats need to pass verification.
void shim_free_body(Function *function) {
  Module *module = function->getParent();
  if (!function->hasComdat() && module->alias_empty() && module->ifunc_empty())
    return function->deleteBody();
  function->dropAllReferences();
  new UnreachableInst(function->getContext(), BasicBlock::Create(function->getContext(), "", function));
}

bool shim_verify_function(Function *function, Sink<char> message) {
  std::string text;
  raw_string_ostream stream(text);
  bool broken = verifyFunction(*function, &stream);
  message.extend(text);
  return !broken;
}

bool shim_verify_module(Module *module, bool *brokenDebugInfo, Sink<char> message) {
  // Lazy loading leaves behind the declarations of the intrinsics that it has upgraded.
  for (Function &function : *module)
    if (function.isIntrinsic() && function.materialized_use_empty())
      function.setAttributes({});
  std::string text;
  raw_string_ostream stream(text);
  bool broken = verifyModule(*module, &stream, brokenDebugInfo);
  message.extend(text);
  return !broken;
}

} // extern "C"
