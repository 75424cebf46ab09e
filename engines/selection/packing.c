// The heaviest set of options of which no two exclude each other.
//
// At each node the options that are left are split greedily into cliques, and each clique can give
// one. Only an option outside the cliques that fall short of the goal needs a branch. This is the
// colouring bound for maximum cliques (Tomita and Seki 2003), on bit sets (San Segundo 2011).
#include <string.h>

#include "engines/selection/selection.h"

typedef struct {
  Selection selection;
  uint64_t *left, *fitting;
} Packing;

static Offer offer(Task *task, bool is_forced) {
  (void)is_forced;
  const Inequalities *system = prover_direct_system(task);
  bool suits = system && system->priced.count <= MOST_SELECTED;
  for (int r = 0; suits && r < system->rows.count; r++) {
    const Inequality *row = &system->rows.items[r];
    suits = inequalities_kind(system, row) == ROW_OF_PRICED && row->need >= row->count - 1;
  }
  return prover_offer(suits ? ROLE_SPECIALIST : ROLE_UNSUITED, system);
}

// The option with the most rivals goes last, and so on among the rest. It is branched on first.
static void order_options(Selection *own) {
  uint64_t *left = NEW_ARRAY(&own->prover.arena, uint64_t, own->words);
  int *degrees = NEW_ARRAY(&own->prover.arena, int, own->options);
  for (int place = 0; place < own->options; place++) {
    const uint64_t *rivals = own->rivals_of + place * own->words;
    degrees[place] = bits_count(rivals, own->words);
    bits_add(left, place);
  }
  for (int option = own->options - 1; option >= 0; option--) {
    int worst = -1;
    for (int place = 0; place < own->options; place++)
      if (bits_have(left, place) && (worst < 0 || degrees[place] >= degrees[worst]))
        worst = place;
    bits_drop(left, worst);
    for (int place = 0; place < own->options; place++)
      degrees[place] -= bits_have(own->rivals_of + worst * own->words, place);
    own->place_of[option] = worst;
    own->option_at[worst] = option;
  }
}

// Pushes the options with which the cliques come to `wanted` or more, and returns their total.
// `cost` is that of taking no more options.
static int64_t split_into_cliques(Selection *own, int depth, int64_t cost, int64_t wanted) {
  uint64_t *left = ((Packing *)own)->left, *fitting = ((Packing *)own)->fitting, work = 20;
  int words = own->words;
  int64_t total = 0;
  memcpy(left, selection_allowed(own, depth), sizeof *left * (size_t)words);
  for (int first = 0; first < words;) {
    int64_t heaviest = 0;
    for (int w = first; w < words; w++)
      fitting[w] = left[w];
    for (int w = first; w < words; w++)
      for (; fitting[w]; work += (uint64_t)(7 + words)) {
        int option = bits_first(w, fitting[w]);
        bits_drop(left, option);
        bits_drop(fitting, option);
        for (int i = w; i < words; i++)
          fitting[i] &= own->rivals_of[option * words + i];
        heaviest = own->weights[option] > heaviest ? own->weights[option] : heaviest;
        if (total + heaviest >= wanted)
          selection_push(own, (Branch){option, cost - total - heaviest});
      }
    total += heaviest;
    while (first < words && !left[first])
      first++;
  }
  own->prover.base.traversal.work += work;
  return total;
}

static void expand(Selection *own, int depth, int64_t weight) {
  int64_t cost = own->prover.system->total - weight;
  if (split_into_cliques(own, depth, cost, cost - own->prover.most) == 0 &&
      cost <= own->prover.most)
    prover_answer(&own->prover, own->chosen, depth, true);
}

static void search_round(Prover *prover) {
  int64_t weight;
  int depth = selection_assume((Selection *)prover, &weight);
  selection_search_below((Selection *)prover, depth, weight);
}

static void search(Prover *prover) {
  int64_t weight;
  int depth = selection_assume((Selection *)prover, &weight);
  if (depth < 0)
    return;
  int64_t cost = prover->system->total - weight;
  prover_raise(prover, cost - split_into_cliques((Selection *)prover, depth, cost, INT64_MAX));
  prover_deepen(prover, search_round);
}

static bool open_engine(Engine *engine) {
  static const SelectionRule RULE = {
      .options_save = true, .work_of_a_branch = 10, .expand = expand};
  Packing *packing = (Packing *)engine;
  Selection *own = &packing->selection;
  selection_open(engine, search, &RULE);
  packing->left = NEW_ARRAY(&own->prover.arena, uint64_t, own->words);
  packing->fitting = NEW_ARRAY(&own->prover.arena, uint64_t, own->words);
  order_options(own);
  selection_read_system(own);
  return true;
}

const EngineType packing_engine = {
    "packing",
    "the most options that exclude no other, bounded by disjoint cliques",
    FORM_FORMULA,
    sizeof(Packing),
    offer,
    open_engine,
    prover_close,
    formula_engine_run,
    .splitter = &FORMULA_SPLITTER,
    .methods = &PROVER_METHODS,
    .core = "selection",
};
