// What the reductions for routes share while they work on one question.
//
// The work goes in rounds. Each builds the form within a limit on the objective and a cap on the
// moves, and gives it to the engines as a task.
#ifndef PZ_ROUTE_PLAN_H
#define PZ_ROUTE_PLAN_H

#include "compiler/forms/route/filter.h"
#include "compiler/forms/route/symmetries.h"
#include "solve/search/search.h"

typedef enum { SEEK_ONE, SEEK_BEST, SEEK_ALL } Seek;

typedef struct {
  Search *search;
  RouteForm form;
  Filter filter;

  Seek seek;
  Value best;  // the objective's values
  Value limit; // on the first of them, as minimised; may be undefined
  int improvements;
  uint64_t work;        // in steps
  uint64_t routes_met;  // that passed the demands and the kernel
  bool used_symmetries; // in the last search

  // These last for one round.
  Reduction reduction;
  Tallies census; // by moves
  bool has_enough;
  bool is_a_share; // the census is one shard's
} RoutePlan;

// rounds.c: answers the question by the route engines. `summary` is NULL if the budget ran out
// while it was made.
void rounds_solve(Search *search, const Summary *summary);

// accept.c
// Moves the census to the search's tally.
void accept_census(RoutePlan *plan);

// The limit that these values of the objective set: to beat them or, once they are the optimum, to
// equal them.
Value accept_limit(const RoutePlan *plan, Value best);

#endif
