// The least that a route in the making has yet to pay of one toll.
//
// It is the cheapest walk to an end, on which cells that the route has used are no obstacle.
#ifndef PZ_FARES_H
#define PZ_FARES_H

#include "runtime/route/demands.h"

typedef struct {
  const Toll *toll;
  Budget *budget;
  int rows;      // one for each number of steps left, or one for any; 0 if there is no table
  double *least; // by row and cell
} Fares;

Fares fares_new(Pool *pool, const Demands *demands, const Toll *toll);
void fares_plan(Fares *fares, const Ruler *ruler, const bool *goals);

// From that cell, in no more than so many steps. There must be a table.
static inline double fares_from(const Fares *fares, const RouteGraph *graph, int cell, int steps) {
  int row = steps < fares->rows ? steps : fares->rows - 1;
  return fares->least[(size_t)row * (size_t)graph->cell_count + (size_t)cell];
}

#endif
