// Counts the positions at each distance from the start.
#include "compiler/middle/analyse/quotient.h"
#include "compiler/middle/model/codec.h"
#include "engines/breadth/breadth.h"
#include "engines/cosets/labels.h"
#include "solve/plays/plays.h"
#include "solve/split/split.h"

// With fewer arrangements at each node, cosets save too little.
enum { STATES_BEFORE_ANALYSIS = 10000, FEWEST_ARRANGEMENTS = 12 };

// Workers are called in only for more states than these.
enum { STATES_BEFORE_SPLIT = 1000000, COSET_STATES_BEFORE_SPLIT = 20000000 };

typedef struct {
  Search *search;
  const Quotient *quotient;
  Cosets *cosets; // NULL if they are not used
  Tallies *rows;  // of a worker
} Explorer;

static void add_positions(void *context, size_t depth, size_t count) {
  Search *search = context;
  collector_add_positions(search, depth, count);
  plays_progress(search, "exploring", "depth %zu", depth);
}

static void count_states(void *context, const uint64_t *states, size_t count, size_t depth) {
  const Explorer *explorer = context;
  Search *search = explorer->search;
  size_t fresh = search->classes.merges || explorer->quotient ? 0 : count;
  for (size_t i = 0; explorer->quotient && i < count; i++)
    fresh += quotient_orbit(explorer->quotient, states + i * search->space.words);
  for (size_t i = 0; search->classes.merges && i < count && !budget_spent(search->budget); i++) {
    EvalMark mark = eval_mark(search->eval);
    World world = codec_decode(search->model, states + i * search->space.words);
    fresh += tally_add_one(search, &world, 1);
    eval_release(search->eval, mark);
  }
  add_positions(search, depth, fresh);
}

// Returns false, with what it has counted so far, if it comes to `most_states`.
static bool explore(Search *search, const Quotient *quotient, uint64_t most_states) {
  Explorer explorer = {.search = search, .quotient = quotient};
  collector_restart(search);
  return breadth_explore(&search->space,
                         (Exploration){count_states, &explorer, quotient, most_states});
}

static void add_to_row(void *context, size_t depth, size_t count) {
  const Explorer *explorer = context;
  tallies_add_word(explorer->rows, depth, count);
  plays_progress(explorer->search, "exploring", "depth %zu", depth);
}

static void run_worker(void *context, Team *team, Tallies *rows) {
  Explorer *explorer = context;
  explorer->rows = rows;
  if (explorer->cosets)
    cosets_explore(explorer->cosets, team, add_to_row, explorer);
  else
    breadth_team_explore(&explorer->search->space, explorer->quotient, team, add_to_row, explorer);
}

static void explore_in_parts(Explorer explorer) {
  Search *search = explorer.search;
  const char *name =
      text_format(search->arena, "explore %zu %zu", explorer.cosets ? explorer.cosets->nodes : 0,
                  explorer.quotient ? explorer.quotient->symmetries : 0);
  Tallies rows = {.budget = search->budget};
  collector_restart(search);
  if (split_layers(search, (LayerSearch){name, &explorer, run_worker}, &rows))
    for (size_t depth = 0; depth < rows.count; depth++)
      add_positions(search, depth, tallies_word(&rows, depth));
  tallies_free(&rows);
}

static void explore_all(Search *search, const Quotient *quotient) {
  bool may_split = plays_may_share_layers(search) && !search->classes.merges;
  bool is_eager = may_split && split_is_eager(search);
  if (!is_eager &&
      (explore(search, quotient, may_split ? STATES_BEFORE_SPLIT : 0) || search->budget->stop))
    return;
  if (is_eager || plays_layers_are_wide(search, (uint64_t)collector_result(search)->positions,
                                        (uint64_t)collector_result(search)->layers.count))
    explore_in_parts((Explorer){.search = search, .quotient = quotient});
  else
    explore(search, quotient, 0);
}

// The positions of a class are equally far from the start only if the maps leave that as it is.
static Permutations symmetries_of_start(Search *search) {
  Model *model = search->model;
  const uint64_t *start = search->space.starts.data.data;
  Permutations maps = plays_symmetries(search), kept = {0};
  for (int i = 0; i < maps.count; i++) {
    bool fixes = true;
    for (int slot = 0; fixes && slot < model->slots.count; slot++)
      fixes = symmetry_value(model, maps.items[i], slot, model_get(model, start, slot)) ==
              model_get(model, start, maps.items[i][slot]);
    if (fixes)
      PUSH(search->arena, kept, maps.items[i]);
  }
  return kept;
}

static bool lower_for_cosets(Search *search) {
  Model *model = search->model;
  Quotient unused;
  quotient_begin(model, &(Aim){0}, &unused);
  model->has_advances = true;
  return plays_lower_again(search);
}

static bool use_cosets(Search *search, Cosets *cosets, size_t pieces) {
  size_t machines = (size_t)(split_all_workers(search) / split_workers(search));
  if ((cosets->arrangements < FEWEST_ARRANGEMENTS && search->options->engine != ENGINE_COSETS) ||
      !budget_affords(search->budget, cosets_bytes(cosets) / machines))
    return false;
  collector_name_engine(search, ENGINE_COSETS);
  search_explain(
      search,
      "without the labels of %zu pieces there are %zu positions, and the labels have %zu "
      "arrangements in each",
      pieces, cosets->nodes, cosets->arrangements);
  collector_restart(search);
  if (split_is_wanted(search) &&
      (split_is_eager(search) || cosets->nodes * cosets->arrangements > COSET_STATES_BEFORE_SPLIT))
    explore_in_parts((Explorer){.search = search, .cosets = cosets});
  else
    cosets_explore(cosets, NULL, add_positions, search);
  return true;
}

// More and more labels are kept, until the group that permutes the rest is small enough for a
// table.
static bool explore_by_cosets(Search *search) {
  Labels labels = labels_find(search->model, search->space.starts.data.data);
  if (labels.values.count < 2 || !lower_for_cosets(search))
    return false;
  CosetsVerdict verdict = COSETS_GROUP_TOO_LARGE;
  bool is_done = false;
  for (int kept = 0; kept + 1 < labels.values.count && verdict == COSETS_GROUP_TOO_LARGE; kept++) {
    Unlabelling unlabelling;
    if (!labels_take_off(&labels, kept, &unlabelling))
      continue;
    Cosets cosets;
    verdict = cosets_build(&cosets, &search->space, &unlabelling);
    is_done = verdict == COSETS_BUILT && use_cosets(search, &cosets, unlabelling.pieces);
    cosets_free(&cosets);
  }
  return is_done;
}

static void explore_by_symmetry(Search *search) {
  Quotient quotient = {.words = search->space.words};
  bool is_symmetric =
      quotient_add_symmetries(search->model, symmetries_of_start(search), &quotient);
  if (is_symmetric)
    plays_explain_symmetry(search, &quotient);
  explore_all(search, is_symmetric ? &quotient : NULL);
}

// Returns false if the engine that was asked for does not suit.
static bool explore_somehow(Search *search) {
  EngineId forced = search->options->engine;
  bool is_simple = !search->classes.merges && search->space.starts.count == 1 &&
                   search->model->layout.kind == LAYOUT_CELLS;
  if (forced == ENGINE_COSETS)
    return is_simple && explore_by_cosets(search);
  if (!is_simple)
    explore_all(search, NULL);
  else if ((forced != ENGINE_ANY ||
            !(explore(search, NULL, STATES_BEFORE_ANALYSIS) || explore_by_cosets(search))) &&
           !search->budget->stop)
    explore_by_symmetry(search);
  return true;
}

void explore_solve(Search *search) {
  if (!explore_somehow(search))
    collector_refuse_engine(search);
}
