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

static void find_needs(Lagrangian *relaxation, const int8_t *values) {
  const Inequalities *system = relaxation->system;
  relaxation->paid = relaxation->live_count = 0;
  for (int r = 0; r < system->rows.count; r++)
    relaxation->needs[r] = system->rows.items[r].need;
  for (int v = 1; v < system->variables; v++) {
    Lit lit = lit_of(v) | (values[lit_of(v)] < 0);
    if (!values[lit])
      continue;
    relaxation->paid += system->costs[lit];
    relaxation->fractions[v] = lit_is_negative(lit) ? 0 : 1;
    for (int i = relaxation->columns.starts[lit]; i < relaxation->columns.starts[lit + 1]; i++)
      relaxation->needs[relaxation->columns.items[i]] -= relaxation->weights[i];
  }
  for (int r = 0; r < system->rows.count; r++) {
    relaxation->live[relaxation->live_count] = r;
    relaxation->live_count += relaxation->needs[r] > 0;
    relaxation->shifted[r] = relaxation->needs[r];
    relaxation->stiffness[r] = relaxation->pulls[r] = 0;
  }
}

// No weight need exceed what its row still needs. For now `pulls` has the rows' sums, and
// `stiffness` their squared lengths.
static void add_column(Lagrangian *relaxation, int variable) {
  const int *starts = relaxation->columns.starts + lit_of(variable);
  const int64_t *costs = relaxation->system->costs + lit_of(variable);
  for (int i = starts[0]; i < starts[2]; i++) {
    int row = relaxation->columns.items[i];
    if (relaxation->needs[row] <= 0)
      continue;
    int64_t size = relaxation->weights[i] < relaxation->needs[row] ? relaxation->weights[i]
                                                                   : relaxation->needs[row];
    float weight = (float)(i < starts[1] ? size : -size);
    relaxation->shifted[row] -= i < starts[1] ? 0 : size;
    relaxation->pulls[row] += weight * relaxation->fractions[variable];
    relaxation->stiffness[row] += weight * weight;
    relaxation->entries[relaxation->entry_count++] = (LagrangianEntry){row, weight};
  }
  relaxation->paid += costs[1];
  relaxation->open[relaxation->open_count++] =
      (OpenColumn){variable, relaxation->entry_count, .cost = (float)(costs[0] - costs[1])};
}

// A row's pull is what its multiplier would become, were the fractions to stay as they are.
void lagrangian_restrict(Lagrangian *relaxation, const int8_t *values) {
  find_needs(relaxation, values);
  relaxation->open_count = relaxation->entry_count = 0;
  for (int v = 1; v < relaxation->system->variables; v++)
    if (!values[lit_of(v)])
      add_column(relaxation, v);
  for (const int *row = relaxation->live; row < relaxation->live + relaxation->live_count; row++) {
    relaxation->stiffness[*row] =
        relaxation->penalty / (relaxation->stiffness[*row] > 0 ? relaxation->stiffness[*row] : 1);
    relaxation->pulls[*row] =
        relaxation->multipliers[*row] +
        relaxation->stiffness[*row] * ((float)relaxation->shifted[*row] - relaxation->pulls[*row]);
  }
  const LagrangianEntry *entry = relaxation->entries;
  for (OpenColumn *column = relaxation->open; column < relaxation->open + relaxation->open_count;
       column++) {
    float curvature = relaxation->penalty / 1024;
    for (; entry < relaxation->entries + column->end; entry++)
      curvature += relaxation->stiffness[entry->row] * entry->weight * entry->weight;
    column->step = 1 / curvature;
  }
  relaxation->work +=
      (uint64_t)(3 * relaxation->system->size + 4 * (int64_t)relaxation->entry_count +
                 4 * (int64_t)(relaxation->system->rows.count + relaxation->system->variables));
}

static void make_pass(Lagrangian *relaxation) {
  const LagrangianEntry *begin = relaxation->entries;
  float *pulls = relaxation->pulls, pace = relaxation->pace;
  for (const OpenColumn *column = relaxation->open;
       column < relaxation->open + relaxation->open_count; column++) {
    const LagrangianEntry *end = relaxation->entries + column->end;
    float slope = column->cost, before = relaxation->fractions[column->variable];
    for (const LagrangianEntry *entry = begin; entry < end; entry++)
      slope -= entry->weight * positive_part(pulls[entry->row]);
    float after = before - slope * column->step;
    after = after > 0 ? after : 0;
    after = relaxation->fractions[column->variable] = after < 1 ? after : 1;
    for (const LagrangianEntry *entry = begin; entry < end && after != before; entry++)
      pulls[entry->row] -= relaxation->stiffness[entry->row] * entry->weight * (after - before);
    begin = end;
  }
  for (const int *row = relaxation->live; row < relaxation->live + relaxation->live_count; row++) {
    float multiplier =
        relaxation->multipliers[*row] * (1 - pace) + pace * positive_part(pulls[*row]);
    multiplier = multiplier < LARGEST_MULTIPLIER ? multiplier : LARGEST_MULTIPLIER;
    pulls[*row] += multiplier - relaxation->multipliers[*row];
    relaxation->multipliers[*row] = multiplier;
  }
}

double lagrangian_improve(Lagrangian *relaxation, int passes) {
  for (int i = 0; i < passes; i++)
    make_pass(relaxation);
  double bound = (double)relaxation->paid;
  for (const int *row = relaxation->live; row < relaxation->live + relaxation->live_count; row++)
    bound += (double)relaxation->multipliers[*row] * (double)relaxation->shifted[*row];
  const LagrangianEntry *entry = relaxation->entries;
  for (const OpenColumn *column = relaxation->open;
       column < relaxation->open + relaxation->open_count; column++) {
    float reduced = column->cost;
    for (; entry < relaxation->entries + column->end; entry++)
      reduced -= entry->weight * relaxation->multipliers[entry->row];
    bound -= positive_part(-reduced);
  }
  relaxation->work +=
      (uint64_t)(2 * passes + 1) * (uint64_t)(10 + relaxation->entry_count +
                                              3 * relaxation->open_count + relaxation->live_count);
  return bound;
}

void lagrangian_rescale(Lagrangian *relaxation) {
  double dual = 0, primal = 0;
  for (const int *row = relaxation->live; row < relaxation->live + relaxation->live_count; row++)
    dual += (double)relaxation->multipliers[*row] * relaxation->multipliers[*row] *
            relaxation->penalty / relaxation->stiffness[*row];
  for (const OpenColumn *column = relaxation->open;
       column < relaxation->open + relaxation->open_count; column++) {
    double fraction = relaxation->fractions[column->variable];
    primal += column->cost < 0 ? (1 - fraction) * (1 - fraction) : fraction * fraction;
  }
  if (dual > 0 && primal > 0)
    relaxation->penalty =
        (float)fmin(sqrt(relaxation->penalty * sqrt(dual / primal)), LARGEST_MULTIPLIER);
}

double lagrangian_fractional_cost(const Lagrangian *relaxation) {
  double cost = (double)relaxation->paid;
  for (const OpenColumn *column = relaxation->open;
       column < relaxation->open + relaxation->open_count; column++)
    cost += (double)column->cost * relaxation->fractions[column->variable];
  return cost;
}

static int64_t exact_multiplier(const Lagrangian *relaxation, int row) {
  return (int64_t)(relaxation->multipliers[row] * (float)exact_of(1));
}

Exact lagrangian_verify(Lagrangian *relaxation) {
  Exact bound = exact_of(relaxation->paid);
  for (const int *row = relaxation->live; row < relaxation->live + relaxation->live_count; row++)
    bound += (Exact)exact_multiplier(relaxation, *row) * relaxation->shifted[*row];
  const LagrangianEntry *entry = relaxation->entries;
  for (OpenColumn *column = relaxation->open; column < relaxation->open + relaxation->open_count;
       column++) {
    const int64_t *costs = relaxation->system->costs + lit_of(column->variable);
    Exact reduced = exact_of(costs[0] - costs[1]);
    for (; entry < relaxation->entries + column->end; entry++)
      reduced -= (Exact)exact_multiplier(relaxation, entry->row) * (int64_t)entry->weight;
    column->reduced = reduced;
    bound += reduced < 0 ? reduced : 0;
  }
  relaxation->work += (uint64_t)(2 * relaxation->entry_count + 6 * relaxation->open_count +
                                 2 * relaxation->live_count);
  return bound;
}
