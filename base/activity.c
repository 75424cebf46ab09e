#include "base/activity.h"

#include "base/diag.h"

// The watchdog may have read the activity while it was changing.
const char *activity_stop_reason(Arena *arena, const Budget *budget) {
  const char *reason = budget->stop_reason;
  Activity activity = budget->stopped_in;
  if ((budget->stop != STOP_TIME && budget->stop != STOP_MEMORY) || !activity.phase)
    return reason;
  const Source *source = activity.source;
  if (!source || source->is_prelude || activity.offset > source->length)
    return text_format(arena, "%s while %s", reason, activity.phase);
  return text_format(arena, "%s while %s, in the rule at %s", reason, activity.phase,
                     diag_place(arena, (Span){source, activity.offset, activity.offset}));
}
