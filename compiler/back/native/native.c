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

static const char *key_of(Arena *arena, const char *source, const char *flags) {
  struct utsname system = {0};
  uname(&system);
  return text_format(arena, "%s %s\n%s", system.machine, flags, source);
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

bool native_load_carried(Arena *arena, const Host *host, Native *native, const char *source,
                         Archive carried) {
  return load(arena, host, native,
              archive_find(carried, ENTRY_KERNEL, key_of(arena, source, processor_flags()))) ||
         load(arena, host, native, archive_find(carried, ENTRY_KERNEL, key_of(arena, source, "")));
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
  return load(arena, host, native,
              native_cache_find(arena, host, key_of(arena, source, processor_flags())));
}

static const char *compile(Arena *arena, Budget *budget, const char *source, const char *flags,
                           Bytes *object) {
  return budget->host->compile ? budget->host->compile(arena, budget, source, flags, object)
                               : "this host has no C compiler";
}

const char *native_compile(Arena *arena, Budget *budget, Native *native, const char *source) {
  ArchiveEntry entry = {ENTRY_KERNEL, key_of(arena, source, processor_flags()), {0}};
  const char *problem = compile(arena, budget, source, processor_flags(), &entry.data);
  if (problem || !load(arena, budget->host, native, &entry))
    return problem ? problem : "the compiled kernel cannot be loaded";
  native_cache_add(arena, budget->host, entry.name, entry.data);
  return NULL;
}

const char *native_add_carried(Arena *arena, Budget *budget, const char *source, Archive *carried) {
  const char *flags[] = {processor_flags(), ""};
  for (int i = 0; i < COUNT_OF(flags); i++) {
    ArchiveEntry entry = {ENTRY_KERNEL, key_of(arena, source, flags[i]), {0}};
    if (archive_find(*carried, ENTRY_KERNEL, entry.name))
      continue;
    const char *problem = compile(arena, budget, source, flags[i], &entry.data);
    if (problem)
      return problem;
    PUSH(arena, *carried, entry);
  }
  return NULL;
}
