#include "runtime/tables/state_set.h"

// Entries are fetched this many states ahead, so that their cache misses overlap.
enum { LOOKAHEAD = 16, FIRST_CAPACITY = 1024 };

// A table of fewer words than this lies in the cache. What costs there is a probe that goes on past
// the first entry, so such a table is kept emptier.
enum { SMALL_TABLE = 1 << 15 };

ALWAYS_INLINE size_t home_of(const StateSet *set, const uint64_t *state, size_t words) {
  return state_hash(state, words) >> (__builtin_clzll(set->capacity) + 1);
}

// The state's entry, or the free one where it would go. The two cases share one branch, since which
// of them it is cannot be foreseen.
ALWAYS_INLINE uint64_t *probe_from(const StateSet *set, size_t home, const uint64_t *state,
                                   size_t words) {
  for (size_t i = home;; i = (i + 1) & (set->capacity - 1)) {
    uint64_t *entry = set->entries + i * words, difference = 0, bits = 0;
    for (size_t j = 0; j < words; j++) {
      difference |= entry[j] ^ state[j];
      bits |= entry[j];
    }
    if (__builtin_expect((difference < bits ? difference : bits) == 0, true))
      return entry;
  }
}

ALWAYS_INLINE uint64_t *probe(const StateSet *set, const uint64_t *state, size_t words) {
  return probe_from(set, home_of(set, state, words), state, words);
}

static size_t capacity_for(const StateSet *set, size_t more) {
  size_t capacity = set->capacity ? set->capacity : FIRST_CAPACITY;
  while (capacity * set->words < SMALL_TABLE && 4 * (set->count + more) > capacity)
    capacity *= 4;
  while (10 * (set->count + more) > 7 * capacity)
    capacity *= 2;
  return capacity;
}

size_t state_set_bytes_for(const StateSet *set, size_t more) {
  return capacity_for(set, more) * set->words * sizeof(uint64_t);
}

// Homes are the high bits of the hash, so both tables are walked in order. The old one is first
// closed up, with no branch.
ALWAYS_INLINE void move_all(StateSet old, StateSet larger, size_t words) {
  uint64_t *end = old.entries;
  for (size_t i = 0; i < old.capacity; i++) {
    state_copy(end, old.entries + i * words, words);
    end += state_is_zero(end, words) ? 0 : words;
  }
  for (const uint64_t *state = old.entries; state < end; state += words)
    state_copy(probe(&larger, state, words), state, words);
}

bool state_set_reserve(StateSet *set, size_t more) {
  StateSet larger = *set;
  larger.capacity = capacity_for(set, more);
  if (larger.capacity == set->capacity)
    return true;
  larger.entries = budget_alloc(set->budget, state_set_bytes_for(set, more));
  if (!larger.entries)
    return false;
  if (set->words == 1)
    move_all(*set, larger, 1);
  else
    move_all(*set, larger, set->words);
  state_set_free(set);
  *set = larger;
  return true;
}

ALWAYS_INLINE size_t fetch_home(const StateSet *set, const uint64_t *state, size_t words) {
  size_t home = home_of(set, state, words);
  __builtin_prefetch(set->entries + home * words, 1);
  return home;
}

ALWAYS_INLINE size_t add_all(StateSet *shared, uint64_t *states, size_t count, size_t words) {
  StateSet set = *shared; // a copy that the stores below cannot alias
  size_t fresh = 0, homes[LOOKAHEAD];
  for (size_t i = 0; i < count && i < LOOKAHEAD; i++)
    homes[i] = fetch_home(&set, states + i * words, words);
  for (size_t i = 0; i < count; i++) {
    const uint64_t *state = states + i * words;
    uint64_t *entry = probe_from(&set, homes[i % LOOKAHEAD], state, words);
    if (i + LOOKAHEAD < count)
      homes[i % LOOKAHEAD] = fetch_home(&set, state + LOOKAHEAD * words, words);
    bool is_new = state_is_zero(entry, words);
    if (__builtin_expect(state_is_zero(state, words), false)) {
      is_new = !shared->has_zero;
      shared->has_zero = true;
    }
    state_copy(entry, state, words);
    state_copy(states + fresh * words, state, words);
    fresh += is_new;
  }
  shared->count += fresh;
  return fresh;
}

size_t state_set_add(StateSet *set, uint64_t *states, size_t count) {
  if (!state_set_reserve(set, count))
    return 0;
  return set->words == 1   ? add_all(set, states, count, 1)
         : set->words == 2 ? add_all(set, states, count, 2)
                           : add_all(set, states, count, set->words);
}

size_t state_set_find(const StateSet *set, const uint64_t *states, size_t count) {
  size_t words = set->words;
  for (size_t i = 0; i < count && set->count; i++) {
    const uint64_t *state = states + i * words;
    if (i + LOOKAHEAD < count)
      __builtin_prefetch(set->entries + home_of(set, state + LOOKAHEAD * words, words) * words);
    if (state_is_zero(state, words) ? set->has_zero
                                    : !state_is_zero(probe(set, state, words), words))
      return i;
  }
  return count;
}

// The zero state comes last, as if from one more entry.
size_t state_set_read(const StateSet *set, size_t *cursor, uint64_t *states, size_t most) {
  size_t count = 0, words = set->words;
  for (; *cursor < set->capacity && count < most; ++*cursor)
    if (!state_is_zero(set->entries + *cursor * words, words))
      state_copy(states + count++ * words, set->entries + *cursor * words, words);
  if (*cursor == set->capacity && count < most && set->has_zero) {
    for (size_t i = 0; i < words; i++)
      states[count * words + i] = 0;
    ++*cursor;
    count++;
  }
  return count;
}

void state_set_free(StateSet *set) {
  budget_free(set->budget, set->entries, set->capacity * set->words * sizeof(uint64_t));
  *set = (StateSet){.budget = set->budget, .words = set->words};
}
