#include "host/free_memory.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "tests/unit/unit.h"

static void put(Arena *arena, const char *root, const char *name, const char *text) {
  const char *path = text_format(arena, "%s/%s", root, name);
  for (const char *slash = path + strlen(root); slash; slash = strchr(slash + 1, '/'))
    mkdir(arena_string(arena, path, (size_t)(slash - path)), 0700);
  assert_null(file_replace(arena, path, (Bytes){text, strlen(text)}, 0600));
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)status;
  (void)kind;
  (void)place;
  return remove(path);
}

TEST(free_memory_follows_the_own_control_group_and_its_ancestors) {
  char root[] = "/tmp/pz-groups-XXXXXX";
  assert_non_null(mkdtemp(root));
  put(arena, root, "meminfo", "MemTotal: 99 kB\nMemAvailable:   9 kB\n");
  assert_int_equal(free_memory_bytes(root), 9216);

  put(arena, root, "self/cgroup", "5:cpu:/other\n4:blkio,memory:/box/job\n0::/slice/job:1/step\n");
  put(arena, root, "self/mountinfo",
      text_format(arena,
                  "1 0 8:1 / / rw - ext4 /dev/sda rw\n"
                  "2 1 0:2 / %s/v\\0402 rw shared:4 - cgroup2 cgroup2 rw\n"
                  "3 1 0:3 / %s/cpu rw - cgroup cgroup rw,cpu\n"
                  "4 1 0:4 /box %s/v1 rw - cgroup cgroup rw,blkio,memory\n",
                  root, root, root));
  put(arena, root, "v 2/slice/job:1/step/memory.max", "max\n");
  put(arena, root, "v 2/slice/sibling/memory.max", "1\n");
  put(arena, root, "cpu/box/job/memory.limit_in_bytes", "1\n");
  assert_int_equal(free_memory_bytes(root), 9216);

  const char *const limits[] = {"v 2/memory.max",
                                "v 2/slice/job:1/step/memory.max",
                                "v 2/slice/memory.max",
                                "v 2/slice/job:1/memory.high",
                                "v1/job/memory.limit_in_bytes",
                                "v1/memory.limit_in_bytes"};
  for (int i = 0; i < COUNT_OF(limits); i++) {
    put(arena, root, limits[i], text_format(arena, "%d\n", 8000 - i));
    assert_int_equal(free_memory_bytes(root), 8000 - i);
  }
  assert_int_equal(nftw(root, remove_one, 8, FTW_DEPTH), 0);
}
