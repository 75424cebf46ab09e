// The one reading of the time, which a written solver does without.
#include <time.h>

#include "base/budget.h"

double budget_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
