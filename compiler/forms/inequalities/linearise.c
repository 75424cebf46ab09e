// Writes a formula as inequalities.
//
// Small gates become clauses, so that most spellings end as rows over the inputs alone. Any
// other gate stays a variable, with rows that define it. A network has none.
#include "compiler/forms/inequalities/inequalities.h"
#include "compiler/forms/inequalities/truth.h"

enum {
  LARGEST_SYSTEM = 1 << 21, // in literals
  MOST_TO_PAIR = 256        // gates of an at-most-one constraint
};

static const int64_t LARGEST_TOTAL = (int64_t)1 << 40;

typedef struct {
  const Formula *formula;
  Inequalities *system;
  Arena *scratch;
  WeightedLits terms;
  bool *is_read; // by variable
  Ints gates;    // that are read
} Writer;

static void note_read(Writer *writer, Lit lit) {
  int variable = lit_variable(lit);
  if (variable > writer->formula->inputs && !writer->is_read[variable])
    PUSH(writer->scratch, writer->gates, variable);
  writer->is_read[variable] = true;
}

static void add_term(Writer *writer, Lit lit, int64_t weight) {
  note_read(writer, lit);
  PUSH(writer->scratch, writer->terms, (WeightedLit){lit, weight});
}

static void end_row(Writer *writer, int64_t need) {
  inequalities_add(writer->system, writer->terms, need);
  writer->terms.count = 0;
}

// The threshold holds as `lit` says, or else `unless` does.
static void add_threshold(Writer *writer, Lit lit, Lit unless) {
  const LogicGate *gate = formula_gate(writer->formula, lit);
  const Sum *sum = &writer->formula->sums.items[gate->of];
  int64_t need = lit_is_negative(lit) ? 1 - gate->bound : gate->bound;
  if (sum->most > LARGEST_TOTAL) {
    writer->system->is_exact = false;
    return;
  }
  for (int i = 0; i < sum->choices.starts[sum->choices.count]; i++)
    if (sum->weights[i]) {
      add_term(writer, sum->choices.items[i] ^ lit_is_negative(lit), sum->weights[i]);
      need += lit_is_negative(lit) ? sum->weights[i] : 0;
    }
  add_term(writer, unless, lit_is_negative(lit) ? sum->most - gate->bound + 1 : gate->bound);
  end_row(writer, need);
}

static void add_clause(Writer *writer, Lits lits) {
  if (lits.count == 1 && formula_gate(writer->formula, lits.items[0])->kind == GATE_AT_LEAST) {
    add_threshold(writer, lits.items[0], LIT_FALSE);
    return;
  }
  Support support = {0};
  uint64_t table = 0;
  for (int i = 0; i < lits.count && !support.is_too_large; i++)
    if (!formula_is_input(writer->formula, lits.items[i]))
      table |= truth_table(writer->formula, &support, lits.items[i]);
  ShortClause clauses[MOST_CLAUSES];
  int count = support.is_too_large ? -1 : truth_clauses(&support, table, clauses);
  for (int c = 0; c < (count < 0 ? 1 : count); c++) {
    for (int i = 0; i < lits.count; i++)
      if (count < 0 || formula_is_input(writer->formula, lits.items[i]))
        add_term(writer, lits.items[i], 1);
    for (int i = 0; count >= 0 && i < clauses[c].count; i++)
      add_term(writer, clauses[c].lits[i], 1);
    end_row(writer, 1);
  }
}

static bool is_short_conjunction(const Formula *formula, Lit lit) {
  Support support = {0};
  uint64_t table = truth_table(formula, &support, lit_not(lit));
  return !support.is_too_large && 2 * support.count <= MOST_READ &&
         truth_clauses(&support, table, (ShortClause[MOST_CLAUSES]){0}) == 1;
}

// "At most one of these pairs" forbids each two of them.
static void add_single(Writer *writer, Lits lits) {
  bool has_gates = false, are_plain = lits.count <= MOST_TO_PAIR;
  for (int i = 0; i < lits.count && are_plain; i++) {
    has_gates |= !formula_is_input(writer->formula, lits.items[i]);
    are_plain = is_short_conjunction(writer->formula, lits.items[i]);
  }
  if (has_gates && are_plain) {
    for (int i = 0; i < lits.count; i++)
      for (int j = 0; j < i; j++)
        add_clause(writer, LITS(lit_not(lits.items[i]), lit_not(lits.items[j])));
    return;
  }
  for (int i = 0; i < lits.count; i++)
    add_term(writer, lit_not(lits.items[i]), 1);
  end_row(writer, lits.count - 1);
}

static void define_gate(Writer *writer, Lit lit) {
  const LogicGate *gate = formula_gate(writer->formula, lit);
  if (gate->kind == GATE_AT_LEAST) {
    add_threshold(writer, lit, lit_not(lit));
    add_threshold(writer, lit_not(lit), lit);
  }
  if (gate->kind != GATE_AND)
    return;
  for (int i = 0; i < gate->operands.count; i++) {
    add_term(writer, lit_not(lit), 1);
    add_term(writer, gate->operands.items[i], 1);
    end_row(writer, 1);
  }
  for (int i = 0; i < gate->operands.count; i++)
    add_term(writer, lit_not(gate->operands.items[i]), 1);
  add_term(writer, lit, 1);
  end_row(writer, 1);
}

static void settle_inputs(const Formula *formula, int8_t *values) {
  for (int c = 0; c < formula->constraints.count; c++) {
    const Constraint *constraint = &formula->constraints.items[c];
    Lit lit =
        constraint->lits.count == 1 && constraint->some ? constraint->lits.items[0] : LIT_TRUE;
    if (formula_is_input(formula, lit) && !values[lit]) {
      values[lit] = 1;
      values[lit_not(lit)] = -1;
    }
  }
}

// To make a sum greatest is to make least what it leaves out.
static void add_costs(Writer *writer, Total aim) {
  Inequalities *system = writer->system;
  const Sum *sum = &writer->formula->sums.items[aim.sum];
  system->offset = aim.offset;
  system->scale = aim.scale < 0 ? -aim.scale : aim.scale;
  for (int i = 0; i < sum->choices.starts[sum->choices.count]; i++)
    if (sum->weights[i]) {
      note_read(writer, sum->choices.items[i]);
      system->costs[sum->choices.items[i] ^ (aim.scale < 0)] += sum->weights[i];
      system->offset += aim.scale < 0 ? aim.scale * sum->weights[i] : 0;
    }
}

static bool has_small_costs(const Formula *formula, Total aim) {
  const Sum *sum = &formula->sums.items[aim.sum];
  int64_t total = 0;
  for (int i = 0; i < sum->choices.starts[sum->choices.count] && total <= LARGEST_TOTAL; i++)
    total += sum->weights[i];
  return total <= LARGEST_TOTAL && aim.scale < 1 << 20 && aim.scale > -(1 << 20);
}

static bool has_room(const Inequalities *system) {
  return system->size <= LARGEST_SYSTEM && !system->arena->budget->stop;
}

const Inequalities *inequalities_of(const Formula *formula, Total aim, const int *order) {
  if (formula->size > LARGEST_SYSTEM || !has_small_costs(formula, aim))
    return NULL;
  Arena scratch = {.budget = formula->arena->budget};
  Inequalities *system = inequalities_new(formula->arena, formula->inputs, formula->gates.count);
  Writer writer = {formula, system, &scratch,
                   .is_read = NEW_ARRAY(&scratch, bool, formula->gates.count)};
  system->is_exact = formula->networks.count == 0;
  settle_inputs(formula, system->values);
  add_costs(&writer, aim);
  for (int c = 0; c < formula->constraints.count && has_room(system); c++) {
    if (formula->constraints.items[c].some)
      add_clause(&writer, formula->constraints.items[c].lits);
    if (formula->constraints.items[c].single)
      add_single(&writer, formula->constraints.items[c].lits);
  }
  system->variables = formula->inputs + 1;
  for (int i = 0; i < writer.gates.count && has_room(system); i++) {
    int gate = writer.gates.items[i];
    system->variables = gate < system->variables ? system->variables : gate + 1;
    define_gate(&writer, lit_of(gate));
  }
  arena_free(&scratch);
  inequalities_price(system, order);
  return has_room(system) ? system : NULL;
}
