// Takes the answers of a search for routes or an arrangement: the best, and each class once.
#ifndef PZ_PARTS_COLLECTOR_H
#define PZ_PARTS_COLLECTOR_H

#include "base/keys.h"
#include "standalone/parts/answers.h"
#include "standalone/parts/counts.h"
#include "standalone/parts/memory.h"
#if USES(CYCLES_READ_IN_ORDER)
#include "standalone/parts/courses.h"
#endif

typedef struct {
  Keys classes;
  uint64_t taken;
  bool has_improved; // with the last answer
} Collector;

#if USES(CYCLES_READ_IN_ORDER)
static inline List begun_at(Env *env, List cycle, Word place) {
  return joined(env, slice(env, cycle, range(env, place, size(cycle) - 1)),
                slice(env, cycle, range(env, 1, place)));
}

typedef struct {
  List score, tracks;
  Trail *trails;
} Reading;

// A cycle has its best value over its first stops. Of those that are as good, the earliest is kept.
static inline void try_first_stops(Env *env, Route route, Reading *best) {
  if (route == env->trails.count) {
    List tracks = new_list(env, true);
    for (Route other = 0; other < route; other++)
      push(env, tracks, track_of(env, other));
    env->stamp++;
    List score = score_of(env, true);
    int order = !score ? 1 : best->score ? SENSE * compare(score, best->score, true) : -1;
    if (order < 0 || (order == 0 && compare(tracks, best->tracks, true) < 0)) {
      *best = (Reading){.score = score, .tracks = tracks, .trails = best->trails};
      memcpy(best->trails, env->trails.item, sizeof(Trail) * (size_t)route);
    }
    return;
  }
  Trail own = env->trails.item[route];
  try_first_stops(env, route + 1, best);
  for (Word i = 1, stop = 1; is_cycle(course_of(env, route)) && i + 1 < size(own.track); i++)
    if (item(own.track, i) == item(own.stops, stop)) {
      set_route(env, route, begun_at(env, own.track, i), begun_at(env, own.stops, stop++), true);
      try_first_stops(env, route + 1, best);
    }
  env->trails.item[route] = own;
}
#endif

// 0 if the routes and the arrangement in hand are no answer.
static inline List judge(Env *env, bool tests_rules) {
#if USES(CYCLES_READ_IN_ORDER)
  Reading best = {.trails = take_zeros(env, env->trails.count, sizeof(Trail))};
  try_first_stops(env, 0, &best);
  if (best.score)
    memcpy(env->trails.item, best.trails, sizeof(Trail) * (size_t)env->trails.count);
  env->stamp++;
  return (void)tests_rules, best.score;
#else
#if USES(PRINTS_ANSWER)
  tests_rules = true;
#endif
  return score_of(env, tests_rules);
#endif
}

static inline Ints new_ints(Env *env, Word count) {
  return (Ints){take_zeros(env, count, sizeof(int)), (int)count, 0};
}

// The earlier of two images of an answer. The first may be none yet.
static inline Ints earlier_ints(Ints a, Ints b) {
  return a.items && memcmp(a.items, b.items, sizeof(int) * (size_t)a.count) <= 0 ? a : b;
}

#if USES(write_shown)
// Answers that show the same are one.
static inline Ints key_of_shown(Env *env) {
  Chars *chars = &solver_of(env)->result.answer;
  Word first = chars->count;
  write_shown(env);
  Ints key = new_ints(env, chars->count - first);
  for (int i = 0; i < key.count; i++)
    key.items[i] = (unsigned char)chars->item[first + i];
  chars->count = first;
  put_text(env, chars, "");
  return key;
}
#endif

static inline void write_answer(Env *env) {
#if USES(PRINTS_ANSWER)
  write_values(env);
#endif
#if USES(PRINTS_SHOWN)
  write_shown(env);
#endif
#if USES(LISTS)
  put_text(env, &solver_of(env)->result.answer, "\n");
#endif
  (void)env;
}

// `key` is that of its class, or has no items. Returns whether to go on.
static inline bool collect(Env *env, Collector *collector, List score, Ints key) {
  Result *result = &solver_of(env)->result;
  int order = against_best(env, score);
  collector->has_improved = order < 0;
  if (order < 0) {
    keep_best(env, score);
    *collector = (Collector){.classes.arena = &solver_of(env)->arena, .has_improved = true};
    result->answer.count = 0;
  }
#if USES(write_shown)
  key = key_of_shown(env);
#endif
  int known = collector->classes.keys.count;
  if (order > 0 || (MOST_ANSWERS && collector->taken == (uint64_t)MOST_ANSWERS) ||
      (key.items && keys_add(&collector->classes, key) < known))
    return true;
  collector->taken++;
  count_set(env, &result->answers, &collector->taken, 1);
  if (collector->taken == 1 || !MOST_ANSWERS)
    write_answer(env);
  return HAS_OBJECTIVE || collector->taken != (uint64_t)MOST_ANSWERS;
}

#endif
