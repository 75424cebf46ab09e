#include "compiler/forms/formula/circuit.h"

#include "compiler/forms/formula/cliques.h"

typedef LIST(Threshold) Thresholds;

typedef struct {
  const Formula *formula;
  RowBuilder implied, clauses, singles, readers;
  int clause_count, single_count, choice_count;
} Builder;

static void add_row(RowBuilder *rows, int *count, Lits lits) {
  for (int i = 0; i < lits.count; i++)
    rows_add(rows, *count, lits.items[i]);
  ++*count;
}

static void add_clause(Builder *builder, Lits lits) {
  if (lits.count > 2) {
    add_row(&builder->clauses, &builder->clause_count, lits);
  } else if (lits.count == 2) {
    rows_add(&builder->implied, lit_not(lits.items[0]), lits.items[1]);
    rows_add(&builder->implied, lit_not(lits.items[1]), lits.items[0]);
  } else {
    rows_add(&builder->implied, LIT_TRUE, lits.count ? lits.items[0] : LIT_FALSE);
  }
}

static bool is_item(const Formula *formula, const Constraint *constraint) {
  return constraint->some && constraint->lits.count > 1 && is_of_options(formula, constraint->lits);
}

// Returns how many items there are.
static int add_constraints(Builder *builder) {
  const Formula *formula = builder->formula;
  for (int i = 0; i < formula->constraints.count; i++)
    if (is_item(formula, &formula->constraints.items[i]))
      add_row(&builder->clauses, &builder->clause_count, formula->constraints.items[i].lits);
  int items = builder->clause_count;
  for (int i = 0; i < formula->constraints.count; i++) {
    const Constraint *constraint = &formula->constraints.items[i];
    if (constraint->some && !is_item(formula, constraint))
      add_clause(builder, constraint->lits);
    if (constraint->single)
      add_row(&builder->singles, &builder->single_count, constraint->lits);
  }
  return items;
}

static void add_conjunction(Builder *builder, Lit output, Lits operands) {
  Lits clause = {0};
  for (int i = 0; i < operands.count; i++) {
    add_clause(builder, LITS(lit_not(output), operands.items[i]));
    PUSH(builder->clauses.arena, clause, lit_not(operands.items[i]));
  }
  PUSH(builder->clauses.arena, clause, output);
  add_clause(builder, clause);
}

// The two literals of a choice between yes and no have one variable.
static void add_reader(Builder *builder, int reader, const Lit *lits, int count) {
  for (int i = 0; i < count; i++)
    if (lit_variable(lits[i]) != (i ? lit_variable(lits[i - 1]) : 0) && lit_variable(lits[i]))
      rows_add(&builder->readers, lit_variable(lits[i]), reader);
}

// A sum that nothing reads is left empty.
static BoundedSum *add_gates(Builder *builder) {
  static const int no_choices[] = {0};
  const Formula *formula = builder->formula;
  const bool *live = formula_live(builder->clauses.arena, formula);
  Thresholds *thresholds = NEW_ARRAY(formula->arena, Thresholds, formula->sums.count);
  for (int v = formula->inputs + 1; v < formula->gates.count; v++) {
    const LogicGate *gate = &formula->gates.items[v];
    if (live[v] && gate->kind == GATE_AND)
      add_conjunction(builder, lit_of(v), gate->operands);
    if (live[v] && gate->kind == GATE_AT_LEAST) {
      PUSH(formula->arena, thresholds[gate->of], (Threshold){gate->bound, lit_of(v)});
      rows_add(&builder->readers, v, gate->of);
    }
  }
  BoundedSum *sums = NEW_ARRAY(formula->arena, BoundedSum, formula->sums.count);
  for (int s = 0; s < formula->sums.count; s++) {
    Sum sum = thresholds[s].count || s == formula->objective ? formula->sums.items[s]
                                                             : (Sum){.choices.starts = no_choices};
    sums[s] = (BoundedSum){sum, thresholds[s].items, thresholds[s].count, builder->choice_count};
    builder->choice_count += sum.choices.count;
    add_reader(builder, s, sum.choices.items, sum.choices.starts[sum.choices.count]);
  }
  return sums;
}

// Returns the size of the largest.
static int add_networks(Builder *builder) {
  const Formula *formula = builder->formula;
  int largest = 0;
  for (int i = 0; i < formula->networks.count; i++) {
    const Network *network = &formula->networks.items[i];
    int size = network->neighbours.count, reader = formula->sums.count + i;
    add_reader(builder, reader, network->members, size);
    add_reader(builder, reader, network->open, network->neighbours.starts[size]);
    add_reader(builder, reader, &network->connected, 1);
    largest = size > largest ? size : largest;
  }
  return largest;
}

static void set_triples_apart(Arena *arena, Arena *scratch, Circuit *circuit) {
  Rows clauses = circuit->clauses;
  int triples = 0;
  for (int c = circuit->item_count; c < clauses.count; c++)
    triples += row_length(clauses, c) == 3;
  if (2 * triples <= clauses.count)
    return;
  RowBuilder pairs = {.arena = scratch}, others = {.arena = scratch};
  for (int c = 0; c < clauses.count; c++) {
    const Lit *lits = row_begin(clauses, c);
    for (int i = 0; i < row_length(clauses, c); i++)
      if (c < circuit->item_count || row_length(clauses, c) != 3) {
        rows_add(&others, lits[i], c);
      } else {
        rows_add(&pairs, lit_not(lits[i]), lits[(i + 1) % 3]);
        rows_add(&pairs, lit_not(lits[i]), lits[(i + 2) % 3]);
      }
  }
  circuit->pairs_left = rows_finish(arena, &pairs, 2 * circuit->variables);
  circuit->others_of = rows_finish(arena, &others, 2 * circuit->variables);
}

const Circuit *circuit_build(const Formula *formula, const int *order) {
  Arena *arena = formula->arena, scratch = {.budget = arena->budget};
  RowBuilder empty = {.arena = &scratch};
  Builder builder = {formula, empty, empty, empty, empty, 0, 0, 0};
  int variables = formula->gates.count;
  Circuit *circuit = NEW(arena, Circuit);
  *circuit = (Circuit){.variables = variables,
                       .inputs = formula->inputs,
                       .order = order,
                       .networks = formula->networks.items,
                       .sum_count = formula->sums.count,
                       .network_count = formula->networks.count};
  circuit->item_count = add_constraints(&builder);
  circuit->sums = add_gates(&builder);
  circuit->choice_count = builder.choice_count;
  circuit->largest_network = add_networks(&builder);
  circuit->implied = rows_finish(arena, &builder.implied, 2 * variables);
  circuit->clauses = rows_finish(arena, &builder.clauses, builder.clause_count);
  circuit->clauses_of = rows_invert(arena, circuit->clauses, 2 * variables);
  set_triples_apart(arena, &scratch, circuit);
  circuit->singles = rows_finish(arena, &builder.singles, builder.single_count);
  circuit->singles_of = rows_invert(arena, circuit->singles, 2 * variables);
  circuit->readers = rows_finish(arena, &builder.readers, variables);
  arena_free(&scratch);
  return circuit;
}
