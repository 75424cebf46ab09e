// Unit tests, on cmocka. A test joins the program by being written, in any file of this folder:
//
//   TEST(a_range_knows_its_items) { assert_int_equal(items_count(list_range(arena, 3, 5)), 5); }
//
// Each has an `arena` of its own, with a budget in `arena->budget` that must be repaid in full.
#ifndef PZ_UNIT_H
#define PZ_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "solve/solve.h"

typedef struct {
  const char *name;
  void (*run)(Arena *arena);
} TestCase;

// The linker gathers the pointers in one section, so there is no list to keep.
#define TEST(name)                                                                                 \
  static void name(Arena *arena);                                                                  \
  static const TestCase test_##name = {#name, name};                                               \
  __attribute__((used, section("unit_tests"))) static const TestCase *const entry_##name =         \
      &test_##name;                                                                                \
  static void name(__attribute__((unused)) Arena *arena)

// The first question of a source, elaborated. The test fails if it has an error. The caller ends
// with puzzle_free().
Puzzle *unit_puzzle(Arena *arena, const char *source);

// The same, but NULL if it has an error, and silent.
Puzzle *unit_try_puzzle(Arena *arena, const char *source);

// Solves the first question, interpreted unless `options` says otherwise; it may be NULL.
Result unit_solve(Arena *arena, const char *source, const SolveOptions *options);

// What reading and elaborating a source prints; empty if it is sound.
const char *unit_messages(Arena *arena, const char *source);

// A constant expression's value as pz would write it, or "undefined: " and the reason. `context`
// holds any statements that it needs.
const char *unit_evaluate(Arena *arena, const char *context, const char *expression);

// A seeded number below `limit`.
uint64_t unit_random(uint64_t *state, uint64_t limit);

#endif
