// Writes a formula as inequalities.
//
// Small gates are multiplied out, so that most spellings end as rows over the inputs alone. Any
// other gate stays a variable, with rows that define it. A network has none.
#include "compiler/forms/inequalities/inequalities.h"

enum {
  LARGEST_SYSTEM = 1 << 21, // in literals
  MOST_CLAUSES = 16,        // that one may be multiplied out to
  DEEPEST_GATE = 4,
  MOST_TO_PAIR = 256 // gates of an at-most-one constraint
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

// How many clauses over inputs say that the literal holds; more than MOST_CLAUSES if none do.
static int count_clauses(const Formula *formula, Lit lit, int depth) {
  const LogicGate *gate = formula_gate(formula, lit);
  if (gate->kind != GATE_AND || depth == DEEPEST_GATE || gate->operands.count > MOST_CLAUSES)
    return gate->kind == GATE_INPUT ? 1 : MOST_CLAUSES + 1;
  int count = lit_is_negative(lit);
  for (int i = 0; i < gate->operands.count && count <= MOST_CLAUSES; i++) {
    int more = count_clauses(formula, gate->operands.items[i] ^ lit_is_negative(lit), depth + 1);
    count = lit_is_negative(lit) ? count * more : count + more;
  }
  return count <= MOST_CLAUSES ? count : MOST_CLAUSES + 1;
}

// Adds the literals of a disjunct to clause number `*choice`, and leaves there what is to be told
// to the next disjunct.
static void multiply_out(Writer *writer, Lit lit, int *choice) {
  const Formula *formula = writer->formula;
  Lits operands = formula_gate(formula, lit)->operands;
  if (formula_gate(formula, lit)->kind == GATE_INPUT) {
    add_term(writer, lit, 1);
  } else if (lit_is_negative(lit)) {
    for (int i = 0; i < operands.count; i++)
      multiply_out(writer, lit_not(operands.items[i]), choice);
  } else {
    int count = count_clauses(formula, lit, 0), own = *choice % count, i = 0;
    *choice /= count;
    for (; own >= count_clauses(formula, operands.items[i], 0); i++)
      own -= count_clauses(formula, operands.items[i], 0);
    multiply_out(writer, operands.items[i], &own);
  }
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
  int count = 1;
  for (int i = 0; i < lits.count && count <= MOST_CLAUSES; i++)
    count *= count_clauses(writer->formula, lits.items[i], 0);
  for (int clause = 0; clause < (count <= MOST_CLAUSES ? count : 1); clause++) {
    for (int i = 0, choice = clause; i < lits.count; i++)
      if (count <= MOST_CLAUSES)
        multiply_out(writer, lits.items[i], &choice);
      else
        add_term(writer, lits.items[i], 1);
    end_row(writer, 1);
  }
}

// "At most one of these pairs" forbids each two of them.
static void add_single(Writer *writer, Lits lits) {
  bool has_gates = false, are_plain = lits.count <= MOST_TO_PAIR;
  for (int i = 0; i < lits.count && are_plain; i++) {
    has_gates |= !formula_is_input(writer->formula, lits.items[i]);
    are_plain = count_clauses(writer->formula, lit_not(lits.items[i]), 0) == 1;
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
