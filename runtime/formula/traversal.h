// What the backtracking engines for arrangements have in common.
//
// An engine's tables are read-only, and all that changes is in its own struct, so any number can
// run side by side. Each runs for some work and can then go on, and it branches the same way
// every time, so the nodes at a depth can be numbered and shared out.
#ifndef PZ_TRAVERSAL_H
#define PZ_TRAVERSAL_H

#include "base/budget.h"
#include "base/outcome.h"
#include "runtime/formula/literal.h"
#include "runtime/parallel/prefixes.h"

// An answer is the inputs that hold, as variables. Returns whether to go on.
typedef bool AnswerVisitor(void *context, const int *inputs, int count);

typedef struct {
  Budget *budget;
  AnswerVisitor *on_answer;
  void *context;
  uint64_t work;     // so far; a unit is meant to take about a nanosecond
  uint64_t nodes;    // likewise
  uint64_t too_dear; // in an exact cover, the least load that costs too much; 0 for none

  // A prefix is a node at `prefix_depth`, or an answer above it.
  Prefixes *prefixes; // NULL to search below them all
  int prefix_depth;
} Traversal;

static inline bool traversal_enters(Traversal *traversal, int depth, bool is_answer) {
  bool is_prefix =
      depth == traversal->prefix_depth || (is_answer && depth < traversal->prefix_depth);
  return !traversal->prefixes || !is_prefix || prefixes_claim(traversal->prefixes);
}

enum { COST_SHIFT = 40, LARGEST_COST = (1 << 22) - 1 };

// Bounds on weighted counts of the options chosen, as fields of one word. A field overflows into
// its guard bit when its count is too high, or when `floor` is added and its count is high enough.
// The bits from COST_SHIFT up add up a cost, if there is one.
typedef struct {
  const uint64_t *steps; // by option
  uint64_t start, guards, floor;
  bool has_cost;
} Quotas;

static inline bool quotas_are_broken(const Quotas *quotas, const Traversal *traversal,
                                     uint64_t load) {
  return load & quotas->guards || load > traversal->too_dear - 1;
}

static inline bool quotas_are_met(const Quotas *quotas, uint64_t load) {
  return ((load + quotas->floor) & quotas->guards) == quotas->guards;
}

#endif
