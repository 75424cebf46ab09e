#include <stdlib.h>
#include <sys/mman.h>

#include "compiler/back/native/llvm_plugin.h"
#include "host/loader.h"
#include "tests/unit/unit.h"

enum { PAGE = 4096, PLUGS = 1 << 14 };

static void *reserve(size_t bytes) {
  void *memory = mmap(NULL, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  assert_ptr_not_equal(memory, MAP_FAILED);
  return memory;
}

// The linker maps code and tables apart. Here one page is free on one side of a large table.
TEST(llvm_code_finds_its_tables_however_far_away) {
  static const char module[] =
      "@table = internal constant [3 x i64] [i64 11, i64 23, i64 7]\n"
      "define i64 @look_up(i64 %i) {\n"
      "  %place = getelementptr [3 x i64], [3 x i64]* @table, i64 0, i64 %i\n"
      "  %value = load i64, i64* %place\n"
      "  ret i64 %value\n"
      "}\n";
  const size_t gulf_bytes = (size_t)8 << 30;
  const char *missing;
  const LlvmPlugin *plugin = loader_load_plugin(arena, "pz-llvm.so", LLVM_PLUGIN_NAME, &missing);
  if (!plugin) {
    skip();
    return;
  }
  LlvmProblem problem;
  size_t size;
  char *object = plugin->compile(module, 2, &size, &problem);
  assert_non_null(object);
  void **plugs = NEW_ARRAY(arena, void *, PLUGS);
  void *hole = reserve(PAGE), *gulf = reserve(gulf_bytes);
  for (int i = 0; i < PLUGS; i++)
    plugs[i] = reserve(PAGE);
  munmap(hole, PAGE);
  union {
    const void *address;
    int64_t (*call)(int64_t);
  } look_up;
  LlvmCode *code = plugin->link(object, size, "look_up", &look_up.address, &problem);
  assert_non_null(code);
  assert_int_equal(look_up.call(1), 23);
  plugin->release(code);
  free(object);
  munmap(gulf, gulf_bytes);
  for (int i = 0; i < PLUGS; i++)
    munmap(plugs[i], PAGE);
}
