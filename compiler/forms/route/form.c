#include "compiler/forms/route/form.h"

RouteForm route_form_new(const Summary *summary) {
  Puzzle *puzzle = summary->model->puzzle;
  Arena *arena = puzzle->arena;
  int count = puzzle->routes.count, features = summary->view->features.count;
  Lattice *lattices = NEW_ARRAY(arena, Lattice, count);
  RouteDomain *domains = NEW_ARRAY(arena, RouteDomain, count);
  for (int i = 0; i < count; i++) {
    const RouteSpec *spec = puzzle->routes.items[i];
    domains[spec->id] = (RouteDomain){.summary = &summary->routes[spec->id], .spec = spec};
    lattices[spec->id] = lattice_new(arena, spec->board, spec->movement);
  }
  return (RouteForm){.puzzle = puzzle,
                     .summary = summary,
                     .route_count = count,
                     .has_arrangement =
                         puzzle->unknowns.count || puzzle->question->of[STMT_PLACE].count,
                     .domains = domains,
                     .extents = {summary, lattices, NEW_ARRAY(arena, Extent, features),
                                 NEW_ARRAY(arena, int64_t, features),
                                 NEW_ARRAY(arena, Interval, summary->gauges.count), NULL},
                     .fewest_moves = NEW_ARRAY(arena, int64_t, count)};
}

void route_form_free(RouteForm *form) {
  for (int i = 0; i < form->route_count; i++)
    arena_free(&form->domains[i].terrain_arena);
  arena_free(&form->round);
}

static bool begin_round(RouteForm *form, Value limit) {
  if (!extents_find(&form->extents, limit, form->fewest_moves))
    return false;
  arena_free(&form->round);
  form->round = (Arena){.budget = form->puzzle->budget};
  form->is_built = false;
  return true;
}

static bool build_domain(RouteForm *form, RouteDomain *domain, RoundOrder order) {
  if (!route_build_domain(domain,
                          (DomainOrder){&form->round, &form->extents, order.deepens, order.slack}))
    return false;
  if (!order.bounds_costs) {
    domain->demands.cost_count = 0;
    domain->demands.seeks_least_cost = false;
  }
  return true;
}

// NULL if it finds nothing against the route. `at_any_length` is set if the cap is not the reason.
static const char *why_impossible(RouteForm *form, const RouteDomain *domain, RoundOrder order,
                                  bool *at_any_length) {
  const char *why =
      domain->lacks_cells ? "it cannot come to a cell or an edge that it must use" : NULL;
  // Without a bound on its length, no search could show that a route never gets there.
  if (!why && (domain->is_capped || order.tests_reach))
    why = route_out_of_reach(domain, form->puzzle->eval);
  *at_any_length = !domain->is_capped || (why && domain->terrain->reach == INT64_MAX);
  return !why && order.tests_colours ? route_wrong_colours(domain, &form->round) : why;
}

Coverage route_form_build(RouteForm *form, RoundOrder order, const char **proof) {
  if (!begin_round(form, order.limit))
    return COVERS_NOTHING;
  for (int i = 0; i < form->route_count; i++)
    if (!build_domain(form, &form->domains[i], order))
      return COVERS_NOTHING;
  form->cell_count =
      routes_add_rivals(form->domains, form->route_count, &form->round, form->summary);
  form->is_built = true;
  Coverage coverage = COVERS_ALL;
  for (int i = 0; i < form->route_count && coverage != COVERS_NOTHING; i++) {
    const RouteDomain *domain = &form->domains[i];
    bool at_any_length;
    EvalMark mark = eval_mark(form->puzzle->eval);
    const char *why = why_impossible(form, domain, order, &at_any_length);
    if (why && at_any_length)
      *proof = text_format(&form->round, "there is no route %s: %s", domain->spec->name, why);
    eval_release(form->puzzle->eval, mark);
    Coverage own = why                 ? (at_any_length ? COVERS_NOTHING : COVERS_NOTHING_YET)
                   : domain->is_capped ? COVERS_SOME
                                       : COVERS_ALL;
    coverage = own < coverage ? own : coverage;
  }
  return form->puzzle->budget->stop ? COVERS_NOTHING : coverage;
}

bool route_form_build_shortest(RouteForm *form, RoundOrder order, int index) {
  if (!begin_round(form, order.limit))
    return false;
  Extent *moves = &form->extents.counts[form->domains[index].summary->moves->id];
  moves->high = form->fewest_moves[index] = moves->low;
  return build_domain(form, &form->domains[index], order);
}

int64_t route_form_cap(const RouteForm *form) {
  const RouteDomain *domain = form->domains;
  bool caps_moves = domain->terrain->reach == INT64_MAX || !movement_rides(domain->spec->movement);
  return form->route_count == 1 && caps_moves ? domain->demands.moves.high : -1;
}

bool route_form_is_unbounded(const RouteForm *form) {
  for (int i = 0; i < form->route_count; i++)
    if (form->domains[i].is_endless)
      return true;
  return false;
}
