// Answers from the group of the moves alone: the number of positions, that there is no play, or
// some play.
#include "engines/group/permuter.h"

// A plain search goes first, for longer where it may find a shorter play.
enum { STATES_BEFORE_ANALYSIS = 400, STATES_BEFORE_ANY_PLAY = 20000 };

// For a number of positions that the layers will give as well.
enum { SPARE_WORK = 200000000 };

static bool takes_any(const Search *search) {
  return aims_want_one_play(search->model) && !search->question->objective;
}

static Offer offer(Task *task, bool is_forced) {
  const PlayTask *play = (PlayTask *)task;
  const Search *search = task->search;
  bool explores = task->goal == GOAL_EXPLORE;
  if (play->job != PLAY_QUESTION || task->is_for_any_engine || !permuter_may_suit(play) ||
      search->question->want == WANT_HARDEST || (explores && search->classes.merges))
    return (Offer){.role = ROLE_UNSUITED};
  if (explores || is_forced)
    return (Offer){.role = ROLE_CONTENDER, .head_start = UINT64_MAX};
  uint64_t states = takes_any(search) ? STATES_BEFORE_ANY_PLAY : STATES_BEFORE_ANALYSIS;
  return (Offer){.role = ROLE_CONTENDER, .takes_over_at = states * WORK_FOR_A_STATE};
}

static void explain_tracks(Search *search, const Tracks *tracks) {
  search_explain(search, "the moves only permute %d piece%s, as a group on %d points",
                 tracks->start.count, tracks->start.count == 1 ? "" : "s", tracks->degree);
}

static Outcome count_positions(Search *search, const Tracks *tracks) {
  bool is_all = search->options->wants_no_layers;
  Arena scratch = {.budget = search->budget};
  TokenChain *chain = token_chain_new(&scratch, tracks->degree, tracks->moves, tracks->start,
                                      is_all ? INT64_MAX : SPARE_WORK);
  mpz_t count;
  mpz_init(count);
  bool is_known = token_chain_count(chain, count) && !search->budget->stop;
  if (is_known) {
    explain_tracks(search, tracks);
    collector_foresee_positions(
        search, mpz_get_str(arena_alloc(search->arena, mpz_sizeinbase(count, 10) + 2), 10, count));
  }
  if (is_known && !is_all && mpz_sizeinbase(count, 2) > 63)
    budget_stop(search->budget, STOP_TOO_LARGE, "the layers are too large to count");
  mpz_clear(count);
  arena_free(&scratch);
  return is_known && is_all ? OUTCOME_DONE : OUTCOME_RETIRED;
}

static Outcome solve_in_group(Engine *engine) {
  Search *search = engine->task->search;
  Permuter permuter;
  if (!permuter_open(&permuter, engine))
    return OUTCOME_RETIRED;
  if (engine->task->goal == GOAL_EXPLORE)
    return count_positions(search, permuter.tracks);
  if (!permuter_find_goals(&permuter))
    return OUTCOME_RETIRED;
  explain_tracks(search, permuter.tracks);
  if (!permuter.goals.count) {
    search_explain(search,
                   "there is no play, because no element of that group takes the start to a goal");
    return OUTCOME_DONE;
  }
  States trail = takes_any(search) ? permuter_any_trail(&permuter) : (States){0};
  bool is_found = trail.count && !search->budget->stop;
  if (is_found)
    plays_offer_trail(search, &trail, false);
  budget_release(search->budget, &trail.data);
  return is_found ? OUTCOME_DONE : OUTCOME_RETIRED;
}

const EngineType group_engine = {
    .name = "group",
    .purpose = "a chain of stabilisers for the group of the moves",
    .form = FORM_SPACE,
    .bytes = sizeof(Engine),
    .offer = offer,
    .search = solve_in_group,
    .core = "the permuter",
};
