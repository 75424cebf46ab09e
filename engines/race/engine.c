// Answers a hard question with lower bounds: branch and bound over the starts, a race for each
// value that they give the objective, and then, if every best play is wanted, a plain engine that
// keeps only the positions that such a play can pass through.
#include <inttypes.h>
#include <stdlib.h>

#include "compiler/middle/analyse/valuation.h"
#include "compiler/middle/model/sums.h"
#include "engines/race/race.h"
#include "runtime/tables/queue.h"
#include "solve/split/split.h"

// The analyses wait until a plain engine has had so many states, which settles most questions.
enum { PATIENCE = 100000, PATIENCE_IN_HARD_BATCH = 500 };

enum { MOST_FENCED = 16 };

// A start, with what it alone adds to each aim up to the guiding one.
typedef struct {
  const int64_t *key;
  size_t width, place;
} RankedStart;

typedef struct {
  Engine engine;
  Search *search;
  Survey survey;
  Guidance guidance;
  bool is_open;   // the guidance
  int aim;        // the guiding one
  bool is_direct; // one play that is best by that aim is all that is wanted

  const int64_t *key; // of the best play so far; NULL until there is one
  int64_t total;      // of the guiding aim
  States trail;
  EngineId winner;
  bool was_won_by_bound;
  States starts; // that may have a best play
  LIST(const Estimator *) estimators;
  LIST(const uint64_t *) own_starts; // by estimator: the first that it was made for
  size_t fewest_served, most_served; // starts, by one estimator; the first is 0 if one is lacking
} RaceEngine;

static bool suits_targets(Search *search, EngineId forced) {
  Model *model = search->model;
  Aim weights = aims_guiding_weights(model);
  PlayTask target = play_task_new(search, PLAY_TARGET);
  target.rules = &(PathRules){.are_positive = aims_weigh_at_least(model, 1),
                              .are_one = aims_step_weight(model, &weights) == 1};
  return engine_type(forced)->form == FORM_SPACE &&
         engine_type(forced)->offer(&target.task, true).role != ROLE_UNSUITED;
}

static Offer offer(Task *task, bool is_forced) {
  const PlayTask *play = (PlayTask *)task;
  Search *search = task->search;
  EngineId forced = search->options->engine;
  if (play->job != PLAY_QUESTION || task->is_for_any_engine || !aims_may_be_bounded(search->model))
    return (Offer){.role = ROLE_UNSUITED};
  if (forced != ENGINE_ANY)
    return (Offer){.role =
                       is_forced || suits_targets(search, forced) ? ROLE_CONTENDER : ROLE_UNSUITED};
  const Experience *experience = guidance_experience(search);
  uint64_t patience = experience && experience->needs_bound ? PATIENCE_IN_HARD_BATCH : PATIENCE;
  // Work of version 2 that fits no plain engine can be recognised only in a race.
  patience = split_has_unnamed_work(search) ? 1 : patience;
  return (Offer){.role = aims_want_deep_play(search->model) ? ROLE_UNSUITED : ROLE_CONTENDER,
                 .takes_over_at = patience * WORK_FOR_A_STATE};
}

static int compare_ranked(const void *left, const void *right) {
  const RankedStart *a = left, *b = right;
  int order = queue_compare_keys(a->key, b->key, a->width);
  return order ? order : a->place < b->place ? -1 : 1;
}

static RankedStart *rank_starts(const RaceEngine *self) {
  Search *search = self->search;
  const Model *model = search->model;
  const States *starts = &search->space.starts;
  Valuation valuation = valuation_new(model);
  RankedStart *ranked = NEW_ARRAY(search->arena, RankedStart, starts->count);
  for (size_t i = 0; i < starts->count && !search->budget->stop; i++) {
    int64_t *key = NEW_ARRAY(search->arena, int64_t, self->aim + 1);
    for (int slot = 0; slot < model->slots.count; slot++)
      valuation.slots[slot] = model_get(model, states_at(starts, i, search->space.words), slot);
    for (int a = 0; a <= self->aim && a < model->aims.count; a++)
      key[a] = valuation_of(&valuation, model->aims.items[a].rest);
    ranked[i] = (RankedStart){key, (size_t)self->aim + 1, i};
  }
  if (!search->budget->stop)
    qsort(ranked, starts->count, sizeof *ranked, compare_ranked);
  return ranked;
}

// The objective's values, where the guiding aim comes to `total`.
static Value score_of(const RaceEngine *self, const int64_t *key, int64_t total, int64_t moves) {
  Search *search = self->search;
  Values parts = {0};
  for (int i = 0; i < search->model->aims.count; i++) {
    const Aim *aim = &search->model->aims.items[i];
    PUSH(search->arena, parts,
         value_int(i < self->aim ? key[i]
                   : i == self->aim
                       ? total
                       : aim->rest->value + aims_step_weight(search->model, aim) * moves));
  }
  return tally_orient(search, list_from(search->arena, parts));
}

static void keep_estimator(RaceEngine *self, const TargetSearch *target) {
  Arena *arena = self->search->arena;
  size_t served = target->guide ? target->starts.count : 0;
  self->fewest_served = served < self->fewest_served ? served : self->fewest_served;
  self->most_served = served > self->most_served ? served : self->most_served;
  if (!target->guide)
    return;
  PUSH(arena, self->estimators, &target->guide->estimator);
  PUSH(arena, self->own_starts,
       arena_copy(arena, target->starts.data.data, self->search->space.words * sizeof(uint64_t)));
}

static void keep_winner(RaceEngine *self, Race *race, const int64_t *key) {
  Search *search = self->search;
  int64_t total = key[self->aim] + race->cost;
  if (!self->key || total < self->total) {
    States old = self->trail;
    self->trail = race->trail;
    race->trail = old;
    self->key = key;
    self->total = total;
    self->winner = race->winner;
    self->was_won_by_bound = race->was_won_by_bound;
    self->starts.count = 0;
    self->estimators.count = self->own_starts.count = 0;
    self->fewest_served = SIZE_MAX;
    self->most_served = 0;
  }
  states_add(search->budget, &self->starts, race->task.starts->data.data, race->task.starts->count,
             search->space.words);
  for (int i = 0; i < race->targets.count; i++)
    if (race->targets.items[i].bound <= race->cost)
      keep_estimator(self, &race->targets.items[i]);
}

static void run_race(RaceEngine *self, const States *starts, const int64_t *key) {
  Search *search = self->search;
  const Model *model = search->model;
  States goals = {0};
  Race race = {.task = play_task_new(search, PLAY_PATH),
               .owner = &self->engine,
               .guidance = &self->guidance,
               .ceiling = self->key ? self->total - key[self->aim] - self->is_direct : NO_PLAY,
               .wants_targets = !self->is_direct};
  race.task.starts = starts;
  race.task.task.name =
      text_format(search->arena, "plays/from %" PRIx64, plays_hash_states(search, starts));
  bool are_known = survey_add_targets(&self->survey, &race, &goals);
  if (race.targets.count && !self->is_open) {
    self->is_open = true;
    guidance_open(&self->guidance, &self->survey);
  }
  if (race.targets.count && !search->budget->stop) {
    if (model->has_reverses && !are_known)
      space_keep_solved(&search->space, &search->goals);
    race.task.goals = !model->has_reverses  ? NULL
                      : are_known           ? &goals
                      : search->goals.count ? &search->goals
                                            : NULL;
    race_run(&race);
  }
  if (search->budget->stop && race.bound && race.bound != NO_PLAY && self->is_direct &&
      !self->guidance.takes_any && (size_t)starts->count == search->space.starts.count)
    collector_note_bound(search, score_of(self, key, key[self->aim] + race.bound, race.bound));
  else if (race.trail.count)
    keep_winner(self, &race, key);
  race_free(&race);
  budget_release(search->budget, &goals.data);
}

static bool cannot_win(const RaceEngine *self, const int64_t *key) {
  return self->key &&
         (self->guidance.takes_any || queue_compare_keys(key, self->key, (size_t)self->aim) != 0 ||
          key[self->aim] > self->total - self->is_direct);
}

static void run_races(RaceEngine *self) {
  Search *search = self->search;
  const RankedStart *ranked = rank_starts(self);
  size_t count = search->space.starts.count, words = search->space.words;
  States group = {0};
  for (size_t first = 0, end;
       first < count && !search->budget->stop && !cannot_win(self, ranked[first].key);
       first = end) {
    group.count = 0;
    for (end = first; end < count && queue_compare_keys(ranked[end].key, ranked[first].key,
                                                        ranked[end].width) == 0;
         end++)
      states_add(search->budget, &group, states_at(&search->space.starts, ranked[end].place, words),
                 1, words);
    run_race(self, &group, ranked[first].key);
  }
  budget_release(search->budget, &group.data);
}

// Gives the question itself to a plain engine, with the kernel that it needs. Returns its id.
static EngineId run_plain(RaceEngine *self, Fence *fence) {
  Search *search = self->search;
  PlayTask task = play_task_new(search, PLAY_QUESTION);
  task.task.is_for_any_engine = true;
  task.task.name = fence ? "plays/within the optimum" : "plays/all";
  task.fence = fence;
  Portfolio portfolio = {.task = &task.task, .arena = search->arena};
  portfolio_fill(&portfolio);
  Engine *engine = portfolio.engines.items[0];
  search->model->has_advances = search->model->omits_moves = false;
  search->model->weighs = plan_needs_weights(&portfolio);
  plays_lower_again(search);
  while (engine->outcome != OUTCOME_DONE && !search->budget->stop) {
    uint64_t before = portfolio.work;
    engine = portfolio_step(&portfolio);
    engine_spend(&self->engine, portfolio.work - before);
  }
  portfolio_close(&portfolio);
  return engine->id;
}

static const uint64_t *bits_of_finds(Search *search) {
  uint64_t *bits = NEW_ARRAY(search->arena, uint64_t, search->space.words);
  for (int slot = 0; slot < search->model->slots.count; slot++)
    if (search->model->slots.items[slot].reads == READS_FIND) {
      BitField field = model_field(search->model, slot);
      field_set(field, bits, field.mask);
    }
  return bits;
}

static Fence fence_of_best(RaceEngine *self) {
  static const Estimator nothing = {0}, *const none = &nothing;
  Search *search = self->search;
  const Aim *aim = &search->model->aims.items[self->aim];
  Fence fence = {&none, 1, (size_t)self->aim,
                 self->total - (aim->from_start ? 0 : aim->rest->value), .least_beyond = NO_PLAY};
  bool serve_all = self->fewest_served == self->starts.count,
       serve_one_each = self->fewest_served == 1 && self->most_served == 1;
  if (self->estimators.count > MOST_FENCED || !(serve_all || serve_one_each))
    return fence;
  fence.estimators = self->estimators.items;
  fence.count = (size_t)self->estimators.count;
  fence.starts = serve_all ? NULL : self->own_starts.items;
  fence.start_bits = bits_of_finds(search);
  fence.words = search->space.words;
  return fence;
}

// Returns whether any play within the fence was an answer. One may not be, if `answer E` or a later
// aim is undefined for it.
static bool take_all_best(RaceEngine *self) {
  Search *search = self->search;
  Fence fence = fence_of_best(self);
  States all = search->space.starts;
  search->space.starts = self->starts;
  EngineId engine = run_plain(self, &fence);
  search->space.starts = all;
  search_explain(search, "once the optimum was known, the engine %s took the positions within it",
                 engine_name(engine));
  return value_defined(collector_result(search)->optimum) || search->budget->stop;
}

static void explain_goals(const Survey *survey) {
  int count = survey->goals.targets.count;
  if (survey->goals.are_listed)
    search_explain(survey->search, "the goal was listed as %d position%s", count,
                   count == 1 ? "" : "s");
  if (survey->refuted)
    search_explain(survey->search, "%d goal%s cannot be reached, because %s", survey->refuted,
                   survey->refuted == 1 ? "" : "s", survey->reason);
}

static bool conclude(RaceEngine *self) {
  Search *search = self->search;
  if (search->budget->stop || !self->key)
    return true;
  if (!self->is_direct)
    return take_all_best(self);
  collector_set_optimum(search,
                        score_of(self, self->key, self->total, (int64_t)self->trail.count - 1));
  plays_offer_trail(search, &self->trail, false);
  return true;
}

// Returns false if a plain engine has to do it all after all.
static bool settle(RaceEngine *self) {
  Search *search = self->search;
  const Model *model = search->model;
  EngineId forced = search->options->engine;
  self->survey = survey_new(search);
  self->aim = aims_guiding(model);
  self->is_direct =
      aims_want_one_play(model) && (self->aim + 1 >= model->aims.count || aims_want_fewest(model));
  self->winner = forced == ENGINE_ANY ? self->engine.id : forced;
  self->was_won_by_bound = true;
  tally_reset(search);
  run_races(self);
  explain_goals(&self->survey);
  bool is_settled = conclude(self);
  if (self->is_open)
    guidance_close(&self->guidance, self->winner, self->was_won_by_bound);
  budget_release(search->budget, &self->trail.data);
  budget_release(search->budget, &self->starts.data);
  collector_name_engine(search, self->winner);
  return is_settled;
}

// Pieces that are kept as coordinates have no tables, so it takes over only from an engine that has
// to weigh its moves.
static Outcome search_with_bounds(Engine *engine) {
  RaceEngine *self = (RaceEngine *)engine;
  Search *search = self->search = engine->task->search;
  Model *model = search->model;
  bool is_alone = portfolio_count_active(engine->portfolio) == 1, weighed = model->weighs;
  if (!is_alone && model->layout.kind != LAYOUT_CELLS && !weighed)
    return OUTCOME_RETIRED;
  if (settle(self))
    return OUTCOME_DONE;
  if (is_alone) {
    run_plain(self, NULL);
    return OUTCOME_DONE;
  }
  model->weighs = weighed;
  plays_lower_again(search);
  return OUTCOME_RETIRED;
}

const EngineType race_engine = {
    .name = "race",
    .purpose = "breadth-first search, A* and IDA* in turns, by how far each has got",
    .form = FORM_SPACE,
    .bytes = sizeof(RaceEngine),
    .offer = offer,
    .delegates = true,
    .search = search_with_bounds,
};
