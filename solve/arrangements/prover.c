#include "solve/arrangements/prover.h"

#include <math.h>

#include "base/group/group.h"
#include "runtime/machine/words.h"

const Inequalities *prover_direct_system(Task *task) {
  FormulaTask *own = (FormulaTask *)task;
  if (task->goal != GOAL_BEST || own->has_givens || !own->aim.is_whole ||
      own->problem->filters.count)
    return NULL;
  const Formula *formula = own->problem->formula;
  const Sum *sum = &formula->sums.items[own->aim.total.sum];
  int weighted = 0;
  for (int i = 0; i < sum->choices.starts[sum->choices.count]; i++)
    weighted += sum->weights[i] && formula_is_input(formula, sum->choices.items[i]);
  const Inequalities *system =
      2 * weighted > formula->inputs ? formula_task_inequalities(own) : NULL;
  return inequalities_are_direct(system) ? system : NULL;
}

Permutations prover_symmetries(Arena *arena, const FormulaTask *task, const Inequalities *system) {
  Permutations kept = {0};
  for (int g = 0; g < task->generators.count; g++) {
    Permutation images = task->generators.items[g];
    bool keeps = true;
    for (Lit lit = lit_of(1); lit < lit_of(system->inputs + 1); lit++) {
      Lit image = lit_of(images[lit_variable(lit)]) | lit_is_negative(lit);
      keeps &= system->costs[lit] == system->costs[image] &&
               system->values[lit] == system->values[image];
    }
    if (keeps)
      PUSH(arena, kept, images);
  }
  return kept;
}

static int64_t cost_within(const Inequalities *system, int64_t aim) {
  return (int64_t)floor_divide((uint64_t)(aim - system->offset), (uint64_t)system->scale);
}

int64_t prover_ceiling(const FormulaTask *task, const Inequalities *system) {
  return task->aim.ceiling == INT64_MAX ? system->total : cost_within(system, task->aim.ceiling);
}

static int64_t least_cost(const Prover *prover) {
  int64_t cost = cost_within(prover->system, prover->base.task->aim.floor - 1) + 1;
  return cost > 0 ? cost : 0;
}

Offer prover_offer(Role role, const Inequalities *system) {
  enum { LEAST_SETUP = 200000, WORK_OF_A_LITERAL = 50 };
  return (Offer){.role = role,
                 .setup = LEAST_SETUP + WORK_OF_A_LITERAL * (uint64_t)(system ? system->size : 0),
                 .forecast = FORECAST_ROUGH};
}

void prover_open(Engine *engine, ProverSearch *search) {
  Prover *prover = (Prover *)engine;
  *prover = (Prover){.base = prover->base,
                     .system = formula_task_inequalities((FormulaTask *)engine->task),
                     .arena.budget = engine->task->search->budget,
                     .search = search};
  formula_engine_open(engine, formula_engine_filter);
  prover->base.passes = 1;
}

void prover_close(Engine *engine) {
  coroutine_free(((Prover *)engine)->coroutine);
  arena_free(&((Prover *)engine)->arena);
}

static bool has_answer(const FormulaTask *task) { return task->aim.best_inputs.items; }

static void heed_task(Prover *prover) {
  const FormulaTask *task = prover->base.task;
  int64_t ceiling = prover_ceiling(task, prover->system);
  prover->most = prover->target < ceiling || prover->reference ? prover->target : ceiling;
  prover->is_overtaken =
      prover->most < least_cost(prover) || (prover->awaits_answer && has_answer(task));
  prover->is_stopped |= prover->base.traversal.budget->stop != STOP_NONE;
}

void prover_pause(Prover *prover) {
  if (!prover->base.traversal.budget->stop && !prover->is_stopped)
    coroutine_pause(prover->coroutine);
  heed_task(prover);
}

void prover_raise(Prover *prover, int64_t cost) {
  FormulaTask *task = prover->base.task;
  const Inequalities *system = prover->system;
  int64_t beyond = prover_ceiling(task, system) + 1;
  int64_t floor = task->aim.floor;
  if (!task->cube || prover->is_direct)
    formula_task_raise_floor(task,
                             system->offset + system->scale * (cost < beyond ? cost : beyond));
  if (task->aim.floor > floor)
    task->aim.prover = &prover->base.engine;
  heed_task(prover);
}

// The targets are so far apart that each round takes a few times as long as the last.
static int64_t next_step(const Prover *prover, uint64_t work, uint64_t last_work, bool branched) {
  enum { LEAST_GROWTH = 2, MOST_GROWTH = 16 };
  bool is_weighted = prover->system->total > prover->system->priced.count;
  if (work < LEAST_GROWTH * last_work && (branched || is_weighted))
    return 2 * prover->step;
  return work > MOST_GROWTH * last_work ? (prover->step + 1) / 2 : prover->step;
}

void prover_run_round(Prover *prover, ProverSearch *round) {
  prover->round_began = ++prover->base.traversal.work;
  prover->done = 0;
  heed_task(prover);
  if (!prover->is_overtaken)
    round(prover);
}

static void search_blocks(Prover *prover, ProverSearch *round) {
  prover->awaits_answer = true;
  prover_run_round(prover, round);
  prover->awaits_answer = false;
  if (has_answer(prover->base.task) && !prover->is_stopped)
    prover_search_blocks(prover, round);
}

static void raise_targets(Prover *prover, ProverSearch *round) {
  const FormulaTask *task = prover->base.task;
  const Traversal *traversal = &prover->base.traversal;
  for (uint64_t last_work = 0; !prover->is_stopped;) {
    uint64_t nodes = traversal->nodes;
    prover->target = task->cube ? prover->system->total : least_cost(prover) + prover->step - 1;
    prover_run_round(prover, round);
    if (prover->is_stopped || prover->target >= prover_ceiling(task, prover->system))
      return;
    uint64_t work = traversal->work - prover->round_began;
    prover->defeats = prover->is_overtaken ? prover->defeats + 1 : 0;
    if (prover->is_overtaken)
      continue;
    prover_raise(prover, prover->target + 1);
    prover->step = next_step(prover, work, last_work, traversal->nodes > nodes + 1);
    last_work = work;
  }
}

void prover_deepen(Prover *prover, ProverSearch *round) {
  (prover_may_search_blocks(prover) ? search_blocks : raise_targets)(prover, round);
}

void prover_answer_inputs(Prover *prover, const int *inputs, int count) {
  if (prover->reference)
    prover_keep_reference(prover, inputs, count);
  if (!prover->reference || prover->target < prover_ceiling(prover->base.task, prover->system))
    prover->is_stopped |= !formula_engine_filter(prover, inputs, count);
  heed_task(prover);
}

void prover_answer(Prover *prover, const int *places, int count, bool are_the_others) {
  const Inequalities *system = prover->system;
  ArenaMark mark = arena_mark(&prover->arena);
  bool *is_listed = NEW_ARRAY(&prover->arena, bool, system->priced.count);
  for (int i = 0; i < count; i++)
    is_listed[places[i]] = true;
  Ints inputs = {0};
  for (int input = 1; input <= system->inputs; input++) {
    int place = system->places[input];
    if (place < 0
            ? system->values[lit_of(input)] > 0
            : is_listed[place] ^ are_the_others ^ lit_is_negative(system->priced.items[place]))
      PUSH(&prover->arena, inputs, input);
  }
  prover_answer_inputs(prover, inputs.items, inputs.count);
  arena_release(&prover->arena, mark);
}

Ints prover_orbit(Prover *prover, Permutations group, int input) {
  int degree = prover->system->inputs + 1;
  Orbits orbits = orbits_find(&prover->arena, degree, group, &input, 1);
  prover->base.traversal.work += (uint64_t)(degree + 2 * group.count * orbit_size(orbits, 0));
  return (Ints){orbits.points, orbit_size(orbits, 0), 0};
}

// A subgroup will do, so the work is limited.
Permutations prover_stabiliser(Prover *prover, Permutations group, int input) {
  enum { PASSES = 2000, MOST_WORK = 1 << 23 };
  bool moves = false;
  for (int g = 0; g < group.count; g++)
    moves |= group.items[g][input] != input;
  if (!moves)
    return group;
  int degree = prover->system->inputs + 1;
  int64_t allowed = degree < MOST_WORK / PASSES ? PASSES * degree : MOST_WORK, left = allowed;
  Permutations fixing =
      group_new(&prover->arena, degree, group, input, &left)->stabiliser->generators;
  prover->base.traversal.work += (uint64_t)(allowed - left);
  return fixing;
}

static void search_to_the_end(void *context) {
  Prover *prover = context;
  ArenaMark mark = arena_mark(&prover->arena);
  prover->target = prover->system->total;
  prover->step = 1;
  prover->round_began = 0;
  prover->is_stopped = false;
  prover->symmetries = prover->base.task->cube
                           ? (Permutations){0}
                           : prover_symmetries(&prover->arena, prover->base.task, prover->system);
  heed_task(prover);
  prover->search(prover);
  arena_release(&prover->arena, mark);
}

static void start(FormulaEngine *engine, Lits assumed) {
  Prover *prover = (Prover *)engine;
  if (prover->is_direct)
    return;
  coroutine_free(prover->coroutine);
  prover->coroutine = NULL;
  prover->assumed.count = 0;
  for (int i = 0; i < assumed.count; i++)
    PUSH(engine->task->portfolio.arena, prover->assumed, assumed.items[i]);
}

static double work_left(const Prover *prover) {
  static const double GROWTH = 4, HANDICAP = 16, LEAST_DONE = 1e-6;
  if (!prover->round_began)
    return NO_END_IN_SIGHT;
  double round = (double)(prover->base.traversal.work - prover->round_began) /
                 fmax(prover->done, LEAST_DONE) * pow(HANDICAP, prover->defeats),
         gap = (double)(prover_ceiling(prover->base.task, prover->system) - prover->most),
         rounds = fmax(0, gap) / (double)prover->step;
  return fmin(round * (pow(GROWTH, rounds) - fmin(prover->done, 0.9)), NO_END_IN_SIGHT);
}

// The forecasts are too rough for the portfolio, but tell these engines apart. A share grows
// slowly as the end comes within reach, and falls behind that of one with less left, though
// not far until that has ended some rounds first.
static void update_share(Prover *prover) {
  static const double LARGEST = 8, LEAST = 1.0 / 16, WITHIN_REACH = 30, IN_SIGHT = 1e4,
                      MOST_LAG = 6, TRIAL = 2e6;
  Engine *engine = &prover->base.engine;
  const Portfolio *portfolio = engine->portfolio;
  if (!prover->is_direct)
    engine->standing.left = work_left(prover);
  double left = engine->standing.left + 1, least = left;
  for (int i = 0; i < portfolio->engines.count; i++) {
    const Engine *other = portfolio->engines.items[i];
    if (!other->is_out && other->type->methods == &PROVER_METHODS)
      least = fmin(least, other->standing.left + 1);
  }
  double reach = fmin(1, WITHIN_REACH * (double)portfolio->work / least),
         lag = fmin(sqrt(left / least), MOST_LAG * pow(2, prover->defeats)),
         share = LARGEST * sqrt(sqrt(reach)) / lag;
  if (engine_searched(engine) < TRIAL || (!prover->round_began && !prover->is_direct))
    share = 2;
  engine->standing.share = fmax(LEAST, share) * (engine->offer.share > 0 ? engine->offer.share : 1);
  engine->standing.is_favoured =
      prover->is_direct && prover->base.task->cube && left < IN_SIGHT * (double)portfolio->work;
}

static Outcome run(FormulaEngine *engine, uint64_t work) {
  Prover *prover = (Prover *)engine;
  if (!prover->coroutine)
    prover->coroutine = coroutine_new(engine->traversal.budget, search_to_the_end, prover);
  if (!prover->coroutine)
    return OUTCOME_STOPPED;
  prover->turn_ends = engine->traversal.work + work;
  if (!coroutine_resume(prover->coroutine)) {
    update_share(prover);
    return OUTCOME_PAUSED;
  }
  coroutine_free(prover->coroutine);
  prover->coroutine = NULL;
  return prover->is_stopped ? OUTCOME_STOPPED : OUTCOME_DONE;
}

const FormulaMethods PROVER_METHODS = {.start = start, .run = run};
