// Bare numbers, which fill the params in order.
#ifndef PZ_PARTS_BARE_NUMBERS_H
#define PZ_PARTS_BARE_NUMBERS_H

#include <errno.h>

#include "standalone/parts/input.h"

static const char GAPS[] = " \t,;()[]\"", GAPS_AND_ENDS[] = " \t,;()[]\"\r\n";

static inline bool ends_line(const char *at) { return strchr("\r\n", at[strspn(at, GAPS)]); }

static inline Word read_number(Env *env) {
  const char *at = solver_of(env)->at;
  while (*at && ends_line(at))
    at = past_comments(next_line(at));
  for (int commas = !(at > solver_of(env)->input && at[-1] >= '0'); *at && strchr(GAPS, *at); at++)
    if (strchr(",;", *at) && commas++)
      misread(env, at, "a field is empty");
  char *end;
  errno = 0;
  Word number = strtoll(at, &end, 10);
  if (end == at || errno || !strchr(GAPS_AND_ENDS, *end))
    misread(env, *at ? at : solver_of(env)->instance,
            *at ? "this is no whole number" : "the numbers end too soon");
  solver_of(env)->at = end;
  return number;
}

static inline bool read_bool(Env *env) {
  Word number = read_number(env);
  if (number != 0 && number != 1)
    misread(env, solver_of(env)->at, "a bool is 0 or 1");
  return number;
}

static inline Point read_point(Env *env, bool is_solid) {
  Word x = read_number(env), y = read_number(env);
  return point(env, x, y, is_solid ? read_number(env) : 0);
}

// It takes the rest of its line.
static inline List read_list(Env *env, bool of_points) {
  List list = new_list(env, false);
  do
    push(env, list, of_points ? read_point(env, false) : read_number(env));
  while (!ends_line(solver_of(env)->at));
  return list;
}

static inline void end_instance(Env *env) {
  if (!ends_line(solver_of(env)->at))
    misread(env, solver_of(env)->at, "this line has a number more than the params take");
  while (*solver_of(env)->at && ends_line(solver_of(env)->at))
    solver_of(env)->at = past_comments(next_line(solver_of(env)->at));
}

// Passes over a first line that holds only the number of instances, which have `each` numbers.
static inline void skip_count(Env *env, Word each) {
  Solver *solver = solver_of(env);
  char *end;
  Word count = strtoll(solver->at, &end, 10), words = 0;
  if (solver->at != past_comments(solver->input) || !ends_line(end))
    return;
  for (const char *at = end; *(at += strspn(at, GAPS_AND_ENDS)); at += strcspn(at, GAPS_AND_ENDS))
    words++;
  if (count > 0 && words / each == count && words % each == 0)
    solver->instance = solver->at = past_comments(next_line(end));
}

// The same where instances have lists, so that only the user can tell.
static inline void doubt_count(Env *env, bool is_counted) {
  Solver *solver = solver_of(env);
  char *end;
  Word count = strtoll(solver->at, &end, 10), lines = 0;
  if (solver->at != past_comments(solver->input))
    return;
  for (const char *at = end; *(at = past_comments(next_line(at)));)
    lines++;
  bool may_count = ends_line(end) && count > 0 && lines >= count && lines % count == 0;
  if (is_counted && may_count)
    solver->instance = solver->at = past_comments(next_line(end));
  else if (is_counted || (may_count && lines > 1))
    misread(env, solver->at,
            is_counted ? "this is not the number of instances"
                       : "this could be the number of instances; build with --format counted or "
                         "--format numbers");
}

#endif
