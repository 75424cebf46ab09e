#include "compiler/llvm/llvm.h"

#include <dlfcn.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "compiler/llvm/emit_llvm.h"

// The optimiser's time grows faster than the code, and it cannot be stopped. In instructions:
enum { LONG_KERNEL = 20000, HUGE_KERNEL = 100000 };

// From the program's folder: where it is built, and where it is installed.
static const char *const PLACES[] = {"/pz-llvm.so", "/../lib/pz/pz-llvm.so"};

// A solver may lie in a folder that others can write to, so the plug-in must belong to the user or
// to whoever owns the program. It stays loaded, since LLVM cannot be unloaded.
static const LlvmPlugin *load_plugin(Arena *arena, const char **problem) {
  char folder[PATH_MAX] = {0};
  struct stat program, plugin;
  *problem = "the LLVM plug-in, pz-llvm.so, is not installed";
  if (readlink("/proc/self/exe", folder, sizeof folder - 1) <= 0 || stat(folder, &program) != 0)
    return NULL;
  for (int i = 0; i < COUNT_OF(PLACES); i++) {
    const char *path =
        text_format(arena, "%.*s%s", (int)(strrchr(folder, '/') - folder), folder, PLACES[i]);
    if (lstat(path, &plugin) != 0 ||
        (plugin.st_uid != program.st_uid && plugin.st_uid != geteuid()))
      continue;
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    const LlvmPlugin *found = library ? dlsym(library, LLVM_PLUGIN_NAME) : NULL;
    if (found)
      return found;
    *problem = text_format(arena, "the LLVM plug-in cannot be loaded: %s", dlerror());
  }
  return NULL;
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
