// What becomes of an answer that an engine has found in the formula.
#include "solve/arrangements/task.h"

// Up to here the answers are remembered, so that several engines can give them.
enum { MOST_SEEN = 1 << 12 };

static void leave_to(FormulaTask *task, const FormulaEngine *finder) {
  Engine **engines = task->portfolio.engines.items;
  for (int i = 0; i < task->portfolio.engines.count; i++)
    if (((const FormulaEngine *)engines[i])->visited > finder->visited)
      return;
  task->has_one_finder = true;
  for (int i = 0; i < task->portfolio.engines.count; i++)
    if (engines[i] != &finder->engine)
      portfolio_retire(engines[i]);
}

// Classes are told apart by the tally, and plain answers here. When there are too many to
// remember, the leader goes on alone if it is a search of a tree, which keeps nothing for each.
static bool is_fresh(const FormulaEngine *engine, const int *inputs, int count) {
  FormulaTask *task = engine->task;
  Search *search = task->task.search;
  if (task->portfolio.engines.count == 1 || task->judge->seeks_best)
    return true;
  if (!task->has_one_finder && engine->visited > MOST_SEEN && !search->question->answer &&
      formula_methods(&engine->engine)->share)
    leave_to(task, engine);
  if (search->classes.merges)
    return true;
  task->lits.count = 0;
  for (int i = 0; i < count; i++)
    PUSH(task->portfolio.arena, task->lits, inputs[i]);
  ints_sort(task->lits);
  int known = task->seen.keys.count;
  return task->has_one_finder ? keys_find(&task->seen, task->lits) < 0
                              : keys_add(&task->seen, task->lits) == known;
}

static void keep_best(FormulaTask *task, const int *inputs, int count) {
  Ints *best = &task->aim.best_inputs;
  if (!best->items)
    best->items = NEW_ARRAY(task->portfolio.arena, int, task->problem->formula->inputs + 1);
  for (best->count = 0; best->count < count; best->count++)
    best->items[best->count] = inputs[best->count];
}

static bool judge(FormulaEngine *engine, const int *inputs, int count) {
  FormulaTask *task = engine->task;
  Search *search = task->task.search;
  EvalMark mark = eval_mark(search->eval);
  World world = problem_world(task->problem, inputs, count);
  bool more = judge_world(task->judge, &world);
  task->was_accepted = value_defined(task->judge->score);
  if (task->task.goal == GOAL_BEST && task->was_accepted) {
    int64_t before = task->aim.ceiling;
    formula_task_lower_ceiling(task, task->judge->score);
    if (task->aim.ceiling < before)
      keep_best(task, inputs, count);
    formula_task_recognise_ceiling(task);
    formula_engine_tighten(engine);
    task->improved_at = task->portfolio.work;
  }
  eval_release(search->eval, mark);
  engine->traversal.work += WORK_OF_A_WORLD + WORK_OF_AN_INPUT * (uint64_t)count;
  task->is_given_up |= more && task->most_taken && task->judge->taken >= task->most_taken;
  more &= task->task.goal != GOAL_BEST || formula_task_may_improve(task);
  return more && !task->is_given_up && !budget_spent(search->budget);
}

bool formula_engine_take(void *context, const int *inputs, int count) {
  FormulaEngine *engine = context;
  FormulaTask *task = engine->task;
  task->was_accepted = false;
  if (task->is_listing)
    return weights_list(engine, inputs, count);
  if (task->task.goal == GOAL_COUNT) {
    weights_add(engine, inputs, count);
    task->is_given_up |=
        task->most_taken && engine->engine.standing.found > (double)task->most_taken;
    return !task->is_given_up;
  }
  engine->engine.standing.found++;
  engine->visited++;
  return !is_fresh(engine, inputs, count) || judge(engine, inputs, count);
}

bool formula_engine_filter(void *context, const int *inputs, int count) {
  FormulaEngine *engine = context;
  FormulaTask *task = engine->task;
  task->was_accepted = false;
  engine->traversal.work += task->problem->filters.count ? WORK_OF_A_WORLD : 0;
  return filters_pass(task->task.search, task->problem, inputs, count)
             ? formula_engine_take(engine, inputs, count)
             : !engine->traversal.budget->stop;
}
