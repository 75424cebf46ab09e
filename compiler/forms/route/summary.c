#include "compiler/forms/route/summary.h"

#include "compiler/forms/route/spacing.h"
#include "compiler/meaning/puzzle/conditions.h"
#include "compiler/meaning/puzzle/route_reading.h"
#include "compiler/middle/stage/stage.h"
#include "compiler/middle/term/rewrite.h"

typedef struct {
  const Feature *feature;
  Term *rule;
} Fact;

typedef struct {
  Summary *summary;
  Puzzle *puzzle;
  Stager *stager;
  LIST(Fact) facts;
  LIST(LooseRule) loose;
} Sorter;

// What a term reads.
typedef struct {
  const Feature *only; // NULL unless it is one feature and nothing else
  bool some_count, only_counts, any_stays;
} Support;

int64_t summary_evaluate(const Summary *summary, Term *term, const Feature *feature,
                         const int64_t *values) {
  Terms *terms = summary->model->terms;
  Rewrite rewrite = rewrite_begin(terms);
  for (int i = 0; i < 3 && feature->terms[i]; i++)
    rewrite_set(&rewrite, feature->terms[i], term_const(terms, values[i]));
  return rewrite_term(&rewrite, term)->value;
}

static Support support_of(const Summary *summary, Term *term) {
  TermList slots = rewrite_slots_of(summary->model->terms, term);
  Support support = {.only_counts = true};
  for (int i = 0; i < slots.count; i++) {
    const Feature *feature = features_of_slot(summary->view, slots.items[i]);
    bool is_count = feature && feature_is_count(feature);
    support.only = i == 0 || feature == support.only ? feature : NULL;
    support.some_count |= is_count;
    support.only_counts &= is_count;
    support.any_stays |= is_count && feature->kind == FEATURE_STAYS;
  }
  return support;
}

static bool note_rivalry(Summary *summary, const Term *rule) {
  const Term *both = rule->op == TERM_NOT ? rule->operands[0] : rule;
  if (both == rule || both->op != TERM_AND || both->count != 2)
    return false;
  const Feature *sides[2];
  for (int i = 0; i < 2; i++) {
    sides[i] = both->operands[i]->op == TERM_SLOT
                   ? features_of_slot(summary->view, both->operands[i])
                   : NULL;
    if (!sides[i] || sides[i]->kind != FEATURE_VISITS)
      return false;
  }
  PUSH(summary->model->arena, summary->rivalries, (Rivalry){sides[0], sides[1]});
  return true;
}

static bool may_note(const Summary *summary, Term *rule) {
  const Feature *only = summary->unrolls ? NULL : support_of(summary, rule).only;
  return summary->unrolls || (only && feature_is_count(only));
}

// Returns whether the engines will see to the rule.
static bool note_rule(Sorter *sorter, Term *rule) {
  Summary *summary = sorter->summary;
  summary->is_hopeless |= term_is_false(rule);
  if (term_is_const(rule) || note_rivalry(summary, rule))
    return true;
  Support support = support_of(summary, rule);
  const Feature *only = support.only;
  if (only && (only->kind != FEATURE_DISTINCT_EDGES || rule == only->terms[0])) {
    PUSH(summary->model->arena, sorter->facts, (Fact){only, rule});
    return true;
  }
  if (support.some_count)
    PUSH(summary->model->arena, summary->coupled, rule);
  return false;
}

static void stage_instance(Stager *stager, void *part) {
  const Staged *value = stage_node(stager, part);
  if (value)
    stager_need(stager, staged_term(stager, value));
}

static void stage_by_cell_if_possible(Stager *stager, const Node *clauses, Node *part) {
  Node *each = node_add(stager->arena, node_new(stager->arena, NODE_EACH, part->span), part);
  for (int i = 0; i < node_count(clauses); i++)
    node_add(stager->arena, each, node_kid(clauses, i));
  const Node *by_cell = features_loop_by_cell(stager, each, false);
  by_cell = by_cell ? by_cell : features_places_by_cell(stager, each, false);
  by_cell = by_cell ? by_cell : each;
  stage_each(stager, by_cell, 1, stage_instance, node_kid(by_cell, 0));
}

// A rule fails alike when it is false and when it is undefined, so the sides of an `and` are two.
static void sort_part(Sorter *sorter, const Stmt *stmt, Node *part) {
  if (part->kind == NODE_OP && part->op == OP_AND) {
    sort_part(sorter, stmt, node_kid(part, 0));
    sort_part(sorter, stmt, node_kid(part, 1));
    return;
  }
  Stager *stager = sorter->stager;
  stager->depth = 0;
  stager_restart(stager);
  stage_by_cell_if_possible(stager, stmt->clauses, part);
  LooseRule loose = {.is_staged = stager_spend(stager, 1)};
  TermList rules =
      loose.is_staged ? term_conjuncts(stager->terms, stager_take_needs(stager, 0)) : (TermList){0};
  for (int i = 0; i < rules.count; i++)
    if (!may_note(sorter->summary, rules.items[i]) || !note_rule(sorter, rules.items[i]))
      PUSH(stager->arena, loose.conjuncts, rules.items[i]);
  loose.is_staged &= sorter->summary->unrolls;
  if (loose.is_staged && !loose.conjuncts.count)
    return;
  loose.stmt = arena_copy(stager->arena, stmt, sizeof *stmt);
  loose.stmt->value = part;
  PUSH(stager->arena, sorter->loose, loose);
}

static void take_spacings(Sorter *sorter) {
  Summary *summary = sorter->summary;
  Terms *terms = summary->model->terms;
  int routes = sorter->puzzle->routes.count;
  Term **moves = NEW_ARRAY(terms->arena, Term *, routes);
  for (int i = 0; i < routes; i++) {
    moves[i] = terms->one;
    for (int j = 0; j < sorter->facts.count; j++)
      if (sorter->facts.items[j].feature == summary->routes[i].moves)
        moves[i] = term_and(terms, moves[i], sorter->facts.items[j].rule);
    spacing_take_cell_rules(summary, summary->routes[i].moves->route, sorter->loose.items,
                            sorter->loose.count);
  }
  for (int i = 0; i < sorter->loose.count; i++) {
    LooseRule *rule = &sorter->loose.items[i];
    rule->is_taken = rule->is_taken || spacing_take_pair_rule(summary, rule->stmt, moves);
  }
}

static bool reads_only_ends(const Summary *summary, const LooseRule *rule) {
  TermList slots =
      rewrite_slots_of(summary->model->terms, term_all(summary->model->terms, rule->conjuncts));
  for (int i = 0; i < slots.count; i++) {
    const Feature *feature = features_of_slot(summary->view, slots.items[i]);
    if (!feature || !(feature->kind == FEATURE_MOVES ||
                      (feature->kind == FEATURE_TRACK && feature->key.number <= 0)))
      return false;
  }
  return rule->is_staged;
}

static void keep_as_rest(Sorter *sorter, const LooseRule *rule) {
  Summary *summary = sorter->summary;
  Stmt *rest = rule->stmt;
  summary->rest_needs_kernel |= !summary->has_spacings || !reads_only_ends(summary, rule);
  if (summary->unrolls && condition_is_plain(sorter->puzzle, rest))
    gauges_note_rule(sorter->stager, &summary->gauges, rest->value);
  PUSH(sorter->stager->arena, summary->rest, rest);
  summary->reading |= route_reading_of(sorter->stager->arena, sorter->puzzle->question, rest);
}

// NULL unless it is an int or a bool that is always defined, and reads only counts.
static Term *stage_figure(Sorter *sorter, const Node *node, bool *is_truth) {
  Stager *stager = sorter->stager;
  stager->depth = 0;
  stager_restart(stager);
  const Staged *value = stage_node(stager, node);
  Term *term = value ? staged_term(stager, value) : NULL;
  if (!term || stager->stuck || !term_is_true(stager_take_needs(stager, 0)))
    return NULL;
  *is_truth = staged_type(value) == VALUE_BOOL;
  return support_of(sorter->summary, term).only_counts ? term : NULL;
}

static void sort_objective(Sorter *sorter, const Stmt *objective) {
  Summary *summary = sorter->summary;
  int sign = objective->kind == STMT_MAXIMIZE ? -1 : 1;
  bool is_truth;
  Term *aim = stage_figure(sorter, node_kid(objective->value, 0), &is_truth);
  Support support = aim ? support_of(summary, aim) : (Support){0};
  GaugeForm form;
  if (aim) {
    summary->aim = term_times(summary->model->terms, aim, sign);
    summary->aim_count = support.only;
  } else if (gauge_form_of(sorter->stager, &summary->gauges, node_kid(objective->value, 0),
                           &form) &&
             form.gauge) {
    summary->aim_gauge = (GaugeForm){form.gauge, sign * form.slope, sign * form.offset};
  }
  if (!aim || support.any_stays || node_count(objective->value) > 1)
    summary->reading |=
        route_reading_of(summary->model->arena, sorter->puzzle->question, objective);
}

static void sort_count_by(Sorter *sorter, const Stmt *count_by) {
  Summary *summary = sorter->summary;
  Term *value = stage_figure(sorter, count_by->value, &summary->counts_by_truth);
  if (value && sorter->puzzle->routes.count == 1 &&
      support_of(summary, value).only == summary->routes[0].moves)
    summary->count_by = value;
}

static void file_feature(Summary *summary, const Feature *feature) {
  Arena *arena = summary->model->arena;
  RouteSummary *route = &summary->routes[feature->route->id];
  Term *fact = summary->facts[feature->id];
  PUSH(arena, route->features, feature);
  route->reads_crossings |= feature->kind == FEATURE_CROSSINGS;
  route->distinct_edges |= feature->kind == FEATURE_DISTINCT_EDGES && !term_is_true(fact);
  route->reads_places |= feature->kind >= FEATURE_STAYS && feature->kind != FEATURE_DISTINCT_EDGES;
  if (feature->kind != FEATURE_VISITS && feature->kind != FEATURE_USES)
    return;
  bool is_cell = feature->kind == FEATURE_VISITS;
  Values *lists[] = {is_cell ? &route->must_visit : &route->must_use,
                     is_cell ? &route->barred_cells : &route->barred_edges};
  for (int64_t value = 0; value < 2; value++)
    if (!summary_evaluate(summary, fact, feature, (int64_t[3]){value}))
      PUSH(arena, *lists[value], feature->key);
}

static void file_facts(Sorter *sorter) {
  Summary *summary = sorter->summary;
  Features features = summary->view->features;
  Terms *terms = summary->model->terms;
  summary->facts = NEW_ARRAY(terms->arena, Term *, features.count);
  for (int i = 0; i < features.count; i++)
    summary->facts[i] = terms->one;
  for (const Fact *fact = sorter->facts.items; fact < sorter->facts.items + sorter->facts.count;
       fact++)
    summary->facts[fact->feature->id] =
        term_and(terms, summary->facts[fact->feature->id], fact->rule);
  for (int i = 0; i < features.count; i++)
    file_feature(summary, features.items[i]);
}

// A model with the puzzle's arrangement, and none of its rules.
static Model *stage_unknowns(Puzzle *puzzle, FeatureView *view) {
  Question *question = arena_copy(puzzle->arena, puzzle->question, sizeof *question);
  Puzzle *bare = arena_copy(puzzle->arena, puzzle, sizeof *bare);
  question->of[STMT_REQUIRE] = (Stmts){0};
  bare->question = question;
  return stage_arrangement(bare, (StageOptions){.route_view = &view->view});
}

Summary *summary_new(Puzzle *puzzle, bool reads_spacings, bool unrolls) {
  const Question *question = puzzle->question;
  Summary *summary = NEW(puzzle->arena, Summary);
  summary->unrolls = unrolls;
  summary->view = features_view(puzzle->arena);
  summary->view->reads_places_by_cell = reads_spacings;
  summary->routes = NEW_ARRAY(puzzle->arena, RouteSummary, puzzle->routes.count);
  Model *model = summary->model = stage_unknowns(puzzle, summary->view);
  if (!model)
    return NULL;
  for (int i = 0; i < puzzle->routes.count; i++) {
    const RouteSpec *spec = puzzle->routes.items[i];
    RouteSummary *route = &summary->routes[spec->id];
    route->moves = features_get(model, spec, FEATURE_MOVES, UNDEFINED);
    route->steps = features_get(model, spec, FEATURE_STEPS, UNDEFINED);
    route->repeats = features_get(model, spec, FEATURE_REPEATS, UNDEFINED);
  }
  Sorter sorter = {.summary = summary, .puzzle = puzzle, .stager = stager_new(model)};
  for (int i = 0; i < question->of[STMT_REQUIRE].count; i++)
    sort_part(&sorter, question->of[STMT_REQUIRE].items[i],
              question->of[STMT_REQUIRE].items[i]->value);
  if (reads_spacings && unrolls && sorter.loose.count)
    take_spacings(&sorter);
  for (int i = 0; i < sorter.loose.count; i++)
    if (!sorter.loose.items[i].is_taken)
      keep_as_rest(&sorter, &sorter.loose.items[i]);
  if (question->objective)
    sort_objective(&sorter, question->objective);
  if (question->count_by)
    sort_count_by(&sorter, question->count_by);
  file_facts(&sorter);
  return budget_spent(puzzle->budget) ? NULL : summary;
}
