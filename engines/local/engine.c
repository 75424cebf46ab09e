// Local search as an engine. It proves nothing, but gives the others a good answer to beat.
//
// The best answers of a symmetric puzzle often have a symmetry themselves, and those are far fewer
// to search. So most of its attempts take a random subgroup, and give each orbit one variable.
#include <math.h>

#include "base/random.h"
#include "engines/local/walk.h"
#include "solve/arrangements/prover.h"

typedef struct {
  FormulaEngine base;
  const Inequalities *system;
  Permutations symmetries;
  Arena arena; // of the attempt
  LocalWalk walk;
  const int *merged; // by input: the variable that stands for it
  uint64_t random, attempts, attempt_ends;
  uint64_t improved_at; // its own work
  Ints best;            // inputs
  int64_t best_cost;
  bool is_spent;
} Local;

static Offer offer(Task *base, bool is_forced) {
  enum { FEWEST_INPUTS = 40, WORK_OF_A_LITERAL = 1000, LONGEST_START = 20000000 };
  FormulaTask *task = (FormulaTask *)base;
  const Formula *formula = task->problem->formula;
  if (base->goal != GOAL_BEST || task->has_givens || !task->aim.is_whole ||
      formula->networks.count || task->problem->filters.count ||
      (formula->inputs < FEWEST_INPUTS && !is_forced))
    return (Offer){.role = ROLE_UNSUITED};
  const Inequalities *system = prover_direct_system(base);
  if (!system)
    return (Offer){
        .role = ROLE_CONTENDER, .setup = 200 * (uint64_t)formula->size, .share = 1.0 / 32};
  int64_t start = WORK_OF_A_LITERAL * system->size;
  return (Offer){.role = ROLE_CONTENDER,
                 .head_start = (uint64_t)(start < LONGEST_START ? start : LONGEST_START)};
}

static int roll(Local *own, int count) {
  return (int)(random_next(&own->random) % (uint64_t)count);
}

// A low power of a random product, so that small orders are common.
static Permutation random_symmetry(Local *own) {
  enum { FACTORS = 20, HIGHEST_POWER = 6 };
  int degree = own->system->inputs + 1, *product = permutation_identity(&own->arena, degree),
      *power = permutation_identity(&own->arena, degree);
  for (int i = FACTORS + roll(own, 2); i > 0; i--) {
    Permutation factor = own->symmetries.items[roll(own, own->symmetries.count)];
    for (int point = 0; point < degree; point++)
      product[point] = factor[product[point]];
  }
  for (int i = roll(own, 2) ? 1 : 1 + roll(own, HIGHEST_POWER); i > 0; i--)
    for (int point = 0; point < degree; point++)
      power[point] = product[power[point]];
  own->base.traversal.work += 2 * (uint64_t)(FACTORS * degree);
  return power;
}

static const int *merge_orbits(Local *own) {
  int degree = own->system->inputs + 1, *merged = permutation_identity(&own->arena, degree);
  Permutations subgroup = {0};
  do
    PUSH(&own->arena, subgroup, random_symmetry(own));
  while (roll(own, 4) == 0);
  Orbits orbits = orbits_find(&own->arena, degree, subgroup, merged, degree);
  for (int input = 0; input < degree; input++)
    merged[input] = orbits.points[orbits.starts[orbits.of[input]]];
  return merged;
}

static Lit merged_lit(const Local *own, Lit lit) {
  return lit_variable(lit) > own->system->inputs
             ? lit
             : lit_of(own->merged[lit_variable(lit)]) | lit_is_negative(lit);
}

// Its costs are in the units of the whole.
static const Inequalities *merged_system(Local *own) {
  const Inequalities *whole = own->system;
  Inequalities *system = inequalities_new(&own->arena, whole->inputs, whole->variables);
  WeightedLits terms = {0};
  system->values = whole->values;
  for (int i = 0; i < whole->priced.count; i++)
    system->costs[merged_lit(own, whole->priced.items[i])] += whole->costs[whole->priced.items[i]];
  for (const Inequality *row = whole->rows.items; row < whole->rows.items + whole->rows.count;
       row++) {
    terms.count = 0;
    for (int i = 0; i < row->count; i++)
      PUSH(&own->arena, terms, (WeightedLit){merged_lit(own, row->lits[i]), row->weights[i]});
    inequalities_add(system, terms, row->need);
  }
  own->base.traversal.work += 60 * (uint64_t)whole->size;
  return system;
}

// One attempt in four is over all the answers, and is the longer for it. All grow with time.
static void begin_attempt(Local *own) {
  enum { PLAIN_EVERY = 4, WORK_OF_A_LITERAL = 500 };
  arena_free(&own->arena);
  own->arena = (Arena){.budget = own->base.traversal.budget};
  bool is_plain = own->attempts++ % PLAIN_EVERY == 0 || !own->symmetries.count;
  own->merged = is_plain ? NULL : merge_orbits(own);
  const Inequalities *system = is_plain ? own->system : merged_system(own);
  if (!is_plain && !local_walk_suits(system)) {
    own->attempt_ends = 0;
    return;
  }
  own->walk = local_walk_new(&own->arena, system, random_next(&own->random));
  if (own->attempts == 1)
    local_walk_begin_greedily(&own->walk);
  own->base.traversal.work += own->walk.work;
  own->attempt_ends =
      own->walk.work + WORK_OF_A_LITERAL * (uint64_t)(system->size + 1) *
                           (own->symmetries.count ? 1 + own->attempts / 16 : 8 * own->attempts);
}

static void keep_answer(Local *own) {
  own->best.count = 0;
  for (int input = 1; input <= own->system->inputs; input++)
    if (!lit_is_negative(own->walk.held[own->merged ? own->merged[input] : input]))
      PUSH(own->base.task->portfolio.arena, own->best, input);
  own->best_cost = own->walk.cost;
  own->improved_at = own->base.traversal.work += 2 * (uint64_t)own->system->inputs;
}

// Returns whether it has found a better answer.
static bool walk_for(Local *own, uint64_t work) {
  Traversal *traversal = &own->base.traversal;
  int64_t ceiling = prover_ceiling(own->base.task, own->system), most = ceiling;
  for (uint64_t limit = traversal->work + work;
       traversal->work < limit && most >= 0 && !traversal->budget->stop;) {
    if (own->walk.work >= own->attempt_ends) {
      begin_attempt(own);
      continue;
    }
    uint64_t before = own->walk.work, until = before + limit - traversal->work;
    bool is_found =
        local_walk_seek(&own->walk, most, until < own->attempt_ends ? until : own->attempt_ends);
    traversal->work += own->walk.work - before;
    traversal->nodes += is_found;
    if (is_found) {
      keep_answer(own);
      most = own->best_cost - 1;
    }
  }
  return most < ceiling;
}

static Outcome give_up(Local *own) {
  if (portfolio_count_active(own->base.engine.portfolio) == 1)
    budget_stop(own->base.traversal.budget, STOP_UNDECIDED,
                "local search found no better answer, which does not prove that there is none");
  return OUTCOME_RETIRED;
}

// An answer is dear to check, so only the last of a turn is handed over.
static Outcome run(FormulaEngine *engine, uint64_t work) {
  static const double PATIENCE = 100, LEAST_SHARE = 1.0 / 8;
  Local *own = (Local *)engine;
  if (walk_for(own, work) && !formula_engine_take(engine, own->best.items, own->best.count))
    return OUTCOME_STOPPED;
  if (prover_ceiling(engine->task, own->system) < 0)
    return OUTCOME_DONE;
  double idle = (double)(engine->traversal.work - own->improved_at), inputs = own->system->inputs;
  const Offer *offer = &engine->engine.offer;
  if (offer->head_start)
    engine->engine.standing.share =
        fmax(LEAST_SHARE, fmin(1, 4 * (double)(own->improved_at + offer->head_start) / (idle + 1)));
  own->is_spent = idle > PATIENCE * inputs * inputs * (double)own->system->size;
  return OUTCOME_PAUSED;
}

static void start(FormulaEngine *engine, Lits assumed) {
  (void)engine;
  (void)assumed;
}

static Outcome take_turn(Engine *engine, uint64_t work) {
  Local *own = (Local *)engine;
  return own->system && !own->is_spent ? formula_engine_run(engine, work) : give_up(own);
}

static bool open_engine(Engine *engine) {
  Local *own = (Local *)engine;
  FormulaTask *task = (FormulaTask *)engine->task;
  const Inequalities *system = formula_task_inequalities(task);
  formula_engine_open(engine, formula_engine_take);
  *own = (Local){.base = own->base,
                 .system = system && system->is_exact && local_walk_suits(system) ? system : NULL,
                 .arena.budget = own->base.traversal.budget,
                 .random = RANDOM_SEED,
                 .improved_at = own->base.traversal.work};
  own->base.passes = 1;
  if (own->system)
    own->symmetries = prover_symmetries(task->portfolio.arena, task, system);
  return true;
}

static void close_engine(Engine *engine) { arena_free(&((Local *)engine)->arena); }

const EngineType local_engine = {
    "local",
    "local search for a good answer, with weights on the rules that stay broken",
    FORM_FORMULA,
    sizeof(Local),
    offer,
    open_engine,
    close_engine,
    take_turn,
    .methods = &(const FormulaMethods){.start = start, .run = run},
};
