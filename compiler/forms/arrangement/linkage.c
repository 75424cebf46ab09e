#include "compiler/forms/arrangement/linkage.h"

#include "compiler/middle/stage/routes/edges.h"

enum { MOST_PATHS = 64, NO_CELL = -1, SEVERAL = -2 };

typedef struct {
  const Problem *problem;
  const RouteEdges *routes;
  int paths, cell_count;
  int *visits;      // by slot: the cell times `paths` and the path, from 1; 0 if it is no visit
  TermList *rules;  // by cell
  uint64_t *rivals; // as `visits`, from 0: the paths that may not be there too
  int64_t *values;  // by slot; all 0 between uses
  bool is_full;     // the lengths of the paths leave no cell empty
} Finder;

static int visit_of(const Finder *finder, const Term *term) {
  return term->op == TERM_SLOT ? finder->visits[term->value] - 1 : -1;
}

// Takes `cell` from NO_CELL to the one whose visits the term reads, or to SEVERAL.
static void find_cell(const Finder *finder, Term *term, int *cell) {
  const Terms *terms = finder->problem->model->terms;
  if (term->stamp == terms->stamp)
    return;
  term->stamp = terms->stamp;
  if (term->op == TERM_SLOT) {
    int own = visit_of(finder, term) < 0 ? SEVERAL : visit_of(finder, term) / finder->paths;
    *cell = *cell == NO_CELL || *cell == own ? own : SEVERAL;
  }
  for (int i = 0; i < term->count; i++)
    find_cell(finder, term->operands[i], cell);
}

// The term of whose operands the rule lets one at most hold; NULL if there is none.
static const Term *exclusion_in(const Term *rule) {
  const Term *first = rule->count ? rule->operands[0] : NULL;
  if (rule->op == TERM_NOT)
    return first->op == TERM_AND && first->count == 2 ? first : NULL;
  bool is_bound = (rule->op == TERM_LESS || rule->op == TERM_EQUAL) && first->op == TERM_ADD;
  return is_bound && first->low == 0 && rule->operands[1]->high <= 1 + (rule->op == TERM_LESS)
             ? first
             : NULL;
}

static void note_rivals(Finder *finder, const Term *exclusion) {
  uint64_t paths = 0;
  for (int i = 0; i < exclusion->count; i++) {
    int visit = visit_of(finder, exclusion->operands[i]);
    if (visit < 0)
      return;
    paths |= (uint64_t)1 << visit % finder->paths;
  }
  for (int i = 0; i < exclusion->count; i++)
    finder->rivals[visit_of(finder, exclusion->operands[i])] |= paths;
}

// Whether it counts every visit once.
static bool is_total_length(const Finder *finder, const Term *sum) {
  bool is_total = sum->count == finder->paths * finder->cell_count;
  for (int i = 0; is_total && i < sum->count; i++)
    is_total = visit_of(finder, sum->operands[i]) >= 0 &&
               (i == 0 || sum->operands[i]->id > sum->operands[i - 1]->id);
  return is_total;
}

// Returns false unless the rule is about one cell at a time.
static bool take_rule(Finder *finder, Term *rule) {
  Model *model = finder->problem->model;
  int cell = NO_CELL;
  if (!ground_is_plain(finder->problem->grounder, rule))
    return false;
  model->terms->stamp++;
  find_cell(finder, rule, &cell);
  if (cell >= 0) {
    PUSH(model->arena, finder->rules[cell], rule);
    if (exclusion_in(rule))
      note_rivals(finder, exclusion_in(rule));
    return true;
  }
  if (rule->op != TERM_EQUAL || rule->operands[0]->op != TERM_ADD ||
      !term_is_const(rule->operands[1]))
    return term_is_true(rule);
  const Term *sum = rule->operands[0];
  if (rule->operands[1]->value == finder->cell_count && is_total_length(finder, sum))
    return finder->is_full = true;
  bool is_taken = rule->operands[1]->value == sum->count;
  for (int i = 0; is_taken && i < sum->count; i++)
    is_taken = term_is_bool(sum->operands[i]) && take_rule(finder, sum->operands[i]);
  return is_taken;
}

static bool take_rules(Finder *finder) {
  StagedRules rules = finder->problem->book.rules;
  for (int i = 0; i < rules.count; i++) {
    TermList parts = term_conjuncts(finder->problem->model->terms, rules.items[i].term);
    for (int j = 0; rules.items[i].stmt && j < parts.count; j++)
      if (!take_rule(finder, parts.items[j]))
        return false;
  }
  return true;
}

static bool allows(const Finder *finder, int cell, int path) {
  int64_t *value = &finder->values[finder->routes[path].visits[cell]->value];
  *value = 1;
  bool holds = ground_all_hold(finder->problem->grounder, finder->rules[cell], finder->values);
  *value = 0;
  return holds;
}

// Returns false if two paths could share it, or its rules tell them apart.
static bool describe_cell(const Finder *finder, int number, LinkageCell *cell) {
  cell->may_be_used = allows(finder, number, cell->path ? cell->path - 1 : 0);
  cell->may_be_empty =
      !cell->path && !finder->is_full &&
      ground_all_hold(finder->problem->grounder, finder->rules[number], finder->values);
  for (int path = 0; path < finder->paths; path++)
    if (finder->rivals[number * finder->paths + path] != UINT64_MAX >> (64 - finder->paths) ||
        (!cell->path && allows(finder, number, path) != cell->may_be_used))
      return false;
  return true;
}

static int end_of(const RouteEdges *route, int side) {
  const RouteSpec *spec = route->terrain->spec;
  return terrain_find(route->terrain, side ? spec->to : spec->from);
}

// Returns false unless all the paths have one graph, and ends of their own.
static bool take_routes(Finder *finder, LinkageCell *cells) {
  for (int path = 0; path < finder->paths; path++) {
    const RouteEdges *route = &finder->routes[path];
    if (route->terrain->graph.arcs != finder->routes[0].terrain->graph.arcs)
      return false;
    for (int side = 0; side < 2; side++) {
      if (end_of(route, side) < 0 || cells[end_of(route, side)].path)
        return false;
      cells[end_of(route, side)].path = path + 1;
    }
    for (int cell = 0; cell < finder->cell_count; cell++)
      finder->visits[route->visits[cell]->value] = cell * finder->paths + path + 1;
  }
  return true;
}

static const RouteEdges *routes_of(const Problem *problem) {
  return ((const EdgeView *)problem->arrangement->view)->routes;
}

const Linkage *linkage_find(const Problem *problem) {
  const Puzzle *puzzle = problem->model->puzzle;
  Arena *arena = problem->model->arena;
  if (!problem->arrangement->view || !edges_link_given_ends(puzzle) ||
      puzzle->routes.count > MOST_PATHS || problem->filters.count || problem->focus.fixed ||
      value_defined(problem->focus.value))
    return NULL;
  const RouteGraph *graph = &routes_of(problem)->terrain->graph;
  int paths = puzzle->routes.count, slots = problem->model->slots.count;
  Finder finder = {problem,
                   routes_of(problem),
                   paths,
                   graph->cell_count,
                   .visits = NEW_ARRAY(arena, int, slots),
                   .rules = NEW_ARRAY(arena, TermList, graph->cell_count),
                   .rivals = NEW_ARRAY(arena, uint64_t, paths * graph->cell_count),
                   .values = NEW_ARRAY(arena, int64_t, slots)};
  LinkageCell *cells = NEW_ARRAY(arena, LinkageCell, graph->cell_count);
  grounder_make_notes(problem->grounder);
  bool is_linkage = take_routes(&finder, cells) && take_rules(&finder);
  for (int cell = 0; is_linkage && cell < graph->cell_count; cell++)
    is_linkage = describe_cell(&finder, cell, &cells[cell]);
  return is_linkage ? arena_copy(arena, &(Linkage){graph, cells, paths}, sizeof(Linkage)) : NULL;
}

static void add_input(const Problem *problem, Ints *inputs, const Term *slot) {
  PUSH(problem->model->arena, *inputs,
       lit_variable(grounder_value_literal(problem->grounder, (int)slot->value, 1)));
}

Ints linkage_inputs(const Problem *problem, const Linkage *linkage, const bool *is_taken) {
  const RouteGraph *graph = linkage->graph;
  Ints inputs = {0};
  for (const RouteEdges *route = routes_of(problem); route < routes_of(problem) + linkage->paths;
       route++) {
    int cell = end_of(route, 0), back = NO_ARC;
    for (int end = end_of(route, 1); cell != end;) {
      int arc = graph->firsts[cell];
      while (!is_taken[arc] || arc == back)
        arc++;
      add_input(problem, &inputs, route->visits[cell]);
      add_input(problem, &inputs, route->uses[arc]);
      cell = graph->arcs[arc].head;
      back = graph->arcs[arc].back;
    }
    add_input(problem, &inputs, route->visits[cell]);
  }
  return inputs;
}
