// The lightest play of a permutation puzzle, by rounds over canonical sequences.
#include "engines/group/permuter.h"
#include "engines/group/sequences.h"

// After so much work it finds some play, for a limit to leave.
enum { WORK_BEFORE_ANY_PLAY = 1000000000, HEAVIEST_PLAY = 2000 };

typedef struct {
  Engine engine;
  Permuter permuter;
  Sequences sequences;
  int64_t unit; // of which each move weighs a whole number
  bool has_some_play;
} SequencesEngine;

static bool suits_question(const PlayTask *task) {
  Model *model = task->task.search->model;
  return aims_want_one_play(model) && model->aims.count == 1 && aims_guiding(model) == 0 &&
         aims_may_be_bounded(model) && !model->aims.items[0].from_start;
}

// It takes the question itself only if it is asked to, since a race shows whether it is the best.
static Offer offer(Task *task, bool is_forced) {
  const PlayTask *play = (PlayTask *)task;
  bool suits =
      (play->job == PLAY_PATH ? !play->takes_any
                              : play->job == PLAY_QUESTION && is_forced && suits_question(play)) &&
      permuter_may_suit(play);
  return (Offer){.role = suits ? ROLE_CONTENDER : ROLE_UNSUITED};
}

// NULL unless they are small positive multiples of the unit.
static const int *weigh_moves(SequencesEngine *self) {
  Model *model = self->engine.task->search->model;
  Aim aim = aims_guiding_weights(model);
  int *weights = NEW_ARRAY(model->arena, int, model->moves.count);
  for (int m = 0; m < model->moves.count; m++) {
    const Term *weight = model_weight(model, &aim, &model->moves.items[m]);
    if (!term_is_const(weight) || weight->value < 1 || weight->value > HEAVIEST_MOVE)
      return NULL;
    weights[m] = (int)weight->value;
    for (int64_t rest = weights[m], next; rest; rest = next) {
      next = self->unit % rest;
      self->unit = rest;
    }
  }
  for (int m = 0; m < model->moves.count; m++)
    if ((weights[m] /= (int)self->unit) > HEAVIEST_TURN)
      return NULL;
  return weights;
}

static bool spend(void *context, uint64_t work) {
  SequencesEngine *self = context;
  Search *search = self->engine.task->search;
  search->space.expanded += self->sequences.visited;
  self->sequences.visited = 0;
  if (self->engine.standing.work > WORK_BEFORE_ANY_PLAY && !self->has_some_play &&
      aims_want_one_play(search->model)) {
    self->has_some_play = true;
    uint64_t searched = self->engine.standing.work;
    States trail = permuter_any_trail(&self->permuter);
    self->engine.standing.work = searched; // or it would seem slow to prove its bounds
    if (trail.count && !search->budget->stop)
      plays_offer_interim(search, &trail);
    budget_release(search->budget, &trail.data);
  }
  return !budget_spent(search->budget) && engine_spend(&self->engine, work);
}

static Value score_of(Search *search, int64_t weight) {
  return tally_orient(
      search,
      set_single(search->arena, value_int(search->model->aims.items[0].rest->value + weight)));
}

static Outcome report(SequencesEngine *self, MoveNumbers play) {
  PlayTask *task = play_task_of(&self->engine);
  Search *search = task->task.search;
  States trail = permuter_trail(&self->permuter, play);
  search_explain(search, "canonical sequences of moves met a hashed table of the last %d",
                 (int)self->unit * (self->sequences.filters.count - 1));
  task->cost = self->engine.standing.bound;
  if (task->job == PLAY_PATH) {
    task->trail = trail;
    return OUTCOME_DONE;
  }
  if (!search->budget->stop) {
    collector_set_optimum(search, score_of(search, task->cost));
    plays_offer_trail(search, &trail, false);
  }
  budget_release(search->budget, &trail.data);
  return OUTCOME_DONE;
}

static Outcome deepen(Engine *engine) {
  SequencesEngine *self = (SequencesEngine *)engine;
  Search *search = engine->task->search;
  const int *weights = weigh_moves(self);
  if (!weights || !permuter_open(&self->permuter, engine) || !permuter_find_goals(&self->permuter))
    return OUTCOME_RETIRED;
  if (!self->permuter.goals.count)
    return OUTCOME_DONE;
  self->sequences = (Sequences){.arena.budget = search->budget,
                                .goals = &self->permuter.goals,
                                .spend = spend,
                                .context = self};
  sequences_open(&self->sequences, self->permuter.tracks, weights);
  for (int weight = 0; weight <= HEAVIEST_PLAY && !search->budget->stop; weight++) {
    MoveNumbers play = {0};
    engine->standing.bound = weight * self->unit;
    if (play_task_of(engine)->job == PLAY_QUESTION)
      collector_note_bound(search, score_of(search, engine->standing.bound));
    if (engine_yield(engine) && sequences_round(&self->sequences, weight, &play))
      return report(self, play);
  }
  return OUTCOME_RETIRED;
}

static void close_engine(Engine *engine) {
  SequencesEngine *self = (SequencesEngine *)engine;
  if (self->sequences.goals)
    sequences_free(&self->sequences);
  self->sequences = (Sequences){0};
}

const EngineType sequences_engine = {
    .name = "sequences",
    .purpose = "iterative deepening over canonical sequences of moves, with a hashed table",
    .form = FORM_SPACE,
    .bytes = sizeof(SequencesEngine),
    .offer = offer,
    .close = close_engine,
    .search = deepen,
    .core = "the permuter",
};
