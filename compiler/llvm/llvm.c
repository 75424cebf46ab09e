#include "compiler/llvm/llvm.h"

#include "compiler/llvm/emit_llvm.h"
#include "compiler/native/plugins.h"

// The optimiser's time grows faster than the code, and it cannot be stopped. In instructions:
enum { LONG_KERNEL = 20000, HUGE_KERNEL = 100000 };

static const LlvmPlugin *load_plugin(Arena *arena, const char **problem) {
  return plugins_load(arena, "pz-llvm.so", LLVM_PLUGIN_NAME, problem);
}

bool llvm_is_available(void) {
  Arena arena = {0};
  const char *problem;
  bool is_available = load_plugin(&arena, &problem);
  arena_free(&arena);
  return is_available;
}

const char *llvm_compile(Arena *arena, Native *native, const Kernel *kernel) {
  const char *problem;
  const LlvmPlugin *plugin = load_plugin(arena, &problem);
  if (!plugin)
    return problem;
  int length = 0;
  for (FunctionId id = 0; id < FUNCTIONS; id++)
    length += kernel->functions[id].length;
  Arena scratch = {.budget = arena->budget};
  char message[256];
  const void *functions = NULL;
  LlvmCode *code =
      plugin->compile(emit_llvm(&scratch, kernel), (length < LONG_KERNEL) + (length < HUGE_KERNEL),
                      "pz_functions", &functions, message, sizeof message);
  arena_free(&scratch);
  if (!code)
    return text_format(arena, "LLVM failed: %s", message);
  *native = (Native){.functions = functions, .llvm = plugin, .llvm_code = code};
  return NULL;
}
