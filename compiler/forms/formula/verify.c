// What the engines take for granted of the grounder, and of the passes that derive constraints.
#include <assert.h>

#include "compiler/forms/formula/formula.h"

static void verify_lits(const Lit *lits, int count, int variables) {
  for (int i = 0; i < count; i++)
    assert(lits[i] >= 0 && lit_variable(lits[i]) < variables);
}

static void verify_sum(const Formula *formula, const Sum *sum) {
  Rows choices = sum->choices;
  verify_lits(choices.items, choices.starts[choices.count], formula->gates.count);
  for (int i = 0; i < choices.count; i++)
    for (int j = choices.starts[i]; j < choices.starts[i + 1]; j++)
      assert(j == choices.starts[i] ? sum->weights[j] == 0
                                    : sum->weights[j] >= sum->weights[j - 1]);
}

void formula_verify(const Formula *formula) {
  for (int v = 1; v < formula->gates.count; v++) {
    const LogicGate *gate = &formula->gates.items[v];
    assert((gate->kind == GATE_INPUT) == (v <= formula->inputs));
    assert(gate->kind != GATE_AT_LEAST || gate->of < formula->sums.count);
    assert(gate->kind != GATE_CONNECTED || gate->of < formula->networks.count);
    verify_lits(gate->operands.items, gate->operands.count, v);
  }
  for (int i = 0; i < formula->constraints.count; i++) {
    Lits lits = formula->constraints.items[i].lits;
    verify_lits(lits.items, lits.count, formula->gates.count);
    for (int j = 1; j < lits.count; j++)
      assert(lits.items[j - 1] <= lits.items[j]);
  }
  for (int i = 0; i < formula->sums.count; i++)
    verify_sum(formula, &formula->sums.items[i]);
}
