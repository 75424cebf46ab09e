#include "engines/breadth/engine.h"

#include "compiler/middle/analyse/analyse.h"
#include "runtime/space/unfold.h"
#include "solve/split/split.h"

// The analysis takes longer where there are many moves, but then so does each position.
enum { WORK_BEFORE_SYMMETRY = 1000000, MOVES_BEFORE_SYMMETRY = 2000000 };

static bool suits(const PlayTask *task) {
  const Search *search = task->task.search;
  if (task->job != PLAY_QUESTION)
    return task->job == PLAY_PATH && task->rules->are_one;
  return aims_want_one_play(search->model) &&
         (!search->question->objective || aims_want_fewest(search->model));
}

// A position where the goal holds ends a play, so every one of them must be a good ending.
static bool list_goals(Search *search) {
  Model *model = search->model;
  uint64_t *states;
  size_t count;
  if (!term_is_true(model->accept) || model->horizons.count ||
      !analyse_goals(model, &states, &count))
    return false;
  analyse_reverse(model);
  search->goals.count = 0;
  return model->has_reverses &&
         states_add(search->budget, &search->goals, states, count, (size_t)model->words);
}

static bool may_meet(PlayTask *task, bool is_forced) {
  Search *search = task->task.search;
  if (task->job == PLAY_QUESTION && !task->has_sought_goals &&
      (is_forced || !aims_want_deep_play(search->model)) && list_goals(search))
    task->goals = &search->goals;
  task->has_sought_goals = true;
  return task->goals;
}

// On the question itself it is the engine that the others fall back on, so it does not give way.
static Offer offer_if(const PlayTask *task, bool is_suited) {
  return (Offer){.role = is_suited ? ROLE_SPECIALIST : ROLE_UNSUITED,
                 .gives_way = task->job != PLAY_QUESTION};
}

static Offer offer_one_way(Task *task, bool is_forced) {
  PlayTask *play = (PlayTask *)task;
  return offer_if(play, task->goal == GOAL_EXPLORE ||
                            (suits(play) && (is_forced || !may_meet(play, false))));
}

static Offer offer_two_way(Task *task, bool is_forced) {
  PlayTask *play = (PlayTask *)task;
  return offer_if(play, suits(play) && may_meet(play, is_forced));
}

// It keeps nothing beside its states, but begins again at each bound, so it waits for need.
static Offer offer_bounded(Task *task, bool is_forced) {
  const PlayTask *play = (PlayTask *)task;
  return offer_if(play, play->job == PLAY_TARGET &&
                            (play->rules->are_one || !task->search->model->moves.count) &&
                            (is_forced || (task->is_short_of_memory && !play->takes_any)));
}

static bool open_engine(Engine *engine) {
  BreadthEngine *self = (BreadthEngine *)engine;
  const PlayTask *task = play_task_of(engine);
  Search *search = task->task.search;
  self->breadth = (Breadth){.space = &search->space,
                            .starts = task->starts,
                            .goals = task->goals,
                            .estimator = task->estimator};
  self->has_sought_symmetry &= task->task.goal == GOAL_EXPLORE;
  if (task->task.goal == GOAL_EXPLORE)
    exploration_open(self);
  else if (task->goals == &search->goals)
    space_keep_solved(&search->space, &search->goals);
  return !search->budget->stop;
}

// Like parts may never meet, as two cars in one lane do not, so a small group must show its worth.
// Workers that are to resume a search must choose as before, whatever they have seen.
void breadth_seek_symmetry(BreadthEngine *self, bool is_for_team) {
  const PlayTask *task = play_task_of(&self->engine);
  Search *search = task->task.search;
  if ((self->has_sought_symmetry && !is_for_team) || task->job == PLAY_TARGET)
    return;
  int explained = search->explanation.count;
  const Quotient *quotient = plays_quotient_by_parts(search);
  self->has_sought_symmetry = true;
  if (quotient &&
      (is_for_team || quotient->sorter_count || breadth_would_merge(&self->breadth, quotient))) {
    self->breadth.quotient = quotient;
    breadth_free(&self->breadth);
  } else {
    search->explanation.count = explained;
  }
}

Outcome breadth_report(BreadthEngine *self) {
  Breadth *breadth = &self->breadth;
  unfold_plain_trail(breadth->space, breadth->quotient, breadth->starts, &breadth->status.trail);
  return play_task_report(&self->engine, &breadth->status);
}

static bool is_time_for_symmetry(const BreadthEngine *self) {
  const Search *search = self->engine.task->search;
  return self->breadth.status.work > WORK_BEFORE_SYMMETRY ||
         search->options->engine == self->engine.id ||
         search->space.expanded * (uint64_t)search->model->moves.count > MOVES_BEFORE_SYMMETRY;
}

static Outcome run(Engine *engine, uint64_t work) {
  BreadthEngine *self = (BreadthEngine *)engine;
  const PathStatus *status = &self->breadth.status;
  if (engine->task->goal == GOAL_EXPLORE)
    return exploration_run(self, work);
  if (play_task_of(engine)->job == PLAY_QUESTION)
    plays_progress(engine->task->search, "searching", "at least %lld moves",
                   (long long)status->bound);
  if (is_time_for_symmetry(self))
    breadth_seek_symmetry(self, false);
  breadth_run(&self->breadth, status->work + work);
  if (status->work > WORK_BEFORE_SHARING && plays_may_share_layers(engine->task->search))
    engine->standing.workers = split_all_workers(engine->task->search);
  return breadth_report(self);
}

static void close_engine(Engine *engine) {
  BreadthEngine *self = (BreadthEngine *)engine;
  Search *search = engine->task->search;
  int64_t bound = self->breadth.status.bound;
  if (self->explored.space)
    side_free(&self->explored);
  else if (play_task_of(engine)->job == PLAY_QUESTION && bound != NO_PLAY)
    plays_note_bound(search, plays_score_of_length(search, bound));
  breadth_free(&self->breadth);
}

const EngineType breadth_engine = {
    .name = "breadth",
    .purpose = "breadth-first search",
    .form = FORM_SPACE,
    .bytes = sizeof(BreadthEngine),
    .offer = offer_one_way,
    .open = open_engine,
    .close = close_engine,
    .run = run,
    .splitter = &breadth_splitter,
    .core = "breadth-first search",
};

const EngineType two_way_engine = {
    .name = "two-way",
    .purpose = "breadth-first search from the start and from the goal",
    .form = FORM_SPACE,
    .bytes = sizeof(BreadthEngine),
    .offer = offer_two_way,
    .open = open_engine,
    .close = close_engine,
    .run = run,
    .splitter = &breadth_splitter,
    .core = "breadth-first search",
};

const EngineType bounded_engine = {
    .name = "bounded",
    .purpose = "breadth-first search of the positions that a derived lower bound lets pass",
    .form = FORM_SPACE,
    .bytes = sizeof(BreadthEngine),
    .offer = offer_bounded,
    .open = open_engine,
    .close = close_engine,
    .run = run,
    .splitter = &bounded_splitter,
    .core = "breadth-first search",
};
