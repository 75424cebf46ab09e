#include "compiler/stage/routes/steps.h"

#include "compiler/analyse/limits.h"
#include "compiler/stage/conditions.h"

enum { MOST_CELLS = 1 << 20, MOST_ARCS = 1 << 23, MOST_STEPS = 1 << 16, MOST_PLANE_STEPS = 200 };

typedef LIST(int) Numbers;

// The arcs of a movement, grouped by the cell that they leave.
typedef struct {
  int cell_count, longest_ray;
  Numbers firsts; // by cell, and one more
  Numbers heads;
  Numbers beyond; // by arc: the cell to which a ride goes straight on, or -1
  Values vectors;
} Arcs;

static void add_arc(Arena *arena, Arcs *arcs, int head, int beyond, Value vector) {
  PUSH(arena, arcs->heads, head);
  PUSH(arena, arcs->beyond, beyond);
  PUSH(arena, arcs->vectors, vector);
}

// Two rays may begin with the same step on a board that wraps, which is one arc.
static void add_arcs_from(Model *model, const RouteSpec *spec, Value cell, Arcs *arcs) {
  Arena *scratch = model->puzzle->eval->arena;
  ArenaMark mark = arena_mark(scratch);
  const Board *board = spec->board;
  Rays rays = movement_rays(scratch, board, spec->movement, cell);
  int first = arcs->heads.count;
  for (int i = 0; i < rays.list.count; i++) {
    Values ray = rays.list.items[i].cells;
    int head = (int)items_find(board->cells, ray.items[0]), arc = first;
    while (arc < arcs->heads.count && arcs->heads.items[arc] != head)
      arc++;
    if (arc == arcs->heads.count)
      add_arc(model->arena, arcs, head, -1,
              board->kind == BOARD_GRAPH ? cell : route_step(board, cell, ray.items[0]));
    int beyond = ray.count > 1 ? (int)items_find(board->cells, ray.items[1]) : -1;
    if (beyond >= 0 && arcs->beyond.items[arc] >= 0 && arcs->beyond.items[arc] != beyond)
      budget_stop(model->puzzle->budget,
                  "a route cannot be listed where one step goes straight on in two ways");
    arcs->beyond.items[arc] = beyond >= 0 ? beyond : arcs->beyond.items[arc];
    arcs->longest_ray = ray.count > arcs->longest_ray ? ray.count : arcs->longest_ray;
  }
  arena_release(scratch, mark);
}

static void add_plane_arcs(Model *model, const RouteSpec *spec, Arcs *arcs) {
  if (movement_rides(spec->movement) || spec->movement->links.count ||
      items_count(spec->board->walls) || items_count(spec->board->holes))
    budget_stop(model->puzzle->budget, "routes on the plane can be listed only for leapers, and "
                                       "with no holes or walls; give the route a 'within'");
  Strides strides = movement_strides(model->arena, spec->board, spec->movement);
  for (int i = 0; i < strides.count; i++)
    if (strides.items[i].vector.z == 0)
      add_arc(model->arena, arcs, 0, -1, strides.items[i].vector);
}

static Arcs list_arcs(Model *model, const RouteSpec *spec) {
  Budget *budget = model->puzzle->budget;
  bool finite = board_is_finite(spec->board);
  int64_t cells = finite ? items_count(spec->board->cells) : 1;
  Arcs arcs = {.cell_count = (int)cells, .longest_ray = 1};
  for (int64_t cell = 0; cell < cells && !budget_spent(budget); cell++) {
    if (cells > MOST_CELLS || arcs.heads.count > MOST_ARCS)
      budget_stop(budget, "the board is too large to list routes on");
    PUSH(model->arena, arcs.firsts, arcs.heads.count);
    if (finite)
      add_arcs_from(model, spec, items_get(spec->board->cells, cell), &arcs);
    else
      add_plane_arcs(model, spec, &arcs);
  }
  PUSH(model->arena, arcs.firsts, arcs.heads.count);
  return arcs;
}

static void tabulate_values(Model *model, RouteSlots *route, const Arcs *arcs) {
  int count = route->arc_count + arcs->cell_count;
  route->heads = NEW_ARRAY(model->arena, int64_t, count);
  route->straight = NEW_ARRAY(model->arena, int64_t, count);
  route->vectors = arcs->vectors;
  for (int value = 0; value < count; value++) {
    bool is_arc = value < route->arc_count;
    int head = is_arc ? arcs->heads.items[value] : value - route->arc_count;
    route->heads[value] = head;
    route->straight[value] = -1;
    for (int next = arcs->firsts.items[head]; is_arc && next < arcs->firsts.items[head + 1]; next++)
      if (arcs->heads.items[next] == arcs->beyond.items[value])
        route->straight[value] = next;
    if (!is_arc)
      PUSH(model->arena, route->vectors, value_point(0, 0, 0));
  }
}

// Each cell offers ending there, then its arcs. What follows an end is that end again.
static Options step_options(Model *model, const RouteSlots *route, const Arcs *arcs,
                            bool after_start, bool may_end) {
  int count = route->arc_count + arcs->cell_count;
  int *starts = NEW_ARRAY(model->arena, int, count), *ends = NEW_ARRAY(model->arena, int, count),
      *values = NEW_ARRAY(model->arena, int, count);
  for (int cell = 0; cell < arcs->cell_count; cell++) {
    values[arcs->firsts.items[cell] + cell] = route->arc_count + cell;
    for (int arc = arcs->firsts.items[cell]; arc < arcs->firsts.items[cell + 1]; arc++)
      values[arc + cell + 1] = arc;
  }
  for (int before = 0; before < (after_start ? arcs->cell_count : count); before++) {
    int cell = after_start ? before : (int)route->heads[before];
    bool has_ended = !after_start && before >= route->arc_count;
    starts[before] = arcs->firsts.items[cell] + cell + !may_end;
    ends[before] = arcs->firsts.items[has_ended ? cell : cell + 1] + cell + 1;
  }
  return (Options){starts, ends, values, NULL};
}

// A path claims each cell that it enters. A closed one claims its start by coming back.
static void add_claims(Model *model, const RouteSlots *route, int cell_count) {
  int *by_cell = NEW_ARRAY(model->arena, int, cell_count),
      *by_step = NEW_ARRAY(model->arena, int, route->arc_count + cell_count);
  for (int cell = 0; cell < cell_count; cell++)
    by_cell[cell] = model->claim_count + cell;
  for (int value = 0; value < route->arc_count + cell_count; value++)
    by_step[value] = value < route->arc_count ? by_cell[route->heads[value]] : -1;
  model->claim_count += cell_count;
  model->slots.items[route->start_slot].options.claims = route->spec->closed ? NULL : by_cell;
  for (int i = 0; i < route->steps; i++)
    model->slots.items[route->first_slot + i].options.claims = by_step;
}

static void add_slots(Model *model, RouteSlots *route, const Arcs *arcs) {
  const char *name = route->spec->name;
  route->start_slot = model_add_slot(model, text_format(model->arena, "%s.start", name),
                                     arcs->cell_count, READS_ROUTE);
  route->first_slot = route->start_slot + 1;
  Options options = {0};
  for (int i = 0; i < route->steps; i++) {
    if (i <= 1 || i == route->fewest)
      options = step_options(model, route, arcs, i == 0, i >= route->fewest);
    int slot = model_add_slot(model, text_format(model->arena, "%s.step%d", name, i + 1),
                              route->arc_count + arcs->cell_count, READS_ROUTE);
    model->slots.items[slot].options = options;
  }
  if (!route->spec->repeats_cells && board_is_finite(route->spec->board))
    add_claims(model, route, arcs->cell_count);
}

static Term *step_slot(const Model *model, const RouteSlots *route, int step) {
  return model_slot(model, route->first_slot + step - 1);
}

static Term *look_up(const Model *model, const RouteSlots *route, int step, const int64_t *table) {
  return term_table(model->terms, step_slot(model, route, step), table, route->vectors.count);
}

Term *route_takes_step(const Model *model, const RouteSlots *route, int step) {
  if (step <= route->fewest || step > route->steps)
    return step <= route->steps ? model->terms->one : model->terms->zero;
  return term_less(model->terms, step_slot(model, route, step),
                   term_const(model->terms, route->arc_count));
}

Term *route_stops_after(const Model *model, const RouteSlots *route, int step) {
  Term *taken = route_takes_step(model, route, step);
  if (step == 0 || step == route->steps || !movement_rides(route->spec->movement))
    return taken;
  return term_and(
      model->terms, taken,
      term_not(model->terms, term_equal(model->terms, look_up(model, route, step, route->straight),
                                        step_slot(model, route, step + 1))));
}

Term *route_cell_after(const Model *model, const RouteSlots *route, int step) {
  return step ? look_up(model, route, step, route->heads) : model_slot(model, route->start_slot);
}

static void add_rule(Model *model, Term *rule) { PUSH(model->arena, model->rules, rule); }

static void add_board_rules(Model *model, const RouteSlots *route) {
  Terms *terms = model->terms;
  const RouteSpec *spec = route->spec;
  Term *start = route_cell_after(model, route, 0);
  if (value_defined(spec->from))
    add_rule(model, term_is(terms, start, items_find(spec->board->cells, spec->from)));
  for (int step = (int)route->fewest; step <= route->steps; step++) {
    Term *ends_here = term_not(terms, route_takes_step(model, route, step + 1)),
         *cell = route_cell_after(model, route, step);
    if (value_defined(spec->to))
      add_rule(model, term_implies(terms, ends_here,
                                   term_is(terms, cell, items_find(spec->board->cells, spec->to))));
    if (spec->closed)
      add_rule(model, term_implies(terms, ends_here, term_equal(terms, cell, start)));
  }
}

// That the steps after `first`, up to `last`, add up to a vector.
static Term *steps_sum_to(Model *model, TermList parts, int first, int last, Value vector) {
  Term *sums[2];
  for (int axis = 0; axis < 2; axis++) {
    TermList along = {0};
    for (int step = first; step < last; step++)
      PUSH(model->arena, along, parts.items[2 * step + axis]);
    sums[axis] = term_is(model->terms, term_sum(model->terms, along), axis ? vector.y : vector.x);
  }
  return value_defined(vector) ? term_and(model->terms, sums[0], sums[1]) : model->terms->zero;
}

static void add_plane_rules(Model *model, RouteSlots *route) {
  Terms *terms = model->terms;
  const RouteSpec *spec = route->spec;
  Value origin = value_point(0, 0, 0), from = spec->floats ? origin : spec->from;
  int64_t *by[2] = {NEW_ARRAY(model->arena, int64_t, route->vectors.count),
                    NEW_ARRAY(model->arena, int64_t, route->vectors.count)};
  for (int i = 0; i < route->vectors.count; i++) {
    by[0][i] = route->vectors.items[i].x;
    by[1][i] = route->vectors.items[i].y;
  }
  TermList parts = {0};
  PUSH(model->arena, route->places, term_const(terms, from.x));
  PUSH(model->arena, route->places, term_const(terms, from.y));
  for (int i = 0; i < 2 * route->steps; i++) {
    PUSH(model->arena, parts, look_up(model, route, i / 2 + 1, by[i % 2]));
    Term *place = term_add(terms, route->places.items[i], parts.items[i]);
    PUSH(model->arena, route->places, place);
    if (place->low < INT32_MIN || place->high > INT32_MAX)
      budget_stop(model->puzzle->budget, "a route may overflow the 32-bit coordinates of a point");
  }
  if (value_defined(spec->to))
    add_rule(model, steps_sum_to(model, parts, 0, route->steps, point_subtract(spec->to, from)));
  if (spec->closed)
    add_rule(model, steps_sum_to(model, parts, 0, route->steps, origin));
  for (int last = 2; last <= route->steps && !spec->repeats_cells; last++)
    for (int first = 0; first + 1 < last; first++)
      add_rule(model,
               term_not(terms, term_and(terms,
                                        route_takes_step(model, route,
                                                         last + (first == 0 && spec->closed)),
                                        steps_sum_to(model, parts, first, last, origin))));
}

static bool stage_route_is_bounded(const RouteSpec *spec) {
  return !spec->repeats_cells && board_is_finite(spec->board);
}

// A move is at least one step, and at most the longest ray.
static int64_t choose_steps(RouteSlots *route, const Arcs *arcs, int64_t fewest, int64_t most) {
  const RouteSpec *spec = route->spec;
  int64_t whole_board = arcs->cell_count - 1 + spec->closed,
          to_close = spec->closed ? 3 - spec->repeats_cells : 0;
  route->fewest = fewest > to_close ? fewest : to_close;
  if (spec->covers_board && whole_board > route->fewest)
    route->fewest = whole_board;
  bool board_decides =
      stage_route_is_bounded(spec) && (most < 0 || most * arcs->longest_ray > whole_board);
  return board_decides ? whole_board : most * arcs->longest_ray;
}

static void stage_route(Model *model, const RouteSpec *spec, int64_t fewest, int64_t most) {
  Budget *budget = model->puzzle->budget;
  Arcs arcs = list_arcs(model, spec);
  RouteSlots route = {.spec = spec, .arc_count = arcs.heads.count};
  int64_t steps = choose_steps(&route, &arcs, fewest, most);
  if (steps < route.fewest) {
    add_rule(model, model->terms->zero);
    steps = route.fewest = 0;
  }
  if (steps > (board_is_finite(spec->board) ? MOST_STEPS : MOST_PLANE_STEPS))
    budget_stop(budget, "a route this long cannot be found by listing routes");
  if (budget->stop_reason)
    return;
  route.steps = (int)steps;
  tabulate_values(model, &route, &arcs);
  add_slots(model, &route, &arcs);
  if (board_is_finite(spec->board))
    add_board_rules(model, &route);
  else
    add_plane_rules(model, &route);
  TermList stops = {0};
  for (int step = 1; step <= route.steps && most >= 0; step++)
    PUSH(model->arena, stops, route_stops_after(model, &route, step));
  add_rule(model, term_at_most(model->terms, term_sum(model->terms, stops),
                               term_const(model->terms, most < 0 ? 0 : most)));
  PUSH(model->arena, ((StepView *)model->route_view)->routes, route);
}

// The rules are staged once with only the routes' lengths known, to see how long each can be.
static void add_routes(Model *model) {
  StepView *view = (StepView *)model->route_view;
  int64_t horizon = view->horizon;
  const Puzzle *puzzle = model->puzzle;
  Stager *stager = stager_new(model);
  view->lengths = NEW_ARRAY(model->arena, Term *, puzzle->routes.count);
  for (int i = 0; i < puzzle->routes.count; i++)
    view->lengths[i] = term_slot(model->terms, FIRST_LENGTH_SLOT + i, 0, LIMITS_LONGEST);
  Term *rules =
      puzzle->routes.count ? stage_conditions(stager, STMT_REQUIRE, 0) : model->terms->one;
  stage_aims(stager);
  model->sites.count = 0;
  for (int i = 0; i < puzzle->routes.count && !puzzle->budget->stop_reason; i++) {
    const RouteSpec *spec = puzzle->routes.items[i];
    Term *length = view->lengths[spec->id];
    int64_t too_long = limits_first_hopeless(model->terms, rules, length),
            most = too_long > 0 ? too_long - 1 : too_long;
    if (most < 0 && !stage_route_is_bounded(spec)) {
      most = horizon;
      PUSH(model->arena, model->horizons, (Horizon){length, horizon});
    }
    stage_route(model, spec, limits_first_hopeful(model->terms, rules, length), most);
  }
  view->lengths = NULL;
}

static Route decode_route(const Model *model, Arena *arena, const RouteSpec *spec,
                          const uint64_t *state) {
  const RouteSlots *route = steps_of(model, spec);
  bool finite = board_is_finite(spec->board);
  Values track = {0};
  Value at = finite ? items_get(spec->board->cells, model_get(model, state, route->start_slot))
             : spec->floats ? value_point(0, 0, 0)
                            : spec->from;
  PUSH(arena, track, at);
  for (int i = 0; i < route->steps; i++) {
    int64_t step = model_get(model, state, route->first_slot + i);
    if (step >= route->arc_count)
      break;
    at = finite ? items_get(spec->board->cells, route->heads[step])
                : point_add(at, route->vectors.items[step]);
    PUSH(arena, track, at);
  }
  return route_from_track(arena, spec, track);
}

RouteView *steps_view(Puzzle *puzzle, int64_t horizon) {
  StepView *steps = NEW(puzzle->arena, StepView);
  *steps = (StepView){.view = {add_routes, steps_read, NULL, decode_route}, .horizon = horizon};
  return puzzle->routes.count ? &steps->view : NULL;
}
