// Puzzles whose moves are always legal and only add to counters, as in Lights Out: one play, or the
// number of the best, from linear equations.
#include "compiler/middle/analyse/targets.h"
#include "engines/linear/linear.h"
#include "solve/plays/plays.h"

// With more solutions than this to go through, a search may well be quicker.
static const double MOST_SOLUTIONS = 1e8;

typedef struct {
  Engine *engine;
  Search *search;
  const Outline *outline;
  Target target;
  Equations equations;
  int *rows;    // by slot: its equation, or -1
  int64_t cost; // of the best solution so far; -1 if there is none
  uint8_t *times;
  mpz_t orders, part;
} Commuter;

static bool is_prime(int64_t number) {
  int64_t factor = 2;
  while (factor < number && number % factor)
    factor++;
  return factor == number;
}

static bool suits_question(const Search *search) {
  const Question *question = search->question;
  const Model *model = search->model;
  for (int i = 0; i < model->moves.count; i++)
    if (!term_is_true(model->moves.items[i].guard))
      return false;
  bool counts = question->want == WANT_COUNT && question->objective && !search->classes.merges &&
                !question->count_by;
  return (counts || aims_want_one_play(model)) && model->aims.count <= 1 &&
         aims_may_be_bounded(search->model) && (!question->objective || aims_guiding(model) == 0) &&
         search->puzzle->find_count == 0 && !model_may_fail(model) && term_is_true(model->always) &&
         aims_goal_is_plain(model);
}

// It costs next to nothing to try, so it goes first.
static Offer offer(Task *task, bool is_forced) {
  const PlayTask *play = (PlayTask *)task;
  (void)is_forced;
  if (play->job != PLAY_QUESTION || play->fence || !suits_question(task->search))
    return (Offer){.role = ROLE_UNSUITED};
  return (Offer){.role = ROLE_CONTENDER, .head_start = UINT64_MAX};
}

// All the slots that change must be counters with one modulus, each wanted at one value or any.
static bool number_equations(Commuter *commuter) {
  const Model *model = commuter->outline->model;
  Equations *equations = &commuter->equations;
  for (int slot = 0; slot < model->slots.count; slot++) {
    int64_t size = model->slots.items[slot].size, wanted = domain_size(&commuter->target[slot]);
    commuter->rows[slot] = -1;
    if (!model->slots.items[slot].bits)
      continue;
    equations->modulus = equations->modulus ? equations->modulus : (unsigned)size;
    if (commuter->outline->roles[slot] != ROLE_VARIABLE || size != equations->modulus ||
        (wanted != 1 && wanted != size))
      return false;
    commuter->rows[slot] = wanted == 1 ? (int)equations->equations++ : -1;
  }
  return equations->modulus <= LARGEST_MODULUS && is_prime(equations->modulus);
}

// What the clause adds to its counter; -1 if it does anything else.
static int step_of(const Clause *clause, int modulus) {
  for (int value = 0; value < modulus; value++)
    if (!domain_has(&clause->allowed, value) ||
        (clause->next && clause->next[value] != (value + clause->next[0]) % modulus))
      return -1;
  return clause->next ? clause->next[0] : 0;
}

static bool write_equations(Commuter *commuter, const Aim *weights) {
  Model *model = commuter->outline->model;
  Equations *equations = &commuter->equations;
  size_t width = equations->moves + 1;
  int modulus = (int)equations->modulus;
  int64_t *costs = NEW_ARRAY(model->arena, int64_t, equations->moves);
  equations->costs = costs;
  equations->rows = NEW_ARRAY(model->arena, uint8_t, width * (equations->equations + 1));
  for (int m = 0; m < model->moves.count; m++) {
    const Operator *op = &commuter->outline->operators.items[m];
    costs[m] = op->cost;
    if (op->cost == 0 || !term_is_const(model_weight(model, weights, &model->moves.items[m])))
      return false;
    for (int i = 0; i < op->clauses.count; i++) {
      int step = step_of(&op->clauses.items[i], modulus),
          row = commuter->rows[op->clauses.items[i].slot];
      if (step < 0)
        return false;
      if (row >= 0)
        equations->rows[(size_t)row * width + (size_t)m] = (uint8_t)step;
    }
  }
  for (int slot = 0; slot < model->slots.count; slot++)
    if (commuter->rows[slot] >= 0)
      equations->rows[(size_t)commuter->rows[slot] * width + equations->moves] =
          (uint8_t)((domain_only(&commuter->target[slot]) + modulus -
                     model_get(model, commuter->search->space.starts.data.data, slot)) %
                    modulus);
  return true;
}

// The moves of a best play can come in any order, and none meets the goal early.
static void add_orders(Commuter *commuter, const uint8_t *times) {
  unsigned long made = 0;
  mpz_set_ui(commuter->part, 1);
  for (size_t m = 0; m < commuter->equations.moves; m++)
    for (unsigned long i = 1; i <= times[m]; i++) {
      mpz_mul_ui(commuter->part, commuter->part, ++made);
      mpz_divexact_ui(commuter->part, commuter->part, i);
    }
  mpz_add(commuter->orders, commuter->orders, commuter->part);
}

static bool take_solution(void *context, const uint8_t *times, int64_t cost) {
  Commuter *commuter = context;
  const Question *question = commuter->search->question;
  for (size_t m = 0; cost != commuter->cost && m < commuter->equations.moves; m++)
    commuter->times[m] = times[m];
  if (cost != commuter->cost)
    mpz_set_ui(commuter->orders, 0);
  commuter->cost = cost;
  if (question->want == WANT_COUNT)
    add_orders(commuter, times);
  return question->objective;
}

// A play that is not the best may meet the goal before its end.
static void offer_play(const Commuter *commuter) {
  Search *search = commuter->search;
  size_t words = search->space.words;
  uint64_t *state =
      arena_copy(search->arena, search->space.starts.data.data, words * sizeof *state);
  States trail = {0};
  states_add(search->budget, &trail, state, 1, words);
  for (size_t m = 0; m < commuter->equations.moves; m++)
    for (int n = 0; n < commuter->times[m] && space_judge(&search->space, state) == JUDGED_OPEN;
         n++) {
      const Operator *op = &commuter->outline->operators.items[m];
      for (const Clause *clause = op->clauses.items; clause < op->clauses.items + op->clauses.count;
           clause++)
        if (clause->next)
          model_set(search->model, state, clause->slot,
                    clause->next[model_get(search->model, state, clause->slot)]);
      states_add(search->budget, &trail, state, 1, words);
    }
  if (!search->budget->stop)
    plays_offer_trail(search, &trail, false);
  budget_release(search->budget, &trail.data);
}

static void report(Commuter *commuter, int freedom) {
  Search *search = commuter->search;
  search_explain(search,
                 "every move adds to counters modulo %u, so the order of the moves does not matter",
                 commuter->equations.modulus);
  if (freedom < 0 || search->budget->stop)
    return;
  search_explain(search,
                 "%d of the %zu moves can be chosen freely, and the goal settles the others",
                 freedom, commuter->equations.moves);
  if (search->question->objective)
    collector_set_optimum(
        search, tally_orient(search, set_single(search->arena,
                                                value_int(search->model->aims.items[0].rest->value +
                                                          commuter->cost))));
  if (search->question->want == WANT_COUNT)
    tally_add(search, NULL, 0, commuter->orders);
  else
    offer_play(commuter);
}

static bool spend(void *context, uint64_t work) {
  Commuter *commuter = context;
  return !budget_spent(commuter->search->budget) && engine_spend(commuter->engine, work);
}

// It retires, having settled nothing, if the moves are not of its kind.
static Outcome solve_equations(Engine *engine) {
  Search *search = engine->task->search;
  Model *model = search->model;
  if (search->space.starts.count != 1)
    return OUTCOME_RETIRED;
  Aim weights = aims_guiding_weights(model);
  Commuter commuter = {.engine = engine,
                       .search = search,
                       .outline = outline_derive(model, &search->space.starts, &weights),
                       .equations = {.moves = (size_t)model->moves.count,
                                     .visit = take_solution,
                                     .spend = spend,
                                     .context = &commuter},
                       .rows = NEW_ARRAY(search->arena, int, model->slots.count),
                       .cost = -1,
                       .times = NEW_ARRAY(search->arena, uint8_t, model->moves.count)};
  if (!commuter.outline || !commuter.outline->is_exact ||
      commuter.outline->operators.count != model->moves.count)
    return OUTCOME_RETIRED;
  commuter.target = targets_of_goal(commuter.outline).targets.items[0];
  if (!number_equations(&commuter) || !write_equations(&commuter, &weights))
    return OUTCOME_RETIRED;
  commuter.equations.most_solutions =
      search->options->engine == ENGINE_ANY && search->question->objective ? MOST_SOLUTIONS : 0;
  mpz_inits(commuter.orders, commuter.part, NULL);
  int freedom = linear_solve(search->budget, &commuter.equations);
  bool is_settled = freedom < 0 || commuter.cost >= 0;
  if (is_settled)
    report(&commuter, freedom);
  mpz_clears(commuter.orders, commuter.part, NULL);
  return is_settled ? OUTCOME_DONE : OUTCOME_RETIRED;
}

const EngineType linear_engine = {
    .name = "linear",
    .purpose = "linear equations for how often each move is made",
    .form = FORM_SPACE,
    .bytes = sizeof(Engine),
    .offer = offer,
    .search = solve_equations,
};
