// Where every step changes colour, a route's track has as many cells of one colour as of the
// other, or one more. That alone rules out many tours.
#ifndef PZ_COLOURS_H
#define PZ_COLOURS_H

#include "runtime/route/demands.h"

// Of each colour.
typedef struct {
  int cells[2], wanted[2];
  bool may_start[2], may_end[2];
} Colours;

// Whether they leave no route. If so, it has counted them.
bool colours_rule_out(Pool *pool, const Demands *demands, Colours *colours);

#endif
