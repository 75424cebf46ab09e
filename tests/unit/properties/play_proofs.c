// What the certificates of plays take for granted of sets of positions is true of real ones.
#include <string.h>

#include "compiler/meaning/puzzle/moves.h"
#include "proof/plays/approx.h"
#include "proof/plays/cases.h"
#include "proof/write/plays/plays.h"
#include "tests/differential/generate.h"
#include "tests/unit/unit.h"

enum { PUZZLES = 300, LONGEST_WALK = 12, MOST_WORK = 100000, MOST_POSITIONS = 300 };

// A random play, which need not stop at a goal.
typedef struct {
  const char *source;
  Puzzle *puzzle;
  Box box;
  uint64_t dice;
  LIST(World) worlds;
  bool has_move[LONGEST_WALK + 1], has_goal[LONGEST_WALK + 1]; // a case for it has been seen
} Sample;

static void walk_at_random(Sample *sample, Arena *arena) {
  Puzzle *puzzle = sample->puzzle;
  World world = puzzle->sample;
  for (int i = 0; i <= LONGEST_WALK; i++) {
    PUSH(arena, sample->worlds, world);
    Moves moves = moves_legal(puzzle, &world);
    if (moves.count == 0)
      return;
    world = moves.items[unit_random(&sample->dice, (uint64_t)moves.count)].after;
  }
}

// Returns the sum of what the check returns.
static int for_each_sample(const Arena *arena, int (*check)(Sample *sample)) {
  int sum = 0;
  for (uint64_t seed = 1; seed <= PUZZLES; seed++) {
    Arena own = {.budget = arena->budget};
    Sample sample = {generate_puzzle(&own, seed, "play", 0), .dice = seed};
    sample.puzzle = unit_try_puzzle(&own, sample.source);
    if (sample.puzzle && sample.puzzle->question->is_play && !sample.puzzle->start_varies &&
        box_begin(&sample.box, sample.puzzle, &own)) {
      walk_at_random(&sample, &own);
      sum += check(&sample);
    }
    if (sample.puzzle)
      puzzle_free(sample.puzzle);
    budget_clear_stop(arena->budget);
    arena_free(&own);
  }
  return sum;
}

static bool holds_value(Approx approx, Value value) {
  return !value_defined(value) ||
         (approx.form != APPROX_VOID &&
          (!value_defined(approx.low) || value_compare(approx.low, value) <= 0) &&
          (!value_defined(approx.high) || value_compare(value, approx.high) <= 0));
}

// Returns whether the approximation says anything.
static bool test_statement(Sample *sample, Approximator *walk, const Stmt *stmt) {
  bool is_condition =
      stmt->kind == STMT_GOAL || stmt->kind == STMT_ALWAYS || stmt->kind == STMT_REQUIRE;
  const Node *node = stmt == sample->puzzle->question->objective  ? node_kid(stmt->value, 0)
                     : stmt == sample->puzzle->question->count_by ? stmt->value
                                                                  : NULL;
  if (!is_condition && !node)
    return false;
  Approx approx = node ? approx_node(walk, node) : approx_condition(walk, stmt);
  Flow flow = node ? FLOW_FAULT : condition_test(sample->puzzle, stmt);
  Value value = node                 ? eval_node(walk->eval, node)
                : flow == FLOW_FAULT ? UNDEFINED
                                     : value_bool(flow == FLOW_ON);
  if (!holds_value(approx, value))
    fail_msg("'%s' in\n%s", span_text(walk->eval->arena, stmt->span), sample->source);
  return value_defined(approx.low);
}

static int test_approximations(Sample *sample) {
  Box *box = &sample->box;
  int claims = 0;
  for (int i = 0; i < sample->worlds.count; i++) {
    World *world = &sample->worlds.items[i], earlier = *world;
    for (int fact = 1; fact < box->slot_of.count; fact++)
      if (fact != box_fact_in(box, box->slot_of.items[fact], world) &&
          unit_random(&sample->dice, 2 + 3 * (uint64_t)(i % 4)))
        box_exclude(box, fact);
    Approximator walk = approximator_new(sample->puzzle, box->arena);
    walk.box = box;
    walk.world = &earlier;
    walk.work_left = MOST_WORK;
    for (int j = 0; j < MEASURES; j++) {
      walk.steps[j] = (int64_t)unit_random(&sample->dice, 3);
      earlier.measures[j] -= earlier.measures[j] >= walk.steps[j] ? walk.steps[j] : 0;
    }
    eval_set_world(walk.eval, world);
    for (int j = 0; j < sample->puzzle->question->all.count; j++)
      claims += test_statement(sample, &walk, sample->puzzle->question->all.items[j]);
    box_undo(box, 0);
  }
  return claims;
}

TEST(an_approximation_holds_the_value_in_each_position_of_its_box) {
  assert_in_range(for_each_sample(arena, test_approximations), 1000, INT32_MAX);
}

static bool is_in_box(const Box *box, const World *world) {
  for (int slot = 0; slot < box->slots.count; slot++)
    if (box->is_out[box_fact_in(box, slot, world)])
      return false;
  return true;
}

static void add_addends(int *counts, Addends addends) {
  for (int i = 0; i < addends.count; i++)
    counts[addends.items[i].fact] += addends.items[i].times;
}

// A spread begins by taking away the old fact that it is for.
static bool explains(const Box *box, const PlayCase *one, const World *before, const World *after) {
  int *counts = NEW_ARRAY(box->puzzle->eval->arena, int, box->slot_of.count);
  add_addends(counts, one->base);
  for (int i = 0; i < one->spreads.count; i++) {
    int fact = one->spreads.items[i].items[0].fact;
    if (one->spreads.items[i].items[0].times > 0) // its slot is only read, so it cannot be told
      return true;
    if (fact == box_fact_in(box, box->slot_of.items[fact], before))
      add_addends(counts, one->spreads.items[i]);
  }
  for (int slot = 0; slot < box->slots.count; slot++) {
    counts[box_fact_in(box, slot, before)]++;
    counts[box_fact_in(box, slot, after)]--;
  }
  for (int fact = 1; fact < box->slot_of.count; fact++)
    if (counts[fact])
      return false;
  return true;
}

static bool see_case(void *context, const PlayCase *one) {
  Sample *sample = context;
  for (int i = 0; i < sample->worlds.count; i++) {
    const World *world = &sample->worlds.items[i];
    if (one->kind == CASE_GOAL)
      sample->has_goal[i] |= is_in_box(&sample->box, world);
    else if (one->kind == CASE_MOVE && i + 1 < sample->worlds.count && !sample->has_move[i])
      sample->has_move[i] =
          is_in_box(&sample->box, world) && explains(&sample->box, one, world, world + 1);
  }
  return true;
}

static int test_cases(Sample *sample) {
  const char *problem;
  if (sample->puzzle->question->of[STMT_AUTO].count ||
      !cases_each(&sample->box, MOST_WORK, see_case, sample, &problem))
    return 0;
  for (int i = 0; i < sample->worlds.count; i++)
    if ((i + 1 < sample->worlds.count && !sample->has_move[i]) ||
        (!sample->has_goal[i] &&
         conditions_hold(sample->puzzle, STMT_GOAL, &sample->worlds.items[i], NULL)))
      fail_msg("position %d is in no case of\n%s", i, sample->source);
  return 1;
}

TEST(each_move_and_goal_of_a_play_is_in_some_case) {
  assert_in_range(for_each_sample(arena, test_cases), 100, PUZZLES);
}

// So the differential test, which checks each against brute force, meets them all.
TEST(random_plays_get_each_form_of_certificate) {
  static const char *const FORMS[] = {"\norder ", "\nsum ", "\nstep 0\n", "\nstep 1\n"};
  int counts[COUNT_OF(FORMS)] = {0};
  for (uint64_t seed = 1; seed <= PUZZLES; seed++) {
    Arena own = {.budget = arena->budget};
    Puzzle *puzzle = unit_try_puzzle(&own, generate_puzzle(&own, seed, "play", 0));
    Text body = {.arena = &own};
    if (puzzle && puzzle->question->is_play && !plays_write_invariant(puzzle, MOST_WORK, &body))
      plays_write_closed_set(puzzle, UNDEFINED, MOST_POSITIONS, &body);
    for (int i = 0; i < COUNT_OF(FORMS); i++)
      counts[i] += strstr(text_string(&body), FORMS[i]) != NULL;
    if (puzzle)
      puzzle_free(puzzle);
    budget_clear_stop(arena->budget);
    arena_free(&own);
  }
  for (int i = 0; i < COUNT_OF(FORMS); i++)
    assert_in_range(counts[i], 1, PUZZLES);
}
