// What the parts of the engine `steps` share.
#ifndef PZ_STEPS_H
#define PZ_STEPS_H

#include "solve/routes/task.h"

typedef struct {
  RouteEngine engine;
  struct Join *join;      // while several routes are searched
  const int *only_prefix; // if not NULL: the start, and the arcs down to the prefixes' depth
} StepsEngine;

// join.c: every route in turn, for each arrangement.
Outcome join_search(StepsEngine *steps);

// split_best.c: branch and bound on all the workers.
Outcome steps_split_best(StepsEngine *steps);
void steps_recognise_best(const Engine *engine);

#endif
