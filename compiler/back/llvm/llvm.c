#include "compiler/back/llvm/llvm.h"

#include <stdlib.h>

#include "base/memory.h"
#include "compiler/back/llvm/emit_llvm.h"
#include "compiler/back/native/plugins.h"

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

static int level_for(const Kernel *kernel) {
  int length = 0;
  for (FunctionId id = 0; id < FUNCTIONS; id++)
    length += kernel->functions[id].length;
  return (length < LONG_KERNEL) + (length < HUGE_KERNEL);
}

// From the cache if it is there. Empty if it cannot be made.
static Bytes object_of(Arena *arena, const LlvmPlugin *plugin, const Kernel *kernel,
                       LlvmProblem *problem) {
  char *host = plugin->describe();
  if (!host)
    memory_exhausted();
  const char *module = emit_llvm(arena, kernel), *key = text_format(arena, "%s\n%s", host, module);
  free(host);
  const ArchiveEntry *cached = native_cache_find(arena, key);
  if (cached)
    return cached->data;
  size_t size = 0;
  char *made = plugin->compile(module, level_for(kernel), &size, problem);
  Bytes object = made ? (Bytes){arena_copy(arena, made, size), size} : (Bytes){0};
  if (made)
    native_cache_add(arena, key, object);
  free(made);
  return object;
}

const char *llvm_compile(Arena *arena, Native *native, const Kernel *kernel) {
  const char *missing;
  const LlvmPlugin *plugin = load_plugin(arena, &missing);
  if (!plugin)
    return missing;
  Arena scratch = {.budget = arena->budget};
  LlvmProblem problem;
  const void *functions = NULL;
  Bytes object = object_of(&scratch, plugin, kernel, &problem);
  LlvmCode *code =
      object.data ? plugin->link(object.data, object.size, "pz_functions", &functions, &problem)
                  : NULL;
  arena_free(&scratch);
  if (!code)
    return text_format(arena, "LLVM failed: %s", problem.text);
  *native = (Native){.functions = functions, .llvm = plugin, .llvm_code = code};
  return NULL;
}
