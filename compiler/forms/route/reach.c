// What a domain's graph allows, however long the route may be.
#include "compiler/forms/route/domain.h"

// The cells from which some goal can be reached.
static bool *reaching(const RouteDomain *domain, Arena *arena, const bool *goals) {
  const RouteGraph *graph = &domain->terrain->graph;
  Pool pool = {.budget = arena->budget};
  Ruler ruler = ruler_new(&pool, graph);
  int *moves = POOL_ARRAY(&pool, int, graph->cell_count);
  bool *reaches = NEW_ARRAY(arena, bool, graph->cell_count);
  if (pool_is_whole(&pool)) {
    ruler_moves(&ruler, goals, moves);
    for (int cell = 0; cell < graph->cell_count; cell++)
      reaches[cell] = moves[cell] < FAR;
  }
  pool_free(&pool);
  return reaches;
}

// The first cell that is in one set and, or but not, in another; -1 if there is none.
static int first_of(const RouteDomain *domain, const bool *cells, const bool *others, bool shared) {
  for (int cell = 0; cell < domain->terrain->graph.cell_count; cell++)
    if (cells[cell] && others[cell] == shared)
      return cell;
  return -1;
}

static bool *reaching_one(const RouteDomain *domain, Arena *arena, int goal) {
  bool *goals = NEW_ARRAY(arena, bool, domain->terrain->graph.cell_count);
  goals[goal] = true;
  return reaching(domain, arena, goals);
}

const char *route_out_of_reach(const RouteDomain *domain, Eval *eval) {
  const Demands *demands = &domain->demands;
  const bool *ends = reaching(domain, eval->arena, demands->may_end);
  if (first_of(domain, demands->may_start, ends, true) < 0)
    return "no moves lead from its start to its end";
  int lost = first_of(domain, demands->must_visit, ends, false);
  int wanted = first_of(domain, demands->must_visit, demands->must_visit, true);
  if (lost < 0 && wanted >= 0) {
    const bool *near = reaching_one(domain, eval->arena, wanted);
    lost = first_of(domain, demands->may_start, near, true) < 0 ? wanted
           : demands->graph->is_two_way ? first_of(domain, demands->must_visit, near, false)
                                        : -1;
  }
  return lost < 0 ? NULL
                  : text_format(eval->arena, "%s is cut off from the rest of it",
                                eval_show(eval, items_get(domain->terrain->cells, lost)));
}

// Counts, for each cell that a walk can come to and still end, the arcs by which it comes.
static int mark_useful(const RouteDomain *domain, const bool *ends, const bool *starts, int *cells,
                       int *entries, bool *is_useful) {
  const RouteGraph *graph = &domain->terrain->graph;
  int count = 0;
  for (int cell = 0; cell < graph->cell_count; cell++)
    if ((is_useful[cell] = domain->demands.may_start[cell] && starts[cell] && ends[cell]))
      cells[count++] = cell;
  for (int done = 0; done < count; done++)
    for (int arc = graph->firsts[cells[done]]; arc < graph->firsts[cells[done] + 1]; arc++) {
      int next = graph->arcs[arc].head;
      entries[next] += ends[next];
      if (ends[next] && !is_useful[next])
        is_useful[cells[count++] = next] = true;
    }
  return count;
}

// Cells with no way in are taken away until only loops are left (Kahn).
bool route_has_loops(const RouteDomain *domain, Arena *arena) {
  const Demands *demands = &domain->demands;
  const RouteGraph *graph = demands->graph;
  const bool *ends = reaching(domain, arena, demands->may_end);
  int wanted = first_of(domain, demands->must_visit, demands->must_visit, true);
  int *cells = NEW_ARRAY(arena, int, graph->cell_count),
      *entries = NEW_ARRAY(arena, int, graph->cell_count);
  bool *is_useful = NEW_ARRAY(arena, bool, graph->cell_count);
  int useful = mark_useful(domain, ends, wanted < 0 ? ends : reaching_one(domain, arena, wanted),
                           cells, entries, is_useful);
  int count = 0;
  for (int cell = 0; cell < graph->cell_count; cell++)
    if (is_useful[cell] && entries[cell] == 0)
      cells[count++] = cell;
  for (int done = 0; done < count; done++)
    for (int arc = graph->firsts[cells[done]]; arc < graph->firsts[cells[done] + 1]; arc++)
      if (is_useful[graph->arcs[arc].head] && --entries[graph->arcs[arc].head] == 0)
        cells[count++] = graph->arcs[arc].head;
  return count < useful;
}
