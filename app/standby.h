// Lets a run outlive a job that the watchdog gives up on.
//
// A step that cannot be stopped ends only with its process. So between jobs, now and then, the
// process forks a copy of itself that sleeps. When a job is given up, that standby wakes, repeats
// the few quick jobs since the fork with its output turned off, takes the job as unknown, and goes
// on. It has all that the run had gathered, such as pictures and scores, and none of the job's
// memory.
//
// The first process then replaces itself with one that only passes on signals, and waits for the
// run's exit status.
#ifndef PZ_STANDBY_H
#define PZ_STANDBY_H

#include "app/session.h"

enum { LONGEST_REASON = 2048 };

// How far the instances that run on threads have come. It changes only with standard output locked.
typedef struct {
  int printed, begun;
  pz_status status; // of those printed
} PoolState;

// What a standby is told.
typedef struct {
  uint64_t job; // counted from 1; 0 if it ran on a thread, and then only `pool` applies
  Printed printed;
  double began;
  char reason[LONGEST_REASON];
  PoolState pool;
} Handover;

// Start it as all zeros.
struct Standby {
  int first, process; // the run's first process, and the standby or 0
  int pipe;
  double due;
  uint64_t jobs; // so far; 0 while they run on threads
  PoolState pool;
  Handover told; // while jobs are repeated; else its job is 0
  int out, err;  // where the output goes, while it is turned off
  bool is_quiet;
};

// Call these between jobs, with no other thread at work. They may return again in a standby that
// has taken over. The first then gives NULL until it comes to the job that was given up, and the
// second false.
const Handover *standby_begin_job(Session *session);
bool standby_begin_pool(Session *session);

// Turns the output on again, if it is off.
void standby_speak(Standby *standby);
void standby_end_job(Standby *standby);

static inline bool standby_is_repeating(const Standby *standby) {
  return standby && standby->told.job;
}

// From the watchdog's thread, with standard output locked and flushed. Returns only if there is no
// standby.
void standby_hand_over(Standby *standby, Printed printed, double began, const char *reason);

void standby_dismiss(Standby *standby);

// If these are the arguments with which the first process has replaced itself, does not return.
void standby_wait_if_asked(int argc, char **argv);

#endif
