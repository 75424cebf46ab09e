// What a heap does when an allocation fails. No system gives half of all addresses.
#include <stdint.h>

#include "base/coroutine.h"
#include "base/exceptions.h"
#include "tests/unit/unit.h"

typedef struct {
  Heap heap;
  Budget budget;
  Coroutine *coroutine;
  int released, reached;
} Rig;

static void count_release(void *held) { (*(Rig **)held)->released++; }

static void take_too_much(void *context) {
  Rig *rig = context;
  Arena arena = {.budget = &rig->budget};
  *(Rig **)heap_hold(&rig->heap, sizeof(Rig *), count_release) = rig;
  arena_alloc(&arena, 100);
  assert_non_null(budget_alloc(&rig->budget, 5 << 20));
  arena_alloc(&arena, SIZE_MAX / 2);
  rig->reached++;
}

static void pause_then_fail(void *context) {
  coroutine_pause(((Rig *)context)->coroutine);
  take_too_much(context);
}

static void resume(void *context) {
  coroutine_resume(((Rig *)context)->coroutine);
  ((Rig *)context)->reached++;
}

static void resume_then_fail(void *context) {
  resume(context);
  take_too_much(context);
}

static void throw_as_cadical_does(void *context) {
  (void)context;
  exceptions_throw();
}

static Rig *rig_new(Arena *arena) {
  Rig *rig = NEW(arena, Rig);
  rig->budget = budget_start(0, SIZE_MAX);
  rig->budget.heap = &rig->heap;
  return rig;
}

TEST(a_failed_allocation_returns_to_the_guard_and_closing_releases_all) {
  Rig *rig = rig_new(arena);
  assert_false(heap_guard(&rig->heap, take_too_much, rig));
  assert_int_equal(rig->reached + rig->released, 0);
  assert_non_null(rig->heap.blocks);
  heap_close(&rig->heap);
  assert_int_equal(rig->released, 1);
  assert_true(!rig->heap.blocks && !rig->heap.holders && !rig->heap.catcher);
}

TEST(a_failed_allocation_in_a_coroutine_is_raised_in_its_resumer) {
  Rig *rig = rig_new(arena);
  rig->coroutine = coroutine_new(&rig->budget, pause_then_fail, rig);
  assert_true(heap_guard(&rig->heap, resume, rig));
  assert_false(heap_guard(&rig->heap, resume, rig));
  assert_int_equal(rig->reached, 1);
  heap_close(&rig->heap);
  assert_int_equal(rig->released, 1);
}

TEST(a_failed_allocation_does_not_jump_into_a_paused_coroutine) {
  Rig *rig = rig_new(arena);
  rig->coroutine = coroutine_new(&rig->budget, pause_then_fail, rig);
  assert_false(heap_guard(&rig->heap, resume_then_fail, rig));
  assert_int_equal(rig->reached, 1);
  heap_close(&rig->heap);
}

TEST(a_failed_allocation_in_a_cxx_library_returns_to_the_guard) {
  Rig *rig = rig_new(arena);
  assert_false(heap_guard(&rig->heap, throw_as_cadical_does, rig));
  assert_true(rig->heap.has_thrown);
}
