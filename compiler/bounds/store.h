// The tables of bounds that have been made: in memory for a batch, and on disk for later runs.
//
// A table is found by the whole key of its abstraction. One that was costly is also
// written to the cache, with a version and a checksum; a file that fails either is built anew.
#ifndef PZ_STORE_H
#define PZ_STORE_H

#include "compiler/bounds/abstraction.h"

typedef struct {
  char *block; // as in its file: a header, the key and the table
  size_t bytes;
  bool is_used; // by the instance in hand
} Stored;

// Start it as all zeros.
typedef struct {
  Budget *budget; // of the instance in hand, which is charged for all the tables
  Growable tables;
  size_t count;
  int loaded; // from the cache, for the instance in hand
} Store;

// Takes the store into use for one instance. What the budget cannot afford is dropped.
void store_open(Store *store, Budget *budget);

// Ends that use. With `keep`, the tables that the instance used stay for the next.
void store_close(Store *store, bool keep);

bool store_has(const Store *store, const Abstraction *abstraction);

// Makes the table, unless another thread or process is making it just now.
void store_prepare(Store *store, const Abstraction *abstraction);

// The same, but it waits for such a one. NULL if the budget is spent.
const uint8_t *store_get(Store *store, const Abstraction *abstraction);

#endif
