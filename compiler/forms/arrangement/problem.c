#include "compiler/forms/arrangement/problem.h"

#include <string.h>

#include "base/activity.h"
#include "compiler/front/value/print.h"
#include "compiler/middle/model/codec.h"
#include "compiler/middle/term/structure.h"

// That an expression has a value. The planner has seen that it can be staged.
static void fix_value(Problem *problem, const Node *node, Value value) {
  Stager *stager = problem->book.stager;
  Term *defined;
  const Staged *staged = rulebook_stage(&problem->book, node, &defined);
  Term *same = staged ? staged_equal(stager, staged, staged_const(stager, value)) : NULL;
  if (!same || stager->stuck)
    budget_stop(problem->model->puzzle->budget, STOP_TOO_LARGE,
                "the question is too large to unroll");
  else
    rulebook_add(&problem->book, term_and(stager->terms, defined, same));
}

Problem *problem_stage(const Arrangement *arrangement, Focus focus) {
  Budget *budget = arrangement->puzzle->budget;
  const Question *question = arrangement->puzzle->question;
  Problem *problem = NEW(arrangement->puzzle->arena, Problem);
  *problem = (Problem){.arrangement = arrangement, .focus = focus};
  Rulebook *book = &problem->book;
  Activity before = activity_begin(budget, UNROLLING, (Span){0});
  bool is_open = rulebook_open(book, arrangement->puzzle, arrangement->view);
  budget->activity = before;
  if (!is_open)
    return NULL;
  problem->model = book->model;
  book->stager->omits_implied = arrangement->omits_implied;
  rulebook_add_declarations(book);
  if (value_defined(arrangement->origin))
    rulebook_add(book, arrangement_starts_at_origin(arrangement, book->model));
  for (int i = 0; i < question->of[STMT_REQUIRE].count; i++)
    stage_instances(book->stager, question->of[STMT_REQUIRE].items[i], &book->rules);
  for (int i = 0; i < focus.fixed; i++)
    fix_value(problem, node_kid(question->objective->value, i), items_get(focus.score, i));
  if (value_defined(focus.value))
    fix_value(problem, question->count_by->value, focus.value);
  return budget_spent(budget) ? NULL : problem;
}

Term *problem_stage_aim(Problem *problem, int aim) {
  const Stmt *objective = problem->model->puzzle->question->objective;
  Stager *stager = problem->book.stager;
  Term *defined;
  const Staged *value = rulebook_stage(&problem->book, node_kid(objective->value, aim), &defined);
  Term *term = value ? staged_term(stager, value) : NULL;
  if (!term || stager->stuck)
    return NULL;
  return term_times(stager->terms, term, objective->kind == STMT_MAXIMIZE ? -1 : 1);
}

static bool require_value(Problem *problem, const Node *node) {
  Term *defined;
  rulebook_stage(&problem->book, node, &defined);
  if (problem->book.stager->stuck || term_has_structure(problem->model->terms, defined))
    return false;
  rulebook_add(&problem->book, defined);
  return true;
}

bool problem_stage_definedness(Problem *problem) {
  const Question *question = problem->model->puzzle->question;
  bool is_known = !question->answer || require_value(problem, question->answer->value);
  is_known &= !question->count_by || require_value(problem, question->count_by->value);
  for (int i = 0; question->objective && i < node_count(question->objective->value); i++)
    is_known &= require_value(problem, node_kid(question->objective->value, i));
  return is_known;
}

// What no kernel can hold goes to the evaluator, with the whole of its statement.
static bool add_filter(Problem *problem, const StagedRule *rule, Term *part) {
  Model *model = problem->model;
  if (!term_has_structure(model->terms, part)) {
    PUSH(model->arena, problem->filters, part);
    return true;
  }
  for (int i = 0; i < model->sites.count; i++)
    if (model->sites.items[i].stmt == rule->stmt)
      return true;
  const char *why = problem->grounder->stuck ? problem->grounder->stuck : "part of it has no shape";
  if (rule->stmt)
    PUSH(model->arena, problem->filters, stage_by_evaluator(problem->book.stager, rule->stmt, why));
  return rule->stmt;
}

static void begin_clauses(Problem *problem, const StagedRule *rule) {
  activity_begin(problem->model->puzzle->budget, "writing clauses",
                 rule->stmt ? rule->stmt->span : (Span){0});
}

static bool ground_rules(Problem *problem) {
  StagedRules rules = problem->book.rules;
  for (int i = 0; i < rules.count; i++) {
    begin_clauses(problem, &rules.items[i]);
    grounder_survey(problem->grounder, rules.items[i].term);
  }
  for (int i = 0; i < rules.count && !problem->model->puzzle->budget->stop; i++) {
    begin_clauses(problem, &rules.items[i]);
    TermList parts = term_conjuncts(problem->model->terms, rules.items[i].term);
    for (int j = 0; j < parts.count; j++)
      if ((parts.items[j]->calls || !grounder_require(problem->grounder, parts.items[j])) &&
          !add_filter(problem, &rules.items[i], parts.items[j]))
        return false;
  }
  return true;
}

bool problem_ground(Problem *problem) {
  Model *model = problem->model;
  Grounder *grounder = problem->grounder = grounder_new(model);
  if (!grounder)
    return false;
  grounder->lists_exceptions = problem->arrangement->lists_exceptions;
  grounder->omits_implied = problem->book.stager->omits_implied;
  grounder->bounds_components = problem->arrangement->bounds_components;
  grounder->keeps_structures = problem->keeps_structures;
  problem->formula = grounder->formula;
  problem->meanings = grounder->meanings.items;
  Activity before = problem->model->puzzle->budget->activity;
  bool is_ground = ground_rules(problem);
  problem->model->puzzle->budget->activity = before;
  if (!is_ground)
    return false;
  problem->order = problem_order(problem);
  model_pack(model);
  problem->state = NEW_ARRAY(model->arena, uint64_t, model->words + 1);
  problem->sifted = NEW_ARRAY(model->arena, uint64_t, 2 * model->words);
  return !budget_spent(problem->model->puzzle->budget);
}

uint64_t *problem_state(Problem *problem, const int *inputs, int count) {
  const Model *model = problem->model;
  memset(problem->state, 0, sizeof(uint64_t) * (size_t)model->words);
  for (int i = 0; i < count; i++) {
    Meaning meaning = problem->meanings[inputs[i]];
    const Slot *slot = &model->slots.items[meaning.slot];
    problem->state[slot->word] |= (uint64_t)meaning.weight << slot->shift;
  }
  return problem->state;
}

World problem_world(Problem *problem, const int *inputs, int count) {
  return codec_decode(problem->model, problem_state(problem, inputs, count));
}

void problem_name_slots(Problem *problem) {
  Model *model = problem->model;
  const Puzzle *puzzle = model->puzzle;
  for (int i = 0; i < puzzle->unknowns.count; i++)
    model->slots.items[model->unknown_slots[i]].name =
        text_format(model->arena, "%s", puzzle_unknown_name(puzzle, i));
  for (int i = 0; i < model->layout.spots.count; i++) {
    const Spot *spot = model->layout.spots.items[i];
    Text name = {.arena = model->arena};
    text_add(&name, "%s on", spot->kind->name);
    for (int64_t j = 0; j < items_count(spot->cells); j++)
      text_add(&name, " %s",
               print_string(model->arena, items_get(spot->cells, j), board_style(puzzle->board)));
    model->slots.items[spot->slot].name = text_string(&name);
  }
}
