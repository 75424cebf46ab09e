// Sums that no move changes modulo a prime, found by linear algebra.
//
// A feature is a fact such as "a1 is empty", the value of a variable, or whether the contents of an
// orbit are in an odd order. What a move adds to a feature may be known only up to multiples of
// some number, its slack, and then it serves only for the primes that divide that. Each feature
// begins as a candidate for an invariant, and each move eliminates at most one candidate.
#include <string.h>

#include "base/arithmetic.h"
#include "compiler/middle/analyse/targets.h"
#include "compiler/middle/model/describe.h"

enum { MOST_FEATURES = 2048, MOST_WORK = 20000000, FEATURES_NAMED = 12 };

// Few numbers that arise reach the last, so it stands for arithmetic without a modulus.
enum { LARGE_PRIME = 32749 };
static const int PRIMES[] = {2,  3,  5,  7,  11, 13, 17, 19, 23,         29,
                             31, 37, 41, 43, 47, 53, 59, 61, LARGE_PRIME};

// That a slot has a value; with a value of -1, the slot's value; or with a slot of -1, that the
// orbit `value` is in an odd order.
typedef struct {
  int slot, value;
  int slack; // 0 if all is known exactly
  int gap;   // from the start to the target
} Feature;

typedef struct {
  int feature, amount;
} Change;

typedef LIST(Change) Changes;

typedef struct {
  const Outline *outline;
  Arena *arena;
  LIST(Feature) features;
  int *firsts;      // by slot: its first feature; the one for its value comes after its facts
  Changes *changes; // by operator
} System;

// The candidates modulo one prime.
typedef struct {
  const System *system;
  int prime, count;
  int *places;        // by feature: its number among those that serve, or -1
  int16_t *weights;   // by such a feature, then by candidate
  int *sums, *others; // by candidate
  bool has_divided;   // by a number other than 1 or -1
} Candidates;

static void loosen(Feature *feature, int difference) {
  feature->slack = (int)int_gcd(feature->slack, difference);
}

static int value_feature(const System *system, int slot) {
  return system->firsts[slot] + (int)system->outline->model->slots.items[slot].size;
}

// The target may allow a slot several values.
static void add_features_of_slot(System *system, int slot, int start, const Domain *wanted) {
  int size = (int)system->outline->model->slots.items[slot].size, least = domain_next(wanted, 0);
  bool is_open = domain_size(wanted) > 1,
       is_number = system->outline->roles[slot] == ROLE_VARIABLE && size > 2;
  Feature whole = {slot, -1, !is_number, least - start};
  system->firsts[slot] = system->features.count;
  for (int value = 0; value < size; value++) {
    bool is_implied = size == 2 && value == 0;
    PUSH(system->arena, system->features,
         (Feature){slot, value, is_implied || (is_open && domain_has(wanted, value)),
                   (value == least) - (value == start)});
    loosen(&whole, domain_has(wanted, value) ? value - least : 0);
  }
  PUSH(system->arena, system->features, whole);
}

static void add_order(System *system, int number, const uint64_t *start, Target target) {
  const Model *model = system->outline->model;
  const Orbit *orbit = &system->outline->orbits.items[number];
  Feature order = {-1, number, 2, 0};
  for (int i = 0; i < orbit->slots.count; i++) {
    int a = orbit->slots.items[i], value = domain_only(&target[a]);
    if (value < 0 || orbit->counts[value] != 1)
      return;
    for (int j = 0; j < i; j++)
      order.gap ^= (model_get(model, start, a) < model_get(model, start, orbit->slots.items[j])) !=
                   (value < domain_only(&target[orbit->slots.items[j]]));
  }
  PUSH(system->arena, system->features, order);
}

// The three features that a clause changes, where its slot had that value.
static void list_changes(const System *system, const Clause *clause, int old, Change *changes) {
  int now = clause->next ? clause->next[old] : old;
  changes[0] = (Change){system->firsts[clause->slot] + old, -1};
  changes[1] = (Change){system->firsts[clause->to] + now, 1};
  changes[2] = (Change){value_feature(system, clause->slot), now - old};
}

// What the clause does to its least value is taken as the rule, and the rest as slack.
static void add_clause(System *system, const Clause *clause, Changes *all) {
  enum { EACH = 3 };
  Change both[2 * EACH];
  int least = domain_next(&clause->allowed, 0);
  list_changes(system, clause, least, both);
  for (int i = 0; i < EACH; i++)
    PUSH(system->arena, *all, both[i]);
  for (int old = least; (old = domain_next(&clause->allowed, old + 1)) >= 0;) {
    list_changes(system, clause, old, both + EACH);
    for (int i = 0; i < 2 * EACH; i++) {
      Feature *feature = &system->features.items[both[i].feature];
      int difference = 0;
      for (int j = 0; feature->slack != 1 && j < 2 * EACH; j++)
        difference += both[j].feature == both[i].feature ? (j < EACH ? -1 : 1) * both[j].amount : 0;
      loosen(feature, difference);
    }
  }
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

static void set_up(System *system, const uint64_t *start, Target target) {
  const Outline *outline = system->outline;
  const Model *model = outline->model;
  system->firsts = NEW_ARRAY(system->arena, int, model->slots.count);
  for (int i = 0; i < outline->orbits.count; i++)
    add_order(system, i, start, target);
  int orders = system->features.count;
  for (int slot = 0; slot < model->slots.count; slot++)
    if (outline->roles[slot] != ROLE_NONE)
      add_features_of_slot(system, slot, (int)model_get(model, start, slot), &target[slot]);
  system->changes = NEW_ARRAY(system->arena, Changes, outline->operators.count);
  for (int m = 0; m < outline->operators.count; m++) {
    const Operator *op = &outline->operators.items[m];
    for (int i = 0; i < orders; i++)
      PUSH(system->arena, system->changes[m],
           (Change){i, change_of_order(outline, op, system->features.items[i].value)});
    for (const Clause *clause = op->clauses.items; clause < op->clauses.items + op->clauses.count;
         clause++)
      if (clause_changes(clause) && outline->roles[clause->slot] != ROLE_NONE)
        add_clause(system, clause, &system->changes[m]);
  }
}

static Candidates begin_candidates(const System *system, int prime) {
  Arena *arena = system->arena;
  int64_t most = MOST_WORK / (system->outline->operators.count + 1);
  Candidates all = {system, prime, .places = NEW_ARRAY(arena, int, system->features.count)};
  for (int i = 0; i < system->features.count; i++) {
    bool serves = system->features.items[i].slack % prime == 0;
    all.places[i] = serves && all.count < MOST_FEATURES && all.count < most ? all.count++ : -1;
  }
  all.weights = NEW_ARRAY(arena, int16_t, all.count * all.count);
  all.sums = NEW_ARRAY(arena, int, all.count);
  all.others = NEW_ARRAY(arena, int, all.count);
  for (int i = 0; i < all.count; i++)
    all.weights[i * all.count + i] = 1;
  return all;
}

// Lists in `others` the candidates that these changes alter, and returns how many they are.
static int find_altered(const Candidates *all, Changes changes) {
  int altered = 0;
  memset(all->sums, 0, sizeof(int) * (size_t)all->count);
  for (const Change *change = changes.items; change < changes.items + changes.count; change++) {
    int place = all->places[change->feature];
    for (int i = 0; place >= 0 && change->amount && i < all->count; i++)
      if (all->weights[place * all->count + i])
        all->sums[i] =
            (all->sums[i] + change->amount * all->weights[place * all->count + i]) % all->prime;
  }
  for (int i = 0; i < all->count; i++)
    if (all->sums[i])
      all->others[altered++] = i;
  return altered;
}

static bool is_unit(int number, int prime) {
  return number == 1 || number == -1 || number == prime - 1 || number == 1 - prime;
}

// By Fermat's little theorem.
static int inverse_of(int number, int prime) {
  int inverse = 1;
  for (int power = prime - 2; power; power /= 2, number = number * number % prime)
    inverse = power % 2 ? inverse * number % prime : inverse;
  return inverse;
}

// One altered candidate is given up, so that multiples of it can make the others keep still.
static void eliminate(Candidates *all, Changes changes) {
  int altered = find_altered(all, changes), prime = all->prime;
  if (!altered)
    return;
  int pivot = all->others[0];
  for (int i = 1; i < altered && !is_unit(all->sums[pivot], prime); i++)
    pivot = all->others[i];
  all->has_divided |= !is_unit(all->sums[pivot], prime);
  int inverse = inverse_of(all->sums[pivot], prime);
  for (int place = 0; place < all->count; place++) {
    int16_t *weights = all->weights + place * all->count;
    int factor = weights[pivot] ? weights[pivot] * inverse % prime : 0;
    for (int i = 0; factor && i < altered; i++)
      weights[all->others[i]] =
          (int16_t)((weights[all->others[i]] - factor * all->sums[all->others[i]]) % prime);
  }
}

static const char *describe_feature(const Model *model, Feature feature, int weight) {
  const char *name = feature.value < 0 ? model->slots.items[feature.slot].name
                                       : describe_fact(model, feature.slot, feature.value);
  return weight == 1 ? name : text_format(model->arena, "%s (%d times)", name, weight);
}

static const char *describe(const Candidates *all, int invariant) {
  const Model *model = all->system->outline->model;
  Text parts = {.arena = model->arena};
  int count = 0, orders = 0, numbers = 0, prime = all->prime;
  for (int i = 0; i < all->system->features.count; i++) {
    Feature feature = all->system->features.items[i];
    int weight = all->places[i] < 0 ? 0 : all->weights[all->places[i] * all->count + invariant];
    weight = (weight + prime) % prime;
    orders += weight && feature.slot < 0;
    numbers += weight && feature.value < 0;
    if (weight && feature.slot >= 0 && count++ < FEATURES_NAMED)
      text_add(&parts, "%s%s", parts.length ? ", " : "",
               describe_feature(model, feature, 2 * weight > prime ? weight - prime : weight));
  }
  if (count > FEATURES_NAMED)
    text_add(&parts, " and %d more", count - FEATURES_NAMED);
  return text_format(
      model->arena, "start and goal differ in %s that no move changes: that of %s%s%s%s",
      prime == 2 ? "a parity" : text_format(model->arena, "a remainder modulo %d", prime),
      orders ? "the number of pairs of pieces that are out of order" : "",
      orders && count ? ", plus " : "",
      numbers ? "the sum of "
      : count ? "how many of these hold: "
              : "",
      text_string(&parts));
}

// Sets the flag if the outcome may differ for another prime.
static const char *refute_modulo(const System *system, int prime, bool *depends_on_prime) {
  ArenaMark mark = arena_mark(system->arena);
  Candidates all = begin_candidates(system, prime);
  for (int m = 0; m < system->outline->operators.count; m++)
    eliminate(&all, system->changes[m]);
  Changes gaps = {0};
  for (int i = 0; i < system->features.count; i++) {
    const Feature *feature = &system->features.items[i];
    if (feature->gap)
      PUSH(system->arena, gaps, (Change){i, feature->gap});
    *depends_on_prime |= feature->slack > 2;
  }
  const char *reason = find_altered(&all, gaps) ? describe(&all, all.others[0]) : NULL;
  *depends_on_prime |= all.has_divided || reason;
  arena_release(system->arena, mark);
  return reason;
}

// An elimination that never divides goes the same way for every odd prime, so one can speak for
// all.
const char *invariants_refute(const Outline *outline, const uint64_t *start, Target target) {
  Arena scratch = {.budget = outline->model->puzzle->budget};
  System system = {.outline = outline, .arena = &scratch};
  set_up(&system, start, target);
  bool tries_all = false;
  const char *reason = refute_modulo(&system, 2, &(bool){false});
  if (!reason)
    refute_modulo(&system, LARGE_PRIME, &tries_all);
  for (int i = 1; tries_all && !reason && i < COUNT_OF(PRIMES) && !budget_spent(scratch.budget);
       i++)
    reason = refute_modulo(&system, PRIMES[i], &tries_all);
  arena_free(&scratch);
  return reason;
}
