// The least that a route in the making has yet to pay of one cost.
//
// It is the cheapest walk to an end, on which cells that the route has used are no obstacle.
#ifndef PZ_COST_TO_GO_H
#define PZ_COST_TO_GO_H

#include "runtime/route/demands.h"

typedef struct {
  const Cost *cost;
  Budget *budget;
  int rows;      // one for each number of steps left, or one for any; 0 if there is no table
  double *least; // by row and cell
} CostToGo;

CostToGo cost_to_go_new(Pool *pool, const Demands *demands, const Cost *cost);
void cost_to_go_plan(CostToGo *to_go, const Ruler *ruler, const bool *goals);

// From that cell, in no more than so many steps. There must be a table.
static inline double cost_to_go_from(const CostToGo *to_go, const RouteGraph *graph, int cell,
                                     int steps) {
  int row = steps < to_go->rows ? steps : to_go->rows - 1;
  return to_go->least[(size_t)row * (size_t)graph->cell_count + (size_t)cell];
}

#endif
