// Backtracking as an engine. It suits every formula, and tests the filters as their slots fill.
#include "runtime/formula/backtrack.h"
#include "solve/arrangements/task.h"

typedef struct {
  FormulaEngine base;
  Backtrack search;
  uint64_t *state; // for the filters
} BacktrackEngine;

static Offer offer(Task *task, bool is_forced) {
  (void)is_forced;
  return (Offer){.role = task->goal == GOAL_TABULATE ? ROLE_UNSUITED : ROLE_FALLBACK,
                 .setup = formula_task_circuit_work((FormulaTask *)task),
                 .forecast = FORECAST_FAIR};
}

static bool sift_slots(void *context, const int8_t *values, int first, int end) {
  enum { WORK_OF_A_TEST = 200 };
  BacktrackEngine *own = context;
  Problem *problem = own->base.task->problem;
  const Model *model = problem->model;
  int last = end < problem->formula->inputs ? problem->meanings[end + 1].slot : model->slots.count;
  for (int slot = first ? problem->meanings[first + 1].slot : 0; slot < last; slot++) {
    const Linear *form = &problem->grounder->slots[slot];
    int64_t value = 0;
    for (const Choice *choice = form->choices.items;
         form->choices.count && choice < form->choices.items + form->choices.count; choice++)
      for (int i = 0; i < choice->count; i++)
        value += values[choice->lits[i]] > 0 ? choice->values[i] : 0;
    model_set(model, own->state, slot, value);
    own->base.traversal.work += model->tests[slot].count ? WORK_OF_A_TEST : 0;
    if (!filters_sift(own->base.task->task.search, problem, own->state, slot))
      return false;
  }
  return true;
}

// A route cannot be read from half a state.
static bool open_engine(Engine *engine) {
  BacktrackEngine *own = (BacktrackEngine *)engine;
  FormulaTask *task = (FormulaTask *)engine->task;
  const Problem *problem = task->problem;
  bool sifts = problem->filters.count && problem->formula->inputs && !problem->arrangement->view;
  formula_engine_open(engine, sifts ? formula_engine_take : formula_engine_filter);
  if (!backtrack_open(&own->search, formula_task_circuit(task), &own->base.traversal, NULL))
    return false;
  own->search.sift = sifts ? sift_slots : NULL;
  own->state = NEW_ARRAY(problem->model->arena, uint64_t, problem->model->words + 1);
  for (int i = 0; sifts && i < problem->filters.count; i++)
    own->search.in_order |= !problem->filters.items[i]->calls;
  return true;
}

static void close_engine(Engine *engine) { backtrack_close(&((BacktrackEngine *)engine)->search); }

static void tighten(FormulaEngine *engine) {
  const FormulaTask *task = engine->task;
  Propagator *propagator = &((BacktrackEngine *)engine)->search.propagator;
  Total aim = task->aim.total;
  if (task->aim.ceiling == INT64_MAX)
    return;
  int64_t steps = formula_task_steps_allowed(task);
  propagator->limited = aim.sum;
  propagator->least = aim.scale > 0 ? 0 : -steps;
  propagator->most = aim.scale > 0 ? steps : task->problem->formula->sums.items[aim.sum].most;
}

static void forget(FormulaEngine *engine) {
  ((BacktrackEngine *)engine)->search.propagator.limited = -1;
}

static void start(FormulaEngine *engine, Lits assumed) {
  backtrack_start(&((BacktrackEngine *)engine)->search, assumed.items, assumed.count);
}

static Outcome run(FormulaEngine *engine, uint64_t work) {
  return backtrack_run(&((BacktrackEngine *)engine)->search, work);
}

static double share(const FormulaEngine *engine) {
  return backtrack_share(&((const BacktrackEngine *)engine)->search);
}

static Lits prefix(const FormulaEngine *engine) {
  const Backtrack *search = &((const BacktrackEngine *)engine)->search;
  Lits lits = {0};
  for (const Decision *decision = search->decisions; decision < search->decisions + search->depth;
       decision++)
    PUSH(engine->task->portfolio.arena, lits,
         decision->is_second ? lit_not(decision->lit) : decision->lit);
  return lits;
}

const EngineType backtrack_engine = {
    "backtrack",
    "backtracking with propagation",
    FORM_FORMULA,
    sizeof(BacktrackEngine),
    offer,
    open_engine,
    close_engine,
    formula_engine_run,
    .splitter = &FORMULA_SPLITTER,
    .methods = &(const FormulaMethods){start, run, tighten, forget, share, .prefix = prefix,
                                       .knows_gates = true},
    .core = "backtracking",
};
