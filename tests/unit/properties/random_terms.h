// Random terms, each with the value that plain arithmetic gives it at every point: that is, for
// every choice of values for the slots.
#ifndef PZ_RANDOM_TERMS_H
#define PZ_RANDOM_TERMS_H

#include "compiler/middle/analyse/valuation.h"
#include "tests/unit/unit.h"

typedef struct {
  Term *term;
  const int64_t *values; // by point
} Known;

// A model with a few slots and no rules. It lives in its own arena, until maker_free().
typedef struct {
  Arena *arena;
  Model *model;
  Terms *terms;
  Valuation valuation;
  int points;
  uint64_t seed;
  int ops[3]; // all that its numbers are made with, so that they meet each other often
} Maker;

// For about one seed in WIDE_ONE_IN, the slots have too many values to become a table.
enum { WIDE_ONE_IN = 25 };
Maker maker_new(Budget *budget, uint64_t seed);

// With these sizes for the slots, up to a 0.
Maker maker_with_slots(Budget *budget, uint64_t seed, const int *sizes);
void maker_free(Maker *maker);

int maker_roll(Maker *maker, int limit);
Known maker_int(Maker *maker, int depth);
Known maker_bool(Maker *maker, int depth);

// Gives the valuation's slots their values at a point, and returns them.
const int64_t *maker_go_to(Maker *maker, int point);

#endif
