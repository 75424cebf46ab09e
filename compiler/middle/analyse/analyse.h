// The passes over a model. Each reads structure only, and keeps every answer.
#ifndef PZ_ANALYSE_H
#define PZ_ANALYSE_H

#include "compiler/middle/model/model.h"
#include "runtime/space/switchboard.h"

// Finds the values that each slot can take from the start, ignoring how slots bear on each other.
// Drops the actions that can never fire, and turns slots that never change into constants.
void analyse_prune(Model *model);

// Warns of the rules of a play that are left with no action.
void analyse_warn_of_idle_rules(const Model *model);

// Fills in `reverses` if every move can be undone from what it leaves behind.
void analyse_reverse(Model *model);

// Sets `is_acyclic` if every move changes some sum of the slots in one direction.
void analyse_acyclic(Model *model);

// Chooses how to number the states densely. Needs the slots packed.
void analyse_rank(Model *model);

// NULL unless every move fits one. Needs the slots packed.
const Switchboard *analyse_switchboard(Model *model, Actions actions);

// Packed states that include every goal; false if there may be too many. Needs the slots packed.
bool analyse_goals(Model *model, uint64_t **states, size_t *count);

// The tests by slot: each rule exactly at its last slot, and as bounds at the slots before. Bounds
// only save time, so they stop being made once they have grown the model by `most_growth`, which
// may be 0.
enum { AMPLE_GROWTH = 1 << 20 };
TermList *analyse_tests(Model *model, TermList rules, int64_t most_growth);

// The same, and it also bounds squares, absolute values and tables that fall and then rise. It sets
// the flag if there were any, and without a flag it leaves them alone.
TermList *analyse_tests_with_squares(Model *model, TermList rules, int64_t most_growth,
                                     bool *has_squares);

// By slot, whether it is free. Any set of free slots can have their values reflected, from v to
// the greatest less v, with no other free slot and some of the rest, and every rule stays as it is.
bool *analyse_reflections(Model *model, TermList rules);

#endif
