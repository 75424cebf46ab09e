#include "compiler/forms/inequalities/truth.h"

enum { MOST_STEPS = 200 };

static const uint64_t HOLDS[MOST_READ] = {0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc,
                                          0xf0f0f0f0f0f0f0f0, 0xff00ff00ff00ff00,
                                          0xffff0000ffff0000, 0xffffffff00000000};

static uint64_t table_of_input(Support *support, int input) {
  for (int i = 0; i < support->count; i++)
    if (support->inputs[i] == input)
      return HOLDS[i];
  support->is_too_large |= support->count == MOST_READ;
  if (support->is_too_large)
    return 0;
  support->inputs[support->count] = input;
  return HOLDS[support->count++];
}

uint64_t truth_table(const Formula *formula, Support *support, Lit lit) {
  const LogicGate *gate = formula_gate(formula, lit);
  uint64_t table =
      formula_is_input(formula, lit) ? table_of_input(support, lit_variable(lit)) : UINT64_MAX;
  support->is_too_large |=
      (gate->kind != GATE_INPUT && gate->kind != GATE_AND) || ++support->steps > MOST_STEPS;
  for (int i = 0; i < gate->operands.count && !support->is_too_large; i++)
    table &= truth_table(formula, support, gate->operands.items[i]);
  return lit_is_negative(lit) ? ~table : table;
}

// Each clause rules out one row of the table, and all that it can reach by flipping inputs.
int truth_clauses(const Support *support, uint64_t table, ShortClause clauses[MOST_CLAUSES]) {
  int count = 0;
  for (uint64_t left = ~table; left; count++) {
    if (count == MOST_CLAUSES)
      return -1;
    int row = __builtin_ctzll(left);
    uint64_t ruled_out = (uint64_t)1 << row;
    clauses[count].count = 0;
    for (int i = 0; i < MOST_READ; i++) {
      uint64_t flipped = row >> i & 1 ? ruled_out >> (1 << i) : ruled_out << (1 << i);
      if (flipped & table)
        clauses[count].lits[clauses[count].count++] = lit_of(support->inputs[i]) | (row >> i & 1);
      else
        ruled_out |= flipped;
    }
    left &= ~ruled_out;
  }
  return count;
}
