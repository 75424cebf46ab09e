// Paths as inputs of the formula: one for each edge, and for each cell as the start and as the end.
// A closed path has just one more, for its direction.
#ifndef PZ_PARTS_EDGES_H
#define PZ_PARTS_EDGES_H

#include "standalone/parts/courses.h"
#include "standalone/parts/unknowns.h"

static inline int edge_input(const Course *course, int arc) {
  return course->edge_inputs[graph_edge(&course->graph, arc)];
}

static inline int end_input(const Course *course, int cell, int is_last) {
  return course->first_input + 2 * cell + is_last;
}

static inline void route_inputs(Env *env) {
  for (Route route = 0; route < solver_of(env)->routes.count; route++) {
    Course *course = course_of(env, route);
    const RouteGraph *graph = &course->graph;
    build_graph(env, course);
    if (!graph->is_two_way)
      give_up(env, "some step of a route cannot be made backwards");
    course->edge_inputs = take_zeros(env, graph->arc_count, sizeof(int));
    for (int arc = 0; arc < graph->arc_count; arc++)
      if (graph_edge(graph, arc) == arc)
        course->edge_inputs[arc] = lit_variable((Lit)new_input(env, (Meaning){0}));
    course->first_input = formula_of(env)->inputs + 1;
    for (int i = 0; i < (course->is_closed ? 1 : 2 * graph->cell_count); i++)
      new_input(env, (Meaning){0});
  }
}

// A route comes to a cell by two of these, or by none.
static inline List ways_at(Env *env, const Course *course, int cell) {
  List ways = new_list(env, false);
  for (int arc = course->graph.firsts[cell]; arc < course->graph.firsts[cell + 1]; arc++)
    push(env, ways, lit_of(edge_input(course, arc)));
  for (int is_last = 0; !course->is_closed && is_last < 2; is_last++)
    push(env, ways, lit_of(end_input(course, cell, is_last)));
  return ways;
}

static inline Bag visited_bag(Env *env, Route route) {
  Course *course = course_of(env, route);
  if (!course->visited_bag) {
    Memory *outer = use_memory(env, &env->lasting);
    Entries *visited = entries_of(course->visited_bag = new_bag(env, false));
    visited->values = course->cells;
    for (int cell = 0; cell < course->graph.cell_count; cell++)
      push(env, visited->lits, any_holds(env, ways_at(env, course, cell)));
    env->memory = outer;
  }
  return course->visited_bag;
}

static inline Bag edges_bag(Env *env, Route route) {
  Course *course = course_of(env, route);
  if (!course->edges_bag) {
    Memory *outer = use_memory(env, &env->lasting);
    Bag bag = new_bag(env, true);
    for (const Arc *arc = course->graph.arcs; arc < course->graph.arcs + course->graph.arc_count;
         arc++)
      if (arc->tail < arc->head)
        add_entry(
            env, bag,
            make_set(slice(env, course->cells, list_of(env, 2, (Word[]){arc->tail, arc->head}))),
            lit_of(edge_input(course, (int)(arc - course->graph.arcs))));
    course->edges_bag = merged(env, bag);
    env->memory = outer;
  }
  return course->edges_bag;
}

static inline void limit_ends(Env *env, const Course *course, Bag visited) {
  for (int is_last = 0; is_last < 2; is_last++) {
    List fixed = is_last ? course->to : course->from, ends = new_list(env, false);
    for (int cell = 0; !course->is_closed && cell < course->graph.cell_count; cell++)
      push(env, ends, lit_of(end_input(course, cell, is_last)));
    formula_single(formula_of(env), lits_in(env, ends));
    require_lit(env, any_holds(env, course->is_closed ? entries_of(visited)->lits : ends));
    int cell = size(fixed) ? number_in(env, course, item(fixed, 0)) : -1;
    if (size(fixed))
      require_lit(env, cell < 0            ? LIT_FALSE
                       : course->is_closed ? bag_lit(env, visited, cell)
                                           : item(ends, cell));
  }
  if (course->is_closed && size(course->to) && !same(env, course->from, course->to))
    require_lit(env, LIT_FALSE);
}

// `reverses` says that a route and its reverse are one, which fixes a closed one's direction if no
// rule can tell them apart.
static inline void limit_routes(Env *env, bool reverses) {
  for (Route route = 0; route < solver_of(env)->routes.count; route++) {
    const Course *course = course_of(env, route);
    const RouteGraph *graph = &course->graph;
    Bag visited = visited_bag(env, route);
    RowBuilder heads = {.arena = &solver_of(env)->arena}, opens = heads;
    for (int cell = 0; cell < graph->cell_count; cell++) {
      Total ways = total_of(env, number_holding(env, ways_at(env, course, cell)));
      Word is_visited = course->is_tour ? LIT_TRUE : bag_lit(env, visited, cell);
      require_lit(env, total_within(env, ways, 0, 2));
      require_lit(env, implied(env, is_visited, total_within(env, ways, 2, INT64_MAX)));
    }
    for (int arc = 0; arc < graph->arc_count; arc++) {
      rows_add(&heads, graph->arcs[arc].tail, graph->arcs[arc].head);
      rows_add(&opens, graph->arcs[arc].tail, lit_of(edge_input(course, arc)));
    }
    require_lit(env, add_network(env, entries_of(visited)->lits, &heads, &opens));
    limit_ends(env, course, visited);
    if (course->is_closed && reverses)
      require_lit(env, lit_not(lit_of(course->first_input)));
  }
}

// The next arc that is taken from a cell, other than back; the last such if `is_last`.
static inline int arc_taken(const Course *course, const bool *taken, int cell, int back,
                            bool is_last) {
  int found = NO_ARC;
  for (int arc = course->graph.firsts[cell]; arc < course->graph.firsts[cell + 1]; arc++)
    if (arc != back && taken[edge_input(course, arc)] && (is_last || found == NO_ARC))
      found = arc;
  return found;
}

static inline void load_routes(Env *env, const int *inputs, int count) {
  bool *taken = take_zeros(env, formula_of(env)->inputs + 1, sizeof(bool));
  for (int i = 0; i < count; i++)
    taken[inputs[i]] = true;
  for (Route route = 0; route < solver_of(env)->routes.count; route++) {
    const Course *course = course_of(env, route);
    int start = size(course->from) ? number_in(env, course, item(course->from, 0)) : 0;
    while (course->is_closed ? arc_taken(course, taken, start, NO_ARC, false) == NO_ARC
                             : !taken[end_input(course, start, false)])
      start++;
    List track = slice(env, course->cells, range(env, start, start));
    int arc =
        arc_taken(course, taken, start, NO_ARC, course->is_closed && taken[course->first_input]);
    while (arc != NO_ARC) {
      const Arc *step = &course->graph.arcs[arc];
      push(env, track, item(course->cells, step->head));
      arc = step->head == start ? NO_ARC : arc_taken(course, taken, step->head, step->back, false);
    }
    set_route(env, route, track, track, course->is_closed);
  }
}

// Under `reversal`: the input that stands for this one in a class.
static inline int undirected_input(Env *env, int input) {
  for (Route route = 0; route < solver_of(env)->routes.count; route++) {
    const Course *course = course_of(env, route);
    int place = input - course->first_input;
    if (place >= 0 && place < (course->is_closed ? 1 : 2 * course->graph.cell_count))
      return course->is_closed ? 0 : input - place % 2;
  }
  return input;
}

#endif
