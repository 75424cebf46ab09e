#include "compiler/meaning/puzzle/routes.h"

#include "compiler/meaning/puzzle/route_reading.h"

#include <inttypes.h>

static const char *test_ends(Eval *eval, const Route *route) {
  const RouteSpec *spec = route->spec;
  Value first = route->track.items[0], last = route->track.items[route->track.count - 1];
  if (value_defined(spec->from) && !value_equal(first, spec->from))
    return text_format(eval->arena, "must begin on %s", eval_show(eval, spec->from));
  if (value_defined(spec->to) && !value_equal(last, spec->to))
    return text_format(eval->arena, "must end on %s", eval_show(eval, spec->to));
  if (spec->closed && (route->track.count == 1 || !value_equal(first, last)))
    return "must move and come back to where it began";
  if (spec->closed && !spec->repeats_cells && route->track.count == 3)
    return "uses one edge twice";
  if (spec->is_cycle && route_passes_through(eval->arena, route, 0))
    return "must turn at its first stop";
  return NULL;
}

// The number of the move that enters that place of the track.
static int move_at(Eval *eval, const Route *route, int place) {
  return route_from_track(eval->arena, route->spec, (Values){route->track.items, place + 1, 0})
             .stops.count -
         1;
}

static const char *test_cells(Eval *eval, const Route *route, int *step) {
  const RouteSpec *spec = route->spec;
  if (spec->repeats_cells && !spec->covers_board)
    return NULL;
  Value cells = set_of(eval->arena, list_from(eval->arena, route->track));
  bool *entered = NEW_ARRAY(eval->arena, bool, items_count(cells));
  for (int i = 0; !spec->repeats_cells && i < route->track.count - spec->closed; i++) {
    int64_t place = items_find(cells, route->track.items[i]);
    if (entered[place]) {
      *step = move_at(eval, route, i);
      return text_format(eval->arena, "enters %s twice", eval_show(eval, route->track.items[i]));
    }
    entered[place] = true;
  }
  for (int64_t i = 0; spec->covers_board && i < items_count(spec->board->cells); i++)
    if (!items_have(cells, items_get(spec->board->cells, i)))
      return text_format(eval->arena, "misses %s",
                         eval_show(eval, items_get(spec->board->cells, i)));
  return NULL;
}

// Where a board wraps, steps can line up into more than any one ride.
static const char *test_rides(Eval *eval, const Route *route, int *step) {
  if (!movement_rides(route->spec->movement) || board_is_straight(route->spec->board))
    return NULL;
  for (int i = 1, start = 0; i < route->track.count; i++) {
    if (value_equal(route->track.items[i], route->track.items[start])) {
      *step = move_at(eval, route, i);
      return "rides all the way round the board";
    }
    if (i + 1 < route->track.count && !route_passes_through(eval->arena, route, i))
      start = i;
  }
  return NULL;
}

Breach routes_test(Puzzle *puzzle, const Route *route, int *step) {
  Eval *eval = puzzle->eval;
  *step = 0;
  const char *problem = test_ends(eval, route);
  problem = problem ? problem : test_cells(eval, route, step);
  problem = problem ? problem : test_rides(eval, route, step);
  return (Breach){problem ? text_format(eval->arena, "%s %s", route->spec->name, problem) : NULL,
                  route->spec->stmt->span, ""};
}

Route routes_from_origin(Arena *arena, const Route *route) {
  Values track = {0};
  for (int i = 0; i < route->track.count; i++)
    PUSH(arena, track, point_subtract(route->track.items[i], route->track.items[0]));
  return route_from_track(arena, route->spec, track);
}

typedef struct {
  Puzzle *puzzle;
  World trial;
  Route *given, *best;
  Value best_score;
  Breach *breach;
  bool reads_order;
  Requirements *are_met; // NULL for the evaluator
  void *context;
} Reading;

static bool is_earlier(const Reading *reading) {
  Arena *arena = reading->puzzle->eval->arena;
  for (int i = 0; i < reading->puzzle->routes.count; i++) {
    int order = value_compare(list_from(arena, reading->trial.routes[i].track),
                              list_from(arena, reading->best[i].track));
    if (order)
      return order < 0;
  }
  return false;
}

static void try_reading(Reading *reading) {
  Puzzle *puzzle = reading->puzzle;
  if (reading->are_met && !reading->are_met(reading->context, &reading->trial))
    return;
  Value score = (reading->are_met ? conditions_accept_rest
                                  : conditions_accept)(puzzle, &reading->trial, reading->breach);
  reading->breach = NULL; // the first reading is the one that the user wrote
  if (!value_defined(score))
    return;
  int order = value_defined(reading->best_score)
                  ? conditions_compare_scores(puzzle, score, reading->best_score)
                  : -1;
  if (order < 0 || (order == 0 && is_earlier(reading))) {
    reading->best_score = score;
    reading->best = arena_copy(puzzle->eval->arena, reading->trial.routes,
                               sizeof(Route) * (size_t)puzzle->routes.count);
  }
}

static Value least_stop(const Route *route) {
  Value least = route->stops.items[0];
  for (int i = 1; i < route->stops.count; i++)
    least = value_compare(route->stops.items[i], least) < 0 ? route->stops.items[i] : least;
  return least;
}

// Where the rules cannot tell one first stop from another, only the least can be chosen.
static void choose_first_stops(Reading *reading, int index) {
  Arena *arena = reading->puzzle->eval->arena;
  if (index == reading->puzzle->routes.count) {
    try_reading(reading);
    return;
  }
  const Route *route = &reading->given[index];
  Value only = reading->reads_order || route->spec->floats ? UNDEFINED : least_stop(route);
  for (int place = 0; place < (route->spec->is_cycle ? route->track.count - 1 : 1); place++) {
    if (place && ((value_defined(only) && !value_equal(route->track.items[place], only)) ||
                  route_passes_through(arena, route, place)))
      continue;
    Route begun = place ? route_begun_at(arena, route, place) : *route;
    reading->trial.routes[index] = route->spec->floats ? routes_from_origin(arena, &begun) : begun;
    choose_first_stops(reading, index + 1);
  }
}

static Value read_routes(Reading reading, World *world) {
  Puzzle *puzzle = reading.puzzle;
  reading.trial = *world;
  reading.given = world->routes;
  reading.trial.routes = NEW_ARRAY(puzzle->eval->arena, Route, puzzle->routes.count);
  for (int i = 0; i < puzzle->routes.count && !reading.reads_order; i++)
    reading.reads_order =
        puzzle->routes.items[i]->is_cycle &&
        route_reading_of_question(puzzle->eval->arena, puzzle->question) & READS_ORDER;
  choose_first_stops(&reading, 0);
  if (value_defined(reading.best_score))
    world->routes = reading.best;
  eval_set_world(puzzle->eval, world);
  return reading.best_score;
}

Value routes_accept(Puzzle *puzzle, World *world, Breach *breach) {
  return read_routes((Reading){.puzzle = puzzle, .breach = breach}, world);
}

Value routes_accept_by(Puzzle *puzzle, World *world, Requirements *are_met, void *context) {
  return read_routes((Reading){.puzzle = puzzle, .are_met = are_met, .context = context}, world);
}
