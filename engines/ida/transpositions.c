#include "engines/ida/transpositions.h"

enum {
  FEWEST_BITS = 10,
  MOST_BITS = 22,
  BITS_AT_A_TIME = 2,
  VISITS_TO_FILL = 32,
  PART_OF_MEMORY = 8
};

// An entry is a state and its merit: how cheap it was, and then the round in which it may stand for
// its equals. An empty one has the least merit.
enum { ROUND_BITS = 32 };

static size_t bytes_for(const Transpositions *table, unsigned bits) {
  return 2 * (table->words + 1) * sizeof(uint64_t) << bits;
}

ALWAYS_INLINE uint64_t *bucket_of(const Transpositions *table, const uint64_t *state,
                                  size_t words) {
  return table->buckets + (state_hash(state, words) >> (64 - table->bits)) * 2 * (words + 1);
}

// Returns the merit that the state had; 0 if it was not there.
ALWAYS_INLINE uint64_t enter(const Transpositions *table, const uint64_t *state, uint64_t merit,
                             size_t words) {
  uint64_t *first = bucket_of(table, state, words), *second = first + words + 1;
  bool is_first = state_equal(first, state, words), is_second = state_equal(second, state, words),
       takes_first = is_first | (!is_second & (merit >= first[words]));
  uint64_t *entry = first + !takes_first * (words + 1),
           known = entry[words] & -(uint64_t)(is_first | is_second);
  state_copy(entry, state, words);
  entry[words] = known > merit ? known : merit;
  return known;
}

static void grow(Transpositions *table) {
  Transpositions old = *table;
  unsigned bits = old.buckets ? old.bits + BITS_AT_A_TIME : FEWEST_BITS;
  size_t bytes = bytes_for(table, bits), width = table->words + 1;
  table->visits = 0;
  if (bits > MOST_BITS || bytes_for(table, 0) > SIZE_MAX / PART_OF_MEMORY >> bits ||
      !budget_affords(table->budget, PART_OF_MEMORY * bytes))
    return;
  uint64_t *buckets = heap_try_table(table->budget->heap, bytes);
  if (!buckets)
    return;
  budget_charge(table->budget, bytes);
  table->buckets = buckets;
  table->bits = bits;
  for (size_t i = 0; old.buckets && i < (size_t)2 << old.bits; i++)
    enter(table, old.buckets + i * width, old.buckets[i * width + table->words], table->words);
  transpositions_free(&old);
}

bool transpositions_expect(Transpositions *table, const uint64_t *records, size_t count) {
  table->visits += count;
  if (!table->buckets || table->visits > (uint64_t)VISITS_TO_FILL << table->bits)
    grow(table);
  for (size_t i = 0, words = table->words; table->buckets && i < count; i++)
    __builtin_prefetch(bucket_of(table, records + i * (words + 1), words), 1);
  return table->buckets;
}

ALWAYS_INLINE size_t visit_all(Transpositions table, const uint64_t *records, size_t count,
                               const bool *narrowed, bool *needless, size_t words) {
  size_t found = 0;
  for (size_t i = 0; i < count; i++, records += words + 1) {
    uint64_t thrift = (HEAVIEST_NOTE + 1 - note_weight(records[words])) << ROUND_BITS;
    found += needless[i] = enter(&table, records, thrift | (uint64_t)table.round * !narrowed[i],
                                 words) >= (thrift | table.round);
  }
  return found;
}

static size_t visit(const Transpositions *table, const uint64_t *records, size_t count,
                    const bool *narrowed, bool *needless) {
  switch (table->words) {
  case 1: return visit_all(*table, records, count, narrowed, needless, 1);
  case 2: return visit_all(*table, records, count, narrowed, needless, 2);
  case 3: return visit_all(*table, records, count, narrowed, needless, 3);
  default: return visit_all(*table, records, count, narrowed, needless, table->words);
  }
}

size_t transpositions_visit(Transpositions *table, const uint64_t *records, size_t count,
                            const bool *narrowed, bool *needless) {
  size_t found = visit(table, records, count, narrowed, needless);
  table->met += count;
  table->needless += found;
  return found;
}

bool transpositions_abound(const Transpositions *table) { return 3 * table->needless > table->met; }

void transpositions_free(Transpositions *table) {
  budget_free(table->budget, table->buckets, bytes_for(table, table->bits));
  table->buckets = NULL;
}
