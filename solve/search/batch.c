#include "solve/search/batch.h"

static BatchEntry *find_entry(const Batch *batch, BatchRelease *release) {
  for (int i = 0; batch && i < batch->entries.count; i++)
    if (batch->entries.items[i].release == release)
      return &batch->entries.items[i];
  return NULL;
}

void *batch_find(const Batch *batch, BatchRelease *release) {
  const BatchEntry *entry = find_entry(batch, release);
  return entry ? entry->kept : NULL;
}

void batch_keep(Batch *batch, BatchRelease *release, void *kept) {
  BatchEntry *entry = find_entry(batch, release);
  if (!entry) {
    PUSH(batch->arena, batch->entries, (BatchEntry){release, kept});
    return;
  }
  if (entry->kept && entry->kept != kept)
    release(entry->kept);
  entry->kept = kept;
}

void batch_free(Batch *batch) {
  for (int i = 0; i < batch->entries.count; i++)
    if (batch->entries.items[i].kept)
      batch->entries.items[i].release(batch->entries.items[i].kept);
  batch->entries.count = 0;
}
