#include "engines/steps/cost_to_go.h"

#include <math.h>
#include <string.h>

#include "runtime/tables/queue.h"

// Of a table by steps. A cycle's is made again for each first stop.
enum { MOST_WORK = 1 << 21, MOST_WORK_FOR_A_CYCLE = 1 << 16 };

static int count_rows(const Demands *demands, const Cost *cost) {
  const RouteGraph *graph = demands->graph;
  int64_t work = (demands->steps.high + 1LL) * (graph->arc_count + graph->cell_count);
  if (demands_a_tour(demands))
    return 0;
  if (work <= (demands->is_cycle ? MOST_WORK_FOR_A_CYCLE : MOST_WORK))
    return demands->steps.high + 1;
  return graph->order || cost->cheapest >= 0;
}

CostToGo cost_to_go_new(Pool *pool, const Demands *demands, const Cost *cost) {
  int rows = count_rows(demands, cost);
  return (CostToGo){cost, pool->budget, rows,
                    POOL_ARRAY(pool, double, (size_t)rows *(size_t)demands->graph->cell_count)};
}

static double cheapest_from(const Cost *cost, const RouteGraph *graph, int cell,
                            const double *onward) {
  double least = onward[cell];
  for (int arc = graph->firsts[cell]; arc < graph->firsts[cell + 1]; arc++) {
    double sum = cost->steps[arc] + onward[graph->arcs[arc].head];
    least = sum < least ? sum : least;
  }
  return least;
}

static void plan_by_steps(CostToGo *to_go, const RouteGraph *graph) {
  double *row = to_go->least;
  for (int steps = 1; steps < to_go->rows; steps++, row += graph->cell_count)
    for (int cell = 0; cell < graph->cell_count; cell++)
      row[graph->cell_count + cell] = cheapest_from(to_go->cost, graph, cell, row);
}

static void plan_in_order(CostToGo *to_go, const RouteGraph *graph) {
  for (int i = graph->cell_count - 1; i >= 0; i--)
    to_go->least[graph->order[i]] =
        cheapest_from(to_go->cost, graph, graph->order[i], to_go->least);
}

// Doubles that are not negative are in the order of their bits.
static int64_t key_of(double sum) {
  int64_t key;
  memcpy(&key, &sum, sizeof key);
  return key;
}

static void plan_by_dijkstra(CostToGo *to_go, const Ruler *ruler) {
  double *least = to_go->least;
  Queue queue = {.budget = to_go->budget, .key_words = 1};
  for (int cell = 0; cell < ruler->graph->cell_count; cell++)
    if (least[cell] == 0)
      queue_push(&queue, &(int64_t){0}, (StateId)cell);
  const int64_t *key;
  for (StateId cell; !to_go->budget->stop && (cell = queue_pop(&queue, &key)) != NO_STATE;)
    for (int i = ruler->entry_firsts[cell];
         *key == key_of(least[cell]) && i < ruler->entry_firsts[cell + 1]; i++) {
      int arc = ruler->entries[i], before = ruler->graph->arcs[arc].tail;
      double sum = least[cell] + to_go->cost->steps[arc];
      if (sum < least[before]) {
        least[before] = sum;
        queue_push(&queue, &(int64_t){key_of(sum)}, (StateId)before);
      }
    }
  queue_free(&queue);
}

void cost_to_go_plan(CostToGo *to_go, const Ruler *ruler, const bool *goals) {
  const RouteGraph *graph = ruler->graph;
  for (int cell = 0; to_go->rows && cell < graph->cell_count; cell++)
    to_go->least[cell] = goals[cell] ? 0 : INFINITY;
  if (to_go->rows != 1)
    plan_by_steps(to_go, graph);
  else if (graph->order)
    plan_in_order(to_go, graph);
  else if (to_go->cost->cheapest >= 0)
    plan_by_dijkstra(to_go, ruler);
}
