// The progress line of a long run, on standard error.
//
// A thread of its own draws it, so the time and memory move even while an engine is silent. Every
// function may be called from any thread, and does nothing with a NULL meter.
#ifndef PZ_METER_H
#define PZ_METER_H

#include "app/system.h"

typedef struct Meter Meter;

// NULL unless standard error is a terminal.
Meter *meter_new(void);
void meter_free(Meter *meter);

// In a forked process, which lacks its thread.
void meter_restart(Meter *meter);

// The line is drawn only between these two, and only once the work has taken a while.
void meter_begin(Meter *meter);
void meter_end(Meter *meter);

void meter_update(Meter *meter, const pz_progress *progress);

// Shows a better answer on a line of its own, if the run is long enough to be watched.
void meter_announce(Meter *meter, const char *score, const char *answer);

// Clears the line and keeps it clear, while something else is printed.
void meter_hold(Meter *meter);
void meter_release(Meter *meter);

#endif
