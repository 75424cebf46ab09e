// The planner: from a play to a kernel and the engine that is to run it.
#include <inttypes.h>

#include "compiler/back/kernel/lower.h"
#include "compiler/middle/analyse/analyse.h"
#include "compiler/middle/model/limits.h"
#include "solve/plays/plays.h"

enum { FIRST_HORIZON = 16 };

int64_t plan_first_horizon(const Search *search) {
  (void)search;
  return FIRST_HORIZON;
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
  search->explanation.count = 0;
  search_explain(search, "a state is %d slots in %d bits", model->slots.count, model->bits);
  explain_play(search);
  for (int i = 0, line = 0; i < model->sites.count; i++) {
    const Site *site = &model->sites.items[i];
    if (!site->stops && span_line(site->stmt->span) != line)
      search_explain(search, "slow: the evaluator tests line %d, because %s",
                     line = span_line(site->stmt->span), site->why);
  }
}

bool plan_search(Search *search, StageOptions options) {
  options.uses_evaluator = search->options->uses_evaluator;
  backend_stop(search);
  Model *model = search->model = stage_play(search->puzzle, options);
  if (!model)
    return false;
  if (search_uses(search, OPTIMISE_DEAD_MOVES))
    analyse_prune(model);
  analyse_acyclic(model);
  model_pack(model);
  if (budget_spent(search->budget))
    return false;
  warn_of_idle_rules(search);
  EngineId engine = options.ignores_measures ? ENGINE_GRAPH : choice_first_engine(search);
  collector_name_engine(search, engine);
  if (engine == ENGINE_ANY) {
    collector_refuse_engine(search);
    return false;
  }
  model->weighs = engine == ENGINE_GRAPH;
  if (engine != ENGINE_GRAPH)
    analyse_rank(model);
  search->kernel = lower_model(model);
  explain(search);
  return !budget_spent(search->budget);
}
