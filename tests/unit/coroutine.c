// Coroutines pause at any depth, and unwind when they are freed early.
#include "base/coroutine.h"
#include "tests/unit/unit.h"

typedef struct {
  Budget *budget;
  Coroutine *coroutine;
  int leaves, depth;
} Tree;

static void descend(Tree *tree) {
  if (tree->depth == 3) {
    tree->leaves++;
    coroutine_pause(tree->coroutine);
    return;
  }
  tree->depth++;
  for (int i = 0; i < 2 && !tree->budget->stop; i++)
    descend(tree);
  tree->depth--;
}

static void walk(void *tree) { descend(tree); }

TEST(coroutines_take_turns) {
  Tree trees[2] = {{.budget = arena->budget}, {.budget = arena->budget}};
  for (int i = 0; i < 2; i++)
    trees[i].coroutine = coroutine_new(arena->budget, walk, &trees[i]);
  for (int turn = 0; turn < 16; turn++) {
    assert_false(coroutine_resume(trees[turn % 2].coroutine));
    assert_int_equal(trees[turn % 2].leaves, turn / 2 + 1);
  }
  for (int i = 0; i < 2; i++) {
    assert_true(coroutine_resume(trees[i].coroutine));
    coroutine_free(trees[i].coroutine);
  }
}

TEST(a_paused_coroutine_unwinds_and_leaves_the_budget_running) {
  size_t bytes = arena->budget->used_bytes;
  Tree tree = {.budget = arena->budget};
  tree.coroutine = coroutine_new(arena->budget, walk, &tree);
  coroutine_resume(tree.coroutine);
  assert_int_equal(tree.depth, 3);
  coroutine_free(tree.coroutine);
  assert_int_equal(tree.depth, 0);
  assert_int_equal(tree.leaves, 1);
  assert_int_equal(arena->budget->stop, STOP_NONE);
  assert_int_equal(arena->budget->used_bytes, bytes);
}
