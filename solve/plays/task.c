#include "runtime/space/unfold.h"
#include "solve/plays/plays.h"

PlayTask play_task_new(Search *search, PlayJob job) {
  Want want = job == PLAY_QUESTION ? search->question->want : WANT_ONE;
  Goal goal = want == WANT_EXPLORE                                  ? GOAL_EXPLORE
              : want == WANT_COUNT                                  ? GOAL_COUNT
              : job != PLAY_QUESTION || search->question->objective ? GOAL_BEST
                                                                    : GOAL_VISIT;
  return (PlayTask){.task = {.search = search, .form = FORM_SPACE, .goal = goal, .name = "plays"},
                    .job = job,
                    .starts = &search->space.starts,
                    .ceiling = NO_PLAY};
}

bool play_task_conclude(PlayTask *task, bool found, int64_t moves) {
  Search *search = task->task.search;
  Value score = found ? plays_score_of_length(search, moves) : UNDEFINED;
  task->needs_horizon = plays_need_horizon(search, score);
  if (found && !task->needs_horizon)
    collector_set_optimum(search, tally_orient(search, score));
  return found && !task->needs_horizon;
}

Outcome play_task_report(Engine *engine, const PathStatus *status) {
  PlayTask *task = play_task_of(engine);
  Search *search = task->task.search;
  engine->standing.work = status->work;
  engine->standing.nodes = search->space.expanded;
  if (search->budget->stop)
    return OUTCOME_STOPPED;
  if (status->bound > 0 && !task->takes_any)
    engine->standing.bound = status->bound;
  if (!path_is_settled(status))
    return OUTCOME_PAUSED;
  task->cost = status->cost;
  if (task->job != PLAY_QUESTION && status->trail.count)
    task->trail = unfold_trail(&search->space, task->starts, &status->trail);
  else if (task->job == PLAY_QUESTION && play_task_conclude(task, status->trail.count, task->cost))
    plays_offer_trail(search, &status->trail, false);
  return OUTCOME_DONE;
}
