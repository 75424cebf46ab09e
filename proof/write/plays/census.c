// Counts positions that a closed set would need, with the kernel, which is far faster than the
// evaluator. It goes breadth first and meets each position once, so it may miss some.
#include "compiler/middle/analyse/analyse.h"
#include "proof/plays/prospects.h"
#include "proof/write/plays/plays.h"
#include "runtime/tables/state_set.h"
#include "solve/plays/plays.h"

enum { FIRST_HORIZON = 16, STATES_BETWEEN_POLLS = 1024 };

typedef struct {
  Space *space;
  int64_t limit; // the least distance that is not needed
  StateSet seen;
  States queue; // each state with its distance after it
} Census;

// The record has room for the distance.
static void meet(Census *census, uint64_t *record, int64_t distance) {
  size_t words = census->space->words;
  record[words] = (uint64_t)distance;
  if (distance < census->limit && state_set_add(&census->seen, record, 1))
    states_add(census->space->budget, &census->queue, record, 1, words + 1);
}

static bool count_beyond(Search *search, int64_t limit, size_t most) {
  Space *space = &search->space;
  size_t words = space->words;
  Census census = {space, limit, .seen = {.budget = search->budget, .words = words}};
  uint64_t *record = NEW_ARRAY(search->arena, uint64_t, words + 1);
  for (size_t i = 0; i < space->starts.count; i++) {
    state_copy(record, states_at(&space->starts, i, words), words);
    meet(&census, record, 0);
  }
  for (size_t i = 0; i < census.queue.count && census.queue.count <= most; i++) {
    if (search->budget->stop || (i % STATES_BETWEEN_POLLS == 0 && budget_spent(search->budget)))
      break;
    const uint64_t *state = states_at(&census.queue, i, words + 1);
    int64_t distance = (int64_t)state[words];
    size_t count = space_judge(space, state) == JUDGED_OPEN ? space_expand(space, state, 1) : 0;
    for (size_t j = 0; j < count; j++) {
      const uint64_t *next = states_at(&space->successors, j, words + space->weights);
      int64_t weight = space->weights ? (int64_t)next[words] : 1;
      state_copy(record, next, words);
      meet(&census, record, weight < limit - distance ? distance + weight : limit);
    }
  }
  bool is_beyond = census.queue.count > most;
  state_set_free(&census.seen);
  budget_release(search->budget, &census.queue.data);
  return is_beyond;
}

// The fewest moves after which a play has no prospects.
static int64_t too_many_moves(Puzzle *puzzle, Value optimum) {
  Prospects prospects = prospects_new(puzzle, puzzle->eval->arena, optimum);
  World world = {.values = NEW_ARRAY(puzzle->eval->arena, Value, puzzle->unknowns.count)};
  int64_t low = 0, high = INT32_MAX;
  while (low < high) {
    world.measures[MEASURE_MOVES] = low + (high - low) / 2;
    if (prospects_under_way(&prospects, &world))
      low = world.measures[MEASURE_MOVES] + 1;
    else
      high = world.measures[MEASURE_MOVES];
  }
  return low;
}

// The weight after which a play has none; 0 if the model's weights cannot tell.
static int64_t too_much_weight(const Model *model, Value optimum) {
  for (Measure measure = 0; measure < MEASURES; measure++)
    if (model->counters[measure].slot >= 0)
      return 0;
  const Aim *aim = model->aims.items;
  Value best = items_get(optimum, 0);
  return aim->is_linear && aim->whole && best.kind == VALUE_INT && term_is_const(aim->rest) &&
                 model->puzzle->question->objective->kind == STMT_MINIMIZE
             ? best.number - aim->rest->value
             : 0;
}

static bool search_beyond(Puzzle *puzzle, Value optimum, bool weighs, int most) {
  SolveOptions options = {.backend = BACKEND_AUTO};
  Search search = search_new(puzzle, &options);
  Model *model = search.model = stage_play(puzzle, (StageOptions){.horizon = FIRST_HORIZON,
                                                                  .ignores_measures = !weighs,
                                                                  .unrolling = UNROLL_BRIEFLY,
                                                                  .splits_cases = true});
  int64_t limit = !model   ? 0
                  : weighs ? too_much_weight(model, optimum)
                           : too_many_moves(puzzle, optimum);
  bool is_beyond = false;
  if (limit > 0) {
    model->is_cut_short = false;
    model->weighs = weighs;
    analyse_prune(model);
    model_pack(model);
    search_lower(&search, model);
  }
  if (limit > 0 && !puzzle->budget->stop && backend_start(&search)) {
    search.machine.on_warm = NULL; // it is over before a compiler would pay
    plays_open_space(&search);
    is_beyond = count_beyond(&search, limit, (size_t)most);
  }
  search_free(&search);
  return is_beyond;
}

bool plays_are_too_many(Puzzle *puzzle, Value optimum, int most) {
  const Question *question = puzzle->question;
  unsigned reads = plays_claim_reads(question, optimum);
  double starts = 1;
  for (int i = 0; i < puzzle->unknowns.count; i++)
    if (items_count(puzzle->unknowns.items[i].domain) == 0)
      return false;
    else if (puzzle->unknowns.items[i].symbol->kind == SYMBOL_FIND && starts <= most)
      starts *= (double)items_count(puzzle->unknowns.items[i].domain);
  if (starts > most)
    return !(reads & READS_FIND) && !question->of[STMT_ALWAYS].count;
  bool weighs = reads & (READS_COST | READS_PLAYS);
  if (value_defined(optimum) ? question->objective->reads & READS_FIND : weighs)
    return false;
  return search_beyond(puzzle, optimum, weighs, most);
}
