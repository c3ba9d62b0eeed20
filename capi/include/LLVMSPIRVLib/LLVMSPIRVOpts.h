// The options of the Khronos translator's C++ interface, kept as the settings of llvm-spirv-rs's C interface.

#ifndef LLVM_SPIRV_RS_OPTS_H
#define LLVM_SPIRV_RS_OPTS_H

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Config/llvm-config.h>

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>
#if LLVM_VERSION_MAJOR >= 16
#include <optional>
#endif

namespace SPIRV {
// Keeps these symbols apart from those of the Khronos library, which a driver may load into the same process.
inline namespace rs {

/// Each value is the word of a module's header.
enum class VersionNumber : uint32_t {
  SPIRV_1_0 = 0x10000,
  SPIRV_1_1 = 0x10100,
  SPIRV_1_2 = 0x10200,
  SPIRV_1_3 = 0x10300,
  SPIRV_1_4 = 0x10400,
  SPIRV_1_5 = 0x10500,
  SPIRV_1_6 = 0x10600,
  MinimumVersion = SPIRV_1_0,
  MaximumVersion = SPIRV_1_6,
};

#pragma push_macro("EXT")
#undef EXT
#define EXT(name) name,
enum class ExtensionID : uint32_t {
  First,
#include "LLVMSPIRVExtensions.inc"
  Last,
};
#undef EXT

inline const char *extensionName(ExtensionID extension) {
#define EXT(name) #name,
  static const char *const names[] = {
      "",
#include "LLVMSPIRVExtensions.inc"
      "",
  };
  return names[static_cast<uint32_t>(extension)];
}
#pragma pop_macro("EXT")

enum class BIsRepresentation : uint32_t { OpenCL12, OpenCL20, SPIRVFriendlyIR };
enum class BuiltinFormat : uint32_t { Function, Global };
enum class FPContractMode : uint32_t { On, Off, Fast };
enum class DebugInfoEIS : uint32_t {
  SPIRV_Debug,
  OpenCL_DebugInfo_100,
  NonSemantic_Shader_DebugInfo_100,
  NonSemantic_Shader_DebugInfo_200,
};

/// No extension is allowed at first, in either direction.
class TranslatorOpts {
public:
#if LLVM_VERSION_MAJOR >= 16
  using ExtensionsStatusMap = std::map<ExtensionID, std::optional<bool>>;
#else
  using ExtensionsStatusMap = std::map<ExtensionID, bool>;
#endif
  using ArgList = llvm::SmallVector<llvm::StringRef, 4>;
  /// Names and values, as on the command line.
  using Settings = std::vector<std::pair<std::string, std::string>>;

  TranslatorOpts() = default;
  TranslatorOpts(VersionNumber highest, const ExtensionsStatusMap &statuses = {}) : maxVersion(highest) {
    for (const auto &status : statuses)
      if (status.second == true || status.second == false) extensions[status.first] = status.second == true;
  }

  VersionNumber getMaxVersion() const { return maxVersion; }
  bool isAllowedToUseVersion(VersionNumber version) const { return version <= maxVersion; }

  /// The same as `--spirv-ext=+all`.
  void enableAllExtensions() {
    allExtensions = true;
    extensions.clear();
  }
  /// One that was forbidden stays so.
  void setAllowedToUseExtension(ExtensionID extension, bool allow = true) {
    extensions.emplace(extension, true).first->second &= allow;
  }
  bool isAllowedToUseExtension(ExtensionID extension) const {
    auto found = extensions.find(extension);
    return found == extensions.end() ? allExtensions : found->second;
  }

  /// The value is cut to the constant's width. An id that the module lacks is ignored.
  void setSpecConst(uint32_t id, uint64_t bits) { specConstants[id] = bits; }
  bool getSpecializationConstant(uint32_t id, uint64_t &bits) const {
    auto found = specConstants.find(id);
    if (found != specConstants.end()) bits = found->second;
    return found != specConstants.end();
  }

  /// An empty prefix allows all.
  void setSPIRVAllowUnknownIntrinsics(const ArgList &prefixes) {
    intrinsicPrefixes.clear();
    for (llvm::StringRef prefix : prefixes) intrinsicPrefixes.push_back(prefix.str());
  }
  bool isSPIRVAllowUnknownIntrinsicsEnabled() const { return !intrinsicPrefixes.empty(); }

  void setDesiredBIsRepresentation(BIsRepresentation choice) { builtinNames = choice; }
  BIsRepresentation getDesiredBIsRepresentation() const { return builtinNames; }
  void setBuiltinFormat(BuiltinFormat choice) { builtinFormat = choice; }
  BuiltinFormat getBuiltinFormat() const { return builtinFormat; }
  void setFPContractMode(FPContractMode choice) { contraction = choice; }
  FPContractMode getFPContractMode() const { return contraction; }
  void setDebugInfoEIS(DebugInfoEIS choice) { debugSet = choice; }
  DebugInfoEIS getDebugInfoEIS() const { return debugSet; }

  void setMemToRegEnabled(bool on) { memToReg = on; }
  bool isSPIRVMemToRegEnabled() const { return memToReg; }
  void setPreserveAuxData(bool on) { auxData = on; }
  bool preserveAuxData() const { return auxData; }
  void enableGenArgNameMD() { argumentNames = true; }
  void setGenKernelArgNameMDEnabled(bool on) { argumentNames = on; }
  bool isGenArgNameMDEnabled() const { return argumentNames; }
  void setAllowExtraDIExpressionsEnabled(bool on) { extraExpressions = on; }
  bool allowExtraDIExpressions() const { return extraExpressions; }
  void setReplaceLLVMFmulAddWithOpenCLMad(bool on) { mad = on; }
  bool shouldReplaceLLVMFmulAddWithOpenCLMad() const { return mad; }
  void setPreserveOCLKernelArgTypeMetadataThroughString(bool on) { argumentTypes = on; }
  bool shouldPreserveOCLKernelArgTypeMetadataThroughString() const { return argumentTypes; }
  void setEmitFunctionPtrAddrSpace(bool on) { codeSpace = on; }
  bool shouldEmitFunctionPtrAddrSpace() const { return codeSpace; }

  // The Khronos class has none of what follows.

  /// Sets any option by its name on the command line, after all the others: `set("split-structs", "true")`.
  void set(std::string name, std::string value) { byName.emplace_back(std::move(name), std::move(value)); }

  bool hasSpecConstants() const { return !specConstants.empty(); }

  /// All but the specialisation constants, whose types only the module knows.
  Settings settings() const {
    Settings all = {
        {"spirv-ext", extensionList()},
        {"spirv-target-env", spell(builtinNames, {"CL1.2", "CL2.0", "SPV-IR"})},
        {"spirv-builtin-format", spell(builtinFormat, {"function", "global"})},
        {"spirv-fp-contract", spell(contraction, {"on", "off", "fast"})},
        {"spirv-debug-info-version",
         spell(debugSet, {"legacy", "ocl-100", "nonsemantic-shader-100", "nonsemantic-shader-200"})},
        {"spirv-ext-inst", spell(mad, {"none", "OpenCL.std"})},
        {"spirv-mem2reg", spell(memToReg)},
        {"spirv-preserve-auxdata", spell(auxData)},
        {"spirv-gen-kernel-arg-name-md", spell(argumentNames)},
        {"spirv-allow-extra-diexpressions", spell(extraExpressions)},
        {"preserve-ocl-kernel-arg-type-metadata-through-string", spell(argumentTypes)},
        {"spirv-emit-function-ptr-addr-space", spell(codeSpace)},
    };
    // Naming a version says that the consumer reads it, which the default does not.
    const uint32_t word = static_cast<uint32_t>(maxVersion);
    if (maxVersion != VersionNumber::MaximumVersion)
      all.emplace_back("spirv-max-version", std::to_string(word >> 16) + "." + std::to_string(word >> 8 & 0xff));
    for (const std::string &prefix : intrinsicPrefixes) all.emplace_back("spirv-allow-unknown-intrinsics", prefix);
    all.insert(all.end(), byName.begin(), byName.end());
    return all;
  }

private:
  template <class Choice>
  static const char *spell(Choice choice, std::initializer_list<const char *> names = {"false", "true"}) {
    return static_cast<size_t>(choice) < names.size() ? names.begin()[static_cast<size_t>(choice)] : "";
  }

  /// An extension can have two names, and a map of all names may forbid the one that the caller does not know.
  /// So what is allowed comes last.
  std::string extensionList() const {
    std::string forbidden, allowed;
    for (const auto &entry : extensions)
      (entry.second ? allowed.append(",+") : forbidden.append(",-")).append(extensionName(entry.first));
    return (allExtensions ? "+all" : "-all") + forbidden + allowed;
  }

  VersionNumber maxVersion = VersionNumber::MaximumVersion;
  bool allExtensions = false;
  std::map<ExtensionID, bool> extensions;
  std::map<uint32_t, uint64_t> specConstants;
  std::vector<std::string> intrinsicPrefixes;
  BIsRepresentation builtinNames = BIsRepresentation::OpenCL12;
  BuiltinFormat builtinFormat = BuiltinFormat::Function;
  FPContractMode contraction = FPContractMode::On;
  DebugInfoEIS debugSet = DebugInfoEIS::OpenCL_DebugInfo_100;
  bool memToReg = false, auxData = false, argumentNames = false, extraExpressions = false;
  bool mad = true, argumentTypes = false, codeSpace = false;
  Settings byName;
};

} // namespace rs
} // namespace SPIRV

#endif
