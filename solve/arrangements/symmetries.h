// The symmetries of a problem, as permutations of its inputs that are proved to keep its formula.
#ifndef PZ_ARRANGEMENT_SYMMETRIES_H
#define PZ_ARRANGEMENT_SYMMETRIES_H

#include "compiler/forms/arrangement/problem.h"
#include "compiler/forms/formula/cases.h"
#include "solve/search/search.h"

// Those maps of the question's `up to` that keep the formula, the identity first.
Permutations symmetries_of_classes(const Search *search, const Problem *problem);

// The exchanges of two labels, among those of `up to relabelling`, that keep the formula.
Permutations symmetries_of_labels(const Search *search, const Problem *problem);
// Adds clauses that at least one answer of each class obeys, by both kinds of map.
void symmetries_break_labels(const Search *search, Problem *problem);

// Some that generate what was found among: the board's maps, the turns of an array's table of keys
// and values, exchanges of two values, and exchanges of two kinds. It also allows
// cases_improve() to search for the rest.
Permutations symmetries_find(const Search *search, const Problem *problem);

#endif
