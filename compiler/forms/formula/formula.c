// Gates and constraints.
#include "compiler/forms/formula/formula.h"

// A rule is opened only so far, since gates that are shared would be opened again and again.
enum { DEEPEST_OPENING = 6, WIDEST_SPREAD = 3 };

Formula *formula_new(Arena *arena) {
  Formula *formula = NEW(arena, Formula);
  *formula = (Formula){.arena = arena,
                       .objective = -1,
                       .gate_keys.arena = arena,
                       .sum_keys.arena = arena,
                       .constraint_keys.arena = arena};
  formula_variable(formula, (LogicGate){.kind = GATE_INPUT});
  return formula;
}

Lit formula_variable(Formula *formula, LogicGate gate) {
  PUSH(formula->arena, formula->gates, gate);
  formula->size += 1 + gate.operands.count;
  return lit_of(formula->gates.count - 1);
}

Lit formula_input(Formula *formula) {
  formula->inputs++;
  return formula_variable(formula, (LogicGate){.kind = GATE_INPUT});
}

// No literal is negative, so the two kinds of key cannot meet.
static Ints gate_key(const LogicGate *gate, int buffer[3]) {
  buffer[0] = -1 - gate->of;
  buffer[1] = (int)(gate->bound >> 31);
  buffer[2] = (int)(gate->bound & INT32_MAX);
  return gate->kind == GATE_AND ? gate->operands : (Ints){buffer, 3, 0};
}

Lit formula_intern_gate(Formula *formula, LogicGate gate) {
  int buffer[3], key = keys_add(&formula->gate_keys, gate_key(&gate, buffer));
  if (key == formula->gate_of_key.count) {
    gate.operands = gate.kind == GATE_AND ? formula->gate_keys.keys.items[key] : (Lits){0};
    PUSH(formula->arena, formula->gate_of_key, formula_variable(formula, gate));
  }
  return formula->gate_of_key.items[key];
}

Lit formula_find_gate(const Formula *formula, LogicGate gate) {
  int buffer[3], key = keys_find(&formula->gate_keys, gate_key(&gate, buffer));
  return key < 0 ? NO_LIT : formula->gate_of_key.items[key];
}

// Sorts, and drops repeats and `neutral`. Returns false if the list has the opposite of that, or
// a literal and its negation.
static bool tidy(Lits *lits, Lit neutral) {
  ints_sort(*lits);
  int kept = 0;
  for (int i = 0; i < lits->count; i++) {
    Lit lit = lits->items[i], last = kept ? lits->items[kept - 1] : neutral;
    if (lit == lit_not(neutral) || lit == lit_not(last))
      return false;
    if (lit != last)
      lits->items[kept++] = lit;
  }
  lits->count = kept;
  return true;
}

Lit formula_all(Formula *formula, Lits lits) {
  if (!tidy(&lits, LIT_TRUE))
    return LIT_FALSE;
  if (lits.count <= 1)
    return lits.count ? lits.items[0] : LIT_TRUE;
  return formula_intern_gate(formula, (LogicGate){.kind = GATE_AND, .operands = lits});
}

Lit formula_any(Formula *formula, Lits lits) {
  for (int i = 0; i < lits.count; i++)
    lits.items[i] = lit_not(lits.items[i]);
  return lit_not(formula_all(formula, lits));
}

Lit formula_and(Formula *formula, Lit a, Lit b) { return formula_all(formula, LITS(a, b)); }
Lit formula_or(Formula *formula, Lit a, Lit b) { return formula_any(formula, LITS(a, b)); }

static Constraint *constraint_on(Formula *formula, Lits lits) {
  int key = keys_add(&formula->constraint_keys, lits);
  if (key == formula->constraints.count) {
    PUSH(formula->arena, formula->constraints,
         (Constraint){.lits = formula->constraint_keys.keys.items[key]});
    formula->size += lits.count;
  }
  return &formula->constraints.items[key];
}

const Constraint *formula_find_constraint(const Formula *formula, Lits lits) {
  int key = keys_find(&formula->constraint_keys, lits);
  return key < 0 || key >= formula->constraints.count ? NULL : &formula->constraints.items[key];
}

void formula_some(Formula *formula, Lits lits) {
  if (tidy(&lits, LIT_FALSE))
    constraint_on(formula, lits)->some = true;
}

void formula_support(Formula *formula, Lits lits) {
  if (!tidy(&lits, LIT_FALSE))
    return;
  Constraint *constraint = constraint_on(formula, lits);
  constraint->some = constraint->is_support = true;
}

static bool has_oddities(Lits lits) {
  for (int i = 0; i < lits.count; i++)
    if (lit_variable(lits.items[i]) == (i ? lit_variable(lits.items[i - 1]) : 0))
      return true;
  return false;
}

// Two literals have one form only, the clause.
void formula_single(Formula *formula, Lits lits) {
  ints_sort(lits);
  if (lits.count > 2 && !has_oddities(lits)) {
    constraint_on(formula, lits)->single = true;
    return;
  }
  for (int i = 0; i < lits.count; i++)
    for (int j = 0; j < i; j++)
      formula_some(formula, LITS(lit_not(lits.items[i]), lit_not(lits.items[j])));
}

// The literals of which one at most holds if this threshold of their sum is missed, or (with
// `reached`) is met. Empty if the bound does not say just that.
static Lits as_exclusion(Formula *formula, const LogicGate *gate, bool reached) {
  const Sum *sum = &formula->sums.items[gate->of];
  Lits lits = {0};
  if (gate->bound != (reached ? sum->most - 1 : 2) || sum->most != sum->choices.count)
    return lits;
  for (int i = 0; i < sum->choices.starts[sum->choices.count]; i++)
    if (sum->weights[i] == !reached)
      PUSH(formula->arena, lits, sum->choices.items[i]);
  return lits;
}

static void open_disjunct(const Formula *formula, Lit lit, int depth, Lits *clause) {
  const LogicGate *gate = formula_gate(formula, lit);
  bool opens = gate->kind == GATE_AND && lit_is_negative(lit) && depth < DEEPEST_OPENING;
  for (int i = 0; opens && i < gate->operands.count; i++)
    open_disjunct(formula, lit_not(gate->operands.items[i]), depth + 1, clause);
  if (!opens && lit != LIT_FALSE)
    PUSH(formula->arena, *clause, lit);
}

// -1 unless just one literal of the clause is a conjunction.
static int lone_conjunction(const Formula *formula, Lits clause) {
  int found = -1;
  for (int i = 0; i < clause.count; i++)
    if (formula_gate(formula, clause.items[i])->kind == GATE_AND &&
        !lit_is_negative(clause.items[i])) {
      if (found >= 0)
        return -1;
      found = i;
    }
  return found;
}

static void require_opened(Formula *formula, Lits lits, int depth) {
  enum { FEW = 16 };
  Lit few[FEW];
  Lits clause = {few, 0, FEW};
  for (int i = 0; i < lits.count; i++)
    open_disjunct(formula, lits.items[i], depth, &clause);
  int place = clause.count <= WIDEST_SPREAD && depth < DEEPEST_OPENING
                  ? lone_conjunction(formula, clause)
                  : -1;
  if (place >= 0) {
    Lits parts = formula_gate(formula, clause.items[place])->operands;
    for (int i = 0; i < parts.count; i++) {
      clause.items[place] = parts.items[i];
      require_opened(formula, clause, depth + 1);
    }
    return;
  }
  const LogicGate *gate = clause.count == 1 ? formula_gate(formula, clause.items[0]) : NULL;
  Lits exclusive = gate && gate->kind == GATE_AT_LEAST
                       ? as_exclusion(formula, gate, !lit_is_negative(clause.items[0]))
                       : (Lits){0};
  if (exclusive.count)
    formula_single(formula, exclusive);
  else
    formula_some(formula, clause);
}

void formula_require(Formula *formula, Lits lits) { require_opened(formula, lits, 0); }

typedef struct {
  Arena *arena;
  bool *live;
  Ints pending;
} Marking;

static void mark(Marking *marking, const Lit *lits, int count) {
  for (int i = 0; i < count; i++)
    if (!marking->live[lit_variable(lits[i])]) {
      marking->live[lit_variable(lits[i])] = true;
      PUSH(marking->arena, marking->pending, lits[i]);
    }
}

static void mark_sum(Marking *marking, const Sum *sum) {
  mark(marking, sum->choices.items, sum->choices.starts[sum->choices.count]);
}

bool *formula_live(Arena *arena, const Formula *formula) {
  Marking marking = {arena, NEW_ARRAY(arena, bool, formula->gates.count), {0}};
  for (int i = 0; i < formula->constraints.count; i++) {
    const Constraint *constraint = &formula->constraints.items[i];
    if (constraint->some || constraint->single)
      mark(&marking, constraint->lits.items, constraint->lits.count);
  }
  for (int i = 0; i < formula->networks.count; i++) {
    const Network *network = &formula->networks.items[i];
    mark(&marking, network->members, network->neighbours.count);
    mark(&marking, network->open, network->neighbours.starts[network->neighbours.count]);
    mark(&marking, &network->connected, 1);
  }
  if (formula->objective >= 0)
    mark_sum(&marking, &formula->sums.items[formula->objective]);
  while (marking.pending.count) {
    const LogicGate *gate = formula_gate(formula, marking.pending.items[--marking.pending.count]);
    mark(&marking, gate->operands.items, gate->operands.count);
    if (gate->kind == GATE_AT_LEAST)
      mark_sum(&marking, &formula->sums.items[gate->of]);
  }
  return marking.live;
}
