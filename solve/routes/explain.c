// Puts into words what the route solver has derived.
#include <inttypes.h>

#include "solve/routes/plan.h"

static void add_range(Text *text, Range range, const char *noun) {
  if (range.low == range.high)
    text_add(text, "%d %s", range.low, noun);
  else
    text_add(text, "%d to %d %s", range.low, range.high, noun);
}

static void explain_course(Search *search, const Course *course) {
  const Demands *demands = &course->demands;
  Text text = {.arena = search->arena};
  add_range(&text, demands->moves, "moves");
  if (demands->repeats.high < demands->steps.high && course->spec->repeats_cells)
    text_add(&text, ", at most %d repeats", demands->repeats.high);
  if (demands->graph->crossers.firsts)
    text_add(&text, ", at most %d crossings", demands->crossings.high);
  if (demands->must_visit_count)
    text_add(&text, ", %d cells to visit", demands->must_visit_count);
  if (demands->region_count)
    text_add(&text, ", a number of stays in %d regions", demands->region_count);
  text_add(&text, "%s%s%s%s", demands->stops.count + demands->track.count ? ", waypoints" : "",
           demands->distinct_edges ? ", no edge twice" : "",
           demands->rivals.firsts ? ", cells that exclude each other" : "",
           demands->toll_count ? ", a bound on its length or on a sum" : "");
  search_explain(search, "%s has %s, on %s%d cells with %d steps between them", course->spec->name,
                 text_string(&text), course->terrain->reach == INT64_MAX ? "" : "the nearest ",
                 demands->graph->cell_count, demands->graph->arc_count);
  if (demands->bags.holding)
    search_explain(search, "the rules leave %d ways for how often %s makes each of its moves",
                   demands->bags.count, course->spec->name);
  if (demands->is_rooted)
    search_explain(search, "the cycle %s is sought only from its least stop", course->spec->name);
}

static void explain_rest(RoutePlan *plan) {
  Search *search = plan->search;
  const Filter *filter = &plan->filter;
  Stmts rest = plan->summary->rest;
  if (filter->view && filter->view->routes) {
    search_explain(search, "the kernel tests %d more rules as the route grows%s",
                   search->model->rules.count,
                   filter->has_limit ? ", one of them the bound on the objective" : "");
    for (int i = 0, line = 0; i < search->model->sites.count; i++) {
      const Site *site = &search->model->sites.items[i];
      if (span_line(site->stmt->span) != line)
        search_explain(search, "slow: the evaluator tests line %d, because %s",
                       line = span_line(site->stmt->span), site->why);
    }
  }
  for (int i = 0, line = 0; !filter->is_exact && i < rest.count; i++)
    if (span_line(rest.items[i]->span) != line)
      search_explain(search, "slow: the evaluator tests line %d on each whole route",
                     line = span_line(rest.items[i]->span));
}

void explain_routes(RoutePlan *plan) {
  Search *search = plan->search;
  EngineId engine = collector_result(search)->engine;
  Strings earlier = search->explanation;
  search->explanation = (Strings){0};
  for (int i = 0; plan->runners && i < plan->route_count; i++)
    explain_course(search, &plan->courses[i]);
  if (plan->runners)
    explain_rest(plan);
  const Reduction *reduction = &plan->reduction;
  if (reduction->maps.count && (engine == ENGINE_STEPS || reduction->picks_least))
    search_explain(search, "%d symmetries keep the rules, so one route stands for its images",
                   reduction->maps.count + 1);
  for (int i = 0; i < earlier.count; i++)
    PUSH(search->arena, search->explanation, earlier.items[i]);
  if (engine != ENGINE_ANY)
    search_explain(search, "the work was %" PRIu64 " steps", plan->work);
}
