// The engines that take every move to weigh the same: for one play, and for counting them.
#include "compiler/analyse/quotient.h"
#include "compiler/model/codec.h"
#include "compiler/solve/plays/plays.h"
#include "runtime/plays/breadth.h"
#include "runtime/plays/depth.h"
#include "runtime/plays/layers.h"

// Depth-first plays wander, so a short one is looked for first. Symmetry is looked for only when a
// count has come to this many states.
enum { STATES_BEFORE_DEPTH = 50000, STATES_BEFORE_SYMMETRY = 20000, WORK_FOR_A_STATE = 200 };

static Value score_of_moves(Search *search, int64_t moves) {
  Values parts = {0};
  for (int i = 0; i < search->model->aims.count; i++) {
    const Aim *aim = &search->model->aims.items[i];
    PUSH(search->arena, parts,
         value_int(aim->rest->value + choice_step_weight(search->model, aim) * moves));
  }
  return list_from(search->arena, parts);
}

// Whether what was found up to the horizon is the result.
static Run stands(Search *search, bool found, int64_t moves) {
  bool settled = !search->space.met_horizon ||
                 (found && (search->question->objective
                                ? plan_is_settled(search, score_of_moves(search, moves))
                                : search->question->want == WANT_ONE));
  return settled ? RUN_SETTLED : RUN_NEEDS_HORIZON;
}

void shortest_sift_goals(Search *search, States *goals) {
  size_t kept = 0, words = search->space.words;
  for (size_t i = 0; i < goals->count; i++)
    if (space_allows(&search->space, states_at(goals, i, words)) &&
        space_judge(&search->space, states_at(goals, i, words)) == JUDGED_SOLVED)
      state_copy(states_at(goals, kept++, words), states_at(goals, i, words), words);
  goals->count = kept;
}

static Run take_play(Search *search, const States *trail) {
  int64_t moves = (int64_t)trail->count - 1;
  Run run = stands(search, trail->count, moves);
  if (run == RUN_SETTLED && trail->count && !search->budget->stop_reason) {
    search->result.optimum = tally_orient(search, score_of_moves(search, moves));
    answers_offer_trail(search, trail, false);
  }
  return run;
}

static Run find_by_breadth(Search *search, uint64_t most_states) {
  Breadth breadth = {.space = &search->space, .starts = &search->space.starts};
  if (search->result.engine == ENGINE_TWO_WAY) {
    shortest_sift_goals(search, &search->goals);
    breadth.goals = &search->goals;
  }
  const Standing *standing = &breadth.standing;
  uint64_t most = most_states ? most_states * WORK_FOR_A_STATE : UINT64_MAX;
  while (!standing_is_final(standing) && standing->work < most && !search->budget->stop_reason) {
    plays_progress(search, "searching", "at least %lld moves", (long long)standing->bound);
    breadth_run(&breadth,
                most - standing->work < SLICE_OF_WORK ? most : standing->work + SLICE_OF_WORK);
  }
  if (!search->space.met_horizon && standing->bound != NO_PLAY)
    plays_note_bound(search, tally_orient(search, score_of_moves(search, standing->bound)));
  Run run = standing_is_final(standing) || search->budget->stop_reason
                ? take_play(search, &standing->trail)
                : RUN_GAVE_UP;
  breadth_free(&breadth);
  return run;
}

Run shortest_find(Search *search, Leash leash) {
  if (search->result.engine != ENGINE_DEPTH)
    return find_by_breadth(search, leash.most_states);
  Run run = search->options->engine == ENGINE_DEPTH ? RUN_GAVE_UP
                                                    : find_by_breadth(search, STATES_BEFORE_DEPTH);
  if (run != RUN_GAVE_UP) {
    plays_name_engine(search, ENGINE_BREADTH);
    return run;
  }
  States trail = depth_search(&search->space);
  run = take_play(search, &trail);
  budget_release(search->budget, &trail.data);
  return run;
}

typedef struct {
  Search *search;
  bool found;
  size_t moves;
} Endings;

static bool count_ending(void *context, const uint64_t *state, size_t moves, const mpz_t plays) {
  Endings *endings = context;
  Search *search = endings->search;
  EvalMark mark = eval_mark(search->eval);
  World world = codec_decode(search->model, state);
  bool counts = value_defined(plays_score(
      search, state, NEW_ARRAY(search->eval->arena, int64_t, search->model->aims.count)));
  if (counts) {
    tally_add(search, &world, 1, plays);
    *endings = (Endings){search, true, moves};
  }
  eval_release(search->eval, mark);
  return counts;
}

static void note_layer(void *context, size_t moves) {
  plays_progress(((Endings *)context)->search, "counting", "plays of %zu moves", moves);
}

static Run count_in(Search *search, Leash leash, const Quotient *quotient) {
  Endings endings = {.search = search};
  tally_reset(search);
  if (!layers_count(&search->space,
                    (Counting){search->question->objective != NULL, count_ending, note_layer,
                               &endings, quotient, leash.fence, leash.most_states}))
    return RUN_GAVE_UP;
  Run run = stands(search, endings.found, (int64_t)endings.moves);
  if (run == RUN_SETTLED && endings.found)
    search->result.optimum = tally_orient(search, score_of_moves(search, (int64_t)endings.moves));
  return run;
}

// A class of states has no one ending to show, and no one bound towards a goal.
static bool may_use_symmetry(const Search *search, Leash leash) {
  const Question *question = search->question;
  return !leash.fence && !question->answer &&
         !(question->count_by && question->count_by->reads & READS_POSITION);
}

Run shortest_count(Search *search, Leash leash) {
  if (leash.most_states || !may_use_symmetry(search, leash))
    return count_in(search, leash, NULL);
  Run run = search->options->engine == ENGINE_LAYERS
                ? RUN_GAVE_UP
                : count_in(search, (Leash){.most_states = STATES_BEFORE_SYMMETRY}, NULL);
  if (run != RUN_GAVE_UP)
    return run;
  Quotient quotient = {.words = search->space.words};
  bool is_symmetric = quotient_add_symmetries(search->model, plays_symmetries(search), &quotient);
  if (is_symmetric)
    plays_explain_symmetry(search, &quotient);
  return count_in(search, leash, is_symmetric ? &quotient : NULL);
}
