// The tables of bounds that are in memory, where every thread can read the one copy.
//
// Whoever first asks for a table makes it, and the others wait or do something else meanwhile. A
// table goes when its last user does. Thread-safe.
#ifndef PZ_SHELF_H
#define PZ_SHELF_H

#include <pthread.h>

#include "base/source.h"

typedef enum { TABLE_IN_THE_MAKING, TABLE_READY, TABLE_ABANDONED } TableState;

typedef struct BoundTable {
  char *block; // as in its file: a header, the key and the entries
  size_t bytes;
  Bytes key; // within the block
  _Atomic TableState state;
  int users;
  struct BoundTable *next;
} BoundTable;

// Start it as EMPTY_SHELF.
typedef struct Shelf {
  pthread_mutex_t lock;
  BoundTable *first;
} Shelf;

#define EMPTY_SHELF ((Shelf){PTHREAD_MUTEX_INITIALIZER, NULL})

// TABLE_ABANDONED if there is no such table.
TableState shelf_state_of(Shelf *shelf, Bytes key);

// Makes the caller a user of the table. If there is none, it adds one of `bytes` zeros with the key
// at `key_at`, and sets `is_new`: the caller must then give it another state. NULL if memory fails.
BoundTable *shelf_take(Shelf *shelf, Bytes key, size_t key_at, size_t bytes, bool *is_new);
void shelf_put_back(Shelf *shelf, BoundTable *table);

#endif
