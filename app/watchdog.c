#include "app/watchdog.h"

#include <signal.h>
#include <time.h>

enum { TICK_NANOSECONDS = 5000000, LEAST_SLACK = 24 << 20 };

// Winding up takes time too, and the more the longer the work has run.
static const double LEAST_GRACE = 0.25, SHARE_OF_GRACE = 0.1, GRACE_AFTER_INTERRUPT = 5;

static size_t watched_bytes(void) {
#ifdef __SANITIZE_ADDRESS__
  return 0; // most of it would be the sanitizer's
#else
  return resident_bytes();
#endif
}

static double processor_seconds(void) {
  struct timespec used;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
  return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

// Grace runs out only while the process works, not while it is stopped, or waits for a processor
// or for someone to read its output.
static pz_stop why_too_late(Watch *watch) {
  double now = clock_seconds();
  bool is_overdue = watch->deadline > 0 && now > watch->deadline;
  if (!is_overdue && !(watch->interrupted && *watch->interrupted))
    return PZ_STOP_NONE;
  if (watch->late_since == 0) {
    watch->late_since = now;
    watch->work_when_late = processor_seconds();
  }
  double grace = watch->patience + (is_overdue ? watch->grace : GRACE_AFTER_INTERRUPT);
  if (now - watch->late_since < grace || processor_seconds() - watch->work_when_late < grace)
    return PZ_STOP_NONE;
  return is_overdue ? PZ_STOP_TIME : PZ_STOP_CANCELLED;
}

static bool is_too_large(const Watchdog *dog) {
  double allowed = 0;
  for (const Watch *watch = dog->watches; watch; watch = watch->next)
    allowed += (double)watch->max_bytes;
  allowed += allowed / 10 > LEAST_SLACK ? allowed / 10 : LEAST_SLACK;
  return (double)watched_bytes() > (double)dog->idle_bytes + allowed;
}

static void inspect(Watchdog *dog) {
  bool is_full = dog->watches && is_too_large(dog);
  for (Watch **link = &dog->watches; *link;) {
    Watch *watch = *link;
    pz_stop stop = is_full ? PZ_STOP_MEMORY : why_too_late(watch);
    if (stop) {
      *link = watch->next;
      watch->give_up(watch->context, stop);
    } else {
      link = &watch->next;
    }
  }
}

static void *keep_watch(void *context) {
  Watchdog *dog = context;
  pthread_mutex_lock(&dog->lock);
  while (dog->is_running) {
    inspect(dog);
    dog->knows_idle_bytes = false;
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    until.tv_nsec += TICK_NANOSECONDS;
    until.tv_sec += until.tv_nsec / 1000000000;
    until.tv_nsec %= 1000000000;
    pthread_cond_clockwait(&dog->wake, &dog->lock, CLOCK_MONOTONIC, &until);
  }
  pthread_mutex_unlock(&dog->lock);
  return NULL;
}

// Signals are left to the threads that expect them.
void watchdog_start(Watchdog *dog) {
  *dog = (Watchdog){
      .lock = PTHREAD_MUTEX_INITIALIZER, .wake = PTHREAD_COND_INITIALIZER, .is_running = true};
  sigset_t all, usual;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &usual);
  if (pthread_create(&dog->thread, NULL, keep_watch, dog) != 0)
    dog->is_running = false;
  pthread_sigmask(SIG_SETMASK, &usual, NULL);
}

void watchdog_stop(Watchdog *dog) {
  pthread_mutex_lock(&dog->lock);
  bool was_running = dog->is_running;
  dog->is_running = false;
  pthread_cond_signal(&dog->wake);
  pthread_mutex_unlock(&dog->lock);
  if (was_running)
    pthread_join(dog->thread, NULL);
}

void watchdog_watch(Watchdog *dog, Watch *watch, const pz_limits *limits,
                    const atomic_bool *interrupted) {
  watch->deadline = limits->seconds > 0 ? clock_seconds() + limits->seconds : 0;
  watch->grace = LEAST_GRACE + SHARE_OF_GRACE * limits->seconds;
  watch->max_bytes = limits->bytes;
  watch->interrupted = interrupted;
  watch->late_since = 0;
  pthread_mutex_lock(&dog->lock);
  if (!dog->watches && !dog->knows_idle_bytes)
    dog->idle_bytes = watched_bytes();
  dog->knows_idle_bytes = true;
  watch->next = dog->watches;
  dog->watches = watch;
  pthread_mutex_unlock(&dog->lock);
}

void watchdog_end(Watchdog *dog, Watch *watch) {
  pthread_mutex_lock(&dog->lock);
  Watch **link = &dog->watches;
  while (*link && *link != watch)
    link = &(*link)->next;
  if (*link)
    *link = watch->next;
  pthread_mutex_unlock(&dog->lock);
}
