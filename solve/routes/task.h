// A task for the route engines, and what every one of those engines is made of.
#ifndef PZ_ROUTE_TASK_H
#define PZ_ROUTE_TASK_H

#include "solve/portfolio/portfolio.h"
#include "solve/routes/plan.h"

// In the portfolio's units.
enum {
  STEP_WORK = 16, // one unit of a job's work
  QUICK_SEARCH = STEP_WORK << 22,
  DIVE_WORK = (STEP_WORK << 21) + 1, // saved searches for the best begin from what this much finds
};

typedef struct {
  Task task; // its goal is a count only if an engine may count for itself
  RoutePlan *plan;
  Seek seek;
  const RouteDomain *domains;
  int route_count, cell_count;
  bool is_lone; // there is one route, and no arrangement
  const Filter *filter;
  Reduction reduction;

  Permutation kept_by; // if not NULL, only the tours that this symmetry keeps are wanted
  bool in_bulk;        // it is not worth meeting the routes one by one
  bool is_probe;       // it asks only whether some route meets the demands
  bool has_bulk_rival; // a count races an engine that counts in bulk, and so needs a forecast
} RouteTask;

// What the reductions must know of a type of engine.
typedef struct {
  bool enumerates;      // it meets every route
  bool uses_symmetries; // of its job
  bool needs_tight_cap; // each move to spare multiplies its work
  bool splits_best;     // its splitter can share out branch and bound
} RouteMethods;

// The search for one route.
typedef struct {
  RouteJob job;
  Trace trace;
  RouteFilter filter;
  uint64_t charged; // of the job's work
} RouteRun;

// The job of each run has this as its context.
typedef struct {
  Engine engine;
  Pool pool;
  RouteRun *runs;
  FilterState state;
  Tallies census;   // by moves
  uint64_t pending; // for the census, with `pending_moves`
  int pending_moves;
  bool has_enough;

  // For the first route's job, when the engine is next opened.
  Prefixes *prefixes;
  int prefix_depth;
} RouteEngine;

static inline RouteTask *route_task_of(const RouteEngine *engine) {
  return (RouteTask *)engine->engine.task;
}

// Whether it is about one route and asks nothing unusual, as most engines need.
static inline bool route_task_is_plain(const RouteTask *task) {
  return task->is_lone && !task->kept_by;
}

// task.c
// For the form as it is built, with symmetry used in that way.
RouteTask route_task_new(RoutePlan *plan, Reduction reduction);

// Adds the engines that suit a task to a portfolio, and returns whether there are any.
bool route_task_enter(RouteTask *task, Portfolio *portfolio);

// Returns the engine that settled a task, having added its census to the plan's; else NULL.
const Engine *route_task_run(Portfolio *portfolio);

// The same, by a portfolio of its own.
bool route_task_solve(RouteTask *task);

// Those of the engine that would enumerate the routes.
RouteMethods route_task_methods(RouteTask *task);

// engine.c: parts for an EngineType.
// The offer of an engine that enumerates.
Offer route_engine_offer(const RouteTask *task, Role role);
bool route_engine_open(Engine *engine);
void route_engine_close(Engine *base);

// Runs `run` on a lone route's job. It retires if the job is over before enough has been found.
Outcome route_engine_search(Engine *base, void (*run)(RouteJob *job));

// How a search has ended, whose work has yet to be charged.
Outcome route_engine_finish(RouteEngine *engine, bool is_complete);

// From the nodes that random probes have found the whole search to have.
void route_engine_forecast(RouteEngine *engine, double nodes);

// accept.c
// Takes the routes that the engine's traces hold. Returns whether more are wanted.
bool accept_routes(RouteEngine *engine, uint64_t weight);

// Takes a better answer that another search has found. Returns whether to go on.
bool accept_best_of_rival(RouteEngine *engine);

// The same for one from another worker or a checkpoint, which the collector has.
bool accept_best_of_collector(RouteEngine *engine);

// Whether no answer comes twice, so that workers need not compare theirs.
bool accept_needs_no_keys(const RouteTask *task);

// Whether the engines may count for themselves.
bool accept_takes_census(const RouteTask *task);

// Moves the engine's census, as it is, to other rows.
void accept_collect(RouteEngine *engine, Tallies *rows);

// burnside.c
// Makes the task of counting every tour, and returns whether the classes would follow from that.
bool burnside_begin(const RouteTask *classes, RouteTask *tours);

// Turns the plan's census of every tour into one of the classes.
void burnside_finish(const RouteTask *classes, const RouteTask *tours);

// split.c: for an engine that calls job_claims().
bool route_split_is_due(const Portfolio *portfolio, const Engine *engine);
Outcome route_split_count(Portfolio *portfolio, Engine *base);
void route_split_recognise(const Engine *engine);
extern const Splitter ROUTE_SPLITTER; // of those three

// The prefixes of a search for the best are listed under the plan's limit, so its record has that.
// The second sets it from the record, and returns false if there is none that has it.
#define BEST_ROUTE_TASK "routes/best"
const char *route_split_describe_limit(const RoutePlan *plan);
bool route_split_restore_limit(RoutePlan *plan);

// Runs the engine from its beginning to its end.
Outcome route_split_rerun(RouteEngine *engine);

#endif
