// A priority queue for Dijkstra's algorithm, whose keys are vectors compared in order.
//
// A key equal to the last one taken, or no less than all before it, goes to a
// plain first-in first-out list. With costs of 0 and 1 that is every key, and
// the heap behind the lists stays empty.
#ifndef PZ_QUEUE_H
#define PZ_QUEUE_H

#include "runtime/tables/state_index.h"

// An entry is its key, then the state.
typedef struct {
  Growable entries;
  size_t head, tail;
} QueueLane;

// Start it with the first two members.
typedef struct {
  Budget *budget;
  size_t key_words;
  QueueLane now, later, heap;
  Growable taken;
} Queue;

int queue_compare_keys(const int64_t *a, const int64_t *b, size_t words);

// Returns false if the budget is spent.
bool queue_push(Queue *queue, const int64_t *key, StateId state);

// The least entry; NO_STATE if there is none. Its key lasts until the next call of this.
StateId queue_pop(Queue *queue, const int64_t **key);

void queue_free(Queue *queue);

#endif
