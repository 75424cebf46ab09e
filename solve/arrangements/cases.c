// Takes an engine through its cases, and keeps its standing.
#include "solve/arrangements/task.h"

void formula_engine_open(Engine *engine, AnswerVisitor *on_answer) {
  FormulaEngine *own = (FormulaEngine *)engine;
  own->task = (FormulaTask *)engine->task;
  own->traversal = (Traversal){.budget = engine->task->search->budget,
                               .on_answer = on_answer,
                               .context = engine,
                               .work = engine->standing.work,
                               .prefixes = own->traversal.prefixes,
                               .prefix_depth = own->traversal.prefix_depth};
  own->weights = NEW_ARRAY(own->task->portfolio.arena, uint64_t, own->task->cases.largest + 1);
}

void formula_engine_rewind(Engine *engine) {
  FormulaEngine *own = (FormulaEngine *)engine;
  engine->outcome = OUTCOME_PAUSED;
  own->cases_begun = 0;
  own->is_in_case = false;
  own->visited = 0;
}

void formula_engine_tighten(FormulaEngine *engine) {
  const FormulaMethods *methods = formula_methods(&engine->engine);
  if (engine->task->task.goal == GOAL_BEST && methods->tighten)
    methods->tighten(engine);
}

static int count_cases(const FormulaEngine *engine) {
  const FormulaTask *task = engine->task;
  return engine->passes ? engine->passes
         : task->cube   ? 1
                        : task->cases.count + task->cases.has_rest;
}

// One that knows only the inputs may search more than its cube, which does an optimum no harm.
// One that heeds no cases still gets the pins.
static Lits assumed_in_case(const FormulaEngine *engine) {
  FormulaTask *task = engine->task;
  Arena *arena = task->portfolio.arena;
  const Cases *cases = &task->cases;
  const Cube *cube = task->cube;
  task->lits.count = 0;
  for (int i = 0; i < task->givens.count; i++)
    PUSH(arena, task->lits, task->givens.items[i]);
  for (int i = 0; cube && i < cube->lits.count; i++)
    if (formula_methods(&engine->engine)->knows_gates ||
        lit_variable(cube->lits.items[i]) <= task->problem->formula->inputs)
      PUSH(arena, task->lits, cube->lits.items[i]);
  bool has_case = !engine->passes || cube;
  int number = cube ? cube->case_number : has_case ? engine->cases_begun - 1 : 0;
  for (int i = 0; i < cases->starts[number] + (has_case && number < cases->count); i++)
    PUSH(arena, task->lits, cases->excluded[i] ^ (i == cases->starts[number]));
  return task->lits;
}

static Outcome run_cases(FormulaEngine *engine, uint64_t work) {
  const FormulaMethods *methods = formula_methods(&engine->engine);
  Traversal *traversal = &engine->traversal;
  for (uint64_t limit = traversal->work + work;
       engine->is_in_case || engine->cases_begun < count_cases(engine);) {
    if (traversal->work >= limit)
      return OUTCOME_PAUSED;
    if (!engine->is_in_case) {
      engine->cases_begun++;
      methods->start(engine, assumed_in_case(engine));
    }
    engine->is_in_case = true;
    formula_engine_tighten(engine);
    Outcome outcome = methods->run(engine, limit > traversal->work ? limit - traversal->work : 1);
    engine->is_in_case = outcome != OUTCOME_DONE;
    if (outcome == OUTCOME_STOPPED || traversal->budget->stop)
      return OUTCOME_STOPPED;
    if (outcome == OUTCOME_RETIRED)
      return outcome;
  }
  return OUTCOME_DONE;
}

// Returns false if no answer can beat what another search has found meanwhile.
static bool heed_rival(FormulaTask *task) {
  Value best = task->task.goal == GOAL_BEST
                   ? collector_best_of_rival(task->task.search, task->judge->best)
                   : UNDEFINED;
  if (!value_defined(best))
    return true;
  collector_adopt_best(task->task.search);
  formula_task_lower_ceiling(task, task->judge->best = best);
  return formula_task_may_improve(task);
}

Outcome formula_engine_run(Engine *engine, uint64_t work) {
  FormulaEngine *own = (FormulaEngine *)engine;
  Standing *standing = &engine->standing;
  Outcome outcome = heed_rival(own->task) ? run_cases(own, work) : OUTCOME_STOPPED;
  standing->work = own->traversal.work;
  standing->nodes = own->traversal.nodes;
  if (!formula_methods(engine)->share)
    return outcome;
  double share = own->is_in_case ? formula_methods(engine)->share(own) : 1;
  standing->done = (own->cases_begun - 1 + share) / count_cases(own);
  standing->left = standing->done > 0
                       ? engine_searched(engine) * (1 - standing->done) / standing->done
                       : NO_END_IN_SIGHT;
  return outcome;
}
