// What a budget is being spent on, so that a limit can name the phase and the rule.
#ifndef PZ_ACTIVITY_H
#define PZ_ACTIVITY_H

#include "base/source.h"

#define SETTING_UP "setting up the puzzle"
#define UNROLLING "unrolling"
#define SEARCHING "searching"

// `phase` is a constant such as "compiling", and `place` may be empty. Returns what was under way,
// for the caller to put back in `budget->activity`.
static inline Activity activity_begin(Budget *budget, const char *phase, Span place) {
  Activity before = budget->activity;
  budget->activity = (Activity){phase, place.source, place.start};
  return before;
}

// The budget's reason to stop, with the activity if it is a limit of time or memory; NULL if it has
// none.
const char *activity_stop_reason(Arena *arena, const Budget *budget);

#endif
