// What becomes of the routes that an engine finds: they are judged, scored, counted or shown.
#include "compiler/meaning/puzzle/routes.h"
#include "compiler/middle/model/codec.h"
#include "solve/routes/task.h"
#include "solve/search/looped.h"

// The formula over the edges would take seconds over so many answers, even if it found each at
// once.
enum { MANY_ANSWERS = 1 << 17 };

static World world_of(const RouteEngine *engine) {
  const RoutePlan *plan = route_task_of(engine)->plan;
  const RouteForm *form = &plan->form;
  Arena *arena = plan->search->eval->arena;
  World world =
      form->has_arrangement ? codec_decode(plan->filter.model, engine->state.words) : (World){0};
  world.routes = NEW_ARRAY(arena, Route, form->route_count);
  for (int i = 0; i < form->route_count; i++)
    world.routes[i] = route_of_trace(&form->domains[i], &engine->runs[i].trace, arena);
  return world;
}

bool accept_needs_no_keys(const RouteTask *task) {
  return task->seek == SEEK_ALL && task->task.search->question->want != WANT_UNIQUE &&
         task->reduction.needs_no_keys;
}

// Whether whatever passes the demands and the kernel is an answer with the score that is wanted,
// and need only be counted.
static bool counts_directly(const RouteTask *task) {
  const Question *question = task->task.search->question;
  return question->want == WANT_COUNT && accept_needs_no_keys(task) && task->filter->is_exact &&
         (!question->objective ||
          (node_count(question->objective->value) == 1 && task->plan->form.summary->aim_count));
}

bool accept_takes_census(const RouteTask *task) {
  return counts_directly(task) && !task->filter->model && !task->reduction.picks_least &&
         task->is_lone;
}

static void flush_pending(RouteEngine *engine) {
  if (engine->pending)
    tallies_add_word(&engine->census, (size_t)engine->pending_moves, engine->pending);
  engine->pending = 0;
}

static bool add_to_census(RouteEngine *engine, uint64_t weight) {
  int moves = trace_end(&engine->runs->trace)->moves;
  if (moves != engine->pending_moves || engine->pending >> 62)
    flush_pending(engine);
  engine->pending_moves = moves;
  engine->pending += weight;
  return true;
}

void accept_collect(RouteEngine *engine, Tallies *rows) {
  flush_pending(engine);
  for (size_t moves = 0; moves < engine->census.count; moves++)
    tallies_add_from(rows, moves, &engine->census, moves);
  tallies_free(&engine->census);
}

// A route of no moves is its own reverse. Unless the moves are asked for, the other rows may be
// filled in any way, and are added up first.
void accept_census(RoutePlan *plan) {
  const Summary *summary = plan->form.summary;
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

// Reals within 1e-9 are equal, so a better one is better by at least half of that.
Value accept_limit(const RoutePlan *plan, Value best) {
  Value oriented = tally_orient(plan->search, best);
  bool must_beat = plan->seek == SEEK_BEST && items_count(oriented) == 1;
  double gain = node_kid(plan->search->question->objective->value, 0)->may_be_real ? 5e-10 : 0.5;
  Value limit = items_get(oriented, 0);
  if (plan->form.summary->aim_gauge.gauge && value_defined(limit))
    return value_real(must_beat ? value_to_real(limit) - gain
                                : gauge_loosened(value_to_real(limit)));
  if (limit.kind == VALUE_INT && limit.number > INT64_MIN)
    limit.number -= must_beat;
  return limit;
}

static bool is_better(const RoutePlan *plan, Value score) {
  return !value_defined(plan->best) ||
         conditions_compare_scores(plan->search->puzzle, score, plan->best) < 0;
}

// Narrows the demands to what beats a new best. Returns false if no answer can.
static bool improve(RouteEngine *engine, Value score) {
  RoutePlan *plan = route_task_of(engine)->plan;
  RouteForm *form = &plan->form;
  plan->improvements++;
  plan->best = value_copy(plan->search->arena, score);
  plan->limit = accept_limit(plan, plan->best);
  if (plan->search->budget->stop || !extents_find(&form->extents, plan->limit, form->fewest_moves))
    return false;
  filter_set_limit(&engine->state, plan->limit);
  for (int i = 0; i < form->route_count; i++)
    route_narrow(&form->domains[i], &form->round, &form->extents);
  return true;
}

// It is as if the engine had found that answer, so it must be one that the round's limit allows.
// An engine that works in bulk relies on demands that stay as they are.
bool accept_best_of_rival(RouteEngine *engine) {
  const RouteTask *task = route_task_of(engine);
  RoutePlan *plan = task->plan;
  Value best = collector_best_of_rival(plan->search, plan->best);
  if (task->seek != SEEK_BEST || task->in_bulk || !value_defined(best) ||
      (plan->limit.kind == VALUE_INT && accept_limit(plan, best).number > plan->limit.number))
    return true;
  collector_adopt_best(plan->search);
  engine->has_enough = !improve(engine, best);
  return !engine->has_enough;
}

bool accept_best_of_collector(RouteEngine *engine) {
  const RoutePlan *plan = route_task_of(engine)->plan;
  Value best = collector_result(plan->search)->best;
  if (value_defined(best) && is_better(plan, best))
    engine->has_enough = !improve(engine, best);
  return !engine->has_enough;
}

static bool judge(RouteEngine *engine, uint64_t weight) {
  const RouteTask *task = route_task_of(engine);
  RoutePlan *plan = task->plan;
  Search *search = plan->search;
  World world = world_of(engine);
  Value score = routes_accept_by(search->puzzle, &world, looped_test_world, search);
  if (!value_defined(score) || (task->seek == SEEK_BEST && !is_better(plan, score)))
    return true;
  if (task->seek == SEEK_BEST) {
    collector_improve(search, score, &world);
    return improve(engine, score);
  }
  if (value_defined(plan->best) && !value_equal(score, plan->best))
    return true;
  if (accept_needs_no_keys(task))
    add_to_census(engine, weight);
  else if (task->seek == SEEK_ALL && !tally_add_one(search, &world, 1))
    return true;
  return search->question->want == WANT_COUNT || collector_take_world(search, &world);
}

bool accept_routes(RouteEngine *engine, uint64_t weight) {
  const RouteTask *task = route_task_of(engine);
  Search *search = task->task.search;
  const Question *question = search->question;
  engine->has_enough |= task->is_probe;
  if (engine->has_enough)
    return false;
  if (++task->plan->routes_met == MANY_ANSWERS && question->want == WANT_COUNT &&
      task->filter->is_exact && !question->answer && !question->objective)
    search_go_alone(search);
  if (task->reduction.picks_least &&
      !images_are_later(&task->reduction.images, &engine->runs->trace))
    return true;
  weight = task->reduction.picks_least ? 1 : weight;
  if (counts_directly(task))
    return add_to_census(engine, weight);
  EvalMark mark = eval_mark(search->eval);
  uint64_t steps = looped_steps(search);
  engine->has_enough = !judge(engine, weight);
  engine->runs->job.work += 100 + 4 * (looped_steps(search) - steps);
  eval_release(search->eval, mark);
  return !engine->has_enough && !search->budget->stop;
}
