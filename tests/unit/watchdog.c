#include "host/watchdog.h"

#include "tests/unit/unit.h"

static void note_stop(void *context, Stop stop) { *(_Atomic(Stop) *)context = stop; }

TEST(the_watchdog_gives_up_on_work_that_ignores_its_deadline) {
  _Atomic(Stop) stop = STOP_NONE, other_stop = STOP_NONE;
  Budget hurried = budget_start(0.01, SIZE_MAX), patient = budget_start(0, SIZE_MAX);
  Watch watch = {.give_up = note_stop, .context = &stop};
  Watch other = {.give_up = note_stop, .context = &other_stop};
  Watchdog dog;
  watchdog_start(&dog);
  watchdog_watch(&dog, &watch, &hurried);
  watchdog_watch(&dog, &other, &patient);
  for (double end = budget_now() + 60; !stop && budget_now() < end;)
    continue;
  watchdog_end(&dog, &watch);
  watchdog_end(&dog, &other);
  watchdog_stop(&dog);
  assert_int_equal(stop, STOP_TIME);
  assert_int_equal(other_stop, STOP_NONE);
}
