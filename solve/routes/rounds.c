// The rounds of a search for routes: first for the best value, if there is an objective, and then
// for the answers that have it.
#include "runtime/route/walk.h"
#include "solve/routes/plan.h"
#include "solve/split/split.h"

static const uint64_t FIRST_DIVE = 1 << 21;

static const char NEEDS_A_BOUND[] =
    "a route may be of any length; bound it, as with 'require r.moves <= 10' or 'within'";

typedef enum {
  LAID_NOTHING, // there is no answer within the limit, or the search has stopped
  LAID_IN_VAIN, // there is none within the cap
  LAID_CAPPED,
  LAID_WHOLE,
} Laid;

static bool has_stopped(const RoutePlan *plan) {
  return plan->search->budget->stop || plan->has_given_up ||
         collector_result(plan->search)->status == STATUS_REFUSED;
}

static bool deepens(const RoutePlan *plan) {
  return plan->seek != SEEK_ALL ||
         (plan->search->question->want == WANT_UNIQUE && !plan->search->question->objective);
}

static bool lay_course(RoutePlan *plan, int index, int64_t slack) {
  Course *course = &plan->courses[index];
  if (!course_lay(course, (CourseOrder){&plan->round, &plan->extents, deepens(plan), slack}))
    return false;
  if (course->demands.toll_count && !search_uses(plan->search, OPTIMISE_TOLLS)) {
    course->demands.toll_count = 0;
    course->demands.seeks_least_toll = false;
  }
  return true;
}

// NULL if it finds nothing against the route. `at_any_length` is set if the cap is not the reason.
static const char *why_impossible(RoutePlan *plan, const Course *course, bool *at_any_length) {
  const char *why =
      course->lacks_cells ? "it cannot come to a cell or an edge that it must use" : NULL;
  // Without a bound on its length, no search could show that a route never gets there.
  if (!why && (course->is_capped || search_uses(plan->search, OPTIMISE_LOOKAHEAD)))
    why = course_out_of_reach(course, plan->search->eval);
  *at_any_length = !course->is_capped || (why && course->terrain->reach == INT64_MAX);
  if (!why && search_uses(plan->search, OPTIMISE_COLOURING))
    why = course_wrong_colours(course, &plan->round);
  return why;
}

static Laid test_courses(RoutePlan *plan) {
  Laid laid = LAID_WHOLE;
  for (int i = 0; i < plan->route_count && laid != LAID_NOTHING; i++) {
    const Course *course = &plan->courses[i];
    bool at_any_length;
    EvalMark mark = eval_mark(plan->search->eval);
    const char *why = why_impossible(plan, course, &at_any_length);
    if (why && at_any_length && !value_defined(plan->limit))
      search_explain(plan->search, "there is no route %s: %s", course->spec->name, why);
    eval_release(plan->search->eval, mark);
    Laid own = why                 ? (at_any_length ? LAID_NOTHING : LAID_IN_VAIN)
               : course->is_capped ? LAID_CAPPED
                                   : LAID_WHOLE;
    laid = own < laid ? own : laid;
  }
  return laid;
}

static void begin_round(RoutePlan *plan) {
  arena_free(&plan->round);
  plan->round = (Arena){.budget = plan->search->budget};
  plan->runners = NULL;
  plan->reduction = (Reduction){0};
}

static Laid lay(RoutePlan *plan, int64_t slack) {
  if (has_stopped(plan) || !extents_find(&plan->extents, plan->limit, plan->fewest_moves))
    return LAID_NOTHING;
  begin_round(plan);
  for (int i = 0; i < plan->route_count; i++)
    if (!lay_course(plan, i, slack))
      return LAID_NOTHING;
  plan->cell_count =
      courses_add_rivals(plan->courses, plan->route_count, &plan->round, plan->summary);
  plan->runners = NEW_ARRAY(&plan->round, Runner, plan->route_count);
  Laid laid = test_courses(plan);
  return has_stopped(plan) ? LAID_NOTHING : laid;
}

static bool prepare_round(RoutePlan *plan) {
  if (!filter_prepare(plan, false))
    return false;
  if (plan->route_count == 1 && search_uses(plan->search, OPTIMISE_BAGS))
    course_add_bags(plan->courses, plan->search->puzzle, plan->summary);
  plan->reduction = reduction_new(plan);
  accept_forget(plan);
  return true;
}

// Returns whether it finished within that much work.
static bool search_round(RoutePlan *plan, uint64_t most_work) {
  if (!prepare_round(plan))
    return true;
  uint64_t left = plan->most_work > plan->work ? plan->most_work - plan->work : 0;
  bool finished = engines_run(plan, left < most_work ? left : most_work);
  plan->has_given_up = !finished && left <= most_work;
  return finished;
}

// A cap that was refuted at a glance is doubled; otherwise each move more multiplies the work.
static int64_t next_slack(const RoutePlan *plan, int64_t slack, uint64_t work_before) {
  uint64_t glance = 64 + 4 * (uint64_t)plan->cell_count;
  bool was_easy = plan->work - work_before <= glance && slack >= 4 && !engines_prefer_lines(plan);
  return slack + 1 + (was_easy ? slack / 2 : slack / 32);
}

static bool is_endless(const RoutePlan *plan) {
  for (int i = 0; i < plan->route_count; i++)
    if (plan->courses[i].is_endless)
      return true;
  return false;
}

static void seek_answers(RoutePlan *plan) {
  for (int64_t slack = 0;;) {
    uint64_t work = plan->work;
    Laid laid = lay(plan, slack);
    if (laid == LAID_NOTHING)
      return;
    if (laid != LAID_WHOLE && !deepens(plan)) {
      if (routes_are_endless(plan))
        tally_set_infinite(plan->search);
      else
        budget_stop(plan->search->budget, STOP_UNDECIDED, NEEDS_A_BOUND);
      return;
    }
    plan->has_enough = false;
    if (laid != LAID_IN_VAIN)
      search_round(plan, NO_CAP);
    if (laid == LAID_WHOLE || plan->has_enough)
      break;
    slack = next_slack(plan, slack, work);
  }
  accept_census(plan);
}

static bool stop_at_first(RouteJob *job, uint64_t weight) {
  (void)weight;
  *(bool *)job->context = true;
  return false;
}

// Whether one route can be found by its own demands alone.
static bool has_route(RoutePlan *plan, const Course *course) {
  Pool pool = {.budget = plan->search->budget};
  int *bars = POOL_ARRAY(&pool, int, course->demands.graph->cell_count);
  bool is_found = false;
  Trace trace = bars ? trace_new(&pool, &course->demands, bars) : (Trace){0};
  RouteJob job = {.trace = &trace,
                  .budget = pool.budget,
                  .wants_one = true,
                  .looks_ahead = search_uses(plan->search, OPTIMISE_LOOKAHEAD),
                  .on_route = stop_at_first,
                  .context = &is_found,
                  .most_work = plan->most_work};
  Walker *walker = pool_is_whole(&pool) ? walker_new(&pool, &job) : NULL;
  if (walker)
    walker_run(walker);
  plan->work += job.work;
  plan->has_given_up = job.is_over && !is_found;
  pool_free(&pool);
  return is_found;
}

// Under a bound on a sum, what one route must take is what the others cannot.
static void find_fewest_moves(RoutePlan *plan, int index) {
  Course *course = &plan->courses[index];
  while (!has_stopped(plan) && extents_find(&plan->extents, plan->limit, plan->fewest_moves)) {
    Extent *moves = &plan->extents.counts[course->summary->moves->id];
    moves->high = plan->fewest_moves[index] = moves->low;
    begin_round(plan);
    if (!lay_course(plan, index, 0) || course->is_capped ||
        (!course->lacks_cells && has_route(plan, course)))
      return;
    plan->fewest_moves[index]++;
    if (course->demands.steps.high < moves->low)
      return;
  }
}

static void report_bound(RoutePlan *plan, int64_t least) {
  Search *search = plan->search;
  Values bound = {0};
  PUSH(search->arena, bound, value_int(least));
  if (node_count(search->question->objective->value) == 1)
    collector_note_bound(search, tally_orient(search, list_from(search->arena, bound)));
}

// Tries ever higher limits from the least, up to what beats the best so far. The step grows while
// the work does not.
static void raise_limit(RoutePlan *plan, int64_t least) {
  Value ceiling = plan->limit;
  int improvements = plan->improvements;
  for (int64_t step = 1, last_work = 0, rounds = 0;
       plan->improvements == improvements && !has_stopped(plan);) {
    report_bound(plan, least);
    bool is_last = value_defined(ceiling) && ceiling.number <= least + step - 1;
    plan->limit = is_last                     ? ceiling
                  : step > GREATEST_COUNT / 4 ? ceiling
                                              : value_int(least + step - 1);
    uint64_t before = plan->work;
    if (lay(plan, INT32_MAX) == LAID_WHOLE)
      search_round(plan, NO_CAP);
    if (is_last || step > GREATEST_COUNT / 4)
      return;
    int64_t work = (int64_t)(plan->work - before);
    least += step;
    bool is_dear =
        engines_prefer_lines(plan) || (plan->summary->aim_count && work == 0 && ++rounds < 32);
    if (work > 4 * last_work)
      step = (step + 1) / 2;
    else if (work <= last_work + last_work / 2 && !is_dear)
      step *= 2;
    last_work = work;
  }
}

// The least that the objective can be, if limits below the best so far are worth trying first.
static bool least_aim(RoutePlan *plan, int64_t *least) {
  const Summary *summary = plan->summary;
  if (plan->search->question->objective->kind == STMT_MAXIMIZE ||
      !(summary->aim || plan->filter.has_limit))
    return false;
  *least = summary->aim ? extents_apply(&plan->extents, summary->aim)->low : plan->filter.least_aim;
  return *least > -GREATEST_COUNT / 2;
}

// Each returns whether it has settled the best, and else leaves the courses laid for the limit.
static bool dive(RoutePlan *plan) {
  if (search_round(plan, FIRST_DIVE))
    return true;
  // The cheapest steps can lead into a maze of dead ends, which the roomiest avoid.
  Demands *demands = &plan->courses->demands;
  if (!value_defined(plan->best) && demands->seeks_least_toll && !has_stopped(plan)) {
    demands->seeks_least_toll = false;
    if (search_round(plan, FIRST_DIVE))
      return true;
  }
  return lay(plan, INT32_MAX) != LAID_WHOLE;
}

static bool try_frontier(RoutePlan *plan) {
  return engines_try_frontier(plan) || lay(plan, INT32_MAX) != LAID_WHOLE;
}

// A short dive gives an answer to show, and settles an easy question. Shards cannot raise a limit
// in step, so they branch and bound.
static void seek_best_of_whole(RoutePlan *plan) {
  bool is_shared = share_best_suits(plan), is_eager = is_shared && split_is_eager(plan->search);
  if ((!is_eager || split_is_shard(plan->search)) && (dive(plan) || try_frontier(plan)))
    return;
  int64_t least;
  if (!is_eager && least_aim(plan, &least))
    raise_limit(plan, least);
  else if (!is_shared)
    search_round(plan, NO_CAP);
  else if (prepare_round(plan))
    share_best(plan);
}

// The moves up to which this round has every route of a lone course; -1 if there is no such number.
static int64_t cap_on_moves(const RoutePlan *plan) {
  const Course *course = plan->courses;
  bool caps_moves = course->terrain->reach == INT64_MAX || !movement_rides(course->spec->movement);
  return plan->route_count == 1 && caps_moves ? course->demands.moves.high : -1;
}

// A sum is bounded best with no cap on the moves, and any answer may do to lift that.
static void search_capped(RoutePlan *plan) {
  if (!summary_aims_at_sum(plan->summary) ||
      !(search_round(plan, FIRST_DIVE) || value_defined(plan->best)))
    search_round(plan, NO_CAP);
}

static void seek_best(RoutePlan *plan) {
  for (int i = 0; plan->route_count > 1 && plan->summary->aim && i < plan->route_count; i++)
    if (lay(plan, 0) != LAID_NOTHING)
      find_fewest_moves(plan, i);
  for (int64_t slack = 0, refuted = -1;;) {
    uint64_t work = plan->work;
    Laid laid = lay(plan, slack);
    if (laid == LAID_WHOLE)
      seek_best_of_whole(plan);
    if (laid == LAID_WHOLE || laid == LAID_NOTHING)
      return;
    int64_t cap = cap_on_moves(plan);
    if (value_defined(plan->best) && is_endless(plan))
      budget_stop(plan->search->budget, STOP_UNDECIDED, NEEDS_A_BOUND);
    else if (laid == LAID_CAPPED)
      search_capped(plan);
    if (!value_defined(plan->best))
      refuted = cap;
    else if (plan->fewest_moves[0] <= refuted)
      plan->fewest_moves[0] = refuted + 1;
    slack = next_slack(plan, slack, work);
  }
}

void rounds_solve(RoutePlan *plan) {
  Search *search = plan->search;
  if (plan->seek == SEEK_BEST) {
    seek_best(plan);
    if (has_stopped(plan) || !value_defined(plan->best))
      return;
    collector_set_optimum(search, plan->best);
    if (search->question->want == WANT_ONE)
      return;
    plan->seek = SEEK_ALL;
    accept_set_limit(plan);
  }
  seek_answers(plan);
}

bool rounds_compile(RoutePlan *plan) {
  if (lay(plan, 0) == LAID_NOTHING && !plan->runners)
    budget_stop(plan->search->budget, STOP_UNDECIDED,
                "no route can fit its rules, so there is nothing to search");
  return !has_stopped(plan) && filter_prepare(plan, true);
}
