#include "runtime/formula/propagator.h"

enum { WORK_OF_A_LITERAL = 12, WORK_OF_A_STEP = 2, MANY_AT_ONCE = 8 };

// Hands out the next part of one allocation. The first pass, from 0, only measures.
static void *carve(char *memory, size_t *used, size_t bytes) {
  size_t start = *used;
  *used += (bytes + 7) / 8 * 8;
  return memory ? memory + start : NULL;
}

static size_t lay_out(Propagator *propagator, char *memory) {
  const Circuit *circuit = propagator->circuit;
  size_t used = 0, variables = (size_t)circuit->variables,
         readers = (size_t)circuit->sum_count + (size_t)circuit->network_count,
         vertices = (size_t)circuit->largest_network;
  propagator->values = carve(memory, &used, 2 * variables);
  propagator->trail = carve(memory, &used, sizeof(Lit) * variables);
  propagator->clauses = carve(memory, &used, sizeof(ClauseState) * (size_t)circuit->clauses.count);
  propagator->residue =
      carve(memory, &used, sizeof(uint64_t) * (size_t)propagator_residue_words(circuit));
  propagator->ends = carve(memory, &used, sizeof(Ends) * (size_t)circuit->choice_count);
  propagator->seen_at = carve(memory, &used, sizeof(uint64_t) * (size_t)circuit->sum_count);
  propagator->woken = carve(memory, &used, sizeof(int) * readers);
  propagator->is_woken = carve(memory, &used, readers);
  propagator->flooded = carve(memory, &used, sizeof(int) * vertices);
  propagator->queue = carve(memory, &used, sizeof(int) * vertices);
  return used;
}

bool propagator_open(Propagator *propagator, const Circuit *circuit, Traversal *traversal) {
  *propagator = (Propagator){
      .circuit = circuit, .traversal = traversal, .counted_of = circuit->clauses_of, .limited = -1};
  if (!budget_grow(traversal->budget, &propagator->memory, lay_out(propagator, NULL)))
    return false;
  lay_out(propagator, propagator->memory.data);
  for (int c = 0; c < circuit->clauses.count; c++)
    propagator->clauses[c].open = row_length(circuit->clauses, c);
  return true;
}

void propagator_close(Propagator *propagator) {
  budget_release(propagator->traversal->budget, &propagator->memory);
}

void propagator_drop_residue(Propagator *propagator) {
  propagator->pairs_left = propagator->circuit->pairs_left;
  if (propagator->pairs_left.count)
    propagator->counted_of = propagator->circuit->others_of;
}

static inline void flip_residue(Propagator *propagator, int bit) {
  propagator->residue[bit >> 6] ^= (uint64_t)1 << (bit & 63);
}

static inline void wake(Propagator *propagator, int reader) {
  if (!propagator->is_woken[reader]) {
    propagator->is_woken[reader] = true;
    propagator->woken[propagator->woken_count++] = reader;
  }
}

// Its last literal may have a value already that the counters have not yet seen.
static bool finish_clause(Propagator *propagator, int clause) {
  Rows clauses = propagator->circuit->clauses;
  for (const Lit *lit = row_begin(clauses, clause); lit < row_end(clauses, clause); lit++)
    if (propagator->values[*lit] >= 0)
      return propagator_set(propagator, *lit);
  return false;
}

// The counters are all brought up to date even at a contradiction, so that undoing is simple.
static bool count_clauses(Propagator *propagator, Lit lit) {
  const Circuit *circuit = propagator->circuit;
  Rows of = propagator->counted_of;
  bool consistent = true;
  flip_residue(propagator, lit_variable(lit));
  for (const int *c = row_begin(of, lit), *end = row_end(of, lit); c < end; c++)
    if (propagator->clauses[*c].satisfier == LIT_TRUE) {
      propagator->clauses[*c].satisfier = lit;
      flip_residue(propagator, circuit->variables + *c);
    }
  for (const int *c = row_begin(of, lit_not(lit)), *end = row_end(of, lit_not(lit)); c < end; c++)
    if (--propagator->clauses[*c].open <= 1 && propagator->clauses[*c].satisfier == LIT_TRUE)
      consistent = consistent && finish_clause(propagator, *c);
  propagator->traversal->work +=
      WORK_OF_A_LITERAL +
      WORK_OF_A_STEP * (uint64_t)(row_length(of, lit) + row_length(of, lit_not(lit)) +
                                  row_length(circuit->implied, lit));
  return consistent;
}

static bool exclude_rivals(Propagator *propagator, Lit lit) {
  const Circuit *circuit = propagator->circuit;
  for (const int *s = row_begin(circuit->singles_of, lit); s < row_end(circuit->singles_of, lit);
       s++) {
    propagator->traversal->work += (uint64_t)row_length(circuit->singles, *s);
    for (const Lit *rival = row_begin(circuit->singles, *s), *end = row_end(circuit->singles, *s);
         rival < end; rival++)
      if (*rival != lit && !propagator_set(propagator, lit_not(*rival)))
        return false;
  }
  return true;
}

// Two values add up to less than 0 just when one is false and the other is not true.
static bool finish_pairs(Propagator *propagator, Lit lit) {
  const int8_t *values = propagator->values;
  Rows left = propagator->pairs_left;
  propagator->traversal->work += (uint64_t)row_length(left, lit);
  for (const Lit *pair = row_begin(left, lit), *end = row_end(left, lit); pair < end; pair += 2)
    if (values[pair[0]] + values[pair[1]] < 0 &&
        !propagator_set(propagator, pair[values[pair[0]] < 0]))
      return false;
  return true;
}

static bool process(Propagator *propagator, Lit lit) {
  const Circuit *circuit = propagator->circuit;
  int variable = lit_variable(lit);
  if (!count_clauses(propagator, lit) || !exclude_rivals(propagator, lit) ||
      (propagator->pairs_left.count && !finish_pairs(propagator, lit)))
    return false;
  for (const Lit *next = row_begin(circuit->implied, lit), *end = row_end(circuit->implied, lit);
       next < end; next++)
    if (!propagator_set(propagator, *next))
      return false;
  for (const int *reader = row_begin(circuit->readers, variable);
       reader < row_end(circuit->readers, variable); reader++)
    wake(propagator, *reader);
  return !propagator->twins || variable > circuit->inputs ||
         propagator_set(propagator, lit_of(propagator->twins[variable]) | lit_is_negative(lit));
}

// When a count is full, all its other options go at once, and as a rule some item is left with
// none. Looking at one saves bringing all the counters up to date.
static bool first_item_is_lost(const Propagator *propagator) {
  const Circuit *circuit = propagator->circuit;
  int item = 0;
  while (item < circuit->item_count && propagator->clauses[item].satisfier != LIT_TRUE)
    item++;
  if (item == circuit->item_count)
    return false;
  for (const Lit *lit = row_begin(circuit->clauses, item); lit < row_end(circuit->clauses, item);
       lit++)
    if (propagator->values[*lit] >= 0)
      return false;
  return true;
}

// Sums and networks are read whole, so they wait until nothing cheaper is left to do.
static bool propagate(Propagator *propagator) {
  const Circuit *circuit = propagator->circuit;
  for (;;) {
    while (propagator->processed < propagator->assigned)
      if (!process(propagator, propagator->trail[propagator->processed++]))
        return false;
    if (propagator->woken_count == 0)
      return true;
    int reader = propagator->woken[--propagator->woken_count];
    propagator->is_woken[reader] = false;
    if (!(reader < circuit->sum_count
              ? propagate_sum(propagator, reader)
              : propagate_network(propagator, &circuit->networks[reader - circuit->sum_count])))
      return false;
    if (propagator->assigned - propagator->processed > MANY_AT_ONCE &&
        first_item_is_lost(propagator))
      return false;
  }
}

// The limit may have been tightened since its sum was last read.
bool propagator_assume(Propagator *propagator, Lit lit) {
  if (propagator->limited >= 0)
    wake(propagator, propagator->limited);
  return propagator_set(propagator, lit) && propagate(propagator);
}

bool propagator_start(Propagator *propagator, const Lit *given, int count) {
  propagator_undo(propagator, 0);
  for (int i = propagator->circuit->sum_count + propagator->circuit->network_count; i-- > 0;)
    wake(propagator, i);
  bool consistent = propagator_set(propagator, LIT_TRUE);
  for (int i = 0; i < count && consistent; i++)
    consistent = propagator_set(propagator, given[i]);
  return consistent && propagate(propagator);
}

static void uncount_clauses(Propagator *propagator, Lit lit) {
  Rows of = propagator->counted_of;
  flip_residue(propagator, lit_variable(lit));
  for (const int *c = row_begin(of, lit), *end = row_end(of, lit); c < end; c++)
    if (propagator->clauses[*c].satisfier == lit) {
      propagator->clauses[*c].satisfier = LIT_TRUE;
      flip_residue(propagator, propagator->circuit->variables + *c);
    }
  for (const int *c = row_begin(of, lit_not(lit)), *end = row_end(of, lit_not(lit)); c < end; c++)
    propagator->clauses[*c].open++;
}

void propagator_undo(Propagator *propagator, int assigned) {
  propagator->undoings++;
  while (propagator->assigned > assigned) {
    Lit lit = propagator->trail[--propagator->assigned];
    propagator->values[lit] = propagator->values[lit_not(lit)] = 0;
    if (propagator->assigned < propagator->processed)
      uncount_clauses(propagator, lit);
  }
  propagator->processed = propagator->processed < assigned ? propagator->processed : assigned;
  while (propagator->woken_count)
    propagator->is_woken[propagator->woken[--propagator->woken_count]] = false;
}
