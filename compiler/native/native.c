#include "compiler/native/native.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "compiler/base/file.h"
#include "compiler/base/interner.h"
#include "compiler/native/cc.h"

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

static const char *cache_folder(Arena *arena) {
  static const char *const places[][2] = {
      {"PZ_CACHE", ""}, {"XDG_CACHE_HOME", "/pz"}, {"HOME", "/.cache/pz"}};
  for (int i = 0; i < COUNT_OF(places); i++) {
    const char *base = getenv(places[i][0]);
    if (base && *base)
      return text_format(arena, "%s%s", base, places[i][1]);
  }
  return NULL;
}

static void make_folders(Arena *arena, const char *path) {
  for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/'))
    mkdir(arena_string(arena, path, (size_t)(slash - path)), 0700);
  mkdir(path, 0700);
}

const char *native_cache_folder(Arena *arena, bool create) {
  const char *folder = cache_folder(arena);
  if (folder && create)
    make_folders(arena, folder);
  struct stat status;
  if (!folder || stat(folder, &status) != 0 || status.st_uid != geteuid() ||
      status.st_mode & (S_IWGRP | S_IWOTH))
    return NULL;
  return folder;
}

static const char *cache_path(Arena *arena, const char *key, bool create) {
  const char *folder = native_cache_folder(arena, create);
  return folder
             ? text_format(arena, "%s/%016" PRIx64 ".kernel", folder, hash_bytes(key, strlen(key)))
             : NULL;
}

const ArchiveEntry *native_cache_find(Arena *arena, const char *key) {
  const char *path = cache_path(arena, key, false);
  return path ? archive_find(archive_read(arena, path), ENTRY_KERNEL, key) : NULL;
}

// A cache that cannot be written only costs time.
void native_cache_add(Arena *arena, const char *key, Bytes code) {
  const char *path = cache_path(arena, key, true);
  if (path)
    archive_write(arena, path, (Bytes){0},
                  (Archive){&(ArchiveEntry){ENTRY_KERNEL, key, code}, 1, 1}, 0600);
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
