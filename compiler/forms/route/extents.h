// How small and how large each count of a route can be, by the rules and the best answer so far.
//
// A count's range is cut, and the constructors of terms are asked whether the rules
// have become false. So any spelling of a bound is understood.
#ifndef PZ_EXTENTS_H
#define PZ_EXTENTS_H

#include "compiler/forms/route/summary.h"
#include "compiler/meaning/board/lattice.h"

typedef struct {
  int64_t low, high;
} Extent;

static inline bool extent_is_bounded(Extent extent) { return extent.high < GREATEST_COUNT / 2; }

typedef struct {
  const Summary *summary;
  const Lattice *lattices; // by route
  Extent *counts;          // by feature
  int64_t *implied;        // by feature: the least that it can be, whatever the rules say of counts
  Interval *gauges;        // by gauge
  Term *within_limit;      // the condition on the objective; true if there is none
} Extents;

// The first objective, as minimised, is at most `limit` if that is defined. `fewest_moves` is by
// route. Returns false if no answer fits.
bool extents_find(Extents *extents, Value limit, const int64_t *fewest_moves);

// A term, simplified by all the extents.
Term *extents_apply(const Extents *extents, Term *term);

// All that is demanded of one count alone.
Term *extents_rule_of(const Extents *extents, const Feature *count);

// A condition on one count, where that is from `low` to `high`.
Term *extents_assume(const Extents *extents, Term *condition, const Feature *count, Extent extent);

#endif
