// The search for one route: a step at a time, by rotations for one tour, or by a frontier to count.
#ifndef PZ_PARTS_ROUTE_SEARCH_H
#define PZ_PARTS_ROUTE_SEARCH_H

#include "engines/frontier/step.h"
#include "engines/rotation/rotor.h"
#include "engines/steps/walk.h"
#include "runtime/looped/pieces.h"
#include "runtime/route/colours.h"
#include "standalone/parts/collector.h"
#include "standalone/parts/courses.h"
#include "standalone/parts/maps.h"
#include "standalone/parts/maths.h"

typedef struct {
  Env *env;
  Course *course;
  Demands demands;
  List maps; // of `up to`
  Collector collector;
  bool has_enough;
} Search;

// Every cell if the list is empty and `none_is_all`. NULL if one is not among the route's.
static inline bool *mark_cells(Env *env, const Course *course, List cells, bool none_is_all) {
  bool *marks = NEW_ARRAY(&solver_of(env)->arena, bool, size(course->cells));
  memset(marks, none_is_all && !size(cells), (size_t)size(course->cells));
  cells = listed(env, cells);
  for (Word i = 0; i < size(cells); i++)
    if (number_in(env, course, item(cells, i)) < 0)
      return NULL;
    else
      marks[number_in(env, course, item(cells, i))] = true;
  return marks;
}

#if USES(CROSSINGS)
// By edge, those that it crosses.
static inline Rows list_crossers(Env *env, const Course *course) {
  const RouteGraph *graph = &course->graph;
  RowBuilder crossers = {.arena = &solver_of(env)->arena};
  flat_track_of(env, 0);
  for (const Arc *a = graph->arcs, *end = a + graph->arc_count; a < end; a++)
    for (const Arc *b = graph->arcs; b < end; b++)
      if (graph_edge(graph, (int)(b - graph->arcs)) == b - graph->arcs &&
          segments_cross(item(course->cells, a->tail), item(course->cells, a->head),
                         item(course->cells, b->tail), item(course->cells, b->head)))
        rows_add(&crossers, (int)(a - graph->arcs), (int)(b - graph->arcs));
  return rows_finish(crossers.arena, &crossers, graph->arc_count);
}
#endif

static inline Range range_of(const Course *course, int figure, Word most) {
  return (Range){.low = (int)course->least[figure],
                 .high = (int)lesser(course->most[figure], most)};
}

// All but the length. Returns false if no route can meet them.
static inline bool make_demands(Env *env, Course *course, Demands *demands) {
  Set visited = course->is_tour ? united(env, course->cells, course->visited) : course->visited;
  build_graph(env, course);
  *demands = (Demands){.graph = &course->graph,
                       .closed = course->is_closed,
                       .is_cycle = is_cycle(course),
                       .is_rooted = is_cycle(course),
                       .may_turn_back = course->may_repeat,
                       .may_start = mark_cells(env, course, course->from, true),
                       .must_visit = mark_cells(env, course, visited, false),
                       .must_visit_count = (int)size(visited),
                       .crossings = range_of(course, ITS_CROSSINGS, FAR)};
  demands->may_end = mark_cells(
      env, course, course->is_closed && !size(course->to) ? course->from : course->to, true);
#if USES(CROSSINGS)
  course->graph.crossers = list_crossers(env, course);
#endif
  bool is_possible =
      size(course->cells) && demands->may_start && demands->may_end && demands->must_visit;
  for (int figure = 0; figure < ROUTE_FIGURES; figure++)
    is_possible &= course->least[figure] <= course->most[figure];
  return is_possible;
}

// The most steps of any route that obeys the demands; FAR or more if nothing bounds them.
static inline Word most_steps(const Course *course) {
  Word repeats = course->may_repeat ? course->most[ITS_REPEATS] : 0;
  return size(course->cells) - 1 + course->is_closed + repeats;
}

static inline void demand_length(const Course *course, Demands *demands, Word least, Word most) {
  Word steps = lesser(most_steps(course), most * course->graph.longest_ride);
  demands->moves = (Range){.low = (int)least, .high = (int)lesser(most, steps)};
  demands->steps = (Range){.low = graph_rides(&course->graph) ? 0 : (int)least, .high = (int)steps};
  demands->repeats = range_of(course, ITS_REPEATS, course->may_repeat ? steps : 0);
}

// The least image of its cells under the maps, read from any place of a cycle, and perhaps
// backwards.
static inline Ints class_of(Env *env, const Search *search, List track) {
  Word length = size(track) - is_cycle(search->course);
  Ints least = {0};
  for (Word i = 0; i < size(search->maps) << REVERSES; i++) {
    Ints twice = new_ints(env, 2 * length);
    for (Word j = 0; j < length; j++) {
      Word cell = item(track, REVERSES && i % 2 ? size(track) - 1 - j : j);
      Map map = item(search->maps, i >> REVERSES);
      twice.items[j] = twice.items[length + j] =
          (int)cell_number(env, map ? look_up(env, map, cell) : cell);
    }
    for (Word first = 0; first < (is_cycle(search->course) ? length : 1); first++)
      least = earlier_ints(least, (Ints){twice.items + first, (int)length, 0});
  }
  return least;
}

// A better route narrows the demands while the search goes on.
static inline bool take_route(RouteJob *job, uint64_t weight) {
  Search *search = job->context;
  Env *env = search->env;
  const Trace *trace = job->trace;
  if (job->census) {
    job_count(job, 0, &(uint64_t){1}, 1, weight);
    return true;
  }
  clear_position(env);
  List track = new_list(env, cells_are_texts(env)), stops = new_list(env, cells_are_texts(env));
  for (int i = 0; i <= trace->steps; i++) {
    push(env, track, item(search->course->cells, trace->marks[i].cell));
    if (i == trace->steps || trace->marks[i + 1].arc != trace->marks[i].onward)
      push(env, stops, item(track, i));
  }
  set_route(env, 0, track, stops, search->course->is_closed);
  List score = judge(env, IS_FILTERED);
  if (!score)
    return true;
  Ints key = MOST_ANSWERS != 1 && (MOTIONS || REVERSES) ? class_of(env, search, track) : (Ints){0};
  search->has_enough = !collect(env, &search->collector, score, key);
  if (MOVES_SENSE < 0)
    search->demands.moves.low = (int)size(stops) - (MOST_ANSWERS != 1);
  search->has_enough |= MOVES_SENSE > 0 && search->collector.taken == (uint64_t)MOST_ANSWERS;
  return !search->has_enough;
}

void job_count(RouteJob *job, int moves, const uint64_t *count, size_t words, uint64_t weight) {
  Search *search = job->context;
  Result *result = &solver_of(search->env)->result;
  count_set(search->env, &result->more_answers, count, words);
  count_scale(search->env, &result->more_answers, (Word)weight, 0);
  count_add(search->env, &result->answers, &result->more_answers);
  for (Word i = 0; i < result->more_answers.count; i++)
    result->is_solved |= result->more_answers.item[i] != 0;
  (void)moves;
}

static inline void ignore_poll(RouteJob *job) { (void)job; }

#if USES(COUNTS_IN_BULK)
// Returns false if the frontier is too wide, or has taken as much work as the walker would.
static inline bool count_by_frontier(Search *search, RouteJob *job, Walker *walker) {
  if (!frontier_suits(&search->demands))
    return false;
  double estimate = walker_estimate(walker);
  job->most_work = estimate < 1e18 ? job->work + (uint64_t)estimate : UINT64_MAX;
  Frontier frontier;
  bool fits = frontier_open(&frontier, job, 0,
                            (FrontierAids){.refines_order = true, .prunes = true, .folds = true});
  if (fits && frontier_begin(&frontier))
    while (frontier.rank < frontier.demands->graph->cell_count && frontier_take_cell(&frontier))
      frontier_look_ahead(&frontier, frontier.now.count);
  frontier_close(&frontier);
  heed_budget(search->env);
  if (fits && !job->is_over)
    return true;
  solver_of(search->env)->result = (Result){0};
  job->is_over = false;
  job->most_work = UINT64_MAX;
  return false;
}
#endif

static inline void run_engines(Search *search, RouteJob *job, Pool *pool) {
#if USES(ROTATES)
  if (search->course->graph.is_two_way && size(search->course->cells) >= 4) {
    rotor_run(job);
    job->is_over = search->has_enough;
  }
#endif
#if USES(COUNTS_IN_BULK)
  job->census = POOL_ARRAY(pool, Tallies, 1);
#endif
  Walker *walker = search->has_enough ? NULL : walker_new(pool, job);
#if USES(COUNTS_IN_BULK)
  walker = walker && count_by_frontier(search, job, walker) ? NULL : walker;
#endif
  if (walker)
    walker_run(walker);
}

static inline void search_lengths(Env *env, Search *search, Word least, Word most) {
  Demands *demands = &search->demands;
  Pool pool = {.budget = &solver_of(env)->budget};
  Colours colours;
  demand_length(search->course, demands, least, most);
  if (least > demands->moves.high || colours_rule_out(&pool, demands, &colours)) {
    pool_free(&pool);
    return;
  }
  Trace trace = trace_new(&pool, demands, POOL_ARRAY(&pool, int, demands->graph->cell_count));
  heed_budget(env);
  RouteJob job = {.trace = &trace,
                  .budget = pool.budget,
                  .wants_one = MOST_ANSWERS == 1,
                  .looks_ahead = true,
                  .remembers = true,
                  .uses_masks = true,
                  .on_route = take_route,
                  .on_poll = ignore_poll,
                  .context = search,
                  .most_work = UINT64_MAX};
  run_engines(search, &job, &pool);
  heed_budget(env);
  pool_free(&pool);
}

// Where no rule is left over, a shortest walk visits no cell twice between two that it must visit.
static inline void deepen(Env *env, Search *search, Word most) {
  const Course *course = search->course;
  Word least = course->least[ITS_MOVES];
  Word enough = least + size(course->cells) * (2 + search->demands.must_visit_count);
  for (Word moves = least; moves <= lesser(most, enough); moves++) {
    search_lengths(env, search, moves, moves);
    if (solver_of(env)->result.is_solved)
      return;
  }
  bool is_plain = !IS_FILTERED && !graph_rides(&course->graph) && !course->least[ITS_REPEATS] &&
                  !course->least[ITS_CROSSINGS] && !least;
  if (most > enough && !is_plain)
    give_up(env, "no short walk is an answer; bound its moves");
}

void search(Env *env) {
  Search search = {.env = env, .course = course_of(env, 0)};
  state_demands(env);
  check(env, "a rule about the route is undefined");
  search.maps = MOTIONS ? board_maps(env, MOTIONS) : list_of(env, 1, (Word[]){0});
  if (!make_demands(env, search.course, &search.demands))
    return;
  Word most = lesser(search.course->most[ITS_MOVES], most_steps(search.course));
  if (MOVES_SENSE > 0 || (most >= FAR && MOST_ANSWERS == 1 && !HAS_OBJECTIVE))
    deepen(env, &search, most);
  else if (most * search.course->graph.longest_ride < FAR || most_steps(search.course) < FAR)
    search_lengths(env, &search, search.course->least[ITS_MOVES], most);
  else
    give_up(env, "nothing bounds the moves of the walk");
#if USES(COUNTS_IN_BULK)
  if (REVERSES)
    count_halve(env, &solver_of(env)->result.answers);
#endif
}

#endif
