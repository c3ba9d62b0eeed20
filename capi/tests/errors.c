/* errors HAS_LLVM: the version, the parts of an error, and that results give all their memory back. */
#include <assert.h>
#include <llvm_spirv.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 200, SMALLEST_BLOCK = 16 };

/* One kernel needs SPIR-V 1.3, and one an extension. Both builds of the library read assembly. */
static const uint8_t KERNELS[] =
    "OpCapability Addresses\n OpCapability Kernel\n OpCapability Int64\n OpCapability GroupNonUniform\n"
    "OpCapability ShaderClockKHR\n OpExtension \"SPV_KHR_shader_clock\"\n"
    "OpMemoryModel Physical64 OpenCL\n OpEntryPoint Kernel %a \"elect\"\n OpEntryPoint Kernel %b \"clock\"\n"
    "%void = OpTypeVoid\n %int = OpTypeInt 32 0\n %long = OpTypeInt 64 0\n %three = OpConstant %int 3\n"
    "%bool = OpTypeBool\n %type = OpTypeFunction %void\n"
    "%a = OpFunction %void None %type\n %1 = OpLabel\n %x = OpGroupNonUniformElect %bool %three\n OpReturn\n"
    "OpFunctionEnd\n"
    "%b = OpFunction %void None %type\n %2 = OpLabel\n %y = OpReadClockKHR %long %three\n OpReturn\n OpFunctionEnd\n";
static const uint8_t TEXT[] = "define spir_kernel void @idle() { ret void }";

static int is(const char *text, const char *expected) { return text && strcmp(text, expected) == 0; }

static void refusal_has_each_cause(void) {
  LlvmSpirvInput input = {"kernels.spvasm", KERNELS, sizeof KERNELS - 1};
  LlvmSpirvOption old = {"spirv-max-version", "1.2"};
  LlvmSpirvResult result = llvm_spirv_link(&input, 1, LLVM_SPIRV_FORMAT_SPIRV, &old, 1), copy = result;
  const LlvmSpirvError *error = llvm_spirv_error(&copy);
  assert(result.status == 18 && is(error->kind, "RequiresExtension") && strstr(result.message, error->message));
  assert(is(error->help, "pass --spirv-ext=+SPV_KHR_shader_clock"));
  assert(error->kernel_count == 1 && is(error->kernels[0], "clock"));
  error = error->next;
  assert(is(error->kind, "RequiresVersion") && is(error->help, "pass --spirv-max-version=1.3") && !error->next);
  assert(is(error->function, "elect") && strstr(error->instruction, "GroupNonUniformElect"));
  llvm_spirv_free(&result);
  assert(!llvm_spirv_error(&result));
}

static void damage_names_the_input(void) {
  LlvmSpirvInput inputs[] = {{"whole", KERNELS, sizeof KERNELS - 1}, {"cut", (const uint8_t *)"\3\2#\7\0\0", 6}};
  LlvmSpirvResult result = llvm_spirv_link(inputs, 2, LLVM_SPIRV_FORMAT_LLVM_TEXT, NULL, 0);
  const LlvmSpirvError *error = llvm_spirv_error(&result);
  assert(is(error->kind, "InvalidModule") && is(error->input, "cut") && !error->function && !error->kernel_count);
  llvm_spirv_free(&result);

  result = llvm_spirv_summarize(NULL, 1);
  assert(is(llvm_spirv_error(&result)->kind, "InvalidArgument"));
  llvm_spirv_free(&result);
}

static void text_needs_llvm(void) {
  LlvmSpirvResult result = llvm_spirv_from_llvm(TEXT, sizeof TEXT - 1, LLVM_SPIRV_FORMAT_SPIRV, NULL, 0);
  assert(llvm_spirv_has_llvm() ? !llvm_spirv_error(&result) : is(llvm_spirv_error(&result)->kind, "UnreadableIr"));
  llvm_spirv_free(&result);
}

static size_t bytes_in_use_after(int rounds) {
  while (rounds--) {
    refusal_has_each_cause();
    damage_names_the_input();
    text_needs_llvm();
  }
  return mallinfo2().uordblks;
}

int main(int count, char **arguments) {
  assert(count == 2 && llvm_spirv_has_llvm() == atoi(arguments[1]));
  assert(is(llvm_spirv_version(), LLVM_SPIRV_VERSION) && !llvm_spirv_error(NULL));
  size_t before = bytes_in_use_after(ROUNDS);
  assert(bytes_in_use_after(ROUNDS) < before + ROUNDS * SMALLEST_BLOCK);
  return 0;
}
