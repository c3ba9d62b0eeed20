/* One process with two LLVMs: LLVM 14's shared library opens the bitcode that this library writes, while
 * other threads translate. Bad arguments get a status. */
#include <assert.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/Core.h>
#include <llvm_spirv.h>
#include <pthread.h>
#include <string.h>

enum { THREADS = 4, ROUNDS = 20, BAD_ARGUMENT = 255 };

/* LLVM 14 cannot parse `ptr` or `disjoint`, so a call that reached its reader would fail. */
static const uint8_t KERNEL[] =
    "target triple = \"spir64\"\n"
    "define spir_kernel void @odd(ptr addrspace(1) %out, i32 %even) {\n"
    "  %odd = or disjoint i32 %even, 1\n"
    "  store i32 %odd, ptr addrspace(1) %out\n"
    "  ret void\n"
    "}\n";

static void open_with_llvm_14(LlvmSpirvResult bitcode) {
  LLVMContextRef context = LLVMContextCreate();
  LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRange((const char *)bitcode.data, bitcode.size, "", 0);
  LLVMModuleRef module;
  assert(LLVMParseBitcodeInContext2(context, buffer, &module) == 0);
  char *text = LLVMPrintModuleToString(module);
  assert(strstr(text, "@odd(i32 addrspace(1)*"));
  LLVMDisposeMessage(text);
  LLVMDisposeMemoryBuffer(buffer);
  LLVMContextDispose(context);
}

static void *translate(void *unused) {
  LlvmSpirvOption for_14 = {"llvm-version", "14"};
  for (int round = 0; round < ROUNDS; round++) {
    LlvmSpirvResult spirv = llvm_spirv_from_llvm(KERNEL, sizeof KERNEL - 1, LLVM_SPIRV_FORMAT_SPIRV, NULL, 0);
    assert(spirv.status == 0);
    LlvmSpirvResult bitcode = llvm_spirv_from_spirv(spirv.data, spirv.size, LLVM_SPIRV_FORMAT_LLVM_BITCODE, &for_14, 1);
    assert(bitcode.status == 0);
    open_with_llvm_14(bitcode);
    llvm_spirv_free(&bitcode);
    llvm_spirv_free(&spirv);
  }
  return unused;
}

static void expect_refusal(LlvmSpirvResult result, const char *text) {
  assert(result.status == BAD_ARGUMENT && !result.data && strstr(result.message, text));
  llvm_spirv_free(&result);
  llvm_spirv_free(&result);
}

int main(void) {
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++) assert(pthread_create(&threads[i], NULL, translate, NULL) == 0);
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);

  LlvmSpirvOption unknown = {"no-such-option", "true"}, null = {"spirv-ext", NULL};
  expect_refusal(llvm_spirv_from_spirv(NULL, 0, LLVM_SPIRV_FORMAT_LLVM_TEXT, NULL, 0), "empty");
  expect_refusal(llvm_spirv_from_spirv(NULL, 4, LLVM_SPIRV_FORMAT_LLVM_TEXT, NULL, 0), "null");
  expect_refusal(llvm_spirv_from_llvm(KERNEL, 1, 99, NULL, 0), "format");
  expect_refusal(llvm_spirv_from_llvm(KERNEL, 1, LLVM_SPIRV_FORMAT_SPIRV, &unknown, 1), "no-such-option");
  expect_refusal(llvm_spirv_from_llvm(KERNEL, 1, LLVM_SPIRV_FORMAT_SPIRV, &null, 1), "null");
  llvm_spirv_free(NULL);
  return 0;
}
