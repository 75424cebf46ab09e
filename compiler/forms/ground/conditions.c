// Grounds conditions: as a literal, or as constraints where a rule requires them.
#include "compiler/forms/ground/grounder.h"

// The literals of a choice that give it a value, or the others if those are fewer.
static Lit has_value(Grounder *grounder, const Choice *choice, int64_t value) {
  Lits sides[2] = {0};
  for (int i = 0; i < choice->count; i++)
    PUSH(grounder->arena, sides[choice->values[i] == value], choice->lits[i]);
  return sides[1].count <= sides[0].count ? formula_any(grounder->formula, sides[1])
                                          : lit_not(formula_any(grounder->formula, sides[0]));
}

static Lit total_is(Formula *formula, Total total, int64_t value) {
  return formula_and(formula, formula_total_at_least(formula, total, value),
                     lit_not(formula_total_at_least(formula, total, value + 1)));
}

static Lit is_value(Grounder *grounder, Term *term, int64_t value) {
  enum { FEW_PAIRS = 256 };
  const Linear *form = ground_linear(grounder, term);
  const Choice *parts = form->choices.items;
  if (form->choices.count == 1)
    return has_value(grounder, parts, value - form->constant);
  if (form->choices.count == 2 && parts[0].count * (int64_t)parts[1].count <= FEW_PAIRS)
    return has_value(grounder, ground_choice(grounder, term), value);
  return total_is(grounder->formula, ground_total(grounder, term), value);
}

static Lit are_equal(Grounder *grounder, Term *a, Term *b) {
  Formula *formula = grounder->formula;
  if (term_is_const(b))
    return is_value(grounder, a, b->value);
  if (ground_linear(grounder, a)->choices.count > 1 ||
      ground_linear(grounder, b)->choices.count > 1)
    return total_is(formula, ground_difference(grounder, a, b), 0);
  const Choice *x = ground_choice(grounder, a), *y = ground_choice(grounder, b);
  Lits both = {0};
  for (int i = 0, j = 0; i < x->count && j < y->count;) {
    int64_t left = x->values[i], right = y->values[j];
    if (left == right)
      PUSH(grounder->arena, both, formula_and(formula, x->lits[i], y->lits[j]));
    i += left <= right;
    j += right <= left;
  }
  return formula_any(formula, both);
}

static Lit is_less(Grounder *grounder, Term *a, Term *b) {
  return lit_not(
      term_is_const(b)
          ? formula_total_at_least(grounder->formula, ground_total(grounder, a), b->value)
          : formula_total_at_least(grounder->formula, ground_difference(grounder, a, b), 0));
}

static Lit conjunction(Grounder *grounder, const Term *term) {
  Lit *parts = NEW_ARRAY(grounder->arena, Lit, term->count);
  for (int i = 0; i < term->count; i++)
    parts[i] = ground_truth(grounder, term->operands[i]);
  return formula_all(grounder->formula, (Lits){parts, term->count, 0});
}

static Lit truth_by_op(Grounder *grounder, Term *term) {
  Choice slots[2];
  if (term->first_slot == term->last_slot && ground_is_narrow(grounder, term, slots))
    return is_value(grounder, term, 1);
  switch (term->op) {
  case TERM_AND: return conjunction(grounder, term);
  case TERM_EQUAL: return are_equal(grounder, term->operands[0], term->operands[1]);
  case TERM_LESS: return is_less(grounder, term->operands[0], term->operands[1]);
  case TERM_RUNS: return ground_runs(grounder, term);
  case TERM_NETWORK: return ground_connected(grounder, term);
  case TERM_JOINED: return ground_joined(grounder, term);
  default: return is_value(grounder, term, 1);
  }
}

// NO_LIT unless the term is a slot of two values, or says what value a slot has.
static Lit as_input(const Grounder *grounder, const Term *term) {
  if (term->op == TERM_SLOT)
    return grounder_value_literal(grounder, (int)term->value, 1);
  if (term->op != TERM_EQUAL || term->operands[0]->op != TERM_SLOT ||
      !term_is_const(term->operands[1]))
    return NO_LIT;
  return grounder_value_literal(grounder, term->last_slot, term->operands[1]->value);
}

Lit ground_truth(Grounder *grounder, Term *term) {
  if (term_is_const(term))
    return term->value ? LIT_TRUE : LIT_FALSE;
  if (term->op == TERM_NOT)
    return lit_not(ground_truth(grounder, term->operands[0]));
  TermNote *note = grounder_note(grounder, term);
  if (!note->truth && grounder_spend(grounder, 1 + term->count)) {
    Lit lit = as_input(grounder, term);
    lit = lit != NO_LIT ? lit : truth_by_op(grounder, term);
    note->truth = grounder->stuck ? 0 : lit + 1;
  }
  return grounder->stuck ? LIT_TRUE : note->truth - 1;
}

static bool is_long_count(Grounder *grounder, Term *term) {
  enum { FEWEST = 4, MOST = 512 };
  if (term->op != TERM_ADD || term->count < FEWEST || term->high - MOST > term->low)
    return false;
  int number = ground_total(grounder, term).sum;
  const Sum *sum = &grounder->formula->sums.items[number];
  return sum->choices.count >= FEWEST && sum->most == sum->choices.count;
}

// a + gap <= b, threshold by threshold. One sum of both would hide what each count can be.
static void require_no_more(Grounder *grounder, Term *a, int gap, Term *b) {
  Formula *formula = grounder->formula;
  Total x = ground_total(grounder, a), y = ground_total(grounder, b);
  for (int64_t value = a->low; value <= a->high && !grounder->stuck; value++)
    formula_some(formula, LITS(lit_not(formula_total_at_least(formula, x, value)),
                               formula_total_at_least(formula, y, value + gap)));
}

// Returns false unless the rule compares two counts.
static bool require_counts(Grounder *grounder, Term *rule) {
  Term *test = rule->op == TERM_NOT ? rule->operands[0] : rule;
  if ((rule->op != TERM_EQUAL && test->op != TERM_LESS) ||
      !is_long_count(grounder, test->operands[0]) || !is_long_count(grounder, test->operands[1]))
    return false;
  if (rule->op != TERM_NOT)
    require_no_more(grounder, test->operands[0], rule->op == TERM_LESS, test->operands[1]);
  if (rule->op != TERM_LESS)
    require_no_more(grounder, test->operands[1], 0, test->operands[0]);
  return true;
}

// An order between two long ranges is better as a sum, which bounds reason about.
static bool wants_table(const Term *rule, const Choice slots[2]) {
  enum { FEW_PAIRS = 1024 };
  const Term *test = rule->op == TERM_NOT ? rule->operands[0] : rule;
  return (slots[0].count > 2 || slots[1].count > 2) &&
         (test->op != TERM_LESS || slots[1].count == 1 ||
          slots[0].count * slots[1].count <= FEW_PAIRS);
}

// Returns false unless the rule says that at most one of some inputs holds, or exactly one. That
// is most of a tiling, and needs no sum.
static bool require_one(Grounder *grounder, const Term *rule) {
  bool is_exact = rule->op == TERM_EQUAL;
  if ((!is_exact && rule->op != TERM_LESS) || rule->operands[0]->op != TERM_ADD ||
      !term_is_const(rule->operands[1]) || rule->operands[1]->value != (is_exact ? 1 : 2))
    return false;
  const Term *count = rule->operands[0];
  Lits *lits = &grounder->formula->scratch;
  lits->count = 0;
  for (int i = 0; i < count->count; i++) {
    Lit lit = term_is_bool(count->operands[i]) ? as_input(grounder, count->operands[i]) : NO_LIT;
    if (lit == NO_LIT)
      return false;
    PUSH(grounder->arena, *lits, lit);
  }
  formula_single(grounder->formula, *lits);
  if (is_exact)
    formula_some(grounder->formula, *lits);
  return true;
}

// Returns false unless the rule equates two choices. Each then has a value just when the other has.
static bool require_same_choice(Grounder *grounder, const Term *rule) {
  if (rule->op != TERM_EQUAL || ground_linear(grounder, rule->operands[0])->choices.count != 1 ||
      ground_linear(grounder, rule->operands[1])->choices.count != 1)
    return false;
  for (int side = 0; side < 2; side++) {
    const Choice *own = ground_choice(grounder, rule->operands[side]),
                 *other = ground_choice(grounder, rule->operands[!side]);
    for (int i = 0, j = 0; i < own->count && !grounder->stuck; i++) {
      while (j + 1 < other->count && other->values[j] < own->values[i])
        j++;
      formula_some(grounder->formula,
                   LITS(lit_not(own->lits[i]),
                        other->values[j] == own->values[i] ? other->lits[j] : LIT_FALSE));
    }
  }
  return true;
}

static bool is_clause(const Grounder *grounder, const Term *rule) {
  const Term *all = rule->op == TERM_NOT ? rule->operands[0] : rule;
  for (int i = 0; all->op == TERM_AND && i < all->count; i++) {
    const Term *part = all->operands[i];
    if (as_input(grounder, part->op == TERM_NOT ? part->operands[0] : part) == NO_LIT)
      return false;
  }
  return all->op == TERM_AND;
}

static void require(Grounder *grounder, Term *rule) {
  Choice slots[2];
  if (rule->op == TERM_AND) {
    for (int i = 0; i < rule->count && !grounder->stuck; i++)
      require(grounder, rule->operands[i]);
  } else if (rule->op == TERM_RUNS) {
    ground_require_runs(grounder, rule);
  } else if (as_input(grounder, rule) == NO_LIT && ground_is_narrow(grounder, rule, slots) &&
             wants_table(rule, slots)) {
    ground_require_table(grounder, rule, slots);
  } else if (!require_one(grounder, rule) && !require_counts(grounder, rule) &&
             !require_same_choice(grounder, rule) &&
             (is_clause(grounder, rule) || !ground_require_exceptions(grounder, rule))) {
    Lit lit = ground_truth(grounder, rule);
    if (!grounder->stuck)
      formula_require(grounder->formula, LITS(lit));
  }
}

bool grounder_require(Grounder *grounder, Term *rule) {
  grounder_make_notes(grounder);
  require(grounder, rule);
  return !grounder->stuck;
}
