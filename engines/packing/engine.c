// The heaviest set of options of which no two exclude each other.
//
// At each node the options that are left are split greedily into cliques, and each clique can give
// one. Only an option outside the cliques that fall short of the goal needs a branch. This is the
// colouring bound for maximum cliques (Tomita and Seki 2003), on bit sets (San Segundo 2011).
#include <string.h>

#include "runtime/formula/bits.h"
#include "solve/arrangements/prover.h"

enum { MOST_OPTIONS = 1 << 12 };

typedef struct {
  int option;
  int64_t bound; // on what it and those before it can give
} Branch;

// An option is the negation of a priced literal. They are numbered by how many rivals they have.
typedef struct {
  Prover prover;
  int options, words;
  int *place_of, *option_at; // between these numbers and those of the priced literals
  int64_t *weights;
  uint64_t *rivals_of; // by option, with itself
  uint64_t *allowed;   // at the start, and then by depth
  uint64_t *left, *fitting;
  int *chosen; // places, by depth
  LIST(Branch) branches;
} Packing;

static Offer offer(Task *task, bool is_forced) {
  (void)is_forced;
  const Inequalities *system = prover_direct_system(task);
  bool suits = system && system->priced.count <= MOST_OPTIONS;
  for (int r = 0; suits && r < system->rows.count; r++) {
    const Inequality *row = &system->rows.items[r];
    suits = inequalities_kind(system, row) == ROW_OF_PRICED && row->need >= row->count - 1;
  }
  return prover_offer(suits ? ROLE_SPECIALIST : ROLE_UNSUITED, system);
}

static void find_rivals(Packing *own) {
  const Inequalities *system = own->prover.system;
  memset(own->rivals_of, 0, sizeof(uint64_t) * (size_t)(own->options * own->words));
  for (int option = 0; option < own->options; option++) {
    bits_add(own->allowed, option);
    bits_add(own->rivals_of + option * own->words, option);
  }
  for (int r = 0; r < system->rows.count; r++) {
    const Inequality *row = &system->rows.items[r];
    memset(own->left, 0, sizeof(uint64_t) * (size_t)own->words);
    for (int i = 0; i < row->count; i++)
      bits_add(own->left, own->option_at[system->places[lit_variable(row->lits[i])]]);
    for (int i = 0; i < row->count; i++) {
      int option = own->option_at[system->places[lit_variable(row->lits[i])]];
      for (int w = 0; w < own->words; w++)
        own->rivals_of[option * own->words + w] |= own->left[w];
      if (row->need == row->count)
        bits_drop(own->allowed, option);
    }
  }
}

// The option with the most rivals goes last, and so on among the rest. It is branched on first.
static void order_options(Packing *own) {
  uint64_t *left = NEW_ARRAY(&own->prover.arena, uint64_t, own->words);
  int *degrees = NEW_ARRAY(&own->prover.arena, int, own->options);
  for (int place = 0; place < own->options; place++) {
    const uint64_t *rivals = own->rivals_of + place * own->words;
    degrees[place] = bits_count_common(rivals, rivals, own->words);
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

static void make_tables(Packing *own) {
  const Inequalities *system = own->prover.system;
  Arena *arena = &own->prover.arena;
  int options = own->options = system->priced.count, words = own->words = bits_words(options);
  own->place_of = NEW_ARRAY(arena, int, options);
  own->option_at = permutation_identity(arena, options);
  own->weights = NEW_ARRAY(arena, int64_t, options);
  own->rivals_of = NEW_ARRAY(arena, uint64_t, options * words);
  own->allowed = NEW_ARRAY(arena, uint64_t, (options + 2) * words);
  own->left = NEW_ARRAY(arena, uint64_t, words);
  own->fitting = NEW_ARRAY(arena, uint64_t, words);
  own->chosen = NEW_ARRAY(arena, int, options + 1);
  find_rivals(own);
  order_options(own);
  find_rivals(own);
  for (int option = 0; option < options; option++)
    own->weights[option] = system->costs[system->priced.items[own->place_of[option]]];
}

static uint64_t *allowed_at(const Packing *own, int depth) {
  return own->allowed + (depth + 1) * own->words;
}

static void choose(Packing *own, int depth, int option) {
  own->chosen[depth] = own->place_of[option];
  bits_subtract(allowed_at(own, depth + 1), allowed_at(own, depth),
                own->rivals_of + option * own->words, own->words);
}

// Pushes the options with which the cliques come to `wanted` or more, and returns their total.
static int64_t split_into_cliques(Packing *own, int depth, int64_t wanted) {
  uint64_t *left = own->left, *fitting = own->fitting, work = 20;
  int words = own->words;
  int64_t total = 0;
  memcpy(left, allowed_at(own, depth), sizeof *left * (size_t)words);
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
          PUSH(own->prover.base.task->portfolio.arena, own->branches,
               (Branch){option, total + heaviest});
      }
    total += heaviest;
    while (first < words && !left[first])
      first++;
  }
  own->prover.base.traversal.work += work;
  return total;
}

static int64_t still_wanted(const Packing *own, int64_t weight) {
  return own->prover.system->total - own->prover.most - weight;
}

static void visit(Packing *own, int depth, int64_t weight, Permutations group, double part);

static void try_option(Packing *own, int depth, int option, int64_t weight, Permutations group,
                       double part) {
  Prover *prover = &own->prover;
  choose(own, depth, option);
  bits_drop(allowed_at(own, depth), option);
  weight += own->weights[option];
  if (!group.count) {
    visit(own, depth + 1, weight, group, part);
    return;
  }
  ArenaMark mark = arena_mark(&prover->arena);
  int input = lit_variable(prover->system->priced.items[own->place_of[option]]);
  Ints orbit = prover_orbit(prover, group, input);
  for (int i = 0; i < orbit.count; i++)
    bits_drop(allowed_at(own, depth), own->option_at[prover->system->places[orbit.items[i]]]);
  visit(own, depth + 1, weight, prover_stabiliser(prover, group, input), part);
  arena_release(&prover->arena, mark);
}

static void visit(Packing *own, int depth, int64_t weight, Permutations group, double part) {
  Prover *prover = &own->prover;
  int first = own->branches.count;
  prover->base.traversal.nodes++;
  if (split_into_cliques(own, depth, still_wanted(own, weight)) == 0 &&
      still_wanted(own, weight) <= 0)
    prover_answer(prover, own->chosen, depth, true);
  double done = prover->done;
  for (int i = own->branches.count - 1; i >= first && prover_spend(prover, 10); i--) {
    Branch branch = own->branches.items[i];
    double own_part = part * 2 / (i - first + 2);
    prover->done = done;
    if (branch.bound >= still_wanted(own, weight) &&
        bits_have(allowed_at(own, depth), branch.option))
      try_option(own, depth, branch.option, weight, group, own_part);
    done += own_part;
    part -= own_part;
  }
  own->branches.count = first;
}

// Returns how many options it has chosen; -1 if they exclude each other.
static int assume(Packing *own, int64_t *weight) {
  const Prover *prover = &own->prover;
  int depth = 0;
  *weight = 0;
  memcpy(allowed_at(own, 0), own->allowed, sizeof(uint64_t) * (size_t)own->words);
  for (int i = 0; i < prover->assumed.count; i++) {
    Lit lit = prover->assumed.items[i];
    int place = prover->system->places[lit_variable(lit)];
    bool is_chosen = false;
    for (int d = 0; d < depth; d++)
      is_chosen |= own->chosen[d] == place;
    if (place < 0 || is_chosen)
      continue;
    int option = own->option_at[place];
    if (prover->system->costs[lit]) {
      bits_drop(allowed_at(own, depth), option);
    } else if (bits_have(allowed_at(own, depth), option)) {
      choose(own, depth++, option);
      *weight += own->weights[option];
    } else {
      return -1;
    }
  }
  return depth;
}

static void search_round(Prover *prover) {
  int64_t weight;
  int depth = assume((Packing *)prover, &weight);
  if (prover_spend(prover, 100))
    visit((Packing *)prover, depth, weight, prover->symmetries, 1);
}

static void search(Prover *prover) {
  Packing *own = (Packing *)prover;
  int64_t weight;
  int depth = assume(own, &weight);
  if (depth < 0)
    return;
  prover_raise(prover, prover->system->total - weight - split_into_cliques(own, depth, INT64_MAX));
  prover_deepen(prover, search_round);
}

static bool open_engine(Engine *engine) {
  prover_open(engine, search);
  make_tables((Packing *)engine);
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
};
