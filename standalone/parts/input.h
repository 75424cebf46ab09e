// Finding the next instance in the input.
#ifndef PZ_PARTS_INPUT_H
#define PZ_PARTS_INPUT_H

#include "standalone/parts/solver.h"

static inline const char *next_line(const char *at) {
  at += strcspn(at, "\r\n");
  return at + (*at != 0) + (at[0] == '\r' && at[1] == '\n');
}

// Past any lines that are empty or are comments.
static inline const char *past_comments(const char *at) {
  for (const char *c; *at; at = next_line(at))
    if (c = at + strspn(at, " \t"), !strchr("\r\n", *c) && strncmp(c, "//", 2) != 0)
      break;
  return at;
}

// Where the input makes no sense, the rest of it is not read.
static _Noreturn inline void misread(Env *env, const char *at, const char *problem) {
  solver_of(env)->instance = at;
  solver_of(env)->at = at + strlen(at);
  refuse(env, problem);
}

static inline void refuse_input(Env *env) {
  misread(env, solver_of(env)->at, "this solver cannot read an instance; give it to 'pz build'");
}

#endif
