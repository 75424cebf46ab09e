// Tests the rules that are no demands on a route in the making, through the kernel.
#include "compiler/back/kernel/lower.h"
#include "compiler/meaning/puzzle/route_reading.h"
#include "compiler/middle/analyse/analyse.h"
#include "compiler/middle/stage/conditions.h"
#include "solve/routes/plan.h"

// Past these, staging the steps costs more than the evaluator would at the end of each route.
enum { MOST_STEPS = 400, MOST_TABLE_ENTRIES = 1 << 22 };

// The limit's slot holds the limit plus this.
static const int64_t LIMIT_OFFSET = (int64_t)1 << 40;

static bool limits_by_kernel(const RoutePlan *plan) {
  return plan->search->question->objective && !plan->summary->aim &&
         !plan->summary->aim_gauge.gauge;
}

static int count_terrains(const RoutePlan *plan) {
  int made = 0;
  for (int i = 0; i < plan->route_count; i++)
    made += plan->courses[i].terrains_made;
  return made;
}

static bool is_current(const RoutePlan *plan) {
  const RouteSlots *routes = plan->filter.staged_for;
  for (int i = 0; routes && i < plan->route_count; i++) {
    const Demands *demands = &plan->courses[i].demands;
    Range steps = routes[i].by_moves ? demands->moves : demands->steps;
    if (steps.low < routes[i].fewest || steps.high > routes[i].steps)
      return false;
  }
  return plan->filter.terrains_made == count_terrains(plan);
}

// NULL if the routes are too long for it, or it would see a cycle from only one of its stops.
static RouteSlots *route_slots(const RoutePlan *plan) {
  RouteSlots *routes = NEW_ARRAY(plan->search->arena, RouteSlots, plan->route_count);
  int64_t steps = 0, entries = 0;
  for (int i = 0; i < plan->route_count; i++) {
    const Course *course = &plan->courses[i];
    const RouteGraph *graph = &course->terrain->graph;
    bool by_moves =
        graph_rides(graph) && graph->is_straight && !(plan->summary->reading & READS_TRACK);
    Range range = by_moves ? course->demands.moves : course->demands.steps;
    routes[i] = (RouteSlots){
        .terrain = course->terrain, .by_moves = by_moves, .fewest = range.low, .steps = range.high};
    steps += range.high;
    entries += (int64_t)range.high * (graph->arc_count + graph->cell_count);
    if (graph->cell_count == 0 || range.low > range.high ||
        (course->demands.is_rooted && plan->summary->reading & READS_ORDER))
      return NULL;
  }
  return steps <= MOST_STEPS && entries <= MOST_TABLE_ENTRIES ? routes : NULL;
}

// The puzzle with just the rules that the kernel is to test.
static Puzzle *puzzle_of_rest(RoutePlan *plan, bool has_routes) {
  Search *search = plan->search;
  Question *question = arena_copy(search->arena, search->question, sizeof *question);
  Puzzle *puzzle = arena_copy(search->arena, search->puzzle, sizeof *puzzle);
  Stmts rest = plan->summary->rest, *kept = &question->of[STMT_REQUIRE];
  *kept = (Stmts){0};
  for (int i = 0; i < rest.count; i++)
    if (has_routes || !(rest.items[i]->reads & READS_ROUTE))
      PUSH(search->arena, *kept, rest.items[i]);
  plan->filter.is_exact = kept->count == rest.count;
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

bool filter_prepare(RoutePlan *plan, bool always) {
  Search *search = plan->search;
  Filter *filter = &plan->filter;
  if (is_current(plan))
    return true;
  backend_stop(search);
  *filter =
      (Filter){.is_exact = plan->summary->rest.count == 0, .terrains_made = count_terrains(plan)};
  bool reads_steps =
      (!filter->is_exact || limits_by_kernel(plan)) && search_uses(search, OPTIMISE_EARLY_TESTS);
  RouteSlots *routes = reads_steps ? route_slots(plan) : NULL;
  if (!routes && !plan->has_arrangement && !always)
    return true;
  bool has_limit = routes && limits_by_kernel(plan);
  StepView *view = step_view_new(search->arena, routes, has_limit ? 2 * LIMIT_OFFSET : 0);
  Model *model =
      stage_arrangement(puzzle_of_rest(plan, routes), (StageOptions){.route_view = &view->view});
  if (!model)
    return false;
  filter->view = view;
  filter->staged_for = routes;
  if (has_limit)
    add_limit(filter, model);
  if (!plan->has_arrangement && !always && !tests_anything(model)) {
    *filter = (Filter){.is_exact = model->rules.count == 0,
                       .terrains_made = filter->terrains_made,
                       .staged_for = routes};
    return true;
  }
  model->tests = analyse_tests(model, model->rules, search_growth(search, AMPLE_GROWTH));
  model_pack(model);
  search->model = model;
  search->kernel = lower_model(model);
  filter->state = NEW_ARRAY(search->arena, uint64_t, model->words + 1);
  filter->scratch =
      NEW_ARRAY(search->arena, uint64_t, (size_t)model->words * (size_t)model->slots.count);
  return !budget_spent(search->budget) && (always || backend_start(search));
}

static bool admits(RoutePlan *plan, int slot, int64_t value) {
  Search *search = plan->search;
  Filter *filter = &plan->filter;
  model_set(search->model, filter->state, slot, value);
  filter->state[search->model->words] = (uint64_t)slot;
  return search->model->tests[slot].count == 0 ||
         machine_run(&search->machine, FUNCTION_SIFT, filter->state, 1, filter->scratch);
}

static const RouteSlots *slots_of(const Runner *runner) {
  return &runner->plan->filter.view->routes[runner->index];
}

static bool admits_value(Runner *runner, int step, int value) {
  runner->job.work += 4;
  return admits(runner->plan, slots_of(runner)->start_slot + step, value);
}

// A cell is known to be a stop only when the route turns away from it.
static bool admits_step(void *context, int step, int choice) {
  Runner *runner = context;
  if (step == 0 || !slots_of(runner)->by_moves)
    return admits_value(runner, step, choice);
  const Mark *before = &runner->trace.marks[step - 1];
  return step == 1 || choice == before->onward || admits_value(runner, before->moves, before->cell);
}

void filter_attach(Runner *runner) {
  const StepView *view = runner->plan->filter.view;
  runner->trace.filter = view && view->routes ? admits_step : NULL;
  runner->trace.context = runner;
}

bool filter_admits_end(Runner *runner) {
  const Trace *trace = &runner->trace;
  if (!trace->filter)
    return true;
  const RouteSlots *route = slots_of(runner);
  const Mark *end = trace_end(trace);
  if (route->by_moves && end->moves && !admits_value(runner, end->moves, end->cell))
    return false;
  for (int step = (route->by_moves ? end->moves : trace->steps) + 1; step <= route->steps; step++)
    if (!admits_value(runner, step, route->ended + end->cell))
      return false;
  return true;
}

static int64_t limit_code(const RoutePlan *plan) {
  if (!plan->filter.has_limit)
    return 0;
  return value_defined(plan->limit) ? plan->limit.number + LIMIT_OFFSET : 2 * LIMIT_OFFSET - 1;
}

void filter_set_limit(RoutePlan *plan) {
  if (plan->filter.view)
    model_set(plan->search->model, plan->filter.state, plan->filter.view->first_slot,
              limit_code(plan));
}

void filter_each_arrangement(RoutePlan *plan, bool (*visit)(RoutePlan *plan)) {
  if (!plan->filter.view) {
    visit(plan);
    return;
  }
  const Slot *slots = plan->search->model->slots.items;
  int last = plan->filter.view->first_slot;
  int64_t *tried = NEW_ARRAY(&plan->round, int64_t, last + 1);
  for (int slot = 0; slot >= 0 && job_spend(&plan->runners[0].job, 4);) {
    if (slot == last) {
      if (admits(plan, slot--, limit_code(plan)) && !visit(plan))
        return;
    } else if (tried[slot] == slots[slot].size) {
      tried[slot--] = 0;
    } else {
      slot += admits(plan, slot, tried[slot]++);
    }
  }
}
