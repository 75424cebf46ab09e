// Native code for a kernel: from what a built solver carries, from the cache, or newly compiled.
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

// Both return whether the code is now loaded.
bool native_load_carried(Arena *arena, const Host *host, Native *native, const char *source,
                         Archive carried);
bool native_load_cached(Arena *arena, const Host *host, Native *native, const char *source);

// Compiles, loads and caches it. Returns NULL, or what went wrong.
const char *native_compile(Arena *arena, Budget *budget, Native *native, const char *source);

// Adds code for a built solver to carry: for this processor, and for any of its family.
const char *native_add_carried(Arena *arena, Budget *budget, const char *source, Archive *carried);

// The key is all the text that the code depends on. NULL if it is not there.
const ArchiveEntry *native_cache_find(Arena *arena, const Host *host, const char *key);
void native_cache_add(Arena *arena, const Host *host, const char *key, Bytes code);

void native_unload(Native *native);

#endif
