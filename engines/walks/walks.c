// Counts walks a move at a time, keeping for each cell only how many have got there.
#include "solve/routes/task.h"

enum { MOST_WANTED = 20, MOST_STATES_WITH_WANTED = 1 << 22 };

// A state is a spot, and below that a bit for each wanted cell that has been visited. A spot is a
// cell or, for a rider, the arc by which it came; then a start is a spot past the arcs.
typedef struct {
  int *states, count;
  Tallies counts; // by place in `states`
} Layer;

typedef struct {
  RouteJob *job;
  const Demands *demands;
  const RouteGraph *graph;
  int moves;
  Layer now, next;
  int *places; // by state: where it is in `next`, if it is there
  int *to_end;
  int *bits; // by cell; 0 unless it must be visited
  int all_bits;
} WalkCounter;

static int first_start(const RouteGraph *graph) {
  return graph_rides(graph) ? graph->arc_count : 0;
}

static int64_t count_states(const Demands *demands) {
  int64_t spots = first_start(demands->graph) + demands->graph->cell_count;
  return spots << demands->must_visit_count;
}

// Where no walk comes back to a cell, every walk is a path.
static bool allows_any_walk(const Demands *demands) {
  if (demands->graph->order)
    return !demands->closed && range_has(demands->repeats, 0);
  return range_spans(demands->repeats, 0, demands->steps.high) && !demands->is_cycle &&
         (!demands->closed || demands->may_turn_back) && !demands->distinct_edges;
}

// Whether the route's future depends only on where it is and how many moves it has made.
static bool suits(const Demands *demands) {
  const RouteGraph *graph = demands->graph;
  int64_t most_steps = (int64_t)demands->moves.high * graph->longest_ride;
  return allows_any_walk(demands) && demands_are_local(demands) && !demands->must_use &&
         !demands->region_count &&
         (!demands->must_visit_count || (demands->must_visit_count <= MOST_WANTED &&
                                         count_states(demands) <= MOST_STATES_WITH_WANTED)) &&
         (!graph_rides(graph) ||
          (demands->track.count == 0 && most_steps <= FAR &&
           range_spans(demands->steps, demands->moves.low, (int)most_steps)));
}

static int cell_of(const WalkCounter *counter, int spot) {
  const RouteGraph *graph = counter->graph;
  return spot < first_start(graph) ? graph->arcs[spot].head : spot - first_start(graph);
}

static void add(WalkCounter *counter, int spot, int visited, const mpz_t count) {
  const Demands *demands = counter->demands;
  Layer *next = &counter->next;
  int state = spot << demands->must_visit_count | visited;
  int cell = cell_of(counter, spot), *place = &counter->places[state];
  if (counter->moves + counter->to_end[cell] > demands->moves.high ||
      !waypoints_allow(demands->stops, counter->moves, cell) ||
      !waypoints_allow(demands->track, counter->moves, cell))
    return;
  if (*place >= next->count || next->states[*place] != state) {
    *place = next->count++;
    next->states[*place] = state;
  }
  counter->job->is_over |= !tallies_add(&next->counts, (size_t)*place, count);
  job_spend(counter->job, 1 + mpz_size(count) / 4);
}

static void move_along(WalkCounter *counter, int first, int visited, const mpz_t count) {
  const RouteGraph *graph = counter->graph;
  int start = graph->arcs[first].tail;
  for (int arc = first, steps = 0;
       arc != NO_ARC && graph->arcs[arc].head != start && steps < graph->longest_ride;
       arc = graph->arcs[arc].onward, steps++) {
    visited |= counter->bits[graph->arcs[arc].head];
    add(counter, graph_rides(graph) ? arc : graph->arcs[arc].head, visited, count);
  }
}

static void move_on(WalkCounter *counter, int spot, int visited, const mpz_t count) {
  const RouteGraph *graph = counter->graph;
  int cell = cell_of(counter, spot);
  int straight = spot < first_start(graph) ? graph->arcs[spot].onward : NO_ARC;
  for (int first = graph->firsts[cell]; first < graph->firsts[cell + 1]; first++)
    if (first != straight)
      move_along(counter, first, visited, count);
}

static void finish_layer(WalkCounter *counter) {
  const Demands *demands = counter->demands;
  Layer done = counter->now;
  counter->now = counter->next;
  tallies_free(&done.counts);
  counter->next = (Layer){done.states, 0, done.counts};
  int moves = counter->moves++;
  bool may_end = range_has(demands->moves, moves) && (moves || !demands->closed) &&
                 (graph_rides(counter->graph) || range_has(demands->steps, moves));
  for (int i = 0; i < counter->now.count && !counter->job->is_over; i++) {
    mpz_t view;
    mpz_srcptr count = tallies_view(&counter->now.counts, (size_t)i, view);
    int spot = counter->now.states[i] >> demands->must_visit_count;
    int visited = counter->now.states[i] & counter->all_bits;
    if (may_end && visited == counter->all_bits && counter->to_end[cell_of(counter, spot)] == 0)
      job_count(counter->job, moves, mpz_limbs_read(count), mpz_size(count), 1);
    move_on(counter, spot, visited, count);
  }
}

static void add_starts(WalkCounter *counter) {
  const Demands *demands = counter->demands;
  mpz_t one;
  for (int cell = 0, wanted = 0; cell < counter->graph->cell_count; cell++) {
    counter->bits[cell] = demands->must_visit[cell] ? 1 << wanted++ : 0;
    if (demands->may_start[cell])
      add(counter, first_start(counter->graph) + cell, counter->bits[cell],
          mpz_roinit_n(one, &(mp_limb_t){1}, 1));
  }
}

// A closed walk here has one start, which is its one end.
static void run(RouteJob *job) {
  const Demands *demands = job->trace->demands;
  const RouteGraph *graph = demands->graph;
  Pool pool = {.budget = job->budget};
  int64_t states = count_states(demands);
  WalkCounter counter = {.job = job,
                         .demands = demands,
                         .graph = graph,
                         .now = {POOL_ARRAY(&pool, int, states), 0, {.budget = job->budget}},
                         .next = {POOL_ARRAY(&pool, int, states), 0, {.budget = job->budget}},
                         .places = POOL_ARRAY(&pool, int, states),
                         .to_end = POOL_ARRAY(&pool, int, graph->cell_count),
                         .bits = POOL_ARRAY(&pool, int, graph->cell_count),
                         .all_bits = (1 << demands->must_visit_count) - 1};
  Ruler ruler = ruler_new(&pool, graph);
  if (pool_is_whole(&pool)) {
    ruler_moves(&ruler, demands->may_end, counter.to_end);
    add_starts(&counter);
    while (counter.next.count && !job->is_over)
      finish_layer(&counter);
  }
  tallies_free(&counter.now.counts);
  tallies_free(&counter.next.counts);
  pool_free(&pool);
}

static Offer make_offer(Task *base, bool is_forced) {
  const RouteTask *task = (RouteTask *)base;
  (void)is_forced;
  bool takes_it =
      base->goal == GOAL_COUNT && route_task_is_plain(task) && suits(&task->domains->demands);
  return (Offer){.role = takes_it ? ROLE_SOLE : ROLE_UNSUITED};
}

static Outcome search(Engine *engine) { return route_engine_search(engine, run); }

const EngineType walks_engine = {.name = "walks",
                                 .purpose = "counting the walks to each cell, a move at a time",
                                 .form = FORM_ROUTE,
                                 .bytes = sizeof(RouteEngine),
                                 .offer = make_offer,
                                 .open = route_engine_open,
                                 .close = route_engine_close,
                                 .search = search};
