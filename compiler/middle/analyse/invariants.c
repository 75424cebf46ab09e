// Parities that no move changes, found by linear algebra over two elements.
//
// A feature is a fact such as "a1 is empty", or that the contents of an orbit are
// in an odd order, which every move is known to change or to keep. If the
// difference between start and goal is no sum of the moves' changes, some sum of
// features tells them apart, and elimination finds it.
#include "compiler/middle/analyse/targets.h"
#include "compiler/middle/model/describe.h"

enum { MOST_FEATURES = 2048, MOST_WORK = 20000000, FEATURES_NAMED = 12, UNKNOWN = 2 };

// That a slot has a value or, with a slot of -1, that the orbit `value` is in an odd order.
typedef struct {
  int slot, value;
} Feature;

typedef struct {
  const Outline *outline;
  Arena *arena;
  Target target;
  LIST(Feature) features;
  size_t words;
  uint64_t **rows; // by feature: the row that it leads, and that alone has it; or NULL
} System;

// 1 or 0 if every value that the clause allows, or none, is `value`.
static int must_hold(const Clause *clause, int value) {
  return !domain_has(&clause->allowed, value) ? 0
         : domain_size(&clause->allowed) == 1 ? 1
                                              : UNKNOWN;
}

static int change_of_variable(const Clause *clause, int value) {
  int seen = 0;
  for (int old = domain_next(&clause->allowed, 0); old >= 0;
       old = domain_next(&clause->allowed, old + 1))
    seen |= 1 << ((old == value) != (clause->next[old] == value));
  return seen - 1;
}

static int change_of_fact(const Operator *op, Feature feature) {
  int change = 0;
  for (int i = 0; i < op->clauses.count; i++) {
    const Clause *clause = &op->clauses.items[i];
    if (!clause_changes(clause) || (clause->slot != feature.slot && clause->to != feature.slot))
      continue;
    int part = (clause->next ? change_of_variable : must_hold)(clause, feature.value);
    if (part == UNKNOWN)
      return UNKNOWN;
    change ^= part;
  }
  return change;
}

// The number of pairs that `to` puts out of order, which is odd just if the permutation is.
static int change_of_order(const Outline *outline, const Operator *op, int orbit) {
  int change = 0;
  for (int i = 0; i < op->clauses.count; i++)
    for (int j = 0; j < i; j++) {
      const Clause *a = &op->clauses.items[i], *b = &op->clauses.items[j];
      change ^= outline->roles[a->slot] == ROLE_CELL && outline->roles[b->slot] == ROLE_CELL &&
                outline->orbit_of[a->slot] == orbit && outline->orbit_of[b->slot] == orbit &&
                (a->slot < b->slot) != (a->to < b->to);
    }
  return change;
}

static int change_of(const System *system, const Operator *op, Feature feature) {
  return feature.slot < 0 ? change_of_order(system->outline, op, feature.value)
                          : change_of_fact(op, feature);
}

static bool is_tracked(const System *system, Feature feature) {
  for (int i = 0; i < system->outline->operators.count; i++)
    if (change_of_fact(&system->outline->operators.items[i], feature) == UNKNOWN)
      return false;
  return true;
}

static bool has_an_order(const System *system, const Orbit *orbit) {
  for (int i = 0; i < orbit->slots.count; i++) {
    int value = domain_only(&system->target[orbit->slots.items[i]]);
    if (value < 0 || orbit->counts[value] != 1)
      return false;
  }
  return true;
}

// Only those that the target settles. Of a slot with two values, one says it all.
static void choose_features(System *system) {
  const Outline *outline = system->outline;
  const Model *model = outline->model;
  int64_t work = 0;
  for (int slot = 0; slot < model->slots.count; slot++) {
    int64_t size = outline->roles[slot] == ROLE_NONE ? 0 : model->slots.items[slot].size;
    for (int value = size == 2; value < size && system->features.count < MOST_FEATURES &&
                                (work += outline->operators.count) < MOST_WORK;
         value++)
      if ((!domain_has(&system->target[slot], value) || domain_size(&system->target[slot]) == 1) &&
          is_tracked(system, (Feature){slot, value}))
        PUSH(system->arena, system->features, (Feature){slot, value});
  }
  for (int i = 0; i < outline->orbits.count; i++)
    if (has_an_order(system, &outline->orbits.items[i]))
      PUSH(system->arena, system->features, (Feature){-1, i});
}

static bool has_bit(const uint64_t *row, int i) { return row[i / 64] >> i % 64 & 1; }

static void add_row(const System *system, uint64_t *row, const uint64_t *other) {
  for (size_t i = 0; i < system->words; i++)
    row[i] ^= other[i];
}

// Returns the first feature that is left, or -1.
static int reduce(const System *system, uint64_t *row) {
  int first = -1;
  for (int i = 0; i < system->features.count; i++)
    if (system->rows[i] && has_bit(row, i))
      add_row(system, row, system->rows[i]);
  for (int i = system->features.count - 1; i >= 0; i--)
    first = has_bit(row, i) ? i : first;
  return first;
}

static void add_operator(System *system, const Operator *op) {
  uint64_t *row = NEW_ARRAY(system->arena, uint64_t, system->words);
  for (int i = 0; i < system->features.count; i++)
    row[i / 64] |= (uint64_t)change_of(system, op, system->features.items[i]) << i % 64;
  int leader = reduce(system, row);
  for (int i = 0; leader >= 0 && i < system->features.count; i++)
    if (system->rows[i] && has_bit(system->rows[i], leader))
      add_row(system, system->rows[i], row);
  if (leader >= 0)
    system->rows[leader] = row;
}

static bool differs(const System *system, const uint64_t *start, Feature feature) {
  const Model *model = system->outline->model;
  if (feature.slot >= 0)
    return (model_get(model, start, feature.slot) == feature.value) !=
           domain_has(&system->target[feature.slot], feature.value);
  const Orbit *orbit = &system->outline->orbits.items[feature.value];
  bool odd = false;
  for (int i = 0; i < orbit->slots.count; i++)
    for (int j = 0; j < i; j++) {
      int a = orbit->slots.items[i], b = orbit->slots.items[j];
      odd ^= (model_get(model, start, a) < model_get(model, start, b)) !=
             (domain_only(&system->target[a]) < domain_only(&system->target[b]));
    }
  return odd;
}

// The invariant is the feature `odd_one` and the leaders of the rows that have it.
static const char *describe(const System *system, int odd_one) {
  const Model *model = system->outline->model;
  Text facts = {.arena = model->arena};
  int count = 0, orders = 0;
  for (int i = 0; i < system->features.count; i++) {
    Feature feature = system->features.items[i];
    if (i != odd_one && !(system->rows[i] && has_bit(system->rows[i], odd_one)))
      continue;
    if (feature.slot < 0)
      orders++;
    else if (count++ < FEATURES_NAMED)
      text_add(&facts, "%s%s", facts.length ? ", " : "",
               describe_fact(model, feature.slot, feature.value));
  }
  if (count > FEATURES_NAMED)
    text_add(&facts, " and %d more", count - FEATURES_NAMED);
  return text_format(model->arena,
                     "start and goal differ in a parity that no move changes: that of %s%s%s%s",
                     orders ? "the number of pairs of pieces that are out of order" : "",
                     orders && count ? ", plus " : "", count ? "how many of these hold: " : "",
                     text_string(&facts));
}

const char *invariants_refute(const Outline *outline, const uint64_t *start, Target target) {
  Arena scratch = {.budget = outline->model->puzzle->budget};
  System system = {.outline = outline, .arena = &scratch, .target = target};
  choose_features(&system);
  system.words = (size_t)system.features.count / 64 + 1;
  system.rows = NEW_ARRAY(&scratch, uint64_t *, system.features.count);
  for (int i = 0; i < outline->operators.count; i++)
    add_operator(&system, &outline->operators.items[i]);
  uint64_t *difference = NEW_ARRAY(&scratch, uint64_t, system.words);
  for (int i = 0; i < system.features.count; i++)
    difference[i / 64] |= (uint64_t)differs(&system, start, system.features.items[i]) << i % 64;
  int odd_one = reduce(&system, difference);
  const char *reason = odd_one < 0 ? NULL : describe(&system, odd_one);
  arena_free(&scratch);
  return reason;
}
