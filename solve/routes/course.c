// Decides how long a route may be in one round, and how much of the board it needs for that.
#include "solve/routes/course.h"

// A smaller board is taken whole, though a route may reach only some of it.
enum { SMALL_BOARD = 1 << 16, MOST_STEPS = 1 << 22, WORTH_DEEPENING = 16 };

static int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }

static bool make_terrain(Course *course, CourseOrder order, int64_t reach) {
  if (course->terrain && course->terrain->reach >= reach)
    return true;
  const RouteSummary *summary = course->summary;
  Arena *arena = order.arena;
  arena_free(&course->terrain_arena);
  course->terrain_arena = (Arena){.budget = arena->budget};
  course->terrains_made++;
  course->terrain = terrain_new(
      &course->terrain_arena,
      (TerrainOrder){course->spec, reach, set_of(arena, list_from(arena, summary->barred_cells)),
                     set_of(arena, list_from(arena, summary->barred_edges)),
                     summary->reads_crossings});
  if (course->terrain)
    course_weigh_tolls(course, order.extents->summary);
  return course->terrain;
}

static bool takes_whole_board(const Course *course, Extent steps, bool deepens) {
  const RouteSpec *spec = course->spec;
  int64_t cells = board_is_finite(spec->board) ? items_count(spec->board->cells) : INT64_MAX;
  return cells <= SMALL_BOARD || !value_defined(terrain_start(spec)) ||
         (cells <= MOST_TERRAIN_CELLS &&
          (movement_rides(spec->movement) || steps.low >= cells / 2 ||
           (!deepens && steps.high >= cells)));
}

// Each use of an edge after its first is a crossing.
static int64_t most_steps_on_terrain(Course *course, Arena *arena, const Extents *extents) {
  const RouteGraph *graph = &course->terrain->graph;
  Features features = course->summary->features;
  int64_t edges = 0, most = INT64_MAX;
  for (int arc = 0; arc < graph->arc_count; arc++)
    edges += graph_edge(graph, arc) == arc;
  for (int i = 0; i < features.count; i++)
    if (features.items[i]->kind == FEATURE_CROSSINGS)
      most = edges + extents->counts[features.items[i]->id].high;
  most = course->summary->distinct_edges ? edges : most;
  most = least(most, course_steps_within_tolls(course, extents, MOST_STEPS));
  if (most < GREATEST_COUNT / 2 || !course->spec->repeats_cells)
    return most;
  course_make_demands(course, arena, extents, 0, 0);
  return course_has_loops(course, arena) ? INT64_MAX : graph->cell_count;
}

// How long a route may be.
typedef struct {
  Extent moves, steps;
  int64_t ride; // the most steps in a move; 0 if that is not known
  bool roams;   // it is bounded only by its moves, which may be far more than it needs
} Stretch;

static void tie_steps_to_moves(Stretch *stretch) {
  if (stretch->ride && stretch->moves.high < GREATEST_COUNT / stretch->ride)
    stretch->steps.high = least(stretch->steps.high, stretch->moves.high * stretch->ride);
  if (stretch->ride && stretch->moves.low < stretch->steps.low / stretch->ride)
    stretch->moves.low = stretch->steps.low / stretch->ride;
  stretch->moves.high = least(stretch->moves.high, stretch->steps.high);
}

// `is_whole` says that the course has the whole board for its terrain.
static Stretch measure(Course *course, CourseOrder order, bool is_whole) {
  const Extent *counts = order.extents->counts;
  const RouteSummary *summary = course->summary;
  Stretch stretch = {counts[summary->moves->id], counts[summary->steps->id],
                     !movement_rides(course->spec->movement), true};
  if (is_whole) {
    int64_t most = most_steps_on_terrain(course, order.arena, order.extents);
    stretch.steps.high = least(stretch.steps.high, most);
    stretch.ride = course->terrain->graph.longest_ride;
    stretch.roams = most >= GREATEST_COUNT / 2 && !extent_is_bounded(counts[summary->repeats->id]);
  }
  tie_steps_to_moves(&stretch);
  return stretch;
}

// Where a ride may be of any length, it is the steps that are capped.
static void cap(Course *course, CourseOrder order, Stretch *stretch) {
  Extent *capped = stretch->ride ? &stretch->moves : &stretch->steps;
  int64_t room = capped->high - capped->low;
  course->is_endless = !extent_is_bounded(stretch->steps);
  course->is_capped =
      room > order.slack &&
      (course->is_endless || (stretch->roams && order.deepens && room > WORTH_DEEPENING));
  if (course->is_capped)
    capped->high = capped->low + order.slack;
  tie_steps_to_moves(stretch);
}

bool course_lay(Course *course, CourseOrder order) {
  Budget *budget = order.arena->budget;
  bool is_whole =
      takes_whole_board(course, order.extents->counts[course->summary->steps->id], order.deepens);
  if (is_whole && !make_terrain(course, order, INT64_MAX))
    return false;
  Stretch stretch = measure(course, order, is_whole);
  cap(course, order, &stretch);
  if (stretch.steps.high > MOST_STEPS)
    budget_stop(budget, STOP_TOO_LARGE, "a route may have 4 million steps at most");
  if (budget->stop || !make_terrain(course, order, stretch.steps.high))
    return false;
  course_make_demands(course, order.arena, order.extents, (int)stretch.moves.high,
                      (int)stretch.steps.high);
  return !budget_spent(budget);
}
