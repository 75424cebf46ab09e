// Derives the classes of states that a search need not tell apart, and the moves between them.
#ifndef PZ_ANALYSE_QUOTIENT_H
#define PZ_ANALYSE_QUOTIENT_H

#include "compiler/middle/symmetry/interchanges.h"
#include "runtime/space/quotient.h"

// Sets `model->advances` to the model's moves, weighed by the aim.
void quotient_begin(Model *model, const Aim *aim, Quotient *quotient);

// Looks for a piece or variable whose own moves weigh nothing and can be undone, and takes those
// moves out of the advances. Returns its slot, or -1.
int quotient_add_walker(Model *model, Quotient *quotient);

// Where plays are counted, lets a piece that has just moved either go on or stop, so that the other
// pieces' moves are made once for each position. Returns whether it did.
bool quotient_add_stops(Model *model, Quotient *quotient);

// The maps must be a group. It comes after the other two, and returns whether the maps are used.
bool quotient_add_symmetries(Model *model, Permutations maps, Quotient *quotient);

// Those that can be sorted beside the walker and the stops.
Interchanges quotient_admit_interchanges(Model *model, Interchanges all, const Quotient *quotient);

// In place of quotient_add_symmetries(), for some that were admitted.
void quotient_add_sorters(Model *model, Interchanges all, Quotient *quotient);

#endif
