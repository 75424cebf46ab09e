#include "engines/steps/spanning.h"

#include <math.h>
#include <string.h>

enum { MOST_CELLS = 256, FIRST_ROUNDS = 48, LATER_ROUNDS = 8 };

// A free cell, while a tree grows.
typedef struct {
  int cell, degree;
  int nearest; // its place among the twigs
  double distance;
} Twig;

struct Spanning {
  const Trace *trace;
  const Cost *cost;
  int cells;
  double *weights; // by two cells: the cheaper way between them
  double *prices;  // by step and cell
  bool *is_priced; // by step
  Twig *twigs;
};

Spanning *spanning_new(Pool *pool, const Trace *trace, const Cost *cost) {
  const RouteGraph *graph = trace->graph;
  int cells = graph->cell_count;
  if (!demands_a_tour(trace->demands) || cells > MOST_CELLS || cost->cheapest == cost->dearest)
    return NULL;
  Spanning *spanning = POOL_ARRAY(pool, Spanning, 1);
  Spanning parts = {trace,
                    cost,
                    cells,
                    POOL_ARRAY(pool, double, cells *cells),
                    POOL_ARRAY(pool, double, (cells + 1) * cells),
                    POOL_ARRAY(pool, bool, cells + 1),
                    POOL_ARRAY(pool, Twig, cells)};
  if (!pool_is_whole(pool))
    return NULL;
  for (int i = 0; i < cells * cells; i++)
    parts.weights[i] = INFINITY;
  for (int i = 0; i < graph->arc_count; i++) {
    Arc arc = graph->arcs[i];
    parts.weights[arc.tail * cells + arc.head] = parts.weights[arc.head * cells + arc.tail] =
        fmin(cost->steps[i], parts.weights[arc.tail * cells + arc.head]);
  }
  *spanning = parts;
  return spanning;
}

static double *prices_at(const Spanning *spanning, int step) {
  return spanning->prices + (size_t)step * (size_t)spanning->cells;
}

static const double *weights_from(const Spanning *spanning, int cell) {
  return spanning->weights + (size_t)cell * (size_t)spanning->cells;
}

double spanning_price(const Spanning *spanning, int cell) {
  return prices_at(spanning, spanning->trace->steps)[cell];
}

void spanning_inherit(Spanning *spanning) {
  int step = spanning->trace->steps;
  size_t bytes = sizeof(double) * (size_t)spanning->cells;
  spanning->is_priced[step] = step && spanning->is_priced[step - 1];
  if (step)
    memcpy(prices_at(spanning, step), prices_at(spanning, step - 1), bytes);
  else
    memset(prices_at(spanning, step), 0, bytes);
}

// Prim's algorithm. The twigs before `joined` are in the tree.
static double grow_tree(Spanning *spanning, int count, const double *prices) {
  Twig *twigs = spanning->twigs;
  double total = 0;
  for (int i = 0; i < count; i++)
    twigs[i] = (Twig){.cell = twigs[i].cell, .distance = INFINITY};
  for (int joined = 1; joined < count; joined++) {
    int last = twigs[joined - 1].cell, best = joined;
    const double *weights = weights_from(spanning, last);
    for (int i = joined; i < count; i++) {
      double weight = weights[twigs[i].cell] + prices[last] + prices[twigs[i].cell];
      if (weight < twigs[i].distance)
        twigs[i] = (Twig){twigs[i].cell, 1, joined - 1, weight};
      best = twigs[i].distance < twigs[best].distance ? i : best;
    }
    Twig next = twigs[best];
    twigs[best] = twigs[joined];
    twigs[joined] = next;
    twigs[next.nearest].degree++;
    total += next.distance;
  }
  return total;
}

// The cheapest step between the tree and a cell, or to an open tour's end if that is -1.
static double attach(Spanning *spanning, int count, const double *prices, int cell) {
  Twig *best = spanning->twigs;
  double least = INFINITY;
  for (Twig *twig = spanning->twigs; twig < spanning->twigs + count; twig++) {
    double weight = cell >= 0 ? weights_from(spanning, cell)[twig->cell]
                    : spanning->trace->demands->may_end[twig->cell] ? 0
                                                                    : INFINITY;
    if (weight + prices[twig->cell] < least) {
      least = weight + prices[twig->cell];
      best = twig;
    }
  }
  best->degree++;
  return least;
}

// Less what rounding could have added.
static double bound_by_tree(Spanning *spanning, int count, const double *prices) {
  const Trace *trace = spanning->trace;
  double bound = grow_tree(spanning, count, prices);
  bound += attach(spanning, count, prices, trace_end(trace)->cell);
  bound += attach(spanning, count, prices, trace->demands->closed ? trace->marks[0].cell : -1);
  double size = count * cost_scale(spanning->cost);
  for (int i = 0; i < count; i++) {
    bound -= 2 * prices[spanning->twigs[i].cell];
    size += 4 * fabs(prices[spanning->twigs[i].cell]);
  }
  return bound - size * COST_ROUNDING;
}

// Moves the prices so as to gain about that much. Returns false if the tree is a tour already.
static bool reprice(const Spanning *spanning, int count, double *prices, double gain) {
  const Twig *twigs = spanning->twigs;
  int excess = 0;
  for (int i = 0; i < count; i++)
    excess += (twigs[i].degree - 2) * (twigs[i].degree - 2);
  for (int i = 0; excess && i < count; i++)
    prices[twigs[i].cell] += gain * (twigs[i].degree - 2) / excess;
  return excess;
}

bool spanning_allows(Spanning *spanning, double room, uint64_t *work) {
  const Trace *trace = spanning->trace;
  int count = 0, rounds = spanning->is_priced[trace->steps] ? LATER_ROUNDS : FIRST_ROUNDS;
  for (int cell = 0; cell < spanning->cells; cell++)
    if (!trace->visits[cell])
      spanning->twigs[count++].cell = cell;
  spanning->is_priced[trace->steps] = true;
  double *prices = prices_at(spanning, trace->steps);
  double margin = (spanning->cost->dearest - spanning->cost->cheapest) / 64;
  for (int left = rounds; count && left > 0; left--) {
    *work += 1 + (uint64_t)(count * count) / 32;
    double bound = bound_by_tree(spanning, count, prices);
    if (bound > room)
      return false;
    if (!reprice(spanning, count, prices, (room + margin - bound) * left / rounds))
      break;
  }
  return true;
}
