// The container of the cache's files and of a built solver.
#include "compiler/back/native/archive.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/interner.h"
#include "tests/fuzz/harness.h"

static void read_all(Harness *harness) {
  Archive archive = archive_read(&harness->arena, harness->path);
  for (int i = 0; i < archive.count; i++) {
    const ArchiveEntry *entry = archive_find(archive, archive.items[i].kind, archive.items[i].name);
    if (!entry || entry->data.data[entry->data.size] != '\0')
      abort();
  }
}

// No mutation gets past the checksum, so the input is read again with a sound trailer after it.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Harness harness;
  harness_open(&harness, data, size);
  read_all(&harness);
  uint64_t trailer[3] = {size, hash_bytes(data, size)};
  memcpy(&trailer[2], "pz-arc-1", sizeof trailer[2]);
  if (write(harness.file, trailer, sizeof trailer) != sizeof trailer)
    abort();
  read_all(&harness);
  harness_close(&harness);
  return 0;
}
