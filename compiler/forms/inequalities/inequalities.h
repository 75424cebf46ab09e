// A formula and its objective as a 0-1 linear program: make a cost least, under inequalities.
//
// Both are written over literals with positive weights. So a covering and a packing look alike:
// in the one it costs to choose an option, in the other to leave it out.
#ifndef PZ_INEQUALITIES_H
#define PZ_INEQUALITIES_H

#include "compiler/forms/formula/formula.h"

// A float holds any weight exactly.
enum { LARGEST_NEED = 1 << 24 };

// The weights of the literals that hold add up to at least `need`, which none exceeds.
typedef struct {
  int count, need;
  const Lit *lits; // ascending, of different variables
  const int *weights;
} Inequality;

typedef struct {
  Arena *arena;
  int inputs, variables; // the formula's numbers, up to the last gate that is read
  LIST(Inequality) rows;
  int64_t size;   // literals in all
  int8_t *values; // by literal: 1 or -1 if a rule settles it. It then has no cost and is in no row
  bool is_exact;  // else it only follows from the formula

  int64_t *costs;        // by literal; 0 for at least one of each two
  int64_t total;         // of them all
  int64_t offset, scale; // the objective is offset + scale * cost
  Lits priced;           // the literals that have a cost, along the board
  int *places;           // by variable: in that list

  Keys keys; // of the rows
  Ints key;
} Inequalities;

typedef struct {
  Lit lit;
  int64_t weight;
} WeightedLit;

typedef LIST(WeightedLit) WeightedLits;

// linearise.c. `aim` is to be made least, and `order` has the inputs. NULL if it is too large.
const Inequalities *inequalities_of(const Formula *formula, Total aim, const int *order);

// One with no rows and no costs.
Inequalities *inequalities_new(Arena *arena, int inputs, int variables);

// Simplifies a row, overwriting the list, and adds it unless it is known or always holds. The
// weights are positive, and add up to at most 2^62. Returns whether it was added.
bool inequalities_add(Inequalities *system, WeightedLits terms, int64_t need);

// Call it once, when `costs` has been filled in, in which both literals of a variable may have one.
void inequalities_price(Inequalities *system, const int *order);

// By literal: the rows that have it. `weights` gets an array that lies beside their items.
Rows inequalities_columns(Arena *arena, const Inequalities *system, const int **weights);

// The literals of a row that only counts them are all priced, or all the negations of such.
typedef enum { ROW_OTHER, ROW_OF_PRICED, ROW_OF_FREE } RowKind;
RowKind inequalities_kind(const Inequalities *system, const Inequality *row);

// Whether it says all that the formula does, of the inputs alone.
static inline bool inequalities_are_direct(const Inequalities *system) {
  return system && system->is_exact && system->variables == system->inputs + 1;
}

#endif
