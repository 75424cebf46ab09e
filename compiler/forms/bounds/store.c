#include "compiler/forms/bounds/store.h"

#include <string.h>

#include "compiler/forms/bounds/table.h"

enum { WORTH_A_THREAD = 5000000, MOST_BUILDERS = 16 };

typedef struct {
  BoundTable *table;
  bool is_used; // by the instance in hand
} Held;

static Held *held_at(const Store *store, size_t i) { return (Held *)store->tables.data + i; }

static size_t bytes_kept(const Store *store) {
  size_t bytes = store->tables.bytes;
  for (size_t i = 0; i < store->count; i++)
    bytes += held_at(store, i)->table->bytes;
  return bytes;
}

static void drop_unused(Store *store, bool all) {
  size_t kept = 0;
  for (size_t i = 0; i < store->count; i++) {
    Held held = *held_at(store, i);
    if (all || !held.is_used) {
      budget_refund(store->budget, held.table->bytes);
      shelf_put_back(store->shelf, held.table);
    } else {
      *held_at(store, kept++) = (Held){held.table, false};
    }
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

static Held *find(const Store *store, Bytes key) {
  for (size_t i = 0; i < store->count; i++) {
    Bytes known = held_at(store, i)->table->key;
    if (known.size == key.size && memcmp(known.data, key.data, key.size) == 0)
      return held_at(store, i);
  }
  return NULL;
}

bool store_has(const Store *store, const Abstraction *abstraction) {
  return shelf_state_of(store->shelf, abstraction->key) != TABLE_ABANDONED;
}

bool store_awaits(const Store *store, const Abstraction *abstraction) {
  return shelf_state_of(store->shelf, abstraction->key) == TABLE_IN_THE_MAKING;
}

// NULL if the table is not to be had just now.
static BoundTable *try_to_take(Store *store, const Abstraction *abstraction, bool waits) {
  bool is_new;
  BoundTable *table = table_take(store->shelf, abstraction, &is_new);
  if (!table) {
    budget_stop(store->budget, STOP_MEMORY, NULL);
    return NULL;
  }
  if (is_new) {
    TableOrigin origin = table_fill(table, abstraction, store->budget, waits);
    store->loaded += origin == TABLE_LOADED;
    table->state = origin == TABLE_NOT_FILLED ? TABLE_ABANDONED : TABLE_READY;
  }
  if (table->state == TABLE_READY)
    return table;
  shelf_put_back(store->shelf, table);
  return NULL;
}

static Held *hold(Store *store, const Abstraction *abstraction, bool waits) {
  Budget *budget = store->budget;
  Held *held = find(store, abstraction->key);
  if (held || budget->stop ||
      !budget_grow(budget, &store->tables, (store->count + 1) * sizeof(Held)))
    return held;
  BoundTable *table = NULL;
  if (budget_charge(budget, table_bytes(abstraction)))
    while (!(table = try_to_take(store, abstraction, waits)) && waits && table_wait(budget))
      ;
  if (!table) {
    budget_refund(budget, table_bytes(abstraction));
    return NULL;
  }
  *held_at(store, store->count) = (Held){table, false};
  return held_at(store, store->count++);
}

// It has a share of the memory. If that is too little, the table is left to the search itself.
typedef struct {
  pthread_t thread;
  Abstractions wanted;
  Budget budget;
  Store store;
} Builder;

static void *build_some(void *context) {
  Builder *builder = context;
  for (int i = 0; i < builder->wanted.count; i++)
    if (!store_has(&builder->store, &builder->wanted.items[i]))
      hold(&builder->store, &builder->wanted.items[i], false);
  return NULL;
}

// Returns how many were at work. Their tables stay on the shelf until their stores are closed.
static int build_side_by_side(const Store *store, Abstractions wanted, Builder *builders) {
  int count = 0, started = 1;
  for (int i = 0; i < wanted.count && count < store->threads && count < MOST_BUILDERS; i++)
    count += wanted.items[i].effort >= WORTH_A_THREAD && !store_has(store, &wanted.items[i]);
  if (count < 2)
    return 0;
  for (int i = 0; i < count; i++) {
    builders[i] = (Builder){.wanted = wanted,
                            .budget = budget_share(store->budget, count),
                            .store = {.shelf = store->shelf, .budget = &builders[i].budget}};
  }
  while (started < count &&
         pthread_create(&builders[started].thread, NULL, build_some, &builders[started]) == 0)
    started++;
  build_some(&builders[0]);
  for (int i = 1; i < started; i++)
    pthread_join(builders[i].thread, NULL);
  return started;
}

void store_prepare(Store *store, Abstractions wanted) {
  Builder builders[MOST_BUILDERS];
  int count = build_side_by_side(store, wanted, builders);
  for (int i = 0; i < wanted.count; i++)
    hold(store, &wanted.items[i], false);
  for (int i = 0; i < count; i++) {
    store->loaded += builders[i].store.loaded;
    store_close(&builders[i].store, false);
  }
}

const uint8_t *store_get(Store *store, const Abstraction *abstraction) {
  Held *held = hold(store, abstraction, true);
  if (!held)
    return NULL;
  held->is_used = true;
  return table_entries(held->table);
}
