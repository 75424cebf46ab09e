// The plain meaning of a formula that has no networks, given its inputs.
#ifndef PZ_ASSIGNMENT_H
#define PZ_ASSIGNMENT_H

#include "compiler/forms/ground/grounder.h"

typedef struct {
  const Formula *formula;
  signed char *values; // by variable; -1 until it has been worked out
} Assignment;

// The formula may not grow after this.
Assignment assignment_new(Arena *arena, const Formula *formula);

// Each forgets the gates' values. In the first, input 1 is the lowest bit.
void assignment_from_bits(Assignment *assignment, uint64_t bits);
void assignment_from_slots(Assignment *assignment, const Grounder *grounder, const int64_t *slots);

bool assignment_holds(Assignment *assignment, Lit lit);
int64_t assignment_total(Assignment *assignment, Total total);
bool assignment_is_answer(Assignment *assignment);

#endif
