// Self-subsuming resolution with binary clauses.
#include "compiler/ground/derive.h"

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

// Short clauses go first, since what they become may shorten the long ones.
void derive_shorter_clauses(Formula *formula) {
  RowBuilder builder = {.arena = formula->arena};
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
