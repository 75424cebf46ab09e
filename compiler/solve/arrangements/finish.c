// What an entrant does with an answer that its engine has found.
#include "compiler/puzzle/conditions.h"
#include "compiler/solve/arrangements/contest.h"
#include "compiler/term/structure.h"
#include "runtime/core/words.h"

// Up to here the answers are remembered, so that several entrants can give them.
enum { MOST_SEEN = 1 << 12, WORK_OF_A_WORLD = 3000, WORK_OF_AN_INPUT = 200 };

static bool is_answer(Entrant *entrant, const int *inputs, int count) {
  Contest *contest = entrant->contest;
  Problem *problem = contest->problem;
  bool is_cover = entrant->engine == ENGINE_COVER || entrant->engine == ENGINE_SWEEP;
  if (is_cover && contest->exact->leftovers.count &&
      !exact_leftovers_hold(problem->formula, contest->exact, inputs, count, contest->values,
                            &entrant->hunt.work))
    return false;
  if (problem->filters.count == 0 ||
      (entrant->engine == ENGINE_BACKTRACK && entrant->backtrack.sift))
    return true;
  entrant->hunt.work += WORK_OF_A_WORLD;
  return problem_passes_filters(problem, inputs, count);
}

// How many maps of the group leave the answer as it is.
static uint64_t stabiliser(Contest *contest, const int *inputs, int count) {
  bool *holds = contest->holds;
  for (int i = 0; i < count; i++)
    holds[inputs[i]] = true;
  uint64_t size = 1;
  for (int g = 1; g < contest->group.count; g++) {
    int kept = 0;
    while (kept < count && holds[contest->group.items[g][inputs[kept]]])
      kept++;
    size += kept == count;
  }
  for (int i = 0; i < count; i++)
    holds[inputs[i]] = false;
  return size;
}

// The stabilisers of a class's answers add up to the size of the group.
static void count_answer(Entrant *entrant, const int *inputs, int count) {
  Contest *contest = entrant->contest;
  const Cases *cases = &contest->cases;
  int number = entrant->engine == ENGINE_SAT ? cases->count : entrant->cases_begun - 1, met = 1;
  uint64_t weight = contest->group.count ? stabiliser(contest, inputs, count) : 1;
  if (number < cases->count) {
    met = 0;
    for (int i = 0; i < count; i++)
      met += cases->case_of[inputs[i]] == number;
    weight *= (uint64_t)(cases->starts[number + 1] - cases->starts[number]);
  }
  entrant->weights[met] += weight;
  entrant->found += (double)weight / (met * contest_group_size(contest));
  entrant->hunt.work += (uint64_t)(2 * count + 4 * contest->group.count);
}

static Ints sorted_image(Arena *arena, const int *map, const int *inputs, int count) {
  Ints image = {NEW_ARRAY(arena, int, count), count, 0};
  for (int i = 0; i < count; i++)
    image.items[i] = map[inputs[i]];
  ints_sort(image);
  return image;
}

// Of a class, the search meets the answers that have the chosen input of their case.
static bool is_least_met(const Entrant *entrant, const int *inputs, int count) {
  const Contest *contest = entrant->contest;
  const Cases *cases = &contest->cases;
  Arena *arena = contest->problem->search->eval->arena;
  int number = entrant->cases_begun - 1;
  int chosen = number < cases->count ? lit_variable(cases->excluded[cases->starts[number]]) : 0;
  Ints own = {0};
  for (int g = 0; g < contest->group.count; g++) {
    Ints image = sorted_image(arena, contest->group.items[g], inputs, count);
    own = g ? own : image;
    bool is_met = !chosen;
    for (int i = 0; i < count; i++)
      is_met |= image.items[i] == chosen;
    int same = 0;
    while (same < count && image.items[same] == own.items[same])
      same++;
    if (is_met && same < count && image.items[same] < own.items[same])
      return false;
  }
  return true;
}

// Workers cannot compare their answers, so each class must tell its own least.
static bool list_answer(Entrant *entrant, const int *inputs, int count) {
  Contest *contest = entrant->contest;
  Search *search = contest->problem->search;
  EvalMark mark = eval_mark(search->eval);
  if (is_least_met(entrant, inputs, count)) {
    World world = problem_world(contest->problem, inputs, count);
    answers_offer_world(search, &world);
    entrant->weights[1] += (uint64_t)contest_group_size(contest);
  }
  eval_release(search->eval, mark);
  entrant->hunt.work += WORK_OF_A_WORLD + WORK_OF_AN_INPUT * (uint64_t)count;
  return !search->budget->stop_reason;
}

void entrant_collect(Entrant *entrant, Tallies *weights) {
  for (int met = 1; met <= entrant->contest->cases.largest; met++) {
    mpz_t amount;
    if (weights)
      tallies_add(weights, (size_t)met,
                  mpz_roinit_n(amount, &(mp_limb_t){entrant->weights[met]}, 1));
    entrant->weights[met] = 0;
  }
}

void contest_count(const Contest *contest, const Tallies *weights, uint64_t times, mpz_t count) {
  mpq_t total, part;
  mpq_inits(total, part, NULL);
  for (int met = 1; met <= contest->cases.largest; met++) {
    mpz_t view;
    mpz_mul_ui(mpq_numref(part), tallies_view(weights, (size_t)met, view), times);
    mpz_set_ui(mpq_denref(part), (unsigned long)met * (unsigned long)contest_group_size(contest));
    mpq_canonicalize(part);
    mpq_add(total, total, part);
  }
  mpz_set(count, mpq_numref(total));
  if (mpz_cmp_ui(mpq_denref(total), 1) != 0)
    search_fault(contest->problem->search, "a count by symmetry is not a whole number");
  mpq_clears(total, part, NULL);
}

void entrant_count(Entrant *entrant, mpz_t count) {
  Tallies weights = {.budget = entrant->hunt.budget};
  tallies_add(&weights, 1, entrant->total);
  entrant_collect(entrant, &weights);
  contest_count(entrant->contest, &weights, 1, count);
  tallies_free(&weights);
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

void contest_lower_ceiling(Contest *contest, Value score) {
  int64_t value = items_get(score, contest->aim_number).number;
  value = contest->problem->search->question->objective->kind == STMT_MAXIMIZE ? -value : value;
  contest->ceiling = value <= contest->ceiling ? value - 1 : contest->ceiling;
}

int64_t contest_least_aim(const Contest *contest) {
  int64_t span = contest->problem->formula->sums.items[contest->aim.sum].most * contest->aim.scale;
  return contest->aim.offset + (span < 0 ? span : 0);
}

void entrant_heed_ceiling(Entrant *entrant) {
  const Contest *contest = entrant->contest;
  if (contest->ceiling == INT64_MAX)
    return;
  Total aim = contest->aim;
  int64_t most = contest->problem->formula->sums.items[aim.sum].most,
          steps = (int64_t)floor_divide((uint64_t)(contest->ceiling - aim.offset),
                                        (uint64_t)(aim.scale > 0 ? aim.scale : -aim.scale));
  entrant->hunt.too_dear =
      steps < 0 ? 1 : (uint64_t)(steps < LARGEST_COST ? steps + 1 : LARGEST_COST + 1) << COST_SHIFT;
  if (entrant->engine != ENGINE_BACKTRACK)
    return;
  Propagator *propagator = &entrant->backtrack.propagator;
  propagator->limited = aim.sum;
  propagator->least = aim.scale > 0 ? 0 : -steps;
  propagator->most = aim.scale > 0 ? steps : most;
}

bool entrant_take(void *context, const int *inputs, int count) {
  Entrant *entrant = context;
  Contest *contest = entrant->contest;
  Search *search = contest->problem->search;
  contest->was_accepted = false;
  if (!is_answer(entrant, inputs, count))
    return !search->budget->stop_reason;
  if (contest->is_listing)
    return list_answer(entrant, inputs, count);
  if (contest->goal == GOAL_COUNT) {
    count_answer(entrant, inputs, count);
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
