// What pz asks of its LLVM plug-in, pz-llvm.so.
//
// Linking LLVM would cost some 30 ms at every start, and many machines do not have it. So all that
// touches it is in the plug-in, which knows nothing of puzzles: it makes code from a module's text.
#ifndef PZ_PLUGIN_H
#define PZ_PLUGIN_H

#include <stddef.h>

typedef struct LlvmCode LlvmCode;

// Every function may be called from any thread.
typedef struct {
  // Compiles at an optimisation level from 0 to 3, and gives the address of `symbol`. Returns NULL,
  // with a message in `problem`, if it cannot.
  LlvmCode *(*compile)(const char *module, int level, const char *symbol, const void **address,
                       char *problem, size_t problem_size);
  void (*release)(LlvmCode *code);
} LlvmPlugin;

// The name under which the plug-in exports one of those. Its number is the interface's version.
#define LLVM_PLUGIN_NAME "pz_llvm_plugin_1"

#endif
