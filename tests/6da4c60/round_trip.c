/* Takes a kernel to SPIR-V and back, and shows how a failure is reported.
 * cc round_trip.c $(pkg-config --cflags --libs llvm-spirv-rs) */
#include <llvm_spirv.h>
#include <stdio.h>

static const char KERNEL[] =
    "target triple = \"spir64\"\n"
    "define spir_kernel void @answer(ptr addrspace(1) %out) {\n"
    "  store i32 42, ptr addrspace(1) %out\n"
    "  ret void\n"
    "}\n";

int main(void) {
  LlvmSpirvOption options[] = {{"spirv-max-version", "1.2"}};
  LlvmSpirvResult spirv =
      llvm_spirv_from_llvm((const uint8_t *)KERNEL, sizeof KERNEL - 1, LLVM_SPIRV_FORMAT_SPIRV, options, 1);
  if (spirv.status != 0) {
    fprintf(stderr, "%s\n", spirv.message);
    return spirv.status;
  }
  printf("magic number %#x\n", *(const uint32_t *)spirv.data);

  LlvmSpirvResult text = llvm_spirv_from_spirv(spirv.data, spirv.size, LLVM_SPIRV_FORMAT_LLVM_TEXT, NULL, 0);
  puts(text.status == 0 ? (const char *)text.data : text.message);

  LlvmSpirvResult cut_short = llvm_spirv_from_spirv(spirv.data, 10, LLVM_SPIRV_FORMAT_LLVM_TEXT, NULL, 0);
  printf("status %d: %s\n", cut_short.status, cut_short.message);

  llvm_spirv_free(&cut_short);
  llvm_spirv_free(&text);
  llvm_spirv_free(&spirv);
  return text.status;
}
