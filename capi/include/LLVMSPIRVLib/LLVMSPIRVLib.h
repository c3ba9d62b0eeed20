// `llvm::writeSpirv` and `llvm::readSpirv` of the Khronos translator, over the C interface of llvm-spirv-rs.
//
// Modules cross as bitcode, which the caller's own LLVM writes and reads, so any release from 14 on will do.
// The functions are static because two libraries in one process may each have an LLVM.

#ifndef LLVM_SPIRV_RS_LIB_H
#define LLVM_SPIRV_RS_LIB_H

#include "LLVMSPIRVOpts.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm_spirv.h>

#include <iostream>
#include <sstream>

#if LLVM_VERSION_MAJOR < 14
#error "llvm-spirv-rs writes bitcode for LLVM 14 and later"
#endif

namespace llvm {
inline namespace spirv_rs {

struct SpecConstInfoTy {
  uint32_t ID;
  /// In bytes.
  uint32_t Size;
  /// `i1` to `i64`, or `f16` to `f64`.
  std::string Type;
};

namespace spirv_detail {

struct Result : LlvmSpirvResult {
  Result(LlvmSpirvResult result) : LlvmSpirvResult(result) {}
  Result(const Result &) = delete;
  Result &operator=(const Result &) = delete;
  ~Result() { llvm_spirv_free(this); }
};

static inline const uint8_t *start(StringRef bytes) { return reinterpret_cast<const uint8_t *>(bytes.data()); }

static inline StringRef output(const Result &result) {
  return {reinterpret_cast<const char *>(result.data), result.size};
}

static inline std::string readAll(std::istream &stream) {
  std::ostringstream bytes;
  bytes << stream.rdbuf();
  return bytes.str();
}

static inline LlvmSpirvResult translate(decltype(&llvm_spirv_from_llvm) direction, StringRef input, uint32_t format,
                                        const SPIRV::TranslatorOpts &options) {
  const std::string release = std::to_string(LLVM_VERSION_MAJOR);
  const SPIRV::TranslatorOpts::Settings settings = options.settings();
  std::vector<LlvmSpirvOption> list = {{"llvm-version", release.c_str()}};
  for (const auto &setting : settings) list.push_back({setting.first.c_str(), setting.second.c_str()});
  return direction(start(input), input.size(), format, list.data(), list.size());
}

/// Gives the message to `error` after a failure, and to the context's diagnostic handler if it is a warning.
static inline bool succeeded(const Result &result, LLVMContext &context, std::string &error) {
#if LLVM_VERSION_MAJOR >= 20
  using Warning = DiagnosticInfoGeneric;
#else
  using Warning = DiagnosticInfoInlineAsm;
#endif
  if (result.status != 0) {
    error = result.message;
    return false;
  }
  SmallVector<StringRef, 4> warnings;
  if (result.message) StringRef(result.message).split(warnings, '\n');
  for (StringRef warning : warnings) context.diagnose(Warning(Twine(warning), DS_Warning));
  return true;
}

static inline bool listSpecConstants(StringRef spirv, std::vector<SpecConstInfoTy> &constants) {
  const Result report(llvm_spirv_summarize(start(spirv), spirv.size()));
  if (report.status != 0) return false;
  const json::Value root = cantFail(json::parse(output(report)));
  for (const json::Value &entry : *root.getAsObject()->getArray("spec_constants")) {
    const json::Object &constant = *entry.getAsObject();
    const auto id = static_cast<uint32_t>(*constant.getInteger("id"));
    const auto bits = static_cast<uint32_t>(*constant.getInteger("bits"));
    constants.push_back({id, (bits + 7) / 8, (*constant.getBoolean("is_float") ? "f" : "i") + std::to_string(bits)});
  }
  return true;
}

/// A module that has no report gets no values, and its translation then says what is wrong.
static inline SPIRV::TranslatorOpts withSpecConstants(SPIRV::TranslatorOpts options, StringRef spirv) {
  std::vector<SpecConstInfoTy> constants;
  if (options.hasSpecConstants()) listSpecConstants(spirv, constants);
  for (const SpecConstInfoTy &constant : constants) {
    uint64_t bits = 0;
    if (!options.getSpecializationConstant(constant.ID, bits)) continue;
    if (constant.Type == "i1") bits = bits != 0;
    if (constant.Size < sizeof bits) bits &= (uint64_t{1} << 8 * constant.Size) - 1;
    const std::string type = "i" + std::to_string(8 * constant.Size);
    options.set("spec-const", std::to_string(constant.ID) + ":" + type + ":" + std::to_string(bits));
  }
  return options;
}

static inline SPIRV::TranslatorOpts withAllExtensions() {
  SPIRV::TranslatorOpts options;
  options.enableAllExtensions();
  return options;
}

} // namespace spirv_detail

/// Writes a module as a SPIR-V binary, and leaves the module as it is. After a failure nothing has been written.
static inline bool writeSpirv(Module *module, const SPIRV::TranslatorOpts &options, std::ostream &stream,
                              std::string &error) {
  using namespace spirv_detail;
  if (Error failure = module->materializeAll()) {
    error = toString(std::move(failure));
    return false;
  }
  std::string bitcode;
  raw_string_ostream sink(bitcode);
  WriteBitcodeToFile(*module, sink);
  const Result spirv(translate(llvm_spirv_from_llvm, sink.str(), LLVM_SPIRV_FORMAT_SPIRV, options));
  if (!succeeded(spirv, module->getContext(), error)) return false;
  if (stream.write(output(spirv).data(), static_cast<std::streamsize>(spirv.size))) return true;
  error = "cannot write the SPIR-V module to the stream";
  return false;
}

/// Reads a SPIR-V module, as a binary or as text. The caller owns `module`, which is null after a failure.
static inline bool readSpirv(LLVMContext &context, const SPIRV::TranslatorOpts &options, std::istream &stream,
                             Module *&module, std::string &error) {
  using namespace spirv_detail;
  module = nullptr;
  const std::string spirv = readAll(stream);
  const Result bitcode(
      translate(llvm_spirv_from_spirv, spirv, LLVM_SPIRV_FORMAT_LLVM_BITCODE, withSpecConstants(options, spirv)));
  if (!succeeded(bitcode, context, error)) return false;
  Expected<std::unique_ptr<Module>> parsed = parseBitcodeFile(MemoryBufferRef(output(bitcode), ""), context);
  if (!parsed) {
    error = toString(parsed.takeError());
    return false;
  }
  module = parsed->release();
  return true;
}

/// With all extensions allowed.
static inline bool writeSpirv(Module *module, std::ostream &stream, std::string &error) {
  return writeSpirv(module, spirv_detail::withAllExtensions(), stream, error);
}

/// With all extensions allowed.
static inline bool readSpirv(LLVMContext &context, std::istream &stream, Module *&module, std::string &error) {
  return readSpirv(context, spirv_detail::withAllExtensions(), stream, module, error);
}

/// Appends the scalar specialisation constants of a SPIR-V module, in its order.
static inline bool getSpecConstInfo(std::istream &stream, std::vector<SpecConstInfoTy> &constants) {
  return spirv_detail::listSpecConstants(spirv_detail::readAll(stream), constants);
}

} // namespace spirv_rs
} // namespace llvm

#endif
