#include "engines/relax/lagrangian.h"

#include <math.h>
#include <string.h>

// With LARGEST_NEED, this keeps every sum within an Exact.
static const float LARGEST_MULTIPLIER = 4e9F;

static inline float positive_part(float x) { return (x + fabsf(x)) / 2; }

Lagrangian lagrangian_new(Arena *arena, const Inequalities *system, const Lagrangian *before) {
  int rows = system->rows.count;
  Lagrangian made = {.system = system,
                     .multipliers = NEW_ARRAY(arena, float, rows + system->variables),
                     .penalty = (float)(system->total + 1) / (float)(system->priced.count + 1),
                     .pace = 1,
                     .work = 10 * (uint64_t)system->size,
                     .open = NEW_ARRAY(arena, OpenColumn, system->variables),
                     .entries = NEW_ARRAY(arena, LagrangianEntry, system->size),
                     .live = NEW_ARRAY(arena, int, rows),
                     .needs = NEW_ARRAY(arena, int64_t, rows),
                     .shifted = NEW_ARRAY(arena, int64_t, rows),
                     .stiffness = NEW_ARRAY(arena, float, rows),
                     .pulls = NEW_ARRAY(arena, float, rows)};
  made.columns = inequalities_columns(arena, system, &made.weights);
  made.fractions = made.multipliers + rows;
  for (int v = 0; v < system->variables; v++)
    made.fractions[v] = before                              ? before->fractions[v]
                        : system->costs[lit_not(lit_of(v))] ? 1.0F
                                                            : 0;
  if (before) {
    memcpy(made.multipliers, before->multipliers,
           sizeof(float) * (size_t)before->system->rows.count);
    made.penalty = before->penalty;
    made.pace = before->pace;
  }
  return made;
}

static void find_needs(Lagrangian *own, const int8_t *values) {
  const Inequalities *system = own->system;
  own->paid = own->live_count = 0;
  for (int r = 0; r < system->rows.count; r++)
    own->needs[r] = system->rows.items[r].need;
  for (int v = 1; v < system->variables; v++) {
    Lit lit = lit_of(v) | (values[lit_of(v)] < 0);
    if (!values[lit])
      continue;
    own->paid += system->costs[lit];
    own->fractions[v] = lit_is_negative(lit) ? 0 : 1;
    for (int i = own->columns.starts[lit]; i < own->columns.starts[lit + 1]; i++)
      own->needs[own->columns.items[i]] -= own->weights[i];
  }
  for (int r = 0; r < system->rows.count; r++) {
    own->live[own->live_count] = r;
    own->live_count += own->needs[r] > 0;
    own->shifted[r] = own->needs[r];
    own->stiffness[r] = own->pulls[r] = 0;
  }
}

// No weight need exceed what its row still needs. For now `pulls` has the rows' sums, and
// `stiffness` their squared lengths.
static void add_column(Lagrangian *own, int variable) {
  const int *starts = own->columns.starts + lit_of(variable);
  const int64_t *costs = own->system->costs + lit_of(variable);
  for (int i = starts[0]; i < starts[2]; i++) {
    int row = own->columns.items[i];
    if (own->needs[row] <= 0)
      continue;
    int64_t size = own->weights[i] < own->needs[row] ? own->weights[i] : own->needs[row];
    float weight = (float)(i < starts[1] ? size : -size);
    own->shifted[row] -= i < starts[1] ? 0 : size;
    own->pulls[row] += weight * own->fractions[variable];
    own->stiffness[row] += weight * weight;
    own->entries[own->entry_count++] = (LagrangianEntry){row, weight};
  }
  own->paid += costs[1];
  own->open[own->open_count++] =
      (OpenColumn){variable, own->entry_count, .cost = (float)(costs[0] - costs[1])};
}

// A row's pull is what its multiplier would become, were the fractions to stay as they are.
void lagrangian_restrict(Lagrangian *own, const int8_t *values) {
  find_needs(own, values);
  own->open_count = own->entry_count = 0;
  for (int v = 1; v < own->system->variables; v++)
    if (!values[lit_of(v)])
      add_column(own, v);
  for (const int *row = own->live; row < own->live + own->live_count; row++) {
    own->stiffness[*row] = own->penalty / (own->stiffness[*row] > 0 ? own->stiffness[*row] : 1);
    own->pulls[*row] = own->multipliers[*row] +
                       own->stiffness[*row] * ((float)own->shifted[*row] - own->pulls[*row]);
  }
  const LagrangianEntry *entry = own->entries;
  for (OpenColumn *column = own->open; column < own->open + own->open_count; column++) {
    float curvature = own->penalty / 1024;
    for (; entry < own->entries + column->end; entry++)
      curvature += own->stiffness[entry->row] * entry->weight * entry->weight;
    column->step = 1 / curvature;
  }
  own->work += (uint64_t)(3 * own->system->size + 4 * (int64_t)own->entry_count +
                          4 * (int64_t)(own->system->rows.count + own->system->variables));
}

static void make_pass(Lagrangian *own) {
  const LagrangianEntry *begin = own->entries;
  float *pulls = own->pulls, pace = own->pace;
  for (const OpenColumn *column = own->open; column < own->open + own->open_count; column++) {
    const LagrangianEntry *end = own->entries + column->end;
    float slope = column->cost, before = own->fractions[column->variable];
    for (const LagrangianEntry *entry = begin; entry < end; entry++)
      slope -= entry->weight * positive_part(pulls[entry->row]);
    float after = before - slope * column->step;
    after = after > 0 ? after : 0;
    after = own->fractions[column->variable] = after < 1 ? after : 1;
    for (const LagrangianEntry *entry = begin; entry < end && after != before; entry++)
      pulls[entry->row] -= own->stiffness[entry->row] * entry->weight * (after - before);
    begin = end;
  }
  for (const int *row = own->live; row < own->live + own->live_count; row++) {
    float multiplier = own->multipliers[*row] * (1 - pace) + pace * positive_part(pulls[*row]);
    multiplier = multiplier < LARGEST_MULTIPLIER ? multiplier : LARGEST_MULTIPLIER;
    pulls[*row] += multiplier - own->multipliers[*row];
    own->multipliers[*row] = multiplier;
  }
}

double lagrangian_improve(Lagrangian *own, int passes) {
  for (int i = 0; i < passes; i++)
    make_pass(own);
  double bound = (double)own->paid;
  for (const int *row = own->live; row < own->live + own->live_count; row++)
    bound += (double)own->multipliers[*row] * (double)own->shifted[*row];
  const LagrangianEntry *entry = own->entries;
  for (const OpenColumn *column = own->open; column < own->open + own->open_count; column++) {
    float reduced = column->cost;
    for (; entry < own->entries + column->end; entry++)
      reduced -= entry->weight * own->multipliers[entry->row];
    bound -= positive_part(-reduced);
  }
  own->work += (uint64_t)(2 * passes + 1) *
               (uint64_t)(10 + own->entry_count + 3 * own->open_count + own->live_count);
  return bound;
}

void lagrangian_rescale(Lagrangian *own) {
  double dual = 0, primal = 0;
  for (const int *row = own->live; row < own->live + own->live_count; row++)
    dual += (double)own->multipliers[*row] * own->multipliers[*row] * own->penalty /
            own->stiffness[*row];
  for (const OpenColumn *column = own->open; column < own->open + own->open_count; column++) {
    double fraction = own->fractions[column->variable];
    primal += column->cost < 0 ? (1 - fraction) * (1 - fraction) : fraction * fraction;
  }
  if (dual > 0 && primal > 0)
    own->penalty = (float)fmin(sqrt(own->penalty * sqrt(dual / primal)), LARGEST_MULTIPLIER);
}

double lagrangian_fractional_cost(const Lagrangian *own) {
  double cost = (double)own->paid;
  for (const OpenColumn *column = own->open; column < own->open + own->open_count; column++)
    cost += (double)column->cost * own->fractions[column->variable];
  return cost;
}

static int64_t exact_multiplier(const Lagrangian *own, int row) {
  return (int64_t)(own->multipliers[row] * (float)exact_of(1));
}

Exact lagrangian_verify(Lagrangian *own) {
  Exact bound = exact_of(own->paid);
  for (const int *row = own->live; row < own->live + own->live_count; row++)
    bound += (Exact)exact_multiplier(own, *row) * own->shifted[*row];
  const LagrangianEntry *entry = own->entries;
  for (OpenColumn *column = own->open; column < own->open + own->open_count; column++) {
    const int64_t *costs = own->system->costs + lit_of(column->variable);
    Exact reduced = exact_of(costs[0] - costs[1]);
    for (; entry < own->entries + column->end; entry++)
      reduced -= (Exact)exact_multiplier(own, entry->row) * (int64_t)entry->weight;
    column->reduced = reduced;
    bound += reduced < 0 ? reduced : 0;
  }
  own->work += (uint64_t)(2 * own->entry_count + 6 * own->open_count + 2 * own->live_count);
  return bound;
}
