// The fewest options that cover every item, where some may exclude each other.
//
// It branches on the uncovered item with the fewest options left. Two bounds prune it: what the
// best few options would cover if they did not overlap, and items that share no option. They are
// weaker than a linear relaxation, but take a few operations on bit sets.
#include <limits.h>
#include <string.h>

#include "runtime/formula/bits.h"
#include "solve/arrangements/prover.h"

enum { MOST_OPTIONS = 1 << 12, MOST_ITEMS = 1 << 14 };

// The options are the places of the priced literals.
typedef struct {
  Prover prover;
  int options, items, option_words, item_words;
  uint64_t *items_of, *rivals_of; // by option
  uint64_t *options_of;           // by item
  uint64_t *allowed, *uncovered;  // by depth
  uint64_t *used;
  int *chosen;    // by depth
  int *gains;     // by option: the uncovered items that it has
  int *with_gain; // how many options have each; all 0 between uses
  Ints branches;  // of all the nodes on the path
} Covering;

static Offer offer(Task *task, bool is_forced) {
  (void)is_forced;
  const Inequalities *system = prover_direct_system(task);
  bool suits = system && system->total == system->priced.count && system->total <= MOST_OPTIONS;
  int items = 0, wide = 0;
  for (int r = 0; suits && r < system->rows.count; r++) {
    const Inequality *row = &system->rows.items[r];
    RowKind kind = inequalities_kind(system, row);
    suits =
        kind == ROW_OF_PRICED ? row->need == 1 : kind == ROW_OF_FREE && row->need >= row->count - 1;
    items += kind == ROW_OF_PRICED;
    wide += kind == ROW_OF_PRICED && row->count > 2;
  }
  return prover_offer(suits && items <= MOST_ITEMS && (wide || is_forced) ? ROLE_SPECIALIST
                                                                          : ROLE_UNSUITED,
                      system);
}

static void add_row(Covering *own, const Inequality *row) {
  const Inequalities *system = own->prover.system;
  bool is_item = inequalities_kind(system, row) == ROW_OF_PRICED;
  for (int i = 0; i < row->count; i++) {
    int option = system->places[lit_variable(row->lits[i])];
    if (is_item) {
      bits_add(own->items_of + option * own->item_words, own->items);
      bits_add(own->options_of + own->items * own->option_words, option);
    } else if (row->need == row->count) {
      bits_drop(own->allowed, option);
    }
    for (int j = 0; j < row->count && !is_item; j++)
      bits_add(own->rivals_of + option * own->option_words,
               system->places[lit_variable(row->lits[j])]);
  }
  if (is_item)
    bits_add(own->uncovered, own->items++);
}

// Level 0 of the sets is kept as it is at the start.
static void make_tables(Covering *own) {
  const Inequalities *system = own->prover.system;
  Arena *arena = &own->prover.arena;
  int options = own->options = system->priced.count, items = own->items = 0;
  for (int r = 0; r < system->rows.count; r++)
    items += inequalities_kind(system, &system->rows.items[r]) == ROW_OF_PRICED;
  own->option_words = bits_words(options);
  own->item_words = bits_words(items);
  own->items_of = NEW_ARRAY(arena, uint64_t, options * own->item_words);
  own->rivals_of = NEW_ARRAY(arena, uint64_t, options * own->option_words);
  own->options_of = NEW_ARRAY(arena, uint64_t, items * own->option_words);
  own->allowed = NEW_ARRAY(arena, uint64_t, (options + 2) * own->option_words);
  own->uncovered = NEW_ARRAY(arena, uint64_t, (options + 2) * own->item_words);
  own->used = NEW_ARRAY(arena, uint64_t, own->option_words);
  own->chosen = NEW_ARRAY(arena, int, options + 1);
  own->gains = NEW_ARRAY(arena, int, options);
  own->with_gain = NEW_ARRAY(arena, int, items + 1);
  for (int option = 0; option < options; option++) {
    bits_add(own->allowed, option);
    bits_add(own->rivals_of + option * own->option_words, option);
  }
  for (int r = 0; r < system->rows.count; r++)
    add_row(own, &system->rows.items[r]);
}

static uint64_t *allowed_at(const Covering *own, int depth) {
  return own->allowed + (depth + 1) * own->option_words;
}

static uint64_t *uncovered_at(const Covering *own, int depth) {
  return own->uncovered + (depth + 1) * own->item_words;
}

static void choose(Covering *own, int depth, int option) {
  own->chosen[depth] = option;
  bits_subtract(uncovered_at(own, depth + 1), uncovered_at(own, depth),
                own->items_of + option * own->item_words, own->item_words);
  bits_subtract(allowed_at(own, depth + 1), allowed_at(own, depth),
                own->rivals_of + option * own->option_words, own->option_words);
}

// The last option must have every item that is left.
static void finish(Covering *own, int depth) {
  uint64_t *allowed = allowed_at(own, depth), work = 0;
  const uint64_t *uncovered = uncovered_at(own, depth);
  for (int part = 0; part < own->option_words; part++) {
    uint64_t common = allowed[part];
    for (int w = 0; w < own->item_words && common; w++)
      for (uint64_t bits = uncovered[w]; bits && common; bits &= bits - 1, work += 2)
        common &= own->options_of[bits_first(w, bits) * own->option_words + part];
    if (common) {
      own->chosen[depth] = bits_first(part, common);
      prover_answer(&own->prover, own->chosen, depth + 1, false);
      break;
    }
  }
  own->prover.base.traversal.work += work;
}

// Returns the greatest.
static inline __attribute__((always_inline)) int find_gains(Covering *own, int depth, int words) {
  const uint64_t *allowed = allowed_at(own, depth), *uncovered = uncovered_at(own, depth);
  int greatest = 0, count = 0;
  for (int w = 0; w < own->option_words; w++)
    for (uint64_t bits = allowed[w]; bits; bits &= bits - 1, count++) {
      int option = bits_first(w, bits),
          gain = bits_count_common(own->items_of + option * words, uncovered, words);
      own->gains[option] = gain;
      own->with_gain[gain]++;
      greatest = gain > greatest ? gain : greatest;
    }
  own->prover.base.traversal.work += (uint64_t)(count * (3 + words / 2));
  return greatest;
}

// Drops the options that cover too little to be one of `spare`. Returns false if all do.
static bool drop_weak_options(Covering *own, int depth, int spare, int left) {
  int words = own->item_words, least = 0;
  int greatest = words == 1   ? find_gains(own, depth, 1)
                 : words == 2 ? find_gains(own, depth, 2)
                 : words == 3 ? find_gains(own, depth, 3)
                              : find_gains(own, depth, words);
  for (int gain = greatest; gain >= 0; own->with_gain[gain--] = 0) {
    int taken = own->with_gain[gain] < spare ? own->with_gain[gain] : spare;
    left -= taken * gain;
    spare -= taken;
    least = taken && !spare ? gain : least;
  }
  if (left > 0)
    return false;
  least = least + left > 1 ? least + left : 1;
  uint64_t *allowed = allowed_at(own, depth);
  for (int w = 0; w < own->option_words; w++) {
    uint64_t weak = 0;
    for (uint64_t bits = allowed[w]; bits; bits &= bits - 1)
      weak |= own->gains[bits_first(w, bits)] < least ? bits & -bits : 0;
    allowed[w] ^= weak;
  }
  return true;
}

// Returns -1 if an item has no option, or more than `spare` items share none.
static int hardest_item(Covering *own, int depth, int spare) {
  uint64_t *allowed = allowed_at(own, depth), *used = own->used;
  const uint64_t *uncovered = uncovered_at(own, depth);
  int words = own->option_words, hardest = -1, fewest = INT_MAX;
  memset(used, 0, sizeof *used * (size_t)words);
  for (int w = 0; w < own->item_words; w++)
    for (uint64_t bits = uncovered[w]; bits; bits &= bits - 1) {
      const uint64_t *options = own->options_of + bits_first(w, bits) * words;
      int count = 0;
      uint64_t shared = 0;
      for (int i = 0; i < words; i++) {
        count += __builtin_popcountll(options[i] & allowed[i]);
        shared |= options[i] & used[i];
      }
      own->prover.base.traversal.work += (uint64_t)(3 + words);
      if (!count || (!shared && --spare < 0))
        return -1;
      for (int i = 0; i < words && !shared; i++)
        used[i] |= options[i] & allowed[i];
      hardest = count < fewest ? bits_first(w, bits) : hardest;
      fewest = count < fewest ? count : fewest;
    }
  for (int i = 0; i < words && spare == 0; i++)
    allowed[i] &= used[i];
  return hardest;
}

// Pushes the item's options, those that cover most first.
static void push_branches(Covering *own, int depth, int item) {
  const uint64_t *options = own->options_of + item * own->option_words;
  for (int w = 0, first = own->branches.count; w < own->option_words; w++)
    for (uint64_t bits = options[w] & allowed_at(own, depth)[w]; bits; bits &= bits - 1) {
      int option = bits_first(w, bits), place = own->branches.count;
      PUSH(own->prover.base.task->portfolio.arena, own->branches, option);
      int *branches = own->branches.items;
      for (; place > first && own->gains[branches[place - 1]] < own->gains[option]; place--)
        branches[place] = branches[place - 1];
      branches[place] = option;
    }
}

static void visit(Covering *own, int depth, Permutations group, double part);

static void try_option(Covering *own, int depth, int option, Permutations group, double part) {
  Prover *prover = &own->prover;
  choose(own, depth, option);
  bits_drop(allowed_at(own, depth), option);
  if (!group.count) {
    visit(own, depth + 1, group, part);
    return;
  }
  ArenaMark mark = arena_mark(&prover->arena);
  int input = lit_variable(prover->system->priced.items[option]);
  Ints orbit = prover_orbit(prover, group, input);
  for (int i = 0; i < orbit.count; i++)
    bits_drop(allowed_at(own, depth), prover->system->places[orbit.items[i]]);
  bool is_worth_it = prover->most - depth > 3;
  visit(own, depth + 1, is_worth_it ? prover_stabiliser(prover, group, input) : (Permutations){0},
        part);
  arena_release(&prover->arena, mark);
}

// The first branches are the largest, since the later ones do without their options.
static void branch(Covering *own, int depth, int item, Permutations group, double part) {
  int first = own->branches.count;
  push_branches(own, depth, item);
  int end = own->branches.count;
  double done = own->prover.done;
  for (int i = first; i < end && prover_spend(&own->prover, 15); i++) {
    double own_part = part * 2 / (end - i + 1);
    own->prover.done = done;
    if (bits_have(allowed_at(own, depth), own->branches.items[i]))
      try_option(own, depth, own->branches.items[i], group, own_part);
    done += own_part;
    part -= own_part;
  }
  own->branches.count = first;
}

static void visit(Covering *own, int depth, Permutations group, double part) {
  const uint64_t *uncovered = uncovered_at(own, depth);
  int spare = (int)own->prover.most - depth,
      left = bits_count_common(uncovered, uncovered, own->item_words);
  own->prover.base.traversal.nodes++;
  if (left == 0 && spare >= 0) {
    prover_answer(&own->prover, own->chosen, depth, false);
  } else if (spare == 1) {
    finish(own, depth);
  } else if (spare > 1 && drop_weak_options(own, depth, spare, left)) {
    int item = hardest_item(own, depth, spare);
    if (item >= 0)
      branch(own, depth, item, group, part);
  }
}

// An assumed literal of no cost is in no row, and may be ignored.
static void search_round(Prover *prover) {
  Covering *own = (Covering *)prover;
  int depth = 0;
  memcpy(allowed_at(own, 0), own->allowed, sizeof(uint64_t) * (size_t)own->option_words);
  memcpy(uncovered_at(own, 0), own->uncovered, sizeof(uint64_t) * (size_t)own->item_words);
  for (int i = 0; i < prover->assumed.count; i++) {
    Lit lit = prover->assumed.items[i];
    int option = prover->system->places[lit_variable(lit)];
    bool is_chosen = false;
    for (int d = 0; d < depth; d++)
      is_chosen |= own->chosen[d] == option;
    if (option < 0 || is_chosen)
      continue;
    if (!prover->system->costs[lit])
      bits_drop(allowed_at(own, depth), option);
    else if (bits_have(allowed_at(own, depth), option))
      choose(own, depth++, option);
    else
      return;
  }
  if (prover_spend(prover, 100))
    visit(own, depth, prover->symmetries, 1);
}

static void search(Prover *prover) { prover_deepen(prover, search_round); }

static bool open_engine(Engine *engine) {
  prover_open(engine, search);
  make_tables((Covering *)engine);
  return true;
}

const EngineType covering_engine = {
    "covering",
    "the fewest options that cover all, by the item with the fewest options",
    FORM_FORMULA,
    sizeof(Covering),
    offer,
    open_engine,
    prover_close,
    formula_engine_run,
    .splitter = &FORMULA_SPLITTER,
    .methods = &PROVER_METHODS,
};
