// A* towards one target: for the lightest play, or greedily for any.
#include "engines/astar/best_first.h"
#include "solve/plays/task.h"

// Where any play will do, the bound counts this many times.
enum { GREED = 5 };

typedef struct {
  Engine engine;
  BestFirst search;
  int refinements; // that the estimator had at first
} AstarEngine;

static Offer offer(Task *task, bool is_forced) {
  (void)is_forced;
  return (Offer){.role = ((PlayTask *)task)->job == PLAY_TARGET ? ROLE_CONTENDER : ROLE_UNSUITED,
                 .gives_way = true};
}

static bool open_engine(Engine *engine) {
  AstarEngine *self = (AstarEngine *)engine;
  const PlayTask *task = play_task_of(engine);
  Space *space = &task->task.search->space;
  space_set_quotient(space, task->rules->quotient);
  self->search =
      best_first_begin(space, task->estimator, task->starts, task->takes_any ? GREED : 1);
  self->refinements = task->refinements;
  space_set_quotient(space, NULL);
  return !space->budget->stop;
}

static Outcome run(Engine *engine, uint64_t work) {
  AstarEngine *self = (AstarEngine *)engine;
  const PlayTask *task = play_task_of(engine);
  BestFirst *search = &self->search;
  search->rechecks = task->refinements > self->refinements;
  space_set_quotient(search->space, task->rules->quotient);
  best_first_run(search, search->status.work + work);
  Outcome outcome = play_task_report(engine, &search->status);
  space_set_quotient(search->space, NULL);
  return outcome;
}

static void close_engine(Engine *engine) { best_first_free(&((AstarEngine *)engine)->search); }

const EngineType astar_engine = {
    .name = "astar",
    .purpose = "A* over lower bounds that are derived from the rules",
    .form = FORM_SPACE,
    .bytes = sizeof(AstarEngine),
    .offer = offer,
    .open = open_engine,
    .close = close_engine,
    .run = run,
    .methods = &(const PlayTraits){.merges_states = true},
};
