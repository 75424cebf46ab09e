// Turns each bound on a gauge into a toll on the course's terrain.
//
// What a cell or an edge adds is what the evaluator makes of the route that is just that.
#include <math.h>

#include "solve/routes/course.h"

// Whole tolls up to this add up exactly over the longest route.
static const double GREATEST_TOLL = 0x1p30;

// A route of one or two cells. An undefined gauge fails its rule, so any toll will do for that.
static double read_gauge(Puzzle *puzzle, const Course *course, const Gauge *gauge, int from,
                         int to) {
  Eval *eval = puzzle->eval;
  EvalMark mark = eval_mark(eval);
  const World *before = eval->world;
  Value cells[] = {items_get(course->terrain->cells, from), items_get(course->terrain->cells, to)};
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

static bool is_modest(double toll) { return fabs(toll) <= GREATEST_TOLL; }

// Returns false if some toll is too great. A closed path's set has its first cell once.
static bool weigh(Puzzle *puzzle, Course *course, const Gauge *gauge, int sign, Toll *toll) {
  const RouteGraph *graph = &course->terrain->graph;
  double *starts = NEW_ARRAY(&course->terrain_arena, double, graph->cell_count);
  double *steps = NEW_ARRAY(&course->terrain_arena, double, graph->arc_count);
  bool is_by_cell = gauge->over == OP_CELLS_OF || gauge->over == OP_TRACK;
  *toll = (Toll){starts, steps, .is_whole = true};
  for (int cell = 0; is_by_cell && cell < graph->cell_count; cell++) {
    starts[cell] = sign * read_gauge(puzzle, course, gauge, cell, cell);
    toll->is_whole &= starts[cell] == floor(starts[cell]);
    if (!is_modest(starts[cell]))
      return false;
  }
  for (int i = 0; i < graph->arc_count; i++) {
    Arc arc = graph->arcs[i];
    steps[i] = is_by_cell ? starts[arc.head]
               : gauge->over == OP_LENGTH
                   ? sign * graph->lengths[arc.kind]
                   : sign * read_gauge(puzzle, course, gauge, arc.tail, arc.head);
    toll->is_whole &= steps[i] == floor(steps[i]);
    toll->cheapest = i ? fmin(toll->cheapest, steps[i]) : steps[i];
    toll->dearest = i ? fmax(toll->dearest, steps[i]) : steps[i];
    if (!is_modest(steps[i]))
      return false;
  }
  for (int cell = 0; gauge->over == OP_CELLS_OF && course->spec->closed && cell < graph->cell_count;
       cell++)
    starts[cell] = 0;
  return true;
}

static bool add_toll(Puzzle *puzzle, Course *course, const Gauge *gauge, int sign) {
  Toll toll;
  if (gauge->route != course->spec || !weigh(puzzle, course, gauge, sign, &toll))
    return false;
  PUSH(&course->terrain_arena, course->tolls.list, toll);
  PUSH(&course->terrain_arena, course->tolls.sources, (TollSource){gauge, sign});
  return true;
}

void course_weigh_tolls(Course *course, const Summary *summary) {
  Puzzle *puzzle = summary->model->puzzle;
  GaugeForm aim = summary->aim_gauge;
  int aim_sign = (aim.slope > 0) - (aim.slope < 0);
  course->tolls = (CourseTolls){0};
  course->tolls.first_is_aim =
      aim.gauge && aim_sign && add_toll(puzzle, course, aim.gauge, aim_sign);
  for (int i = 0; i < summary->gauges.count; i++) {
    const Gauge *gauge = summary->gauges.items[i];
    for (int sign = -1; sign <= 1; sign += 2)
      if (isfinite(sign > 0 ? gauge->allowed.high : gauge->allowed.low) &&
          (gauge != aim.gauge || sign != aim_sign))
        add_toll(puzzle, course, gauge, sign);
  }
}

void course_narrow_tolls(Course *course, const Extents *extents) {
  for (int i = 0; i < course->tolls.list.count; i++) {
    Toll *toll = &course->tolls.list.items[i];
    TollSource source = course->tolls.sources.items[i];
    Interval allowed = extents->gauges[source.gauge->id];
    double most = source.sign > 0 ? allowed.high : -allowed.low;
    toll->most = toll->is_whole ? floor(most) : most;
  }
}

int64_t course_steps_within_tolls(Course *course, const Extents *extents, int64_t most) {
  course_narrow_tolls(course, extents);
  double steps = INFINITY;
  for (int i = 0; i < course->tolls.list.count; i++) {
    const Toll *toll = &course->tolls.list.items[i];
    double start = 0;
    for (int cell = 0; cell < course->terrain->graph.cell_count; cell++)
      start = fmin(start, toll->starts[cell]);
    if (toll->cheapest > 0 && course->tolls.sources.items[i].gauge->over != OP_LENGTH)
      steps = fmin(steps, fmax(0, (toll->most - start) / toll->cheapest) + 1);
  }
  return steps <= (double)most ? (int64_t)steps : INT64_MAX;
}
