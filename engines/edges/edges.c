// Finds every tour by deciding edges, not steps, as Knuth's SSHAM does.
//
// A cell with two edges left must use both, a cell that uses two can use no other,
// and no edge may close a loop early. One choice often forces many more, anywhere
// on the board. An open tour is a cycle through one extra cell, which is joined to
// every cell where the tour may start or end. It finds every image of a tour, whatever the
// symmetries.
#include "base/random.h"
#include "solve/routes/task.h"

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
  Permutation kept_by; // may be NULL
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
  if (tours->kept_by)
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

static bool spend(Tours *tours) {
  return job_spend(tours->job, 8 + (uint64_t)tours->vertex_count / 8);
}

// `depth` counts the edges that have been chosen either way.
static void branch(Tours *tours, int depth) {
  for (; follow_forced_moves(tours) && spend(tours) && job_claims(tours->job, depth, false);
       depth++) {
    if (tours->taken == tours->vertex_count) {
      if (job_claims(tours->job, depth, true))
        offer(tours);
      return;
    }
    Edge *edge = choose_edge(tours);
    size_t before = tours->change_count;
    if (take(tours, edge))
      branch(tours, depth + 1);
    undo(tours, before);
    if (!drop(tours, edge))
      return;
  }
}

// How many nodes the search has, from random probes (Knuth, 1975).
static double probe_size(Tours *tours) {
  enum { PROBES = 64, MOST_WORK = 1 << 18 };
  uint64_t random = RANDOM_SEED;
  size_t root = tours->change_count;
  double nodes = 0;
  int probes = 0;
  for (; probes < PROBES && (!probes || tours->job->work < MOST_WORK); probes++) {
    for (double width = 1; width < 1e30 && tours->taken < tours->vertex_count && spend(tours);
         width *= 2) {
      nodes += width;
      if (!(random_next(&random) % 2 ? take : drop)(tours, choose_edge(tours)) ||
          !follow_forced_moves(tours))
        break;
    }
    undo(tours, root);
  }
  return nodes / probes;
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

static void run(RouteJob *job) {
  const RouteTask *task = route_task_of(job->context);
  const Demands *demands = job->trace->demands;
  const RouteGraph *graph = demands->graph;
  Pool pool = {.budget = job->budget};
  size_t vertices = (size_t)graph->cell_count + !demands->closed;
  size_t edges = (size_t)graph->arc_count / 2 + vertices;
  Tours tours = {.job = job,
                 .demands = demands,
                 .kept_by = task->kept_by,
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
    if (tours.kept_by)
      find_images(&tours, tours.kept_by);
    bool may_have_tours = take_given_edges(&tours) && follow_forced_moves(&tours);
    if (may_have_tours && task->has_bulk_rival && !job->prefixes)
      route_engine_forecast(job->context, probe_size(&tours));
    if (may_have_tours)
      branch(&tours, 0);
  }
  pool_free(&pool);
}

// Searching step by step is better where rules read the order, and for a count that can go by
// subsets.
static bool is_specialist(const RouteTask *task) {
  const Demands *demands = &task->domains->demands;
  return demands_ignore_turns(demands) && demands_are_local(demands) && !demands->track.count &&
         !demands->region_count && !task->filter->model && task->seek != SEEK_BEST &&
         !(task->task.goal == GOAL_COUNT && task->cell_count <= 64 && !demands->must_use);
}

static Offer make_offer(Task *base, bool is_forced) {
  const RouteTask *task = (RouteTask *)base;
  const Demands *demands = &task->domains->demands;
  bool suits = task->is_lone && demands_a_tour(demands) && demands->graph->is_two_way &&
               task->cell_count >= 3 && task->cell_count <= MOST_CELLS &&
               (is_forced || task->kept_by || is_specialist(task));
  return route_engine_offer(task, suits ? ROLE_SPECIALIST : ROLE_UNSUITED);
}

static Outcome search(Engine *engine) { return route_engine_search(engine, run); }

const EngineType edges_engine = {.name = "edges",
                                 .purpose =
                                     "deciding the edges of a tour, and following forced moves",
                                 .form = FORM_ROUTE,
                                 .bytes = sizeof(RouteEngine),
                                 .offer = make_offer,
                                 .open = route_engine_open,
                                 .close = route_engine_close,
                                 .search = search,
                                 .splitter = &ROUTE_SPLITTER,
                                 .methods = &(const RouteMethods){.enumerates = true}};
