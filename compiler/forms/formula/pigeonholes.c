// Counts options against the cliques that hold them.
#include "compiler/forms/formula/cliques.h"
#include "compiler/forms/formula/derive.h"

enum { MOST_STEPS = 100 << 20 };

typedef struct {
  Formula *formula;
  Arena *scratch;
  Rows cliques;     // of variables
  Rows cliques_of;  // by variable
  int *constraints; // by clique
  int *owner;       // by variable: the first item that has it, which is its slot; or -1
  bool *is_left;    // by variable: in the set that is being split, and in no part yet
  int64_t steps;
} Holes;

typedef LIST(Lits) Parts;

static bool is_item(const Holes *holes, int clique) {
  const Constraint *constraint = &holes->formula->constraints.items[holes->constraints[clique]];
  return constraint->some && constraint->single;
}

static Holes find_holes(Formula *formula, Arena *scratch) {
  Holes holes = {.formula = formula,
                 .scratch = scratch,
                 .owner = NEW_ARRAY(scratch, int, formula->inputs + 1),
                 .is_left = NEW_ARRAY(scratch, bool, formula->inputs + 1)};
  RowBuilder builder = {.arena = scratch};
  Ints constraints = {NEW_ARRAY(scratch, int, 1), 0, 1};
  for (int i = 0; i < formula->constraints.count; i++) {
    const Constraint *constraint = &formula->constraints.items[i];
    if (!is_rivalry(formula, constraint) &&
        !(constraint->single && is_of_options(formula, constraint->lits)))
      continue;
    for (int j = 0; j < constraint->lits.count; j++)
      rows_add(&builder, constraints.count, lit_variable(constraint->lits.items[j]));
    PUSH(scratch, constraints, i);
  }
  holes.constraints = constraints.items;
  holes.cliques = rows_finish(scratch, &builder, constraints.count);
  holes.cliques_of = rows_invert(scratch, holes.cliques, formula->inputs + 1);
  for (int v = 0; v <= formula->inputs; v++) {
    holes.owner[v] = -1;
    for (const int *c = row_end(holes.cliques_of, v); c-- > row_begin(holes.cliques_of, v);)
      holes.owner[v] = is_item(&holes, *c) ? *c : holes.owner[v];
  }
  return holes;
}

static Lits take_part(Holes *holes, int clique) {
  Lits part = {0};
  for (const int *v = row_begin(holes->cliques, clique); v < row_end(holes->cliques, clique); v++)
    if (holes->is_left[*v]) {
      holes->is_left[*v] = false;
      PUSH(holes->scratch, part, lit_of(*v));
    }
  return part;
}

// The clique of a variable that has the most left; -1 if none has another.
static int fullest_clique(Holes *holes, int variable, bool shuns_owner) {
  int best = -1, most = 1;
  for (const int *c = row_begin(holes->cliques_of, variable);
       c < row_end(holes->cliques_of, variable); c++) {
    if (row_length(holes->cliques, *c) <= most || (shuns_owner && *c == holes->owner[variable]))
      continue;
    int left = 0;
    for (const int *v = row_begin(holes->cliques, *c); v < row_end(holes->cliques, *c); v++)
      left += holes->is_left[*v];
    holes->steps += row_length(holes->cliques, *c);
    best = left > most ? *c : best;
    most = left > most ? left : most;
  }
  return best;
}

// Splits variables greedily into parts of cliques, the first of them `first` unless that is -1.
static Parts split(Holes *holes, Ints variables, int first, bool shuns_owners) {
  Parts parts = {0};
  for (int i = 0; i < variables.count; i++)
    holes->is_left[variables.items[i]] = true;
  if (first >= 0)
    PUSH(holes->scratch, parts, take_part(holes, first));
  for (int i = 0; i < variables.count; i++) {
    int variable = variables.items[i];
    if (!holes->is_left[variable])
      continue;
    int clique = fullest_clique(holes, variable, shuns_owners);
    Lits part = clique < 0 ? (Lits){0} : take_part(holes, clique);
    if (clique < 0)
      PUSH(holes->scratch, part, lit_of(variable));
    holes->is_left[variable] = false;
    PUSH(holes->scratch, parts, part);
  }
  holes->steps += variables.count;
  return parts;
}

// At least `needed` of the variables hold. Returns how many items that shows.
static int fill(Holes *holes, Ints variables, int64_t needed, int first, bool shuns_owners) {
  Formula *formula = holes->formula;
  Parts parts = split(holes, variables, first, shuns_owners);
  if (parts.count < needed)
    formula_some(formula, (Lits){0});
  int found = 0;
  for (int i = 0; parts.count == needed && i < parts.count; i++) {
    ints_sort(parts.items[i]);
    const Constraint *known = formula_find_constraint(formula, parts.items[i]);
    found += !known || !known->some;
    formula_some(formula, parts.items[i]);
    ((Constraint *)formula_find_constraint(formula, parts.items[i]))->single = true;
  }
  return found;
}

// The unknowns that a clique touches each need a value: all-different, however it was spelt.
static int fill_from_slots(Holes *holes, int clique) {
  ArenaMark mark = arena_mark(holes->scratch);
  Ints owners = {0}, variables = {0};
  for (const int *v = row_begin(holes->cliques, clique); v < row_end(holes->cliques, clique); v++)
    PUSH(holes->scratch, owners, holes->owner[*v]);
  ints_sort(owners);
  bool suits = owners.count > 2;
  for (int i = 0; suits && i < owners.count; i++)
    suits = owners.items[i] > (i ? owners.items[i - 1] : -1) &&
            row_length(holes->cliques, owners.items[i]) <= owners.count;
  for (int i = 0; suits && i < owners.count; i++)
    for (const int *v = row_begin(holes->cliques, owners.items[i]);
         v < row_end(holes->cliques, owners.items[i]); v++) {
      suits &= holes->owner[*v] == owners.items[i];
      PUSH(holes->scratch, variables, *v);
    }
  int found = suits ? fill(holes, variables, owners.count, clique, true) : 0;
  arena_release(holes->scratch, mark);
  return found;
}

// The options that a sum counts, in order, with the weight of each. None unless each of its
// choices is an option and its negation.
static Ints counted_options(Holes *holes, const Sum *sum, int64_t *weights) {
  Ints variables = {0};
  for (int c = 0; c < sum->choices.count; c++) {
    const Lit *lits = row_begin(sum->choices, c);
    if (row_length(sum->choices, c) != 2 || lits[0] != lit_not(lits[1]) ||
        !formula_is_option(holes->formula, lits[1]))
      return (Ints){0};
    PUSH(holes->scratch, variables, lit_variable(lits[1]));
    weights[lit_variable(lits[1])] = sum->weights[sum->choices.starts[c] + 1];
  }
  ints_sort(variables);
  for (int i = 1; i < variables.count; i++)
    if (variables.items[i] == variables.items[i - 1])
      return (Ints){0};
  return variables;
}

// Each clique of the first option may begin another split: queens fill the rows and the columns.
static int fill_from_count(Holes *holes, const LogicGate *gate, int64_t *weights) {
  const Sum *sum = &holes->formula->sums.items[gate->of];
  Ints variables =
      sum->most == sum->choices.count ? counted_options(holes, sum, weights) : (Ints){0};
  int found = 0;
  for (int i = 0; variables.count && i < row_length(holes->cliques_of, variables.items[0]) &&
                  holes->steps < MOST_STEPS;
       i++)
    found += fill(holes, variables, gate->bound,
                  row_begin(holes->cliques_of, variables.items[0])[i], false);
  return found;
}

static Choice choice_of_part(Formula *formula, Lits part, const int64_t *weights) {
  Lit *lits = NEW_ARRAY(formula->arena, Lit, part.count + 1);
  int64_t *values = NEW_ARRAY(formula->arena, int64_t, part.count + 1);
  for (int i = 0; i < part.count; i++) {
    lits[i + 1] = part.items[i];
    values[i + 1] = weights[lit_variable(part.items[i])];
  }
  lits[0] = lit_not(formula_any(formula, part));
  return (Choice){part.count + 1, lits, values};
}

// A sum that only limits a few options gains nothing.
static void regroup(Holes *holes, Sum *sum, int64_t *weights) {
  enum { FEWEST = 8 };
  Formula *formula = holes->formula;
  Ints variables = sum->choices.count < FEWEST ? (Ints){0} : counted_options(holes, sum, weights);
  Parts parts = split(holes, variables, -1, false);
  if (parts.count == 0 || 4 * parts.count > 3 * variables.count)
    return;
  Linear form = {0};
  for (int i = 0; i < parts.count; i++)
    PUSH(formula->arena, form.choices, choice_of_part(formula, parts.items[i], weights));
  *sum = sum_from_choices(formula->arena, form);
}

Derived derive_cliques(Formula *formula) {
  Derived derived = {.cliques = gather_cliques(formula)};
  Arena scratch = {.budget = formula->arena->budget};
  Holes holes = find_holes(formula, &scratch);
  int64_t *weights = NEW_ARRAY(&scratch, int64_t, formula->inputs + 1);
  for (int c = 0; c < holes.cliques.count && holes.steps < MOST_STEPS; c++)
    derived.items += is_item(&holes, c) ? 0 : fill_from_slots(&holes, c);
  bool *is_read = NEW_ARRAY(&scratch, bool, formula->sums.count);
  const bool *live = formula_live(&scratch, formula);
  for (int v = formula->inputs + 1; v < formula->gates.count && holes.cliques.count; v++) {
    const LogicGate *gate = &formula->gates.items[v];
    const Constraint *unit = formula_find_constraint(formula, LITS(lit_of(v)));
    if (gate->kind == GATE_AT_LEAST && live[v])
      is_read[gate->of] = true;
    if (gate->kind == GATE_AT_LEAST && unit && unit->some)
      derived.items += fill_from_count(&holes, gate, weights);
  }
  for (int s = 0; s < formula->sums.count && holes.cliques.count && holes.steps < MOST_STEPS; s++)
    if (is_read[s] || s == formula->objective)
      regroup(&holes, &formula->sums.items[s], weights);
  arena_free(&scratch);
  return derived;
}
