// Runs the engine that the planner chose for a play, and looks further when it has to.
#include <inttypes.h>

#include "compiler/model/codec.h"
#include "compiler/puzzle/conditions.h"
#include "compiler/solve/search.h"
#include "runtime/plays/breadth.h"
#include "runtime/plays/depth.h"
#include "runtime/plays/hardest.h"
#include "runtime/plays/layers.h"

// Depth-first plays wander, so a short one is looked for first.
enum { STATES_BEFORE_DEPTH = 50000, HORIZON_GROWTH = 4, HORIZON_BEFORE_SURVEY = 64 };

static Value rest_of_aim(Search *search, int index, const World *world) {
  const Aim *aim = &search->model->aims.items[index];
  const Stmt *objective = search->question->objective;
  if (aim->from_start || (!aim->may_fail && term_is_const(aim->rest)))
    return value_int(aim->from_start ? 0 : aim->rest->value);
  World seen = *world;
  for (Measure measure = 0; aim->is_linear && measure < MEASURES; measure++)
    seen.measures[measure] = 0;
  Value rest =
      conditions_value(search->puzzle, &(Stmt){.value = node_kid(objective->value, index)}, &seen);
  return value_defined(rest) && objective->kind == STMT_MAXIMIZE
             ? eval_apply(search->eval, OP_NEGATE, &rest, 1)
             : rest;
}

Value plays_score(Search *search, const uint64_t *state, const int64_t *distance) {
  World world = codec_decode(search->model, state);
  const Stmt *readers[] = {search->question->answer, search->question->count_by};
  for (int i = 0; i < COUNT_OF(readers); i++)
    if (readers[i] && !value_defined(conditions_value(search->puzzle, readers[i], &world)))
      return UNDEFINED;
  Values parts = {0};
  for (int i = 0; i < search->model->aims.count; i++) {
    Value rest = rest_of_aim(search, i, &world);
    Value part = value_defined(rest)
                     ? eval_apply(search->eval, OP_ADD, (Value[]){rest, value_int(distance[i])}, 2)
                     : rest;
    if (!value_defined(part)) {
      eval_heed_fault(search->eval);
      return part;
    }
    PUSH(search->eval->arena, parts, part);
  }
  return list_from(search->eval->arena, parts);
}

// For the engines that take every move to weigh the same.
static Value score_of_moves(Search *search, size_t moves) {
  Values parts = {0};
  for (int i = 0; i < search->model->aims.count; i++) {
    const Aim *aim = &search->model->aims.items[i];
    PUSH(search->arena, parts,
         value_int(aim->rest->value + plan_step_weight(search->model, aim) * (int64_t)moves));
  }
  return list_from(search->arena, parts);
}

// Whether what was found up to the horizon is the result.
static bool stands(Search *search, bool found, size_t moves) {
  if (!search->space.met_horizon)
    return true;
  if (search->question->objective)
    return found && plan_is_settled(search, score_of_moves(search, moves));
  return found && search->question->want == WANT_ONE;
}

static void count_layer(void *context, const uint64_t *states, size_t count, size_t depth) {
  Search *search = context;
  Result *result = &search->result;
  size_t fresh = search->classes.merges ? 0 : count;
  for (size_t i = 0; search->classes.merges && i < count && !budget_spent(search->budget); i++) {
    EvalMark mark = eval_mark(search->eval);
    World world = codec_decode(search->model, states + i * search->space.words);
    fresh += tally_add_one(search, &world, 1);
    eval_release(search->eval, mark);
  }
  while (fresh && (size_t)result->layers.count <= depth)
    PUSH(search->arena, result->layers, 0);
  if (fresh)
    result->layers.items[depth] += (int64_t)fresh;
  result->positions += (int64_t)fresh;
}

static bool explore(Search *search) {
  breadth_explore(&search->space, count_layer, search);
  search->result.has_layers = true;
  search->result.status = STATUS_SOLVED;
  return true;
}

static void keep_true_goals(Search *search) {
  States *goals = &search->goals;
  size_t kept = 0, words = search->space.words;
  for (size_t i = 0; i < goals->count; i++)
    if (space_allows(&search->space, states_at(goals, i, words)) &&
        space_judge(&search->space, states_at(goals, i, words)) == JUDGED_SOLVED)
      state_copy(states_at(goals, kept++, words), states_at(goals, i, words), words);
  goals->count = kept;
}

static bool find_one(Search *search) {
  Engine engine = search->result.engine;
  Shortest job = {.goals = engine == ENGINE_TWO_WAY ? &search->goals : NULL,
                  .most_states = engine == ENGINE_DEPTH ? STATES_BEFORE_DEPTH : 0};
  if (job.goals)
    keep_true_goals(search);
  job.gave_up = search->options->engine == ENGINE_DEPTH;
  if (!job.gave_up)
    breadth_shortest(&search->space, &job);
  if (job.gave_up)
    job.trail = depth_search(&search->space);
  else if (engine == ENGINE_DEPTH)
    search->result.engine = ENGINE_BREADTH;
  bool settled = stands(search, job.trail.count, job.trail.count - 1);
  if (search->budget->stop_reason && !search->space.met_horizon) {
    search->result.bound = tally_orient(search, score_of_moves(search, job.fewest_possible));
  } else if (settled && job.trail.count && !search->budget->stop_reason) {
    search->result.optimum = tally_orient(search, score_of_moves(search, job.trail.count - 1));
    answers_offer_trail(search, &job.trail, false);
  }
  budget_release(search->budget, &job.trail.data);
  return settled;
}

typedef struct {
  Search *search;
  bool found;
  size_t moves;
} Endings;

static bool count_ending(void *context, const uint64_t *state, size_t moves, const mpz_t plays) {
  Endings *endings = context;
  Search *search = endings->search;
  EvalMark mark = eval_mark(search->eval);
  World world = codec_decode(search->model, state);
  bool counts = value_defined(plays_score(
      search, state, NEW_ARRAY(search->eval->arena, int64_t, search->model->aims.count)));
  if (counts) {
    tally_add(search, &world, 1, plays);
    *endings = (Endings){search, true, moves};
  }
  eval_release(search->eval, mark);
  return counts;
}

static bool count_by_layers(Search *search) {
  Endings endings = {.search = search};
  layers_count(&search->space, search->question->objective != NULL, count_ending, &endings);
  bool settled = stands(search, endings.found, endings.moves);
  if (settled && endings.found)
    search->result.optimum = tally_orient(search, score_of_moves(search, endings.moves));
  return settled;
}

static bool goal_distance(void *context, const uint64_t *state, int64_t *distance) {
  Search *search = context;
  EvalMark mark = eval_mark(search->eval);
  Value score = plays_score(search, state,
                            NEW_ARRAY(search->eval->arena, int64_t, search->model->aims.count));
  for (int i = 0; value_defined(score) && i < items_count(score); i++) {
    distance[i] = items_get(score, i).number;
    if (items_get(score, i).kind != VALUE_INT)
      budget_stop(search->budget, "'hardest' needs an objective in whole numbers");
  }
  eval_release(search->eval, mark);
  return value_defined(score);
}

static bool find_hardest(Search *search) {
  const Model *model = search->model;
  uint64_t *mask = NEW_ARRAY(search->arena, uint64_t, model->words);
  for (int slot = 0; slot < model->slots.count; slot++)
    model_set(model, mask, slot,
              model->slots.items[slot].reads & (READS_POSITION | READS_FIND) ? -1 : 0);
  Hardest job = {mask, goal_distance, search, NEW_ARRAY(search->arena, int64_t, model->aims.count)};
  States trail = hardest_search(&search->space, &job);
  if (trail.count && !search->space.met_horizon && !search->budget->stop_reason) {
    Values score = {0};
    for (int i = 0; i < model->aims.count; i++)
      PUSH(search->arena, score, value_int(job.distance[i]));
    search->result.optimum = tally_orient(search, list_from(search->arena, score));
    World start = codec_decode(model, trail.data.data);
    start = world_copy(search->arena, &start, search->puzzle->unknowns.count);
    search->result.start = arena_copy(search->arena, &start, sizeof start);
    answers_offer_trail(search, &trail, false);
  }
  budget_release(search->budget, &trail.data);
  return !search->space.met_horizon;
}

static bool open_search(Search *search, StageOptions options) {
  if (!plan_search(search, options) || !backend_start(search))
    return false;
  tally_reset(search);
  host_open_space(search);
  return !search->budget->stop_reason;
}

static bool run_engine(Search *search) {
  Want want = search->question->want;
  if (want == WANT_EXPLORE || want == WANT_HARDEST)
    return (want == WANT_EXPLORE ? explore : find_hardest)(search);
  Engine engine = search->result.engine;
  return (engine == ENGINE_GRAPH    ? best_plays_solve
          : engine == ENGINE_LAYERS ? count_by_layers
                                    : find_one)(search);
}

static bool requires_measure(const Question *question) {
  for (int i = 0; i < question->of[STMT_REQUIRE].count; i++)
    if (question->of[STMT_REQUIRE].items[i]->reads & READS_MEASURES)
      return true;
  return false;
}

// The plays go on for ever, and no search up to a horizon can settle the question.
static void face_endless_plays(Search *search) {
  const Question *question = search->question;
  bool all_count = !question->objective && !question->answer && !requires_measure(question) &&
                   question->want == WANT_COUNT;
  tally_reset(search);
  search->tally.is_infinite = all_count;
  if (!all_count)
    budget_stop(search->budget,
                "there are plays of any length; bound them, as with 'require moves <= 30'");
}

// A measure that the question reads and the rules do not bound is counted up to a horizon, which
// grows until it no longer matters. Where that may never happen, a survey of the plays without
// measures finds how long they can be.
static void search_to_horizons(Search *search) {
  int64_t longest = -1;
  bool surveyed = false;
  for (int64_t horizon = plan_first_horizon(search);
       open_search(search, (StageOptions){.horizon = horizon, .too_many_moves = longest + 1});
       horizon *= HORIZON_GROWTH) {
    if (run_engine(search) || search->budget->stop_reason)
      return;
    bool deepens = plan_may_deepen(search);
    if (horizon > TERM_LIMIT / 64)
      budget_stop(search->budget, "the plays are too long to measure");
    if (surveyed || (deepens && horizon < HORIZON_BEFORE_SURVEY))
      continue;
    surveyed = true;
    if (!open_search(search, (StageOptions){.ignores_measures = true}))
      return;
    longest = search->question->want == WANT_HARDEST ? -1 : best_plays_longest(search);
    if (longest < 0 && !deepens) {
      face_endless_plays(search);
      return;
    }
  }
}

void plays_solve(Search *search) {
  search_to_horizons(search);
  if (search->space.expanded)
    search_explain(search, "%" PRIu64 " positions were expanded", search->space.expanded);
  if (search->question->want != WANT_EXPLORE && search->result.status == STATUS_UNKNOWN)
    tally_report(search);
}
