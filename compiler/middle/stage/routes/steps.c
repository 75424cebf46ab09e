#include "compiler/middle/stage/routes/steps.h"

static void tabulate_values(Arena *arena, RouteSlots *route) {
  const RouteGraph *graph = &route->terrain->graph;
  route->ended = route->by_moves ? graph->cell_count : graph->arc_count;
  int count = route->ended + graph->cell_count;
  route->heads = NEW_ARRAY(arena, int64_t, count);
  route->kinds = NEW_ARRAY(arena, int64_t, count);
  route->straight = NEW_ARRAY(arena, int64_t, count);
  for (int value = 0; value < count; value++) {
    Arc arc =
        value < route->ended && !route->by_moves
            ? graph->arcs[value]
            : (Arc){.head = value < route->ended ? value : value - route->ended, .onward = NO_ARC};
    route->heads[value] = arc.head;
    route->kinds[value] = arc.kind;
    route->straight[value] = arc.onward;
  }
}

static void add_route(Model *model, RouteSlots *route) {
  const RouteGraph *graph = &route->terrain->graph;
  const char *name = route->terrain->spec->name;
  tabulate_values(model->arena, route);
  route->start_slot = model_add_slot(model, text_format(model->arena, "%s.start", name),
                                     graph->cell_count, READS_ROUTE);
  for (int step = 1; step <= route->steps; step++)
    model_add_slot(model, text_format(model->arena, "%s.step%d", name, step),
                   route->ended + graph->cell_count, READS_ROUTE);
}

static void add_slots(Model *model) {
  StepView *view = (StepView *)model->route_view;
  view->first_slot = model_add_slot(model, "limit", view->limits ? view->limits : 1, 0);
  for (int i = 0; view->routes && i < model->puzzle->routes.count; i++)
    add_route(model, &view->routes[i]);
}

// A site that reads no route may be called before the steps are filled in, and gets nonsense.
static Route decode(const Model *model, Arena *arena, const RouteSpec *spec,
                    const uint64_t *state) {
  const RouteSlots *routes = ((const StepView *)model->route_view)->routes;
  Route decoded = {.spec = spec};
  if (!routes)
    return decoded;
  const RouteSlots *route = &routes[spec->id];

  int64_t cell = model_get(model, state, route->start_slot), straight = NO_ARC;
  for (int step = 1;; step++) {
    int64_t arc =
        step > route->steps ? route->ended : model_get(model, state, route->start_slot + step);
    PUSH(arena, decoded.track, items_get(route->terrain->cells, cell));
    if (arc != straight)
      PUSH(arena, decoded.stops, items_get(route->terrain->cells, cell));
    if (arc >= route->ended)
      return decoded;
    cell = route->heads[arc];
    straight = route->straight[arc];
  }
}

StepView *step_view_new(Arena *arena, RouteSlots *routes, int64_t limits) {
  StepView *view = NEW(arena, StepView);
  *view =
      (StepView){.view = {add_slots, steps_read, NULL, decode}, .routes = routes, .limits = limits};
  return view;
}
