#include "runtime/route/fares.h"

#include <math.h>
#include <string.h>

#include "runtime/tables/queue.h"

// Of a table by steps. A cycle's is made again for each first stop.
enum { MOST_WORK = 1 << 21, MOST_WORK_FOR_A_CYCLE = 1 << 16 };

static int count_rows(const Demands *demands, const Toll *toll) {
  const RouteGraph *graph = demands->graph;
  int64_t work = (demands->steps.high + 1LL) * (graph->arc_count + graph->cell_count);
  if (demands_a_tour(demands))
    return 0;
  if (work <= (demands->is_cycle ? MOST_WORK_FOR_A_CYCLE : MOST_WORK))
    return demands->steps.high + 1;
  return graph->order || toll->cheapest >= 0;
}

Fares fares_new(Pool *pool, const Demands *demands, const Toll *toll) {
  int rows = count_rows(demands, toll);
  return (Fares){toll, pool->budget, rows,
                 POOL_ARRAY(pool, double, (size_t)rows *(size_t)demands->graph->cell_count)};
}

static double cheapest_from(const Toll *toll, const RouteGraph *graph, int cell,
                            const double *onward) {
  double least = onward[cell];
  for (int arc = graph->firsts[cell]; arc < graph->firsts[cell + 1]; arc++) {
    double fare = toll->steps[arc] + onward[graph->arcs[arc].head];
    least = fare < least ? fare : least;
  }
  return least;
}

static void plan_by_steps(Fares *fares, const RouteGraph *graph) {
  double *row = fares->least;
  for (int steps = 1; steps < fares->rows; steps++, row += graph->cell_count)
    for (int cell = 0; cell < graph->cell_count; cell++)
      row[graph->cell_count + cell] = cheapest_from(fares->toll, graph, cell, row);
}

static void plan_in_order(Fares *fares, const RouteGraph *graph) {
  for (int i = graph->cell_count - 1; i >= 0; i--)
    fares->least[graph->order[i]] =
        cheapest_from(fares->toll, graph, graph->order[i], fares->least);
}

// Doubles that are not negative are in the order of their bits.
static int64_t key_of(double fare) {
  int64_t key;
  memcpy(&key, &fare, sizeof key);
  return key;
}

static void plan_by_dijkstra(Fares *fares, const Ruler *ruler) {
  double *least = fares->least;
  Queue queue = {.budget = fares->budget, .key_words = 1};
  for (int cell = 0; cell < ruler->graph->cell_count; cell++)
    if (least[cell] == 0)
      queue_push(&queue, &(int64_t){0}, (StateId)cell);
  const int64_t *key;
  for (StateId cell; !fares->budget->stop && (cell = queue_pop(&queue, &key)) != NO_STATE;)
    for (int i = ruler->entry_firsts[cell];
         *key == key_of(least[cell]) && i < ruler->entry_firsts[cell + 1]; i++) {
      int arc = ruler->entries[i], before = ruler->graph->arcs[arc].tail;
      double fare = least[cell] + fares->toll->steps[arc];
      if (fare < least[before]) {
        least[before] = fare;
        queue_push(&queue, &(int64_t){key_of(fare)}, (StateId)before);
      }
    }
  queue_free(&queue);
}

void fares_plan(Fares *fares, const Ruler *ruler, const bool *goals) {
  const RouteGraph *graph = ruler->graph;
  for (int cell = 0; fares->rows && cell < graph->cell_count; cell++)
    fares->least[cell] = goals[cell] ? 0 : INFINITY;
  if (fares->rows != 1)
    plan_by_steps(fares, graph);
  else if (graph->order)
    plan_in_order(fares, graph);
  else if (fares->toll->cheapest >= 0)
    plan_by_dijkstra(fares, ruler);
}
