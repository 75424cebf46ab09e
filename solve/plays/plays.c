// Runs the engine that the planner chose for a play, and looks further when it has to.
#include <inttypes.h>
#include <stdio.h>

#include "compiler/back/kernel/lower.h"
#include "compiler/meaning/puzzle/conditions.h"
#include "compiler/middle/model/codec.h"
#include "compiler/middle/model/limits.h"
#include "engines/graph/hardest.h"
#include "solve/plays/plays.h"

enum { HORIZON_GROWTH = 4, HORIZON_BEFORE_SURVEY = 64 };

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

// Once a play has been cut off at the horizon, it may be that those beyond are the best.
void plays_note_bound(Search *search, Value score) {
  if (!search->question->objective)
    return;
  int64_t beyond = search->space.met_horizon ? limits_best_beyond(search->model, false) : INT64_MAX;
  if (value_defined(score) && value_compare(items_get(score, 0), value_int(beyond)) < 0)
    collector_note_bound(search, tally_orient(search, score));
  else if (search->model->aims.count == 1 && -TERM_LIMIT < beyond && beyond < TERM_LIMIT)
    collector_note_bound(search,
                         tally_orient(search, set_single(search->arena, value_int(beyond))));
}

void plays_progress(Search *search, const char *phase, const char *format, ...) {
  if (!search->options->on_progress)
    return;
  char detail[80];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(detail, sizeof detail, format, arguments);
  va_end(arguments);
  search_progress(search,
                  (Progress){.phase = phase, .detail = detail, .work = search->space.expanded});
}

Permutations plays_symmetries(Search *search) {
  Model *model = search->model;
  bool takes_subgroup = search_uses(search, OPTIMISE_AUTOMORPHISMS);
  Permutations maps = symmetries_of_board(model, takes_subgroup);
  maps.count = search_uses(search, OPTIMISE_SYMMETRY) ? maps.count : 1;
  return symmetries_as_group(model, symmetries_of_rules(model, maps), takes_subgroup);
}

void plays_explain_symmetry(Search *search, const Quotient *quotient) {
  search_explain(search, "the rules have %zu symmetries, so one position stands for all its images",
                 quotient->symmetries);
}

// The work that the interpreter has done still counts towards going native.
bool plays_lower_again(Search *search) {
  Space old = search->space;
  uint64_t work = search->machine.work;
  search->space.starts = (States){0};
  backend_stop(search);
  search->kernel = lower_model(search->model);
  backend_start(search);
  host_begin_space(search);
  search->space.starts = old.starts;
  search->space.expanded = old.expanded;
  search->machine.work = work > search->machine.warm_at ? work : search->machine.warm_at;
  return !search->budget->stop;
}

static bool goal_distance(void *context, const uint64_t *state, int64_t *distance) {
  Search *search = context;
  EvalMark mark = eval_mark(search->eval);
  Value score = plays_score(search, state,
                            NEW_ARRAY(search->eval->arena, int64_t, search->model->aims.count));
  for (int i = 0; value_defined(score) && i < items_count(score); i++) {
    distance[i] = items_get(score, i).number;
    if (items_get(score, i).kind != VALUE_INT)
      budget_stop(search->budget, STOP_UNDECIDED, "'hardest' needs an objective in whole numbers");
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
  if (trail.count && !search->space.met_horizon && !search->budget->stop) {
    Values score = {0};
    for (int i = 0; i < model->aims.count; i++)
      PUSH(search->arena, score, value_int(job.distance[i]));
    collector_set_optimum(search, tally_orient(search, list_from(search->arena, score)));
    World start = codec_decode(model, trail.data.data);
    collector_set_start(search, &start);
    plays_offer_trail(search, &trail, false);
  }
  budget_release(search->budget, &trail.data);
  return !search->space.met_horizon;
}

static bool open_search(Search *search, StageOptions options) {
  if (!plan_search(search, options) || !backend_start(search))
    return false;
  tally_reset(search);
  host_open_space(search);
  return !search->budget->stop;
}

static Run run_plain(Search *search, Leash leash) {
  EngineId engine = collector_result(search)->engine;
  return (engine == ENGINE_GRAPH    ? best_plays_solve
          : engine == ENGINE_LAYERS ? counting_solve
                                    : shortest_find)(search, leash);
}

// Pieces that are kept as coordinates have no tables, and breadth-first search is the faster.
static bool is_worth_guiding(const Search *search) {
  EngineId engine = collector_result(search)->engine;
  return search->options->engine == ENGINE_ANY && engine != ENGINE_DEPTH &&
         (search->model->layout.kind == LAYOUT_CELLS || engine == ENGINE_GRAPH) &&
         choice_may_guide(search);
}

// Returns false if the result would depend on plays past the horizon.
static bool run_engine(Search *search) {
  if (search->question->want == WANT_HARDEST)
    return find_hardest(search);
  if (search->question->want == WANT_EXPLORE) {
    explore_solve(search);
    return true;
  }
  EngineId forced = search->options->engine;
  if (forced == ENGINE_LINEAR && !commuting_solve(search))
    collector_refuse_engine(search);
  if (forced == ENGINE_LINEAR || guided_refutes(search) ||
      (forced == ENGINE_ANY && commuting_solve(search)))
    return true;
  bool guides = is_worth_guiding(search);
  Run run = engine_is_guided(forced)
                ? RUN_GAVE_UP
                : run_plain(search, (Leash){.most_states = guides ? guided_patience(search) : 0});
  if (run == RUN_GAVE_UP)
    run = guided_solve(search) ? RUN_SETTLED : run_plain(search, (Leash){0});
  if (run == RUN_NEEDS_HORIZON && !search->budget->stop)
    plays_note_bound(search, UNDEFINED);
  return run == RUN_SETTLED;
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
  if (all_count)
    tally_set_infinite(search);
  else
    budget_stop(search->budget, STOP_UNDECIDED,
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
    if (run_engine(search) || search->budget->stop)
      return;
    bool deepens = plan_may_deepen(search);
    if (horizon > TERM_LIMIT / 64)
      budget_stop(search->budget, STOP_TOO_LARGE, "the plays are too long to measure");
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

// Every analysis takes it for granted that each slot has some value.
static bool has_no_start(Search *search) {
  const Puzzle *puzzle = search->puzzle;
  for (int i = 0; i < puzzle->unknowns.count; i++)
    if (items_count(puzzle->unknowns.items[i].domain) == 0) {
      search_explain(search, "there is no start: '%s' has no value to take",
                     puzzle_unknown_name(puzzle, i));
      return true;
    }
  return false;
}

void plays_solve(Search *search) {
  if (has_no_start(search))
    return;
  search_to_horizons(search);
  if (search->space.expanded)
    search_explain(search, "%" PRIu64 " positions were expanded", search->space.expanded);
}

bool plays_compile(Search *search) {
  return plan_search(search, (StageOptions){.horizon = plan_first_horizon(search)});
}
