#include "design/answers/oracle.h"

#include <stdlib.h>
#include <string.h>

#include "compiler/front/value/print.h"
#include "compiler/meaning/check/entries.h"
#include "compiler/meaning/puzzle/routes.h"
#include "compiler/middle/stage/routes/edges.h"
#include "compiler/middle/term/structure.h"
#include "design/answers/effort.h"

static bool is_varied(const Oracle *oracle, const Stmt *stmt) {
  return stmt && stmt->depends & oracle->varied;
}

static void add_conjuncts(Arena *arena, Terms *terms, Term *rule, TermList *list) {
  TermList parts = term_conjuncts(terms, rule);
  for (int i = 0; i < parts.count; i++)
    PUSH(arena, *list, parts.items[i]);
}

// Only the terms outlast the puzzle.
static TermList stage_varied(Oracle *oracle, Puzzle *puzzle) {
  Model *model = arena_copy(puzzle->arena, oracle->problem->model, sizeof *model);
  model->puzzle = puzzle;
  model->arena = puzzle->arena;
  model->sites.capacity = model->sites.count;
  Stager *stager = stager_new(model);
  stager->keeps_structure = true;
  StagedRules rules = {0};
  Stmts requires = puzzle->question->of[STMT_REQUIRE];
  for (int i = 0; i < requires.count; i++)
    if (is_varied(oracle, requires.items[i]))
      stage_instances(stager, requires.items[i], &rules);
  TermList conjuncts = {0};
  for (int i = 0; i < rules.count; i++)
    add_conjuncts(puzzle->arena, model->terms, rules.items[i].term, &conjuncts);
  return conjuncts;
}

static void stamp_all(Terms *terms, TermList list) {
  terms->stamp++;
  for (int i = 0; i < list.count; i++)
    list.items[i]->stamp = terms->stamp;
}

static TermList keep_shared(Terms *terms, TermList own, TermList others) {
  stamp_all(terms, others);
  int kept = 0;
  for (int i = 0; i < own.count; i++)
    if (own.items[i]->stamp == terms->stamp && !term_is_false(own.items[i]) && !own.items[i]->calls)
      own.items[kept++] = own.items[i];
  own.count = kept;
  return own;
}

static void choose_required(Oracle *oracle, Puzzle *unlike) {
  Terms *terms = oracle->problem->model->terms;
  StagedRules rules = oracle->problem->book.rules;
  TermList others = unlike ? stage_varied(oracle, unlike) : (TermList){0};
  for (StagedRule *rule = rules.items; rule < rules.items + rules.count; rule++) {
    TermList parts = {0};
    if (!is_varied(oracle, rule->stmt))
      continue;
    add_conjuncts(&oracle->arena, terms, rule->term, &parts);
    if (unlike)
      rule->term = term_all(terms, keep_shared(terms, parts, others));
    if (!term_is_true(rule->term))
      add_conjuncts(&oracle->arena, terms, rule->term, &oracle->required);
  }
}

static Value first_point(Value value) {
  for (int64_t i = 0; value_has_items(value) && i < items_count(value) && i < 4; i++)
    if (value_defined(first_point(items_get(value, i))))
      return first_point(items_get(value, i));
  return value.kind == VALUE_POINT ? value : UNDEFINED;
}

static uint64_t mix(Arena *arena, uint64_t hash, Value value) {
  const char *key = print_key(arena, value);
  return (hash + hash_bytes(key, strlen(key))) * 0x9e3779b97f4a7c15;
}

static void describe_edges(const EdgeView *view, int routes, OracleInput *by_slot) {
  for (const RouteEdges *route = view->routes; route < view->routes + routes; route++) {
    const Terrain *terrain = route->terrain;
    for (int arc = 0; arc < terrain->graph.arc_count; arc++) {
      int tail = terrain->graph.arcs[arc].tail;
      const Term *slots[] = {route->uses[arc], route->visits[tail]};
      for (int i = 0; i < 2 && !term_is_const(slots[i]); i++) {
        by_slot[slots[i]->value].group = 2 * stmt_name(terrain->spec->stmt)->symbol->id + i;
        by_slot[slots[i]->value].at = items_get(terrain->cells, tail);
      }
    }
  }
}

static OracleInput *describe_slots(Oracle *oracle) {
  Arena *arena = &oracle->arena;
  const Model *model = oracle->problem->model;
  const Puzzle *puzzle = model->puzzle;
  OracleInput *slots = NEW_ARRAY(arena, OracleInput, model->slots.count);
  for (int i = 0; i < model->slots.count; i++)
    slots[i] = (OracleInput){mix(arena, 0, value_text(model->slots.items[i].name)), .group = -1};
  for (int i = 0; i < puzzle->unknowns.count; i++) {
    const Unknown *unknown = &puzzle->unknowns.items[i];
    OracleInput *slot = &slots[model->unknown_slots[i]];
    *slot = (OracleInput){mix(arena, slot->key, unknown->key), first_point(unknown->key),
                          2 * unknown->symbol->id};
  }
  for (int i = 0; i < model->layout.spots.count; i++) {
    const Spot *spot = model->layout.spots.items[i];
    uint64_t key = mix(arena, mix(arena, 0, value_text(spot->kind->name)), spot->cells);
    slots[spot->slot] = (OracleInput){key, first_point(spot->cells), 2 * spot->kind->family};
  }
  if (model->route_view)
    describe_edges((const EdgeView *)model->route_view, puzzle->routes.count, slots);
  return slots;
}

static void describe_inputs(Oracle *oracle) {
  const Problem *problem = oracle->problem;
  const Puzzle *puzzle = problem->model->puzzle;
  const OracleInput *slots = describe_slots(oracle);
  oracle->inputs = NEW_ARRAY(&oracle->arena, OracleInput, problem->formula->inputs + 1);
  oracle->holds = NEW_ARRAY(&oracle->arena, bool, problem->formula->inputs + 1);
  for (int input = 1; input <= problem->formula->inputs; input++) {
    Meaning meaning = problem->meanings[input];
    Value value = meaning.slot < puzzle->unknowns.count
                      ? items_get(puzzle->unknowns.items[meaning.slot].domain, meaning.weight)
                      : value_int(meaning.weight);
    oracle->inputs[input] = slots[meaning.slot];
    oracle->inputs[input].key = mix(&oracle->arena, slots[meaning.slot].key, value);
  }
}

// The formula does not say how a ride lines up round the ends of its route.
static bool needs_checks(const Oracle *oracle) {
  const Puzzle *puzzle = oracle->puzzle;
  bool needs = oracle->problem->filters.count || puzzle->question->answer;
  for (int i = 0; i < puzzle->routes.count; i++)
    needs |=
        movement_rides(puzzle->routes.items[i]->movement) && !puzzle->routes.items[i]->is_cycle;
  return needs;
}

bool oracle_stage(Oracle *oracle, OracleOrder order) {
  *oracle = (Oracle){
      .arena.budget = order.puzzle->budget, .grounded = *order.puzzle, .varied = order.varied};
  Puzzle *puzzle = oracle->puzzle = &oracle->grounded;
  puzzle->arena = &oracle->arena;
  if (puzzle->question->is_play || (puzzle->board && !board_is_finite(puzzle->board)))
    return false;
  oracle->arrangement = (Arrangement){puzzle, puzzle->routes.count ? edge_view_new(puzzle) : NULL,
                                      .bounds_components = true, .lists_exceptions = true};
  if (puzzle->routes.count && !oracle->arrangement.view)
    return false;
  Focus focus = {order.score,
                 .fixed = value_defined(order.score) ? (int)items_count(order.score) : 0};
  if (!(oracle->problem = problem_stage(&oracle->arrangement, focus)))
    return false;
  choose_required(oracle, order.unlike);
  return true;
}

bool oracle_open(Oracle *oracle, OracleOrder order) {
  if (!oracle_stage(oracle, order))
    return false;
  oracle->problem->keeps_structures = true;
  if (!problem_ground(oracle->problem))
    return false;
  describe_inputs(oracle);
  oracle->classes = classes_new(oracle->puzzle);
  oracle->checks = !order.unlike && needs_checks(oracle);
  sat_open_learner(&oracle->sat, oracle->problem->formula);
  return !order.puzzle->budget->stop;
}

bool oracle_open_question(Oracle *oracle, Puzzle *puzzle, SolveOptions options) {
  const Question *question = puzzle->question;
  Value best = question->objective && !question->is_play
                   ? effort_solve(puzzle, WANT_ONE, options, &(Effort){0}).optimum
                   : UNDEFINED;
  *oracle = (Oracle){0};
  bool is_open = (value_defined(best) || !question->objective) &&
                 oracle_open(oracle, (OracleOrder){puzzle, .score = best});
  oracle->checks = true;
  return effort_recover(puzzle->budget) && is_open;
}

void oracle_close(Oracle *oracle) {
  sat_close(&oracle->sat);
  arena_free(&oracle->arena);
}

// All that the solver was given when it was opened, and cannot be given later.
static int count_fixtures(const Formula *formula) {
  int count = formula->constraints.count + formula->networks.count + formula->regions.count;
  for (int i = 0; i < formula->regions.count; i++)
    count += formula->regions.items[i].joint_count;
  return count;
}

// A line of runs or a bound on a component propagates well only where it is required.
static bool add_switch(Oracle *oracle, Term *rule) {
  const Problem *problem = oracle->problem;
  int fixtures = count_fixtures(problem->formula);
  Lit lit;
  if (rule->calls ||
      (!problem->formula->regions.count && term_has_structure(problem->model->terms, rule)) ||
      !grounder_literal(problem->grounder, rule, &lit))
    return false;
  PUSH(&oracle->arena, oracle->switches, lit);
  oracle->is_spoilt |= count_fixtures(problem->formula) > fixtures;
  return !oracle->is_spoilt;
}

// Returns false if the puzzle lacks a required rule.
static bool find_added(Oracle *oracle, Puzzle *puzzle, Puzzle *unlike, TermList *added) {
  Terms *terms = oracle->problem->model->terms;
  TermList rules = stage_varied(oracle, puzzle);
  if (unlike)
    rules = keep_shared(terms, rules, stage_varied(oracle, unlike));
  stamp_all(terms, rules);
  for (int i = 0; i < oracle->required.count; i++)
    if (oracle->required.items[i]->stamp != terms->stamp || oracle->required.items[i]->calls)
      return false;
  stamp_all(terms, oracle->required);
  for (int i = 0; i < rules.count; i++)
    if (rules.items[i]->stamp != terms->stamp) {
      rules.items[i]->stamp = terms->stamp;
      PUSH(puzzle->arena, *added, rules.items[i]);
    }
  return true;
}

int oracle_count_added(Oracle *oracle, Puzzle *puzzle) {
  TermList added = {0};
  return find_added(oracle, puzzle, NULL, &added) ? added.count : -1;
}

bool oracle_switch(Oracle *oracle, Puzzle *puzzle, Puzzle *unlike) {
  TermList added = {0};
  if (!find_added(oracle, puzzle, unlike, &added))
    return false;
  oracle->switches.count = 0;
  for (int i = 0; i < added.count; i++)
    if (!add_switch(oracle, added.items[i]))
      return false;
  oracle->classes.puzzle = oracle->puzzle = puzzle;
  oracle->checks = !unlike && needs_checks(oracle);
  if (oracle->sat.scope)
    sat_begin_scope(&oracle->sat);
  return !puzzle->budget->stop;
}

World oracle_world(Oracle *oracle) {
  Ints inputs = {0};
  for (int input = 1; input <= oracle->problem->formula->inputs; input++)
    if (oracle->holds[input])
      PUSH(oracle->grounded.eval->arena, inputs, input);
  return problem_world(oracle->problem, inputs.items, inputs.count);
}

const char *oracle_text(Oracle *oracle, Arena *arena) {
  EvalMark mark = eval_mark(oracle->grounded.eval);
  World world = oracle_world(oracle);
  Text text = {.arena = arena};
  entries_write(&oracle->grounded, &world, &text);
  eval_release(oracle->grounded.eval, mark);
  return text_string(&text);
}

static bool is_accepted(Oracle *oracle) {
  Puzzle *puzzle = oracle->puzzle;
  EvalMark own = eval_mark(puzzle->eval), grounded = eval_mark(oracle->grounded.eval);
  World world = problem_world(oracle->problem, oracle->sat.model.items, oracle->sat.model.count);
  bool is_sound = true;
  for (int i = 0, step; i < puzzle->routes.count; i++)
    is_sound &= !routes_test(puzzle, &world.routes[i], &step).reason;
  is_sound = is_sound && value_defined(routes_accept(puzzle, &world, NULL));
  eval_release(puzzle->eval, own);
  eval_release(oracle->grounded.eval, grounded);
  return is_sound;
}

static void refuse_model(Oracle *oracle) {
  Sat *sat = &oracle->sat;
  ArenaMark mark = arena_mark(&oracle->arena);
  Lits clause = {0};
  for (int input = 1; input <= sat->formula->inputs; input++)
    PUSH(&oracle->arena, clause, lit_of(input) | sat_holds(sat, input));
  if (!sat->scope)
    sat_begin_scope(sat);
  sat_add_clause(sat, clause);
  arena_release(&oracle->arena, mark);
}

SatResult oracle_solve(Oracle *oracle, Lits assumed, uint64_t work) {
  enum { WORK_OF_A_CHECK = 100000 };
  Sat *sat = &oracle->sat;
  oracle->assumed.count = 0;
  for (int i = 0; i < oracle->switches.count + assumed.count; i++)
    PUSH(&oracle->arena, oracle->assumed,
         i < oracle->switches.count ? oracle->switches.items[i]
                                    : assumed.items[i - oracle->switches.count]);
  for (uint64_t limit = sat->work + work; sat->work < limit; sat->work += WORK_OF_A_CHECK) {
    SatResult result = sat_solve(sat, oracle->assumed, limit - sat->work);
    if (result != SAT_FOUND)
      return sat->budget->stop ? SAT_PAUSED : result;
    if (oracle->checks && !is_accepted(oracle)) {
      refuse_model(oracle);
      continue;
    }
    for (int input = 1; input <= sat->formula->inputs; input++)
      oracle->holds[input] = sat_holds(sat, input);
    return SAT_FOUND;
  }
  return SAT_PAUSED;
}

void oracle_prefer(Oracle *oracle, Lit lit) {
  learner_backtrack(oracle->sat.learner, 0);
  oracle->sat.learner->variables[lit_variable(lit)].phase = !lit_is_negative(lit);
}

void oracle_prefer_all(Oracle *oracle, Choices choices) {
  for (int input = 1; choices.count && input <= oracle->problem->formula->inputs; input++)
    oracle_prefer(oracle, lit_of(input) | !choices_have(choices, oracle->inputs[input].key));
}

static int compare_keys(const void *a, const void *b) {
  uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
  return (x > y) - (x < y);
}

Choices oracle_choices(const Oracle *oracle, Arena *arena) {
  Choices choices = {0};
  for (int input = 1; input <= oracle->problem->formula->inputs; input++)
    if (oracle->holds[input])
      PUSH(arena, choices, oracle->inputs[input].key);
  if (choices.count)
    qsort(choices.items, (size_t)choices.count, sizeof(uint64_t), compare_keys);
  return choices;
}

Choices choices_copy(Arena *arena, Choices choices) {
  size_t bytes = sizeof *choices.items * (size_t)choices.count;
  return choices.count
             ? (Choices){arena_copy(arena, choices.items, bytes), choices.count, choices.count}
             : choices;
}

bool choices_have(Choices choices, uint64_t key) {
  return choices.count &&
         bsearch(&key, choices.items, (size_t)choices.count, sizeof key, compare_keys);
}
