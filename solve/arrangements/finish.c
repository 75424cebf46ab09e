// What an entrant does with an answer that its engine has found.
#include "compiler/meaning/puzzle/conditions.h"
#include "compiler/middle/term/structure.h"
#include "solve/arrangements/contest.h"

// Up to here the answers are remembered, so that several entrants can give them.
enum { MOST_SEEN = 1 << 12 };

static bool is_answer(Entrant *entrant, const int *inputs, int count) {
  Contest *contest = entrant->contest;
  Problem *problem = contest->problem;
  if (entrant->engine == ENGINE_FORWARD)
    return claims_leftovers_hold(problem, contest->claims, entrant->forward.values,
                                 &entrant->hunt.work);
  if (entrant_is_cover(entrant) && contest->exact->leftovers.count &&
      !exact_leftovers_hold(problem->formula, contest->exact, inputs, count, contest->values,
                            &entrant->hunt.work))
    return false;
  if (problem->filters.count == 0 || entrant->engine == ENGINE_LOOPS ||
      (entrant->engine == ENGINE_BACKTRACK && entrant->backtrack.sift))
    return true;
  entrant->hunt.work += WORK_OF_A_WORLD;
  return problem_passes_filters(problem, inputs, count);
}

static void settle_on(Contest *contest, Entrant *winner) {
  contest->is_settled = true;
  for (Entrant *entrant = contest->entrants; entrant < contest->entrants + contest->entrant_count;
       entrant++)
    if (entrant != winner) {
      entrant->is_out = true;
      entrant_close(entrant);
    }
}

static bool has_found_most(const Entrant *entrant) {
  const Contest *contest = entrant->contest;
  for (int i = 0; i < contest->entrant_count; i++)
    if (contest->entrants[i].found > entrant->found)
      return false;
  return true;
}

// Classes are told apart by the tally, and plain answers here. When there are too many to
// remember, the leader goes on alone, unless it is SAT, which is no good for so many.
static bool is_fresh(Entrant *entrant, const int *inputs, int count) {
  Contest *contest = entrant->contest;
  Search *search = contest->problem->search;
  if (contest->entrant_count == 1 || contest->judge->seeks_best)
    return true;
  if (!contest->is_settled && entrant->found > MOST_SEEN && entrant->engine != ENGINE_SAT &&
      !search->question->answer && has_found_most(entrant))
    settle_on(contest, entrant);
  if (search->classes.merges)
    return true;
  contest->given.count = 0;
  for (int i = 0; i < count; i++)
    PUSH(contest->seen.arena, contest->given, inputs[i]);
  ints_sort(contest->given);
  int known = contest->seen.keys.count;
  return contest->is_settled ? keys_find(&contest->seen, contest->given) < 0
                             : keys_add(&contest->seen, contest->given) == known;
}

bool entrant_take(void *context, const int *inputs, int count) {
  Entrant *entrant = context;
  Contest *contest = entrant->contest;
  Search *search = contest->problem->search;
  contest->was_accepted = false;
  if (!is_answer(entrant, inputs, count))
    return !search->budget->stop;
  if (contest->is_listing)
    return entrant_list(entrant, inputs, count);
  if (contest->goal == GOAL_COUNT) {
    entrant_weigh(entrant, inputs, count);
    return true;
  }
  entrant->found++;
  if (!is_fresh(entrant, inputs, count))
    return true;
  EvalMark mark = eval_mark(search->eval);
  World world = problem_world(contest->problem, inputs, count);
  bool more = judge_world(contest->judge, &world);
  contest->was_accepted = value_defined(contest->judge->score);
  if (contest->goal == GOAL_IMPROVE && contest->was_accepted) {
    contest_lower_ceiling(contest, contest->judge->score);
    entrant_heed_ceiling(entrant);
    contest->improved_at = contest->work;
  }
  eval_release(search->eval, mark);
  entrant->hunt.work += WORK_OF_A_WORLD + WORK_OF_AN_INPUT * (uint64_t)count;
  contest->is_given_up |=
      more && contest->most_taken && contest->judge->taken >= contest->most_taken;
  more &= contest->goal != GOAL_IMPROVE || contest->ceiling >= contest_least_aim(contest);
  return more && !contest->is_given_up && !budget_spent(search->budget);
}

// A class is counted under each value of `count by` that it has, so then none may be passed over.
Lit contest_shown_literal(Contest *contest, const int *inputs, int count) {
  Problem *problem = contest->problem;
  Search *search = problem->search;
  const Stmt *answer = search->question->answer;
  Stager *stager = problem->book.stager;
  if (!answer || contest->goal != GOAL_VISIT || contest->judge->seeks_best ||
      !contest->was_accepted || search->question->count_by || problem->venue->view)
    return NO_LIT;
  Term *defined;
  if (!contest->has_staged_shown)
    contest->shown = rulebook_stage(&problem->book, answer->value, &defined);
  contest->has_staged_shown = true;
  if (!contest->shown)
    return NO_LIT;
  EvalMark mark = eval_mark(search->eval);
  World world = problem_world(problem, inputs, count);
  Value value = value_copy(search->arena, conditions_value(search->puzzle, answer, &world));
  eval_release(search->eval, mark);
  stager_restart(stager);
  Term *same = value_defined(value)
                   ? staged_equal(stager, contest->shown, staged_const(stager, value))
                   : NULL;
  // Only gates can be added to a formula that the engines already have, and a network is more.
  Lit lit;
  if (same && !stager->stuck && !same->calls && !term_has_structure(stager->terms, same) &&
      grounder_literal(problem->grounder, same, &lit))
    return lit;
  contest->shown = NULL;
  return NO_LIT;
}
