#include "runtime/route/tours.h"

// The search recurses once for each edge that it takes.
enum { MOST_CELLS = 20000 };

typedef enum { EDGE_FREE, EDGE_TAKEN, EDGE_DROPPED } EdgeState;

typedef struct {
  int ends[2];
  int arc; // from ends[0]; NO_ARC for an edge to the extra cell
  int state;
  int image; // the edge that must be decided alike
} Edge;

typedef struct {
  int first, end;  // its edges, in `incident`
  int taken, left; // `left` counts the taken ones too
  int mate;        // the other end of its piece of the tour
} Vertex;

typedef struct {
  int *where, old;
} Change;

typedef struct {
  RouteJob *job;
  const Demands *demands;
  Vertex *vertices;
  Edge *edges;
  int vertex_count, edge_count, taken;
  int *incident;
  int *gates; // by region: the edges taken between it and the rest
  Change *changes;
  size_t change_count;
  int *pending, pending_count; // vertices to look at again
  int *echoes, echo_count;     // edges whose images are still to be decided
  Exits *links;
} Tours;

bool tours_suit(const Demands *demands) {
  const RouteGraph *graph = demands->graph;
  return demands_a_tour(demands) && graph->is_two_way && graph->cell_count >= 3 &&
         graph->cell_count <= MOST_CELLS;
}

static void change(Tours *tours, int *where, int value) {
  tours->changes[tours->change_count++] = (Change){where, *where};
  *where = value;
}

static void undo(Tours *tours, size_t count) {
  while (tours->change_count > count) {
    Change last = tours->changes[--tours->change_count];
    *last.where = last.old;
  }
  tours->pending_count = tours->echo_count = 0;
}

static void decide(Tours *tours, Edge *edge, EdgeState state) {
  change(tours, &edge->state, (int)state);
  if (tours->job->kept_by)
    tours->echoes[tours->echo_count++] = (int)(edge - tours->edges);
}

static bool drop(Tours *tours, Edge *edge) {
  decide(tours, edge, EDGE_DROPPED);
  for (int side = 0; side < 2; side++) {
    Vertex *vertex = &tours->vertices[edge->ends[side]];
    change(tours, &vertex->left, vertex->left - 1);
    if (vertex->left < 2)
      return false;
    if (vertex->left == 2 && vertex->taken < 2)
      tours->pending[tours->pending_count++] = edge->ends[side];
  }
  return true;
}

// Each stay in a region takes two gates.
static bool pass_gates(Tours *tours, const Edge *edge) {
  for (int i = 0; i < tours->demands->region_count; i++) {
    const Region *region = &tours->demands->regions[i];
    if (region->cells[edge->ends[0]] == (edge->arc != NO_ARC && region->cells[edge->ends[1]]))
      continue;
    change(tours, &tours->gates[i], tours->gates[i] + 1);
    if (tours->gates[i] > 2 * region->stays.high)
      return false;
  }
  return true;
}

static bool drop_shortcut(Tours *tours, int a, int b) {
  const Vertex *vertex = &tours->vertices[a < b ? a : b];
  for (int i = vertex->first; i < vertex->end; i++) {
    Edge *edge = &tours->edges[tours->incident[i]];
    if (edge->state == EDGE_FREE && edge->ends[0] + edge->ends[1] == a + b)
      return drop(tours, edge);
  }
  return true;
}

static bool take(Tours *tours, Edge *edge) {
  Vertex *vertices = tours->vertices;
  if (vertices[edge->ends[0]].taken == 2 || vertices[edge->ends[1]].taken == 2)
    return false;
  decide(tours, edge, EDGE_TAKEN);
  change(tours, &tours->taken, tours->taken + 1);
  for (int side = 0; side < 2; side++) {
    Vertex *vertex = &vertices[edge->ends[side]];
    change(tours, &vertex->taken, vertex->taken + 1);
    if (vertex->taken == 2 && vertex->left > 2)
      tours->pending[tours->pending_count++] = edge->ends[side];
  }
  int a = vertices[edge->ends[0]].mate, b = vertices[edge->ends[1]].mate;
  change(tours, &vertices[a].mate, b);
  change(tours, &vertices[b].mate, a);
  return pass_gates(tours, edge) &&
         (tours->taken >= tours->vertex_count - 1 || drop_shortcut(tours, a, b));
}

static bool follow_images(Tours *tours) {
  while (tours->echo_count) {
    const Edge *edge = &tours->edges[tours->echoes[--tours->echo_count]];
    Edge *image = &tours->edges[edge->image];
    if (image->state != edge->state &&
        (image->state != EDGE_FREE || !(edge->state == EDGE_TAKEN ? take : drop)(tours, image)))
      return false;
  }
  return true;
}

static bool follow_forced_moves(Tours *tours) {
  while (tours->pending_count || tours->echo_count) {
    if (!follow_images(tours))
      return false;
    if (tours->pending_count == 0)
      break;
    const Vertex *vertex = &tours->vertices[tours->pending[--tours->pending_count]];
    bool is_full = vertex->taken == 2;
    for (int i = vertex->first; i < vertex->end; i++) {
      Edge *edge = &tours->edges[tours->incident[i]];
      if (edge->state == EDGE_FREE && !(is_full ? drop : take)(tours, edge))
        return false;
    }
  }
  return true;
}

static void offer(Tours *tours) {
  const RouteGraph *graph = tours->demands->graph;
  for (int cell = 0; cell < graph->cell_count; cell++)
    tours->links[cell] = (Exits){{NO_ARC, NO_ARC}};
  for (const Edge *edge = tours->edges; edge < tours->edges + tours->edge_count; edge++)
    for (int side = 0; edge->state == EDGE_TAKEN && edge->arc != NO_ARC && side < 2; side++) {
      int *arcs = tours->links[edge->ends[side]].arcs;
      arcs[arcs[0] != NO_ARC] = side ? graph->arcs[edge->arc].back : edge->arc;
    }
  job_offer_links(tours->job, tours->links);
}

// A free edge of the vertex that has the fewest ways to be finished.
static Edge *choose_edge(const Tours *tours) {
  const Vertex *best = tours->vertices;
  int64_t fewest = INT64_MAX;
  for (int i = 0; i < tours->vertex_count && fewest > 2; i++) {
    const Vertex *vertex = &tours->vertices[i];
    int64_t others = vertex->left - 1, ways = vertex->taken ? others : vertex->left * others / 2;
    if (vertex->taken < 2 && ways < fewest) {
      best = vertex;
      fewest = ways;
    }
  }
  int i = best->first;
  while (tours->edges[tours->incident[i]].state != EDGE_FREE)
    i++;
  return &tours->edges[tours->incident[i]];
}

// `depth` counts the edges that have been chosen either way.
static void search(Tours *tours, int depth) {
  for (;
       follow_forced_moves(tours) && job_spend(tours->job, 8 + (uint64_t)tours->vertex_count / 8) &&
       job_claims(tours->job, depth, false);
       depth++) {
    if (tours->taken == tours->vertex_count) {
      if (job_claims(tours->job, depth, true))
        offer(tours);
      return;
    }
    Edge *edge = choose_edge(tours);
    size_t before = tours->change_count;
    if (take(tours, edge))
      search(tours, depth + 1);
    undo(tours, before);
    if (!drop(tours, edge))
      return;
  }
}

static void list_edges(Tours *tours) {
  const Demands *demands = tours->demands;
  const RouteGraph *graph = demands->graph;
  for (int arc = 0; arc < graph->arc_count; arc++)
    if (graph_edge(graph, arc) == arc)
      tours->edges[tours->edge_count++] =
          (Edge){{graph->arcs[arc].tail, graph->arcs[arc].head}, arc, EDGE_FREE, 0};
  for (int cell = 0; cell < graph->cell_count && !demands->closed; cell++)
    if (demands->may_start[cell] || demands->may_end[cell])
      tours->edges[tours->edge_count++] = (Edge){{cell, graph->cell_count}, NO_ARC, EDGE_FREE, 0};
  for (int i = 0; i < 2 * tours->edge_count; i++)
    tours->vertices[tours->edges[i / 2].ends[i % 2]].left++;
  for (int i = 0, first = 0; i < tours->vertex_count; first += tours->vertices[i++].left)
    tours->vertices[i] = (Vertex){first, first, 0, tours->vertices[i].left, i};
  for (int i = 0; i < 2 * tours->edge_count; i++)
    tours->incident[tours->vertices[tours->edges[i / 2].ends[i % 2]].end++] = i / 2;
}

// The extra cell is its own image.
static void find_images(Tours *tours, const int *cells) {
  for (Edge *edge = tours->edges; edge < tours->edges + tours->edge_count; edge++) {
    int a = cells[edge->ends[0]], b = edge->arc == NO_ARC ? edge->ends[1] : cells[edge->ends[1]];
    for (int i = tours->vertices[a].first; i < tours->vertices[a].end; i++)
      if (tours->edges[tours->incident[i]].ends[0] + tours->edges[tours->incident[i]].ends[1] ==
          a + b)
        edge->image = tours->incident[i];
  }
}

// The only cell of a set; else -1.
static int only_cell(const bool *cells, int count) {
  int only = -1;
  for (int cell = 0; cell < count; cell++) {
    if (cells[cell] && only >= 0)
      return -1;
    only = cells[cell] ? cell : only;
  }
  return only;
}

static bool take_given_edges(Tours *tours) {
  const Demands *demands = tours->demands;
  int cells = demands->graph->cell_count;
  int start = only_cell(demands->may_start, cells), end = only_cell(demands->may_end, cells);
  for (int i = 0; i < tours->vertex_count; i++) {
    if (tours->vertices[i].left < 2)
      return false;
    if (tours->vertices[i].left == 2)
      tours->pending[tours->pending_count++] = i;
  }
  for (Edge *edge = tours->edges; edge < tours->edges + tours->edge_count; edge++) {
    bool is_given = edge->arc == NO_ARC ? edge->ends[0] == start || edge->ends[0] == end
                                        : demands->must_use && demands->must_use[edge->arc];
    if (is_given && (edge->state == EDGE_DROPPED || !take(tours, edge)))
      return false;
  }
  return true;
}

void tours_run(RouteJob *job) {
  const Demands *demands = job->trace->demands;
  const RouteGraph *graph = demands->graph;
  Pool pool = {.budget = job->budget};
  size_t vertices = (size_t)graph->cell_count + !demands->closed;
  size_t edges = (size_t)graph->arc_count / 2 + vertices;
  Tours tours = {.job = job,
                 .demands = demands,
                 .vertices = POOL_ARRAY(&pool, Vertex, vertices),
                 .edges = POOL_ARRAY(&pool, Edge, edges),
                 .vertex_count = (int)vertices,
                 .incident = POOL_ARRAY(&pool, int, 2 * edges),
                 .gates = POOL_ARRAY(&pool, int, demands->region_count),
                 .changes = POOL_ARRAY(&pool, Change,
                                       3 * edges + (size_t)(6 + demands->region_count) * vertices),
                 .pending = POOL_ARRAY(&pool, int, 2 * vertices),
                 .echoes = POOL_ARRAY(&pool, int, edges),
                 .links = POOL_ARRAY(&pool, Exits, vertices)};
  if (pool_is_whole(&pool)) {
    list_edges(&tours);
    if (job->kept_by)
      find_images(&tours, job->kept_by);
    if (take_given_edges(&tours))
      search(&tours, 0);
  }
  pool_free(&pool);
}
