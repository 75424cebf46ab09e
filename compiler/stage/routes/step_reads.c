// The attributes of a route, as terms over its steps.
#include "compiler/stage/routes/steps.h"

const RouteSlots *steps_of(const Model *model, const RouteSpec *spec) {
  const RouteSlots *route = ((const StepView *)model->route_view)->routes.items;
  while (route->spec != spec)
    route++;
  return route;
}

static const Staged *place_after(Stager *stager, const RouteSlots *route, int step) {
  const Board *board = route->spec->board;
  if (board_is_finite(board))
    return staged_choice(stager, route_cell_after(stager->model, route, step), board->cells);
  Term *const *place = route->places.items + 2 * (ptrdiff_t)step;
  return staged_point(stager, place[0], place[1], stager->terms->zero);
}

// The track, or only the stops in it.
static Entries places(Stager *stager, const RouteSlots *route, bool only_stops) {
  Entries entries = {0};
  for (int step = 0; step <= route->steps && !stager->stuck; step++)
    PUSH(stager->arena, entries,
         (Entry){(only_stops ? route_stops_after : route_takes_step)(stager->model, route, step),
                 place_after(stager, route, step)});
  return stager->stuck ? (Entries){0} : entries;
}

static const Staged *by_step(Stager *stager, Op op, const RouteSlots *route) {
  if (op == OP_VECTORS &&
      (movement_rides(route->spec->movement) || route->spec->board->kind == BOARD_GRAPH))
    return stager_stuck(stager, "it reads the vectors of rides");
  Entries track = places(stager, route, false);
  Staged list = {.kind = STAGED_LIST, .prefix = true};
  for (int step = 1; step < track.count && !stager->stuck; step++) {
    const Staged *item =
        op == OP_EDGES
            ? stage_apply(stager, OP_SET,
                          (const Staged *[]){track.items[step - 1].item, track.items[step].item}, 2)
            : staged_choice(stager, model_slot(stager->model, route->first_slot + step - 1),
                            list_from(stager->arena, route->vectors));
    PUSH(stager->arena, list.entries, (Entry){track.items[step].guard, item});
  }
  return staged_collection(stager, list);
}

static const Staged *repeats(Stager *stager, const RouteSlots *route) {
  Terms *terms = stager->terms;
  Entries track = places(stager, route, false);
  TermList again = {0};
  for (int i = 1; i < track.count && route->spec->repeats_cells && stager_spend(stager, i); i++) {
    TermList earlier = {0};
    for (int j = route->spec->closed; j < i; j++)
      PUSH(stager->arena, earlier, staged_equal(stager, track.items[i].item, track.items[j].item));
    PUSH(stager->arena, again, term_and(terms, track.items[i].guard, term_any(terms, earlier)));
  }
  return staged_int(stager, term_sum(terms, again));
}

static const Staged *enters(Stager *stager, const RouteSlots *route, const Staged *set) {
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
  return staged_int(stager, route->spec->closed
                                ? term_extreme(terms, TERM_MAX, count, inside.items[0])
                                : term_add(terms, count, inside.items[0]));
}

static const Staged *moves(Stager *stager, const RouteSlots *route) {
  TermList stops = {0};
  for (int step = 1; step <= route->steps; step++)
    PUSH(stager->arena, stops, route_stops_after(stager->model, route, step));
  return staged_int(stager, term_sum(stager->terms, stops));
}

const Staged *steps_read(Stager *stager, Op op, const RouteSpec *spec, const Staged *set) {
  Term **lengths = ((const StepView *)stager->model->route_view)->lengths;
  if (lengths)
    return op == OP_MOVES_OF ? staged_int(stager, lengths[spec->id])
                             : stager_stuck(stager, "it reads more than a length");
  const RouteSlots *route = steps_of(stager->model, spec);
  switch (op) {
  case OP_MOVES_OF: return moves(stager, route);
  case OP_STOPS:
  case OP_TRACK:
    return staged_collection(stager,
                             (Staged){.kind = STAGED_LIST,
                                      .prefix = op == OP_TRACK || !movement_rides(spec->movement),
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
