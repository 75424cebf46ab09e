// Spreads a graph by stress majorization (Gansner, Koren and North, 2004), from several starts.
//
// The cells of a straight line are pulled into line, and the layout with the least stress is kept.
#include <math.h>

#include "api/draw/layout.h"

enum { LARGEST_SPREAD = 200, ROUNDS = 200, STARTS = 12, LINE_WEIGHT = 4 };

static const double CLEARANCE = 1.5;

typedef LIST(int) Indexes;

typedef struct {
  int count;
  int *distances; // in steps along lines, for each pair
  LIST(Indexes) lines;
} Graph;

static void find_distances(Graph *graph) {
  int n = graph->count, *d = graph->distances, longest = 1;
  for (int i = 0; i < n * n; i++)
    d[i] = i / n == i % n ? 0 : n;
  for (int l = 0; l < graph->lines.count; l++)
    for (int i = 1; i < graph->lines.items[l].count; i++) {
      const int *cell = graph->lines.items[l].items + i;
      if (cell[0] != cell[-1])
        d[cell[0] * n + cell[-1]] = d[cell[-1] * n + cell[0]] = 1;
    }
  for (int via = 0; via < n; via++)
    for (int i = 0; i < n * n; i++)
      if (d[i / n * n + via] + d[via * n + i % n] < d[i])
        d[i] = d[i / n * n + via] + d[via * n + i % n];
  for (int i = 0; i < n * n; i++)
    longest = d[i] < n && d[i] > longest ? d[i] : longest;
  for (int i = 0; i < n * n; i++)
    d[i] = d[i] > longest ? longest + 1 : d[i];
}

static Graph graph_of(Arena *arena, const Board *board) {
  Graph graph = {.count = (int)items_count(board->cells)};
  graph.distances = NEW_ARRAY(arena, int, graph.count *graph.count);
  for (int64_t l = 0; l < items_count(board->lines); l++) {
    Value cells = items_get(board->lines, l);
    Indexes line = {0};
    for (int64_t i = 0; i < items_count(cells); i++)
      if (items_have(board->cells, items_get(cells, i)))
        PUSH(arena, line, (int)items_find(board->cells, items_get(cells, i)));
    PUSH(arena, graph.lines, line);
  }
  find_distances(&graph);
  return graph;
}

static double apart(Place a, Place b) { return hypot(a.x - b.x, a.y - b.y); }

// Moves one cell to where the others would have it. Returns its share of the stress.
static double settle(const Graph *graph, Place *places, int cell) {
  Place sum = {0}, here = places[cell];
  double weights = 0, stress = 0;
  for (int other = 0; other < graph->count; other++) {
    double wanted = graph->distances[cell * graph->count + other];
    if (other == cell)
      continue;
    double weight = 1 / (wanted * wanted), actual = fmax(apart(here, places[other]), 1e-6);
    sum.x += weight * (places[other].x + wanted * (here.x - places[other].x) / actual);
    sum.y += weight * (places[other].y + wanted * (here.y - places[other].y) / actual);
    weights += weight;
    stress += weight * (actual - wanted) * (actual - wanted);
  }
  if (weights > 0)
    places[cell] = (Place){sum.x / weights, sum.y / weights};
  return stress;
}

// Moves each three cells in a row part of the way into line. Returns how far out they were.
static double straighten(const Graph *graph, Place *places) {
  double stress = 0;
  for (int l = 0; l < graph->lines.count; l++) {
    Indexes line = graph->lines.items[l];
    for (int i = 1; i + 1 < line.count && line.items[0] != line.items[line.count - 1]; i++) {
      Place *a = &places[line.items[i - 1]], *b = &places[line.items[i]],
            *c = &places[line.items[i + 1]];
      double length = fmax(apart(*a, *c), 1e-6);
      Place across = {(a->y - c->y) / length, (c->x - a->x) / length};
      double out = ((b->x - a->x) * across.x + (b->y - a->y) * across.y) / 3;
      *b = (Place){b->x - 2 * out * across.x, b->y - 2 * out * across.y};
      *a = (Place){a->x + out * across.x, a->y + out * across.y};
      *c = (Place){c->x + out * across.x, c->y + out * across.y};
      stress += LINE_WEIGHT * out * out;
    }
  }
  return stress;
}

// Each start winds the cells round a circle by another angle.
static Place *wind(Arena *arena, int count, int start) {
  Place *places = NEW_ARRAY(arena, Place, count);
  double step = start ? 2.39996 * start : 2 * M_PI / count;
  for (int i = 0; i < count; i++)
    places[i] = (Place){count * sin(i * step), -count * cos(i * step)};
  return places;
}

static Place *spread(Arena *arena, const Graph *graph) {
  Place *best = NULL;
  double least = INFINITY;
  for (int start = 0; start < (graph->count > 40 ? 2 : STARTS); start++) {
    Place *places = wind(arena, graph->count, start);
    double stress = 0;
    for (int round = 0; round < ROUNDS; round++) {
      stress = 0;
      for (int cell = 0; cell < graph->count; cell++)
        stress += settle(graph, places, cell);
      for (int pass = 0; round > ROUNDS / 2 && pass < LINE_WEIGHT; pass++)
        stress += straighten(graph, places);
    }
    if (!best || stress < least - 1e-6) {
      best = places;
      least = stress;
    }
  }
  return best;
}

// Turns the longest line level.
static void level(const Graph *graph, Place *places) {
  Indexes longest = {0};
  for (int l = 0; l < graph->lines.count; l++)
    longest = graph->lines.items[l].count > longest.count ? graph->lines.items[l] : longest;
  if (longest.count < 2)
    return;
  Place a = places[longest.items[0]], b = places[longest.items[1]];
  double angle = atan2(b.y - a.y, b.x - a.x), c = cos(angle), s = sin(angle);
  for (int i = 0; i < graph->count; i++)
    places[i] = (Place){c * places[i].x + s * places[i].y, c * places[i].y - s * places[i].x};
}

Place *layout_graph(Arena *arena, const Board *board) {
  int count = (int)items_count(board->cells);
  Place *places = wind(arena, count, 0), corner = {INFINITY, INFINITY};
  double nearest = count > 1 ? apart(places[0], places[1]) : 1;
  if (count <= LARGEST_SPREAD) {
    Graph graph = graph_of(arena, board);
    places = spread(arena, &graph);
    level(&graph, places);
    for (int i = 0; i < count * count; i++)
      if (i / count != i % count)
        nearest = fmin(nearest, apart(places[i / count], places[i % count]));
  }
  for (int i = 0; i < count; i++)
    corner = (Place){fmin(corner.x, places[i].x), fmin(corner.y, places[i].y)};
  double scale = CLEARANCE / fmax(nearest, 0.3);
  for (int i = 0; i < count; i++)
    places[i] =
        (Place){(places[i].x - corner.x) * scale + 0.5, (places[i].y - corner.y) * scale + 0.5};
  return places;
}
