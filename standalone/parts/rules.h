// What is generated for each puzzle, as the parts that follow it see it.
//
// The headers of this folder are never compiled into pz. Their text goes into a written solver,
// after the rules or, for those that the rules call, before. So this file is only for the linter.
#ifndef PZ_PARTS_RULES_H
#define PZ_PARTS_RULES_H

#include "runtime/looped/env.h"

#if USES(LINTER)
extern const int KEPT_VALUES;
extern const char NONE[]; // what is printed where there is no figure

extern const int SENSE;               // 1 to minimise, -1 to maximise
extern const bool HAS_OBJECTIVE;      //
extern const bool IS_FILTERED;        // some rule is not among a route's demands
extern const Word MOST_ANSWERS;       // 1, 2 under `unique`, or 0 for all
extern const int ORDER[], ORDER_SIZE; // the measures by which positions are taken
extern const bool ORDER_IS_OBJECTIVE; //
extern const int COUNTED;             // a bit for each measure that is part of a position
extern const int MOVES_SENSE;         // like SENSE if the objective is a route's moves; else 0
extern const int MOTIONS;             // of `up to`
extern const bool REVERSES;           // likewise
extern const bool READS_ROUTE_ORDER;

Word read_params(Env *env);
Word set_up(Env *env);
Word start(Env *env);
bool make_moves(Env *env);
bool react(Env *env);
bool is_allowed(Env *env);
bool is_goal(Env *env);
bool is_within_bounds(Env *env);
bool is_answer(Env *env);
bool may_be_answer(Env *env);
List objective(Env *env);
Word write_shown(Env *env);
Word write_values(Env *env);
Word state_demands(Env *env);
Word ground_rules(Env *env);
Word ground_clues(Env *env);
Word ground_objective(Env *env);

void search(Env *env); // from one of the parts
#endif

#endif
