// The tables of engines/cover/sweep.h.
#include "base/bits.h"
#include "engines/cover/tables.h"

// Where the lowest byte of a word is in memory.
enum { BYTE_ORDER_MASK = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 7 : 0 };

static int bit_of(const ExactCover *exact, int item) { return item + (item >= exact->primary); }

// Gives each option its place, in the groups of its first item.
static void place_options(Arena *arena, const ExactCover *exact, SweepTables *tables) {
  int *first = NEW_ARRAY(arena, int, exact->primary + 1),
      *places = NEW_ARRAY(arena, int, exact->inputs + 1);
  for (int item = 0; item < exact->primary; item++) {
    int count = 0;
    for (const int *input = row_begin(exact->items, item); input < row_end(exact->items, item);
         input++)
      if (*row_begin(exact->items_of, *input) == item)
        places[*input] = 64 * first[item] + count++;
    first[item + 1] = first[item] + (count ? (count + 63) / 64 : 1);
  }
  *tables = (SweepTables){.primary = exact->primary,
                          .words = exact->items.count / 64 + 1,
                          .groups = first[exact->primary],
                          .first_group = first,
                          .places = places};
}

// For each group, the bytes of the state that hold its options' items, but for the first: that
// one is open whenever the group is looked at.
static Rows find_bytes(Arena *arena, const ExactCover *exact, SweepTables *tables) {
  RowBuilder all = {.arena = arena}, distinct = {.arena = arena};
  for (int input = 1; input <= exact->inputs; input++)
    for (const int *item = row_begin(exact->items_of, input) + 1;
         item < row_end(exact->items_of, input); item++)
      rows_add(&all, tables->places[input] / 64, bit_of(exact, *item) / 8);
  Rows bytes = rows_finish(arena, &all, tables->groups);
  int *last_group = NEW_ARRAY(arena, int, 8 * tables->words);
  for (int group = 0; group < tables->groups; group++) {
    int before = distinct.items.count;
    for (const int *byte = row_begin(bytes, group); byte < row_end(bytes, group); byte++)
      if (last_group[*byte] != group + 1) {
        last_group[*byte] = group + 1;
        rows_add(&distinct, group, *byte);
      }
    int count = distinct.items.count - before;
    tables->probes = count > tables->probes ? count : tables->probes;
  }
  tables->probes += tables->probes % 2; // the engine has code of its own for small even numbers
  return rows_finish(arena, &distinct, tables->groups);
}

static uint64_t blocked_count(const SweepTables *tables) {
  return 256 * (size_t)tables->groups * (size_t)tables->probes;
}

uint64_t sweep_tables_bytes(const ExactCover *exact) {
  Arena scratch = {0};
  SweepTables tables;
  place_options(&scratch, exact, &tables);
  find_bytes(&scratch, exact, &tables);
  arena_free(&scratch);
  return sizeof(uint64_t) *
         (blocked_count(&tables) + 64 * (uint64_t)tables.groups * (size_t)tables.words);
}

// What a byte rules out is what its lowest bit does, and what the rest of it does.
static void fill_probes(Arena *arena, const ExactCover *exact, SweepTables *tables, Rows bytes) {
  int *probe_bytes = NEW_ARRAY(arena, int, tables->groups * tables->probes);
  uint64_t *blocked = NEW_ARRAY(arena, uint64_t, blocked_count(tables));
  for (int input = 1; input <= exact->inputs; input++)
    for (const int *item = row_begin(exact->items_of, input) + 1;
         item < row_end(exact->items_of, input); item++) {
      int group = tables->places[input] / 64, bit = bit_of(exact, *item), probe = 0;
      while (row_begin(bytes, group)[probe] != bit / 8)
        probe++;
      probe += group * tables->probes;
      probe_bytes[probe] = bit / 8 ^ BYTE_ORDER_MASK;
      blocked[256 * (size_t)probe + (1U << bit % 8)] |= (uint64_t)1 << tables->places[input] % 64;
    }
  for (uint64_t *table = blocked; table < blocked + blocked_count(tables); table += 256)
    for (int byte = 3; byte < 256; byte++)
      table[byte] = table[byte & (byte - 1)] | table[byte & -byte];
  tables->probe_bytes = probe_bytes;
  tables->blocked = blocked;
}

const SweepTables *sweep_tables_build(Arena *arena, const ExactCover *exact) {
  Arena scratch = {.budget = arena->budget};
  SweepTables *tables = NEW(arena, SweepTables);
  place_options(arena, exact, tables);
  fill_probes(arena, exact, tables, find_bytes(&scratch, exact, tables));
  arena_free(&scratch);
  size_t places = 64 * (size_t)tables->groups + 1;
  int *inputs = NEW_ARRAY(arena, int, places);
  uint64_t *members = NEW_ARRAY(arena, uint64_t, tables->groups),
           *coverage = NEW_ARRAY(arena, uint64_t, places * (size_t)tables->words),
           *steps = NEW_ARRAY(arena, uint64_t, places);
  for (int input = 1; input <= exact->inputs; input++) {
    int place = tables->places[input];
    inputs[place] = input;
    bits_add(members, place);
    steps[place] = exact->quotas.steps[input];
    for (const int *item = row_begin(exact->items_of, input);
         item < row_end(exact->items_of, input); item++)
      bits_add(coverage + place * tables->words, bit_of(exact, *item));
  }
  tables->inputs = inputs;
  tables->members = members;
  tables->coverage = coverage;
  tables->quotas = exact->quotas;
  tables->quotas.steps = steps;
  return tables;
}
