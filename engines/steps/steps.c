// The engine that suits every task, and so takes those that no other wants.
#include "engines/steps/steps.h"

#include "engines/steps/walk.h"

static Offer offer(Task *base, bool is_forced) {
  const RouteTask *task = (RouteTask *)base;
  (void)is_forced;
  return route_engine_offer(task, task->kept_by ? ROLE_UNSUITED : ROLE_FALLBACK);
}

static void walk(RouteJob *job) {
  StepsEngine *steps = job->context;
  job->only_prefix = steps->only_prefix;
  Walker *walker = walker_new(&steps->engine.pool, job);
  if (walker && route_task_of(&steps->engine)->has_bulk_rival && !job->prefixes)
    route_engine_forecast(&steps->engine, walker_estimate(walker));
  if (walker)
    walker_run(walker);
}

static Outcome search(Engine *engine) {
  return ((RouteTask *)engine->task)->is_lone ? route_engine_search(engine, walk)
                                              : join_search((StepsEngine *)engine);
}

// A task for the best has a name only once it is known to be long.
static bool is_due(const Portfolio *portfolio, const Engine *engine) {
  return engine->task->goal == GOAL_BEST || route_split_is_due(portfolio, engine);
}

static Outcome split(Portfolio *portfolio, Engine *engine) {
  return engine->task->goal == GOAL_BEST ? steps_split_best((StepsEngine *)engine)
                                         : route_split_count(portfolio, engine);
}

static void recognise(const Engine *engine) {
  (engine->task->goal == GOAL_BEST ? steps_recognise_best : route_split_recognise)(engine);
}

const EngineType steps_engine = {
    .name = "steps",
    .purpose = "depth-first search, a step at a time",
    .form = FORM_ROUTE,
    .bytes = sizeof(StepsEngine),
    .offer = offer,
    .open = route_engine_open,
    .close = route_engine_close,
    .search = search,
    .splitter = &(const Splitter){.is_due = is_due, .run = split, .recognise = recognise},
    .methods =
        &(const RouteMethods){.enumerates = true, .uses_symmetries = true, .splits_best = true}};
