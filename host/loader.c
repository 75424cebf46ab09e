#include "host/loader.h"

#include <dlfcn.h>
#include <limits.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

typedef struct {
  void *start;
  size_t size;
} Mapping;

static void unmap(void *held) {
  const Mapping *mapping = held;
  if (mapping->start != MAP_FAILED)
    munmap(mapping->start, mapping->size);
}

void *loader_map_code(Heap *heap, Bytes code, const char **address) {
  Mapping *mapping = heap_hold(heap, sizeof *mapping, unmap);
  mapping->size = code.size;
  *address = mapping->start = mmap(NULL, code.size, PROT_READ | PROT_WRITE,
                                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
  if (mapping->start != MAP_FAILED &&
      mprotect(memcpy(mapping->start, code.data, code.size), code.size, PROT_READ | PROT_EXEC) == 0)
    return mapping;
  heap_free(mapping);
  return NULL;
}

// The file stays open, since the loader knows a library by its path and would mistake a new one
// for it.
typedef struct {
  int file;
  void *library;
} Code;

static void unload(void *held) {
  const Code *code = held;
  if (code->library)
    dlclose(code->library);
  if (code->file >= 0)
    close(code->file);
}

void *loader_load_code(Arena *arena, Bytes object, const char *symbol, const void **address) {
  Code *code = heap_hold(arena_heap(arena), sizeof *code, unload);
  code->file = memfd_create("pz-kernel", MFD_CLOEXEC);
  if (code->file >= 0 && file_write_all(code->file, object))
    code->library =
        dlopen(text_format(arena, "/proc/self/fd/%d", code->file), RTLD_NOW | RTLD_LOCAL);
  *address = code->library ? dlsym(code->library, symbol) : NULL;
  if (*address)
    return code;
  heap_free(code);
  return NULL;
}

// A solver may lie in a folder that others can write to, so a plug-in must belong to the user or to
// whoever owns the program.
const void *loader_load_plugin(Arena *arena, const char *library, const char *symbol,
                               const char **problem) {
  static const char *const places[] = {"", "/../lib/pz"};
  char own[PATH_MAX] = {0};
  struct stat program, plugin;
  *problem = text_format(arena, "the plug-in %s is not installed", library);
  if (readlink("/proc/self/exe", own, sizeof own - 1) <= 0 || stat(own, &program) != 0)
    return NULL;
  for (int i = 0; i < COUNT_OF(places); i++) {
    const char *path =
        text_format(arena, "%.*s%s/%s", (int)(strrchr(own, '/') - own), own, places[i], library);
    if (lstat(path, &plugin) != 0 ||
        (plugin.st_uid != program.st_uid && plugin.st_uid != geteuid()))
      continue;
    void *loaded = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    const void *found = loaded ? dlsym(loaded, symbol) : NULL;
    if (found)
      return found;
    *problem = text_format(arena, "the plug-in %s cannot be loaded: %s", library, dlerror());
  }
  return NULL;
}
