// The search by canonical forms as an engine. It stays only if the formula has a large group.
#include "engines/canonical/canonical.h"
#include "engines/canonical/order.h"
#include "solve/arrangements/task.h"

enum { FEWEST_SYMMETRIES = 100, TRIAL = 30000000 };

typedef struct {
  FormulaEngine base;
  Circuit circuit; // the task's, in another order
  Canonical search;
  mpz_t total;
  bool has_started, is_of_no_use;
} CanonicalEngine;

static Offer offer(Task *base, bool is_forced) {
  const FormulaTask *task = (FormulaTask *)base;
  const Formula *formula = task->problem->formula;
  if (base->goal == GOAL_TABULATE || task->group.count || task->precedes_list ||
      task->problem->filters.count || !(is_forced || formula->stated.constraints) ||
      !remainders_suit(formula))
    return (Offer){.role = ROLE_UNSUITED};
  return (Offer){.role = ROLE_CONTENDER,
                 .setup = formula_task_circuit_work(task) + cases_work_for_nauty(formula) / 4,
                 .share = 0.25};
}

static bool open_engine(Engine *engine) {
  CanonicalEngine *own = (CanonicalEngine *)engine;
  FormulaTask *task = (FormulaTask *)engine->task;
  formula_engine_open(engine, formula_engine_take);
  engine->standing.speeds_up = true;
  own->base.passes = 1;
  own->base.total = own->total;
  mpz_init(own->total);
  own->circuit = *formula_task_circuit(task);
  own->circuit.order = canonical_order(task->portfolio.arena, task->problem);
  bool is_open =
      canonical_open(&own->search, task->problem->formula, &own->circuit, &own->base.traversal);
  own->search.only_counts = task->task.goal == GOAL_COUNT;
  return is_open;
}

static void close_engine(Engine *engine) {
  canonical_close(&((CanonicalEngine *)engine)->search);
  mpz_clear(((CanonicalEngine *)engine)->total);
}

// Pins would tell apart remainders that are alike without them, so only a cube's are heeded.
static void start(FormulaEngine *engine, Lits assumed) {
  CanonicalEngine *own = (CanonicalEngine *)engine;
  const FormulaTask *task = engine->task;
  Lits given = task->cube ? assumed : task->givens;
  mpz_set_ui(own->total, 0);
  canonical_start(&own->search, given.items, given.count);
  if (!own->has_started && own->search.backtrack.is_alive && task->portfolio.engines.count > 1)
    own->is_of_no_use = canonical_count_symmetries(&own->search) < FEWEST_SYMMETRIES;
  own->has_started = true;
}

static void tighten(FormulaEngine *engine) {
  const FormulaTask *task = engine->task;
  Total aim = task->aim.total;
  if (task->aim.ceiling == INT64_MAX)
    return;
  int64_t steps = formula_task_steps_allowed(task);
  canonical_limit(&((CanonicalEngine *)engine)->search, aim.sum, aim.scale > 0 ? 0 : -steps,
                  aim.scale > 0 ? steps : task->problem->formula->sums.items[aim.sum].most);
}

static void forget(FormulaEngine *engine) {
  canonical_limit(&((CanonicalEngine *)engine)->search, -1, 0, 0);
}

// A count finds nearly all its answers at the very end, so it is judged by the work that it spares.
static void update_standing(CanonicalEngine *own) {
  enum { WORTHWHILE = 2, GREAT = 30, LONGEST_FAVOUR = 40 };
  Standing *standing = &own->base.engine.standing;
  double searched = (double)(own->base.traversal.work - standing->setup),
         gain = own->search.spared / (searched + 1);
  bool pays = searched < TRIAL || gain > WORTHWHILE;
  standing->share = pays ? 0.25 : 1.0 / 32;
  if (!own->search.only_counts)
    return;
  standing->found = canonical_counted(&own->search) / (double)own->base.task->cases.factor;
  standing->is_favoured = pays && searched < (double)LONGEST_FAVOUR * LONG_RUN;
  if (standing->is_favoured)
    standing->share = gain > GREAT ? 6 : 2;
}

static Outcome run(FormulaEngine *engine, uint64_t work) {
  CanonicalEngine *own = (CanonicalEngine *)engine;
  if (own->is_of_no_use)
    return OUTCOME_RETIRED;
  Outcome outcome = backtrack_run(&own->search.backtrack, work);
  update_standing(own);
  if (outcome == OUTCOME_DONE && own->search.only_counts &&
      mpz_tdiv_q_ui(own->total, canonical_total(&own->search), engine->task->cases.factor))
    search_fault(engine->task->task.search, "a count is no multiple of its pins' factor");
  return outcome;
}

const EngineType canonical_engine = {
    "canonical",
    "deciding in order, and searching isomorphic remainders once",
    FORM_FORMULA,
    sizeof(CanonicalEngine),
    offer,
    open_engine,
    close_engine,
    formula_engine_run,
    .splitter = &FORMULA_SPLITTER,
    .methods = &(const FormulaMethods){start, run, tighten, .forget = forget},
    .core = "backtracking",
};
