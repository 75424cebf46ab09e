// Tabulates the rules for forward checking.
#include "base/bits.h"
#include "engines/forward/claims.h"
#include "runtime/machine/words.h"

// Of two unknowns, as the first sees them. The tables for one unknown alone are at (it, it).
typedef struct {
  uint64_t *allowed;
  LIST(ClaimToken *) layers; // a pair of values needs one for each token that it claims
} Couple;

typedef struct {
  Grounder *grounder;
  Arena *arena;
  int count, words;
  ForwardUnknown *unknowns;
  uint64_t *start;
  Couple *couples;
} Tabling;

static Couple *couple_of(const Tabling *tabling, int own, int other) {
  return &tabling->couples[own * tabling->count + other];
}

static void fill_set(uint64_t *set, int size) {
  for (int first = 0; first < size; first += 64)
    set[first / 64] = low_bits(size - first);
}

static uint64_t *full_sets(const Tabling *tabling, int count, int size) {
  uint64_t *sets = NEW_ARRAY(tabling->arena, uint64_t, count * tabling->words);
  for (int i = 0; i < count; i++)
    fill_set(sets + i * tabling->words, size);
  return sets;
}

static void forbid(const Tabling *tabling, int own, int value, int other, int other_value) {
  Couple *couple = couple_of(tabling, own, other);
  if (own != other && !couple->allowed)
    couple->allowed =
        full_sets(tabling, tabling->unknowns[own].size, tabling->unknowns[other].size);
  uint64_t *set = own == other ? tabling->start + own * tabling->words
                               : couple->allowed + value * tabling->words;
  bits_drop(set, other_value);
}

// How many values the term's last unknown has, if that is not its first.
static int second_size(const Tabling *tabling, const Term *term) {
  return term->first_slot == term->last_slot ? 1 : tabling->unknowns[term->last_slot].size;
}

static void tabulate_rule(const Tabling *tabling, Term *rule) {
  int x = rule->first_slot, y = rule->last_slot;
  for (int a = 0; a < tabling->unknowns[x].size; a++)
    for (int b = 0; b < second_size(tabling, rule); b++)
      if (!ground_evaluate(tabling->grounder, rule, a, b)) {
        forbid(tabling, y, b, x, a);
        if (x != y)
          forbid(tabling, x, a, y, b);
      }
}

static void put_token(const Tabling *tabling, int own, int value, int other, int other_value,
                      int token) {
  Couple *couple = couple_of(tabling, own, other);
  int size = tabling->unknowns[own].size, place = other_value * size + value, layer = 0;
  while (layer < couple->layers.count && couple->layers.items[layer][place])
    layer++;
  if (layer == couple->layers.count)
    PUSH(tabling->arena, couple->layers,
         NEW_ARRAY(tabling->arena, ClaimToken,
                   size * (own == other ? 1 : tabling->unknowns[other].size)));
  couple->layers.items[layer][place] = (ClaimToken)token;
}

// The first of its claims whose value is no less.
static const ValueClaim *find_claim(const Claimant *claimant, int64_t value) {
  int low = 0;
  for (int high = claimant->claims.count; low < high;) {
    int middle = (low + high) / 2;
    if (claimant->claims.items[middle].value < value)
      low = middle + 1;
    else
      high = middle;
  }
  return claimant->claims.items + low;
}

static void tabulate_claimant(const Tabling *tabling, const Claimant *claimant) {
  const ValueClaim *end = claimant->claims.items + claimant->claims.count;
  int x = claimant->term->first_slot, y = claimant->term->last_slot;
  for (int a = 0; a < tabling->unknowns[x].size && !budget_spent(tabling->grounder->budget); a++)
    for (int b = 0; b < second_size(tabling, claimant->term); b++) {
      int64_t value = ground_evaluate(tabling->grounder, claimant->term, a, b);
      for (const ValueClaim *claim = find_claim(claimant, value);
           claim < end && claim->value == value; claim++) {
        put_token(tabling, x, a, y, b, claim->token);
        if (x != y)
          put_token(tabling, y, b, x, a, claim->token);
      }
    }
}

static bool is_tight(const Tabling *tabling, int own, int other) {
  const uint64_t *allowed = couple_of(tabling, own, other)->allowed;
  int size = tabling->unknowns[own].size, count = 0;
  for (int i = 0; i < size * tabling->words; i++)
    count += __builtin_popcountll(allowed[i]);
  return 3 * count <= 2 * size * tabling->unknowns[other].size;
}

static void gather_tables(const Tabling *tabling, int own) {
  LIST(ClaimTable) claims = {0};
  LIST(PairTable) pairs = {0};
  for (int other = 0; other < tabling->count; other++) {
    const Couple *couple = couple_of(tabling, own, other);
    for (int i = 0; i < couple->layers.count; i++)
      PUSH(tabling->arena, claims, (ClaimTable){other, couple->layers.items[i]});
    if (couple->allowed)
      PUSH(tabling->arena, pairs,
           (PairTable){other, is_tight(tabling, own, other), couple->allowed});
  }
  ForwardUnknown *unknown = &tabling->unknowns[own];
  *unknown = (ForwardUnknown){unknown->size, claims.count, pairs.count,
                              unknown->lits, claims.items, pairs.items};
}

static ForwardSum tabulate_sum(const Tabling *tabling, const SumRule *rule) {
  LIST(ForwardAddend) addends = {0};
  for (int unknown = 0; unknown < tabling->count; unknown++) {
    int size = tabling->unknowns[unknown].size;
    int64_t *weights = NULL;
    for (const Summand *summand = rule->summands.items;
         summand < rule->summands.items + rule->summands.count; summand++)
      for (int value = 0; summand->term->first_slot == unknown && value < size; value++) {
        weights = weights ? weights : NEW_ARRAY(tabling->arena, int64_t, size);
        weights[value] +=
            summand->scale * ground_evaluate(tabling->grounder, summand->term, value, 0);
      }
    if (weights)
      PUSH(tabling->arena, addends, (ForwardAddend){unknown, weights});
  }
  return (ForwardSum){addends.count, addends.items, rule->constant, rule->least, rule->most};
}

static Tabling begin(const Problem *problem) {
  static const Lit always[] = {LIT_TRUE};
  Arena *arena = problem->model->arena;
  int count = problem->model->slots.count;
  Tabling tabling = {problem->grounder, arena, count,
                     .unknowns = NEW_ARRAY(arena, ForwardUnknown, count),
                     .couples = NEW_ARRAY(arena, Couple, count * count)};
  for (int i = 0; i < count; i++) {
    const Linear *slot = &problem->grounder->slots[i];
    Choice choice = slot->choices.count ? slot->choices.items[0] : (Choice){1, always, NULL};
    tabling.unknowns[i] = (ForwardUnknown){.size = choice.count, .lits = choice.lits};
    tabling.words = choice.count > 64 * tabling.words ? (choice.count + 63) / 64 : tabling.words;
  }
  tabling.start = NEW_ARRAY(arena, uint64_t, count * tabling.words);
  for (int i = 0; i < count; i++)
    fill_set(tabling.start + i * tabling.words, tabling.unknowns[i].size);
  return tabling;
}

const ForwardTables *forward_tables_build(const Problem *problem, const Claims *claims) {
  Tabling tabling = begin(problem);
  Arena *arena = tabling.arena;
  Budget *budget = problem->model->arena->budget;
  for (int i = 0; i < claims->pairs.count && !budget_spent(budget); i++)
    tabulate_rule(&tabling, claims->pairs.items[i]);
  for (int i = 0; i < claims->claimants.count; i++)
    tabulate_claimant(&tabling, &claims->claimants.items[i]);
  for (int i = 0; i < tabling.count; i++)
    gather_tables(&tabling, i);
  ForwardSum *sums = NEW_ARRAY(arena, ForwardSum, claims->sums.count);
  for (int i = 0; i < claims->sums.count && !budget_spent(budget); i++)
    sums[i] = tabulate_sum(&tabling, &claims->sums.items[i]);
  int *unknown_of = NEW_ARRAY(arena, int, problem->formula->inputs + 1);
  for (int input = 1; input <= problem->formula->inputs; input++)
    unknown_of[input] = problem->meanings[input].slot;
  ForwardTables tables = {.count = tabling.count,
                          .words = tabling.words,
                          .tokens = claims->tokens,
                          .needed_count = claims->needed.count,
                          .sum_count = claims->sums.count,
                          .unknowns = tabling.unknowns,
                          .start = tabling.start,
                          .unknown_of = unknown_of,
                          .needed = claims->needed.items,
                          .sums = sums,
                          .has_aim = claims->has_aim};
  return budget->stop ? NULL : arena_copy(arena, &tables, sizeof tables);
}
