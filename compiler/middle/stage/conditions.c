#include "compiler/middle/stage/conditions.h"

#include "base/activity.h"
#include "compiler/front/value/picture.h"

static Term *call_site(Stager *stager, Site site) {
  Model *model = stager->model;

  int last_slot = model->slots.count - 1;
  while (last_slot > 0 && !(model->slots.items[last_slot].reads & site.stmt->reads))
    last_slot--;
  PUSH(model->arena, model->sites, site);
  return term_call(stager->terms, model->sites.count - 1, last_slot, stage_guard_since(stager, 0));
}

// Leaves just this part to the evaluator, if its loop variables are known. Else stays stuck.
static void call_part(Stager *stager, const Stmt *stmt, const Node *part) {
  Site site = {.why = stager->stuck};
  for (int i = 0; i < node_count(stmt->clauses); i++) {
    const Symbol *variable = node_kid(stmt->clauses, i)->symbol;
    if (variable && !staged_is_const(stager->bindings[variable->id].value))
      return;
    if (variable)
      PUSH(stager->arena, site.locals,
           (Variable){variable, stager->bindings[variable->id].value->value});
  }
  site.stmt = arena_copy(
      stager->arena,
      &(Stmt){.kind = stmt->kind, .span = stmt->span, .value = (Node *)part, .reads = stmt->reads},
      sizeof(Stmt));
  stager->stuck = NULL;
  stager_need(stager, call_site(stager, site));
}

static void match_picture(Stager *stager, const Staged *staged) {
  if (!staged_is_const(staged)) {
    stager_stuck(stager, "its picture is not constant");
    return;
  }
  const Picture *picture = staged->value.picture;
  for (int i = 0; i < picture_area(picture) && !stager->stuck; i++) {
    const Kind *wanted = text_equal(picture->symbols[i], "?")
                             ? &KIND_WALL
                             : puzzle_kind_of_symbol(stager->puzzle, picture->symbols[i]);
    const Staged *cell = staged_const(stager, picture_point(picture, i));
    if (wanted == &KIND_WALL ||
        (wanted == &KIND_EMPTY && !board_has(stager->puzzle->board, cell->value)))
      continue;
    const Staged *place[] = {cell, staged_const(stager, value_int(wanted ? wanted->layer : 0))};
    const Staged *found = wanted ? stage_apply(stager, OP_AT, place, 2) : NULL;
    stager_need(stager, found
                            ? staged_equal(stager, found, staged_const(stager, value_piece(wanted)))
                            : stager->terms->zero);
  }
}

// A condition fails alike when it is false and when it is undefined, so both go to the needs.
static void stage_part(Stager *stager, const Stmt *stmt, const Node *part) {
  if (part->op == OP_AND) {
    for (int i = 0; i < 2 && !stager->stuck; i++)
      stage_part(stager, stmt, node_kid(part, i));
    return;
  }
  int needs = stager->needs.count;
  const Staged *value = stage_node(stager, part);
  if (value && staged_type(value) == VALUE_PICTURE)
    match_picture(stager, value);
  else if (value)
    stager_need(stager, staged_term(stager, value));
  if (stager->stuck) {
    stager->needs.count = needs;
    call_part(stager, stmt, part);
  }
}

static void stage_instance(Stager *stager, void *context) {
  const Stmt *stmt = context;
  stage_part(stager, stmt, stmt->value);
}

static void unroll(Stager *stager, const Stmt *stmt, void (*visit)(Stager *, void *),
                   void *context) {
  Budget *budget = stager->puzzle->budget;
  Activity before = activity_begin(budget, UNROLLING, stmt->span);
  stage_each_at_least_once(stager, stmt->clauses, 0, visit, context);
  budget->activity = before;
}

static Term *stage_condition(Stager *stager, Stmt *stmt) {
  if (stager->leaves_conditions && !(stmt->reads & READS_MEASURES))
    return stage_by_evaluator(stager, stmt, "that was asked for");
  int sites = stager->model->sites.count;
  stager_restart(stager);
  unroll(stager, stmt, stage_instance, stmt);
  if (stager_spend(stager, 1))
    return stager_take_needs(stager, 0);
  stager->model->sites.count = sites;
  return call_site(stager, (Site){.stmt = stmt, .why = stager->stuck});
}

typedef struct {
  const Stmt *stmt;
  StagedRules *rules;
} Gathering;

static void gather_instance(Stager *stager, void *context) {
  const Gathering *gathering = context;
  const Stmt *stmt = gathering->stmt;
  stage_part(stager, stmt, stmt->value);
  StagedRule rule = {.term = stager_take_needs(stager, 0), .stmt = stmt};
  if (term_is_true(rule.term))
    return;
  for (int i = 0; i < node_count(stmt->clauses); i++) {
    const Symbol *variable = node_kid(stmt->clauses, i)->symbol;
    if (variable && staged_is_const(stager->bindings[variable->id].value))
      PUSH(stager->arena, rule.variables,
           (Variable){variable, stager->bindings[variable->id].value->value});
  }
  PUSH(stager->arena, *gathering->rules, rule);
}

void stage_instances(Stager *stager, const Stmt *stmt, StagedRules *rules) {
  int sites = stager->model->sites.count, first = rules->count;
  stager_restart(stager);
  unroll(stager, stmt, gather_instance, &(Gathering){stmt, rules});
  Term *rest = stager_take_needs(stager, 0);
  if (!stager_spend(stager, 1)) {
    stager->model->sites.count = sites;
    rules->count = first;
    rest = stage_by_evaluator(stager, stmt, stager->stuck);
  }
  if (!term_is_true(rest))
    PUSH(stager->arena, *rules, (StagedRule){.term = rest, .stmt = stmt});
}

Term *stage_by_evaluator(Stager *stager, const Stmt *stmt, const char *why) {
  stager_restart(stager);
  return call_site(stager, (Site){.stmt = stmt, .why = why});
}

Term *stage_conditions(Stager *stager, StmtKind kind, unsigned skipped) {
  Stmts all = stager->puzzle->question->of[kind];
  TermList each = {0};
  for (int i = 0; i < all.count; i++)
    if (!(all.items[i]->reads & skipped))
      PUSH(stager->arena, each, stage_condition(stager, all.items[i]));
  return term_all(stager->terms, each);
}

void stage_aims(Stager *stager) {
  const Stmt *objective = stager->puzzle->question->objective;
  for (int i = 0; objective && i < node_count(objective->value); i++) {
    stager_restart(stager);
    Activity before = activity_begin(stager->puzzle->budget, UNROLLING, objective->span);
    const Staged *value = stage_node(stager, node_kid(objective->value, i));
    stager->puzzle->budget->activity = before;
    Term *whole = value ? term_times(stager->terms, staged_term(stager, value),
                                     objective->kind == STMT_MAXIMIZE ? -1 : 1)
                        : NULL;
    Term *defined = stager_take_needs(stager, 0);
    Aim aim = {.whole = stager->stuck ? NULL : whole,
               .may_fail = stager->stuck || !term_is_true(defined)};
    aim.is_linear =
        !aim.whole ? !(objective->reads & READS_MEASURES) : defined->last_slot < FIRST_LENGTH_SLOT;
    PUSH(stager->arena, stager->model->aims, aim);
  }
}
