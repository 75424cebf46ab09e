#include "proof/plays/prospects.h"

#include "compiler/meaning/puzzle/conditions.h"
#include "compiler/meaning/puzzle/encodings.h"

enum { WORK_OF_A_TEST = 1 << 18, MOST_CHOICES = 20000000 };

Prospects prospects_new(Puzzle *puzzle, Arena *arena, Value optimum) {
  return (Prospects){approximator_new(puzzle, arena), optimum};
}

static void look_at(Approximator *walk, const World *world, const int64_t *steps) {
  eval_set_world(walk->eval, world);
  walk->world = world;
  walk->knows_position = steps;
  walk->work_left = WORK_OF_A_TEST;
  for (int i = 0; i < MEASURES; i++)
    walk->steps[i] = steps ? steps[i] : 1;
}

// A bound that equals the optimum's leaves the decision to the next objective.
static bool may_be_better(Prospects *prospects) {
  const Stmt *objective = prospects->walk.puzzle->question->objective;
  for (int i = 0; i < node_count(objective->value); i++) {
    Approx value = approx_node(&prospects->walk, node_kid(objective->value, i));
    Value bound = objective->kind == STMT_MINIMIZE ? value.low : value.high;
    if (!value_defined(bound))
      return value.form != APPROX_VOID;
    int order =
        conditions_compare_scores(prospects->walk.puzzle, bound, items_get(prospects->optimum, i));
    if (order)
      return order < 0;
  }
  return false;
}

// A rule about the `find` values alone is worth testing only while they are chosen.
static bool may_go_on(Prospects *prospects, const World *world, bool is_choosing) {
  Approximator *walk = &prospects->walk;
  Stmts rules = walk->puzzle->question->of[STMT_REQUIRE];
  ArenaMark mark = arena_mark(walk->eval->arena);
  look_at(walk, world, NULL);
  bool may = !value_defined(prospects->optimum) || may_be_better(prospects);
  for (int i = 0; may && i < rules.count; i++)
    if (rules.items[i]->reads & READS_MEASURES ||
        (is_choosing && !(rules.items[i]->reads & READS_POSITION)))
      may = !approx_fails(approx_condition(walk, rules.items[i]));
  arena_release(walk->eval->arena, mark);
  return may;
}

bool prospects_under_way(Prospects *prospects, const World *world) {
  return may_go_on(prospects, world, false);
}

static bool may_hold(Approximator *walk, const Stmt *rule, unsigned inexact) {
  if (rule->reads & inexact)
    return !approx_fails(approx_condition(walk, rule));
  Flow flow = condition_test(walk->puzzle, rule);
  if (flow == FLOW_FAULT)
    eval_heed_fault(walk->eval);
  return flow == FLOW_ON;
}

bool prospects_at_goal(Prospects *prospects, const World *world, const int64_t *steps) {
  Puzzle *puzzle = prospects->walk.puzzle;
  const Question *question = puzzle->question;
  unsigned inexact = 0;
  for (int i = 0; i < MEASURES; i++)
    inexact |= steps[i] ? (unsigned)READS_MOVES << i : 0;
  look_at(&prospects->walk, world, steps);
  for (int i = 0; i < question->of[STMT_REQUIRE].count; i++)
    if (!may_hold(&prospects->walk, question->of[STMT_REQUIRE].items[i], inexact))
      return false;
  const Stmt *readers[] = {question->answer, question->count_by};
  for (int i = 0; i < COUNT_OF(readers); i++)
    if (readers[i] && !(readers[i]->reads & inexact) &&
        !value_defined(conditions_value(puzzle, readers[i], world)))
      return false;
  if (question->objective && question->objective->reads & inexact)
    return !value_defined(prospects->optimum) || may_be_better(prospects);
  Value score = conditions_score(puzzle, world);
  return value_defined(score) && (!value_defined(prospects->optimum) ||
                                  conditions_compare_scores(puzzle, score, prospects->optimum) < 0);
}

static bool visit_start(Prospects *prospects, World world, PositionVisitor *visit, void *context) {
  Puzzle *puzzle = prospects->walk.puzzle;
  EvalMark mark = eval_mark(puzzle->eval);
  world.values = arena_copy(puzzle->eval->arena, world.values,
                            BYTES_OF(puzzle->unknowns.count, sizeof(Value)));
  bool is_start = puzzle_start(puzzle, &world);
  if (!is_start)
    eval_heed_fault(puzzle->eval);
  bool goes_on =
      !is_start || !conditions_hold(puzzle, STMT_ALWAYS, &world, NULL) || visit(context, &world);
  eval_release(puzzle->eval, mark);
  return goes_on;
}

// Gives the unknown the value at `place`. Now and then it asks whether any from there on will do.
static bool choose(Prospects *prospects, World *world, int unknown, int64_t place) {
  Approximator *walk = &prospects->walk;
  Value domain = walk->puzzle->unknowns.items[unknown].domain;
  world->values[unknown] = UNDEFINED;
  if (place == items_count(domain))
    return false;
  walk->choosing = unknown;
  walk->least = items_get(domain, place);
  bool may = place < 2 || place & (place - 1) || may_go_on(prospects, world, true);
  world->values[unknown] = may ? walk->least : UNDEFINED;
  walk->least = UNDEFINED;
  return may;
}

bool prospects_each_start(Prospects *prospects, PositionVisitor *visit, void *context) {
  Puzzle *puzzle = prospects->walk.puzzle;
  Arena *arena = puzzle->eval->arena;
  World world = {.values = NEW_ARRAY(arena, Value, puzzle->unknowns.count)};
  Ints finds = {0};
  for (int i = 0; i < puzzle->unknowns.count; i++)
    if (puzzle->unknowns.items[i].symbol->kind == SYMBOL_FIND)
      PUSH(arena, finds, i);
  int64_t *next = NEW_ARRAY(arena, int64_t, finds.count), choices = 0;
  bool goes_on = true;
  for (int depth = may_go_on(prospects, &world, true) ? 0 : -1;
       depth >= 0 && goes_on && !puzzle->budget->stop && eval_may_step(puzzle->eval);) {
    if (depth == finds.count) {
      goes_on = visit_start(prospects, world, visit, context);
      depth--;
    } else if (!choose(prospects, &world, finds.items[depth], next[depth]++)) {
      next[depth--] = 0;
    } else if (++choices > MOST_CHOICES) {
      budget_stop(puzzle->budget, STOP_TOO_LARGE, "the 'find' values have too many choices");
    } else {
      depth += encoding_may_go_on(puzzle, world.values, finds.items[depth]) &&
               may_go_on(prospects, &world, true);
    }
  }
  return goes_on && !puzzle->budget->stop;
}
