#include "runtime/tables/state_index.h"

// While the buckets fit the cache, a sparse table saves more in collisions than it costs.
enum { FIRST_CAPACITY = 64, SMALL_CAPACITY = 1 << 17 };

ALWAYS_INLINE size_t home_of(const StateIndex *index, const uint64_t *state, size_t words) {
  return state_hash(state, words) >> (__builtin_clzll(index->capacity) + 1);
}

ALWAYS_INLINE StateId *probe_words(const StateIndex *index, const uint64_t *state, size_t words) {
  const uint64_t *states = index->states.data;
  size_t i = home_of(index, state, words);
  while (index->buckets[i] && !state_equal(states + (index->buckets[i] - 1) * words, state, words))
    i = (i + 1) & (index->capacity - 1);
  return &index->buckets[i];
}

static StateId *probe(const StateIndex *index, const uint64_t *state) {
  return index->words == 1 ? probe_words(index, state, 1) : probe_words(index, state, index->words);
}

static bool grow(StateIndex *index) {
  size_t capacity = index->capacity ? 2 * index->capacity : FIRST_CAPACITY;
  if (index->count >= NO_STATE / 2) {
    budget_stop(index->budget, STOP_TOO_LARGE,
                "there are more than two thousand million positions to keep");
    return false;
  }
  StateId *buckets = budget_alloc(index->budget, capacity * sizeof *buckets);
  if (!buckets)
    return false;
  budget_free(index->budget, index->buckets, index->capacity * sizeof *buckets);
  index->buckets = buckets;
  index->capacity = capacity;
  for (size_t id = 0; id < index->count; id++) {
    size_t i = home_of(index, state_index_get(index, id), index->words);
    while (buckets[i])
      i = (i + 1) & (capacity - 1);
    buckets[i] = (StateId)id + 1;
  }
  return true;
}

StateId state_index_add(StateIndex *index, const uint64_t *state) {
  if ((index->capacity < SMALL_CAPACITY ? 4 : 2) * index->count >= index->capacity && !grow(index))
    return NO_STATE;
  StateId *bucket = probe(index, state);
  if (*bucket)
    return *bucket - 1;
  if (!budget_grow(index->budget, &index->states,
                   (index->count + 1) * index->words * sizeof *state))
    return NO_STATE;
  state_copy((uint64_t *)index->states.data + index->count * index->words, state, index->words);
  *bucket = (StateId)++index->count;
  return *bucket - 1;
}

StateId state_index_find(const StateIndex *index, const uint64_t *state) {
  return index->count ? *probe(index, state) - 1 : NO_STATE;
}

void state_index_prefetch(const StateIndex *index, const uint64_t *state) {
  if (index->count)
    __builtin_prefetch(&index->buckets[home_of(index, state, index->words)]);
}

void state_index_free(StateIndex *index) {
  budget_free(index->budget, index->buckets, index->capacity * sizeof *index->buckets);
  budget_release(index->budget, &index->states);
  *index = (StateIndex){.budget = index->budget, .words = index->words};
}
