// Finds one play, where every move weighs the same.
#include "engines/depth/depth.h"
#include "solve/plays/plays.h"

// Depth-first plays wander, so a short one is looked for first.
enum { STATES_BEFORE_DEPTH = 50000, WORK_FOR_A_STATE = 200 };

Value shortest_score(Search *search, int64_t moves) {
  Values parts = {0};
  for (int i = 0; i < search->model->aims.count; i++) {
    const Aim *aim = &search->model->aims.items[i];
    PUSH(search->arena, parts,
         value_int(aim->rest->value + choice_step_weight(search->model, aim) * moves));
  }
  return list_from(search->arena, parts);
}

Run shortest_stands(Search *search, bool found, int64_t moves) {
  bool settled = !search->space.met_horizon ||
                 (found && (search->question->objective
                                ? plan_is_settled(search, shortest_score(search, moves))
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
  Run run = shortest_stands(search, trail->count, moves);
  if (run == RUN_SETTLED && trail->count && !search->budget->stop) {
    collector_set_optimum(search, tally_orient(search, shortest_score(search, moves)));
    plays_offer_trail(search, trail, false);
  }
  return run;
}

static Run find_by_breadth(Search *search, uint64_t most_states) {
  Breadth breadth = {.space = &search->space, .starts = &search->space.starts};
  if (collector_result(search)->engine == ENGINE_TWO_WAY) {
    shortest_sift_goals(search, &search->goals);
    breadth.goals = &search->goals;
  }
  const Standing *standing = &breadth.standing;
  uint64_t most = most_states ? most_states * WORK_FOR_A_STATE : UINT64_MAX;
  while (!standing_is_final(standing) && standing->work < most && !search->budget->stop) {
    plays_progress(search, "searching", "at least %lld moves", (long long)standing->bound);
    if (!most_states && share_breadth_suits(search, &breadth))
      share_breadth(search, &breadth, NO_PLAY);
    else
      breadth_run(&breadth,
                  most - standing->work < SLICE_OF_WORK ? most : standing->work + SLICE_OF_WORK);
  }
  if (standing->bound != NO_PLAY)
    plays_note_bound(search, shortest_score(search, standing->bound));
  Run run = standing_is_final(standing) || search->budget->stop
                ? take_play(search, &standing->trail)
                : RUN_GAVE_UP;
  breadth_free(&breadth);
  return run;
}

Run shortest_find(Search *search, Leash leash) {
  if (collector_result(search)->engine != ENGINE_DEPTH)
    return find_by_breadth(search, leash.most_states);
  Run run = search->options->engine == ENGINE_DEPTH ? RUN_GAVE_UP
                                                    : find_by_breadth(search, STATES_BEFORE_DEPTH);
  if (run != RUN_GAVE_UP) {
    collector_name_engine(search, ENGINE_BREADTH);
    return run;
  }
  States trail = depth_search(&search->space);
  run = take_play(search, &trail);
  budget_release(search->budget, &trail.data);
  return run;
}
