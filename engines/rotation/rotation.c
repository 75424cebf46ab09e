// The search of rotor.h as an engine.
#include "engines/rotation/rotor.h"
#include "solve/routes/task.h"

// In steps: by then it has found a tour, if it is likely to.
static uint64_t fair_trial(const RouteTask *task) {
  return (1 << 19) + 4000 * (uint64_t)task->cell_count;
}

// Where two answers are wanted, another engine would hand over its first again. So it runs before
// any other, and if it finds no second, the first is forgotten.
static Offer make_offer(Task *base, bool is_forced) {
  const RouteTask *task = (RouteTask *)base;
  const Demands *demands = &task->domains->demands;
  (void)is_forced;
  if (!route_task_is_plain(task) || !base->wants_few || !demands_a_tour(demands) ||
      !demands->graph->is_two_way || task->cell_count < 4)
    return (Offer){0};
  return (Offer){.role = ROLE_CONTENDER,
                 .head_start = task->seek == SEEK_ALL ? UINT64_MAX : STEP_WORK * fair_trial(task),
                 .priority = 1,
                 .share = 1.0 / 64};
}

static Outcome search(Engine *engine) {
  const RouteTask *task = (RouteTask *)engine->task;
  Search *search = task->task.search;
  bool is_alone = search->options->engine == engine->id && !task->task.is_for_any_engine;
  if (task->seek == SEEK_ALL && !is_alone)
    ((RouteEngine *)engine)->runs->job.most_work = fair_trial(task);
  Outcome outcome = route_engine_search(engine, rotor_run);
  if (outcome != OUTCOME_RETIRED || search->budget->stop)
    return outcome;
  if (task->seek == SEEK_ALL)
    collector_restart(search);
  if (is_alone)
    budget_stop(search->budget, STOP_UNDECIDED,
                "rotation found no tour, which does not prove that there is none");
  return outcome;
}

const EngineType rotation_engine = {
    .name = "rotation",
    .purpose = "Warnsdorff's order, turning the path round where it is stuck",
    .form = FORM_ROUTE,
    .bytes = sizeof(RouteEngine),
    .offer = make_offer,
    .open = route_engine_open,
    .close = route_engine_close,
    .search = search};
