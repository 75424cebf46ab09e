#include "compiler/forms/formula/cases.h"

#include "compiler/forms/formula/cliques.h"

// Each case starts the search afresh.
enum { MOST_CASES = 512 };

static Ints orbits_met(Arena *arena, Lits options, const int *orbit_of) {
  Ints met = {NEW_ARRAY(arena, int, options.count), options.count, 0};
  for (int i = 0; i < options.count; i++)
    met.items[i] = orbit_of[lit_variable(options.items[i])];
  ints_sort(met);
  met.count = 0;
  for (int i = 0; i < options.count; i++)
    if (i == 0 || met.items[i] != met.items[met.count - 1])
      met.items[met.count++] = met.items[i];
  return met;
}

// Of the clauses of options, the one whose orbits are largest, and then fewest. That is a piece
// with few places, such as the X pentomino, or a line along the edge. None if there is none.
static Ints best_pivot(const Formula *formula, Orbits orbits) {
  Ints best = {0};
  double best_merit = 0;
  for (int i = 0; i < formula->constraints.count; i++) {
    const Constraint *constraint = &formula->constraints.items[i];
    if (!constraint->some || !is_of_options(formula, constraint->lits))
      continue;
    Ints met = orbits_met(formula->arena, constraint->lits, orbits.of);
    int size = 0;
    for (int j = 0; j < met.count; j++)
      size += orbit_size(orbits, met.items[j]);
    // Where the orbits reach past the clause, an answer can meet them more than once.
    double merit = (double)(size + constraint->lits.count) / met.count - 1e-4 * met.count;
    if (merit > best_merit && met.count <= MOST_CASES && size > met.count) {
      best_merit = merit;
      best = met;
    }
  }
  return best;
}

Cases cases_split(const Formula *formula, const int *order, Permutations generators) {
  Arena *arena = formula->arena;
  int inputs = formula->inputs;
  Orbits orbits = orbits_find(arena, inputs + 1, generators, order, inputs);
  Ints chosen = orbits.count < inputs ? best_pivot(formula, orbits) : (Ints){0};
  Cases cases = {.largest = 1, .has_rest = chosen.count == 0};
  for (int orbit = 0; cases.has_rest && orbit < orbits.count && chosen.count < MOST_CASES; orbit++)
    if (orbit_size(orbits, orbit) > 1)
      PUSH(arena, chosen, orbit);
  cases.count = chosen.count;
  cases.starts = NEW_ARRAY(arena, int, chosen.count + 1);
  cases.excluded = NEW_ARRAY(arena, Lit, inputs);
  cases.case_of = orbits.of;
  for (int input = 0; input <= inputs; input++)
    cases.case_of[input] = -1;
  for (int c = 0; c < chosen.count; c++) {
    int orbit = chosen.items[c], end = cases.starts[c];
    for (int i = orbits.starts[orbit]; i < orbits.starts[orbit + 1]; i++) {
      cases.excluded[end++] = lit_not(lit_of(orbits.points[i]));
      cases.case_of[orbits.points[i]] = c;
    }
    cases.starts[c + 1] = end;
    cases.largest = end - cases.starts[c] > cases.largest ? end - cases.starts[c] : cases.largest;
  }
  return cases;
}

// An answer, read along the order, must come no later than its image (Crawford, Ginsberg, Luks
// and Roy 1996). The first places do most of the good.
Lits symmetries_breakers(Formula *formula, const int *order, Permutations generators) {
  enum { MOST_PLACES = 64 };
  Lits breakers = {0};
  for (int g = 0; g < generators.count; g++) {
    Lit tied = LIT_TRUE;
    for (int place = 0, compared = 0; place < formula->inputs && compared < MOST_PLACES; place++) {
      int input = order[place];
      Lit own = lit_of(input), image = lit_of(generators.items[g][input]);
      if (own == image)
        continue;
      Lit breaker = formula_any(formula, LITS(lit_not(tied), own, lit_not(image)));
      PUSH(formula->arena, breakers, breaker);
      tied = formula_and(formula, tied, formula_or(formula, lit_not(own), image));
      compared++;
    }
  }
  return breakers;
}
