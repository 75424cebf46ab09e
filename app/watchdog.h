// The last resort that keeps a limit.
//
// Work stops itself when its budget is spent, and then reports what it has. But one step, such as a
// sort or a call into a library, can run far past the limit, and libraries take memory that no
// budget sees. A thread therefore watches the clock and the size of the process, and gives up on
// behalf of work that has not stopped. Thread-safe.
#ifndef PZ_WATCHDOG_H
#define PZ_WATCHDOG_H

#include <pthread.h>
#include <stdatomic.h>

#include "app/system.h"

// Runs on the watchdog's thread while the work goes on, so it may read only what the work does not
// change, and should end the process with _exit(). If it returns, that watch is over.
typedef void GiveUp(void *context, pz_stop stop);

// The caller fills in the first three.
typedef struct Watch {
  GiveUp *give_up;
  void *context;
  double patience; // seconds beyond the usual, where giving up would cost much else
  double deadline, grace;
  size_t max_bytes;
  const atomic_bool *interrupted;
  double late_since, work_when_late; // by the clock, and in processor time
  struct Watch *next;
} Watch;

typedef struct {
  pthread_t thread;
  pthread_mutex_t lock;
  pthread_cond_t wake;
  bool is_running;
  size_t idle_bytes;     // the size of the process when nothing was watched
  bool knows_idle_bytes; // until the next tick: to ask for each small job would take a tenth of it
  Watch *watches;
} Watchdog;

// If the system has no thread to spare, nothing is watched.
void watchdog_start(Watchdog *dog);
void watchdog_stop(Watchdog *dog);

// The watch must stay where it is until it is ended. `interrupted` may be NULL.
void watchdog_watch(Watchdog *dog, Watch *watch, const pz_limits *limits,
                    const atomic_bool *interrupted);
void watchdog_end(Watchdog *dog, Watch *watch);

#endif
