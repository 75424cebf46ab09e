#include "compiler/back/llvm/llvm.h"

#include <stdlib.h>

#include "compiler/back/llvm/emit_llvm.h"
#include "compiler/back/native/llvm_plugin.h"

// The optimiser's time grows faster than the code, and it cannot be stopped. In instructions:
enum { LONG_KERNEL = 20000, HUGE_KERNEL = 100000 };

// What the plug-in has made.
typedef struct {
  const LlvmPlugin *plugin;
  char *description, *object;
  LlvmCode *code;
} Made;

static void release(void *held) {
  Made *made = held;
  free(made->description);
  free(made->object);
  if (made->code)
    made->plugin->release(made->code);
}

static int level_for(const Kernel *kernel) {
  int length = 0;
  for (FunctionId id = 0; id < FUNCTIONS; id++)
    length += kernel->functions[id].length;
  return (length < LONG_KERNEL) + (length < HUGE_KERNEL);
}

// From the cache if it is there. Empty if it cannot be made.
static Bytes object_of(Arena *arena, const Host *host, Made *made, const char *module, int level,
                       LlvmProblem *problem) {
  made->description = made->plugin->describe();
  if (!made->description)
    heap_fail(arena_heap(arena));
  const char *key = text_format(arena, "%s\n%s", made->description, module);
  const ArchiveEntry *cached = native_cache_find(arena, host, key);
  if (cached)
    return cached->data;
  Bytes object = {0};
  object.data = made->object = made->plugin->compile(module, level, &object.size, problem);
  if (object.data)
    native_cache_add(arena, host, key, object);
  return object;
}

const char *llvm_compile_module(Arena *arena, Budget *budget, Native *native, const char *module,
                                int level) {
  const Host *host = budget->host;
  const char *missing = "this host has no plug-ins";
  const LlvmPlugin *plugin =
      host->load_plugin ? host->load_plugin(arena, LLVM_PLUGIN_FILE, LLVM_PLUGIN_NAME, &missing)
                        : NULL;
  if (!plugin)
    return missing;
  Made *made = heap_hold(budget->heap, sizeof *made, release);
  made->plugin = plugin;
  Arena scratch = {.budget = budget};
  LlvmProblem problem;
  const void *functions = NULL;
  Bytes object = object_of(&scratch, host, made, module, level, &problem);
  if (object.data)
    made->code = plugin->link(object.data, object.size, "pz_functions", &functions, &problem);
  arena_free(&scratch);
  if (!made->code) {
    heap_free(made);
    return text_format(arena, "LLVM failed: %s", problem.text);
  }
  *native = (Native){functions, made, true};
  return NULL;
}

const char *llvm_compile(Arena *arena, Budget *budget, Native *native, const Kernel *kernel) {
  Arena scratch = {.budget = budget};
  const char *problem =
      llvm_compile_module(arena, budget, native, emit_llvm(&scratch, kernel), level_for(kernel));
  arena_free(&scratch);
  return problem;
}
