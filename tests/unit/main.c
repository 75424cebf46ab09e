// Runs the unit tests: all, or those whose name matches a pattern such as '*knight*'.
#include <stdlib.h>

#include "tests/unit/unit.h"

extern const TestCase *const FIRST_TEST[] __asm__("__start_unit_tests");
extern const TestCase *const END_OF_TESTS[] __asm__("__stop_unit_tests");

static void run_case(void **state) {
  const TestCase *test = *state;
  Budget budget = budget_start(0, (size_t)1 << 30);
  Arena arena = {.budget = &budget};
  test->run(&arena);
  arena_free(&arena);
  assert_int_equal(budget.used_bytes, 0);
}

int main(int count, char **words) {
  size_t total = ((uintptr_t)END_OF_TESTS - (uintptr_t)FIRST_TEST) / sizeof(TestCase *);
  struct CMUnitTest *tests = calloc(total, sizeof *tests);
  if (!tests)
    return EXIT_FAILURE;
  for (size_t i = 0; i < total; i++)
    tests[i] = (struct CMUnitTest){
        .name = FIRST_TEST[i]->name, .test_func = run_case, .initial_state = (void *)FIRST_TEST[i]};
  if (count > 1)
    cmocka_set_test_filter(words[1]);
  int failures = _cmocka_run_group_tests("pz", tests, total, NULL, NULL);
  free(tests);
  return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
