#include "app/watchdog.h"

#include "tests/unit/unit.h"

static void note_stop(void *context, pz_stop stop) { *(_Atomic(pz_stop) *)context = stop; }

TEST(the_watchdog_gives_up_on_work_that_ignores_its_deadline) {
  _Atomic(pz_stop) stop = PZ_STOP_NONE, other_stop = PZ_STOP_NONE;
  pz_limits hurried = {0.01, SIZE_MAX, 1}, patient = {0, SIZE_MAX, 1};
  Watch watch = {.give_up = note_stop, .context = &stop};
  Watch other = {.give_up = note_stop, .context = &other_stop};
  Watchdog dog;
  watchdog_start(&dog);
  watchdog_watch(&dog, &watch, &hurried, NULL);
  watchdog_watch(&dog, &other, &patient, NULL);
  for (double end = budget_now() + 60; !stop && budget_now() < end;)
    continue;
  watchdog_end(&dog, &watch);
  watchdog_end(&dog, &other);
  watchdog_stop(&dog);
  assert_int_equal(stop, PZ_STOP_TIME);
  assert_int_equal(other_stop, PZ_STOP_NONE);
}
