#include "compiler/forms/route/filter.h"

#include "compiler/meaning/puzzle/route_reading.h"
#include "compiler/middle/stage/conditions.h"
#include "compiler/middle/stage/stage.h"

// Past these, staging the steps costs more than the evaluator would at the end of each route.
enum { MOST_STEPS = 400, MOST_TABLE_ENTRIES = 1 << 22 };

// The limit's slot holds the limit plus this.
static const int64_t LIMIT_OFFSET = (int64_t)1 << 40;

static bool limits_by_kernel(const RouteForm *form) {
  return form->puzzle->question->objective && !form->summary->aim &&
         !form->summary->aim_gauge.gauge;
}

bool filter_is_useful(const RouteForm *form) {
  return form->summary->unrolls && (form->summary->rest_needs_kernel || limits_by_kernel(form));
}

static int count_terrains(const RouteForm *form) {
  int made = 0;
  for (int i = 0; i < form->route_count; i++)
    made += form->domains[i].terrains_made;
  return made;
}

bool filter_is_current(const Filter *filter, const RouteForm *form) {
  const RouteSlots *routes = filter->staged_for;
  for (int i = 0; routes && i < form->route_count; i++) {
    const Demands *demands = &form->domains[i].demands;
    Range steps = routes[i].by_moves ? demands->moves : demands->steps;
    if (steps.low < routes[i].fewest || steps.high > routes[i].steps)
      return false;
  }
  return filter->terrains_made == count_terrains(form);
}

// NULL if the routes are too long for it, or it would see a cycle from only one of its stops.
static RouteSlots *route_slots(const RouteForm *form) {
  RouteSlots *routes = NEW_ARRAY(form->puzzle->arena, RouteSlots, form->route_count);
  int64_t steps = 0, entries = 0;
  for (int i = 0; i < form->route_count; i++) {
    const RouteDomain *domain = &form->domains[i];
    const RouteGraph *graph = &domain->terrain->graph;
    bool by_moves =
        graph_rides(graph) && graph->is_straight && !(form->summary->reading & READS_TRACK);
    Range range = by_moves ? domain->demands.moves : domain->demands.steps;
    routes[i] = (RouteSlots){
        .terrain = domain->terrain, .by_moves = by_moves, .fewest = range.low, .steps = range.high};
    steps += range.high;
    entries += (int64_t)range.high * (graph->arc_count + graph->cell_count);
    if (graph->cell_count == 0 || range.low > range.high ||
        (domain->demands.is_rooted && form->summary->reading & READS_ORDER))
      return NULL;
  }
  return steps <= MOST_STEPS && entries <= MOST_TABLE_ENTRIES ? routes : NULL;
}

// The puzzle with just the rules that the kernel is to test.
static Puzzle *puzzle_of_rest(const RouteForm *form, bool has_routes) {
  Arena *arena = form->puzzle->arena;
  Question *question = arena_copy(arena, form->puzzle->question, sizeof *question);
  Puzzle *puzzle = arena_copy(arena, form->puzzle, sizeof *puzzle);
  Stmts rest = form->summary->rest, *kept = &question->of[STMT_REQUIRE];
  *kept = (Stmts){0};
  for (int i = 0; i < rest.count; i++)
    if (has_routes || !(rest.items[i]->reads & READS_ROUTE))
      PUSH(arena, *kept, rest.items[i]);
  puzzle->question = question;
  return puzzle;
}

static void add_limit(Filter *filter, Model *model) {
  stage_aims(stager_new(model));
  Term *aim = model->aims.items[0].whole;
  if (!aim || aim->low < -LIMIT_OFFSET / 2 || aim->high > LIMIT_OFFSET / 2)
    return;
  Term *limit = term_plus(model->terms, model_slot(model, filter->view->first_slot), -LIMIT_OFFSET);
  TermList rules = {0};
  for (int i = 0; i < model->rules.count; i++)
    PUSH(model->arena, rules, model->rules.items[i]);
  PUSH(model->arena, rules, term_at_most(model->terms, aim, limit));
  model->rules = rules;
  filter->has_limit = true;
  filter->least_aim = aim->low;
}

static bool tests_anything(const Model *model) {
  for (int i = 0; i < model->rules.count; i++)
    if (model->rules.items[i]->op != TERM_CALL)
      return true;
  return false;
}

bool filter_stage(Filter *filter, const RouteForm *form, bool reads_steps, bool always) {
  int rest = form->summary->rest.count;
  RouteSlots *routes = reads_steps ? route_slots(form) : NULL;
  *filter =
      (Filter){.is_exact = rest == 0, .terrains_made = count_terrains(form), .staged_for = routes};
  if (!routes && !form->has_arrangement && !always)
    return true;
  bool has_limit = routes && limits_by_kernel(form);
  StepView *view = step_view_new(form->puzzle->arena, routes, has_limit ? 2 * LIMIT_OFFSET : 0);
  Puzzle *puzzle = puzzle_of_rest(form, routes);
  filter->is_exact = puzzle->question->of[STMT_REQUIRE].count == rest;
  Model *model = stage_arrangement(
      puzzle, (StageOptions){.unrolling = form->summary->unrolls ? UNROLL_FULLY : UNROLL_NOT,
                             .route_view = &view->view});
  if (!model)
    return false;
  filter->model = model;
  filter->view = view;
  if (has_limit)
    add_limit(filter, model);
  if (!form->has_arrangement && !always && !tests_anything(model))
    *filter = (Filter){.is_exact = model->rules.count == 0,
                       .terrains_made = filter->terrains_made,
                       .staged_for = routes};
  return true;
}

FilterState filter_state_new(Pool *pool, const Filter *filter, Machine *machine) {
  const Model *model = filter->model;
  FilterState state = {.filter = filter, .machine = machine};
  if (model) {
    state.words = POOL_ARRAY(pool, uint64_t, model->words + 1);
    state.scratch = POOL_ARRAY(pool, uint64_t, (size_t)model->words * (size_t)model->slots.count);
    state.tried = POOL_ARRAY(pool, int64_t, filter->view->first_slot + 1);
  }
  return state;
}

void filter_set_limit(FilterState *state, Value limit) {
  const Filter *filter = state->filter;
  if (!filter->has_limit)
    return;
  state->limit = value_defined(limit) ? limit.number + LIMIT_OFFSET : 2 * LIMIT_OFFSET - 1;
  model_set(filter->model, state->words, filter->view->first_slot, state->limit);
}

static bool admits(FilterState *state, int slot, int64_t value) {
  const Model *model = state->filter->model;
  model_set(model, state->words, slot, value);
  state->words[model->words] = (uint64_t)slot;
  return model->tests[slot].count == 0 ||
         machine_run(state->machine, FUNCTION_SIFT, state->words, 1, state->scratch);
}

// The limit's slot follows those of the arrangement.
bool filter_next_arrangement(FilterState *state, RouteJob *job) {
  const Filter *filter = state->filter;
  if (!filter->model)
    return state->slot-- == 0;
  while (state->slot >= 0 && job_spend(job, 4)) {
    int slot = state->slot;
    if (slot == filter->view->first_slot) {
      if (admits(state, state->slot--, state->limit))
        return true;
    } else if (state->tried[slot] == filter->model->slots.items[slot].size) {
      state->tried[state->slot--] = 0;
    } else {
      state->slot += admits(state, slot, state->tried[slot]++);
    }
  }
  return false;
}

static bool admits_value(RouteFilter *route, int step, int value) {
  route->job->work += 4;
  return admits(route->state, route->slots->start_slot + step, value);
}

// A cell is known to be a stop only when the route turns away from it.
static bool admits_step(void *context, int step, int choice) {
  RouteFilter *route = context;
  if (step == 0 || !route->slots->by_moves)
    return admits_value(route, step, choice);
  const Mark *before = &route->job->trace->marks[step - 1];
  return step == 1 || choice == before->onward || admits_value(route, before->moves, before->cell);
}

void filter_attach(RouteFilter *route) {
  const StepView *view = route->state->filter->view;
  route->slots = view && view->routes ? &view->routes[route->index] : NULL;
  route->job->trace->filter = route->slots ? admits_step : NULL;
  route->job->trace->context = route;
}

bool filter_admits_end(RouteFilter *route) {
  const Trace *trace = route->job->trace;
  if (!trace->filter)
    return true;
  const RouteSlots *slots = route->slots;
  const Mark *end = trace_end(trace);
  if (slots->by_moves && end->moves && !admits_value(route, end->moves, end->cell))
    return false;
  for (int step = (slots->by_moves ? end->moves : trace->steps) + 1; step <= slots->steps; step++)
    if (!admits_value(route, step, slots->ended + end->cell))
      return false;
  return true;
}
