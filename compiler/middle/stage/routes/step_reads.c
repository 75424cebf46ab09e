// The attributes of a route, as terms over its steps.
#include "compiler/middle/stage/routes/steps.h"

// Past this many cells, a point is cheaper as coordinates than as a choice among them.
enum { MOST_CHOICES = 256 };

static bool has_rides(const RouteSlots *route) {
  return !route->by_moves && graph_rides(&route->terrain->graph);
}

// Steps count from 1, and step 0 is the start.
static Term *step_slot(const Stager *stager, const RouteSlots *route, int step) {
  return model_slot(stager->model, route->start_slot + step);
}

static Term *look_up(const Stager *stager, const RouteSlots *route, int step,
                     const int64_t *table) {
  const RouteGraph *graph = &route->terrain->graph;
  return term_table(stager->terms, step_slot(stager, route, step), table,
                    route->ended + graph->cell_count);
}

static Term *takes_step(const Stager *stager, const RouteSlots *route, int step) {
  if (step <= route->fewest)
    return stager->terms->one;
  return term_less(stager->terms, step_slot(stager, route, step),
                   term_const(stager->terms, route->ended));
}

static Term *stops_after(const Stager *stager, const RouteSlots *route, int step) {
  Term *taken = takes_step(stager, route, step);
  if (step == 0 || step == route->steps || !has_rides(route))
    return taken;
  Term *goes_on = term_equal(stager->terms, look_up(stager, route, step, route->straight),
                             step_slot(stager, route, step + 1));
  return term_and(stager->terms, taken, term_not(stager->terms, goes_on));
}

static const Staged *place_after(Stager *stager, const RouteSlots *route, int step) {
  const Terrain *terrain = route->terrain;
  if (step == 0 && value_defined(terrain_start(terrain->spec)))
    return staged_const(stager, terrain_start(terrain->spec));
  Term *cell = step ? look_up(stager, route, step, route->heads) : step_slot(stager, route, 0);
  const Staged *place = staged_choice(stager, cell, terrain->cells);
  if (!place || !terrain->graph.places || terrain->graph.cell_count <= MOST_CHOICES)
    return place;
  return staged_point(stager, staged_coordinate(stager, place, 0),
                      staged_coordinate(stager, place, 1), staged_coordinate(stager, place, 2));
}

// The track, or only the stops in it.
static Entries places(Stager *stager, RouteSlots *route, bool only_stops) {
  if (route->lists[only_stops])
    return route->lists[only_stops]->entries;
  Entries entries = {0};
  for (int step = 0; step <= route->steps && !stager->stuck; step++) {
    Entry entry = {(only_stops ? stops_after : takes_step)(stager, route, step),
                   place_after(stager, route, step)};
    PUSH(stager->arena, entries, entry);
  }
  if (stager->stuck)
    return (Entries){0};
  route->lists[only_stops] =
      arena_copy(stager->arena, &(Staged){.entries = entries}, sizeof(Staged));
  return entries;
}

static const Staged *difference(Stager *stager, const Staged *a, const Staged *b) {
  Term *parts[3];
  for (int axis = 0; axis < 3; axis++)
    parts[axis] = term_subtract(stager->terms, staged_coordinate(stager, a, axis),
                                staged_coordinate(stager, b, axis));
  return staged_point(stager, parts[0], parts[1], parts[2]);
}

static const Staged *by_step(Stager *stager, Op op, RouteSlots *route) {
  const Terrain *terrain = route->terrain;
  if (op == OP_VECTORS && (has_rides(route) || !terrain->graph.kind_count))
    return stager_stuck(stager, "it reads the vectors of rides");
  Entries track = places(stager, route, false);
  Staged list = {.kind = STAGED_LIST, .prefix = true};
  for (int step = 1; step < track.count && !stager->stuck; step++) {
    const Staged *ends[] = {track.items[step - 1].item, track.items[step].item};
    const Staged *item =
        op == OP_EDGES ? stage_apply(stager, OP_SET, ends, 2)
        : route->by_moves
            ? difference(stager, ends[1], ends[0])
            : staged_choice(stager, look_up(stager, route, step, route->kinds), terrain->vectors);
    PUSH(stager->arena, list.entries, (Entry){track.items[step].guard, item});
  }
  return staged_collection(stager, list);
}

static const Staged *repeats(Stager *stager, RouteSlots *route) {
  Terms *terms = stager->terms;
  Entries track = places(stager, route, false);
  TermList again = {0};
  for (int i = 1; i < track.count && route->terrain->spec->repeats_cells && stager_spend(stager, i);
       i++) {
    TermList earlier = {0};
    for (int j = route->terrain->spec->closed; j < i; j++)
      PUSH(stager->arena, earlier, staged_equal(stager, track.items[i].item, track.items[j].item));
    PUSH(stager->arena, again, term_and(terms, track.items[i].guard, term_any(terms, earlier)));
  }
  return staged_int(stager, term_sum(terms, again));
}

static const Staged *enters(Stager *stager, RouteSlots *route, const Staged *set) {
  Terms *terms = stager->terms;
  Entries track = places(stager, route, false);
  TermList inside = {0}, entries = {0};
  for (int i = 0; i < track.count; i++) {
    PUSH(stager->arena, inside, staged_member(stager, track.items[i].item, set));
    if (i > 0)
      PUSH(stager->arena, entries,
           term_and(terms, track.items[i].guard,
                    term_and(terms, inside.items[i], term_not(terms, inside.items[i - 1]))));
  }
  if (inside.count == 0)
    return NULL;
  Term *count = term_sum(terms, entries);
  return staged_int(stager, route->terrain->spec->closed
                                ? term_extreme(terms, TERM_MAX, count, inside.items[0])
                                : term_add(terms, count, inside.items[0]));
}

static const Staged *moves(Stager *stager, const RouteSlots *route) {
  TermList stops = {0};
  for (int step = 1; step <= route->steps; step++)
    PUSH(stager->arena, stops, stops_after(stager, route, step));
  return staged_int(stager, term_sum(stager->terms, stops));
}

const Staged *steps_read(Stager *stager, Op op, const RouteSpec *spec, const Staged *set) {
  RouteSlots *route = &((const StepView *)stager->model->route_view)->routes[spec->id];
  switch (op) {
  case OP_MOVES_OF: return moves(stager, route);
  case OP_STOPS:
  case OP_TRACK:
    return staged_collection(stager, (Staged){.kind = STAGED_LIST,
                                              .prefix = op == OP_TRACK || !has_rides(route),
                                              .entries = places(stager, route, op == OP_STOPS)});
  case OP_CELLS_OF:
    return staged_collection(stager,
                             (Staged){.kind = STAGED_SET, .entries = places(stager, route, false)});
  case OP_EDGES:
  case OP_VECTORS: return by_step(stager, op, route);
  case OP_REPEATS: return repeats(stager, route);
  case OP_ENTERS: return enters(stager, route, set);
  default:
    return stager_stuck(stager,
                        text_format(stager->arena, "it reads '.%s'", op_info(op)->spelling));
  }
}
