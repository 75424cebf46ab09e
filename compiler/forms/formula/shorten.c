// Takes out of clauses the pieces that might stand between two others.
#include "compiler/forms/formula/derive.h"

// Only a clause that says "if these few options are chosen" is tried.
enum { MOST_PREMISES = 3 };

static bool has_pair(const Formula *formula, Lit a, Lit b) {
  const Constraint *pair = formula_find_constraint(formula, a < b ? LITS(a, b) : LITS(b, a));
  return pair && pair->some;
}

static int find_premises(const Formula *formula, Lits clause, Lit premises[MOST_PREMISES]) {
  int count = 0;
  for (int i = 0; i < clause.count; i++)
    if (formula_is_option(formula, lit_not(clause.items[i]))) {
      if (count == MOST_PREMISES)
        return 0;
      premises[count++] = clause.items[i];
    }
  return count;
}

// A literal is of no use if it cannot hold once the premises do.
static void shorten(Formula *formula, int number) {
  Lits clause = formula->constraints.items[number].lits, *kept = &formula->scratch;
  Lit premises[MOST_PREMISES];
  int count = find_premises(formula, clause, premises);
  kept->count = 0;
  for (int i = 0; i < clause.count && count; i++) {
    bool useless = false;
    for (int p = 0; p < count && !useless && formula_is_option(formula, clause.items[i]); p++)
      useless = has_pair(formula, premises[p], lit_not(clause.items[i]));
    if (!useless)
      PUSH(formula->arena, *kept, clause.items[i]);
  }
  if (count && kept->count < clause.count) {
    formula->constraints.items[number].some = false;
    formula_some(formula, *kept);
  }
}

// The one operand of a conjunction whose negation is not in the clause; NO_LIT if there are more.
static Lit lone_operand(const Formula *formula, Lit lit, const bool *is_in_clause) {
  const LogicGate *gate = formula_gate(formula, lit);
  Lit lone = NO_LIT;
  for (int i = 0; !lit_is_negative(lit) && i < gate->operands.count; i++)
    if (!is_in_clause[lit_not(gate->operands.items[i])]) {
      if (lone != NO_LIT)
        return NO_LIT;
      lone = gate->operands.items[i];
    }
  return lone;
}

// "a, or b but not a" is "a or b". So a cell that is attacked is one that has a piece in line.
static void unblock(Formula *formula, int number, bool *is_in_clause) {
  Lits clause = formula->constraints.items[number].lits, *plain = &formula->scratch;
  plain->count = 0;
  for (int i = 0; i < clause.count; i++) {
    PUSH(formula->arena, *plain, clause.items[i]);
    is_in_clause[clause.items[i]] = true;
  }
  int changes = 0;
  for (int before = -1; before < changes;) {
    before = changes;
    for (int i = 0; i < plain->count; i++) {
      Lit lone = lone_operand(formula, plain->items[i], is_in_clause);
      if (lone == NO_LIT)
        continue;
      is_in_clause[plain->items[i]] = false;
      is_in_clause[plain->items[i] = lone] = true;
      changes++;
    }
  }
  for (int i = 0; i < plain->count; i++)
    is_in_clause[plain->items[i]] = false;
  if (changes) {
    formula->constraints.items[number].some = false;
    formula_some(formula, *plain);
  }
}

// Short clauses go first, since what they become may shorten the long ones.
void derive_shorter_clauses(Formula *formula) {
  RowBuilder builder = {.arena = formula->arena};
  bool *is_in_clause = NEW_ARRAY(formula->arena, bool, 2 * formula->gates.count);
  for (int i = 0, count = formula->constraints.count; i < count; i++)
    if (formula->constraints.items[i].some && formula->constraints.items[i].lits.count > 2 &&
        !formula->constraints.items[i].is_support)
      unblock(formula, i, is_in_clause);
  int longest = 0;
  for (int i = 0; i < formula->constraints.count; i++) {
    const Constraint *constraint = &formula->constraints.items[i];
    if (constraint->some && !constraint->single && constraint->lits.count > 2) {
      rows_add(&builder, constraint->lits.count, i);
      longest = constraint->lits.count > longest ? constraint->lits.count : longest;
    }
  }
  Rows by_length = rows_finish(formula->arena, &builder, longest + 1);
  for (int i = 0; i < builder.items.count; i++)
    shorten(formula, by_length.items[i]);
}
