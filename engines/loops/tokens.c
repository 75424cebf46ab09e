// Tokens keep apart the values that exclude each other, before the kernel sees them.
#include "compiler/middle/analyse/valuation.h"
#include "engines/loops/loops.h"

static bool spans_slots(const Problem *problem, Lits lits) {
  int first = -1;
  for (int i = 0; i < lits.count; i++) {
    if (!formula_is_input(problem->formula, lits.items[i]))
      continue;
    int slot = problem->meanings[lit_variable(lits.items[i])].slot;
    if (first >= 0 && slot != first)
      return true;
    first = slot;
  }
  return false;
}

// By literal. The first sets with at most one option each get a token, as long as there are any.
// The kernel tests what they do not, so those that get none only cost time.
static uint64_t *tokens_of_literals(const Problem *problem) {
  const Formula *formula = problem->formula;
  uint64_t *tokens = NEW_ARRAY(formula->arena, uint64_t, 2 * (formula->inputs + 1));
  uint64_t token = BANNED_TOKEN << 1;
  for (int i = 0; i < formula->constraints.count && token; i++) {
    Lits lits = formula->constraints.items[i].lits;
    if (!formula->constraints.items[i].single || !spans_slots(problem, lits))
      continue;
    for (int j = 0; j < lits.count; j++)
      if (formula_is_input(formula, lits.items[j]))
        tokens[lits.items[j]] |= token;
    token <<= 1;
  }
  return tokens;
}

void tokens_deal(const Problem *problem, Level *levels) {
  const uint64_t *tokens = tokens_of_literals(problem);
  for (int slot = 0; slot < problem->model->slots.count; slot++) {
    const Choice *values = loops_values_of(problem, slot);
    levels[slot].tokens = values ? NEW_ARRAY(problem->model->arena, uint64_t, values->count) : NULL;
    for (int value = 0; values && value < values->count; value++)
      levels[slot].tokens[value] = tokens[values->lits[value]];
    level_tabulate_tokens(problem->model->arena, &levels[slot]);
  }
}

// Whether it is small, and reads only its first slot and its last.
static bool is_of_pair(const Term *term, const Term *whole, int *nodes_left) {
  if (term->op == TERM_SLOT)
    return term->value == whole->first_slot || term->value == whole->last_slot;
  bool is = term->op != TERM_WORD && term->op != TERM_CALL && --*nodes_left > 0;
  for (int i = 0; is && i < term->count; i++)
    is = is_of_pair(term->operands[i], whole, nodes_left);
  return is;
}

static bool is_needless(Valuation *valuation, const Level *levels, const Term *test) {
  enum { MOST_NODES = 32, MOST_TRIED = 1024 };
  if (test->first_slot >= test->last_slot || !is_of_pair(test, test, &(int){MOST_NODES}))
    return false;
  const Level *first = &levels[test->first_slot], *last = &levels[test->last_slot];
  bool holds = first->tokens && last->tokens && first->size * last->size <= MOST_TRIED;
  for (int64_t a = 0; holds && a < first->size; a++)
    for (int64_t b = 0; holds && b < last->size; b++) {
      valuation->slots[test->first_slot] = a;
      holds =
          first->tokens[a] & last->tokens[b] || valuation_with(valuation, test, test->last_slot, b);
    }
  return holds;
}

void tokens_drop_tests(const Problem *problem, const Level *levels, TermList *tests) {
  Valuation valuation = valuation_new(problem->model);
  for (int slot = 0; slot < problem->model->slots.count; slot++) {
    int kept = 0;
    for (int i = 0; i < tests[slot].count; i++)
      if (!is_needless(&valuation, levels, tests[slot].items[i]))
        tests[slot].items[kept++] = tests[slot].items[i];
    tests[slot].count = kept;
  }
}
