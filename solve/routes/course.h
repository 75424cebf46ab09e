// One route, made ready for the engines: its graph, and the demands on it.
#ifndef PZ_COURSE_H
#define PZ_COURSE_H

#include "compiler/middle/model/terrain.h"
#include "runtime/route/demands.h"
#include "solve/routes/extents.h"

// Bags are dear to find, and the same for every round with as many moves on that terrain.
typedef struct {
  Bags bags;
  int terrains_made, fewest, most;
} KnownBags;

typedef struct {
  const Gauge *gauge;
  int sign; // 1 for a bound from above, -1 for one from below
} TollSource;

typedef struct {
  LIST(Toll) list;
  LIST(TollSource) sources;
  bool first_is_aim;
} CourseTolls;

typedef struct {
  const RouteSummary *summary;
  const RouteSpec *spec;
  Arena terrain_arena;
  const Terrain *terrain; // kept from one round to the next while it is large enough
  int terrains_made;
  CourseTolls tolls; // on that terrain
  Demands demands;
  KnownBags known_bags;
  bool is_capped;   // it leaves out the longer routes
  bool is_endless;  // nothing bounds those
  bool lacks_cells; // the terrain is without a cell or an edge that must be used
} Course;

typedef struct {
  Arena *arena; // for the demands
  const Extents *extents;
  bool deepens;  // a long walk is worth trying short first
  int64_t slack; // how many moves past its fewest a capped route may have
} CourseOrder;

// Returns false with the budget stopped.
bool course_lay(Course *course, CourseOrder order);

// demands.c: for a route of at most so many moves and steps.
void course_make_demands(Course *course, Arena *arena, const Extents *extents, int moves,
                         int steps);

// Narrows the demands to new extents, while an engine may be running.
void course_narrow(Course *course, Arena *arena, const Extents *extents);

// Tells each course of its rivals among them all, and returns how many cells they have in all.
int courses_add_rivals(Course *courses, int count, Arena *arena, const Summary *summary);

// tolls.c: for a new terrain.
void course_weigh_tolls(Course *course, const Summary *summary);
void course_narrow_tolls(Course *course, const Extents *extents);

// The steps that a sum with no free step leaves room for; INT64_MAX if that is more than `most`.
int64_t course_steps_within_tolls(Course *course, const Extents *extents, int64_t most);

// bags.c: for a puzzle with a lone route.
void course_add_bags(Course *course, Puzzle *puzzle, const Summary *summary);

// reach.c: these hold for routes of any length on the course's terrain.
// Why some cell cannot be reached, or NULL.
const char *course_out_of_reach(const Course *course, Eval *eval);

// Whether a walk between its ends can come to a cell again.
bool course_has_loops(const Course *course, Arena *arena);

// colour.c: why the colours of the cells rule out every route, or NULL.
const char *course_wrong_colours(const Course *course, Arena *arena);

#endif
