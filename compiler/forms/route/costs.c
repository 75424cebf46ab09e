// Turns each bound on a gauge into a cost on the domain's terrain.
//
// What a cell or an edge adds is what the evaluator makes of the route that is just that.
#include <math.h>

#include "compiler/forms/route/domain.h"

// Whole costs up to this add up exactly over the longest route.
static const double GREATEST_COST = 0x1p30;

// A route of one or two cells. An undefined gauge fails its rule, so any cost will do for that.
static double read_gauge(Puzzle *puzzle, const RouteDomain *domain, const Gauge *gauge, int from,
                         int to) {
  Eval *eval = puzzle->eval;
  EvalMark mark = eval_mark(eval);
  const World *before = eval->world;
  Value cells[] = {items_get(domain->terrain->cells, from), items_get(domain->terrain->cells, to)};
  Values track = {cells, 1 + (from != to), 0};
  World world = {.routes = NEW_ARRAY(eval->arena, Route, puzzle->routes.count)};
  world.routes[gauge->route->id] = (Route){gauge->route, track, track};
  eval_set_world(eval, &world);
  Value value = eval_node(eval, gauge->node);
  double reading = value.kind == VALUE_INT || value.kind == VALUE_REAL ? value_to_real(value)
                   : !value_defined(value) && eval->fault.kind == FAULT_UNDEFINED ? 0
                                                                                  : INFINITY;
  eval_set_world(eval, before);
  eval_release(eval, mark);
  return reading;
}

static bool is_modest(double cost) { return fabs(cost) <= GREATEST_COST; }

// Returns false if some cost is too great. A closed path's set has its first cell once.
static bool weigh(Puzzle *puzzle, RouteDomain *domain, const Gauge *gauge, int sign, Cost *cost) {
  const RouteGraph *graph = &domain->terrain->graph;
  double *starts = NEW_ARRAY(&domain->terrain_arena, double, graph->cell_count);
  double *steps = NEW_ARRAY(&domain->terrain_arena, double, graph->arc_count);
  bool is_by_cell = gauge->over == OP_CELLS_OF || gauge->over == OP_TRACK;
  *cost = (Cost){starts, steps, .is_whole = true};
  for (int cell = 0; is_by_cell && cell < graph->cell_count; cell++) {
    starts[cell] = sign * read_gauge(puzzle, domain, gauge, cell, cell);
    cost->is_whole &= starts[cell] == floor(starts[cell]);
    if (!is_modest(starts[cell]))
      return false;
  }
  for (int i = 0; i < graph->arc_count; i++) {
    Arc arc = graph->arcs[i];
    steps[i] = is_by_cell ? starts[arc.head]
               : gauge->over == OP_LENGTH
                   ? sign * graph->lengths[arc.kind]
                   : sign * read_gauge(puzzle, domain, gauge, arc.tail, arc.head);
    cost->is_whole &= steps[i] == floor(steps[i]);
    cost->cheapest = i ? fmin(cost->cheapest, steps[i]) : steps[i];
    cost->dearest = i ? fmax(cost->dearest, steps[i]) : steps[i];
    if (!is_modest(steps[i]))
      return false;
  }
  for (int cell = 0; gauge->over == OP_CELLS_OF && domain->spec->closed && cell < graph->cell_count;
       cell++)
    starts[cell] = 0;
  return true;
}

static bool add_cost(Puzzle *puzzle, RouteDomain *domain, const Gauge *gauge, int sign) {
  Cost cost;
  if (gauge->route != domain->spec || !weigh(puzzle, domain, gauge, sign, &cost))
    return false;
  PUSH(&domain->terrain_arena, domain->costs.list, cost);
  PUSH(&domain->terrain_arena, domain->costs.sources, (CostSource){gauge, sign});
  return true;
}

void route_weigh_costs(RouteDomain *domain, const Summary *summary) {
  Puzzle *puzzle = summary->model->puzzle;
  GaugeForm aim = summary->aim_gauge;
  int aim_sign = (aim.slope > 0) - (aim.slope < 0);
  domain->costs = (DomainCosts){0};
  domain->costs.first_is_aim =
      aim.gauge && aim_sign && add_cost(puzzle, domain, aim.gauge, aim_sign);
  for (int i = 0; i < summary->gauges.count; i++) {
    const Gauge *gauge = summary->gauges.items[i];
    for (int sign = -1; sign <= 1; sign += 2)
      if (isfinite(sign > 0 ? gauge->allowed.high : gauge->allowed.low) &&
          (gauge != aim.gauge || sign != aim_sign))
        add_cost(puzzle, domain, gauge, sign);
  }
}

void route_narrow_costs(RouteDomain *domain, const Extents *extents) {
  for (int i = 0; i < domain->costs.list.count; i++) {
    Cost *cost = &domain->costs.list.items[i];
    CostSource source = domain->costs.sources.items[i];
    Interval allowed = extents->gauges[source.gauge->id];
    double most = source.sign > 0 ? allowed.high : -allowed.low;
    cost->most = cost->is_whole ? floor(most) : most;
  }
}

int64_t route_steps_within_costs(RouteDomain *domain, const Extents *extents, int64_t most) {
  route_narrow_costs(domain, extents);
  double steps = INFINITY;
  for (int i = 0; i < domain->costs.list.count; i++) {
    const Cost *cost = &domain->costs.list.items[i];
    double start = 0;
    for (int cell = 0; cell < domain->terrain->graph.cell_count; cell++)
      start = fmin(start, cost->starts[cell]);
    if (cost->cheapest > 0 && domain->costs.sources.items[i].gauge->over != OP_LENGTH)
      steps = fmin(steps, fmax(0, (cost->most - start) / cost->cheapest) + 1);
  }
  return steps <= (double)most ? (int64_t)steps : INT64_MAX;
}
