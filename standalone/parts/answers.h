// Judging an answer against the best so far.
#ifndef PZ_PARTS_ANSWERS_H
#define PZ_PARTS_ANSWERS_H

#include "standalone/parts/rules.h"
#include "standalone/parts/solver.h"

// The values of the objectives, of which there may be none; 0 if this is no answer.
static inline List score_of(Env *env, bool tests_rules) {
  if (tests_rules && !holds(env, is_answer(env)))
    return 0;
  List score = objective(env);
  return holds(env, true) ? score : 0;
}

// Below 0 if it is better, or the first.
static inline int against_best(Env *env, List score) {
  const Result *result = &solver_of(env)->result;
  return result->is_solved ? SENSE * compare(score, result->optimum, true) : -1;
}

static inline void keep_best(Env *env, List score) {
  Memory *outer = use_memory(env, &env->lasting);
  solver_of(env)->result.optimum = word_for(copy_of(env, score));
  solver_of(env)->result.is_solved = true;
  env->memory = outer;
}

#endif
