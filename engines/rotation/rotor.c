#include "engines/rotation/rotor.h"

#include <math.h>

#include "base/random.h"

enum { ATTEMPTS = 40, FREE = -1 };

typedef struct {
  RouteJob *job;
  const Demands *demands;
  const RouteGraph *graph;
  uint64_t random;
  bool is_first_attempt;
  int *path, *places, length; // `places` is by cell
  int *exits;                 // by cell: its free neighbours in its zone
  int *zones, *zone_left;     // by cell; by zone
  int zone, zone_start;
  int last;       // the cell that is kept for the end, or -1
  int patience;   // rotations left
  double *remote; // by cell: how far it is from where the tour should end
  Ruler ruler;
  bool *goals;
  Distance *distances;
  Exits *links;
  uint64_t *offered; // a hash of the edges of each tour
  int offer_count;
} Rotor;

static int head_of(const Rotor *rotor, int arc) { return rotor->graph->arcs[arc].head; }

static void append(Rotor *rotor, int cell) {
  const int *firsts = rotor->graph->firsts;
  if (rotor->length == 0 || rotor->zones[cell] != rotor->zone)
    rotor->zone_start = rotor->length;
  rotor->zone = rotor->zones[cell];
  rotor->zone_left[rotor->zone]--;
  rotor->places[cell] = rotor->length;
  rotor->path[rotor->length++] = cell;
  for (int arc = firsts[cell]; arc < firsts[cell + 1]; arc++)
    rotor->exits[head_of(rotor, arc)] -= rotor->zones[head_of(rotor, arc)] == rotor->zone;
}

// The zone of the last cell comes last.
static bool may_follow(const Rotor *rotor, int cell) {
  int left = rotor->graph->cell_count - rotor->length, zone = rotor->zones[cell];
  if (rotor->places[cell] != FREE || (cell == rotor->last && left > 1))
    return false;
  if (rotor->zone_left[rotor->zone])
    return zone == rotor->zone;
  return rotor->last < 0 || zone != rotor->zones[rotor->last] || rotor->zone_left[zone] == left;
}

// Returns -1 if the path is stuck.
static int choose_step(Rotor *rotor) {
  int end = rotor->path[rotor->length - 1], best = -1;
  double least = INFINITY;
  for (int arc = rotor->graph->firsts[end]; arc < rotor->graph->firsts[end + 1]; arc++) {
    int cell = head_of(rotor, arc);
    double noise = rotor->is_first_attempt ? 0 : (double)(random_next(&rotor->random) % 256) / 4096;
    double key = rotor->exits[cell] - 0.9 * rotor->remote[cell] + noise;
    if (may_follow(rotor, cell) && key < least) {
      best = cell;
      least = key;
    }
  }
  return best;
}

static void turn_round_after(Rotor *rotor, int pivot) {
  for (int i = pivot + 1, j = rotor->length - 1; i < j; i++, j--) {
    int a = rotor->path[i], b = rotor->path[j];
    rotor->path[i] = b;
    rotor->path[j] = a;
    rotor->places[a] = j;
    rotor->places[b] = i;
  }
  job_spend(rotor->job, 1 + (uint64_t)(rotor->length - pivot) / 16);
}

// Takes the end that is nearest to a goal. An end that has been tried counts as further each time,
// so the path does not swing between two.
static bool rotate(Rotor *rotor) {
  int end = rotor->path[rotor->length - 1], best = -1;
  int64_t least = FAR * (int64_t)16;
  rotor->distances[end].steps[1] += rotor->distances[end].steps[1] < FAR;
  for (int arc = rotor->graph->firsts[end]; arc < rotor->graph->firsts[end + 1]; arc++) {
    int pivot = rotor->places[head_of(rotor, arc)];
    if (pivot < rotor->zone_start || pivot >= rotor->length - 2)
      continue;
    int64_t key = 16 * (int64_t)rotor->distances[rotor->path[pivot + 1]].steps[1] +
                  (int64_t)(random_next(&rotor->random) % 32);
    if (key < least) {
      best = pivot;
      least = key;
    }
  }
  if (best >= 0)
    turn_round_after(rotor, best);
  return best >= 0 && rotor->patience-- > 0 && !rotor->job->is_over;
}

static bool get_unstuck(Rotor *rotor) {
  for (int cell = 0; cell < rotor->graph->cell_count; cell++)
    rotor->goals[cell] = may_follow(rotor, cell);
  ruler_steps(&rotor->ruler, rotor->goals, rotor->distances);
  job_spend(rotor->job, (uint64_t)rotor->graph->arc_count / 4);
  while (choose_step(rotor) < 0)
    if (!rotate(rotor))
      return false;
  return true;
}

static double distance_between(const Place *a, const double b[3]) {
  return hypot(hypot(a->along[0] - b[0], a->along[1] - b[1]), a->along[2] - b[2]);
}

// From the middle of the board if `cell` is -1. The results are scaled to be at most 1.
static void measure_remoteness(Rotor *rotor, int cell) {
  const RouteGraph *graph = rotor->graph;
  double from[3] = {0}, furthest = 1;
  for (int i = 0; graph->places && i < 3 * graph->cell_count; i++)
    from[i % 3] += graph->places[cell < 0 ? i / 3 : cell].along[i % 3] / (double)graph->cell_count;
  for (int i = 0; graph->places && i < graph->cell_count; i++) {
    rotor->remote[i] = distance_between(&graph->places[i], from);
    furthest = fmax(furthest, rotor->remote[i]);
  }
  for (int i = 0; i < graph->cell_count; i++)
    rotor->remote[i] /= furthest;
}

// A neighbour in another zone if there is one; -1 if the cell has no neighbour.
static int choose_neighbour(Rotor *rotor, int cell) {
  int degree = graph_degree(rotor->graph, cell), neighbour = -1;
  int first = (int)(random_next(&rotor->random) % (uint64_t)(degree + 1));
  for (int i = 0; i < degree && (neighbour < 0 || rotor->zones[neighbour] == rotor->zones[cell]);
       i++)
    neighbour = head_of(rotor, rotor->graph->firsts[cell] + (first + i) % degree);
  return neighbour;
}

// A closed tour starts in the middle, where it will be left at the end, or on a zone's border. An
// open one starts in a corner.
static int choose_start(Rotor *rotor) {
  const Demands *demands = rotor->demands;
  int best = -1;
  double least = INFINITY;
  measure_remoteness(rotor, -1);
  for (int cell = 0; cell < rotor->graph->cell_count; cell++) {
    int neighbour = choose_neighbour(rotor, cell);
    double noise = rotor->is_first_attempt ? 0 : (double)(random_next(&rotor->random) % 256) / 128;
    double key = noise + (!demands->closed ? graph_degree(rotor->graph, cell)
                          : neighbour >= 0 && rotor->zones[neighbour] != rotor->zones[cell]
                              ? -4
                              : rotor->remote[cell]);
    if ((demands->closed || demands->may_start[cell]) && key < least) {
      best = cell;
      least = key;
    }
  }
  return best;
}

// -1 if any cell will do.
static int choose_last(Rotor *rotor, int start) {
  const Demands *demands = rotor->demands;
  if (demands->closed)
    return choose_neighbour(rotor, start);
  int last = -1, count = 0;
  for (int cell = 0; cell < rotor->graph->cell_count; cell++)
    if (cell != start && demands->may_end[cell] &&
        random_next(&rotor->random) % (uint64_t)++count == 0)
      last = cell;
  return count == rotor->graph->cell_count - 1 ? -1 : last;
}

static void empty_path(Rotor *rotor) {
  const RouteGraph *graph = rotor->graph;
  for (int zone = 0; zone <= rotor->demands->region_count; zone++)
    rotor->zone_left[zone] = 0;
  for (int cell = 0; cell < graph->cell_count; cell++) {
    rotor->places[cell] = FREE;
    rotor->zone_left[rotor->zones[cell]]++;
    rotor->exits[cell] = 0;
    for (int arc = graph->firsts[cell]; arc < graph->firsts[cell + 1]; arc++)
      rotor->exits[cell] += rotor->zones[head_of(rotor, arc)] == rotor->zones[cell];
  }
  rotor->length = 0;
  rotor->patience = 200 + graph->cell_count * (graph->cell_count < 10000 ? 4 : 1);
}

// Two attempts may come to the same tour.
static bool is_new(Rotor *rotor) {
  uint64_t hash = 0;
  for (int i = 0; i < 2 * rotor->length; i++)
    hash += state_hash(&(uint64_t){(uint64_t)rotor->links[i / 2].arcs[i % 2]}, 1);
  for (int i = 0; i < rotor->offer_count; i++)
    if (rotor->offered[i] == hash)
      return false;
  rotor->offered[rotor->offer_count++] = hash;
  return true;
}

static void offer(Rotor *rotor) {
  int count = rotor->length;
  for (int i = 0; i < count; i++)
    for (int side = 0; side < 2; side++) {
      int other = i + 1 - 2 * side;
      rotor->links[rotor->path[i]].arcs[side] =
          !rotor->demands->closed && (other < 0 || other == count)
              ? NO_ARC
              : graph_arc_between(rotor->graph, rotor->path[i],
                                  rotor->path[(other + count) % count]);
    }
  if (is_new(rotor))
    job_offer_links(rotor->job, rotor->links);
}

static void attempt(Rotor *rotor) {
  int start = choose_start(rotor);
  if (start < 0 || graph_degree(rotor->graph, start) == 0)
    return;
  rotor->last = choose_last(rotor, start);
  measure_remoteness(rotor, rotor->last);
  empty_path(rotor);
  append(rotor, start);
  while (rotor->length < rotor->graph->cell_count) {
    int next = choose_step(rotor);
    if (!job_spend(rotor->job, 2) || (next < 0 && !get_unstuck(rotor)))
      return;
    append(rotor, next < 0 ? choose_step(rotor) : next);
  }
  offer(rotor);
}

void rotor_run(RouteJob *job) {
  const Demands *demands = job->trace->demands;
  int cells = demands->graph->cell_count;
  int attempts = ATTEMPTS * (1 + 4 * demands->region_count);
  Pool pool = {.budget = job->budget};
  Rotor rotor = {.job = job,
                 .demands = demands,
                 .graph = demands->graph,
                 .random = RANDOM_SEED,
                 .path = POOL_ARRAY(&pool, int, cells),
                 .places = POOL_ARRAY(&pool, int, cells),
                 .exits = POOL_ARRAY(&pool, int, cells),
                 .zones = POOL_ARRAY(&pool, int, cells),
                 .zone_left = POOL_ARRAY(&pool, int, demands->region_count + 1),
                 .remote = POOL_ARRAY(&pool, double, cells),
                 .ruler = ruler_new(&pool, demands->graph),
                 .goals = POOL_ARRAY(&pool, bool, cells),
                 .distances = POOL_ARRAY(&pool, Distance, cells),
                 .links = POOL_ARRAY(&pool, Exits, cells),
                 .offered = POOL_ARRAY(&pool, uint64_t, attempts)};
  for (int i = 0; pool_is_whole(&pool) && i < demands->region_count; i++)
    for (int cell = 0; demands->regions[i].stays.high == 1 && cell < cells; cell++)
      rotor.zones[cell] = demands->regions[i].cells[cell] ? i + 1 : rotor.zones[cell];

  for (int i = 0; i < attempts && pool_is_whole(&pool) && !job->is_over; i++) {
    rotor.is_first_attempt = i == 0;
    attempt(&rotor);
  }
  job->is_over = true;
  pool_free(&pool);
}
