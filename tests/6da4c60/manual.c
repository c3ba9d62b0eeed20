/* The body of `example` is the C example in the manual of commit 6da4c60, as it stood there. */
#include <llvm_spirv.h>
#include <stdio.h>
#include <string.h>

static int is_spirv;

static void use(const uint8_t *data, size_t size) { is_spirv = size > 20 && memcmp(data, "\x03\x02\x23\x07", 4) == 0; }

static void example(const uint8_t *bitcode, size_t size) {
  LlvmSpirvOption options[] = {{"spirv-max-version", "1.2"}};
  LlvmSpirvResult result = llvm_spirv_from_llvm(bitcode, size, LLVM_SPIRV_FORMAT_SPIRV, options, 1);
  if (result.status == 0)
    use(result.data, result.size);
  else
    fputs(result.message, stderr);
  llvm_spirv_free(&result);
}

int main(void) {
  static uint8_t bitcode[1 << 20];
  example(bitcode, fread(bitcode, 1, sizeof bitcode, stdin));
  return !is_spirv;
}
