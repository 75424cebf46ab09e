// Counts the positions at each distance from the start.
#include "compiler/analyse/quotient.h"
#include "compiler/model/codec.h"
#include "compiler/solve/plays/plays.h"
#include "runtime/plays/breadth.h"

enum { STATES_BEFORE_ANALYSIS = 10000 };

typedef struct {
  Search *search;
  const Quotient *quotient;
} Census;

static void add_positions(Search *search, size_t depth, size_t count) {
  Result *result = &search->result;
  while (count && (size_t)result->layers.count <= depth)
    PUSH(search->arena, result->layers, 0);
  if (count)
    result->layers.items[depth] += (int64_t)count;
  result->positions += (int64_t)count;
  plays_progress(search, "exploring", "depth %zu", depth);
}

static void count_states(void *context, const uint64_t *states, size_t count, size_t depth) {
  const Census *census = context;
  Search *search = census->search;
  size_t fresh = search->classes.merges || census->quotient ? 0 : count;
  for (size_t i = 0; census->quotient && i < count; i++)
    fresh += quotient_orbit(census->quotient, states + i * search->space.words);
  for (size_t i = 0; search->classes.merges && i < count && !budget_spent(search->budget); i++) {
    EvalMark mark = eval_mark(search->eval);
    World world = codec_decode(search->model, states + i * search->space.words);
    fresh += tally_add_one(search, &world, 1);
    eval_release(search->eval, mark);
  }
  add_positions(search, depth, fresh);
}

static bool explore(Search *search, const Quotient *quotient, uint64_t most_states) {
  Census census = {search, quotient};
  search->result.layers.count = 0;
  search->result.positions = 0;
  return breadth_explore(&search->space,
                         (Exploration){count_states, &census, quotient, most_states});
}

// The positions of a class are equally far from the start only if the maps leave that as it is.
static SlotMaps symmetries_of_start(Search *search) {
  Model *model = search->model;
  const uint64_t *start = search->space.starts.data.data;
  SlotMaps maps = plays_symmetries(search), kept = {0};
  for (int i = 0; i < maps.count; i++) {
    bool fixes = true;
    for (int slot = 0; fixes && slot < model->slots.count; slot++)
      fixes = slot_map_value(&maps.items[i], slot, model_get(model, start, slot)) ==
              model_get(model, start, maps.items[i].slots[slot]);
    if (fixes)
      PUSH(search->arena, kept, maps.items[i]);
  }
  return kept;
}

static void explore_large(Search *search) {
  Quotient quotient = {.words = search->space.words};
  bool is_symmetric =
      quotient_add_symmetries(search->model, symmetries_of_start(search), &quotient);
  if (is_symmetric)
    plays_explain_symmetry(search, &quotient);
  explore(search, is_symmetric ? &quotient : NULL, 0);
}

void explore_solve(Search *search) {
  if (search->classes.merges || search->space.starts.count != 1 ||
      search->model->layout.kind != LAYOUT_CELLS)
    explore(search, NULL, 0);
  else if (search->options->engine != ENGINE_ANY || !explore(search, NULL, STATES_BEFORE_ANALYSIS))
    explore_large(search);
  search->result.has_layers = true;
  search->result.status = STATUS_SOLVED;
}
