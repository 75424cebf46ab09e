#include "compiler/back/native/native.h"

#include <string.h>
#include <sys/utsname.h>

// For the instructions that this processor has beyond the baseline. They are named one by one, so
// that code can be matched to the machines that can run it.
static const char *processor_flags(void) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("popcnt") && __builtin_cpu_supports("bmi") &&
      __builtin_cpu_supports("bmi2"))
    return "-mpopcnt -mbmi -mbmi2";
#endif
  return "";
}

static const char *key_of(Arena *arena, const char *source) {
  struct utsname system = {0};
  uname(&system);
  return text_format(arena, "%s %s\n%s", system.machine, processor_flags(), source);
}

static bool load(Arena *arena, const Host *host, Native *native, const ArchiveEntry *entry) {
  const void *functions = NULL;
  void *code = entry && host->load_code
                   ? host->load_code(arena, entry->data, "pz_functions", &functions)
                   : NULL;
  *native = (Native){functions, code, false};
  return code;
}

void native_unload(Native *native) {
  heap_free(native->code);
  *native = (Native){0};
}

static const char *path_of(Arena *arena, const Host *host, const char *key, bool creates_folder) {
  return host->cache_path
             ? host->cache_path(arena, (Bytes){key, strlen(key)}, CACHE_KERNEL, creates_folder)
             : NULL;
}

const ArchiveEntry *native_cache_find(Arena *arena, const Host *host, const char *key) {
  const char *path = path_of(arena, host, key, false);
  const ArchiveEntry *entry =
      path ? archive_find(archive_read(arena, path), ENTRY_KERNEL, key) : NULL;
  if (entry)
    host->cache_note_use(path);
  return entry;
}

void native_cache_add(Arena *arena, const Host *host, const char *key, Bytes code) {
  const char *path = path_of(arena, host, key, true);
  if (path)
    host->cache_write(
        arena, path,
        archive_bytes(arena, (Archive){&(ArchiveEntry){ENTRY_KERNEL, key, code}, 1, 1}));
}

bool native_load_cached(Arena *arena, const Host *host, Native *native, const char *source) {
  return load(arena, host, native, native_cache_find(arena, host, key_of(arena, source)));
}

const char *native_compile(Arena *arena, Budget *budget, Native *native, const char *source) {
  ArchiveEntry entry = {ENTRY_KERNEL, key_of(arena, source), {0}};
  const char *problem =
      budget->host->compile
          ? budget->host->compile(arena, budget, source, processor_flags(), &entry.data)
          : "this host has no C compiler";
  if (problem || !load(arena, budget->host, native, &entry))
    return problem ? problem : "the compiled kernel cannot be loaded";
  native_cache_add(arena, budget->host, entry.name, entry.data);
  return NULL;
}
