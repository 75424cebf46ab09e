#include "compiler/forms/inequalities/inequalities.h"

#include <stdlib.h>

#include "base/arithmetic.h"

Inequalities *inequalities_new(Arena *arena, int inputs, int variables) {
  Inequalities *system = NEW(arena, Inequalities);
  *system = (Inequalities){.arena = arena,
                           .inputs = inputs,
                           .variables = variables,
                           .values = NEW_ARRAY(arena, int8_t, 2 * variables),
                           .is_exact = true,
                           .costs = NEW_ARRAY(arena, int64_t, 2 * variables),
                           .scale = 1,
                           .keys.arena = arena};
  system->values[LIT_TRUE] = 1;
  system->values[LIT_FALSE] = -1;
  return system;
}

static int compare_terms(const void *first, const void *second) {
  return ((const WeightedLit *)first)->lit - ((const WeightedLit *)second)->lit;
}

// Leaves one term for each variable that is not settled, and returns the need that remains.
static int64_t merge_terms(const Inequalities *system, WeightedLits *terms, int64_t need) {
  if (terms->count > 1)
    qsort(terms->items, (size_t)terms->count, sizeof(WeightedLit), compare_terms);
  int kept = 0;
  for (int i = 0; i < terms->count;) {
    int variable = lit_variable(terms->items[i].lit);
    int64_t sides[2] = {0, 0};
    for (; i < terms->count && lit_variable(terms->items[i].lit) == variable; i++)
      sides[lit_is_negative(terms->items[i].lit)] += terms->items[i].weight;
    int8_t value = system->values[lit_of(variable)];
    int heavier = sides[1] > sides[0];
    need -= sides[value ? value < 0 : !heavier];
    if (!value && sides[0] != sides[1])
      terms->items[kept++] =
          (WeightedLit){lit_of(variable) | heavier, sides[heavier] - sides[!heavier]};
  }
  terms->count = kept;
  return need;
}

// Returns the need, which is rounded up.
static int64_t reduce_weights(WeightedLits terms, int64_t need) {
  int64_t divisor = 0;
  for (WeightedLit *term = terms.items; term < terms.items + terms.count; term++) {
    term->weight = term->weight < need ? term->weight : need;
    divisor = divisor == 1 ? 1 : int_gcd(divisor, term->weight);
  }
  for (int i = 0; i < terms.count && divisor > 1; i++)
    terms.items[i].weight /= divisor;
  return divisor ? (need - 1) / divisor + 1 : 1;
}

bool inequalities_add(Inequalities *system, WeightedLits terms, int64_t need) {
  need = merge_terms(system, &terms, need);
  if (need <= 0)
    return false;
  need = reduce_weights(terms, need);
  if (need > LARGEST_NEED)
    return system->is_exact = false;
  system->key.count = 0;
  PUSH(system->arena, system->key, (int)need);
  for (int i = 0; i < terms.count; i++)
    PUSH(system->arena, system->key, terms.items[i].lit);
  for (int i = 0; i < terms.count; i++)
    PUSH(system->arena, system->key, (int)terms.items[i].weight);
  int known = system->keys.keys.count;
  if (keys_add(&system->keys, system->key) < known)
    return false;
  const int *lits = system->keys.keys.items[known].items + 1;
  PUSH(system->arena, system->rows, (Inequality){terms.count, (int)need, lits, lits + terms.count});
  system->size += terms.count;
  return true;
}

void inequalities_price(Inequalities *system, const int *order) {
  int64_t divisor = 0;
  system->places = NEW_ARRAY(system->arena, int, system->variables);
  for (int i = 0; i < system->variables; i++) {
    int variable = order && i > 0 && i <= system->inputs ? order[i - 1] : i;
    int64_t *sides = system->costs + lit_of(variable);
    int8_t value = system->values[lit_of(variable)];
    int dearer = sides[1] > sides[0];
    system->offset += system->scale * sides[value ? value < 0 : !dearer];
    sides[dearer] = value ? 0 : sides[dearer] - sides[!dearer];
    sides[!dearer] = 0;
    system->places[variable] = sides[dearer] ? system->priced.count : -1;
    if (sides[dearer])
      PUSH(system->arena, system->priced, lit_of(variable) | dearer);
    divisor = int_gcd(divisor, sides[dearer]);
  }
  divisor = divisor ? divisor : 1;
  for (int i = 0; i < system->priced.count; i++)
    system->total += system->costs[system->priced.items[i]] /= divisor;
  system->scale *= divisor;
}

Rows inequalities_columns(Arena *arena, const Inequalities *system, const int **weights) {
  int count = 2 * system->variables, *starts = NEW_ARRAY(arena, int, count + 2);
  const Inequality *rows = system->rows.items;
  for (int r = 0; r < system->rows.count; r++)
    for (int i = 0; i < rows[r].count; i++)
      starts[rows[r].lits[i] + 2]++;
  for (int lit = 0; lit < count; lit++)
    starts[lit + 2] += starts[lit + 1];
  int *items = NEW_ARRAY(arena, int, starts[count + 1]),
      *beside = NEW_ARRAY(arena, int, starts[count + 1]);
  for (int r = 0; r < system->rows.count; r++)
    for (int i = 0; i < rows[r].count; i++) {
      int place = starts[rows[r].lits[i] + 1]++;
      items[place] = r;
      beside[place] = rows[r].weights[i];
    }
  *weights = beside;
  return (Rows){count, starts, items};
}

RowKind inequalities_kind(const Inequalities *system, const Inequality *row) {
  bool are_priced = row->need <= row->count, are_free = are_priced;
  for (int i = 0; i < row->count; i++) {
    are_priced &= row->weights[i] == 1 && system->costs[row->lits[i]];
    are_free &= row->weights[i] == 1 && system->costs[lit_not(row->lits[i])];
  }
  return are_priced ? ROW_OF_PRICED : are_free ? ROW_OF_FREE : ROW_OTHER;
}
