// Clause learning as two engines, one for each solver. They find answers one by one, and rule each
// out by a clause.
#include "compiler/forms/clauses/sat.h"
#include "compiler/forms/symmetry/breakers.h"
#include "compiler/meaning/puzzle/conditions.h"
#include "compiler/middle/term/structure.h"
#include "solve/arrangements/task.h"

typedef struct {
  FormulaEngine base;
  Sat sat;
  Lits assumed;
  int64_t ceiling;     // that the solver has been told of
  const Staged *shown; // `answer E`, once it is staged
  bool has_staged_shown;
} SatEngine;

enum { MANY_GENERATORS = 8 };

// It is the favourite unless all the answers are wanted, and most of all where it can break many
// symmetries. CaDiCaL cannot be paused while it takes in
// a bound on the objective.
static Offer offer(Task *task, bool is_forced) {
  (void)is_forced;
  const Formula *formula = ((FormulaTask *)task)->problem->formula;
  bool wants_all = task->goal == GOAL_COUNT || task->search->question->want == WANT_LIST;
  if (task->goal == GOAL_TABULATE)
    return (Offer){.role = ROLE_UNSUITED};
  return (Offer){.role = ROLE_CONTENDER,
                 .setup = sat_setup_work(formula),
                 .share = wants_all                                                    ? 0.25
                          : ((FormulaTask *)task)->generators.count >= MANY_GENERATORS ? 4
                                                                                       : 1,
                 .is_bursty = true,
                 .leaps = task->search->question->answer,
                 .lump = sat_objective_work(formula)};
}

// On clauses alone CaDiCaL is stronger.
static Offer offer_learner(Task *task, bool is_forced) {
  bool suits = (is_forced || task->has_structures) && task->goal != GOAL_TABULATE;
  return (Offer){.role = suits ? ROLE_CONTENDER : ROLE_UNSUITED, .is_bursty = true};
}

static void forget(FormulaEngine *engine) {
  SatEngine *own = (SatEngine *)engine;
  own->ceiling = INT64_MAX;
  if (engine->task->has_givens)
    sat_begin_scope(&own->sat);
}

// A cube uses the symmetries in another way.
static bool open_engine(Engine *engine) {
  SatEngine *own = (SatEngine *)engine;
  const FormulaTask *task = (FormulaTask *)engine->task;
  const Problem *problem = task->problem;
  formula_engine_open(engine, formula_engine_filter);
  own->base.passes = 1;
  (engine->type->has_propagators ? sat_open_learner : sat_open)(&own->sat, problem->formula);
  Lits breakers = formula_task_wants_one_of_an_orbit(task) && !task->cube
                      ? breakers_make(problem->formula, problem->order, task->generators, false)
                      : (Lits){0};
  for (int i = 0; i < breakers.count; i++)
    sat_add_clause(&own->sat, LITS(breakers.items[i]));
  forget(&own->base);
  return true;
}

static void close_engine(Engine *engine) { sat_close(&((SatEngine *)engine)->sat); }

static void start(FormulaEngine *engine, Lits assumed) {
  SatEngine *own = (SatEngine *)engine;
  own->assumed.count = 0;
  for (int i = 0; i < assumed.count; i++)
    PUSH(engine->task->portfolio.arena, own->assumed, assumed.items[i]);
}

// The inputs that hold tell the rest, where each is an option of an item.
static void rule_out_model(SatEngine *own) {
  FormulaTask *task = own->base.task;
  const Problem *problem = task->problem;
  Ints model = own->sat.model;
  task->lits.count = 0;
  for (int input = 1, next = 0; input <= problem->formula->inputs; input++) {
    bool holds = next < model.count && model.items[next] == input;
    const Linear *slot = &problem->grounder->slots[problem->meanings[input].slot];
    if (holds || (!task->exact && slot->choices.items[0].count == 2))
      PUSH(task->portfolio.arena, task->lits, lit_of(input) | holds);
    next += holds;
  }
  sat_add_clause(&own->sat, task->lits);
}

// Rules out every answer with the same `answer E` as the model. A class is counted under each value
// of `count by` that it has, so then none may be passed over.
static void rule_out_shown(SatEngine *own) {
  const FormulaTask *task = own->base.task;
  Problem *problem = task->problem;
  Search *search = task->task.search;
  const Stmt *answer = search->question->answer;
  Stager *stager = problem->book.stager;
  if (!answer || task->task.goal != GOAL_VISIT || task->judge->seeks_best || !task->was_accepted ||
      search->question->count_by || problem->arrangement->view)
    return;
  Term *defined;
  if (!own->has_staged_shown)
    own->shown = rulebook_stage(&problem->book, answer->value, &defined);
  own->has_staged_shown = true;
  if (!own->shown)
    return;
  EvalMark mark = eval_mark(search->eval);
  World world = problem_world(problem, own->sat.model.items, own->sat.model.count);
  Value value = value_copy(problem->model->arena, conditions_value(search->puzzle, answer, &world));
  eval_release(search->eval, mark);
  stager_restart(stager);
  Term *same =
      value_defined(value) ? staged_equal(stager, own->shown, staged_const(stager, value)) : NULL;
  // Only gates can be added to a formula that the engines already have, and a network is more.
  Lit lit;
  if (same && !stager->stuck && !same->calls && !term_has_structure(stager->terms, same) &&
      grounder_literal(problem->grounder, same, &lit))
    sat_add_clause(&own->sat, LITS(lit_not(lit)));
  else
    own->shown = NULL;
}

static Outcome run(FormulaEngine *engine, uint64_t work) {
  SatEngine *own = (SatEngine *)engine;
  const FormulaAim *aim = &engine->task->aim;
  Sat *sat = &own->sat;
  if (aim->ceiling < own->ceiling) {
    own->ceiling = aim->ceiling;
    Formula *formula = engine->task->problem->formula;
    sat_add_clause(sat,
                   LITS(lit_not(formula_total_at_least(formula, aim->total, aim->ceiling + 1))));
  }
  uint64_t before = sat->work;
  SatResult result = sat_solve(sat, own->assumed, work);
  engine->traversal.work += sat->work - before;
  engine->traversal.nodes = sat->learner ? sat->learner->decisions : sat->conflicts;
  if (result != SAT_FOUND)
    return result == SAT_NONE ? OUTCOME_DONE : OUTCOME_PAUSED;
  if (!formula_engine_filter(engine, sat->model.items, sat->model.count))
    return OUTCOME_STOPPED;
  rule_out_shown(own);
  rule_out_model(own);
  return OUTCOME_PAUSED;
}

const EngineType sat_engine = {
    "sat",
    "clause learning by CaDiCaL",
    FORM_FORMULA,
    sizeof(SatEngine),
    offer,
    open_engine,
    close_engine,
    formula_engine_run,
    .splitter = &FORMULA_SPLITTER,
    .methods = &(const FormulaMethods){start, run, .forget = forget, .knows_gates = true},
};

const EngineType learn_engine = {
    "learn",
    "clause learning, with propagators for runs and for the sizes of regions",
    FORM_FORMULA,
    sizeof(SatEngine),
    offer_learner,
    open_engine,
    close_engine,
    formula_engine_run,
    .splitter = &FORMULA_SPLITTER,
    .methods = &(const FormulaMethods){start, run, .forget = forget, .knows_gates = true},
    .has_propagators = true,
};
