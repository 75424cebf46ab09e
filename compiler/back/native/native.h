// A kernel as the C compiler makes it: from the cache, or newly compiled.
//
// Code is found by its whole C text, never by a hash alone.
#ifndef PZ_NATIVE_H
#define PZ_NATIVE_H

#include "base/host.h"
#include "compiler/back/native/archive.h"
#include "runtime/machine/kernel.h"

// Start it as all zeros.
typedef struct {
  NativeFunction *const *functions; // NULL until it is loaded
  void *code;                       // a block that holds it
  bool is_from_llvm;
} Native;

// Returns whether the code is now loaded.
bool native_load_cached(Arena *arena, const Host *host, Native *native, const char *source);

// Compiles, loads and caches it. Returns NULL, or what went wrong.
const char *native_compile(Arena *arena, Budget *budget, Native *native, const char *source);

// The key is all the text that the code depends on. NULL if it is not there.
const ArchiveEntry *native_cache_find(Arena *arena, const Host *host, const char *key);
void native_cache_add(Arena *arena, const Host *host, const char *key, Bytes code);

void native_unload(Native *native);

#endif
