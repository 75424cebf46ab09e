#include "engines/dolls/forbidden.h"

#include <math.h>

#include "base/bits.h"

enum { MOST_OPTIONS = 1 << 10, LARGEST_SET = 6, MOST_SETS = 1 << 19, MOST_CHILDREN = 1 << 23 };

int64_t forbidden_count(const Inequalities *system) {
  double count = 0, tables = 0, options = system->priced.count;
  for (int r = 0; r < system->rows.count; r++) {
    const Inequality *row = &system->rows.items[r];
    int size = row->count - row->need + 1;
    if (inequalities_kind(system, row) != ROW_OF_PRICED || size > LARGEST_SET)
      return -1;
    double sets = 1;
    for (int i = 0; i < size; i++)
      sets = sets * (row->count - i) / (i + 1);
    count += sets;
    tables += size > 4 ? sets * (size - 4) : 0;
    tables = fmax(tables, size > 3 ? fmin(count, options * options / 2) : 0);
  }
  return options > MOST_OPTIONS || count > MOST_SETS || tables * options > MOST_CHILDREN
             ? -1
             : (int64_t)count;
}

// Adds the sets that begin as `set` does, and take `more` of the row's options from `from` on.
static void add_sets(Keys *sets, Ints row, int from, int more, Ints set) {
  if (more == 0)
    keys_add(sets, set);
  for (int i = from; more > 0 && i + more <= row.count; i++) {
    set.items[set.count] = row.items[i];
    add_sets(sets, row, i + 1, more - 1, (Ints){set.items, set.count + 1, 0});
  }
}

static Keys list_sets(Arena *arena, const Inequalities *system) {
  Keys sets = {.arena = arena};
  Ints options = {0};
  for (int r = 0; r < system->rows.count; r++) {
    const Inequality *row = &system->rows.items[r];
    options.count = 0;
    for (int i = 0; i < row->count; i++)
      PUSH(arena, options, system->places[lit_variable(row->lits[i])]);
    ints_sort(options);
    add_sets(&sets, options, 0, row->count - row->need + 1, (Ints){(int[LARGEST_SET]){0}, 0, 0});
  }
  return sets;
}

static bool are_kept_by_shifts(const Keys *sets) {
  for (int s = 0; s < sets->keys.count; s++) {
    Ints set = sets->keys.items[s], shifted = {(int[LARGEST_SET]){0}, set.count, 0};
    for (int i = 0; i < set.count; i++)
      shifted.items[i] = set.items[i] - 1;
    if (set.items[0] > 0 && keys_find(sets, shifted) < 0)
      return false;
  }
  return true;
}

static int add_node(Arena *arena, Forbidden *forbidden) {
  for (int w = 0; w < forbidden->words; w++)
    PUSH(arena, forbidden->ruled_out, 0);
  PUSH(arena, forbidden->tables, 0);
  return forbidden->tables.count - 1;
}

static int add_table(Arena *arena, Forbidden *forbidden) {
  for (int option = 0; option < forbidden->options; option++)
    PUSH(arena, forbidden->children, 0);
  return forbidden->children.count - forbidden->options;
}

static int child_of(Arena *arena, Forbidden *forbidden, int node, int option) {
  if (!forbidden->tables.items[node])
    forbidden->tables.items[node] = add_table(arena, forbidden);
  int *child = &forbidden->children.items[forbidden->tables.items[node] + option];
  return *child ? *child : (*child = add_node(arena, forbidden));
}

static void insert(Arena *arena, Forbidden *forbidden, Ints set) {
  int last = forbidden->options - 1, node = 1;
  bool wraps = forbidden->shifts && set.count > 1 && set.items[set.count - 1] == last;
  set.count -= wraps;
  for (int i = set.count - 2; i >= 0; i--)
    node = child_of(arena, forbidden, node, set.items[i]);
  if (wraps)
    node = child_of(arena, forbidden, node, last);
  bits_add(forbidden->ruled_out.items + node * forbidden->words, set.items[set.count - 1]);
}

Forbidden forbidden_find(Arena *arena, const Inequalities *system) {
  Arena scratch = {.budget = arena->budget};
  Keys sets = list_sets(&scratch, system);
  Forbidden forbidden = {system->priced.count, bits_words(system->priced.count),
                         .shifts =
                             system->total == system->priced.count && are_kept_by_shifts(&sets)};
  add_node(arena, &forbidden);
  add_node(arena, &forbidden);
  add_table(arena, &forbidden);
  for (int s = 0; s < sets.keys.count && !arena->budget->stop; s++)
    insert(arena, &forbidden, sets.keys.items[s]);
  arena_free(&scratch);
  return forbidden;
}
