// Counts plays by layers, where every move weighs the same.
#include <inttypes.h>

#include "compiler/middle/analyse/quotient.h"
#include "compiler/middle/model/codec.h"
#include "engines/layers/layers.h"
#include "solve/plays/plays.h"
#include "solve/split/split.h"

// Symmetry is looked for, and workers are called in, only when a count has come to so many states.
enum { STATES_BEFORE_SYMMETRY = 20000, STATES_BEFORE_SHARING = 500000 };

typedef struct {
  Search *search;
  Counting job;
  bool found;
  size_t moves, layers; // of the last ending; that have been counted
} Count;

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
  Search *search = count->search;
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

static void note_layer(void *context, size_t moves) {
  Count *count = context;
  count->layers = moves + 1;
  plays_progress(count->search, "counting", "plays of %zu moves", moves);
}

// Returns false if it gave up.
static bool count_alone(Count *count, uint64_t most_states) {
  tally_reset(count->search);
  count->found = false;
  count->job.most_states = most_states;
  return layers_count(&count->search->space, count->job);
}

static void run_worker(void *context, Team *team, Tallies *rows) {
  Count *count = context;
  count->job.team = team;
  count->job.ended = rows;
  count->job.most_states = 0;
  layers_count(&count->search->space, count->job);
}

static void count_in_team(Count *count) {
  Search *search = count->search;
  const Space *space = &search->space;
  const Counting *job = &count->job;
  const char *name =
      text_format(search->arena, "count from %" PRIx64 " within %" PRId64 ", %zu %" PRIu64,
                  state_hash(space->starts.data.data, space->starts.count * space->words),
                  job->fence ? job->fence->limit : -1,
                  job->quotient ? job->quotient->symmetries : 0, space->rank_count);
  Tallies rows = {.budget = search->budget};
  tally_reset(search);
  if (split_layers(search, (LayerSearch){name, count, run_worker}, &rows))
    for (size_t moves = 0; moves < rows.count; moves++) {
      mpz_t plays;
      tally_add_distinct(search, UNDEFINED, tallies_view(&rows, moves, plays));
    }
  count->found = rows.count;
  count->moves = rows.count - count->found;
  tallies_free(&rows);
}

// Workers hand in only numbers, so the endings must not need telling apart.
static void count_to_the_end(Count *count) {
  Search *search = count->search;
  if (!plays_may_share_layers(search) || search->classes.merges || search->question->count_by) {
    count_alone(count, 0);
    return;
  }
  if (!split_is_eager(search) && count_alone(count, STATES_BEFORE_SHARING))
    return;
  if (split_is_eager(search) || plays_layers_are_wide(search, STATES_BEFORE_SHARING, count->layers))
    count_in_team(count);
  else
    count_alone(count, 0);
}

// A class of states has no one ending to show, and no one bound towards a goal.
static bool may_use_symmetry(const Search *search, Leash leash) {
  const Question *question = search->question;
  return !leash.fence && !question->answer &&
         !(question->count_by && question->count_by->reads & READS_POSITION);
}

static void count_by_symmetry(Count *count) {
  Search *search = count->search;
  if (search->options->engine != ENGINE_LAYERS && count_alone(count, STATES_BEFORE_SYMMETRY))
    return;
  Quotient *quotient = NEW(search->arena, Quotient);
  quotient->words = search->space.words;
  if (quotient_add_symmetries(search->model, plays_symmetries(search), quotient)) {
    plays_explain_symmetry(search, quotient);
    count->job.quotient = quotient;
  }
  count_to_the_end(count);
}

Run counting_solve(Search *search, Leash leash) {
  Count count = {search, .job = {.only_shortest = search->question->objective,
                                 .visit = count_ending,
                                 .on_layer = note_layer,
                                 .context = &count,
                                 .fence = leash.fence}};
  if (leash.most_states) {
    if (!count_alone(&count, leash.most_states))
      return RUN_GAVE_UP;
  } else {
    (may_use_symmetry(search, leash) ? count_by_symmetry : count_to_the_end)(&count);
  }
  Run run = shortest_stands(search, count.found, (int64_t)count.moves);
  if (run == RUN_SETTLED && count.found)
    collector_set_optimum(search,
                          tally_orient(search, shortest_score(search, (int64_t)count.moves)));
  return run;
}
