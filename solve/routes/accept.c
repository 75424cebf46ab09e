// What becomes of the routes that an engine finds: they are judged, scored, counted or shown.
#include "compiler/meaning/puzzle/routes.h"
#include "compiler/middle/model/codec.h"
#include "solve/routes/plan.h"

static Route route_of(const Runner *runner, Arena *arena) {
  const Course *course = &runner->plan->courses[runner->index];
  const Trace *trace = &runner->trace;
  Route route = {.spec = course->spec};
  for (int i = 0; i <= trace->steps; i++) {
    Value cell = items_get(course->terrain->cells, trace->marks[i].cell);
    PUSH(arena, route.track, cell);
    if (i == trace->steps || trace->marks[i + 1].arc != trace->marks[i].onward)
      PUSH(arena, route.stops, cell);
  }
  return route;
}

static World world_of(const RoutePlan *plan) {
  Arena *arena = plan->search->eval->arena;
  World world =
      plan->has_arrangement ? codec_decode(plan->search->model, plan->filter.state) : (World){0};
  world.routes = NEW_ARRAY(arena, Route, plan->route_count);
  for (int i = 0; i < plan->route_count; i++)
    world.routes[i] = route_of(&plan->runners[i], arena);
  return world;
}

// Whether whatever passes the demands and the kernel is an answer with the score that is wanted.
static bool needs_no_evaluator(const RoutePlan *plan) {
  const Stmt *objective = plan->search->question->objective;
  return plan->filter.is_exact &&
         (!objective || (node_count(objective->value) == 1 && plan->summary->aim_count));
}

bool accept_needs_no_keys(const RoutePlan *plan) {
  return plan->seek == SEEK_ALL && plan->search->question->want != WANT_UNIQUE &&
         plan->reduction.needs_no_keys;
}

static bool counts_directly(const RoutePlan *plan) {
  return plan->search->question->want == WANT_COUNT && accept_needs_no_keys(plan);
}

bool accept_takes_census(const RoutePlan *plan) {
  return counts_directly(plan) && needs_no_evaluator(plan) && !plan->filter.view &&
         !plan->reduction.picks_least && plan->route_count == 1;
}

static void flush_pending(RoutePlan *plan) {
  tallies_add_word(&plan->census, (size_t)plan->pending_moves, plan->pending);
  plan->pending = 0;
}

static bool add_to_census(RoutePlan *plan, uint64_t weight) {
  int moves = trace_end(&plan->runners[0].trace)->moves;
  if (moves != plan->pending_moves || plan->pending >> 62)
    flush_pending(plan);
  plan->pending_moves = moves;
  plan->pending += weight;
  return true;
}

void accept_collect(RoutePlan *plan, Tallies *rows) {
  flush_pending(plan);
  for (size_t moves = 0; moves < plan->census.count; moves++)
    tallies_add_from(rows, moves, &plan->census, moves);
  tallies_free(&plan->census);
}

// A route of no moves is its own reverse. Unless the moves are asked for, the other rows may be
// filled in any way, and are added up first.
void accept_census(RoutePlan *plan) {
  const Summary *summary = plan->summary;
  flush_pending(plan);
  uint64_t multiple = plan->reduction.multiple;
  mpz_t sum, view;
  mpz_init(sum);
  for (int64_t moves = 0; moves < (int64_t)plan->census.count; moves++) {
    mpz_add(sum, sum, tallies_view(&plan->census, (size_t)moves, view));
    if (moves && !summary->count_by && moves + 1 < (int64_t)plan->census.count)
      continue;
    if (multiple && plan->is_a_share)
      mpz_mul_ui(sum, sum, moves ? 1 : multiple);
    else if (multiple && moves)
      mpz_tdiv_q_ui(sum, sum, multiple);
    int64_t value = summary->count_by
                        ? summary_evaluate(summary, summary->count_by, summary->routes->moves,
                                           (int64_t[3]){moves})
                        : 0;
    tally_add_distinct(plan->search,
                       summary->counts_by_truth ? value_bool(value) : value_int(value), sum);
    mpz_set_ui(sum, 0);
  }
  mpz_clear(sum);
  tally_set_divisor(plan->search, plan->is_a_share ? multiple : 0);
  tallies_free(&plan->census);
}

void accept_forget(RoutePlan *plan) {
  plan->pending = 0;
  tallies_free(&plan->census);
  if (plan->seek != SEEK_BEST)
    collector_restart(plan->search);
}

// Reals within 1e-9 are equal, so a better one is better by at least half of that.
void accept_set_limit(RoutePlan *plan) {
  Value oriented = tally_orient(plan->search, plan->best);
  bool must_beat = plan->seek == SEEK_BEST && items_count(oriented) == 1;
  double gain = node_kid(plan->search->question->objective->value, 0)->may_be_real ? 5e-10 : 0.5;
  Value limit = items_get(oriented, 0);
  if (plan->summary->aim_gauge.gauge && value_defined(limit))
    limit =
        value_real(must_beat ? value_to_real(limit) - gain : gauge_loosened(value_to_real(limit)));
  else if (limit.kind == VALUE_INT && limit.number > INT64_MIN)
    limit.number -= must_beat;
  plan->limit = limit;
}

// Returns false if no answer can be better.
static bool lower_limit(RoutePlan *plan) {
  accept_set_limit(plan);
  if (plan->search->budget->stop)
    return false;
  filter_set_limit(plan);
  if (!extents_find(&plan->extents, plan->limit, plan->fewest_moves))
    return false;
  for (int i = 0; i < plan->route_count; i++)
    course_narrow(&plan->courses[i], &plan->round, &plan->extents);
  return true;
}

static bool improve(RoutePlan *plan, const World *world, Value score) {
  Search *search = plan->search;
  if (value_defined(plan->best) &&
      conditions_compare_scores(search->puzzle, score, plan->best) >= 0)
    return true;
  plan->improvements++;
  plan->best = value_copy(search->arena, score);
  collector_improve(search, score, world);
  return lower_limit(plan);
}

static bool judge(RoutePlan *plan, uint64_t weight) {
  Search *search = plan->search;
  World world = world_of(plan);
  Value score = routes_accept(search->puzzle, &world, NULL);
  if (!value_defined(score))
    return true;
  if (plan->seek == SEEK_BEST)
    return improve(plan, &world, score);
  if (value_defined(plan->best) && !value_equal(score, plan->best))
    return true;
  if (accept_needs_no_keys(plan))
    add_to_census(plan, weight);
  else if (plan->seek == SEEK_ALL && !tally_add_one(search, &world, 1))
    return true;
  return search->question->want == WANT_COUNT || collector_take_world(search, &world);
}

bool accept_routes(RoutePlan *plan, uint64_t weight) {
  Search *search = plan->search;
  plan->routes_met++;
  if (plan->reduction.picks_least &&
      !images_are_later(&plan->reduction.images, &plan->runners->trace))
    return true;
  weight = plan->reduction.picks_least ? 1 : weight;
  if (counts_directly(plan) && needs_no_evaluator(plan))
    return add_to_census(plan, weight);
  EvalMark mark = eval_mark(search->eval);
  uint64_t steps = search->eval->steps;
  plan->has_enough = !judge(plan, weight);
  plan->runners->job.work += 100 + 4 * (search->eval->steps - steps);
  eval_release(search->eval, mark);
  return !plan->has_enough && !search->budget->stop;
}
