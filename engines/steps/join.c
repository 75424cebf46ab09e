// Finds several routes, one inside the search for another.
//
// Routes that compete for cells make a part. Every part but the first would be searched
// again for each answer to those before it, so its answers are listed once if they are few.
#include "engines/steps/steps.h"
#include "engines/steps/walk.h"

enum { MOST_LISTED_NUMBERS = 1 << 24, LISTING_WORK_FOR_ONE = 1 << 24 };

typedef struct {
  int end;          // the route after its last; 0 unless a part begins with this route
  Growable numbers; // for each answer and each route: its steps, its start and its arcs
  size_t count;
  bool is_listed;
} Part;

typedef struct Join {
  RouteEngine *engine;
  RouteRun *runs;
  int route_count;
  Walker **walkers;
  Part *parts;   // by their first routes
  Part *listing; // the one that is being listed, if any
  uint64_t most_work;
  bool is_over;
} Join;

static bool visit(Join *join, int index);

static uint64_t work_in_all(const Join *join) {
  uint64_t work = 0;
  for (int i = 0; i < join->route_count; i++)
    work += join->runs[i].job.work;
  return work;
}

static bool record(Join *join, Part *part) {
  for (int i = (int)(part - join->parts); i < part->end; i++) {
    const Trace *trace = &join->runs[i].trace;
    size_t count = part->count + (size_t)trace->steps + 2;
    if (count > MOST_LISTED_NUMBERS ||
        !budget_affords(join->engine->pool.budget, 8 * count * sizeof(int)) ||
        !budget_grow(join->engine->pool.budget, &part->numbers, count * sizeof(int)))
      return false;
    int *numbers = (int *)part->numbers.data + part->count;
    numbers[0] = trace->steps;
    for (int step = 0; step <= trace->steps; step++)
      numbers[step + 1] = step ? trace->marks[step].arc : trace->marks[0].cell;
    part->count = count;
  }
  return true;
}

static bool on_route(RouteJob *job, uint64_t weight) {
  Join *join = ((StepsEngine *)job->context)->join;
  RouteFilter *filter = &((RouteRun *)job)->filter;
  int next = filter->index + 1;
  if (!filter_admits_end(filter))
    return true;
  if (join->listing && next == join->listing->end)
    join->is_over |= !record(join, join->listing);
  else if (next == join->route_count)
    join->is_over |= !accept_routes(join->engine, weight);
  else
    visit(join, next);
  join->is_over |= work_in_all(join) > join->most_work;
  return !join->is_over;
}

// The demands may have narrowed since it was listed.
static bool replay(Join *join, RouteRun *run, const int *numbers) {
  bool fits = trace_start(&run->trace, numbers[1]);
  for (int step = 1; fits && step <= numbers[0]; step++)
    fits = trace_step(&run->trace, numbers[step + 1]);
  join->is_over |= !job_spend(&run->job, (uint64_t)run->trace.steps + 2);
  return fits && trace_is_whole(&run->trace) && filter_admits_end(&run->filter);
}

static void replay_part(Join *join, int first) {
  const Part *part = &join->parts[first];
  const int *numbers = part->numbers.data;
  for (size_t place = 0; place < part->count && !join->is_over;) {
    bool fits = true;
    for (int i = first; i < part->end; i++, place += (size_t)numbers[place] + 2)
      fits = fits && replay(join, &join->runs[i], numbers + place);
    if (fits && part->end == join->route_count)
      join->is_over |= !accept_routes(join->engine, 1);
    else if (fits)
      visit(join, part->end);
    for (int i = first; i < part->end; i++)
      trace_clear(&join->runs[i].trace);
  }
}

static bool visit(Join *join, int index) {
  if (join->parts[index].is_listed)
    replay_part(join, index);
  else
    walker_run(join->walkers[index]);
  join->is_over |= join->runs[index].job.is_over;
  return !join->is_over;
}

static void find_parts(Join *join, const Summary *summary, int *reaches) {
  for (int i = 0; i < summary->rivalries.count; i++) {
    int a = summary->rivalries.items[i].a->route->id, b = summary->rivalries.items[i].b->route->id;
    int first = a < b ? a : b, last = a + b - first;
    reaches[first] = last > reaches[first] ? last : reaches[first];
  }
  for (int i = 0, first = 0, last = 0; i < join->route_count; i++) {
    first = i > last ? i : first;
    last = i > last ? i : last;
    last = reaches[i] > last ? reaches[i] : last;
    join->parts[first].end = last + 1;
  }
}

static void set_most_work(Join *join, uint64_t most_work) {
  join->most_work = most_work;
  join->is_over = join->engine->has_enough || join->engine->pool.budget->stop;
  for (int i = 0; i < join->route_count; i++) {
    join->runs[i].job.most_work = most_work;
    join->runs[i].job.is_over = join->is_over;
  }
}

// The kernel reads earlier routes too, so it waits for the replay. Returns false if some part has
// no answer.
static bool list_parts(Join *join, int first) {
  for (int i = 0; i < join->route_count; i++)
    join->runs[i].trace.filter = NULL;
  for (int i = first; i < join->route_count; i = join->parts[i].end) {
    set_most_work(join, join->runs->job.wants_one ? work_in_all(join) + LISTING_WORK_FOR_ONE
                                                  : UINT64_MAX);
    join->listing = &join->parts[i];
    join->listing->is_listed = visit(join, i);
    if (join->listing->is_listed && join->listing->count == 0)
      return false;
  }
  join->listing = NULL;
  set_most_work(join, UINT64_MAX);
  for (int i = 0; i < join->route_count; i++)
    filter_attach(&join->runs[i].filter);
  return true;
}

// Where there are arrangements, they are the prefixes.
static void visit_all(Join *join, const RoutePlan *plan) {
  RouteEngine *engine = join->engine;
  bool has_arrangement = plan->form.has_arrangement;
  if (search_uses(plan->search, OPTIMISE_PARTS) &&
      !list_parts(join, has_arrangement ? 0 : join->parts[0].end))
    return;
  while (!join->is_over && filter_next_arrangement(&engine->state, &join->runs->job))
    if (!has_arrangement || prefixes_claim(engine->prefixes))
      visit(join, 0);
}

Outcome join_search(StepsEngine *steps) {
  RouteEngine *engine = &steps->engine;
  const RoutePlan *plan = route_task_of(engine)->plan;
  Pool *pool = &engine->pool;
  int count = plan->form.route_count, *reaches = POOL_ARRAY(pool, int, count);
  Join join = {engine,
               engine->runs,
               count,
               POOL_ARRAY(pool, Walker *, count),
               POOL_ARRAY(pool, Part, count),
               .most_work = UINT64_MAX};
  for (int i = 0; pool_is_whole(pool) && i < count; i++) {
    join.runs[i].job.on_route = on_route;
    join.walkers[i] = walker_new(pool, &join.runs[i].job);
  }
  if (!pool_is_whole(pool))
    return OUTCOME_STOPPED;
  steps->join = &join;
  find_parts(&join, plan->form.summary, reaches);
  visit_all(&join, plan);
  steps->join = NULL;
  for (int i = 0; i < count; i++)
    budget_release(pool->budget, &join.parts[i].numbers);
  return route_engine_finish(engine, !join.is_over && !join.runs->job.is_over);
}
