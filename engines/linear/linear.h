// Solves a puzzle in which every move adds fixed amounts to some counters, modulo a prime.
//
// Such moves commute, so a play is known by how often it makes each. Gaussian
// elimination finds all the ways to reach the goal, and the cheapest is picked from those.
#ifndef PZ_LINEAR_H
#define PZ_LINEAR_H

#include <stdint.h>

#include "base/budget.h"

enum { LARGEST_MODULUS = 127 };

// Gets how often each move is made, for a solution that is no dearer than any before it. Returns
// whether to go on.
typedef bool SolutionVisitor(void *context, const uint8_t *times, int64_t cost);

typedef struct {
  size_t moves, equations;
  unsigned modulus;
  uint8_t *rows; // for each counter: what each move adds, and then what must be added; it is spoilt
  const int64_t *costs;  // by move
  double most_solutions; // if there are more, none is visited; 0 for no limit
  SolutionVisitor *visit;
  bool (*spend)(void *context, uint64_t work); // returns whether to go on
  void *context;
} Equations;

// Returns how many moves may be chosen freely, or -1 if there is no solution.
int linear_solve(Budget *budget, const Equations *equations);

#endif
