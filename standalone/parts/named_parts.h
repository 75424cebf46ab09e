// The parts of an instance, each after a param's name: `rooms:`, `most = 2` or `[rooms]`.
#ifndef PZ_PARTS_NAMED_PARTS_H
#define PZ_PARTS_NAMED_PARTS_H

#include <ctype.h>

#include "standalone/parts/input.h"

// The number of the param that the line names, or -1. `*rest` is then set past the name.
static inline int part_named(Env *env, const char *line, const char **rest) {
  line += strspn(line, " \t");
  const char *name = solver_of(env)->names, *word = line + (*line == '[');
  for (int number = 0; name && *name; number++, name = strchr(name, ' ') + 1) {
    size_t length = 0;
    while (name[length] != ' ' && word[length] &&
           (tolower((unsigned char)name[length]) == tolower((unsigned char)word[length]) ||
            (name[length] == '_' && word[length] == ' ')))
      length++;
    const char *after = word + length + strspn(word + length, " \t");
    if (name[length] == ' ' && strchr(":=]\r\n", *after)) {
      *rest = after + !strchr("\r\n", *after);
      return number;
    }
  }
  return -1;
}

static inline bool names_part(Env *env, const char *line) {
  return part_named(env, line, &line) >= 0;
}

// Each name is followed by a space.
static inline void expect_parts(Env *env, const char *names) {
  solver_of(env)->names = names;
  solver_of(env)->parts = 0;
  memset(solver_of(env)->first_pictures, 0, sizeof solver_of(env)->first_pictures);
}

// A title has a word, and comes before a name.
static inline const char *next_part(Env *env) {
  const char *at = solver_of(env)->at;
  at = past_comments(strchr("\r\n", at[strspn(at, " \t,;)]")]) ? next_line(at) : at);
  const char *below = at;
  while (*below && !names_part(env, below) && isalpha((unsigned char)below[strspn(below, "#; \t")]))
    below = past_comments(next_line(below));
  return names_part(env, below) ? below : at;
}

// A name that comes again begins the next instance.
static inline bool begins_part(Env *env, Word number) {
  Solver *solver = solver_of(env);
  const char *at = next_part(env), *rest = at;
  if (part_named(env, at, &rest) != number || solver->parts >> number % 64 & 1)
    return false;
  solver->instance = solver->parts ? solver->instance : at;
  solver->parts |= (uint64_t)1 << number % 64;
  solver->at = rest;
  return true;
}

static inline void refuse_part(Env *env) {
  misread(env, solver_of(env)->at, "this solver cannot read that param; give it to 'pz build'");
}

// Returns whether the instance had any.
static inline bool end_parts(Env *env) {
  Solver *solver = solver_of(env);
  const char *at = solver->parts ? next_part(env) : solver->at;
  if (solver->parts && *at && !names_part(env, at))
    misread(env, at, "this line belongs to no part");
  if (solver->usual_parts && solver->usual_parts != solver->parts)
    misread(env, solver->instance, "this instance has other parts than the first");
  solver->usual_parts = solver->parts;
  solver->at = at;
  return solver->parts;
}

static inline void insist_on_names(Env *env) {
  misread(env, solver_of(env)->at,
          "there are several pictures, so put a name and a colon above each");
}

#endif
