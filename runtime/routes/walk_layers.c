#include "runtime/routes/walk_layers.h"

// A state is a cell or, for a rider, the arc by which it came; then a start is a state past the
// arcs.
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
  int *due; // by cell: how many that must be visited come before it in the graph's order
} Counter;

// Where no walk comes back to a cell, every walk is a path, and passes the cells in one order.
static bool cells_suit(const Demands *demands) {
  if (demands->graph->order)
    return !demands->closed && range_has(demands->repeats, 0) &&
           !(demands->must_visit_count && graph_rides(demands->graph));
  return range_spans(demands->repeats, 0, demands->steps.high) && !demands->is_cycle &&
         (!demands->closed || demands->may_turn_back) && !demands->distinct_edges &&
         !demands->must_visit_count;
}

bool walk_layers_suit(const Demands *demands) {
  const RouteGraph *graph = demands->graph;
  int64_t most_steps = (int64_t)demands->moves.high * graph->longest_ride;
  return cells_suit(demands) && demands_are_local(demands) && !demands->must_use &&
         !demands->region_count &&
         (!graph_rides(graph) ||
          (demands->track.count == 0 && most_steps <= FAR &&
           range_spans(demands->steps, demands->moves.low, (int)most_steps)));
}

static int cell_of(const Counter *counter, int state) {
  const RouteGraph *graph = counter->graph;
  return !graph_rides(graph)        ? state
         : state < graph->arc_count ? graph->arcs[state].head
                                    : state - graph->arc_count;
}

static void add(Counter *counter, int state, const mpz_t count) {
  const Demands *demands = counter->demands;
  Layer *next = &counter->next;
  int cell = cell_of(counter, state), *place = &counter->places[state];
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

static int visited_by(const Counter *counter, int cell) {
  return counter->due[cell] + counter->demands->must_visit[cell];
}

static void move_on(Counter *counter, int state, const mpz_t count) {
  const RouteGraph *graph = counter->graph;
  int cell = cell_of(counter, state);
  bool rides = graph_rides(graph);
  int straight = rides && state < graph->arc_count ? graph->arcs[state].onward : NO_ARC;
  for (int first = graph->firsts[cell]; first < graph->firsts[cell + 1]; first++)
    for (int arc = first, steps = 0; first != straight && arc != NO_ARC &&
                                     graph->arcs[arc].head != cell && steps < graph->longest_ride;
         arc = graph->arcs[arc].onward, steps++)
      if (counter->due[graph->arcs[arc].head] == visited_by(counter, cell))
        add(counter, rides ? arc : graph->arcs[arc].head, count);
}

static void finish_layer(Counter *counter) {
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
    int cell = cell_of(counter, counter->now.states[i]);
    if (may_end && counter->to_end[cell] == 0 &&
        visited_by(counter, cell) == demands->must_visit_count)
      job_count(counter->job, moves, count, 1);
    move_on(counter, counter->now.states[i], count);
  }
}

// A closed walk here has one start, which is its one end.
void walk_layers_count(RouteJob *job) {
  const Demands *demands = job->trace->demands;
  const RouteGraph *graph = demands->graph;
  Pool pool = {.budget = job->budget};
  int first_start = graph_rides(graph) ? graph->arc_count : 0;
  int states = first_start + graph->cell_count;
  Counter counter = {.job = job,
                     .demands = demands,
                     .graph = graph,
                     .now = {POOL_ARRAY(&pool, int, states), 0, {.budget = job->budget}},
                     .next = {POOL_ARRAY(&pool, int, states), 0, {.budget = job->budget}},
                     .places = POOL_ARRAY(&pool, int, states),
                     .to_end = POOL_ARRAY(&pool, int, graph->cell_count),
                     .due = POOL_ARRAY(&pool, int, graph->cell_count)};
  Ruler ruler = ruler_new(&pool, graph);
  if (pool_is_whole(&pool)) {
    ruler_moves(&ruler, demands->may_end, counter.to_end);
    for (int i = 1; graph->order && i < graph->cell_count; i++)
      counter.due[graph->order[i]] = visited_by(&counter, graph->order[i - 1]);
    mpz_t one;
    for (int cell = 0; cell < graph->cell_count; cell++)
      if (demands->may_start[cell] && counter.due[cell] == 0)
        add(&counter, first_start + cell, mpz_roinit_n(one, &(mp_limb_t){1}, 1));
    while (counter.next.count && !job->is_over)
      finish_layer(&counter);
  }
  tallies_free(&counter.now.counts);
  tallies_free(&counter.next.counts);
  pool_free(&pool);
}
