#include "compiler/bounds/store.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

#include "compiler/base/file.h"
#include "compiler/native/native.h"
#include "runtime/tables/state.h"

enum { WORTH_CACHING = 50000000, POLL_NANOSECONDS = 5000000 };

static const char FORMAT[16] = "pz table 1";

typedef struct {
  char format[sizeof FORMAT];
  uint64_t key_bytes, checksum;
} Header;

static Stored *table_at(const Store *store, size_t i) { return (Stored *)store->tables.data + i; }

static size_t bytes_kept(const Store *store) {
  size_t bytes = store->tables.bytes;
  for (size_t i = 0; i < store->count; i++)
    bytes += table_at(store, i)->bytes;
  return bytes;
}

static void drop_unused(Store *store, bool all) {
  size_t kept = 0;
  for (size_t i = 0; i < store->count; i++) {
    Stored table = *table_at(store, i);
    if (all || !table.is_used)
      budget_free(store->budget, table.block, table.bytes);
    else
      *table_at(store, kept++) = (Stored){table.block, table.bytes, false};
  }
  store->count = kept;
  if (!kept)
    budget_release(store->budget, &store->tables);
}

// Between two instances the tables are on nobody's account.
static void drop_all(Store *store) {
  Budget nobody = budget_start(0, SIZE_MAX);
  budget_charge(store->budget = &nobody, bytes_kept(store));
  drop_unused(store, true);
  store->budget = NULL;
}

void store_open(Store *store, Budget *budget) {
  if (!budget_affords(budget, 2 * bytes_kept(store)))
    drop_all(store);
  store->budget = budget;
  store->loaded = 0;
  budget_charge(budget, bytes_kept(store));
}

void store_close(Store *store, bool keep) {
  if (!store->budget) {
    drop_all(store);
    return;
  }
  drop_unused(store, !keep);
  budget_refund(store->budget, bytes_kept(store));
  store->budget = NULL;
}

static bool is_for(const char *block, Bytes key) {
  const Header *header = (const Header *)block;
  return header->key_bytes == key.size && memcmp(header + 1, key.data, key.size) == 0;
}

static Stored *find(const Store *store, Bytes key) {
  for (size_t i = 0; i < store->count; i++)
    if (is_for(table_at(store, i)->block, key))
      return table_at(store, i);
  return NULL;
}

bool store_has(const Store *store, const Abstraction *abstraction) {
  return find(store, abstraction->key);
}

static uint64_t checksum_of(Stored table) {
  return state_hash((const uint64_t *)(table.block + sizeof(Header)),
                    (table.bytes - sizeof(Header)) / sizeof(uint64_t));
}

// NULL if the table is not worth a file, or there is no cache.
static const char *path_of(Arena *arena, const Abstraction *abstraction) {
  const char *folder =
      abstraction->effort < WORTH_CACHING ? NULL : native_cache_folder(arena, true);
  return folder ? text_format(arena, "%s/%016" PRIx64 ".table", folder,
                              hash_bytes(abstraction->key.data, abstraction->key.size))
                : NULL;
}

static bool load(const char *path, Bytes key, Stored table) {
  FILE *file = path ? fopen(path, "rb") : NULL;
  if (!file)
    return false;
  bool is_whole = fread(table.block, 1, table.bytes, file) == table.bytes;
  fclose(file);
  const Header *header = (const Header *)table.block;
  return is_whole && memcmp(header->format, FORMAT, sizeof FORMAT) == 0 &&
         is_for(table.block, key) && header->checksum == checksum_of(table);
}

// A cache that cannot be written only costs time.
static bool build(Arena *arena, Store *store, const Abstraction *abstraction, Stored table,
                  const char *path) {
  Header *header = (Header *)table.block;
  memset(table.block + table.bytes - sizeof(uint64_t), 0, sizeof(uint64_t));
  memcpy(header->format, FORMAT, sizeof FORMAT);
  header->key_bytes = abstraction->key.size;
  memcpy(header + 1, abstraction->key.data, abstraction->key.size);
  const Pattern *pattern = &abstraction->pattern;
  if (!(gap_pattern_suits(pattern) ? gap_pattern_solve : pattern_solve)(
          pattern, store->budget, (uint8_t *)(header + 1) + header->key_bytes))
    return false;

  if (path) {
    header->checksum = checksum_of(table);
    file_replace(arena, path, (Bytes){table.block, table.bytes}, 0600);
  }
  return true;
}

// The lock only saves work, so whoever cannot have one goes on without. Returns false if the table
// is another's to make and the caller will not wait, or the budget is spent.
static bool take_lock(Budget *budget, int lock, bool waits) {
  while (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    if (!waits || budget_spent(budget))
      return false;
    nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
  }
  return true;
}

static bool fill(Store *store, const Abstraction *abstraction, Stored table, bool waits) {
  Arena scratch = {0};
  const char *path = path_of(&scratch, abstraction),
             *lock_path = path ? text_format(&scratch, "%s.lock", path) : NULL;
  int lock = path ? open(lock_path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600) : -1;
  bool is_mine = take_lock(store->budget, lock, waits),
       is_loaded = is_mine && load(path, abstraction->key, table),
       is_ready = is_loaded || (is_mine && build(&scratch, store, abstraction, table, path));
  store->loaded += is_loaded;
  if (lock >= 0 && is_mine)
    unlink(lock_path);
  if (lock >= 0)
    close(lock);
  arena_free(&scratch);
  return is_ready;
}

static Stored *add(Store *store, const Abstraction *abstraction, bool waits) {
  size_t bytes =
      sizeof(Header) + abstraction->key.size + pattern_table_bytes(&abstraction->pattern);
  Stored table = {.bytes = (bytes + sizeof(uint64_t) - 1) / sizeof(uint64_t) * sizeof(uint64_t)};
  if (store->budget->stop_reason ||
      !budget_grow(store->budget, &store->tables, (store->count + 1) * sizeof table) ||
      !(table.block = budget_alloc(store->budget, table.bytes)))
    return NULL;
  if (!fill(store, abstraction, table, waits)) {
    budget_free(store->budget, table.block, table.bytes);
    return NULL;
  }
  *table_at(store, store->count) = table;
  return table_at(store, store->count++);
}

void store_prepare(Store *store, const Abstraction *abstraction) {
  if (!find(store, abstraction->key))
    add(store, abstraction, false);
}

const uint8_t *store_get(Store *store, const Abstraction *abstraction) {
  Stored *table = find(store, abstraction->key);
  if (!table && !(table = add(store, abstraction, true)))
    return NULL;
  table->is_used = true;
  return (const uint8_t *)table->block + sizeof(Header) + abstraction->key.size;
}
