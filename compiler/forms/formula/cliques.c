// Gathers pairs of options that exclude each other into at-most-one constraints.
#include "compiler/forms/formula/cliques.h"

#include <stdlib.h>
#include <string.h>

#include "base/bits.h"

// The pairs are kept as matrices of bits.
enum { MOST_INPUTS = 1 << 14 };

typedef struct {
  Formula *formula;
  int words;
  uint64_t *rivals; // by option: those that it excludes
  uint64_t *loose;  // by option: the rivals that share no clique with it yet
  uint64_t *common; // to the clique in hand
  int64_t *ranked;
  Lits clique;
} Gathering;

static uint64_t *row_of(const Gathering *gathering, uint64_t *matrix, Lit option) {
  return matrix + (size_t)lit_variable(option) * (size_t)gathering->words;
}

bool is_rivalry(const Formula *formula, const Constraint *constraint) {
  return constraint->some && constraint->lits.count == 2 &&
         formula_is_option(formula, lit_not(constraint->lits.items[0])) &&
         formula_is_option(formula, lit_not(constraint->lits.items[1]));
}

bool is_of_options(const Formula *formula, Lits lits) {
  for (int i = 0; i < lits.count; i++)
    if (!formula_is_option(formula, lits.items[i]))
      return false;
  return lits.count > 0;
}

static void note_clique(Gathering *gathering, Lits clique) {
  uint64_t *members = gathering->common;
  memset(members, 0, sizeof(uint64_t) * (size_t)gathering->words);
  for (int i = 0; i < clique.count; i++)
    bits_add(members, lit_variable(clique.items[i]));
  for (int i = 0; i < clique.count; i++) {
    uint64_t *rivals = row_of(gathering, gathering->rivals, clique.items[i]),
             *loose = row_of(gathering, gathering->loose, clique.items[i]);
    for (int w = 0; w < gathering->words; w++) {
      rivals[w] |= members[w];
      loose[w] &= ~members[w];
    }
    bits_drop(rivals, lit_variable(clique.items[i]));
  }
}

static int compare_ranks(const void *a, const void *b) {
  return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b);
}

// Those with the most rivals among the candidates go first, so that a line beats a triangle.
static int rank_candidates(Gathering *gathering) {
  const uint64_t *common = gathering->common;
  int count = 0;
  for (int word = 0; word < gathering->words; word++)
    for (uint64_t bits = common[word]; bits; bits &= bits - 1) {
      Lit option = lit_of(64 * word + __builtin_ctzll(bits));
      const uint64_t *rivals = row_of(gathering, gathering->rivals, option);
      int64_t degree = 0;
      for (int w = 0; w < gathering->words; w++)
        degree += __builtin_popcountll(rivals[w] & common[w]);
      gathering->ranked[count++] = (MOST_INPUTS - degree) << 32 | option;
    }
  qsort(gathering->ranked, (size_t)count, sizeof(int64_t), compare_ranks);
  return count;
}

static void join(Gathering *gathering, Lit option) {
  const uint64_t *rivals = row_of(gathering, gathering->rivals, option);
  for (int w = 0; w < gathering->words; w++)
    gathering->common[w] &= rivals[w];
  PUSH(gathering->formula->arena, gathering->clique, option);
}

// Returns whether the pair grew at all.
static bool grow_clique(Gathering *gathering, Lit a, Lit b) {
  memset(gathering->common, 0xff, sizeof(uint64_t) * (size_t)gathering->words);
  gathering->clique.count = 0;
  join(gathering, a);
  join(gathering, b);
  for (int i = 0, count = rank_candidates(gathering); i < count; i++)
    if (bits_have(gathering->common, lit_variable((Lit)gathering->ranked[i])))
      join(gathering, (Lit)gathering->ranked[i]);
  if (gathering->clique.count == 2)
    return false;
  note_clique(gathering, gathering->clique);
  formula_single(gathering->formula, gathering->clique);
  return true;
}

static bool is_clique(const Gathering *gathering, Lits options) {
  for (int i = 0; i < options.count; i++)
    for (int j = 0; j < i; j++)
      if (!bits_have(row_of(gathering, gathering->rivals, options.items[i]),
                     lit_variable(options.items[j])))
        return false;
  return true;
}

// The cliques that the rules state come first, and clauses whose options all exclude each other.
static void note_given(Gathering *gathering, Ints pairs) {
  Formula *formula = gathering->formula;
  for (int i = 0; i < pairs.count; i++) {
    const Lit *pair = formula->constraints.items[pairs.items[i]].lits.items;
    for (int side = 0; side < 2; side++) {
      bits_add(row_of(gathering, gathering->rivals, pair[side]), lit_variable(pair[!side]));
      bits_add(row_of(gathering, gathering->loose, pair[side]), lit_variable(pair[!side]));
    }
  }
  for (int stated = 1; stated >= 0; stated--)
    for (int i = 0; i < formula->constraints.count; i++) {
      Constraint *constraint = &formula->constraints.items[i];
      if (constraint->single == stated && (constraint->some || stated) &&
          is_of_options(formula, constraint->lits) &&
          (stated || is_clique(gathering, constraint->lits))) {
        constraint->single = true;
        note_clique(gathering, constraint->lits);
      }
    }
}

int gather_cliques(Formula *formula) {
  Arena scratch = {.budget = formula->arena->budget};
  Ints pairs = {0};
  for (int i = 0; i < formula->constraints.count && formula->inputs < MOST_INPUTS; i++)
    if (is_rivalry(formula, &formula->constraints.items[i]))
      PUSH(&scratch, pairs, i);
  if (pairs.count == 0)
    return 0;
  int words = formula->inputs / 64 + 1, made = 0;
  Gathering gathering = {.formula = formula,
                         .words = words,
                         .rivals = NEW_ARRAY(&scratch, uint64_t, (formula->inputs + 1) * words),
                         .loose = NEW_ARRAY(&scratch, uint64_t, (formula->inputs + 1) * words),
                         .common = NEW_ARRAY(&scratch, uint64_t, words),
                         .ranked = NEW_ARRAY(&scratch, int64_t, formula->inputs + 1)};
  note_given(&gathering, pairs);
  for (int i = 0; i < pairs.count && !(i % 1024 == 0 && budget_spent(scratch.budget)); i++) {
    const Lit *pair = formula->constraints.items[pairs.items[i]].lits.items;
    bool is_loose = bits_have(row_of(&gathering, gathering.loose, pair[0]), lit_variable(pair[1])),
         grew = is_loose && grow_clique(&gathering, lit_not(pair[0]), lit_not(pair[1]));
    formula->constraints.items[pairs.items[i]].some = is_loose && !grew;
    made += grew;
  }
  arena_free(&scratch);
  return made;
}
