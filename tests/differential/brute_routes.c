// Lists routes, a cell of the track at a time.
#include "tests/differential/brute.h"

enum { LONGEST_TRACK = 200 };

typedef struct {
  Brute *brute;
  const RouteSpec *spec;
  int most_moves;
  Value track[LONGEST_TRACK + 1];
  Routes found;
} Walker;

// A cycle is met from its least cell, where it need not turn.
static void take_track(Walker *walker, int length) {
  Brute *brute = walker->brute;
  const RouteSpec *spec = walker->spec;
  Value end = spec->closed ? walker->track[0] : spec->to;
  if ((value_defined(end) && !value_equal(walker->track[length - 1], end)) ||
      (spec->closed && length == 1) ||
      (spec->covers_board && length < items_count(spec->board->cells)))
    return;
  // Telling the stops of a long track of rides from the cells passed over is slow.
  brute->work_left -= movement_rides(spec->movement) ? length * length / 16 : 0;
  ArenaMark mark = arena_mark(brute->arena);
  Values track = {arena_copy(brute->arena, walker->track, sizeof(Value) * (size_t)length), length,
                  length};
  Route route = route_from_track(brute->arena, spec, track);
  int first = 0, step;
  while (spec->is_cycle && first < length - 2 && route_passes_through(brute->arena, &route, first))
    first++;
  if (first)
    route = route_begun_at(brute->arena, &route, first);
  if (routes_test(brute->puzzle, &route, &step).reason)
    arena_release(brute->arena, mark);
  else
    PUSH(brute->arena, walker->found, route);
}

static bool may_enter(const Walker *walker, int length, Value cell) {
  const RouteSpec *spec = walker->spec;
  if (spec->is_cycle && !spec->floats && value_compare(cell, walker->track[0]) < 0)
    return false;
  for (int i = spec->closed; !spec->repeats_cells && i < length; i++)
    if (value_equal(walker->track[i], cell))
      return false;
  return true;
}

// `ride` counts the steps of the last move, which on a board that wraps could go on for ever.
static void extend(Walker *walker, int length, int moves, int ride) {
  Brute *brute = walker->brute;
  const RouteSpec *spec = walker->spec;
  brute->work_left = length == LONGEST_TRACK ? 0 : brute->work_left;
  if (!brute_may_work(brute) || (walker->most_moves >= 0 && moves > walker->most_moves) ||
      (board_is_finite(spec->board) && ride > items_count(spec->board->cells)))
    return;
  EvalMark mark = eval_mark(brute->eval);
  Arena *arena = brute->eval->arena;
  Value here = walker->track[length - 1];
  take_track(walker, length);
  bool is_over =
      spec->closed && !spec->repeats_cells && length > 1 && value_equal(here, walker->track[0]);
  Rays rays = is_over ? (Rays){0} : movement_rays(arena, spec->board, spec->movement, here);
  brute->work_left = rays.endless ? 0 : brute->work_left;
  Values steps = {0};
  for (int i = 0; i < rays.list.count; i++)
    PUSH(arena, steps, rays.list.items[i].cells.items[0]);
  Value next = set_from(arena, steps);
  for (int64_t i = 0; i < items_count(next); i++) {
    Value cell = walker->track[length] = items_get(next, i);
    if (!may_enter(walker, length, cell))
      continue;
    bool goes_on = length > 1 && movement_goes_on(arena, spec->board, spec->movement,
                                                  walker->track[length - 2], here, cell);
    if (goes_on || moves != walker->most_moves)
      extend(walker, length + 1, moves + !goes_on, goes_on ? ride + 1 : 1);
  }
  eval_release(brute->eval, mark);
}

Routes brute_routes(Brute *brute, const RouteSpec *spec, int most_moves) {
  bool may_split_a_ride = most_moves >= 0 && spec->is_cycle && movement_rides(spec->movement);
  Walker walker = {.brute = brute, .spec = spec, .most_moves = most_moves + may_split_a_ride};
  Value starts = value_defined(spec->from) ? set_single(brute->arena, spec->from)
                 : spec->floats            ? set_single(brute->arena, value_point(0, 0, 0))
                                           : spec->board->cells;
  for (int64_t i = 0; i < items_count(starts); i++) {
    walker.track[0] = items_get(starts, i);
    if (board_has(spec->board, walker.track[0]))
      extend(&walker, 1, 0, 0);
  }
  int kept = 0;
  for (int i = 0; i < walker.found.count; i++)
    if (most_moves < 0 || walker.found.items[i].stops.count <= most_moves + 1)
      walker.found.items[kept++] = walker.found.items[i];
  walker.found.count = kept;
  return walker.found;
}
