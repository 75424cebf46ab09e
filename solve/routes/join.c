// Finds several routes, one inside the search for another.
//
// Routes that compete for cells make a part. Every part but the first would be searched
// again for each answer to those before it, so its answers are listed once if they are few.
#include "runtime/route/walk.h"
#include "solve/routes/plan.h"

enum { MOST_LISTED_NUMBERS = 1 << 24, LISTING_WORK_FOR_ONE = 1 << 24 };

typedef struct {
  int end;          // the route after its last; 0 unless a part begins with this route
  Growable numbers; // for each answer and each route: its steps, its start and its arcs
  size_t count;
  bool is_listed;
} Part;

typedef struct Join {
  Walker **walkers;
  Part *parts;   // by their first routes
  Part *listing; // the one that is being listed, if any
  uint64_t most_work;
  bool is_over;
} Join;

static bool visit(RoutePlan *plan, int index);

static uint64_t work_in_all(const RoutePlan *plan) {
  uint64_t work = 0;
  for (int i = 0; i < plan->route_count; i++)
    work += plan->runners[i].job.work;
  return work;
}

static bool record(RoutePlan *plan, Part *part) {
  for (int i = (int)(part - plan->join->parts); i < part->end; i++) {
    const Trace *trace = &plan->runners[i].trace;
    size_t count = part->count + (size_t)trace->steps + 2;
    if (count > MOST_LISTED_NUMBERS ||
        !budget_affords(plan->search->budget, 8 * count * sizeof(int)) ||
        !budget_grow(plan->search->budget, &part->numbers, count * sizeof(int)))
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
  Runner *runner = job->context;
  RoutePlan *plan = runner->plan;
  Join *join = plan->join;
  int next = runner->index + 1;
  if (!filter_admits_end(runner))
    return true;
  if (join->listing && next == join->listing->end)
    join->is_over |= !record(plan, join->listing);
  else if (next == plan->route_count)
    join->is_over |= !accept_routes(plan, weight);
  else
    visit(plan, next);
  join->is_over |= work_in_all(plan) > join->most_work;
  return !join->is_over;
}

// The demands may have narrowed since it was listed.
static bool replay(Runner *runner, const int *numbers) {
  bool fits = trace_start(&runner->trace, numbers[1]);
  for (int step = 1; fits && step <= numbers[0]; step++)
    fits = trace_step(&runner->trace, numbers[step + 1]);
  runner->plan->join->is_over |= !job_spend(&runner->job, (uint64_t)runner->trace.steps + 2);
  return fits && trace_is_whole(&runner->trace) && filter_admits_end(runner);
}

static void replay_part(RoutePlan *plan, int first) {
  const Part *part = &plan->join->parts[first];
  const int *numbers = part->numbers.data;
  for (size_t place = 0; place < part->count && !plan->join->is_over;) {
    bool fits = true;
    for (int i = first; i < part->end; i++, place += (size_t)numbers[place] + 2)
      fits = fits && replay(&plan->runners[i], numbers + place);
    if (fits && part->end == plan->route_count)
      plan->join->is_over |= !accept_routes(plan, 1);
    else if (fits)
      visit(plan, part->end);
    for (int i = first; i < part->end; i++)
      trace_clear(&plan->runners[i].trace);
  }
}

static bool visit(RoutePlan *plan, int index) {
  Join *join = plan->join;
  if (join->parts[index].is_listed)
    replay_part(plan, index);
  else
    walker_run(join->walkers[index]);
  join->is_over |= plan->runners[index].job.is_over;
  return !join->is_over;
}

// Where there are arrangements, they are the prefixes.
static bool visit_first(RoutePlan *plan) {
  return (plan->has_arrangement && !prefixes_claim(plan->prefixes)) || visit(plan, 0);
}

static void find_parts(RoutePlan *plan) {
  const Summary *summary = plan->summary;
  int *reaches = NEW_ARRAY(&plan->round, int, plan->route_count);
  for (int i = 0; i < summary->rivalries.count; i++) {
    int a = summary->rivalries.items[i].a->route->id, b = summary->rivalries.items[i].b->route->id;
    int first = a < b ? a : b, last = a + b - first;
    reaches[first] = last > reaches[first] ? last : reaches[first];
  }
  for (int i = 0, first = 0, last = 0; i < plan->route_count; i++) {
    first = i > last ? i : first;
    last = i > last ? i : last;
    last = reaches[i] > last ? reaches[i] : last;
    plan->join->parts[first].end = last + 1;
  }
}

static void set_most_work(RoutePlan *plan, uint64_t most_work) {
  plan->join->most_work = most_work;
  plan->join->is_over = false;
  for (int i = 0; i < plan->route_count; i++) {
    plan->runners[i].job.most_work = most_work;
    plan->runners[i].job.is_over = false;
  }
}

// The kernel reads earlier routes too, so it waits for the replay. Returns false if some part has
// no answer.
static bool list_parts(RoutePlan *plan, uint64_t most_work) {
  Join *join = plan->join;
  bool wants_few = plan->seek != SEEK_ALL || plan->search->question->want == WANT_UNIQUE;
  for (int i = 0; i < plan->route_count; i++)
    plan->runners[i].trace.filter = NULL;
  for (int i = plan->has_arrangement ? 0 : join->parts[0].end; i < plan->route_count;
       i = join->parts[i].end) {
    uint64_t cap = wants_few ? work_in_all(plan) + LISTING_WORK_FOR_ONE : NO_CAP;
    set_most_work(plan, cap < most_work ? cap : most_work);
    join->listing = &join->parts[i];
    join->listing->is_listed = visit(plan, i);
    if (join->listing->is_listed && join->listing->count == 0)
      return false;
  }
  join->listing = NULL;
  set_most_work(plan, most_work);
  for (int i = 0; i < plan->route_count; i++)
    filter_attach(&plan->runners[i]);
  return true;
}

bool join_run(RoutePlan *plan, uint64_t most_work) {
  Pool pool = {.budget = plan->search->budget};
  Join join = {.walkers = NEW_ARRAY(&plan->round, Walker *, plan->route_count),
               .parts = NEW_ARRAY(&plan->round, Part, plan->route_count),
               .most_work = most_work};
  plan->join = &join;
  bool is_ready = runners_start(plan, &pool, most_work);
  for (int i = 0; is_ready && i < plan->route_count; i++) {
    plan->runners[i].job.on_route = on_route;
    is_ready = (join.walkers[i] = walker_new(&pool, &plan->runners[i].job)) != NULL;
  }
  find_parts(plan);
  if (is_ready && (!search_uses(plan->search, OPTIMISE_PARTS) || list_parts(plan, most_work)))
    filter_each_arrangement(plan, visit_first);
  plan->work += work_in_all(plan);
  for (int i = 0; i < plan->route_count; i++)
    budget_release(pool.budget, &join.parts[i].numbers);
  pool_free(&pool);
  plan->join = NULL;
  return plan->has_enough || !(join.is_over || plan->runners->job.is_over);
}
