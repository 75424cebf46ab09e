// Growing as an engine. Each set is grown from its first vertex, or from one that every set has.
#include "engines/grow/grow.h"
#include "solve/arrangements/task.h"

typedef struct {
  const Lit *member_of;
  const Shapes *shapes;
  int first_root, end_root; // the vertices that may be roots
} GrowPlan;

typedef struct {
  FormulaEngine base;
  Propagator propagator;
  Grow grow;
  int root, assigned; // before the root
  bool is_alive, is_growing;
} GrowEngine;

// On the plane a rule against a few cells would not have the symmetry of the shapes.
static bool suits_shapes(const Propagator *propagator, int root) {
  const Network *network = propagator->circuit->networks;
  for (int v = 1; v < network->neighbours.count; v++)
    if (propagator->values[network->members[v]])
      return false;
  return root == 0;
}

static bool find_roots(GrowPlan *plan, Propagator *propagator) {
  const Network *network = propagator->circuit->networks;
  int size = network->neighbours.count, held = 0;
  bool is_alive = propagator_start(propagator, NULL, 0);
  while (held < size && propagator->values[network->members[held]] <= 0)
    held++;
  plan->first_root = plan->end_root = held < size ? held : 0;
  for (; is_alive && plan->end_root < size; plan->end_root++) {
    Lit root = network->members[plan->end_root];
    int assigned = propagator->assigned;
    if (propagator_assume(propagator, root) &&
        (!only_sizes_are_left(propagator, plan->member_of, &(Sizes){0}) ||
         (plan->shapes && !suits_shapes(propagator, plan->end_root))))
      return false;
    propagator_undo(propagator, assigned);
    is_alive = propagator_assume(propagator, lit_not(root));
  }
  return true;
}

static const GrowPlan *plan_for(FormulaTask *task) {
  enum { MOST_VERTICES = 1 << 13 };
  const Problem *problem = task->problem;
  GrowPlan plan = {.member_of = members_of_lone_set(problem->formula)};
  if (!plan.member_of ||
      (problem->formula->inputs > MOST_VERTICES && !problem->arrangement->is_window) ||
      (task->shapes.count && !(plan.shapes = shapes_new(problem, task->shapes))))
    return NULL;
  Propagator propagator;
  Traversal traversal = {.budget = task->task.search->budget};
  bool suits = propagator_open(&propagator, formula_task_circuit(task), &traversal) &&
               find_roots(&plan, &propagator);
  propagator_close(&propagator);
  return suits ? arena_copy(task->portfolio.arena, &plan, sizeof plan) : NULL;
}

static Offer offer(Task *base, bool is_forced) {
  (void)is_forced;
  FormulaTask *task = (FormulaTask *)base;
  const GrowPlan *plan = base->goal == GOAL_COUNT && !task->precedes_list && !task->group.count &&
                                 !task->problem->filters.count
                             ? plan_for(task)
                             : NULL;
  if (!plan)
    return (Offer){.role = ROLE_UNSUITED};
  return (Offer){.role = task->problem->arrangement->is_window ? ROLE_SOLE : ROLE_CONTENDER,
                 .forecast = FORECAST_FAIR,
                 .analysis = plan};
}

static const GrowPlan *plan_of(const FormulaEngine *engine) {
  return engine->engine.offer.analysis;
}

static bool open_engine(Engine *engine) {
  GrowEngine *own = (GrowEngine *)engine;
  FormulaTask *task = (FormulaTask *)engine->task;
  formula_engine_open(engine, formula_engine_take);
  own->base.passes = 1;
  own->grow = grow_new(task->portfolio.arena, task->problem->formula->networks.items->neighbours,
                       plan_of(&own->base)->shapes, &own->base.traversal);
  return propagator_open(&own->propagator, formula_task_circuit(task), &own->base.traversal);
}

static void close_engine(Engine *engine) { propagator_close(&((GrowEngine *)engine)->propagator); }

static void start(FormulaEngine *engine, Lits assumed) {
  GrowEngine *own = (GrowEngine *)engine;
  own->is_alive = propagator_start(&own->propagator, assumed.items, assumed.count);
  own->root = plan_of(engine)->first_root;
  own->is_growing = false;
}

static Lit root_literal(const GrowEngine *own) {
  return own->propagator.circuit->networks->members[own->root];
}

static void begin_root(GrowEngine *own) {
  Sizes sizes;
  own->assigned = own->propagator.assigned;
  own->is_growing = propagator_assume(&own->propagator, root_literal(own));
  if (own->is_growing) {
    only_sizes_are_left(&own->propagator, plan_of(&own->base)->member_of, &sizes);
    own->is_growing = sizes.least <= sizes.most;
    grow_start(&own->grow, &own->propagator, own->root, sizes);
  }
}

static void end_root(GrowEngine *own) {
  propagator_undo(&own->propagator, own->assigned);
  own->is_alive = propagator_assume(&own->propagator, lit_not(root_literal(own)));
  own->is_growing = false;
  own->root++;
}

// What is left after all the roots is the empty set.
static Outcome run(FormulaEngine *engine, uint64_t work) {
  GrowEngine *own = (GrowEngine *)engine;
  Traversal *traversal = &engine->traversal;
  int group = formula_task_group_size(engine->task);
  for (uint64_t limit = traversal->work + work;
       own->is_alive && own->root < plan_of(engine)->end_root;) {
    if (traversal->work >= limit)
      return OUTCOME_PAUSED;
    if (!own->is_growing)
      begin_root(own);
    if (!own->is_growing || grow_run(&own->grow, work, &engine->weights[1]) == OUTCOME_DONE)
      end_root(own);
    engine->engine.standing.found = (double)engine->weights[1] / group;
  }
  if (own->is_alive && traversal_enters(traversal, 0, true))
    engine->weights[1] += (uint64_t)group;
  return OUTCOME_DONE;
}

static double share(const FormulaEngine *engine) {
  const GrowEngine *own = (const GrowEngine *)engine;
  const GrowPlan *plan = plan_of(engine);
  double part = own->is_growing ? grow_share(&own->grow) : 0;
  return value_defined(engine->task->problem->arrangement->origin)
             ? part
             : (own->root - plan->first_root + part) / (plan->end_root - plan->first_root);
}

const EngineType grow_engine = {
    "grow",
    "growing connected sets, and counting the last levels in bulk",
    FORM_FORMULA,
    sizeof(GrowEngine),
    offer,
    open_engine,
    close_engine,
    formula_engine_run,
    .splitter = &FORMULA_SPLITTER,
    .methods = &(const FormulaMethods){start, run, .share = share, .knows_gates = true,
                                       .counts_shapes = true},
};
