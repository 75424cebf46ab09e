#include "tests/unit/properties/assignment.h"

#include <string.h>

Assignment assignment_new(Arena *arena, const Formula *formula) {
  return (Assignment){formula, NEW_ARRAY(arena, signed char, formula->gates.count)};
}

static void forget(Assignment *assignment) {
  memset(assignment->values, -1, (size_t)assignment->formula->gates.count);
  assignment->values[0] = true;
}

void assignment_from_bits(Assignment *assignment, uint64_t bits) {
  forget(assignment);
  for (int input = 1; input <= assignment->formula->inputs; input++)
    assignment->values[input] = (signed char)(bits >> (input - 1) & 1);
}

void assignment_from_slots(Assignment *assignment, const Grounder *grounder, const int64_t *slots) {
  forget(assignment);
  for (int input = 1; input <= assignment->formula->inputs; input++) {
    Meaning meaning = grounder->meanings.items[input];
    bool is_bit = grounder->slots[meaning.slot].choices.items[0].count == 2;
    assignment->values[input] = (signed char)(is_bit ? (slots[meaning.slot] & meaning.weight) != 0
                                                     : slots[meaning.slot] == meaning.weight);
  }
}

static int count_holding(Assignment *assignment, Lits lits) {
  int count = 0;
  for (int i = 0; i < lits.count; i++)
    count += assignment_holds(assignment, lits.items[i]);
  return count;
}

bool assignment_holds(Assignment *assignment, Lit lit) {
  signed char *value = &assignment->values[lit_variable(lit)];
  const LogicGate *gate = formula_gate(assignment->formula, lit);
  if (*value < 0 && gate->kind == GATE_AND)
    *value = (signed char)(count_holding(assignment, gate->operands) == gate->operands.count);
  else if (*value < 0)
    *value = (signed char)(assignment_total(assignment, (Total){gate->of, 0, 1}) >= gate->bound);
  return *value != lit_is_negative(lit);
}

int64_t assignment_total(Assignment *assignment, Total total) {
  const Sum *sum = &assignment->formula->sums.items[total.sum];
  int64_t value = 0;
  for (int i = 0; i < sum->choices.starts[sum->choices.count]; i++)
    value += assignment_holds(assignment, sum->choices.items[i]) ? sum->weights[i] : 0;
  return total.offset + total.scale * value;
}

bool assignment_is_answer(Assignment *assignment) {
  for (int i = 0; i < assignment->formula->constraints.count; i++) {
    const Constraint *constraint = &assignment->formula->constraints.items[i];
    int count = count_holding(assignment, constraint->lits);
    if ((constraint->some && count == 0) || (constraint->single && count > 1))
      return false;
  }
  return true;
}
