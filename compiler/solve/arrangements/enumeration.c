// Answers a question about routes or an arrangement by enumeration.
//
// With an objective there are two passes: one to find the best score, and one to take the answers
// that have it.
#include <inttypes.h>

#include "compiler/model/codec.h"
#include "compiler/puzzle/routes.h"
#include "compiler/solve/search.h"

typedef struct {
  Search *search;
  bool seeks_best;
  bool is_plain; // every state that passes the kernel is one answer, with nothing to work out
  Value best;    // the objective's values
} Pass;

// The kernel tests a cycle from one first stop, and not how rides line up round the ends.
static Value judge(Search *search, World *world) {
  const Puzzle *puzzle = search->puzzle;
  bool needs_evaluator =
      search->question->objective || search->question->answer || search->question->count_by;
  for (int i = 0; i < puzzle->routes.count; i++) {
    int step;
    if (movement_rides(world->routes[i].spec->movement) &&
        routes_test(search->puzzle, &world->routes[i], &step).reason)
      return UNDEFINED;
  }
  return needs_evaluator ? routes_accept(search->puzzle, world, NULL)
                         : list_from(search->eval->arena, (Values){0});
}

static bool take_world(Pass *pass, World *world) {
  Search *search = pass->search;
  Want want = search->question->want;
  Value score = judge(search, world);
  if (!value_defined(score))
    return true;
  int order =
      value_defined(pass->best) ? conditions_compare_scores(search->puzzle, score, pass->best) : -1;
  if (pass->seeks_best && order < 0) {
    search->result.best = pass->best = value_copy(search->arena, score);
    if (want == WANT_ONE)
      answers_offer_world(search, world);
  }
  if (pass->seeks_best || (value_defined(pass->best) && order != 0) ||
      !tally_add_one(search, world, 1))
    return true;
  return want == WANT_COUNT || answers_offer_world(search, world);
}

static bool take_state(void *context, const uint64_t *state) {
  Pass *pass = context;
  Search *search = pass->search;
  if (pass->is_plain)
    return tally_add_one(search, NULL, 0);
  EvalMark mark = eval_mark(search->eval);
  World world = codec_decode(search->model, state);
  bool more = take_world(pass, &world);
  eval_release(search->eval, mark);
  return more && !budget_spent(search->budget);
}

static void run_pass(Pass *pass) {
  Search *search = pass->search;
  const Model *model = search->model;
  Level *levels = NEW_ARRAY(search->arena, Level, model->slots.count);
  for (int i = 0; i < model->slots.count; i++) {
    const Slot *slot = &model->slots.items[i];
    levels[i] = (Level){slot->size, slot->word, slot->shift, slot->bits, slot->options};
  }
  Enumeration job = {&search->machine,
                     levels,
                     model->slots.count,
                     model->words,
                     model->claim_count,
                     take_state,
                     pass,
                     0};
  enumerate(&job);
  search_explain(search, "%" PRIu64 " partial answers were kept", job.nodes);
}

static bool is_plain_count(const Search *search) {
  bool plain = search->question->want == WANT_COUNT && !search->question->objective &&
               !search->question->count_by && !search->classes.merges;
  for (int i = 0; i < search->puzzle->routes.count; i++)
    plain &= !movement_rides(search->puzzle->routes.items[i]->movement);
  return plain;
}

// Returns false if longer routes might change the result.
static bool search_to_horizon(Search *search) {
  Result *result = &search->result;
  Want want = search->question->want;
  bool is_whole = search->model->horizons.count == 0;
  Pass pass = {.search = search,
               .seeks_best = search->question->objective,
               .is_plain = is_plain_count(search)};
  tally_reset(search);
  result->answer = result->other = (Answer){0};
  run_pass(&pass);
  if (!pass.seeks_best)
    return is_whole || (want == WANT_ONE ? result->answer : result->other).text;
  if (search->budget->stop_reason || !value_defined(pass.best) ||
      !(is_whole || plan_is_settled(search, tally_orient(search, pass.best))))
    return is_whole;
  result->optimum = pass.best;
  result->best = UNDEFINED;
  pass.seeks_best = false;
  if (want != WANT_ONE)
    run_pass(&pass);
  return true;
}

void arrangements_solve(Search *search) {
  for (int64_t horizon = plan_first_horizon(search);
       plan_search(search, (StageOptions){.horizon = horizon}); horizon++) {
    if (search->model->horizons.count && !plan_may_deepen(search))
      budget_stop(search->budget,
                  "a route may be of any length; bound it, as with 'require r.moves <= 10'");
    if (search->budget->stop_reason || !backend_start(search) || search_to_horizon(search))
      break;
  }
  if (search->result.status == STATUS_UNKNOWN)
    tally_report(search);
}
