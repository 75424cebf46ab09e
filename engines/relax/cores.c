#include "engines/relax/cuts.h"

// Refuses the literals in turn, and returns the place of the first that cannot be; -1 for none.
static int refuse(Propagator *propagator, const Lit *lits, int count) {
  for (int i = 0; i < count; i++)
    if (!propagator_assume(propagator, lit_not(lits[i])))
      return i;
  return -1;
}

// Brings a core to the front, and returns its size; 0 if there is none. The literal at which a
// contradiction comes is needed for it, so it is refused first from then on.
static int find_core(Propagator *propagator, Lit *lits, int count, uint64_t until) {
  int assigned = propagator->assigned;
  for (int needed = 0;; needed++) {
    int last = refuse(propagator, lits, count);
    propagator_undo(propagator, assigned);
    if (last < needed || propagator->traversal->work > until)
      return last + 1;
    Lit culprit = lits[last];
    for (int i = last; i > needed; i--)
      lits[i] = lits[i - 1];
    lits[needed] = culprit;
    count = last + 1;
  }
}

void cuts_by_cores(Inequalities *cuts, const Inequalities *system, Propagator *propagator,
                   uint64_t most_work) {
  Arena *arena = cuts->arena;
  Lit *lits = NEW_ARRAY(arena, Lit, system->priced.count);
  int count = 0;
  for (int i = 0; i < system->priced.count; i++)
    if (!propagator->values[system->priced.items[i]])
      lits[count++] = system->priced.items[i];
  WeightedLits terms = {0};
  uint64_t until = propagator->traversal->work + most_work;
  for (int size; propagator->traversal->work < until &&
                 (size = find_core(propagator, lits, count, until)) > 0;
       lits += size, count -= size) {
    terms.count = 0;
    for (int i = 0; i < size; i++)
      PUSH(arena, terms, (WeightedLit){lits[i], 1});
    inequalities_add(cuts, terms, 1);
  }
}
