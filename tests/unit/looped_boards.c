// The looped form makes boards and lines as the evaluator does. A search takes them from the
// evaluator, so only this reaches its own.
#include "solve/search/import.h"
#include "tests/unit/unit.h"

typedef struct {
  const char *source;
  LibraryId maker; // of a board of hexagons from one side, or from `flat` of two; else 0
  LibraryId flat;
  int64_t sides[2];
} Sample;

typedef struct {
  Puzzle *puzzle;
  const Sample *sample;
  Env *env;
} Trial;

static void *obtain(void *context, size_t bytes) {
  return budget_alloc(((Trial *)context)->puzzle->budget, bytes);
}

static void discard(void *context, void *block, size_t bytes) {
  budget_free(((Trial *)context)->puzzle->budget, block, bytes);
}

static bool may_go_on(void *context) { return context != NULL; }

static void assert_same(const Trial *trial, int64_t word, Value value) {
  assert_int_equal(LIBRARY(trial->env, holds, true), value_defined(value));
  if (value_defined(value))
    assert_true(LIBRARY(trial->env, same, word, import_value(trial->env, trial->puzzle, value)));
}

static void make_board(const Trial *trial) {
  const Sample *sample = trial->sample;
  int64_t words[MOST_ARGUMENTS] = {sample->sides[0], sample->sides[1]};
  if (sample->flat)
    words[0] = import_call(trial->env, sample->flat, words);
  if (sample->maker)
    LIBRARY(trial->env, set_board, import_call(trial->env, sample->maker, words));
  else
    import_puzzle(trial->env, trial->puzzle, NULL);
}

static void compare_boards(void *context) {
  const Trial *trial = context;
  Env *env = trial->env;
  Eval *eval = trial->puzzle->eval;
  library_start(env, 0);
  make_board(trial);
  Value cells = trial->puzzle->board->cells;
  assert_same(trial, LIBRARY(env, all_cells, 0), cells);
  assert_same(trial, LIBRARY(env, all_lines, 0), eval_apply(eval, OP_LINES, NULL, 0));
  if (!trial->sample->maker)
    return;
  Value some = set_pair(eval->arena, items_get(cells, 0), items_get(cells, 1));
  int64_t word = import_value(env, trial->puzzle, some);
  for (int turn = -1; turn < 4; turn++)
    assert_same(trial, LIBRARY(env, all_turned, word, turn, false),
                eval_apply(eval, OP_ROTATE, (Value[]){some, value_int(turn)}, 2));
  assert_same(trial, LIBRARY(env, all_turned, word, 0, true),
              eval_apply(eval, OP_MIRROR, &some, 1));
  Value knight = eval_apply(eval, OP_LEAPER, (Value[]){value_int(1), value_int(2)}, 2);
  assert_same(
      trial,
      LIBRARY(env, targets, LIBRARY(env, every_way, 1, 2, false), LIBRARY(env, item, word, 0)),
      eval_apply(eval, OP_TARGETS, (Value[]){knight, items_get(some, 0)}, 2));
}

TEST(the_looped_form_has_the_same_boards_and_lines) {
  static const Sample samples[] = {
      {"hexagon(3)", LIB_hexagon_board, 0, {3}},
      {"triangle(4)", LIB_triangle_board, 0, {4}},
      {"triangle(5)", LIB_triangle_board, 0, {5}},
      {"hex(grid(4, 3))", LIB_hex_board, LIB_grid, {4, 3}},
      {"hex(torus(4, 4))", LIB_hex_board, LIB_torus, {4, 4}},
      {"hex(torus(2, 3))", LIB_hex_board, LIB_torus, {2, 3}},
      {"hex(cylinder(3, 4))", LIB_hex_board, LIB_cylinder, {3, 4}},
      {.source = "grid(4, 3) - {{a1, b1}} - {c2}"},
      {.source = "torus(4, 3) - {{a1, d1}} - {b2}"},
      {.source = "torus(2, 1)"},
      {.source = "grid(2, 3, 2)"},
      {.source = "cube(2) - {(0, 0, -1)}"},
      {.source = "graph([[5, 1, 3, 2], [2, 4, 6, 7, 8], [8, 9, 5, 8], [2, 3, 1, 5]]) - {6}"},
      {.source = "graph([[\"c\", \"a\", \"b\", \"c\"], [\"b\", \"d\", \"e\"]]) - {{\"d\", \"e\"}}"},
  };
  for (int i = 0; i < COUNT_OF(samples); i++) {
    Trial trial = {
        unit_puzzle(arena, text_format(arena, "board %s\nask a: count", samples[i].source)),
        &samples[i], NULL};
    LibraryHost host = {
        .context = &trial, .obtain = obtain, .discard = discard, .may_go_on = may_go_on};
    trial.env = library_open(&host);
    assert_null(library_try(trial.env, compare_boards));
    library_close(trial.env);
    puzzle_free(trial.puzzle);
  }
}
