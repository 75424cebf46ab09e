// What two searches of one question have in common, so that one fault there could mislead both.
#ifndef PZ_SHARING_H
#define PZ_SHARING_H

#include "solve/search/usage.h"

// As a number, a set of these is less where the searches are more independent.
enum {
  SHARES_BACKEND = 1,
  SHARES_FORMULA = 2,
  SHARES_RULES = 4, // as they were unrolled, or in the looped form
  SHARES_SYMMETRY = 8,
  SHARES_REDUCTIONS = 16, // the other optimisations
  SHARES_ENGINE = 32,     // or its core
  SHARES_ALL = 63
};

static const uint64_t SYMMETRY = (uint64_t)1 << OPTIMISE_SYMMETRY;

unsigned sharing_between(const Usage *first, const Usage *second);

// What any search by that engine must share with the first.
unsigned sharing_least(const Usage *first, EngineId engine);

// False where the second may just have done the first's search over again.
bool sharing_allows_confirmation(const Usage *first, const Usage *second);

// "engine", "formula", and the names of optimisations and back ends.
Strings sharing_names(Arena *arena, const Usage *first, const Usage *second);

// Those on whose word the result rests; none if an analysis has settled it.
Strings sharing_engines(Arena *arena, const Usage *usage);

// The options of the command that repeat a search; empty for the defaults.
const char *sharing_options(Arena *arena, const SolveOptions *options);

#endif
