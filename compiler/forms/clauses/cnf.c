#include "compiler/forms/clauses/cnf.h"

Cnf *cnf_new(const Formula *formula, Arena *arena, ClauseSink *sink, void *context) {
  Cnf *cnf = NEW(arena, Cnf);
  *cnf = (Cnf){.formula = formula,
               .arena = arena,
               .sink = sink,
               .context = context,
               .variables = formula->inputs + 1,
               .truth = formula->inputs + 1,
               .clauses = 1};
  for (int v = 0; v <= formula->inputs; v++)
    PUSH(arena, cnf->numbers, v ? v : cnf->truth);
  sink(context, cnf->truth);
  sink(context, 0);
  return cnf;
}

int cnf_variable(Cnf *cnf) { return ++cnf->variables; }

void cnf_clause(Cnf *cnf, const int *literals, int count) {
  enum { CLAUSES_BETWEEN_POLLS = 1 << 14 };
  if (cnf->arena->budget->stop)
    return;
  for (int i = 0; i < count; i++)
    if (literals[i] == cnf->truth)
      return;
  for (int i = 0; i < count; i++)
    if (literals[i] != -cnf->truth)
      cnf->sink(cnf->context, literals[i]);
  cnf->sink(cnf->context, 0);
  cnf->literals += count;
  if (++cnf->clauses % CLAUSES_BETWEEN_POLLS == 0)
    budget_spent(cnf->arena->budget);
}

int cnf_number(Cnf *cnf, Lit lit) {
  while (cnf->numbers.count <= lit_variable(lit))
    PUSH(cnf->arena, cnf->numbers, 0);
  int *number = &cnf->numbers.items[lit_variable(lit)];
  if (!*number) {
    *number = cnf_variable(cnf);
    PUSH(cnf->arena, cnf->pending, lit_variable(lit));
  }
  return lit_is_negative(lit) ? -*number : *number;
}

static int *numbers_of(Cnf *cnf, Lits lits, int sign) {
  int *numbers = NEW_ARRAY(cnf->arena, int, lits.count + 1);
  for (int i = 0; i < lits.count; i++)
    numbers[i] = sign * cnf_number(cnf, lits.items[i]);
  return numbers;
}

static void define_gate(Cnf *cnf, int variable) {
  const LogicGate *gate = &cnf->formula->gates.items[variable];
  int output = cnf->numbers.items[variable];
  if (gate->kind == GATE_AT_LEAST) {
    int reached = cnf_at_least(cnf, gate->of, gate->bound);
    CLAUSE(cnf, -output, reached);
    CLAUSE(cnf, output, -reached);
  } else if (gate->kind == GATE_AND) {
    int *negated = numbers_of(cnf, gate->operands, -1);
    for (int i = 0; i < gate->operands.count; i++)
      CLAUSE(cnf, -output, -negated[i]);
    negated[gate->operands.count] = output;
    cnf_clause(cnf, negated, gate->operands.count + 1);
  }
}

int cnf_literal(Cnf *cnf, Lit lit) {
  int number = cnf_number(cnf, lit);
  while (cnf->pending.count)
    define_gate(cnf, cnf->pending.items[--cnf->pending.count]);
  return number;
}

// A long list is cut into groups, and at most one group may have a literal that holds.
static void at_most_one(Cnf *cnf, int *literals, int count) {
  enum { PAIRWISE = 9, GROUP = 4 };
  if (count <= PAIRWISE) {
    for (int i = 0; i < count; i++)
      for (int j = 0; j < i; j++)
        CLAUSE(cnf, -literals[i], -literals[j]);
    return;
  }
  int groups = 0;
  for (int first = 0; first < count; first += GROUP) {
    int size = count - first < GROUP ? count - first : GROUP, any = cnf_variable(cnf);
    int some[GROUP + 1] = {-any};
    at_most_one(cnf, literals + first, size);
    for (int i = 0; i < size; i++) {
      some[i + 1] = literals[first + i];
      CLAUSE(cnf, -some[i + 1], any);
    }
    cnf_clause(cnf, some, size + 1);
    literals[groups++] = any;
  }
  at_most_one(cnf, literals, groups);
}

void cnf_add_constraints(Cnf *cnf) {
  const Formula *formula = cnf->formula;
  for (int i = 0; i < formula->constraints.count && !cnf->arena->budget->stop; i++) {
    const Constraint *constraint = &formula->constraints.items[i];
    int *literals =
        constraint->some || constraint->single ? numbers_of(cnf, constraint->lits, 1) : NULL;
    if (constraint->some)
      cnf_clause(cnf, literals, constraint->lits.count);
    if (constraint->single)
      at_most_one(cnf, literals, constraint->lits.count);
  }
  cnf_literal(cnf, LIT_TRUE);
}
