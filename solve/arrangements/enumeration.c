// Answers a question by plain enumeration, which serves every puzzle.
//
// With an objective there are two passes: one to find the best score, and one to take the answers
// that have it.
#include <inttypes.h>

#include "compiler/back/kernel/lower.h"
#include "compiler/middle/analyse/analyse.h"
#include "compiler/middle/model/codec.h"
#include "solve/arrangements/judge.h"
#include "solve/arrangements/loops.h"

static bool count_states(void *context, const uint64_t *states, size_t count) {
  (void)states;
  mpz_t view;
  return tally_add(((Judge *)context)->search, NULL, 0, mpz_roinit_n(view, &(mp_limb_t){count}, 1));
}

static bool judge_states(void *context, const uint64_t *states, size_t count) {
  Search *search = ((Judge *)context)->search;
  bool more = true;
  for (size_t i = 0; i < count && more; i++) {
    EvalMark mark = eval_mark(search->eval);
    World world = codec_decode(search->model, states + i * (size_t)(search->model->words + 1));
    more = judge_world(context, &world) && !budget_spent(search->budget);
    eval_release(search->eval, mark);
  }
  return more;
}

// The slots may be very many, so each keeps only the children of one parent.
static void run_pass(Judge *judge) {
  Search *search = judge->search;
  Hunt hunt = {.budget = search->budget};
  Enumeration loops = enumeration_of_model(search, &hunt);
  loops.on_answers = judge_is_plain_count(search) ? count_states : judge_states;
  loops.context = judge;
  if (enumeration_open(&loops)) {
    enumeration_start(&loops);
    while (enumeration_run(&loops, UINT64_MAX) == OUTCOME_PAUSED)
      ;
  }
  enumeration_close(&loops);
  search_explain(search, "%" PRIu64 " partial answers were kept", hunt.nodes);
}

void explain_sites(Search *search, const Model *model) {
  for (int i = 0, line = 0; i < model->sites.count; i++) {
    const Site *site = &model->sites.items[i];
    if (!site->stops && span_line(site->stmt->span) != line)
      search_explain(search, "slow: the evaluator tests line %d, because %s",
                     line = span_line(site->stmt->span), site->why);
  }
}

bool enumeration_plan(const Venue *venue) {
  Search *search = venue->search;
  backend_stop(search);
  Model *model = search->model = stage_arrangement(venue->puzzle, (StageOptions){0});
  if (!model)
    return false;
  if (value_defined(venue->origin))
    PUSH(model->arena, model->rules, venue_starts_at_origin(venue, model));
  model->admissions = analyse_tests(model, model->rules, search_growth(search, AMPLE_GROWTH));
  model_pack(model);
  if (budget_spent(search->budget))
    return false;
  search->kernel = lower_model(model);
  collector_name_engine(search, ENGINE_ENUMERATE);
  search->explanation.count = 0;
  search_explain(search, "a state is %d slots in %d bits", model->slots.count, model->bits);
  search_explain(search, "there are %d rules, each tested as early as it can fail",
                 model->rules.count);
  explain_sites(search, model);
  return !budget_spent(search->budget);
}

void enumeration_solve(const Venue *venue) {
  Search *search = venue->search;
  Judge judge = {.search = search, .seeks_best = search->question->objective};
  if (!enumeration_plan(venue) || !backend_start(search))
    return;
  run_pass(&judge);
  if (!judge.seeks_best || search->budget->stop || !value_defined(judge.best))
    return;
  collector_set_optimum(search, judge.best);
  judge.seeks_best = false;
  if (search->question->want != WANT_ONE)
    run_pass(&judge);
}
