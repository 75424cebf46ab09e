// Explores by cosets, once a plain search has shown that there are many positions.
#include "compiler/middle/symmetry/quotient.h"
#include "engines/cosets/labels.h"
#include "solve/plays/plays.h"
#include "solve/split/split.h"

// With fewer arrangements at each node, cosets save too little.
enum { STATES_BEFORE_ANALYSIS = 10000, FEWEST_ARRANGEMENTS = 12 };

enum { STATES_BEFORE_SPLIT = 20000000, WORK_FOR_A_POSITION = 10 };

typedef struct {
  Engine engine;
  Cosets cosets;
  bool is_built;
} CosetsEngine;

// It can only tell whether the moves permute pieces once it has the start.
static Offer offer(Task *task, bool is_forced) {
  const Search *search = task->search;
  if (task->goal != GOAL_EXPLORE || search->classes.merges ||
      search->model->layout.kind != LAYOUT_CELLS)
    return (Offer){.role = ROLE_UNSUITED};
  return (Offer){.role = ROLE_CONTENDER,
                 .takes_over_at = is_forced ? 0 : STATES_BEFORE_ANALYSIS * WORK_FOR_A_STATE};
}

static bool lower_for_cosets(Search *search) {
  Model *model = search->model;
  Quotient unused;
  quotient_begin(model, &(Aim){0}, &unused);
  model->has_advances = true;
  return plays_lower_again(search);
}

static bool is_worthwhile(const Engine *engine, const Cosets *cosets, size_t pieces) {
  Search *search = engine->task->search;
  split_recognise(
      (SplitName){engine, .settings = text_format(search->arena, "explore %zu 0", cosets->nodes)},
      0);
  size_t machines = (size_t)(split_all_workers(search) / split_workers(search));
  if (!split_is_saved(engine, NULL) &&
      ((cosets->arrangements < FEWEST_ARRANGEMENTS && search->options->engine == ENGINE_ANY) ||
       !budget_affords(search->budget, cosets_bytes(cosets) / machines)))
    return false;
  search_explain(
      search,
      "without the labels of %zu pieces there are %zu positions, and the labels have %zu "
      "arrangements in each",
      pieces, cosets->nodes, cosets->arrangements);
  return true;
}

// More and more labels are kept, until the group that permutes the rest is small enough for a
// table.
static bool build(const Engine *engine, Cosets *cosets, Labels labels) {
  Search *search = engine->task->search;
  if (labels.values.count < 2 || (!search->model->has_advances && !lower_for_cosets(search)))
    return false;
  CosetsVerdict verdict = COSETS_GROUP_TOO_LARGE;
  for (int kept = 0; kept + 1 < labels.values.count && verdict == COSETS_GROUP_TOO_LARGE; kept++) {
    Unlabelling unlabelling;
    if (!labels_take_off(&labels, kept, &unlabelling))
      continue;
    verdict = cosets_build(cosets, &search->space, &unlabelling);
    if (verdict == COSETS_BUILT && is_worthwhile(engine, cosets, unlabelling.pieces))
      return true;
    cosets_free(cosets);
  }
  return false;
}

static bool open_engine(Engine *engine) {
  CosetsEngine *self = (CosetsEngine *)engine;
  Search *search = engine->task->search;
  const uint64_t *start = search->space.starts.data.data;
  self->is_built = search->space.starts.count == 1 &&
                   (build(engine, &self->cosets, labels_find(search->model, start)) ||
                    (!search->budget->stop && tracks_may_exist(search->model) &&
                     search_uses(search, OPTIMISE_GROUPS) &&
                     build(engine, &self->cosets, labels_find_on_tracks(search->model, start))));
  return !search->budget->stop;
}

static void close_engine(Engine *engine) {
  CosetsEngine *self = (CosetsEngine *)engine;
  if (self->is_built)
    cosets_free(&self->cosets);
}

static void add_positions(void *context, size_t depth, size_t count) {
  Engine *engine = context;
  collector_add_positions(engine->task->search, depth, count);
  plays_progress(engine->task->search, "exploring", "depth %zu", depth);
  engine->standing.nodes += count;
  engine_spend(engine, count * WORK_FOR_A_POSITION);
}

static Outcome explore(Engine *engine) {
  CosetsEngine *self = (CosetsEngine *)engine;
  if (!self->is_built)
    return OUTCOME_RETIRED;
  collector_restart(engine->task->search);
  cosets_explore(&self->cosets, NULL, add_positions, engine);
  return OUTCOME_DONE;
}

static void explore_as_worker(Engine *engine, Team *team, CountVisitor *visit, void *sink) {
  cosets_explore(&((CosetsEngine *)engine)->cosets, team, visit, sink);
}

// The tables tell the size of the search, so the choice is made once, before it begins.
static bool is_due(const Portfolio *portfolio, const Engine *engine) {
  return !engine->is_open && split_is_wanted(portfolio->task->search);
}

static Outcome split(Portfolio *portfolio, Engine *engine) {
  const CosetsEngine *self = (CosetsEngine *)engine;
  const Cosets *cosets = &self->cosets;
  if (!engine_open(engine) || !self->is_built)
    return OUTCOME_RETIRED;
  if (!split_is_eager(portfolio->task->search) && !split_is_saved(engine, NULL) &&
      cosets->nodes * cosets->arrangements <= STATES_BEFORE_SPLIT)
    return OUTCOME_PAUSED;
  plays_explore_in_team(engine, explore_as_worker, cosets->nodes, 0);
  return OUTCOME_DONE;
}

const EngineType cosets_engine = {
    .name = "cosets",
    .purpose = "breadth-first search by tables of how the moves permute the pieces",
    .form = FORM_SPACE,
    .bytes = sizeof(CosetsEngine),
    .offer = offer,
    .open = open_engine,
    .close = close_engine,
    .search = explore,
    .splitter = &(const Splitter){.is_due = is_due, .run = split, .replaces_turn = true},
};
