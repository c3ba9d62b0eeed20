// both_ways FILE: takes a module of the program's own LLVM to SPIR-V and back, and prints it.
#include <LLVMSPIRVLib/LLVMSPIRVLib.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>

#include <sstream>

static int fail(const std::string &error) {
  llvm::errs() << error << "\n";
  return 1;
}

int main(int count, char **arguments) {
  llvm::LLVMContext context;
  llvm::SMDiagnostic complaint;
  std::unique_ptr<llvm::Module> module = llvm::parseIRFile(count > 1 ? arguments[1] : "-", complaint, context);
  if (!module) return fail(complaint.getMessage().str());

  SPIRV::TranslatorOpts options(SPIRV::VersionNumber::SPIRV_1_2);
  options.setAllowedToUseExtension(SPIRV::ExtensionID::SPV_INTEL_subgroups);
  std::stringstream spirv;
  std::string error;
  if (!llvm::writeSpirv(module.get(), options, spirv, error)) return fail(error);

  llvm::Module *back = nullptr;
  if (!llvm::readSpirv(context, options, spirv, back, error)) return fail(error);
  llvm::outs() << *back;
  delete back;
}
