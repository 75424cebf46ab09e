// What a play's objective and goal allow of a search. Engines make their offers by these.
//
// An aim is one of the objective's values, as a weight on each move and a rest.
#ifndef PZ_AIMS_H
#define PZ_AIMS_H

#include "compiler/middle/analyse/outline.h"

// What a move between two worlds adds to an aim.
int64_t aims_weight(const Model *model, const Aim *aim, const World *before, const World *after);

// What each move adds to an aim, if that is the same for all; else -1.
int64_t aims_step_weight(const Model *model, const Aim *aim);

// Whether the best plays are just those with the fewest moves.
bool aims_want_fewest(const Model *model);

// Whether one play is all that is to be shown.
bool aims_want_one_play(const Model *model);

// Whether any play will do and no position comes back. The middle layers are then wide and the goal
// is deep, so a search should not go by layers for long.
bool aims_want_deep_play(const Model *model);

// The first aim to which moves add anything; the number of aims if there is none.
int aims_guiding(const Model *model);

// The weights by which the engines that use lower bounds go.
Aim aims_guiding_weights(const Model *model);

// Whether those engines can find the optimum, or the one play that is wanted.
bool aims_may_be_bounded(Model *model);

// Whether every move has at least that much of the guiding weights, and few enough for a note.
bool aims_weigh_at_least(Model *model, int64_t least);

// Whether each part of the goal speaks of one slot.
bool aims_goal_is_plain(const Model *model);

// Whether it would cost little to try the invariants on the goal.
bool aims_goal_is_easily_tested(const Model *model, const States *starts);

// Why no play reaches such a goal, in words; NULL if no invariant shows that.
const char *aims_refute_goal(Model *model, const States *starts);

#endif
