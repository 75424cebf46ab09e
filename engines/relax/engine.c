// Branch and bound by the linear relaxation. It suits any search for the best: the propagator
// follows the whole formula, and the relaxation what can be written as inequalities.
#include <math.h>
#include <string.h>

#include "engines/relax/cuts.h"
#include "solve/arrangements/prover.h"

enum { MOST_INPUTS = 1 << 14, MOST_TO_SAVE = 16 << 20 /* bytes, along the path */ };

typedef struct {
  float sum, count;
} Mean;

typedef struct {
  Prover prover;
  Propagator propagator;
  Lagrangian relaxation;
  Mean
      *gains; // by literal: how much the bound rose when it was assumed, for the fraction it lacked
  Mean usual_gains[2];
  int *inputs;
} Relax;

// The assumption that led to a node.
typedef struct {
  Lit lit; // NO_LIT at the root
  float lacked;
  double bound; // before it
} Origin;

static Offer offer(Task *base, bool is_forced) {
  enum { WORK_OF_A_LITERAL = 200 };
  FormulaTask *task = (FormulaTask *)base;
  const Formula *formula = task->problem->formula;
  if (base->goal != GOAL_BEST || task->has_givens || formula->inputs > MOST_INPUTS ||
      (is_forced && !formula_task_inequalities(task)))
    return (Offer){.role = ROLE_UNSUITED};
  Offer made = prover_offer(ROLE_CONTENDER, NULL);
  made.setup += WORK_OF_A_LITERAL * (uint64_t)formula->size;
  made.share = prover_direct_system(base) ? 1 : 1.0 / 16;
  return made;
}

static bool spend(Relax *own) {
  uint64_t work = own->relaxation.work;
  own->relaxation.work = 0;
  return prover_spend(&own->prover, work);
}

static int64_t round_up(const Relax *own, Exact bound) {
  int64_t total = own->prover.system->total;
  if (bound <= 0)
    return 0;
  return bound > exact_of(total) ? total + 1 : (int64_t)((bound + exact_of(1) - 1) / exact_of(1));
}

// Solves the relaxation at the root, until the bound and the fractions agree, and returns the
// bound.
static double converge(Relax *own) {
  enum { PASSES = 25, MOST_STAGES = 60 };
  static const double CLOSE = 2e-4, FAR = 0.02, SLOWEST = 0.2;
  Lagrangian *relaxation = &own->relaxation;
  double bound = 0, last_gap = 0;
  for (int stage = 0, agreed = 0; stage < MOST_STAGES && agreed < 2; stage++) {
    lagrangian_restrict(relaxation, own->propagator.values);
    for (int pass = 0; pass < PASSES && spend(own); pass += 5)
      bound = lagrangian_improve(relaxation, 5);
    if (!spend(own))
      break;
    prover_raise(&own->prover, round_up(own, lagrangian_verify(relaxation)));
    double gap = fabs(lagrangian_fractional_cost(relaxation) - bound);
    gap /= 1 + fabs(fmin(bound, (double)own->prover.system->total - bound));
    agreed = gap < CLOSE ? agreed + 1 : 0;
    if (stage > 1 && gap > FAR && gap > last_gap / 2 && relaxation->pace > SLOWEST)
      relaxation->pace /= 2;
    last_gap = gap;
    lagrangian_rescale(relaxation);
  }
  return bound;
}

static Inequalities *no_cuts(Relax *own) {
  return inequalities_new(&own->prover.arena, own->prover.system->inputs,
                          own->prover.system->variables);
}

// Gives the relaxation its first rows, then those of its cuts that have a multiplier, and then
// these.
static void replace_cuts(Relax *own, const Inequalities *cuts) {
  Arena *arena = &own->prover.arena;
  Lagrangian before = own->relaxation;
  Inequalities *kept = arena_copy(arena, before.system, sizeof *kept);
  int first = own->prover.system->rows.count;
  kept->rows.items =
      arena_copy(arena, kept->rows.items, sizeof(Inequality) * (size_t)kept->rows.count);
  kept->rows.capacity = kept->rows.count;
  kept->rows.count = first;
  for (int r = first; r < before.system->rows.count; r++)
    if (before.multipliers[r] > 0) {
      before.multipliers[kept->rows.count] = before.multipliers[r];
      kept->rows.items[kept->rows.count++] = kept->rows.items[r];
    } else {
      kept->size -= kept->rows.items[r].count;
    }
  before.system = arena_copy(arena, kept, sizeof *kept);
  for (int r = 0; r < cuts->rows.count; r++)
    PUSH(arena, kept->rows, cuts->rows.items[r]);
  kept->size += cuts->size;
  own->relaxation = lagrangian_new(arena, kept, &before);
}

// Cuts slow every node, so they stay only if they close a good part of the gap.
static void add_cuts(Relax *own, double bound) {
  enum { MOST_ROUNDS = 12, MOST_WORK = 20000000, PASSES = 4000 };
  static const double GOOD_PART = 0.02;
  const Inequalities *system = own->prover.system;
  const Search *search = own->prover.base.task->task.search;
  uint64_t work = system->size < MOST_WORK / PASSES ? PASSES * (uint64_t)system->size : MOST_WORK;
  for (int round = 0; round < MOST_ROUNDS && spend(own); round++) {
    Inequalities *cuts = no_cuts(own);
    own->relaxation.work += cuts_by_rounding(cuts, &own->relaxation, work);
    if (!cuts->rows.count || !search_uses(search, OPTIMISE_CUTS))
      return;
    Lagrangian before = own->relaxation;
    before.multipliers =
        arena_copy(&own->prover.arena, before.multipliers, lagrangian_value_bytes(&before));
    before.fractions = before.multipliers + before.system->rows.count;
    replace_cuts(own, cuts);
    double gap = fmin((double)own->prover.most + 1 - bound, bound / 5),
           gain = converge(own) - bound;
    if (gain < GOOD_PART * gap) {
      own->relaxation = before;
      break;
    }
    bound += gain;
  }
  replace_cuts(own, no_cuts(own));
}

// A row over the inputs is as strong as propagation is. One over gates may be far weaker.
static void add_cores(Relax *own) {
  enum { MOST_WORK = 20000000 };
  const Inequalities *system = own->prover.system;
  Inequalities *cores = no_cuts(own);
  if (!inequalities_are_direct(system))
    cuts_by_cores(cores, system, &own->propagator, MOST_WORK);
  if (cores->rows.count && search_uses(own->prover.base.task->task.search, OPTIMISE_CORES))
    replace_cuts(own, cores);
}

static void add_to_mean(Mean *mean, float value) {
  mean->sum += value;
  mean->count++;
}

static void learn(Relax *own, Origin origin, double bound) {
  static const float LEAST_LACK = 0.05F;
  if (origin.lit == NO_LIT || origin.lacked < LEAST_LACK)
    return;
  float gain = (float)fmax(0, bound - origin.bound) / origin.lacked;
  add_to_mean(&own->gains[origin.lit], gain);
  add_to_mean(&own->usual_gains[lit_is_negative(origin.lit)], gain);
}

// Improves the multipliers for as long as that may end in a cut-off. The fractions' cost and the
// bound tend to the same value.
static double improve_bound(Relax *own) {
  enum { PASSES = 4, MOST_STAGES = 20 };
  static const double CLEARLY = 1e-3;
  Lagrangian *relaxation = &own->relaxation;
  lagrangian_restrict(relaxation, own->propagator.values);
  double bound = 0;
  for (int stage = 0; stage < MOST_STAGES && spend(own); stage++) {
    bound = lagrangian_improve(relaxation, PASSES);
    double most = (double)own->prover.most + CLEARLY, cost = lagrangian_fractional_cost(relaxation);
    if (bound > most || (stage > 0 && cost + 2 * fabs(cost - bound) < most))
      break;
  }
  return bound;
}

// Gives each variable its value if the other would cost too much. Returns false at a contradiction.
static bool settle_by_bound(Relax *own) {
  const Lagrangian *relaxation = &own->relaxation;
  Exact room = exact_of(own->prover.most) - lagrangian_verify(&own->relaxation);
  bool is_alive = room >= 0;
  for (int i = 0; i < relaxation->open_count && is_alive; i++) {
    const OpenColumn *column = &relaxation->open[i];
    if (column->reduced > room || -column->reduced > room)
      is_alive = propagator_set(&own->propagator, lit_of(column->variable) | (column->reduced > 0));
  }
  return is_alive && propagator_assume(&own->propagator, LIT_TRUE);
}

static float expected_gain(const Relax *own, Lit lit) {
  static const float LEAST = 1e-3F;
  Mean usual = own->usual_gains[lit_is_negative(lit)], mean = own->gains[lit];
  float prior = (usual.sum + LEAST) / (usual.count + 1);
  return (mean.sum + 2 * prior) / (mean.count + 2) *
             (1 - lagrangian_fraction(&own->relaxation, lit)) +
         LEAST * prior;
}

// The input whose two values are expected to raise the bound most, and that is in most rows; 0 if
// all have values.
static int choose_input(Relax *own) {
  const Lagrangian *relaxation = &own->relaxation;
  int best = 0;
  float most = 0;
  for (int i = 0; i < relaxation->open_count; i++) {
    int input = relaxation->open[i].variable,
        rows = relaxation->open[i].end - (i ? relaxation->open[i - 1].end : 0);
    if (input > own->prover.system->inputs || own->propagator.values[lit_of(input)])
      continue;
    float merit = expected_gain(own, lit_of(input)) * expected_gain(own, lit_not(lit_of(input))) *
                  (float)(rows + 1);
    best = !best || merit > most ? input : best;
    most = best == input ? merit : most;
  }
  own->relaxation.work += 8 * (uint64_t)relaxation->open_count;
  return best;
}

static void hand_over(Relax *own) {
  int count = 0;
  for (int input = 1; input <= own->prover.system->inputs; input++)
    if (own->propagator.values[lit_of(input)] > 0)
      own->inputs[count++] = input;
  prover_answer_inputs(&own->prover, own->inputs, count);
}

static void visit(Relax *own, Origin origin, Permutations group, int depth, double part);

// Searches with an input chosen, and then refuses its orbit. Returns false at a contradiction.
static bool try_input(Relax *own, Origin origin, Permutations group, int depth, double part) {
  Prover *prover = &own->prover;
  Lagrangian *relaxation = &own->relaxation;
  ArenaMark mark = arena_mark(&prover->arena);
  int input = lit_variable(origin.lit), assigned = own->propagator.assigned;
  size_t bytes = lagrangian_value_bytes(relaxation);
  bytes = bytes * (size_t)depth < MOST_TO_SAVE ? bytes : 0;
  const float *saved = arena_copy(&prover->arena, relaxation->multipliers, bytes);
  if (propagator_assume(&own->propagator, origin.lit))
    visit(own, origin, prover_stabiliser(prover, group, input), depth + 1, part);
  else
    learn(own, origin, (double)prover->most);
  propagator_undo(&own->propagator, assigned);
  memcpy(relaxation->multipliers, saved, bytes);
  Ints orbit = group.count ? prover_orbit(prover, group, input) : (Ints){&input, 1, 0};
  bool is_alive = true;
  for (int i = 0; i < orbit.count && is_alive; i++)
    is_alive = propagator_assume(&own->propagator, lit_not(lit_of(orbit.items[i])));
  arena_release(&prover->arena, mark);
  return is_alive;
}

static void visit(Relax *own, Origin origin, Permutations group, int depth, double part) {
  Prover *prover = &own->prover;
  for (double end = prover->done + part;;) {
    prover->base.traversal.nodes++;
    double bound = improve_bound(own);
    learn(own, origin, bound);
    int assigned = own->propagator.assigned;
    if (!spend(own) || !settle_by_bound(own))
      return;
    int input = choose_input(own);
    origin.lit = NO_LIT;
    if (!input && own->propagator.assigned > assigned)
      continue;
    if (!input) {
      hand_over(own);
      return;
    }
    float fraction = own->relaxation.fractions[input];
    part = (end - prover->done) * (0.25 + fraction / 2);
    double done = prover->done + part;
    if (!try_input(own, (Origin){lit_of(input), 1 - fraction, bound}, group, depth, part))
      return;
    prover->done = done;
    origin = (Origin){lit_not(lit_of(input)), fraction, bound};
  }
}

static bool begin(Relax *own, Lits assumed) {
  return propagator_start(&own->propagator, assumed.items, assumed.count);
}

static void search_round(Prover *prover) {
  Relax *own = (Relax *)prover;
  ArenaMark mark = arena_mark(&prover->arena);
  size_t bytes = lagrangian_value_bytes(&own->relaxation);
  const float *saved = arena_copy(&prover->arena, own->relaxation.multipliers, bytes);
  if (begin(own, prover->assumed))
    visit(own, (Origin){.lit = NO_LIT}, prover->symmetries, 0, 1);
  memcpy(own->relaxation.multipliers, saved, bytes);
  arena_release(&prover->arena, mark);
}

// A cube is too short a search for cuts of its own.
static void search(Prover *prover) {
  Relax *own = (Relax *)prover;
  own->relaxation = lagrangian_new(&prover->arena, prover->system, NULL);
  if (!begin(own, prover->assumed))
    return;
  if (!prover->base.task->cube)
    add_cores(own);
  double bound = converge(own);
  if (!prover->base.task->cube)
    add_cuts(own, bound);
  own->relaxation.penalty /= 2; // the multipliers then stay nearer to those of a node's parent
  prover_deepen(prover, search_round);
}

static bool open_engine(Engine *engine) {
  Relax *own = (Relax *)engine;
  prover_open(engine, search);
  const Inequalities *system = own->prover.system;
  if (!system)
    return true;
  own->gains = NEW_ARRAY(&own->prover.arena, Mean, 2 * (system->inputs + 1));
  own->inputs = NEW_ARRAY(&own->prover.arena, int, system->inputs);
  return propagator_open(&own->propagator, formula_task_circuit(own->prover.base.task),
                         &own->prover.base.traversal);
}

static void close_engine(Engine *engine) {
  prover_close(engine);
  if (((Relax *)engine)->propagator.traversal)
    propagator_close(&((Relax *)engine)->propagator);
}

static Outcome take_turn(Engine *engine, uint64_t work) {
  return ((Prover *)engine)->system ? formula_engine_run(engine, work) : OUTCOME_RETIRED;
}

const EngineType relax_engine = {
    "relax",
    "branch and bound by the linear relaxation, with cuts",
    FORM_FORMULA,
    sizeof(Relax),
    offer,
    open_engine,
    close_engine,
    take_turn,
    .splitter = &FORMULA_SPLITTER,
    .methods = &PROVER_METHODS,
};
