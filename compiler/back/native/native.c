#include "compiler/back/native/native.h"

#include <dlfcn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/file.h"
#include "compiler/back/native/cache.h"
#include "compiler/back/native/cc.h"

static const char *key_of(Arena *arena, const char *source, const char *flags) {
  struct utsname system = {0};
  uname(&system);
  return text_format(arena, "%s %s\n%s", system.machine, flags, source);
}

// The file stays open, since the loader knows a library by its path and would mistake a new one
// for it.
static bool load(Arena *arena, Native *native, const ArchiveEntry *entry) {
  int file = entry ? memfd_create("pz-kernel", MFD_CLOEXEC) : -1;
  if (file < 0)
    return false;
  void *library = file_write_all(file, entry->data)
                      ? dlopen(text_format(arena, "/proc/self/fd/%d", file), RTLD_NOW | RTLD_LOCAL)
                      : NULL;
  if (!library) {
    close(file);
    return false;
  }
  *native = (Native){.functions = dlsym(library, "pz_functions"), .library = library, .file = file};
  if (!native->functions)
    native_unload(native);
  return native->functions;
}

void native_unload(Native *native) {
  if (native->library) {
    dlclose(native->library);
    close(native->file);
  }
  if (native->llvm)
    native->llvm->release(native->llvm_code);
  *native = (Native){0};
}

bool native_load_carried(Arena *arena, Native *native, const char *source, Archive carried) {
  return load(arena, native,
              archive_find(carried, ENTRY_KERNEL, key_of(arena, source, cc_host_flags()))) ||
         load(arena, native, archive_find(carried, ENTRY_KERNEL, key_of(arena, source, "")));
}

const ArchiveEntry *native_cache_find(Arena *arena, const char *key) {
  const char *path = cache_path(arena, (Bytes){key, strlen(key)}, CACHE_KERNEL, false);
  const ArchiveEntry *entry =
      path ? archive_find(archive_read(arena, path), ENTRY_KERNEL, key) : NULL;
  if (entry)
    cache_note_use(path);
  return entry;
}

void native_cache_add(Arena *arena, const char *key, Bytes code) {
  const char *path = cache_path(arena, (Bytes){key, strlen(key)}, CACHE_KERNEL, true);
  if (path)
    cache_write(arena, path,
                archive_bytes(arena, (Archive){&(ArchiveEntry){ENTRY_KERNEL, key, code}, 1, 1}));
}

bool native_load_cached(Arena *arena, Native *native, const char *source) {
  return load(arena, native, native_cache_find(arena, key_of(arena, source, cc_host_flags())));
}

const char *native_compile(Arena *arena, Budget *budget, Native *native, const char *source) {
  ArchiveEntry entry = {ENTRY_KERNEL, key_of(arena, source, cc_host_flags()), {0}};
  const char *problem = cc_compile(arena, budget, source, cc_host_flags(), &entry.data);
  if (problem || !load(arena, native, &entry))
    return problem ? problem : "the compiled kernel cannot be loaded";
  native_cache_add(arena, entry.name, entry.data);
  return NULL;
}

const char *native_add_carried(Arena *arena, Budget *budget, const char *source, Archive *carried) {
  const char *flags[] = {cc_host_flags(), ""};
  for (int i = 0; i < COUNT_OF(flags); i++) {
    ArchiveEntry entry = {ENTRY_KERNEL, key_of(arena, source, flags[i]), {0}};
    if (archive_find(*carried, ENTRY_KERNEL, entry.name))
      continue;
    const char *problem = cc_compile(arena, budget, source, flags[i], &entry.data);
    if (problem)
      return problem;
    PUSH(arena, *carried, entry);
  }
  return NULL;
}
