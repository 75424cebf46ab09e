#include "compiler/forms/route/describe.h"

static void add_range(Text *text, Range range, const char *noun) {
  if (range.low == range.high)
    text_add(text, "%d %s", range.low, noun);
  else
    text_add(text, "%d to %d %s", range.low, range.high, noun);
}

static void describe_domain(Arena *arena, Strings *lines, const RouteDomain *domain) {
  const Demands *demands = &domain->demands;
  Text text = {.arena = arena};
  add_range(&text, demands->moves, "moves");
  if (demands->repeats.high < demands->steps.high && domain->spec->repeats_cells)
    text_add(&text, ", at most %d repeats", demands->repeats.high);
  if (demands->graph->crossers.starts)
    text_add(&text, ", at most %d crossings", demands->crossings.high);
  if (demands->must_visit_count)
    text_add(&text, ", %d cells to visit", demands->must_visit_count);
  if (demands->region_count)
    text_add(&text, ", a number of stays in %d regions", demands->region_count);
  text_add(&text, "%s%s%s%s%s", demands->stops.count + demands->track.count ? ", waypoints" : "",
           demands->distinct_edges ? ", no edge twice" : "",
           demands->rivals.starts ? ", cells that exclude each other" : "",
           demands->spacing_count ? ", cells that it must keep away from" : "",
           demands->cost_count ? ", a bound on its length or on a sum" : "");
  PUSH(arena, *lines,
       text_format(arena, "%s has %s, on %s%d cells with %d steps between them", domain->spec->name,
                   text_string(&text), domain->terrain->reach == INT64_MAX ? "" : "the nearest ",
                   demands->graph->cell_count, demands->graph->arc_count));
  if (demands->bags.holding)
    PUSH(arena, *lines,
         text_format(arena, "the rules leave %d ways for how often %s makes each of its moves",
                     demands->bags.count, domain->spec->name));
  if (demands->is_rooted)
    PUSH(arena, *lines,
         text_format(arena, "the cycle %s is sought only from its least stop", domain->spec->name));
}

Strings route_form_describe(const RouteForm *form, const Filter *filter) {
  Strings lines = {0};
  if (!form->is_built)
    return lines;
  for (int i = 0; i < form->route_count; i++)
    describe_domain(form->puzzle->arena, &lines, &form->domains[i]);
  if (filter->view && filter->view->routes)
    PUSH(form->puzzle->arena, lines,
         text_format(form->puzzle->arena, "the kernel tests %d more rules as the route grows%s",
                     filter->model->rules.count,
                     filter->has_limit ? ", one of them the bound on the objective" : ""));
  return lines;
}
