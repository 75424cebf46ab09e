// From a rule to actions: one for each choice of parameters and of the pieces that it lifts.
#ifndef PZ_STAGE_RULES_H
#define PZ_STAGE_RULES_H

#include "compiler/middle/stage/staged.h"

// A `carry`, `remove` or `put`.
typedef struct {
  StmtKind kind;
  Term *guard;
  const Staged *value, *target;
  int layer; // that it lifts from
} StagedEffect;

// A move whose parameters are fixed, and whose effects on the pieces are still to be worked out.
typedef struct {
  Action action;
  LIST(StagedEffect) effects;
  Actions *out;
} Draft;

// One piece lifted, for the sake of `plays`. Cells are as layout_cell_code() gives them.
typedef struct {
  Term *guard, *from, *to;
  bool is_carry;
} Lift;

typedef LIST(Lift) Lifts;

// Is stuck, or strays, if the layout cannot hold the rule.
//
// A rule that moves whatever lies round a lone piece, as a row of boxes is pushed, has an open
// effect on every cell. With `splits_cases` it is unrolled again for each place of that piece and
// each outcome of its conditions. Those actions are plain, so the analyses can read them.
void stage_rule(Stager *stager, const Stmt *rule, Actions *out);

// Each layout's part: these end in stage_finish_action() for each action that they make.
void stage_effects_on_cells(Stager *stager, const Draft *draft);
void stage_effects_on_coordinates(Stager *stager, const Draft *draft);

// A copy of the draft's action, to which updates can be added.
Action stage_begin_action(Stager *stager, const Draft *draft);

// Simplifies the action, given that its guard implies `known`. Returns false, and drops it, if it
// can never fire.
bool stage_finish_action(Stager *stager, const Draft *draft, Action action, Lifts lifts,
                         Term *known);

#endif
