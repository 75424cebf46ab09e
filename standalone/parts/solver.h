// The solver's place in its input, and its result for the instance in hand.
#ifndef PZ_PARTS_SOLVER_H
#define PZ_PARTS_SOLVER_H

#include <stdio.h>

#include "runtime/looped/items.h"
#if USES(ENGINES)
#include "base/arena.h"
#endif

typedef VECTOR(char) Chars;

// A number of any size, in base BILLION with the lowest digit first.
typedef Words Count;

typedef struct {
  bool is_solved;
  List optimum;
  Word moves;
  Count answers;
  Count more_answers; // that are about to be added
  bool is_infinite;
  Word positions;
  Word greatest_depth;
  Chars answer; // or what it shows; under `list`, a line for each
  Chars figure; // the text to print
} Result;

typedef struct {
  Env env;
  const char *input, *at;
  const char *instance;       // where it begins
  const char *names;          // of the params, if instances may come in parts
  uint64_t parts;             // a bit for each that this one has
  uint64_t usual_parts;       // and the last one had
  Picture first_pictures[64]; // of each size that the defaults have
  Result result;
  char digits[24];
  Chars own, full;  // two spellings of the move in hand
  Word spelt;       // its number
  bool is_spelling; //
  bool is_written;  // by `write`
  Words routes;     // the address of each Course
  void *grounder;
  void *formula;
  void *batch; // the tables that serve the next instance too
  bool may_not_share;
  bool must_repeat; // the instance, with tables of its own
  Heap heap;
  Budget budget;
  Arena arena;
} Solver;

static inline Solver *solver_of(Env *env) { return (Solver *)env; }

static inline void put_text(Env *env, Chars *chars, const char *text) {
  do
    APPEND(env, *chars, *text);
  while (*text++);
  chars->count--;
}

static inline void put_number(Env *env, Chars *chars, Word number) {
  char digits[24];
  snprintf(digits, sizeof digits, "%lld", (long long)number);
  put_text(env, chars, digits);
}

static inline Word lack_input(Env *env, const char *problem) { refuse(env, problem); }

static inline void check(Env *env, const char *problem) {
  if (env->is_undefined)
    refuse(env, problem);
}

// Sets a param, or what a declaration makes.
static inline void give(Env *env, Word slot, Word value) {
  env->kept[slot] = (Kept){.value = value, .stamp = 1};
}

#endif
