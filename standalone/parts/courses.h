// A declared route: where it may go, as a graph on numbered cells.
#ifndef PZ_PARTS_COURSES_H
#define PZ_PARTS_COURSES_H

#include "runtime/looped/movement.h"
#include "runtime/looped/routes.h"
#include "runtime/route/demands.h"
#include "standalone/parts/memory.h"
#include "standalone/parts/output.h"

// The figures of a route that a rule may bound.
enum { ITS_MOVES, ITS_REPEATS, ITS_CROSSINGS, ROUTE_FIGURES };

typedef struct {
  String name;
  Movement movement;
  Set cells;
  List from, to; // of one cell or none
  bool is_closed;
  bool may_repeat;
  bool is_tour;
  Word least[ROUTE_FIGURES], most[ROUTE_FIGURES];
  Set visited; // at least
  RouteGraph graph;
  int *edge_inputs; // in a formula, by edge
  int first_input;  // of those for its ends or its direction
  Word visited_bag;
  Word edges_bag;
} Course;

static inline Course *course_of(Env *env, Route route) {
  return address_in(solver_of(env)->routes.item[route]);
}

// `words` are such as "closed tour".
static inline Route declare_route(Env *env, String name, const char *words, Movement movement,
                                  List within, List from, List to) {
  Course *course = take(env, sizeof(Course));
  *course = (Course){.name = name, .movement = movement, .from = from, .to = to};
  course->cells = listed(env, intersection(env, within, all_cells(env)));
  course->is_closed = strstr(words, "closed");
  course->may_repeat = strstr(words, "walk");
  course->is_tour = strstr(words, "tour");
  course->from = course->is_closed && !size(from) ? to : from;
  for (int figure = 0; figure < ROUTE_FIGURES; figure++)
    course->most[figure] = FAR;
  if (!precedes(env, joined(env, from, to), all_cells(env), true))
    undefined(env);
  APPEND(env, solver_of(env)->routes, word_for(course));
  return solver_of(env)->routes.count - 1;
}

static inline bool is_cycle(const Course *course) {
  return course->is_closed && !size(course->from);
}

static inline void demand_figure(Env *env, Route route, Word figure, Word least, Word most) {
  Course *course = course_of(env, route);
  course->least[figure] = greater(course->least[figure], lesser(least, FAR));
  course->most[figure] = lesser(course->most[figure], greater(most, -1));
}

static inline void demand_cells(Env *env, Route route, List cells) {
  course_of(env, route)->visited = united(env, course_of(env, route)->visited, cells);
}

// A tour cannot avoid any.
static inline void avoid_cells(Env *env, Route route, List cells) {
  Course *course = course_of(env, route);
  if (course->is_tour)
    demand_cells(env, route, course->cells);
  course->cells = listed(env, difference(env, course->cells, cells));
}

static inline int number_in(Env *env, const Course *course, Word cell) {
  return (int)place_of_key(env, course->cells, cell);
}

static inline int compare_heads(const void *a, const void *b) {
  const Arc *x = a, *y = b;
  return x->head != y->head ? x->head - y->head : y->onward - x->onward;
}

typedef LIST(Arc) ArcList;

// Two rays may begin with the same step, which is one arc. `onward` is still a cell.
static inline void add_arcs_from(Env *env, const Course *course, int tail, ArcList *arcs) {
  List rays = cast_rays(env, strides_in(env, course->movement), item(course->cells, tail));
  int first = arcs->count, end = first;
  for (Word i = 0; i < size(rays); i++) {
    List cells = item(rays, i);
    Arc arc = {.tail = tail, .head = size(cells) ? number_in(env, course, item(cells, 0)) : -1};
    arc.onward = size(cells) > 1 ? number_in(env, course, item(cells, 1)) : -1;
    if (arc.head >= 0)
      PUSH(&solver_of(env)->arena, *arcs, arc);
  }
  if (arcs->count > first)
    qsort(arcs->items + first, (size_t)(arcs->count - first), sizeof(Arc), compare_heads);
  for (const Arc *arc = arcs->items + first; arc < arcs->items + arcs->count; arc++)
    if (end == first || arc->head != arcs->items[end - 1].head)
      arcs->items[end++] = *arc;
    else if (arc->onward >= 0 && arc->onward != arcs->items[end - 1].onward)
      give_up(env, "a ride goes straight on in two ways");
  arcs->count = end;
}

static inline void build_graph(Env *env, Course *course) {
  Arena *arena = &solver_of(env)->arena;
  int count = (int)size(course->cells), *firsts = NEW_ARRAY(arena, int, count + 1);
  Place *places = env->board.lines ? NULL : NEW_ARRAY(arena, Place, count);
  ArcList arcs = {NEW_ARRAY(arena, Arc, 1), 0, 1};
  Memory *outer = use_memory(env, &env->scratch);
  for (int cell = 0; cell < count; cell++) {
    Word mark = scratch_mark(env), p = item(course->cells, cell);
    add_arcs_from(env, course, cell, &arcs);
    firsts[cell + 1] = arcs.count;
    if (places)
      places[cell] = (Place){{(int32_t)x_of(p), (int32_t)y_of(p), (int32_t)z_of(p)}};
    release(env, mark);
  }
  env->memory = outer;
  course->graph = (RouteGraph){.cell_count = count, .arc_count = arcs.count, .firsts = firsts};
  course->graph.places = places;
  course->graph.is_straight = places && !env->board.wraps_x && !env->board.is_cube;
  graph_link(&course->graph, arcs.items, NEW_ARRAY(arena, bool, arcs.count));
}

// A ride round a board that wraps is told only by its track.
static inline void write_route(Env *env, Route route, bool is_named) {
  const Course *course = course_of(env, route);
  List cells = course->graph.is_straight ? stops_of(env, route) : track_of(env, route);
  Chars *chars = begin_entry(env);
  put_string(env, chars, is_named ? course->name : 0, false);
  for (Word i = 0; i < size(cells); i++) {
    put_text(env, chars, i ? " " : is_named ? ": " : "");
    put_cell(env, chars, item(cells, i));
  }
}

static inline void write_routes(Env *env, bool has_others) {
  Word count = solver_of(env)->routes.count;
  for (Route route = 0; route < count; route++)
    write_route(env, route, has_others || count > 1);
}

#endif
