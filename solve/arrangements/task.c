#include "solve/arrangements/task.h"

#include <assert.h>

#include "runtime/machine/words.h"
#include "solve/search/usage.h"
#include "solve/split/split.h"

// The others would meet every answer of a class, and so seem to be the fastest.
static void keep_engines_that_know_gates(Portfolio *portfolio) {
  int kept = 0;
  for (int i = 0; i < portfolio->engines.count; i++)
    if (formula_methods(portfolio->engines.items[i])->knows_gates)
      portfolio->engines.items[kept++] = portfolio->engines.items[i];
  portfolio->engines.count = kept;
}

bool formula_task_open(FormulaTask *task) {
  const Problem *problem = task->problem;
  const Formula *formula = problem->formula;
  Want want = problem->model->puzzle->question->want;
  assert(problem->order && !task->aim.term == (task->task.goal != GOAL_BEST));
  if (!formula->arena->budget->stop)
    formula_verify(formula);
  usage_note_formula(task->task.search, formula->size);
  usage_note_symmetries(task->task.search, task->generators.count > 1);
  task->task.form = FORM_FORMULA;
  task->task.has_structures = formula_has_structures(formula);
  task->task.wants_few = task->task.goal == GOAL_VISIT && !task->judge->seeks_best &&
                         (want == WANT_ONE || want == WANT_UNIQUE);
  task->portfolio.task = &task->task;
  task->portfolio.arena = formula->arena;
  task->holds = NEW_ARRAY(formula->arena, bool, formula->inputs + 1);
  task->cases = cases_split(formula, problem->order, task->generators);
  task->exact = task->task.goal == GOAL_TABULATE || task->has_breakers
                    ? NULL
                    : exact_find(formula, problem->order);
  mpz_init(task->count);
  portfolio_fill(&task->portfolio);
  if (task->has_breakers && !task->task.search->options->engine)
    keep_engines_that_know_gates(&task->portfolio);
  for (int i = 0; task->shapes.count && i < task->portfolio.engines.count; i++)
    if (!formula_methods(task->portfolio.engines.items[i])->counts_shapes)
      return false;
  return task->portfolio.engines.count > 0;
}

void formula_task_close(FormulaTask *task) {
  portfolio_close(&task->portfolio);
  mpz_clear(task->count);
}

static void begin_afresh(FormulaTask *task) {
  task->seen = (Keys){.arena = task->task.search->arena};
  task->has_one_finder = false;
  task->aim.ceiling = INT64_MAX;
  task->aim.prover = NULL;
  task->aim.floor = task->task.goal == GOAL_BEST ? formula_task_least_aim(task) : 0;
  if (task->task.goal == GOAL_BEST && value_defined(task->judge->best))
    formula_task_lower_ceiling(task, task->judge->best);
  for (int i = 0; i < task->portfolio.engines.count; i++) {
    Engine *engine = task->portfolio.engines.items[i];
    engine->is_out = false;
    formula_engine_rewind(engine);
    if (engine->is_open && formula_methods(engine)->forget)
      formula_methods(engine)->forget((FormulaEngine *)engine);
    if (engine->is_open)
      weights_collect((FormulaEngine *)engine, NULL);
  }
}

// With more symmetries the cases are other ones, so the engines begin again. The name changes too,
// lest their prefixes be taken for those of a run without them.
static void improve_cases(FormulaTask *task) {
  Search *search = task->task.search;
  if (!cases_improve(task->problem->formula, task->problem->order,
                     formula_task_wants_one_of_an_orbit(task), &task->generators, &task->cases))
    return;
  portfolio_close(&task->portfolio);
  task->portfolio.engines.count = 0;
  task->portfolio.work = task->improved_at = 0;
  portfolio_fill(&task->portfolio);
  if (task->task.name)
    task->task.name = text_format(search->arena, "%s/automorphisms", task->task.name);
  search_explain(search, "automorphisms of the rules cut the search about %.3g-fold",
                 task->cases.gain);
}

static bool is_nearly_done(const Portfolio *portfolio) {
  for (int i = 0; i < portfolio->engines.count; i++) {
    const Standing *standing = &portfolio->engines.items[i]->standing;
    if (standing->forecast != FORECAST_ROUGH && standing->left < 2 * (double)portfolio->work)
      return true;
  }
  return false;
}

// A search for automorphisms waits until the engines have done enough work to pay for it, or a
// split is due. Returns the engine that ran last.
static Engine *run_engines(FormulaTask *task) {
  Portfolio *portfolio = &task->portfolio;
  const Search *search = task->task.search;
  const Formula *formula = task->problem->formula;
  SavedLead saved = split_saved_lead(&task->task);
  if (!formula->stated.constraints || task->has_givens || saved.engine)
    return portfolio_run(portfolio);
  uint64_t due =
      split_is_eager(search) || saved.is_below ? 0 : cases_work_before_improving(formula);
  while (portfolio->work < due || (portfolio->work < 4 * due && is_nearly_done(portfolio))) {
    Engine *engine = portfolio_step(portfolio);
    if (!engine || engine->outcome == OUTCOME_DONE || engine->outcome == OUTCOME_STOPPED ||
        portfolio->is_out_of_work || budget_spent(search->budget))
      return engine;
    if (portfolio_split_is_due(engine))
      break;
  }
  improve_cases(task);
  return portfolio_run(portfolio);
}

bool formula_task_run(FormulaTask *task) {
  Budget *budget = task->task.search->budget;
  begin_afresh(task);
  Engine *last = run_engines(task);
  if (!last)
    return false;
  if (task->aim.prover && !formula_task_may_improve(task))
    usage_credit(task->aim.prover);
  task->work_to_finish = last->standing.left;
  if (!task->portfolio.is_split)
    portfolio_explain(&task->portfolio);
  if (task->is_given_up || task->portfolio.is_out_of_work || budget->stop)
    return false;
  if (task->task.goal == GOAL_COUNT && !task->portfolio.is_split) {
    Tallies weights = {.budget = budget};
    weights_collect((FormulaEngine *)last, &weights);
    weights_to_count(task, &weights);
    tallies_free(&weights);
  }
  return !budget->stop;
}

const Circuit *formula_task_circuit(FormulaTask *task) {
  if (!task->circuit)
    task->circuit = circuit_build(task->problem->formula, task->problem->order);
  return task->circuit;
}

uint64_t formula_task_circuit_work(const FormulaTask *task) {
  enum { WORK_OF_A_LITERAL = 40 };
  return WORK_OF_A_LITERAL * (uint64_t)task->problem->formula->size;
}

const Inequalities *formula_task_inequalities(FormulaTask *task) {
  const Problem *problem = task->problem;
  if (!task->has_sought_inequalities)
    task->inequalities = inequalities_of(problem->formula, task->aim.total, problem->order);
  task->has_sought_inequalities = true;
  return task->inequalities;
}

bool formula_task_affords(const FormulaTask *task, uint64_t bytes) {
  enum { LARGEST_TABLES = 128 << 20 };
  return bytes <= LARGEST_TABLES && budget_affords(task->task.search->budget, 4 * bytes);
}

void formula_task_lower_ceiling(FormulaTask *task, Value score) {
  int64_t value = items_get(score, task->aim.number).number;
  value = task->task.search->question->objective->kind == STMT_MAXIMIZE ? -value : value;
  task->aim.ceiling = value <= task->aim.ceiling ? value - 1 : task->aim.ceiling;
}

// A floor above every value says only that there is no answer.
void formula_task_raise_floor(FormulaTask *task, int64_t floor) {
  Search *search = task->task.search;
  Total aim = task->aim.total;
  int64_t span = task->problem->formula->sums.items[aim.sum].most * aim.scale;
  if (floor <= task->aim.floor || search->budget->stop)
    return;
  task->aim.floor = floor;
  if (node_count(search->question->objective->value) > 1 ||
      floor > aim.offset + (span > 0 ? span : 0))
    return;
  Values bound = {0};
  PUSH(search->arena, bound, value_int(floor));
  collector_note_bound(search, tally_orient(search, list_from(search->arena, bound)));
}

int64_t formula_task_least_aim(const FormulaTask *task) {
  Total aim = task->aim.total;
  int64_t span = task->problem->formula->sums.items[aim.sum].most * aim.scale;
  return aim.offset + (span < 0 ? span : 0);
}

int64_t formula_task_steps_allowed(const FormulaTask *task) {
  Total aim = task->aim.total;
  return (int64_t)floor_divide((uint64_t)(task->aim.ceiling - aim.offset),
                               (uint64_t)(aim.scale > 0 ? aim.scale : -aim.scale));
}
