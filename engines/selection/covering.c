// The fewest options that cover every item, where some may exclude each other.
//
// It branches on the uncovered item with the fewest options left. Two bounds prune it: what the
// best few options would cover if they did not overlap, and items that share no option. They are
// weaker than a linear relaxation, but take a few operations on bit sets.
#include <limits.h>
#include <string.h>

#include "engines/selection/selection.h"

enum { MOST_ITEMS = 1 << 14 };

// The options keep the numbers of the priced literals.
typedef struct {
  Selection selection;
  int item_words;
  uint64_t *items_of;   // by option
  uint64_t *options_of; // by item
  uint64_t *uncovered;  // by depth
  uint64_t *used;
  int *gains;     // by option: the uncovered items that it has
  int *with_gain; // how many options have each; all 0 between uses
} Covering;

static Offer offer(Task *task, bool is_forced) {
  (void)is_forced;
  const Inequalities *system = prover_direct_system(task);
  bool suits = system && system->total == system->priced.count && system->total <= MOST_SELECTED;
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

static void make_tables(Covering *own) {
  const Inequalities *system = own->selection.prover.system;
  Arena *arena = &own->selection.prover.arena;
  int options = own->selection.options, words = own->selection.words, items = 0;
  for (int r = 0; r < system->rows.count; r++)
    items += inequalities_kind(system, &system->rows.items[r]) == ROW_OF_PRICED;
  own->item_words = bits_words(items);
  own->items_of = NEW_ARRAY(arena, uint64_t, options * own->item_words);
  own->options_of = NEW_ARRAY(arena, uint64_t, items * words);
  own->uncovered = NEW_ARRAY(arena, uint64_t, (options + 1) * own->item_words);
  own->used = NEW_ARRAY(arena, uint64_t, words);
  own->gains = NEW_ARRAY(arena, int, options);
  own->with_gain = NEW_ARRAY(arena, int, items + 1);
  for (int r = 0, item = 0; r < system->rows.count; r++) {
    const Inequality *row = &system->rows.items[r];
    if (inequalities_kind(system, row) != ROW_OF_PRICED)
      continue;
    for (int i = 0; i < row->count; i++) {
      int option = system->places[lit_variable(row->lits[i])];
      bits_add(own->items_of + option * own->item_words, item);
      bits_add(own->options_of + item * words, option);
    }
    bits_add(own->uncovered, item++);
  }
}

static uint64_t *uncovered_at(const Covering *own, int depth) {
  return own->uncovered + depth * own->item_words;
}

// Takes away the items of the option that led to this depth.
static void cover(Covering *own, int depth) {
  bits_subtract(uncovered_at(own, depth), uncovered_at(own, depth - 1),
                own->items_of + own->selection.chosen[depth - 1] * own->item_words,
                own->item_words);
}

// The last option must have every item that is left.
static void finish(Covering *own, int depth) {
  uint64_t *allowed = selection_allowed(&own->selection, depth), work = 0;
  const uint64_t *uncovered = uncovered_at(own, depth);
  for (int part = 0; part < own->selection.words; part++) {
    uint64_t common = allowed[part];
    for (int w = 0; w < own->item_words && common; w++)
      for (uint64_t bits = uncovered[w]; bits && common; bits &= bits - 1, work += 2)
        common &= own->options_of[bits_first(w, bits) * own->selection.words + part];
    if (common) {
      own->selection.chosen[depth] = bits_first(part, common);
      prover_answer(&own->selection.prover, own->selection.chosen, depth + 1, false);
      break;
    }
  }
  own->selection.prover.base.traversal.work += work;
}

// Returns the greatest.
static inline __attribute__((always_inline)) int find_gains(Covering *own, int depth, int words) {
  const uint64_t *allowed = selection_allowed(&own->selection, depth),
                 *uncovered = uncovered_at(own, depth);
  int greatest = 0, count = 0;
  for (int w = 0; w < own->selection.words; w++)
    for (uint64_t bits = allowed[w]; bits; bits &= bits - 1, count++) {
      int option = bits_first(w, bits),
          gain = bits_count_common(own->items_of + option * words, uncovered, words);
      own->gains[option] = gain;
      own->with_gain[gain]++;
      greatest = gain > greatest ? gain : greatest;
    }
  own->selection.prover.base.traversal.work += (uint64_t)(count * (3 + words / 2));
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
  uint64_t *allowed = selection_allowed(&own->selection, depth);
  for (int w = 0; w < own->selection.words; w++) {
    uint64_t weak = 0;
    for (uint64_t bits = allowed[w]; bits; bits &= bits - 1)
      weak |= own->gains[bits_first(w, bits)] < least ? bits & -bits : 0;
    allowed[w] ^= weak;
  }
  return true;
}

// Returns -1 if an item has no option, or more than `spare` items share none.
static int hardest_item(Covering *own, int depth, int spare) {
  uint64_t *allowed = selection_allowed(&own->selection, depth), *used = own->used;
  const uint64_t *uncovered = uncovered_at(own, depth);
  int words = own->selection.words, hardest = -1, fewest = INT_MAX;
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
      own->selection.prover.base.traversal.work += (uint64_t)(3 + words);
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

// The option that covers most is tried first, and of several the earliest.
static void push_branches(Covering *own, int depth, int item) {
  Selection *selection = &own->selection;
  const uint64_t *options = own->options_of + item * selection->words;
  for (int w = 0, first = selection->branches.count; w < selection->words; w++)
    for (uint64_t bits = options[w] & selection_allowed(selection, depth)[w]; bits;
         bits &= bits - 1) {
      Branch branch = {.option = bits_first(w, bits), .cost = INT64_MIN};
      int place = selection->branches.count;
      selection_push(selection, branch);
      Branch *branches = selection->branches.items;
      for (; place > first && own->gains[branches[place - 1].option] >= own->gains[branch.option];
           place--)
        branches[place] = branches[place - 1];
      branches[place] = branch;
    }
}

static void expand(Selection *selection, int depth, int64_t weight) {
  Covering *own = (Covering *)selection;
  if (depth)
    cover(own, depth);
  const uint64_t *uncovered = uncovered_at(own, depth);
  int spare = (int)(selection->prover.most - weight), left = bits_count(uncovered, own->item_words);
  if (left == 0 && spare >= 0) {
    prover_answer(&selection->prover, selection->chosen, depth, false);
  } else if (spare == 1) {
    finish(own, depth);
  } else if (spare > 1 && drop_weak_options(own, depth, spare, left)) {
    int item = hardest_item(own, depth, spare);
    if (item >= 0)
      push_branches(own, depth, item);
  }
}

static bool keeps_symmetries(const Selection *selection, int depth) {
  return selection->prover.most - depth > 3;
}

static void search_round(Prover *prover) {
  Covering *own = (Covering *)prover;
  int64_t weight;
  int depth = selection_assume(&own->selection, &weight);
  for (int d = 1; d < depth; d++)
    cover(own, d);
  if (depth >= 0)
    selection_search_below(&own->selection, depth, weight);
}

static void search(Prover *prover) { prover_deepen(prover, search_round); }

static bool open_engine(Engine *engine) {
  static const SelectionRule RULE = {
      .work_of_a_branch = 15, .expand = expand, .keeps_symmetries = keeps_symmetries};
  selection_open(engine, search, &RULE);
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
    .core = "selection",
};
