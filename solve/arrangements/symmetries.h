// The symmetries of a problem, as permutations of its inputs that are proved to keep its formula.
#ifndef PZ_ARRANGEMENT_SYMMETRIES_H
#define PZ_ARRANGEMENT_SYMMETRIES_H

#include "compiler/forms/arrangement/problem.h"
#include "compiler/forms/symmetry/cases.h"
#include "solve/search/search.h"

// up_to.c
// Those maps of the question's `up to` that keep the formula, the identity first.
Permutations symmetries_of_classes(const Search *search, const Problem *problem);

// These three are for a large group of `up to`. The first tells whether all of it keeps the
// formula.
bool symmetries_keep_classes(const Search *search, const Problem *problem);

// Adds constraints that leave some answer of each class, and few others. Returns whether there were
// any.
bool symmetries_break_classes(const Search *search, Problem *problem);

// Adds to `staged` the rules that a map leaves an answer as it is. `grounded` has the same slots.
// Returns false if the map does not permute them.
bool symmetries_require_fixed(const Search *search, const Problem *grounded, const Symmetry *map,
                              Problem *staged);

// symmetries.c
// Lets a search that goes on long look for automorphisms, unless the formula is not all the rules.
void symmetries_allow_search(const Search *search, const Problem *problem);

// Some that generate what was found among: the board's maps, the turns of an array's table of keys
// and values, exchanges of two values, and exchanges of two kinds. It also allows a search for the
// rest.
Permutations symmetries_find(const Search *search, const Problem *problem);

#endif
