// The search of a formula: as an exact cover where it is one, and else by backtracking.
#ifndef PZ_PARTS_ARRANGEMENTS_H
#define PZ_PARTS_ARRANGEMENTS_H

#include "compiler/forms/formula/circuit.h"
#include "compiler/forms/formula/derive.h"
#include "runtime/formula/backtrack.h"
#include "standalone/parts/formula_search.h"
#include "standalone/parts/grounding.h"
#if USES(EXACT_COVER)
#include "standalone/parts/exact_search.h"
#endif
#if USES(BATCHES)
#include "standalone/parts/batches.h"
#endif

static inline void start_backtracking(Runner *runner, const Lit *given, int count) {
  backtrack_start(runner->engine, given, count);
}

static inline Outcome backtrack(Runner *runner, uint64_t work) {
  return backtrack_run(runner->engine, work);
}

// Tests the open rules on the variables that have their values.
static inline bool sift(void *context, const int8_t *values, int first, int end) {
  Env *env = ((Runner *)context)->search->env;
  Grounder *grounder = grounder_of(env);
  clear_position(env);
  for (Word i = 0; i < env->variables.count; i++) {
    Word choice = bag_size(env, grounder->cases[i]) - 1;
    while (choice >= 0 && values[bag_lit(env, grounder->cases[i], choice)] <= 0)
      choice--;
    pick(env, i, choice);
  }
  grounder->pending = -1;
  grounder->is_partial = true;
  bool may = holds(env, may_be_answer(env));
  grounder->is_partial = false;
  return (void)first, (void)end, may;
}

// After each better answer, the objective's sum is limited. Ties are wanted unless one answer is.
static inline bool judge_and_limit(void *context, const int *inputs, int count) {
  Runner *runner = context;
  Search *search = runner->search;
  Propagator *propagator = &((Backtrack *)runner->engine)->propagator;
  search->collector.has_improved = false;
  bool goes_on = judge_inputs(context, inputs, count);
  if (!search->collector.has_improved)
    return goes_on;
  Total aim = search->aim;
  Word best = SENSE * item(solver_of(search->env)->result.optimum, 0);
  Word steps = (best - aim.offset) / aim.scale,
       is_strict = MOST_ANSWERS == 1 && size(solver_of(search->env)->result.optimum) == 1;
  propagator->limited = aim.sum;
  propagator->least = aim.scale > 0 ? 0 : steps + is_strict;
  propagator->most =
      aim.scale > 0 ? steps - is_strict : formula_of(search->env)->sums.items[aim.sum].most;
  return goes_on && propagator->least <= propagator->most;
}

static inline void search_by_backtracking(Env *env, Search *search) {
  Backtrack engine;
  Runner runner = {.engine = &engine, .start = start_backtracking, .run = backtrack};
  open_runner(&runner, search);
  if (search->has_aim)
    runner.traversal.on_answer = judge_and_limit;
  if (!backtrack_open(&engine, circuit_build(formula_of(env), search->order), &runner.traversal,
                      NULL))
    heed_budget(env);
  engine.in_order = grounder_of(env)->open && env->variables.count && !env->kinds.count &&
                    !solver_of(env)->routes.count;
  engine.sift = grounder_of(env)->open && env->variables.count ? sift : NULL;
  while (!take_turn(&runner, 1 << 20))
    continue;
  end_search(env, &runner);
}

static inline void ground_shared_rules(Env *env) {
  make_inputs(env);
#if USES(ROUTES)
  route_inputs(env);
#endif
  clear_position(env);
#if USES(ROUTES)
  limit_routes(env, REVERSES && !READS_ROUTE_ORDER);
#endif
  limit_pieces(env);
  ground_rules(env);
}

void search(Env *env) {
#if USES(BATCHES)
  Solver *solver = solver_of(env);
  if (!solver->may_not_share) {
    if (!solver->batch)
      ground_shared_rules(env);
    solver->batch = solver->batch ? solver->batch : open_batch(env);
    solver->may_not_share = !solver->batch || !search_batch(env, solver->batch);
    solver->must_repeat = solver->may_not_share;
    return;
  }
#endif
  ground_shared_rules(env);
  ground_clues(env);
  Search search = {.env = env, .order = order_inputs(env), .cases.has_rest = true};
#if USES(ground_objective)
  search.aim = total_of(env, times(env, ground_objective(env), SENSE));
  search.has_aim = holds(env, true);
  formula_of(env)->objective = search.has_aim ? search.aim.sum : -1;
#endif
  derive_shorter_clauses(formula_of(env));
  find_symmetries(env, &search);
  derive_cliques(formula_of(env));
  heed_budget(env);
#if USES(COUNTS_IN_BULK)
  if (search.symmetries.count)
    search.cases = cases_split(formula_of(env), search.order, search.symmetries);
#endif
#if USES(EXACT_COVER)
  bool sifts = grounder_of(env)->open && env->variables.count;
  const ExactCover *exact = sifts ? NULL : find_exact_cover(env, search.order);
  if (exact) {
    search_exact_cover(env, &search, exact);
    return;
  }
#endif
  search_by_backtracking(env, &search);
}

#endif
