// Variables that say where things are, seen as cells that say what is on them.
//
// Where no two of some variables can have the same value, each is a piece and each value a cell. A
// pattern of the variables would not know that a forgotten one is in the way. So their outline is
// turned into that of pieces on cells, and they get the same bounds as those.
#ifndef PZ_PLACEMENT_H
#define PZ_PLACEMENT_H

#include "compiler/middle/analyse/targets.h"

typedef struct {
  Outline outline;     // its model has a further slot for each cell, which no state holds
  LIST(int) variables; // by content; the content after the last is that of an empty cell
  int first_cell, cells;
} Placement;

// For the starts of an outline that was weighed by the aim. NULL if there are no such variables, or
// if there are cells beside them: the new cells must be the only orbit.
const Placement *placement_find(const Outline *outline, const States *starts, const Aim *aim);

// It comes tightened. NULL if no position can meet it.
Target placement_target(const Placement *placement, Target target);

#endif
