// What the parts of the route solver share while they work on one question.
//
// The work goes in rounds. Each lays out a course for every route, within the limit on
// the objective and a cap on the moves of any route that has no end, and searches them.
#ifndef PZ_ROUTE_PLAN_H
#define PZ_ROUTE_PLAN_H

#include "compiler/middle/stage/routes/steps.h"
#include "runtime/route/frontier.h"
#include "runtime/route/images.h"
#include "solve/routes/course.h"
#include "solve/search/search.h"

#define NO_CAP UINT64_MAX // on the work of a search

typedef enum { SEEK_ONE, SEEK_BEST, SEEK_ALL } Seek;

// The rules that are no demands, as a kernel over the steps.
typedef struct {
  const StepView *view; // NULL if there is no kernel
  bool is_exact;        // it tests all of them
  bool has_limit;       // and the limit on the objective
  int64_t least_aim;
  int terrains_made; // when it was staged; -1 if it never was
  uint64_t *state, *scratch;
  const RouteSlots *staged_for; // rules that need no test at these lengths may need one at others
} Filter;

// How symmetry is used in this round.
typedef struct {
  Permutations maps;
  Images images;
  bool picks_least;   // only a route that reads first among its images is taken
  uint64_t multiple;  // how many times the census has each answer that moves; 0 for once
  bool needs_no_keys; // what is taken is in classes of its own
} Reduction;

typedef struct RoutePlan RoutePlan;

// One route's share of a search.
typedef struct {
  RoutePlan *plan;
  int index;
  Trace trace;
  RouteJob job;
} Runner;

struct RoutePlan {
  Search *search;
  const Summary *summary;
  int route_count;
  bool has_arrangement;
  Course *courses;
  Extents extents;
  int64_t *fewest_moves; // by route, where a search has shown it
  Filter filter;

  Seek seek;
  Value best;  // the objective's values
  Value limit; // on the first of them, as minimised; may be undefined
  int improvements;
  uint64_t work, most_work;
  uint64_t routes_met; // that passed the demands and the kernel
  bool has_given_up;   // for want of more

  // These last for one round.
  Arena round;
  int cell_count;
  Reduction reduction;
  Runner *runners;
  struct Join *join;
  Permutation kept_by; // while the tours that one symmetry keeps are counted
  Prefixes *prefixes;  // while a count is shared out
  int prefix_depth;
  const int *only_prefix;
  Tallies census;   // by moves
  uint64_t pending; // for the census, with `pending_moves`
  int pending_moves;
  bool has_enough;
  bool is_a_share; // the census is one shard's
};

// rounds.c
void rounds_solve(RoutePlan *plan);

// Readies the first round's kernel. Returns false with the budget stopped.
bool rounds_compile(RoutePlan *plan);

// filter.c
// Stages the kernel anew if the courses have outgrown it. With `always`, there is one even if it
// has nothing to test. Returns false with the budget stopped.
bool filter_prepare(RoutePlan *plan, bool always);
void filter_attach(Runner *runner);
void filter_set_limit(RoutePlan *plan);

// Whether the rules may hold now that the route has ended.
bool filter_admits_end(Runner *runner);

// Calls `visit` for each arrangement that may do, until it returns false; once if there is none.
void filter_each_arrangement(RoutePlan *plan, bool (*visit)(RoutePlan *plan));

// reduce.c
Reduction reduction_new(RoutePlan *plan);

// accept.c
// Takes the routes that the runners' traces hold. Returns whether more are wanted.
bool accept_routes(RoutePlan *plan, uint64_t weight);

// Whether the engines may count for themselves.
bool accept_takes_census(const RoutePlan *plan);

// Whether no answer comes twice, so that workers need not compare theirs.
bool accept_needs_no_keys(const RoutePlan *plan);

// Moves the census, as it is, to other rows.
void accept_collect(RoutePlan *plan, Tallies *rows);

// Moves the census to the search's tally.
void accept_census(RoutePlan *plan);

// Sets the limit by the best answer: to beat it or, once it is the optimum, to equal it.
void accept_set_limit(RoutePlan *plan);

// Forgets the answers of a search that is to be begun again.
void accept_forget(RoutePlan *plan);

// join.c: every route in turn, by the general engine. Returns whether it finished.
bool join_run(RoutePlan *plan, uint64_t most_work);

// engines.c
// Readies a trace and a job for each route. Returns false if memory is short.
bool runners_start(RoutePlan *plan, Pool *pool, uint64_t most_work);

bool engines_suit(const RoutePlan *plan, EngineId engine);

// Returns whether it finished. If it did not, it leaves nothing behind but a better answer.
bool engines_run_one(RoutePlan *plan, EngineId engine, uint64_t most_work);

// Searches the courses. Returns whether it finished within that much work.
bool engines_run(RoutePlan *plan, uint64_t most_work);

// Seeks the best by frontier counting, if that suits. Returns whether it has settled it.
bool engines_try_frontier(RoutePlan *plan);

// Whether the lone route's search would be by covering lines, for which each move more is dear.
bool engines_prefer_lines(const RoutePlan *plan);

// burnside.c: fills in the census, and returns whether it could within that much work.
bool burnside_suits(const RoutePlan *plan);
bool burnside_count(RoutePlan *plan, uint64_t most_work);

// share.c: runs a search on all the workers if it can be shared out, and else alone.
bool share_run(RoutePlan *plan, EngineId engine, uint64_t most_work);
void share_layers(RouteJob *job, LayerWork *work, void *context);

// share_best.c: branch and bound on all the workers.
bool share_best_suits(const RoutePlan *plan);
void share_best(RoutePlan *plan);

// endless.c: whether there are certainly infinitely many answers.
bool routes_are_endless(const RoutePlan *plan);

// explain.c
void explain_routes(RoutePlan *plan);

#endif
