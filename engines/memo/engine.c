// The memo as an engine. It counts classes by Burnside's lemma: a pass for each map of the group
// counts the answers that the map leaves alone.
#include "engines/memo/memo.h"
#include "solve/arrangements/task.h"

enum { LONGEST_RESIDUE = 512 /* words */, TRIAL = 1000000 };

typedef struct {
  FormulaEngine base;
  Memo memo;
  mpz_t total;
  bool is_knapsack;
} MemoEngine;

static bool suits(const FormulaTask *task) {
  const Formula *formula = task->problem->formula;
  Goal goal = task->task.goal;
  bool fits =
      (goal == GOAL_BEST ? task->aim.is_whole : goal == GOAL_COUNT && !task->precedes_list) &&
      !task->problem->filters.count && !formula->networks.count &&
      formula->gates.count / 32 + formula->sums.count <= LONGEST_RESIDUE;
  for (int v = formula->inputs + 1; fits && v < formula->gates.count; v++)
    fits = formula->gates.items[v].kind != GATE_AT_LEAST ||
           formula->sums.items[formula->gates.items[v].of].most <= MEMO_LARGEST_SUM;
  return fits;
}

static Offer offer(Task *base, bool is_forced) {
  (void)is_forced;
  const FormulaTask *task = (FormulaTask *)base;
  if (!suits(task))
    return (Offer){.role = ROLE_UNSUITED};
  return (Offer){.role = ROLE_CONTENDER,
                 .setup = formula_task_circuit_work(task),
                 .share = problem_is_knapsack(task->problem) ? 1 : 0.25};
}

static bool open_engine(Engine *engine) {
  MemoEngine *own = (MemoEngine *)engine;
  FormulaTask *task = (FormulaTask *)engine->task;
  formula_engine_open(engine, formula_engine_take);
  engine->standing.speeds_up = true;
  own->is_knapsack = problem_is_knapsack(task->problem);
  own->base.passes = formula_task_group_size(task);
  own->base.total = own->total;
  mpz_init(own->total);
  bool is_open = memo_open(&own->memo, formula_task_circuit(task), &own->base.traversal);
  if (task->task.goal == GOAL_BEST) {
    own->memo.aim = &task->circuit->sums[task->aim.total.sum].sum;
    own->memo.sign = task->aim.total.scale > 0 ? 1 : -1;
  }
  return is_open;
}

static void close_engine(Engine *engine) {
  memo_close(&((MemoEngine *)engine)->memo);
  mpz_clear(((MemoEngine *)engine)->total);
}

static void start(FormulaEngine *engine, Lits assumed) {
  MemoEngine *own = (MemoEngine *)engine;
  int pass = engine->cases_begun - 1;
  if (pass == 0)
    mpz_set_ui(own->total, 0);
  own->memo.search.propagator.twins = pass ? engine->task->group.items[pass] : NULL;
  memo_start(&own->memo, assumed.items, assumed.count);
}

// It shows nothing until late, so it has a fair trial and then little, but on a knapsack.
static Outcome run(FormulaEngine *engine, uint64_t work) {
  MemoEngine *own = (MemoEngine *)engine;
  Standing *standing = &engine->engine.standing;
  Outcome outcome = memo_run(&own->memo, work);
  double searched = (double)(engine->traversal.work - standing->setup);
  standing->is_favoured = own->is_knapsack && searched < 10.0 * LONG_RUN;
  if (own->memo.aim) {
    standing->share = standing->is_favoured ? 1 : searched < LONG_RUN / 2.0 ? 0.25 : 1.0 / 32;
    return outcome;
  }
  standing->share = standing->is_favoured ? 1 : searched < TRIAL ? 0.25 : 1.0 / 16;
  standing->found = (mpz_get_d(own->total) + memo_counted(&own->memo)) / engine->passes;
  if (outcome == OUTCOME_DONE)
    mpz_add(own->total, own->total, memo_total(&own->memo));
  return outcome;
}

const EngineType memo_engine = {
    "memo",
    "deciding along the board, remembering each remainder's count or best",
    FORM_FORMULA,
    sizeof(MemoEngine),
    offer,
    open_engine,
    close_engine,
    formula_engine_run,
    .splitter = &FORMULA_SPLITTER,
    .methods = &(const FormulaMethods){start, run, .knows_gates = true},
    .core = "backtracking",
};
