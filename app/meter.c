#include "app/meter.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

enum { TICK_NANOSECONDS = 200000000, BILLION = 1000000000, USUAL_COLUMNS = 80 };

static const double QUIET_SECONDS = 0.5;

struct Meter {
  pthread_t thread;
  pthread_mutex_t lock;
  pthread_cond_t closing;
  bool has_thread, is_closing, is_running, is_drawn;
  double began, phase_began, updated;
  char phase[48], detail[80], best[40];
  uint64_t work, work_before; // in all, and before this phase
  double share;
};

static size_t line_room(void) {
  struct winsize size = {0};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
  return (size.ws_col ? size.ws_col : USUAL_COLUMNS) - 1U;
}

static void add_time(FILE *text, double seconds) {
  long whole = (long)seconds;
  if (whole >= 3600)
    fprintf(text, "%ld:%02ld:%02ld", whole / 3600, whole / 60 % 60, whole % 60);
  else
    fprintf(text, "%ld:%02ld", whole / 60, whole % 60);
}

static void add_amount(FILE *text, double amount, const char *unit) {
  const char *prefix = " kMGT";
  for (; amount >= 999.5 && prefix[1]; prefix++)
    amount /= 1000;
  fprintf(text, " | %.3g %.*s%s", amount, *prefix != ' ', prefix, unit);
}

static void clear_line(Meter *meter) {
  if (meter->is_drawn)
    fputs("\033[K", stderr);
  meter->is_drawn = false;
}

// The cursor is left at the start of the line, where a message simply takes its place.
static void draw_line(Meter *meter) {
  char line[512] = "";
  FILE *text = fmemopen(line, sizeof line, "w");
  if (!text)
    return;
  double seconds = meter->updated - meter->phase_began;
  add_time(text, clock_seconds() - meter->began);
  fprintf(text, " %s%s%s", meter->phase, *meter->detail ? ", " : "", meter->detail);
  if (*meter->best)
    fprintf(text, " | best %s", meter->best);
  if (meter->work > meter->work_before && seconds > 0)
    add_amount(text, (double)(meter->work - meter->work_before) / seconds, "/s");
  add_amount(text, (double)resident_bytes(), "B");
  if (meter->share > 0 && meter->share < 1 && seconds > 1 && seconds / meter->share < BILLION) {
    fprintf(text, " | %d%%, about ", (int)(100 * meter->share));
    add_time(text, seconds * (1 - meter->share) / meter->share);
    fprintf(text, " left");
  }
  fclose(text);
  fprintf(stderr, "%.*s\033[K\r", (int)line_room(), line);
  meter->is_drawn = true;
}

static bool is_watched(const Meter *meter) {
  return meter->is_running && clock_seconds() - meter->began > QUIET_SECONDS;
}

static void *tick(void *context) {
  Meter *meter = context;
  pthread_mutex_lock(&meter->lock);
  while (!meter->is_closing) {
    if (is_watched(meter))
      draw_line(meter);
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += (until.tv_nsec + TICK_NANOSECONDS) / BILLION;
    until.tv_nsec = (until.tv_nsec + TICK_NANOSECONDS) % BILLION;
    pthread_cond_timedwait(&meter->closing, &meter->lock, &until);
  }
  pthread_mutex_unlock(&meter->lock);
  return NULL;
}

void meter_restart(Meter *meter) {
  if (!meter)
    return;
  *meter = (Meter){.lock = PTHREAD_MUTEX_INITIALIZER, .closing = PTHREAD_COND_INITIALIZER};
  meter->has_thread = pthread_create(&meter->thread, NULL, tick, meter) == 0;
}

Meter *meter_new(void) {
  const char *terminal = getenv("TERM");
  if (!isatty(STDERR_FILENO) || (terminal && is_same(terminal, "dumb")))
    return NULL;
  Meter *meter = calloc(1, sizeof *meter);
  if (!meter)
    return NULL;
  meter_restart(meter);
  if (meter->has_thread)
    return meter;
  free(meter);
  return NULL;
}

void meter_hold(Meter *meter) {
  if (!meter)
    return;
  pthread_mutex_lock(&meter->lock);
  clear_line(meter);
}

void meter_release(Meter *meter) {
  if (meter)
    pthread_mutex_unlock(&meter->lock);
}

void meter_free(Meter *meter) {
  if (!meter)
    return;
  meter_hold(meter);
  meter->is_closing = true;
  pthread_cond_signal(&meter->closing);
  meter_release(meter);
  if (meter->has_thread)
    pthread_join(meter->thread, NULL);
  pthread_cond_destroy(&meter->closing);
  pthread_mutex_destroy(&meter->lock);
  free(meter);
}

void meter_begin(Meter *meter) {
  if (!meter)
    return;
  meter_hold(meter);
  meter->is_running = true;
  meter->began = meter->phase_began = meter->updated = clock_seconds();
  snprintf(meter->phase, sizeof meter->phase, "working");
  *meter->detail = *meter->best = '\0';
  meter->work = meter->work_before = 0;
  meter->share = 0;
  meter_release(meter);
}

void meter_end(Meter *meter) {
  meter_hold(meter);
  if (meter)
    meter->is_running = false;
  meter_release(meter);
}

// A phase began when the one before was last heard of.
void meter_update(Meter *meter, const pz_progress *progress) {
  if (!meter)
    return;
  pthread_mutex_lock(&meter->lock);
  const char *phase = progress->phase ? progress->phase : "searching";
  if (strncmp(phase, meter->phase, sizeof meter->phase - 1) != 0 || progress->work < meter->work ||
      progress->share < meter->share) {
    meter->phase_began = meter->updated;
    meter->work_before = progress->work < meter->work ? 0 : meter->work;
  }
  snprintf(meter->phase, sizeof meter->phase, "%s", phase);
  snprintf(meter->detail, sizeof meter->detail, "%s", progress->detail ? progress->detail : "");
  meter->work = progress->work;
  meter->share = progress->share;
  meter->updated = clock_seconds();
  pthread_mutex_unlock(&meter->lock);
}

void meter_announce(Meter *meter, const char *score, const char *answer) {
  if (!meter)
    return;
  meter_hold(meter);
  snprintf(meter->best, sizeof meter->best, "%s", score);
  if (is_watched(meter))
    fprintf(stderr, "Found %s after %.1f s%s%s\n", score, clock_seconds() - meter->began,
            answer ? ": " : "", answer ? answer : "");
  meter_release(meter);
}
