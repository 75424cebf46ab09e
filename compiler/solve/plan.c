// The planner: from a puzzle to a kernel and the engine that is to run it.
#include <inttypes.h>

#include "compiler/analyse/analyse.h"
#include "compiler/analyse/limits.h"
#include "compiler/kernel/lower.h"
#include "compiler/solve/search.h"

// Each move more multiplies the routes, while positions grow slowly.
int64_t plan_first_horizon(const Search *search) { return search->question->is_play ? 16 : 1; }

int64_t plan_step_weight(const Model *model, const Aim *aim) {
  int64_t weight = aim->weights[MEASURE_MOVES];
  for (Measure measure = MEASURE_COST; measure < MEASURES; measure++) {
    if (aim->weights[measure] == 0)
      continue;
    const Term *gain = model->moves.count ? model->moves.items[0].gains[measure] : NULL;
    for (int i = 0; gain && i < model->moves.count; i++)
      gain = model->moves.items[i].gains[measure] == gain && term_is_const(gain) ? gain : NULL;
    if (!gain || gain->value >= INT32_MAX)
      return -1;
    weight += aim->weights[measure] * gain->value;
  }
  return weight;
}

// Whether the best plays are just those with the fewest moves.
static bool wants_fewest_moves(const Model *model) {
  bool any_weight = false;
  for (int i = 0; i < model->aims.count; i++) {
    const Aim *aim = &model->aims.items[i];
    if (!aim->is_linear || aim->may_fail || !term_is_const(aim->rest) ||
        plan_step_weight(model, aim) < 0)
      return false;
    any_weight |= plan_step_weight(model, aim) > 0;
  }
  return any_weight;
}

bool plan_is_settled(const Search *search, Value score) {
  int order =
      value_compare(value_int(limits_best_beyond(search->model, false)), items_get(score, 0));
  return order > 0 || (order == 0 && search->question->want == WANT_ONE && items_count(score) == 1);
}

bool plan_may_deepen(const Search *search) {
  if (!search->question->objective)
    return search->question->want == WANT_ONE || search->question->want == WANT_UNIQUE;
  return search->question->want != WANT_HARDEST &&
         limits_best_beyond(search->model, true) > limits_best_beyond(search->model, false);
}

// A position where the goal holds ends a play, so every one of them must be a good ending.
static bool may_meet(Search *search) {
  Model *model = search->model;
  uint64_t *states;
  size_t count;
  if (!term_is_true(model->accept) || model->horizons.count ||
      !analyse_goals(model, &states, &count))
    return false;
  analyse_reverse(model);
  search->goals.count = 0;
  return model->has_reverses &&
         states_add(search->budget, &search->goals, states, count, (size_t)model->words);
}

static bool suits(Search *search, Engine engine) {
  const Question *question = search->question;
  const Model *model = search->model;
  if (!question->is_play || question->want == WANT_EXPLORE)
    return engine == (question->is_play ? ENGINE_BREADTH : ENGINE_ENUMERATE);
  bool any_play = question->want == WANT_ONE && !question->answer,
       fewest = wants_fewest_moves(model);
  switch (engine) {
  case ENGINE_BREADTH: return any_play && (fewest || !question->objective);
  case ENGINE_TWO_WAY: return suits(search, ENGINE_BREADTH) && may_meet(search);
  case ENGINE_DEPTH: return any_play && !question->objective;
  case ENGINE_LAYERS:
    return question->want == WANT_COUNT && (question->answer || !search->classes.merges) &&
           (fewest || (!question->objective && model->is_acyclic));
  default: return engine == ENGINE_GRAPH;
  }
}

// Where no position comes back, the middle layers are wide and the goal is deep, so depth wins.
static Engine choose_engine(Search *search) {
  static const Engine preferred[] = {ENGINE_TWO_WAY, ENGINE_DEPTH, ENGINE_BREADTH,
                                     ENGINE_LAYERS,  ENGINE_GRAPH, ENGINE_ENUMERATE};
  Engine forced = search->options->engine;
  if (forced != ENGINE_ANY)
    return suits(search, forced) ? forced : ENGINE_ANY;
  if (search->model->is_acyclic && suits(search, ENGINE_DEPTH))
    return ENGINE_DEPTH;
  int i = 0;
  while (!suits(search, preferred[i]))
    i++;
  return preferred[i];
}

static bool can_fire(Actions actions, const Stmt *rule) {
  for (int i = 0; i < actions.count; i++)
    if (actions.items[i].rule == rule)
      return true;
  return false;
}

static void warn_of_idle_rules(Search *search) {
  const Model *model = search->model;
  Stmts all = search->question->all;
  for (int i = 0; i < all.count && !model->why_boxed; i++) {
    const Stmt *rule = all.items[i];
    if ((rule->kind == STMT_MOVE || rule->kind == STMT_AUTO) && !rule->span.source->is_prelude &&
        !can_fire(rule->kind == STMT_MOVE ? model->moves : model->reactions, rule))
      diag_warning(search->puzzle->diags, rule->span, "the rule '%s' can never fire",
                   stmt_name(rule)->text);
  }
  for (int i = 0; i < search->puzzle->kinds.count; i++)
    if (search->puzzle->kinds.items[i]->movement)
      return;
  Stmts rules = search->question->of[STMT_MOVE];
  if (!rules.count || rules.items[0]->span.source->is_prelude)
    diag_warning(search->puzzle->diags, (Span){0},
                 "nothing can move: there is no 'move' rule, and no piece has 'moves'");
}

static void explain_play(Search *search) {
  const Model *model = search->model;
  if (model->why_boxed)
    search_explain(search, "slow: the evaluator makes every move, because %s", model->why_boxed);
  else
    search_explain(search,
                   "the rules unroll into %d moves and %d auto moves, with pieces kept by %s",
                   model->moves.count, model->reactions.count,
                   model->layout.kind == LAYOUT_CELLS ? "cell" : "coordinates");
  if (model->has_reverses)
    search_explain(search, "the moves can be reversed, and the goal is among %zu position%s",
                   search->goals.count, search->goals.count == 1 ? "" : "s");
  if (model->is_acyclic)
    search_explain(search, "no position can come back");
  if (model->rank_count)
    search_explain(
        search, "positions have %" PRIu64 " dense ranks (%s); a large search keeps a bit for each",
        model->rank_count, model->rank_kind);
  for (Measure measure = 0; measure < MEASURES; measure++)
    if (model->counters[measure].slot >= 0)
      search_explain(search, "'%s' is part of the position, up to %" PRId64,
                     model->slots.items[model->counters[measure].slot].name,
                     model->counters[measure].limit);
}

static void explain(Search *search) {
  const Model *model = search->model;
  Engine engine = search->result.engine;
  search->result.explanation.count = 0;
  search_explain(search, "engine %s: %s", engine_name(engine), engine_purpose(engine));
  search_explain(search, "a state is %d slots in %d bits", model->slots.count, model->bits);
  if (search->question->is_play)
    explain_play(search);
  else
    search_explain(search, "there are %d rules, each tested as early as it can fail",
                   model->rules.count);
  for (int i = 0, line = 0; i < model->sites.count; i++) {
    const Site *site = &model->sites.items[i];
    if (!site->stops && span_line(site->stmt->span) != line)
      search_explain(search, "slow: the evaluator tests line %d, because %s",
                     line = span_line(site->stmt->span), site->why);
  }
}

static void analyse(Search *search) {
  Model *model = search->model;
  if (search->question->is_play) {
    analyse_prune(model);
    analyse_acyclic(model);
  } else {
    analyse_tests(model);
  }
  model_pack(model);
}

bool plan_search(Search *search, StageOptions options) {
  options.uses_evaluator = search->options->uses_evaluator;
  backend_stop(search);
  Model *model = search->model =
      (search->question->is_play ? stage_play : stage_arrangement)(search->puzzle, options);
  if (!model)
    return false;
  analyse(search);
  if (budget_spent(search->budget))
    return false;
  if (search->question->is_play)
    warn_of_idle_rules(search);
  Engine engine = search->result.engine =
      options.ignores_measures ? ENGINE_GRAPH : choose_engine(search);
  if (engine == ENGINE_ANY) {
    diag_error(search->puzzle->diags, (Span){0}, "the engine '%s' cannot answer the question '%s'",
               engine_name(search->options->engine), search->question->name);
    search->result.status = STATUS_REFUSED;
    return false;
  }
  model->weighs = engine == ENGINE_GRAPH;
  if (engine != ENGINE_GRAPH && engine != ENGINE_ENUMERATE)
    analyse_rank(model);
  search->kernel = lower_model(model);
  explain(search);
  return !budget_spent(search->budget);
}
