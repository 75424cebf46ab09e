#include "host/watchdog.h"

#include "tests/unit/unit.h"

static void note_reason(void *context, const char *reason) {
  *(_Atomic(const char *) *)context = reason;
}

TEST(the_watchdog_gives_up_on_work_that_ignores_its_deadline) {
  _Atomic(const char *) reason = NULL, other_reason = NULL;
  Budget hurried = budget_start(0.01, SIZE_MAX), patient = budget_start(0, SIZE_MAX);
  Watch watch = {.give_up = note_reason, .context = &reason};
  Watch other = {.give_up = note_reason, .context = &other_reason};
  Watchdog dog;
  watchdog_start(&dog);
  watchdog_watch(&dog, &watch, &hurried);
  watchdog_watch(&dog, &other, &patient);
  for (double end = budget_now() + 60; !reason && budget_now() < end;)
    continue;
  watchdog_end(&dog, &watch);
  watchdog_end(&dog, &other);
  watchdog_stop(&dog);
  assert_ptr_equal(reason, BUDGET_OUT_OF_TIME);
  assert_null(other_reason);
}
