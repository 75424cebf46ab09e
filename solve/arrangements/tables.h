// From a formula to the tables of the backtracking engines.
#ifndef PZ_ARRANGEMENT_TABLES_H
#define PZ_ARRANGEMENT_TABLES_H

#include "compiler/forms/formula/formula.h"
#include "runtime/formula/cover.h"
#include "runtime/formula/propagator.h"
#include "runtime/formula/sweep.h"

// circuit.c. The circuit's sums are the formula's, by number.
const Circuit *circuit_build(const Formula *formula, const int *order);

// A formula in which every input is an option of some item that must be covered.
typedef struct {
  int inputs, primary;
  Rows items;    // of inputs. Those to be covered come first; each part is in order
  Rows items_of; // by input
  Quotas quotas; // by input
  Lits given;
  Ints leftovers; // the constraints that are none of these
} ExactCover;

// exact.c. NULL if the formula is no such thing.
const ExactCover *exact_find(const Formula *formula, const int *order);

// Whether the leftovers hold when just these inputs do. `values` has room for every variable. Adds
// what it took to `work`.
bool exact_leftovers_hold(const Formula *formula, const ExactCover *exact, const int *inputs,
                          int count, bool *values, uint64_t *work);

// cover_tables.c and sweep_tables.c. The tables refer to nothing outside `arena`.
size_t cover_tables_bytes(const ExactCover *exact);
const CoverTables *cover_tables_build(Arena *arena, const ExactCover *exact);
size_t sweep_tables_bytes(const ExactCover *exact);
const SweepTables *sweep_tables_build(Arena *arena, const ExactCover *exact);

#endif
