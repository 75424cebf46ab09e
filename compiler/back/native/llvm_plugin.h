// What pz asks of its LLVM plug-in, pz-llvm.so.
//
// Linking LLVM would cost some 30 ms at every start, and many machines do not have it. So all that
// touches it is in the plug-in, which knows nothing of puzzles: it makes code from a module's text.
#ifndef PZ_LLVM_PLUGIN_H
#define PZ_LLVM_PLUGIN_H

#include <stddef.h>

typedef struct LlvmCode LlvmCode;

typedef struct {
  char text[256];
} LlvmProblem;

// Every function may be called from any thread. Those that return NULL say why in `problem`.
typedef struct {
  // LLVM's version and this processor, on which the code depends. The caller frees it.
  char *(*describe)(void);

  // An object file, which the caller frees, at an optimisation level from 0 to 3.
  char *(*compile)(const char *module, int level, size_t *size, LlvmProblem *problem);

  // Loads an object file, and gives the address of `symbol`.
  LlvmCode *(*link)(const char *object, size_t size, const char *symbol, const void **address,
                    LlvmProblem *problem);
  void (*release)(LlvmCode *code);
} LlvmPlugin;

#define LLVM_PLUGIN_FILE "pz-llvm.so"

// The name under which the plug-in exports one of those. Its number is the interface's version.
#define LLVM_PLUGIN_NAME "pz_llvm_plugin_1"

#endif
