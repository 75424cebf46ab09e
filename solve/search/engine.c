#include "solve/search/engine.h"

#include <assert.h>

bool engine_spend(Engine *engine, uint64_t work) {
  Budget *budget = engine->task->search->budget;
  engine->standing.work += work;
  if (engine->coroutine && engine->standing.work >= engine->turn_ends && !budget->stop)
    coroutine_pause(engine->coroutine);
  return !budget->stop;
}

bool engine_yield(Engine *engine) {
  engine->turn_ends = 0;
  return engine_spend(engine, 0);
}

static void search_to_the_end(void *context) {
  Engine *engine = context;
  engine->outcome = engine->type->search(engine);
  assert(engine->outcome != OUTCOME_PAUSED);
}

static Outcome resume(Engine *engine, uint64_t work) {
  if (!engine->coroutine)
    engine->coroutine = coroutine_new(engine->task->search->budget, search_to_the_end, engine);
  if (!engine->coroutine)
    return OUTCOME_STOPPED;
  if (__builtin_add_overflow(engine->standing.work, work, &engine->turn_ends))
    engine->turn_ends = UINT64_MAX;
  if (!coroutine_resume(engine->coroutine))
    return OUTCOME_PAUSED;
  coroutine_free(engine->coroutine);
  engine->coroutine = NULL;
  return engine->outcome;
}

bool engine_open(Engine *engine) {
  bool was_open = engine->is_open;
  engine->is_open = true;
  return (was_open || !engine->type->open || engine->type->open(engine)) &&
         !engine->task->search->budget->stop;
}

Outcome engine_run(Engine *engine, uint64_t work) {
  const EngineType *type = engine->type;
  const Budget *budget = engine->task->search->budget;
  assert(!type->run != !type->search);
  if (engine_open(engine))
    engine->outcome = type->run ? type->run(engine, work) : resume(engine, work);
  return engine->outcome = budget->stop ? OUTCOME_STOPPED : engine->outcome;
}

void engine_close(Engine *engine) {
  coroutine_free(engine->coroutine);
  engine->coroutine = NULL;
  if (engine->is_open && engine->type->close)
    engine->type->close(engine);
  engine->is_open = false;
  engine->standing.bytes = 0;
}
