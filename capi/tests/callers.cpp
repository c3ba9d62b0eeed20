// callers MODULE.bc OUT.spv: calls LLVMSPIRVLib.h in the ways that Mesa, Triton and ISPC do, on callers.cl.
#undef NDEBUG
#include "LLVMSPIRVLib.h"

#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>

#include <cassert>
#include <cstring>
#include <fstream>

using SPIRV::ExtensionID;
using SPIRV::TranslatorOpts;

static llvm::LLVMContext context;
static llvm::SMDiagnostic complaint;

static bool has(const std::string &text, const char *part) { return text.find(part) != std::string::npos; }

static std::string print(const llvm::Module &module) {
  std::string text;
  llvm::raw_string_ostream(text) << module;
  return text;
}

static std::unique_ptr<llvm::Module> parse(const std::string &text) {
  return llvm::parseAssemblyString("target triple = \"spir64-unknown-unknown\"\n" + text, complaint, context);
}

static std::string written(llvm::Module &module, const TranslatorOpts &options) {
  std::ostringstream stream;
  std::string error;
  if (!llvm::writeSpirv(&module, options, stream, error)) llvm::report_fatal_error(error.c_str(), false);
  assert(error.empty());
  return stream.str();
}

static std::string refusal(llvm::Module &module, const TranslatorOpts &options) {
  std::ostringstream stream;
  std::string error;
  assert(!llvm::writeSpirv(&module, options, stream, error) && stream.str().empty());
  return error;
}

static std::string assembly(const std::string &spirv) {
  LlvmSpirvResult result = llvm_spirv_from_spirv(reinterpret_cast<const uint8_t *>(spirv.data()), spirv.size(),
                                                 LLVM_SPIRV_FORMAT_SPIRV_ASSEMBLY, nullptr, 0);
  assert(result.status == 0);
  std::string text(result.data, result.data + result.size);
  llvm_spirv_free(&result);
  return text;
}

/// The module as text, or the error.
static std::string readBack(const std::string &spirv, const TranslatorOpts &options) {
  std::istringstream stream(spirv);
  llvm::Module *module;
  std::string error;
  if (!llvm::readSpirv(context, options, stream, module, error)) {
    assert(!module);
    return error;
  }
  assert(!llvm::verifyModule(*module, &llvm::errs()));
  return print(*std::unique_ptr<llvm::Module>(module));
}

static TranslatorOpts everything() {
  TranslatorOpts options;
  options.enableAllExtensions();
  return options;
}

/// A version, and the extensions of a device, looked up by name through the list of macros.
static std::string asMesa(llvm::Module &module) {
  TranslatorOpts::ExtensionsStatusMap statuses;
  for (const char *name : {"SPV_INTEL_subgroups", "SPV_KHR_float_controls", "SPV_NO_such_extension"}) {
#define EXT(id) \
  if (!std::strcmp(name, #id)) statuses.insert({ExtensionID::id, true});
#include "LLVMSPIRVLib/LLVMSPIRVExtensions.inc"
#undef EXT
  }
  assert(statuses.size() == 2);
  TranslatorOpts options(SPIRV::VersionNumber::SPIRV_1_0, statuses);
  options.setPreserveOCLKernelArgTypeMetadataThroughString(true);
  const std::string before = print(module), spirv = written(module, options), text = assembly(spirv);
  assert(print(module) == before);
  assert(spirv.substr(0, 8) == std::string("\x03\x02\x23\x07\0\0\x01\0", 8));
  assert(has(text, "OpSubgroupShuffleINTEL") && has(text, "kernel_arg_type.blur.image2d_t,float*,float,"));
  assert(has(refusal(module, TranslatorOpts(SPIRV::VersionNumber::SPIRV_1_0)), "SPV_INTEL_subgroups"));
  return spirv;
}

/// All extensions but one, intrinsics for the driver, and a stream that takes only whole blocks.
static void asTriton() {
  struct Blocks : std::streambuf {
    std::string bytes;
    std::streamsize xsputn(const char *start, std::streamsize size) override { return bytes.append(start, size), size; }
  } blocks;
  auto module = parse("declare i32 @llvm.genx.GenISA.lane()\n"
                      "define spir_func i32 @f(i32 %x) {\n"
                      "  %slot = alloca i32\n  store i32 %x, i32* %slot\n  %y = load i32, i32* %slot\n"
                      "  %lane = call i32 @llvm.genx.GenISA.lane()\n  %sum = add i32 %y, %lane\n  ret i32 %sum\n}");
  TranslatorOpts options = everything();
  options.setAllowedToUseExtension(ExtensionID::SPV_KHR_untyped_pointers, false);
  options.setPreserveAuxData(false);
  assert(has(refusal(*module, options), "llvm.genx.GenISA.lane"));
  options.setSPIRVAllowUnknownIntrinsics({"llvm.genx.GenISA."});
  assert(has(assembly(written(*module, options)), "OpVariable"));
  options.setMemToRegEnabled(true);
  std::ostream stream(&blocks);
  std::string error;
  assert(llvm::writeSpirv(module.get(), options, stream, error));
  assert(has(assembly(blocks.bytes), "\"llvm.genx.GenISA.lane\" Import") && !has(assembly(blocks.bytes), "OpVariable"));
}

/// One set of options for both directions, with SPIR-V's names for built-ins.
static void asIspc(llvm::Module &module) {
  TranslatorOpts options = everything();
  options.setAllowExtraDIExpressionsEnabled(true);
  options.setDebugInfoEIS(SPIRV::DebugInfoEIS::OpenCL_DebugInfo_100);
  options.setDesiredBIsRepresentation(SPIRV::BIsRepresentation::SPIRVFriendlyIR);
  const std::string spirv = written(module, options), back = readBack(spirv, options);
  assert(has(back, "spir_kernel void @blur(") && has(back, "__spirv_SubgroupShuffleINTEL"));
  assert(has(back, "call spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi("));
  options.setBuiltinFormat(SPIRV::BuiltinFormat::Global);
  assert(has(readBack(spirv, options), "@__spirv_BuiltInGlobalInvocationId = "));
}

static void otherOptions(llvm::Module &module, const std::string &spirv) {
  TranslatorOpts options = everything();
  assert(has(readBack(spirv, options), "@_Z13get_global_idj(") && !has(readBack(spirv, options), "kernel_arg_name"));
  options.enableGenArgNameMD();
  assert(has(readBack(spirv, options), "kernel_arg_name"));

  assert(has(assembly(spirv), " mad ") && !has(assembly(spirv), "ContractionOff"));
  options.setReplaceLLVMFmulAddWithOpenCLMad(false);
  options.setFPContractMode(SPIRV::FPContractMode::Off);
  const std::string unfused = assembly(written(module, options));
  assert(!has(unfused, " mad ") && has(unfused, "ContractionOff"));

  options.setAllowedToUseExtension(ExtensionID::SPV_INTEL_subgroups, false);
  options.setAllowedToUseExtension(ExtensionID::SPV_INTEL_subgroups);
  assert(!options.isAllowedToUseExtension(ExtensionID::SPV_INTEL_subgroups));
  assert(has(refusal(module, options), "SPV_INTEL_subgroups"));
  assert(has(readBack(spirv, options), "disabled") && has(readBack(spirv, {}), "disabled"));
  options.set("no-such-option", "true");
  assert(has(refusal(module, options), "no-such-option"));
}

static void specConstants() {
  auto module = parse("declare float @_Z20__spirv_SpecConstantif(i32, float)\n"
                      "declare i8 @_Z20__spirv_SpecConstantia(i32, i8)\n"
                      "define float @f() {\n"
                      "  %x = call float @_Z20__spirv_SpecConstantif(i32 7, float 1.0) ret float %x }\n"
                      "define i8 @g() { %x = call i8 @_Z20__spirv_SpecConstantia(i32 9, i8 1) ret i8 %x }");
  const std::string spirv = written(*module, {});
  std::istringstream stream(spirv);
  std::vector<llvm::SpecConstInfoTy> found;
  assert(llvm::getSpecConstInfo(stream, found) && found.size() == 2);
  for (const llvm::SpecConstInfoTy &it : found)
    assert(it.ID == 7 ? it.Size == 4 && it.Type == "f32" : it.ID == 9 && it.Size == 1 && it.Type == "i8");

  TranslatorOpts options;
  options.setSpecConst(7, 0x40200000);
  options.setSpecConst(9, static_cast<uint64_t>(-3));
  options.setSpecConst(1234, 1);
  const std::string back = readBack(spirv, options);
  assert(has(back, "ret float 2.500000e+00") && has(back, "ret i8 -3"));
  assert(has(readBack(spirv.substr(0, 30), options), "InvalidModule"));
}

static void streams(llvm::Module &module) {
  std::stringstream both;
  std::string error;
  llvm::Module *back;
  assert(llvm::writeSpirv(&module, both, error) && llvm::readSpirv(context, both, back, error));
  assert(back->getFunction("blur"));
  delete back;
  assert(!llvm::readSpirv(context, both, back, error) && has(error, "empty"));
  std::ofstream unopened;
  assert(!llvm::writeSpirv(&module, unopened, error) && has(error, "stream"));
}

static void warnings() {
  struct Counter : llvm::DiagnosticHandler {
    int count = 0;
    bool handleDiagnostics(const llvm::DiagnosticInfo &it) override {
      return count += it.getSeverity() == llvm::DS_Warning;
    }
  };
  auto module = parse("!spirv.ExecutionMode = !{!0}\n"
                      "define spir_kernel void @k() { ret void }\n!0 = !{void ()* @k, i32 5893, i32 1, i32 1, i32 1}");
  context.setDiagnosticHandler(std::make_unique<Counter>());
  written(*module, {});
  assert(static_cast<const Counter *>(context.getDiagHandlerPtr())->count == 1);
}

int main(int, char **arguments) {
  auto module = llvm::getLazyIRFileModule(arguments[1], complaint, context);
  written(*module, everything());
  const std::string spirv = asMesa(*module);
  std::ofstream(arguments[2], std::ios::binary) << spirv;
  asTriton();
  asIspc(*module);
  otherOptions(*module, spirv);
  specConstants();
  streams(*module);
  warnings();
}
