// Each row in turn is the seed of a set, which grows by the row that leaves least to be rounded
// away. That finds odd cycles, and arguments such as "a point has eleven pairs, and a triple has
// two of them, so it lies in six triples".
#include <math.h>

#include "engines/relax/cuts.h"

enum { LARGEST_DIVISOR = 6, MOST_ROWS = 48 };

typedef struct {
  const Lagrangian *relaxation;
  const Inequalities *system;
  Inequalities *cuts;
  Arena *scratch;
  int divisor;
  float blur;    // added to each fraction, so that growth follows the structure where they are 0
  float *slacks; // by row
  float *alone;  // by row: what it would lose in an empty set
  float *losses; // by row: what it would add to the loss now
  int64_t *sums; // by literal
  Lits lits;     // that have a sum
  int64_t need;
  WeightedLits terms;
  uint64_t work;
} Rounder;

// A weight is rounded up, or else down at the need's expense.
static float loss_of(const Rounder *own, Lit lit, int64_t sum, float blur) {
  int rest = (int)(sum % own->divisor);
  float fraction = lagrangian_fraction(own->relaxation, lit);
  float up = (float)(own->divisor - rest) * fraction, down = (float)rest * (1 - fraction);
  return rest == 0   ? 0
         : up < down ? up + blur * (float)(own->divisor - rest)
                     : down + blur * (float)rest;
}

static float added_loss(const Rounder *own, Lit lit, int64_t sum, int weight) {
  return loss_of(own, lit, sum + weight, own->blur) - loss_of(own, lit, sum, own->blur);
}

static void add_row(Rounder *own, int number) {
  const Inequality *row = &own->system->rows.items[number];
  Rows columns = own->relaxation->columns;
  for (int i = 0; i < row->count; i++) {
    Lit lit = row->lits[i];
    int64_t before = own->sums[lit], after = own->sums[lit] += row->weights[i];
    if (!before)
      PUSH(own->scratch, own->lits, lit);
    float change = 0;
    for (int j = columns.starts[lit], weight = 0; j < columns.starts[lit + 1]; j++) {
      if (weight != own->relaxation->weights[j]) {
        weight = own->relaxation->weights[j];
        change = added_loss(own, lit, after, weight) - added_loss(own, lit, before, weight);
      }
      own->losses[columns.items[j]] += change;
    }
    own->work += (uint64_t)(40 + 2 * row_length(columns, lit));
  }
  own->losses[number] = INFINITY;
  own->need += row->need;
}

// Returns whether the fractions break the rounded sum.
static bool try_cut(Rounder *own) {
  static const float CLEARLY = 0.1F;
  int64_t need = own->need;
  float reached = 0;
  own->terms.count = 0;
  for (int i = 0; i < own->lits.count; i++) {
    Lit lit = own->lits.items[i];
    int rest = (int)(own->sums[lit] % own->divisor);
    float fraction = lagrangian_fraction(own->relaxation, lit);
    bool goes_up = rest && (float)(own->divisor - rest) * fraction < (float)rest * (1 - fraction);
    int64_t weight = own->sums[lit] / own->divisor + goes_up;
    need -= goes_up ? 0 : rest;
    reached += (float)weight * fraction;
    if (weight)
      PUSH(own->scratch, own->terms, (WeightedLit){lit, weight});
  }
  own->work += 12 * (uint64_t)own->lits.count;
  need = need > 0 ? (need - 1) / own->divisor + 1 : 0;
  if (reached > (float)need - CLEARLY)
    return false;
  inequalities_add(own->cuts, own->terms, need);
  return true;
}

static void grow_from(Rounder *own, int seed) {
  int rows = own->system->rows.count;
  for (int r = 0; r < rows; r++)
    own->losses[r] = own->alone[r];
  own->need = own->lits.count = 0;
  float slack = 0;
  for (int taken = 0, next = seed; taken < MOST_ROWS && next >= 0; taken++) {
    add_row(own, next);
    slack += own->slacks[next];
    if (slack > (float)own->divisor - 1 || try_cut(own))
      break;
    next = -1;
    for (int r = 0; r < rows; r++)
      if (own->losses[r] < own->alone[r] && (next < 0 || own->losses[r] < own->losses[next]))
        next = r;
    own->work += 2 * (uint64_t)rows;
  }
  for (int i = 0; i < own->lits.count; i++)
    own->sums[own->lits.items[i]] = 0;
}

static void measure_rows(Rounder *own) {
  for (int r = 0; r < own->system->rows.count; r++) {
    const Inequality *row = &own->system->rows.items[r];
    own->slacks[r] = (float)-row->need;
    own->alone[r] = 0;
    for (int i = 0; i < row->count; i++) {
      own->slacks[r] += (float)row->weights[i] * lagrangian_fraction(own->relaxation, row->lits[i]);
      own->alone[r] += added_loss(own, row->lits[i], 0, row->weights[i]);
    }
    own->alone[r] += own->slacks[r];
  }
  own->work += 20 * (uint64_t)own->system->size;
}

static float mean_fraction(const Lagrangian *relaxation) {
  float sum = 0;
  for (int v = 1; v < relaxation->system->variables; v++)
    sum += fminf(relaxation->fractions[v], 1 - relaxation->fractions[v]);
  return sum / (float)relaxation->system->variables;
}

uint64_t cuts_by_rounding(Inequalities *cuts, const Lagrangian *relaxation, uint64_t most_work) {
  const Inequalities *system = relaxation->system;
  Arena scratch = {.budget = cuts->arena->budget};
  int rows = system->rows.count;
  Rounder own = {relaxation,
                 system,
                 cuts,
                 &scratch,
                 .blur = mean_fraction(relaxation),
                 .slacks = NEW_ARRAY(&scratch, float, rows),
                 .alone = NEW_ARRAY(&scratch, float, rows),
                 .losses = NEW_ARRAY(&scratch, float, rows),
                 .sums = NEW_ARRAY(&scratch, int64_t, 2 * system->variables)};
  for (own.divisor = 2; own.divisor <= LARGEST_DIVISOR; own.divisor++) {
    uint64_t until = own.work + most_work / (LARGEST_DIVISOR - 1);
    measure_rows(&own);
    for (int seed = 0; seed < rows && own.work < until; seed++)
      if (relaxation->multipliers[seed] > 0)
        grow_from(&own, seed);
  }
  arena_free(&scratch);
  return own.work;
}
