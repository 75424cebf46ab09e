// IDA* under the bound from growth, for rules that are far larger than the few facts that hold.
//
// It needs no kernel: one position is changed in place, and each new fact adds to a list of the
// moves that have been triggered. Where the limit leaves no move to spare, only those are tried
// that can leave the position's level.
#include "base/bits.h"
#include "base/pool.h"
#include "compiler/middle/analyse/heights.h"
#include "compiler/middle/model/codec.h"
#include "compiler/middle/model/sums.h"
#include "engines/sparse/triggers.h"
#include "runtime/tables/state_index.h"
#include "solve/plays/plays.h"

enum {
  FEWEST_TRIGGERS = 2000,
  HEAD_START_FOR_A_TRIGGER = 50000, // several times what it takes to lower one and analyse it
  WORK_FOR_A_NODE = 100,
  NODES_BETWEEN_POLLS = 1 << 12,
  MOST_MOVES = 1 << 12,
  FEWEST_MOVES_LEFT = 5, // of a position that is remembered
  MOST_REMEMBERED = 1 << 22,
};

typedef struct {
  Triggers triggers;
  Growth growth;
} Analysis;

typedef struct {
  Engine engine;
  Search *search;
  const Model *model;
  const Triggers *triggers;
  const Growth *growth;
  Pool pool;
  PathStatus status;
  bool is_over, was_cut;
  uint64_t nodes;

  // The position in hand.
  Valuation valuation;
  uint64_t *state;
  BitField *fields;
  int *facts, fact_count, *awake, awake_count;
  bool *is_awake;
  int64_t *saved; // by depth, for the most updates of a move
  int widest;

  StateIndex seen; // in this round
  Growable depths;
} Sparse;

static bool suits(const PlayTask *task) {
  const Search *search = task->task.search;
  const Model *model = search->model;
  if (task->job == PLAY_QUESTION
          ? !aims_want_one_play(model) || (search->question->objective && !aims_want_fewest(model))
          : task->job != PLAY_PATH || !task->rules->are_one)
    return false;
  return !model->why_boxed && !model->reactions.count && !model->sites.count &&
         !model_may_fail(model) && !model->puzzle->find_count;
}

static Offer offer(Task *task, bool is_forced) {
  Search *search = task->search;
  Model *model = search->model;
  if (!suits((PlayTask *)task) || (!is_forced && model->terms->size < FEWEST_TRIGGERS))
    return (Offer){.role = ROLE_UNSUITED};
  Analysis analysis = {.triggers = triggers_find(model, is_forced ? 0 : FEWEST_TRIGGERS)};
  if (analysis.triggers.residues && search_uses(search, OPTIMISE_GROWTH)) {
    uint64_t *start = NEW_ARRAY(search->arena, uint64_t, model->words);
    EvalMark mark = eval_mark(search->eval);
    codec_encode(model, &search->puzzle->sample, start);
    eval_release(search->eval, mark);
    analysis.growth = analyse_growth(model, &(Aim){.weights[MEASURE_MOVES] = 1}, start);
  }
  if (!analysis.triggers.residues || (!is_forced && !analysis.growth.count))
    return (Offer){.role = ROLE_UNSUITED};
  return (Offer){.role = ROLE_CONTENDER,
                 .head_start = (uint64_t)analysis.triggers.trigger_count * HEAD_START_FOR_A_TRIGGER,
                 .analysis = arena_copy(search->arena, &analysis, sizeof analysis)};
}

static void wake(Sparse *self, int move) {
  self->awake[self->awake_count] = move;
  self->awake_count += !self->is_awake[move];
  self->is_awake[move] = true;
}

static void add_fact(Sparse *self, int fact) {
  const Triggers *triggers = self->triggers;
  const int *firsts = triggers->firsts + (size_t)fact * (size_t)triggers->fact_count;
  self->facts[self->fact_count++] = fact;
  for (int i = 0; i < self->fact_count; i++)
    for (int j = firsts[self->facts[i]]; j < firsts[self->facts[i] + 1]; j++)
      wake(self, triggers->moves[j]);
}

static void forget_since(Sparse *self, int facts, int awake) {
  self->fact_count = facts;
  while (self->awake_count > awake)
    self->is_awake[self->awake[--self->awake_count]] = false;
}

// Exchanges the values of the move's slots with these, which makes the move or takes it back.
static void exchange(Sparse *self, const Action *move, int64_t *values) {
  for (int i = 0; i < move->updates.count; i++) {
    int slot = move->updates.items[i].slot;
    int64_t old = self->valuation.slots[slot];
    self->valuation.slots[slot] = values[i];
    field_set(self->fields[slot], self->state, (uint64_t)values[i]);
    values[i] = old;
  }
}

static bool holds(Sparse *self, const Term *condition) {
  return term_is_true(condition) || valuation_of(&self->valuation, condition);
}

static bool was_met_sooner(Sparse *self, int depth) {
  Budget *budget = self->search->budget;
  size_t known = self->seen.count;
  bool has_room =
      known < MOST_REMEMBERED && budget_affords(budget, 4 * self->seen.states.bytes + (1 << 16));
  StateId id = has_room ? state_index_add(&self->seen, self->state)
                        : state_index_find(&self->seen, self->state);
  if (id == NO_STATE || !budget_grow(budget, &self->depths, self->seen.count * sizeof depth))
    return false;
  int *least = (int *)self->depths.data + id;
  if (id < known && *least <= depth)
    return true;
  *least = depth;
  return false;
}

static void poll(Sparse *self) {
  Engine *engine = &self->engine;
  self->search->space.expanded += NODES_BETWEEN_POLLS;
  engine->standing.nodes = self->nodes;
  engine->standing.bound = play_task_of(engine)->takes_any ? INT64_MIN : self->status.bound;
  self->is_over = !engine_spend(engine, (uint64_t)NODES_BETWEEN_POLLS * WORK_FOR_A_NODE) ||
                  budget_spent(self->search->budget);
}

static bool visit(Sparse *self, int depth, const Action *last, const int64_t *before);

static bool try_move(Sparse *self, int depth, int number) {
  const Action *move = &self->model->moves.items[number];
  const Term *rest = self->triggers->residues[number].rest;
  if (rest && !valuation_of(&self->valuation, rest))
    return false;
  int64_t *values = self->saved + (size_t)depth * (size_t)self->widest;
  for (int i = 0; i < move->updates.count; i++) {
    const Term *value = move->updates.items[i].value;
    values[i] = term_is_const(value) ? value->value : valuation_of(&self->valuation, value);
  }
  exchange(self, move, values);
  bool is_solved = holds(self, self->model->always) && visit(self, depth + 1, move, values);
  exchange(self, move, values);
  return is_solved;
}

// The moves that were triggered last use the newest facts, which are likely to be the highest.
static bool try_moves(Sparse *self, int depth, const uint64_t *only) {
  for (int i = self->awake_count; i-- > 0 && !self->is_over;) {
    int move = self->awake[i];
    if (only && !bits_have(only, move))
      continue;
    const Window *window = &self->triggers->residues[move].window;
    int64_t value = self->valuation.slots[window->slot];
    if (value >= window->low && value <= window->high && try_move(self, depth, move))
      return true;
  }
  return false;
}

// The trail is made from its end, as the search unwinds.
static bool visit(Sparse *self, int depth, const Action *last, const int64_t *before) {
  const GrowthLevel *level = growth_level(self->growth, self->state);
  int64_t left = self->status.bound - depth, bound = level ? level->bound : 0;
  bool is_solved = !level && holds(self, self->model->goal);
  self->was_cut |= bound >= left && bound < NO_WAY;
  if (!is_solved &&
      (bound > left || !left || (left >= FEWEST_MOVES_LEFT && was_met_sooner(self, depth))))
    return false;
  if (++self->nodes % NODES_BETWEEN_POLLS == 0)
    poll(self);
  int facts = self->fact_count, awake = self->awake_count;
  for (int i = 0; last && i < last->updates.count; i++)
    if (!before[i] && self->triggers->fact_of[last->updates.items[i].slot] >= 0)
      add_fact(self, self->triggers->fact_of[last->updates.items[i].slot]);
  is_solved = is_solved || try_moves(self, depth, level && bound == left ? level->exits : NULL);
  forget_since(self, facts, awake);
  if (is_solved)
    states_add(self->search->budget, &self->status.trail, self->state, 1,
               (size_t)self->model->words);
  return is_solved;
}

static void go_to_start(Sparse *self, const uint64_t *start) {
  const Model *model = self->model;
  state_copy(self->state, start, (size_t)model->words);
  for (int i = 0; i < self->triggers->untriggered.count; i++)
    wake(self, self->triggers->untriggered.items[i]);
  for (int slot = 0; slot < model->slots.count; slot++) {
    self->fields[slot] = model_field(model, slot);
    self->valuation.slots[slot] = model_get(model, start, slot);
    if (self->triggers->fact_of[slot] >= 0 && self->valuation.slots[slot])
      add_fact(self, self->triggers->fact_of[slot]);
  }
}

static bool open_engine(Engine *engine) {
  Sparse *self = (Sparse *)engine;
  const Analysis *analysis = engine->offer.analysis;
  Search *search = self->search = engine->task->search;
  const Model *model = self->model = search->model;
  self->triggers = &analysis->triggers;
  self->growth = &analysis->growth;
  self->pool.budget = self->seen.budget = search->budget;
  self->valuation = valuation_new(model);
  for (int i = 0; i < model->moves.count; i++)
    if (model->moves.items[i].updates.count > self->widest)
      self->widest = model->moves.items[i].updates.count;
  self->state = POOL_ARRAY(&self->pool, uint64_t, model->words);
  self->fields = POOL_ARRAY(&self->pool, BitField, model->slots.count);
  self->facts = POOL_ARRAY(&self->pool, int, self->triggers->fact_count);
  self->awake = POOL_ARRAY(&self->pool, int, model->moves.count + 1);
  self->is_awake = POOL_ARRAY(&self->pool, bool, model->moves.count);
  self->saved = POOL_ARRAY(&self->pool, int64_t, MOST_MOVES * self->widest);
  const States *starts = play_task_of(engine)->starts;
  self->status = (PathStatus){.bound = starts->count ? 0 : NO_PLAY};
  if (starts->count && pool_is_whole(&self->pool))
    go_to_start(self, starts->data.data);
  return pool_is_whole(&self->pool);
}

static void close_engine(Engine *engine) {
  Sparse *self = (Sparse *)engine;
  if (play_task_of(engine)->job == PLAY_QUESTION && self->status.bound != NO_PLAY)
    plays_note_bound(self->search, plays_score_of_length(self->search, self->status.bound));
  budget_release(self->search->budget, &self->status.trail.data);
  budget_release(self->search->budget, &self->depths);
  state_index_free(&self->seen);
  pool_free(&self->pool);
}

static Outcome search_sparse(Engine *engine) {
  Sparse *self = (Sparse *)engine;
  PathStatus *status = &self->status;
  size_t words = (size_t)self->model->words;
  while (!path_is_settled(status) && !self->is_over && status->bound < MOST_MOVES) {
    state_index_free(&self->seen);
    self->seen = (StateIndex){.budget = self->search->budget, .words = words};
    self->was_cut = false;
    if (visit(self, 0, NULL, NULL))
      states_reverse(&status->trail, 0, words);
    else if (!self->is_over && !self->search->budget->stop)
      status->bound = self->was_cut ? status->bound + 1 : NO_PLAY;
    self->is_over |= self->search->budget->stop != STOP_NONE;
  }
  if (!path_is_settled(status))
    return OUTCOME_RETIRED;
  self->search->space.expanded += self->nodes % NODES_BETWEEN_POLLS;
  status->cost = (int64_t)status->trail.count - 1;
  status->work = engine->standing.work;
  if (self->growth->count)
    plays_explain_growth(self->search);
  return play_task_report(engine, status);
}

const EngineType sparse_engine = {
    .name = "sparse",
    .purpose = "IDA* that finds the legal moves from the few facts that hold",
    .form = FORM_SPACE,
    .bytes = sizeof(Sparse),
    .offer = offer,
    .open = open_engine,
    .close = close_engine,
    .search = search_sparse,
    .methods = &(const PlayTraits){.makes_moves = true},
};
