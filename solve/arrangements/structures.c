// Answers a question with a formula that keeps its runs and regions whole.
//
// That is far smaller than their clauses, and is searched faster. But its one engine meets the
// answers one by one and knows no symmetry, so many answers are left to the others.
#include "solve/arrangements/planner.h"
#include "solve/split/split.h"

enum { FEW_ANSWERS = 100 };

static bool wants_all(const Search *search) {
  return search->question->want == WANT_COUNT || search->question->want == WANT_LIST;
}

// Its search cannot be shared out or saved.
static bool may_use_propagators(const Search *search) {
  EngineId forced = search->options->engine;
  return search_uses(search, OPTIMISE_PROPAGATORS) &&
         (!forced || engine_type(forced)->has_propagators) &&
         !(wants_all(search) && (split_is_shard(search) || split_has_checkpoint(search)));
}

// A list cannot be taken back, so a count that shows nothing goes first.
static Step take_all(Planner *planner, Problem *problem) {
  Search *search = planner->search;
  const Question *question = search->question;
  FormulaTask task = {.task.goal = GOAL_COUNT, .problem = problem, .most_taken = FEW_ANSWERS};
  int explained = search->explanation.count;
  mpz_t count;
  mpz_init(count);
  Step step = planner_run(planner, &task, count);
  bool is_answered = question->want == WANT_COUNT && !question->count_by && !question->up_to &&
                     planner_may_count_blindly(planner);
  if (step == PLAN_DONE && is_answered)
    tally_add_distinct(search, UNDEFINED, count);
  mpz_clear(count);
  if (search->budget->stop || (step == PLAN_DONE && is_answered))
    return step;
  search->explanation.count = explained;
  planner->has_explained = false;
  return step == PLAN_DONE ? planner_visit(planner, problem, 0) : PLAN_UNFIT;
}

Step planner_try_propagators(Planner *planner) {
  if (!may_use_propagators(planner->search))
    return PLAN_UNFIT;
  Problem *problem = planner_ground_with_structures(planner);
  if (!problem)
    return PLAN_TOO_LARGE;
  if (!formula_has_structures(problem->formula)) {
    problem->grounder->keeps_structures = false;
    planner->unused = problem;
    return PLAN_UNFIT;
  }
  return wants_all(planner->search) ? take_all(planner, problem)
                                    : planner_visit(planner, problem, 0);
}
