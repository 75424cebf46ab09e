#include "compiler/forms/symmetry/cases.h"

#include "base/group/group.h"
#include "compiler/forms/formula/cliques.h"
#include "compiler/forms/symmetry/automorphism.h"

// Each case starts the search afresh.
enum { MOST_CASES = 512 };

// nauty cannot be stopped within a node, which for a larger formula could take seconds.
enum { LARGEST_TO_SEARCH = 1 << 17 };

// A chain of stabilisers takes up to a byte for each unit.
enum { MOST_WORK_FOR_A_PIN = 1 << 24 };

typedef struct {
  const Formula *formula;
  const int *order;
  Arena *arena;
  Permutations generators; // they fix the pins
  Orbits orbits;
  Lits pins;
  uint64_t factor;
  bool *holds; // by literal, where that follows from the pins
  Ints met;
} Splitting;

static Splitting begin(Arena *arena, const Formula *formula, const int *order,
                       Permutations generators) {
  return (Splitting){formula,
                     order,
                     arena,
                     generators,
                     orbits_find(arena, formula->inputs + 1, generators, order, formula->inputs),
                     .factor = 1,
                     .holds = NEW_ARRAY(arena, bool, 2 * formula->gates.count)};
}

// Lists in `met` the orbits of a clause's options that are still open, and returns how many those
// are. None are if one holds, or if it is not a clause of options.
static int meet_orbits(Splitting *splitting, const Constraint *constraint) {
  Ints *met = &splitting->met;
  met->count = 0;
  if (!constraint->some || !is_of_options(splitting->formula, constraint->lits))
    return 0;
  for (int i = 0; i < constraint->lits.count; i++) {
    Lit option = constraint->lits.items[i];
    if (splitting->holds[option])
      return met->count = 0;
    if (!splitting->holds[lit_not(option)])
      PUSH(splitting->arena, *met, splitting->orbits.of[lit_variable(option)]);
  }
  ints_sort(*met);
  int open = met->count;
  met->count = 0;
  for (int i = 0; i < open; i++)
    if (i == 0 || met->items[i] != met->items[met->count - 1])
      met->items[met->count++] = met->items[i];
  return open;
}

// The orbits of the clause of options for which they are largest, and then fewest. That is a piece
// with few places, such as the X pentomino, or a line along the edge. None if there is none.
static Ints best_pivot(Splitting *splitting, double *gain) {
  Ints best = {0};
  double best_merit = 0;
  for (int i = 0; i < splitting->formula->constraints.count; i++) {
    int open = meet_orbits(splitting, &splitting->formula->constraints.items[i]), size = 0;
    Ints met = splitting->met;
    for (int j = 0; j < met.count; j++)
      size += orbit_size(splitting->orbits, met.items[j]);
    if (met.count > MOST_CASES || size == met.count)
      continue;
    // Where the orbits reach past the clause, an answer can meet them more than once.
    double merit = (double)(size + open) / met.count - 1e-4 * met.count;
    if (merit > best_merit) {
      best_merit = merit;
      *gain = merit / 2 < open ? merit / 2 : open; // the first case alone has one option's answers
      best = met;
      splitting->met = (Ints){0};
    }
  }
  return best;
}

// For want of a pivot: every orbit of several open inputs.
static Ints open_orbits(const Splitting *splitting, double *gain) {
  Orbits orbits = splitting->orbits;
  Ints chosen = {0};
  int spared = 0;
  for (int orbit = 0; orbit < orbits.count && chosen.count < MOST_CASES; orbit++) {
    Lit first = lit_of(orbits.points[orbits.starts[orbit]]);
    if (orbit_size(orbits, orbit) > 1 && !splitting->holds[first] &&
        !splitting->holds[lit_not(first)]) {
      PUSH(splitting->arena, chosen, orbit);
      spared += orbit_size(orbits, orbit) - 1;
    }
  }
  *gain = (splitting->formula->inputs + 1.0) / (splitting->formula->inputs + 1 - spared);
  return chosen;
}

static Cases split(Splitting *splitting) {
  Arena *arena = splitting->formula->arena;
  Orbits orbits = splitting->orbits;
  int inputs = splitting->formula->inputs, end = 0;
  Cases cases = {.largest = 1,
                 .excluded = NEW_ARRAY(arena, Lit, inputs),
                 .case_of = NEW_ARRAY(arena, int, inputs + 1),
                 .factor = splitting->factor};
  Ints chosen = orbits.count < inputs ? best_pivot(splitting, &cases.gain) : (Ints){0};
  cases.has_rest = chosen.count == 0;
  chosen = cases.has_rest ? open_orbits(splitting, &cases.gain) : chosen;
  cases.gain *= (double)cases.factor;
  cases.count = chosen.count;
  cases.starts = NEW_ARRAY(arena, int, chosen.count + 1);
  for (int input = 0; input <= inputs; input++)
    cases.case_of[input] = -1;
  for (; end < splitting->pins.count; end++)
    cases.excluded[end] = splitting->pins.items[end];
  cases.starts[0] = end;
  for (int c = 0; c < chosen.count; cases.starts[++c] = end) {
    int orbit = chosen.items[c], size = orbit_size(orbits, orbit);
    for (int i = orbits.starts[orbit]; i < orbits.starts[orbit + 1]; i++) {
      cases.excluded[end++] = lit_not(lit_of(orbits.points[i]));
      cases.case_of[orbits.points[i]] = c;
    }
    cases.largest = size > cases.largest ? size : cases.largest;
  }
  return cases;
}

Cases cases_split(const Formula *formula, const int *order, Permutations generators) {
  Splitting splitting = begin(formula->arena, formula, order, generators);
  return split(&splitting);
}

// One pass of unit propagation, which need not find all that follows.
static void propagate(Splitting *splitting) {
  bool *holds = splitting->holds;
  for (int c = 0; c < splitting->formula->constraints.count; c++) {
    const Constraint *constraint = &splitting->formula->constraints.items[c];
    const Lit *lits = constraint->lits.items;
    int held = 0, possible = 0;
    for (int i = 0; i < constraint->lits.count; i++) {
      held += holds[lits[i]];
      possible += !holds[lit_not(lits[i])];
    }
    for (int i = 0; i < constraint->lits.count; i++) {
      holds[lit_not(lits[i])] |= constraint->single && held && !holds[lits[i]];
      holds[lits[i]] |= constraint->some && possible == 1 && !holds[lit_not(lits[i])];
    }
  }
}

// If just one of some options holds, and all are in one orbit, then each is in as many answers. So
// the first may be taken to hold. Returns it for the most such options; NO_LIT if there are none.
static Lit choose_pin(Splitting *splitting, int *alike) {
  Lit pin = NO_LIT;
  *alike = 1;
  for (int i = 0; i < splitting->formula->constraints.count; i++) {
    const Constraint *item = &splitting->formula->constraints.items[i];
    int open = item->single ? meet_orbits(splitting, item) : 0;
    if (open <= *alike || splitting->met.count > 1)
      continue;
    *alike = open;
    for (int j = item->lits.count - 1; j >= 0; j--)
      pin = splitting->holds[lit_not(item->lits.items[j])] ? pin : item->lits.items[j];
  }
  return pin;
}

// The generators that fix it already are kept, since simple ones make the better breakers.
static void pin_input(Splitting *splitting, int input, int64_t work) {
  int inputs = splitting->formula->inputs;
  Permutations before = splitting->generators, after = {0};
  const Group *fixing = group_new(splitting->arena, inputs + 1, before, input, &work)->stabiliser;
  for (int i = 0; i < before.count; i++)
    if (before.items[i][input] == input)
      PUSH(splitting->arena, after, before.items[i]);
  for (int i = 0; fixing && i < fixing->generators.count; i++)
    PUSH(splitting->arena, after, fixing->generators.items[i]);
  splitting->generators = after;
  splitting->orbits = orbits_find(splitting->arena, inputs + 1, after, splitting->order, inputs);
  splitting->holds[lit_of(input)] = true;
  PUSH(splitting->arena, splitting->pins, lit_of(input));
}

static void pin_inputs(Splitting *splitting, int64_t work) {
  for (int alike; !budget_spent(splitting->arena->budget); work -= work / 4) {
    propagate(splitting);
    Lit pin = choose_pin(splitting, &alike);
    if (pin == NO_LIT || splitting->factor > UINT64_MAX / (uint64_t)alike)
      return;
    splitting->factor *= (uint64_t)alike;
    pin_input(splitting, lit_variable(pin), work);
  }
}

void cases_allow_improving(Formula *formula) {
  if (formula->size > LARGEST_TO_SEARCH)
    return;
  formula->stated.constraint_count = formula->constraints.count;
  formula->stated.constraints = arena_copy(formula->arena, formula->constraints.items,
                                           sizeof(Constraint) * (size_t)formula->constraints.count);
  formula->stated.sum_count = formula->sums.count;
  formula->stated.sums =
      arena_copy(formula->arena, formula->sums.items, sizeof(Sum) * (size_t)formula->sums.count);
}

Formula cases_stated_formula(Arena *arena, const Formula *formula) {
  Formula stated = *formula;
  if (!formula->stated.constraints)
    return stated;
  stated.constraints.items = formula->stated.constraints;
  stated.constraints.count = formula->stated.constraint_count;
  stated.sums.items = arena_copy(arena, stated.sums.items, sizeof(Sum) * (size_t)stated.sums.count);
  for (int s = 0; s < formula->stated.sum_count; s++)
    stated.sums.items[s] = formula->stated.sums[s];
  return stated;
}

uint64_t cases_work_for_nauty(const Formula *formula) {
  return 4000000 + 2000 * (uint64_t)formula->size;
}

uint64_t cases_work_before_improving(const Formula *formula) {
  return cases_work_for_nauty(formula);
}

bool cases_improve(Formula *formula, const int *order, bool has_breakers, Permutations *generators,
                   Cases *cases) {
  // Pins help every engine. Cases do not, and can make one of those that they help seem the best.
  enum { LEAST_GAIN_WITH_PINS = 2, LEAST_GAIN = 6, ENOUGH_TO_BREAK = 4 };
  if (!formula->stated.constraints || formula->arena->budget->stop)
    return false;
  Arena scratch = {.budget = formula->arena->budget};
  Formula stated = cases_stated_formula(&scratch, formula);
  int64_t work = (int64_t)cases_work_for_nauty(formula);
  Permutations found = formula_automorphisms(&scratch, &stated, work / 2);
  bool breaks_more = has_breakers && found.count >= generators->count + ENOUGH_TO_BREAK;
  for (int i = 0; i < generators->count; i++)
    PUSH(&scratch, found, generators->items[i]);
  Splitting splitting = begin(&scratch, formula, order, found);
  pin_inputs(&splitting, work < MOST_WORK_FOR_A_PIN ? work : MOST_WORK_FOR_A_PIN);
  Cases better = split(&splitting);
  bool is_better =
      !scratch.budget->stop &&
      (breaks_more ||
       better.gain > (better.factor > 1 ? LEAST_GAIN_WITH_PINS : LEAST_GAIN) * cases->gain);
  if (is_better) {
    *cases = better;
    *generators = (Permutations){0};
    for (int i = 0; i < splitting.generators.count; i++)
      PUSH(formula->arena, *generators,
           arena_copy(formula->arena, splitting.generators.items[i],
                      sizeof(int) * (size_t)(formula->inputs + 1)));
  }
  arena_free(&scratch);
  budget_recover_from_lack_of_memory(formula->arena->budget);
  return is_better;
}
