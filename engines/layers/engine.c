// Counts plays by layers, where every move weighs the same.
#include <inttypes.h>

#include "compiler/middle/model/codec.h"
#include "engines/layers/layers.h"
#include "solve/plays/plays.h"
#include "solve/split/split.h"

// Symmetry is looked for, and workers are called in, only when a count has come to so many states.
enum { STATES_BEFORE_SYMMETRY = 20000, STATES_BEFORE_SHARING = 500000 };

typedef struct {
  Engine engine;
  Counting job;
  Quotient quotient;
  bool has_sought_symmetry, found;
  size_t moves, layers, states; // of the last ending; and how many have been counted
} Count;

static Offer offer(Task *task, bool is_forced) {
  const Search *search = task->search;
  const Model *model = search->model;
  Aim weights = aims_guiding_weights(model);
  (void)is_forced;
  bool suits = task->goal == GOAL_COUNT && (search->question->answer || !search->classes.merges) &&
               (search->question->objective ? aims_want_fewest(model) : model->is_acyclic) &&
               (!((PlayTask *)task)->fence || aims_step_weight(model, &weights) == 1);
  return (Offer){.role = suits ? ROLE_SPECIALIST : ROLE_UNSUITED};
}

static bool is_answer(Search *search, const uint64_t *state) {
  EvalMark mark = eval_mark(search->eval);
  int64_t *distance = NEW_ARRAY(search->eval->arena, int64_t, search->model->aims.count);
  bool counts = value_defined(plays_score(search, state, distance));
  eval_release(search->eval, mark);
  return counts;
}

// A team's endings are tallied afterwards, from its rows.
static bool count_ending(void *context, const uint64_t *state, size_t moves, const mpz_t plays) {
  Count *count = context;
  Search *search = count->engine.task->search;
  bool counts = is_answer(search, state);
  if (!counts || count->job.team)
    return counts;
  EvalMark mark = eval_mark(search->eval);
  World world = codec_decode(search->model, state);
  tally_add(search, &world, 1, plays);
  eval_release(search->eval, mark);
  count->found = true;
  count->moves = moves;
  return true;
}

static bool has_bounds(const Fence *fence) {
  for (size_t i = 0; fence && i < fence->count; i++)
    if (fence->estimators[i]->lookup_count || fence->estimators[i]->crowd_count)
      return true;
  return false;
}

// A class of states has no one ending to show, and no one bound towards a goal.
static bool may_use_symmetry(const PlayTask *task) {
  const Question *question = task->task.search->question;
  return (!task->fence || (!has_bounds(task->fence) && !task->fence->starts &&
                           plays_interchanges(task->task.search).count)) &&
         !question->answer && !(question->count_by && question->count_by->reads & READS_POSITION);
}

// NULL if there is none.
static const Quotient *find_quotient(Count *count) {
  Search *search = count->engine.task->search;
  count->quotient.words = search->space.words;
  if (!count->has_sought_symmetry && may_use_symmetry(play_task_of(&count->engine)))
    plays_add_symmetries(search, plays_symmetries(search), plays_interchanges(search),
                         &count->quotient);
  count->has_sought_symmetry = true;
  return count->quotient.symmetries ? &count->quotient : NULL;
}

static const Quotient *note_layer(void *context, size_t moves, size_t states) {
  Count *count = context;
  Engine *engine = &count->engine;
  count->layers = moves + 1;
  engine->standing.nodes = count->states += states;
  plays_progress(count->engine.task->search, "counting", "plays of %zu moves", moves);
  bool is_time_for_symmetry = engine_spend(engine, states * WORK_FOR_A_STATE) &&
                              !count->has_sought_symmetry &&
                              portfolio_count_active(engine->portfolio) == 1 &&
                              (count->states > STATES_BEFORE_SYMMETRY ||
                               count->engine.task->search->options->engine == engine->id);
  return is_time_for_symmetry ? find_quotient(count) : NULL;
}

static void begin_count(Count *count) {
  tally_reset(count->engine.task->search);
  count->found = false;
  count->states = 0;
  count->job = (Counting){.only_shortest = count->engine.task->search->question->objective,
                          .visit = count_ending,
                          .on_layer = note_layer,
                          .context = count,
                          .quotient = count->has_sought_symmetry ? find_quotient(count) : NULL,
                          .fence = play_task_of(&count->engine)->fence};
}

static Outcome count_alone(Engine *engine) {
  Count *count = (Count *)engine;
  begin_count(count);
  layers_count(&count->engine.task->search->space, count->job);
  play_task_conclude(play_task_of(engine), count->found, (int64_t)count->moves);
  return OUTCOME_DONE;
}

static void run_worker(void *context, Team *team, Tallies *rows) {
  Count *count = context;
  count->job.team = team;
  count->job.ended = rows;
  layers_count(&count->engine.task->search->space, count->job);
}

static SplitName name_of(const Engine *engine, size_t symmetries) {
  const Search *search = engine->task->search;
  const Fence *fence = play_task_of(engine)->fence;
  return (SplitName){engine,
                     .settings = text_format(
                         search->arena, "count from %" PRIx64 " within %" PRId64 ", %zu %" PRIu64,
                         plays_hash_states(search, &search->space.starts),
                         fence ? fence->limit : -1, symmetries, search->space.rank_count)};
}

static void recognise(const Engine *engine) {
  enum { MOST_SYMMETRIES = 64 };
  for (size_t count = 0; engine->task->goal == GOAL_COUNT && engine->task->search->space.budget &&
                         count <= MOST_SYMMETRIES;
       count++)
    split_recognise(name_of(engine, count), 0);
}

static Outcome count_in_team(Portfolio *portfolio, Engine *engine) {
  Count *count = (Count *)engine;
  Search *search = portfolio->task->search;
  engine_close(engine);
  find_quotient(count);
  begin_count(count);
  SplitName name = name_of(engine, count->job.quotient ? count->job.quotient->symmetries : 0);
  Tallies rows = {.budget = search->budget};
  if (split_layers(search, (LayerSearch){name, count, run_worker}, &rows))
    for (size_t moves = 0; moves < rows.count; moves++) {
      mpz_t plays;
      tally_add_distinct(search, UNDEFINED, tallies_view(&rows, moves, plays));
    }
  play_task_conclude(play_task_of(engine), rows.count, (int64_t)rows.count - 1);
  tallies_free(&rows);
  return OUTCOME_DONE;
}

// Workers hand in only numbers, so the endings must not need telling apart.
static bool is_due(const Portfolio *portfolio, const Engine *engine) {
  const Count *count = (const Count *)engine;
  const Search *search = portfolio->task->search;
  return plays_may_share_layers(search) && !search->classes.merges && !search->question->count_by &&
         (split_is_eager(search) || split_is_saved(engine, NULL) ||
          (count->states > STATES_BEFORE_SHARING &&
           plays_layers_are_wide(search, STATES_BEFORE_SHARING, count->layers)));
}

const EngineType layers_engine = {
    .name = "layers",
    .purpose = "counting a layer of positions at a time",
    .form = FORM_SPACE,
    .bytes = sizeof(Count),
    .offer = offer,
    .search = count_alone,
    .splitter =
        &(const Splitter){
            .is_due = is_due, .run = count_in_team, .replaces_turn = true, .recognise = recognise},
};
