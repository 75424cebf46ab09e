// From the pairs of cells that a path keeps apart, to lists on its terrain.
#include "compiler/forms/route/spacing.h"

#include <stdlib.h>

static int compare_kinds(const SpacedPair *a, const SpacedPair *b) {
  return a->lag != b->lag ? a->lag - b->lag : a->spares_ends - b->spares_ends;
}

static int compare_pairs(const void *left, const void *right) {
  const SpacedPair *a = left, *b = right;
  return compare_kinds(a, b)    ? compare_kinds(a, b)
         : a->later != b->later ? a->later - b->later
                                : a->earlier - b->earlier;
}

// The terrain's cells are in the board's order.
static Spacing list_pairs(Arena *arena, const Terrain *terrain, const SpacedPair *pairs,
                          int count) {
  Value cells = terrain->spec->board->cells;
  int *firsts = NEW_ARRAY(arena, int, terrain->graph.cell_count + 1),
      *items = NEW_ARRAY(arena, int, count), listed = 0;
  for (int i = 0; i < count; i++) {
    int earlier = terrain_find(terrain, items_get(cells, pairs[i].earlier)),
        later = terrain_find(terrain, items_get(cells, pairs[i].later));
    if (earlier < 0 || later < 0 || (i && !compare_pairs(&pairs[i - 1], &pairs[i])))
      continue;
    items[listed++] = earlier;
    firsts[later + 1]++;
  }
  for (int cell = 0; cell < terrain->graph.cell_count; cell++)
    firsts[cell + 1] += firsts[cell];
  return (Spacing){{terrain->graph.cell_count, firsts, items}, pairs->lag, pairs->spares_ends};
}

void spacing_make_demands(RouteDomain *domain, Arena *arena) {
  int count = domain->summary->spaced.count;
  if (!count)
    return;
  SpacedPair *pairs =
      arena_copy(arena, domain->summary->spaced.items, sizeof *pairs * (size_t)count);
  qsort(pairs, (size_t)count, sizeof *pairs, compare_pairs);
  LIST(Spacing) spacings = {0};
  for (int first = 0, end = 0; first < count; first = end) {
    while (end < count && !compare_kinds(&pairs[first], &pairs[end]))
      end++;
    PUSH(arena, spacings, list_pairs(arena, domain->terrain, pairs + first, end - first));
  }
  domain->demands.spacings = spacings.items;
  domain->demands.spacing_count = spacings.count;
}
