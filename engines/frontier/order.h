// The order in which frontier counting takes the cells, and where each is kept meanwhile.
//
// The frontier is the cells not yet taken that have a neighbour which is. The work
// grows exponentially with its size, so several orders are tried and the narrowest kept.
#ifndef PZ_FRONTIER_ORDER_H
#define PZ_FRONTIER_ORDER_H

#include "runtime/route/graph.h"

typedef struct {
  int *cells; // in order
  int *ranks; // by cell: its place in that order
  int *slots; // by cell: its slot while it is in the frontier; -1 if it never is
  int width;  // how many slots there are
} CellOrder;

// The graph is two-way.
CellOrder cell_order_new(Pool *pool, const RouteGraph *graph);

// That order, and the sweeps of the board from each side and corner that are about as narrow.
// Returns how many there are.
enum { MOST_CELL_ORDERS = 9 };
int cell_orders_new(Pool *pool, const RouteGraph *graph, CellOrder orders[MOST_CELL_ORDERS]);

#endif
