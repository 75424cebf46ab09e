#include "compiler/forms/formula/exact.h"

#include <stdlib.h>
#include <string.h>

#include "compiler/forms/formula/cliques.h"

typedef struct {
  bool is_optional;
  int last; // in the order, of its options
  int constraint;
} Item;

typedef LIST(Item) ItemList;

typedef struct {
  int64_t low, high;
  Ints constraints;
} Bounds;

// An item is due when its last option is: a cell as the order passes it, and a piece at the end.
static int compare_items(const void *first, const void *second) {
  const Item *a = first, *b = second;
  return a->is_optional != b->is_optional ? a->is_optional - b->is_optional
         : a->last != b->last             ? a->last - b->last
                                          : a->constraint - b->constraint;
}

static void narrow(Arena *arena, Bounds *bounds, const LogicGate *gate, Lit lit, int constraint) {
  if (lit_is_negative(lit) && gate->bound <= bounds->high)
    bounds->high = gate->bound - 1;
  if (!lit_is_negative(lit) && gate->bound > bounds->low)
    bounds->low = gate->bound;
  PUSH(arena, bounds->constraints, constraint);
}

// What each option adds to the sum. NULL if anything else adds to it.
static const int64_t *option_weights(const Formula *formula, const Sum *sum) {
  int64_t *weights = NEW_ARRAY(formula->arena, int64_t, formula->inputs + 1);
  for (int i = 0; i < sum->choices.starts[sum->choices.count]; i++) {
    if (sum->weights[i] && !formula_is_option(formula, sum->choices.items[i]))
      return NULL;
    weights[sum->weights[i] ? lit_variable(sum->choices.items[i]) : 0] += sum->weights[i];
  }
  return weights;
}

static void add_cost(const Formula *formula, ExactCover *exact, const Sum *sum) {
  const int64_t *weights = sum->most <= LARGEST_COST ? option_weights(formula, sum) : NULL;
  exact->quotas.has_cost = weights;
  for (int input = 1; weights && input <= formula->inputs; input++)
    ((uint64_t *)exact->quotas.steps)[input] = (uint64_t)weights[input] << COST_SHIFT;
}

// `shift` is the first free bit of the word. Returns false if the sum is no quota, or does not fit.
static bool add_quota(const Formula *formula, ExactCover *exact, const Sum *sum, Bounds bounds,
                      int *shift) {
  int width = 64 - __builtin_clzll((uint64_t)bounds.high | 1);
  bool fits =
      *shift + width < (exact->quotas.has_cost ? COST_SHIFT : 64) && bounds.low <= bounds.high;
  const int64_t *weights = fits ? option_weights(formula, sum) : NULL;
  if (!weights)
    return false;
  Quotas *quotas = &exact->quotas;
  for (int input = 1; input <= formula->inputs; input++)
    ((uint64_t *)quotas->steps)[input] |=
        (uint64_t)(weights[input] > bounds.high ? bounds.high + 1 : weights[input]) << *shift;
  quotas->start |= (((uint64_t)1 << width) - 1 - (uint64_t)bounds.high) << *shift;
  quotas->floor |= (uint64_t)(bounds.high - bounds.low + 1) << *shift;
  quotas->guards |= (uint64_t)1 << (*shift + width);
  *shift += width + 1;
  return true;
}

static void add_quotas(const Formula *formula, ExactCover *exact, const Bounds *bounds) {
  enum { MOST_TRIES = 64 };
  exact->quotas.steps = NEW_ARRAY(formula->arena, uint64_t, formula->inputs + 1);
  if (formula->objective >= 0)
    add_cost(formula, exact, &formula->sums.items[formula->objective]);
  for (int s = 0, shift = 0, tries = 0; s < formula->sums.count; s++) {
    bool is_quota = bounds[s].constraints.count && tries++ < MOST_TRIES &&
                    add_quota(formula, exact, &formula->sums.items[s], bounds[s], &shift);
    for (int i = 0; !is_quota && i < bounds[s].constraints.count; i++)
      PUSH(formula->arena, exact->leftovers, bounds[s].constraints.items[i]);
  }
}

static Item item_of(const Constraint *constraint, int number, const int *ranks) {
  Item item = {!(constraint->some && constraint->single), 0, number};
  for (int i = 0; i < constraint->lits.count; i++) {
    int rank = ranks[lit_variable(constraint->lits.items[i])];
    item.last = rank > item.last ? rank : item.last;
  }
  return item;
}

static ItemList sort_constraints(const Formula *formula, ExactCover *exact, const int *ranks,
                                 Bounds *bounds) {
  Arena *arena = formula->arena;
  ItemList items = {0};
  for (int i = 0; i < formula->constraints.count; i++) {
    Constraint constraint = formula->constraints.items[i];
    Lit unit = constraint.some && constraint.lits.count == 1 ? constraint.lits.items[0] : LIT_TRUE;
    const LogicGate *gate = formula_gate(formula, unit);
    if (formula_is_input(formula, unit))
      PUSH(arena, exact->given, unit);
    else if (gate->kind == GATE_AT_LEAST)
      narrow(arena, &bounds[gate->of], gate, unit, i);
    else if (constraint.single ? is_of_options(formula, constraint.lits)
                               : is_rivalry(formula, &constraint))
      PUSH(arena, items, item_of(&constraint, i, ranks));
    else if (constraint.some || constraint.single)
      PUSH(arena, exact->leftovers, i);
    constraint.single = true;
    if (formula_is_option(formula, unit))
      PUSH(arena, items, item_of(&constraint, i, ranks));
  }
  return items;
}

const ExactCover *exact_find(const Formula *formula, const int *order) {
  Arena *arena = formula->arena;
  if (formula->networks.count || formula->inputs == 0)
    return NULL;
  int *ranks = NEW_ARRAY(arena, int, formula->inputs + 1);
  for (int i = 0; i < formula->inputs; i++)
    ranks[order[i]] = i;
  Bounds *bounds = NEW_ARRAY(arena, Bounds, formula->sums.count);
  for (int s = 0; s < formula->sums.count; s++)
    bounds[s].high = formula->sums.items[s].most;
  ExactCover exact = {.inputs = formula->inputs};
  ItemList items = sort_constraints(formula, &exact, ranks, bounds);
  if (items.count == 0)
    return NULL;
  qsort(items.items, (size_t)items.count, sizeof(Item), compare_items);
  RowBuilder builder = {.arena = arena};
  for (int i = 0; i < items.count; i++) {
    Lits lits = formula->constraints.items[items.items[i].constraint].lits;
    for (int j = 0; j < lits.count; j++)
      rows_add(&builder, i, lit_variable(lits.items[j]));
    exact.primary += !items.items[i].is_optional;
  }
  exact.items = rows_finish(arena, &builder, items.count);
  exact.items_of = rows_invert(arena, exact.items, formula->inputs + 1);
  for (int input = 1; input <= formula->inputs; input++)
    if (row_length(exact.items_of, input) == 0 ||
        *row_begin(exact.items_of, input) >= exact.primary)
      return NULL;
  add_quotas(formula, &exact, bounds);
  return arena_copy(arena, &exact, sizeof exact);
}

static bool holds(const bool *values, Lit lit) {
  return values[lit_variable(lit)] != lit_is_negative(lit);
}

static int count_holding(const bool *values, Lits lits) {
  int count = 0;
  for (int i = 0; i < lits.count; i++)
    count += holds(values, lits.items[i]);
  return count;
}

// The literals that weigh anything are older than any gate on the sum.
static int64_t total_of(const bool *values, const Sum *sum) {
  int64_t total = 0;
  for (int i = 0; i < sum->choices.starts[sum->choices.count]; i++)
    total += holds(values, sum->choices.items[i]) ? sum->weights[i] : 0;
  return total;
}

bool exact_leftovers_hold(const Formula *formula, const ExactCover *exact, const int *inputs,
                          int count, bool *values, uint64_t *work) {
  memset(values, 0, (size_t)exact->inputs + 1);
  values[0] = true;
  for (int i = 0; i < count; i++)
    values[inputs[i]] = true;
  int known = exact->inputs + 1;
  for (int i = 0; i < exact->leftovers.count; i++) {
    const Constraint *constraint = &formula->constraints.items[exact->leftovers.items[i]];
    Lits lits = constraint->lits;
    for (; lits.count && known <= lit_variable(lits.items[lits.count - 1]); known++) {
      const LogicGate *gate = &formula->gates.items[known];
      const Sum *sum = gate->kind == GATE_AT_LEAST ? &formula->sums.items[gate->of] : NULL;
      *work += 2 + (uint64_t)(sum ? sum->choices.starts[sum->choices.count] : gate->operands.count);
      values[known] = sum ? total_of(values, sum) >= gate->bound
                          : count_holding(values, gate->operands) == gate->operands.count;
    }
    *work += 2 + (uint64_t)lits.count;
    int holding = count_holding(values, lits);
    if ((constraint->some && holding == 0) || (constraint->single && holding > 1))
      return false;
  }
  return true;
}
