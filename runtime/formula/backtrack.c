#include "runtime/formula/backtrack.h"

#include <limits.h>
#include <math.h>

bool backtrack_open(Backtrack *search, const Circuit *circuit, Traversal *traversal,
                    const Recall *recall) {
  size_t levels = (size_t)circuit->variables + 1;
  *search = (Backtrack){.in_order = recall != NULL, .recall = recall};
  if (!propagator_open(&search->propagator, circuit, traversal) ||
      !budget_grow(traversal->budget, &search->memory, levels * (sizeof(Decision) + sizeof(int))))
    return false;
  if (!recall || !recall->reads_residue)
    propagator_drop_residue(&search->propagator);
  search->decisions = search->memory.data;
  search->chosen = (int *)(search->decisions + levels);
  return true;
}

void backtrack_close(Backtrack *search) {
  budget_release(search->propagator.traversal->budget, &search->memory);
  propagator_close(&search->propagator);
}

void backtrack_start(Backtrack *search, const Lit *given, int count) {
  search->depth = 0;
  search->is_alive = propagator_start(&search->propagator, given, count);
}

// Leaves the decision as it is if every item is covered.
static void choose_item(Propagator *propagator, Decision *decision) {
  const Circuit *circuit = propagator->circuit;
  int best = -1, fewest = INT_MAX, item = 0;
  for (; item < circuit->item_count && fewest > 2; item++) {
    ClauseState state = propagator->clauses[item];
    if (state.open < fewest && state.satisfier == LIT_TRUE) {
      fewest = state.open;
      best = item;
    }
  }
  propagator->traversal->work += (uint64_t)item;
  if (best < 0)
    return;
  const Lit *option = row_begin(circuit->clauses, best);
  while (propagator->values[*option])
    option++;
  decision->lit = *option;
  decision->ways = fewest;
}

static Decision decide(Backtrack *search, int known) {
  enum { FEW_WAYS = 4 };
  Propagator *propagator = &search->propagator;
  const Circuit *circuit = propagator->circuit;
  Decision decision = {.lit = lit_of(circuit->order[known]),
                       .assigned = propagator->assigned,
                       .known = known,
                       .ways = INT_MAX};
  if (!search->in_order)
    choose_item(propagator, &decision);
  for (int i = 0; i < circuit->network_count && !search->in_order && decision.ways > FEW_WAYS;
       i++) {
    Lit frontier = network_frontier(propagator, &circuit->networks[i]);
    if (frontier != NO_LIT)
      decision =
          (Decision){.lit = frontier, .assigned = propagator->assigned, .known = known, .ways = 2};
  }
  decision.ways = decision.ways < INT_MAX ? decision.ways : 2;
  return decision;
}

static bool report(Backtrack *search) {
  const Propagator *propagator = &search->propagator;
  int count = 0;
  for (int input = 1; input <= propagator->circuit->inputs; input++) {
    search->chosen[count] = input;
    count += propagator->values[lit_of(input)] > 0;
  }
  propagator->traversal->work += (uint64_t)propagator->circuit->inputs;
  return propagator->traversal->on_answer(propagator->traversal->context, search->chosen, count);
}

// The two branches of a decision differ widely in size, so a prefix is not a node at some depth,
// but the first on its path to hold at most 2^-depth of the tree. Returns whether to go below.
static bool enters(Backtrack *search, bool is_answer, double *scale) {
  Traversal *traversal = search->propagator.traversal;
  const Decision *last = search->depth ? &search->decisions[search->depth - 1] : NULL;
  if (!traversal->prefixes || (last && last->scale == 0))
    return true;
  double part = last ? last->scale * (last->is_second ? last->ways - 1 : 1) / last->ways : 1;
  *scale = is_answer || part <= ldexp(1, -traversal->prefix_depth) ? 0 : part;
  return *scale > 0 || prefixes_claim(traversal->prefixes);
}

// Returns false if the visitor has had enough.
static bool visit(Backtrack *search) {
  Propagator *propagator = &search->propagator;
  Traversal *traversal = propagator->traversal;
  int before = search->depth ? search->decisions[search->depth - 1].known : 0,
      known = propagator_first_open(propagator, before);
  bool is_answer = known == propagator->circuit->inputs;
  double scale = 0;
  traversal->nodes++;
  search->is_alive = false;
  if ((search->sift && known > before &&
       !search->sift(traversal->context, propagator->values, before, known)) ||
      (search->recall && !search->recall->enter(search, known)) ||
      !enters(search, is_answer, &scale))
    return true;
  if (is_answer)
    return report(search);
  Decision decision = decide(search, known);
  decision.scale = scale;
  search->decisions[search->depth++] = decision;
  search->is_alive = propagator_assume(propagator, decision.lit);
  return true;
}

Outcome backtrack_run(Backtrack *search, uint64_t work) {
  Propagator *propagator = &search->propagator;
  const Traversal *traversal = propagator->traversal;
  for (uint64_t limit = traversal->work + work;
       traversal->work < limit && !traversal->budget->stop;) {
    if (search->is_alive) {
      if (!visit(search))
        return OUTCOME_STOPPED;
      continue;
    }
    while (search->depth && search->decisions[search->depth - 1].is_second) {
      search->depth--;
      if (search->recall)
        search->recall->leave(search);
    }
    if (traversal->budget->stop)
      break;
    if (search->depth == 0)
      return OUTCOME_DONE;
    Decision *decision = &search->decisions[search->depth - 1];
    decision->is_second = true;
    propagator_undo(propagator, decision->assigned);
    search->is_alive = propagator_assume(propagator, lit_not(decision->lit));
  }
  return traversal->budget->stop ? OUTCOME_STOPPED : OUTCOME_PAUSED;
}

double backtrack_share(const Backtrack *search) {
  double share = 0, scale = 1;
  for (int level = 0; level < search->depth; level++) {
    double first = scale / search->decisions[level].ways;
    share += search->decisions[level].is_second ? first : 0;
    scale = search->decisions[level].is_second ? scale - first : first;
  }
  return share;
}
