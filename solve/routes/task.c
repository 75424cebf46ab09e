#include "solve/routes/task.h"

#include "solve/search/usage.h"
#include "solve/split/split.h"

RouteTask route_task_new(RoutePlan *plan, Reduction reduction) {
  RouteTask task = {.task = {.search = plan->search, .form = FORM_ROUTE},
                    .plan = plan,
                    .seek = plan->seek,
                    .domains = plan->form.domains,
                    .route_count = plan->form.route_count,
                    .cell_count = plan->form.cell_count,
                    .is_lone = route_form_is_lone(&plan->form),
                    .filter = &plan->filter,
                    .reduction = reduction};
  task.task.goal = plan->seek == SEEK_BEST      ? GOAL_BEST
                   : accept_takes_census(&task) ? GOAL_COUNT
                                                : GOAL_VISIT;
  task.task.wants_few = plan->seek == SEEK_ONE ||
                        (plan->seek == SEEK_ALL && plan->search->question->want == WANT_UNIQUE);
  task.task.name = accept_needs_no_keys(&task) ? "routes" : NULL;
  return task;
}

static RouteMethods methods_of(const Engine *engine) {
  return engine->type->methods ? *(const RouteMethods *)engine->type->methods : (RouteMethods){0};
}

// Two engines that both enumerate would hand over each answer twice, so only the last stays, or
// the one that has saved work.
bool route_task_enter(RouteTask *task, Portfolio *portfolio) {
  int first = portfolio->engines.count;
  portfolio->task = &task->task;
  portfolio->arena = &task->plan->form.round;
  Engine *kept = NULL;
  for (int i = portfolio_fill(portfolio) - 1; i >= first; i--) {
    Engine *engine = portfolio->engines.items[i];
    if (!methods_of(engine).enumerates)
      continue;
    if (kept)
      portfolio_retire(split_is_saved(engine, NULL) ? kept : engine);
    kept = !kept || kept->is_out ? engine : kept;
  }
  task->has_bulk_rival = !task->task.wants_few && portfolio_count_active(portfolio) > 1;
  return portfolio->engines.count > first;
}

const Engine *route_task_run(Portfolio *portfolio) {
  RoutePlan *plan = ((RouteTask *)portfolio->task)->plan;
  Engine *last = portfolio_run(portfolio);
  plan->used_symmetries = last && methods_of(last).uses_symmetries;
  if (!last || last->outcome != OUTCOME_DONE)
    return NULL;
  usage_note_symmetries(plan->search, (plan->used_symmetries || plan->reduction.picks_least) &&
                                          plan->reduction.maps.count);
  plan->has_enough = ((RouteEngine *)last)->has_enough;
  accept_collect((RouteEngine *)last, &plan->census);
  if (last->standing.work < portfolio->work)
    portfolio_explain(portfolio);
  return last;
}

bool route_task_solve(RouteTask *task) {
  Portfolio portfolio = {0};
  bool is_settled = route_task_enter(task, &portfolio) && route_task_run(&portfolio);
  portfolio_close(&portfolio);
  return is_settled;
}

RouteMethods route_task_methods(RouteTask *task) {
  Portfolio portfolio = {0};
  route_task_enter(task, &portfolio);
  for (int i = 0; i < portfolio.engines.count; i++)
    if (!portfolio.engines.items[i]->is_out && methods_of(portfolio.engines.items[i]).enumerates)
      return methods_of(portfolio.engines.items[i]);
  return (RouteMethods){0};
}
