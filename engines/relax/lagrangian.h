// Bounds from the linear relaxation of inequalities, by way of its Lagrangian.
//
// Any multipliers that are not negative give a bound. Good ones are sought in floating point, by
// coordinate descent on the augmented Lagrangian, which also gives fractional values to branch on.
// The bound itself is then computed in integers, so rounding can weaken it but never make it wrong.
#ifndef PZ_LAGRANGIAN_H
#define PZ_LAGRANGIAN_H

#include "compiler/forms/inequalities/inequalities.h"

// A cost times 2^30.
__extension__ typedef __int128 Exact __attribute__((aligned(8)));

typedef struct {
  int row;
  float weight; // a whole number; negative for a negated variable
} LagrangianEntry;

typedef struct {
  int variable, end; // of its entries
  float cost, step;
  Exact reduced; // its cost less what the multipliers pay for it
} OpenColumn;

typedef struct {
  const Inequalities *system;
  Rows columns;
  const int *weights; // beside those
  float *multipliers; // by row
  float *fractions;   // by variable; they follow the multipliers in memory
  float penalty;      // for breaking a row
  float pace;         // of the multipliers, up to 1. Too high a pace makes them swing
  uint64_t work;

  // What is left of the problem.
  OpenColumn *open;
  LagrangianEntry *entries;
  int *live; // rows
  int open_count, entry_count, live_count;
  int64_t paid;
  int64_t *needs, *shifted; // by row: over literals, and over variables
  float *stiffness, *pulls; // by row
} Lagrangian;

// It goes on from the values of `before`, whose rows are the first of these; that may be NULL.
Lagrangian lagrangian_new(Arena *arena, const Inequalities *system, const Lagrangian *before);

// Takes out the variables that have values, which are by literal.
void lagrangian_restrict(Lagrangian *relaxation, const int8_t *values);

// Makes some passes over the columns, and returns about the bound that the multipliers then give.
double lagrangian_improve(Lagrangian *relaxation, int passes);

// Suits the penalty to the sizes of the values so far.
void lagrangian_rescale(Lagrangian *relaxation);

// What the fractions cost.
double lagrangian_fractional_cost(const Lagrangian *relaxation);

// The bound, and the columns' reduced costs. An answer costs that much more if it gives a column
// the value that its reduced cost speaks against.
Exact lagrangian_verify(Lagrangian *relaxation);

// Of the multipliers and the fractions together.
static inline size_t lagrangian_value_bytes(const Lagrangian *relaxation) {
  return sizeof(float) * (size_t)(relaxation->system->rows.count + relaxation->system->variables);
}

static inline Exact exact_of(int64_t cost) { return (Exact)cost * (1 << 30); }

static inline float lagrangian_fraction(const Lagrangian *relaxation, Lit lit) {
  float fraction = relaxation->fractions[lit_variable(lit)];
  return lit_is_negative(lit) ? 1 - fraction : fraction;
}

#endif
