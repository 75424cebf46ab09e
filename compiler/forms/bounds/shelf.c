#include "compiler/forms/bounds/shelf.h"

#include <string.h>

static BoundTable *find(const Shelf *shelf, Bytes key) {
  BoundTable *table = shelf->first;
  while (table && (table->state == TABLE_ABANDONED || table->key.size != key.size ||
                   memcmp(table->key.data, key.data, key.size) != 0))
    table = table->next;
  return table;
}

TableState shelf_state_of(Shelf *shelf, Bytes key) {
  pthread_mutex_lock(&shelf->lock);
  const BoundTable *table = find(shelf, key);
  TableState state = table ? table->state : TABLE_ABANDONED;
  pthread_mutex_unlock(&shelf->lock);
  return state;
}

// Each user answers for the memory to its own budget and heap, so the shelf has neither.
static BoundTable *add(Shelf *shelf, Bytes key, size_t key_at, size_t bytes) {
  BoundTable *table = heap_try(NULL, sizeof *table, false);
  char *block = table ? heap_try_table(NULL, bytes) : NULL;
  if (!block) {
    heap_free(table);
    return NULL;
  }
  memcpy(block + key_at, key.data, key.size);
  *table = (BoundTable){block, bytes, {block + key_at, key.size}, .next = shelf->first};
  return shelf->first = table;
}

BoundTable *shelf_take(Shelf *shelf, Bytes key, size_t key_at, size_t bytes, bool *is_new) {
  pthread_mutex_lock(&shelf->lock);
  BoundTable *table = find(shelf, key);
  *is_new = !table;
  if (table || (table = add(shelf, key, key_at, bytes)))
    table->users++;
  pthread_mutex_unlock(&shelf->lock);
  return table;
}

void shelf_put_back(Shelf *shelf, BoundTable *table) {
  pthread_mutex_lock(&shelf->lock);
  if (--table->users == 0) {
    BoundTable **link = &shelf->first;
    while (*link != table)
      link = &(*link)->next;
    *link = table->next;
    heap_free(table->block);
    heap_free(table);
  }
  pthread_mutex_unlock(&shelf->lock);
}
