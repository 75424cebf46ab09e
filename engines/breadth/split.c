// Shares a breadth-first search out among workers, by its layers.
#include <inttypes.h>

#include "engines/breadth/engine.h"
#include "engines/breadth/team.h"
#include "solve/portfolio/evidence.h"
#include "solve/split/split.h"

enum { CLEAR_LEAD = 2 };

// The first worker gives the outcome: the bound, and the words of the play's states. If there is no
// play, all give their work in its place.
enum { ROW_BOUND, ROW_STATES, ROW_WORDS, ROW_WORK = ROW_WORDS };

typedef struct {
  Search *search;
  Engine *engine;
  PathStatus *status;
  Seeking job;
} Share;

static void note_bound(void *context, int64_t bound) {
  Share *share = context;
  share->status->bound = bound > share->status->bound ? bound : share->status->bound;
  share->engine->standing.bound = share->status->bound;
  plays_progress(share->search, "searching", "at least %" PRId64 " moves", share->status->bound);
}

static void run_worker(void *context, Team *team, Tallies *rows) {
  Share *share = context;
  Space *space = &share->search->space;
  PathStatus status = breadth_team_seek(space, team, share->job);
  if (!status.trail.count)
    tallies_add_word(rows, ROW_WORK, status.work);
  if (team->rank == 0) {
    tallies_add_word(rows, ROW_BOUND, (uint64_t)status.bound);
    tallies_add_word(rows, ROW_STATES, status.trail.count);
    for (size_t i = 0; i < status.trail.count * space->words; i++)
      tallies_add_word(rows, ROW_WORDS + i, *states_at(&status.trail, i, 1));
  }
  budget_release(space->budget, &status.trail.data);
}

static void read_outcome(Space *space, const Tallies *rows, PathStatus *status) {
  size_t states = tallies_word(rows, ROW_STATES);
  status->bound = status->cost = (int64_t)tallies_word(rows, ROW_BOUND);
  status->work += states ? 0 : tallies_word(rows, ROW_WORK);
  if (!budget_grow(space->budget, &status->trail.data, states * space->words * sizeof(uint64_t)))
    return;
  status->trail.count = states;
  for (size_t i = 0; i < states * space->words; i++)
    *states_at(&status->trail, i, 1) = tallies_word(rows, ROW_WORDS + i);
}

static SplitName name_of(const Engine *engine, int64_t ceiling) {
  const PlayTask *task = play_task_of(engine);
  const Search *search = task->task.search;
  return (SplitName){engine, .settings = text_format(search->arena,
                                                     "breadth from %" PRIx64 " to %" PRIx64
                                                     " within %" PRId64 ", %" PRIu64 " ranks",
                                                     plays_hash_states(search, task->starts),
                                                     plays_hash_states(search, task->goals),
                                                     ceiling, search->space.rank_count)};
}

// It goes on until it is over, or its bound is above the ceiling that it began with, or with an
// estimator above the bound that it had.
static void seek_in_team(Engine *engine, PathStatus *status, const Quotient *quotient) {
  const PlayTask *task = play_task_of(engine);
  Search *search = task->task.search;
  Space *space = &search->space;
  int64_t ceiling = split_saved_number(&task->task, NULL, " within ", task->ceiling);
  Fence fence = {&task->estimator, 1, .limit = status->bound, .least_beyond = NO_PLAY};
  Share share = {search,
                 engine,
                 status,
                 {task->starts, task->goals, ceiling, note_bound, &share, quotient,
                  task->estimator ? &fence : NULL}};
  SplitName name = name_of(engine, ceiling);
  name.details = quotient ? ", by classes" : NULL;
  Tallies rows = {.budget = search->budget};
  if (split_layers(search, (LayerSearch){name, &share, run_worker}, &rows))
    read_outcome(space, &rows, status);
  tallies_free(&rows);
}

// A search that is shared out cannot be broken off, so it must have shown that it is the best.
static bool is_due(const Portfolio *portfolio, const Engine *engine) {
  const BreadthEngine *self = (const BreadthEngine *)engine;
  const Breadth *breadth = &self->breadth;
  const Search *search = portfolio->task->search;
  if (!plays_may_share_layers(search) || play_task_of(engine)->takes_any)
    return false;
  if (split_is_saved(engine, NULL))
    return true;
  if (engine->task->goal == GOAL_EXPLORE)
    return exploration_is_worth_splitting(self);
  return split_is_eager(search) ||
         (breadth->status.work > WORK_BEFORE_SHARING &&
          evidence_leads_by_bounds(engine, CLEAR_LEAD) &&
          plays_layers_are_wide(search, breadth->forward.log.count + breadth->backward.log.count,
                                (uint64_t)breadth->status.bound));
}

static Outcome split(Portfolio *portfolio, Engine *engine) {
  BreadthEngine *self = (BreadthEngine *)engine;
  if (engine->task->goal == GOAL_EXPLORE)
    return exploration_split(self);
  if (!engine_open(engine))
    return OUTCOME_STOPPED;
  breadth_free(&self->breadth);
  breadth_seek_symmetry(self, true);
  seek_in_team(engine, &self->breadth.status, self->breadth.quotient);
  if (engine->offer.gives_way && portfolio_count_active(portfolio) > 1 &&
      budget_recover_from_lack_of_memory(portfolio->task->search->budget))
    return OUTCOME_RETIRED;
  Outcome outcome = breadth_report(self);
  return outcome == OUTCOME_PAUSED && !play_task_of(engine)->estimator ? OUTCOME_RETIRED : outcome;
}

// Within a bound the search begins again at each limit, so a round is shared out from its start. It
// keeps no checkpoint, since its layers rest on the tables.
static bool round_is_due(const Portfolio *portfolio, const Engine *engine) {
  const Breadth *breadth = &((const BreadthEngine *)engine)->breadth;
  const Search *search = portfolio->task->search;
  if (!plays_may_share_layers(search) || split_has_checkpoint(search) ||
      play_task_of(engine)->takes_any || breadth->side)
    return false;
  return split_is_eager(search) ||
         (evidence_work_to_next_bound(engine) > WORK_BEFORE_SHARING / 2 &&
          plays_layers_are_wide(search, evidence_work_to_next_bound(engine) / WORK_FOR_A_STATE,
                                (uint64_t)breadth->status.bound) &&
          evidence_leads_by_bounds(engine, 1));
}

static void recognise(const Engine *engine) {
  enum { MOST_SYMMETRIES = 1024 };
  const PlayTask *task = play_task_of(engine);
  if (!task->task.search->space.budget || task->job == PLAY_TARGET ||
      (engine->type == &two_way_engine) != (task->goals != NULL))
    return;
  if (task->task.goal == GOAL_EXPLORE)
    split_recognise((SplitName){engine, .settings = "explore 0 "}, MOST_SYMMETRIES);
  else
    split_recognise(name_of(engine, task->ceiling), 0);
}

const Splitter breadth_splitter = {
    .is_due = is_due, .run = split, .replaces_turn = true, .recognise = recognise};

const Splitter bounded_splitter = {.is_due = round_is_due, .run = split, .replaces_turn = true};
