#include "solve/arrangements/slots.h"
#include "solve/search/looped.h"

#include "compiler/middle/analyse/analyse.h"
#include "solve/portfolio/portfolio.h"

bool slots_compile(Search *search, const Arrangement *arrangement) {
  backend_stop(search);
  StageOptions options = {.unrolling =
                              search_uses(search, OPTIMISE_UNROLLING) ? UNROLL_FULLY : UNROLL_NOT};
  Model *model = search->model = stage_arrangement(arrangement->puzzle, options);
  if (!model)
    return false;
  if (value_defined(arrangement->origin))
    PUSH(model->arena, model->rules, arrangement_starts_at_origin(arrangement, model));
  model->admissions = analyse_tests(model, model->rules, search_growth(search, AMPLE_GROWTH));
  model_pack(model);
  if (budget_spent(search->budget))
    return false;
  search_lower(search, model);
  search->explanation.count = 0;
  search_explain(search, "a state is %d slots in %d bits", model->slots.count, model->bits);
  search_explain(search, "there are %d rules, each tested as early as it can fail",
                 model->rules.count);
  looped_explain_sites(search, model);
  return !budget_spent(search->budget);
}

static void run_pass(Search *search, Judge *judge) {
  Goal goal = judge->seeks_best              ? GOAL_BEST
              : judge_is_plain_count(search) ? GOAL_COUNT
                                             : GOAL_VISIT;
  SlotsTask task = {{search, FORM_SLOTS, .goal = goal}, judge};
  Portfolio portfolio = {.task = &task.task, .arena = search->arena};
  portfolio_fill(&portfolio);
  portfolio_run(&portfolio);
  portfolio_explain(&portfolio);
  portfolio_close(&portfolio);
}

// With an objective there are two passes: one to find the best score, and one to take the answers
// that have it.
void slots_solve(Search *search, const Arrangement *arrangement) {
  Judge judge = {.search = search, .seeks_best = search->question->objective};
  if (!slots_compile(search, arrangement) || !backend_start(search))
    return;
  run_pass(search, &judge);
  if (!judge.seeks_best || search->budget->stop || !value_defined(judge.best))
    return;
  collector_set_optimum(search, judge.best);
  judge.seeks_best = false;
  if (search->question->want != WANT_ONE)
    run_pass(search, &judge);
}
