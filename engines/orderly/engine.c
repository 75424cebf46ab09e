// Orderly generation (Read 1978, Faradzev 1978) as an engine for counts: it backtracks in order,
// meets only the first answer of each orbit, and counts it for the whole orbit.
//
// The group is listed, so it must be of moderate size. Each node keeps only the maps under which
// its beginning may still come first or not, and those are soon few.
#include "base/group/group.h"
#include "compiler/forms/symmetry/automorphism.h"
#include "runtime/formula/backtrack.h"
#include "solve/arrangements/task.h"

enum { FEWEST_MAPS = 12, MOST_LISTED_POINTS = 1 << 23, WORK_OF_A_MAP = 6 };

// The answer and its image agree before this place in the order.
typedef struct {
  int map, place;
} Tie;

typedef struct {
  size_t first, end;
} TieRange;

typedef struct {
  FormulaEngine base;
  Backtrack search;
  Arena arena;
  Permutations maps;
  Growable ties;    // a stack
  TieRange *ranges; // by the number of places that have values: the ties of that node
} OrderlyEngine;

static Offer offer(Task *base, bool is_forced) {
  const FormulaTask *task = (FormulaTask *)base;
  const Formula *formula = task->problem->formula;
  if (base->goal != GOAL_COUNT || task->group.count || task->precedes_list ||
      task->problem->filters.count || !(is_forced || formula->stated.constraints))
    return (Offer){.role = ROLE_UNSUITED};
  return (Offer){.role = ROLE_FALLBACK,
                 .setup = formula_task_circuit_work(task) + cases_work_for_nauty(formula) / 4,
                 .forecast = FORECAST_ROUGH};
}

// Only the identity, unless the whole group can be listed. Under pins it is theirs.
static Permutations list_maps(OrderlyEngine *own) {
  const FormulaTask *task = own->base.task;
  const Formula *formula = task->problem->formula;
  Permutations generators = task->generators;
  int64_t allowance = (int64_t)cases_work_for_nauty(formula), work = allowance;
  if (formula->stated.constraints && task->cases.factor == 1) {
    Formula stated = cases_stated_formula(&own->arena, formula);
    generators = formula_automorphisms(&own->arena, &stated, allowance / 2);
  }
  int degree = formula->inputs + 1;
  const Group *group = group_new(&own->arena, degree, generators, -1, &work);
  if (work < 0 || group_order(group) > (uint64_t)(MOST_LISTED_POINTS / degree) ||
      !formula_task_affords(task, group_order(group) * (size_t)degree * sizeof(int)))
    group = group_new(&own->arena, degree, (Permutations){0}, -1, &work);
  own->base.traversal.work += (uint64_t)(allowance - work) + group_order(group) * (uint64_t)degree;
  return group_elements(&own->arena, group);
}

// Returns false if an image comes before the answer, whatever the open inputs will be.
static bool break_ties(void *context, const int8_t *values, int first, int end) {
  OrderlyEngine *own = context;
  const Circuit *circuit = own->search.propagator.circuit;
  TieRange before = own->ranges[first];
  if (!budget_grow(own->arena.budget, &own->ties, sizeof(Tie) * (2 * before.end - before.first)))
    return false;
  Tie *ties = own->ties.data;
  size_t kept = before.end;
  for (size_t i = before.first; i < before.end; i++) {
    Tie tie = ties[i];
    Permutation map = own->maps.items[tie.map];
    int here = 0, there = 0;
    for (; tie.place < circuit->inputs; tie.place++) {
      int input = circuit->order[tie.place];
      here = (int)values[lit_of(input)];
      there = (int)values[lit_of(map[input])];
      if (here != there || !here)
        break;
    }
    own->base.traversal.work += WORK_OF_A_MAP + (uint64_t)(tie.place - ties[i].place);
    if (here < 0 && there > 0)
      return false;
    if (here * there >= 0)
      ties[kept++] = tie;
  }
  own->ranges[end] = (TieRange){before.end, kept};
  return true;
}

// The maps that still tie are the answer's stabiliser.
static bool count_orbit(void *context, const int *inputs, int count) {
  (void)inputs, (void)count;
  OrderlyEngine *own = context;
  TieRange fixing = own->ranges[own->search.propagator.circuit->inputs];
  uint64_t size = (uint64_t)own->maps.count / (fixing.end - fixing.first);
  own->base.weights[1] += size;
  own->base.engine.standing.found += (double)size;
  return true;
}

static bool open_engine(Engine *engine) {
  OrderlyEngine *own = (OrderlyEngine *)engine;
  FormulaTask *task = (FormulaTask *)engine->task;
  formula_engine_open(engine, count_orbit);
  own->base.passes = 1;
  own->arena = (Arena){.budget = task->task.search->budget};
  own->maps = list_maps(own);
  own->base.cuts = text_format(task->portfolio.arena, " under %d maps", own->maps.count);
  own->ranges = NEW_ARRAY(&own->arena, TieRange, task->problem->formula->inputs + 1);
  own->ranges[0].end = (size_t)own->maps.count;
  if (!backtrack_open(&own->search, formula_task_circuit(task), &own->base.traversal, NULL) ||
      !budget_grow(own->arena.budget, &own->ties, sizeof(Tie) * (size_t)own->maps.count))
    return false;
  for (int i = 0; i < own->maps.count; i++)
    ((Tie *)own->ties.data)[i] = (Tie){i, 0};
  own->search.sift = break_ties;
  own->search.in_order = true;
  return !own->arena.budget->stop;
}

static void close_engine(Engine *engine) {
  OrderlyEngine *own = (OrderlyEngine *)engine;
  backtrack_close(&own->search);
  budget_release(own->arena.budget, &own->ties);
  arena_free(&own->arena);
}

static void start(FormulaEngine *engine, Lits assumed) {
  backtrack_start(&((OrderlyEngine *)engine)->search, assumed.items, assumed.count);
}

static Outcome run(FormulaEngine *engine, uint64_t work) {
  OrderlyEngine *own = (OrderlyEngine *)engine;
  if (own->maps.count < FEWEST_MAPS && engine->task->portfolio.engines.count > 1)
    return OUTCOME_RETIRED;
  return backtrack_run(&own->search, work);
}

static double share(const FormulaEngine *engine) {
  return backtrack_share(&((const OrderlyEngine *)engine)->search);
}

const EngineType orderly_engine = {
    "orderly",
    "backtracking to the first answer of each orbit, which counts for them all",
    FORM_FORMULA,
    sizeof(OrderlyEngine),
    offer,
    open_engine,
    close_engine,
    formula_engine_run,
    .splitter = &FORMULA_SPLITTER,
    .methods = &(const FormulaMethods){start, run, .share = share, .has_narrow_tree = true},
    .core = "backtracking",
};
