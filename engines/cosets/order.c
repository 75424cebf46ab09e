// Orders the nodes of a base for a team.
//
// Breadth-first search lists each level in the order of the parents, so neighbours lie about
// equally far along their levels. A worker that has the same strip of every level thus keeps most
// of its moves to itself, and has a like share of the work at every depth.
#include "engines/cosets/cosets.h"

// The start stays first.
void cosets_list_by_strips(const Cosets *cosets, uint64_t strips, uint32_t *order,
                           uint32_t *numbers) {
  const uint64_t *ends = cosets->levels.data.data;
  uint32_t count = 0;
  for (uint64_t strip = 0; strip < strips; strip++)
    for (uint64_t level = 0, start = 0; level < cosets->levels.count; start = ends[level++]) {
      uint64_t size = ends[level] - start;
      for (uint64_t i = (size * strip + strips - 1) / strips; i * strips < size * (strip + 1);
           i++) {
        numbers[start + i] = count;
        order[count++] = (uint32_t)(start + i);
      }
    }
}

static void renumber(const Cosets *cosets, const uint32_t *order, const uint32_t *numbers,
                     uint32_t *firsts, CosetEdge *edges) {
  const uint32_t *old_firsts = cosets->firsts.data;
  const CosetEdge *old_edges = cosets->edges.data;
  uint32_t count = 0;
  for (size_t node = 0; node < cosets->nodes; firsts[++node] = count)
    for (uint32_t i = old_firsts[order[node]]; i < old_firsts[order[node] + 1]; i++)
      edges[count++] = (CosetEdge){numbers[old_edges[i].node], old_edges[i].element};
}

void cosets_gather_neighbours(Cosets *cosets, int workers) {
  Budget *budget = cosets->space->budget;
  Growable lists = {0}, firsts = {0}, edges = {0};
  if (budget_grow(budget, &lists, 2 * cosets->nodes * sizeof(uint32_t)) &&
      budget_grow(budget, &firsts, cosets->firsts.bytes) &&
      budget_grow(budget, &edges, cosets->edges.bytes)) {
    uint32_t *order = lists.data, *numbers = order + cosets->nodes;
    cosets_list_by_strips(cosets, (uint64_t)workers, order, numbers);
    renumber(cosets, order, numbers, firsts.data, edges.data);
    Growable old_firsts = cosets->firsts, old_edges = cosets->edges;
    cosets->firsts = firsts;
    cosets->edges = edges;
    firsts = old_firsts;
    edges = old_edges;
  }
  budget_release(budget, &lists);
  budget_release(budget, &firsts);
  budget_release(budget, &edges);
}
